//! Images: what their names stand for, and the copies of them that are in the pool.
//!
//! Nothing is decoded until an element draws it, and each copy can be made again after the pool has evicted it.

mod catalog;
mod hit_mask;
mod pieces;
mod playheads;

use std::{mem::swap, sync::Arc};

use quoin_draw::internal::{Decoded, DecodedFiles, Entries, EntryContent, ImagePiece, PoolError, Texels};
use quoin_formats::{
    Compression, FileError, Project,
    internal::{Atlas, Cut, Frame, NoSuch, Shown, image_setting},
};
use rustc_hash::FxHashMap;

use self::{
    catalog::{Catalog, File, Origin},
    pieces::{DecodedKey, Holder, Request},
    playheads::Playheads,
};
pub(crate) use self::{hit_mask::HitMask, pieces::Form};
pub(crate) use quoin_draw::internal::Piece;

/// Past this many texels a side, vector images come in steps of a quarter octave, so that zooming redraws few.
const LARGEST_EXACT_VECTOR: f32 = 512.0;
/// Texels along the side of a vector image, past which it is drawn blurred.
pub(crate) const LARGEST_VECTOR: u32 = 4096;
/// Copies that are known, past which those that have left the pool are forgotten.
const MOST_COPIES: usize = 4096;

/// Why an image cannot be drawn.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum ImageError {
    #[error(transparent)]
    Unknown(#[from] NoSuch),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Pool(#[from] PoolError),
}

/// A copy of a frame that an element is about to draw.
#[derive(Clone)]
pub(crate) struct Wanted {
    name: Arc<str>,
    file: Arc<File>,
    request: Request,
    is_compressed: bool,
}

impl PartialEq for Wanted {
    fn eq(&self, other: &Self) -> bool {
        self.request == other.request
    }
}

impl Eq for Wanted {}

impl std::hash::Hash for Wanted {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.request.hash(state);
    }
}

/// The same, with its texels made.
pub(crate) struct Ready(Wanted, Vec<(Piece, Texels)>);

impl Wanted {
    /// The width and height of the copy.
    pub(crate) fn size(&self) -> [u32; 2] {
        self.request.size
    }

    /// The font families that the text of a vector image asks for in vain.
    pub(crate) fn missing_families(&self) -> &[String] {
        if let Origin::Vector(svg) = &self.file.origin { svg.missing_families() } else { &[] }
    }

    pub(crate) fn is_vector(&self) -> bool {
        matches!(self.file.origin, Origin::Vector(_))
    }

    pub(crate) fn set_form(&mut self, form: Form) {
        self.request.form = form;
    }

    /// Makes it small enough for one entry. Returns whether it was already.
    pub(crate) fn fit_to(&mut self, page_size: u32) -> bool {
        let (before, is_vector) = (self.request.size, self.is_vector());
        for side in &mut self.request.size {
            while *side > page_size {
                *side = if is_vector { page_size } else { side.div_ceil(2) };
            }
        }
        self.request.size == before
    }
}

/// A copy whose pieces have consecutive serial numbers.
struct Layout {
    first_serial: u64,
    pieces: Vec<Piece>,
}

#[derive(Default)]
pub(crate) struct Images {
    catalog: Catalog,
    decoded: DecodedFiles<DecodedKey>,
    copies: FxHashMap<Request, Layout>,
    alphas: FxHashMap<Request, Arc<quoin_formats::Picture>>,
    next_serial: u64,
    /// Whether the game's renderer draws BC7.
    takes_blocks: bool,
    /// Whether nothing is decoded, and one texel stands in for each piece.
    only_measures: bool,
    pub playheads: Playheads,
}

/// How often a length of texels is halved to be drawn at `scale` pixels a texel. Filtering reads two texels along an
/// axis, so anything drawn at half size or less needs a reduced copy.
pub(crate) fn halvings(texels: u32, scale: f32) -> u32 {
    (1.001 / scale).min(texels as f32).log2() as u32
}

impl Images {
    pub(super) fn set_atlas(&mut self, atlas: &Arc<Atlas>) {
        self.catalog.set_atlas(atlas);
        let pages: rustc_hash::FxHashSet<_> = atlas.pages.iter().map(|page| page.fingerprint()).collect();
        self.copies
            .retain(|request, _| !matches!(&request.holder, Holder::Page(page, _) if !pages.contains(page)));
        self.decoded.retain(|key| matches!(key, DecodedKey::File(..)));
    }

    pub(crate) fn atlas(&self) -> &Arc<Atlas> {
        self.catalog.atlas()
    }

    /// One that can make the same copies, for another thread.
    pub(super) fn fork(&self) -> Self {
        Self { catalog: self.catalog.clone(), takes_blocks: self.takes_blocks, ..Self::default() }
    }

    pub(super) fn swap_copies(&mut self, other: &mut Self) {
        swap(&mut self.copies, &mut other.copies);
        swap(&mut self.next_serial, &mut other.next_serial);
        swap(&mut self.decoded, &mut other.decoded);
        swap(&mut self.takes_blocks, &mut other.takes_blocks);
    }

    pub(crate) fn takes_blocks(&self) -> bool {
        self.takes_blocks
    }

    pub(crate) fn set_takes_blocks(&mut self, takes_blocks: bool) {
        self.takes_blocks = takes_blocks;
        self.copies.clear();
    }

    pub(crate) fn set_only_measures(&mut self, only_measures: bool) {
        if std::mem::replace(&mut self.only_measures, only_measures) != only_measures {
            self.copies.clear();
        }
    }

    /// For when the locale or the images' settings have changed.
    pub(crate) fn forget_names(&mut self) {
        self.catalog.forget_names();
    }

    /// Forgets the images whose files have changed or gone. Their entries stay until the pool needs the room.
    pub(crate) fn reload(&mut self, project: &Project) {
        let stale = self.catalog.reload(project);
        self.alphas.clear();
        self.copies
            .retain(|request, _| !matches!(&request.holder, Holder::File(file, _) if stale.contains(file)));
        self.decoded.retain(|key| !matches!(key, DecodedKey::File(file, _) if stale.contains(file)));
    }

    pub(crate) fn end_update(&mut self, entries: &Entries) {
        self.decoded.end_update();
        if self.copies.len() > MOST_COPIES.max(2 * entries.pool().entry_capacity()) {
            self.copies.retain(|_, layout| entries.has_piece(layout.first_serial));
        }
    }

    pub(crate) fn shown(
        &mut self,
        project: &Project,
        locale: &str,
        name: &str,
    ) -> Result<Arc<Shown>, ImageError> {
        self.catalog.shown(project, locale, name)
    }

    /// Whether a file has a flipbook of this name.
    pub(crate) fn has_flipbook(&self, project: &Project, file: &str, name: &str) -> bool {
        let is_set = project.manifest.images.get(file).is_some_and(|own| own.flipbooks.contains_key(name));
        let found = || self.catalog.known(file).or_else(|| self.catalog.clone().file(project, file).ok());
        is_set || found().is_some_and(|file| file.contents.flipbooks.contains_key(name))
    }

    /// The copy of a part of a frame that is sharp at `scale` pixels a texel.
    pub(crate) fn wanted(
        &mut self,
        project: &Project,
        (frame, cut): (&Frame, Cut),
        scale: [f32; 2],
        is_nearest: bool,
    ) -> Result<Wanted, ImageError> {
        let file = self.catalog.file(project, &frame.file)?;
        let size = [0, 1].map(|axis| match (&file.origin, cut.whole[axis] as f32 * scale[axis]) {
            (Origin::Vector(_), side) if side <= LARGEST_EXACT_VECTOR => (side.round() as u32).max(1),
            (Origin::Vector(_), side) => {
                (((side.log2() * 4.0).ceil() / 4.0).exp2() as u32).clamp(1, LARGEST_VECTOR)
            }
            _ => cut.whole[axis].div_ceil(1 << halvings(cut.whole[axis], scale[axis])),
        });
        let holder = match &file.origin {
            Origin::Baked(pictures) => {
                let (page, stored) = &pictures[cut.picture as usize];
                Holder::Page(page.fingerprint(), *stored)
            }
            _ => Holder::File(frame.file.clone(), file.fingerprint),
        };
        let is_vector = matches!(file.origin, Origin::Vector(_));
        // A reduced copy is a blend of texels already.
        let is_nearest = is_nearest && !is_vector && size == cut.whole;
        let is_compressed = !is_vector
            && image_setting(&project.manifest, &frame.file, |own| own.compression) == Some(Compression::Bc7);
        let request = Request { holder, cut, size, form: Form::Pieces, is_nearest };
        Ok(Wanted { name: frame.file.clone(), file, request, is_compressed })
    }

    pub(super) fn is_pooled(&self, wanted: &Wanted, entries: &Entries) -> bool {
        self.copies.get(&wanted.request).is_some_and(|layout| {
            (layout.first_serial..).take(layout.pieces.len()).all(|serial| entries.has_piece(serial))
        })
    }

    /// Also gives what it decoded, if anything.
    pub(super) fn make(
        &mut self,
        wanted: Wanted,
        page_size: u32,
    ) -> Result<(Ready, Option<Arc<Decoded>>), FileError> {
        if self.only_measures {
            let pieces = wanted.request.stand_ins(page_size);
            return Ok((Ready(wanted, pieces), None));
        }
        let made = wanted.request.make(
            (&wanted.name, &wanted.file),
            &mut self.decoded,
            page_size,
            self.takes_blocks,
        )?;
        Ok((Ready(wanted, made.pieces), made.decoded))
    }

    /// Each piece of a copy with its spec, which is held for one quad, and what had to be decoded for them.
    pub(crate) fn hold(&mut self, wanted: Wanted, entries: &mut Entries) -> Result<Held, ImageError> {
        if self.is_pooled(&wanted, entries) {
            return Ok(Held { pieces: self.hold_pieces(&wanted, Vec::new(), entries)?, decoded: None });
        }
        let (ready, decoded) = self.make(wanted, entries.pool().page_size())?;
        Ok(Held { pieces: self.hold_ready(ready, entries)?, decoded })
    }

    pub(super) fn hold_ready(&mut self, Ready(wanted, made): Ready, entries: &mut Entries) -> HeldPieces {
        let (pieces, texels): (Vec<_>, _) = made.into_iter().unzip();
        self.copies.entry(wanted.request.clone()).or_insert_with(|| {
            let first_serial = self.next_serial;
            self.next_serial += pieces.len() as u64;
            Layout { first_serial, pieces }
        });
        self.hold_pieces(&wanted, texels, entries)
    }

    /// `texels` are those of each piece, unless all are in the pool.
    fn hold_pieces(&self, wanted: &Wanted, texels: Vec<Texels>, entries: &mut Entries) -> HeldPieces {
        let layout = &self.copies[&wanted.request];
        let is_compressible = wanted.is_compressed && wanted.request.suits_blocks();
        let mut texels = texels.into_iter();
        let mut held = smallvec::SmallVec::new();
        for (serial, place) in (layout.first_serial..).zip(&layout.pieces) {
            let piece = ImagePiece {
                serial,
                is_nearest: wanted.request.is_nearest,
                is_compressible,
                size: place.area.size,
            };
            let own = texels.next().ok_or_else(|| PoolError::Empty(String::new()));
            match entries.hold_picture(EntryContent::Image { file: wanted.name.clone(), piece }, || own) {
                Ok(spec) => held.push((*place, spec)),
                Err(error) => {
                    held.into_iter().for_each(|(_, spec)| entries.release(spec));
                    return Err(error);
                }
            }
        }
        Ok(held)
    }
}

pub(crate) type Pieces = smallvec::SmallVec<[(Piece, u32); 1]>;
type HeldPieces = Result<Pieces, PoolError>;

/// A copy that is in the pool.
pub(crate) struct Held {
    pub pieces: Pieces,
    /// What had to be decoded for it.
    pub decoded: Option<Arc<Decoded>>,
}
