//! Brings an import into a project that exists: as a new design, or as the next version of one that it has.
//!
//! It is a merge of three versions. The base is what the last import made, from its [`Record`].

mod alignment;
mod record;
mod rewording;

use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

use quoin_formats::{
    Element, FileError, Manifest, Project,
    internal::{NameKind, no_such, with_files},
};
use quoin_merge::{Files, MergedProject, Place, Side, Sides, merge, named, removals};

pub(crate) use self::record::Record;
use crate::{Imported, figma::PASTED_SCREEN};

/// Which of a project's designs an import is a version of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target<'a> {
    /// The one that it is most like, if any.
    Likeliest,
    /// The one whose record has this name.
    Named(&'a str),
    /// None of them.
    New,
}

/// An import that is ready to go into a project.
#[derive(Clone)]
pub struct Update {
    /// The name of the file that it is a later version of, if it is.
    pub replaces: Option<String>,
    /// The screens that the design has, by their names in the project.
    pub screens: Vec<String>,
    project: Project,
    earlier: Project,
    design: Project,
    /// The record to keep, and its name.
    record: Arc<(String, Record)>,
}

/// The fonts that earlier imports were told to use in place of others.
pub fn remembered_font_choices(project: &Project) -> BTreeMap<String, String> {
    // A record that cannot be read is reported by the update that follows.
    Record::all(project).unwrap_or_default().into_values().flat_map(|record| record.font_choices).collect()
}

impl Update {
    /// Finds the design's earlier version, and the names that its things have in the project.
    pub fn new(imported: &Imported, project: &Project, target: Target<'_>) -> Result<Self, FileError> {
        let mut records = Record::all(project)?;
        let name = match target {
            Target::Likeliest => {
                let likeness = |(name, record): (&String, &Record)| {
                    Some((record.likeness(&imported.origin, &imported.project)?, name.clone()))
                };
                records.iter().filter_map(likeness).max().map(|(_, name)| name)
            }
            Target::Named(name) if records.contains_key(name) => Some(name.to_owned()),
            Target::Named(name) => {
                return Err(FileError::new(
                    "imports",
                    no_such("earlier import", name, records.keys().map(String::as_str)),
                ));
            }
            Target::New => None,
        };
        let found = name.and_then(|name| records.remove_entry(&name));
        let replaces = found.as_ref().map(|(_, record)| record.file.clone());
        let (name, mut record, mut earlier) = match found {
            Some((name, record)) => {
                let earlier = record.design(&name, [project, &imported.project])?;
                (name, record, earlier)
            }
            None => {
                (Record::free_name(&imported.origin.file, project), Record::default(), Project::default())
            }
        };

        let renamed = named::find_renames(&earlier, project);
        earlier = named::renamed(&earlier, &renamed);
        for (kind, names) in &mut record.names {
            for name in names.values_mut() {
                *name = renamed.get(&(*kind, name.clone())).unwrap_or(name).clone();
            }
        }
        let names = alignment::names_in_project(&imported.origin, &imported.project, &record, project);
        let mut design = named::renamed(&imported.project, &names);
        let record = Arc::new((name, Record::new(&imported.origin, &design, &names)));

        settle_settings(
            &mut earlier,
            &project.manifest,
            &mut design,
            replaces.is_some() && records.is_empty(),
        );
        // Fonts stay: the project's own texts may use a group without naming it, and its own groups a file.
        Arc::make_mut(&mut earlier.manifest).fonts.retain(|name, _| design.manifest.fonts.contains_key(name));
        Arc::make_mut(&mut earlier.assets)
            .retain(|path, _| !path.starts_with("fonts/") || design.assets.contains_key(path));
        let screens = design.screens.keys().cloned().collect();
        Ok(Self { replaces, screens, project: project.clone(), earlier, design, record })
    }

    /// Merges the design into the project. `choose` decides each conflict, in which ours is the project.
    pub fn apply(&self, choose: &dyn Fn(&Place) -> Side) -> Result<MergedProject, FileError> {
        let (mut project, mut design) = (self.project.clone(), self.design.clone());
        let removals = removals::put_off(&self.earlier, &mut project, &mut design);
        let files: [Files; 3] = [&self.earlier, &project, &design].map(Project::files);
        let mut merged = merge(files.each_ref(), Sides::Import, choose)?;
        let rewordings = rewording::among(&merged.conflicts, &project);
        let keyed: HashSet<_> = rewordings.iter().flat_map(|rewording| &rewording.places).collect();
        if keyed.iter().any(|place| choose(place) == Side::Theirs) {
            merged = merge(files.each_ref(), Sides::Import, &|place| {
                if keyed.contains(place) { Side::Ours } else { choose(place) }
            })?;
        }

        let project = with_files(&project, &merged.files)?;
        let mut updated = MergedProject { project, changes: merged.changes, conflicts: merged.conflicts };
        rewording::carry_out(&rewordings, &mut updated, choose)?;
        removals::carry_out(&removals, Sides::Import, &mut updated, choose);
        let (name, record) = &*self.record;
        record.store(name, &mut updated.project);
        Ok(updated)
    }
}

/// What concerns the whole project stays the project's. The size follows a design that it came from, if the
/// project has no other.
fn settle_settings(earlier: &mut Project, own: &Manifest, design: &mut Project, is_only_source: bool) {
    let (earlier, design) = (Arc::make_mut(&mut earlier.manifest), Arc::make_mut(&mut design.manifest));
    if !is_only_source || own.reference_size != earlier.reference_size || own.scaling != earlier.scaling {
        design.reference_size = own.reference_size;
    }
    earlier.reference_size = own.reference_size;
    for manifest in [&mut *earlier, &mut *design] {
        manifest.name.clone_from(&own.name);
        manifest.scaling = own.scaling;
    }
    for (earlier, own, design) in [
        (&mut earlier.locales, &own.locales, &mut design.locales),
        (&mut earlier.keep_images, &own.keep_images, &mut design.keep_images),
        (&mut earlier.keep_scripts, &own.keep_scripts, &mut design.keep_scripts),
    ] {
        let added = design.iter().filter(|item| !earlier.contains(item) && !own.contains(item));
        *design = own.iter().chain(added).cloned().collect();
        earlier.clone_from(own);
    }
}

/// A project with the components, images and fonts that pasted layers need, and those layers in its names.
pub fn pasted_into(
    imported: &Imported,
    project: &Project,
) -> Result<(Project, Vec<Arc<Element>>), FileError> {
    let names = alignment::names_in_project(&imported.origin, &imported.project, &Record::default(), project);
    let mut design = named::renamed(&imported.project, &names);
    let screen =
        names.get(&(NameKind::Screen, PASTED_SCREEN.to_owned())).map_or(PASTED_SCREEN, String::as_str);
    let elements = design.screens.remove(screen).map(|root| root.children.clone()).unwrap_or_default();
    let mut earlier = Project::default();
    settle_settings(&mut earlier, &project.manifest, &mut design, false);
    let merged =
        merge([&earlier, project, &design].map(Project::files).each_ref(), Sides::Import, &|_| Side::Ours)?;
    Ok((with_files(project, &merged.files)?, elements))
}
