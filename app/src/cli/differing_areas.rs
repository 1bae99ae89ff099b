//! Where two pictures of one size differ.

use std::collections::BTreeSet;

use quoin_formats::Picture;

/// Differences are gathered in square cells, so that the letters of one line make one area.
const CELL_SIDE: u32 = 16;

/// The left, top, width and height of a rectangle around each group of differing pixels, in percent.
pub fn differing_areas(before: &Picture, after: &Picture) -> Vec<[f32; 4]> {
    let [width, height] = after.size();
    let mut cells: BTreeSet<_> = (0..height)
        .flat_map(|y| (0..width).map(move |x| [x, y]))
        .filter(|&[x, y]| before.pixel(x, y) != after.pixel(x, y))
        .map(|pixel| pixel.map(|coordinate| coordinate / CELL_SIDE))
        .collect();

    let mut areas = Vec::new();
    while let Some(first) = cells.pop_first() {
        let [left, top, right, bottom] = take_group(first, &mut cells).map(|edge| edge * CELL_SIDE);
        let (right, bottom) = (right.min(width), bottom.min(height));
        let parts = [(left, width), (top, height), (right - left, width), (bottom - top, height)];
        areas.push(parts.map(|(part, whole)| 100.0 * part as f32 / whole as f32));
    }
    areas
}

/// Removes the cells that are connected to `first`, and returns the group's left, top, right and bottom.
fn take_group(first: [u32; 2], cells: &mut BTreeSet<[u32; 2]>) -> [u32; 4] {
    let [mut left, mut top] = first;
    let [mut right, mut bottom] = first;
    let mut reached = vec![first];
    while let Some([x, y]) = reached.pop() {
        (left, top) = (left.min(x), top.min(y));
        (right, bottom) = (right.max(x + 1), bottom.max(y + 1));
        for column in x.saturating_sub(1)..=x + 1 {
            reached.extend((y.saturating_sub(1)..=y + 1).filter_map(|row| cells.take(&[column, row])));
        }
    }
    [left, top, right, bottom]
}

#[cfg(test)]
mod tests {
    use quoin_formats::Channels;

    use super::*;

    #[test]
    fn near_differences_share_an_area_and_far_ones_do_not() {
        let before = Picture::blank([200, 100], Channels::Four);
        let mut after = before.clone();
        assert!(differing_areas(&before, &after).is_empty());

        for [x, y] in [[3, 20], [20, 3], [199, 99]] {
            after.pixels_mut()[(y * 200 + x) * 4] = 255;
        }
        assert_eq!(differing_areas(&before, &after), [[0.0, 0.0, 16.0, 32.0], [96.0, 96.0, 4.0, 4.0]]);
    }
}
