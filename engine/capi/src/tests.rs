//! A live list, driven through the functions that C has.

use std::ffi::{CStr, c_char};

use quoin_ui::{
    Ui, Value,
    formats::{Project, Source},
    json,
};

use crate::{
    QuoinUi, access::*, calls::*, elements::*, events::*, frame::*, guard::quoin_error, input::*, paths::*,
};

fn opened(root: &Value, data: &Value) -> QuoinUi {
    let source = Source::memory([
        ("quoin.json", r#"{ "format": 1, "name": "Test", "reference_size": [400, 300] }"#.to_owned()),
        ("screens/main.json", root.to_string()),
        ("data/default.json", data.to_string()),
        ("sounds/tick.wav", "RIFF....WAVE".to_owned()),
    ]);
    let mut own = QuoinUi::new(Ui::from_project(Project::open(&source).unwrap().whole().unwrap()));
    own.ui.open("main").unwrap();
    own.ui.update([400, 300]);
    own
}

fn lobby() -> QuoinUi {
    let row = json!({
        "id": "row", "kind": "button", "layout": { "width": "fill", "height": 40 }, "bind": { "text": "item.id" },
        "on": { "click": [{ "sound": "tick" }] }, "focus": { "shortcuts": ["m"] }, "pointer": { "cursor": "help" },
    });
    let layout = json!({ "flow": "column", "width": 200, "height": 80 });
    let list = json!({ "id": "list", "kind": "list", "layout": layout, "bind": { "items": "players" }, "children": [row] });
    opened(
        &json!({ "id": "root", "children": [list] }),
        &json!({ "players": [{ "id": "a" }, { "id": "b" }, { "id": "c" }] }),
    )
}

unsafe fn read(text: *const c_char) -> String {
    unsafe { CStr::from_ptr(text) }.to_str().unwrap().to_owned()
}

#[test]
fn a_row_keeps_its_handle_and_its_press_while_the_list_is_edited() {
    let ui = &raw mut *Box::leak(Box::new(lobby()));
    // SAFETY: each pointer is valid.
    unsafe {
        let (players, list) = (quoin_path(ui, c"players".as_ptr()), quoin_find(ui, c"list".as_ptr()));
        assert_eq!(quoin_path(ui, c"players".as_ptr()), players);
        let row = quoin_row(ui, list, 0);
        quoin_pointer_moved(ui, 20.0, 20.0);
        assert_eq!(quoin_cursor(ui), QUOIN_CURSOR_HELP);
        assert!(
            quoin_list_push(ui, players, cr#"{ "id": "d" }"#.as_ptr()) && quoin_list_move(ui, players, 3, 1)
        );
        assert!(
            quoin_update(ui, 0.0, 400, 300)
                && quoin_pointer_button(ui, false, true)
                && quoin_pointer_button(ui, false, false)
        );
        // The click is still unread when its item moves.
        assert!(quoin_list_insert(ui, players, 0, cr#"{ "id": "e" }"#.as_ptr()));
        assert_eq!((quoin_element_item(ui, row), quoin_list_length(ui, players)), (1, 5));
        assert!(quoin_update(ui, 0.0, 400, 300));
        let mut heard = Vec::new();
        while let Some(QuoinEvent { kind, text, item, source, .. }) = quoin_next_event(ui).as_ref() {
            assert_eq!((source.element, *item), (row, 1));
            assert_eq!(
                [source.screen, source.name, source.list, source.key].map(|text| read(text)),
                ["main", "row", "players", "\"a\""]
            );
            heard.push((*kind, read(*text)));
        }
        heard.sort();
        assert_eq!(heard, [(QUOIN_EVENT_CLICKED, String::new()), (QUOIN_EVENT_SOUND, "tick".into())]);
        let mut size = 0;
        assert!(!quoin_sound(ui, c"tick".as_ptr(), &raw mut size).is_null() && size == 12);

        assert!(quoin_list_remove(ui, players, 1) && quoin_update(ui, 0.0, 400, 300));
        assert!(
            !quoin_element_exists(ui, row) && !quoin_element_click(ui, row) && !quoin_element_exists(ui, 0)
        );
        assert!(!quoin_list_remove(ui, players, 4) && read(quoin_error()).contains("players"));
        assert!(!quoin_list_push(ui, 77, c"1".as_ptr()) && read(quoin_error()).contains("no path"));
        quoin_free(ui);
    }
}

#[test]
fn scrolling_numbers_and_labels_are_read_and_set() {
    let ui = &raw mut *Box::leak(Box::new(lobby()));
    // SAFETY: each pointer is valid.
    unsafe {
        let (players, list) = (quoin_path(ui, c"players".as_ptr()), quoin_find(ui, c"list".as_ptr()));
        let mut scroll = std::mem::zeroed::<QuoinScroll>();
        assert!(
            quoin_set_scroll(ui, list, 0.0, f64::INFINITY)
                && quoin_update(ui, 0.0, 400, 300)
                && quoin_scroll(ui, list, &raw mut scroll)
        );
        assert_eq!((scroll.y, scroll.range_y, scroll.first_item), (40.0, 40.0, 1));
        assert!(
            quoin_show_item(ui, list, 0)
                && quoin_update(ui, 0.0, 400, 300)
                && quoin_scroll(ui, list, &raw mut scroll)
        );
        assert_eq!(scroll.y, 0.0);

        assert!(quoin_list_set_numbers(ui, players, c"ping".as_ptr(), [1.0, 2.5, 3.0].as_ptr(), 3));
        assert!(!quoin_list_set_numbers(ui, players, c"ping".as_ptr(), [9.0].as_ptr(), 1));
        let paths = [c"gold", c"@scale"].map(|path| quoin_path(ui, path.as_ptr()));
        assert!(quoin_set_numbers(ui, paths.as_ptr(), [7.0, 2.0].as_ptr(), 2));
        let values = [c"players.0.ping", c"players.1.ping", c"gold", c"@scale"]
            .map(|path| read(quoin_data(ui, path.as_ptr())));
        assert_eq!(values, ["1", "2.5", "7", "2"]);

        let entries: Value = serde_json::from_str(&read(quoin_accessible(ui))).unwrap();
        assert_eq!([&entries[0]["role"], &entries[1]["role"], &entries[1]["label"]], ["list", "button", "a"]);
        assert_eq!(entries[1]["parent"], list);
        assert!(!quoin_key(ui, 'ь'.into(), 0, true) && quoin_key_at(ui, 'ь'.into(), 'm'.into(), 0, true));
        quoin_free(ui);
    }
}

#[test]
fn nameplates_that_move_change_only_placements() {
    let bar = json!({ "id": "bar", "fill": "#c03030", "layout": { "width": 40, "height": 4 } });
    let plate = json!({ "id": "plate", "fill": "#000000", "layout": { "width": 40, "height": 20 }, "children": [bar] });
    let root = json!({ "id": "root", "bind": { "items": "units" }, "children": [plate] });
    let ui = &raw mut *Box::leak(Box::new(opened(&root, &json!({ "units": [{}, {}, {}] }))));
    // SAFETY: each pointer is valid.
    unsafe {
        let units = quoin_find(ui, c"root".as_ptr());
        assert!(quoin_set_tables(ui, true));
        for shift in [0.0, 5.0] {
            let points = [50.0, 150.0, 250.0].map(|x| QuoinPoint { x: x + shift, y: 100.0 });
            assert!(quoin_set_row_points(ui, units, points.as_ptr(), 3) && quoin_update(ui, 0.0, 400, 300));
            let QuoinFrame { vertices, indices, specs, clips, order, quads, brushes, placements, .. } =
                &*quoin_frame(ui, false);
            let others = [indices, specs, clips, order, quads, brushes].map(|buffer| buffer.change_count);
            assert_eq!((vertices.size, others == [0; 6], placements.change_count), (0, shift > 0.0, 1));
        }
        let mut bounds = std::mem::zeroed::<QuoinRect>();
        let row = quoin_row(ui, units, 1);
        assert!(quoin_element_bounds(ui, row, &raw mut bounds));
        assert_eq!([bounds.x, bounds.y], [135.0, 80.0]);
        assert!(quoin_set_points(ui, &raw const row, std::ptr::null(), 1) && quoin_update(ui, 0.0, 400, 300));
        assert!(quoin_element_bounds(ui, row, &raw mut bounds) && bounds.x == 0.0);
        quoin_free(ui);
    }
}
