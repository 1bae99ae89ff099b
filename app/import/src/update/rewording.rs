//! A text that was given a string key in Quoin, and new words in the design. It keeps its key, and the string gets the words.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use quoin_formats::{
    FileError, Project,
    internal::{NameKind, Reference, follow_string_edits, for_each_reference},
};
use quoin_merge::{Change, Conflict, MergedProject, Place, Side, Version};
use serde_json::Value;

pub struct Rewording {
    key: String,
    old: String,
    new: String,
    /// Every text that has the key.
    pub places: Vec<Place>,
}

/// A string reads braces as placeholders, and plain words do not.
fn as_string(words: &str) -> String {
    words.replace('{', "\\{").replace('}', "\\}")
}

/// The conflicts that a change to a string settles. If the design rewords only some of the texts that share a key,
/// those stay conflicts.
pub fn among(conflicts: &[Conflict], project: &Project) -> Vec<Rewording> {
    let mut found = BTreeMap::<_, Vec<Place>>::new();
    for Conflict { place, base, ours, theirs } in conflicts {
        if let (Some(Value::String(old)), Version::Value(ours), Version::Value(Value::String(new))) =
            (base, ours, theirs)
            && let Some(key) = ours["key"].as_str()
        {
            found.entry((key, old, new)).or_default().push(place.clone());
        }
    }
    let mut uses = HashMap::<String, usize>::new();
    if !found.is_empty() {
        for_each_reference(project, |_, reference| {
            if let Reference::Name(NameKind::String, key) = reference {
                *uses.entry(key.to_owned()).or_default() += 1;
            }
        });
    }
    let whole = found.into_iter().filter(|((key, ..), places)| uses.get(*key) == Some(&places.len()));
    whole
        .map(|((key, old, new), places)| Rewording {
            key: key.into(),
            old: as_string(old),
            new: as_string(new),
            places,
        })
        .collect()
}

/// Changes the strings, which marks their translations as stale.
pub fn carry_out(
    rewordings: &[Rewording],
    updated: &mut MergedProject,
    choose: &dyn Fn(&Place) -> Side,
) -> Result<(), FileError> {
    let before = updated.project.strings.clone();
    let locale = updated.project.manifest.default_locale().to_owned();
    for Rewording { key, old, new, places } in rewordings {
        updated.conflicts.retain(|conflict| !places.contains(&conflict.place));
        let place = Place::of_file("strings.csv").field(key).field(&locale);
        let current = before.get(key, &locale).unwrap_or_default();
        let [ours, theirs] = [current, new].map(|text| Version::Value(text.into()));
        let is_taken = if current == new {
            false
        } else if current == old {
            updated.changes.push(Change { place, to: theirs });
            true
        } else {
            let side = choose(&place);
            updated.conflicts.push(Conflict { place, base: Some(old.as_str().into()), ours, theirs });
            side == Side::Theirs
        };
        if is_taken {
            Arc::make_mut(&mut updated.project.strings).set(key, &locale, new);
        }
    }
    let keys: Vec<_> = rewordings.iter().map(|rewording| rewording.key.as_str()).collect();
    follow_string_edits(&mut updated.project, &before, &keys)
}
