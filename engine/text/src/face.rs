use std::{
    fmt,
    sync::{
        Arc, OnceLock, Weak,
        atomic::{AtomicBool, AtomicU32, Ordering},
    },
};

use quoin_formats::{Bytes, Channels, Color, internal::GlyphRecipe};
use unicode_script::UnicodeScript;

use crate::{
    FaceInfo,
    font::{
        closure,
        guard::{DAMAGED, guarded},
        kerning,
        outlines::OutlineFace,
        pictures::PictureFace,
        shaping::ShapingFace,
        tables, varied_pairs,
    },
    outline::Outline,
    sprite_face::SpriteFace,
};

/// The advance of the box that an atlas draws for a missing character, in ems.
const MISSING_ADVANCE: f32 = 0.5;

/// The vertical room that a face asks for, in ems.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Metrics {
    /// Above the baseline.
    pub ascent: f32,
    /// Below the baseline, as a positive number.
    pub descent: f32,
    /// Between one line's descent and the next one's ascent.
    pub line_gap: f32,
    /// How far below the baseline an underline's middle lies, and its thickness.
    pub underline: [f32; 2],
}

pub(crate) struct Parsed<'a> {
    shaping: ShapingFace<'a>,
    outlines: OutlineFace<'a>,
    pictures: PictureFace<'a>,
}

pub(crate) struct Owned {
    bytes: Bytes,
    varied_gpos: Option<Vec<u8>>,
}

self_cell::self_cell!(
    pub(crate) struct Tables {
        owner: Owned,
        #[covariant]
        dependent: Parsed,
    }
);

impl Tables {
    pub(crate) fn shaping(&self) -> &ShapingFace<'_> {
        &self.borrow_dependent().shaping
    }

    pub(crate) fn pictures(&self) -> &PictureFace<'_> {
        &self.borrow_dependent().pictures
    }

    /// At an em of this width and height.
    pub(crate) fn outline(&self, glyph: u16, size: [f32; 2]) -> Option<Outline> {
        self.borrow_dependent().outlines.outline(glyph, size.map(|side| side / self.shaping().units_per_em()))
    }
}

pub(crate) enum Backend {
    Font(Tables),
    Sprites(SpriteFace),
}

pub(crate) struct Opened {
    id: u32,
    file: String,
    info: FaceInfo,
    metrics: Metrics,
    /// A bit for each ASCII character that it has.
    ascii: u128,
    characters: OnceLock<Box<[char]>>,
    backend: Backend,
    /// Whether the shaper has failed on it.
    is_damaged: AtomicBool,
}

/// One style of a font, ready to shape and draw. Copies share it.
#[derive(Clone)]
pub struct Face(Arc<Opened>);

impl Face {
    pub(crate) fn open(file: &str, bytes: Bytes, info: &FaceInfo) -> Result<Self, String> {
        tables::check(&bytes, info.index)?;
        guarded(|| Self::parse(file, bytes, info)).ok_or(DAMAGED)?
    }

    fn parse(file: &str, bytes: Bytes, info: &FaceInfo) -> Result<Self, String> {
        let vary = || {
            varied_pairs::gpos(&bytes, info.index, &ShapingFace::new(&bytes, info, None).ok()?.coordinates())
        };
        let varied_gpos = (!info.axes.is_empty()).then(vary).flatten();
        let tables = Tables::try_new(Owned { bytes, varied_gpos }, |Owned { bytes, varied_gpos }| {
            Ok::<_, String>(Parsed {
                shaping: ShapingFace::new(bytes, info, varied_gpos.as_deref())?,
                outlines: OutlineFace::new(bytes, info)?,
                pictures: PictureFace::new(bytes, info.index)?,
            })
        })?;
        Ok(Self::new(file, info, Backend::Font(tables)))
    }

    pub(crate) fn new(file: &str, info: &FaceInfo, backend: Backend) -> Self {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        let ascii = (0..128_u8).filter(|byte| backend.glyph(char::from(*byte)).is_some());
        Self(Arc::new(Opened {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            file: file.to_owned(),
            info: info.clone(),
            metrics: match &backend {
                Backend::Font(font) => font.shaping().metrics(),
                Backend::Sprites(face) => face.metrics,
            },
            ascii: ascii.fold(0, |bits, byte| bits | 1 << byte),
            characters: OnceLock::new(),
            backend,
            is_damaged: AtomicBool::new(false),
        }))
    }

    pub(crate) fn backend(&self) -> &Backend {
        &self.0.backend
    }

    pub(crate) fn mark_damaged(&self) {
        self.0.is_damaged.store(true, Ordering::Relaxed);
    }

    /// Whether shaping has failed on it. Such text is set in glyph 0, which then cannot be drawn.
    pub fn is_damaged(&self) -> bool {
        self.0.is_damaged.load(Ordering::Relaxed)
    }

    pub(crate) fn downgrade(&self) -> Weak<Opened> {
        Arc::downgrade(&self.0)
    }

    pub(crate) fn upgrade(weak: &Weak<Opened>) -> Option<Self> {
        weak.upgrade().map(Self)
    }

    /// A number that no other face in this process has, for use in cache keys.
    #[inline]
    pub fn id(&self) -> u32 {
        self.0.id
    }

    /// The name of its file.
    pub fn file(&self) -> &str {
        &self.0.file
    }

    /// Its names and axes.
    pub fn info(&self) -> &FaceInfo {
        &self.0.info
    }

    /// The vertical room that it asks for.
    pub fn metrics(&self) -> Metrics {
        self.0.metrics
    }

    /// The glyph for a character, before any shaping.
    pub fn glyph(&self, character: char) -> Option<u16> {
        self.backend().glyph(character)
    }

    /// Every character that it has a glyph for, in order.
    pub fn characters(&self) -> &[char] {
        self.0.characters.get_or_init(|| match self.backend() {
            Backend::Font(font) => guarded(|| font.shaping().characters()).unwrap_or_default().into(),
            Backend::Sprites(face) => face.glyphs.iter().map(|glyph| glyph.character).collect(),
        })
    }

    /// The tags of the OpenType features that it has, in order.
    pub fn features(&self) -> Vec<String> {
        self.font().and_then(|font| guarded(|| font.shaping().features())).unwrap_or_default()
    }

    /// These glyphs, and the ligatures and contextual forms that any text made of them may come to.
    pub fn closure(&self, glyphs: Vec<u16>, shaping: &crate::paragraph::Shaping) -> Vec<u16> {
        let bytes = self.font().map(|font| &font.borrow_owner().bytes);
        bytes
            .and_then(|bytes| closure::closure(bytes, self.info().index, &glyphs, &shaping.features))
            .unwrap_or(glyphs)
    }

    /// What to call a glyph: its character, or else the font's name for it, or else its id.
    pub fn describe(&self, glyph: u16) -> String {
        match self.characters().iter().find(|character| self.glyph(**character) == Some(glyph)) {
            Some(character) => format!("{character} U+{:04X}", u32::from(*character)),
            None => self
                .font()
                .and_then(|font| guarded(|| font.shaping().glyph_name(glyph))?)
                .map_or_else(|| format!("glyph {glyph}"), str::to_owned),
        }
    }

    /// How far a glyph moves the pen before kerning, in ems. Only bitmap strikes depend on `size`.
    pub fn advance(&self, glyph: u16, size: f32) -> f32 {
        match self.backend() {
            Backend::Font(font) if self.has_only_strikes() => {
                font.pictures().strike_advance(glyph, size).unwrap_or_else(|| font.shaping().advance(glyph))
            }
            Backend::Font(font) => font.shaping().advance(glyph),
            Backend::Sprites(face) => face.get(glyph).map_or(MISSING_ADVANCE, |glyph| glyph.advance),
        }
    }

    /// For vertical text, in ems: how far above the baseline the pen starts, and how far it moves down.
    /// `None` if the font has no vertical metrics.
    pub fn vertical_metrics(&self, glyph: u16) -> Option<[f32; 2]> {
        match self.backend() {
            Backend::Font(font) => guarded(|| font.shaping().vertical_metrics(glyph))?,
            Backend::Sprites(face) => face.get(glyph)?.vertical,
        }
    }

    /// The kerning among some characters, each given with its glyph: pairs of glyphs, and the ems to add.
    /// Kerning that depends on a third glyph is left out.
    pub fn kerning(&self, glyphs: impl IntoIterator<Item = (char, u16)>) -> Vec<([u16; 2], f32)> {
        let glyphs: std::collections::BTreeMap<_, _> =
            glyphs.into_iter().map(|(character, glyph)| (glyph, character.script())).collect();
        let mut pairs: Vec<_> = match self.backend() {
            Backend::Font(font) => {
                let pairs = kerning::pairs(
                    &font.borrow_owner().bytes,
                    self.info().index,
                    &font.shaping().coordinates(),
                    &glyphs,
                );
                pairs.into_iter().map(|(pair, units)| (pair, units / font.shaping().units_per_em())).collect()
            }
            Backend::Sprites(face) => face.kerning.iter().map(|(pair, ems)| (*pair, *ems)).collect(),
        };
        pairs.retain(|(pair, ems)| *ems != 0.0 && pair.iter().all(|glyph| glyphs.contains_key(glyph)));
        pairs.sort_unstable_by_key(|(pair, _)| *pair);
        pairs
    }

    /// Whether a glyph has colours of its own, which the text's colour should leave alone.
    #[inline]
    pub fn is_colored(&self, glyph: u16) -> bool {
        match self.backend() {
            Backend::Font(font) => font.pictures().is_colored(glyph),
            Backend::Sprites(face) => face.are_icons,
        }
    }

    /// Whether a glyph's plain bitmap has four channels. An atlas's may, and still take the text's colour.
    #[inline]
    pub fn draws_in_color(&self, glyph: u16) -> bool {
        let Backend::Sprites(face) = self.backend() else { return self.is_colored(glyph) };
        let sprite = face.get(glyph).and_then(|glyph| glyph.sprite.as_ref());
        sprite.is_some_and(|sprite| !sprite.kind.is_field() && sprite.picture.channels() == Channels::Four)
    }

    /// What [`GlyphRecipe::text_color`] is for a glyph in text of this colour. Most glyphs have no use for it,
    /// and so share one picture among all colours.
    pub fn text_color(&self, glyph: u16, Color([red, green, blue, _]): Color) -> Option<Color> {
        let layers = self.font().filter(|font| font.pictures().has_color)?.pictures().layers(glyph)?;
        layers.iter().any(|(_, color)| color.is_none()).then_some(Color([red, green, blue, 255]))
    }

    /// Whether its glyphs are pictures made for whole pixels, which have no use for positions between them.
    #[inline]
    pub fn is_pixel_art(&self) -> bool {
        self.font().is_none_or(|font| font.pictures().has_only_strikes)
    }

    /// Whether it was stripped for a bundle. It then draws glyph 0 as a box, and no other.
    #[inline]
    pub fn is_shaping_only(&self) -> bool {
        self.font().is_some_and(|font| font.pictures().has_no_glyphs)
    }

    /// Whether a glyph stands for a space, which is known to have no ink without looking at it.
    pub fn is_space(&self, glyph: u16) -> bool {
        let spaces = [' ', '\u{a0}', '\u{202f}', '\u{3000}'].into_iter().chain('\u{2000}'..='\u{200a}');
        glyph == crate::run::BLANK.0 || spaces.into_iter().any(|space| self.glyph(space) == Some(glyph))
    }

    /// For a ready-made field atlas, the recipe that gives its glyphs as they are.
    #[inline]
    pub fn native_recipe(&self) -> Option<GlyphRecipe> {
        let Backend::Sprites(face) = self.backend() else { return None };
        face.field.map(|(kind, size, range)| GlyphRecipe::new(kind, [size; 2], range))
    }

    pub(crate) fn font(&self) -> Option<&Tables> {
        if let Backend::Font(font) = self.backend() { Some(font) } else { None }
    }

    pub(crate) fn has_color(&self) -> bool {
        self.font().is_some_and(|font| font.pictures().has_color)
    }

    pub(crate) fn has_only_strikes(&self) -> bool {
        self.font().is_some_and(|font| font.pictures().has_only_strikes)
    }

    pub(crate) fn is_icons(&self) -> bool {
        matches!(self.backend(), Backend::Sprites(face) if face.are_icons)
    }

    pub(crate) fn has(&self, character: char) -> bool {
        if character.is_ascii() {
            self.0.ascii >> character as u32 & 1 == 1
        } else {
            self.glyph(character).is_some()
        }
    }
}

impl Backend {
    fn glyph(&self, character: char) -> Option<u16> {
        match self {
            Self::Font(font) => guarded(|| font.shaping().glyph(character))?,
            Self::Sprites(face) => face.id(character),
        }
    }
}

impl fmt::Debug for Face {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.info().family, self.info().style)
    }
}
