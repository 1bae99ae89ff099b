//! Where each letter of a set paragraph lies, for carets, selections and links.

use std::ops::Range;

use crate::{
    graphemes,
    internal::{Lines, Paragraph},
};

/// The room of one letter with its marks. A ligature's is shared evenly among its letters.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cell {
    /// Its bytes. That of an empty line has none.
    pub text: Range<usize>,
    /// Which line it is on.
    pub line: usize,
    /// Its left and right edges.
    pub across: [f32; 2],
    /// Its line's top and bottom.
    pub down: [f32; 2],
    /// Whether it starts at its right edge.
    pub right_to_left: bool,
}

impl Lines {
    /// The cells of these lines, line by line and left to right. Spaces that hang past a wrap have no width.
    pub fn cells(&self, paragraph: &Paragraph) -> Vec<Cell> {
        let (bounds, mut cells) = (graphemes(paragraph.text()).collect::<Vec<_>>(), Vec::<Cell>::new());
        for (number, line) in self.lines.iter().enumerate() {
            let cell = |text, across, right_to_left| Cell {
                text,
                line: number,
                across,
                down: line.extent,
                right_to_left,
            };
            let glyphs = &self.glyphs[line.glyphs.clone()];
            let inked = paragraph.text()[line.text.clone()].trim_end_matches([' ', '\t', '\u{3000}']);
            let end = if line.is_wrapped { line.text.start + inked.len() } else { line.text.end };
            let mut starts: Vec<_> = glyphs.iter().map(|glyph| glyph.cluster as usize).collect();
            starts.sort_unstable();
            let (first, mut pen) = (cells.len(), line.left);
            for cluster in glyphs.chunk_by(|a, b| a.cluster == b.cluster) {
                let (start, right_to_left) = (cluster[0].cluster as usize, cluster[0].right_to_left);
                let next =
                    starts.get(starts.partition_point(|other| *other <= start)).map_or(end, |next| *next);
                let from = bounds.partition_point(|bound| *bound <= start) - 1;
                let count = bounds.partition_point(|bound| *bound < next).saturating_sub(from).max(1);
                let share = cluster.iter().map(|glyph| glyph.advance).sum::<f32>() / count as f32;
                for step in 0..count {
                    let letter = from + if right_to_left { count - 1 - step } else { step };
                    let text = bounds[letter]..bounds[letter + 1];
                    match cells[first..].last_mut().filter(|last| last.text == text) {
                        Some(last) => last.across[1] = pen + share,
                        None => cells.push(cell(text, [pen, pen + share], right_to_left)),
                    }
                    pen += share;
                }
            }
            if cells.len() == first {
                cells.push(cell(line.text.clone(), [pen; 2], line.right_to_left));
            } else if end < line.text.end && line.right_to_left {
                cells.insert(first, cell(end..line.text.end, [line.left; 2], true));
            } else if end < line.text.end {
                cells.push(cell(end..line.text.end, [pen; 2], false));
            }
        }
        cells
    }
}
