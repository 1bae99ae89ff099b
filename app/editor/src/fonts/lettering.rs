//! A text style's lettering: its layers, and the settings of the chosen one.

use egui::Ui;
use quoin_bake::internal::{lettering_presets, with_preset};
use quoin_formats::{
    Color, Font, Gradient, GradientShape, LetteringKind, LetteringLayer, Paint, Project, StrokeJoin,
    StrokePosition, TextStyle,
    internal::limits::{EFFECT, LETTERING_LAYERS},
    make,
};

use crate::{
    form::{section, titled},
    images::ImagePicker,
    theme,
    widgets::{self, Face, ListRow, Number, Picker, icon},
};

const KINDS: [(LetteringKind, &str); 7] = [
    (LetteringKind::Fill, "Fill"),
    (LetteringKind::Stroke, "Stroke"),
    (LetteringKind::Shadow, "Shadow"),
    (LetteringKind::InnerShadow, "Inner shadow"),
    (LetteringKind::Glow, "Glow"),
    (LetteringKind::InnerGlow, "Inner glow"),
    (LetteringKind::Bevel, "Bevel"),
];

#[derive(Default)]
pub struct LetteringPanel {
    chosen: Option<usize>,
}

/// A layer that shows at once in text of this size.
fn new_layer(kind: LetteringKind, size: f32) -> LetteringLayer {
    let unit = (size / 24.0).round().clamp(1.0, EFFECT / 4.0);
    let mut layer = make!(LetteringLayer { kind, ..LetteringLayer::default() });
    match kind {
        LetteringKind::Stroke | LetteringKind::Bevel => layer.width = unit,
        LetteringKind::Shadow | LetteringKind::InnerShadow => {
            layer.paint = Some(Paint::Solid(Color([0, 0, 0, 160])));
            (layer.offset, layer.blur) = ([0.0, unit], unit / 2.0);
        }
        LetteringKind::Glow | LetteringKind::InnerGlow => {
            layer.paint = Some(Paint::Solid(Color([80, 170, 255, 200])));
            (layer.width, layer.blur) = (unit / 2.0, 1.5 * unit);
        }
        _ => {}
    }
    layer
}

impl LetteringPanel {
    pub fn show(&mut self, ui: &mut Ui, project: &Project, style: &mut TextStyle) -> bool {
        section(ui, "Lettering", |ui| {
            if style.lettering.len() + 1 < LETTERING_LAYERS {
                egui::Popup::menu(&widgets::icon_button(ui, icon::PLUS, "Add a layer", false)).show(|ui| {
                    widgets::style_menu(ui);
                    KINDS
                        .iter()
                        .filter(|(_, name)| ui.button(*name).clicked())
                        .for_each(|(kind, _)| self.add(style, *kind));
                });
            }
            if !style.lettering.is_empty()
                && widgets::icon_button(ui, icon::RESET, "Remove the lettering", false).clicked()
            {
                style.lettering.clear();
            }
        });
        let presets = lettering_presets();
        let picker = Picker { shown: "Choose one", is_implied: true, ..Picker::default() };
        let choices =
            || presets.iter().enumerate().map(|(index, preset)| (index, titled(&preset.name))).collect();
        if let Some(index) = picker.show(&mut widgets::row::<1>(ui, "Preset")[0], None, choices, |_, _, _| {})
        {
            *style = with_preset(style, &presets[index]);
        }
        self.list(ui, &mut style.lettering);
        let text_color = style.color.unwrap_or(Color::WHITE);
        if let Some(layer) = self.chosen.and_then(|index| style.lettering.get_mut(index)) {
            ui.push_id(self.chosen, |ui| {
                shape(ui, layer);
                paint(ui, layer, text_color);
                texture(ui, project, layer);
            });
        }
        true
    }

    /// What lies around the letters goes behind the other layers, and the rest in front. The first comes with a fill.
    fn add(&mut self, style: &mut TextStyle, kind: LetteringKind) {
        if style.lettering.is_empty() && kind != LetteringKind::Fill {
            style.lettering.push(LetteringLayer::default());
        }
        let layers = &mut style.lettering;
        let is_behind = |kind| matches!(kind, LetteringKind::Shadow | LetteringKind::Glow);
        let index = match kind {
            LetteringKind::Stroke => layers.iter().take_while(|layer| is_behind(layer.kind)).count(),
            _ if is_behind(kind) => 0,
            _ => layers.len(),
        };
        layers.insert(index, new_layer(kind, style.font.size.unwrap_or(Font::DEFAULT_SIZE)));
        self.chosen = Some(index);
    }

    /// The front layer is at the top.
    fn list(&mut self, ui: &mut Ui, layers: &mut Vec<LetteringLayer>) {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for index in (0..layers.len()).rev() {
                let (layer, is_chosen) = (&layers[index], self.chosen == Some(index));
                let name =
                    KINDS.iter().find(|(kind, _)| *kind == layer.kind).map_or("Layer", |(_, name)| name);
                let row =
                    ListRow { is_selected: is_chosen, is_faded: layer.hidden, ..ListRow::new(name) }.show(ui);
                if row.clicked() {
                    self.chosen = (!is_chosen).then_some(index);
                }
                let layout = egui::Layout::right_to_left(egui::Align::Center);
                let room = row.rect.shrink2(egui::vec2(theme::GAP, 0.0));
                let ui =
                    &mut ui.new_child(egui::UiBuilder::new().id_salt(index).max_rect(room).layout(layout));
                ui.spacing_mut().item_spacing.x = 0.0;
                let mut button = |icon, tooltip, is_enabled| {
                    ui.add_enabled_ui(is_enabled, |ui| widgets::icon_button(ui, icon, tooltip, false))
                        .inner
                        .clicked()
                };
                layers[index].hidden ^= button(
                    if layer.hidden { icon::EYE_SHUT } else { icon::EYE },
                    "Hide or show the layer",
                    true,
                );
                if !is_chosen {
                    continue;
                }
                let is_removed = button(icon::MINUS, "Remove the layer", true);
                let lower = button(icon::LOWER, "Send the layer back", index > 0).then(|| index - 1);
                let higher = button(icon::RAISE, "Bring the layer forward", index + 1 < layers.len())
                    .then_some(index + 1);
                if let Some(other) = lower.or(higher) {
                    layers.swap(index, other);
                    self.chosen = Some(other);
                    break;
                } else if is_removed {
                    layers.remove(index);
                    self.chosen = None;
                }
            }
        });
    }
}

fn choose<T: Copy + PartialEq>(cell: &mut Ui, value: &mut T, choices: &[(T, &'static str)]) {
    let choices: Vec<_> = choices.iter().map(|(choice, name)| (*choice, Face::Text(name))).collect();
    *value = widgets::segments(cell, Some(value), &choices).unwrap_or(*value);
}

fn degrees() -> Number<'static> {
    Number::new("").range(-360.0..=360.0).unit("°")
}

fn shape(ui: &mut Ui, layer: &mut LetteringLayer) {
    let signed = |label| Number::new(label).range(-EFFECT..=EFFECT).step(0.25);
    let length = |label| signed(label).range(0.0..=EFFECT);
    let has_width = matches!(layer.kind, LetteringKind::Stroke | LetteringKind::Bevel);
    let [mut width, mut blur] = widgets::row(ui, if has_width { "Width" } else { "Spread" });
    let field = if has_width { length("") } else { signed("") };
    field.edit(&mut width, &mut layer.width);
    length("Blur").edit(&mut blur, &mut layer.blur);
    if layer.kind == LetteringKind::Bevel {
        let [mut cell, _] = widgets::row(ui, "Light angle");
        layer.angle = degrees().show(&mut cell, Some(layer.angle())).or(layer.angle);
        let [mut cell] = widgets::row(ui, "Shade");
        layer.shade = widgets::color(&mut cell, Some(layer.shade()), "").unwrap_or(layer.shade);
        return;
    }
    for (axis, mut cell) in widgets::row::<2>(ui, "Offset").into_iter().enumerate() {
        signed(["X", "Y"][axis]).edit(&mut cell, &mut layer.offset[axis]);
    }
    if layer.kind == LetteringKind::Stroke {
        let positions = [
            (StrokePosition::Outside, "Outside"),
            (StrokePosition::Center, "Centre"),
            (StrokePosition::Inside, "Inside"),
        ];
        choose(&mut widgets::row::<1>(ui, "Position")[0], &mut layer.position, &positions);
    }
    if layer.width != 0.0 {
        let joins =
            [(StrokeJoin::Round, "Round"), (StrokeJoin::Miter, "Mitre"), (StrokeJoin::Bevel, "Bevel")];
        choose(&mut widgets::row::<1>(ui, "Corners")[0], &mut layer.join, &joins);
    }
}

fn paint(ui: &mut Ui, layer: &mut LetteringLayer, text_color: Color) {
    let (color, shape) = match &layer.paint {
        Some(Paint::Gradient(gradient)) => (gradient.from, Some(gradient.shape)),
        Some(Paint::Solid(color)) => (*color, None),
        _ => (layer.default_color(text_color), None),
    };
    let mut chosen = shape;
    let shapes =
        [(None, "Solid"), (Some(GradientShape::Linear), "Linear"), (Some(GradientShape::Radial), "Radial")];
    choose(&mut widgets::row::<1>(ui, "Paint")[0], &mut chosen, &shapes);
    match (&mut layer.paint, chosen) {
        (_, None) if shape.is_some() => layer.paint = Some(Paint::Solid(color)),
        (_, None) => {
            if let Some(new) = widgets::color(&mut widgets::row::<1>(ui, "Colour")[0], Some(color), "") {
                layer.paint = new.map(Paint::Solid);
            }
        }
        (Some(Paint::Gradient(gradient)), Some(shape)) => {
            gradient.shape = shape;
            let ramp =
                widgets::ramp(ui, gradient, |cell, color, _| widgets::color(cell, Some(color), "").flatten());
            ramp.changed.into_iter().for_each(|changed| **gradient = changed);
            if shape != GradientShape::Radial {
                degrees().edit(&mut widgets::row::<2>(ui, "Angle")[0], &mut gradient.angle);
            }
        }
        (paint, Some(shape)) => {
            let to = color.mixed(Color([255, 140, 30, color.0[3]]), 0.8);
            *paint = Some(Paint::Gradient(Box::new(make!(Gradient {
                from: color,
                to,
                angle: 90.0,
                shape,
                ..Gradient::default()
            }))));
        }
    }
}

fn texture(ui: &mut Ui, project: &Project, layer: &mut LetteringLayer) {
    let picker = ImagePicker {
        project,
        other: Some("None"),
        current: Some(layer.texture.as_deref().unwrap_or_default()),
    };
    if let Some(chosen) = picker.show(&mut widgets::row::<1>(ui, "Texture")[0]) {
        layer.texture = chosen;
    }
    if layer.texture.is_some() {
        let [mut cell, _] = widgets::row(ui, "Its scale");
        let percent = Number::new("")
            .range(5.0..=1600.0)
            .unit("%")
            .show(&mut cell, Some(100.0 * layer.texture_scale.unwrap_or(1.0)));
        layer.texture_scale = percent.map(|percent| percent / 100.0).or(layer.texture_scale);
    }
}
