//! Pictures in BC7, which a GPU samples as they are.

use block_compression::{BC7Settings, CompressionVariant, decode, encode};

use super::{Channels, Picture, cropped, is_opaque, paste};
use crate::FileError;

/// A DDS file's signature and two headers.
const DDS_HEADER_BYTES: usize = 148;
const DXGI_FORMAT_BC7_UNORM: u32 = 98;
/// A block in mode 6, with both its colours zero.
const TRANSPARENT: [u8; 16] = [0x40, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

/// A premultiplied picture in blocks of 4 x 4 texels, each of 16 bytes.
///
/// Corners and sizes are in texels, and are multiples of [`Self::SIDE`].
#[derive(Clone, Debug, PartialEq)]
pub struct Blocks(
    /// Each row of blocks is one row of this, which has one channel.
    Picture,
);

/// From texels to bytes across and rows down.
fn stored([x, y]: [u32; 2]) -> [u32; 2] {
    [x * Blocks::SIDE, y / Blocks::SIDE]
}

impl Blocks {
    /// Texels along the side of a block.
    pub const SIDE: u32 = 4;

    /// A size, rounded up to whole blocks.
    pub fn padded(size: [u32; 2]) -> [u32; 2] {
        size.map(|side| side.next_multiple_of(Self::SIDE))
    }

    /// One with no colour.
    pub fn transparent(size: [u32; 2]) -> Self {
        let mut bytes = Picture::blank(stored(size), Channels::One);
        bytes.pixels.as_chunks_mut().0.fill(TRANSPARENT);
        Self(bytes)
    }

    /// Compresses a picture of four channels. Its last row and column are repeated up to whole blocks.
    pub fn encode(picture: &Picture) -> Self {
        let size @ [width, height] = Self::padded(picture.size);
        let mut padded = Picture::blank(size, Channels::Four);
        for (index, texel) in (0..).zip(padded.pixels.chunks_exact_mut(4)) {
            let [x, y] = [(index % width).min(picture.size[0] - 1), (index / width).min(picture.size[1] - 1)];
            texel.copy_from_slice(picture.pixel(x, y));
        }
        let settings =
            if is_opaque(picture) { BC7Settings::opaque_very_fast() } else { BC7Settings::alpha_very_fast() };
        let mut blocks = Self::transparent(size);
        let variant = CompressionVariant::BC7(settings);
        encode::compress_rgba8(variant, &padded.pixels, &mut blocks.0.pixels, width, height, width * 4);
        blocks
    }

    /// What a GPU would sample.
    pub fn decode(&self) -> Picture {
        let size @ [width, height] = self.size();
        let mut picture = Picture::blank(size, Channels::Four);
        let variant = CompressionVariant::BC7(BC7Settings::alpha_very_fast());
        decode::decompress_blocks_as_rgba8(variant, width, height, &self.0.pixels, &mut picture.pixels);
        picture
    }

    /// Width and height.
    pub fn size(&self) -> [u32; 2] {
        [self.0.size[0] / Self::SIDE, self.0.size[1] * Self::SIDE]
    }

    /// The blocks, row by row.
    pub fn bytes(&self) -> &[u8] {
        &self.0.pixels
    }

    /// A copy of a rectangle, which must lie inside.
    #[must_use]
    pub fn cropped(&self, origin: [u32; 2], size: [u32; 2]) -> Self {
        Self(cropped(&self.0, stored(origin), stored(size)))
    }

    /// Copies in `other`, which must fit at `origin`.
    pub fn paste(&mut self, origin: [u32; 2], other: &Self) {
        paste(&mut self.0, stored(origin), &other.0);
    }

    fn dds_header([width, height]: [u32; 2]) -> Vec<u8> {
        const HAS_SIZE_AND_FORMAT: u32 = 0x8_1007;
        const HAS_FOUR_LETTERS: u32 = 4;
        const IS_TEXTURE: u32 = 0x1000;
        const TWO_DIMENSIONS: u32 = 3;
        const PREMULTIPLIED: u32 = 2;
        let mut words = [0; DDS_HEADER_BYTES / 4];
        let signature = u32::from_le_bytes(*b"DDS ");
        words[..6].copy_from_slice(&[signature, 124, HAS_SIZE_AND_FORMAT, height, width, width * height]);
        words[19..22].copy_from_slice(&[32, HAS_FOUR_LETTERS, u32::from_le_bytes(*b"DX10")]);
        words[27] = IS_TEXTURE;
        words[32..].copy_from_slice(&[DXGI_FORMAT_BC7_UNORM, TWO_DIMENSIONS, 0, 1, PREMULTIPLIED]);
        words.into_iter().flat_map(u32::to_le_bytes).collect()
    }

    /// As a DDS file.
    pub fn to_dds(&self) -> Vec<u8> {
        [&Self::dds_header(self.size()), self.bytes()].concat()
    }

    /// Reads what [`Self::to_dds`] wrote for this size.
    pub(crate) fn from_dds(file: &str, bytes: &[u8], size: [u32; 2]) -> Result<Self, FileError> {
        let is_whole =
            |blocks: &&[u8]| size == Self::padded(size) && blocks.len() == (size[0] * size[1]) as usize;
        let blocks = bytes.strip_prefix(&Self::dds_header(size)[..]).filter(is_whole);
        let blocks = blocks
            .ok_or_else(|| FileError::new(file, "is not the BC7 page that it should be; export again"))?;
        Ok(Self(Picture { size: stored(size), channels: Channels::One, pixels: blocks.to_vec() }))
    }
}
