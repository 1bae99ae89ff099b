//! The font libraries. Each module uses one, and none shows in a public signature, so that any of them
//! can be replaced alone.

pub(crate) mod closure;
pub(crate) mod colr;
pub(crate) mod guard;
pub(crate) mod hinting;
mod joining;
pub(crate) mod kerning;
pub(crate) mod outlines;
pub(crate) mod patches;
mod patterns;
pub(crate) mod pictures;
mod plain;
mod sfnt;
pub(crate) mod shaping;
pub(crate) mod soundness;
pub(crate) mod strip;
pub(crate) mod subset;
pub(crate) mod svg;
mod symbol_map;
pub(crate) mod tables;
mod varied_pairs;
