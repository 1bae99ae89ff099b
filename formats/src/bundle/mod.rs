//! The one file that an export writes and a game loads.

mod atlas;
mod page;
mod stack;

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
    io::{self, Cursor, Seek, Write},
    sync::Arc,
};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use zip::CompressionMethod::{Deflated, Stored};

use self::page::PageEntry;
pub use self::{
    atlas::{Atlas, BakedFace, BakedGlyph, BakedImage, Emphasis, Region},
    page::{AtlasPage, PageKind},
    stack::stacked,
};
use crate::{
    FileError, Project, Source,
    archive::{self, Fingerprint},
    art::ImageContents,
    json,
};

const INDEX: &str = "bundle.json";
/// The highest format of `bundle.json` that this version reads.
const BUNDLE_FORMAT: u32 = 2;
/// Bytes of a font past which inflating it would take longer than all the rest of loading.
pub const LARGEST_DEFLATED_ASSET: usize = 2 << 20;

/// What a game loads: a project's screens, styles, strings and fonts, with its images and glyphs
/// already packed on atlas pages.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Bundle {
    /// The document. Its assets are the fonts and their licences; images are on the pages.
    pub project: Project,
    /// The packed pages, and what is where on them.
    atlas: Arc<Atlas>,
    /// The document as it was read, with the fingerprints of the archive's files.
    as_read: Arc<(Project, BTreeMap<String, Fingerprint>)>,
}

impl PartialEq for Bundle {
    fn eq(&self, other: &Self) -> bool {
        (&self.project, &self.atlas) == (&other.project, &other.atlas)
    }
}

#[derive(Serialize, Deserialize)]
struct Index<'a> {
    format: u32,
    pages: Vec<PageEntry>,
    images: Cow<'a, [BakedImage]>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    contents: Cow<'a, BTreeMap<String, ImageContents>>,
    faces: Cow<'a, [BakedFace]>,
}

impl Bundle {
    /// Reads the bytes of a `.quoin` file, and keeps a copy of what it needs of them.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        Self::open(&Source::zip("bundle", bytes)?)
    }

    /// Opens a `.quoin` file. Its pages stay on disk until a screen needs them, so the file stays open.
    pub fn from_file(path: impl AsRef<std::path::Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        Self::open(&Source::open(path)?).map_err(|error| crate::error::located_under(error, path))
    }

    /// Reads a bundle, packed or not.
    pub fn open(source: &Source) -> Result<Self, FileError> {
        reopen(&bundle_of(Project::default(), Atlas::default()), source)
    }

    /// The bytes of a `.quoin` file. The same bundle always gives the same bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Cursor::new(Vec::new());
        self.write(&mut bytes).expect("writing to memory cannot fail");
        bytes.into_inner()
    }

    pub(crate) fn write(&self, out: impl Write + Seek) -> io::Result<()> {
        let pages = &self.atlas.pages;
        let index =
            Index { format: self.atlas.format(self.project.manifest.page_size()), ..self.atlas.index() };
        let mut archive = zip::ZipWriter::new(out);
        let mut add = |path: &str, bytes: &[u8], method| {
            let options =
                zip::write::SimpleFileOptions::DEFAULT.compression_method(method).system(zip::System::Unix);
            archive.start_file(path, options.compression_level((method == Deflated).then_some(3)))?;
            archive.write_all(bytes)
        };
        add(INDEX, &serde_json::to_vec(&index)?, Deflated)?;
        for page in pages {
            // A page that was damaged on disk stays a damaged one.
            add(page.file(), page.bytes().as_deref().unwrap_or_default(), Stored)?;
        }
        let taken: BTreeSet<_> = pages.iter().map(AtlasPage::file).chain([INDEX]).collect();
        for (path, bytes) in self.project.files().iter().filter(|(path, _)| !taken.contains(path.as_str())) {
            let is_large_asset =
                bytes.len() > LARGEST_DEFLATED_ASSET && self.project.assets.contains_key(path);
            add(path, bytes, if is_large_asset { Stored } else { Deflated })?;
        }
        archive.finish()?.flush()
    }
}

/// Reads another export of a bundle, and takes over the files that are the same in both.
pub fn reopen(earlier: &Bundle, source: &Source) -> Result<Bundle, FileError> {
    let (earlier_project, before) = &*earlier.as_read;
    let fingerprints = source.fingerprints();
    let is_unchanged =
        |path: &str| before.get(path).is_some_and(|known| fingerprints.get(path) == Some(known));

    let index = if is_unchanged(INDEX) { earlier.atlas.index() } else { read_index(source)? };
    let project = Project::open_after(source, earlier_project, &is_unchanged)?.whole()?;
    let page_size = project.manifest.page_size();
    let pages = index.pages.into_iter().map(|entry| AtlasPage::read(source, entry, page_size));
    let atlas = Atlas {
        pages: pages.collect::<Result<_, _>>()?,
        images: index.images.into_owned(),
        contents: index.contents.into_owned(),
        faces: index.faces.into_owned(),
    };
    atlas.check()?;
    Ok(Bundle {
        project: project.clone(),
        atlas: Arc::new(atlas),
        as_read: Arc::new((project, fingerprints)),
    })
}

/// The same for the bytes of a file, of which it copies only what has changed.
pub fn reopen_bytes(earlier: &Bundle, bytes: &[u8]) -> Result<Bundle, FileError> {
    let (project, fingerprints) = &*earlier.as_read;
    let assets = project.assets.iter().filter_map(|(path, bytes)| Some((*fingerprints.get(path)?, bytes)));
    let pages = earlier.atlas.pages.iter().filter_map(|page| Some((page.fingerprint(), page.in_memory()?)));
    let known: FxHashMap<_, _> = assets.chain(pages).collect();
    let files =
        archive::in_memory("bundle", bytes, &|fingerprint| known.get(&fingerprint).copied().cloned())?;
    reopen(earlier, &Source::archive(files))
}

fn read_index(source: &Source) -> Result<Index<'static>, FileError> {
    let bytes = source.read(INDEX)?;
    // The reader that says where a fault lies is several times slower.
    let sound = serde_json::from_slice::<Index<'_>>(&bytes).ok();
    let index = match sound.filter(|index| (1..=BUNDLE_FORMAT).contains(&index.format)) {
        Some(index) => index,
        None => json::check_format(INDEX, &bytes, BUNDLE_FORMAT).and_then(|()| json::read(INDEX, &bytes))?,
    };
    let mut files = BTreeSet::from([INDEX]);
    if let Some(page) = index.pages.iter().find(|page| !files.insert(&page.file)) {
        return Err(FileError::new(INDEX, format!("names {:?} twice; export again", page.file)).at("pages"));
    }
    Ok(index)
}

impl Atlas {
    fn index(&self) -> Index<'_> {
        Index {
            format: BUNDLE_FORMAT,
            pages: self.pages.iter().map(AtlasPage::entry).collect(),
            images: Cow::Borrowed(&self.images),
            contents: Cow::Borrowed(&self.contents),
            faces: Cow::Borrowed(&self.faces),
        }
    }
}

/// A bundle's packed pages, and what is where on them.
pub fn atlas_of(bundle: &Bundle) -> &Arc<Atlas> {
    &bundle.atlas
}

/// Puts a document and its packed pages together.
pub fn bundle_of(project: Project, atlas: Atlas) -> Bundle {
    Bundle { project, atlas: Arc::new(atlas), as_read: Arc::default() }
}

/// Whether `source` holds a bundle rather than a project.
pub fn is_bundle(source: &Source) -> bool {
    source.contains(INDEX)
}
