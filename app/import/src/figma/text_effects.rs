//! The paints and effects of a text: as the effects of its font where those suffice, and else as lettering.

use quoin_formats::internal::limits;
use serde_json::{Map, Value as Json, json};

use super::{Converter, boxes::effects_of, layer::Layer, paints::is_solid};
use crate::design::{Node, give_lettering, offset, pixels, stroke_position};

fn stroke_width(layer: &Layer<'_>) -> f32 {
    layer.stroke_widths()[0].min(limits::EFFECT)
}

impl<'a> Converter<'a> {
    pub(super) fn text_effects(&mut self, node: &mut Node, layer: &Layer<'a>, size: f32) {
        let (fills, strokes) = (layer.shown("fillPaints"), layer.strokes());
        for &paint in &fills {
            self.blend(layer, paint.get("blendMode").text())
                .into_iter()
                .for_each(|blend| node.set("blend", blend));
        }
        let mut has_many_stops = false;
        for &paint in fills.iter().chain(&strokes).filter(|paint| !is_solid(**paint)) {
            match self.gradient(layer, paint) {
                None => self.lose(layer, "an image or a pattern in its letters is drawn as one colour"),
                Some(gradient) if gradient["angle"] != 90.0 => {
                    self.lose(layer, "its gradient runs across each letter, and not across the whole text");
                    has_many_stops = true;
                }
                Some(gradient) => has_many_stops |= gradient["stops"] != json!([]),
            }
        }
        // A font has one shadow and one outline, each in one colour, and a gradient of two.
        let needs_lettering = has_many_stops
            || [&fills, &strokes, &effects_of(layer, "DROP_SHADOW")].iter().any(|list| list.len() > 1)
            || strokes.iter().any(|paint| !is_solid(*paint))
            || !effects_of(layer, "INNER_SHADOW").is_empty();
        if needs_lettering {
            let layers = self.lettering(layer);
            give_lettering(node, layers, size, &mut self.project);
        } else {
            let effects = self.font_effects(layer);
            node.fields.extend((!effects.is_empty()).then(|| ("font.effects".into(), effects.into())));
        }
    }

    fn font_effects(&mut self, layer: &Layer<'a>) -> Map<String, Json> {
        let mut effects = Map::new();
        for paint in layer.shown("fillPaints") {
            effects.extend(
                self.gradient(layer, paint).map(|gradient| ("gradient".into(), gradient["to"].clone())),
            );
        }
        for paint in layer.strokes() {
            let (width, color) = (stroke_width(layer), self.styled_color(layer, "strokePaints", paint));
            effects.insert("outline".into(), json!({ "width": pixels(width), "color": color }));
            // Our outline lies outside, so the letters are thinned by what lay inside them.
            if layer.stroke_outside() < 1.0 {
                effects.insert("weight".into(), offset(width * (layer.stroke_outside() - 1.0)));
            }
        }
        effects.extend(
            effects_of(layer, "DROP_SHADOW")
                .iter()
                .map(|shadow| ("shadow".into(), self.shadow(layer, *shadow))),
        );
        effects
    }

    /// From back to front.
    fn lettering(&self, layer: &Layer<'a>) -> Vec<Json> {
        let shadows = |field, kind: &'static str| {
            effects_of(layer, field).into_iter().map(move |effect| {
                let shadow = self.shadow(layer, effect);
                json!({ "kind": kind, "paint": shadow["color"], "blur": shadow["blur"], "offset": shadow["offset"] })
            })
        };
        let paint = |paint| match is_solid(paint) {
            true => self.spelled_color(layer, paint),
            false => self.gradient(layer, paint).unwrap_or_else(|| "#000000".into()),
        };
        let fills = match layer.shown("fillPaints")[..] {
            // The colours of its runs then show.
            [only] if is_solid(only) => vec![json!({ "kind": "fill" })],
            ref fills => fills.iter().map(|own| json!({ "kind": "fill", "paint": paint(*own) })).collect(),
        };
        let (width, position) = (pixels(stroke_width(layer)), stroke_position(layer.stroke_outside()));
        let strokes = layer.strokes().into_iter();
        let strokes = strokes.map(
            |own| json!({ "kind": "stroke", "paint": paint(own), "width": width, "position": position }),
        );
        shadows("DROP_SHADOW", "shadow")
            .chain(fills)
            .chain(shadows("INNER_SHADOW", "inner_shadow"))
            .chain(strokes)
            .collect()
    }
}
