use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Color, Unknown, is_default, whole_numbers};

/// What an emitter gives off. Each particle starts somewhere in the element, and shows the element's image or else a dot.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Particles {
    /// Particles a second, while the element is `playing`; 20 if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub rate: Option<f32>,
    /// Particles that come at once when it appears, and at each `burst` action.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "whole_numbers")]
    pub burst: u16,
    /// Seconds that each lasts; 1 if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub life: Option<f32>,
    /// The least and the greatest speed at the start, in pixels a second; 40 to 120 if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub speed: Option<[f32; 2]>,
    /// The way that they set off, in degrees clockwise from the top.
    #[serde(skip_serializing_if = "is_default")]
    pub direction: f32,
    /// The angle around that which they fan out in; 360 if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub spread: Option<f32>,
    /// What their speed gains in each second, to the right and down.
    #[serde(skip_serializing_if = "is_default")]
    pub gravity: [f32; 2],
    /// A particle's width at its start and at its end; 8 and 8 if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub size: Option<[f32; 2]>,
    /// The most degrees that one turns in a second, either way.
    #[serde(skip_serializing_if = "is_default")]
    pub spin: f32,
    /// Its colour at the start; white if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub color: Option<Color>,
    /// Its colour at the end; the same, faded out, if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub end_color: Option<Color>,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}
