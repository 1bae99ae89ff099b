//! Splits a block of text into stretches of one direction, script and face.

use std::ops::Range;

use icu_segmenter::GraphemeClusterSegmenter;
use unicode_bidi::ParagraphBidiInfo;
use unicode_script::{Script, UnicodeScript};

use crate::Face;

const TEXT_SELECTOR: char = '\u{fe0e}';
const EMOJI_SELECTOR: char = '\u{fe0f}';

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Item {
    /// Bytes of the block.
    pub range: Range<usize>,
    /// The embedding level: odd runs right to left.
    pub level: u8,
    pub script: Script,
    /// An index into the chain.
    pub face: u16,
}

/// Replaces `items` with those of `block`, and returns whether the block reads right to left.
pub(crate) fn itemize(block: &str, faces: &[Face], items: &mut Vec<Item>) -> bool {
    items.clear();
    if block.is_empty() {
        return false;
    }
    let icons = faces.last().filter(|face| face.is_icons());
    let is_icon = |character: char| icons.is_some_and(|icons| icons.has(character));
    if block.bytes().all(|byte| byte.is_ascii() && faces[0].has(byte.into()) && !is_icon(byte.into())) {
        // Fonts keep the features for digits under Latin, so text with no letter goes there too.
        items.push(Item { range: 0..block.len(), level: 0, script: Script::Latin, face: 0 });
        return false;
    }

    let bidi = ParagraphBidiInfo::new(block, None);
    let ends: Vec<_> = GraphemeClusterSegmenter::new().segment_str(block).collect();
    let clusters = || ends.windows(2).map(|pair| pair[0]..pair[1]);
    // What comes before the first letter takes that letter's script and face as its neighbour.
    let first_letter = clusters().find_map(|range| Some((own_script(&block[range.clone()])?, range)));
    let (mut script, mut neighbour) = match first_letter {
        Some((script, range)) => (script, first_covering(&block[range], faces)),
        None => (Script::Latin, 0),
    };
    for range in clusters() {
        let cluster = &block[range.clone()];
        let own = own_script(cluster);
        let face = if cluster.starts_with(is_icon) {
            faces.len() - 1
        } else if own.is_none() && is_neutral(cluster) && covers(&faces[neighbour], cluster) {
            neighbour
        } else {
            first_covering(cluster, faces)
        };
        if let Some(own) = own.filter(|_| !faces[face].is_icons()) {
            (script, neighbour) = (own, face);
        }
        let item = Item { level: bidi.levels[range.start].number(), range, script, face: face as u16 };
        match items.last_mut() {
            Some(last) if (last.level, last.script, last.face) == (item.level, item.script, item.face) => {
                last.range.end = item.range.end;
            }
            _ => items.push(item),
        }
    }
    bidi.paragraph_level.is_rtl()
}

fn own_script(cluster: &str) -> Option<Script> {
    let mut scripts = cluster.chars().map(|character| character.script());
    scripts.find(|script| !matches!(script, Script::Common | Script::Inherited | Script::Unknown))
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

fn covers(face: &Face, cluster: &str) -> bool {
    cluster.chars().all(|character| face.has(character) || is_invisible(character))
}

pub(crate) fn first_covering(cluster: &str, faces: &[Face]) -> usize {
    let wants_color = cluster.contains(EMOJI_SELECTOR);
    let selected = (wants_color || cluster.contains(TEXT_SELECTOR))
        .then(|| faces.iter().position(|face| face.has_color() == wants_color && covers(face, cluster)));
    // A face with only the base may still compose the whole, as the shaper normalises.
    let with_base =
        || faces.iter().position(|face| cluster.chars().next().is_some_and(|base| face.has(base)));
    selected
        .flatten()
        .or_else(|| faces.iter().position(|face| covers(face, cluster)))
        .or_else(with_base)
        .unwrap_or(0)
}

/// The first character of a cluster that the shaper drew as a box.
pub(crate) fn missing_character(from_cluster: &str, face: &Face) -> Option<char> {
    from_cluster.chars().find(|character| !face.has(*character) && !is_invisible(*character))
}
