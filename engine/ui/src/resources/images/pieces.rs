//! Makes the texels that an image is drawn from: cut out, reduced, trimmed and split into tiles.

use std::{borrow::Cow, sync::Arc};

use quoin_draw::internal::{Area, Decoded, DecodedFiles, PageFormat, Piece, Texels, tiles};
use quoin_formats::{
    Channels, FileError, Picture,
    internal::{
        Blocks, Cut, Fingerprint, PageKind, cropped, decode_pictures, flipped, halved, ink_bounds, mirrored,
        paste,
    },
};

use super::catalog::{File, Origin};

/// What holds an image's texels. Images that a bundle found to be alike have the same one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Holder {
    /// UIs that share a pool may each have a file of their own under one path.
    File(Arc<str>, Option<Fingerprint>),
    Page(Fingerprint, Cut),
}

/// The shape that an image has to have in the pool.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) enum Form {
    /// Trimmed, and in tiles if it is large.
    #[default]
    Pieces,
    /// In one entry, for what samples all of it from one quad.
    Whole {
        flips: [bool; 2],
        /// For a nine-slice whose middle shrinks: texels at its left, top, right and bottom, and how often the rest is
        /// halved along each axis.
        middle: ([u32; 4], [u8; 2]),
    },
}

/// One copy of one frame.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Request {
    pub holder: Holder,
    pub cut: Cut,
    /// That of the cut halved some number of times, or for a vector image any.
    pub size: [u32; 2],
    pub form: Form,
    pub is_nearest: bool,
}

/// What a decoded file is found by.
#[derive(PartialEq)]
pub(super) enum DecodedKey {
    File(Arc<str>, Option<Fingerprint>),
    Page(Fingerprint),
    Blocks(Fingerprint),
}

pub(super) struct Made {
    pub pieces: Vec<(Piece, Texels)>,
    /// What they were cut from.
    pub decoded: Option<Arc<Decoded>>,
}

impl Request {
    /// Whether a bundle's blocks could be drawn as they are.
    pub(super) fn suits_blocks(&self) -> bool {
        let is_unchanged = match self.form {
            Form::Pieces => true,
            Form::Whole { flips, middle } => flips == [false; 2] && middle.1 == [0; 2],
        };
        is_unchanged && self.size == self.cut.whole && !self.cut.is_turned
    }

    /// The pieces that it would have with nothing trimmed, each with one blank texel.
    pub(super) fn stand_ins(&self, page_size: u32) -> Vec<(Piece, Texels)> {
        let area = Area { origin: [0; 2], size: self.size };
        let stand_in = |piece| (piece, Picture::blank([1; 2], Channels::Four).into());
        match self.form {
            Form::Pieces => tiles(area, PageFormat::Color, page_size).map(stand_in).collect(),
            Form::Whole { .. } => vec![stand_in(Piece { area, drawn: area })],
        }
    }

    pub(super) fn make(
        &self,
        (name, file): (&Arc<str>, &File),
        files: &mut DecodedFiles<DecodedKey>,
        page_size: u32,
        takes_blocks: bool,
    ) -> Result<Made, FileError> {
        let (decoded, stored) = match &file.origin {
            Origin::Vector(svg) => {
                // A part is cut out of the whole, which is drawn at the part's scale.
                let scaled = |axis: usize, length: i64| {
                    length * i64::from(self.size[axis]) / i64::from(self.cut.whole[axis])
                };
                let corner = [0, 1].map(|axis| {
                    scaled(axis, i64::from(self.cut.origin[axis]) - i64::from(self.cut.offset[axis]))
                });
                let whole = [0, 1].map(|axis| scaled(axis, svg.size()[axis].into()));
                let picture =
                    svg.draw_part(whole.map(|side| side as f32), corner.map(|at| at as f32), self.size);
                return Ok(Made { pieces: self.shaped(Cow::Owned(picture), page_size), decoded: None });
            }
            Origin::Raster(bytes) => {
                let decode = || {
                    let pictures = decode_pictures(name, bytes)?.into_iter().map(Picture::premultiplied);
                    Ok(Decoded::Pictures(pictures.collect()))
                };
                let stored = Cut { picture: self.cut.picture, ..Cut::whole(file.contents.size) };
                (files.get(DecodedKey::File(name.clone(), file.fingerprint), decode)?, stored)
            }
            Origin::Baked(pictures) => {
                let (page, stored) = &pictures[self.cut.picture as usize];
                if takes_blocks && page.kind() == PageKind::Bc7 && self.suits_blocks() {
                    let decoded = files
                        .get(DecodedKey::Blocks(page.fingerprint()), || page.blocks().map(Decoded::Blocks))?;
                    if let Decoded::Blocks(blocks) = &*decoded
                        && let Some(pieces) = self.compressed(blocks, self.cut.through(*stored), page_size)
                    {
                        return Ok(Made { pieces, decoded: Some(decoded) });
                    }
                }
                let decode = || Ok(Decoded::Pictures(vec![page.picture()?]));
                let decoded = files.get(DecodedKey::Page(page.fingerprint()), decode)?;
                if [*stored, self.cut] == [Cut::whole(page.size()); 2] {
                    // All of the page is about to be in the pool, so nothing else will ask for it.
                    files.retain(|key| *key != DecodedKey::Page(page.fingerprint()));
                }
                (decoded, *stored)
            }
        };
        let Decoded::Pictures(pictures) = &*decoded else {
            unreachable!("its key says that it has pictures")
        };
        let picture = pictures.get(stored.picture as usize).filter(|picture| stored.fits(picture.size()));
        let picture =
            picture.ok_or_else(|| FileError::new(&**name, "is not as its header says; save it again"))?;
        let mut picture = cut_out(picture, stored, self.cut);
        while picture.size() != self.size {
            let axes = [0, 1].map(|axis| picture.size()[axis] > self.size[axis]);
            picture = Cow::Owned(halved(&picture, axes));
        }
        Ok(Made { pieces: self.shaped(picture, page_size), decoded: Some(decoded.clone()) })
    }

    fn shaped(&self, picture: Cow<'_, Picture>, page_size: u32) -> Vec<(Piece, Texels)> {
        let all = Area { origin: [0; 2], size: picture.size() };
        let Form::Whole { flips: [across, down], middle: (sides, halvings) } = self.form else {
            let trimmed = |tile: Piece| {
                let (origin, size) = ink_bounds(&picture, tile.area.origin, tile.area.size)?;
                let area = Area { origin, size };
                Some((
                    Piece { area, drawn: overlap(tile.drawn, area)? },
                    cropped(&picture, origin, size).into(),
                ))
            };
            return tiles(all, PageFormat::Color, page_size).filter_map(trimmed).collect();
        };
        let mut picture = picture.into_owned();
        for axis in (0..2).flat_map(|axis| std::iter::repeat_n(axis, halvings[axis].into())) {
            picture = with_middle_halved(&picture, axis, [sides[axis], sides[axis + 2]]);
        }
        let picture = if across { mirrored(picture) } else { picture };
        let picture = if down { flipped(picture) } else { picture };
        let area = Area { origin: [0; 2], size: picture.size() };
        vec![(Piece { area, drawn: area }, picture.into())]
    }

    /// `cut` leads from the page to the image. `None` if blocks cannot give it.
    fn compressed(&self, page: &Blocks, cut: Cut, page_size: u32) -> Option<Vec<(Piece, Texels)>> {
        let (origin, size) = cut.covered()?;
        let covered = Area { origin, size };
        let on_page = |area: Area| Area {
            origin: [0, 1]
                .map(|axis| (cut.origin[axis] + area.origin[axis]).wrapping_add_signed(-cut.offset[axis])),
            ..area
        };
        if self.form == Form::Pieces {
            let tiles = tiles(covered, PageFormat::Blocks, page_size);
            return Some(tiles.map(|tile| (tile, Texels::blocks_around(page, on_page(tile.area)))).collect());
        }
        let area = Area { origin: [0; 2], size: cut.whole };
        let mut texels = Texels::blocks_around(page, on_page(covered));
        if covered != area {
            // What was trimmed off comes back as transparent blocks.
            let Texels::Compressed(blocks, Area { origin: [0, 0], .. }) = &texels else { return None };
            let is_aligned = |axis: usize| {
                origin[axis].is_multiple_of(Blocks::SIDE)
                    && (size[axis].is_multiple_of(Blocks::SIDE) || covered.end(axis) == cut.whole[axis])
            };
            (is_aligned(0) && is_aligned(1)).then_some(())?;
            let mut whole = Blocks::transparent(Blocks::padded(cut.whole));
            whole.paste(origin, blocks);
            texels = Texels::Compressed(whole, area);
        }
        let fits = texels.size().iter().all(|side| *side <= PageFormat::Blocks.side(page_size));
        fits.then(|| vec![(Piece { area, drawn: area }, texels)])
    }
}

/// `stored` gives a file's picture out of what was decoded, and `cut` a frame out of that.
fn cut_out(decoded: &Picture, stored: Cut, cut: Cut) -> Cow<'_, Picture> {
    if cut.is_turned {
        let lying = stored.part(cut.origin.map(|at| at as i32), [cut.size[1], cut.size[0]]).apply(decoded);
        return Cow::Owned(Cut { origin: [0; 2], ..cut }.apply(&lying));
    }
    match (Cut { picture: 0, ..cut.through(stored) }) {
        direct if direct == Cut::whole(decoded.size()) => Cow::Borrowed(decoded),
        direct => Cow::Owned(direct.apply(decoded)),
    }
}

fn overlap(a: Area, b: Area) -> Option<Area> {
    let start = [0, 1].map(|axis| a.origin[axis].max(b.origin[axis]));
    let end = [0, 1].map(|axis| a.end(axis).min(b.end(axis)));
    (start[0] < end[0] && start[1] < end[1]).then(|| Area::between(start, end))
}

/// Halves what lies between two sides of these widths.
fn with_middle_halved(picture: &Picture, axis: usize, [first, last]: [u32; 2]) -> Picture {
    let along =
        |length: u32, other: [u32; 2]| if axis == 0 { [length, other[1]] } else { [other[0], length] };
    let band = |start, length| cropped(picture, along(start, [0; 2]), along(length, picture.size()));
    let middle_length = picture.size()[axis] - first - last;
    let middle = halved(&band(first, middle_length), [axis == 0, axis == 1]);
    let end = first + middle.size()[axis];
    let mut joined = Picture::blank(along(end + last, picture.size()), Channels::Four);
    for (start, part) in [(0, band(0, first)), (first, middle), (end, band(first + middle_length, last))] {
        paste(&mut joined, along(start, [0; 2]), &part);
    }
    joined
}
