//! Character maps, metrics and shaping, through rustybuzz and the ttf-parser that it carries.

use std::ops::Range;

use rustc_hash::FxHashMap;
use rustybuzz::{BufferFlags, Direction, Feature, ShapePlan, UnicodeBuffer, Variation, ttf_parser};
use unicode_script::Script;

use crate::{Face, FaceInfo, Metrics, Shaping, paragraph::ShapedGlyph};

const SPACES_IN_A_TAB: f32 = 4.0;
/// Plans keep no face alive, so those of closed faces are dropped along with the rest at this count.
const MAX_PLANS: usize = 512;

pub(crate) struct ShapingFace<'a>(rustybuzz::Face<'a>);

impl<'a> ShapingFace<'a> {
    pub(crate) fn new(bytes: &'a [u8], info: &FaceInfo) -> Result<Self, String> {
        let parsed = ttf_parser::Face::parse(bytes, info.index).map_err(|error| error.to_string())?;
        let mut face = rustybuzz::Face::from_face(parsed);
        for axis in &info.axes {
            let tag = ttf_parser::Tag::from_bytes(&axis.tag_bytes());
            face.set_variations(&[Variation { tag, value: axis.value }]);
        }
        Ok(Self(face))
    }

    pub(crate) fn units_per_em(&self) -> f32 {
        self.0.units_per_em() as f32
    }

    pub(crate) fn glyph(&self, character: char) -> Option<u16> {
        self.0.glyph_index(character).map(|id| id.0).filter(|id| *id != 0)
    }

    pub(crate) fn characters(&self) -> Vec<char> {
        let mut characters = Vec::new();
        let subtables = self.0.tables().cmap.into_iter().flat_map(|cmap| cmap.subtables);
        for subtable in subtables.filter(|subtable| subtable.is_unicode()) {
            subtable.codepoints(|code| characters.extend(char::from_u32(code)));
        }
        characters.sort_unstable();
        characters.dedup();
        characters.retain(|character| self.glyph(*character).is_some());
        characters
    }

    pub(crate) fn glyph_name(&self, glyph: u16) -> Option<&str> {
        self.0.glyph_name(ttf_parser::GlyphId(glyph))
    }

    pub(crate) fn has_color(&self) -> bool {
        let tables = self.0.tables();
        tables.colr.is_some() || tables.cbdt.is_some() || tables.sbix.is_some()
    }

    pub(crate) fn metrics(&self) -> Metrics {
        let in_ems = |units: i16| f32::from(units) / self.units_per_em();
        Metrics {
            ascent: in_ems(self.0.ascender()),
            descent: -in_ems(self.0.descender()),
            line_gap: in_ems(self.0.line_gap()).max(0.0),
        }
    }
}

/// A stretch of text in one face, script and direction.
pub(crate) struct Request<'a> {
    pub face: &'a Face,
    pub text: &'a str,
    pub range: Range<usize>,
    /// The text that letters may join with: the line, or the block before it is broken.
    pub context: Range<usize>,
    pub script: Script,
    pub right_to_left: bool,
    pub shaping: &'a Shaping,
}

/// The shaper's reusable state. Building a plan costs more than shaping a short label with it.
#[derive(Default)]
pub(crate) struct Engine {
    plans: FxHashMap<(u32, Script, bool, Shaping), ShapePlan>,
    buffer: Option<UnicodeBuffer>,
}

impl Engine {
    /// Appends the glyphs in logical order, measured in ems.
    pub(crate) fn shape(&mut self, request: &Request<'_>, glyphs: &mut Vec<ShapedGlyph>) {
        let Request { face, text, range, context, script, right_to_left, shaping } = request;
        let font = face.shaping();
        let direction = if *right_to_left { Direction::RightToLeft } else { Direction::LeftToRight };
        let tag = ttf_parser::Tag(script.as_iso15924_tag());
        let known_script = rustybuzz::Script::from_iso15924_tag(tag).unwrap_or(rustybuzz::script::UNKNOWN);
        if self.plans.len() > MAX_PLANS {
            self.plans.clear();
        }
        let key = (face.id(), *script, *right_to_left, (*shaping).clone());
        let plan = self.plans.entry(key).or_insert_with(|| {
            let language = shaping.language.as_ref().and_then(|tag| tag.parse().ok());
            ShapePlan::new(
                &font.0,
                direction,
                Some(known_script),
                language.as_ref(),
                &features(shaping, *script),
            )
        });

        let mut buffer = self.buffer.take().unwrap_or_default();
        for (offset, character) in text[range.clone()].char_indices() {
            match character {
                '\t' => buffer.add(' ', (range.start + offset) as u32),
                _ if character.is_control() => {}
                _ => buffer.add(character, (range.start + offset) as u32),
            }
        }
        buffer.set_pre_context(&text[context.start..range.start]);
        buffer.set_post_context(&text[range.end..context.end]);
        buffer.set_direction(direction);
        buffer.set_script(known_script);
        buffer.set_flags(BufferFlags::empty());
        let shaped = rustybuzz::shape_with_plan(&font.0, plan, buffer);

        let em = font.units_per_em().recip();
        let start = glyphs.len();
        glyphs.extend(shaped.glyph_infos().iter().zip(shaped.glyph_positions()).map(|(info, position)| {
            let stretch = if text.as_bytes()[info.cluster as usize] == b'\t' { SPACES_IN_A_TAB } else { 1.0 };
            ShapedGlyph {
                id: info.glyph_id as u16,
                unsafe_to_break: info.unsafe_to_break(),
                spaced: false,
                cluster: info.cluster,
                advance: position.x_advance as f32 * em * stretch,
                offset: [position.x_offset as f32 * em, -position.y_offset as f32 * em],
            }
        }));
        self.buffer = Some(shaped.clear());

        let added = &mut glyphs[start..];
        if !is_cursive(*script) {
            // Spacing follows a cluster's rightmost glyph, so that marks stay on their base.
            for cluster in added.chunk_by_mut(|a, b| a.cluster == b.cluster) {
                cluster[cluster.len() - 1].spaced = true;
            }
        }
        if *right_to_left {
            added.reverse();
        }
    }
}

/// Whether letters join, so that spacing them would tear words apart.
fn is_cursive(script: Script) -> bool {
    matches!(script, Script::Arabic | Script::Syriac | Script::Mongolian | Script::Nko | Script::Mandaic)
}

fn features(shaping: &Shaping, script: Script) -> Vec<Feature> {
    let feature = |tag: &[u8; 4], value| Feature::new(ttf_parser::Tag::from_bytes(tag), value, ..);
    let mut features = Vec::new();
    if shaping.letter_spaced && !is_cursive(script) {
        features.extend([feature(b"liga", 0), feature(b"clig", 0)]);
    }
    features
}
