//! Changes by state and variant, and themes that change art, fonts and sounds.

use super::*;

fn skills(instances: Value) -> Ui {
    let icon = json!({ "id": "icon", "opacity": 0.2, "layout": { "width": 10 },
        "when": { "rarity=Rare": { "opacity": 0.4, "layout.width": 20 }, "Hovered": { "opacity": 0.6 }, "rarity=Rare, Hovered": { "opacity": 1 } } });
    run(project(json!({
        "data/default.json": { "rarity": "Common" },
        "components/skill.json": { "id": "skill", "kind": "button", "layout": { "width": 50, "height": 50 },
            "exposes": { "variants": { "rarity": ["Common", "Rare"] } }, "children": [icon] },
        "screens/main.json": instances,
    })))
}

fn opacity(ui: &Ui, element: &str) -> f64 {
    (get(ui, element, "opacity").as_f64().unwrap() * 100.0).round() / 100.0
}

#[test]
fn a_child_follows_its_controls_state_and_the_variant_that_the_data_chooses() {
    let mut ui = skills(
        json!([{ "id": "one", "instance": { "of": "skill" }, "bind": { "variant.rarity": "rarity" } }]),
    );
    let mut seen = Vec::new();
    for (rarity, pointer) in
        [("Common", 200.0), ("Common", 25.0), ("Rare", 25.0), ("Rare", 200.0), ("Common", 200.0)]
    {
        ui.set_data("rarity", rarity).unwrap();
        feed(&mut ui, [Input::PointerMoved([pointer; 2])]);
        seen.push((opacity(&ui, "one/icon"), rect(&ui, "one/icon")[2]));
    }
    assert_eq!(seen, [(0.2, 10.0), (0.6, 10.0), (1.0, 20.0), (0.4, 20.0), (0.2, 10.0)]);
    assert_eq!(problems(&ui), []);
}

#[test]
fn an_override_beats_a_variant_and_an_unknown_value_is_a_problem() {
    let ui = skills(json!([
        { "id": "one", "variant": { "rarity": "Rare" }, "instance": { "of": "skill", "overrides": { "icon": { "opacity": 0.9 } } } },
        { "id": "two", "variant": { "rarity": "Rar" }, "instance": { "of": "skill" } },
    ]));
    assert_eq!((opacity(&ui, "one/icon"), rect(&ui, "one/icon")[2]), (0.9, 20.0));
    assert!(problems(&ui).iter().any(|(_, text)| text.contains("\"Rar\"")), "{:?}", problems(&ui));
}

#[test]
fn a_change_of_variant_takes_its_transition() {
    let mut ui =
        skills(json!([{ "id": "one", "instance": { "of": "skill" }, "bind": { "variant.rarity": "rarity" },
        "motion": { "transition": { "seconds": 1, "easing": "linear" } } }]));
    assert_eq!(opacity(&ui, "one/icon"), 0.2);
    ui.set_data("rarity", "Rare").unwrap();
    ui.update(SIZE);
    wait(&mut ui, 0.5);
    assert_eq!(opacity(&ui, "one/icon"), 0.3);
    wait(&mut ui, 0.6);
    assert!(opacity(&ui, "one/icon") == 0.4 && !ui.is_animating());
}

#[test]
fn a_screen_with_no_exit_stays_beneath_the_entrance_of_the_next() {
    let mut ui = run(project(json!({
        "screens/main.json": [{ "id": "old" }],
        "screens/next.json": { "id": "root", "motion": { "enter": "right", "seconds": 0.5 } },
    })));
    ui.open("main").unwrap();
    ui.update(SIZE);
    let old = id(&ui, "old");
    ui.open("next").unwrap();
    wait(&mut ui, 0.4);
    assert!(ui.placed(old).is_some_and(|placed| placed.shown) && ui.screen() == Some("next"));
    wait(&mut ui, 0.2);
    assert!(ui.placed(old).is_none());
}

#[test]
fn a_field_that_every_row_lacks_is_one_problem() {
    let things = json!({ "things": [{ "id": 1 }, { "id": 2 }, { "id": 3 }] });
    let ui = with_data(
        things,
        json!([{ "id": "list", "bind": { "items": "things" }, "children": [{ "id": "row", "bind": { "opacity": "item.glow" } }] }]),
    );
    assert!(matches!(&problems(&ui)[..], [(_, only)] if only.contains("item.glow")), "{:?}", problems(&ui));
}
