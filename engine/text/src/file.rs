use std::{
    path::Path,
    sync::{Arc, Mutex, OnceLock, PoisonError, Weak},
};

use quoin_formats::{
    Bytes, FileError,
    internal::{
        AtlasFont, decode_as_stored, decode_size, decode_within, limits, unpack_font, unreadable_font,
    },
};

use crate::{
    face::{Backend, Opened},
    font::{strip, subset, tables},
    internal::Face,
    sprite_face::{AtlasOptions, SpriteFace},
};

/// A design axis of a variable font, with the value that a face gives it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Axis {
    /// Four letters, such as `wght`.
    pub tag: String,
    /// The font's name for it.
    pub name: String,
    /// The least value.
    pub min: f32,
    /// The greatest value.
    pub max: f32,
    /// The face's value.
    pub value: f32,
}

impl Axis {
    pub(crate) fn tag_bytes(&self) -> [u8; 4] {
        std::array::from_fn(|index| self.tag.as_bytes().get(index).copied().unwrap_or(b' '))
    }
}

/// One style in a font file: a face, or a named instance of a variable face.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FaceInfo {
    /// The family's name.
    pub family: String,
    /// The font's own name for the style, such as "Heavy".
    pub style: String,
    /// The face's index in a collection.
    pub index: u32,
    /// From 100 (thin) through 400 (regular) to 900 (black).
    pub weight: f32,
    /// In percent of the normal width.
    pub width: f32,
    /// Whether it leans.
    pub italic: bool,
    /// Whether its maker forbids embedding it without a licence: the OS/2 table's `fsType` is "restricted".
    pub is_restricted: bool,
    /// Whether it has glyphs made of coloured layers, which may take the colour of their text.
    pub has_color_layers: bool,
    /// The axes, if it is variable.
    pub axes: Vec<Axis>,
}

impl FaceInfo {
    pub(crate) fn plain(family: &str) -> Self {
        Self {
            family: family.into(),
            style: "Regular".into(),
            index: 0,
            weight: 400.0,
            width: 100.0,
            italic: false,
            is_restricted: false,
            has_color_layers: false,
            axes: Vec::new(),
        }
    }

    /// How unlike `wanted` this style is, or with none how far from regular.
    pub(crate) fn distance(&self, wanted: Option<&Self>) -> f32 {
        let (weight, width, italic, name) = match wanted {
            Some(info) => (info.weight, info.width, info.italic, info.style.as_str()),
            None => (400.0, 100.0, false, "Regular"),
        };
        // Some fonts give "Condensed" a normal width class, so the name breaks a tie.
        let unlike = if same_name(&self.style, name) { 0.0 } else { 1.0 + self.style.len() as f32 / 100.0 };
        let lean = if self.italic == italic { 0.0 } else { 1000.0 };
        (self.weight - weight).abs() + 10.0 * (self.width - width).abs() + lean + unlike
    }
}

/// Moves an axis, as far as it goes. Returns false if there is none with this tag.
pub fn set_axis(info: &mut FaceInfo, tag: &str, value: f32) -> bool {
    let Some(axis) = info.axes.iter_mut().find(|axis| axis.tag == tag) else { return false };
    axis.value = value.clamp(axis.min, axis.max);
    match tag {
        "wght" => info.weight = axis.value,
        "wdth" => info.width = axis.value,
        "ital" | "slnt" => {
            info.italic =
                info.axes.iter().any(|axis| matches!(&*axis.tag, "ital" | "slnt") && axis.value != 0.0);
        }
        _ => {}
    }
    true
}

/// Whether two family or style names are the same, ignoring case, spaces and hyphens.
pub fn same_name(a: &str, b: &str) -> bool {
    fn folded(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|character| !matches!(character, ' ' | '-' | '_')).flat_map(char::to_lowercase)
    }
    folded(a).eq(folded(b))
}

/// A TTF, OTF, TTC, WOFF or WOFF2 file, or a ready-made atlas. Reading lists its faces; each is opened
/// when first used.
#[derive(Clone, Debug)]
pub struct FontFile(Arc<Contents>);

#[derive(Debug)]
struct Contents {
    name: String,
    bytes: Bytes,
    pages: Vec<String>,
    faces: Vec<FaceInfo>,
    opened: Vec<OnceLock<Result<Face, FileError>>>,
    /// The faces with moved axes that are in use, so that asking again gives the same one.
    moved: Mutex<Vec<Weak<Opened>>>,
}

impl FontFile {
    /// Lists the faces in `bytes`. `name` stands for the file in errors and in bundles.
    pub fn read(name: &str, bytes: Bytes) -> Result<Self, FileError> {
        quoin_formats::internal::check_not_lfs_pointer(name, &bytes)?;
        let bytes = unpack_font(name, bytes)?;
        let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
        let faces = tables::faces(&bytes, &stem).map_err(|error| unreadable_font(name, error))?;
        if faces.is_empty() {
            return Err(unreadable_font(name, "it holds no face"));
        }
        Ok(Self::new(name, bytes, Vec::new(), faces))
    }

    fn new(name: &str, bytes: Bytes, pages: Vec<String>, faces: Vec<FaceInfo>) -> Self {
        let opened = faces.iter().map(|_| OnceLock::new()).collect();
        Self(Arc::new(Contents {
            name: name.to_owned(),
            bytes,
            pages,
            faces,
            opened,
            moved: Mutex::default(),
        }))
    }

    /// The name that it was read under.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Every face, with a variable one listed once for each named instance.
    pub fn faces(&self) -> &[FaceInfo] {
        &self.0.faces
    }
}

/// The extensions of the files that it reads, besides those of atlases.
pub const FONT_EXTENSIONS: &[&str] = &["ttf", "otf", "ttc", "otc", "otb", "woff", "woff2"];

/// Reads a font, or by its extension a BMFont, msdf-atlas JSON or SDFont file. `load` reads a page,
/// given its path from the file's folder.
pub fn read_with_pages(
    name: &str,
    bytes: Bytes,
    options: AtlasOptions,
    load: impl Fn(&str) -> Result<Bytes, FileError>,
) -> Result<FontFile, FileError> {
    if !AtlasFont::is_description(name) {
        return FontFile::read(name, bytes);
    }
    let in_font = |page: &str, error: FileError| FileError::new(name, error.cause).at(format!("page {page}"));
    let load = |page: &str| load(page).map_err(|error| in_font(page, error));
    let size_of = |page: &str| decode_size(page, &load(page)?).map_err(|error| in_font(page, error));
    let font = AtlasFont::read(name, &bytes, size_of)?;
    let mut texels = 0;
    for page in &font.pages {
        texels += size_of(page)?.map(u64::from).iter().product::<u64>();
        if texels > limits::ATLAS_TEXELS {
            let cause =
                format!("its pages have {texels} texels or more; the limit is {}", limits::ATLAS_TEXELS);
            return Err(FileError::new(name, cause));
        }
    }
    let pages = font.pages.iter().map(|page| {
        // Distances and coverage are not colours, whatever profile a tool has tagged them with.
        let is_art = font.is_colored && !font.kind.is_field();
        let decode = if is_art { decode_within } else { decode_as_stored };
        decode(page, &load(page)?, limits::PAGE_SIDE).map_err(|error| in_font(page, error))
    });
    let face = SpriteFace::from_atlas(name, &font, &pages.collect::<Result<Vec<_>, _>>()?, options)?;
    let mut info = FaceInfo {
        weight: if font.bold { 700.0 } else { 400.0 },
        italic: font.italic,
        ..FaceInfo::plain(&font.name)
    };
    info.style = ["Regular", "Bold", "Italic", "Bold Italic"]
        [usize::from(font.bold) + 2 * usize::from(font.italic)]
    .into();
    let file = FontFile::new(name, bytes, font.pages, vec![info]);
    file.0.opened[0].get_or_init(|| Ok(Face::new(name, &file.faces()[0], Backend::Sprites(face))));
    Ok(file)
}

/// Whether a file's name says that it is a font which Quoin reads. The JSON, XML and TXT of atlases
/// do not count, since most such files are something else.
pub fn is_font(path: impl AsRef<Path>) -> bool {
    let extension = path.as_ref().extension().unwrap_or_default();
    FONT_EXTENSIONS.iter().chain(&["fnt"]).any(|known| extension.eq_ignore_ascii_case(known))
}

/// The pictures that an atlas needs, from its own folder.
pub fn page_files(file: &FontFile) -> &[String] {
    &file.0.pages
}

/// A font that shapes text as this one does, in the faces whose index is `wanted`, and cannot draw it.
/// `None` for an atlas, and for a font whose bitmaps hold its metrics.
pub fn without_outlines(file: &FontFile, wanted: impl Fn(u32) -> bool) -> Option<Bytes> {
    strip::without_outlines(&file.0.bytes, wanted).map(Bytes::new)
}

/// A font with only the characters that it `keeps`, in the faces whose index is `wanted`. Its glyphs have the same ids.
/// `None` for an atlas, and for a font whose tables cannot be followed.
pub fn cut_to_characters(
    file: &FontFile,
    wanted: impl Fn(u32) -> bool,
    keeps: impl Fn(char) -> bool,
) -> Option<Bytes> {
    subset::cut(&file.0.bytes, wanted, keeps).map(Bytes::new)
}

/// Opens one of [`FontFile::faces`], or a copy of one whose axes were moved.
pub fn open_face(file: &FontFile, info: &FaceInfo) -> Result<Face, FileError> {
    let open = || {
        Face::open(file.name(), file.0.bytes.clone(), info).map_err(|why| unreadable_font(file.name(), why))
    };
    let is_it = |other: &FaceInfo| other.index == info.index && other.axes == info.axes;
    if let Some(index) = file.faces().iter().position(is_it) {
        return file.0.opened[index].get_or_init(open).clone();
    }
    let mut moved = file.0.moved.lock().unwrap_or_else(PoisonError::into_inner);
    moved.retain(|face| face.strong_count() > 0);
    let known = moved.iter().filter_map(Face::upgrade).find(|face| is_it(face.info()));
    known.map_or_else(|| open().inspect(|face| moved.push(face.downgrade())), Ok)
}
