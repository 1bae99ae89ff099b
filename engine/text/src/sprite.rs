//! Glyphs that come as pictures: bitmap strikes, colour bitmaps, ready-made atlases and icons.

use quoin_formats::{
    Channels, Picture, Raster,
    internal::{resized, single_channel},
};

use crate::polygons::{Point, Polygons};

#[derive(Clone, Debug)]
pub(crate) struct Sprite {
    /// Coverage, premultiplied colour, or a field.
    pub picture: Picture,
    pub kind: Raster,
    /// From the pen to the top left corner, in texels.
    pub offset: Point,
    /// Texels per em.
    pub size: f32,
    /// Whether its texels keep hard edges at any larger size.
    pub is_nearest: bool,
}

impl Sprite {
    /// How far inside each texel is, with the edge between 127 and 128.
    fn depth(&self) -> Picture {
        single_channel(&self.picture, |texel| match *texel {
            [red, green, blue, _] if self.kind.is_field() => red.min(green).max(red.max(green).min(blue)),
            [.., alpha] => alpha,
            [] => 0,
        })
    }

    fn is_bilevel(&self) -> bool {
        self.picture.channels() == Channels::One
            && self.picture.pixels().iter().all(|texel| matches!(texel, 0 | 255))
    }

    /// The picture's corners from the pen, at an em of this size.
    pub(crate) fn bounds(&self, size: Point) -> [Point; 2] {
        let texels = Point::from(self.picture.size().map(|side| side as f32));
        [self.offset, self.offset + texels].map(|corner| corner * size / self.size)
    }

    /// A bitmap at another size. Pixel art stays crisp at whole multiples.
    pub(crate) fn resized(&self, size: [u32; 2]) -> Picture {
        let is_multiple = (0..2).all(|axis| size[axis].is_multiple_of(self.picture.size()[axis]));
        let is_enlarged = (0..2).all(|axis| size[axis] >= self.picture.size()[axis]);
        let is_crisp = (self.is_nearest && is_enlarged)
            || (is_multiple && (size == self.picture.size() || self.is_bilevel()));
        resized(&self.picture, size, !is_crisp)
    }

    /// Its outline, in pixels from the pen at an em of this size.
    pub(crate) fn traced(&self, size: Point) -> Polygons {
        let depth = self.depth();
        let mut polygons = if self.is_bilevel() { squares(&depth) } else { contours(&depth) };
        polygons.transform(size / self.size, self.offset * size / self.size);
        polygons
    }
}

fn squares(picture: &Picture) -> Polygons {
    let mut polygons = Polygons::default();
    for (y, row) in picture.pixels().chunks(picture.size()[0] as usize).enumerate() {
        let (top, mut right) = (y as f32, 0.0);
        for run in row.chunk_by(|a, b| a == b) {
            let left = right;
            right += run.len() as f32;
            if run[0] > 0 {
                polygons
                    .add([(left, top), (right, top), (right, top + 1.0), (left, top + 1.0)].map(Point::from));
            }
        }
    }
    polygons
}

/// The part of each square between texels' centres that is inside, with a row of whole ones as one. Merging joins them.
fn contours(picture: &Picture) -> Polygons {
    let [width, height] = picture.size().map(|side| side as i32);
    let corner = |x: i32, y: i32| {
        let value = if (0..width).contains(&x) && (0..height).contains(&y) {
            picture.pixel(x as u32, y as u32)[0]
        } else {
            0
        };
        (Point::new(x as f32, y as f32) + 0.5, f32::from(value) - 127.5)
    };
    let mut polygons = Polygons::default();
    // The left corners of a run of whole squares. The last square of a row is never whole, so each run ends.
    let mut run = None;
    for (x, y) in (-1..height).flat_map(|y| (-1..width).map(move |x| (x, y))) {
        let corners = [corner(x, y), corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1)];
        if corners.iter().all(|(_, depth)| *depth > 0.0) {
            run = run.or(Some([corners[0].0, corners[3].0]));
            continue;
        }
        if let Some([top, bottom]) = run.take() {
            polygons.add([top, corners[0].0, corners[3].0, bottom]);
        }
        polygons.add((0..4).flat_map(|index| {
            let (own, next) = (corners[index], corners[(index + 1) % 4]);
            // From the inner end, so that both squares at a side find the same point.
            let (inner, outer) = if own.1 > 0.0 { (own, next) } else { (next, own) };
            let crossing =
                (own.1 * next.1 < 0.0).then(|| inner.0.lerp(outer.0, inner.1 / (inner.1 - outer.1)));
            (own.1 > 0.0).then_some(own.0).into_iter().chain(crossing)
        }));
    }
    polygons
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_solid_picture_costs_its_rim_and_not_its_area() {
        let mut picture = Picture::blank([200, 200], Channels::One);
        picture.pixels_mut().fill(200);
        assert!(contours(&picture).contours().count() < 6 * 200);
    }
}
