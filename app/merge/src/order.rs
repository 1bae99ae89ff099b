//! Merges the order of one element's children, or of a list's items.

use std::collections::{HashMap, HashSet};

use crate::{Judge, Place, Version};

/// Each version lists those of the merged children that it has under this parent. The side that reordered them gives
/// the order, and each child that only the other has stays behind the one that it followed there.
pub(crate) fn merge<'a>(place: &Place, versions: [&[&'a str]; 3], judge: &mut Judge<'_>) -> Vec<&'a str> {
    let sets = versions.map(|ids| ids.iter().copied().collect::<HashSet<_>>());
    let is_common = |id: &&&str| sets.iter().all(|set| set.contains(**id));
    let common = versions.map(|ids| ids.iter().filter(is_common).collect::<Vec<_>>());
    let chosen = judge.pick(place, common.each_ref(), |_| Version::Reordered);
    let [_, ours, theirs] = versions;
    if *chosen == common[1] { interleave(ours, theirs) } else { interleave(theirs, ours) }
}

/// All of `leading` in its order, with each name that only `other` has behind the one that it followed there.
pub(crate) fn interleave<'a>(leading: &[&'a str], other: &[&'a str]) -> Vec<&'a str> {
    let known: HashSet<_> = leading.iter().copied().collect();
    let mut followers = HashMap::<Option<&str>, Vec<&str>>::new();
    let mut last = None;
    for &id in other {
        if known.contains(id) {
            last = Some(id);
        } else {
            followers.entry(last).or_default().push(id);
        }
    }
    let mut merged = followers.remove(&None).unwrap_or_default();
    for &id in leading {
        merged.push(id);
        merged.extend(followers.remove(&Some(id)).unwrap_or_default());
    }
    merged
}
