//! Puts marks on a base letter.

use super::{PixelFont, PixelGlyph, Pixels};

pub(super) const MOST_PARTS: usize = 4;
/// Marks that hang from the right of a letter's foot, and from the right of its top.
const OGONEK: char = '\u{328}';
const HORN: char = '\u{31b}';

/// A mark is centred on the base. One that was drawn above the baseline goes one pixel above what is there already,
/// and one that was drawn below it keeps its depth.
pub(super) fn composed(font: &PixelFont, glyph: &PixelGlyph) -> Pixels {
    let drawn = |character: char| font.glyphs.get(&character).map(Pixels::of).unwrap_or_default();
    let mut parts = glyph.parts.chars();
    let base = parts.next().unwrap_or(' ');
    let marks: Vec<_> = parts.map(|mark| (mark, drawn(mark))).collect();
    let is_above = |mark: &Pixels| mark.bounds().is_some_and(|[first, _]| first[1] < 0);
    let mut whole = drawn(base);
    if matches!(base, 'i' | 'j' | 'і') && marks.iter().any(|(_, mark)| is_above(mark)) {
        whole = without_dot(whole);
    }
    let Some([[left, base_top], [right, base_bottom]]) = whole.bounds() else { return whole };
    let mut top = base_top;
    for (character, mark) in &marks {
        let Some([first, end]) = mark.bounds() else { continue };
        let centred = (left + right - first[0] - end[0] + 1).div_euclid(2);
        let shift = match *character {
            HORN => [right - first[0], base_top + 1 - end[1]],
            OGONEK => [right - end[0], 0],
            _ if is_above(mark) => {
                let rise = top - 1 - end[1];
                top = first[1] + rise;
                [centred, rise]
            }
            _ => [centred, base_bottom.max(0)],
        };
        whole.paste(&mark.shifted([0, 1].map(|axis| shift[axis] + glyph.offset[axis])));
    }
    whole
}

/// What lies under the first empty row.
fn without_dot(letter: Pixels) -> Pixels {
    let Some([first, end]) = letter.bounds() else { return letter };
    let gap = (first[1]..end[1]).find(|row| letter.iter().all(|([_, y], _)| y != *row));
    letter.iter().filter(|([_, y], _)| gap.is_none_or(|gap| *y > gap)).collect()
}
