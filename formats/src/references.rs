//! Which of a project's fonts and images its documents refer to.

use std::{collections::BTreeSet, path::Path};

use crate::{Part, Project, json, project::MANIFEST};

impl Project {
    /// Whether a path is the file or lies in the folder that an entry of `keep_images` or `keep_scripts` names.
    #[doc(hidden)]
    pub fn lies_in(path: &str, kept: &str) -> bool {
        Path::new(path).starts_with(kept.trim_start_matches("./"))
    }

    /// The files that the font groups name.
    #[doc(hidden)]
    pub fn font_files(&self) -> BTreeSet<&str> {
        self.manifest.fonts.values().flat_map(|group| &group.files).map(|source| source.file()).collect()
    }

    /// The images that stand for characters.
    #[doc(hidden)]
    pub fn glyph_images(&self) -> BTreeSet<&str> {
        self.manifest
            .fonts
            .values()
            .flat_map(|group| group.glyphs.values())
            .filter_map(|glyph| glyph.image.as_deref())
            .collect()
    }

    /// The images that elements and styles name in their own fields.
    #[doc(hidden)]
    pub fn image_files(&self) -> BTreeSet<&str> {
        let inline =
            self.elements().flat_map(|item| item.image.iter().chain(&*item.mask)).map(String::as_str);
        let parts = self.styles.values().flat_map(|style| style.sections.values().flatten());
        let styled =
            parts.filter_map(|part| if let Part::Image(image) = part { Some(&*image.file) } else { None });
        inline.chain(styled).collect()
    }

    /// Those, and the images that may come to be drawn: the ones that `keep_images` lists or a binding such as
    /// `images/{item.icon}.png` fits, and any whose path
    /// stands in an override, a state, a token, a string, sample data or a script.
    #[doc(hidden)]
    pub fn reachable_images(&self) -> BTreeSet<&str> {
        let files = self.files();
        let texts =
            files.iter().filter(|(path, _)| !self.assets.contains_key(*path) || Self::is_script(path));
        // The manifest also names the pages of fonts and the images of glyphs, which are no images of elements.
        let texts =
            texts.filter(|(path, _)| *path != MANIFEST).map(|(_, bytes)| String::from_utf8_lossy(bytes));
        let tokens = json::to_value(&(&self.manifest.tokens, &self.manifest.themes)).to_string();
        let texts: Vec<_> = texts.chain([tokens.into()]).collect();
        let is_kept = |path: &str| self.manifest.keep_images.iter().any(|kept| Self::lies_in(path, kept));
        let sources = self.elements().flat_map(|element| element.bind.values());
        let patterns: Vec<_> = sources
            .filter_map(|source| Some((source.split_once('{')?.0, source.rsplit_once('}')?.1)))
            .collect();
        let is_bound = |path: &str| {
            patterns.iter().any(|(start, end)| {
                (start.contains('/') || Self::is_image(format!("a{end}")))
                    && path.starts_with(start)
                    && path.ends_with(end)
            })
        };
        let images = self.assets.keys().map(String::as_str).filter(|path| Self::is_image(path));
        let mentioned = images
            .filter(|path| is_kept(path) || is_bound(path) || texts.iter().any(|text| text.contains(path)));
        self.image_files().into_iter().chain(mentioned).collect()
    }
}
