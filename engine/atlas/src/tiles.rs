//! Splits a large image into entries, so that it needs no larger page.

use quoin_formats::internal::Blocks;

use crate::{Area, PageFormat};

/// About how many texels a side a tile has. Tiles of one size pack without waste.
const TILE: u32 = 512;

/// Where an entry lies in a copy of an image.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    /// Its texels.
    pub area: Area,
    /// The part of those that it draws. The rest is there to be filtered with.
    pub drawn: Area,
}

/// One piece for an area of up to half a page. Tiles overlap by a texel, so that filtering shows no seam.
pub fn tiles(all: Area, format: PageFormat, page_size: u32) -> impl Iterator<Item = Piece> {
    let room = page_size / page_size.div_ceil(TILE);
    // A tile's room also has to hold its gutter, or the rest of the blocks that its edges cut through.
    let step = if format == PageFormat::Blocks { room / Blocks::SIDE * Blocks::SIDE - 8 } else { room - 3 };
    let step = if all.size.iter().all(|side| *side <= page_size / 2) { page_size } else { step };
    let starts = move |axis: usize| (all.origin[axis]..all.end(axis)).step_by(step as usize);
    starts(1).flat_map(move |y| starts(0).map(move |x| [x, y])).map(move |start| {
        let end = [0, 1].map(|axis| (start[axis] + step).min(all.end(axis)));
        let area = Area::between(
            [0, 1].map(|axis| start[axis].saturating_sub(1).max(all.origin[axis])),
            [0, 1].map(|axis| (end[axis] + 1).min(all.end(axis))),
        );
        Piece { area, drawn: Area::between(start, end) }
    })
}
