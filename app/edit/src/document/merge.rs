//! Joins the edits made in the editor with those made to the project's files meanwhile, file by file.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use quoin_formats::{
    FileError, Project,
    internal::{changed_files, match_string_columns, screen_file},
};

/// Which version of a file wins when both sides have changed it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// Neither: the file is listed, and stays in dispute.
    Undecided,
    /// The one with the edits made here.
    Editor,
    /// The one on disk.
    Disk,
}

/// The project as it was last read or written, and as the editor has it.
pub struct Merge<'a> {
    pub saved: &'a mut Project,
    pub edited: &'a mut Project,
    /// Files whose edits were made to an earlier version than `saved` has.
    pub outdated: &'a BTreeSet<String>,
}

/// The files that have changed on disk.
#[derive(Default)]
pub struct Merged {
    pub settled: BTreeSet<String>,
    pub disputed: Vec<String>,
}

struct Judge<'a> {
    keep: Keep,
    /// Files that could not be read, which is not the same as deleted.
    broken: &'a [FileError],
    /// Files that differ only in what a save leaves out.
    unchanged: BTreeSet<String>,
    outdated: &'a BTreeSet<String>,
    merged: Merged,
}

impl Merge<'_> {
    /// Takes in what changed on disk.
    pub fn take_in(self, disk: &Project, broken: &[FileError], keep: Keep) -> Merged {
        let Self { saved, edited, outdated } = self;
        let (new, old) = (changed_files(disk, Some(saved)), changed_files(saved, Some(disk)));
        let unchanged = new
            .into_iter()
            .filter(|(path, bytes)| old.get(path) == Some(bytes))
            .map(|(path, _)| path)
            .collect();
        let mut judge = Judge { keep, broken, unchanged, outdated, merged: Merged::default() };
        judge.file("quoin.json", &mut saved.manifest, &mut edited.manifest, &disk.manifest);
        judge.file("strings.csv", &mut saved.strings, &mut edited.strings, &disk.strings);
        judge.folder(screen_file, &mut saved.screens, &mut edited.screens, &disk.screens);
        judge.folder(
            |name| format!("styles/{name}.json"),
            &mut saved.styles,
            &mut edited.styles,
            &disk.styles,
        );
        judge.folder(
            |name| format!("components/{name}.json"),
            &mut saved.components,
            &mut edited.components,
            &disk.components,
        );
        judge.folder(|name| format!("data/{name}.json"), &mut saved.data, &mut edited.data, &disk.data);
        if saved.assets != disk.assets || !outdated.is_empty() {
            judge.folder(
                str::to_owned,
                Arc::make_mut(&mut saved.assets),
                Arc::make_mut(&mut edited.assets),
                &disk.assets,
            );
        }
        match_string_columns(edited);
        judge.merged
    }
}

impl Judge<'_> {
    fn file<T: Clone + PartialEq>(&mut self, path: &str, saved: &mut T, edited: &mut T, disk: &T) {
        let has_changed = self.outdated.contains(path) || (saved != disk && !self.unchanged.contains(path));
        if !has_changed || self.broken.iter().any(|error| error.file == path) {
            return;
        }
        match if edited == saved || edited == disk { Keep::Disk } else { self.keep } {
            Keep::Undecided => return self.merged.disputed.push(path.to_owned()),
            Keep::Editor => {}
            Keep::Disk => *edited = disk.clone(),
        }
        *saved = disk.clone();
        self.merged.settled.insert(path.to_owned());
    }

    fn folder<T: Clone + PartialEq>(
        &mut self,
        path: impl Fn(&str) -> String,
        saved: &mut BTreeMap<String, T>,
        edited: &mut BTreeMap<String, T>,
        disk: &BTreeMap<String, T>,
    ) {
        for name in saved.keys().chain(edited.keys()).chain(disk.keys()).cloned().collect::<BTreeSet<_>>() {
            let (mut old, mut own) = (saved.remove(&name), edited.remove(&name));
            self.file(&path(&name), &mut old, &mut own, &disk.get(&name).cloned());
            saved.extend(old.map(|old| (name.clone(), old)));
            edited.extend(own.map(|own| (name, own)));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use quoin_formats::internal::ReadOnly;
    use quoin_import::Template;

    use super::Keep;
    use crate::Document;

    #[test]
    fn changes_on_disk_are_taken_in_and_never_overwritten_unasked() {
        let folder = tempfile::tempdir().unwrap();
        let mut document =
            Document::new(Template::Blank.create(folder.path()).unwrap(), Some(folder.path().into()));
        let replace = |file: &str, old: &str, new: &str| {
            let path = folder.path().join(file);
            fs::write(&path, fs::read_to_string(&path).unwrap().replace(old, new)).unwrap();
        };
        document.apply(document.target(&["title".into()]).set("clip", true), None).unwrap();
        replace("strings.csv", "Play", "Go");
        replace("screens/main.json", "Your game", "Theirs");
        assert_eq!(document.reload(Keep::Undecided), ["screens/main.json"]);
        assert_eq!(document.placed("play").unwrap().text, Some("Go"));
        assert_eq!(document.reload(Keep::Undecided), ["screens/main.json"]);

        assert!(document.reload(Keep::Disk).is_empty() && !document.has_unsaved_edits());
        assert_eq!(document.placed("title").unwrap().text, Some("Theirs"));
        document.undo();
        assert!(!document.has_unsaved_edits(), "undo took back a change that was made on disk");

        document.apply(document.target(&["title".into()]).set("clip", true), None).unwrap();
        replace("screens/main.json", "\"root\"", "oops");
        assert!(document.reload(Keep::Undecided).is_empty() && document.screen() == Some("main"));
        assert!(
            document.save(folder.path(), ReadOnly::Refuse).unwrap_err().cause.contains("could not be read")
        );
    }
}
