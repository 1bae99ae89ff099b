//! Splits a block of text into stretches of one direction, script and face.

use std::ops::Range;

use icu_properties::{CodePointSetData, props::EmojiPresentation};
use icu_segmenter::GraphemeClusterSegmenter;
use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};
use unicode_script::{Script, UnicodeScript};

use crate::internal::{Face, Span, chain_faces};

const TEXT_SELECTOR: char = '\u{fe0e}';
const EMOJI_SELECTOR: char = '\u{fe0f}';

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Item {
    /// Bytes of the block.
    pub range: Range<usize>,
    /// The embedding level: odd runs right to left.
    pub level: u8,
    pub script: Script,
    /// The first of the spans that it is shaped with.
    pub span: u16,
    /// An index into its span's chain.
    pub face: u16,
}

/// Whether any letter of a text reads right to left.
pub fn has_right_to_left(text: &str) -> bool {
    !text.is_ascii()
        && text.chars().any(|character| matches!(bidi_class(character), BidiClass::R | BidiClass::AL))
}

/// Where each letter starts, counted with its marks, and where the last one ends.
pub fn graphemes(text: &str) -> impl Iterator<Item = usize> {
    GraphemeClusterSegmenter::new().segment_str(text)
}

/// Replaces `items` with those of `block`, which starts at `start` of the text that `spans` cover. Returns whether
/// it reads right to left.
pub(crate) fn itemize(
    block: &str,
    start: usize,
    spans: &[Span],
    leans_right: bool,
    items: &mut Vec<Item>,
) -> bool {
    items.clear();
    if block.is_empty() {
        return false;
    }
    let is_icon = |faces: &[Face], character: char| {
        faces.last().is_some_and(|last| last.is_icons() && last.has(character))
    };
    let faces = chain_faces(&spans[0].chain);
    let is_plain = |byte: u8| byte.is_ascii() && faces[0].draws(byte.into()) && !is_icon(faces, byte.into());
    if spans.len() == 1 && block.bytes().all(is_plain) {
        // Fonts keep the features for digits under Latin, so text with no letter goes there too.
        items.push(Item { range: 0..block.len(), level: 0, script: Script::Latin, span: 0, face: 0 });
        return false;
    }

    let bidi = ParagraphBidiInfo::new(block, (leans_right && has_right_to_left(block)).then(Level::rtl));
    // A tab, and the spaces before it, take the direction of the paragraph.
    let levels = if block.contains('\t') { &bidi.reordered_levels(0..block.len()) } else { &bidi.levels };
    let ends: Vec<_> = graphemes(block).collect();
    let clusters = || ends.windows(2).map(|pair| pair[0]..pair[1]);
    // What comes before the first letter takes that letter's script and face as its neighbour.
    let first_letter = clusters().find_map(|range| Some((own_script(&block[range.clone()])?, &block[range])));
    let (mut script, mut letter) = first_letter.unwrap_or((Script::Latin, ""));
    // Neighbours in one font and size are shaped as one, so that a change of colour loses no kerning or ligature.
    let (mut span, mut leader, mut neighbour) = (0, 0, first_covering(letter, faces));
    for range in clusters() {
        while span + 1 < spans.len() && spans[span].end <= start + range.start {
            span += 1;
            leader = if spans[span].is_shaped_like(&spans[leader]) { leader } else { span };
            neighbour = first_covering(letter, chain_faces(&spans[span].chain));
        }
        let (cluster, faces) = (&block[range.clone()], chain_faces(&spans[span].chain));
        let own = own_script(cluster);
        let face = if cluster.starts_with(|character| is_icon(faces, character)) {
            faces.len() - 1
        } else if own.is_none() && is_neutral(cluster) && covers(&faces[neighbour], cluster) {
            neighbour
        } else {
            first_covering(cluster, faces)
        };
        if let Some(own) = own.filter(|_| !faces[face].is_icons()) {
            (script, letter, neighbour) = (own, cluster, face);
        }
        // rustybuzz takes a raised digit for a mark of the Indic scripts, and gives one with no letter a dotted circle.
        let follows_word =
            || block[..range.start].chars().next_back().is_some_and(|before| before.script() == script);
        let script = if cluster.starts_with(['²', '³', '⁴']) && is_indic(script) && !follows_word() {
            Script::Latin
        } else {
            script
        };
        let (level, span, face) = (levels[range.start].number(), leader as u16, face as u16);
        match items.last_mut() {
            Some(last) if (last.level, last.script, last.span, last.face) == (level, script, span, face) => {
                last.range.end = range.end;
            }
            _ => items.push(Item { range, level, script, span, face }),
        }
    }
    bidi.paragraph_level.is_rtl()
}

fn own_script(cluster: &str) -> Option<Script> {
    let mut scripts = cluster.chars().map(|character| character.script());
    scripts.find(|script| !matches!(script, Script::Common | Script::Inherited | Script::Unknown))
}

fn is_indic(script: Script) -> bool {
    use Script::{Arabic, Cyrillic, Greek, Han, Hangul, Hebrew, Hiragana, Katakana, Latin};
    !matches!(script, Latin | Greek | Cyrillic | Arabic | Hebrew | Han | Hiragana | Katakana | Hangul)
}

/// Spaces, digits and punctuation, as opposed to symbols and emoji.
fn is_neutral(cluster: &str) -> bool {
    cluster.chars().all(|character| {
        character.is_ascii()
            || character.is_whitespace()
            || character.is_numeric()
            || matches!(character, '¡' | '«' | '·' | '»' | '¿' | '،' | '؛' | '؟' | 'ـ' | 'ー' | '・')
            || matches!(character, '\u{2000}'..='\u{206f}' | '\u{3000}'..='\u{303f}' | '\u{ff00}'..='\u{ff65}')
    })
}

/// Controls, joiners, direction marks, selectors and tags: the shaper needs no glyph for them.
pub fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{feff}' | '\u{180b}'..='\u{180f}')
        || matches!(character, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}')
        || matches!(character, '\u{fe00}'..='\u{fe0f}' | '\u{e0000}'..='\u{e0fff}')
}

/// Several characters may become one glyph, so only one that stands alone has to have ink of its own.
fn covers(face: &Face, cluster: &str) -> bool {
    let mut visible = cluster.chars().filter(|character| !is_invisible(*character));
    match (visible.next(), visible.next()) {
        (Some(only), None) => face.draws(only),
        _ => cluster.chars().all(|character| face.has(character) || is_invisible(character)),
    }
}

/// Whether a cluster asks for colour, or for none. Most do neither.
fn wants_color(cluster: &str) -> Option<bool> {
    let is_emoji = |character| CodePointSetData::new::<EmojiPresentation>().contains(character);
    if cluster.contains(TEXT_SELECTOR) {
        return Some(false);
    }
    cluster
        .contains(|character| character == EMOJI_SELECTOR || (character > '\u{2300}' && is_emoji(character)))
        .then_some(true)
}

pub(crate) fn first_covering(cluster: &str, faces: &[Face]) -> usize {
    let selected = wants_color(cluster)
        .map(|color| faces.iter().position(|face| face.has_color() == color && covers(face, cluster)));
    // A face with only the base may still compose the whole, as the shaper normalises.
    let with_base =
        || faces.iter().position(|face| cluster.chars().next().is_some_and(|base| face.draws(base)));
    selected
        .flatten()
        .or_else(|| faces.iter().position(|face| covers(face, cluster)))
        .or_else(with_base)
        .unwrap_or(0)
}

/// The characters of a cluster that the shaper drew as boxes: the first that the face lacks, and the marks on that.
pub(crate) fn missing_characters(from_cluster: &str, face: &Face) -> Vec<char> {
    let is_missing = |character: char| !face.has(character) && !is_invisible(character);
    let rest = from_cluster.find(is_missing).map_or("", |start| &from_cluster[start..]);
    let end = graphemes(rest).nth(1).unwrap_or(rest.len());
    rest[..end].chars().filter(|character| is_missing(*character)).collect()
}
