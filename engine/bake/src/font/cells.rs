//! Gives every glyph a rectangle of the same size, for engines that cut a sheet by a grid.

use quoin_formats::{
    Channels, Picture, Raster,
    internal::{limits, paste, raster_channels},
};

use super::glyphs::Drawn;
use crate::Error;

/// The corners, from the pen, of a box around every glyph of a style.
fn bounds(style: &Drawn) -> [[i32; 2]; 2] {
    let boxes = style.font.glyphs.iter().zip(&style.indices).filter_map(|(glyph, index)| {
        let (size, corner) =
            (style.pictures[*index].as_ref()?.size(), glyph.offset.map(|side| side.round() as i32));
        Some([corner, [0, 1].map(|axis| corner[axis] + size[axis] as i32)])
    });
    let around = |[first, end]: [[i32; 2]; 2], [own, own_end]: [[i32; 2]; 2]| {
        [[0, 1].map(|axis| first[axis].min(own[axis])), [0, 1].map(|axis| end[axis].max(own_end[axis]))]
    };
    boxes.reduce(around).unwrap_or([[0, 0], [1, 1]])
}

/// Each character gets a picture of its own, even a space, with the pen at the same place in all those of a style.
pub(super) fn equalise(styles: &mut [Drawn]) -> Result<(), Error> {
    let all: Vec<_> = styles.iter().map(bounds).collect();
    let size =
        [0, 1].map(|axis| all.iter().map(|[first, end]| (end[axis] - first[axis]) as u32).max().unwrap_or(1));
    let count: usize = styles.iter().map(|style| style.indices.len()).sum();
    let texels = count as u64 * u64::from(size[0]) * u64::from(size[1]);
    if texels > limits::ATLAS_TEXELS {
        let cause = format!("equal cells would have {texels} texels; the limit is {}", limits::ATLAS_TEXELS);
        return Err(Error::Settings(cause));
    }
    for (style, [first, _]) in styles.iter_mut().zip(all) {
        let mut cells = Vec::new();
        for (glyph, index) in style.font.glyphs.iter_mut().zip(&style.indices) {
            let picture = style.pictures[*index].as_ref();
            let mut cell =
                Picture::blank(size, picture.map_or(raster_channels(style.font.kind), Picture::channels));
            if style.font.kind == Raster::Msdf && cell.channels() == Channels::Four {
                cell.fill([0, 0], size, [0, 0, 0, 255]);
            }
            if let Some(picture) = picture {
                paste(
                    &mut cell,
                    [0, 1].map(|axis| (glyph.offset[axis].round() as i32 - first[axis]) as u32),
                    picture,
                );
            }
            glyph.offset = first.map(|side| side as f32);
            cells.push(Some(cell));
        }
        style.indices = (0..cells.len()).collect();
        style.pictures = cells;
    }
    Ok(())
}
