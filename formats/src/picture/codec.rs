//! Pictures from PNG, JPEG and SVG files, and to PNG.

use std::io::Cursor;

use image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageReader, codecs::png,
    metadata::Orientation,
};

use super::{Channels, Picture, profile};
use crate::{FileError, internal::check_not_lfs_pointer, limits, svg::Svg};

impl Picture {
    /// Decodes a PNG or JPEG to four channels of sRGB with straight alpha, as its colour profile and
    /// orientation tag say. An SVG is drawn at its own size.
    pub fn decode(file: &str, bytes: &[u8]) -> Result<Self, FileError> {
        decode_within(file, bytes, limits::IMAGE_SIDE)
    }

    fn of_image(image: DynamicImage) -> Self {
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
        let color = match self.channels {
            Channels::One => ExtendedColorType::L8,
            Channels::Four => ExtendedColorType::Rgba8,
        };
        let mut bytes = Vec::new();
        png::PngEncoder::new_with_quality(
            &mut bytes,
            png::CompressionType::Level(3),
            png::FilterType::Adaptive,
        )
        .write_image(&self.pixels, self.size[0], self.size[1], color)
        .expect("a picture with pixels encodes");
        bytes
    }
}

/// The same, refusing from its header one that is larger than `max_side`.
pub fn decode_within(file: &str, bytes: &[u8], max_side: u32) -> Result<Picture, FileError> {
    if Svg::is_named(file) {
        let svg = Svg::read(file, bytes)?;
        return check_sides(file, svg.size(), max_side).map(|()| svg.draw(svg.size()).unpremultiplied());
    }
    decode_image(file, bytes, max_side, Colors::Srgb).map(Picture::of_image)
}

/// Decodes a PNG or JPEG whose channels hold data, and so ignores its colour profile.
pub fn decode_as_stored(file: &str, bytes: &[u8], max_side: u32) -> Result<Picture, FileError> {
    decode_image(file, bytes, max_side, Colors::AsStored).map(Picture::of_image)
}

/// Decodes a PNG or JPEG for a project's pages, with premultiplied colour.
pub fn decode_to_draw(file: &str, bytes: &[u8], page_size: u32) -> Result<Picture, FileError> {
    let [width, height] = decode_size(file, bytes)?;
    if width.max(height) > page_size {
        let cause = format!(
            "is {width} x {height} pixels, larger than a page of {page_size}; \
             shrink it, or raise \"page_size\" in quoin.json"
        );
        return Err(FileError::new(file, cause));
    }
    Picture::decode(file, bytes).map(Picture::premultiplied)
}

/// The width and height that a PNG or JPEG decodes to, from its header alone.
pub fn decode_size(file: &str, bytes: &[u8]) -> Result<[u32; 2], FileError> {
    use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    let mut decoder = decoder(file, bytes, limits::IMAGE_SIDE)?;
    let (width, height) = decoder.dimensions();
    Ok(match decoder.orientation().map_err(|error| unreadable(file, error))? {
        Rotate90 | Rotate90FlipH | Rotate270 | Rotate270FlipH => [height, width],
        _ => [width, height],
    })
}

fn unreadable(file: &str, error: impl std::fmt::Display) -> FileError {
    FileError::new(
        file,
        format!("not a readable PNG or JPEG image ({error}); copy it again, or save it as one of those"),
    )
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
    let reader = ImageReader::new(Cursor::new(bytes))
        .with_guessed_format()
        .map_err(|error| unreadable(file, error))?;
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

pub(crate) fn check_sides(file: &str, [width, height]: [u32; 2], max_side: u32) -> Result<(), FileError> {
    let too_large =
        || FileError::new(file, format!("is {width} x {height} pixels; the limit is {max_side} a side"));
    (width.max(height) <= max_side).then_some(()).ok_or_else(too_large)
}

enum Colors {
    Srgb,
    AsStored,
}

fn decode_image(file: &str, bytes: &[u8], max_side: u32, colors: Colors) -> Result<DynamicImage, FileError> {
    let mut decoder = decoder(file, bytes, max_side)?;
    if is_short_jpeg(bytes) {
        return Err(unreadable(file, "it is cut short"));
    }
    let orientation = decoder.orientation().map_err(|error| unreadable(file, error))?;
    let icc = decoder.icc_profile().map_err(|error| unreadable(file, error))?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(|error| unreadable(file, error))?;
    if let Colors::Srgb = colors {
        image = profile::to_srgb(image, bytes, icc.as_deref()).map_err(|error| {
            FileError::new(file, format!("its colour profile cannot be used ({error}); save it as sRGB"))
        })?;
    }
    image.apply_orientation(orientation);
    Ok(image)
}
