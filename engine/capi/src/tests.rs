//! A UI, driven through the functions that C has.

use std::ffi::{CStr, c_char};

use quoin_ui::{
    Ui, Value,
    formats::{Project, Source},
    json,
};

use crate::{
    QuoinUi, access::*, additions::*, calls::*, elements::*, events::*, frame::*, guard::*, input::*,
    mirror::*, paths::*, sharing::*, simple::*, state::*, structure::*, textures::*, values::*,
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
    let ui = pointer_to(lobby());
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
    let ui = pointer_to(lobby());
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
    let ui = pointer_to(opened(&root, &json!({ "units": [{}, {}, {}] })));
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

fn pointer_to(own: QuoinUi) -> *mut QuoinUi {
    Box::into_raw(Box::new(own))
}

#[test]
fn a_failure_is_told_from_an_answer() {
    let ui = pointer_to(lobby());
    // SAFETY: each pointer is valid or null.
    unsafe {
        assert!(!quoin_pointer_moved(ui, 390.0, 290.0) && !quoin_failed());
        assert!(
            !quoin_pointer_moved(ui, f32::NAN, 0.0)
                && quoin_failed()
                && read(quoin_error()).contains("finite")
                && quoin_failed()
        );
        assert!(quoin_hit_test(ui, 390.0, 290.0) == 0 && !quoin_element_exists(ui, 9999) && !quoin_failed());
        assert!(!quoin_caret(ui, std::ptr::null_mut()) && !quoin_failed());
        assert!(quoin_element_parent(ui, 9999) == 0 && quoin_failed());
        quoin_free(ui);
    }
}

#[test]
fn elements_are_added_set_read_and_removed_by_type() {
    let ui = pointer_to(lobby());
    let (mut number, mut truth, mut color) = (0.0, false, 0);
    // SAFETY: each pointer is valid.
    unsafe {
        let (root, name) = (quoin_root(ui), quoin_path(ui, c"name".as_ptr()));
        let json = cr#"{ "id": "field", "kind": "text_field", "bind": { "value": "name" }, "layout": { "x": 250, "width": 90, "height": 30 } }"#;
        let field = quoin_element_add(ui, root, 0, json.as_ptr());
        assert_eq!(
            [
                quoin_element_child(ui, root, 0),
                quoin_element_parent(ui, field),
                quoin_element_child(ui, root, 2)
            ],
            [field, root, 0]
        );
        assert!(quoin_element_add(ui, root, 0, cr#"{ "id": "a", "layout": { "gap": "x" } }"#.as_ptr()) == 0);
        assert!(read(quoin_error()).contains("layout.gap"));

        assert!(quoin_element_set_text(ui, field, c"value".as_ptr(), cr#"A "b""#.as_ptr()));
        assert!(
            quoin_element_set_number(ui, field, c"opacity".as_ptr(), 0.5)
                && quoin_element_set_color(ui, field, c"fill".as_ptr(), 0x1020_30ff)
        );
        assert!(!quoin_element_set_number(ui, field, c"opacity".as_ptr(), f64::NAN));
        assert!(
            quoin_element_set_transform(ui, field, 0.0, 100.0, 1.0, 0.0) && quoin_update(ui, 0.0, 400, 300)
        );
        assert!(quoin_element_get_number(ui, field, c"opacity".as_ptr(), &raw mut number));
        assert!(quoin_element_get_color(ui, field, c"fill".as_ptr(), &raw mut color));
        assert_eq!(
            (number, color, read(quoin_path_get_text(ui, name))),
            (0.5, 0x1020_30ff, r#"A "b""#.into())
        );
        assert!(
            !quoin_path_get_number(ui, name, &raw mut number) && read(quoin_error()).contains("not a number")
        );
        assert!(
            quoin_path_set_bool(ui, name, true) && quoin_path_get_bool(ui, name, &raw mut truth) && truth
        );

        // A ray from the origin, at a quad that is a hundredth of the UI's size.
        let quad =
            QuoinWorldQuad { corner: [0.0, 0.0, -1.0], across: [4.0, 0.0, 0.0], down: [0.0, -3.0, 0.0] };
        assert!(quoin_pointer_ray(ui, &quad, &QuoinRay { origin: [0.0; 3], direction: [2.6, -1.1, -1.0] }));
        assert!(quoin_pointer_button(ui, false, true) && quoin_update(ui, 0.0, 400, 300));
        assert_eq!([quoin_hit_test(ui, 260.0, 110.0), quoin_focused(ui)], [field; 2]);
        assert_eq!(
            (read(quoin_screen(ui)), read(quoin_locale(ui)), (*quoin_stats(ui)).draw_calls),
            ("main".into(), "en".into(), 1)
        );
        assert!(quoin_element_remove(ui, field) && !quoin_element_exists(ui, field));
        quoin_free(ui);
    }
}

fn with_avatar() -> *mut QuoinUi {
    let avatar = json!({ "id": "avatar", "image": "avatar", "layout": { "width": 2, "height": 2 } });
    let ui = pointer_to(opened(&json!({ "id": "root", "children": [avatar] }), &json!({})));
    let rows = [[9_u8, 9, 9, 255, 9, 9, 9, 255, 0, 0], [7, 7, 7, 255, 7, 7, 7, 255, 0, 0]];
    // SAFETY: each pointer is valid.
    unsafe {
        assert!(!quoin_add_pixels(ui, c"avatar".as_ptr(), rows.as_ptr().cast(), 2, 2, 7));
        assert!(
            !quoin_add_image(ui, c"avatar".as_ptr(), rows.as_ptr().cast(), 20)
                && read(quoin_error()).contains("avatar")
        );
        assert!(
            quoin_add_pixels(ui, c"avatar".as_ptr(), rows.as_ptr().cast(), 2, 2, 10)
                && quoin_update(ui, 0.0, 400, 300)
        );
    }
    ui
}

#[test]
fn shared_uis_upload_each_image_once_and_are_freed_in_any_order() {
    let first = with_avatar();
    // SAFETY: each pointer is valid until it is freed.
    unsafe {
        let [second, third] = [quoin_share(first), quoin_share(first)];
        for ui in [second, third] {
            assert!(quoin_open(ui, c"main".as_ptr()) && quoin_update(ui, 0.0, 400, 300));
        }
        let uploads = [second, first, third].map(|ui| {
            ((*quoin_frame(ui, false)).upload_count, (*quoin_simple_frame(ui, false)).upload_count)
        });
        assert_eq!(uploads, [(1, 1), (0, 0), (0, 0)]);
        assert!(!(*quoin_frame(first, false)).is_changed && !(*quoin_simple_frame(first, false)).is_changed);
        quoin_free(third);
        quoin_free(first);
        assert!(
            quoin_remove_image(second, c"avatar".as_ptr())
                && quoin_update(second, 0.0, 400, 300)
                && quoin_free_unused(second)
        );
        assert!((*quoin_frame(second, false)).is_changed && (*quoin_stats(second)).pool_bytes == 0);
        quoin_free(second);
    }
}

unsafe fn bytes_of(buffer: &QuoinBuffer) -> Vec<u8> {
    unsafe { std::slice::from_raw_parts(buffer.bytes, buffer.size) }.to_vec()
}

#[test]
fn a_mirror_on_another_thread_gives_the_frames_of_a_ui_that_is_gone() {
    let [ui, twin] = [with_avatar(), with_avatar()];
    let (mut copies, mut expected) = (Vec::new(), Vec::new());
    // SAFETY: each pointer is valid until it is freed, and the copies belong to no UI.
    unsafe {
        for step in 0..4 {
            let json = std::ffi::CString::new(
                json!({ "id": format!("e{step}"), "fill": "#ff0000", "radius": step }).to_string(),
            )
            .unwrap();
            for own in [ui, twin] {
                let added = quoin_element_add(own, quoin_root(own), usize::MAX, json.as_ptr());
                assert!(
                    quoin_element_set_number(own, added, c"layout.width".as_ptr(), 30.0)
                        && quoin_element_set_number(own, added, c"layout.height".as_ptr(), 30.0)
                );
                assert!(quoin_update(own, 0.0, 400, 300));
            }
            copies.push(
                [quoin_copy_frame(ui, false), quoin_copy_simple_frame(ui, false)]
                    .map(|copy| copy.expose_provenance()),
            );
            expected.push([
                bytes_of(&(*quoin_frame(twin, false)).vertices),
                bytes_of(&(*quoin_simple_frame(twin, false)).vertices),
            ]);
        }
        quoin_changes_free(quoin_copy_frame(ui, false));
        let after_a_gap = quoin_copy_frame(ui, false).expose_provenance();
        [ui, twin].into_iter().for_each(|own| quoin_free(own));

        let render = move || {
            let [full, simple] = [quoin_mirror_new(), quoin_mirror_new()];
            for (step, (copies, expected)) in copies.into_iter().zip(expected).enumerate() {
                let [full_copy, simple_copy] = copies.map(std::ptr::with_exposed_provenance_mut);
                let (frame, simple_frame) =
                    (&*quoin_mirror_frame(full, full_copy), &*quoin_mirror_simple_frame(simple, simple_copy));
                assert_eq!([bytes_of(&frame.vertices), bytes_of(&simple_frame.vertices)], expected);
                assert_eq!(
                    [(*frame.passes).batch_count, simple_frame.call_count, frame.upload_count],
                    [1, 1, usize::from(step == 0)]
                );
                if step == 0 {
                    let upload = &*frame.uploads;
                    assert_eq!([0, 4 * upload.stride as usize].map(|at| *upload.texels.add(at)), [9, 7]);
                }
            }
            assert!(quoin_mirror_frame(full, std::ptr::with_exposed_provenance_mut(after_a_gap)).is_null());
            assert!(read(quoin_error()).contains("missed a frame"));
            [full, simple].into_iter().for_each(|mirror| quoin_mirror_free(mirror));
        };
        std::thread::spawn(render).join().unwrap();
    }
}
