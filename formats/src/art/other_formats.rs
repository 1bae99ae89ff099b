//! The formats that may hold several pictures, or that the `image` crate does not read.

use std::io::Cursor;

use image::{
    AnimationDecoder, ImageDecoder, ImageFormat,
    codecs::{gif::GifDecoder, webp::WebPDecoder},
    metadata::LoopCount,
};

use super::{ImageContents, aseprite::Sprite};
use crate::{
    Channels, FileError, Picture, Repeat, limits,
    picture::{check_sides, unreadable},
};

/// Browsers show a frame that asks for this many milliseconds or fewer for a tenth of a second.
const NO_DELAY: f32 = 10.0;

pub(super) fn is_beyond_image_crate(bytes: &[u8]) -> bool {
    Sprite::is_one(bytes) || is_dds(bytes)
}

fn is_dds(bytes: &[u8]) -> bool {
    bytes.starts_with(b"DDS ")
}

/// `None` for a file of any other format.
pub(super) fn contents(file: &str, bytes: &[u8]) -> Result<Option<ImageContents>, FileError> {
    if Sprite::is_one(bytes) {
        return Ok(Some(Sprite::read(file, bytes)?.contents()));
    }
    if is_dds(bytes) {
        return Ok(Some(ImageContents::still(open_dds(file, bytes)?.1)));
    }
    let Some(Animation { size, repeat, frames }) = open_animation(file, bytes)? else { return Ok(None) };
    let seconds: Vec<_> = frames.map(|frame| Ok(frame?.1)).collect::<Result<_, FileError>>()?;
    Ok((seconds.len() > 1).then(|| ImageContents::animated(size, seconds, repeat)))
}

/// The first `most` pictures, or `None` for a file of any other format.
pub(super) fn pictures(file: &str, bytes: &[u8], most: usize) -> Result<Option<Vec<Picture>>, FileError> {
    if Sprite::is_one(bytes) {
        return Sprite::read(file, bytes)?.pictures(file, most).map(Some);
    }
    if is_dds(bytes) {
        return decode_dds(file, bytes).map(|picture| Some(vec![picture]));
    }
    let Some(animation) = open_animation(file, bytes)? else { return Ok(None) };
    let pictures: Vec<_> =
        animation.frames.take(most).map(|frame| Ok(frame?.0)).collect::<Result<_, FileError>>()?;
    Ok((!pictures.is_empty()).then_some(pictures))
}

/// Fails if this many pictures of a size are more than one file may hold.
pub(super) fn check_frames(file: &str, size: [u32; 2], count: usize) -> Result<(), FileError> {
    check_sides(file, size, limits::IMAGE_SIDE)?;
    let [width, height] = size;
    if count > limits::FRAMES || u64::from(width) * u64::from(height) * count as u64 > limits::IMAGE_TEXELS {
        let cause = format!(
            "has {count} frames or more of {width} x {height}; the limits are {} frames and {} texels in all",
            limits::FRAMES,
            limits::IMAGE_TEXELS
        );
        return Err(FileError::new(file, cause));
    }
    if size.contains(&0) || count == 0 { Err(unreadable(file, "it has no pixels")) } else { Ok(()) }
}

struct Animation<'a> {
    size: [u32; 2],
    repeat: Repeat,
    /// Each with its seconds.
    frames: Box<dyn Iterator<Item = Result<(Picture, f32), FileError>> + 'a>,
}

fn open_animation<'a>(file: &'a str, bytes: &'a [u8]) -> Result<Option<Animation<'a>>, FileError> {
    let failed = |error| unreadable(file, error);
    match image::guess_format(bytes) {
        Ok(ImageFormat::Gif) => {
            animation(file, GifDecoder::new(Cursor::new(bytes)).map_err(failed)?).map(Some)
        }
        Ok(ImageFormat::WebP) => {
            let decoder = WebPDecoder::new(Cursor::new(bytes)).map_err(failed)?;
            decoder.has_animation().then(|| animation(file, decoder)).transpose()
        }
        _ => Ok(None),
    }
}

fn animation<'a>(
    file: &'a str,
    mut decoder: impl AnimationDecoder<'a> + ImageDecoder,
) -> Result<Animation<'a>, FileError> {
    let size = decoder.dimensions().into();
    check_frames(file, size, 1)?;
    // A frame declares a size of its own.
    let mut most = image::Limits::default();
    most.max_alloc = Some(8 * limits::IMAGE_TEXELS);
    decoder.set_limits(most).map_err(|error| unreadable(file, error))?;
    let is_once = matches!(decoder.loop_count(), LoopCount::Finite(count) if count.get() == 1);
    let frames = decoder.into_frames().enumerate().map(move |(index, frame)| {
        check_frames(file, size, index + 1)?;
        let frame = frame.map_err(|error| unreadable(file, error))?;
        let (milliseconds, per) = frame.delay().numer_denom_ms();
        let milliseconds = milliseconds as f32 / per.max(1) as f32;
        let seconds = if milliseconds <= NO_DELAY { 0.1 } else { milliseconds / 1000.0 };
        Ok((Picture::of_image(frame.into_buffer().into()), seconds))
    });
    Ok(Animation {
        size,
        repeat: if is_once { Repeat::Once } else { Repeat::Loop },
        frames: Box::new(frames),
    })
}

type DdsDecoder<'a> = dds::Decoder<Cursor<&'a [u8]>>;

fn open_dds<'a>(file: &str, bytes: &'a [u8]) -> Result<(DdsDecoder<'a>, [u32; 2]), FileError> {
    let options = dds::header::ParseOptions::new_permissive(Some(bytes.len() as u64));
    let decoder = dds::Decoder::new_with_options(Cursor::new(bytes), &options)
        .map_err(|error| unreadable(file, error))?;
    if !decoder.layout().is_texture() {
        return Err(FileError::new(file, "is a cube map, an array or a volume; save one flat picture of it"));
    }
    let size = [decoder.main_size().width, decoder.main_size().height];
    check_frames(file, size, 1).map(|()| (decoder, size))
}

/// The largest of its levels.
fn decode_dds(file: &str, bytes: &[u8]) -> Result<Picture, FileError> {
    let (mut decoder, size) = open_dds(file, bytes)?;
    let mut picture = Picture::blank(size, Channels::Four);
    let view = dds::ImageViewMut::new(picture.pixels_mut(), decoder.main_size(), dds::ColorFormat::RGBA_U8);
    let view = view.ok_or_else(|| unreadable(file, "it has no pixels"))?;
    decoder.read_surface(view).map_err(|error| unreadable(file, error))?;
    let is_premultiplied = decoder.header().alpha_mode() == dds::header::AlphaMode::Premultiplied;
    Ok(if is_premultiplied { picture.unpremultiplied() } else { picture })
}
