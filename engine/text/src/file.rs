use std::{
    collections::BTreeSet,
    path::Path,
    sync::{Arc, Mutex, OnceLock, PoisonError, Weak},
};

use quoin_formats::{
    Bytes, FileError,
    internal::{unpack_font, unreadable_font},
};

use crate::{
    arabic,
    face::{Backend, Opened},
    font::{soundness, strip, subset, tables},
    internal::Face,
    sprite_face::SpriteFace,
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
    /// How many palettes its glyphs in colour can choose from.
    pub palettes: u16,
    /// The axes, if it is variable.
    pub axes: Vec<Axis>,
    /// Whether it is the first of the fonts of one atlas, which is the one that text takes unless it names another.
    pub(crate) is_first_of_atlas: bool,
    /// If its axes were moved, the named style that they lie nearest to.
    pub(crate) nearest_style: Option<String>,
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
            palettes: 0,
            axes: Vec::new(),
            is_first_of_atlas: false,
            nearest_style: None,
        }
    }

    /// For a font that says nothing of its weight and slant but in the name of its style.
    pub(crate) fn named(family: &str, style: &str) -> Self {
        const WEIGHTS: [(&str, f32); 9] = [
            ("extrabold", 800.0),
            ("semibold", 600.0),
            ("extralight", 200.0),
            ("black", 900.0),
            ("heavy", 900.0),
            ("bold", 700.0),
            ("medium", 500.0),
            ("light", 300.0),
            ("thin", 100.0),
        ];
        let name = style.to_lowercase().replace([' ', '-'], "");
        Self {
            style: style.to_owned(),
            weight: WEIGHTS.iter().find(|(word, _)| name.contains(word)).map_or(400.0, |(_, weight)| *weight),
            italic: name.contains("italic") || name.contains("oblique"),
            ..Self::plain(family)
        }
    }

    /// Each axis counts in fractions of its range.
    fn distance_on_axes(&self, other: &Self) -> f32 {
        let along = |(own, other): (&Axis, &Axis)| {
            (own.value - other.value).abs() / (own.max - own.min).max(f32::EPSILON)
        };
        self.axes.iter().zip(&other.axes).map(along).sum()
    }

    /// How unlike `wanted` this style is, or with none how far from regular.
    pub(crate) fn distance(&self, wanted: Option<&Self>) -> f32 {
        if wanted.is_none() && self.is_first_of_atlas {
            return 0.0;
        }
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

/// How unlike a face is to the style that a name such as "Bold Italic" describes. It is 0 for the one of that name.
pub fn distance_from_style(info: &FaceInfo, style: &str) -> f32 {
    if same_name(&info.style, style) {
        0.0
    } else {
        info.distance(Some(&FaceInfo::named(&info.family, style)))
    }
}

/// Moves an axis, as far as it goes. Returns false if there is none with this tag.
pub fn set_axis(info: &mut FaceInfo, tag: &str, value: f32) -> bool {
    let mut reached = None;
    // A font may have several axes with one tag.
    for axis in info.axes.iter_mut().filter(|axis| axis.tag == tag) {
        axis.value = value.clamp(axis.min, axis.max);
        reached = Some(axis.value);
    }
    let Some(reached) = reached else { return false };
    match tag {
        "wght" => info.weight = reached,
        "wdth" => info.width = reached,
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

/// A TTF, OTF, TTC, WOFF or WOFF2 file, a pixel font or a ready-made atlas. Reading lists its faces; each is opened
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
        if quoin_formats::internal::PixelFont::is_named(name) {
            let font = quoin_formats::internal::PixelFont::read(name, &bytes)?;
            let face = (FaceInfo::named(&font.family, &font.style), SpriteFace::from_pixel_font(&font));
            return Ok(Self::of_sprites(name, bytes, Vec::new(), vec![face]));
        }
        let bytes = unpack_font(name, bytes)?;
        let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
        let faces = tables::faces(&bytes, &stem).map_err(|error| unreadable_font(name, error))?;
        if faces.is_empty() {
            return Err(unreadable_font(name, "it holds no face"));
        }
        Ok(Self::new(name, bytes, Vec::new(), faces))
    }

    /// `pages` are the pictures that the faces came from.
    pub(crate) fn of_sprites(
        name: &str,
        bytes: Bytes,
        pages: Vec<String>,
        faces: Vec<(FaceInfo, SpriteFace)>,
    ) -> Self {
        let infos = (0..).zip(&faces).map(|(index, (info, _))| FaceInfo { index, ..info.clone() });
        let file = Self::new(name, bytes, pages, infos.collect());
        for ((opened, info), (_, face)) in file.0.opened.iter().zip(file.faces()).zip(faces) {
            opened.get_or_init(|| Ok(Face::new(name, info, Backend::Sprites(face))));
        }
        file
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
pub const FONT_EXTENSIONS: &[&str] =
    &["ttf", "otf", "ttc", "otc", "otb", "woff", "woff2", "bdf", "pixelfont"];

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
    // A font may join Arabic with its presentation forms.
    let has_arabic = arabic::letters().any(|(letter, _)| keeps(letter));
    let keeps = |character| keeps(character) || (has_arabic && arabic::is_presentation_form(character));
    subset::cut(&file.0.bytes, wanted, keeps).map(Bytes::new)
}

/// Opens one of [`FontFile::faces`], or a copy of one whose axes were moved.
pub fn open_face(file: &FontFile, info: &FaceInfo) -> Result<Face, FileError> {
    let open = |info: &FaceInfo| {
        Face::open(file.name(), file.0.bytes.clone(), info).map_err(|why| unreadable_font(file.name(), why))
    };
    // A face is shared by all who ask for its axes, so its spacing may not depend on who asks first.
    let is_it = |other: &FaceInfo| other.index == info.index && other.axes == info.axes;
    if let Some(index) = file.faces().iter().position(is_it) {
        return file.0.opened[index].get_or_init(|| open(&file.faces()[index])).clone();
    }
    let mut moved = file.0.moved.lock().unwrap_or_else(PoisonError::into_inner);
    moved.retain(|face| face.strong_count() > 0);
    if let Some(known) = moved.iter().filter_map(Face::upgrade).find(|face| is_it(face.info())) {
        return Ok(known);
    }
    let named = file.faces().iter().filter(|other| other.index == info.index);
    let nearest =
        named.min_by(|one, other| one.distance_on_axes(info).total_cmp(&other.distance_on_axes(info)));
    let info = FaceInfo { nearest_style: nearest.map(|nearest| nearest.style.clone()), ..info.clone() };
    open(&info).inspect(|face| moved.push(face.downgrade()))
}

/// A warning for a file with damaged shaping rules. It draws, with those passed over.
pub fn damaged_rules(file: &FontFile) -> Option<FileError> {
    let indices: BTreeSet<_> = file.faces().iter().map(|face| face.index).collect();
    indices.into_iter().find_map(|index| soundness::warning(file.name(), &file.0.bytes, index))
}
