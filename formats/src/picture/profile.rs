//! Converts a decoded image to sRGB, from the colour space that its file declares.

use std::io::Cursor;

use image::DynamicImage;
use moxcms::{
    Chromaticity, CicpProfile, CmsError, ColorPrimaries, ColorProfile, DataColorSpace, Layout,
    MatrixCoefficients, ToneReprCurve, TransformOptions,
};
use zune_jpeg::{
    JpegDecoder,
    zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions},
};

/// Tools write a gamma of 1/2.2 to mean sRGB.
const USUAL_GAMMA: std::ops::RangeInclusive<f32> = 0.45..=0.46;

/// `file` is what `image` was decoded from, and `icc` the profile in it. An image that declares nothing is sRGB.
pub(super) fn to_srgb(
    image: DynamicImage,
    file: &[u8],
    icc: Option<&[u8]>,
) -> Result<DynamicImage, CmsError> {
    let Some(profile) = declared_profile(file, icc)? else { return Ok(image) };
    match profile.color_space {
        DataColorSpace::Rgb if !is_srgb(&profile)? => convert(image, &profile),
        DataColorSpace::Gray if !image.color().has_color() => {
            let profile = with_curve(profile.gray_trc.ok_or(CmsError::InvalidProfile)?);
            if is_srgb(&profile)? { Ok(image) } else { convert(image, &profile) }
        }
        DataColorSpace::Cmyk => from_inks(image, file, &profile),
        // A profile for other channels than the image has was left behind by a conversion.
        _ => Ok(image),
    }
}

/// PNG ranks its chunks so: cICP, iCCP, sRGB, and then gAMA with cHRM.
fn declared_profile(file: &[u8], icc: Option<&[u8]>) -> Result<Option<ColorProfile>, CmsError> {
    let png = png::Decoder::new(Cursor::new(file)).read_info().ok();
    let info = png.as_ref().map(png::Reader::info);
    if let Some(points) = info.and_then(|info| info.coding_independent_code_points) {
        return Ok(Some(ColorProfile::new_from_cicp(CicpProfile {
            color_primaries: points.color_primaries.try_into()?,
            transfer_characteristics: points.transfer_function.try_into()?,
            matrix_coefficients: MatrixCoefficients::Identity,
            full_range: true,
        })));
    }
    if let Some(icc) = icc {
        return ColorProfile::new_from_slice(icc).map(Some);
    }
    let Some(info) = info.filter(|info| info.srgb.is_none()) else { return Ok(None) };
    let gamma = info.gama_chunk.map(|gamma| gamma.into_value());
    let gamma = gamma.filter(|gamma| *gamma > 0.0 && !USUAL_GAMMA.contains(gamma));
    if gamma.is_none() && info.chrm_chunk.is_none() {
        return Ok(None);
    }
    let mut profile = match gamma {
        Some(gamma) => with_curve(ToneReprCurve::Parametric(vec![gamma.recip()])),
        None => ColorProfile::new_srgb(),
    };
    if let Some(points) = info.chrm_chunk {
        let point =
            |(x, y): (png::ScaledFloat, png::ScaledFloat)| Chromaticity::new(x.into_value(), y.into_value());
        let primaries =
            ColorPrimaries { red: point(points.red), green: point(points.green), blue: point(points.blue) };
        profile.update_rgb_colorimetry(point(points.white).to_xyyb(), primaries);
    }
    Ok(Some(profile))
}

/// sRGB's primaries, with another tone curve.
fn with_curve(curve: ToneReprCurve) -> ColorProfile {
    let mut profile = ColorProfile::new_srgb();
    profile.cicp = None;
    profile.red_trc = Some(curve.clone());
    profile.green_trc = Some(curve.clone());
    profile.blue_trc = Some(curve);
    profile
}

/// Each maker's sRGB profile rounds a little differently, and such an image must keep its exact values.
fn is_srgb(profile: &ColorProfile) -> Result<bool, CmsError> {
    const LEVELS: [u8; 5] = [16, 64, 128, 192, 240];
    let colors = LEVELS.iter().flat_map(|red| LEVELS.map(|green| LEVELS.map(|blue| [*red, green, blue])));
    let probes: Vec<u8> = colors.flatten().flatten().collect();
    let mut converted = probes.clone();
    profile
        .create_transform_8bit(
            Layout::Rgb,
            &ColorProfile::new_srgb(),
            Layout::Rgb,
            TransformOptions::default(),
        )?
        .transform(&probes, &mut converted)?;
    Ok(probes.iter().zip(converted).all(|(probe, converted)| probe.abs_diff(converted) <= 2))
}

fn convert(image: DynamicImage, profile: &ColorProfile) -> Result<DynamicImage, CmsError> {
    let srgb = ColorProfile::new_srgb();
    let options = TransformOptions::default();
    let row = image.width().max(1) as usize * 4;
    // Cutting linear light to 8 bits first would band its shadows.
    if image.color().bytes_per_pixel() > image.color().channel_count() {
        let transform = profile.create_transform_16bit(Layout::Rgba, &srgb, Layout::Rgba, options)?;
        let mut pixels = image.into_rgba16();
        pixels.chunks_mut(row).try_for_each(|row| {
            let source = row.to_vec();
            transform.transform(&source, row)
        })?;
        return Ok(pixels.into());
    }
    let transform = profile.create_transform_8bit(Layout::Rgba, &srgb, Layout::Rgba, options)?;
    let mut pixels = image.into_rgba8();
    pixels.chunks_mut(row).try_for_each(|row| {
        let source = row.to_vec();
        transform.transform(&source, row)
    })?;
    Ok(pixels.into())
}

/// `image` has been mixed from the inks without their profile, so they are decoded again.
fn from_inks(image: DynamicImage, file: &[u8], profile: &ColorProfile) -> Result<DynamicImage, CmsError> {
    let options = DecoderOptions::default()
        .set_max_width(image.width() as usize)
        .set_max_height(image.height() as usize)
        .jpeg_set_out_colorspace(ColorSpace::CMYK);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(file), options);
    let has_inks = decoder.decode_headers().is_ok()
        && matches!(decoder.input_colorspace(), Some(ColorSpace::CMYK | ColorSpace::YCCK));
    if !has_inks {
        return Ok(image);
    }
    let Ok(mut inks) = decoder.decode() else { return Ok(image) };
    // JPEG stores 255 for no ink.
    inks.iter_mut().for_each(|ink| *ink = !*ink);
    let mut pixels = image.into_rgb8();
    profile
        .create_transform_8bit(
            Layout::Rgba,
            &ColorProfile::new_srgb(),
            Layout::Rgb,
            TransformOptions::default(),
        )?
        .transform(&inks, &mut pixels)?;
    Ok(pixels.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Picture;

    fn decoded(pixel: &[u8], color: png::ColorType, declare: impl FnOnce(&mut png::Info<'_>)) -> [u8; 4] {
        let mut info = png::Info::with_size(1, 1);
        info.color_type = color;
        if pixel.len() == 2 * color.samples() {
            info.bit_depth = png::BitDepth::Sixteen;
        }
        declare(&mut info);
        let mut file = Vec::new();
        png::Encoder::with_info(&mut file, info)
            .unwrap()
            .write_header()
            .unwrap()
            .write_image_data(pixel)
            .unwrap();
        Picture::decode("a.png", &file).unwrap().pixels().try_into().unwrap()
    }

    fn tagged(pixel: [u8; 4], profile: &ColorProfile) -> [u8; 4] {
        decoded(&pixel, png::ColorType::Rgba, |info| {
            info.icc_profile = Some(profile.encode().unwrap().into())
        })
    }

    #[track_caller]
    fn assert_near(got: [u8; 4], expected: [u8; 4]) {
        assert!(got.iter().zip(expected).all(|(got, expected)| got.abs_diff(expected) <= 1), "{got:?}");
    }

    #[test]
    fn wide_profiles_are_converted_and_alpha_is_kept() {
        // From the two spaces' published matrices.
        assert_near(tagged([200, 100, 50, 77], &ColorProfile::new_display_p3()), [215, 93, 31, 77]);
        assert_near(tagged([200, 100, 50, 77], &ColorProfile::new_adobe_rgb()), [227, 100, 42, 77]);
    }

    #[test]
    fn what_declares_srgb_keeps_its_exact_values() {
        assert_eq!(tagged([1, 127, 254, 9], &ColorProfile::new_srgb()), [1, 127, 254, 9]);
        let usual =
            |info: &mut png::Info<'_>| info.source_gamma = Some(png::ScaledFloat::from_scaled(45_455));
        assert_eq!(decoded(&[1, 20, 254, 9], png::ColorType::Rgba, usual), [1, 20, 254, 9]);
    }

    #[test]
    fn linear_light_is_encoded_from_all_its_bits() {
        let linear = |info: &mut png::Info<'_>| info.source_gamma = Some(png::ScaledFloat::new(1.0));
        assert_near(decoded(&[128], png::ColorType::Grayscale, linear), [188, 188, 188, 255]);
        assert_near(decoded(&[0, 100], png::ColorType::Grayscale, linear), [5, 5, 5, 255]);
    }
}
