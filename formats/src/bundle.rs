use std::{
    collections::{BTreeMap, BTreeSet},
    io::{Cursor, Write},
};

use serde::{Deserialize, Serialize};

use crate::{
    Bytes, Channels, FORMAT, FileError, Picture, Project, Raster, Source, json, limits,
    model::raster_channels, recipe::GlyphRecipe,
};

const INDEX: &str = "bundle.json";

/// What a game loads: a project's screens, styles, strings and fonts, with its images and glyphs
/// already packed on atlas pages.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bundle {
    /// The document. Its assets are the fonts and their licences; images are on the pages.
    pub project: Project,
    /// The packed pages, and what is where on them.
    atlas: Atlas,
}

/// Packed pages, and what is where on them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Atlas {
    /// The pages.
    pub pages: Vec<AtlasPage>,
    /// The images.
    pub images: Vec<BakedImage>,
    /// The glyphs, by face.
    pub faces: Vec<BakedFace>,
}

/// A page, which stays a PNG until it is needed. It is cropped to what it holds, and colour is premultiplied.
#[derive(Clone, Debug, PartialEq)]
pub struct AtlasPage {
    entry: PageEntry,
    png: Bytes,
    size: [u32; 2],
    channels: Channels,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct PageEntry {
    file: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    locales: Vec<String>,
}

impl AtlasPage {
    /// The page with this index, for some locales, or with none for all.
    pub fn new(index: usize, picture: &Picture, locales: Vec<String>) -> Self {
        let entry = PageEntry { file: format!("pages/{index}.png"), locales };
        Self { entry, png: Bytes::new(picture.to_png()), size: picture.size(), channels: picture.channels() }
    }

    fn read(source: &Source, entry: PageEntry, most: u32) -> Result<Self, FileError> {
        let png = source.read(&entry.file)?;
        let (size, channels) = Picture::page_header(&entry.file, &png, most)?;
        Ok(Self { entry, png, size, channels })
    }

    /// Its path in the bundle.
    pub fn file(&self) -> &str {
        &self.entry.file
    }

    /// The locales whose text draws from it. None stands for all.
    pub fn locales(&self) -> &[String] {
        &self.entry.locales
    }

    /// Width and height.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// How many channels it has.
    pub fn channels(&self) -> Channels {
        self.channels
    }

    /// As it is stored.
    pub fn png(&self) -> &[u8] {
        &self.png
    }

    /// Decodes it.
    pub fn picture(&self) -> Result<Picture, FileError> {
        let picture = Picture::decode_page(self.file(), &self.png, self.size[0].max(self.size[1]))?;
        let is_as_told = (picture.size(), picture.channels()) == (self.size, self.channels);
        is_as_told
            .then_some(picture)
            .ok_or_else(|| FileError::new(self.file(), "is not as its header says; export again"))
    }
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
    pages: Vec<PageEntry>,
    images: Vec<BakedImage>,
    faces: Vec<BakedFace>,
}

impl Bundle {
    /// Reads the bytes of a `.quoin` file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        Self::open(&Source::zip("bundle", bytes)?)
    }

    /// Reads a bundle, packed or not.
    pub fn open(source: &Source) -> Result<Self, FileError> {
        let index = source.read(INDEX)?;
        json::check_format(INDEX, &index)?;
        let index: Index = json::read(INDEX, &index)?;
        let mut files = BTreeSet::from([INDEX]);
        if let Some(page) = index.pages.iter().find(|page| !files.insert(&page.file)) {
            return Err(
                FileError::new(INDEX, format!("names {:?} twice; export again", page.file)).at("pages")
            );
        }
        let project = Project::open(source)?.whole()?;
        let page_size = project.manifest.page_size();
        let pages = index.pages.into_iter().map(|entry| AtlasPage::read(source, entry, page_size));
        let atlas =
            Atlas { pages: pages.collect::<Result<_, _>>()?, images: index.images, faces: index.faces };
        atlas.check(page_size)?;
        Ok(Self { project, atlas })
    }

    /// The bytes of a `.quoin` file. The same bundle always gives the same bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Atlas { pages, images, faces } = &self.atlas;
        let index = Index {
            format: FORMAT,
            pages: pages.iter().map(|page| page.entry.clone()).collect(),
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
        pages.iter().for_each(|page| add(page.file(), &page.png, zip::CompressionMethod::Stored));
        for (path, bytes) in self.project.files() {
            if path != INDEX && pages.iter().all(|page| page.file() != path) {
                add(&path, &bytes, zip::CompressionMethod::Deflated);
            }
        }
        archive.finish().expect("writing to memory cannot fail").into_inner()
    }
}

/// A bundle's packed pages, and what is where on them.
pub fn atlas_of(bundle: &Bundle) -> &Atlas {
    &bundle.atlas
}

/// Puts a document and its packed pages together.
pub fn bundle_of(project: Project, atlas: Atlas) -> Bundle {
    Bundle { project, atlas }
}

/// Whether `source` holds a bundle rather than a project.
pub fn is_bundle(source: &Source) -> bool {
    source.contains(INDEX)
}

impl Atlas {
    /// Fails if the pages are too many, or a region does not lie on a page with the channels that it needs.
    pub fn check(&self, page_size: u32) -> Result<(), FileError> {
        // In the pool a cropped page also costs the rest of its row and column, where no other like it fits.
        let share = |side: u32| u64::from(page_size / (page_size / side.max(1)).max(1));
        let texels = |page: &AtlasPage| share(page.size[0]) * share(page.size[1]);
        let bytes: u64 = self.pages.iter().map(|page| texels(page) * page.channels as u64).sum();
        if bytes > limits::UNPACKED_BYTES {
            let cause = format!("its pages need {bytes} bytes; the limit is {}", limits::UNPACKED_BYTES);
            return Err(FileError::new(INDEX, cause).at("pages"));
        }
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
                glyph.region.is_some_and(|region| {
                    !fits(region, raster_channels(glyph.recipe.kind)) && !is_colored(region)
                })
            };
            if let Some(glyph) = face.glyphs.iter().find(bad) {
                return misplaced(format!("glyph {} of {:?}", glyph.id, face.file));
            }
        }
        Ok(())
    }
}
