//! Tables that stand in for a font's own, where rustybuzz and ttf-parser would misread those, ignore them or panic on them.

use read_fonts::{
    FontRef, TableProvider,
    types::{F2Dot14, MajorMinor, Tag},
};
use rustybuzz::ttf_parser::{self, FaceParsingError, RawFaceTables};
use skrifa::MetadataProvider;

use super::{guard::DAMAGED, joining, soundness, subset::character_map, symbol_map, varied_pairs};
use crate::{FaceInfo, arabic};

pub(crate) struct Patches {
    /// The normalised value of each axis.
    pub coordinates: Vec<F2Dot14>,
    /// Without its damaged rules.
    gsub: Option<Vec<u8>>,
    /// The same, and with the variations of its kerning worked in.
    gpos: Option<Vec<u8>>,
    /// Axes that take normalised values, for a font with `avar` version 2 or with two axes of one tag.
    fvar: Option<Vec<u8>>,
    cmap: Option<Vec<u8>>,
    /// For Arabic text alone.
    pub joining: Option<Vec<u8>>,
}

impl Patches {
    pub(crate) fn new(bytes: &[u8], info: &FaceInfo) -> Result<Self, String> {
        let font = FontRef::from_index(bytes, info.index).map_err(|error| error.to_string())?;
        let axes = font.axes();
        // Of two axes with one tag, the last that is given sets both.
        let moved = axes.iter().zip(&info.axes).filter(|(own, axis)| own.default_value() != axis.value);
        let coordinates = axes.location(moved.map(|(own, axis)| (own.tag(), axis.value))).coords().to_vec();
        let bits: Vec<_> = coordinates.iter().map(|coordinate| coordinate.to_bits()).collect();
        let is_repeated =
            |index: usize| info.axes[..index].iter().any(|axis| axis.tag == info.axes[index].tag);
        let has_odd_axes = font.avar().is_ok_and(|avar| avar.version() != MajorMinor::VERSION_1_0)
            || (0..info.axes.len()).any(is_repeated);
        let symbols = symbol_map::characters(&font);
        let charmap = font.charmap();
        let glyph = |character: char| match &symbols {
            Some(symbols) => symbols.get(&character.into()).copied(),
            None => charmap.map(character),
        };
        let needs_joining =
            !joins_arabic(&font) && arabic::letters().any(|(letter, _)| glyph(letter).is_some());
        let patches = Self {
            gsub: None,
            gpos: (!bits.is_empty()).then(|| varied_pairs::gpos(bytes, info.index, &bits)).flatten(),
            fvar: has_odd_axes.then(|| normalised_axes(coordinates.len() as u16)),
            joining: needs_joining
                .then(|| {
                    joining::gsub(|character| glyph(character)?.to_u32().try_into().ok(), symbols.is_some())
                })
                .flatten(),
            cmap: symbols.as_ref().map(|symbols| character_map(&font, symbols)),
            coordinates,
        };
        patches.without_damaged_rules(&font, bytes, info)
    }

    fn without_damaged_rules(
        mut self,
        font: &FontRef<'_>,
        bytes: &[u8],
        info: &FaceInfo,
    ) -> Result<Self, String> {
        let damage = |patches: &Self| {
            soundness::damage(&patches.parse(bytes, info, None).map_err(|error| error.to_string())?)
        };
        let found = damage(&self)?;
        if found.iter().all(Vec::is_empty) {
            return Ok(self);
        }
        for ((patch, tag), found) in
            [(&mut self.gsub, b"GSUB"), (&mut self.gpos, b"GPOS")].into_iter().zip(found)
        {
            let table = patch.as_deref().or(font.table_data(Tag::new(tag)).map(|data| data.as_bytes()));
            *patch = table.and_then(|table| soundness::without_damage(table, &found));
        }
        // In a damaged table, what was just changed may also be part of something else.
        damage(&self)?.iter().all(Vec::is_empty).then_some(self).ok_or_else(|| DAMAGED.to_owned())
    }

    /// Whether ttf-parser cannot find the font's place among its axes by itself.
    pub(crate) fn has_odd_axes(&self) -> bool {
        self.fvar.is_some()
    }

    /// The face for shaping and metrics, with its axes set. `gsub` takes the place of its own.
    pub(crate) fn parse<'a>(
        &'a self,
        bytes: &'a [u8],
        info: &FaceInfo,
        gsub: Option<&'a [u8]>,
    ) -> Result<ttf_parser::Face<'a>, FaceParsingError> {
        let raw = ttf_parser::RawFace::parse(bytes, info.index)?;
        let table = |tag| raw.table(ttf_parser::Tag::from_bytes(tag));
        let mut face = ttf_parser::Face::from_raw_tables(RawFaceTables {
            head: table(b"head").unwrap_or_default(),
            hhea: table(b"hhea").unwrap_or_default(),
            maxp: table(b"maxp").unwrap_or_default(),
            cmap: self.cmap.as_deref().or(table(b"cmap")),
            gpos: self.gpos.as_deref().or(table(b"GPOS")),
            gsub: gsub.or(self.gsub.as_deref()).or(table(b"GSUB")),
            fvar: self.fvar.as_deref().or(table(b"fvar")),
            avar: table(b"avar").filter(|_| !self.has_odd_axes()),
            ankr: table(b"ankr"),
            cbdt: table(b"CBDT"),
            cblc: table(b"CBLC"),
            cff: table(b"CFF "),
            cff2: table(b"CFF2"),
            colr: table(b"COLR"),
            cpal: table(b"CPAL"),
            feat: table(b"feat"),
            gdef: table(b"GDEF"),
            glyf: table(b"glyf"),
            gvar: table(b"gvar"),
            hmtx: table(b"hmtx"),
            hvar: table(b"HVAR"),
            kern: table(b"kern"),
            kerx: table(b"kerx"),
            loca: table(b"loca"),
            morx: table(b"morx"),
            mvar: table(b"MVAR"),
            os2: table(b"OS/2"),
            post: table(b"post"),
            sbix: table(b"sbix"),
            trak: table(b"trak"),
            vhea: table(b"vhea"),
            vmtx: table(b"vmtx"),
            vorg: table(b"VORG"),
            vvar: table(b"VVAR"),
            ..RawFaceTables::default()
        })?;
        for ((index, axis), coordinate) in (0..).zip(&info.axes).zip(&self.coordinates) {
            match self.has_odd_axes() {
                true => face.set_variation(ttf_parser::Tag(index), coordinate.to_f32()),
                false => face.set_variation(ttf_parser::Tag::from_bytes(&axis.tag_bytes()), axis.value),
            };
        }
        Ok(face)
    }
}

fn joins_arabic(font: &FontRef<'_>) -> bool {
    let is_joining = |tag: Tag| joining::FEATURES.iter().any(|(own, _)| Tag::new(own) == tag);
    let features = font.gsub().and_then(|gsub| gsub.feature_list());
    font.table_data(Tag::new(b"morx")).is_some()
        || features
            .is_ok_and(|list| list.feature_records().iter().any(|record| is_joining(record.feature_tag())))
}

/// An `fvar` whose axes run from -1 to 1, each with its index for a tag.
fn normalised_axes(count: u16) -> Vec<u8> {
    const ONE: i32 = 1 << 16;
    let header = [1, 0, 16, 2, count, 20, 0, 4 + 4 * count].map(u16::to_be_bytes);
    let axes = (0..i32::from(count)).flat_map(|index| [index, -ONE, 0, ONE, 0]).flat_map(i32::to_be_bytes);
    header.into_iter().flatten().chain(axes).collect()
}
