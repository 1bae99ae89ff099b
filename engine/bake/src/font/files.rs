//! What a bake's files are called, and writing them.

use std::path::{Path, PathBuf};

use quoin_formats::{AtlasFont, FileError, FontFormat, write_atomically};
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
                (0..self.pages.len()).for_each(|page| {
                    add(
                        self.page_suffix(page),
                        on_page(font, page as u32, (self.fonts.len() > 1).then(|| name(page))),
                    )
                });
            }
        }
        files
    }

    /// What tells a font from the others of its bake.
    fn font_suffix(&self, index: usize) -> String {
        let (font, fonts) = (&self.fonts[index], &self.fonts);
        let name: String = font.name.chars().filter(|character| character.is_alphanumeric()).collect();
        let twins =
            fonts[..index].iter().filter(|other| other.name == font.name && other.size == font.size).count();
        let parts = [
            fonts.iter().any(|other| other.name != font.name).then_some(name),
            fonts.iter().any(|other| other.size != font.size).then(|| font.size.to_string()),
            (twins > 0).then(|| (twins + 1).to_string()),
        ];
        parts.into_iter().flatten().fold(String::new(), |suffix, part| suffix + "-" + &part)
    }
}

/// The part of a font that is on one page. The first page takes the glyphs with no ink, and a pair goes
/// with its first character.
fn on_page(font: &AtlasFont, page: u32, shared_file: Option<String>) -> AtlasFont {
    let mut part = font.clone();
    part.glyphs.retain(|glyph| glyph.region.map_or(0, |region| region.page) == page);
    part.kerning
        .retain(|([first, _], _)| part.glyphs.binary_search_by_key(first, |glyph| glyph.character).is_ok());
    part.pages = shared_file.into_iter().collect();
    part
}
