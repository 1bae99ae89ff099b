//! Reads the game's `.htex` textures. docs/designing/frame-ui.md has the layout.

use dds::{ColorFormat, DecodeOptions, Format, ImageViewMut, Size};
use quoin_formats::{
    Channels, FileError, Picture,
    internal::{check_sides, limits},
};

const HEADER_BYTES: usize = 142;
const VERSION: u32 = 0x100;
/// Where the header has the offset of the largest level, and where it has that level's length.
const OFFSET_AT: usize = 14;
const LENGTH_AT: usize = 78;

/// By their numbers in the header. Each has the channels that the game's GPU reads of it.
const FORMATS: [(Format, usize); 10] = [
    (Format::R8G8B8A8_UNORM, 3),
    (Format::R8G8B8A8_UNORM, 4),
    (Format::BC1_UNORM, 4),
    (Format::BC3_UNORM, 4),
    (Format::R32G32B32_FLOAT, 3),
    (Format::R32G32B32A32_FLOAT, 4),
    (Format::R8_UNORM, 1),
    (Format::R8G8_UNORM, 2),
    (Format::BC4_UNORM, 1),
    (Format::BC5_UNORM, 2),
];

/// The largest of its levels.
pub fn decode(file: &str, bytes: &[u8]) -> Result<Picture, FileError> {
    let refuse = |cause: String| FileError::new(file, cause);
    let header = bytes.get(..HEADER_BYTES).filter(|header| header.starts_with(b"HTEX"));
    let header = header.ok_or_else(|| refuse("does not start with the header of an .htex texture".into()))?;
    let number = |at: usize, length: usize| {
        header[at..at + length].iter().rev().fold(0, |number, byte| number << 8 | u32::from(*byte))
    };
    if number(4, 4) != VERSION {
        return Err(refuse(format!("has the version {:#x}, and only {VERSION:#x} is known", number(4, 4))));
    }
    let unknown = || refuse(format!("has the pixel format {}, and only 0 to 9 are known", header[8]));
    let &(format, channels) = FORMATS.get(usize::from(header[8])).ok_or_else(unknown)?;
    let [width, height] = [number(10, 2), number(12, 2)];
    check_sides(file, [width, height], limits::IMAGE_SIDE)?;
    let size = Size::new(width, height);

    let needed = dds::PixelInfo::from(format).surface_bytes(size).unwrap_or(u64::MAX);
    let level = bytes.get(number(OFFSET_AT, 4) as usize..).unwrap_or_default();
    let stored = u64::from(number(LENGTH_AT, 4)).min(level.len() as u64);
    if size.is_empty() || stored < needed {
        return Err(refuse(format!("is cut short: it has {stored} bytes for {width} x {height} pixels")));
    }
    let mut picture = Picture::blank([width, height], Channels::Four);
    let view = ImageViewMut::new(picture.pixels_mut(), size, ColorFormat::RGBA_U8);
    let view = view.ok_or_else(|| refuse("has no pixels".into()))?;
    dds::decode(&mut std::io::Cursor::new(level), view, format, &DecodeOptions::default())
        .map_err(|error| refuse(format!("cannot be read: {error}")))?;
    for pixel in picture.pixels_mut().chunks_exact_mut(4) {
        pixel[channels..].copy_from_slice(&[0, 0, 0, 255][channels..]);
    }
    Ok(picture)
}
