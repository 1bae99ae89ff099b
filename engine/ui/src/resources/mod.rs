//! What elements draw with: fonts, images, and the pool that holds their texels.

mod fonts;
mod images;
mod text_look;
mod text_record;

use std::sync::Arc;

use quoin_draw::internal::{Entries, EntryContent};
use quoin_formats::{FileError, Project, internal::Atlas};
use quoin_text::internal::{Lines, Shaper};

pub(crate) use self::{
    fonts::{FontChoiceError, Fonts},
    images::{ImageError, Images},
};
pub use self::{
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
            entries: Entries::new(project.manifest.page_size()),
        }
    }

    pub(crate) fn set_locale(&mut self, project: &Project, locale: &str) {
        self.locale = locale.into();
        self.fonts.set_locale(project, locale);
    }

    /// Notes what is on a bundle's pages, and puts those with images in the pool as they are.
    pub(crate) fn adopt(&mut self, atlas: &Atlas) -> Result<(), FileError> {
        atlas.check(self.entries.pool().page_size())?;
        self.entries.shelve(&atlas.pages);
        for image in &atlas.images {
            let content =
                EntryContent::Image { file: image.file.as_str().into(), own_size: image.region.size };
            let entry = self.entries.add_baked(image.region, content)?;
            self.images.add_baked(&image.file, entry, image.region.size);
        }
        for baked in &atlas.faces {
            let face = self.fonts.baked_face(baked)?;
            baked.glyphs.iter().for_each(|glyph| self.entries.add_baked_glyph(&face, glyph));
        }
        Ok(())
    }
}
