//! The operators and blend modes of W3C's Compositing and Blending, on premultiplied colours.

use glam::{Vec3, Vec4};
use skrifa::color::CompositeMode::{self, *};

pub(super) fn composite(mode: CompositeMode, source: Vec4, backdrop: Vec4) -> Vec4 {
    let [outside_source, outside_backdrop] = [1.0 - source.w, 1.0 - backdrop.w];
    let [of_source, of_backdrop] = match mode {
        Clear => [0.0, 0.0],
        Src => [1.0, 0.0],
        Dest => [0.0, 1.0],
        SrcOver => [1.0, outside_source],
        DestOver => [outside_backdrop, 1.0],
        SrcIn => [backdrop.w, 0.0],
        DestIn => [0.0, source.w],
        SrcOut => [outside_backdrop, 0.0],
        DestOut => [0.0, outside_source],
        SrcAtop => [backdrop.w, outside_source],
        DestAtop => [outside_backdrop, source.w],
        Xor => [outside_backdrop, outside_source],
        Plus => [1.0, 1.0],
        _ if source.w <= 0.0 || backdrop.w <= 0.0 => [1.0, 1.0],
        _ => {
            let [above, below] = [source, backdrop].map(|color| (color.truncate() / color.w).min(Vec3::ONE));
            let overlap = blend(mode, above, below).extend(1.0) * source.w * backdrop.w;
            return source * outside_backdrop + backdrop * outside_source + overlap;
        }
    };
    (source * of_source + backdrop * of_backdrop).min(Vec4::ONE)
}

fn blend(mode: CompositeMode, above: Vec3, below: Vec3) -> Vec3 {
    let saturation = |color: Vec3| color.max_element() - color.min_element();
    let saturated = |color: Vec3, like: Vec3| {
        (color - color.min_element()) * saturation(like) / saturation(color).max(1e-6)
    };
    match mode {
        HslHue => with_luminosity(saturated(above, below), below),
        HslSaturation => with_luminosity(saturated(below, above), below),
        HslColor => with_luminosity(above, below),
        HslLuminosity => with_luminosity(below, above),
        _ => Vec3::from_array(std::array::from_fn(|channel| {
            blend_channel(mode, above[channel], below[channel])
        })),
    }
}

fn blend_channel(mode: CompositeMode, above: f32, below: f32) -> f32 {
    match mode {
        Multiply => above * below,
        Screen => above + below - above * below,
        Overlay => blend_channel(HardLight, below, above),
        Darken => above.min(below),
        Lighten => above.max(below),
        ColorDodge => (below / (1.0 - above).max(1e-6)).min(1.0),
        ColorBurn => 1.0 - ((1.0 - below) / above.max(1e-6)).min(1.0),
        HardLight if above <= 0.5 => 2.0 * above * below,
        HardLight => blend_channel(Screen, 2.0 * above - 1.0, below),
        SoftLight if above <= 0.5 => below - (1.0 - 2.0 * above) * below * (1.0 - below),
        SoftLight => {
            let lifted =
                if below <= 0.25 { ((16.0 * below - 12.0) * below + 4.0) * below } else { below.sqrt() };
            below + (2.0 * above - 1.0) * (lifted - below)
        }
        Difference => (above - below).abs(),
        Exclusion => above + below - 2.0 * above * below,
        _ => above,
    }
}

/// A colour made as light as another, and then pulled toward grey until it is within range.
fn with_luminosity(color: Vec3, like: Vec3) -> Vec3 {
    const WEIGHTS: Vec3 = Vec3::new(0.3, 0.59, 0.11);
    let (wanted, chroma) = (like.dot(WEIGHTS), color - color.dot(WEIGHTS));
    let room = [wanted / (-chroma.min_element()).max(1e-6), (1.0 - wanted) / chroma.max_element().max(1e-6)];
    chroma * room[0].min(room[1]).min(1.0) + wanted
}
