//! Pictures that compress about as painted art does.

use quoin_formats::{Channels, Picture};

use super::Random;

/// A folder under `images`, how many it holds at scale 1, their size, and whether they have clear corners.
pub const FOLDERS: [(&str, usize, [u32; 2], bool); 7] = [
    ("icons", 100, [64, 64], true),
    ("items", 70, [128, 128], true),
    ("skills", 30, [256, 256], true),
    ("cards", 30, [256, 384], false),
    ("portraits", 20, [512, 512], true),
    ("frames", 44, [192, 96], true),
    ("backgrounds", 6, [1920, 1080], false),
];

/// A blend of two colours along the diagonal, with two bits of grain.
pub fn painted(seed: u64, size @ [width, height]: [u32; 2], has_clear_corners: bool) -> Vec<u8> {
    let mut random = Random(seed);
    let [from, to] = [(); 2].map(|()| [(); 3].map(|()| 10.0 + random.below(150) as f32));
    let mut picture = Picture::blank(size, Channels::Four);
    for (index, texel) in (0..).zip(picture.pixels_mut().as_chunks_mut::<4>().0) {
        let [x, y] = [index % width, index / width];
        let (share, grain) = ((x + y) as f32 / (width + height) as f32, random.next().to_le_bytes());
        let [red, green, blue] = [0, 1, 2].map(|channel| {
            (from[channel] + (to[channel] - from[channel]) * share) as u8 + grain[channel] % 4
        });
        let from_corner = x.min(width - 1 - x) + y.min(height - 1 - y);
        let is_clear = has_clear_corners && from_corner < width.min(height) / 4;
        *texel = [red, green, blue, if is_clear { 0 } else { 255 }];
    }
    picture.to_png()
}
