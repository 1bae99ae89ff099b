//! A document whose files change under it.

use std::fs;

use quoin_formats::internal::ReadOnly;

use super::*;

const SCREEN: &str = "screens/main.json";

struct Opened {
    folder: tempfile::TempDir,
    document: Document,
}

impl Opened {
    fn blank() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Template::Blank.create(folder.path()).unwrap();
        Self { document: Document::open(folder.path()).unwrap(), folder }
    }

    fn on_disk(&self, file: &str) -> String {
        fs::read_to_string(self.folder.path().join(file)).unwrap()
    }

    fn change_on_disk(&mut self, file: &str, old: &str, new: &str) {
        fs::write(self.folder.path().join(file), self.on_disk(file).replace(old, new)).unwrap();
        self.document.reload();
    }

    fn save(&mut self) -> Result<(), quoin_formats::FileError> {
        self.document.save(self.folder.path(), ReadOnly::Refuse)
    }

    fn text(&self, id: &str) -> &str {
        self.document.placed(id).unwrap().text.unwrap()
    }
}

#[test]
fn unsaved_edits_and_changes_on_disk_to_one_element_are_both_kept() {
    let mut opened = Opened::blank();
    set(&mut opened.document, "title", "clip", true).unwrap();
    opened.change_on_disk("strings.csv", "Play", "Go");
    opened.change_on_disk(SCREEN, "Your game", "Theirs");
    assert!(opened.document.dispute().is_none() && opened.document.has_unsaved_edits());
    assert_eq!([opened.text("title"), opened.text("play")], ["Theirs", "Go"]);

    opened.document.undo();
    assert_eq!(opened.text("title"), "Theirs", "undo took back a change that was made on disk");
    opened.document.redo();
    opened.save().unwrap();
    assert!(["Theirs", "\"clip\": true"].iter().all(|words| opened.on_disk(SCREEN).contains(words)));
}

#[test]
fn a_conflict_stops_a_save_until_it_is_settled_either_way() {
    for (takes_theirs, expected) in [(false, "Mine"), (true, "Theirs")] {
        let mut opened = Opened::blank();
        set(&mut opened.document, "title", "text", "Mine").unwrap();
        set(&mut opened.document, "play", "clip", true).unwrap();
        opened.change_on_disk(SCREEN, "Your game", "Theirs");
        let conflicts = opened.document.dispute().unwrap().conflicts.clone();
        assert_eq!(conflicts[0].place.to_string(), "screens/main.json, title: text");
        assert!(opened.save().is_err() && opened.on_disk(SCREEN).contains("Theirs"));

        let theirs = Vec::from_iter(takes_theirs.then(|| conflicts[0].place.clone()));
        opened.document.settle(&conflicts, &theirs).unwrap();
        opened.save().unwrap();
        assert!([expected, "\"clip\": true"].iter().all(|words| opened.on_disk(SCREEN).contains(words)));
    }
}

#[test]
fn a_choice_does_not_decide_a_conflict_that_was_not_shown() {
    let mut opened = Opened::blank();
    set(&mut opened.document, "title", "text", "Mine").unwrap();
    opened.change_on_disk(SCREEN, "Your game", "Theirs");
    let shown = opened.document.dispute().unwrap().conflicts.clone();
    opened.change_on_disk(SCREEN, "Theirs", "Later");
    opened.document.settle(&shown, &[]).unwrap();
    assert!(opened.document.dispute().is_some() && opened.save().is_err());
}

#[test]
fn a_file_that_cannot_be_read_is_never_saved_over() {
    let mut opened = Opened::blank();
    set(&mut opened.document, "title", "clip", true).unwrap();
    opened.change_on_disk(SCREEN, "\"root\"", "oops");
    assert_eq!(opened.document.screen(), Some("main"));
    assert!(opened.save().unwrap_err().cause.contains("could not be read"));
}
