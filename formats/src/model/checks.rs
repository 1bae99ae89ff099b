use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Unknown, is_default, whole_numbers};

/// What `quoin check` holds a project to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Checks {
    /// The least ratio of contrast between text and a plain fill, as WCAG 2 measures it; 4.5 if absent. Text of 24
    /// pixels or more needs two thirds of it.
    #[serde(skip_serializing_if = "is_default")]
    pub min_contrast: Option<f32>,
    /// The most draw calls that a screen may take; 16 if absent.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "whole_numbers")]
    pub max_draw_calls: Option<u32>,
    /// The most MiB of textures that the GPU may allocate to show a screen; 64 if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub max_texture_mib: Option<f32>,
    /// Whether the game draws simple triangles, so that what those lose is reported.
    #[serde(skip_serializing_if = "is_default")]
    pub simple_host: bool,
    /// Rules that are not checked at all.
    #[serde(skip_serializing_if = "is_default")]
    pub off: Vec<String>,
    /// By screen, and then by element's id, the rules that are not checked there.
    #[serde(skip_serializing_if = "is_default")]
    pub silenced: BTreeMap<String, BTreeMap<String, Vec<String>>>,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

impl Checks {
    /// The least ratio of contrast.
    pub fn min_contrast(&self) -> f32 {
        self.min_contrast.unwrap_or(4.5)
    }

    /// The most draw calls.
    pub fn max_draw_calls(&self) -> u32 {
        self.max_draw_calls.unwrap_or(16)
    }

    /// The most MiB of textures.
    pub fn max_texture_mib(&self) -> f32 {
        self.max_texture_mib.unwrap_or(64.0)
    }
}
