//! Logic without code.

use super::*;

fn showing(source: &str, locale: &str) -> Ui {
    let data = json!({ "hp": 30, "hp_max": 120, "dead": false, "name": "Ada", "a-b": 9, "a": 5, "b": 2, "tags": ["rare"], "time": 185.9, "gold": 1_234_567 });
    let mut ui = run(project(json!({
        "quoin.json": { "locales": ["en", "de"] },
        "data/default.json": data,
        "screens/main.json": [{ "id": "label", "bind": { "text": source } }],
    })));
    ui.set_locale(locale).unwrap();
    ui.update(SIZE);
    ui
}

#[test]
fn formulas_and_formats() {
    for (source, locale, expected) in [
        ("hp / hp_max", "en", "0.25"),
        ("2 + 3 * (a - b) % 4", "en", "3"),
        ("-a + 1", "en", "-4"),
        ("a-b", "en", "9"),
        ("20 < hp", "en", "true"),
        ("hp < hp_max / 2 and not dead ? 'low' : 'fine'", "en", "low"),
        ("dead or hp > 50 ? 1 : hp > 20 ? 2 : 3", "en", "2"),
        ("clamp(hp * 10, 0, hp_max) + min(a, b) + max(a, b) + abs(-1)", "en", "128"),
        ("round(time) - floor(time) + ceil(0.2) + lerp(0, 10, 0.5)", "en", "7"),
        ("has(tags.0) and not has(nothing) ? name : ''", "en", "Ada"),
        ("{time, duration}", "en", "3:05"),
        ("{time * 20, duration}", "en", "1:01:58"),
        ("{time, duration, .0}", "de", "3:05,9"),
        ("{a + b, number, 000}", "en", "007"),
        ("{hp / hp_max, number, 0.000}", "de", "0,250"),
        ("{gold, number, compact}", "en", "1.2M"),
        ("{gold, number, compact}", "de", "1,2\u{a0}Mio."),
    ] {
        let ui = showing(source, locale);
        assert_eq!((&*text(&ui, "label"), problems(&ui)), (expected, vec![]), "{source}");
    }
}

#[test]
fn a_formula_follows_each_path_that_it_reads_and_survives_a_division_by_zero() {
    let mut ui = showing("dead ? 0 : hp / hp_max", "en");
    let shown = [("hp", json!(60)), ("hp_max", json!(0)), ("hp_max", json!(60)), ("dead", json!(true))].map(
        |(path, value)| {
            ui.set_data(path, value).unwrap();
            ui.update(SIZE);
            text(&ui, "label")
        },
    );
    assert_eq!(shown, ["0.5", "0", "1", "0"]);
}

#[test]
fn a_mistake_in_a_formula_is_named() {
    for (source, phrase) in [
        ("hp / (hp_max", ")"),
        ("clmap(hp, 0, 1)", "clamp"),
        ("hp / hp_mx", "hp_mx"),
        ("name * 2", "Ada"),
        (&format!("{}1{}", "(".repeat(5000), ")".repeat(5000)), "limit"),
    ] {
        assert_problem(&showing(source, "en"), Rule::Binding, phrase);
    }
}

#[test]
fn a_value_that_is_no_number_is_a_problem_and_shows_no_syntax() {
    for (source, expected) in
        [("In {name, duration}", "In Ada"), ("{dead, plural, one {A coin} other {Coins}}", "Coins")]
    {
        let ui = showing(source, "en");
        assert_eq!(text(&ui, "label"), expected);
        assert!(problems(&ui)[0].1.contains("needs a number"));
    }
}

#[test]
fn settings_that_could_do_nothing_are_problems() {
    for (fields, phrase) in [
        (json!({ "on": { "click": [{ "burst": "own" }] } }), "no emitter"),
        (json!({ "on": { "click": [{ "set": { "path": "@scal", "value": 1 } }] } }), "\"@scale\""),
        (json!({ "bind": { "text": "@gamespeed" } }), "\"@game_speed\""),
        (json!({ "bind": { "text": "hp-1" } }), "\"hp - 1\""),
        (json!({ "drag": { "kind": "item", "path": "hnad" } }), "\"hand\""),
        (json!({ "kind": "text_field", "widget": { "min": 10, "max": 1 } }), "above its max"),
        (json!({ "kind": "text_field", "widget": { "allowed": "z-a" } }), "z-a"),
        (json!({ "kind": "prompt", "widget": { "keyboard": "e", "gamepad": "a" } }), "south"),
    ] {
        let ui = with_data(json!({ "hp": 3, "hand": null }), json!([and(json!({ "id": "own" }), fields)]));
        assert!(
            matches!(&problems(&ui)[..], [(_, problem)] if problem.contains(phrase)),
            "{phrase}: {:?}",
            problems(&ui)
        );
    }
}
