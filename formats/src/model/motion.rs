//! Keyframe animations, transitions and easing.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Unknown, is_default};

/// How an element comes, goes and moves, with no animation written for it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Motion {
    /// How it appears. On a screen's root, that is the screen's transition. A row does so only when its item is new.
    #[serde(skip_serializing_if = "is_default")]
    pub enter: Entrance,
    /// How it goes when it is hidden, closed or removed.
    #[serde(skip_serializing_if = "is_default")]
    pub exit: Entrance,
    /// Whether it slides to a new place in its parent, as a row does when its list is sorted.
    #[serde(skip_serializing_if = "is_default")]
    pub glide: bool,
    /// How long each of those takes; 0.25 if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub seconds: Option<f32>,
    /// Letters a second at which its text appears; all at once if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub typing_speed: Option<f32>,
    /// The clock that it and all inside it follow; its parent's if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub clock: Option<Clock>,
    /// How the changes under `when` come and go, for it and all inside it; as its parent says if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub transition: Option<Transition>,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

impl Motion {
    /// How long coming, going and gliding take.
    pub fn seconds(&self) -> f32 {
        self.seconds.unwrap_or(0.25)
    }
}

/// A ready-made way to come or go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Entrance {
    /// At once.
    #[default]
    None,
    /// It fades.
    Fade,
    /// It fades, and is smaller while it is faint.
    Zoom,
    /// It slides from or to the left, by its own width.
    Left,
    /// The same on the right.
    Right,
    /// It slides from or to the top, by its own height.
    Top,
    /// The same at the bottom.
    Bottom,
}

/// One of the two clocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Clock {
    /// It always runs.
    #[default]
    Ui,
    /// It slows down and stops with the game.
    Game,
}

/// Properties that change over time. It lasts until its last key.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Animation {
    /// What follows its end.
    #[serde(skip_serializing_if = "is_default")]
    pub repeat: Repeat,
    /// One for each property.
    pub tracks: Vec<Track>,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// What follows the end of an animation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Repeat {
    /// Its last values stay.
    #[default]
    Once,
    /// It starts again.
    Loop,
    /// It runs backward, and then starts again.
    Alternate,
}

/// The keys of one property.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Track {
    /// An element's id; the element that holds the animation if absent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub element: Option<String>,
    /// The property's path, such as `opacity` or `transform.translate`.
    pub property: String,
    /// In order of time.
    pub keys: Vec<Keyframe>,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// A value at a time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Keyframe {
    /// Seconds from the start.
    pub at: f32,
    /// Numbers and colours blend, and other values jump. If absent, what the property is when the animation starts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub value: Option<Value>,
    /// The pace on the way here from the key before.
    #[serde(default, skip_serializing_if = "is_default")]
    pub easing: Easing,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// How a look turns into another.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "a transition, such as { \"seconds\": 0.15 }")]
#[non_exhaustive]
pub struct Transition {
    /// How long it takes.
    pub seconds: f32,
    /// Its pace.
    #[serde(default, skip_serializing_if = "is_default")]
    pub easing: Easing,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// The pace of a change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Easing {
    /// Even.
    #[default]
    Linear,
    /// Slow at first.
    In,
    /// Slow at last.
    Out,
    /// Slow at both ends.
    InOut,
    /// A little past the end, and back.
    Back,
    /// Swinging about the end.
    Elastic,
    /// Bouncing off the end.
    Bounce,
    /// All at once, at the end.
    Step,
    /// The two control points of a curve, as in CSS's `cubic-bezier`.
    Bezier([f32; 4]),
}

impl Easing {
    /// How far the change has come at this share of its time. It is exactly 0 at the start and 1 at the end.
    pub fn at(self, time: f32) -> f32 {
        if time <= 0.0 || time >= 1.0 {
            return time.clamp(0.0, 1.0);
        }
        let left = 1.0 - time;
        match self {
            Self::Linear => time,
            Self::In => time.powi(3),
            Self::Out => 1.0 - left.powi(3),
            Self::InOut if time < 0.5 => 4.0 * time.powi(3),
            Self::InOut => 1.0 - 4.0 * left.powi(3),
            Self::Back => 1.0 - left * left * (2.7 * left - 1.7),
            Self::Elastic => 1.0 - left.powi(4) * (time * 6.5 * std::f32::consts::PI).cos(),
            Self::Bounce => 1.0 - left * left * (time * time * 3.5 * std::f32::consts::PI).cos().abs(),
            Self::Step => 0.0,
            Self::Bezier([x1, y1, x2, y2]) => {
                let curve =
                    |a: f32, b: f32, t: f32| 3.0 * (1.0 - t) * t * ((1.0 - t) * a + t * b) + t.powi(3);
                let found = (2..22).fold(0.5, |t: f32, halvings| {
                    t + 0.5_f32.powi(halvings).copysign(time - curve(x1, x2, t))
                });
                curve(y1, y2, found)
            }
        }
    }
}

/// Those that take no numbers.
pub const NAMED_EASINGS: &[Easing] = &[
    Easing::Linear,
    Easing::In,
    Easing::Out,
    Easing::InOut,
    Easing::Back,
    Easing::Elastic,
    Easing::Bounce,
    Easing::Step,
];
