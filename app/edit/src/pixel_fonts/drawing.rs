//! What the pixel editor's tools do to a glyph.

use quoin_formats::internal::Pixels;

/// A pixel, from the pen.
pub type Place = [i32; 2];

/// A rectangle of pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    /// Its top left pixel.
    pub first: Place,
    /// The corner past its bottom right pixel.
    pub end: Place,
}

impl Area {
    /// The least that holds two pixels.
    pub fn between(a: Place, b: Place) -> Self {
        Self {
            first: [0, 1].map(|axis| a[axis].min(b[axis])),
            end: [0, 1].map(|axis| a[axis].max(b[axis]) + 1),
        }
    }

    /// The least that holds all of a glyph's ink.
    pub fn around(pixels: &Pixels) -> Option<Self> {
        pixels.bounds().map(|[first, end]| Self { first, end })
    }

    /// Whether a pixel lies in it.
    pub fn contains(self, at: Place) -> bool {
        (0..2).all(|axis| (self.first[axis]..self.end[axis]).contains(&at[axis]))
    }

    /// The same, moved right and down.
    #[must_use]
    pub fn shifted(self, by: Place) -> Self {
        let [first, end] = [self.first, self.end].map(|corner| [corner[0] + by[0], corner[1] + by[1]]);
        Self { first, end }
    }

    /// The pixels inside it, and the rest.
    pub fn split(self, pixels: &Pixels) -> [Pixels; 2] {
        [true, false]
            .map(|is_inside| pixels.iter().filter(|(at, _)| self.contains(*at) == is_inside).collect())
    }
}

/// Draws a line one pixel thick, with both its ends. With no sign it erases.
pub fn line(pixels: &mut Pixels, from: Place, to: Place, sign: Option<char>) {
    let way = [0, 1].map(|axis| to[axis] - from[axis]);
    let steps = way[0].abs().max(way[1].abs()).max(1);
    for step in 0..=steps {
        pixels
            .set([0, 1].map(|axis| from[axis] + (2 * way[axis] * step + steps).div_euclid(2 * steps)), sign);
    }
}

/// Gives a sign to a pixel, and to all like it that it reaches side by side inside an area.
pub fn fill(pixels: &mut Pixels, start: Place, sign: Option<char>, within: Area) {
    let (old, mut waiting) = (pixels.get(start), vec![start]);
    while let Some([x, y]) = waiting.pop() {
        if old != sign && within.contains([x, y]) && pixels.get([x, y]) == old {
            pixels.set([x, y], sign);
            waiting.extend([[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]);
        }
    }
}

/// With what lies in an area moved, over the rest.
pub fn shifted(pixels: &Pixels, area: Area, by: Place) -> Pixels {
    let [inside, mut rest] = area.split(pixels);
    rest.paste(&inside.shifted(by));
    rest
}

/// With what lies in an area turned over: left to right for axis 0, and top to bottom for axis 1.
pub fn mirrored(pixels: &Pixels, area: Area, axis: usize) -> Pixels {
    let turned = |(mut at, sign): (Place, char)| {
        if area.contains(at) {
            at[axis] = area.first[axis] + area.end[axis] - 1 - at[axis];
        }
        (at, sign)
    };
    pixels.iter().map(turned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(rows: &[&str]) -> Pixels {
        Pixels::of_rows([0, 0], rows)
    }

    #[test]
    fn a_line_has_one_pixel_in_each_column_that_it_crosses() {
        let mut pixels = Pixels::default();
        line(&mut pixels, [5, 2], [0, 0], Some('#'));
        assert_eq!(pixels, drawn(&["##", "..##", "....##"]));
    }

    #[test]
    fn a_fill_stops_at_a_diagonal_and_at_the_edge() {
        let (mut pixels, all) = (drawn(&[".#.", "#.#", ".#."]), Area::between([0, 0], [3, 2]));
        fill(&mut pixels, [1, 1], Some('a'), all);
        fill(&mut pixels, [3, 0], Some('b'), all);
        assert_eq!(pixels, drawn(&[".#bb", "#a#b", ".#bb"]));
    }

    #[test]
    fn only_the_selection_is_shifted_or_mirrored() {
        let (pixels, top) = (drawn(&["ab.", "cde"]), Area::between([0, 0], [2, 0]));
        assert_eq!(mirrored(&pixels, top, 0), drawn(&[".ba", "cde"]));
        assert_eq!(shifted(&pixels, top, [1, 1]), drawn(&["", "cab"]));
    }
}
