//! The colours and gradients of fill layers and effects.

use std::f32::consts::TAU;

use color::{Hwb, Lab, OpaqueColor, Srgb};
use glam::{Vec2, Vec3};
use quoin_formats::internal::Ramp;
use serde_json::Value;

use super::{
    descriptor::{items, number},
    raster::{Area, Point, Rgba},
};

/// A colour in whichever model the designer picked it in.
pub fn color(settings: &Value) -> Vec3 {
    let read = |keys: [&str; 3]| {
        settings.get(keys[0]).map(|_| Vec3::from(keys.map(|key| number(&settings[key], 0.0))))
    };
    let rgb = if let Some(rgb) = read(["Rd", "Grn", "Bl"]) {
        rgb / 255.0
    } else if let Some(Vec3 { x: hue, y: saturation, z: brightness }) = read(["H", "Strt", "Brgh"]) {
        OpaqueColor::<Hwb>::new([hue, (100.0 - saturation) * brightness / 100.0, 100.0 - brightness])
            .convert::<Srgb>()
            .components
            .into()
    } else if let Some(lab) = read(["Lmnc", "A", "B"]) {
        OpaqueColor::<Lab>::new(lab.into()).convert::<Srgb>().components.into()
    } else if let Some(inks) = read(["Cyn", "Mgnt", "Ylw"]) {
        (1.0 - inks / 100.0) * (1.0 - number(&settings["Blck"], 0.0) / 100.0)
    } else if let Some(grey) = settings.get("Gry") {
        Vec3::splat(1.0 - number(grey, 0.0) / 100.0)
    } else {
        read(["redFloat", "greenFloat", "blueFloat"]).unwrap_or_default()
    };
    rgb.clamp(Vec3::ZERO, Vec3::ONE)
}

pub enum Paint {
    Solid(Vec3),
    Gradient(Box<Gradient>),
}

pub struct Gradient {
    colors: Ramp,
    opacities: Ramp,
    style: String,
    is_reversed: bool,
    centre: Vec2,
    /// From the centre to where it ends.
    reach: Vec2,
}

/// A stop's midpoint is where it is half way from the one before.
fn ramp(stops: &Value, value: impl Fn(&Value) -> Rgba) -> Ramp {
    let mut points = Vec::<(f32, Rgba)>::new();
    for stop in items(stops) {
        let (at, value) = (number(&stop["Lctn"], 0.0) / 4096.0, value(stop));
        let middle = |(start, from): (f32, Rgba)| {
            (start + (at - start) * number(&stop["Mdpn"], 50.0) / 100.0, from.midpoint(value))
        };
        points.extend(points.last().copied().map(middle).into_iter().chain([(at, value)]));
    }
    Ramp::new(points.into_iter().map(|(at, value)| (at, value.into())))
}

impl Paint {
    /// What stands in for a pattern or for noise, until the stored composite colours it.
    pub const UNKNOWN: Self = Self::Solid(Vec3::splat(0.5));

    /// A gradient spans `area`. There is none for a pattern, or for noise.
    pub fn read(settings: &Value, area: Area) -> Option<Self> {
        let Some(stops) = settings.get("Grad").filter(|_| settings["PntT"] != "SClr") else {
            return settings
                .get("Clr")
                .filter(|_| settings["PntT"] != "Ptrn")
                .map(|own| Self::Solid(color(own)));
        };
        let size = Vec2::from(area.size().map(|side| side as f32));
        let shift = Vec2::from(["Hrzn", "Vrtc"].map(|axis| number(&settings["Ofst"][axis], 0.0))) / 100.0;
        let direction = Vec2::from_angle(-number(&settings["Angl"], 90.0).to_radians());
        // It ends where its line through the centre leaves the box.
        let length = (size / direction.abs().max(Vec2::splat(1e-6))).min_element()
            * number(&settings["Scl"], 100.0)
            / 100.0;
        Some(Self::Gradient(Box::new(Gradient {
            colors: ramp(stops.get("Clrs")?, |stop| color(&stop["Clr"]).extend(1.0)),
            opacities: ramp(&stops["Trns"], |stop| Rgba::splat(1.0 - number(&stop["Opct"], 100.0) / 100.0)),
            style: settings["Type"].as_str().unwrap_or_default().to_owned(),
            is_reversed: settings["Rvrs"] == true,
            centre: Vec2::from(area.least.map(|edge| edge as f32)) + size * (0.5 + shift),
            reach: direction * (length / 2.0).max(0.01),
        })))
    }

    pub fn at(&self, point: Point) -> Rgba {
        let gradient = match self {
            Self::Solid(color) => return color.extend(1.0),
            Self::Gradient(gradient) => gradient,
        };
        let away = Vec2::from(point.map(|along| along as f32 + 0.5)) - gradient.centre;
        let own = Vec2::new(away.dot(gradient.reach), gradient.reach.perp_dot(away))
            / gradient.reach.length_squared();
        let share = match gradient.style.as_str() {
            "Rdl" | "radial" => own.length(),
            "Angl" | "angle" => (own.to_angle() / TAU).rem_euclid(1.0),
            "Rflc" | "reflected" => own.x.abs(),
            "Dmnd" | "diamond" => own.abs().element_sum(),
            _ => own.x.midpoint(1.0),
        };
        let share = if gradient.is_reversed { 1.0 - share } else { share };
        Rgba::from(gradient.colors.at(share)).with_w((1.0 - gradient.opacities.at(share)[0]).clamp(0.0, 1.0))
    }
}
