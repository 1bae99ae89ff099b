//! A painter's own pictures, masks and a game's textures.

use std::marker::PhantomData;

use quoin_draw::{
    Rect,
    internal::{Brush, EntryContent, PoolError},
};
use quoin_formats::{Channels, Color, Picture, Sides, internal::paint_over};

use super::{canvas::has_area, image_layout::Arranged};
use crate::{
    paint::{Canvas, ImageLook},
    resources::{Form, ImageError},
};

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
    /// Finds an image of the project in the pool, or puts it there, sharp enough to be drawn at `size`. One that is
    /// larger than a page is reduced to fit.
    pub fn pool_image(&mut self, file: &str, size: [f32; 2]) -> Option<Pooled<'a>> {
        let image = self.current_frame(file)?;
        let cut = image.frame().cut;
        let mut wanted = self.wanted(&image, cut, [0, 1].map(|axis| size[axis] / cut.whole[axis] as f32))?;
        wanted.set_form(Form::Whole { flips: [false; 2], middle: Default::default() });
        wanted.fit_to(self.resources.entries.pool().page_size());
        let (_, spec) = *self.borrow(&image, wanted).first()?;
        Some(self.pooled(spec))
    }

    /// Finds a picture of the painter's own by its name. `make` is called if it is not in the pool, which may be
    /// again after it was evicted. It gives straight alpha, or coverage in one channel.
    pub fn pool_picture(&mut self, name: &str, make: impl FnOnce() -> Picture) -> Option<Pooled<'a>> {
        let spec =
            self.context.resources.entries.hold_picture(EntryContent::Painted { name: name.into() }, || {
                let picture = make();
                if picture.pixels().is_empty() {
                    return Err(PoolError::Empty(name.into()));
                }
                let mut colored = Picture::blank(picture.size(), Channels::Four);
                paint_over(&mut colored, [0; 2], &picture.premultiplied(), |_| Color::WHITE);
                Ok(colored)
            });
        let spec = spec.map_err(|error| self.report(ImageError::Pool(error).into())).ok()?;
        self.drawing.borrowed.push(spec);
        Some(self.pooled(spec))
    }

    /// Draws a picture of the pool as [`Self::image`] does a file. A nine-slice or a tiling is not flipped.
    pub fn picture(&mut self, rect: Rect, picture: Pooled<'a>, look: &ImageLook) {
        if has_area(rect) {
            let arranged = Arranged::new(rect, picture.size, 1.0, look);
            self.push_picture(arranged.rect, picture.spec, arranged.brush, look);
            self.note_if_solid(arranged.rect, [picture.spec], look);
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

    fn pooled(&self, spec: u32) -> Pooled<'a> {
        Pooled { spec, size: self.resources.entries.size(spec), painting: PhantomData }
    }
}
