//! A draw list as simple triangles: a position, a colour and a texture coordinate, for an engine with no shader of Quoin's.
//!
//! Round corners, shadows and text become small pictures on ordinary RGBA textures, and clips are cut into the
//! geometry. `docs/hosts/triangles.md` says how to draw it, and what is lost.
//!
//! ```
//! use quoin_ui::{Ui, formats::Element, simple::{Mesh, Textures}};
//!
//! let (mut ui, mut mesh, mut textures) = (Ui::default(), Mesh::default(), Textures::default());
//! let root = ui.push_tree(Element::new("root"))?;
//! ui.set(root, "fill", "#101820")?;
//!
//! // Each frame:
//! ui.update([640, 360]);
//! mesh.update(ui.draw_list(), &mut textures);
//! for upload in textures.take_uploads(false) {
//!     // Make texture `upload.texture` if it is new, and copy the rectangle into it.
//!     assert_eq!(upload.picture.size(), [2048, 2048]);
//! }
//! for call in mesh.calls() {
//!     // Draw these with `call.texture`.
//!     assert_eq!(mesh.indices()[call.indices.start as usize..call.indices.end as usize].len(), 6);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod boxes;
mod clipping;
mod fills;
mod glyph_shading;
mod glyphs;
mod layout;
mod masks;
mod mesh;
mod polygon;
mod shading;
mod tessellator;
mod textures;

use std::{ops::Range, sync::Arc};

use bytemuck::{Pod, Zeroable};
use quoin_formats::Blend;

pub use self::{
    mesh::Mesh,
    textures::{Textures, Upload},
};

/// A corner of a triangle. What is drawn is the colour times the texture.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Vertex {
    /// Pixels from the target's top left corner.
    pub position: [f32; 2],
    /// Red, green, blue and alpha, premultiplied.
    pub color: [u8; 4],
    /// From 0 to 1, with the texture's first row at 0.
    pub uv: [f32; 2],
}

/// What a draw call samples.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Texture {
    /// One of the [`Textures`], by its number.
    Pooled(u32),
    /// The one that the game gave this name.
    Slot(Arc<str>),
}

/// One draw call.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Call {
    /// Its part of [`Mesh::indices`].
    pub indices: Range<u32>,
    /// What it samples.
    pub texture: Texture,
    /// How it blends. This is never `Add`, which is `Normal` with no alpha.
    pub blend: Blend,
    /// The left, top, width and height outside which it must not draw.
    pub scissor: [u32; 4],
}
