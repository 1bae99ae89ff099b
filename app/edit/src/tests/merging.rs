//! Merges what two people did with random edits. `QUOIN_FUZZ=FROM..TO` runs those seeds in place of the first few.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use fastrand::Rng;
use quoin_formats::{Strings, internal::sides_of_conflict};
use quoin_merge::{Change, Files, Side, Sides, Version, merge, merge_for_git, merge_projects};
use quoin_ui::{Rule, Ui};

use super::{
    random::{look_elsewhere, random_edit},
    *,
};

/// Every value in a project's files, by its file, its element's id and its path. This owes nothing to the merge.
type Facts = BTreeMap<[String; 3], Value>;

fn add_facts(facts: &mut Facts, [file, id, path]: [&str; 3], value: &Value) {
    let Value::Object(fields) = value else {
        facts.insert([file, id, path].map(str::to_owned), value.clone());
        return;
    };
    for (name, value) in fields {
        if name != "children" || !path.is_empty() {
            add_facts(facts, [file, id, &format!("{path}.{name}")], value);
            continue;
        }
        for child in value.as_array().unwrap() {
            let child_id = child["id"].as_str().unwrap();
            add_facts(facts, [file, child_id, "parent"], &fields["id"]);
            add_facts(facts, [file, child_id, ""], child);
        }
    }
}

fn facts_of(files: &Files) -> Facts {
    let mut facts = Facts::new();
    for (file, bytes) in files {
        if file.ends_with(".json") {
            let value: Value = serde_json::from_slice(bytes).unwrap();
            add_facts(&mut facts, [file, value["id"].as_str().unwrap_or_default(), ""], &value);
        } else if file == "strings.csv" {
            let table = Strings::read(file, bytes).unwrap();
            for (key, column) in table.keys().flat_map(|key| table.columns().map(move |column| (key, column)))
            {
                table
                    .get(key, column)
                    .into_iter()
                    .for_each(|text| add_facts(&mut facts, [file, key, column], &text.into()));
            }
        } else {
            add_facts(&mut facts, [file, "", ""], &json!([bytes.len(), bytes[..bytes.len().min(64)]]));
        }
    }
    facts
}

/// What a side changed that the result lacks. `renames` are the ids that the side's new elements were given.
fn lost(base: &Facts, side: &Facts, merged: &Facts, renames: &[Change]) -> Vec<String> {
    let new_id = |file: &str, id: &str| {
        renames.iter().find_map(|change| match (&change.to, &change.place.element) {
            (Version::Renamed(new), Some((old, _))) if change.place.file == file && old == id => {
                Some(new.clone())
            }
            _ => None,
        })
    };
    let mut lost = Vec::new();
    for key @ [file, id, path] in base.keys().chain(side.keys()).collect::<BTreeSet<_>>() {
        let (old, wanted) = (base.get(key), side.get(key));
        let found = merged.get(&[file.clone(), new_id(file, id).unwrap_or(id.clone()), path.clone()]);
        let is_kept = match (wanted, found) {
            _ if wanted == old || wanted == found => true,
            (Some(Value::String(id)), Some(found)) => new_id(file, id).is_some_and(|new| *found == new),
            // Both sides may have added to one list, or changed an item each.
            (Some(Value::Array(wanted)), Some(Value::Array(found))) => {
                let old = old.and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
                let has_new_ids = renames
                    .iter()
                    .any(|change| change.place.file == *file && matches!(change.to, Version::Renamed(_)));
                has_new_ids || wanted.iter().all(|item| old.contains(item) || found.contains(item))
            }
            _ => false,
        };
        if !is_kept {
            lost.push(format!("{key:?}: was {old:?}, set to {wanted:?}, merged to {found:?}"));
        }
    }
    lost
}

/// One to three edits, each near the top of one tree, so that the two sides often meet.
fn edited(base: &Project, tree: &TreeName, random: &mut Rng) -> (Project, Vec<Edit>) {
    let mut document = Document::new(base.clone(), None);
    document.show_tree(tree.clone());
    let mut edits = Vec::new();
    for _ in 0..random.usize(1..=3) {
        let picks = [random.usize(..1000), random.usize(..6), random.usize(..6), random.usize(..1000)];
        look_elsewhere(&mut document, picks);
        let edit = random_edit(&document, picks);
        edits.extend(document.apply(edit.clone(), None).is_ok().then_some(edit));
    }
    (document.project().clone(), edits)
}

/// Such an edit rewrites or needs the other side's new files, which git does not hand to a merge driver.
fn crosses_files(edit: &Edit) -> bool {
    matches!(edit, Edit::Rename { .. } | Edit::DeleteNamed { .. } | Edit::RenameVariant { .. })
}

/// What is broken in a project's screens: names and ids that lead nowhere, and the like.
fn faults(project: &Project) -> BTreeSet<(String, Rule)> {
    let reopened = Project::open(&Source::memory(project.files())).unwrap().whole().unwrap();
    let mut ui = Ui::from_project(reopened);
    let mut faults = BTreeSet::new();
    for screen in project.screens.keys() {
        ui.open(screen).unwrap();
        ui.update([64, 64]);
        let errors = ui.problems().into_iter().filter(|problem| problem.rule.is_error());
        faults.extend(errors.map(|problem| (problem.detail.cause, problem.rule)));
    }
    faults
}

/// Without what only takes time: its art and its 5,000 items.
fn small_showcase() -> Project {
    let mut project = Template::Showcase.project();
    project.data.remove(Project::SAMPLE_DATA);
    let dot = project.assets["images/bell.png"].clone();
    let images = Arc::make_mut(&mut project.assets).iter_mut().filter(|(path, _)| path.ends_with(".png"));
    images.for_each(|(_, bytes)| *bytes = dot.clone());
    project
}

fn seeds() -> std::ops::Range<u64> {
    let Ok(asked) = std::env::var("QUOIN_FUZZ") else { return 0..40 };
    let (from, to) = asked.split_once("..").unwrap();
    from.parse().unwrap()..to.parse().unwrap()
}

#[test]
fn random_pairs_of_edits_merge_to_a_valid_project_and_no_change_is_lost() {
    let base = small_showcase();
    let trees: Vec<_> = TreeName::all(&base).map(|(tree, _)| tree).collect();
    let base_facts = facts_of(&base.files());
    let (mut with_conflicts, mut mistakes) = (0, Vec::new());
    for seed in seeds() {
        let random = &mut Rng::with_seed(seed);
        let tree = random.choice(&trees).unwrap();
        let [(ours, our_edits), (theirs, their_edits)] = [(); 2].map(|()| edited(&base, tree, random));
        let follows_names = our_edits.iter().chain(&their_edits).any(crosses_files);
        let known_faults = &faults(&ours) | &faults(&theirs);
        for chosen in [Side::Ours, Side::Theirs] {
            let mut note = |mistake: String| mistakes.push(format!("seed {seed}, {chosen:?}: {mistake}"));
            let merged = merge_projects([&base, &ours, &theirs], &|_| chosen).unwrap();
            faults(&merged.project).difference(&known_faults).for_each(|(fault, _)| note(fault.clone()));
            let facts = facts_of(&merged.project.files());
            for (side, project, renames) in
                [(Side::Ours, &ours, &[][..]), (Side::Theirs, &theirs, &merged.changes)]
            {
                if !follows_names && (side == chosen || merged.conflicts.is_empty()) {
                    lost(&base_facts, &facts_of(&project.files()), &facts, renames)
                        .into_iter()
                        .for_each(&mut note);
                }
            }
            with_conflicts += usize::from(chosen == Side::Ours && !merged.conflicts.is_empty());
            if merged.conflicts.is_empty() {
                break;
            }
        }
        assert_driver_keeps_both_sides([&base, &ours, &theirs].map(Project::files), seed);
    }
    assert!(mistakes.is_empty(), "{}", mistakes.join("\n"));
    assert!((1..seeds().count() / 2).contains(&with_conflicts), "{with_conflicts} pairs had conflicts");
}

/// Taking one side of every marker gives what choosing that side in the editor does.
fn assert_driver_keeps_both_sides(versions: [Files; 3], seed: u64) {
    for (path, base) in &versions[0] {
        let [Some(ours), Some(theirs)] = [&versions[1], &versions[2]].map(|files| files.get(path)) else {
            continue;
        };
        if ours == base || theirs == base || !(path.ends_with(".json") || path.ends_with(".csv")) {
            continue;
        }
        let written = merge_for_git(path, [base, ours, theirs]).unwrap();
        let sides = sides_of_conflict(&written.contents);
        assert_eq!(sides.is_none(), written.conflicts.is_empty(), "seed {seed}, {path}");
        let alone = |bytes: &quoin_formats::Bytes| Files::from([(path.clone(), bytes.clone())]);
        let sides = sides.unwrap_or([written.contents.clone(), written.contents]);
        for (chosen, bytes) in [Side::Ours, Side::Theirs].into_iter().zip(sides) {
            let merged =
                merge([base, ours, theirs].map(alone).each_ref(), Sides::Branches, &|_| chosen).unwrap();
            let expected = merged.files.get(path).map_or(ours, |bytes| bytes.as_ref().unwrap());
            assert_eq!(facts_of(&alone(&bytes)), facts_of(&alone(expected)), "seed {seed}, {path}");
        }
    }
}

#[test]
fn a_rename_on_one_side_follows_into_the_other_side_s_new_work() {
    let base = small_showcase();
    let kinds = [NameKind::Token, NameKind::Style, NameKind::Component, NameKind::Screen, NameKind::String];
    for seed in seeds().take(20) {
        let random = &mut Rng::with_seed(seed);
        let kind = kinds[seed as usize % kinds.len()];
        let edit = rename(kind, random.choice(crate::uses::names(&base, kind)).unwrap(), "renamed");
        let renamed = |project: &Project| {
            let mut document = Document::new(project.clone(), None);
            document.apply(edit.clone(), None).ok().map(|()| document.project().clone())
        };
        let (ours, edits) = edited(&base, &TreeName::Screen("main_menu".into()), random);
        if let (Some(theirs), Some(expected), false) =
            (renamed(&base), renamed(&ours), edits.iter().any(crosses_files))
        {
            let merged = merge_projects([&base, &ours, &theirs], &|_| Side::Ours).unwrap();
            let differences = quoin_merge::differences(&expected, &merged.project).unwrap();
            assert_eq!((merged.conflicts, differences), (Vec::new(), Vec::new()), "seed {seed}: {edit:?}");
        }
    }
}
