//! Merges whole projects, so that what one side renamed or removed meets the other side's new uses of it.

use std::{collections::BTreeMap, sync::Arc};

use quoin_formats::{
    FileError, Project,
    internal::{NameKind, is_script, rename_references, with_files},
};

use crate::{
    Change, Conflict, Files, Merged, Place, Side, Sides, Version, merge, named,
    removals::{self, mentions_of},
    strings,
};

/// What a merge of projects came to.
#[derive(Clone)]
pub struct MergedProject {
    /// The project with both sides' changes.
    pub project: Project,
    /// What only they changed.
    pub changes: Vec<Change>,
    /// What both changed.
    pub conflicts: Vec<Conflict>,
}

/// Merges two people's work on a project: the common base, ours and theirs. The result always opens.
pub fn merge_projects(
    versions: [&Project; 3],
    choose: &dyn Fn(&Place) -> Side,
) -> Result<MergedProject, FileError> {
    let [mut base, mut ours, mut theirs] = versions.map(Project::clone);
    follow_renames(&mut base, &ours, &mut theirs);
    follow_renames(&mut base, &theirs, &mut ours);
    let removals = removals::put_off(&base, &mut ours, &mut theirs);
    let files = [&base, &ours, &theirs].map(Project::files);
    let merged = merge(files.each_ref(), Sides::Branches, choose)?;
    let mut merged = opened(&ours, merged, &files, choose)?;
    removals::carry_out(&removals, Sides::Branches, &mut merged, choose);
    keep_strings_and_scripts_in_use(&base, [&ours, &theirs], &mut merged.project);
    Ok(merged)
}

/// Makes one side's renames in the base and in the other side too, unless that has done something else with a name.
fn follow_renames(base: &mut Project, side: &Project, other: &mut Project) {
    let mut renames = named::find_renames(base, side);
    renames.retain(|old, new| {
        named::get(other, old).is_some() && named::get(other, &(old.0, new.clone())).is_none()
    });
    *base = named::renamed(base, &renames);
    *other = named::renamed(other, &renames);
    for (old, new) in strings::renamed_keys(&base.strings, &side.strings) {
        if other.strings.contains(&old) && !other.strings.contains(&new) {
            for project in [&mut *base, &mut *other] {
                Arc::make_mut(&mut project.strings).rename(&old, &new);
                rename_references(project, NameKind::String, &old, &new);
            }
        }
    }
}

/// Changes that merge may still not fit together, as when one side makes a token a length and the other uses it as a
/// colour. That is one conflict. The chosen side's settings are taken, and each file that then does not open.
fn opened(
    ours: &Project,
    Merged { mut files, changes, mut conflicts }: Merged,
    [_, our_files, their_files]: &[Files; 3],
    choose: &dyn Fn(&Place) -> Side,
) -> Result<MergedProject, FileError> {
    let mut chosen = None;
    let mut taken = BTreeMap::new();
    loop {
        let error = match with_files(ours, &files) {
            Ok(project) => return Ok(MergedProject { project, changes, conflicts }),
            Err(error) if taken.contains_key(&error.file) => return Err(error),
            Err(error) => error,
        };
        let side = *chosen.get_or_insert_with(|| {
            let place = Place::of_file(&error.file);
            let side = choose(&place);
            conflicts.push(Conflict { place, base: None, ours: Version::Changed, theirs: Version::Changed });
            side
        });
        let whole = if side == Side::Ours { our_files } else { their_files };
        for path in [error.file, "quoin.json".to_owned()] {
            taken.insert(path.clone(), whole.get(&path).cloned());
        }
        files.extend(taken.clone());
    }
}

/// Brings back each string and script that one side removed while the other began to use it.
fn keep_strings_and_scripts_in_use(base: &Project, sides: [&Project; 2], merged: &mut Project) {
    let keys = base.strings.keys().filter(|key| !merged.strings.contains(key));
    let scripts = base.assets.keys().filter(|path| is_script(path) && !merged.assets.contains_key(*path));
    let gone: Vec<_> = keys
        .map(|key| (NameKind::String, key))
        .chain(scripts.map(|path| (NameKind::Script, path.as_str())))
        .collect();
    if gone.is_empty() {
        return;
    }
    let used = mentions_of(merged);
    let used_by_sides = sides.map(mentions_of);
    for (kind, name) in gone {
        if !used.spells(kind, name) || used_by_sides.iter().all(|side| side.spells(kind, name)) {
            continue;
        }
        if kind == NameKind::Script {
            Arc::make_mut(&mut merged.assets).insert(name.to_owned(), base.assets[name].clone());
        }
        for (column, text) in
            strings::row(&base.strings, name).filter(|_| kind == NameKind::String).unwrap_or_default()
        {
            Arc::make_mut(&mut merged.strings).set(name, column, text);
        }
    }
}
