use std::{
    fmt,
    sync::{
        Arc, OnceLock, Weak,
        atomic::{AtomicBool, AtomicU32, Ordering},
    },
};

use quoin_formats::{
    Bytes, Channels, Color, FileError,
    internal::{Emphasis, GlyphRecipe},
};
use unicode_script::UnicodeScript;

use crate::{
    FaceInfo, arabic,
    font::{
        closure,
        guard::{DAMAGED, guarded},
        soundness, tables,
    },
    itemize::is_invisible,
    sprite_face::SpriteFace,
    typeface::{Condition, Typeface},
};

/// The ems by which a synthesised bold widens each stroke, and each letter.
const EMBOLDENING: f32 = 1.0 / 24.0;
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
    /// The height of small letters.
    pub x_height: f32,
}

impl Metrics {
    /// For a font that does not say.
    pub(crate) const USUAL_X_HEIGHT: f32 = 0.52;
}

pub(crate) enum Backend {
    Font(Typeface),
    Sprites(SpriteFace),
}

pub(crate) struct Opened {
    id: u32,
    file: String,
    info: FaceInfo,
    metrics: Metrics,
    /// Whether it draws each ASCII character.
    ascii: [OnceLock<bool>; 128],
    characters: OnceLock<Box<[char]>>,
    has_small_capitals: OnceLock<bool>,
    backend: Arc<Backend>,
    /// What is added to the glyphs of its font.
    synthesis: Emphasis,
    /// The same face made bold, italic and both.
    synthesised: [OnceLock<Face>; 3],
    /// Whether the shaper has failed on it.
    is_damaged: AtomicBool,
    /// Whether it has been asked for a character that it lists and cannot draw.
    has_undrawable: AtomicBool,
}

/// One style of a font, ready to shape and draw. Copies share it.
#[derive(Clone)]
pub struct Face(Arc<Opened>);

impl Face {
    pub(crate) fn open(file: &str, bytes: Bytes, info: &FaceInfo) -> Result<Self, String> {
        tables::check(&bytes, info.index)?;
        let typeface = guarded(|| Typeface::parse(bytes, info)).ok_or(DAMAGED)??;
        Ok(Self::new(file, info, Backend::Font(typeface)))
    }

    pub(crate) fn new(file: &str, info: &FaceInfo, backend: Backend) -> Self {
        Self::with_synthesis(file, info, Arc::new(backend), Emphasis::default())
    }

    fn with_synthesis(file: &str, info: &FaceInfo, backend: Arc<Backend>, synthesis: Emphasis) -> Self {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        Self(Arc::new(Opened {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            file: file.to_owned(),
            info: info.clone(),
            metrics: match &*backend {
                Backend::Font(font) => font.shaping().metrics(),
                Backend::Sprites(face) => face.metrics,
            },
            ascii: [const { OnceLock::new() }; 128],
            characters: OnceLock::new(),
            has_small_capitals: OnceLock::new(),
            backend,
            synthesis,
            synthesised: Default::default(),
            is_damaged: AtomicBool::new(false),
            has_undrawable: AtomicBool::new(false),
        }))
    }

    /// The same face thickened, slanted or both. Asking again gives the same one.
    #[must_use]
    pub fn synthesised(&self, synthesis: Emphasis) -> Self {
        let Some(index) = (usize::from(synthesis.bold) + 2 * usize::from(synthesis.italic)).checked_sub(1)
        else {
            return self.clone();
        };
        let make = || Self::with_synthesis(self.file(), self.info(), self.0.backend.clone(), synthesis);
        self.0.synthesised[index].get_or_init(make).clone()
    }

    /// What is added to the glyphs of its font.
    #[inline]
    pub fn synthesis(&self) -> Emphasis {
        self.0.synthesis
    }

    /// The ems that a synthesised bold adds to each stroke. Pixel art gains whole pixels.
    pub(crate) fn emboldening(&self, size: f32) -> f32 {
        let pixels_per_em = match self.backend() {
            _ if !self.synthesis().bold => return 0.0,
            Backend::Sprites(face) if face.field.is_none() => face.size,
            Backend::Font(_) if self.has_only_strikes() => size.max(1.0),
            _ => return EMBOLDENING,
        };
        (EMBOLDENING * pixels_per_em).round().max(1.0) / pixels_per_em
    }

    /// For an atlas or a pixel font, the size at which its texels are pixels.
    pub fn native_size(&self) -> Option<f32> {
        if let Backend::Sprites(face) = self.backend() { Some(face.size) } else { None }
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

    /// The error, if it [`is_damaged`](Self::is_damaged).
    pub fn check_shaping(&self) -> Result<(), FileError> {
        match self.is_damaged() {
            true => {
                Err(FileError::new(self.file(), format!("{DAMAGED}, so some text cannot be shaped with it")))
            }
            false => Ok(()),
        }
    }

    /// A warning if it has damaged shaping rules. It draws, with those passed over.
    pub fn damaged_rules(&self) -> Option<FileError> {
        soundness::warning(self.file(), self.font()?.bytes(), self.info().index)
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

    /// Whether it can turn its capitals into small ones.
    pub fn has_small_capitals(&self) -> bool {
        *self.0.has_small_capitals.get_or_init(|| self.features().iter().any(|tag| tag == "c2sc"))
    }

    /// These glyphs, and the ligatures and contextual forms that any text made of them may come to.
    pub fn closure(&self, glyphs: Vec<u16>, shaping: &crate::paragraph::Shaping) -> Vec<u16> {
        let substituted = self
            .font()
            .and_then(|font| closure::closure(font.bytes(), self.info().index, &glyphs, &shaping.features));
        let mut all = substituted.unwrap_or(glyphs);
        let has_arabic = || {
            arabic::letters().filter_map(|(letter, _)| self.glyph(letter)).any(|glyph| all.contains(&glyph))
        };
        if self.font().is_none_or(|font| font.shaping().joins_by_forms()) && has_arabic() {
            let forms =
                self.characters().iter().filter(|character| arabic::is_presentation_form(**character));
            all.extend(forms.filter_map(|form| self.glyph(*form)));
        }
        all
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
        let own = match self.backend() {
            Backend::Font(font) if self.has_only_strikes() => {
                font.pictures().strike_advance(glyph, size).unwrap_or_else(|| font.shaping().advance(glyph))
            }
            Backend::Font(font) => font.shaping().advance(glyph),
            Backend::Sprites(face) => face.get(glyph).map_or(MISSING_ADVANCE, |glyph| glyph.advance),
        };
        if own > 0.0 { own + self.emboldening(size) } else { own }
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
            Backend::Font(font) => font.kerning(&glyphs),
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
            Backend::Font(font) => font.is_colored(glyph),
            Backend::Sprites(face) => face.get(glyph).is_some_and(|glyph| glyph.keeps_colors),
        }
    }

    /// Whether a glyph's plain bitmap has four channels. An atlas's may, and still take the text's colour.
    #[inline]
    pub fn draws_in_color(&self, glyph: u16) -> bool {
        let Backend::Sprites(face) = self.backend() else { return self.is_colored(glyph) };
        face.get(glyph).is_some_and(|glyph| {
            let is_color = |sprite: &crate::sprite::Sprite| {
                !sprite.kind.is_field() && sprite.picture.channels() == Channels::Four
            };
            glyph.keeps_colors || glyph.sprite.as_ref().is_some_and(is_color)
        })
    }

    /// What [`GlyphRecipe::text_color`] is for a glyph in text of this colour. Most glyphs have no use for it,
    /// and so share one picture among all colours.
    pub fn text_color(&self, glyph: u16, Color([red, green, blue, _]): Color) -> Option<Color> {
        let font = self.font().filter(|font| font.pictures().has_color)?;
        (font.condition(glyph) == Condition::PartlyInTextColor).then_some(Color([red, green, blue, 255]))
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
        let (kind, range) = face.field.filter(|_| self.synthesis() == Emphasis::default())?;
        Some(GlyphRecipe::new(kind, [face.size; 2], range))
    }

    pub(crate) fn font(&self) -> Option<&Typeface> {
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
        self.glyph(character).is_some()
    }

    /// Whether it has a character, and something would be seen of it.
    #[inline]
    pub(crate) fn draws(&self, character: char) -> bool {
        let find = || self.has(character) && self.why_undrawable(character).is_none();
        self.0.ascii.get(character as usize).map_or_else(find, |known| *known.get_or_init(find))
    }

    /// Why nothing would be seen of a character that it has.
    pub fn why_undrawable(&self, character: char) -> Option<&'static str> {
        let is_filler = matches!(character, '\u{115f}' | '\u{1160}' | '\u{2800}' | '\u{3164}' | '\u{ffa0}');
        if character.is_whitespace() || is_invisible(character) || is_filler {
            return None;
        }
        let why = match self.font()?.condition(self.glyph(character)?) {
            Condition::Damaged => "its glyph is damaged, or of a kind that Quoin cannot draw",
            // A sign may be blank on purpose, as the spacers of icon fonts are.
            Condition::Empty if character.is_alphanumeric() || self.has_color() => "its glyph is empty",
            _ => return None,
        };
        self.0.has_undrawable.store(true, Ordering::Relaxed);
        Some(why)
    }

    pub(crate) fn has_damaged_picture(&self, glyph: u16) -> bool {
        self.font().is_some_and(|font| font.is_colored(glyph) && font.condition(glyph) == Condition::Damaged)
    }

    pub(crate) fn has_undrawable(&self) -> bool {
        self.0.has_undrawable.load(Ordering::Relaxed)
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
