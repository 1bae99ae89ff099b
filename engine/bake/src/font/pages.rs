//! Puts glyphs on pages. A page keeps its glyphs' pictures and paints rows only when asked, so a large
//! bake never holds both.

use std::ops::Range;

use quoin_atlas::{GUTTER, Packing, TooLarge, pack, pack_tightly};
use quoin_formats::{
    BakeSettings, Channels, FontFormat, Picture, Raster,
    internal::{Region, cropped, is_bmfont, limits, paint_over},
};

/// How a page's pixels are laid out in its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pixels {
    Grey,
    /// White, with the glyph in alpha.
    Alpha,
    /// Colour with straight alpha.
    Colors,
    Rgb,
    Rgba,
    /// Each channel a page of its own.
    Packed,
}

impl Pixels {
    pub(super) fn of(settings: &BakeSettings, is_colored: bool) -> Self {
        match (settings.kind, settings.format) {
            (Raster::Msdf, FontFormat::MsdfJson) => Self::Rgb,
            (Raster::Msdf | Raster::Mtsdf, _) => Self::Rgba,
            _ if is_colored => Self::Colors,
            _ if settings.pack_channels => Self::Packed,
            (_, FontFormat::MsdfJson) => Self::Grey,
            _ => Self::Alpha,
        }
    }

    pub(super) fn bytes(self) -> usize {
        match self {
            Self::Grey => 1,
            Self::Rgb => 3,
            _ => 4,
        }
    }
}

struct Placed {
    origin: [u32; 2],
    channel: u8,
    picture: Picture,
}

/// One page of a baked font.
pub struct Page {
    pub(super) size: [u32; 2],
    pub(super) pixels: Pixels,
    /// What alpha is where there is no glyph.
    empty_alpha: u8,
    /// Whether each glyph has a texel of its own all around it.
    has_rings: bool,
    /// From the top down.
    glyphs: Vec<Placed>,
}

/// Where a picture went: its region with `border` empty texels on each side, and its channel if packed.
pub(super) type Place = (Region, Option<u8>);

/// The empty texels between regions.
pub(super) fn gap(border: u32, pixels: Pixels, settings: &BakeSettings) -> u32 {
    // Filtering at a region's edge reads one texel beyond it. Regions that have a border need no gap, and
    // coloured ones each need a texel of their own to run their colour into.
    let least =
        if border > 0 && !is_bmfont(settings.format) { 0 } else { 1 + u32::from(pixels == Pixels::Colors) };
    settings.gap.map_or(least, u32::from)
}

/// Where each of some rectangles lies, and how much of each page they take.
type Layout = (Vec<Region>, Vec<[u32; 2]>);

/// Rectangles of one size in rows, in their order. Like a packer, it leaves its gutter between them.
fn grid(sizes: &[[u32; 2]], room: u32) -> Result<Layout, TooLarge> {
    let Some(&size) = sizes.first() else { return Ok(Layout::default()) };
    // It fails as a packer does, if not even one fits.
    pack(&[size], room)?;
    let pitch = size.map(|side| side + GUTTER);
    let [columns, rows] = pitch.map(|pitch| (room + GUTTER) / pitch);
    let (mut regions, mut extents) = Layout::default();
    for index in 0..sizes.len() as u32 {
        let (page, place) = (index / (columns * rows), index % (columns * rows));
        let origin = [place % columns * pitch[0], place / columns * pitch[1]];
        extents.resize(page as usize + 1, [0; 2]);
        extents[page as usize] =
            [0, 1].map(|axis| extents[page as usize][axis].max(origin[axis] + size[axis]));
        regions.push(Region { page, origin, size });
    }
    Ok((regions, extents))
}

pub(super) fn arrange(
    pictures: Vec<Picture>,
    border: u32,
    pixels: Pixels,
    settings: &BakeSettings,
) -> Result<(Vec<Page>, Vec<Place>), TooLarge> {
    let gap = gap(border, pixels, settings);
    // A grid starts in the very corner, so that a cell is found by multiplying.
    let margin = if settings.equal_cells { 0 } else { gap.min(1) };
    let sizes: Vec<_> =
        pictures.iter().map(|picture| picture.size().map(|side| side + 2 * border + gap - GUTTER)).collect();
    let room = |side: u32| (side + gap).saturating_sub(2 * margin + GUTTER);
    let layers = if pixels == Pixels::Packed { 4 } else { 1 };
    let layout_of = |Packing { regions, extents, .. }| (regions, extents);
    let lay_out = |side: u32| {
        if settings.equal_cells { grid(&sizes, room(side)) } else { pack(&sizes, room(side)).map(layout_of) }
    };
    let smallest_square = |next: fn(u32) -> u32| {
        let area: u64 = sizes.iter().map(|size| u64::from(size[0]) * u64::from(size[1])).sum();
        let least = ((area / u64::from(layers)).isqrt() as u32).saturating_sub(gap).max(1);
        let sides = std::iter::successors(Some(next(least)), |side| Some(next(side + 1)));
        let fits = |side: &u32| lay_out(*side).is_ok_and(|(_, extents)| extents.len() <= layers as usize);
        sides.take_while(|side| *side < limits::PAGE_SIDE).find(fits).unwrap_or(limits::PAGE_SIDE)
    };
    let is_sdfont = settings.format == FontFormat::Sdfont;
    let side = match settings.page_size {
        None if is_sdfont || settings.power_of_two => Some(smallest_square(u32::next_power_of_two)),
        None if layers > 1 || settings.equal_cells => {
            Some(smallest_square(|side| (side + side / 64).next_multiple_of(4)))
        }
        side => side,
    };
    let most = side.unwrap_or(limits::PAGE_SIDE);
    let layout = if side.is_some() { lay_out(most) } else { pack_tightly(&sizes, room(most)).map(layout_of) };
    let on_page = |length: u32| (length + 2 * margin + GUTTER).saturating_sub(gap).max(1);
    let (regions, extents) = layout.map_err(|mut error| {
        (error.size, error.page_size) = (error.size.map(on_page), most);
        error
    })?;
    let size = match &extents[..] {
        [] | [_] if settings.page_size.is_none() && !is_sdfont && layers == 1 => {
            let used = extents.first().unwrap_or(&[1, 1]).map(on_page);
            if settings.power_of_two { used.map(u32::next_power_of_two) } else { used }
        }
        _ => [most; 2],
    };

    let empty = || Page {
        size,
        pixels,
        empty_alpha: if settings.kind == Raster::Msdf { 255 } else { 0 },
        has_rings: border > 0 || (gap >= 2 && margin > 0),
        glyphs: Vec::new(),
    };
    let mut pages: Vec<_> = (0..extents.len().div_ceil(layers as usize).max(1)).map(|_| empty()).collect();
    let place = |(picture, region): (Picture, Region)| {
        let (page, channel, origin) =
            (region.page / layers, (region.page % layers) as u8, region.origin.map(|side| side + margin));
        let region = Region { page, origin, size: picture.size().map(|side| side + 2 * border) };
        pages[page as usize].glyphs.push(Placed {
            origin: origin.map(|side| side + border),
            channel,
            picture,
        });
        (region, (layers > 1).then_some(channel))
    };
    let places = pictures.into_iter().zip(regions).map(place).collect();
    pages.iter_mut().for_each(|page| page.glyphs.sort_by_key(|glyph| glyph.origin[1]));
    Ok((pages, places))
}

impl Page {
    /// Its width and height.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The page for people to look at: grey, or premultiplied colour.
    pub fn preview(&self) -> Picture {
        let pixels = match self.pixels {
            Pixels::Grey | Pixels::Alpha => Pixels::Grey,
            Pixels::Rgb => Pixels::Rgba,
            other => other,
        };
        let mut picture =
            Picture::blank(self.size, if pixels == Pixels::Grey { Channels::One } else { Channels::Four });
        picture.pixels_mut().copy_from_slice(&self.rows_as(0..self.size[1], pixels));
        if matches!(pixels, Pixels::Rgba | Pixels::Packed) {
            picture.pixels_mut().iter_mut().skip(3).step_by(4).for_each(|alpha| *alpha = 255);
        }
        picture.premultiplied()
    }

    /// Some rows, as the file has them.
    pub(super) fn rows(&self, rows: Range<u32>) -> Vec<u8> {
        self.rows_as(rows, self.pixels)
    }

    fn rows_as(&self, rows: Range<u32>, pixels: Pixels) -> Vec<u8> {
        let (bytes, width) = (pixels.bytes(), self.size[0] as usize);
        let empty = if pixels == Pixels::Alpha { [255, 255, 255, 0] } else { [0, 0, 0, self.empty_alpha] };
        let mut out = empty[..bytes].repeat(width * rows.len());
        for glyph in self.glyphs.iter().take_while(|glyph| glyph.origin[1] <= rows.end) {
            if glyph.origin[1] + glyph.picture.size()[1] < rows.start {
                continue;
            }
            // A large glyph crosses many strips, and each needs only its own rows of it and their neighbours.
            let ([across, down], [left, top]) = (glyph.picture.size(), glyph.origin);
            let (first, end) = (rows.start.saturating_sub(top + 1), (rows.end + 1 - top).min(down));
            let colored = (pixels == Pixels::Colors).then(|| {
                let fringed = with_fringe(&cropped(&glyph.picture, [0, first], [across, end - first]));
                match self.has_rings {
                    true => (fringed, [left - 1, top + first - 1]),
                    false => (cropped(&fringed, [1, 1], [across, end - first]), [left, top + first]),
                }
            });
            let (picture, [left, top]) = colored
                .as_ref()
                .map_or((&glyph.picture, glyph.origin), |(picture, corner)| (picture, *corner));
            let lines = (top..)
                .zip(picture.pixels().chunks_exact(picture.size()[0] as usize * picture.channels() as usize));
            for (y, line) in lines.filter(|(y, _)| rows.contains(y)) {
                let target = &mut out[((y - rows.start) as usize * width + left as usize) * bytes..]
                    [..picture.size()[0] as usize * bytes];
                match pixels {
                    Pixels::Grey | Pixels::Colors | Pixels::Rgba => target.copy_from_slice(line),
                    Pixels::Rgb => target
                        .chunks_exact_mut(3)
                        .zip(line.chunks_exact(4))
                        .for_each(|(pixel, texel)| pixel.copy_from_slice(&texel[..3])),
                    Pixels::Alpha | Pixels::Packed => {
                        let channel = if pixels == Pixels::Alpha { 3 } else { usize::from(glyph.channel) };
                        target
                            .chunks_exact_mut(4)
                            .zip(line)
                            .for_each(|(pixel, texel)| pixel[channel] = *texel);
                    }
                }
            }
        }
        out
    }
}

/// Straight alpha, one texel larger on each side, in which clear texels take the colour of their most
/// opaque neighbour. Otherwise filtering would give the glyph a dark edge.
fn with_fringe(glyph: &Picture) -> Picture {
    let mut grown = Picture::blank(glyph.size().map(|side| side + 2), Channels::Four);
    paint_over(&mut grown, [1, 1], glyph, |_| quoin_formats::Color::WHITE);
    let grown = grown.unpremultiplied();
    let (mut fringed, [width, height]) = (grown.clone(), grown.size());
    for (x, y) in
        (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).filter(|(x, y)| grown.pixel(*x, *y)[3] == 0)
    {
        let around = |at: u32, side: u32| at.saturating_sub(1)..(at + 2).min(side);
        let neighbours = around(y, height)
            .flat_map(|y| around(x, width).map(move |x| (x, y)))
            .map(|(x, y)| grown.pixel(x, y));
        if let Some(&[red, green, blue, _]) = neighbours.max_by_key(|pixel| pixel[3]) {
            fringed.fill([x, y], [1, 1], [red, green, blue, 0]);
        }
    }
    fringed
}
