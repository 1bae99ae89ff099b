//! A layer as it shows in one place: with an instance's overrides applied, and its component's layers inside it.

use std::rc::Rc;

use glam::{Affine2, Vec2};
use quoin_formats::internal::limits;

use super::{document::Guid, kiwi::Value, variables::Modes};

#[derive(Clone, Default)]
pub struct Layer<'a> {
    pub id: Guid,
    pub kind: &'a str,
    /// The node that it comes from.
    pub source: usize,
    /// If it is an instance, its main component.
    pub main: Option<usize>,
    /// Back to front.
    pub children: Vec<Layer<'a>>,
    pub modes: Rc<Modes>,
    /// What the instances around it are scaled by.
    pub scale: f32,
    /// In its parent.
    pub transform: Affine2,
    pub size: Vec2,
    /// What its fields are bound to, by names such as `STACK_SPACING`. The last of a name counts.
    pub bindings: Vec<(&'a str, Value<'a>)>,
    fields: Vec<(&'a str, Value<'a>)>,
}

impl<'a> Layer<'a> {
    pub fn get(&self, name: &str) -> Value<'a> {
        self.fields.iter().find(|(own, _)| *own == name).map_or(Value::ABSENT, |(_, value)| *value)
    }

    pub fn set(&mut self, name: &'a str, value: Value<'a>) {
        if matches!(name, "variableConsumptionMap" | "parameterConsumptionMap") {
            let entries = value.get("entries").items();
            return self.bindings.extend(
                entries.map(|entry| (entry.get("variableField").text(), entry.get("variableData.value"))),
            );
        }
        match self.fields.iter_mut().find(|(own, _)| *own == name) {
            Some((_, place)) => *place = value,
            None => self.fields.push((name, value)),
        }
    }

    pub fn retain(&mut self, is_kept: impl Fn(&str) -> bool) {
        self.fields.retain(|(name, _)| is_kept(name));
    }

    /// Takes over the fields of a record.
    pub fn lay_over(&mut self, record: Value<'a>) {
        record.fields().for_each(|(name, value)| self.set(name, value));
    }

    /// A copy with no children, and with the fields of a record laid over it.
    pub fn with(&self, record: Value<'a>) -> Self {
        let (fields, bindings, modes) = (self.fields.clone(), self.bindings.clone(), self.modes.clone());
        let mut copy = Self { fields, bindings, modes, children: Vec::new(), ..*self };
        copy.lay_over(record);
        copy
    }

    /// Reads `size` and `transform` from its fields.
    pub fn read_geometry(&mut self) {
        let bounded = |number: f32| number.clamp(-limits::COORDINATE, limits::COORDINATE);
        self.size = Vec2::from(self.get("size").numbers().unwrap_or_default().map(bounded)).abs();
        self.transform = matrix(self.get("transform"));
    }

    pub fn binding(&self, field: &str) -> Value<'a> {
        self.bindings.iter().rfind(|(own, _)| *own == field).map_or(Value::ABSENT, |(_, value)| *value)
    }

    pub fn text(&self, name: &str) -> &'a str {
        self.get(name).text()
    }

    /// 0 if it has none.
    pub fn number(&self, name: &str) -> f32 {
        self.get(name).number().unwrap_or(0.0)
    }

    /// A number of pixels, at the scale of the instances around it.
    pub fn length(&self, name: &str) -> f32 {
        self.number(name) * self.scale
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.get(name).switch() == Some(true)
    }

    pub fn name(&self) -> &'a str {
        self.text("name")
    }

    pub fn is_visible(&self) -> bool {
        self.get("visible").switch() != Some(false)
    }

    /// Whether it is a group, whose rectangle follows its children.
    pub fn is_group(&self) -> bool {
        self.kind == "GROUP"
            || (self.kind == "FRAME" && self.is_on("resizeToFit") && self.stack_mode().is_none())
    }

    pub fn is_frame(&self) -> bool {
        matches!(self.kind, "FRAME" | "SYMBOL" | "INSTANCE" | "SECTION") && !self.is_group()
    }

    pub fn is_rectangle(&self) -> bool {
        matches!(self.kind, "RECTANGLE" | "ROUNDED_RECTANGLE")
    }

    /// `HORIZONTAL`, `VERTICAL` or `GRID`, if it has auto layout.
    pub fn stack_mode(&self) -> Option<&'a str> {
        Some(self.text("stackMode")).filter(|mode| !matches!(*mode, "" | "NONE"))
    }

    /// The paints or the effects in a field that are switched on, back to front.
    pub fn shown(&self, name: &str) -> Vec<Value<'a>> {
        let is_shown = |item: &Value<'_>| {
            item.get("visible").switch() != Some(false) && item.get("opacity").number() != Some(0.0)
        };
        self.get(name).items().filter(is_shown).collect()
    }

    /// The widths of its stroke at the top, right, bottom and left.
    pub fn stroke_widths(&self) -> [f32; 4] {
        let sides = ["borderTopWeight", "borderRightWeight", "borderBottomWeight", "borderLeftWeight"];
        let is_by_side = self.is_on("borderStrokeWeightsIndependent");
        sides.map(|side| self.length(if is_by_side { side } else { "strokeWeight" }).max(0.0))
    }

    pub fn strokes(&self) -> Vec<Value<'a>> {
        if self.stroke_widths() == [0.0; 4] { Vec::new() } else { self.shown("strokePaints") }
    }

    /// The share of its stroke that lies outside its edge.
    pub fn stroke_outside(&self) -> f32 {
        match self.text("strokeAlign") {
            "INSIDE" => 0.0,
            "OUTSIDE" => 1.0,
            _ => 0.5,
        }
    }

    /// The corners of the upright box around it, in its parent.
    pub fn bounds(&self) -> [Vec2; 2] {
        bounds_of(
            [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE]
                .map(|corner| self.transform.transform_point2(corner * self.size)),
        )
    }

    /// Where Figma put its lines and glyphs. Older files keep that with the text.
    pub fn text_layout(&self) -> Value<'a> {
        self.get("derivedTextData").or(self.get("textData"))
    }
}

pub fn matrix(value: Value<'_>) -> Affine2 {
    let numbers = value
        .numbers()
        .map(|numbers: [f32; 6]| numbers.map(|number| number.clamp(-limits::COORDINATE, limits::COORDINATE)));
    numbers.map_or(Affine2::IDENTITY, |[a, c, x, b, d, y]| Affine2::from_cols_array(&[a, b, c, d, x, y]))
}

pub fn bounds_of(points: impl IntoIterator<Item = Vec2>) -> [Vec2; 2] {
    points
        .into_iter()
        .fold([Vec2::MAX, Vec2::MIN], |[least, most], point| [least.min(point), most.max(point)])
}
