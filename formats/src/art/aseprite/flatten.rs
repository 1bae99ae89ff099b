//! Lays a frame's cels over one another.

use std::{borrow::Cow, collections::BTreeMap, io::Read, ops::Range};

use super::{Cel, Fault, Layer, Sprite, SpriteFrame, blend::blended};
use crate::{Channels, Picture, limits};

pub(super) struct Flattener<'a> {
    sprite: &'a Sprite<'a>,
    /// As the frames so far have left it.
    palette: [[u8; 4]; 256],
    /// The pixels of the tilesets that have been used.
    tiles: BTreeMap<u32, Vec<u8>>,
    /// Bytes that may still be unpacked, so that a small file cannot take long.
    allowance: u64,
}

impl<'a> Flattener<'a> {
    pub(super) fn new(sprite: &'a Sprite<'a>) -> Self {
        Self { sprite, palette: [[0; 4]; 256], tiles: BTreeMap::new(), allowance: limits::UNPACKED_BYTES }
    }

    /// Frames have to come in order, since each may change the palette.
    pub(super) fn next_frame(&mut self, frame: &SpriteFrame<'a>) -> Result<Picture, Fault> {
        for (index, color) in &frame.colors {
            self.palette[usize::from(*index)] = *color;
        }
        self.flattened(frame, 0..self.sprite.layers.len(), 0)
    }

    fn spend(&mut self, size: [u32; 2], pixel_bytes: usize) -> Result<usize, Fault> {
        let bytes = (u64::from(size[0]) * u64::from(size[1])).saturating_mul(pixel_bytes as u64);
        self.allowance =
            self.allowance.checked_sub(bytes).ok_or("its layers unpack to more than the limit")?;
        Ok(bytes as usize)
    }

    fn flattened(
        &mut self,
        frame: &SpriteFrame<'a>,
        layers: Range<usize>,
        depth: usize,
    ) -> Result<Picture, Fault> {
        if depth == limits::NESTING {
            return Err("its groups nest too deeply");
        }
        let sprite = self.sprite;
        self.spend(sprite.size, 4)?;
        let mut canvas = Picture::blank(sprite.size, Channels::Four);
        for (index, inside) in self.back_to_front(frame, layers) {
            let layer = &sprite.layers[index];
            let opacity = if sprite.has_layer_opacity { f32::from(layer.opacity) / 255.0 } else { 1.0 };
            if layer.is_group {
                let group = self.flattened(frame, inside, depth + 1)?;
                let pixel = |x, y| group.pixel(x, y).try_into().unwrap_or_default();
                lay_over(&mut canvas, ([0; 2], sprite.size), (layer.blend, opacity), pixel);
            } else if let Some(cel) = frame.cels.get(&index) {
                self.draw_cel(&mut canvas, layer, cel, opacity * f32::from(cel.opacity) / 255.0)?;
            }
        }
        Ok(canvas)
    }

    /// The shown layers that draw straight onto one canvas, each with the layers inside it.
    fn back_to_front(&self, frame: &SpriteFrame<'_>, range: Range<usize>) -> Vec<(usize, Range<usize>)> {
        let layers = &self.sprite.layers;
        let mut found = Vec::new();
        let mut index = range.start;
        while index < range.end {
            let layer = &layers[index];
            if layer.is_shown && layer.is_group && !self.sprite.flattens_groups {
                index += 1;
                continue;
            }
            let inside = layers[index + 1..range.end].iter().take_while(|inner| inner.depth > layer.depth);
            let end = index + 1 + inside.count();
            if layer.is_shown {
                found.push((index, index + 1..end));
            }
            index = end;
        }
        found.sort_by_key(|(index, _)| {
            let z = frame.cels.get(index).map_or(0, |cel| i64::from(cel.z));
            (*index as i64 + z, z)
        });
        found
    }

    fn unpacked(&mut self, data: &[u8], size: [u32; 2], pixel_bytes: usize) -> Result<Vec<u8>, Fault> {
        let length = self.spend(size, pixel_bytes)?;
        let mut pixels = Vec::new();
        let read = flate2::read::ZlibDecoder::new(data).take(length as u64).read_to_end(&mut pixels);
        if read.is_ok_and(|count| count == length) { Ok(pixels) } else { Err("a cel's pixels are damaged") }
    }

    fn draw_cel(
        &mut self,
        canvas: &mut Picture,
        layer: &Layer,
        cel: &Cel<'_>,
        opacity: f32,
    ) -> Result<(), Fault> {
        let sprite = self.sprite;
        let way = (layer.blend, opacity);
        let Some([number_bits, flips @ ..]) = cel.tile_masks else {
            let pixels = if cel.is_compressed {
                Cow::Owned(self.unpacked(cel.data, cel.size, sprite.pixel_bytes)?)
            } else {
                Cow::Borrowed(
                    cel.data.get(..self.spend(cel.size, sprite.pixel_bytes)?).ok_or("it is cut short")?,
                )
            };
            let pixel = |x, y| self.color(layer, &pixels, y as usize * cel.size[0] as usize + x as usize);
            lay_over(canvas, (cel.origin, cel.size), way, pixel);
            return Ok(());
        };

        let found = layer.tileset.and_then(|id| sprite.tilesets.get_key_value(&id));
        let (id, tileset) = found.ok_or("a tilemap's tiles lie in another file")?;
        let [width, height] = tileset.tile_size;
        if !self.tiles.contains_key(id) {
            let pixels = self.unpacked(tileset.data, [width * height, tileset.count], sprite.pixel_bytes)?;
            self.tiles.insert(*id, pixels);
        }
        self.spend(sprite.size, 1)?;
        let map = self.unpacked(cel.data, cel.size, 4)?;
        let (map, tiles) = (map.as_chunks::<4>().0, &self.tiles[id]);
        let pixel = |x: u32, y: u32| {
            let tile = u32::from_le_bytes(map[(y / height * cel.size[0] + x / width) as usize]);
            let [flips_x, flips_y, flips_diagonally] = flips.map(|mask| tile & mask != 0);
            let x = if flips_x { width - 1 - x % width } else { x % width };
            let y = if flips_y { height - 1 - y % height } else { y % height };
            let (x, y) = if flips_diagonally { (y, x) } else { (x, y) };
            let number = tile & number_bits;
            if number >= tileset.count || x >= width || y >= height {
                return [0; 4];
            }
            self.color(layer, tiles, ((number * height + y) * width + x) as usize)
        };
        lay_over(canvas, (cel.origin, [cel.size[0] * width, cel.size[1] * height]), way, pixel);
        Ok(())
    }

    fn color(&self, layer: &Layer, pixels: &[u8], index: usize) -> [u8; 4] {
        match pixels[index * self.sprite.pixel_bytes..][..self.sprite.pixel_bytes] {
            [red, green, blue, alpha] => [red, green, blue, alpha],
            [grey, alpha] => [grey, grey, grey, alpha],
            [index] if index != self.sprite.transparent_index || layer.is_background => {
                self.palette[usize::from(index)]
            }
            _ => [0; 4],
        }
    }
}

/// Blends in the part of a rectangle that lies on the canvas. `pixel` counts from that rectangle's corner.
fn lay_over(
    canvas: &mut Picture,
    (origin, size): ([i16; 2], [u32; 2]),
    (mode, opacity): (u16, f32),
    pixel: impl Fn(u32, u32) -> [u8; 4],
) {
    let sides = canvas.size().map(i64::from);
    let origin = origin.map(i64::from);
    let [across, down] =
        [0, 1].map(|axis| origin[axis].max(0)..(origin[axis] + i64::from(size[axis])).min(sides[axis]));
    let pixels = canvas.pixels_mut().as_chunks_mut::<4>().0;
    for y in down {
        for x in across.clone() {
            let behind = &mut pixels[(y * sides[0] + x) as usize];
            *behind = blended(mode, *behind, pixel((x - origin[0]) as u32, (y - origin[1]) as u32), opacity);
        }
    }
}
