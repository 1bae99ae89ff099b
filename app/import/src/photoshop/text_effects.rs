//! The layer effects of a text: as the effects of its font where those suffice, and else as lettering.

use glam::Vec4;
use quoin_formats::internal::limits;
use serde_json::{Map, Value, json};

use super::{
    Converter,
    descriptor::{items, number},
    effects::{Effect, Kind},
    file::Layer,
    paint::{self, Paint},
    raster::{Area, faded},
};
use crate::design::{Node, fraction, give_lettering, offset, pixels, stroke_position};

/// Photoshop's size of a blur, as ours.
const BLUR: f32 = 0.82;
/// A gradient is taken at this many places down a letter.
const SAMPLES: usize = 9;

/// An effect's colour at a share of the way down a text.
pub fn color_at(effect: &Effect, share: f32) -> Vec4 {
    const SIDE: i32 = 100;
    let paint = Paint::read(&effect.settings, Area::new([0, 0], [SIDE + 1, SIDE + 1]));
    let point = [SIDE / 2, (SIDE as f32 * share) as i32];
    paint.map_or(Vec4::ZERO, |paint| faded(paint.at(point), effect.opacity))
}

fn has_gradient(effect: &Effect) -> bool {
    effect.settings.get("Grad").is_some() && effect.settings["PntT"] != "SClr"
}

fn shift(effect: &Effect) -> [Value; 2] {
    effect.shift.to_array().map(|length| offset(length.clamp(-limits::EFFECT, limits::EFFECT)))
}

/// A font has one shadow, one glow and one outline, each in one colour, and a gradient of two.
fn needs_lettering(effects: &[Effect]) -> bool {
    effects.iter().enumerate().any(|(index, effect)| match effect.kind {
        Kind::InnerGlow | Kind::InnerShadow | Kind::Bevel => true,
        Kind::Overlay => items(&effect.settings["Grad"]["Clrs"]).len() > 2,
        Kind::Pattern | Kind::Satin => false,
        Kind::DropShadow | Kind::OuterGlow | Kind::Stroke => {
            has_gradient(effect) || effects[..index].iter().any(|other| other.kind == effect.kind)
        }
    })
}

impl Converter<'_> {
    pub(super) fn text_effects(&mut self, node: &mut Node, layer: &Layer<'_>, effects: &[Effect], size: f32) {
        for effect in effects {
            let is_downward = number(&effect.settings["Angl"], 90.0).to_radians().cos().abs() < 0.2
                && !matches!(effect.settings["Type"].as_str(), Some("Rdl" | "Angl" | "Dmnd"));
            if effect.kind == Kind::Satin || (effect.kind != Kind::Bevel && color_at(effect, 0.5).w == 0.0) {
                self.lose(layer, format!("its {} is left out, so that it stays text", effect.name));
            } else if has_gradient(effect) && !is_downward {
                self.lose(layer, format!("the gradient of its {} runs down each letter", effect.name));
            }
        }
        if needs_lettering(effects) {
            let (behind, others): (Vec<_>, Vec<_>) =
                effects.iter().partition(|effect| effect.kind.is_behind());
            let layers = |effects: Vec<&Effect>| {
                effects.into_iter().filter_map(|effect| self.lettering(effect)).collect::<Vec<_>>()
            };
            let layers = [layers(behind), vec![json!({ "kind": "fill" })], layers(others)].concat();
            give_lettering(node, layers, size, &mut self.project);
        } else {
            node.fields.extend(
                Some(self.font_effects(effects))
                    .filter(|kept| !kept.is_empty())
                    .map(|kept| ("font.effects".into(), kept.into())),
            );
        }
    }

    fn font_effects(&self, effects: &[Effect]) -> Map<String, Value> {
        let mut kept = Map::new();
        for effect in effects {
            let (color, width) = (self.spelled(color_at(effect, 1.0)), pixels(effect.size));
            match effect.kind {
                Kind::DropShadow => {
                    let blur = pixels(BLUR * effect.size);
                    kept.insert(
                        "shadow".into(),
                        json!({ "color": color, "blur": blur, "offset": shift(effect) }),
                    )
                }
                Kind::OuterGlow => kept.insert("glow".into(), json!({ "color": color, "width": width })),
                Kind::Stroke => {
                    kept.insert("weight".into(), offset(effect.size * (effect.outside() - 1.0)));
                    kept.insert("outline".into(), json!({ "color": color, "width": width }))
                }
                Kind::Overlay if has_gradient(effect) => kept.insert("gradient".into(), color),
                Kind::Overlay => kept.shift_remove("gradient"),
                _ => None,
            };
        }
        kept
    }

    fn lettering(&self, effect: &Effect) -> Option<Value> {
        let at = |share: f32| self.spelled(color_at(effect, share));
        let stop = |index| {
            Some(index as f32 / (SAMPLES - 1) as f32)
                .map(|share| json!({ "at": fraction(share), "color": at(share) }))
        };
        let paint = match has_gradient(effect) {
            true => {
                json!({ "from": at(0.0), "to": at(1.0), "angle": 90, "stops": Vec::from_iter((1..SAMPLES - 1).filter_map(stop)) })
            }
            false => at(0.5),
        };
        let cast = |kind: &str| {
            let [width, blur] =
                [effect.spread, BLUR * (1.0 - effect.spread)].map(|share| pixels(share * effect.size));
            json!({ "kind": kind, "paint": paint, "width": width, "blur": blur, "offset": shift(effect) })
        };
        Some(match effect.kind {
            Kind::DropShadow => cast("shadow"),
            Kind::OuterGlow => cast("glow"),
            Kind::InnerShadow => cast("inner_shadow"),
            Kind::InnerGlow => cast("inner_glow"),
            Kind::Overlay => json!({ "kind": "fill", "paint": paint }),
            Kind::Stroke => {
                let position = stroke_position(effect.outside());
                json!({ "kind": "stroke", "paint": paint, "width": pixels(effect.size), "position": position })
            }
            Kind::Bevel => {
                let [light, shade] = [["hglC", "hglO"], ["sdwC", "sdwO"]].map(|[color, opacity]| {
                    let opacity = number(&effect.settings[opacity], 50.0) / 100.0;
                    self.spelled(paint::color(&effect.settings[color]).extend(opacity))
                });
                let angle = offset((180.0 - effect.light).rem_euclid(360.0));
                json!({ "kind": "bevel", "paint": light, "shade": shade, "width": pixels(effect.size), "angle": angle })
            }
            Kind::Pattern | Kind::Satin => return None,
        })
    }
}
