use std::{fmt, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Unknown, is_default};

/// Red, green, blue and straight alpha in sRGB, written `#rrggbb` or `#rrggbbaa`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(extend("pattern" = "^#([0-9a-fA-F]{6}|[0-9a-fA-F]{8})$"))]
pub struct Color(pub [u8; 4]);

impl Color {
    /// Opaque white, which leaves what it tints unchanged.
    pub const WHITE: Self = Self([255; 4]);
    /// Opaque black.
    pub const BLACK: Self = Self([0, 0, 0, 255]);

    /// Each channel multiplied by that of `tint`.
    #[must_use]
    #[inline]
    pub fn tinted(self, tint: Self) -> Self {
        Self(std::array::from_fn(|channel| multiply(self.0[channel], tint.0[channel])))
    }

    /// This share of the way to another. A colour that cannot be seen lends none of its hue.
    #[must_use]
    pub fn mixed(self, other: Self, share: f32) -> Self {
        let share = share.clamp(0.0, 1.0);
        let [own, others] = [(1.0 - share) * f32::from(self.0[3]), share * f32::from(other.0[3])];
        let toward = if own + others > 0.0 { others / (own + others) } else { share };
        Self(std::array::from_fn(|channel| {
            let [from, to] = [self.0[channel], other.0[channel]].map(f32::from);
            (from + (to - from) * if channel == 3 { share } else { toward }).round() as u8
        }))
    }

    /// Red, green and blue multiplied by alpha, then alpha.
    #[inline]
    pub fn premultiplied(self) -> [u8; 4] {
        let [red, green, blue, alpha] = self.0;
        [multiply(red, alpha), multiply(green, alpha), multiply(blue, alpha), alpha]
    }
}

fn multiply(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

impl FromStr for Color {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits =
            text.strip_prefix('#').filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
        match digits.map(|digits| (digits.len(), u32::from_str_radix(digits, 16))) {
            Some((6, Ok(rgb))) => Ok(Self((rgb << 8 | 0xff).to_be_bytes())),
            Some((8, Ok(rgba))) => Ok(Self(rgba.to_be_bytes())),
            _ => Err(format!("{text:?} is not a colour; write #rrggbb or #rrggbbaa")),
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match u32::from_be_bytes(self.0) {
            rgba if self.0[3] == 255 => write!(formatter, "#{:06x}", rgba >> 8),
            rgba => write!(formatter, "#{rgba:08x}"),
        }
    }
}

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Color> for String {
    fn from(color: Color) -> Self {
        color.to_string()
    }
}

/// What a shape is filled with.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Paint {
    /// One colour.
    Solid(Color),
    /// A blend between colours.
    Gradient(Box<Gradient>),
}

string_or_object!(
    Paint,
    Solid,
    Gradient,
    "a colour such as \"#ff8800\", or a gradient with \"from\" and \"to\""
);

impl Default for Paint {
    fn default() -> Self {
        Self::Solid(Color::default())
    }
}

/// A blend between colours.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Gradient {
    /// The colour at the start.
    pub from: Color,
    /// The colour at the end.
    pub to: Color,
    /// Its direction in degrees: 0 runs left to right, 90 top to bottom.
    #[serde(default, skip_serializing_if = "is_default")]
    pub angle: f32,
    /// How it spreads.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shape: GradientShape,
    /// Colours between the start and the end.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stops: Vec<GradientStop>,
    /// Where it starts, or its centre, in fractions of the box. With `end`, it takes the place of `angle`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub start: Option<[f32; 2]>,
    /// Where it ends, a point on its rim, or the way that a conic one starts in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub end: Option<[f32; 2]>,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// How a gradient spreads over its box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum GradientShape {
    /// From side to side, in its direction.
    #[default]
    Linear,
    /// From the centre to the ellipse that touches the sides.
    Radial,
    /// Clockwise about the centre, from its direction.
    Conic,
}

/// A colour inside a gradient.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GradientStop {
    /// Where it lies, from 0 to 1.
    pub at: f32,
    /// The colour there.
    pub color: Color,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// Colours along a line, premultiplied and from 0 to 1.
#[derive(Clone, Debug)]
pub struct Ramp(Vec<(f32, [f32; 4])>);

impl Ramp {
    /// From where each colour lies. Those at one place keep their order.
    pub fn new(stops: impl IntoIterator<Item = (f32, [f32; 4])>) -> Self {
        let mut stops: Vec<_> = stops.into_iter().collect();
        stops.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self(stops)
    }

    /// A gradient's colours, from 0 to 1.
    pub fn of(gradient: &Gradient) -> Self {
        let between = gradient.stops.iter().map(|stop| (stop.at, stop.color));
        let stops = [(0.0, gradient.from)].into_iter().chain(between).chain([(1.0, gradient.to)]);
        Self::new(
            stops.map(|(at, color)| (at, color.premultiplied().map(|channel| f32::from(channel) / 255.0))),
        )
    }

    /// The colour at a place. The first and the last go on for ever.
    pub fn at(&self, at: f32) -> [f32; 4] {
        let next = self.0.partition_point(|stop| stop.0 <= at);
        match (next.checked_sub(1).map(|before| self.0[before]), self.0.get(next)) {
            (Some((start, from)), Some((end, to))) => {
                let share = (at - start) / (end - start);
                std::array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * share)
            }
            (Some((_, color)), None) | (None, Some(&(_, color))) => color,
            (None, None) => [0.0; 4],
        }
    }
}
