use std::{
    collections::BTreeMap,
    io::{Cursor, Write},
};

use serde::{Deserialize, Serialize};

use crate::{Channels, FORMAT, FileError, GlyphRecipe, Picture, Project, Raster, Source, json, limits};

const INDEX: &str = "bundle.json";

/// What a game loads: a project's screens, styles, strings and fonts, with its images and glyphs
/// already packed on atlas pages.
#[derive(Clone, Debug, PartialEq)]
pub struct Bundle {
    /// The document. Its assets are the fonts and their licences; images are on the pages.
    pub project: Project,
    /// The packed pages, and what is where on them.
    pub atlas: Atlas,
}

/// Packed pages, and what is where on them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Atlas {
    /// Each cropped to what it holds. Colour is premultiplied, as the GPU samples it.
    pub pages: Vec<Picture>,
    /// The images.
    pub images: Vec<BakedImage>,
    /// The glyphs, by face.
    pub faces: Vec<BakedFace>,
}

/// A rectangle of texels on a page, written `[page, x, y, width, height]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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

/// An image on a page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BakedImage {
    /// The path by which screens and styles name it.
    pub file: String,
    /// Where it is.
    pub region: Region,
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
    /// The glyphs.
    pub glyphs: Vec<BakedGlyph>,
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

#[derive(Serialize, Deserialize)]
struct Index {
    format: u32,
    pages: Vec<String>,
    images: Vec<BakedImage>,
    faces: Vec<BakedFace>,
}

impl Bundle {
    /// Reads the bytes of a `.quoin` file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        Self::open(&Source::zip("bundle", bytes)?)
    }

    /// Whether `source` holds a bundle rather than a project.
    pub fn is_in(source: &Source) -> bool {
        source.contains(INDEX)
    }

    /// Reads a bundle, packed or not.
    pub fn open(source: &Source) -> Result<Self, FileError> {
        let index: Index = json::read_versioned(INDEX, &source.read(INDEX)?)?;
        let project = Project::open(source)?.whole()?;
        let page_size = project.manifest.page_size();
        let bytes = index.pages.len() as u64 * u64::from(page_size).pow(2);
        if bytes > limits::UNPACKED_BYTES {
            let cause =
                format!("its pages take {bytes} bytes or more; the limit is {}", limits::UNPACKED_BYTES);
            return Err(FileError::new(INDEX, cause).at("pages"));
        }
        let pages = index.pages.iter().map(|path| Picture::decode_page(path, &source.read(path)?, page_size));
        let atlas =
            Atlas { pages: pages.collect::<Result<_, _>>()?, images: index.images, faces: index.faces };
        atlas.check()?;
        Ok(Self { project, atlas })
    }

    /// The bytes of a `.quoin` file. The same bundle always gives the same bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Atlas { pages, images, faces } = &self.atlas;
        let index = Index {
            format: FORMAT,
            pages: (0..pages.len()).map(|number| format!("pages/{number}.png")).collect(),
            images: images.clone(),
            faces: faces.clone(),
        };
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        let mut add = |path: &str, bytes: &[u8], method| {
            let options =
                zip::write::SimpleFileOptions::DEFAULT.compression_method(method).system(zip::System::Unix);
            archive.start_file(path, options).expect("paths in a bundle are distinct");
            archive.write_all(bytes).expect("writing to memory cannot fail");
        };
        add(INDEX, &json::write(&index), zip::CompressionMethod::Deflated);
        for (path, page) in index.pages.iter().zip(pages) {
            add(path, &page.to_png(), zip::CompressionMethod::Stored);
        }
        for (path, bytes) in self.project.files() {
            if path != INDEX && !index.pages.contains(&path) {
                add(&path, &bytes, zip::CompressionMethod::Deflated);
            }
        }
        archive.finish().expect("writing to memory cannot fail").into_inner()
    }
}

impl Atlas {
    /// Fails if a region does not lie on a page with the channels that it needs.
    pub fn check(&self) -> Result<(), FileError> {
        let fits = |region: Region, channels: Channels| {
            self.pages.get(region.page as usize).is_some_and(|page| {
                let inside = |axis: usize| {
                    region.size[axis] > 0
                        && region.origin[axis].saturating_add(region.size[axis]) <= page.size()[axis]
                };
                page.channels() == channels && inside(0) && inside(1)
            })
        };
        let misplaced = |place: String| {
            Err(FileError::new(INDEX, "its region is not on a page of the right kind; export again")
                .at(place))
        };
        if let Some(image) = self.images.iter().find(|image| !fits(image.region, Channels::Four)) {
            return misplaced(format!("image {:?}", image.file));
        }
        for face in &self.faces {
            let bad = |glyph: &&BakedGlyph| {
                let is_colored = |region| glyph.recipe.kind == Raster::Bitmap && fits(region, Channels::Four);
                glyph
                    .region
                    .is_some_and(|region| !fits(region, glyph.recipe.kind.channels()) && !is_colored(region))
            };
            if let Some(glyph) = face.glyphs.iter().find(bad) {
                return misplaced(format!("glyph {} of {:?}", glyph.id, face.file));
            }
        }
        Ok(())
    }
}
