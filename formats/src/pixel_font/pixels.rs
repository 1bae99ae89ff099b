//! The pixels of one glyph.

use std::collections::BTreeMap;

use super::PixelGlyph;

/// The sign of a pixel in the text's colour.
pub const INK: char = '#';
const EMPTY: char = '.';

pub(super) fn is_empty(sign: char) -> bool {
    matches!(sign, EMPTY | ' ')
}

/// The sign at each place that has ink. A place is measured from the pen, so the row on the baseline has y = -1.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pixels(BTreeMap<[i32; 2], char>);

impl Pixels {
    pub(super) fn of(glyph: &PixelGlyph) -> Self {
        Self::of_rows(glyph.offset, &glyph.pixels)
    }

    /// From a top left corner, and rows of signs as a file has them.
    pub fn of_rows([left, top]: [i32; 2], rows: &[impl AsRef<str>]) -> Self {
        let rows = (top..).zip(rows);
        let all =
            rows.flat_map(|(y, row)| (left..).zip(row.as_ref().chars()).map(move |(x, sign)| ([x, y], sign)));
        all.filter(|(_, sign)| !is_empty(*sign)).collect()
    }

    /// The top left corner of the ink, and its rows.
    pub fn rows(&self) -> ([i32; 2], Vec<String>) {
        let [first, end] = self.bounds().unwrap_or_default();
        let row = |y| (first[0]..end[0]).map(|x| self.get([x, y]).unwrap_or(EMPTY)).collect();
        (first, (first[1]..end[1]).map(row).collect())
    }

    /// The sign at a place.
    pub fn get(&self, at: [i32; 2]) -> Option<char> {
        self.0.get(&at).copied()
    }

    /// Draws or erases one pixel.
    pub fn set(&mut self, at: [i32; 2], sign: Option<char>) {
        match sign {
            Some(sign) => self.0.insert(at, sign),
            None => self.0.remove(&at),
        };
    }

    /// Each pixel that has ink.
    pub fn iter(&self) -> impl Iterator<Item = ([i32; 2], char)> {
        self.0.iter().map(|(at, sign)| (*at, *sign))
    }

    /// The top left corner of the ink, and the corner past its bottom right.
    pub fn bounds(&self) -> Option<[[i32; 2]; 2]> {
        self.0.keys().map(|[x, y]| [[*x, *y], [x + 1, y + 1]]).reduce(|[first, end], [own, own_end]| {
            [[0, 1].map(|axis| first[axis].min(own[axis])), [0, 1].map(|axis| end[axis].max(own_end[axis]))]
        })
    }

    /// The same, moved right and down.
    #[must_use]
    pub fn shifted(&self, [right, down]: [i32; 2]) -> Self {
        self.iter().map(|([x, y], sign)| ([x + right, y + down], sign)).collect()
    }

    /// Draws another over it.
    pub fn paste(&mut self, other: &Self) {
        self.0.extend(other.iter());
    }
}

impl FromIterator<([i32; 2], char)> for Pixels {
    fn from_iter<T: IntoIterator<Item = ([i32; 2], char)>>(pixels: T) -> Self {
        Self(pixels.into_iter().collect())
    }
}
