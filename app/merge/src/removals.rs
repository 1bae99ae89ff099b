//! Screens, components, tokens and images that one side has removed. Each goes only if nothing needs it any more.

use quoin_formats::{
    Project,
    internal::{Mentions, NameKind, References},
};

use crate::{
    Change, Conflict, MergedProject, Place, Side, Sides, Version,
    named::{self, Name},
};

/// Something that one side has removed, and the other still has.
pub struct Removal {
    name: Name,
    by: Side,
    /// Whether the other side has changed it.
    is_changed: bool,
    /// Whether the side that removed it did so although its own files may name it.
    was_named: bool,
}

/// All that a project's files name.
pub(crate) fn mentions_of(project: &Project) -> Mentions {
    let references = References::new(project);
    let mut mentions = references.together();
    mentions.extend(references.of_settings);
    mentions
}

/// Puts back what either side removed, so that the merge leaves no name dangling, and lists those things.
pub fn put_off(base: &Project, ours: &mut Project, theirs: &mut Project) -> Vec<Removal> {
    let as_given = [ours.clone(), theirs.clone()];
    let mut mentions = [None, None];
    let mut removals = Vec::new();
    for name in named::all(base) {
        let Some(thing) = named::get(base, &name) else { continue };
        let (by, remover, kept) = match (named::get(ours, &name), named::get(theirs, &name)) {
            (Some(kept), None) => (Side::Theirs, &mut *theirs, kept),
            (None, Some(kept)) => (Side::Ours, &mut *ours, kept),
            _ => continue,
        };
        let mentions = mentions[by as usize].get_or_insert_with(|| mentions_of(&as_given[by as usize]));
        let was_named = mentions.may_name(name.0, &name.1);
        removals.push(Removal { name: name.clone(), by, is_changed: kept != thing, was_named });
        named::put(remover, name, thing);
    }
    removals
}

/// Takes those things out of the merged project again, but for the ones that it names or that the user keeps.
pub fn carry_out(
    removals: &[Removal],
    sides: Sides,
    merged: &mut MergedProject,
    choose: &dyn Fn(&Place) -> Side,
) {
    let mut gone = Vec::new();
    for removal in removals {
        let Removal { name, by, is_changed, .. } = removal;
        let place = named::place_of(name);
        if *by == Side::Ours {
            merged.changes.retain(|change| !lies_in(&change.place, &place));
        }
        let is_tree = matches!(name.0, NameKind::Screen | NameKind::Component);
        let is_kept = match sides {
            _ if !is_changed => false,
            // An import asks only about screens and components. Otherwise the project has its way.
            Sides::Import if !is_tree => *by == Side::Theirs,
            _ => {
                let [ours, theirs] = [Side::Ours, Side::Theirs]
                    .map(|side| if side == *by { Version::Removed } else { Version::Changed });
                merged.conflicts.push(Conflict { place: place.clone(), base: None, ours, theirs });
                choose(&place) != *by
            }
        };
        if !is_kept {
            gone.extend(named::take(&mut merged.project, name).map(|thing| (removal, thing)));
        }
    }
    while !gone.is_empty() {
        let mentions = mentions_of(&merged.project);
        let is_needed = |Removal { name: (kind, name), was_named, .. }: &Removal| {
            !was_named && mentions.may_name(*kind, name)
        };
        let needed: Vec<_> = gone.extract_if(.., |(removal, _)| is_needed(removal)).collect();
        if needed.is_empty() {
            break;
        }
        for (Removal { name, by, .. }, thing) in needed {
            named::put(&mut merged.project, name.clone(), thing);
            if *by == Side::Ours {
                merged.changes.push(Change { place: named::place_of(name), to: Version::Added });
            }
        }
    }
    let by_them = gone.iter().filter(|(removal, _)| removal.by == Side::Theirs && !removal.is_changed);
    merged.changes.extend(
        by_them.map(|(removal, _)| Change { place: named::place_of(&removal.name), to: Version::Removed }),
    );
}

fn lies_in(inner: &Place, outer: &Place) -> bool {
    let rest = inner.property.strip_prefix(&outer.property);
    inner.file == outer.file
        && (outer.property.is_empty() || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.')))
}
