//! Gives a design's screens, tokens, images and so on the names that they have, or are to have, in a project.

use std::collections::{HashMap, HashSet};

use quoin_formats::{Project, internal::NameKind};
use quoin_merge::named::{self, Name};

use super::Record;
use crate::builder::Origin;

/// The names that a design's things take, where those are not their own. A thing that was imported before keeps the
/// name that it has. A new one shares its name with an equal thing of the project's, and gives way to any other.
pub fn names_in_project(
    origin: &Origin,
    design: &Project,
    record: &Record,
    project: &Project,
) -> HashMap<Name, String> {
    let folded = |(kind, name): &Name| (*kind, name.to_lowercase());
    let identity_of = |name: &Name| origin.identities.get(name).unwrap_or(&name.1).clone();
    let current: HashSet<_> = named::all(design).iter().map(|name| (name.0, identity_of(name))).collect();
    // A thing that was made anew in the design follows the one of its name that is gone.
    let (mut recorded, mut vacated) = (HashSet::new(), HashSet::new());
    for (&kind, names) in &record.names {
        for (identity, name) in names {
            recorded.insert((kind, name.to_lowercase()));
            vacated.extend((!current.contains(&(kind, identity.clone()))).then(|| (kind, name.clone())));
        }
    }
    let in_project: HashSet<_> = named::all(project).iter().map(folded).collect();
    let mut taken: HashSet<_> = named::all(design).iter().map(folded).collect();
    taken.extend(recorded.iter().chain(&in_project).cloned());

    let mut names = HashMap::new();
    let mut clashing = Vec::new();
    for name in named::all(design) {
        let identity = &identity_of(&name);
        // Text that names no group takes the first, so that one has to stay first.
        let first_group = project.manifest.fonts.keys().next().filter(|_| name.0 == NameKind::FontGroup);
        if let Some(known) = record.names.get(&name.0).and_then(|names| names.get(identity)) {
            names.insert(name, known.clone());
        } else if vacated.contains(&name) {
            continue;
        } else if let Some(first) = first_group.filter(|first| name.1 < **first) {
            names.insert(name.clone(), unused(&(name.0, format!("{first}_{}", name.1)), &mut taken));
        } else if recorded.contains(&folded(&name)) {
            names.insert(name.clone(), unused(&name, &mut taken));
        } else if in_project.contains(&folded(&name)) {
            clashing.push(name);
        }
    }
    names.retain(|(_, own), new| own != new);
    // A thing that names one which gave way is no longer equal either.
    while !clashing.is_empty() {
        let design = named::renamed(design, &names);
        let unequal: Vec<_> =
            clashing.extract_if(.., |name| named::get(&design, name) != named::get(project, name)).collect();
        if unequal.is_empty() {
            break;
        }
        names.extend(unequal.into_iter().map(|name| (name.clone(), unused(&name, &mut taken))));
    }
    names
}

/// A name like this one that is not taken, and now is.
fn unused((kind, name): &Name, taken: &mut HashSet<Name>) -> String {
    let dot = if kind.is_file() { name.rfind('.') } else { None };
    let (stem, extension) = name.split_at(dot.unwrap_or(name.len()));
    let numbered = (2..).map(|number| format!("{stem}_{number}{extension}"));
    let mut candidates = std::iter::once(name.clone()).chain(numbered);
    candidates.find(|candidate| taken.insert((*kind, candidate.to_lowercase()))).unwrap_or_default()
}
