//! What elements draw with: fonts, images, and the pool that holds their texels.

mod fonts;
mod images;
pub(crate) mod letterings;
mod preload;
mod text_look;
mod text_record;

use std::{mem::swap, sync::Arc};

use quoin_draw::internal::{Entries, Shelf};
use quoin_formats::{FileError, Project, internal::Atlas};
use quoin_text::internal::{Lines, Shaper};

pub(crate) use self::{
    fonts::{FontChoiceError, Fonts},
    images::{
        Form, HitMask, ImageError, Images, LARGEST_VECTOR, Piece, Pieces, Wanted as WantedImage, halvings,
    },
    preload::Tally,
};
pub use self::{
    preload::{Preload, WantedGlyph},
    text_look::TextLook,
    text_record::{EffectLayer, SpanRecord, TextRecord},
};

pub(crate) struct Resources {
    /// The language that text is shaped for.
    pub locale: Arc<str>,
    pub fonts: Fonts,
    pub shaper: Shaper,
    /// Scratch space for the text being measured or painted.
    pub lines: Lines,
    pub images: Images,
    pub entries: Entries,
    /// Those of the element being painted, while a tool asks for them.
    pub text_records: Option<Vec<TextRecord>>,
    pub tally: Option<Tally>,
}

impl Resources {
    pub(crate) fn new(project: &Project) -> Self {
        let mut fonts = Fonts::default();
        fonts.load(project);
        fonts.set_locale(project, project.manifest.default_locale());
        Self {
            locale: project.manifest.default_locale().into(),
            fonts,
            shaper: Shaper::default(),
            lines: Lines::default(),
            images: Images::default(),
            text_records: None,
            tally: None,
            entries: Entries::new(project.manifest.page_size()),
        }
    }

    pub(crate) fn set_locale(&mut self, project: &Project, locale: &str) {
        self.locale = locale.into();
        self.fonts.set_locale(project, locale);
        self.images.forget_names();
    }

    /// Notes what is on a bundle's pages, whose glyphs belong to `fonts`. If it fails, nothing has changed.
    pub(crate) fn adopt(&mut self, atlas: &Arc<Atlas>, fonts: Fonts) -> Result<(), FileError> {
        self.entries.shelf = Shelf::new(atlas, |baked| fonts.baked_face(baked))?;
        self.fonts = fonts;
        self.images.set_atlas(atlas);
        Ok(())
    }

    /// The same fonts and images, with an empty pool.
    pub(crate) fn fork(&self) -> Self {
        let mut entries = Entries::new(self.entries.pool().page_size());
        (entries.shelf, entries.budget) = (self.entries.shelf.fork(), self.entries.budget);
        Self {
            locale: self.locale.clone(),
            fonts: self.fonts.clone(),
            shaper: Shaper::default(),
            lines: Lines::default(),
            images: self.images.fork(),
            entries,
            text_records: None,
            tally: None,
        }
    }

    /// Trades pools, with what is known of their contents and what was decoded for them.
    pub(crate) fn swap_pools(&mut self, other: &mut Self) {
        swap(&mut self.entries, &mut other.entries);
        // Each keeps the glyphs of its own bundles.
        swap(&mut self.entries.shelf, &mut other.entries.shelf);
        swap(&mut self.entries.shelf.pages, &mut other.entries.shelf.pages);
        self.images.swap_copies(&mut other.images);
    }

    /// Lets go of most of what was decoded.
    pub(crate) fn end_update(&mut self) {
        self.images.end_update(&self.entries);
        self.entries.end_update();
    }
}
