//! What painters measure and draw with.

mod boxes;
mod canvas;
mod context;
mod crossings;
mod fitting;
mod glyphs;
mod images;
mod parts;
mod recording;
mod shapes;
mod spans;
mod text;

pub use self::{
    canvas::Canvas,
    context::Context,
    images::{ImageLook, Pooled},
    shapes::Corner,
    text::{GlyphBox, TextLayout},
};
pub(crate) use self::{canvas::Site, context::Subject};
