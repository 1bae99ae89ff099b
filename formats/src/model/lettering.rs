//! Lettering: a stack of effects that is painted into each glyph.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Color, Paint, Unknown, is_default};

/// One effect in a text style's lettering. Lengths are pixels at that style's size, and grow with the text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct LetteringLayer {
    /// What it draws.
    pub kind: LetteringKind,
    /// A colour or a gradient, which runs from the top of the capitals to the baseline. If absent, a fill takes the
    /// text's colour, a glow and a bevel's light are white, and the rest are black.
    #[serde(default, skip_serializing_if = "is_default")]
    pub paint: Option<Paint>,
    /// An image that is tiled over each letter, and multiplied by `paint` if there is one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub texture: Option<String>,
    /// What the texture's size is multiplied by; 1 if absent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub texture_scale: Option<f32>,
    /// A stroke's or a bevel's width, or how far the other kinds spread past the letters' edge.
    #[serde(default, skip_serializing_if = "is_default")]
    pub width: f32,
    /// Which side of the edge a stroke lies on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub position: StrokePosition,
    /// The shape that corners take as the edge moves.
    #[serde(default, skip_serializing_if = "is_default")]
    pub join: StrokeJoin,
    /// A shift to the right and down.
    #[serde(default, skip_serializing_if = "is_default")]
    pub offset: [f32; 2],
    /// How far its edges fade each way.
    #[serde(default, skip_serializing_if = "is_default")]
    pub blur: f32,
    /// The way that a bevel's light shines, in degrees: 0 is to the right and 90 down. 60 if absent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub angle: Option<f32>,
    /// The colour of a bevel's slopes that face away from the light; half black if absent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shade: Option<Color>,
    /// Leaves it out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

impl LetteringLayer {
    /// The way that a bevel's light shines, in degrees.
    pub fn angle(&self) -> f32 {
        self.angle.unwrap_or(60.0)
    }

    /// The colour of a bevel's dark slopes.
    pub fn shade(&self) -> Color {
        self.shade.unwrap_or(Color([0, 0, 0, 128]))
    }

    /// Its colour if it has no paint, in text of this colour.
    pub fn default_color(&self, text: Color) -> Color {
        match self.kind {
            _ if self.texture.is_some() => Color::WHITE,
            LetteringKind::Fill => text,
            LetteringKind::Glow | LetteringKind::InnerGlow | LetteringKind::Bevel => Color::WHITE,
            LetteringKind::Stroke | LetteringKind::Shadow | LetteringKind::InnerShadow => Color::BLACK,
        }
    }
}

/// What a layer of lettering draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LetteringKind {
    /// The letters themselves.
    #[default]
    Fill,
    /// A line along their edge.
    Stroke,
    /// A copy of them, shifted and blurred.
    Shadow,
    /// The shadow that their edge casts into them, as if they were cut out.
    InnerShadow,
    /// Light around them.
    Glow,
    /// Light from their edge inward.
    InnerGlow,
    /// A slope inside their edge, lit from one side.
    Bevel,
}

/// Which side of an edge a stroke lies on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum StrokePosition {
    /// Outside the letters.
    #[default]
    Outside,
    /// Half on each side.
    Center,
    /// Inside them.
    Inside,
}

/// How a stroke turns a corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum StrokeJoin {
    /// In an arc.
    #[default]
    Round,
    /// In a point, which is cut off where the corner is sharper than 30 degrees.
    Miter,
    /// With the point cut off.
    Bevel,
}
