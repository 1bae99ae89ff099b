//! Aseprite's own files, as `docs/ase-file-specs.md` in its repository describes them.
//!
//! The crates that read them refuse an embedded colour profile or a reversed ping-pong tag, or panic on some blend
//! modes. Real files have all three.

mod blend;
mod chunks;
mod flatten;

use std::collections::BTreeMap;

use super::{
    Cut, ImageContents,
    other_formats::check_frames,
    resolve::{slice_around, tag_flipbook},
};
use crate::{
    FileError, Picture, Repeat,
    picture::{unreadable, with_profile},
};

/// Why a file cannot be read.
type Fault = &'static str;

/// A file whose pixels are still compressed.
#[derive(Default)]
pub(super) struct Sprite<'a> {
    size: [u32; 2],
    /// 1 for indexed colour, 2 for grey and 4 for RGBA.
    pixel_bytes: usize,
    has_layer_opacity: bool,
    /// Whether a group is flattened first, and then has an opacity and a blend mode of its own.
    flattens_groups: bool,
    transparent_index: u8,
    layers: Vec<Layer>,
    frames: Vec<SpriteFrame<'a>>,
    tilesets: BTreeMap<u32, Tileset<'a>>,
    tags: Vec<Tag>,
    slices: Vec<Slice>,
    profile: Option<&'a [u8]>,
}

struct Layer {
    is_shown: bool,
    is_background: bool,
    is_group: bool,
    /// How many groups it lies in.
    depth: u16,
    blend: u16,
    opacity: u8,
    tileset: Option<u32>,
}

#[derive(Default)]
struct SpriteFrame<'a> {
    seconds: f32,
    /// By layer.
    cels: BTreeMap<usize, Cel<'a>>,
    /// The entries of the palette that it changes.
    colors: Vec<(u8, [u8; 4])>,
}

/// What one layer shows in one frame.
#[derive(Clone, Copy)]
struct Cel<'a> {
    origin: [i16; 2],
    opacity: u8,
    /// How many layers it is lifted by.
    z: i16,
    /// In pixels, or in tiles.
    size: [u32; 2],
    data: &'a [u8],
    is_compressed: bool,
    /// In a tilemap, the bits of a tile's number, and of its flips in x, in y and along the diagonal.
    tile_masks: Option<[u32; 4]>,
}

struct Tileset<'a> {
    tile_size: [u32; 2],
    count: u32,
    /// The tiles, one under another, compressed.
    data: &'a [u8],
}

struct Tag {
    name: String,
    frames: [usize; 2],
    /// Forward, in reverse, ping-pong, or ping-pong in reverse.
    direction: u8,
    passes: usize,
}

struct Slice {
    name: String,
    frame: u32,
    origin: [i32; 2],
    size: [u32; 2],
    middle: Option<[i64; 4]>,
}

impl<'a> Sprite<'a> {
    pub(super) fn is_one(bytes: &[u8]) -> bool {
        bytes.get(4..6) == Some(b"\xe0\xa5") && bytes.get(132..134).is_none_or(|mark| mark == b"\xfa\xf1")
    }

    pub(super) fn read(file: &str, bytes: &'a [u8]) -> Result<Self, FileError> {
        let sprite = chunks::read(bytes).map_err(|fault| unreadable(file, fault))?;
        check_frames(file, sprite.size, sprite.frames.len()).map(|()| sprite)
    }

    pub(super) fn contents(&self) -> ImageContents {
        let seconds: Vec<_> = self.frames.iter().map(|frame| frame.seconds).collect();
        let mut contents = ImageContents::animated(self.size, seconds.clone(), Repeat::Loop);
        for Tag { name, frames, direction, passes } in &self.tags {
            let way = (direction & 1 != 0, direction & 2 != 0);
            contents.flipbooks.insert(name.clone(), tag_flipbook(*frames, way, *passes, &seconds));
        }
        for Slice { name, frame, origin, size, middle } in &self.slices {
            let cut = Cut { picture: *frame, ..Cut::whole(self.size) }.part(*origin, *size);
            let slice = middle.map(|middle| slice_around(middle, *size)).unwrap_or_default();
            contents.regions.insert(name.clone(), (cut, slice));
        }
        contents
    }

    /// The first `most` frames, with their shown layers flattened.
    pub(super) fn pictures(&self, file: &str, most: usize) -> Result<Vec<Picture>, FileError> {
        let mut flattener = flatten::Flattener::new(self);
        let picture = |frame| {
            let picture = flattener.next_frame(frame).map_err(|fault| unreadable(file, fault))?;
            with_profile(file, picture, self.profile)
        };
        self.frames.iter().take(most).map(picture).collect()
    }
}
