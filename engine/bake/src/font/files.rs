//! What a bake's files are called, and writing them.

use std::path::{Path, PathBuf};

use quoin_formats::{AtlasFont, AtlasGlyph, FileError, FontFormat, write_atomically};
use rayon::prelude::*;

use super::{BakedFonts, png};
use crate::{Error, Progress};

impl BakedFonts {
    /// Writes the descriptions and pages under names that start with `prefix`, and returns their paths.
    /// Nothing is written until all of them have been made, or at all if that would replace one of `sources`
    /// or a project's settings.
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
        let stem = stem.strip_suffix(&format!(".{}", self.format.extension())).unwrap_or(stem);
        progress.start(self.pages.iter().map(png::steps).sum());
        let pages =
            || self.pages.par_iter().map(|page| png::encode(page, progress)).collect::<Result<Vec<_>, _>>();
        let (descriptions, pages) = rayon::join(|| self.descriptions(stem), pages);
        let pages = pages?
            .into_iter()
            .enumerate()
            .map(|(page, bytes)| (format!("{stem}{}.png", self.page_suffix(page)), bytes));
        let files: Vec<_> = descriptions
            .into_iter()
            .chain(pages)
            .map(|(name, bytes)| (prefix.with_file_name(name), bytes))
            .collect();
        let sources: Vec<_> = sources.iter().flat_map(|source| source.canonicalize()).collect();
        let is_precious = |path: &Path| {
            path.canonicalize().is_ok_and(|real| sources.contains(&real) || real.ends_with("quoin.json"))
        };
        if let Some((path, _)) = files.iter().find(|(path, _)| is_precious(path)) {
            return Err(FileError::new(
                path,
                "is a source, and the font would replace it; choose another name",
            )
            .into());
        }
        files.par_iter().try_for_each(|(path, bytes)| write_atomically(path, bytes))?;
        Ok(files.into_iter().map(|(path, _)| path).collect())
    }

    fn page_suffix(&self, page: usize) -> String {
        match (self.format, self.pages.len()) {
            // Its names must all be as long.
            (FontFormat::BmfontBinary, count) => format!("_{page:00$}", (count - 1).to_string().len()),
            (FontFormat::MsdfJson | FontFormat::Sdfont, 1) => String::new(),
            _ => format!("_{page}"),
        }
    }

    fn descriptions(&self, stem: &str) -> Vec<(String, Vec<u8>)> {
        let mut files = Vec::new();
        for (index, font) in self.fonts.iter().enumerate() {
            let mut add = |suffix: String, font: AtlasFont| {
                files.push((
                    format!("{stem}{}{suffix}.{}", self.font_suffix(index), self.format.extension()),
                    font.write(self.format),
                ));
            };
            let name = |page: usize| format!("{stem}{}.png", self.page_suffix(page));
            if self.format.is_bmfont() {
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
