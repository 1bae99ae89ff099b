//! Makes a row for any property, with the control that suits its kind.

use egui::Ui;
use quoin_edit::{NameKind, uses};
use quoin_formats::internal::{DefaultValue, Property, Section, Unit, ValueKind};

use super::{Field, Form};
use crate::widgets::{self, Number};

/// `space_between` as `Space between`.
pub fn titled(word: &str) -> String {
    let word = match word {
        "ui" => "UI",
        "ew_resize" => "resize across",
        "ns_resize" => "resize down",
        other => other,
    };
    let mut letters = word.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect::<String>().replace('_', " ")
}

/// What the table calls the property at a path, with what follows that: `Variant rarity`.
pub fn property_title(path: &str) -> String {
    match Property::containing(path) {
        Some((property, "")) => property.label.to_owned(),
        Some((property, rest)) => format!("{} {rest}", property.label),
        None => titled(path),
    }
}

/// Under the heading Shadow, `Shadow colour` is `Colour`.
fn short_label(property: &Property) -> String {
    let rest =
        property.parent().and_then(|parent| property.label.strip_prefix(parent.label)?.strip_prefix(' '));
    titled(rest.unwrap_or(property.label))
}

impl Form<'_> {
    /// A row for each property that the table lists under a section, and that has had no control yet.
    pub fn remaining_rows(&mut self, ui: &mut Ui, section: Section) {
        for property in Property::all().iter().filter(|property| property.section == Some(section)) {
            if property.kind != ValueKind::Group
                && property.has_holder_in(self.first)
                && !self.shown.contains(&property)
            {
                self.row(ui, property.path);
            }
        }
    }

    /// Keeps a property that has its control elsewhere out of those rows.
    pub fn skip(&mut self, path: &str) {
        self.shown.extend(Field::from(path).property().with_descendants());
    }

    pub fn row(&mut self, ui: &mut Ui, path: &str) {
        let property = Field::from(path).property();
        let label = short_label(property);
        // Small ranges, such as that of a line height, would be scrubbed through at once.
        let is_small =
            property.kind.range().is_some_and(|range| range.max <= 100.0) && property.unit == Unit::None;
        let step = if is_small && !matches!(property.kind, ValueKind::Integer(_)) { 0.05 } else { 1.0 };
        let number = |name| Number::new(name).step(step);
        match property.kind {
            ValueKind::Number(range) | ValueKind::Integer(range) => {
                let [mut cell, _] = widgets::row(ui, &label);
                if property.default == DefaultValue::None && property.is_optional() {
                    self.optional_number(
                        &mut cell,
                        number("").absent("None", range.min.max(0.0) as f32),
                        path,
                    );
                } else {
                    self.number(&mut cell, number(""), path);
                }
            }
            ValueKind::Pair(_) | ValueKind::Scale(_) => {
                let names = match path {
                    "widget.particles.speed" => ["Min", "Max"],
                    "widget.particles.size" => ["From", "To"],
                    _ => ["X", "Y"],
                };
                for (axis, mut cell) in widgets::row::<2>(ui, &label).into_iter().enumerate() {
                    self.number(&mut cell, number(names[axis]), format!("{path}.{axis}"));
                }
            }
            ValueKind::Four(_) => {
                for (index, mut cell) in widgets::row::<4>(ui, &label).into_iter().enumerate() {
                    self.number(&mut cell, number("").step(0.1), format!("{path}.{index}"));
                }
            }
            ValueKind::Sides(_) => self.sides(ui, &label, ["T", "R", "B", "L"], path),
            ValueKind::Switch => self.check(&mut widgets::row::<1>(ui, "")[0], &label, path),
            _ => self.control(&mut widgets::row::<1>(ui, &label)[0], path, ""),
        }
    }

    /// A control that fills one cell. `hint` says what the property means while it is unset.
    pub fn control(&mut self, cell: &mut Ui, path: &str, hint: &str) {
        let property = Field::from(path).property();
        let hint = match hint {
            "" if property.kind == ValueKind::Message => "Text, or key: name",
            "" if matches!(property.kind, ValueKind::Choice(_)) => "Automatic",
            "" => "None",
            given => given,
        };
        let project = self.document.project();
        match property.kind {
            ValueKind::Color if property.is_optional() => self.optional_color(cell, hint, path),
            ValueKind::Color => self.color(cell, path),
            ValueKind::Choice(words) => {
                let titles: Vec<_> = words.iter().map(|word| titled(word)).collect();
                let choices =
                    words.iter().zip(&titles).map(|(word, title)| (Some((*word).to_owned()), title.as_str()));
                let unset = (property.is_optional() && property.default == DefaultValue::None)
                    .then_some((None, hint));
                self.dropdown(cell, &unset.into_iter().chain(choices).collect::<Vec<_>>(), path);
            }
            ValueKind::Reference(NameKind::Image) => self.image(cell, path, hint),
            ValueKind::Reference(kind) => {
                self.choice(cell, path, hint, uses::names(project, kind).into_iter())
            }
            ValueKind::ElementId => self.reference(cell, path, hint),
            _ if let Some(device) =
                path.strip_prefix("widget.").filter(|name| ["keyboard", "gamepad"].contains(name)) =>
            {
                let names = quoin_ui::internal::input_names(device == "gamepad");
                self.choice(cell, path, hint, names.iter().map(String::as_str));
            }
            _ => self.typed(cell, path, hint),
        }
    }
}
