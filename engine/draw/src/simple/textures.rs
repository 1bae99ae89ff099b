//! The pictures that simple triangles are drawn from, packed on ordinary textures.

use std::sync::Arc;

use glam::Vec2;
use quoin_atlas::{Area, EntryId, Pool, Texels};
use quoin_formats::{Channels, Picture};
use rustc_hash::FxHashMap;

use super::{
    boxes::BoxPicture,
    fills::{GradientPicture, ImagePicture},
    glyphs::GlyphPicture,
};
use crate::cursor::new_identity;

/// The side of a texture, unless a picture is larger. WebGL2 promises no more.
const SIDE: u32 = 2048;
/// Every texture has a white square of this side in its corner, so that plain colour can join any call.
const WHITE_SIDE: u32 = 4;
/// If evicting frees less than this share of a texture, another opens, so that evicting stays rare.
const WORTHWHILE_SHARE: u64 = 8;
/// Texels around each picture, so that filtering at its edge reads no neighbour.
pub(super) const BORDER: u32 = 1;

/// All that a picture is made from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key {
    /// A bitmap glyph at its own size, by its entry's serial number.
    PlainGlyph(u64),
    Glyph(GlyphPicture),
    Box(BoxPicture),
    Image(ImagePicture),
    Gradient(GradientPicture),
    /// The pixels of the target that something covers, by a digest of all that those depend on.
    Pixels(u64),
}

/// A number that can be part of a key.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Exact(u32);

impl Exact {
    pub(super) fn new(number: f32) -> Self {
        Self(number.to_bits())
    }

    /// The nearest multiple of a step, so that numbers which look alike share a picture.
    pub(super) fn rounded(number: f32, step: f32) -> Self {
        // Adding zero turns a negative zero into the usual one.
        Self::new((number / step).round() * step + 0.0)
    }

    pub(super) fn get(self) -> f32 {
        f32::from_bits(self.0)
    }
}

/// The nearest of some sizes that lie evenly in each doubling.
pub(super) fn stepped(size: f32, steps_per_octave: f32) -> f32 {
    ((size.log2() * steps_per_octave).round() / steps_per_octave).exp2()
}

/// Where a picture is. It stays there while a mesh holds a copy of this.
pub(super) struct Placed {
    pub serial: u64,
    pub texture: u32,
    /// Its top left corner inside the border, in texels.
    pub origin: Vec2,
    pub size: Vec2,
    /// Of the texture.
    pub side: f32,
    entry: EntryId,
}

struct Page {
    /// It never has more than its first page.
    pool: Pool,
    is_nearest: bool,
}

impl Page {
    fn picture(&self) -> &Picture {
        match self.pool.pages()[0].texels() {
            Texels::Plain(picture) => picture,
            Texels::Compressed(..) => unreachable!("only plain pictures are put in"),
        }
    }
}

/// A rectangle of one of the [`Textures`] to copy to the GPU.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Upload<'a> {
    /// The texture's number. They count up from 0, and each keeps its size and its filter.
    pub texture: u32,
    /// The whole texture: RGBA, premultiplied.
    pub picture: &'a Picture,
    /// Whether it holds pixel art, and so is sampled with the nearest filter in place of the linear one.
    pub is_nearest: bool,
    /// The top left corner of what changed.
    pub origin: [u32; 2],
    /// The width and height of what changed.
    pub size: [u32; 2],
}

/// The textures of one [`Mesh`](super::Mesh), or of several. A picture that none of them draws makes way when its room is needed.
#[derive(Default)]
pub struct Textures {
    pages: Vec<Page>,
    pictures: FxHashMap<Key, Arc<Placed>>,
    made: u64,
}

impl Textures {
    /// What has changed since the last call. With `all`, as after a lost context, that is all that they hold.
    pub fn take_uploads(&mut self, all: bool) -> Vec<Upload<'_>> {
        let mut uploads = Vec::new();
        for (texture, page) in (0..).zip(&mut self.pages) {
            let own = &page.pool.pages()[0];
            let areas = if all { vec![own.written()] } else { own.changes().to_vec() };
            page.pool.forget_changes();
            let (picture, is_nearest) = (page.picture(), page.is_nearest);
            uploads.extend(areas.into_iter().map(|Area { origin, size }| Upload {
                texture,
                picture,
                is_nearest,
                origin,
                size,
            }));
        }
        uploads
    }

    /// How many textures there are.
    pub fn count(&self) -> u32 {
        self.pages.len() as u32
    }

    /// How many pictures have been made so far.
    pub fn pictures_made(&self) -> u64 {
        self.made
    }

    /// Plain colour needs a texture too.
    pub(super) fn open_first(&mut self) {
        if self.pages.is_empty() {
            self.open(SIDE, false);
        }
    }

    /// Where any texture is white.
    pub(super) fn white_uv() -> Vec2 {
        // On a texture that is up to four times as large, this still lies inside the square.
        Vec2::splat(0.75 / SIDE as f32)
    }

    /// `make` gives the picture with its border, and is called if it is not there.
    #[inline]
    pub(super) fn get(
        &mut self,
        key: Key,
        is_nearest: bool,
        make: impl FnOnce(&Self) -> Picture,
    ) -> Arc<Placed> {
        if let Some(placed) = self.pictures.get(&key) {
            return placed.clone();
        }
        let placed = Arc::new(self.place(&make(self).into(), is_nearest));
        self.pictures.insert(key, placed.clone());
        placed
    }

    /// The texture that holds a picture, and whether it has the nearest filter.
    pub(super) fn texture_of(&self, placed: &Placed) -> (&Picture, bool) {
        let page = &self.pages[placed.texture as usize];
        (page.picture(), page.is_nearest)
    }

    fn place(&mut self, texels: &Texels, is_nearest: bool) -> Placed {
        self.made += 1;
        if let Some(placed) = self.find_room(texels, is_nearest) {
            return placed;
        }
        if self.evict_unused() >= u64::from(SIDE).pow(2) / WORTHWHILE_SHARE
            && let Some(placed) = self.find_room(texels, is_nearest)
        {
            return placed;
        }
        let [width, height] = texels.size();
        self.open(SIDE.max((width.max(height) + 2 * WHITE_SIDE).next_multiple_of(256)), is_nearest);
        self.find_room(texels, is_nearest).expect("the new texture is large enough")
    }

    fn find_room(&mut self, texels: &Texels, is_nearest: bool) -> Option<Placed> {
        let mut own = (0..).zip(&mut self.pages).filter(|(_, page)| page.is_nearest == is_nearest);
        own.find_map(|(texture, page)| {
            let entry = page.pool.insert_without_growing(texels)?;
            let region = page.pool.region(entry);
            Some(Placed {
                serial: new_identity(),
                texture,
                origin: region.origin.map(|at| (at + BORDER) as f32).into(),
                size: region.size.map(|side| (side - 2 * BORDER) as f32).into(),
                side: page.pool.page_size() as f32,
                entry,
            })
        })
    }

    fn open(&mut self, side: u32, is_nearest: bool) {
        let mut white = Picture::blank([WHITE_SIDE; 2], Channels::Four);
        white.pixels_mut().fill(255);
        let mut pool = Pool::new(side);
        pool.insert(&white.into()).expect("a texture is larger than its white square");
        self.pages.push(Page { pool, is_nearest });
    }

    /// Returns how many texels that freed.
    fn evict_unused(&mut self) -> u64 {
        let mut freed = 0;
        for (_, placed) in self.pictures.extract_if(|_, placed| Arc::strong_count(placed) == 1) {
            let pool = &mut self.pages[placed.texture as usize].pool;
            freed += Area::from(pool.region(placed.entry)).texels();
            pool.remove(placed.entry);
        }
        freed
    }
}
