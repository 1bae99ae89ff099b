//! Conflicts that wait for a designer to choose: between the editor and the disk, or left in files by git.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use quoin_formats::{
    Bytes, FileError, Opened, Project, Source,
    internal::{decode_text, is_script, sides_of_conflict, with_replaced},
};
use quoin_merge::{Conflict, Files, Place, Side, Sides, merge, merge_projects};

/// Some conflicts, and the versions that they are between.
#[derive(Clone)]
pub struct Dispute {
    /// There is at least one.
    pub conflicts: Vec<Conflict>,
    between: Between,
}

#[derive(Clone)]
enum Between {
    /// The project as it was last read or saved, as the editor has it, and as the disk has it.
    EditorAndDisk(Box<[Project; 3]>),
    /// Our side and their side of each file in a folder that has git's markers.
    Branches(PathBuf, [Files; 2]),
}

/// Chooses their side at some places, and ours elsewhere.
pub(super) fn choosing(theirs: &[Place]) -> impl Fn(&Place) -> Side {
    |place| if theirs.contains(place) { Side::Theirs } else { Side::Ours }
}

impl Dispute {
    pub(super) fn with_disk(conflicts: Vec<Conflict>, versions: [Project; 3]) -> Self {
        Self { conflicts, between: Between::EditorAndDisk(Box::new(versions)) }
    }

    /// Whether git left it, and not a change to files that have unsaved edits.
    pub fn is_from_git(&self) -> bool {
        matches!(self.between, Between::Branches(..))
    }

    /// The project as it would be with their side taken at some places, and ours elsewhere.
    pub fn outcome(&self, theirs: &[Place]) -> Result<Project, FileError> {
        match &self.between {
            Between::EditorAndDisk(versions) => {
                Ok(merge_projects(versions.each_ref(), &choosing(theirs))?.project)
            }
            Between::Branches(folder, _) => {
                let files = self.resolved_files(theirs)?;
                let present = files.into_iter().filter_map(|(path, bytes)| Some((path, bytes?))).collect();
                Project::open(&with_replaced(&Source::folder(folder), present))?.whole()
            }
        }
    }

    /// What each file with markers becomes.
    pub(super) fn resolved_files(
        &self,
        theirs: &[Place],
    ) -> Result<BTreeMap<String, Option<Bytes>>, FileError> {
        let Between::Branches(_, [our_files, their_files]) = &self.between else {
            return Ok(BTreeMap::new());
        };
        let merged = merge([&Files::new(), our_files, their_files], Sides::Unrelated, &choosing(theirs))?;
        let ours = our_files.iter().map(|(path, bytes)| (path.clone(), Some(bytes.clone())));
        Ok(ours.chain(merged.files).collect())
    }
}

/// A project's folder, read with our side of each conflict that git has left.
pub(super) struct OnDisk {
    pub opened: Opened,
    /// An error for each file with markers.
    pub conflicted: Vec<FileError>,
    pub dispute: Option<Dispute>,
}

impl OnDisk {
    pub fn read(folder: &Path) -> Result<Self, FileError> {
        let source = Source::folder(folder);
        let mut sides = [Files::new(), Files::new()];
        let mut conflicted = Vec::new();
        // Settings that cannot be read hide every other file, so this may take two rounds.
        let opened = loop {
            let opened = Project::open(&with_replaced(&source, sides[0].clone()));
            let suspects: Vec<&String> = match &opened {
                Ok(Opened { project, broken, .. }) => {
                    let is_text = |path: &&String| {
                        is_script(path) || path.ends_with(".json") || path.ends_with(".pixelfont")
                    };
                    broken
                        .iter()
                        .map(|error| &error.file)
                        .chain(project.assets.keys().filter(is_text))
                        .collect()
                }
                Err(error) => vec![&error.file],
            };
            let known = conflicted.len();
            for path in suspects {
                let Some(bytes) = source.read(path).ok().filter(|_| !sides[0].contains_key(path)) else {
                    continue;
                };
                if let (Some([ours, theirs]), Err(error)) =
                    (sides_of_conflict(&bytes), decode_text(path, &bytes))
                {
                    sides[0].insert(path.clone(), ours);
                    sides[1].insert(path.clone(), theirs);
                    conflicted.push(error);
                }
            }
            if conflicted.len() == known {
                break opened?;
            }
        };
        let mut conflicts =
            merge([&Files::new(), &sides[0], &sides[1]], Sides::Unrelated, &|_| Side::Ours)?.conflicts;
        // The sides may differ only in how they are written, and the markers still have to go.
        for error in &conflicted {
            if conflicts.iter().all(|conflict| conflict.place.file != error.file) {
                let [ours, theirs] = [(); 2].map(|()| quoin_merge::Version::Changed);
                conflicts.push(Conflict { place: Place::of_file(&error.file), base: None, ours, theirs });
            }
        }
        let dispute = Dispute { conflicts, between: Between::Branches(folder.to_owned(), sides) };
        Ok(Self { opened, dispute: (!conflicted.is_empty()).then_some(dispute), conflicted })
    }
}
