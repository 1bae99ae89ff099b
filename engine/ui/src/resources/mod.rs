//! What elements draw with: fonts, images, and the pool that holds their texels.

mod entries;
mod fonts;
mod images;
mod shelf;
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
    /// Those of the element being painted, while a tool asks for them.
    pub letterings: Option<Vec<crate::audit::Lettering>>,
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
            letterings: None,
            entries: Entries::new(project.manifest.page_size()),
        }
    }

    /// Notes what is on a bundle's pages, and puts those with images in the pool as they are.
    pub(crate) fn adopt(&mut self, atlas: &Atlas) -> Result<(), FileError> {
        atlas.check(self.entries.pool.page_size())?;
        self.entries.shelve(&atlas.pages);
        for image in &atlas.images {
            let content = Content::Image { file: image.file.as_str().into(), own_size: image.region.size };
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
