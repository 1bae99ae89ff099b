//! A draw list's tables in one texture array. Godot uploads whole layers, so those are small.

use godot::{
    classes::{Image, Texture2DArray, image::Format},
    prelude::*,
};
use quoin_draw::internal::{Frame, News, array_layers};

/// In texels, each of which is a word. `shaders/tables.wgsl` has the same.
const LAYER_SIZE: [i32; 2] = [256, 64];
const LAYER_BYTES: usize = (LAYER_SIZE[0] * LAYER_SIZE[1]) as usize * 4;

/// Pads the bytes with zeros.
pub(super) fn image(size: [i32; 2], format: Format, length: usize, bytes: &[u8]) -> Gd<Image> {
    let mut data = PackedByteArray::from(&bytes[..bytes.len().min(length)]);
    data.resize(length);
    Image::create_from_data(size[0], size[1], false, format, &data).unwrap_or_else(Image::new_gd)
}

pub(super) fn new_array(layers: impl Iterator<Item = Gd<Image>>) -> Gd<Texture2DArray> {
    let mut array = Texture2DArray::new_gd();
    array.create_from_images(&layers.collect::<Array<_>>());
    array
}

#[derive(Default)]
pub(super) struct Tables {
    pub array: Option<Gd<Texture2DArray>>,
    /// The first layer of each table, and then the end of the last.
    first_layers: [usize; 7],
}

fn layer_of(bytes: &[u8], layer: usize) -> Gd<Image> {
    image(LAYER_SIZE, Format::RGBA8, LAYER_BYTES, bytes.get(layer * LAYER_BYTES..).unwrap_or_default())
}

impl Tables {
    /// The first word of the order, quads, brushes and placements, and of the specs and clips.
    pub(super) fn starts(&self) -> (Vector4i, Vector2i) {
        let [order, quads, brushes, placements, specs, clips, _] =
            self.first_layers.map(|layer| (layer * LAYER_BYTES / 4) as i32);
        (Vector4i::new(order, quads, brushes, placements), Vector2i::new(specs, clips))
    }

    /// Returns whether that took a new array.
    pub(super) fn follow(&mut self, frame: &Frame<'_>, news: News) -> bool {
        let tables = [frame.order, frame.quads, frame.brushes, frame.placements, frame.specs, frame.clips];
        let room = |table: usize| (self.first_layers[table + 1] - self.first_layers[table]) * LAYER_BYTES;
        let fits = tables.iter().enumerate().all(|(table, data)| data.bytes.len() <= room(table));
        if let Some(array) = self.array.as_mut().filter(|_| fits && news != News::Everything) {
            for (data, first) in tables.iter().zip(self.first_layers) {
                let changed = data
                    .changes
                    .iter()
                    .flat_map(|bytes| bytes.start / LAYER_BYTES..bytes.end.div_ceil(LAYER_BYTES));
                let mut changed: Vec<_> = changed.collect();
                changed.dedup();
                changed.into_iter().for_each(|layer| {
                    array.update_layer(&layer_of(data.bytes, layer), (first + layer) as i32)
                });
            }
            return false;
        }
        let mut layers = Vec::new();
        for (table, data) in tables.iter().enumerate() {
            let length = data.bytes.len();
            layers.extend((0..=(length + length / 4) / LAYER_BYTES).map(|layer| layer_of(data.bytes, layer)));
            self.first_layers[table + 1] = layers.len();
        }
        layers.resize_with(array_layers(layers.len() as u32) as usize, || layer_of(&[], 0));
        self.array = Some(new_array(layers.into_iter()));
        true
    }
}
