//! A bundle's page, which stays a file until it is needed.

use serde::{Deserialize, Serialize};

use crate::{
    Bytes, Channels, FileError, Picture, Source,
    archive::{Fingerprint, Packed},
    limits,
    picture::{Blocks, check_sides, decode_size, decode_still},
};

/// How a page is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PageKind {
    /// A PNG of one channel.
    Grey,
    /// A PNG with premultiplied colour.
    Color,
    /// A project's own PNG or JPEG, with straight alpha, and perhaps a colour profile and an orientation.
    Image,
    /// A DDS file of BC7 blocks, with premultiplied colour.
    Bc7,
}

/// A page as `bundle.json` lists it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct PageEntry {
    pub file: String,
    /// Without these two, the PNG's header says them.
    kind: Option<PageKind>,
    size: Option<[u32; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    locales: Vec<String>,
}

/// A page. It is cropped to what it holds.
#[derive(Clone, Debug)]
pub struct AtlasPage {
    file: String,
    kind: PageKind,
    size: [u32; 2],
    locales: Vec<String>,
    fingerprint: Fingerprint,
    stored: Stored,
}

#[derive(Clone, Debug)]
enum Stored {
    Memory(Bytes),
    Disk(Packed),
}

impl PartialEq for AtlasPage {
    fn eq(&self, other: &Self) -> bool {
        (&self.file, self.kind, self.size, &self.locales, self.fingerprint)
            == (&other.file, other.kind, other.size, &other.locales, other.fingerprint)
    }
}

impl AtlasPage {
    /// The page with this index, for some locales, or with none for all.
    pub fn new(index: usize, kind: PageKind, size: [u32; 2], bytes: Bytes, locales: Vec<String>) -> Self {
        let extension = match kind {
            PageKind::Bc7 => "dds",
            _ if bytes.starts_with(b"\xff\xd8") => "jpg",
            _ => "png",
        };
        let (file, fingerprint) = (format!("pages/{index}.{extension}"), Fingerprint::of(&bytes));
        Self { file, kind, size, locales, fingerprint, stored: Stored::Memory(bytes) }
    }

    pub(super) fn read(source: &Source, entry: PageEntry, page_size: u32) -> Result<Self, FileError> {
        let PageEntry { file, kind, size, locales } = entry;
        let (fingerprint, stored) = match source.packed(&file) {
            Some(packed) if packed.is_on_disk() => (packed.fingerprint, Stored::Disk(packed.clone())),
            packed => {
                let bytes = source.read(&file)?;
                let fingerprint = packed.map_or_else(|| Fingerprint::of(&bytes), |packed| packed.fingerprint);
                (fingerprint, Stored::Memory(bytes))
            }
        };
        let (kind, size) = match kind.zip(size) {
            Some(told) => told,
            None => match Picture::page_header(&file, &source.read(&file)?, page_size)? {
                (size, Channels::One) => (PageKind::Grey, size),
                (size, Channels::Four) => (PageKind::Color, size),
            },
        };
        check_sides(&file, size, if kind == PageKind::Grey { page_size } else { limits::IMAGE_SIDE })?;
        Ok(Self { file, kind, size, locales, fingerprint, stored })
    }

    pub(super) fn entry(&self) -> PageEntry {
        let Self { kind, size, .. } = *self;
        PageEntry {
            file: self.file.clone(),
            kind: Some(kind),
            size: Some(size),
            locales: self.locales.clone(),
        }
    }

    /// Its path in the bundle.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The locales whose text draws from it. None stands for all.
    pub fn locales(&self) -> &[String] {
        &self.locales
    }

    /// Width and height.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// How it is stored.
    pub fn kind(&self) -> PageKind {
        self.kind
    }

    /// The same for the same page in another export.
    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }

    /// The length of its file.
    pub fn stored_size(&self) -> u64 {
        self.fingerprint.size()
    }

    pub(super) fn in_memory(&self) -> Option<&Bytes> {
        if let Stored::Memory(bytes) = &self.stored { Some(bytes) } else { None }
    }

    /// Its file.
    pub fn bytes(&self) -> Result<Bytes, FileError> {
        match &self.stored {
            Stored::Memory(bytes) => Ok(bytes.clone()),
            Stored::Disk(packed) => packed.read(&self.file),
        }
    }

    /// The blocks of a BC7 page.
    pub fn blocks(&self) -> Result<Blocks, FileError> {
        Blocks::from_dds(&self.file, &self.bytes()?, self.size)
    }

    /// Decodes it. Colour is premultiplied.
    pub fn picture(&self) -> Result<Picture, FileError> {
        let (file, side) = (self.file(), self.size[0].max(self.size[1]));
        let unlike = || FileError::new(file, "is not the page that bundle.json lists; export again");
        let picture = match self.kind {
            PageKind::Bc7 => self.blocks()?.decode(),
            PageKind::Image => {
                let bytes = self.bytes()?;
                (decode_size(file, &bytes)? == self.size).then_some(()).ok_or_else(unlike)?;
                decode_still(file, &bytes, side)?.premultiplied()
            }
            PageKind::Grey | PageKind::Color => Picture::decode_page(file, &self.bytes()?, side)?,
        };
        let is_as_told = picture.size() == self.size
            && (picture.channels() == Channels::One) == (self.kind == PageKind::Grey);
        is_as_told.then_some(picture).ok_or_else(unlike)
    }
}
