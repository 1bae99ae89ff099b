//! Fonts that are already baked: pages of glyphs, and a file that says what is where.

mod bmfont;
mod bmfont_binary;
mod bmfont_json;
mod msdf_json;
mod sdfont;
mod sheet;

use std::path::Path;

pub use self::sheet::SheetLayout;
use crate::{FileError, FontFormat, Raster, internal::Region, limits, source::decode_text};

/// What BMFont, msdf-atlas JSON and SDFont files all say. Lengths are texels, y down.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct AtlasFont {
    /// The font's name.
    pub name: String,
    /// Its name among the fonts of a file that has several.
    pub variant: Option<String>,
    /// Whether it is bold.
    pub bold: bool,
    /// Whether it leans.
    pub italic: bool,
    /// What the texels hold.
    pub kind: Raster,
    /// Texels per em.
    pub size: f32,
    /// A field's whole width.
    pub range: f32,
    /// Room above the baseline.
    pub ascent: f32,
    /// Room below it.
    pub descent: f32,
    /// From one baseline to the next.
    pub line_height: f32,
    /// How far below the baseline an underline's middle lies, and its thickness.
    pub underline: [f32; 2],
    /// Empty texels between regions.
    pub gap: u8,
    /// Empty texels inside each side of a glyph's region.
    pub padding: u8,
    /// The width of an outline that is baked in.
    pub outline: u8,
    /// Whether the pages' colours matter, beyond their alpha.
    pub is_colored: bool,
    /// The pages' files, from the folder of this one.
    pub pages: Vec<String>,
    /// The size of every page.
    pub page_size: [u32; 2],
    /// Whether each glyph lies upside down in its region.
    pub is_flipped: bool,
    /// The glyphs.
    pub glyphs: Vec<AtlasGlyph>,
    /// What is added between two characters.
    pub kerning: Vec<([char; 2], f32)>,
}

/// One character of an [`AtlasFont`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct AtlasGlyph {
    /// The character.
    pub character: char,
    /// How far the pen moves.
    pub advance: f32,
    /// Where it is, unless it has no ink.
    pub region: Option<Region>,
    /// Which of red, green, blue and alpha holds it, on a page whose channels are pages of their own.
    pub channel: Option<u8>,
    /// From the pen to the region's top left corner.
    pub offset: [f32; 2],
    /// The outline's left, top, right and bottom from the pen. Only SDFont stores it.
    pub ink: [f32; 4],
    /// For vertical text: how far above the baseline the pen starts, and how far it moves down.
    pub vertical: Option<[f32; 2]>,
}

impl FontFormat {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Bmfont,
        Self::BmfontXml,
        Self::BmfontBinary,
        Self::BmfontJson,
        Self::MsdfJson,
        Self::Sdfont,
        Self::Ttf,
    ];

    /// Its name in files and on the command line.
    pub fn name(self) -> &'static str {
        ["bmfont", "bmfont-xml", "bmfont-binary", "msdf-json", "sdfont", "bmfont-json", "ttf"][self as usize]
    }
}

/// The extension of its description.
pub fn font_extension(format: FontFormat) -> &'static str {
    ["fnt", "fnt", "fnt", "json", "txt", "json", "ttf"][format as usize]
}

/// Whether it is a form of BMFont. The others hold one page to a file.
pub fn is_bmfont(format: FontFormat) -> bool {
    font_extension(format) == "fnt" || format == FontFormat::BmfontJson
}

impl AtlasFont {
    /// Whether a file's name says that it may describe an atlas.
    pub fn is_description(path: impl AsRef<Path>) -> bool {
        let extension = path.as_ref().extension().unwrap_or_default();
        ["fnt", "xml", "json", "txt"].iter().any(|known| extension.eq_ignore_ascii_case(known))
    }

    /// Reads the first font of a file, as [`Self::read_all`] does.
    pub fn read(
        file: &str,
        bytes: &[u8],
        page_size: impl FnOnce(&str) -> Result<[u32; 2], FileError>,
    ) -> Result<Self, FileError> {
        Self::read_all(file, bytes, page_size).map(|mut fonts| fonts.swap_remove(0))
    }

    /// Reads any of the formats. There is at least one font, and all have the same pages. SDFont measures in
    /// fractions of its page, so `page_size` is asked for the size of that file.
    pub fn read_all(
        file: &str,
        bytes: &[u8],
        page_size: impl FnOnce(&str) -> Result<[u32; 2], FileError>,
    ) -> Result<Vec<Self>, FileError> {
        let stem = Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
        let bmfont = |records: Vec<_>| bmfont::from_records(file, &records).map(|font| vec![font]);
        let mut fonts = if bytes.starts_with(b"BMF") {
            bmfont(bmfont_binary::read(file, bytes)?)?
        } else {
            let text = decode_text(file, bytes)?.replace("\r\n", "\n").replace('\r', "\n");
            let page = format!("{stem}.png");
            match text.trim_start() {
                "" => return Err(FileError::new(file, "it is empty")),
                start if start.starts_with('<') => bmfont(bmfont::read_xml(file, start)?)?,
                start if start.starts_with('{') || file.to_ascii_lowercase().ends_with(".json") => {
                    match bmfont_json::read(file, &text)? {
                        Some(records) => bmfont(records)?,
                        None => msdf_json::read(file, bytes, page)?,
                    }
                }
                _ if text.lines().any(|line| line.trim() == "GLYPHS") => {
                    let page = sdfont::noted_page(&text).unwrap_or(page);
                    vec![sdfont::read(file, &text, page_size(&page)?, page)?]
                }
                _ => bmfont(bmfont::read_text(&text))?,
            }
        };
        let mut texels = 0_u64;
        for font in &mut fonts {
            if font.name.trim().is_empty() {
                font.name = stem.to_string();
            }
            texels = texels.saturating_add(font.texels());
            font.check(texels).map_err(|cause| FileError::new(file, cause))?;
        }
        Ok(fonts)
    }

    fn texels(&self) -> u64 {
        let regions = self.glyphs.iter().filter_map(|glyph| glyph.region);
        regions
            .map(|region| u64::from(region.size[0]) * u64::from(region.size[1]))
            .fold(0, u64::saturating_add)
    }

    /// `texels` are those of its glyphs, and of the fonts before it in its file.
    fn check(&self, texels: u64) -> Result<(), String> {
        let lengths = self.glyphs.iter().flat_map(|glyph| [glyph.advance, glyph.offset[0], glyph.offset[1]]);
        let mut lengths = lengths.chain(self.kerning.iter().map(|(_, amount)| *amount)).chain([
            self.ascent,
            self.descent,
            self.line_height,
        ]);
        match self {
            _ if texels > limits::ATLAS_TEXELS => {
                Err(format!("its glyphs have {texels} texels; the limit is {}", limits::ATLAS_TEXELS))
            }
            Self { size, .. } if !(1.0..=limits::FONT_SIZE).contains(size) => {
                Err(format!("its size is {size}; it must be from 1 to {}", limits::FONT_SIZE))
            }
            Self { kind, range, .. } if kind.is_field() && !(0.01..=1024.0).contains(range) => {
                Err(format!("{range} is no field's range"))
            }
            Self { glyphs, .. } if !(1..=limits::ATLAS_GLYPHS).contains(&glyphs.len()) => {
                Err(format!("it has {} glyphs; a font has from 1 to {}", glyphs.len(), limits::ATLAS_GLYPHS))
            }
            Self { kerning, .. } if kerning.len() > limits::KERNING_PAIRS => {
                Err(format!("it has {} kerning pairs; the limit is {}", kerning.len(), limits::KERNING_PAIRS))
            }
            _ => lengths
                .find(|length| !(0.0..=limits::COORDINATE).contains(&length.abs()))
                .map_or(Ok(()), |length| Err(format!("{length} is no length"))),
        }
    }

    /// The description, unless the format has none. msdf-atlas JSON and SDFont take a font of one page.
    pub fn write(&self, format: FontFormat) -> Option<Vec<u8>> {
        Some(match format {
            FontFormat::Ttf => return None,
            FontFormat::BmfontJson => bmfont_json::write(self),
            FontFormat::Bmfont => bmfont::write_text(self).into_bytes(),
            FontFormat::BmfontXml => bmfont::write_xml(self).into_bytes(),
            FontFormat::BmfontBinary => bmfont_binary::write(self),
            FontFormat::MsdfJson => msdf_json::write(self),
            FontFormat::Sdfont => sdfont::write(self).into_bytes(),
        })
    }
}

/// The texels that a rectangle touches, and how far into the first of them it starts.
fn region_around([left, top, right, bottom]: [f32; 4], page_size: [u32; 2]) -> (Option<Region>, [f32; 2]) {
    // Fractions of a page are written with few digits.
    const SLACK: f32 = 0.02;
    let origin = [left, top].map(|side| (side + SLACK) as u32);
    let end = [right, bottom].map(|side| (side - SLACK).ceil() as u32);
    let size = [0, 1].map(|axis| end[axis].min(page_size[axis]).saturating_sub(origin[axis]));
    (
        (!size.contains(&0)).then_some(Region { page: 0, origin, size }),
        [left - origin[0] as f32, top - origin[1] as f32],
    )
}
