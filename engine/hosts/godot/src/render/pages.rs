//! The pool's pages as texture arrays. Godot uploads whole layers, so an array has only the rows that are in use.

use godot::{
    classes::{Texture2DArray, image::Format},
    prelude::*,
};
use quoin_draw::internal::{Cursor, Frame, News, PageFormat};

use super::tables::{image, new_array};

const ROWS_STEP: u32 = 256;

struct PageArray {
    texture: Gd<Texture2DArray>,
    /// Its width, height and layers.
    shape: [u32; 3],
}

#[derive(Default)]
pub(super) struct Pages {
    cursor: Cursor,
    /// For each of [`PageFormat::ALL`].
    arrays: [Option<PageArray>; 3],
}

impl Pages {
    pub(super) fn textures(&self) -> [Variant; 3] {
        self.arrays
            .each_ref()
            .map(|array| array.as_ref().map_or(Variant::nil(), |array| array.texture.to_variant()))
    }

    /// Returns whether that took any new array.
    pub(super) fn follow(&mut self, frame: &Frame<'_>) -> bool {
        let news = self.cursor.advance(frame.pool_identity, frame.pool_revision);
        let each = self.arrays.iter_mut().zip(PageFormat::ALL);
        news != News::Nothing
            && each
                .map(|(array, format)| follow_format(array, format, frame, news))
                .filter(|is_new| *is_new)
                .count()
                > 0
    }
}

fn follow_format(array: &mut Option<PageArray>, format: PageFormat, frame: &Frame<'_>, news: News) -> bool {
    let pages = || frame.pool.pages().iter().filter(|page| page.format() == format);
    let Some(used_rows) = pages().map(|page| page.written().end(1)).max() else {
        return array.take().is_some();
    };
    let side = format.side(frame.pool.page_size());
    let shape = [side, used_rows.next_multiple_of(ROWS_STEP).min(side), frame.pool.layer_count(format)];
    let layer_of = |layer: u32| {
        let bytes = pages().find(|page| page.layer() == layer).map_or(&[][..], |page| page.texels().bytes());
        let stored = match format {
            PageFormat::Single => Format::R8,
            PageFormat::Color => Format::RGBA8,
            PageFormat::Blocks => Format::BPTC_RGBA,
        };
        image(
            [shape[0] as i32, shape[1] as i32],
            stored,
            (u64::from(shape[0] * shape[1]) * format.texel_bytes()) as usize,
            bytes,
        )
    };
    if let Some(array) = array.as_mut().filter(|array| array.shape == shape) {
        let changed = frame.page_changes(news).filter(|(page, _)| page.format() == format);
        let mut changed: Vec<_> = changed.map(|(page, _)| page.layer()).collect();
        changed.dedup();
        changed.into_iter().for_each(|layer| array.texture.update_layer(&layer_of(layer), layer as i32));
        return false;
    }
    *array = Some(PageArray { texture: new_array((0..shape[2]).map(layer_of)), shape });
    true
}
