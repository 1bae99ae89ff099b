//! Which files a command may replace, and what it leaves behind.

use std::fs;

use crate::support::*;

fn names_in(folder: &Folder, inside: &str) -> Vec<String> {
    let entries = fs::read_dir(folder.path(inside)).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn no_command_replaces_a_source_or_a_file_of_another_kind() {
    let folder = Folder::new();
    folder.quoin("new game", &[]).succeeds();
    folder.write("thesis.txt", "Years of work");
    folder.write("index.html", "<title>My site</title>");
    folder.write("layered.png", "8BPS, saved under the wrong name");
    folder.write("notes.fnt", "More of it");
    folder.write("game/images/bell.png", fs::read(showcase_path("images/bell.png")).unwrap());
    for (line, file, cause) in [
        ("export game --out thesis.txt", "thesis.txt", "is not a bundle"),
        ("export game --out a.quoin --rust thesis.txt", "thesis.txt", "would be lost"),
        ("export game --out game/strings.csv", "game/strings.csv", "a project's own files"),
        ("check game --report index.html", "index.html", "is not a report"),
        ("render game --screen main --out layered.png", "layered.png", "is not a PNG"),
        (
            "text game/fonts/Inter-Regular.otf --text A --out game/images/bell.png",
            "game/images/bell.png",
            "a project's own files",
        ),
        (
            "render game --screen main --out game/images/bell.png",
            "game/images/bell.png",
            "files that were read",
        ),
        ("bake game/fonts/Inter-Regular.otf --out notes", "notes.fnt", "is not a baked font"),
    ] {
        let before = folder.read(file);
        folder.quoin(line, &[]).fails_with(&[file, cause]);
        assert!(folder.read(file) == before, "{line}");
    }
    assert_eq!(names_in(&folder, ""), ["game", "index.html", "layered.png", "notes.fnt", "thesis.txt"]);
    for _ in 0..2 {
        folder.quoin("export game --out a.quoin --rust a.rs", &[]).succeeds();
    }
}

#[test]
fn a_smaller_bake_removes_its_own_stale_pages_and_no_other_file() {
    let (folder, font) = (Folder::new(), sample("Inter-Regular.otf"));
    folder.quoin("bake --out out/title --page-size 64", &[&font]).succeeds();
    assert!(names_in(&folder, "out").len() > 4);
    folder.write("out/title_99.png", fs::read(showcase_path("images/bell.png")).unwrap());
    folder.quoin("bake --out out/title --page-size 64 --text A", &[&font]).succeeds();
    assert_eq!(names_in(&folder, "out"), ["title.fnt", "title_0.png", "title_99.png"]);
}

#[test]
fn a_bake_in_another_format_leaves_no_description_without_its_pages() {
    let (folder, font) = (Folder::new(), sample("Inter-Regular.otf"));
    folder.quoin("bake --out out/ui --kind sdf --text A", &[&font]).succeeds();
    folder.quoin("bake --out out/ui --kind sdf --text A --format msdf-json", &[&font]).succeeds();
    assert_eq!(names_in(&folder, "out"), ["ui.fnt", "ui.json", "ui.png", "ui_0.png"]);
    folder.quoin("bake --out out/ui --kind sdf --text B --format sdfont", &[&font]).succeeds();
    assert_eq!(names_in(&folder, "out"), ["ui.fnt", "ui.png", "ui.txt", "ui_0.png"]);
}

#[test]
fn a_bake_that_cannot_write_one_page_changes_none() {
    let (folder, font) = (Folder::new(), sample("Inter-Regular.otf"));
    folder.quoin("bake --out title --page-size 128 --text A", &[&font]).succeeds();
    let files = || ["title.fnt", "title_0.png"].map(|file| folder.read(file));
    let before = files();
    folder.write("title_1.png/in the way", "");
    folder.quoin("bake --out title --page-size 128", &[&font]).fails_with(&["title_1.png"]);
    assert!(files() == before);
    assert_eq!(names_in(&folder, ""), ["title.fnt", "title_0.png", "title_1.png"]);
}

#[test]
fn a_wrong_letter_case_a_conflict_and_a_pointer_are_each_named_once() {
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n";
    let screen = |image: &str| format!(r#"{{ "id": "root", "image": "{image}" }}"#).into_bytes();
    for (file, contents, cause) in [
        ("screens/hud.json", screen("images/Bell.png"), "letter case"),
        (
            "strings.csv",
            "key,en\n<<<<<<< HEAD\nplay,Go\n=======\nplay,Run\n>>>>>>> main\n".into(),
            "conflict",
        ),
        ("images/bell.png", pointer.into(), "lfs pointer"),
        ("fonts/Inter-Regular.otf", pointer.into(), "lfs pointer"),
    ] {
        let folder = Folder::new();
        folder.quoin("new .", &[]).succeeds();
        folder.write("images/bell.png", fs::read(showcase_path("images/bell.png")).unwrap());
        folder.write("screens/hud.json", screen("images/bell.png"));
        folder.write(file, contents);
        let ran = folder.quoin("check .", &[]);
        let told = format!("{}{}", ran.out, ran.errors).to_lowercase();
        assert!(ran.code == Some(1) && told.contains("1 error,"), "{told}");
        assert_eq!(told.lines().filter(|line| line.contains(cause)).count(), 1, "{told}");
    }
}
