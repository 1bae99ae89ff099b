//! What goes on a page, in each format that a page can have.

use quoin_formats::{
    Channels, Picture,
    internal::{Blocks, cropped, paste},
};

use crate::{Area, GUTTER};

/// What a page's texels are. Each format has a texture array of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PageFormat {
    /// One channel.
    Single,
    /// Four channels.
    Color,
    /// Four channels in BC7.
    Blocks,
}

impl PageFormat {
    /// Every format.
    pub const ALL: [Self; 3] = [Self::Single, Self::Color, Self::Blocks];

    /// The bytes in a texel.
    pub fn texel_bytes(self) -> u64 {
        if self == Self::Color { 4 } else { 1 }
    }

    /// The side of its pages, where those of other formats have this one.
    pub fn side(self, page_size: u32) -> u32 {
        if self == Self::Blocks { page_size / Blocks::SIDE * Blocks::SIDE } else { page_size }
    }

    /// The room that an entry takes. Blocks have to stay on their grid, which a gutter would upset.
    pub(super) fn room(self, size: [u32; 2]) -> [u32; 2] {
        if self == Self::Blocks { Blocks::padded(size) } else { size.map(|side| side + GUTTER) }
    }
}

/// The texels of an entry or a page.
#[derive(Clone, Debug, PartialEq)]
pub enum Texels {
    /// Of one channel or of four.
    Plain(Picture),
    /// Whole blocks, and the rectangle of them that is wanted.
    Compressed(Blocks, Area),
}

impl From<Picture> for Texels {
    fn from(picture: Picture) -> Self {
        Self::Plain(picture)
    }
}

impl Texels {
    pub(super) fn blank(format: PageFormat, side: u32) -> Self {
        let size = [format.side(side); 2];
        match format {
            PageFormat::Single => Picture::blank(size, Channels::One).into(),
            PageFormat::Color => Picture::blank(size, Channels::Four).into(),
            PageFormat::Blocks => Self::Compressed(Blocks::transparent(size), Area { origin: [0; 2], size }),
        }
    }

    /// The blocks that hold a rectangle of some others.
    pub fn blocks_around(blocks: &Blocks, area: Area) -> Self {
        let start = area.origin.map(|at| at / Blocks::SIDE * Blocks::SIDE);
        let inner = Area { origin: [0, 1].map(|axis| area.origin[axis] - start[axis]), size: area.size };
        let size = Blocks::padded([0, 1].map(|axis| inner.origin[axis] + inner.size[axis]));
        Self::Compressed(blocks.cropped(start, size), inner)
    }

    /// Their format.
    pub fn format(&self) -> PageFormat {
        match self {
            Self::Plain(picture) if picture.channels() == Channels::One => PageFormat::Single,
            Self::Plain(_) => PageFormat::Color,
            Self::Compressed(..) => PageFormat::Blocks,
        }
    }

    /// The width and height of all that is stored.
    pub fn size(&self) -> [u32; 2] {
        match self {
            Self::Plain(picture) => picture.size(),
            Self::Compressed(blocks, _) => blocks.size(),
        }
    }

    /// The rectangle of them that is wanted.
    pub fn wanted(&self) -> Area {
        match self {
            Self::Plain(picture) => Area { origin: [0; 2], size: picture.size() },
            Self::Compressed(_, area) => *area,
        }
    }

    /// Row after row, of texels or of blocks.
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Plain(picture) => picture.pixels(),
            Self::Compressed(blocks, _) => blocks.bytes(),
        }
    }

    /// All that is stored, as a GPU would sample it.
    pub fn to_picture(&self) -> Picture {
        match self {
            Self::Plain(picture) => picture.clone(),
            Self::Compressed(blocks, _) => blocks.decode(),
        }
    }

    pub(super) fn cropped(&self, area: Area) -> Self {
        match self {
            Self::Plain(picture) => cropped(picture, area.origin, area.size).into(),
            Self::Compressed(blocks, _) => Self::blocks_around(blocks, area),
        }
    }

    /// `other` has the same format.
    pub(super) fn paste(&mut self, origin: [u32; 2], other: &Self) {
        match (self, other) {
            (Self::Plain(picture), Self::Plain(other)) => paste(picture, origin, other),
            (Self::Compressed(blocks, _), Self::Compressed(other, _)) => blocks.paste(origin, other),
            _ => unreachable!("a page takes only its own format"),
        }
    }
}
