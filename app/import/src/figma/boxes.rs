//! The look of a frame or a rectangle.
//!
//! One fill, image, border and shadow go on the element itself. More than that makes a style, so that it still resizes
//! well. What neither can draw is an SVG.

use serde_json::{Value as Json, json};

use super::{Converter, kiwi::Value, layer::Layer, paints::is_solid};
use crate::{
    design::{Fields, Node, nested, offset, pixels, sides},
    names::snake_case,
};

const CORNERS: [(&str, &str); 4] = [
    ("rectangleTopLeftCornerRadius", "RECTANGLE_TOP_LEFT_CORNER_RADIUS"),
    ("rectangleTopRightCornerRadius", "RECTANGLE_TOP_RIGHT_CORNER_RADIUS"),
    ("rectangleBottomRightCornerRadius", "RECTANGLE_BOTTOM_RIGHT_CORNER_RADIUS"),
    ("rectangleBottomLeftCornerRadius", "RECTANGLE_BOTTOM_LEFT_CORNER_RADIUS"),
];

/// One thing that a box draws.
struct Part {
    /// `shadow`, `fill`, `image` or `border`, which is also the order in which an element draws its own.
    kind: &'static str,
    /// As an element has them.
    fields: Fields,
    /// How far it reaches past the box.
    reach: f32,
    blend: Option<&'static str>,
}

impl Part {
    fn new(kind: &'static str, value: Json, reach: f32) -> Self {
        Self { kind, fields: Fields::from([(kind.to_owned(), value)]), reach, blend: None }
    }

    fn rank(&self) -> Option<usize> {
        ["shadow", "fill", "image", "border"].iter().position(|kind| *kind == self.kind)
    }

    /// As a style has it.
    fn in_style(&self, corners: &Corners) -> Json {
        let mut own = nested(&self.fields);
        let (kind, mut part) = match self.kind {
            "shadow" => ("shadow", own["shadow"].take()),
            "fill" => ("fill", json!({ "color": own["fill"] })),
            "border" => ("fill", own),
            _ => {
                own["file"] = own.as_object_mut().and_then(|fields| fields.shift_remove("image")).into();
                ("image", own)
            }
        };
        part["radius"] = corners.grown(self.reach);
        part["inset"] = offset(-self.reach);
        json!({ kind: part })
    }
}

/// The radii, clockwise from the top left.
pub struct Corners {
    pub radii: [f32; 4],
    pub spelled: Json,
}

impl Corners {
    fn grown(&self, reach: f32) -> Json {
        if reach == 0.0 {
            return self.spelled.clone();
        }
        sides(self.radii.map(|radius| pixels(if radius > 0.0 { radius + reach } else { 0.0 })))
    }
}

pub fn effects_of<'a>(layer: &Layer<'a>, kind: &str) -> Vec<Value<'a>> {
    layer.shown("effects").into_iter().filter(|effect| effect.get("type").text() == kind).collect()
}

impl<'a> Converter<'a> {
    pub(super) fn corners(&self, layer: &Layer<'a>) -> Corners {
        if layer.kind == "ELLIPSE" {
            let radius = layer.size.max_element() / 2.0;
            return Corners { radii: [radius; 4], spelled: pixels(radius) };
        }
        let is_independent = layer.is_on("rectangleCornerRadiiIndependent");
        let corners = CORNERS.map(|(field, bound)| {
            self.length(layer, if is_independent { field } else { "cornerRadius" }, bound)
        });
        Corners {
            radii: corners.each_ref().map(|(radius, _)| radius.max(0.0)),
            spelled: sides(corners.map(|(_, spelled)| spelled)),
        }
    }

    /// Returns the children that are to lie over the layer's own.
    pub(super) fn box_look(&mut self, node: &mut Node, layer: &Layer<'a>) -> Vec<Node> {
        let corners = self.corners(layer);
        node.set_unless_zero("radius", corners.spelled.clone());
        let mut over = Vec::new();
        let Some(mut parts) = self.parts(node, layer, &corners, &mut over) else {
            self.drawn_box(node, layer);
            return Vec::new();
        };
        if layer.shown("fillPaints").is_empty() {
            self.shadow_of_contents(node, layer);
        }
        // A paint that blends needs an element of its own, and so do those in front of it.
        let first_apart = parts.iter().position(|part| part.blend.is_some()).unwrap_or(parts.len());
        for (number, part) in (1..).zip(parts.split_off(first_apart)) {
            let mut child = node.cover(&format!("Paint {number}"), [part.reach; 4]);
            child.set_unless_zero("radius", corners.grown(part.reach));
            child.fields.extend(
                part.fields.into_iter().chain(part.blend.map(|blend| ("blend".into(), blend.into()))),
            );
            node.children.push(child);
        }
        if parts.is_sorted_by(|a, b| a.rank() < b.rank()) && parts.iter().all(|part| part.reach == 0.0) {
            node.fields.extend(parts.into_iter().flat_map(|part| part.fields));
        } else {
            self.give_style(node, layer, parts.iter().map(|part| part.in_style(&corners)).collect());
        }
        over
    }

    /// Layers that look alike share a style.
    pub(super) fn give_style(&mut self, node: &mut Node, layer: &Layer<'a>, parts: Json) {
        let style =
            json!({ "sections": { "look": parts }, "states": { "Normal": [{ "sections": ["look"] }] } });
        let name = self.project.document("styles", &snake_case(layer.name()), &style);
        node.set("style", name);
    }

    /// Back to front, unless the layer has something that no part can draw.
    fn parts(
        &mut self,
        node: &Node,
        layer: &Layer<'a>,
        corners: &Corners,
        over: &mut Vec<Node>,
    ) -> Option<Vec<Part>> {
        let (fills, strokes) = (layer.shown("fillPaints"), layer.strokes());
        let widths = layer.stroke_widths();
        let is_by_side = widths != [widths[0]; 4];
        let is_dashed = layer.get("dashPattern").items().next().is_some();
        let is_plain_stroke =
            |paint: &Value<'_>| is_solid(*paint) && !is_dashed && !(is_by_side && corners.radii != [0.0; 4]);
        if !strokes.iter().all(is_plain_stroke) || !effects_of(layer, "INNER_SHADOW").is_empty() {
            return None;
        }

        let mut parts = Vec::new();
        let shadows = effects_of(layer, "DROP_SHADOW");
        if fills.is_empty() && !shadows.is_empty() && !strokes.is_empty() {
            return None;
        }
        for effect in shadows.iter().filter(|_| !fills.is_empty()) {
            let spread = effect.get("spread").number().unwrap_or(0.0) * layer.scale;
            let stroke = if strokes.is_empty() { 0.0 } else { widths[0] * layer.stroke_outside() };
            let shadow = self.shadow(layer, *effect);
            let style = layer.style("effects", self.document).filter(|_| {
                shadows.len() == 1 && spread + stroke == 0.0 && fills.len() == 1 && strokes.is_empty()
            });
            // A style's part cannot take a whole shadow from a token, so this is for a look that needs no style.
            let token = style.and_then(|style| self.style_token(style, &shadow));
            parts.push(Part::new("shadow", token.unwrap_or(shadow), spread + stroke));
        }
        for &paint in &fills {
            let mut part = match paint.get("type").text() {
                "IMAGE" => {
                    let Some(image) = self.image(layer, paint) else { continue };
                    Part {
                        fields: self.image_fields(layer, paint, &image)?,
                        ..Part::new("image", Json::Null, 0.0)
                    }
                }
                _ => Part::new("fill", self.fill(layer, paint)?, 0.0),
            };
            self.note_filters(layer, paint);
            part.blend = self.blend(layer, paint.get("blendMode").text());
            parts.push(part);
        }
        for (number, &paint) in (1..).zip(&strokes) {
            let color = self.styled_color(layer, "strokePaints", paint);
            let blend = self.blend(layer, paint.get("blendMode").text());
            if is_by_side {
                over.extend(stroked_sides(node, layer, number, &color));
                continue;
            }
            let width =
                self.token_for(layer, "BORDER_TOP_WEIGHT", widths[0]).unwrap_or_else(|| pixels(widths[0]));
            let border = json!({ "width": width, "color": color });
            if layer.stroke_outside() == 0.0 && self.is_stroke_covered(layer) {
                let mut child = node.cover(&format!("Stroke {number}"), [0.0; 4]);
                child.set_unless_zero("radius", corners.spelled.clone());
                child.set("border", border);
                child.set("click_through", true);
                over.push(child);
            } else {
                parts.push(Part { blend, ..Part::new("border", border, widths[0] * layer.stroke_outside()) });
            }
        }
        Some(parts)
    }

    /// Whether a layer inside a frame reaches its stroke, which Figma draws over that. An instance goes by its
    /// component, so that both have the same elements.
    fn is_stroke_covered(&self, layer: &Layer<'a>) -> bool {
        let entries = &self.document.entries;
        let frame = &entries[layer.main.unwrap_or(layer.source)];
        let [width, height] = frame.record.get("size").numbers().unwrap_or_default();
        let stroke = frame.record.get("strokeWeight").number().unwrap_or(0.0);
        frame.children.iter().any(|child| {
            let mut child = Layer::default().with(entries[*child].record);
            child.read_geometry();
            let [least, most] = child.bounds();
            least.min_element() < stroke || most.x > width - stroke || most.y > height - stroke
        })
    }

    pub(super) fn note_filters(&mut self, layer: &Layer<'a>, paint: Value<'a>) {
        let filters = paint.get("paintFilter").or(paint.get("filterColorAdjust"));
        if filters.fields().any(|(_, amount)| amount.number().is_some_and(|amount| amount.abs() > 0.005)) {
            self.lose(layer, "the colour adjustments of its image are left out");
        }
    }
}

/// A thin box for each side of a layer that has a stroke of its own width.
fn stroked_sides(node: &Node, layer: &Layer<'_>, number: usize, color: &Json) -> Vec<Node> {
    const SIDES: [(&str, &str, &str); 4] = [
        ("Top", "bottom", "layout.height"),
        ("Right", "left", "layout.width"),
        ("Bottom", "top", "layout.height"),
        ("Left", "right", "layout.width"),
    ];
    let widths = layer.stroke_widths();
    let reach = widths.map(|width| width * layer.stroke_outside());
    let side = |((name, opposite, size), width): ((&str, &str, &str), f32)| {
        let mut child = node.cover(&format!("{name} stroke {number}"), reach);
        child
            .fields
            .get_mut("layout.anchors")
            .and_then(Json::as_object_mut)
            .map(|anchors| anchors.shift_remove(opposite));
        child.set(size, pixels(width));
        child.set("fill", color.clone());
        child
    };
    SIDES.into_iter().zip(widths).filter(|(_, width)| *width > 0.0).map(side).collect()
}
