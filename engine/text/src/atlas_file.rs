//! Reads fonts that are made of pictures: ready-made atlases, sheets, and a picture for each character.

use std::path::Path;

use quoin_formats::{
    Bytes, FileError, Picture, Raster,
    internal::{AtlasFont, SheetLayout, decode_as_stored, decode_size, decode_within, limits},
};

use crate::{
    FaceInfo, FontFile,
    sprite_face::{AtlasOptions, Icon, SpriteFace},
};

/// Reads a font, or by its extension a BMFont, msdf-atlas JSON or SDFont file. `load` reads a page,
/// given its path from the file's folder.
pub fn read_with_pages(
    name: &str,
    bytes: Bytes,
    options: AtlasOptions,
    load: impl Fn(&str) -> Result<Bytes, FileError>,
) -> Result<FontFile, FileError> {
    if !AtlasFont::is_description(name) {
        return FontFile::read(name, bytes);
    }
    let in_font = |page: &str, error: FileError| FileError::new(name, error.cause).at(format!("page {page}"));
    let load = |page: &str| load(page).map_err(|error| in_font(page, error));
    let size_of = |page: &str, bytes: &Bytes| decode_size(page, bytes).map_err(|error| in_font(page, error));
    let mut fonts = AtlasFont::read_all(name, &bytes, |page| size_of(page, &load(page)?))?;
    if let Some(range) = options.field_range {
        for font in fonts.iter_mut().filter(|font| !font.kind.is_field()) {
            (font.kind, font.range) = (Raster::Sdf, range);
        }
    }
    let (first, mut texels) = (&fonts[0], 0);
    let (mut names, mut files) = (Vec::new(), Vec::new());
    for (index, page) in first.pages.iter().enumerate() {
        let (page, bytes) = match load(page) {
            Ok(bytes) => (page.clone(), bytes),
            Err(error) => {
                let mut others = other_names(name, page, index, first.pages.len());
                others.find_map(|other| load(&other).ok().map(|bytes| (other, bytes))).ok_or(error)?
            }
        };
        texels += size_of(&page, &bytes)?.map(u64::from).iter().product::<u64>();
        if texels > limits::ATLAS_TEXELS {
            let cause =
                format!("its pages have {texels} texels or more; the limit is {}", limits::ATLAS_TEXELS);
            return Err(FileError::new(name, cause));
        }
        names.push(page);
        files.push(bytes);
    }
    // Distances and coverage are not colours, whatever profile a tool has tagged them with.
    let decode = if first.is_colored && !first.kind.is_field() { decode_within } else { decode_as_stored };
    let pages = names
        .iter()
        .zip(&files)
        .map(|(page, bytes)| decode(page, bytes, limits::PAGE_SIDE).map_err(|error| in_font(page, error)));
    let pages = pages.collect::<Result<Vec<_>, _>>()?;
    if options.field_range.is_some() && first.kind == Raster::Sdf && pages.iter().any(has_colors) {
        fonts.iter_mut().for_each(|font| font.kind = Raster::Msdf);
    }
    let mut faces = Vec::new();
    for font in &fonts {
        let plain = ["Regular", "Bold", "Italic", "Bold Italic"]
            [usize::from(font.bold) + 2 * usize::from(font.italic)];
        let mut info = FaceInfo::named(&font.name, font.variant.as_deref().unwrap_or(plain));
        info.is_first_of_atlas = faces.is_empty() && fonts.len() > 1;
        faces.push((info, SpriteFace::from_atlas(name, font, &pages, options)?));
    }
    Ok(FontFile::of_sprites(name, bytes, names, faces))
}

/// Where a page may be if it is not where its font says: tools write their own folder, and people rename both files.
fn other_names(font: &str, page: &str, index: usize, count: usize) -> impl Iterator<Item = String> + use<> {
    let stem = Path::new(font).file_stem().unwrap_or_default().to_string_lossy();
    let own = page.rsplit('/').next().unwrap_or(page);
    let extension = own.rsplit_once('.').map_or("png", |(_, extension)| extension);
    let alone = (count == 1).then(|| format!("{stem}.{extension}"));
    [own.to_owned(), format!("{stem}_{index}.{extension}")].into_iter().chain(alone)
}

fn has_colors(page: &Picture) -> bool {
    page.pixels().chunks_exact(4).any(|texel| texel[0] != texel[1] || texel[1] != texel[2])
}

/// Reads a picture whose cells are glyphs.
pub fn read_sheet(name: &str, bytes: Bytes, layout: &SheetLayout) -> Result<FontFile, FileError> {
    let sheet = decode_within(name, &bytes, limits::PAGE_SIDE)?;
    let font = AtlasFont::of_sheet(name, &sheet, layout)?;
    let options = AtlasOptions { is_nearest: true, ..AtlasOptions::default() };
    let face = SpriteFace::from_sheet(name, &font, sheet, options)?;
    let family = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
    Ok(FontFile::of_sprites(name, bytes, Vec::new(), vec![(FaceInfo::plain(&family), face)]))
}

/// A font of one picture for each character. They stand on the baseline, and its size is the tallest one's height.
pub fn font_of_pictures(name: &str, pictures: Vec<(char, Picture)>) -> FontFile {
    font_of_folder(name, SpriteFace::from_pictures(pictures))
}

/// A font of images that are each one em high, as a group's icons are. One that is all black, white or grey takes the
/// text's colour.
pub fn font_of_icons(name: &str, icons: Vec<(char, Icon)>) -> FontFile {
    let icons = icons.into_iter().map(|(character, icon)| {
        let is_tinted = icon.is_colorless();
        (character, icon, 1.0, is_tinted)
    });
    font_of_folder(name, SpriteFace { are_icons: false, ..SpriteFace::from_icons(icons.collect()) })
}

fn font_of_folder(name: &str, face: SpriteFace) -> FontFile {
    let family = Path::new(name).file_name().unwrap_or_default().to_string_lossy();
    FontFile::of_sprites(name, Bytes::new(Vec::new()), Vec::new(), vec![(FaceInfo::plain(&family), face)])
}
