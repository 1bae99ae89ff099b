//! What a game adds to its bundle while it runs: styles, images, fonts and other bundles.

use std::sync::Arc;

use quoin_formats::{
    Bundle, Bytes, FileError, Picture, Style,
    internal::{bundle_of, check_sides, limits, no_such, to_stored_png, validate_style},
};

use crate::{error::Error, ui::Ui};

impl Ui {
    /// Adds a style, or replaces the one of this name. With `None` it removes that. One that a file could not hold is
    /// refused.
    pub fn set_style(&mut self, name: &str, style: Option<Style>) -> Result<(), Error> {
        style.iter().try_for_each(validate_style).map_err(Error::invalid)?;
        let style = style.map(Arc::new);
        match &style {
            Some(style) => self.content.project.styles.insert(name.to_owned(), style.clone()),
            None => self.content.project.styles.remove(name),
        };
        self.content.additions.styles.insert(name.to_owned(), style);
        self.apply_theme();
        Ok(())
    }

    /// Adds an image or a script under a path that elements can name, or replaces the one that is there.
    pub fn add_file(&mut self, path: &str, bytes: Bytes) {
        self.content.additions.files.insert(path.to_owned(), bytes.clone());
        self.put_file(path, Some(bytes));
    }

    /// The same for pixels with straight alpha, such as a player's avatar. They join the pool, and so the screen's one
    /// draw call.
    pub fn add_image(&mut self, path: &str, picture: &Picture) -> Result<(), FileError> {
        if picture.size().contains(&0) {
            return Err(FileError::new(path, "has no pixels"));
        }
        if path.contains('#') || quoin_formats::internal::Svg::is_named(path) {
            return Err(FileError::new(path, "cannot name pixels, since it has a # or ends in .svg"));
        }
        check_sides(path, picture.size(), limits::IMAGE_SIDE)?;
        self.add_file(path, Bytes::new(to_stored_png(picture)));
        Ok(())
    }

    /// Takes back a file or an image that was added. Any that it replaced is there again.
    pub fn remove_file(&mut self, path: &str) -> Result<(), Error> {
        let additions = &mut self.content.additions;
        if additions.fonts.iter().any(|font| font.paths.iter().any(|own| own == path)) {
            return Err(Error::invalid_at(path, "belongs to a font; remove it as one"));
        }
        if additions.files.remove(path).is_none() {
            return Err(Error::invalid(no_such(
                "added file",
                path,
                additions.files.keys().map(String::as_str),
            )));
        }
        self.put_file(path, self.content.shipped.assets.get(path).cloned());
        Ok(())
    }

    fn put_file(&mut self, path: &str, bytes: Option<Bytes>) {
        let assets = Arc::make_mut(&mut self.content.project.assets);
        match bytes {
            Some(bytes) => assets.insert(path.to_owned(), bytes),
            None => assets.remove(path),
        };
        self.graphics.resources.images.reload(&self.content.project);
        self.apply_theme();
    }

    /// Adds a font, or a baked atlas, to the end of a group. The first file is that, and any others are its
    /// pages, by the names that it calls them.
    pub fn load_font<'a>(
        &mut self,
        group: &str,
        files: impl IntoIterator<Item = (&'a str, Bytes)>,
    ) -> Result<(), FileError> {
        let mut additions = self.content.additions.clone();
        additions.add_font(group, files);
        let project = additions.applied_to(&self.content.shipped);
        self.graphics.resources.fonts.load_more(&project)?;
        (self.content.project, self.content.additions) = (project, additions);
        self.apply_theme();
        Ok(())
    }

    /// Takes a font that was added out of each group, by the name of its first file.
    pub fn unload_font(&mut self, file: &str) -> Result<(), Error> {
        let additions = &mut self.content.additions;
        let gone: Vec<_> = additions.fonts.extract_if(.., |font| font.paths[0] == file).collect();
        if gone.is_empty() {
            let known = additions.fonts.iter().map(|font| font.paths[0].as_str());
            return Err(Error::invalid(no_such("added font", file, known)));
        }
        for path in gone.iter().flat_map(|font| &font.paths) {
            if additions.fonts.iter().all(|font| !font.paths.contains(path)) {
                additions.files.remove(path);
            }
        }
        self.content.project = additions.applied_to(&self.content.shipped);
        self.graphics.resources.fonts.load(&self.content.project);
        self.apply_theme();
        Ok(())
    }

    /// Lays another bundle over those that it has, as for a mod or an expansion, or replaces the one of this name.
    /// Its screens, components, styles, strings, tokens, images and scripts take the place of any with their names, and
    /// its fonts come first in their groups. As in [`Self::reload`], what is open stays so.
    ///
    /// If it fails, nothing has changed.
    pub fn add_bundle(&mut self, name: &str, bundle: Bundle) -> Result<(), FileError> {
        let mut added = self.content.added_bundles.clone();
        match added.iter_mut().find(|(known, _)| known == name) {
            Some((_, old)) => *old = bundle,
            None => added.push((name.to_owned(), bundle)),
        }
        self.show_bundles(self.first_bundle(), added)
    }

    /// Takes such a bundle away again. It fails while a screen that only this has is open.
    pub fn remove_bundle(&mut self, name: &str) -> Result<(), FileError> {
        let mut added = self.content.added_bundles.clone();
        let Some(index) = added.iter().position(|(known, _)| known == name) else {
            return Err(FileError::new(
                name,
                no_such("added bundle", name, added.iter().map(|(name, _)| name.as_str())),
            ));
        };
        added.remove(index);
        self.show_bundles(self.first_bundle(), added)
    }

    fn first_bundle(&self) -> Bundle {
        self.content
            .bundle
            .clone()
            .unwrap_or_else(|| bundle_of(self.content.shipped.clone(), Default::default()))
    }
}
