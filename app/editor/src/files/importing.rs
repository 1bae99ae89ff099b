//! Reads a design, a paste from Figma or a translator's file, and works out what it would change. It runs on a worker.

use std::{collections::BTreeMap, path::Path};

use quoin_bake::Progress;
use quoin_common::font_search;
use quoin_edit::{Edit, TreeName, clipboard::Clipping};
use quoin_formats::{FileError, Project};
use quoin_import::{IMPORTERS, Imported, Input, Target, Update};
use quoin_merge::{Conflict, Place, Side};

use crate::{
    action::{Action, Incoming},
    notice::Notice,
};

/// What the designer has decided, which the import is made again for.
#[derive(Clone, Default, PartialEq)]
pub struct Options {
    pub font_choices: BTreeMap<String, String>,
    /// Whether it is added although the project has a design like it.
    pub is_new: bool,
}

/// What an import would do.
#[derive(Default)]
pub struct Proposal {
    pub heading: String,
    pub changes: Vec<String>,
    pub conflicts: Vec<Conflict>,
    pub warnings: Vec<FileError>,
    /// Each family of fonts that is missing, with the styles that are wanted of it.
    pub missing_fonts: Vec<(String, String)>,
    /// The installed families, where there is a font to choose.
    pub families: Vec<String>,
    /// The file that it is a later version of.
    pub replaces: Option<String>,
    /// What it is as a project of its own.
    pub imported: Option<Box<Imported>>,
    pub outcome: Outcome,
}

#[derive(Clone, Default)]
pub enum Outcome {
    #[default]
    Nothing,
    Edit(Box<Edit>),
    /// It depends on how the conflicts are decided.
    Update(Box<Update>),
}

/// What a paste from Figma is called in messages, and in the names of its pictures' folder.
const CLIPBOARD: &str = "Figma";

pub fn propose(
    incoming: &Incoming,
    project: &Project,
    options: &Options,
    progress: &Progress,
) -> Result<Proposal, String> {
    let input = |path| Input {
        font_choices: &options.font_choices,
        project: Some(project),
        progress: Some(progress),
        ..Input::new(path)
    };
    let proposal = match incoming {
        Incoming::Translations(path) => {
            return translations(path, project, progress).map_err(|error| error.to_string());
        }
        Incoming::Design { importer, path, keep, opens_at_once: true } => {
            let imported = quoin_import::import_with(
                &[IMPORTERS[*importer]],
                Input { keep, project: None, ..input(path) },
            );
            imported.map(|imported| Proposal { imported: Some(Box::new(imported)), ..Proposal::default() })
        }
        Incoming::Design { importer, path, keep, .. } => {
            quoin_import::import_with(&[IMPORTERS[*importer]], Input { keep, ..input(path) })
                .and_then(|imported| design(imported, project, options))
        }
        Incoming::Paste { html, tree, slot } => {
            quoin_import::import_clipboard(html, input(Path::new(CLIPBOARD))).and_then(|imported| {
                let (with_needs, elements) = quoin_import::pasted_into(&imported, project)?;
                let add = Clipping::new(elements).paste_into(tree.clone(), slot.clone());
                let outcome = Outcome::Edit(
                    Edit::towards(project, &with_needs).and(add).named("Paste from Figma").into(),
                );
                Ok(Proposal { heading: "Paste from Figma".into(), outcome, ..shortcomings(&imported) })
            })
        }
    };
    let mut proposal = proposal.map_err(|error| error.to_string())?;
    if !proposal.missing_fonts.is_empty() || !options.font_choices.is_empty() {
        let database = font_search::system_database();
        proposal.families = database
            .faces()
            .filter_map(|face| Some(face.families.first()?.0.clone()))
            .chain(["Inter".into()])
            .collect();
        proposal.families.sort();
        proposal.families.dedup();
    }
    Ok(proposal)
}

fn shortcomings(imported: &Imported) -> Proposal {
    let styles = |(family, styles): (&String, &std::collections::BTreeSet<String>)| {
        (family.clone(), Vec::from_iter(styles.iter().map(String::as_str)).join(", "))
    };
    Proposal {
        warnings: imported.warnings.clone(),
        missing_fonts: imported.missing_fonts.iter().map(styles).collect(),
        ..Proposal::default()
    }
}

fn design(imported: Imported, project: &Project, options: &Options) -> Result<Proposal, FileError> {
    let update =
        Update::new(&imported, project, if options.is_new { Target::New } else { Target::Likeliest })?;
    let updated = update.apply(&|_| Side::Ours)?;
    let proposal = Proposal {
        heading: match &update.replaces {
            Some(earlier) => format!("Bring {earlier} up to date"),
            None => format!("Import {}", imported.summary()),
        },
        changes: updated.changes.iter().map(ToString::to_string).collect(),
        conflicts: updated.conflicts,
        replaces: update.replaces.clone(),
        outcome: Outcome::Update(Box::new(update)),
        ..shortcomings(&imported)
    };
    Ok(Proposal { imported: Some(Box::new(imported)), ..proposal })
}

fn translations(path: &Path, project: &Project, progress: &Progress) -> Result<Proposal, quoin_bake::Error> {
    let translated = quoin_translate::import(project, path, progress)?;
    Ok(Proposal {
        heading: format!("Import translations: {}", translated.summary()),
        outcome: Outcome::Edit(
            Edit::towards(project, &translated.project).named("Import translations").into(),
        ),
        changes: translated.changes,
        warnings: translated.warnings,
        ..Proposal::default()
    })
}

/// The one step that carries a proposal out, taking the design's side in the conflicts at some places.
pub fn actions(outcome: Outcome, project: &Project, from_design: &[Place]) -> Result<Vec<Action>, String> {
    match outcome {
        Outcome::Nothing => Ok(Vec::new()),
        Outcome::Edit(edit) => Ok(vec![(*edit).into()]),
        Outcome::Update(update) => {
            let choose = |place: &Place| if from_design.contains(place) { Side::Theirs } else { Side::Ours };
            let updated = update.apply(&choose).map_err(|error| error.to_string())?;
            let first_screen = update.screens.first().filter(|_| update.replaces.is_none());
            let mut actions = vec![
                Notice::done("Imported. Undo takes it all back").into(),
                Edit::towards(project, &updated.project).into(),
            ];
            actions.extend(first_screen.map(|screen| Action::ShowTree(TreeName::Screen(screen.clone()))));
            Ok(actions)
        }
    }
}
