//! The font libraries, one to a module, so that any of them can be replaced alone.

pub(crate) mod outlines;
pub(crate) mod shaping;
pub(crate) mod tables;
