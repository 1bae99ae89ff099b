//! The fields of one part, as one state has them.

use egui::Ui;
use quoin_edit::{Edit, styles::PartId};
use quoin_formats::{
    Color, Font, Gradient, Part, Sides,
    internal::{look_in_states, number_value},
};
use quoin_ui::internal::font_groups;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Sheet;
use crate::{
    action::{Action, Sliced, Slicing},
    form::{section, titled},
    images::ImagePicker,
    links::{self, Link},
    values::Named,
    widgets::{self, Face, Number, icon},
};

/// A part that is being edited, and its fields as files spell them.
struct Fields<'a, 'b> {
    sheet: &'a mut Sheet<'b>,
    id: &'a PartId,
    spelled: Value,
}

impl Sheet<'_> {
    pub(super) fn part(&mut self, ui: &mut Ui, id: &PartId) -> bool {
        let origin = self
            .whole
            .sections
            .keys()
            .position(|name| quoin_formats::internal::same_style_name(name, &id.0))
            .map(|section| [section, id.1]);
        let Some(drawn) = look_in_states(self.whole, &self.focus.states())
            .parts
            .into_iter()
            .find(|drawn| Some(quoin_formats::internal::part_origin(drawn)) == origin)
        else {
            return false;
        };
        section(ui, &id.0, |ui| widgets::aside(ui, drawn.part.kind()));
        let mut fields = Fields { sheet: self, id, spelled: json!(drawn.part)[drawn.part.kind()].take() };
        ui.push_id((&id.0, id.1, &fields.sheet.focus.state), |ui| fields.show(ui, &drawn.part));
        true
    }
}

impl Fields<'_, '_> {
    fn get(&self, path: &str) -> Option<&Value> {
        path.split('.').try_fold(&self.spelled, |value, step| value.get(step))
    }

    /// Takes in what a control gave, and puts the field's menu over it.
    fn finish(&mut self, cell: &mut Ui, path: &str, value: &Value, new: Option<Value>) {
        let Sheet { document, focus, actions, .. } = self.sheet;
        actions.extend(new.map(|value| focus.set_field(self.id, path, value)));
        let (source, is_overridden) =
            (focus.token(document.project(), self.id, path), focus.sets(document.project(), self.id, path));
        let has_button = value.is_number() || widgets::color_of(value).is_some();
        Link { source: source.as_deref(), value: Some(value), is_overridden, has_button, ..Link::default() }
            .show(cell, |ui| {
                actions.extend((is_overridden && links::item(ui, icon::RESET, "Reset to inherited")).then(
                    || Edit::ResetPartField {
                        state: focus.clone(),
                        part: self.id.clone(),
                        field: path.to_owned(),
                    },
                ));
                links::token_menu(ui, document, value, source.as_deref(), actions, |value| {
                    focus.set_field(self.id, path, value)
                });
            });
    }

    fn color(&mut self, ui: &mut Ui, label: &str, path: &str, usual: Color) {
        let (color, [mut cell]) =
            (self.get(path).and_then(widgets::color_of).unwrap_or(usual), widgets::row(ui, label));
        let new = widgets::color_or_token(&mut cell, Some(color), "").flatten();
        let new = new.map(|swatch| swatch.spelled().into());
        self.finish(&mut cell, path, &json!(color), new);
    }

    fn number(&mut self, ui: &mut Ui, label: &str, path: &str, usual: f32) {
        let (value, [mut cell, _]) = (
            self.get(path).and_then(Value::as_f64).map_or(usual, |value| value as f32),
            widgets::row(ui, label),
        );
        let new = Number::size("").show(&mut cell, Some(value));
        self.finish(&mut cell, path, &number_value(value), new.map(number_value));
    }

    fn sides(&mut self, ui: &mut Ui, label: &str, path: &str, names: [&'static str; 4]) {
        let sides = self.get(path).and_then(|value| Sides::deserialize(value).ok()).unwrap_or_default();
        let (new, mut cell) = widgets::sides(
            ui,
            label,
            names,
            Some(sides),
            if path == "inset" { Number::new } else { Number::size },
        );
        self.finish(&mut cell, path, &number_value(sides.0[0]), new.map(|sides| json!(sides)));
    }

    fn choice<'n>(
        &mut self,
        ui: &mut Ui,
        label: &str,
        path: &str,
        none: Option<&str>,
        names: impl IntoIterator<Item = &'n str>,
    ) {
        let (value, [mut cell]) = (self.get(path).cloned().unwrap_or_default(), widgets::row(ui, label));
        let mut choices: Vec<_> = none.map(|none| (Value::Null, none)).into_iter().collect();
        // Names of the project's own stay as they are spelled.
        let is_word = !path.starts_with("font") && path != "text_style";
        let titles: Vec<_> = names
            .into_iter()
            .map(|name| (name, if is_word { titled(name) } else { name.to_owned() }))
            .collect();
        choices.extend(titles.iter().map(|(name, title)| ((*name).into(), title.as_str())));
        let new = widgets::dropdown(
            &mut cell,
            Some(&value).filter(|value| !value.is_null()).or(choices.first().map(|first| &first.0)),
            &choices,
        );
        self.finish(&mut cell, path, &value, new);
    }

    fn paint(&mut self, ui: &mut Ui) {
        let blends = self.get("color").is_some_and(Value::is_object);
        let kinds = [(false, Face::Text("Solid")), (true, Face::Text("Gradient"))];
        if let Some(blends) = widgets::segments(&mut widgets::row::<1>(ui, "Type")[0], Some(&blends), &kinds)
        {
            let first = self.get("color.from").or(self.get("color")).cloned().unwrap_or(json!("#ffffff"));
            let value = if blends { json!({ "from": first, "to": "#00000080", "angle": 90 }) } else { first };
            self.sheet.actions.push(self.sheet.focus.set_field(self.id, "color", value));
        }
        if let Some(gradient) = self.get("color").and_then(|paint| Gradient::deserialize(paint).ok()) {
            let ramp = widgets::ramp(ui, &gradient, |cell, color, path| {
                let new = widgets::color(cell, Some(color), "").flatten();
                let Some(path) = path else { return new };
                self.finish(cell, &format!("color.{path}"), &json!(color), new.map(|color| json!(color)));
                None
            });
            let focus = self.sheet.focus;
            self.sheet
                .actions
                .extend(ramp.changed.map(|gradient| focus.set_field(self.id, "color", json!(gradient))));
            self.choice(ui, "Shape", "color.shape", None, ["linear", "radial", "conic"]);
            self.number(ui, "Angle", "color.angle", 0.0);
        } else {
            self.color(ui, "Colour", "color", Color([0; 4]));
        }
    }

    fn show(&mut self, ui: &mut Ui, part: &Part) {
        let (document, corners, edges) =
            (self.sheet.document, ["TL", "TR", "BR", "BL"], ["T", "R", "B", "L"]);
        match part {
            Part::Fill(_) => {
                self.paint(ui);
                self.number(ui, "Border", "border.width", 0.0);
                self.color(ui, "Border colour", "border.color", Color([0; 4]));
            }
            Part::Image(image) => {
                let ([mut cell], file) = (widgets::row(ui, "File"), Value::from(&*image.file));
                let picker =
                    ImagePicker { project: document.project(), other: None, current: Some(&image.file) };
                let new = picker.show_with_tokens(&mut cell).flatten().map(Value::from);
                self.finish(&mut cell, "file", &file, new);
                self.choice(ui, "Flip", "flip", None, ["none", "horizontal", "vertical", "both"]);
                self.choice(
                    ui,
                    "Fit",
                    "fit",
                    None,
                    ["stretch", "tile", "tile_x", "tile_y", "contain", "cover"],
                );
                self.sides(ui, "Nine-slice", "slice", edges);
                if widgets::wide_button(&mut widgets::row::<1>(ui, "")[0], "Drag the slices…").clicked() {
                    let subject = Sliced::Part(self.sheet.focus.clone(), self.id.clone());
                    let slicing =
                        Slicing { image: image.file.clone(), slice: image.slice, fit: image.fit, subject };
                    self.sheet.actions.push(Action::EditSlices(slicing));
                }
                self.color(ui, "Tint", "tint", Color::WHITE);
            }
            Part::Text(text) => {
                let groups = font_groups(&document.engine);
                let group = text.font.group.as_ref().map_or(groups.values().next(), |name| groups.get(name));
                let mut faces: Vec<_> = group
                    .into_iter()
                    .flat_map(crate::text_style::styles_of)
                    .map(|(_, info)| info.style.as_str())
                    .collect();
                let mut seen = std::collections::HashSet::new();
                faces.retain(|name| seen.insert(*name));
                self.choice(
                    ui,
                    "Text style",
                    "text_style",
                    Some("None"),
                    document.project().manifest.text_styles.keys().map(String::as_str),
                );
                let tokens: Vec<_> =
                    Named::Typeface.tokens(document.project()).map(|(token, _)| token).collect();
                if !tokens.is_empty() {
                    self.choice(
                        ui,
                        "Font token",
                        "font.typeface",
                        Some("None"),
                        tokens.iter().map(String::as_str),
                    );
                }
                self.choice(
                    ui,
                    "Font group",
                    "font.group",
                    Some("Default"),
                    groups.keys().map(String::as_str),
                );
                self.choice(ui, "Font", "font.style", Some("Regular"), faces);
                self.number(ui, "Size", "font.size", Font::DEFAULT_SIZE);
                self.color(ui, "Colour", "color", Color::WHITE);
                self.choice(
                    ui,
                    "Align",
                    "align",
                    Some("Default"),
                    ["start", "left", "center", "right", "end"],
                );
                self.choice(
                    ui,
                    "Vertical align",
                    "vertical_align",
                    Some("Default"),
                    ["top", "center", "bottom"],
                );
            }
            Part::Shadow(shadow) => {
                self.color(ui, "Colour", "color", Color::WHITE);
                self.number(ui, "Blur", "blur", 0.0);
                let (offset, [mut cell]) = (json!(shadow.shadow.offset), widgets::row(ui, "Offset"));
                let new = widgets::value(&mut cell, &offset);
                self.finish(&mut cell, "offset", &offset, new);
            }
            _ => {
                self.color(ui, "Colour", "color", Color::WHITE);
                self.number(ui, "Width", "width", 1.0);
                if let Part::Line(line) = part {
                    let ([mut cell], file) = (widgets::row(ui, "Image"), Value::from(line.file.clone()));
                    let current = Some(line.file.as_deref().unwrap_or_default());
                    let picker = ImagePicker { project: document.project(), other: Some("None"), current };
                    let new = picker.show_with_tokens(&mut cell).map(Value::from);
                    self.finish(&mut cell, "file", &file, new);
                }
                for (index, point) in
                    self.get("points").and_then(Value::as_array).cloned().into_iter().flatten().enumerate()
                {
                    let [mut cell] = widgets::row(ui, &format!("Point {}", index + 1));
                    let new = widgets::value(&mut cell, &point);
                    self.finish(&mut cell, &format!("points.{index}"), &point, new);
                }
            }
        }
        if matches!(part, Part::Fill(_) | Part::Image(_) | Part::Shadow(_)) {
            self.sides(ui, "Corners", "radius", corners);
        }
        self.sides(ui, "Inset", "inset", edges);
    }
}
