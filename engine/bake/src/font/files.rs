//! What a bake's files are called, and writing them.

use std::path::{Path, PathBuf};

use quoin_formats::{
    Bytes, FileError, FontFormat,
    internal::{
        AtlasFont, AtlasGlyph, Output, check_no_sources,
        file_name::{self, real_path},
        font_extension, is_bmfont, is_image, write_together,
    },
};
use quoin_text::{
    FontFile,
    internal::{AtlasOptions, read_with_pages},
};
use rayon::prelude::*;

use super::{
    BakedFonts,
    earlier_bake::{self, Note},
    png,
};
use crate::{Error, Progress};

impl BakedFonts {
    /// Writes the descriptions and pages under names that start with `prefix`, and returns their paths.
    /// They change together or not at all, and what an earlier bake left under that prefix is removed. It fails
    /// rather than replace one of `sources`, a project's own file, or anything that is not a baked font.
    pub fn write(
        &self,
        prefix: &Path,
        sources: &[PathBuf],
        progress: &Progress,
    ) -> Result<Vec<PathBuf>, Error> {
        let stem = prefix
            .file_name()
            .and_then(|name| name.to_str())
            .filter(|name| !name.contains(['"', '\n']) && !prefix.to_string_lossy().ends_with('/'));
        let stem = stem.ok_or_else(|| {
            FileError::new(
                prefix,
                "give the start of the files' names, such as out/title, with no quote in it",
            )
        })?;
        let stem = stem.strip_suffix(&format!(".{}", font_extension(self.format))).unwrap_or(stem);
        if let Some(cause) = file_name::unportable(&format!("{stem}.png")) {
            return Err(FileError::new(prefix, format!("{cause}; choose another")).into());
        }
        let named = |suffix: &str| prefix.with_file_name(format!("{stem}{suffix}"));

        progress.start(self.pages.iter().map(png::steps).sum());
        let encode =
            || self.pages.par_iter().map(|page| png::encode(page, progress)).collect::<Result<Vec<_>, _>>();
        let (descriptions, pages) = rayon::join(|| self.descriptions(stem), encode);
        let page_suffixes: Vec<_> =
            (0..self.pages.len()).map(|page| self.page_suffix(page) + ".png").collect();
        let suffixes: Vec<_> =
            descriptions.iter().map(|(suffix, _)| suffix).chain(&page_suffixes).cloned().collect();
        let pages = pages?.into_iter().zip(&page_suffixes).map(|(page, own)| {
            png::with_note(page, &Note { own: own.clone(), all: suffixes.clone() }.to_string())
        });
        let contents = descriptions.into_iter().map(|(_, bytes)| bytes).chain(pages);

        let paths: Vec<_> = suffixes.iter().map(|suffix| named(suffix)).collect();
        let earlier = earlier_bake::suffixes(prefix, stem, self.format, &suffixes);
        let stale: Vec<_> =
            earlier.iter().filter(|old| !suffixes.contains(old)).map(|old| named(old)).collect();
        check_replaceable(&paths, sources)?;
        let is_input =
            |path: &PathBuf| is_among(path, sources) || check_no_sources([path.as_path()]).is_err();
        let removed = stale.into_iter().filter(|path| !is_input(path)).map(|path| (path, None));
        let written = paths.iter().cloned().zip(contents.map(|bytes| Some(Bytes::new(bytes))));
        write_together(removed.chain(written))?;
        Ok(paths)
    }

    fn page_suffix(&self, page: usize) -> String {
        match (self.format, self.pages.len()) {
            // Its names must all be as long.
            (FontFormat::BmfontBinary, count) => format!("_{page:00$}", (count - 1).to_string().len()),
            (FontFormat::MsdfJson | FontFormat::Sdfont, 1) => String::new(),
            _ => format!("_{page}"),
        }
    }

    /// Each with what follows the stem in its name.
    fn descriptions(&self, stem: &str) -> Vec<(String, Vec<u8>)> {
        let mut files = Vec::new();
        for (index, font) in self.fonts.iter().enumerate() {
            let mut add = |suffix: String, font: AtlasFont| {
                files.push((
                    format!("{}{suffix}.{}", self.font_suffix(index), font_extension(self.format)),
                    font.write(self.format).unwrap_or_else(|| self.truetype[index].clone()),
                ));
            };
            let name = |page: usize| format!("{stem}{}.png", self.page_suffix(page));
            if is_bmfont(self.format) || self.format == FontFormat::Ttf {
                let mut font = font.clone();
                font.pages = (0..self.pages.len()).map(name).collect();
                add(String::new(), font);
            } else {
                for (page, mut part) in by_page(font, self.pages.len()).into_iter().enumerate() {
                    part.pages = Vec::from_iter((self.fonts.len() > 1).then(|| name(page)));
                    add(self.page_suffix(page), part);
                }
            }
        }
        files
    }

    /// What tells a font from the others of its bake.
    fn font_suffix(&self, index: usize) -> String {
        let (font, fonts) = (&self.fonts[index], &self.fonts);
        let name = |font: &AtlasFont| font.name.replace(|letter: char| !letter.is_alphanumeric(), "");
        // Some file systems ignore case.
        let is_twin = |other: &&AtlasFont| {
            other.size == font.size && name(other).to_lowercase() == name(font).to_lowercase()
        };
        let twins = fonts[..index].iter().filter(is_twin).count();
        let parts = [
            fonts.iter().any(|other| other.name != font.name).then(|| name(font)),
            fonts.iter().any(|other| other.size != font.size).then(|| font.size.to_string()),
            (twins > 0).then(|| (twins + 1).to_string()),
        ];
        parts.into_iter().flatten().fold(String::new(), |suffix, part| suffix + "-" + &part)
    }
}

/// The first font of a bake, read from the very bytes that would be written. Some formats have a file for each page.
pub fn read_back(baked: &BakedFonts, progress: &Progress) -> Result<Vec<FontFile>, Error> {
    const STEM: &str = "baked";
    let pages = baked.pages.par_iter().map(|page| png::encode(page, progress).map(Bytes::new));
    let pages = pages.collect::<Result<Vec<_>, _>>()?;
    let page = |name: &str| {
        let index = (0..pages.len()).find(|page| name == format!("{STEM}{}.png", baked.page_suffix(*page)));
        index
            .map(|index| pages[index].clone())
            .ok_or_else(|| FileError::new(name, "is not a page of this bake"))
    };
    let first = &baked.fonts[0];
    let options =
        AtlasOptions { field_range: first.kind.is_field().then_some(first.range), ..AtlasOptions::default() };
    let descriptions = baked.descriptions(STEM);
    let own = descriptions.len() / baked.fonts.len();
    let read =
        |(suffix, bytes)| read_with_pages(&format!("{STEM}{suffix}"), Bytes::new(bytes), options, page);
    // A page may hold none of this font's glyphs.
    let (files, errors): (Vec<_>, Vec<_>) =
        descriptions.into_iter().take(own).map(read).partition(Result::is_ok);
    Ok(if files.is_empty() { errors } else { files }.into_iter().collect::<Result<_, _>>()?)
}

fn is_among(path: &Path, files: &[PathBuf]) -> bool {
    real_path(path).is_ok_and(|real| files.iter().flat_map(|file| real_path(file)).any(|file| file == real))
}

fn check_replaceable(paths: &[PathBuf], sources: &[PathBuf]) -> Result<(), FileError> {
    if let Some(path) = paths.iter().find(|path| is_among(path, sources)) {
        return Err(FileError::new(path, "is a source, and the font would replace it; choose another name"));
    }
    check_no_sources(paths.iter().map(PathBuf::as_path))?;
    let (pages, descriptions): (Vec<_>, Vec<_>) = paths.iter().partition(|path| is_image(path));
    descriptions.iter().try_for_each(|path| Output::Font.check_kind(path))?;
    // The user chose only the start of a page's name, so a picture there may be art that they did not think of.
    let replaces_a_font = descriptions.iter().any(|path| path.is_file());
    for page in pages {
        Output::Picture.check_kind(page)?;
        if page.is_file() && !replaces_a_font && Note::of(page).is_none() {
            let cause = "is not a page of a baked font, and would be lost; choose another name, or delete it";
            return Err(FileError::new(page, cause));
        }
    }
    Ok(())
}

/// The part of a font that is on each page. The first page takes the glyphs with no ink, and a pair goes
/// with its first character.
fn by_page(font: &AtlasFont, pages: usize) -> Vec<AtlasFont> {
    let mut empty = font.clone();
    let (glyphs, kerning) = (std::mem::take(&mut empty.glyphs), std::mem::take(&mut empty.kerning));
    let page_of = |glyph: &AtlasGlyph| glyph.region.map_or(0, |region| region.page as usize);
    let mut parts = vec![empty; pages];
    for (pair, amount) in kerning {
        if let Ok(index) = glyphs.binary_search_by_key(&pair[0], |glyph| glyph.character) {
            parts[page_of(&glyphs[index])].kerning.push((pair, amount));
        }
    }
    for glyph in glyphs {
        parts[page_of(&glyph)].glyphs.push(glyph);
    }
    parts
}
