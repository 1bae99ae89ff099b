//! Images, fonts and bundles that a game adds while it runs. They outlast a reload.

use std::{ffi::c_char, path::Path};

use quoin_ui::{
    Bundle, Ui,
    formats::{
        Bytes, Channels, Picture,
        internal::{Svg, check_sides, decode_size, limits, read_file},
    },
};

use crate::{
    QuoinUi,
    calls::bundle,
    guard::{Outcome, array, text, with},
};

/// A broken file is refused now, while the game can still choose another.
fn add_image(ui: &mut Ui, name: &str, bytes: Bytes) -> Outcome<()> {
    if Svg::is_named(name) {
        Svg::read(name, &bytes)?;
    } else {
        decode_size(name, &bytes)?;
    }
    ui.add_file(name, bytes);
    Ok(())
}

/// Adds an image under a name that elements and the data can give, such as "avatars/7", or replaces the one that is
/// there. It joins the pool, and so the screen's one draw call. The pixels are RGBA with straight alpha, from the top
/// row down, with `stride` bytes from one row to the next. They may be freed afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_add_pixels(
    ui: *mut QuoinUi,
    name: *const c_char,
    pixels: *const u8,
    width: u32,
    height: u32,
    stride: usize,
) -> bool {
    let add = |own: &mut QuoinUi| {
        let name = unsafe { text(name) }?;
        check_sides(name, [width, height], limits::IMAGE_SIDE)?;
        let row = 4 * width as usize;
        if stride < row || row == 0 || height == 0 {
            return Err(
                format!("{name}: cannot be {width} x {height} pixels in rows of {stride} bytes").into()
            );
        }
        let length = stride.checked_mul(height as usize - 1).and_then(|rows| rows.checked_add(row));
        let given = unsafe {
            array(
                pixels,
                length.filter(|length| *length <= isize::MAX as usize).ok_or("the stride is too long")?,
            )
        }?;
        let mut picture = Picture::blank([width, height], Channels::Four);
        for (own, given) in picture.pixels_mut().chunks_mut(row).zip(given.chunks(stride)) {
            own.copy_from_slice(&given[..row]);
        }
        Ok(own.ui.add_image(name, &picture)?)
    };
    unsafe { with(ui, add) }.is_some()
}

/// The same from the bytes of a PNG or a JPEG, or of an SVG whose name ends in ".svg".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_add_image(
    ui: *mut QuoinUi,
    name: *const c_char,
    bytes: *const u8,
    size: usize,
) -> bool {
    unsafe { with(ui, |own| add_image(&mut own.ui, text(name)?, Bytes::new(array(bytes, size)?.to_vec()))) }
        .is_some()
}

/// The same from a file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_add_image_file(
    ui: *mut QuoinUi,
    name: *const c_char,
    path: *const c_char,
) -> bool {
    unsafe { with(ui, |own| add_image(&mut own.ui, text(name)?, read_file(Path::new(text(path)?))?)) }
        .is_some()
}

/// Takes back an image that was added. Any of the bundle's that it replaced is there again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_remove_image(ui: *mut QuoinUi, name: *const c_char) -> bool {
    unsafe { with(ui, |own| Ok(own.ui.remove_file(text(name)?)?)) }.is_some()
}

/// Adds a TTF, OTF, TTC, WOFF or WOFF2 font to the end of a font group, where it draws the characters that the others
/// lack. The name is yours to choose.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_add_font(
    ui: *mut QuoinUi,
    group: *const c_char,
    name: *const c_char,
    bytes: *const u8,
    size: usize,
) -> bool {
    unsafe {
        with(ui, |own| {
            Ok(own.ui.load_font(text(group)?, [(text(name)?, Bytes::new(array(bytes, size)?.to_vec()))])?)
        })
    }
    .is_some()
}

/// The same from a file, such as one of the system's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_add_font_file(
    ui: *mut QuoinUi,
    group: *const c_char,
    name: *const c_char,
    path: *const c_char,
) -> bool {
    unsafe {
        with(ui, |own| {
            Ok(own.ui.load_font(text(group)?, [(text(name)?, read_file(Path::new(text(path)?))?)])?)
        })
    }
    .is_some()
}

/// Takes a font that was added out of each group.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_remove_font(ui: *mut QuoinUi, name: *const c_char) -> bool {
    unsafe { with(ui, |own| Ok(own.ui.unload_font(text(name)?)?)) }.is_some()
}

/// Lays another bundle over those that the UI has, as for a mod or an expansion. What it holds takes the place of
/// anything of the same name, and open screens follow. The name is yours to choose. If it fails, nothing has changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_add_bundle(
    ui: *mut QuoinUi,
    name: *const c_char,
    bytes: *const u8,
    size: usize,
) -> bool {
    unsafe { with(ui, |own| Ok(own.ui.add_bundle(text(name)?, Bundle::from_bytes(bundle(bytes, size)?)?)?)) }
        .is_some()
}

/// The same from a file, which stays open.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_add_bundle_file(
    ui: *mut QuoinUi,
    name: *const c_char,
    path: *const c_char,
) -> bool {
    unsafe { with(ui, |own| Ok(own.ui.add_bundle(text(name)?, Bundle::from_file(text(path)?)?)?)) }.is_some()
}

/// Takes such a bundle away again. It fails while a screen that only this has is open.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_remove_bundle(ui: *mut QuoinUi, name: *const c_char) -> bool {
    unsafe { with(ui, |own| Ok(own.ui.remove_bundle(text(name)?)?)) }.is_some()
}
