//! Gives an SVG's text the fonts of its project, and never those of the machine.

use std::{
    collections::BTreeSet,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use resvg::usvg::{Font, FontData, FontFamily, FontKey, FontResolver, FontdbResolver, fontdb};

use crate::{FileError, Project, woff::unpack_font};

pub(super) struct ProjectFonts<'a> {
    project: Option<&'a Project>,
    /// Made when text first asks for a font.
    loaded: OnceLock<(Arc<fontdb::Database>, FontdbResolver)>,
    lacking: Mutex<Lacking>,
}

#[derive(Default)]
struct Lacking {
    families: BTreeSet<String>,
    characters: BTreeSet<char>,
}

impl<'a> ProjectFonts<'a> {
    pub(super) fn new(project: Option<&'a Project>) -> Self {
        Self { project, loaded: OnceLock::new(), lacking: Mutex::default() }
    }

    fn loaded(&self) -> &(Arc<fontdb::Database>, FontdbResolver) {
        self.loaded.get_or_init(|| {
            let database = Arc::new(self.project.map(database).unwrap_or_default());
            (database.clone(), FontdbResolver::new(move || database))
        })
    }

    fn lacking(&self) -> std::sync::MutexGuard<'_, Lacking> {
        self.lacking.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The families that were asked for in vain, or `None` if there was no text. Text that was left out is an error.
    pub(super) fn finish(&self, file: &str) -> Result<Option<Vec<String>>, FileError> {
        let Some((database, _)) = self.loaded.get() else { return Ok(None) };
        let Lacking { families, characters } = std::mem::take(&mut *self.lacking());
        if database.is_empty() {
            return Err(FileError::new(file, "has text, and the project has no font with outlines; add one"));
        }
        if !characters.is_empty() {
            let list: String = characters.into_iter().take(12).collect();
            return Err(FileError::new(
                file,
                format!("has text with {list:?}, which no font of the project has; add one"),
            ));
        }
        Ok(Some(families.into_iter().collect()))
    }
}

/// The first font stands for every generic family, and for one that is absent.
fn database(project: &Project) -> fontdb::Database {
    let mut database = fontdb::Database::new();
    for path in project.manifest.fonts.values().flat_map(|group| &group.files).map(|source| source.file()) {
        // A font that cannot be read is reported where the project's own text needs it.
        if let Some(Ok(bytes)) = project.assets.get(path).map(|bytes| unpack_font(path, bytes.clone())) {
            database.load_font_source(fontdb::Source::Binary(Arc::new(bytes)));
        }
    }
    // Illustrator names a face by its PostScript name.
    for mut face in database.faces().cloned().collect::<Vec<_>>() {
        face.families = vec![(face.post_script_name.clone(), fontdb::Language::English_UnitedStates)];
        database.push_face_info(face);
    }
    let first = database.faces().find_map(|face| Some(face.families.first()?.0.clone())).unwrap_or_default();
    database.set_serif_family(&first);
    database.set_sans_serif_family(&first);
    database.set_monospace_family(&first);
    database.set_cursive_family(&first);
    database.set_fantasy_family(&first);
    database
}

impl FontResolver for ProjectFonts<'_> {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        let (database, resolver) = self.loaded();
        let mut named = font.families().iter().filter_map(|family| match family {
            FontFamily::Named(name) => Some(name),
            _ => None,
        });
        let is_known =
            |name: &String| database.faces().flat_map(|face| &face.families).any(|(known, _)| known == name);
        if !named.clone().any(is_known) {
            // This is what text that names no family asks for.
            let unnamed = resvg::usvg::Options::default().font_family;
            self.lacking().families.extend(named.next().filter(|name| **name != unnamed).cloned());
        }
        resolver.select_font(font)
    }

    fn select_fallback(&self, character: char, font: &Font, used: &[FontKey]) -> Option<FontKey> {
        let found = self.loaded().1.select_fallback(character, font, used);
        if found.is_none() && !character.is_whitespace() {
            self.lacking().characters.insert(character);
        }
        found
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        self.loaded().1.load(key)
    }
}
