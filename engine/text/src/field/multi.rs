//! Fields of three channels, whose median keeps corners sharp.
//!
//! The outline is cut at its corners, and each piece goes into two channels, so that neighbours share
//! only one. A channel holds the distance to the line of its nearest edge, which runs on past a corner.

use fearless_simd::{Level, dispatch, f32x8, prelude::*};
use quoin_formats::{Channels, Picture};

use super::{Grid, quantise, repair};
use crate::polygons::{Point, Polygons, edges};

/// Sets of channels, as bits: cyan, magenta and yellow.
const COLORS: [u8; 3] = [0b110, 0b101, 0b011];
const WHITE: u8 = 0b111;
/// Beyond a corner two edges are equally near, and the one that is faced more squarely has to win.
const SQUARENESS: f32 = 1e-3;

/// Red, green and blue distances, then the true one.
pub(super) type Texel = [f32; 4];

/// With `has_alpha`, alpha holds the true distance. Otherwise it is opaque.
pub(crate) fn multichannel(polygons: &Polygons, size: [u32; 2], range: f32, has_alpha: bool) -> Picture {
    let mut texels = distances(polygons, Grid::new(size), range / 2.0);
    repair::repair(&mut texels, size.map(|side| side as usize), range / 2.0, polygons);
    let mut picture = Picture::blank(size, Channels::Four);
    for (pixel, texel) in picture.pixels_mut().as_chunks_mut::<4>().0.iter_mut().zip(texels) {
        *pixel = texel.map(|distance| quantise(distance, range));
        pixel[3] |= if has_alpha { 0 } else { 255 };
    }
    picture
}

fn distances(polygons: &Polygons, grid: Grid, reach: f32) -> Vec<Texel> {
    // As far as the mitre of a square corner.
    let search = (reach * std::f32::consts::SQRT_2).max(reach + 1.0);
    let mut nearest = [(); 3].map(|()| vec![search * search; grid.len()]);
    let mut sides = [(); 3].map(|()| vec![0.0; grid.len()]);
    dispatch!(Level::new(), simd => {
        for (points, corners) in polygons.contours() {
            for (edge, color) in edges(points).zip(colors(points, corners)) {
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
        }
    });

    let signs = grid.signs(polygons);
    let texel = |at: usize| {
        let keys = [0, 1, 2].map(|channel| nearest[channel][at]);
        let exact = (keys[0].min(keys[1]).min(keys[2]) / (1.0 - SQUARENESS)).sqrt() * f32::from(signs[at]);
        let [red, green, blue] =
            [0, 1, 2].map(|channel| if keys[channel] < search * search { sides[channel][at] } else { exact });
        [red, green, blue, exact].map(|distance| distance.clamp(-reach, reach))
    };
    (0..grid.height).flat_map(|y| y * grid.stride..y * grid.stride + grid.width).map(texel).collect()
}

/// The channels of each edge of a polygon.
fn colors(points: &[Point], corners: &[bool]) -> Vec<u8> {
    let mut colors = vec![WHITE; points.len()];
    let Some(first) = corners.iter().position(|corner| *corner) else { return colors };
    let (pieces, mut piece) = (corners.iter().filter(|corner| **corner).count(), 0);
    for (step, index) in (first..points.len()).chain(0..first).enumerate() {
        piece += usize::from(step > 0 && corners[index]);
        colors[index] = match pieces {
            // A teardrop's one piece meets itself, so it changes colour on the way round.
            1 => [COLORS[0], WHITE, COLORS[1]][3 * step / points.len()],
            // The last piece must differ from the first as well.
            _ if piece == pieces - 1 && piece % 3 == 0 => COLORS[1],
            _ => COLORS[piece % 3],
        };
    }
    colors
}
