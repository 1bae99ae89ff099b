//! Merges the lists whose items can be told apart. Any other list is one value.

use serde_json::{Map, Value};

use crate::{Judge, Place, fields, order};

/// Lists of names, each of which stands once.
const OF_NAMES: [&str; 7] = ["drafts", "files", "keep_images", "keep_scripts", "locales", "off", "slots"];

/// `names` are the list's own and that of the object around it. `None` if the versions have to be taken whole.
pub(crate) fn merge(
    place: &Place,
    names: [&str; 2],
    versions: [Option<&Value>; 3],
    judge: &mut Judge<'_>,
) -> Option<Vec<Value>> {
    let [Some(base), Some(ours), Some(theirs)] =
        versions.map(|list| list.map_or(Some(&[][..]), |list| Some(list.as_array()?.as_slice())))
    else {
        return None;
    };
    let key_of: fn(usize, &Value) -> Option<String> = match names {
        [_, "variants"] => |_, name| name.as_str().map(str::to_owned),
        [_, "sections"] if keeps_places(base, ours) && keeps_places(base, theirs) => {
            |index, _| Some(index.to_string())
        }
        [name, _] if OF_NAMES.contains(&name) => |_, name| name.as_str().map(str::to_owned),
        ["tracks", _] => |_, track| {
            let element = track["element"].as_str().map(|id| format!("{id}.")).unwrap_or_default();
            Some(element + track["property"].as_str()?)
        },
        ["displays", _] if !base.is_empty() => |_, display| Some(display.get("size")?.to_string()),
        _ => return None,
    };
    let by_key = |items: &[Value]| {
        let keyed = items.iter().enumerate().map(|(index, item)| Some((key_of(index, item)?, item.clone())));
        keyed.collect::<Option<Map<_, _>>>().filter(|keyed| keyed.len() == items.len())
    };
    let keyed = [by_key(base)?, by_key(ours)?, by_key(theirs)?];
    let merged = fields::merge_objects(place, "", keyed.each_ref(), judge);
    let kept = keyed.each_ref().map(|items| {
        Vec::from_iter(items.keys().map(String::as_str).filter(|key| merged.contains_key(*key)))
    });
    let order = order::merge(place, kept.each_ref().map(Vec::as_slice), judge);
    Some(order.into_iter().map(|key| merged[key].clone()).collect())
}

/// Whether a side has only changed a section's parts where they are: none is added, removed, moved or of another type.
fn keeps_places(base: &[Value], side: &[Value]) -> bool {
    // A part is spelled as an object whose one field is its type.
    let type_of = |part: &Value| part.as_object().and_then(|fields| fields.keys().next().cloned());
    let is_in_place =
        |(old, new): (&Value, &Value)| old == new || (type_of(old) == type_of(new) && !base.contains(new));
    base.len() == side.len() && base.iter().zip(side).all(is_in_place)
}
