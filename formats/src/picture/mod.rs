mod blocks;
mod codec;
mod metadata;
mod profile;

use image::{DynamicImage, ImageBuffer, imageops::FilterType};

pub(crate) use self::codec::decode_still;
#[cfg(feature = "source-art")]
pub(crate) use self::codec::unreadable;
#[cfg(feature = "source-art")]
pub use self::codec::with_profile;
pub use self::{
    blocks::Blocks,
    codec::{check_sides, decode_as_stored, decode_size, decode_within},
    codec::{to_jpeg, to_stored_png},
    metadata::without_metadata,
};
use crate::Color;

/// The bytes in a texel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Channels {
    /// Coverage or distance.
    One = 1,
    /// Red, green, blue and alpha.
    Four = 4,
}

/// Pixels in memory, row by row from the top, eight bits to a channel.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    size: [u32; 2],
    channels: Channels,
    pixels: Vec<u8>,
}

/// How two pictures differ. See [`Picture::difference`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// Pixels that are not blank in one picture or the other.
    pub drawn: usize,
    /// Pixels with a channel more than 2/255 apart.
    pub differing: usize,
    /// The largest gap in any channel.
    pub largest: u8,
}

impl Difference {
    /// Whether these are "the same pixels": within 2/255 on 99.9% of what is drawn.
    pub fn is_same(self) -> bool {
        self.differing * 1000 <= self.drawn
    }
}

impl Picture {
    /// A picture of zeros.
    pub fn blank(size: [u32; 2], channels: Channels) -> Self {
        Self { size, channels, pixels: vec![0; size[0] as usize * size[1] as usize * channels as usize] }
    }

    /// Width and height.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The bytes in a pixel.
    pub fn channels(&self) -> Channels {
        self.channels
    }

    /// Every row, with nothing between them.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// Every row, for writing.
    pub fn pixels_mut(&mut self) -> &mut [u8] {
        &mut self.pixels
    }

    /// The channels of one pixel.
    pub fn pixel(&self, x: u32, y: u32) -> &[u8] {
        &self.pixels[self.span([x, y], 1)]
    }

    fn into_image(self) -> DynamicImage {
        let [width, height] = self.size;
        let image = match self.channels {
            Channels::One => ImageBuffer::from_raw(width, height, self.pixels).map(DynamicImage::ImageLuma8),
            Channels::Four => ImageBuffer::from_raw(width, height, self.pixels).map(DynamicImage::ImageRgba8),
        };
        image.expect("a picture has all its pixels")
    }

    fn span(&self, [x, y]: [u32; 2], width: u32) -> std::ops::Range<usize> {
        let start = (y as usize * self.size[0] as usize + x as usize) * self.channels as usize;
        start..start + width as usize * self.channels as usize
    }

    /// Sets every pixel of a rectangle, which must lie inside, to the first channels of `value`.
    pub fn fill(&mut self, origin: [u32; 2], size: [u32; 2], value: [u8; 4]) {
        let channels = self.channels as usize;
        for row in 0..size[1] {
            let target = self.span([origin[0], origin[1] + row], size[0]);
            self.pixels[target]
                .chunks_exact_mut(channels)
                .for_each(|pixel| pixel.copy_from_slice(&value[..channels]));
        }
    }

    /// Multiplies colour by alpha. One channel is left as it is.
    #[must_use]
    pub fn premultiplied(self) -> Self {
        self.map_colors(|pixel| Color(pixel).premultiplied())
    }

    /// Divides colour by alpha. One channel is left as it is.
    #[must_use]
    pub fn unpremultiplied(self) -> Self {
        self.map_colors(|[red, green, blue, alpha]| {
            let divide = |value: u8| {
                let alpha = u32::from(alpha).max(1);
                ((u32::from(value) * 255 + alpha / 2) / alpha).min(255) as u8
            };
            [divide(red), divide(green), divide(blue), alpha]
        })
    }

    fn map_colors(mut self, change: impl Fn([u8; 4]) -> [u8; 4]) -> Self {
        if self.channels == Channels::Four {
            for pixel in self.pixels.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] < 255) {
                *pixel = change(*pixel);
            }
        }
        self
    }

    /// Compares pixel by pixel. Pictures of different sizes differ everywhere.
    pub fn difference(&self, other: &Self) -> Difference {
        if (self.size, self.channels) != (other.size, other.channels) {
            return Difference { drawn: 1, differing: 1, largest: 255 };
        }
        let mut difference = Difference { drawn: 0, differing: 0, largest: 0 };
        let channels = self.channels as usize;
        for (ours, theirs) in self.pixels.chunks_exact(channels).zip(other.pixels.chunks_exact(channels)) {
            let gap = ours.iter().zip(theirs).map(|(a, b)| a.abs_diff(*b)).max().unwrap_or(0);
            difference.drawn += usize::from(ours.iter().chain(theirs).any(|value| *value > 0));
            difference.differing += usize::from(gap > 2);
            difference.largest = difference.largest.max(gap);
        }
        difference
    }
}

/// A copy of the rectangle at `origin`, which must lie inside.
#[must_use]
pub fn cropped(picture: &Picture, origin: [u32; 2], size: [u32; 2]) -> Picture {
    let mut pixels = Vec::with_capacity(size[0] as usize * size[1] as usize * picture.channels as usize);
    for row in 0..size[1] {
        pixels.extend_from_slice(&picture.pixels[picture.span([origin[0], origin[1] + row], size[0])]);
    }
    Picture { size, channels: picture.channels, pixels }
}

/// Copies in `other`, which must have the same channels and fit at `origin`.
pub fn paste(picture: &mut Picture, origin: [u32; 2], other: &Picture) {
    for row in 0..other.size[1] {
        let target = picture.span([origin[0], origin[1] + row], other.size[0]);
        picture.pixels[target].copy_from_slice(&other.pixels[other.span([0, row], other.size[0])]);
    }
}

/// Lays `ink` over this picture's premultiplied colour at `origin`, where it must fit. `ink` is coverage or
/// premultiplied colour, and is multiplied by what `color_of_row` gives for each of its rows.
pub fn paint_over(
    picture: &mut Picture,
    origin: [u32; 2],
    ink: &Picture,
    color_of_row: impl Fn(u32) -> Color,
) {
    for row in 0..ink.size[1] {
        let (color, target) = (
            Color(color_of_row(row).premultiplied()),
            picture.span([origin[0], origin[1] + row], ink.size[0]),
        );
        let texels = ink.pixels[ink.span([0, row], ink.size[0])].chunks_exact(ink.channels as usize);
        for (pixel, texel) in picture.pixels[target].as_chunks_mut::<4>().0.iter_mut().zip(texels) {
            let over = Color(texel.try_into().unwrap_or([texel[0]; 4])).tinted(color).0;
            let under = Color(*pixel).tinted(Color([255 - over[3]; 4])).0;
            *pixel = std::array::from_fn(|channel| over[channel].saturating_add(under[channel]));
        }
    }
}

/// A copy at half the size along some axes, rounded up, with each pixel the mean of those that it stands for.
#[must_use]
pub fn halved(picture: &Picture, axes: [bool; 2]) -> Picture {
    let [width, height] = picture.size;
    let [across, down] = axes.map(|is_halved| 1 + u32::from(is_halved));
    let channels = picture.channels as usize;
    let mut half = Picture::blank([width.div_ceil(across), height.div_ceil(down)], picture.channels);
    let row_bytes = half.size[0] as usize * channels;
    let mut sums = vec![0_u16; width as usize * channels];
    for (y, row) in (0..).zip(half.pixels.chunks_exact_mut(row_bytes.max(1))) {
        let source = |y: u32| &picture.pixels[picture.span([0, y.min(height - 1)], width)];
        for (sum, (upper, lower)) in
            sums.iter_mut().zip(source(y * down).iter().zip(source((y + 1) * down - 1)))
        {
            *sum = u16::from(*upper) + u16::from(*lower);
        }
        for (pixel, columns) in row.chunks_exact_mut(channels).zip(sums.chunks(across as usize * channels)) {
            let right = &columns[columns.len() - channels..];
            for (value, (left, right)) in pixel.iter_mut().zip(columns.iter().zip(right)) {
                *value = ((left + right + 2) / 4) as u8;
            }
        }
    }
    half
}

/// The corner and the size of the least rectangle that holds all the colour in a rectangle of a premultiplied
/// picture, with a transparent texel around it where there is room. `None` if there is no colour.
pub fn ink_bounds(picture: &Picture, origin: [u32; 2], size: [u32; 2]) -> Option<([u32; 2], [u32; 2])> {
    let has_ink = |texel: &[u8; 4]| *texel != [0; 4];
    let (mut start, mut end) = ([u32::MAX; 2], [0; 2]);
    for y in 0..size[1] {
        let row = picture.pixels[picture.span([origin[0], origin[1] + y], size[0])].as_chunks::<4>().0;
        if let (Some(first), Some(last)) = (row.iter().position(has_ink), row.iter().rposition(has_ink)) {
            start = [start[0].min(first as u32), start[1].min(y)];
            end = [end[0].max(last as u32 + 1), y + 1];
        }
    }
    (end[1] > 0).then(|| {
        let start = start.map(|at| at.saturating_sub(1));
        (
            [0, 1].map(|axis| origin[axis] + start[axis]),
            [0, 1].map(|axis| (end[axis] + 1).min(size[axis]) - start[axis]),
        )
    })
}

/// Whether a picture has four channels, and no pixel lets anything through.
pub fn is_opaque(picture: &Picture) -> bool {
    let least_alpha = |row: &[u8]| row.as_chunks::<4>().0.iter().fold(255, |least, pixel| least & pixel[3]);
    picture.channels == Channels::Four && picture.pixels.chunks(4096).all(|row| least_alpha(row) == 255)
}

/// Swaps its left and right.
#[must_use]
pub fn mirrored(picture: Picture) -> Picture {
    let (size, channels) = (picture.size, picture.channels);
    Picture { size, channels, pixels: picture.into_image().fliph().into_bytes() }
}

/// A copy at another size, which must not be empty. Colour should be premultiplied.
#[must_use]
pub fn resized(picture: &Picture, [width, height]: [u32; 2], is_smooth: bool) -> Picture {
    let filter = if is_smooth { FilterType::Triangle } else { FilterType::Nearest };
    let resized = picture.clone().into_image().resize_exact(width, height, filter);
    Picture { size: [width, height], channels: picture.channels, pixels: resized.into_bytes() }
}

/// Turns it upside down.
#[must_use]
pub fn flipped(picture: Picture) -> Picture {
    let rows = picture.pixels.rchunks((picture.size[0] as usize * picture.channels as usize).max(1));
    Picture { pixels: rows.flatten().copied().collect(), ..picture }
}

/// A picture of one channel, made of what `value` gives for each pixel.
#[must_use]
pub fn single_channel(picture: &Picture, value: impl Fn(&[u8]) -> u8) -> Picture {
    Picture {
        size: picture.size,
        channels: Channels::One,
        pixels: picture.pixels.chunks_exact(picture.channels as usize).map(value).collect(),
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} x {} x {}", self.size[0], self.size[1], self.channels as u8)
    }
}
