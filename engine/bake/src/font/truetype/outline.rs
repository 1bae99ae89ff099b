//! The outline of some pixels.

use std::collections::{BTreeMap, BTreeSet};

use write_fonts::{read::tables::glyf::CurvePoint, tables::glyf::SimpleGlyph};

/// A pixel by its bottom left corner, or a corner itself, from the pen with y up.
pub(super) type Place = [i32; 2];

/// `unit` is a pixel's side in font units. Ink lies to the right of each contour, as TrueType has it.
pub(super) fn traced(pixels: &BTreeSet<Place>, unit: i32) -> SimpleGlyph {
    let mut exits = BTreeMap::<Place, Vec<Place>>::new();
    for &[x, y] in pixels {
        let sides =
            [([x, y], [0, 1]), ([x, y + 1], [1, 0]), ([x + 1, y + 1], [0, -1]), ([x + 1, y], [-1, 0])];
        for (corner, step) in sides {
            if !pixels.contains(&[x - step[1], y + step[0]]) {
                exits.entry(corner).or_default().push(step);
            }
        }
    }
    let mut glyph = SimpleGlyph::default();
    // The least corner that is left is one at which its contour turns.
    while let Some(start) = exits.keys().next().copied() {
        let (mut at, mut heading, mut corners) = (start, [0, 0], Vec::new());
        while let Some(ways) = exits.get_mut(&at) {
            // Where two pixels meet at a corner, turning right keeps their contours apart.
            let step =
                ways.swap_remove(ways.iter().position(|way| *way == [heading[1], -heading[0]]).unwrap_or(0));
            if ways.is_empty() {
                exits.remove(&at);
            }
            if step != heading {
                corners.push(CurvePoint::on_curve((at[0] * unit) as i16, (at[1] * unit) as i16));
            }
            (at, heading) = ([at[0] + step[0], at[1] + step[1]], step);
            if at == start {
                break;
            }
        }
        glyph.contours.push(corners.into());
    }
    glyph.recompute_bounding_box();
    glyph
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contours(pixels: &[Place]) -> Vec<Vec<[i16; 2]>> {
        let glyph = traced(&pixels.iter().copied().collect(), 1);
        glyph
            .contours
            .iter()
            .map(|contour| contour.iter().map(|point| [point.x, point.y]).collect())
            .collect()
    }

    #[test]
    fn a_ring_has_two_contours_of_four_corners_that_run_opposite_ways() {
        let ring = [[0, 0], [1, 0], [2, 0], [0, 1], [2, 1], [0, 2], [1, 2], [2, 2]];
        assert_eq!(contours(&ring), [[[0, 0], [0, 3], [3, 3], [3, 0]], [[1, 1], [2, 1], [2, 2], [1, 2]]]);
    }

    #[test]
    fn pixels_that_meet_at_a_corner_stay_apart() {
        assert_eq!(
            contours(&[[0, 0], [1, 1]]),
            [[[0, 0], [0, 1], [1, 1], [1, 0]], [[1, 1], [1, 2], [2, 2], [2, 1]]]
        );
    }
}
