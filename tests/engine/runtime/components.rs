use proptest::prelude::*;
use quoin_formats::Element;
use quoin_ui::internal::set_project;

use super::*;

fn card() -> Value {
    json!({ "id": "card", "fill": "#202020", "layout": { "flow": "column" },
        "exposes": { "properties": { "title": [{ "element": "label", "property": "text" }] }, "slots": ["body", "foot"] },
        "children": [
            { "id": "label", "kind": "text", "text": "Untitled" },
            { "id": "body", "children": [{ "id": "empty", "kind": "text", "text": "Nothing here" }] },
            { "id": "foot" } ] })
}

#[test]
fn an_instance_sets_properties_fills_slots_and_inherits() {
    let mut ui = run(project(json!({
        "components/card.json": card(),
        "components/alert.json": { "id": "alert", "fill": "#aa0000", "instance": { "of": "card", "properties": { "title": "Careful" } } },
        "data/default.json": { "name": "Bound" },
        "screens/main.json": [
            { "id": "a", "instance": { "of": "card", "properties": { "title": 250 } }, "children": [{ "id": "one" }, { "id": "two", "slot": "foot" }] },
            { "id": "b", "instance": { "of": "alert", "overrides": { "empty": { "color": "#00ff00" } } } },
            { "id": "c", "instance": { "of": "alert" }, "bind": { "title": "name" } } ],
    })));
    assert_eq!(problems(&ui), []);
    assert_eq!(["a/label", "b/label", "c/label"].map(|label| text(&ui, label)), ["250", "Careful", "Bound"]);
    assert_eq!(["a", "b"].map(|card| get(&ui, card, "fill")), ["#202020", "#aa0000"]);
    assert_eq!(
        ["one", "two"].map(|child| ui.parent(id(&ui, child))),
        ["a/body", "a/foot"].map(|slot| ui.by_id(slot))
    );
    assert!(!is_shown(&ui, "a/empty") && is_shown(&ui, "b/empty"));
    assert_eq!(["b/empty", "c/empty"].map(|label| get(&ui, label, "color")), ["#00ff00", "#ffffff"]);
    ui.set_data("name", "Changed").unwrap();
    ui.update(SIZE);
    assert_eq!(text(&ui, "c/label"), "Changed");
}

#[test]
fn an_override_whose_target_is_gone_is_reported_and_saved_again() {
    let instance =
        json!({ "id": "a", "instance": { "of": "card", "overrides": { "lable": { "color": "#00ff00" } } } });
    let project = project(json!({ "components/card.json": card(), "screens/main.json": [instance] }));
    assert_problem(
        &run(project.clone()),
        Rule::Override,
        r#"its override of "lable" is kept but has no effect"#,
    );
    assert!(String::from_utf8_lossy(&project.files()["screens/main.json"]).contains("lable"));
}

#[test]
fn a_component_that_is_missing_holds_itself_or_multiplies_is_an_error() {
    let of = |id: String, name: String| json!({ "id": id, "instance": { "of": name } });
    let mut files = json!({ "components/loop.json": [of("again".into(), "loop".into())], "components/wide9.json": { "id": "leaf" } });
    for level in 0..9 {
        files[format!("components/wide{level}.json")] =
            (0..10).map(|index| of(format!("c{index}"), format!("wide{}", level + 1))).collect();
    }
    for (name, phrase) in
        [("lopp", r#"did you mean "loop""#), ("loop", "loop -> loop"), ("wide0", "the limit is 1000000")]
    {
        files["screens/main.json"] = json!([of("a".into(), name.into())]);
        assert_problem(&run(project(files.clone())), Rule::Component, phrase);
    }
}

fn take(parent: &mut Element, id: &str) -> Option<Arc<Element>> {
    match parent.children.iter().position(|child| child.id == id) {
        Some(index) => Some(parent.children.remove(index)),
        None => parent.children.iter_mut().find_map(|child| take(Arc::make_mut(child), id)),
    }
}

fn find_mut<'a>(element: &'a mut Element, id: &str) -> Option<&'a mut Element> {
    if element.id == id {
        Some(element)
    } else {
        element.children.iter_mut().find_map(|child| find_mut(Arc::make_mut(child), id))
    }
}

proptest! {
    #![proptest_config(seeded_for(48))]

    #[test]
    fn overrides_survive_renaming_reordering_and_reparenting(edits in prop::collection::vec((0..6_usize, 0..7_usize, 0..6_usize, "[a-z]{1,3}|n[0-5]"), 1..20)) {
        let overrides: serde_json::Map<_, _> = (0..6).map(|index| (format!("n{index}"), json!({ "z": index + 1 }))).collect();
        let mut project = project(json!({
            "components/part.json": (0..6).map(|index| json!({ "id": format!("n{index}") })).collect::<Value>(),
            "screens/main.json": [{ "id": "a", "instance": { "of": "part", "overrides": overrides } }, { "id": "b", "instance": { "of": "part" } }],
        }));
        let mut ui = run(project.clone());
        for (moved, parent, index, name) in edits {
            let (root, moved) = (Arc::make_mut(project.components.get_mut("part").unwrap()), format!("n{moved}"));
            let mut element = take(root, &moved).unwrap();
            Arc::make_mut(&mut element).name = Some(name);
            let parent = Some(format!("n{parent}")).filter(|parent| root.find(parent).is_some()).unwrap_or("root".into());
            let children = &mut find_mut(root, &parent).unwrap().children;
            children.insert(index.min(children.len()), element);
            set_project(&mut ui, &project);
            ui.update(SIZE);

            prop_assert_eq!(problems(&ui), []);
            prop_assert_eq!(ui.parent(id(&ui, &format!("a/{moved}"))), ui.by_id(&format!("a/{parent}")).or(ui.by_id("a")));
            for index in 0..6 {
                prop_assert_eq!(["a", "b"].map(|instance| get(&ui, &format!("{instance}/n{index}"), "z")), [index + 1, 0]);
            }
        }
    }
}
