//! What lies where on a bundle's pages.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{AtlasPage, INDEX, PageKind};
use crate::{
    Channels, FileError, Raster,
    art::{Cut, ImageContents},
    limits,
    model::{is_default, raster_channels},
    picture::Blocks,
    recipe::GlyphRecipe,
};

/// Packed pages, and what is where on them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Atlas {
    /// The pages.
    pub pages: Vec<AtlasPage>,
    /// The pictures of the images.
    pub images: Vec<BakedImage>,
    /// By file, the frames, regions and flipbooks of the images that bring their own.
    pub contents: BTreeMap<String, ImageContents>,
    /// The glyphs, by face.
    pub faces: Vec<BakedFace>,
}

/// A rectangle of texels on a page, written `[page, x, y, width, height]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "[u32; 5]", into = "[u32; 5]")]
pub struct Region {
    /// The page's index.
    pub page: u32,
    /// The top left corner.
    pub origin: [u32; 2],
    /// Width and height.
    pub size: [u32; 2],
}

impl From<[u32; 5]> for Region {
    fn from([page, x, y, width, height]: [u32; 5]) -> Self {
        Self { page, origin: [x, y], size: [width, height] }
    }
}

impl From<Region> for [u32; 5] {
    fn from(Region { page, origin, size }: Region) -> Self {
        [page, origin[0], origin[1], size[0], size[1]]
    }
}

/// One picture of an image, on a page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BakedImage {
    /// The path by which screens and styles name it.
    pub file: String,
    /// Which of the file's pictures it is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub picture: u32,
    /// Where it is. Pictures that are alike have the same one.
    pub region: Region,
    /// If it was trimmed: where the region goes in it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub offset: [u32; 2],
    /// If it was trimmed: its width and height before.
    #[serde(default, skip_serializing_if = "is_default")]
    pub size: Option<[u32; 2]>,
}

impl BakedImage {
    /// How to get it out of its page.
    pub fn cut(&self) -> Cut {
        let Region { origin, size, .. } = self.region;
        let offset = self.offset.map(|at| at.min(limits::IMAGE_SIDE) as i32);
        Cut { origin, size, offset, whole: self.size.unwrap_or(size), ..Cut::default() }
    }
}

/// The baked glyphs of one face.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BakedFace {
    /// The font file.
    pub file: String,
    /// The face's index in a collection.
    pub index: u32,
    /// The value of each axis of a variable font.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub axes: BTreeMap<String, f32>,
    /// What is added to a face whose family lacks a bold or an italic.
    #[serde(default, skip_serializing_if = "crate::model::is_default")]
    pub synthesis: Emphasis,
    /// The glyphs.
    pub glyphs: Vec<BakedGlyph>,
}

/// Bold, italic, both or neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Emphasis {
    /// Heavier.
    pub bold: bool,
    /// Leaning.
    pub italic: bool,
}

/// A glyph on a page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BakedGlyph {
    /// The glyph's id in its face.
    pub id: u16,
    /// How it was made. A bitmap on a page of four channels has colours of its own.
    #[serde(flatten)]
    pub recipe: GlyphRecipe,
    /// From the pen to the top left corner, in texels, y down.
    pub offset: [f32; 2],
    /// Where it is. A glyph with no ink has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub region: Option<Region>,
}

impl Atlas {
    /// Fails if a region does not lie on a page of the kind that it needs.
    pub fn check(&self) -> Result<(), FileError> {
        let page_of = |region: Region| {
            let page = self.pages.get(region.page as usize)?;
            let is_inside = |axis: usize| {
                region.size[axis] > 0
                    && region.origin[axis].saturating_add(region.size[axis]) <= page.size()[axis]
            };
            (is_inside(0) && is_inside(1)).then_some(page)
        };
        let misplaced = |place: String| {
            Err(FileError::new(INDEX, "its region is not on a page of the right kind; export again")
                .at(place))
        };
        let is_placed = |image: &BakedImage| {
            let cut = image.cut();
            let is_aligned =
                || [cut.origin, image.offset].iter().all(|corner| *corner == Blocks::padded(*corner));
            page_of(image.region).is_some_and(|page| {
                page.kind() != PageKind::Grey
                    && (page.kind() != PageKind::Bc7 || is_aligned())
                    && cut.fits(page.size())
                    && cut.covered() == Some((image.offset, cut.size))
            })
        };
        if let Some(image) = self.images.iter().find(|image| !is_placed(image)) {
            return misplaced(format!("image {:?}", image.file));
        }
        for face in &self.faces {
            let is_placed = |glyph: &BakedGlyph| {
                let needed = raster_channels(glyph.recipe.kind);
                glyph.region.is_none_or(|region| match page_of(region).map(AtlasPage::kind) {
                    Some(PageKind::Grey) => needed == Channels::One,
                    Some(PageKind::Color) => needed == Channels::Four || glyph.recipe.kind == Raster::Bitmap,
                    _ => false,
                })
            };
            if let Some(glyph) = face.glyphs.iter().find(|glyph| !is_placed(glyph)) {
                return misplaced(format!("glyph {} of {:?}", glyph.id, face.file));
            }
        }
        Ok(())
    }

    /// The lowest format number whose loaders draw it right.
    pub(super) fn format(&self, page_size: u32) -> u32 {
        let is_plain = |page: &AtlasPage| {
            matches!(page.kind(), PageKind::Grey | PageKind::Color)
                && page.size().iter().all(|side| *side <= page_size)
        };
        let is_first_glyph = |BakedGlyph { recipe, .. }: &BakedGlyph| {
            recipe.hinting == crate::Hinting::None && recipe.palette == 0 && recipe.lettering.is_none()
        };
        let is_first_face = |face: &BakedFace| {
            face.synthesis == Emphasis::default() && face.glyphs.iter().all(is_first_glyph)
        };
        let is_first = self.pages.iter().all(is_plain)
            && self.contents.is_empty()
            && self.faces.iter().all(is_first_face)
            && self.images.iter().all(|image| image.size.is_none());
        if is_first { 1 } else { super::BUNDLE_FORMAT }
    }
}
