use quoin_formats::{
    FillPart, Paint, Part,
    internal::{look_in_states, whole_style},
};

use super::*;

/// The colour and the corner of each fill that an element's style draws now.
pub(super) fn fills(ui: &mut Ui, element: &str) -> Vec<(String, f32)> {
    let fill = |drawn: &quoin_formats::DrawnPart| match &drawn.part {
        Part::Fill(FillPart { color: Paint::Solid(color), radius, .. }) => {
            Some((color.tinted(drawn.tint).to_string(), radius.0[0]))
        }
        _ => None,
    };
    ui.with_context(id(ui, element), |context, _| context.parts().iter().filter_map(fill).collect()).unwrap()
}

fn themed() -> Project {
    project(json!({
        "quoin.json": { "tokens": { "brand": "#0000ff", "plate": "$brand", "space": 10, "title": 20 },
            "themes": { "night": { "brand": "#000033", "space": 30, "title": 40 } },
            "text_styles": { "title": { "font": { "size": "$title" } } } },
        "styles/base.json": { "sections": { "plate": [{ "fill": { "color": "$plate", "radius": 4 } }], "ring": [{ "fill": { "color": "#ffffff" } }] },
            "states": { "Normal": [{ "sections": ["plate"] }], "Hovered": { "set": { "plate": { "radius": 9 } } }, "Focused": { "add": [{ "sections": ["ring"] }] } } },
        "styles/loud.json": { "extends": "base", "states": { "hovered": { "set": { "plate": { "color": "#ff0000" } } }, "Rare": { "tint": "#000000" } } },
        "screens/main.json": [
            and(button("a", [0, 0]), json!({ "style": "loud", "children": [{ "id": "inner", "style": "base" }] })),
            { "id": "box", "fill": "$brand", "layout": { "y": 100, "flow": "row", "padding": "$space" }, "children": [{ "id": "label", "kind": "text", "text": "A", "text_style": "title" }] } ],
    }))
}

#[test]
fn a_state_stores_only_its_differences_and_adds_to_the_one_that_it_inherits() {
    let mut ui = run(themed());
    assert_eq!(fills(&mut ui, "a"), [("#0000ff".into(), 4.0)]);
    feed(&mut ui, [Input::PointerMoved([5.0, 5.0])]);
    assert_eq!(
        (fills(&mut ui, "a"), fills(&mut ui, "inner")),
        (vec![("#ff0000".into(), 9.0)], vec![("#0000ff".into(), 9.0)])
    );
    ui.show_focus(true);
    ui.set(id(&ui, "a"), "state", "rare").unwrap();
    feed(&mut ui, [Input::PointerLeft]);
    assert_eq!(fills(&mut ui, "a"), [("#000000".into(), 4.0), ("#000000".into(), 0.0)]);
}

#[test]
fn a_theme_switches_colour_spacing_and_text_at_run_time_and_back() {
    let mut ui = run(themed());
    let seen = |ui: &mut Ui, theme| {
        ui.set_theme(theme).unwrap();
        ui.update(SIZE);
        (fills(ui, "a")[0].0.clone(), get(ui, "box", "fill"), rect(ui, "label"))
    };
    let (day, night) = (seen(&mut ui, None), seen(&mut ui, Some("night")));
    assert_eq!((&*night.0, &night.1, day.2[0], night.2[0]), ("#000033", &json!("#000033"), 10.0, 30.0));
    assert!((night.2[3] / day.2[3] - 2.0).abs() < 0.01);
    assert_eq!(seen(&mut ui, None), day);
    assert!(ui.set_theme(Some("nigth")).unwrap_err().to_string().contains("choose from night"));
    assert!(
        String::from_utf8_lossy(&ui.project().files()["screens/main.json"])
            .contains(r#""padding": "$space""#)
    );
}

#[test]
fn every_style_of_the_kit_is_whole_in_every_state() {
    let (project, mut looks) = (Project::default(), 0);
    for name in quoin_formats::internal::kit::styles().keys() {
        let style = whole_style(&project, name, None).unwrap();
        for state in style.states.keys() {
            let errors = look_in_states(&style, &["Enabled", "Normal", state]).errors;
            assert!(errors.is_empty(), "{name} in {state}: {errors:?}");
            looks += 1;
        }
    }
    assert!(looks > 50);
}
