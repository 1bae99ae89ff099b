//! Pictures from image files, and to PNG.

use std::io::Cursor;

use image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageFormat, ImageReader, codecs::png,
    metadata::Orientation,
};

use super::{Channels, Picture, profile};
use crate::{FileError, art::decode_other, internal::check_not_lfs_pointer, limits, svg::Svg};

impl Picture {
    /// Decodes an image to four channels of sRGB with straight alpha, as its colour profile and orientation tag
    /// say. An SVG is drawn at its own size, and an animation gives its first frame.
    pub fn decode(file: &str, bytes: &[u8]) -> Result<Self, FileError> {
        decode_within(file, bytes, limits::IMAGE_SIDE)
    }

    pub(crate) fn of_image(image: DynamicImage) -> Self {
        let image = image.into_rgba8();
        Self { size: image.dimensions().into(), channels: Channels::Four, pixels: image.into_raw() }
    }

    /// The size and the channels that an atlas page will have, from its header alone.
    pub(crate) fn page_header(
        file: &str,
        bytes: &[u8],
        max_side: u32,
    ) -> Result<([u32; 2], Channels), FileError> {
        let decoder = decoder(file, bytes, max_side)?;
        let channels =
            if decoder.color_type() == image::ColorType::L8 { Channels::One } else { Channels::Four };
        Ok((decoder.dimensions().into(), channels))
    }

    /// Decodes an atlas page, which has one channel if the PNG is grey.
    pub(crate) fn decode_page(file: &str, bytes: &[u8], max_side: u32) -> Result<Self, FileError> {
        let image = decode_image(file, bytes, max_side, Colors::AsStored)?;
        let size = [image.width(), image.height()];
        Ok(match image {
            DynamicImage::ImageLuma8(grey) => Self { size, channels: Channels::One, pixels: grey.into_raw() },
            other => Self { size, channels: Channels::Four, pixels: other.into_rgba8().into_raw() },
        })
    }

    /// The picture as a grey or RGBA PNG.
    ///
    /// # Panics
    /// If it has no pixels, which PNG cannot express.
    pub fn to_png(&self) -> Vec<u8> {
        encode_png(self, png::CompressionType::Level(3), png::FilterType::Adaptive)
    }
}

/// The same with no compression, for a file that stays in memory.
pub fn to_stored_png(picture: &Picture) -> Vec<u8> {
    encode_png(picture, png::CompressionType::Uncompressed, png::FilterType::NoFilter)
}

fn encode_png(picture: &Picture, compression: png::CompressionType, filter: png::FilterType) -> Vec<u8> {
    let color = match picture.channels {
        Channels::One => ExtendedColorType::L8,
        Channels::Four => ExtendedColorType::Rgba8,
    };
    let mut bytes = Vec::new();
    png::PngEncoder::new_with_quality(&mut bytes, compression, filter)
        .write_image(&picture.pixels, picture.size[0], picture.size[1], color)
        .expect("a picture with pixels encodes");
    bytes
}

/// The same, refusing from its header one that is larger than `max_side`.
pub fn decode_within(file: &str, bytes: &[u8], max_side: u32) -> Result<Picture, FileError> {
    if Svg::is_named(file) {
        let svg = Svg::read(file, bytes)?;
        return check_sides(file, svg.size(), max_side).map(|()| svg.draw(svg.size()).unpremultiplied());
    }
    decode_still(file, bytes, max_side)
}

/// The same for a raster image.
pub(crate) fn decode_still(file: &str, bytes: &[u8], max_side: u32) -> Result<Picture, FileError> {
    decode_image(file, bytes, max_side, Colors::Srgb).map(Picture::of_image)
}

/// Converts a picture to sRGB from an ICC profile.
#[cfg(feature = "source-art")]
pub fn with_profile(file: &str, picture: Picture, icc: Option<&[u8]>) -> Result<Picture, FileError> {
    to_srgb(file, picture.into_image(), &[], icc).map(Picture::of_image)
}

fn to_srgb(
    file: &str,
    image: DynamicImage,
    bytes: &[u8],
    icc: Option<&[u8]>,
) -> Result<DynamicImage, FileError> {
    profile::to_srgb(image, bytes, icc).map_err(|error| {
        FileError::new(file, format!("its colour profile cannot be used ({error}); save it as sRGB"))
    })
}

/// Decodes a raster image whose channels hold data, and so ignores its colour profile.
pub fn decode_as_stored(file: &str, bytes: &[u8], max_side: u32) -> Result<Picture, FileError> {
    decode_image(file, bytes, max_side, Colors::AsStored).map(Picture::of_image)
}

/// The width and height that a raster image decodes to. For a PNG or a JPEG it reads the header alone.
pub fn decode_size(file: &str, bytes: &[u8]) -> Result<[u32; 2], FileError> {
    use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    if let Some(picture) = decode_other(file, bytes)? {
        return Ok(picture.size());
    }
    let mut decoder = decoder(file, bytes, limits::IMAGE_SIDE)?;
    let (width, height) = decoder.dimensions();
    Ok(match decoder.orientation().map_err(|error| unreadable(file, error))? {
        Rotate90 | Rotate90FlipH | Rotate270 | Rotate270FlipH => [height, width],
        _ => [width, height],
    })
}

pub(crate) fn unreadable(file: &str, error: impl std::fmt::Display) -> FileError {
    FileError::new(file, format!("not a readable image ({error}); copy it again, or save it as PNG or JPEG"))
}

/// The decoder fills what a JPEG lacks with grey, and says nothing.
fn is_short_jpeg(bytes: &[u8]) -> bool {
    let Some(mut rest) = bytes.strip_prefix(b"\xff\xd8") else { return false };
    // A thumbnail among the first segments has an end of its own.
    while let [0xff, 0xc0..=0xfe, high, low, ..] = *rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    !rest.windows(2).any(|marker| marker == b"\xff\xd9")
}

fn decoder<'a>(file: &str, bytes: &'a [u8], max_side: u32) -> Result<impl ImageDecoder + use<'a>, FileError> {
    check_not_lfs_pointer(file, bytes)?;
    let mut reader = ImageReader::new(Cursor::new(bytes));
    // A TGA has no signature. The contents of any other file count for more than its name.
    if let Ok(format) = ImageFormat::from_path(file) {
        reader.set_format(format);
    }
    let reader = reader.with_guessed_format().map_err(|error| unreadable(file, error))?;
    let decoder = reader.into_decoder().map_err(|error| unreadable(file, error))?;
    check_sides(file, decoder.dimensions().into(), max_side)?;
    let (bytes, most) = (decoder.total_bytes(), 4 * u64::from(limits::IMAGE_SIDE).pow(2));
    if bytes > most {
        let cause =
            format!("decodes to {bytes} bytes; the limit is {most}, so save it with 8 bits a channel");
        return Err(FileError::new(file, cause));
    }
    Ok(decoder)
}

/// Fails if an image is larger than `max_side`.
pub fn check_sides(file: &str, [width, height]: [u32; 2], max_side: u32) -> Result<(), FileError> {
    let too_large =
        || FileError::new(file, format!("is {width} x {height} pixels; the limit is {max_side} a side"));
    (width.max(height) <= max_side).then_some(()).ok_or_else(too_large)
}

enum Colors {
    Srgb,
    AsStored,
}

fn decode_image(file: &str, bytes: &[u8], max_side: u32, colors: Colors) -> Result<DynamicImage, FileError> {
    if let Some(picture) = decode_other(file, bytes)? {
        return check_sides(file, picture.size(), max_side).map(|()| picture.into_image());
    }
    let mut decoder = decoder(file, bytes, max_side)?;
    if is_short_jpeg(bytes) {
        return Err(unreadable(file, "it is cut short"));
    }
    let orientation = decoder.orientation().map_err(|error| unreadable(file, error))?;
    let icc = decoder.icc_profile().map_err(|error| unreadable(file, error))?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(|error| unreadable(file, error))?;
    if let Colors::Srgb = colors {
        image = to_srgb(file, image, bytes, icc.as_deref())?;
    }
    image.apply_orientation(orientation);
    Ok(image)
}

/// A picture of four channels as a JPEG, which leaves out its alpha. `quality` is from 1 to 100.
pub fn to_jpeg(picture: &Picture, quality: u8) -> Vec<u8> {
    let colors: Vec<_> =
        picture.pixels().as_chunks::<4>().0.iter().flat_map(|texel| &texel[..3]).copied().collect();
    let (mut bytes, [width, height]) = (Vec::new(), picture.size());
    image::codecs::jpeg::JpegEncoder::new_with_quality(&mut bytes, quality)
        .encode(&colors, width, height, image::ExtendedColorType::Rgb8)
        .expect("a picture's sides are within JPEG's limits");
    bytes
}
