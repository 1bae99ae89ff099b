//! Decides which two channels each edge of a multichannel field goes into.
//!
//! The outline is cut into pieces at its corners. Pieces that meet must differ, which keeps the corner. Pieces
//! that face each other across a thin stroke or gap had better differ too: each then has a channel to itself,
//! and blending texels loses neither.

use fearless_simd::{Level, dispatch};

use super::whole;
use crate::polygons::Polygons;

/// Sets of channels, as bits: cyan, magenta and yellow.
const COLORS: [u8; 3] = [0b110, 0b101, 0b011];
/// Pieces are told apart by a bit each, so in a larger glyph some share one.
const BITS: usize = u128::BITS as usize;
/// Texels between the points at which nearness is measured.
const STEP: f32 = 0.75;
const PASSES: usize = 4;

/// The channels of every edge, in order.
pub(super) fn colors(polygons: &Polygons, size: [usize; 2]) -> Vec<u8> {
    let (piece_of_edge, neighbours) = pieces(polygons);
    let (nearness, count) =
        (nearness(polygons, &piece_of_edge, neighbours.len(), size), neighbours.len().min(BITS));
    // For each colour, all ones at the pieces that have it.
    let mut masks = [(); 3].map(|()| vec![0_u32; neighbours.len()]);
    let mut colors = vec![None; neighbours.len()];
    dispatch!(Level::new(), _ => for _ in 0..PASSES {
        let mut is_settled = true;
        for (piece, met) in neighbours.iter().enumerate() {
            let (weights, first_of_its_run) = (&nearness[piece % BITS * count..][..count], piece - piece % BITS);
            let mut costs = [0; 3];
            for (cost, mask) in costs.iter_mut().zip(&masks) {
                *cost = weights.iter().zip(&mask[first_of_its_run..]).map(|(weight, mask)| weight & mask).sum();
            }
            let met = met.iter().filter(|other| **other != piece).filter_map(|other| colors[*other]);
            met.for_each(|color: usize| costs[color] = u32::MAX);
            let best = (0..3).min_by_key(|color| costs[*color]);
            is_settled &= std::mem::replace(&mut colors[piece], best) == best;
            (0..3).for_each(|color| masks[color][piece] = if best == Some(color) { u32::MAX } else { 0 });
        }
        if is_settled {
            break;
        }
    });
    piece_of_edge.into_iter().map(|piece| COLORS[colors[piece].unwrap_or(0)]).collect()
}

/// The piece of each edge, and the pieces before and after each piece.
fn pieces(polygons: &Polygons) -> (Vec<usize>, Vec<[usize; 2]>) {
    let (mut piece_of_edge, mut neighbours) = (Vec::with_capacity(polygons.len()), Vec::new());
    for (_, corners) in polygons.contours() {
        // A teardrop's one piece would meet itself, so it is cut on the far side too.
        let only =
            corners.iter().position(|corner| *corner).filter(|first| !corners[first + 1..].contains(&true));
        let starts = |index: usize| {
            corners[index] || only.is_some_and(|only| index == (only + corners.len() / 2) % corners.len())
        };
        let (first, count, mut passed) =
            (neighbours.len(), (0..corners.len()).filter(|index| starts(*index)).count().max(1), 0);
        piece_of_edge.extend((0..corners.len()).map(|index| {
            passed += usize::from(starts(index));
            first + passed % count
        }));
        neighbours.extend(
            (0..count).map(|piece| [piece + count - 1, piece + 1].map(|other| first + other % count)),
        );
    }
    (piece_of_edge, neighbours)
}

/// For each two pieces, about how far they run within a texel or two of each other.
fn nearness(
    polygons: &Polygons,
    piece_of_edge: &[usize],
    pieces: usize,
    [width, height]: [usize; 2],
) -> Vec<u32> {
    let (stride, count) = (width + 2, pieces.min(BITS));
    let (mut passing, mut visited) =
        (vec![0_u128; stride * (height + 2)], Vec::with_capacity(4 * polygons.len()));
    for ([from, to], piece) in polygons.edges().zip(piece_of_edge) {
        let (steps, bit) = (whole(from.distance(to) / STEP) + 1, piece % BITS);
        let (stride_along, own) = ((to - from) / steps as f32, 1 << bit);
        let mut point = from + stride_along / 2.0;
        for _ in 0..steps {
            let at = (whole(point.y).min(height - 1) + 1) * stride + whole(point.x).min(width - 1) + 1;
            // It is written either way, since a branch here would often be guessed wrong.
            let known = visited.len() + usize::from(passing[at] & own == 0);
            visited.push((at, bit));
            visited.truncate(known);
            passing[at] |= own;
            point += stride_along;
        }
    }
    let mut nearness = vec![0; count * count];
    for (at, bit) in visited {
        let rows = [at - stride, at, at + stride]
            .map(|middle| passing[middle - 1] | passing[middle] | passing[middle + 1]);
        let mut others = (rows[0] | rows[1] | rows[2]) & !(1 << bit);
        while others != 0 {
            nearness[bit * count + others.trailing_zeros() as usize] += 1;
            others &= others - 1;
        }
    }
    nearness
}
