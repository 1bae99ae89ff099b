//! Fields of three channels, whose median keeps corners sharp.
//!
//! Each edge goes into two channels, and edges that meet at a corner share
//! only one. A channel holds the distance to the line of its nearest edge, which runs on past a corner.

use fearless_simd::{Level, dispatch, f32x8, prelude::*};
use quoin_formats::{Channels, Picture};

use super::{Grid, coloring, quantise, repair};
use crate::polygons::Polygons;

/// Beyond a corner two edges are equally near, and the one that is faced more squarely has to win.
const SQUARENESS: f32 = 1e-3;

/// A channel that bends more than this from texel to texel has changed from one edge to another.
const SHARPEST_CURVE: f32 = 0.35;

/// Red, green and blue distances, then the true one.
pub(super) type Texel = [f32; 4];

/// With `has_alpha`, alpha holds the true distance. Otherwise it is opaque. The number is how badly it
/// is flawed, even after error correction.
pub(crate) fn multichannel(
    polygons: &Polygons,
    size: [u32; 2],
    range: f32,
    has_alpha: bool,
) -> (Picture, u32) {
    let mut texels = distances(polygons, Grid::new(size), range / 2.0);
    let flaws = repair::repair(&mut texels, size.map(|side| side as usize), range / 2.0, polygons);
    let mut picture = Picture::blank(size, Channels::Four);
    dispatch!(Level::new(), _ => {
        for (byte, distance) in picture.pixels_mut().iter_mut().zip(texels.as_flattened()) {
            *byte = quantise(*distance, range);
        }
        if !has_alpha {
            picture.pixels_mut().as_chunks_mut::<4>().0.iter_mut().for_each(|pixel| pixel[3] = u8::MAX);
        }
    });
    (picture, flaws)
}

fn distances(polygons: &Polygons, grid: Grid, reach: f32) -> Vec<Texel> {
    // As far as the mitre of a square corner.
    let search = (reach * std::f32::consts::SQRT_2).max(reach + 1.0);
    let mut nearest = [(); 3].map(|()| vec![search * search; grid.len()]);
    let mut sides = [(); 3].map(|()| vec![0.0; grid.len()]);
    let colors = coloring::colors(polygons, [grid.width, grid.height]);
    dispatch!(Level::new(), simd => {
        for (edge, color) in polygons.edges().zip(colors) {
            grid.visit(simd, edge, search, #[inline(always)] |at, gap, side| {
                let key = gap - side * side * SQUARENESS;
                for channel in (0..3).filter(|channel| color >> channel & 1 == 1) {
                    let (keys, sides) = (&mut nearest[channel][at.clone()], &mut sides[channel][at.clone()]);
                    let best = f32x8::from_slice(simd, keys);
                    key.simd_lt(best).select(side, f32x8::from_slice(simd, sides)).store_slice(sides);
                    key.min(best).store_slice(keys);
                }
            });
        }
    });

    let (signs, mut texels) = (grid.signs(polygons), vec![[0.0; 4]; grid.width * grid.height]);
    dispatch!(Level::new(), _ => {
        let mut exact = vec![0.0; grid.len()];
        for ((((exact, sign), red), green), blue) in exact.iter_mut().zip(&signs).zip(&nearest[0]).zip(&nearest[1]).zip(&nearest[2]) {
            *exact = (red.min(*green).min(*blue) / (1.0 - SQUARENESS)).sqrt() * f32::from(*sign);
        }
        for (keys, sides) in nearest.iter_mut().zip(&mut sides) {
            for ((side, key), exact) in sides.iter_mut().zip(&*keys).zip(&exact) {
                *side = if *key < search * search { *side } else { *exact };
            }
            allow_for_blending(sides, grid.stride, keys);
        }
        for (y, row) in texels.chunks_exact_mut(grid.width).enumerate() {
            let [red, green, blue, exact] = [&nearest[0], &nearest[1], &nearest[2], &exact].map(|plane| &plane[y * grid.stride..][..grid.width]);
            for (x, texel) in row.iter_mut().enumerate() {
                let held = |distance: f32| distance.min(reach).max(-reach);
                *texel = [held(red[x]), held(green[x]), held(blue[x]), held(exact[x])];
            }
        }
    });
    texels
}

/// Blending texels cuts inside a curve, on average by a twelfth of its curvature. This gives that back.
#[inline(always)]
fn allow_for_blending(distances: &[f32], stride: usize, corrected: &mut [f32]) {
    corrected.copy_from_slice(distances);
    let Some(below) = distances.get(2 * stride..) else { return };
    let around =
        distances.iter().zip(below).zip(distances[stride - 1..].iter().zip(&distances[stride + 1..]));
    for (own, ((above, below), (left, right))) in corrected[stride..].iter_mut().zip(around) {
        let curvature = above + below + left + right - 4.0 * *own;
        // Along one edge, a distance has a slope of 1.
        let slope = ((below - above).powi(2) + (right - left).powi(2)) / 4.0;
        *own -= if (curvature.abs() < SHARPEST_CURVE) & ((slope - 1.0).abs() < 0.03) {
            curvature / 12.0
        } else {
            0.0
        };
    }
}
