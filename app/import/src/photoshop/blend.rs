//! Photoshop's blend modes.

use glam::Vec3;

use super::raster::Rgba;

/// A mode's key in a layer's record, its key in an effect's settings, its name, and what it makes of the colour behind
/// and its own.
pub struct Blend(&'static [u8; 4], &'static str, pub &'static str, fn(Vec3, Vec3) -> Vec3);

fn each(back: Vec3, own: Vec3, blend: fn(f32, f32) -> f32) -> Vec3 {
    Vec3::new(blend(back.x, own.x), blend(back.y, own.y), blend(back.z, own.z))
}

fn burn(back: f32, own: f32) -> f32 {
    if back >= 1.0 { 1.0 } else { 1.0 - ((1.0 - back) / own).min(1.0) }
}

fn dodge(back: f32, own: f32) -> f32 {
    if back <= 0.0 { 0.0 } else { (back / (1.0 - own)).min(1.0) }
}

fn hard_light(back: f32, own: f32) -> f32 {
    if own <= 0.5 { 2.0 * back * own } else { 1.0 - 2.0 * (1.0 - back) * (1.0 - own) }
}

fn soft_light(back: f32, own: f32) -> f32 {
    back + (2.0 * own - 1.0) * if own <= 0.5 { back * (1.0 - back) } else { back.sqrt() - back }
}

fn vivid_light(back: f32, own: f32) -> f32 {
    match own {
        0.0 | 1.0 => own,
        ..=0.5 => burn(back, 2.0 * own),
        _ => dodge(back, 2.0 * own - 1.0),
    }
}

fn luminosity(color: Vec3) -> f32 {
    color.dot(Vec3::new(0.3, 0.59, 0.11))
}

fn with_luminosity(color: Vec3, wanted: f32) -> Vec3 {
    let away = color - luminosity(color);
    let room = (wanted / (-away.min_element()).max(1e-6)).min((1.0 - wanted) / away.max_element().max(1e-6));
    wanted + away * room.min(1.0)
}

/// `color`, as saturated as `other`.
fn with_saturation(color: Vec3, other: Vec3) -> Vec3 {
    let range = |color: Vec3| color.max_element() - color.min_element();
    (color - color.min_element()) * range(other) / range(color).max(1e-6)
}

static MODES: [Blend; 27] = [
    Blend(b"norm", "Nrml", "Normal", |_, own| own),
    Blend(b"diss", "Dslv", "Dissolve", |_, own| own),
    Blend(b"dark", "Drkn", "Darken", Vec3::min),
    Blend(b"mul ", "Mltp", "Multiply", |back, own| back * own),
    Blend(b"idiv", "CBrn", "Color Burn", |back, own| each(back, own, burn)),
    Blend(b"lbrn", "linearBurn", "Linear Burn", |back, own| back + own - 1.0),
    Blend(b"dkCl", "darkerColor", "Darker Color", |back, own| {
        if luminosity(own) < luminosity(back) { own } else { back }
    }),
    Blend(b"lite", "Lghn", "Lighten", Vec3::max),
    Blend(b"scrn", "Scrn", "Screen", |back, own| back + own - back * own),
    Blend(b"div ", "CDdg", "Color Dodge", |back, own| each(back, own, dodge)),
    Blend(b"lddg", "linearDodge", "Linear Dodge", |back, own| back + own),
    Blend(b"lgCl", "lighterColor", "Lighter Color", |back, own| {
        if luminosity(own) > luminosity(back) { own } else { back }
    }),
    Blend(b"over", "Ovrl", "Overlay", |back, own| each(own, back, hard_light)),
    Blend(b"sLit", "SftL", "Soft Light", |back, own| each(back, own, soft_light)),
    Blend(b"hLit", "HrdL", "Hard Light", |back, own| each(back, own, hard_light)),
    Blend(b"vLit", "vividLight", "Vivid Light", |back, own| each(back, own, vivid_light)),
    Blend(b"lLit", "linearLight", "Linear Light", |back, own| back + 2.0 * own - 1.0),
    Blend(b"pLit", "pinLight", "Pin Light", |back, own| back.min(2.0 * own).max(2.0 * own - 1.0)),
    Blend(b"hMix", "hardMix", "Hard Mix", |back, own| {
        each(back, own, |back, own| f32::from(back > 0.0 && back + own >= 0.999))
    }),
    Blend(b"diff", "Dfrn", "Difference", |back, own| (back - own).abs()),
    Blend(b"smud", "Xclu", "Exclusion", |back, own| back + own - 2.0 * back * own),
    Blend(b"fsub", "blendSubtraction", "Subtract", |back, own| back - own),
    Blend(b"fdiv", "blendDivide", "Divide", |back, own| back / own.max(Vec3::splat(1e-6))),
    Blend(b"hue ", "H", "Hue", |back, own| with_luminosity(with_saturation(own, back), luminosity(back))),
    Blend(b"sat ", "Strt", "Saturation", |back, own| {
        with_luminosity(with_saturation(back, own), luminosity(back))
    }),
    Blend(b"colr", "Clr", "Color", |back, own| with_luminosity(own, luminosity(back))),
    Blend(b"lum ", "Lmns", "Luminosity", |back, own| with_luminosity(back, luminosity(own))),
];

impl Blend {
    pub fn normal() -> &'static Self {
        &MODES[0]
    }

    /// Pass Through counts as Normal.
    pub fn of_layer(key: [u8; 4]) -> &'static Self {
        MODES.iter().find(|mode| *mode.0 == key).unwrap_or(Self::normal())
    }

    /// Newer files spell every key out, as in `colorBurn`.
    pub fn of_effect(key: &str) -> &'static Self {
        MODES
            .iter()
            .find(|mode| mode.1 == key || mode.2.replace(' ', "").eq_ignore_ascii_case(key))
            .unwrap_or(Self::normal())
    }

    pub fn is_normal(&self) -> bool {
        self.0 == b"norm"
    }

    /// The value of an element's `blend` that does the same over what is opaque.
    pub fn twin(&self) -> Option<&'static str> {
        let twins = [(b"mul ", "multiply"), (b"scrn", "screen"), (b"lddg", "add"), (b"fsub", "subtract")];
        twins.into_iter().find(|(key, _)| *key == self.0).map(|(_, twin)| twin)
    }

    /// What such an element makes of the colour behind it. It fades before it is cut to the range of colours, where
    /// Photoshop's layer fades after.
    pub fn by_twin(&self, own: Rgba, back: Rgba) -> Vec3 {
        let behind = back.truncate() * back.w;
        behind.lerp(self.3(behind, own.truncate()), own.w).clamp(Vec3::ZERO, Vec3::ONE)
    }

    /// The colour that, laid plainly over `back`, looks as `own` does in this mode.
    pub fn flattened(&self, own: Rgba, back: Rgba) -> Rgba {
        if self.is_normal() || own.w == 0.0 {
            return own;
        }
        let blended = self.3(back.truncate(), own.truncate()).clamp(Vec3::ZERO, Vec3::ONE);
        own.truncate().lerp(blended, back.w).extend(own.w)
    }
}
