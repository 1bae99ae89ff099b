//! Masks. A call has one texture, so a mask over a picture is multiplied into a new picture.

use std::{
    hash::{Hash, Hasher},
    sync::Arc,
};

use glam::{Mat3, Vec2, Vec3, Vec4};
use quoin_formats::Picture;

use super::{
    polygon::{Corner, Polygon, bounds_of},
    shading::{bake, sample},
    tessellator::{Source, Tessellator},
    textures::{Exact, Key, Placed, Textures},
};
use crate::bounds::Bounds;

/// Pixels a side up to which a few samples can tell that a mask is a plain slope over a polygon.
const LARGEST_SAMPLED: f32 = 48.0;
const SLOPE_TOLERANCE: f32 = 3.0 / 255.0;
/// Texels a side past which a masked picture is made smaller than it is drawn.
const LARGEST_PICTURE: f32 = 2000.0;

#[derive(Clone, Copy)]
pub(super) struct Mask {
    pub spec: u32,
    pub local_from_target: Mat3,
    pub size: Vec2,
}

/// A mask's alpha, as a picture that is white where it shows.
struct PlacedMask {
    picture: Arc<Placed>,
    texel_from_target: Mat3,
}

impl PlacedMask {
    fn texel(&self, pixel: Vec2) -> Vec2 {
        let at = self.texel_from_target * pixel.extend(1.0);
        at.truncate() / at.z
    }
}

fn sample_placed(textures: &Textures, placed: &Placed, texel: Vec2) -> Vec4 {
    let (texture, is_nearest): (&Picture, bool) = textures.texture_of(placed);
    let texel = if is_nearest { (texel + 0.002).floor() + 0.5 } else { texel };
    sample(texture, placed.origin + texel.max(Vec2::splat(-0.5)).min(placed.size + 0.5))
}

fn alpha_at(textures: &Textures, masks: &[PlacedMask], pixel: Vec2) -> f32 {
    masks.iter().map(|mask| sample_placed(textures, &mask.picture, mask.texel(pixel)).w).product()
}

/// Whether the colours at a polygon's corners could stand in for the masks.
fn is_slope(textures: &Textures, masks: &[PlacedMask], polygon: &[Corner]) -> bool {
    let alpha = |corner: &Corner| alpha_at(textures, masks, corner.pixel());
    let is_straight = |from: &Corner, to: &Corner| {
        [0.25, 0.5, 0.75].into_iter().all(|share| {
            let expected = alpha(from) * (1.0 - share) + alpha(to) * share;
            (alpha(&from.toward(to, share)) - expected).abs() <= SLOPE_TOLERANCE
        })
    };
    bounds_of(polygon).size().max_element() <= LARGEST_SAMPLED
        && polygon
            .iter()
            .enumerate()
            .all(|(index, from)| polygon[..index].iter().all(|to| is_straight(from, to)))
}

impl Tessellator<'_> {
    /// Gives a polygon the corners and the picture that show it through some masks, within `visible`.
    pub(super) fn apply_masks(
        &mut self,
        polygon: &mut Polygon,
        source: &Source,
        masks: &[Mask],
        visible: Bounds,
    ) -> Source {
        let place = |mask: &Mask| {
            let picture = self.alpha_picture(mask.spec);
            let scale = Mat3::from_scale(picture.size / mask.size.max(Vec2::splat(1e-6)));
            PlacedMask { picture, texel_from_target: scale * mask.local_from_target }
        };
        let masks: Vec<_> = masks.iter().map(place).collect();
        match (source, &masks[..]) {
            // A game's own texture cannot be read.
            (Source::Slot, _) => source.clone(),
            (Source::White, [only]) => {
                polygon.iter_mut().for_each(|corner| corner.texel = only.texel(corner.pixel()));
                Source::Picture(only.picture.clone())
            }
            _ if is_slope(self.textures, &masks, polygon) => {
                polygon
                    .iter_mut()
                    .for_each(|corner| corner.color *= alpha_at(self.textures, &masks, corner.pixel()));
                source.clone()
            }
            _ => Source::Picture(self.masked_picture(polygon, source, &masks, visible)),
        }
    }

    /// A picture of the pixels that a polygon covers. It is found again if all moves together by whole pixels.
    fn masked_picture(
        &mut self,
        polygon: &mut Polygon,
        source: &Source,
        masks: &[PlacedMask],
        visible: Bounds,
    ) -> Arc<Placed> {
        let Bounds { min, max } = bounds_of(polygon).intersection(visible);
        let (origin, pixels) = (min.floor(), (max.ceil() - min.floor()).max(Vec2::ONE));
        let scale = (LARGEST_PICTURE / pixels).min(Vec2::ONE);
        let picture = if let Source::Picture(picture) = source { Some(picture) } else { None };

        let three = [polygon[0], polygon[1], polygon[2]];
        let columns = |[a, b, c]: [Vec3; 3]| Mat3::from_cols(a, b, c);
        let from_origin = Mat3::from_translation(-origin);
        let texel_from_pixel = columns(three.map(|corner| corner.texel.extend(1.0)))
            * columns(three.map(|corner| from_origin * corner.position)).inverse();

        // The default hasher, since two pictures with one digest would be taken for each other.
        let mut hasher = std::hash::DefaultHasher::new();
        let mut add =
            |point: Vec2| point.to_array().map(|along| Exact::rounded(along, 1.0 / 16.0)).hash(&mut hasher);
        add(pixels);
        for corner in polygon.iter() {
            add(corner.pixel() - origin);
            add(corner.texel);
            masks.iter().for_each(|mask| add(mask.texel(corner.pixel())));
        }
        masks
            .iter()
            .map(|mask| &mask.picture)
            .chain(picture)
            .for_each(|picture| picture.serial.hash(&mut hasher));

        for corner in polygon {
            let pixel = corner.pixel();
            (corner.position, corner.texel) = (pixel.extend(1.0), (pixel - origin) * scale);
        }
        self.textures.get(Key::Pixels(hasher.finish()), false, |textures| {
            bake((pixels * scale).ceil().to_array().map(|side| side as u32), |texel| {
                let pixel = texel / scale;
                let at = texel_from_pixel * pixel.extend(1.0);
                let color = picture
                    .map_or(Vec4::ONE, |picture| sample_placed(textures, picture, at.truncate() / at.z));
                color * alpha_at(textures, masks, origin + pixel)
            })
        })
    }
}
