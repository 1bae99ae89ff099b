//! Pixel fonts: adding and changing them, the tools that draw their glyphs, and making one from another font.

mod accents;
pub mod drawing;
mod rasterising;
mod renaming;

use std::sync::Arc;

use quoin_formats::{
    Bytes, FileError, FontSource,
    internal::{PIXEL_FONT_EXTENSION, PixelFont, Pixels},
};

pub use self::{
    accents::{MARKS, compose_accents, is_accented, is_mark},
    rasterising::rasterised,
};
use crate::{
    Edit, EditError,
    assets::IncomingFile,
    draft::Draft,
    fonts::{add_group, group_mut},
};

pub(crate) fn add(draft: &mut Draft<'_>, group: &str, font: &PixelFont) -> Result<(), EditError> {
    let name = format!("{}-{}.{PIXEL_FONT_EXTENSION}", font.family, font.style).replace([' ', '/', '\\'], "");
    font.check(&name)?;
    if !draft.state.project.manifest.fonts.contains_key(group) {
        add_group(draft.project(), group.to_owned())?;
        group_mut(draft.manifest(), group)?.bake.chars = Some("all".to_owned());
    }
    let file = IncomingFile { name, bytes: Bytes::new(font.write()) }.store_apart(draft, "fonts");
    group_mut(draft.manifest(), group)?.files.push(FontSource::File(file));
    Ok(())
}

pub(crate) fn set(draft: &mut Draft<'_>, file: String, font: &PixelFont) -> Result<(), EditError> {
    let project = &draft.state.project;
    let known = project.assets.get(&file).filter(|_| PixelFont::is_source(&file));
    let known = known.ok_or_else(|| FileError::new(&file, "is not a pixel font of this project"))?;
    font.check(&file)?;
    let bytes = Bytes::new(font.write());
    if bytes != *known {
        renaming::follow(draft, &file, font);
        Arc::make_mut(&mut draft.project().assets).insert(file, bytes);
    }
    Ok(())
}

/// The edit that leaves a font as `change` makes it.
pub fn changed(file: &str, font: &PixelFont, change: impl FnOnce(&mut PixelFont)) -> Edit {
    let mut font = Box::new(font.clone());
    change(&mut font);
    Edit::SetPixelFont { file: file.to_owned(), font }
}

/// Gives a character these pixels. An advance that was one pixel past the ink stays so.
pub fn redraw(font: &mut PixelFont, character: char, pixels: &Pixels) {
    let fitted =
        |pixels: &Pixels| pixels.bounds().filter(|_| !is_mark(character)).map(|[_, end]| (end[0] + 1).max(0));
    let advance = font.advance(character).unwrap_or(0);
    let follows_ink = advance == 0 || fitted(&font.pixels(character)) == Some(advance);
    font.set_pixels(character, pixels);
    if follows_ink && let Some(glyph) = font.glyphs.get_mut(&character) {
        glyph.advance = fitted(pixels).unwrap_or(0);
    }
}
