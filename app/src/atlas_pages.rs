//! Atlas pages for people to look at, from the live pool or from a bundle.

use std::fmt;

use quoin_atlas::{Area, Survey};
use quoin_formats::{BakedGlyph, Bundle, Channels, Picture, Region};
use quoin_text::Face;
use quoin_ui::{Content, Ui};

/// The colours of a page's map, in the editor and in `quoin atlas`.
pub const USED: [u8; 4] = [77, 148, 255, 255];
pub const FREE: [u8; 4] = [52, 168, 120, 255];
pub const LARGEST_FREE: [u8; 4] = [255, 196, 77, 255];
const GUTTERS: [u8; 4] = [20, 21, 25, 255];

/// What an entry holds. Naming a glyph searches its font, so that waits until the name is shown.
pub enum Label {
    Pooled(Content),
    Glyph(Face, BakedGlyph),
    File(String),
}

impl fmt::Display for Label {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pooled(Content::Glyph { face, glyph, .. }) | Self::Glyph(face, glyph) => {
                let kind = if glyph.recipe.band == [0.0; 3] { glyph.recipe.kind.name() } else { "effect" };
                let size = (glyph.recipe.size[1] * 100.0).round() / 100.0;
                write!(formatter, "{}, {face:?}, {size} px {kind}", face.describe(glyph.id))
            }

            Self::Pooled(Content::Image { file, .. }) => formatter.write_str(file),
            Self::Pooled(other) => write!(formatter, "{other:?}"),
            Self::File(file) => formatter.write_str(file),
        }
    }
}

pub struct Page {
    /// Colour is premultiplied.
    pub picture: Picture,
    pub entries: Vec<(Area, Label)>,
    pub survey: Survey,
}

impl Page {
    pub fn all_in_pool(engine: &Ui) -> Vec<Self> {
        let entries = engine.pool_entries().map(|entry| (entry.region, Label::Pooled(entry.content.clone())));
        Self::gather(engine.pool().pages().iter().map(|page| page.picture()), entries)
    }

    pub fn all_in_bundle(bundle: &Bundle) -> Vec<Self> {
        let images = bundle.atlas.images.iter().map(|image| (image.region, Label::File(image.file.clone())));
        let engine = Ui::from_project(bundle.project.clone());
        let glyphs = bundle.atlas.faces.iter().flat_map(|baked| {
            let face = engine.baked_face(baked);
            baked.glyphs.iter().filter_map(move |glyph| {
                let label = match &face {
                    Some(face) => Label::Glyph(face.clone(), glyph.clone()),
                    None => Label::File(baked.file.clone()),
                };
                Some((glyph.region?, label))
            })
        });
        Self::gather(bundle.atlas.pages.iter(), images.chain(glyphs))
    }

    fn gather<'a>(
        pictures: impl Iterator<Item = &'a Picture>,
        entries: impl Iterator<Item = (Region, Label)>,
    ) -> Vec<Self> {
        let empty =
            |picture: &Picture| Self { picture: picture.clone(), entries: vec![], survey: Survey::default() };
        let mut pages: Vec<_> = pictures.map(empty).collect();
        entries.for_each(|(region, label)| pages[region.page as usize].entries.push((region.into(), label)));
        for page in &mut pages {
            page.survey = Survey::new(page.picture.size(), page.entries.iter().map(|(area, _)| *area));
        }
        pages
    }

    /// The texture format.
    pub fn format(&self) -> &'static str {
        if self.picture.channels() == Channels::One { "R8" } else { "RGBA8" }
    }

    /// Used and free space in colour.
    pub fn map(&self) -> Picture {
        let mut map = Picture::blank(self.survey.size, Channels::Four);
        map.fill([0; 2], self.survey.size, GUTTERS);
        let used = self.entries.iter().map(|(area, _)| (area, USED));
        let free = self.survey.free_areas.iter().map(|area| (area, FREE));
        for (area, color) in used.chain(free).chain([(&self.survey.largest_free, LARGEST_FREE)]) {
            map.fill(area.origin, area.size, color);
        }
        map
    }
}
