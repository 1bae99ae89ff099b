use serde::{Deserialize, Serialize};

use crate::{
    Channels, Picture,
    model::is_default,
    picture::{cropped, paste},
};

/// How to get an image out of a larger picture, where it may lie trimmed and turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cut {
    /// Which of the file's pictures it lies in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub picture: u32,
    /// The top left corner of its texels there.
    pub origin: [u32; 2],
    /// Their width and height, once they are upright.
    pub size: [u32; 2],
    /// Whether they lie turned a quarter clockwise.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_turned: bool,
    /// Where they go in the image. What falls outside that is left out.
    pub offset: [i32; 2],
    /// The image's width and height. It is transparent around the texels.
    pub whole: [u32; 2],
}

impl Cut {
    /// All of a picture of this size.
    pub fn whole(size: [u32; 2]) -> Self {
        Self { size, whole: size, ..Self::default() }
    }

    /// A rectangle of the image that this gives.
    #[must_use]
    pub fn part(self, origin: [i32; 2], size: [u32; 2]) -> Self {
        Self {
            offset: [0, 1].map(|axis| self.offset[axis].saturating_sub(origin[axis])),
            whole: size,
            ..self
        }
    }

    /// The same image, straight out of what `outer` cuts this one's picture from. Neither may be turned.
    #[must_use]
    pub fn through(self, outer: Self) -> Self {
        let seen = outer.part(self.origin.map(|at| at as i32), self.size);
        let (start, size) = seen.covered().unwrap_or_default();
        let skipped =
            [0, 1].map(|axis| if size[axis] == 0 { 0 } else { start[axis] as i32 - seen.offset[axis] });
        Self {
            origin: [0, 1].map(|axis| outer.origin[axis] + skipped[axis] as u32),
            size,
            offset: [0, 1].map(|axis| self.offset[axis].saturating_add(start[axis] as i32)),
            picture: outer.picture,
            ..self
        }
    }

    /// The width and height of its texels as they lie in the picture.
    pub fn stored_size(&self) -> [u32; 2] {
        let [width, height] = self.size;
        if self.is_turned { [height, width] } else { [width, height] }
    }

    /// Whether its texels lie inside a picture of this size, and it gives an image within the limits.
    pub fn fits(&self, picture: [u32; 2]) -> bool {
        (0..2).all(|axis| {
            self.origin[axis].saturating_add(self.stored_size()[axis]) <= picture[axis]
                && (1..=crate::limits::IMAGE_SIDE).contains(&self.whole[axis])
        })
    }

    /// The corner and the size of the rectangle of the image that its texels cover, if they cover any.
    pub fn covered(&self) -> Option<([u32; 2], [u32; 2])> {
        let inside = |axis: usize, length: u32| {
            (i64::from(self.offset[axis]) + i64::from(length)).clamp(0, self.whole[axis].into()) as u32
        };
        let start = [0, 1].map(|axis| inside(axis, 0));
        let size = [0, 1].map(|axis| inside(axis, self.size[axis]) - start[axis]);
        (!size.contains(&0)).then_some((start, size))
    }

    /// The image, out of a picture of four channels that it [fits](Self::fits).
    pub fn apply(&self, picture: &Picture) -> Picture {
        let Some((start, size)) = self.covered() else { return Picture::blank(self.whole, Channels::Four) };
        let [left, top] = [0, 1].map(|axis| (i64::from(start[axis]) - i64::from(self.offset[axis])) as u32);
        let texels = if self.is_turned {
            let mut upright = Picture::blank(size, Channels::Four);
            for (index, texel) in (0..).zip(upright.pixels_mut().chunks_exact_mut(4)) {
                let (x, y) = (left + index % size[0], top + index / size[0]);
                texel.copy_from_slice(
                    picture.pixel(self.origin[0] + self.size[1] - 1 - y, self.origin[1] + x),
                );
            }
            upright
        } else {
            cropped(picture, [self.origin[0] + left, self.origin[1] + top], size)
        };
        if size == self.whole {
            return texels;
        }
        let mut image = Picture::blank(self.whole, Channels::Four);
        paste(&mut image, start, &texels);
        image
    }
}
