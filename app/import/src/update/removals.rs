//! Screens, components, tokens and images that one side has removed. Each goes only if nothing needs it any more.

use quoin_formats::{
    Project,
    internal::{NameKind, References},
};
use quoin_merge::{Change, Conflict, Place, Side, Version};

use super::{
    Updated,
    named::{self, Name},
};

pub struct Removal {
    name: Name,
    by: Side,
    /// Whether the other side has changed it.
    is_changed: bool,
}

/// Puts back what either side removed, so that the merge leaves no name dangling, and lists those things.
pub fn put_off(earlier: &Project, project: &mut Project, design: &mut Project) -> Vec<Removal> {
    let mut removals = Vec::new();
    for name in named::all(earlier) {
        let Some(thing) = named::get(earlier, &name) else { continue };
        let (by, remover, kept) = match (named::get(project, &name), named::get(design, &name)) {
            (Some(kept), None) => (Side::Theirs, &mut *design, kept),
            (None, Some(kept)) => (Side::Ours, &mut *project, kept),
            _ => continue,
        };
        removals.push(Removal { name: name.clone(), by, is_changed: kept != thing });
        named::put(remover, name, thing);
    }
    removals
}

/// Takes those things out of the merged project again, but for the ones that it names or that the user keeps.
pub fn carry_out(removals: &[Removal], updated: &mut Updated, choose: &dyn Fn(&Place) -> Side) {
    let mut gone = Vec::new();
    for removal in removals {
        let Removal { name, by, is_changed } = removal;
        let place = named::place_of(name);
        if *by == Side::Ours {
            updated.changes.retain(|change| !lies_in(&change.place, &place));
        }
        let is_kept = match name.0 {
            _ if !is_changed => false,
            NameKind::Screen | NameKind::Component => {
                let [ours, theirs] = [Side::Ours, Side::Theirs]
                    .map(|side| if side == *by { Version::Removed } else { Version::Changed });
                updated.conflicts.push(Conflict { place: place.clone(), base: None, ours, theirs });
                choose(&place) != *by
            }
            _ => *by == Side::Theirs,
        };
        if !is_kept {
            gone.extend(named::take(&mut updated.project, name).map(|thing| (removal, thing)));
        }
    }
    while !gone.is_empty() {
        let references = References::new(&updated.project);
        let mut mentions = references.together();
        mentions.extend(references.of_settings);
        let needed: Vec<_> =
            gone.extract_if(.., |(removal, _)| mentions.may_name(removal.name.0, &removal.name.1)).collect();
        if needed.is_empty() {
            break;
        }
        for (Removal { name, by, .. }, thing) in needed {
            named::put(&mut updated.project, name.clone(), thing);
            if *by == Side::Ours {
                updated.changes.push(Change { place: named::place_of(name), to: Version::Added });
            }
        }
    }
    let by_design = gone.iter().filter(|(removal, _)| removal.by == Side::Theirs && !removal.is_changed);
    updated.changes.extend(
        by_design.map(|(removal, _)| Change { place: named::place_of(&removal.name), to: Version::Removed }),
    );
}

fn lies_in(inner: &Place, outer: &Place) -> bool {
    let rest = inner.property.strip_prefix(&outer.property);
    inner.file == outer.file
        && (outer.property.is_empty() || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.')))
}
