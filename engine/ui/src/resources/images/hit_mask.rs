//! Where an image is opaque, for the pointer.

use std::sync::Arc;

use glam::{Mat3, Vec2};
use quoin_draw::{
    Rect,
    internal::{Brush, Texels},
};
use quoin_formats::{Picture, internal::single_channel};

use super::{Form, Images, Wanted};

/// Texels along the side of the copy that is kept.
const SIDE: u32 = 256;
/// Copies that are kept for the next painting.
const MOST_KEPT: usize = 256;

/// An image as it was drawn.
pub(crate) struct HitMask {
    pub alpha: Arc<Picture>,
    pub rect: Rect,
    pub brush: Brush,
    /// For a nine-slice or a tiling. A plain image's brush is flipped itself.
    pub flips: [bool; 2],
    /// To the space that `rect` is in.
    pub part_from_element: Mat3,
}

impl Images {
    /// The alpha of a small copy of an image.
    pub(crate) fn alpha(&mut self, mut wanted: Wanted) -> Option<Arc<Picture>> {
        wanted.set_form(Form::Whole { flips: [false; 2], middle: Default::default() });
        wanted.fit_to(SIDE);
        if let Some(known) = self.alphas.get(&wanted.request) {
            return Some(known.clone());
        }
        // Drawing it reports what is wrong with it.
        let made = wanted.request.make((&wanted.name, &wanted.file), &mut self.decoded, SIDE, false).ok()?;
        let (_, Texels::Plain(picture)) = made.pieces.first()? else { return None };
        if self.alphas.len() == MOST_KEPT {
            self.alphas.clear();
        }
        let alpha = Arc::new(single_channel(picture, |texel| texel[3]));
        self.alphas.insert(wanted.request, alpha.clone());
        Some(alpha)
    }
}

impl HitMask {
    /// Whether the image is at least half opaque at a point of its element.
    pub(crate) fn is_opaque_at(&self, point: [f32; 2]) -> bool {
        let point = self.part_from_element.transform_point2(Vec2::from(point)).to_array();
        if !self.rect.contains(point) {
            return false;
        }
        let [x, y] = [0, 1].map(|axis| {
            let texels = self.alpha.size()[axis];
            ((self.share_at(axis, point[axis] - self.rect.origin[axis]) * texels as f32) as u32)
                .min(texels - 1)
        });
        self.alpha.pixel(x, y)[0] >= 128
    }

    /// The place in the image, from 0 to 1, that shows this far into the rectangle.
    fn share_at(&self, axis: usize, at: f32) -> f32 {
        let (Brush { kind, shape, source, gradient_end, .. }, length) = (self.brush, self.rect.size[axis]);
        let (first, last) = (source[axis], source[axis + 2]);
        if kind == Brush::IMAGE {
            return first + (last - first) * at / length;
        }
        if kind == Brush::TILED {
            let share = (at / length * shape[axis]).fract();
            return if self.flips[axis] { 1.0 - share } else { share };
        }
        let at = if self.flips[axis] { length - at } else { at };
        let (start, end) = (shape[axis], shape[axis + 2]);
        if at < start {
            first * at / start
        } else if at > length - end {
            1.0 - last * (length - at) / end
        } else {
            let repeats = f32::from(bytemuck::cast::<_, [u16; 2]>(gradient_end)[axis]);
            first + (1.0 - first - last) * ((at - start) / (length - start - end) * repeats).fract()
        }
    }
}
