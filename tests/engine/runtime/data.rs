use super::*;

fn label(id: &str, bind: Value) -> Value {
    json!({ "id": id, "kind": "text", "text": "designed", "layout": { "width": 200, "height": 20 }, "bind": bind })
}

#[test]
fn text_values_visibility_and_state_follow_their_paths() {
    let mut ui = with_data(
        json!({ "ship": { "name": "Petrel", "hull": 80, "tint": "#ff0000" }, "crew": [1, 2] }),
        json!([
            label(
                "name",
                json!({ "text": "{ship.name} has {crew.length} hands", "color": "ship.tint", "state": "ship.name" })
            ),
            label("alarm", json!({ "visible": "ship.hull < 20", "disabled": "!crew" })),
            label("lost", json!({ "text": "ship.nmae" })),
        ]),
    );
    assert_eq!(
        (text(&ui, "name"), get(&ui, "name", "color"), get(&ui, "name", "state")),
        ("Petrel has 2 hands".into(), json!("#ff0000"), json!("Petrel"))
    );
    assert_eq!((is_shown(&ui, "alarm"), &*text(&ui, "lost")), (false, "designed"));
    assert_problem(&ui, Rule::Binding, r#"the data has no "ship.nmae"; did you mean "name"?"#);

    ui.set_data("ship", json!({ "name": "Tern", "hull": 5, "tint": "red", "nmae": 1234.5 })).unwrap();
    ui.edit_data("crew", |crew| crew.as_array_mut().unwrap().clear()).unwrap();
    ui.update(SIZE);
    assert_eq!(["name", "lost"].map(|label| text(&ui, label)), ["Tern has 0 hands", "1,234.5"]);
    assert!(is_shown(&ui, "alarm") && get(&ui, "alarm", "disabled") == true);
    assert_problem(&ui, Rule::Binding, r#"its bound "color""#);
    assert!(
        ui.set_data("ship.name.first", 1).is_err()
            && ui.set_data("crew.3", 1).is_err()
            && ui.set_data("a..b", 1).is_err()
    );
}

#[test]
fn a_change_touches_only_the_elements_that_depend_on_it() {
    let scores = |changed: usize| {
        json!(
            (0..200)
                .map(|index| json!({ "points": if index == changed { 999 } else { index } }))
                .collect::<Value>()
        )
    };
    let row = json!({ "id": "row", "children": [label("points", json!({ "text": "item.points" })), label("rank", json!({ "text": "@number" }))] });
    let mut ui = with_data(
        json!({ "scores": scores(200) }),
        json!([{ "id": "table", "layout": { "flow": "column" }, "bind": { "items": "scores" }, "children": [row] }]),
    );
    let mut painted = |path: &str, value: Value| {
        let before = ui.stats().elements_painted;
        ui.set_data(path, value).unwrap();
        ui.update(SIZE);
        ui.stats().elements_painted - before
    };
    assert_eq!(
        [
            painted("scores.7.points", json!(999)),
            painted("scores.7.points", json!(999)),
            painted("other", json!(1))
        ],
        [1, 0, 0]
    );
    assert_eq!(painted("scores", scores(9)), 2);
    assert_eq!(
        ["table/9/points", "table/7/points", "table/7/rank"].map(|label| text(&ui, label)),
        ["999", "7", "8"]
    );
}

#[test]
fn rows_come_and_go_with_their_items_and_may_hold_lists_of_their_own() {
    let cell = json!({ "id": "cell", "kind": "checkbox", "bind": { "value": "item" } });
    let line =
        json!({ "id": "line", "layout": { "flow": "row" }, "bind": { "items": "item" }, "children": [cell] });
    let table = json!({ "id": "table", "layout": { "flow": "column" }, "bind": { "items": "grid" }, "children": [line, button("after", [0, 0])] });
    let mut ui = with_data(json!({ "grid": [[false], [false, false]] }), json!([table]));
    assert!(matches!(click(&mut ui, "table/1/line/1/table/1/cell")[0], Event::Changed { item: Some(1), .. }));
    assert_eq!((ui.data("grid"), rect(&ui, "after")[1]), (Some(&json!([[false], [false, true]])), 44.0));
    ui.set_data("grid", json!([[true]])).unwrap();
    ui.update(SIZE);
    assert_eq!((ui.elements().count(), rect(&ui, "after")[1]), (5, 22.0));
}

#[test]
fn a_bundle_carries_the_images_that_a_binding_could_name() {
    let project = project(
        json!({ "screens/main.json": [{ "id": "a", "kind": "image", "bind": { "image": "images/c{icon}.png" } }] }),
    );
    let bundle = quoin_bake::export(&project, &Default::default()).unwrap().bundle;
    let images = &quoin_formats::internal::atlas_of(&bundle).images;
    assert_eq!(
        images.iter().map(|image| &image.file).collect::<Vec<_>>(),
        ["images/chart.png", "images/check.png", "images/compass.png"]
    );
}

#[test]
fn an_action_cannot_nest_the_data_without_end() {
    let on = json!({ "on": { "click": [{ "set": { "path": "a.b", "value": "{a}" } }] } });
    let mut ui = with_data(json!({ "a": {} }), json!([and(button("go", [0, 0]), on)]));
    let go = id(&ui, "go");
    for _ in 0..100 {
        ui.activate(go);
    }
    assert_problem(&ui, Rule::Action, "levels deep");
}

#[test]
fn a_whole_number_given_as_a_float_counts_as_that_whole_number() {
    let bind = json!({ "z": "n", "max_lines": "n", "layout.columns": "n", "name": "rank{n}", "text": "{n}" });
    let mut ui = with_data(json!({ "n": 1 }), json!([{ "id": "a", "kind": "text", "bind": bind }]));
    ui.set_data("n", 4.0).unwrap();
    ui.update(SIZE);
    assert_eq!(problems(&ui), []);
    for property in ["z", "max_lines", "layout.columns"] {
        assert_eq!(get(&ui, "a", property), json!(4), "{property}");
    }
    assert_eq!(get(&ui, "a", "name"), json!("rank4"));
    assert_eq!(text(&ui, "a"), "4");

    ui.set(id(&ui, "a"), "layout.span", 3.0).unwrap();
    assert_eq!(get(&ui, "a", "layout.span"), json!(3));
    assert!(ui.set(id(&ui, "a"), "layout.span", 2.5).is_err());
}
