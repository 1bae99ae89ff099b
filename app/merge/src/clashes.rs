//! Two people who each draw a box both get the id `box`. A merge gives one of those elements the id `box_merged`.
//!
//! Whoever made that one may go on editing it as `box`, so a later merge has to know it again.

use std::collections::{BTreeMap, HashSet};

use serde_json::{Map, Value};

use crate::tree::Tree;

const SUFFIX: &str = "_merged";

/// By old id.
pub(crate) type NewIds = BTreeMap<String, String>;

/// The ids that a merge may give an element, in the order in which it tries them.
fn later_ids(id: &str) -> impl Iterator<Item = String> {
    (1..).map(move |times| format!("{id}{}", SUFFIX.repeat(times)))
}

/// A new id for each element that they added under an id which we gave to a different one.
pub(crate) fn for_theirs([base, ours, theirs]: &[Tree<'_>; 3]) -> NewIds {
    let mut new_ids = NewIds::new();
    let mut given = HashSet::new();
    for &id in theirs.ids.iter().filter(|id| ours.has(id) && !base.has(id)) {
        let [own, other] = [ours, theirs].map(|tree| &tree.nodes[id]);
        if own.fields == other.fields && own.parent == other.parent && !new_ids.contains_key(other.parent) {
            continue;
        }
        let is_free =
            |id: &String| [base, ours, theirs].iter().all(|tree| !tree.has(id)) && given.insert(id.clone());
        new_ids.extend(later_ids(id).find(is_free).map(|new| (id.to_owned(), new)));
    }
    new_ids
}

/// For each version, the ids that bring it into line with a merge that only one side has been through.
pub(crate) fn of_earlier_merges([base, ours, theirs]: &[Tree<'_>; 3]) -> [NewIds; 3] {
    let sides = [ours, theirs].map(|side| moved_ids(base, side));
    let mut in_base = sides[1].clone();
    in_base.extend(sides[0].clone());
    let [in_ours, in_theirs] = sides.map(|moved| {
        let mut swaps = NewIds::new();
        for (old, agreed) in &in_base {
            let own = moved.get(old).unwrap_or(old);
            // Two people who merged each other's work at once have the two ids the other way round.
            if own != agreed {
                swaps.extend([(own.clone(), agreed.clone()), (agreed.clone(), own.clone())]);
            }
        }
        swaps
    });
    [in_base, in_ours, in_theirs]
}

/// The elements of the base that a side has under another id. Either of two may have been renamed, so the more alike is it.
fn moved_ids(base: &Tree<'_>, side: &Tree<'_>) -> NewIds {
    let mut moved = NewIds::new();
    for &id in &base.ids {
        let likeness = |old_id: &str, new_id: &str| {
            let (old, new) = (base.nodes.get(old_id)?, side.nodes.get(new_id)?);
            let has_same_parent = new.parent == moved.get(old.parent).map_or(old.parent, String::as_str);
            let has_same_name = side.name(new_id).unwrap_or(new_id) == base.name(old_id).unwrap_or(old_id);
            Some(
                likeness_of_fields(&old.fields, &new.fields)
                    + i64::from(has_same_parent)
                    + i64::from(has_same_name),
            )
        };
        let (in_base, only_in_side): (Vec<_>, Vec<_>) =
            later_ids(id).take_while(|later| side.has(later)).partition(|later| base.has(later));
        // The other element of the two may have been deleted since. Then the one that is left has to be more like than unlike.
        let bar = likeness(id, id).unwrap_or(2);
        let best = only_in_side.into_iter().max_by_key(|later| likeness(id, later));
        // A base that git made by merging two branches has both elements, under either one's ids.
        let gain_by_swapping = |later: &str| {
            Some(likeness(id, later)? + likeness(later, id)? - likeness(id, id)? - likeness(later, later)?)
        };
        if let Some(later) = best.filter(|later| likeness(id, later) > Some(bar)) {
            moved.insert(id.to_owned(), later);
        } else if let Some(later) = in_base.into_iter().find(|later| gain_by_swapping(later) > Some(0)) {
            moved.extend([(id.to_owned(), later.clone()), (later, id.to_owned())]);
        }
    }
    moved
}

/// The values that two elements share, less those in which they differ.
fn likeness_of_fields(one: &Map<String, Value>, other: &Map<String, Value>) -> i64 {
    let names = one.keys().chain(other.keys().filter(|name| !one.contains_key(*name)));
    let likeness = |name: &String| match (one.get(name), other.get(name)) {
        _ if name == "id" || name == "name" => 0,
        (Some(Value::Object(one)), Some(Value::Object(other))) => likeness_of_fields(one, other),
        (one, other) if one == other => 1,
        _ => -1,
    };
    names.map(likeness).sum()
}
