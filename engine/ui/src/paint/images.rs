//! The project's images.

use std::sync::Arc;

use quoin_draw::{Rect, internal::Brush};
use quoin_formats::{
    Sides,
    internal::{Cut, Frame, Shown},
};

use super::{
    canvas::has_area,
    image_layout::{Arranged, ImageLook, piece_brush},
};
use crate::{
    paint::Canvas,
    resources::{Form, HitMask, LARGEST_VECTOR, Pieces, WantedImage, halvings},
};

/// What a name shows at the moment.
pub(super) struct Image<'a> {
    name: &'a str,
    shown: Arc<Shown>,
    index: usize,
}

impl Image<'_> {
    pub(super) fn frame(&self) -> &Frame {
        &self.shown.frames[self.index]
    }
}

impl Canvas<'_> {
    /// Draws an image of the project, or a region or a flipbook in one. A flipbook follows the element's `playing`
    /// and `frame`.
    pub fn image(&mut self, rect: Rect, file: &str, look: &ImageLook) {
        let Some(image) = self.current_frame(file).filter(|_| has_area(rect)) else { return };
        let Frame { cut, slice, .. } = *image.frame();
        let look =
            &ImageLook { slice: if look.slice == Sides::default() { slice } else { look.slice }, ..*look };
        let arranged = Arranged::new(rect, cut.whole, image.shown.density, look);
        let Some(wanted) = self.wanted(&image, cut, arranged.scale) else { return };
        if self.element().pointer.follows_alpha
            && self.site.playing_in.is_some()
            && let Some(alpha) = self.context.resources.images.alpha(wanted.clone())
        {
            let Arranged { rect, brush, .. } = arranged;
            let part_from_element = self.element_from_part.inverse();
            self.hit_masks.push(HitMask { alpha, rect, brush, flips: look.flip.axes(), part_from_element });
        }
        let fits = wanted.clone().fit_to(self.resources.entries.pool().page_size());
        match arranged.brush.kind {
            // A material may sample all over its quad.
            Brush::IMAGE if !fits || self.element().material.is_none() => {
                self.draw_in_pieces(&image, wanted, &arranged, look);
            }
            _ if fits => self.draw_whole(&image, wanted, arranged, look),
            _ => self.draw_in_spans(&image, &arranged, look),
        }
    }

    fn draw_in_pieces(
        &mut self,
        image: &Image<'_>,
        wanted: WantedImage,
        arranged: &Arranged,
        look: &ImageLook,
    ) {
        let size = wanted.size();
        let shares = [0, 1].map(|axis| {
            let [from, to] = [axis, axis + 2].map(|side| arranged.brush.source[side]);
            [0.0, 1.0].map(|edge| (edge - from) / (to - from))
        });
        let pieces = self.borrow(image, wanted);
        for (piece, spec) in &pieces {
            // An image in one untrimmed piece shares its brush with others.
            let brush = if piece.drawn.size == size {
                Some(arranged.brush)
            } else {
                piece_brush(*piece, size, shares)
            };
            brush.into_iter().for_each(|brush| self.push_picture(arranged.rect, *spec, brush, look));
        }
        if pieces.iter().map(|(piece, _)| piece.drawn.texels()).sum::<u64>()
            == u64::from(size[0]) * u64::from(size[1])
        {
            self.note_if_solid(arranged.rect, pieces.iter().map(|(_, spec)| *spec), look);
        }
    }

    fn draw_whole(
        &mut self,
        image: &Image<'_>,
        mut wanted: WantedImage,
        mut arranged: Arranged,
        look: &ImageLook,
    ) {
        let flips = if arranged.brush.kind == Brush::IMAGE { [false; 2] } else { look.flip.axes() };
        let mut middle = ([0; 4], [0; 2]);
        if arranged.brush.kind == Brush::SLICED {
            let (size, pixels) = (wanted.size(), self.pixels_per_unit());
            let sides = arranged.sides_in(size);
            for axis in 0..2 {
                let ends = sides[axis] + sides[axis + 2];
                let texels = size[axis] - ends;
                let length = arranged.middle(axis).1 * pixels[axis];
                let count =
                    if length > 0.0 && texels > 0 { halvings(texels, length / texels as f32) } else { 0 };
                if count > 0 {
                    (middle.0, middle.1[axis]) = (sides, count as u8);
                    let reduced = (ends + texels.div_ceil(1 << count)) as f32;
                    for side in [axis, axis + 2] {
                        arranged.brush.source[side] = sides[side] as f32 / reduced;
                    }
                }
                if flips[axis] {
                    arranged.brush.source.swap(axis, axis + 2);
                    arranged.brush.shape.swap(axis, axis + 2);
                }
            }
        }
        wanted.set_form(Form::Whole { flips, middle });
        for (_, spec) in self.borrow(image, wanted) {
            self.push_picture(arranged.rect, spec, arranged.brush, look);
            self.note_if_solid(arranged.rect, [spec], look);
        }
    }

    /// A nine-slice or a tiling that is larger than a page: each of its stretches is an image of its own.
    fn draw_in_spans(&mut self, image: &Image<'_>, arranged: &Arranged, look: &ImageLook) {
        let cut = image.frame().cut;
        let [columns, rows] = [0, 1].map(|axis| arranged.spans(axis, cut.whole, look.flip.axes()[axis]));
        for spans in rows.iter().flat_map(|row| columns.iter().map(move |column| [column, row])) {
            let texels = spans.map(|span| span.texels[1] - span.texels[0]);
            let part = cut.part(spans.map(|span| span.texels[0] as i32), texels);
            let scale = [0, 1].map(|axis| {
                let [from, to] = spans[axis].shares;
                (to - from).abs() * arranged.rect.size[axis] / texels[axis] as f32
            });
            let Some(wanted) = self.wanted(image, part, scale) else { return };
            let size = wanted.size();
            for (piece, spec) in self.borrow(image, wanted) {
                let brush = piece_brush(piece, size, spans.map(|span| span.shares));
                brush.into_iter().for_each(|brush| self.push_picture(arranged.rect, spec, brush, look));
            }
        }
    }

    pub(super) fn current_frame<'b>(&mut self, name: &'b str) -> Option<Image<'b>> {
        let (shown, element) = (self.shown_image(name)?, self.element());
        let index = match (element.frame, self.site.playing_in) {
            _ if shown.frames.len() == 1 => 0,
            (Some(frame), _) => usize::from(frame).min(shown.frames.len() - 1),
            (None, Some(id)) => {
                let (is_playing, now) = (element.playing != Some(false), self.site.seconds);
                self.resources.images.playheads.frame(id, name, &shown, is_playing, now)
            }
            (None, None) => 0,
        };
        Some(Image { name, shown, index })
    }

    /// Pixels of the target along each axis of the element's space.
    fn pixels_per_unit(&self) -> [f32; 2] {
        self.site.magnification.map(|magnification| magnification * self.pixel_ratio())
    }

    /// The copy of a part of the present frame that is sharp where a texel comes to `scale` units.
    pub(super) fn wanted(&mut self, image: &Image<'_>, cut: Cut, scale: [f32; 2]) -> Option<WantedImage> {
        self.drawing.reads_scale = true;
        let (frame, pixels) = (image.frame(), self.pixels_per_unit());
        let in_pixels = [0, 1].map(|axis| scale[axis] * pixels[axis]);
        let wanted = self.context.resources.images.wanted(
            self.context.project,
            (frame, cut),
            in_pixels,
            image.shown.is_nearest,
        );
        let wanted = wanted.map_err(|error| self.report(error.into())).ok()?;
        let file = &frame.file;
        if wanted.is_vector()
            && (0..2).any(|axis| cut.whole[axis] as f32 * scale[axis] > LARGEST_VECTOR as f32)
        {
            self.warn(format!("{file} is drawn larger than {LARGEST_VECTOR} pixels, and so is blurred"));
        }
        for family in wanted.missing_families() {
            self.warn(format!("{file} has text in {family:?}, which the project lacks; add that font"));
        }
        Some(wanted)
    }

    /// The pieces of a copy, which stay in the pool for as long as this painting lasts.
    pub(super) fn borrow(&mut self, image: &Image<'_>, wanted: WantedImage) -> Pieces {
        let resources = &mut *self.context.resources;
        if let Some(tally) = &mut resources.tally {
            tally.images.push(wanted);
            return Pieces::new();
        }
        match resources.images.hold(wanted, &mut resources.entries) {
            Ok(held) => {
                if let (Some(id), Some(sheet)) = (self.site.playing_in, held.decoded) {
                    resources.images.playheads.keep_sheet(id, image.name, sheet);
                }
                self.drawing.borrowed.extend(held.pieces.iter().map(|(_, spec)| spec));
                held.pieces
            }
            Err(error) => {
                self.report(error.into());
                Pieces::new()
            }
        }
    }

    pub(super) fn push_picture(&mut self, rect: Rect, spec: u32, brush: Brush, look: &ImageLook) {
        let spec = self.context.resources.entries.hold_more(spec, 1);
        self.push(
            rect.into(),
            0.0,
            look.tint.premultiplied(),
            spec,
            Some(Brush { radius: look.radius.0, ..brush }),
        );
    }

    /// The specs cover all of the rectangle.
    pub(super) fn note_if_solid(
        &mut self,
        rect: Rect,
        specs: impl IntoIterator<Item = u32>,
        look: &ImageLook,
    ) {
        if look.tint.0[3] == 255
            && specs.into_iter().all(|spec| self.context.resources.entries.is_opaque(spec))
        {
            self.note_solid(rect, look.radius.0);
        }
    }
}
