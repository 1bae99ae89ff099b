//! Files to merge and compare, play tests, and edits from a script.

use quoin_edit::{Document, Edit};
use quoin_formats::{
    Display,
    internal::{read_json, sides_of_conflict},
};
use quoin_play::{PlayTest, Player, path_of, test_names};
use serde_json::json;

use super::*;

#[test]
fn merges() {
    let is_merged = |path: &&String| path.ends_with(".json") || path.ends_with(".csv");
    let paths: Vec<_> = FILES.keys().filter(is_merged).collect();
    let open = |path: &str, bytes: &Bytes| {
        let files = FILES.clone().into_iter().chain([(path.to_owned(), bytes.clone())]);
        Project::open(&Source::memory(files)).and_then(|opened| opened.whole()).ok()
    };
    fuzz(150, |random| {
        let path = *pick(random, &paths);
        let [ours, theirs] = [(); 2].map(|()| Bytes::new(mutation::file(random, path, &FILES[path])));
        let versions = [&FILES[path], &ours, &theirs];
        let Ok(merged) = quoin_merge::merge_for_git(path, versions) else { return false };
        // What the driver writes can be merged again, on either side of its markers.
        for side in sides_of_conflict(&merged.contents).map_or(vec![merged.contents.clone()], Vec::from) {
            quoin_merge::merge_for_git(path, [&side; 3]).unwrap();
        }
        if let [Some(base), Some(ours), Some(theirs)] = versions.map(|bytes| open(path, bytes)) {
            quoin_merge::differences(&ours, &theirs).unwrap();
            quoin_merge::merge_projects([&base, &ours, &theirs], &|_| quoin_merge::Side::Theirs).unwrap();
        }
        true
    });
}

#[test]
fn play_tests() {
    let projects = ["lobby", "showcase"].map(|sample| open(&repository().join("samples").join(sample)));
    fuzz(60, |random| {
        let project = pick(random, &projects);
        let path = path_of(random.choice(Vec::from_iter(test_names(project))).unwrap());
        let Ok(test) = read_json::<PlayTest>(&path, &mutation::file(random, &path, &project.assets[&path]))
        else {
            return false;
        };
        let outcome = Player::new(project, &test, "en", &Display::steam_deck()).run(&test.steps);
        _ = outcome.map_err(|failure| failure.in_file(&path, &test.steps));
        true
    });
}

#[test]
fn edits() {
    let project = quoin_import::Template::Blank.project();
    let sound = [
        json!({ "set": { "screen": "main", "element": "title", "property": "layout.x", "value": 40 } }),
        json!({ "add": { "screen": "main", "parent": "root", "index": 1, "elements": [{ "id": "a", "children": [{ "id": "b" }] }] } }),
        json!({ "move": { "screen": "main", "elements": ["play"], "parent": "title", "index": 0, "by": [1, 2] } }),
        json!({ "scale": { "screen": "main", "elements": ["title", "play"], "factor": 2, "origin": [3, 4] } }),
        json!({ "place": { "screen": "main", "rects": { "play": [1, 2, 30, 40] } } }),
        json!({ "duplicate": { "screen": "main", "elements": ["play", "title"], "by": [5, 5] } }),
        json!({ "stack": { "screen": "main", "elements": ["play", "title"] } }),
        json!({ "distribute": { "screen": "main", "elements": ["play", "title"] } }),
        json!({ "anchor": { "screen": "main", "element": "title", "anchors": [["left", { "to": "play" }]] } }),
        json!({ "set_setting": { "path": ["reference_size"], "value": [640, 360] } }),
        json!({ "set_data": { "set": "default", "path": ["bag", "0"], "value": { "count": 1 } } }),
        json!({ "rename_field": { "names": ["bag", "count"], "in_item": 1, "new": "number" } }),
        json!({ "merge_strings": { "cells": [["play", "fr", "Jouer"]] } }),
        json!({ "rename": { "kind": "style", "old": "button", "new": "plain" } }),
        json!({ "set_layers": { "style": "button", "state": "Hovered", "layers": [] } }),
    ];
    fuzz(300, |random| {
        let mut document = Document::new(project.clone(), None);
        let line = pick(random, &sound).to_string();
        let line = mutation::file(random, "edit.json", line.as_bytes());
        let Some(edit) = read_json("edit", &line).ok().and_then(|value| Edit::from_json(&value).ok()) else {
            return false;
        };
        if document.apply(edit, None).is_ok() {
            let saved =
                Project::open(&Source::memory(document.project().files())).and_then(|opened| opened.whole());
            saved.expect("what an edit makes can be opened again");
        }
        true
    });
}
