//! Draw calls: how few, and that reordering and culling change no pixel.

use proptest::{collection::vec, prelude::*};
use quoin_ui::Reason;
use serde_json::{Value, json};

use super::*;

/// `card` and `label` are laid over each card's and each label's fields.
fn grid(count: usize, card: &Value, label: &Value) -> Ui {
    let cards = (0..count).map(|index| {
        let label = and(json!({ "id": format!("label{index}"), "kind": "text", "text": "Hi", "font": { "size": 8 } }), label.clone());
        and(json!({ "id": format!("card{index}"), "fill": "#334455", "layout": { "width": 16, "height": 14, "flow": "row", "padding": 2 }, "children": [label] }), card.clone())
    });
    screen(
        json!([{ "id": "grid", "layout": { "width": 400, "flow": "row", "wrap": true, "gap": 4 }, "children": cards.collect::<Vec<_>>() }]),
    )
}

#[test]
fn cards_take_the_same_few_draw_calls_however_many_there_are() {
    let (plain, material) = (json!({}), json!({ "material": { "name": "shine" } }));
    let shine = Reason::Material("shine".into());
    let cases = [
        (
            json!({ "clip": true, "mask": "images/heart.png", "sweep": { "amount": 0.7 } }),
            json!({ "blend": "add" }),
            vec![Reason::Screen],
        ),
        (json!({ "texture": "portrait" }), plain.clone(), vec![Reason::Screen]),
        (plain.clone(), material.clone(), vec![Reason::Screen, shine.clone()]),
        (
            json!({ "mask": "images/heart.png", "virtual": true }),
            material.clone(),
            vec![Reason::Screen, shine.clone()],
        ),
        (json!({ "group": true, "opacity": 0.5 }), material, vec![Reason::Groups, shine, Reason::Screen]),
        (plain, json!({ "blur": 2 }), vec![Reason::Groups, Reason::Blur, Reason::Blur, Reason::Screen]),
    ];
    for (card, label, reasons) in cases {
        for count in [2, 300] {
            let ui = grid(count, &card, &label);
            assert_eq!(
                ui.draw_calls().map(|call| call.reason).collect::<Vec<_>>(),
                reasons,
                "{count} of {card} and {label}"
            );
        }
    }
}

#[test]
fn a_draw_call_names_its_element_and_what_that_lies_over() {
    let at = |id: &str, x: u32| json!({ "id": id, "fill": "#ffffff", "layout": { "x": x, "width": 50, "height": 50 } });
    let mut filter = at("filter", 20);
    filter["blend"] = json!("multiply");
    let mut ui = screen(json!([at("back", 0), filter, at("apart", 200), at("front", 40)]));
    let calls = |ui: &Ui| {
        let name = |id| ui.placed(id).unwrap().element.id.clone();
        ui.draw_calls().map(|call| (name(call.element), call.over.map(name), call.quads)).collect::<Vec<_>>()
    };
    assert_eq!(
        calls(&ui),
        [("back".into(), None, 2), ("filter".into(), None, 1), ("front".into(), Some("filter".into()), 1)]
    );
    shift(&mut ui, "front", [0.0, 100.0]);
    ui.update(SIZE);
    assert_eq!(calls(&ui).len(), 2);
}

#[test]
fn what_is_off_screen_or_clipped_away_is_not_drawn() {
    let rows: Vec<_> = (0..200).map(|row| json!({ "id": format!("row{row}"), "fill": "#334455", "layout": { "width": 90, "height": 16 } })).collect();
    let list = json!({ "id": "list", "layout": { "flow": "column", "gap": 4 }, "children": rows });
    let mut ui = screen(
        json!([{ "id": "window", "clip": true, "layout": { "width": 100, "height": 98 }, "children": [list] }]),
    );
    assert_eq!(ui.stats().quads, 5);
    for (id, offset, quads) in
        [("list", [0.0, -1010.0], 6), ("window", [0.0, 275.0], 2), ("window", [500.0, 0.0], 0)]
    {
        shift(&mut ui, id, offset);
        ui.update(SIZE);
        assert_eq!(ui.stats().quads, quads);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_virtual_element_looks_the_same_and_moves_with_one_record() {
    let (mut ordinary, mut baked) = (grid(200, &json!({}), &json!({})), grid(200, &json!({}), &json!({})));
    baked.edit(baked.find("grid").unwrap(), |grid| grid.is_virtual = true).unwrap();
    let [ordinary, baked] = [&mut ordinary, &mut baked].map(|ui| {
        with_gpu(|gpu| {
            frame(gpu, ui);
            let before = ui.stats().elements_placed;
            shift(ui, "grid", [0.4, 7.6]);
            let (picture, uploads, _) = frame(gpu, ui);
            (picture, uploads.total(), ui.stats().elements_placed - before, rect(ui, "label77"))
        })
    });
    assert_same(&baked.0, &ordinary.0, "moved");
    assert_eq!((baked.1, baked.2, baked.3), (56, 1, ordinary.3));
    assert!(ordinary.1 > 20_000);
}

/// With `pinned`, an invisible shadow makes everything overlap everything, so nothing can be reordered or culled.
fn random_element(
    id: String,
    [x, y, size, look, mode]: [u8; 5],
    children: Vec<Value>,
    pinned: bool,
) -> Value {
    let color = format!("#{:02x}{:02x}{look:02x}{:02x}", x | 64, y, size | 128);
    let mut element = json!({ "id": id, "fill": color, "children": children,
        "layout": { "x": f32::from(x) * 1.7 - 30.0, "y": f32::from(y) * 1.3 - 30.0, "width": size / 3 + 4, "height": look / 4 + 4 } });
    if id.contains('_') {
        (element["layout"]["x"], element["layout"]["y"]) = (json!(x / 4), json!(y / 4));
    }
    let glow = json!({ "size": 30, "effects": { "glow": { "width": 8, "color": "#ff8000" } } });
    let looks = [
        json!({ "transform": { "rotate": x } }),
        json!({ "text": "Wide", "wrap": false, "font": glow }),
        json!({ "kind": "polygon", "points": [[-0.5, 0], [1.5, 0.2], [0.5, 1.8]], "border": { "width": 6, "color": "#00ffffc0" } }),
        json!({ "mask": "images/heart.png" }),
        json!({ "group": true, "opacity": 0.7 }),
        json!({ "blur": 6 }),
        json!({ "clip": true, "virtual": true }),
        json!({ "style": "primary", "kind": "button" }),
    ];
    let modes = [
        json!({}),
        json!({}),
        json!({ "material": { "name": "rotate" } }),
        json!({ "blend": "multiply" }),
        json!({ "blend": "screen" }),
    ];
    let pin = json!({ "shadow": { "color": "#00000000", "blur": 700 } });
    for more in [&looks[usize::from(look) % looks.len()], &modes[usize::from(mode) % modes.len()], &pin]
        .into_iter()
        .take(2 + usize::from(pinned))
    {
        element = and(element, more.clone());
    }
    element
}

proptest! {
    #![proptest_config(seeded_for(16))]

    #[test]
    #[ignore = "needs a graphics adapter"]
    fn reordered_scenes_give_the_pixels_of_painters_order(scene in vec((any::<[u8; 5]>(), vec(any::<[u8; 5]>(), 0..3)), 16..28)) {
        let [(reordered, fewer), (in_order, more)] = [false, true].map(|pinned| {
            let elements = scene.iter().enumerate().map(|(index, (own, children))| {
                let children = children.iter().enumerate().map(|(number, child)| random_element(format!("{index}_{number}"), *child, vec![], pinned));
                random_element(index.to_string(), *own, children.collect(), pinned)
            });
            let mut ui = screen(elements.collect());
            with_gpu(|gpu| {
                gpu.renderer().register_material("rotate", ROTATE).unwrap();
                let (picture, _, calls) = frame(gpu, &mut ui);
                (picture, calls)
            })
        });
        let difference = reordered.difference(&in_order);
        prop_assert!(difference.largest <= 2 && difference.drawn > 1000, "{difference:?}");
        prop_assert!(fewer < more, "{fewer} calls against {more}");
    }
}
