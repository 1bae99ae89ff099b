//! What a frame is drawn from: tables of quads, placements and clips, and the pool of glyphs and images.
//!
//! This crate knows nothing of elements. `quoin-ui` fills a scene, and hands it to a renderer as a [`DrawList`].
//! A game uses these types through `quoin-ui`.

#[allow(missing_docs, reason = "internal")]
mod bounds;
#[allow(missing_docs, reason = "internal")]
mod cursor;
#[allow(missing_docs, reason = "internal")]
mod gpu;
pub mod plain;
#[allow(missing_docs, reason = "internal")]
mod pool;
mod rect;
#[allow(missing_docs, reason = "internal, but for `DrawList`")]
mod scene;
pub mod simple;
#[allow(missing_docs, reason = "internal")]
mod table;

pub use rect::Rect;
pub use scene::DrawList;

/// What `quoin-ui` and `quoin-wgpu` share. None of it is promised to games.
#[doc(hidden)]
pub mod internal {
    pub use quoin_atlas::{Area, Page, PageFormat, Piece, Texels, array_layers, tiles};

    pub use crate::{
        bounds::Bounds,
        cursor::{Cursor, News},
        gpu::{Brush, Clip, Command, Frame, Occluder, Placement, Quad, Spec},
        plain::from_tables::{update_without_vertices, vertex_tables},
        pool::{
            Decoded, DecodedFiles, Entries, EntryContent, GlyphTexels, ImagePiece, PoolEntry, PoolError,
            PooledGlyph, Shelf,
        },
        rect::rounded_distance,
        scene::{Clips, Drawing, Geometry, Pipeline, Scene, commands_of, frame_of, occluders_of},
        table::Table,
    };
}
