//! What the importers of Figma and Photoshop files share: elements while they are made, fonts and text.

mod fonts;
mod node;
mod text;

pub use self::{
    fonts::{Fonts, Typeface, WantedFont},
    node::{Fields, Node, anchor, color, fraction, nested, offset, pixels, sides},
    text::{Capitals, Paragraph, Run, Script},
};
