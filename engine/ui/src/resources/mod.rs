//! What elements draw with: fonts, images, and the pool that holds their texels.

mod entries;
mod fonts;
mod images;
mod upkeep;

use std::sync::Arc;

use quoin_formats::{Atlas, FileError, Project};
use quoin_text::{Lines, Shaper};

pub use self::entries::{Content, PoolEntry};
pub(crate) use self::{entries::Entries, fonts::Fonts, images::Images};

pub(crate) struct Resources {
    pub locale: Arc<str>,
    pub fonts: Fonts,
    pub shaper: Shaper,
    /// Scratch space for the text being measured or painted.
    pub lines: Lines,
    pub images: Images,
    pub entries: Entries,
}

impl Resources {
    pub(crate) fn new(project: &Project) -> Self {
        let mut fonts = Fonts::default();
        fonts.load(project);
        Self {
            locale: project.manifest.default_locale().into(),
            fonts,
            shaper: Shaper::default(),
            lines: Lines::default(),
            images: Images::default(),
            entries: Entries::new(project.manifest.page_size()),
        }
    }

    /// Puts a bundle's pages in the pool as they are, and notes what is on them.
    pub(crate) fn adopt(&mut self, atlas: &Atlas) -> Result<(), FileError> {
        atlas.check()?;
        let blocks = self.entries.add_blocks(&atlas.pages)?;
        for image in &atlas.images {
            let content = Content::Image { file: image.file.as_str().into(), own_size: image.region.size };
            let entry = self.entries.add_baked(&blocks, image.region, content);
            self.images.add_baked(&image.file, entry, image.region.size);
        }
        for baked in &atlas.faces {
            let face = self.fonts.baked_face(baked)?;
            baked.glyphs.iter().for_each(|glyph| self.entries.add_baked_glyph(&blocks, &face, glyph));
        }
        Ok(())
    }
}
