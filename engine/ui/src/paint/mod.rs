//! What painters measure and draw with.

mod boxes;
mod canvas;
mod context;
mod crossings;
mod fitting;
mod glyphs;
mod gradients;
mod image_layout;
mod images;
mod inserts;
mod letter_motion;
mod parts;
mod pictures;
mod recording;
mod shapes;
mod spans;
mod text;
mod text_passes;

pub use self::{
    canvas::Canvas,
    context::Context,
    image_layout::ImageLook,
    pictures::Pooled,
    shapes::Corner,
    text::{GlyphBox, TextLayout},
};
pub(crate) use self::{canvas::Site, context::Subject};
