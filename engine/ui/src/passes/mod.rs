//! The work of a frame. Each pass is a function whose arguments are the parts of the UI that it touches.
//!
//! When the clock moves, `animate`, `blend_looks`, `glide` and `typing` run. An update then runs `bind` and `style` for each unresolved
//! node, and after them `layout`, `place` and `paint`.

pub(crate) mod animate;
pub(crate) mod bind;
pub(crate) mod blend_looks;
pub(crate) mod glide;
pub(crate) mod joints;
pub(crate) mod layout;
pub(crate) mod paint;
pub(crate) mod place;
pub(crate) mod style;
pub(crate) mod track;
pub(crate) mod typing;
mod when;
