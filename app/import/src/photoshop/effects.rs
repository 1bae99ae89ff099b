//! Layer effects: what a layer has, and how they are drawn into its picture.

use glam::Vec2;
use serde_json::Value;

use super::{
    blend::Blend,
    descriptor::{items, number},
    file::Layer,
    paint::Paint,
    raster::{Area, Plane, Point, Raster, Rgba, faded, over, premultiplied, unpremultiplied},
    reader::Read,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    DropShadow,
    OuterGlow,
    Overlay,
    InnerGlow,
    InnerShadow,
    Stroke,
    /// Only the stored composite says what these look like in a picture.
    Pattern,
    Satin,
    Bevel,
}

impl Kind {
    /// Whether it lies behind its layer.
    pub fn is_behind(self) -> bool {
        matches!(self, Self::DropShadow | Self::OuterGlow)
    }
}

/// Each effect's key, its key where a layer has several, and its name. They are drawn in this order.
const KINDS: [(&str, &str, &str, Kind); 10] = [
    ("DrSh", "dropShadowMulti", "drop shadow", Kind::DropShadow),
    ("OrGl", "", "outer glow", Kind::OuterGlow),
    ("patternFill", "", "pattern overlay", Kind::Pattern),
    ("GrFl", "gradientFillMulti", "gradient overlay", Kind::Overlay),
    ("SoFi", "solidFillMulti", "colour overlay", Kind::Overlay),
    ("ChFX", "", "satin", Kind::Satin),
    ("IrGl", "", "inner glow", Kind::InnerGlow),
    ("IrSh", "innerShadowMulti", "inner shadow", Kind::InnerShadow),
    ("FrFX", "frameFXMulti", "stroke", Kind::Stroke),
    ("ebbl", "", "bevel", Kind::Bevel),
];
/// Photoshop's own limits: on an effect's size, and on how many of one kind a layer has.
const LARGEST: f32 = 250.0;
const MOST_OF_A_KIND: usize = 10;

pub struct Effect {
    pub kind: Kind,
    pub name: &'static str,
    pub settings: Value,
    pub opacity: f32,
    /// How far it reaches from the edge.
    pub size: f32,
    /// The share of that which is solid.
    pub spread: f32,
    pub shift: Vec2,
    /// Where its light comes from, in degrees.
    pub light: f32,
}

/// Those of a layer that are switched on, back to front.
pub fn of(layer: &Layer<'_>, light: f32) -> Read<Vec<Effect>> {
    let all = [b"lmfx", b"lfx2", b"lfxs"].into_iter().find(|key| layer.block(key).is_some());
    let all = all
        .map(|key| layer.settings(key, 4))
        .transpose()?
        .flatten()
        .filter(|all| all["masterFXSwitch"] != false)
        .unwrap_or_default();
    let mut effects = Vec::new();
    for (one, several, name, kind) in KINDS {
        let own = all.get(one).into_iter().chain(items(&all[several]).iter().take(MOST_OF_A_KIND).rev());
        effects.extend(own.filter(|settings| settings["enab"] == true).map(|settings| {
            let degrees = if settings["uglg"] == true { light } else { number(&settings["lagl"], 0.0) };
            let distance = if kind == Kind::Satin {
                0.0
            } else {
                number(&settings["Dstn"], 0.0).clamp(0.0, 4.0 * LARGEST)
            };
            Effect {
                kind,
                name,
                opacity: (number(&settings["Opct"], 100.0) / 100.0).clamp(0.0, 1.0),
                size: number(settings.get("Sz").unwrap_or(&settings["blur"]), 0.0).clamp(0.0, LARGEST),
                spread: (number(&settings["Ckmt"], 0.0) / 100.0).clamp(0.0, 1.0),
                shift: Vec2::from_angle(-degrees.to_radians()) * -distance,
                light: degrees,
                settings: settings.clone(),
            }
        }));
    }
    Ok(effects)
}

/// How far past a layer's pixels its effects need room.
pub fn reach(effects: &[Effect]) -> i32 {
    effects
        .iter()
        .map(|effect| (effect.size + effect.shift.abs().max_element()).ceil() as i32 + 2)
        .max()
        .unwrap_or(0)
}

/// One effect, ready to be drawn at one side of a layer's edge.
struct Pass {
    coverage: Plane,
    shift: Point,
    paint: Paint,
    opacity: f32,
    blend: &'static Blend,
}

impl Pass {
    /// Adds it to a stack of passes that lies over `back`.
    fn add_to(&self, stack: Rgba, back: Rgba, [x, y]: Point) -> Rgba {
        let coverage = self.coverage.at([x - self.shift[0], y - self.shift[1]]) * self.opacity;
        if coverage < 1e-3 {
            return stack;
        }
        over(self.blend.flattened(faded(self.paint.at([x, y]), coverage), over(stack, back)), stack)
    }
}

impl Effect {
    /// The share of a stroke that lies outside the edge.
    pub fn outside(&self) -> f32 {
        match self.settings["Styl"].as_str() {
            Some("InsF" | "insetFrame") => 0.0,
            Some("CtrF" | "centeredFrame") => 0.5,
            _ => 1.0,
        }
    }

    /// What it covers outside a shape, and inside it.
    fn coverage(&self, shape: &Plane) -> [Option<Plane>; 2] {
        let hole = || shape.clone().mapped(|alpha| 1.0 - alpha);
        let cast =
            |plane: Plane| plane.dilated(self.size * self.spread).blurred(self.size * (1.0 - self.spread));
        let range = (number(&self.settings["Inpr"], 50.0) / 100.0).max(0.01);
        let glow = |plane: Plane| cast(plane).mapped(|alpha| (alpha / range).min(1.0));
        match self.kind {
            Kind::DropShadow => [Some(cast(shape.clone())), None],
            Kind::OuterGlow => [Some(glow(shape.clone())), None],
            Kind::Overlay | Kind::Pattern => [None, Some(Plane::of(Area::new([0, 0], [1, 1]), |_| 1.0))],
            Kind::InnerGlow if self.settings["glwS"] == "SrcC" => {
                [None, Some(glow(hole()).mapped(|alpha| 1.0 - alpha))]
            }
            Kind::InnerGlow => [None, Some(glow(hole()))],
            Kind::InnerShadow => [None, Some(cast(hole()))],
            Kind::Stroke => {
                let [outer, inner] = [self.outside(), 1.0 - self.outside()]
                    .map(|share| Some(self.size * share).filter(|width| *width > 0.0));
                let outside = || shape.clone().mapped(|alpha| f32::from(alpha < 0.1));
                [outer.map(|width| shape.clone().dilated(width)), inner.map(|width| outside().dilated(width))]
            }
            Kind::Satin | Kind::Bevel => [None, None],
        }
    }
}

/// A layer's pixels with their effects, as one plain picture that looks over `backdrop` as they do with their modes.
pub fn draw(content: &Raster, fill: f32, blend: &Blend, effects: &[Effect], backdrop: &Raster) -> Raster {
    let area = content.area.grown(reach(effects));
    let shape = Plane::of(area, |point| content.at(point).w);
    let mut sides = [Vec::new(), Vec::new()];
    for effect in effects {
        let box_of_gradient = if effect.settings["Algn"] == false { backdrop.area } else { content.area };
        for (passes, coverage) in sides.iter_mut().zip(effect.coverage(&shape)) {
            let Some(coverage) = coverage else { continue };
            let paint = Paint::read(&effect.settings, box_of_gradient).unwrap_or(Paint::UNKNOWN);
            let blend = Blend::of_effect(effect.settings["Md"].as_str().unwrap_or_default());
            passes.push(Pass {
                coverage,
                shift: effect.shift.to_array().map(|length| length.round() as i32),
                paint,
                opacity: effect.opacity,
                blend,
            });
        }
    }
    let [outside, inside] = sides;
    Raster::of(area, |point| {
        let (own, back) = (content.at(point), backdrop.at(point));
        let stacked = |passes: &[Pass], start: Rgba| {
            premultiplied(passes.iter().fold(start, |stack, pass| pass.add_to(stack, back, point)))
        };
        let inner =
            if own.w > 0.0 { stacked(&inside, blend.flattened(own.with_w(fill), back)) } else { Rgba::ZERO };
        // The layer knocks out what lies outside it, however faint its fill is.
        let outer = if own.w < 1.0 { stacked(&outside, Rgba::ZERO) } else { Rgba::ZERO };
        unpremultiplied(outer.lerp(inner, own.w))
    })
}
