//! A frame costs what changed, and ends as a fresh start would.

use std::sync::Arc;

use proptest::prelude::*;
use quoin_formats::{Blend, Element, Flow, Length, Project, Text, Transform, Visibility, make};
use quoin_ui::{Ui, internal::set_project};
use serde_json::json;

use crate::{counting::counts, support::*};

fn cards(count: usize) -> Ui {
    let card = |index| {
        json!({ "id": format!("card{index}"), "fill": "#334455", "layout": { "width": 40, "height": 20, "flow": "row" },
        "children": [{ "id": format!("label{index}"), "kind": "text", "text": "Card" }] })
    };
    screen(
        json!([{ "id": "grid", "layout": { "flow": "grid", "columns": 10 }, "children": (0..count).map(card).collect::<Vec<_>>() }]),
    )
}

#[test]
fn an_idle_frame_does_no_work_and_allocates_nothing() {
    let mut ui = cards(50);
    ui.draw_list();
    let before = (ui.stats(), counts());
    assert!(before.1.0 > 0);
    ui.update(SIZE);
    ui.draw_list();
    assert_eq!((ui.stats(), counts()), before);
}

#[test]
fn a_changed_label_costs_the_same_in_a_large_screen_as_in_a_small_one() {
    let cost = |count| {
        let mut ui = cards(count);
        let before = ui.stats();
        ui.set_text(ui.find("label3").unwrap(), "New").unwrap();
        ui.update(SIZE);
        let after = ui.stats();
        [
            after.layout_steps - before.layout_steps,
            after.elements_painted - before.elements_painted,
            after.runs_shaped - before.runs_shaped,
        ]
    };
    assert_eq!(cost(500), cost(10));
    assert_eq!(cost(10)[1..], [1, 1]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn moving_a_long_paragraph_uploads_one_record_and_an_idle_frame_nothing() {
    let mut ui = screen(
        json!([{ "id": "text", "kind": "text", "text": "many words ".repeat(500), "layout": { "width": 400 } }]),
    );
    with_gpu(|gpu| {
        let mut upload = |ui: &mut Ui| {
            ui.update(SIZE);
            gpu.capture(ui.draw_list()).unwrap();
            gpu.renderer().uploads().total()
        };
        assert!(upload(&mut ui) > 100_000);
        assert_eq!(upload(&mut ui), 0);
        ui.set_transform(
            ui.find("text").unwrap(),
            make!(Transform { translate: [0.0, -30.0], ..Default::default() }),
        )
        .unwrap();
        assert!((1..=128).contains(&upload(&mut ui)));
    });
}

/// Changes one field of the `target`th element, parents first.
fn mutate(element: &mut Arc<Element>, target: &mut usize, choice: u8) {
    let element = Arc::make_mut(element);
    let number = f32::from(choice);
    match (std::mem::replace(target, target.wrapping_sub(1)), choice % 19) {
        (0, 0) => {
            element.layout.width = [Length::Hug, Length::Fill, Length::Pixels(number), Length::Percent(50.0)]
                [usize::from(choice / 10 % 4)]
        }
        (0, 1) => {
            element.layout.height =
                [Length::Hug, Length::Fill, Length::Pixels(number)][usize::from(choice / 10 % 3)]
        }
        (0, 2) => {
            element.layout.flow =
                [Flow::Free, Flow::Row, Flow::Column, Flow::Grid][usize::from(choice / 10 % 4)]
        }
        (0, 3) => {
            element.visibility =
                [Visibility::Visible, Visibility::Hidden, Visibility::Collapsed][usize::from(choice / 10 % 3)]
        }
        (0, 4) => element.text = Some(Text::Literal("more words ".repeat(usize::from(choice / 40)))),
        (0, 5) => element.children.reverse(),
        (0, 6) => _ = element.children.pop(),
        (0, 7) => (element.clip, element.z) = (!element.clip, i16::from(choice / 100)),
        (0, 8) => (element.layout.x, element.layout.padding.0[3]) = (number, number / 10.0),
        (0, 9) => element.is_virtual ^= true,
        (0, 10) => (element.group, element.opacity) = (!element.group, Some(number / 255.0)),
        (0, 11) => element.blur = if element.blur > 0.0 { 0.0 } else { number / 30.0 },
        (0, 12) => element.blend = Blend::ALL[usize::from(choice) % Blend::ALL.len()],
        (0, 13) => *element.mask = element.mask.is_none().then(|| "images/heart.png".into()),
        (0, 14) => element.transform.translate = [4.0 * number - 500.0, 0.0],
        (0, 15) => element.sweep.get_or_insert_default().amount = number / 255.0,
        (0, 16) => element.transform.scale = Some([number / 100.0; 2]),
        (0, 17) => element.material = element.material.is_none().then(Box::default),
        (0, _) => (element.transform.rotate, element.disabled) = (number, !element.disabled),
        _ => element.children.iter_mut().for_each(|child| mutate(child, target, choice)),
    }
}

proptest! {
    #![proptest_config(seeded_for(24))]

    #[test]
    #[ignore = "needs a graphics adapter"]
    fn a_screen_that_was_edited_while_running_looks_like_one_opened_afresh(changes in prop::collection::vec((1..45_usize, any::<u8>()), 1..24)) {
        let Project { screens, components, data, .. } = showcase();
        let mut project = make!(Project { components, data, ..project_of(&json!({ "id": "root" })) });
        project.screens.insert("main".into(), screens["hud"].clone());
        let mut edited = run(project.clone());
        edited.set_still(true);
        let picture = with_gpu(|gpu| {
            let steps = changes.into_iter().map(|(mut target, choice)| {
                mutate(project.screens.get_mut("main").unwrap(), &mut target, choice);
                set_project(&mut edited, &project);
                // A game moves one and puts it back, which may turn that virtual.
                let moved = edited.elements().nth(usize::from(choice) % 32);
                if let Some((id, own)) = moved.map(|placed| (placed.id, Transform::clone(&placed.element.transform))) {
                    for transform in [make!(Transform { translate: [9.0; 2], ..own.clone() }), own] {
                        edited.set_transform(id, transform).unwrap();
                        edited.update(SIZE);
                    }
                }
                edited.update(SIZE);
                gpu.capture(edited.draw_list()).unwrap()
            });
            steps.collect::<Vec<_>>().pop().unwrap()
        });
        let mut fresh = run(project);
        for placed in fresh.elements().filter(|placed| placed.shown) {
            prop_assert_eq!(rect(&edited, &placed.element.id), rect(&fresh, &placed.element.id), "{}", placed.element.id);
        }
        let difference = picture.difference(&capture(&mut fresh));
        prop_assert!(difference.is_same(), "{difference:?}");
    }
}

#[test]
fn a_long_play_with_changing_text_holds_no_more_memory() {
    const FRAMES: u64 = 40;
    let mut player = crate::playing::Player::new(quoin_ui::Ui::from_project(showcase()));
    let held: Vec<_> =
        (0..8).map(|_| player.round(FRAMES).map(|()| crate::counting::counts().1).unwrap()).collect();
    // Caches fill and empty in turn, so the most that they hold is what stays level.
    let [early, late] = [&held[2..5], &held[5..]].map(|rounds| *rounds.iter().max().unwrap());
    assert!(late - early < 8 * 3 * (crate::playing::Player::STAYS * FRAMES) as isize, "{held:?}");
}

#[test]
fn one_more_letter_uploads_about_one_label_of_plain_triangles() {
    let label =
        |index| json!({ "id": format!("name{index}"), "kind": "text", "text": "Raider_of_the_North" });
    let labels: Vec<_> = (0..120).map(label).collect();
    let mut ui = screen(
        json!([{ "id": "grid", "layout": { "flow": "grid", "columns": 6, "width": 1200 }, "children": labels }]),
    );
    let mut triangles = quoin_ui::plain::Triangles::default();
    let mut upload = |length: usize| {
        ui.set_text(id(&ui, "name0"), "x".repeat(length)).unwrap();
        ui.update([1280, 720]);
        triangles.update(ui.draw_list());
        triangles.vertices().changes.iter().map(|range| range.len()).sum::<usize>()
    };
    let label_bytes = upload(8) / 120;
    for length in (9..14).chain((4..13).rev()) {
        let bytes = upload(length);
        assert!(
            bytes > 0 && bytes < 4 * label_bytes,
            "{length} letters: {bytes} bytes, and a label is {label_bytes}"
        );
    }
}
