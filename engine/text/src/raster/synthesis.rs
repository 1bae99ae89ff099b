//! Bold and italic for a family that has neither.

use std::borrow::Cow;

use quoin_formats::{Picture, StrokeJoin, internal::Emphasis};

use super::Job;
use crate::{
    polygons::{Point, Polygons},
    sprite::Sprite,
};

/// How far a slanted letter leans for each unit of its height: about 12 degrees.
const LEAN: f32 = 0.21;

impl Job<'_> {
    /// Strokes grow sideways more than up and down, as those of a drawn bold do, so heights stay on their pixels.
    pub(super) fn synthesised(&self, mut polygons: Polygons) -> Polygons {
        const STRETCH: f32 = 4.0;
        let Emphasis { bold, italic } = self.face.synthesis();
        if bold {
            let half = self.face.emboldening(self.recipe.size[1]) * self.recipe.size[0] / 2.0;
            polygons.transform(Point::new(1.0, STRETCH), Point::ZERO);
            polygons = polygons.grown(half, StrokeJoin::Miter);
            polygons.transform(Point::new(1.0, STRETCH.recip()), Point::new(half, 0.0));
        }
        if italic {
            polygons.shear(LEAN * self.recipe.size[0] / self.recipe.size[1]);
        }
        polygons
    }

    /// Rows are smeared and shifted by whole texels.
    pub(super) fn synthesised_sprite<'a>(&self, sprite: &'a Sprite) -> Cow<'a, Sprite> {
        let synthesis = self.face.synthesis();
        if synthesis == Emphasis::default() {
            return Cow::Borrowed(sprite);
        }
        let smear = (self.face.emboldening(sprite.size) * sprite.size).round() as u32;
        let lean = if synthesis.italic { LEAN } else { 0.0 };
        let shift = |row: u32| (-(sprite.offset.y + row as f32 + 0.5) * lean).floor() as i32;
        let [width, height] = sprite.picture.size();
        let least = shift(height - 1);
        let mut picture =
            Picture::blank([width + smear + (shift(0) - least) as u32, height], sprite.picture.channels());
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let (source, left) = (sprite.picture.pixel(x, y), x + (shift(y) - least) as u32);
            for x in left..=left + smear {
                if source.last() >= picture.pixel(x, y).last() {
                    picture.fill(
                        [x, y],
                        [1, 1],
                        std::array::from_fn(|channel| source[channel % source.len()]),
                    );
                }
            }
        }
        Cow::Owned(Sprite { picture, offset: sprite.offset + Point::new(least as f32, 0.0), ..*sprite })
    }
}
