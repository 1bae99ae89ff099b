//! Images, a painter's own pictures, masks and a game's textures.

use std::marker::PhantomData;

use quoin_draw::{
    Rect,
    internal::{Brush, EntryContent, PoolError},
};
use quoin_formats::{
    Channels, Color, Fit, Picture, Sides,
    internal::{Svg, paint_over},
};

use super::canvas::has_area;
use crate::{paint::Canvas, resources::ImageError};

/// How an image is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImageLook {
    /// Texels at each side that keep their size while the middle stretches.
    pub slice: Sides,
    /// How the image meets a rectangle of another shape.
    pub fit: Fit,
    /// Multiplies its colours.
    pub tint: Color,
    /// The corners' radii.
    pub radius: Sides,
}

impl Default for ImageLook {
    fn default() -> Self {
        Self { slice: Sides::default(), fit: Fit::default(), tint: Color::WHITE, radius: Sides::default() }
    }
}

/// A picture that is in the pool for as long as this painting lasts.
#[derive(Clone, Copy, Debug)]
pub struct Pooled<'a> {
    pub(super) spec: u32,
    size: [u32; 2],
    painting: PhantomData<&'a ()>,
}

impl Pooled<'_> {
    /// Its width and height in texels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }
}

impl<'a> Canvas<'a> {
    /// Draws an image of the project.
    pub fn image(&mut self, rect: Rect, file: &str, look: &ImageLook) {
        let Some(size) = self.image_size(file).filter(|_| has_area(rect)) else { return };
        let (rect, brush, scale) = arranged(rect, size, look);
        let spec = self.hold_image(file, scale);
        spec.into_iter().for_each(|spec| self.push_picture(rect, spec, brush, look));
    }

    /// Finds an image of the project in the pool, or puts it there, sharp enough to be drawn at `size`.
    pub fn pool_image(&mut self, file: &str, size: [f32; 2]) -> Option<Pooled<'a>> {
        let own = self.image_size(file)?;
        let spec = self.hold_image(file, [0, 1].map(|axis| size[axis] / own[axis]))?;
        Some(self.lend(spec))
    }

    /// Finds a picture of the painter's own by its name. `make` is called if it is not in the pool, which may be
    /// again after it was evicted. It gives straight alpha, or coverage in one channel.
    pub fn pool_picture(&mut self, name: &str, make: impl FnOnce() -> Picture) -> Option<Pooled<'a>> {
        let spec = self.context.resources.entries.hold_picture(
            EntryContent::Painted { name: name.into() },
            [0; 2],
            |_| {
                let picture = make();
                if picture.pixels().is_empty() {
                    return Err(PoolError::Empty(name.into()));
                }
                let mut colored = Picture::blank(picture.size(), Channels::Four);
                paint_over(&mut colored, [0; 2], &picture.premultiplied(), |_| Color::WHITE);
                Ok(colored)
            },
        );
        let spec = spec.map_err(|error| self.report(ImageError::Pool(error).into())).ok()?;
        Some(self.lend(spec))
    }

    /// Draws a picture of the pool as [`Self::image`] does a file.
    pub fn picture(&mut self, rect: Rect, picture: Pooled<'a>, look: &ImageLook) {
        if has_area(rect) {
            let (rect, brush, _) = arranged(rect, picture.size.map(|side| side as f32), look);
            let spec = self.context.resources.entries.hold_more(picture.spec, 1);
            self.push_picture(rect, spec, brush, look);
        }
    }

    /// Stretches the texture that the game gave this name over a rectangle. An element can show one slot, and
    /// the last that it names counts.
    pub fn texture(&mut self, rect: Rect, slot: &str, radius: Sides, tint: Color) {
        if has_area(rect) {
            self.drawing.texture = self.scene.intern(slot);
            let brush = Brush { kind: Brush::TEXTURE, radius: radius.0, ..Brush::default() };
            self.push(rect.into(), 0.0, tint.premultiplied(), 0, Some(brush));
        }
    }

    /// Gives the element's mask, or none, to its record in the clip table.
    pub(crate) fn set_mask(&mut self, record: u32) {
        let pooled = self.element().mask.as_ref().and_then(|file| self.pool_image(file, self.site.size));
        let spec = pooled.map_or(0, |pooled| self.context.resources.entries.hold_more(pooled.spec, 1));
        if self.context.resources.entries.is_opaque(spec) {
            self.warn("its mask has no transparent part, and so cuts only to the box; a mask goes by alpha");
        }
        self.scene.clips.set_mask(record, spec);
    }

    fn hold_image(&mut self, file: &str, scale: [f32; 2]) -> Option<u32> {
        let (own, page) = (self.image_size(file)?, self.resources.entries.pool().page_size());
        if Svg::is_named(file) && (0..2).any(|axis| own[axis] * scale[axis] > page as f32) {
            self.warn(format!("{file} is drawn larger than a page of {page}, and so is blurred; raise \"page_size\" in quoin.json"));
        }
        self.drawing.reads_scale = true;
        let (ratio, resources) = (self.pixel_ratio() * self.site.magnification, &mut *self.context.resources);
        let scale = scale.map(|scale| scale * ratio);
        resources
            .images
            .hold(file, scale, &mut resources.entries)
            .map_err(|error| self.report(error.into()))
            .ok()
    }

    fn lend(&mut self, spec: u32) -> Pooled<'a> {
        self.drawing.borrowed.push(spec);
        Pooled { spec, size: self.resources.entries.size(spec), painting: PhantomData }
    }

    fn push_picture(&mut self, rect: Rect, spec: u32, brush: Brush, look: &ImageLook) {
        if look.tint.0[3] == 255 && self.context.resources.entries.is_opaque(spec) {
            self.note_solid(rect, look.radius.0);
        }
        self.push(
            rect.into(),
            0.0,
            look.tint.premultiplied(),
            spec,
            Some(Brush { radius: look.radius.0, ..brush }),
        );
    }
}

/// Where an image of this size goes, how it is spread there, and its scale along each axis.
fn arranged(rect: Rect, size: [f32; 2], look: &ImageLook) -> (Rect, Brush, [f32; 2]) {
    if look.slice != Sides::default() {
        return (rect, sliced(rect, size, look.slice, look.fit == Fit::Tile), [1.0; 2]);
    }
    let scales = [0, 1].map(|axis| rect.size[axis] / size[axis]);
    let (least, most) = (scales[0].min(scales[1]), scales[0].max(scales[1]));
    let showing =
        |[x, y]: [f32; 2]| Brush { kind: Brush::IMAGE, source: [x, y, 1.0 - x, 1.0 - y], ..Brush::default() };
    match look.fit {
        Fit::Cover => (rect, showing(scales.map(|scale| (1.0 - scale / most) / 2.0)), [most; 2]),
        Fit::Contain => {
            let [x, y] = [0, 1].map(|axis| (rect.size[axis] - size[axis] * least) / 2.0);
            (rect.inset(Sides([y, x, y, x])), showing([0.0; 2]), [least; 2])
        }
        Fit::Tile => (
            rect,
            Brush { kind: Brush::TILED, shape: [scales[0], scales[1], 0.0, 0.0], ..Brush::default() },
            [1.0; 2],
        ),
        _ => (rect, showing([0.0; 2]), scales),
    }
}

fn sliced(rect: Rect, size: [f32; 2], Sides([top, right, bottom, left]): Sides, tiles: bool) -> Brush {
    let sides = [left, top, right, bottom];
    let both = |axis: usize| sides[axis] + sides[axis + 2];
    // Opposite sides that would overlap, in the image or in the rectangle, shrink together.
    let squeeze = |room: [f32; 2], axis: usize| (room[axis] / both(axis)).min(1.0);
    let on_screen = (0..2).map(|axis| squeeze(rect.size, axis)).fold(1.0, f32::min);
    let repeats =
        |axis: usize| ((rect.size[axis] - both(axis)) / (size[axis] - both(axis)).max(1.0)).round() as u16;
    Brush {
        kind: Brush::SLICED,
        shape: sides.map(|side| side * on_screen),
        source: std::array::from_fn(|side| sides[side] * squeeze(size, side % 2) / size[side % 2]),
        gradient_end: bytemuck::cast([0, 1].map(|axis| if tiles { repeats(axis).max(1) } else { 1 })),
        ..Brush::default()
    }
}
