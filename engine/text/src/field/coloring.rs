//! Decides which two channels each edge of a multichannel field goes into.
//!
//! The outline is cut into pieces at its corners. Pieces that meet must differ, which keeps the corner. Pieces
//! that face each other across a thin stroke or gap had better differ too: each then has a channel to itself,
//! and blending texels loses neither.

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
    let mut colors = vec![None; neighbours.len()];
    for piece in (0..PASSES).flat_map(|_| 0..neighbours.len()) {
        let mut costs = [0; 3];
        let first_of_its_run = piece - piece % BITS;
        for (color, weight) in
            colors[first_of_its_run..].iter().zip(&nearness[piece % BITS * count..][..count])
        {
            color.iter().for_each(|color: &usize| costs[*color] += weight);
        }
        let met =
            neighbours[piece].into_iter().filter(|other| *other != piece).filter_map(|other| colors[other]);
        met.for_each(|color| costs[color] = u32::MAX);
        colors[piece] = (0..3).min_by_key(|color| costs[*color]);
    }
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
    let (mut passing, mut visited) = (vec![0_u128; stride * (height + 2)], Vec::new());

    for ([from, to], piece) in polygons.edges().zip(piece_of_edge) {
        let steps = (from.distance(to) / STEP) as usize + 1;
        for point in (0..steps).map(|step| from.lerp(to, (step as f32 + 0.5) / steps as f32)) {
            let (at, bit) = (
                ((point.y as usize).min(height - 1) + 1) * stride + (point.x as usize).min(width - 1) + 1,
                piece % BITS,
            );
            if passing[at] >> bit & 1 == 0 {
                passing[at] |= 1 << bit;
                visited.push((at, bit));
            }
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
