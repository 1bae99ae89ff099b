//! Numbers, switches, colours and choices, each tied to a property.

use egui::Ui;
use quoin_formats::{
    Sides,
    internal::{PropertyValue, Unit, ValueKind, limits, number_value},
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::{Field, Form};
use crate::widgets::{self, Face, Number};

impl Field {
    /// What its numbers are multiplied by to be shown.
    fn factor(&self) -> f32 {
        if self.property().unit == Unit::Percent { 100.0 } else { 1.0 }
    }

    /// A control for numbers, with this property's range and unit.
    fn fitted<'a>(&self, number: Number<'a>) -> Number<'a> {
        let limit = f64::from(limits::COORDINATE);
        let [least, most] = self.path.kind().range().map_or([-limit, limit], |range| [range.min, range.max]);
        let [least, most] = [least.max(-limit), most.min(limit)].map(|end| end as f32 * self.factor());
        number.range(least..=most).unit(match self.property().unit {
            Unit::None => "",
            Unit::Percent => "%",
            Unit::Degrees => "°",
        })
    }

    fn shown_number(&self, value: &PropertyValue) -> Option<f32> {
        let PropertyValue::Number(number) = value else { return None };
        Some(*number as f32 * self.factor())
    }

    fn color_value(&self, swatch: widgets::Swatch) -> Value {
        if self.property().takes_tokens { swatch.spelled().into() } else { json!(swatch.color) }
    }

    fn stored_number(&self, shown: f32) -> Value {
        let is_whole = matches!(self.path.kind(), ValueKind::Integer(_));
        number_value(if is_whole { shown.round() } else { shown / self.factor() })
    }
}

impl Form<'_> {
    /// The value that the selected elements share, as a type of its own.
    fn shared_as<T: DeserializeOwned>(&mut self, field: &Field) -> Option<T> {
        serde_json::from_value(self.shared_value(field, |element| field.value_in(element))?.to_json()).ok()
    }

    /// The value that they share, where `Unset` stands for having none of their own.
    fn shared_own(&mut self, field: &Field) -> Option<PropertyValue> {
        self.shared_value(field, |element| {
            if field.is_unset_in(element) { PropertyValue::Unset } else { field.path.read(element) }
        })
    }

    /// Stores what a control gave, and puts the property's menu over it.
    fn finish(&mut self, cell: &mut Ui, field: &Field, new: Option<impl Serialize>, has_button: bool) {
        if let Some(new) = new {
            self.store(field, json!(new));
        }
        if self.needs_link(cell) {
            self.link(cell, &field.path.to_string(), has_button);
        }
    }

    pub fn number(&mut self, cell: &mut Ui, number: Number<'_>, field: impl Into<Field>) {
        let field = field.into();
        let value = self.shared_value(&field, |element| field.value_in(element));
        let new =
            field.fitted(number).or_mixed().show(cell, value.and_then(|value| field.shown_number(&value)));
        self.finish(cell, &field, new.map(|new| field.stored_number(new)), true);
    }

    /// Clearing it takes the property away.
    pub fn optional_number(&mut self, cell: &mut Ui, number: Number<'_>, field: impl Into<Field>) {
        let field = field.into();
        let new = match self.shared_own(&field) {
            Some(value) => field.fitted(number).show_optional(cell, field.shown_number(&value)),
            None => field.fitted(number).or_mixed().show_optional(cell, None),
        };
        self.finish(cell, &field, new.map(|new| new.map(|new| field.stored_number(new))), true);
    }

    pub fn check(&mut self, cell: &mut Ui, label: &str, field: impl Into<Field>) {
        let field = field.into();
        let new = widgets::check(cell, label, self.shared_as(&field).unwrap_or(false));
        self.finish(cell, &field, new, false);
    }

    pub fn color(&mut self, cell: &mut Ui, field: impl Into<Field>) {
        let field = field.into();
        let new = widgets::color_or_token(cell, self.shared_as(&field), "Mixed").flatten();
        self.finish(cell, &field, new.map(|swatch| field.color_value(swatch)), true);
    }

    /// Clearing it takes the property away.
    pub fn optional_color(&mut self, cell: &mut Ui, hint: &str, field: impl Into<Field>) {
        let field = field.into();
        let new = match self.shared_own(&field) {
            Some(PropertyValue::Color(color)) => widgets::color_or_token(cell, Some(color), hint),
            Some(_) => widgets::color_or_token(cell, None, hint),
            None => widgets::color_or_token(cell, None, "Mixed"),
        };
        self.finish(cell, &field, new.map(|new| new.map(|swatch| field.color_value(swatch))), true);
    }

    pub fn segments<T: Clone + PartialEq + Serialize + DeserializeOwned>(
        &mut self,
        cell: &mut Ui,
        choices: &[(T, Face)],
        field: impl Into<Field>,
    ) {
        let field = field.into();
        let new = widgets::segments(cell, self.shared_as(&field).as_ref(), choices);
        self.finish(cell, &field, new, false);
    }

    pub fn dropdown<T: Clone + PartialEq + Serialize + DeserializeOwned>(
        &mut self,
        cell: &mut Ui,
        choices: &[(T, &str)],
        field: impl Into<Field>,
    ) {
        let field = field.into();
        let new = widgets::dropdown(cell, self.shared_as(&field).as_ref(), choices);
        self.finish(cell, &field, new, false);
    }

    /// A row with one number for all four, and a button that shows each with its name.
    pub fn sides(&mut self, ui: &mut Ui, label: &str, names: [&str; 4], field: impl Into<Field>) {
        let field = field.into();
        let value = self.shared_as::<Sides>(&field);
        let (new, mut cell) = widgets::sides(ui, label, names, value, Number::size);
        self.finish(&mut cell, &field, new, true);
    }
}
