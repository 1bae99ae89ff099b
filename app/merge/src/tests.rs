use std::collections::BTreeMap;

use quoin_formats::Bytes;
use serde_json::{Value, json};

use crate::{Files, Merged, Side, Sides, merge};

const FILE: &str = "screens/main.json";

fn files(root: &Value) -> Files {
    Files::from([(FILE.to_owned(), Bytes::new(root.to_string()))])
}

fn merged(versions: [&Value; 3], side: Side) -> (Value, Merged) {
    let merged = merge(versions.map(files).each_ref(), Sides::Branches, &|_| side).unwrap();
    let root = merged.files.get(FILE).map(|bytes| serde_json::from_slice(bytes.as_ref().unwrap()).unwrap());
    (root.unwrap_or_else(|| versions[1].clone()), merged)
}

/// A tree from an outline such as `root(a b(c))`.
fn tree(outline: &str) -> Value {
    let mut open = vec![json!({ "children": [] })];
    for word in outline.replace('(', " ( ").replace(')', " ) ").split_whitespace() {
        let element = match word {
            "(" => {
                let mut parent = open.last_mut().unwrap()["children"].as_array_mut().unwrap().pop().unwrap();
                parent["children"] = json!([]);
                open.push(parent);
                continue;
            }
            ")" => open.pop().unwrap(),
            id => json!({ "id": id }),
        };
        open.last_mut().unwrap()["children"].as_array_mut().unwrap().push(element);
    }
    open[0]["children"][0].take()
}

#[test]
fn additions_moves_and_removals_of_both_sides_are_joined() {
    for [base, ours, theirs, expected] in [
        ["r(a b)", "r(a mine b)", "r(new b a)", "r(new b a mine)"],
        ["r(a(c) b)", "r(a(c(mine)) b)", "r(a b(c))", "r(a b(c(mine)))"],
        ["r(a b c)", "r(b c)", "r(a b)", "r(b)"],
        ["r(a)", "r(a mine)", "outer(r(a))", "outer(r(a mine))"],
        ["r(g(a b))", "r(g(a(mine) b))", "r(a b)", "r(a(mine) b)"],
    ] {
        let (root, outcome) = merged([base, ours, theirs].map(tree).each_ref(), Side::Theirs);
        assert_eq!((root, outcome.conflicts), (tree(expected), Vec::new()), "{expected}");
    }
}

#[test]
fn a_conflict_of_structure_goes_as_it_is_chosen() {
    for [base, ours, theirs] in [
        ["r(a(b) c)", "r(a(b(mine)) c)", "r(c)"],
        ["r(a(b) c)", "r(c)", "r(a(b new) c)"],
        ["r(a b)", "r(a(b))", "r(b(a))"],
        ["r(a b c)", "r(a(c) b)", "r(a b(c))"],
        ["r(a b c)", "r(c a b)", "r(b a c)"],
    ] {
        for (side, expected) in [(Side::Ours, ours), (Side::Theirs, theirs)] {
            let (root, outcome) = merged([base, ours, theirs].map(tree).each_ref(), side);
            assert_eq!((root, outcome.conflicts.len()), (tree(expected), 1), "{ours} and {theirs}");
        }
    }
}

#[test]
fn fields_merge_one_by_one_and_only_the_same_one_conflicts() {
    let base = json!({ "id": "r", "layout": { "x": 1 }, "fill": "#000000" });
    let ours =
        json!({ "id": "r", "layout": { "x": 1, "gap": 4 }, "fill": "#111111", "on": { "click": ["close"] } });
    let theirs = json!({ "id": "r", "fill": "#222222", "on": { "show": ["close"] } });
    let (root, outcome) = merged([&base, &ours, &theirs], Side::Ours);
    let on = json!({ "click": ["close"], "show": ["close"] });
    assert_eq!(root, json!({ "id": "r", "layout": { "gap": 4 }, "fill": "#111111", "on": on }));
    let places: Vec<_> = outcome.conflicts.iter().map(|conflict| conflict.place.to_string()).collect();
    assert_eq!(places, ["screens/main.json, r: fill"]);
}

#[test]
fn an_element_that_a_new_anchor_names_is_not_removed_unasked() {
    let mut ours = tree("r(a b)");
    ours["children"][1]["layout"] = json!({ "anchors": { "left": { "to": "a" } } });
    let (root, outcome) = merged([&tree("r(a b)"), &ours, &tree("r(b)")], Side::Ours);
    assert_eq!((root, outcome.conflicts.len()), (ours, 1));
}

/// The element `a` with all that may be tied to it, and the same tree after the editor has deleted `a`.
fn tied_and_deleted() -> [Value; 2] {
    let [mut tied, mut deleted] = ["r(a b)", "r(b)"].map(tree);
    let track = |id| json!({ "element": id, "property": "opacity", "keys": [] });
    tied["animations"] =
        json!({ "in": { "tracks": [track("a"), track("b")] }, "out": { "tracks": [track("a")] } });
    tied["exposes"] =
        json!({ "properties": { "label": [{ "element": "a", "property": "text" }] }, "slots": ["a"] });
    tied["children"][1]["layout"] = json!({ "anchors": { "top": { "to": "a", "offset": 8 } } });
    deleted["animations"] = json!({ "in": { "tracks": [track("b")] }, "out": {} });
    deleted["children"][0]["layout"] = json!({ "anchors": { "top": { "offset": 300 } } });
    [tied, deleted]
}

#[test]
fn what_is_tied_to_a_deleted_element_goes_with_the_choice_about_it() {
    let [base, deleted] = tied_and_deleted();
    for pointer in ["/children/0", "/animations/out/tracks/0", "/children/1/layout/anchors/top"] {
        let mut edited = base.clone();
        edited.pointer_mut(pointer).unwrap()["offset"] = json!(1);
        for [ours, theirs] in [[&edited, &deleted], [&deleted, &edited]] {
            for (side, expected) in [(Side::Ours, ours), (Side::Theirs, theirs)] {
                let (root, outcome) = merged([&base, ours, theirs], side);
                assert_eq!((&root, outcome.conflicts.len()), (expected, 1), "{pointer}");

                // The editor reads the two sides from between git's markers, and has no base.
                let [ours, theirs] = [ours, theirs].map(files);
                let outcome = merge([&Files::new(), &ours, &theirs], Sides::Unrelated, &|_| side).unwrap();
                let bytes = outcome.files.get(FILE).cloned().flatten().unwrap_or(ours[FILE].clone());
                let root: Value = serde_json::from_slice(&bytes).unwrap();
                assert_eq!((&root, outcome.conflicts.len()), (expected, 1), "{pointer}");
            }
        }
    }
}

#[test]
fn an_element_that_got_a_new_id_in_one_merge_still_gets_its_maker_s_edits_in_the_next() {
    let drawn = |fill: &str| json!({ "id": "r", "children": [{ "id": "box", "fill": fill, "children": [{ "id": "dot" }] }] });
    let edited = |mut root: Value| {
        root["children"][0]["opacity"] = json!(0.5);
        root["children"][0]["children"][0]["clip"] = json!(true);
        root
    };
    let clean = |versions: [&Value; 3]| {
        let (root, outcome) = merged(versions, Side::Ours);
        assert_eq!(outcome.conflicts, []);
        root
    };
    // The fill of each box that has the edits, and how many boxes there are.
    let edits = |root: Value| {
        let boxes = root["children"].as_array().unwrap();
        let has_edit = |own: &&Value| own["opacity"] == 0.5 || own["children"][0]["clip"] == true;
        (Value::from_iter(boxes.iter().filter(has_edit).map(|own| own["fill"].clone())), boxes.len())
    };
    let (red, blue) = (drawn("#ff0000"), drawn("#0000ff"));
    let both = clean([&tree("r"), &blue, &red]);
    for own in [&red, &blue] {
        let expected = (json!([own["children"][0]["fill"]]), 2);
        assert_eq!(edits(clean([own, &edited(own.clone()), &both])), expected);
        assert_eq!(edits(clean([own, &both, &edited(own.clone())])), expected);
    }
    // When each has merged the other's branch, git's base is a merge of the two branches, in either order.
    let the_other_way = clean([&tree("r"), &red, &blue]);
    let expected = (json!([the_other_way["children"][0]["fill"]]), 2);
    for base in [&both, &the_other_way] {
        assert_eq!(edits(clean([base, &both, &edited(the_other_way.clone())])), expected);
    }
}

#[test]
fn a_number_that_a_save_spells_another_way_has_not_changed() {
    let versions =
        [json!(200.0), json!(200), json!(320.5)].map(|x| json!({ "id": "r", "layout": { "x": x } }));
    let (root, outcome) = merged(versions.each_ref(), Side::Ours);
    assert_eq!((&root, outcome.conflicts.len()), (&versions[2], 0));
}

#[test]
fn strings_merge_by_cell() {
    let table = |text: &'static str| Files::from([("strings.csv".to_owned(), Bytes::new(text))]);
    let versions = ["key,en\na,A\nb,B\n", "key;en;fr\na;A;Ah\nb;B;\n", "key,en\na,Ay\nc,C\n"].map(table);
    let outcome = merge(versions.each_ref(), Sides::Branches, &|_| Side::Ours).unwrap();
    assert_eq!(outcome.files["strings.csv"].as_deref(), Some(&b"key;en;fr\na;Ay;Ah\nc;C;\n"[..]));
}

/// Each element's parent, by number. The root is 0.
type Parents = BTreeMap<usize, usize>;

fn edited(mut parents: Parents, mut next_id: usize, random: &mut fastrand::Rng) -> Parents {
    for _ in 0..4 {
        let [one, other] =
            [(); 2].map(|()| random.choice(parents.keys().copied().chain([0]).collect::<Vec<_>>()).unwrap());
        let before = parents.clone();
        let lies_in =
            |id: usize| std::iter::successors(Some(id), |id| before.get(id).copied()).any(|id| id == one);
        match random.u8(0..4) {
            0 if one != 0 => parents.retain(|id, _| !lies_in(*id)),
            1 | 2 if !lies_in(other) => _ = parents.insert(one, other),
            _ => {
                parents.insert(next_id, one);
                next_id += 1;
            }
        }
    }
    parents
}

fn written(parents: &Parents, id: usize) -> Value {
    let children =
        parents.iter().filter(|(_, parent)| **parent == id).map(|(child, _)| written(parents, *child));
    json!({ "id": id.to_string(), "children": children.collect::<Vec<_>>() })
}

fn ids(element: &Value) -> Vec<usize> {
    let inner = element["children"].as_array().into_iter().flatten().flat_map(ids);
    inner.chain(element["id"].as_str().unwrap().parse()).collect()
}

#[test]
fn random_edits_merge_to_a_tree_that_loses_nothing_which_the_chosen_side_added() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..3000 {
        let base: Parents = (1..8).map(|id| (id, random.usize(0..id))).collect();
        let [ours, theirs] = [100, 200].map(|first_id| edited(base.clone(), first_id, &mut random));
        let roots = [&base, &ours, &theirs].map(|parents| written(parents, 0));
        for (side, chosen) in [(Side::Ours, &ours), (Side::Theirs, &theirs)] {
            let (root, outcome) = merged(roots.each_ref(), side);
            let mut found = ids(&root);
            found.sort_unstable();
            assert!(found.windows(2).all(|pair| pair[0] != pair[1]), "round {round}");
            let sides = if outcome.conflicts.is_empty() { vec![&ours, &theirs] } else { vec![chosen] };
            let mut added = sides.into_iter().flat_map(BTreeMap::keys).filter(|id| **id >= 100);
            assert!(
                added.all(|id| found.contains(id)),
                "round {round}, {side:?}: {base:?} {ours:?} {theirs:?}"
            );
        }
    }
}
