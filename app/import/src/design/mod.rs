//! What the importers of Figma and Photoshop files share: elements while they are made, fonts and text.

mod fonts;
mod lettering;
mod node;
mod text;

pub use self::{
    fonts::{Fonts, Typeface, WantedFont},
    lettering::{give_lettering, stroke_position},
    node::{Fields, Node, anchor, color, fraction, nested, offset, pixels, sides},
    text::{Capitals, Paragraph, Run, Script},
};
