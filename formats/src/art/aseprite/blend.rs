//! The blend modes of layers, by the formulas of the W3C's "Compositing and Blending". Alpha is straight.

type Rgb = [f32; 3];

const NORMAL: u16 = 0;

/// `front`, faded by `opacity`, over `behind`.
pub(super) fn blended(mode: u16, behind: [u8; 4], front: [u8; 4], opacity: f32) -> [u8; 4] {
    if front[3] == 0 {
        return behind;
    }
    if mode == NORMAL && front[3] == 255 && opacity == 1.0 {
        return front;
    }
    let split = |[red, green, blue, alpha]: [u8; 4]| {
        ([red, green, blue].map(|value| f32::from(value) / 255.0), f32::from(alpha) / 255.0)
    };
    let (behind, behind_alpha) = split(behind);
    let (front, front_alpha) = split(front);
    let front_alpha = front_alpha * opacity;
    let alpha = front_alpha + behind_alpha * (1.0 - front_alpha);
    // Aseprite lets a mode take over as the two colours grow opaque, so that over nothing it is normal.
    let strength = 1.0 - (1.0 - behind_alpha) * (1.0 - behind_alpha * front_alpha);
    let color = mix(behind, mix(front, mixed(mode, behind, front), strength), front_alpha / alpha.max(1e-6));
    [color[0], color[1], color[2], alpha].map(|value| (value * 255.0).round() as u8)
}

fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    [0, 1, 2].map(|channel| from[channel] + (to[channel] - from[channel]) * share)
}

/// What two opaque colours come to.
fn mixed(mode: u16, behind: Rgb, front: Rgb) -> Rgb {
    let each = |blend: fn(f32, f32) -> f32| {
        [0, 1, 2].map(|channel| blend(behind[channel], front[channel]).clamp(0.0, 1.0))
    };
    match mode {
        1 => each(|behind, front| behind * front),
        2 => each(screen),
        3 => each(|behind, front| hard_light(front, behind)),
        4 => each(f32::min),
        5 => each(f32::max),
        6 => each(|behind, front| divide(behind, 1.0 - front)),
        7 => each(|behind, front| 1.0 - divide(1.0 - behind, front)),
        8 => each(hard_light),
        9 => each(soft_light),
        10 => each(|behind, front| (behind - front).abs()),
        11 => each(|behind, front| behind + front - 2.0 * behind * front),
        12 => with_luminosity(with_saturation(front, saturation(behind)), luminosity(behind)),
        13 => with_luminosity(with_saturation(behind, saturation(front)), luminosity(behind)),
        14 => with_luminosity(front, luminosity(behind)),
        15 => with_luminosity(behind, luminosity(front)),
        16 => each(|behind, front| behind + front),
        17 => each(|behind, front| behind - front),
        18 => each(divide),
        _ => front,
    }
}

fn screen(behind: f32, front: f32) -> f32 {
    behind + front - behind * front
}

fn divide(value: f32, by: f32) -> f32 {
    if value == 0.0 { 0.0 } else { (value / by).min(1.0) }
}

fn hard_light(behind: f32, front: f32) -> f32 {
    if front <= 0.5 { 2.0 * behind * front } else { screen(behind, 2.0 * front - 1.0) }
}

fn soft_light(behind: f32, front: f32) -> f32 {
    if front <= 0.5 {
        return behind - (1.0 - 2.0 * front) * behind * (1.0 - behind);
    }
    let lit = if behind <= 0.25 { ((16.0 * behind - 12.0) * behind + 4.0) * behind } else { behind.sqrt() };
    behind + (2.0 * front - 1.0) * (lit - behind)
}

fn least_and_most([red, green, blue]: Rgb) -> (f32, f32) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

fn luminosity([red, green, blue]: Rgb) -> f32 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn saturation(color: Rgb) -> f32 {
    let (least, most) = least_and_most(color);
    most - least
}

fn with_saturation(color: Rgb, saturation: f32) -> Rgb {
    let (least, most) = least_and_most(color);
    color.map(|value| (value - least) * saturation / (most - least).max(1e-6))
}

/// A colour that would leave the range is drawn towards the grey of that luminosity.
fn with_luminosity(color: Rgb, wanted: f32) -> Rgb {
    let shift = wanted - luminosity(color);
    let color = color.map(|value| value + shift);
    let kept = match least_and_most(color) {
        (least, _) if least < 0.0 => wanted / (wanted - least),
        (_, most) if most > 1.0 => (1.0 - wanted) / (most - wanted),
        _ => 1.0,
    };
    mix([wanted; 3], color, kept)
}
