//! Outline, glow, shadow and the other effects.

use egui::Ui;
use quoin_formats::{Border, Color, Effects, Light, Shadow, TextEdge, internal::limits::EFFECT, make};

use super::{bare, look};
use crate::{
    form::{Form, section},
    widgets::{self, Chip, Number},
};

const EDGES: [(TextEdge, &str); 4] = [
    (TextEdge::Soft, "Soft"),
    (TextEdge::Hard, "Hard"),
    (TextEdge::Raw, "Raw texels"),
    (TextEdge::Quads, "Show quads"),
];

pub fn effects(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    let bare = bare(form.first);
    let look_now = look(form.document, form.first);
    let (before, inherited) = (
        look_now.effects.cloned().unwrap_or_default(),
        look(form.document, &bare).effects.cloned().unwrap_or_default(),
    );
    let mut effects = before.clone();
    section(ui, "Effects", |_| {});
    if let Some(style) = look_now.lettering {
        widgets::note(
            ui,
            format!("It has the lettering of the text style {style}. An effect here takes its place."),
        );
    }
    switches(ui, &mut effects, look_now.size);
    ui.push_id("rows", |ui| rows(ui, &mut effects, look_now.raster.is_field()));
    if effects != before {
        let own = (effects != inherited).then(|| Box::new(effects));
        form.set("font.effects", own);
    }
    true
}

/// Each effect starts at a strength that suits text of this size.
fn switches(ui: &mut Ui, effects: &mut Effects, size: f32) {
    fn switch<T>(effect: &mut Option<T>, new: T) {
        *effect = effect.is_none().then_some(new);
    }
    let Effects { outline, glow, shadow, gradient, hollow, light, .. } = effects;
    let states = [
        ("Outline", outline.is_some()),
        ("Glow", glow.is_some()),
        ("Shadow", shadow.is_some()),
        ("Gradient", gradient.is_some()),
        ("Hollow", hollow.is_some()),
        ("Light", light.is_some()),
    ];
    let unit = (size / 16.0).round().clamp(1.0, EFFECT / 4.0);
    let band = |width, color| make!(Border { width, color: Color(color), ..Border::default() });
    match widgets::chips(ui, &states.map(|(label, is_on)| Chip { label, tooltip: None, is_on })) {
        Some(0) => switch(outline, band(unit, [0, 0, 0, 255])),
        Some(1) => switch(glow, band(3.0 * unit, [80, 170, 255, 200])),
        Some(2) => switch(
            shadow,
            make!(Shadow {
                color: Color([0, 0, 0, 160]),
                blur: unit,
                offset: [0.0, unit],
                ..Shadow::default()
            }),
        ),
        Some(3) => switch(gradient, Color([255, 160, 40, 255])),
        Some(4) => switch(hollow, (unit / 2.0).max(1.0)),
        Some(_) => switch(light, make!(Light { bevel: unit / 2.0, ..Light::default() })),
        None => {}
    }
}

fn rows(ui: &mut Ui, effects: &mut Effects, is_field: bool) {
    let length = |label| Number::new(label).range(0.0..=EFFECT).step(0.25);
    let signed = |label| length(label).range(-EFFECT..=EFFECT);
    let [mut cell] = widgets::row(ui, "Edge");
    effects.edge = widgets::dropdown(&mut cell, Some(&effects.edge), &EDGES).unwrap_or(effects.edge);
    numbers(
        ui,
        "",
        [(signed("Weight").step(0.1), &mut effects.weight), (length("Soften"), &mut effects.softness)],
    );
    for (label, band) in [("Outline", &mut effects.outline), ("Glow", &mut effects.glow)] {
        band.iter_mut()
            .for_each(|band| colored(ui, label, &mut band.color, Some((length(""), &mut band.width))));
    }
    if let Some(Shadow { color, blur, offset: [x, y], .. }) = &mut effects.shadow {
        colored(ui, "Shadow", color, None);
        numbers(ui, "", [(signed("X"), x), (signed("Y"), y), (length("Blur"), blur)]);
    }
    effects.gradient.iter_mut().for_each(|color| colored(ui, "Gradient", color, None));
    effects
        .hollow
        .iter_mut()
        .for_each(|width| numbers(ui, "Hollow", [(length("Width").range(0.25..=EFFECT), width)]));
    if let Some(Light { position: [x, y], height, color, ambient, bevel, .. }) = &mut effects.light {
        let share = |label| Number::new(label).range(-10.0..=10.0).step(0.01);
        colored(ui, "Light", color, None);
        numbers(
            ui,
            "",
            [(share("X"), x), (share("Y"), y), (Number::size("Z").range(1.0..=10_000.0), height)],
        );
        let [mut unlit, mut slope] = widgets::row(ui, "");
        share("Unlit").range(0.0..=1.0).edit(&mut unlit, ambient);
        if is_field {
            length("Bevel").edit(&mut slope, bevel);
        }
    }
}

fn numbers<const N: usize>(ui: &mut Ui, label: &str, fields: [(Number<'_>, &mut f32); N]) {
    for (mut cell, (number, value)) in widgets::row::<N>(ui, label).into_iter().zip(fields) {
        number.edit(&mut cell, value);
    }
}

fn colored(ui: &mut Ui, label: &str, color: &mut Color, width: Option<(Number<'_>, &mut f32)>) {
    let [mut cell] = widgets::row(ui, label);
    if let Some((number, value)) = width {
        let (rest, mut field) = widgets::split(&mut cell, 52.0);
        number.edit(&mut field, value);
        cell = rest;
    }
    *color = widgets::color(&mut cell, Some(*color), "").flatten().unwrap_or(*color);
}
