//! Bitmaps whose pixels are wholly in or out.

use quoin_formats::{Picture, internal::single_channel};

use crate::polygons::Polygons;

/// The least share of a stroke's width that its pixels must hold for it to be crossing them, and not ending in them.
const CROSSING: f32 = 0.6;

/// Sets each pixel that is half covered. With the merged `polygons` that were filled, a stroke that would be lost
/// for being thin gets the pixel at its middle.
pub(super) fn thresholded(coverage: &Picture, polygons: Option<&Polygons>) -> Picture {
    let mut picture = single_channel(coverage, |texel| if texel[0] < 128 { 0 } else { 255 });
    let Some(polygons) = polygons else { return picture };
    let size = coverage.size();
    for (along, across) in [(0, 1), (1, 0)] {
        let mut crossings = vec![Vec::new(); size[across] as usize];
        for [from, to] in polygons.edges() {
            let [first, end] =
                [from[across].min(to[across]), from[across].max(to[across])].map(|at| (at + 0.5) as usize);
            for (line, crossings) in crossings.iter_mut().enumerate().take(end).skip(first) {
                let share = (line as f32 + 0.5 - from[across]) / (to[across] - from[across]);
                crossings.push(from[along] + (to[along] - from[along]) * share);
            }
        }
        for (line, mut crossings) in crossings.into_iter().enumerate() {
            let index = |at: f32| {
                let mut place = [line; 2];
                place[along] = (at as usize).min(size[along] as usize - 1);
                place[1] * size[0] as usize + place[0]
            };
            crossings.sort_by(f32::total_cmp);
            for [start, end] in
                crossings.as_chunks().0.iter().copied().filter(|[start, end]| end - start < 1.5)
            {
                let touched = || (start as usize..end.ceil() as usize).map(|at| index(at as f32));
                let ink = touched().map(|index| f32::from(coverage.pixels()[index]) / 255.0).sum::<f32>();
                if ink > CROSSING * (end - start) && touched().all(|index| picture.pixels()[index] == 0) {
                    picture.pixels_mut()[index(start.midpoint(end))] = 255;
                }
            }
        }
    }
    picture
}
