//! A row belongs to its item.

use super::*;

fn lobby(kind: &str, row: Value) -> Ui {
    with_data(json!({ "items": people(4) }), json!([column(kind, json!([row]))]))
}

/// The two ways in which a game puts an item first.
fn ways_to_prepend() -> [fn(&mut Ui); 2] {
    [
        |ui| ui.insert_item("items", 0, json!({ "id": "new", "team": "red", "note": "" })).unwrap(),
        |ui| {
            let new = json!({ "id": "new", "team": "red", "note": "" });
            let items: Value =
                [new].into_iter().chain(data(ui, "items").as_array().unwrap().clone()).collect();
            ui.set_data("items", items).unwrap();
        },
    ]
}

fn each_case(mut test: impl FnMut(&str, fn(&mut Ui))) {
    for kind in REPEATERS {
        ways_to_prepend().into_iter().for_each(|prepend| test(kind, prepend));
    }
}

#[test]
fn a_press_clicks_the_item_that_was_pressed_or_none() {
    each_case(|kind, prepend| {
        let mut ui = lobby(kind, plain_row());
        feed(&mut ui, [Input::PointerMoved([50.0, 60.0]), Input::PointerDown]);
        prepend(&mut ui);
        ui.update(SIZE);
        let pressed = middle(&ui, "list/2/row");
        let events = feed(&mut ui, [Input::PointerMoved(pressed), Input::PointerUp]);
        let [event @ Event::Clicked { item: Some(2), .. }] = &events[..] else {
            panic!("{kind}: {events:?}")
        };
        let source = event.source().unwrap();
        assert_eq!(
            (source.screen.as_deref(), source.list.as_deref(), &source.key),
            (Some("main"), Some("items"), &json!("p1"))
        );

        feed(&mut ui, [Input::PointerDown]);
        ui.remove_item("items", 2).unwrap();
        ui.update(SIZE);
        assert_eq!(feed(&mut ui, [Input::PointerUp]), [], "{kind}");
    });
}

#[test]
fn an_open_menu_writes_to_its_own_item() {
    let options = json!([{ "value": "red", "text": "Red" }, { "value": "blue", "text": "Blue" }]);
    let row = json!({ "id": "row", "kind": "dropdown", "widget": { "options": options }, "bind": { "value": "item.team" } });
    each_case(|kind, prepend| {
        let mut ui = lobby(kind, row.clone());
        click(&mut ui, "list/1/row");
        prepend(&mut ui);
        ui.update(SIZE);
        let blue = ui
            .elements()
            .find(|placed| placed.shown && placed.text == Some("Blue"))
            .unwrap()
            .bounds()
            .center();
        click_at(&mut ui, blue);
        let teams: Vec<_> = (0..5).map(|index| data(&ui, &format!("items.{index}.team"))).collect();
        assert_eq!(teams, ["red", "red", "blue", "red", "red"], "{kind}");
    });
}

#[test]
fn typing_and_the_focus_follow_the_item() {
    each_case(|kind, prepend| {
        let mut ui =
            lobby(kind, json!({ "id": "row", "kind": "text_field", "bind": { "value": "item.note" } }));
        click(&mut ui, "list/1/row");
        feed(&mut ui, [Input::Text("a".into())]);
        // No update comes between the change and the key.
        prepend(&mut ui);
        feed(&mut ui, [Input::Text("b".into())]);
        assert_eq!(
            (data(&ui, "items.2.note"), data(&ui, "items.1.note"), focused(&ui)),
            (json!("ab"), json!(""), "list/2/row"),
            "{kind}"
        );
    });
}

#[test]
fn rows_come_go_and_glide() {
    for kind in REPEATERS {
        let motion = json!({ "motion": { "enter": "fade", "exit": "fade", "glide": true, "seconds": 0.5 } });
        let mut ui = lobby(kind, and(plain_row(), motion));
        wait(&mut ui, 1.0);
        let [first, second] = ["list/0/row", "list/1/row"].map(|row| id(&ui, row));
        ui.remove_item("items", 0).unwrap();
        wait(&mut ui, 0.25);
        assert!(ui.is_leaving(first) && ui.placed(first).unwrap().shown, "{kind}");
        assert_eq!(click_at(&mut ui, [50.0, 5.0]), [], "{kind}: a row that is leaving takes no input");
        wait(&mut ui, 1.5);
        assert!(
            ui.element(first).is_err()
                && id(&ui, "list/0/row") == second
                && seen_at(&ui, "list/0/row")[1] == 0.0,
            "{kind}"
        );

        ui.move_item("items", 0, 2).unwrap();
        wait(&mut ui, 0.1);
        assert!(
            (1.0..79.0).contains(&seen_at(&ui, "list/2/row")[1]),
            "{kind}: {:?}",
            seen_at(&ui, "list/2/row")
        );
        ui.push_item("items", json!({ "id": "last" })).unwrap();
        wait(&mut ui, 0.1);
        assert!(get(&ui, "list/3/row", "opacity").as_f64().unwrap() < 0.9, "{kind}");
        wait(&mut ui, 1.0);
        assert_eq!((seen_at(&ui, "list/2/row")[1], ui.is_animating()), (80.0, false), "{kind}");
    }
}

#[test]
fn an_item_names_its_kind_of_row() {
    for kind in REPEATERS {
        let heading = json!({ "id": "heading", "text": "Team", "layout": { "height": 20 } });
        let list =
            and(column(kind, json!([plain_row(), heading])), json!({ "widget": { "row_kind": "is" } }));
        let mut ui = with_data(
            json!({ "items": [{ "id": 1, "is": "heading" }, { "id": 2 }, { "id": 3, "is": "row" }] }),
            json!([list]),
        );
        assert_eq!(
            ["list/0/heading", "list/1/row", "list/2/row"].map(|row| seen_at(&ui, row)[1]),
            [0.0, 20.0, 60.0],
            "{kind}"
        );
        ui.set_data("items.1.is", "heading").unwrap();
        ui.set_data("items.2.is", "absent").unwrap();
        ui.update(SIZE);
        assert!(is_shown(&ui, "list/1/heading") && !is_shown(&ui, "list/1/row"), "{kind}");
        assert!(problems(&ui).iter().any(|(_, problem)| problem.contains("absent")), "{kind}");
    }
}

#[test]
fn a_list_edit_that_cannot_be_made_changes_nothing() {
    let mut ui = lobby("list", plain_row());
    let refusals = [
        ui.insert_item("items", 5, 1).err(),
        ui.remove_item("items", 4).err(),
        ui.move_item("items", 0, 4).err(),
        ui.push_item("items.0.id", 1).err(),
    ];
    assert!(
        refusals.iter().all(|error| error.as_ref().is_some_and(|error| error.to_string().contains("items"))),
        "{refusals:?}"
    );
    assert_eq!(data(&ui, "items"), people(4));
}

#[test]
fn a_script_edits_lists_and_hears_of_the_item_as_it_is_now() {
    let code = "function first(event) data.insert('items', 0, { id = 'new' }) end
        function second(event)
            data.set('heard', { event.item, event.item_key, event.screen, event.element.item })
            data.move('items', event.item, 0)
            data.push('items', data.remove('items', 1))
            ui.find('list'):scroll_to(0, 30)
            data.set('scrolled', ui.find('list').scroll.y)
            event.element:sound('tick')
            ui.push('other')
        end";
    let row = and(plain_row(), json!({ "on": { "click": [{ "call": "first" }, { "call": "second" }] } }));
    let root =
        json!({ "id": "root", "script": "scripts/main.lua", "children": [column("list", json!([row]))] });
    let files = json!({ "scripts/main.lua": code, "data/default.json": { "items": people(6) }, "screens/main.json": root, "screens/other.json": [] });
    let (mut ui, mut scripts) = (Ui::from_project(project(files)), quoin_script::Scripts::default());
    ui.open("main").unwrap();
    scripts.update(&mut ui, SIZE);
    for input in [Input::PointerMoved([50.0, 60.0]), Input::PointerDown, Input::PointerUp] {
        ui.input(input);
    }
    let events = scripts.update(&mut ui, SIZE);
    assert_eq!(scripts.take_messages(), []);
    assert_eq!(
        [data(&ui, "heard"), data(&ui, "items.0.id"), data(&ui, "items.6.id"), data(&ui, "scrolled")],
        [json!([2, "p1", "main", 2]), json!("p1"), json!("new"), json!(30)]
    );
    assert!(
        matches!(&events[..], [Event::Clicked { item: Some(0), .. }, Event::Sound { .. }, Event::Opened(_)]),
        "{events:?}"
    );
}

#[test]
fn the_focus_goes_to_a_neighbour_when_the_row_of_an_open_menu_goes() {
    let row = json!({ "id": "row", "kind": "dropdown", "widget": { "options": [{ "value": "red", "text": "Red" }] }, "bind": { "value": "item.team" } });
    let mut ui = lobby("list", row);
    ui.set_focus(id(&ui, "list/2/row")).unwrap();
    press(&mut ui, &[Button::South]);
    ui.remove_item("items", 2).unwrap();
    wait(&mut ui, 0.5);
    assert_eq!(focused(&ui), "list/2/row");
}

#[test]
fn a_row_that_goes_plays_its_exit_and_names_itself() {
    let fade = json!({ "out": { "tracks": [{ "property": "opacity", "keys": [{ "at": 1, "value": 0 }] }] } });
    let row = and(
        plain_row(),
        json!({ "animations": fade, "on": { "hide": [{ "play": "out" }], "remove": [{ "sound": "bye" }] } }),
    );
    let mut ui = lobby("list", row);
    let first = id(&ui, "list/0/row");
    ui.remove_item("items", 0).unwrap();
    let events = wait(&mut ui, 0.5);
    let [Event::Sound { source, .. }] = &events[..] else { panic!("{events:?}") };
    assert_eq!(
        (&*source.id, source.item, &source.key, ui.is_leaving(first)),
        ("row", None, &json!("p0"), true)
    );
}
