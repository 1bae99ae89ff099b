//! Character maps, metrics and shaping, through rustybuzz and the ttf-parser that it carries.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use rustybuzz::{BufferFlags, Direction, Feature, ShapePlan, UnicodeBuffer, ttf_parser};
use unicode_script::Script;

use super::{guard::guarded, patches::Patches, plain::PlainText};
use crate::{
    FaceInfo,
    internal::{Metrics, Shaping},
    paragraph::ShapedGlyph,
    run::Request,
};

/// Plans keep no face alive, so those of closed faces are dropped along with the rest at this count.
const MAX_PLANS: usize = 512;
/// Learning a font's pairs pays off only for a plan that sets many texts.
const RUNS_BEFORE_LEARNING: u32 = 64;

/// rustybuzz reads one glyph past some Indic syllables, and panics if there is none. So such a run ends in a zero-width
/// space, which no rule sees and which is dropped afterwards.
const STOP: char = '\u{200b}';
const STOP_CLUSTER: u32 = u32::MAX;

/// The face, and for a font with no rules for joining Arabic a second one that has them.
pub(crate) struct ShapingFace<'a>(rustybuzz::Face<'a>, Option<Box<rustybuzz::Face<'a>>>);

impl<'a> ShapingFace<'a> {
    pub(crate) fn new(bytes: &'a [u8], info: &FaceInfo, patches: &'a Patches) -> Result<Self, String> {
        let parse = |gsub| {
            patches
                .parse(bytes, info, gsub)
                .map(rustybuzz::Face::from_face)
                .map_err(|error| error.to_string())
        };
        let arabic = patches.joining.as_deref().map(|gsub| parse(Some(gsub)).map(Box::new));
        Ok(Self(parse(None)?, arabic.transpose()?))
    }

    /// Whether it joins Arabic with its presentation forms.
    pub(crate) fn joins_by_forms(&self) -> bool {
        self.1.is_some()
    }

    pub(crate) fn glyph_count(&self) -> u16 {
        self.0.number_of_glyphs()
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

    pub(crate) fn features(&self) -> Vec<String> {
        let tables = [self.0.tables().gsub, self.0.tables().gpos].into_iter().flatten();
        let tags: BTreeSet<_> =
            tables.flat_map(|table| table.features).map(|feature| feature.tag.to_string()).collect();
        tags.into_iter().collect()
    }

    pub(crate) fn advance(&self, glyph: u16) -> f32 {
        let units = guarded(|| self.0.glyph_hor_advance(ttf_parser::GlyphId(glyph))).flatten();
        f32::from(units.unwrap_or(0)) / self.units_per_em()
    }

    pub(crate) fn vertical_metrics(&self, glyph: u16) -> Option<[f32; 2]> {
        let id = ttf_parser::GlyphId(glyph);
        let advance = self.0.glyph_ver_advance(id)?;
        let above_ink = || {
            Some(
                f32::from(self.0.glyph_bounding_box(id)?.y_max)
                    + f32::from(self.0.glyph_ver_side_bearing(id)?),
            )
        };
        let origin =
            self.0.glyph_y_origin(id).map(f32::from).or_else(above_ink).unwrap_or(self.0.ascender().into());
        Some([origin, advance.into()].map(|units| units / self.units_per_em()))
    }

    pub(crate) fn metrics(&self) -> Metrics {
        let in_ems = |units: i16| f32::from(units) / self.units_per_em();
        let underline = self
            .0
            .underline_metrics()
            .map(|line| [in_ems(line.thickness) / 2.0 - in_ems(line.position), in_ems(line.thickness)]);
        Metrics {
            ascent: in_ems(self.0.ascender()),
            descent: -in_ems(self.0.descender()),
            line_gap: in_ems(self.0.line_gap()).max(0.0),
            underline: underline.unwrap_or([0.1, 0.05]),
            x_height: self.0.x_height().filter(|height| *height > 0).map_or(Metrics::USUAL_X_HEIGHT, in_ems),
        }
    }
}

struct Plan {
    plan: ShapePlan,
    runs: u32,
    plain: Option<Box<PlainText>>,
}

/// The shaper's reusable state. Building a plan costs more than shaping a short label with it.
#[derive(Default)]
pub(crate) struct Engine {
    plans: FxHashMap<(u32, Script, bool, Shaping), Plan>,
    buffer: Option<UnicodeBuffer>,
    pub plans_built: u64,
    /// How many runs were not plain, and went to rustybuzz whole.
    pub runs_asked: u64,
}

impl Engine {
    /// Appends the glyphs left to right, measured in ems.
    pub(crate) fn shape(
        &mut self,
        font: &ShapingFace<'_>,
        request: &Request<'_>,
        glyphs: &mut Vec<ShapedGlyph>,
    ) {
        let Request { face, text, range, script, right_to_left, shaping, .. } = request;
        if self.plans.len() > MAX_PLANS {
            self.plans.clear();
        }
        let tables = font.1.as_deref().filter(|_| *script == Script::Arabic).unwrap_or(&font.0);
        let key = (face.id(), *script, *right_to_left, (*shaping).clone());
        let Plan { plan, runs, plain } = self.plans.entry(key).or_insert_with(|| {
            self.plans_built += 1;
            let language = shaping.language.as_ref().and_then(|tag| tag.parse().ok());
            let plan = ShapePlan::new(
                tables,
                direction(request),
                Some(known_script(request)),
                language.as_ref(),
                &features(request),
            );
            Plan { plan, runs: 0, plain: None }
        });
        let mut ask = |bytes: &[u8]| {
            let (text, mut glyphs) = (str::from_utf8(bytes).unwrap_or_default(), Vec::new());
            let request = Request { text, range: 0..text.len(), context: 0..text.len(), ..*request };
            shape(tables, plan, &mut self.buffer, &request, &mut glyphs);
            glyphs
        };
        *runs = runs.saturating_add(1);
        if *runs == RUNS_BEFORE_LEARNING && *script == Script::Latin && !right_to_left {
            let asked: Vec<_> = shaping.features.iter().map(|(tag, _)| *tag).collect();
            *plain = PlainText::new(tables, &asked, &mut ask).map(Box::new);
        }
        let before = glyphs.len();
        if plain
            .as_mut()
            .and_then(|plain| plain.set(&text.as_bytes()[range.clone()], range.start, glyphs, ask))
            .is_none()
        {
            glyphs.truncate(before);
            self.runs_asked += 1;
            shape(tables, plan, &mut self.buffer, request, glyphs);
        }
    }
}

fn is_indic(script: Script) -> bool {
    use Script::{Bengali, Devanagari, Gujarati, Gurmukhi, Kannada, Malayalam, Oriya, Tamil, Telugu};
    matches!(
        script,
        Bengali | Devanagari | Gujarati | Gurmukhi | Kannada | Malayalam | Oriya | Tamil | Telugu
    )
}

fn direction(request: &Request<'_>) -> Direction {
    if request.right_to_left { Direction::RightToLeft } else { Direction::LeftToRight }
}

fn known_script(request: &Request<'_>) -> rustybuzz::Script {
    let tag = ttf_parser::Tag(request.script.as_iso15924_tag());
    rustybuzz::Script::from_iso15924_tag(tag).unwrap_or(rustybuzz::script::UNKNOWN)
}

/// `spare` is a buffer to use again.
fn shape(
    tables: &rustybuzz::Face<'_>,
    plan: &ShapePlan,
    spare: &mut Option<UnicodeBuffer>,
    request: &Request<'_>,
    glyphs: &mut Vec<ShapedGlyph>,
) {
    let (Request { text, range, context, .. }, mut buffer) = (request, spare.take().unwrap_or_default());
    request.characters().for_each(|(cluster, character)| buffer.add(character, cluster));
    let needs_stop = is_indic(request.script);
    if needs_stop {
        buffer.add(STOP, STOP_CLUSTER);
    }
    buffer.set_pre_context(&text[context.start..range.start]);
    buffer.set_post_context(&text[range.end..context.end]);
    buffer.set_direction(direction(request));
    buffer.set_script(known_script(request));
    buffer.set_flags(BufferFlags::empty());
    let shaped = rustybuzz::shape_with_plan(tables, plan, buffer);

    let em = (tables.units_per_em() as f32).recip();
    let placed = shaped.glyph_infos().iter().zip(shaped.glyph_positions());
    glyphs.extend(placed.filter(|(info, _)| !needs_stop || info.cluster != STOP_CLUSTER).map(
        |(info, position)| ShapedGlyph {
            id: info.glyph_id as u16,
            unsafe_to_break: info.unsafe_to_break(),
            spaced: false,
            cluster: info.cluster,
            advance: position.x_advance as f32 * em,
            offset: [position.x_offset as f32 * em, -position.y_offset as f32 * em],
        },
    ));
    *spare = Some(shaped.clear());
}

/// A later entry wins, so the designer can turn ligatures back on in spaced text.
fn features(request: &Request<'_>) -> Vec<Feature> {
    let without_ligatures = [(*b"liga", 0), (*b"clig", 0)]
        .into_iter()
        .filter(|_| request.shaping.letter_spaced && !request.is_cursive());
    let all = without_ligatures.chain(request.shaping.features.iter().copied());
    all.map(|(tag, value)| Feature::new(ttf_parser::Tag::from_bytes(&tag), value, ..)).collect()
}
