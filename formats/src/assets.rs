//! Which files are read into a project as its fonts, images, sounds, scripts, play tests and records.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use crate::{
    FileError, Project, Source,
    art::{description_paths, is_image},
    internal::AtlasFont,
    project::is_script,
    references::{font_files, glyph_images, image_files, images_in_settings},
    sounds::{SOUND_FOLDER, sound_name},
    source::{check_path, files_under, folder_entries},
};

/// Pictures that a game might use, and Quoin does not read. Sources such as `.psd` are not among them.
const OTHER_PICTURES: [&str; 8] = ["avif", "exr", "heic", "jxl", "ktx", "ktx2", "tif", "tiff"];

/// The folder that says what each import brought, so that the next one can tell what has changed.
pub const IMPORT_RECORDS: &str = "imports";
/// The folder of play tests.
pub const PLAY_TESTS: &str = "playtests";

pub(crate) fn paths(source: &Source, project: &Project) -> Result<BTreeSet<String>, FileError> {
    let mut folders = Folders { source, entries: BTreeMap::new() };
    let mut paths = BTreeSet::new();

    // A reference to a file that is not there is reported where it is used.
    let scripts = project.elements().filter_map(|element| element.script.as_deref());
    let referenced = font_files(project)
        .into_iter()
        .chain(image_files(project))
        .chain(glyph_images(project))
        .chain(project.manifest.images.values().flat_map(images_in_settings))
        .chain(scripts);
    paths.extend(referenced.filter(|path| source.contains(path) && folders.has(path)).map(str::to_owned));

    // An atlas's pages lie beside it, wherever it is.
    for font in font_files(project).into_iter().filter(|path| AtlasFont::is_description(path)) {
        let folder = font.rsplit_once('/').map_or("", |(folder, _)| folder);
        paths.extend(
            files_under(source, folder).unwrap_or_default().into_iter().filter(|path| is_image(path)),
        );
    }
    for kept in &project.manifest.keep_images {
        paths.extend(folders.files_at(kept)?.into_iter().filter(|path| is_picture(path)));
    }
    for kept in &project.manifest.keep_scripts {
        paths.extend(folders.files_at(kept)?.into_iter().filter(|path| is_script(path)));
    }
    paths.extend(folders.list("fonts")?);
    for folder in [IMPORT_RECORDS, PLAY_TESTS, crate::translations::FOLDER] {
        paths.extend(folders.list(folder)?.into_iter().filter(|path| path.ends_with(".json")));
    }
    paths.extend(folders.list("scripts")?.into_iter().filter(|path| is_script(path)));
    paths.extend(folders.list(SOUND_FOLDER)?.into_iter().filter(|path| sound_name(path).is_some()));
    paths.extend(folders.list("images")?.into_iter().filter(|path| is_image(path)));
    let descriptions = paths.iter().filter(|path| is_image(path)).flat_map(|path| description_paths(path));
    let descriptions: Vec<_> = descriptions.filter(|path| !is_document(path) && folders.has(path)).collect();
    paths.extend(descriptions.into_iter().filter(|path| source.contains(path)));
    Ok(paths)
}

/// An image may lie beside a screen of the same name.
fn is_document(path: &str) -> bool {
    path == crate::project::MANIFEST
        || ["screens/", "components/", "styles/", "data/"].iter().any(|folder| path.starts_with(folder))
}

/// Whether a file's name says that it is a picture for a game, even of a kind that Quoin cannot draw. Such a
/// one is read if it is kept, so that an export can refuse it by name.
pub fn is_picture(path: &str) -> bool {
    let extension = Path::new(path).extension().unwrap_or_default();
    is_image(path) || OTHER_PICTURES.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// Looks paths up in their folders' listings, since Windows and macOS open a file under any letter case.
struct Folders<'a> {
    source: &'a Source,
    entries: BTreeMap<String, BTreeSet<String>>,
}

impl Folders<'_> {
    fn has(&mut self, path: &str) -> bool {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let names = self.entries.entry(folder.to_owned()).or_insert_with(|| {
            folder_entries(self.source, folder)
                .iter()
                .map(|name| name.trim_end_matches('/').to_owned())
                .collect()
        });
        // Listings leave hidden names out.
        (name.starts_with('.') || names.contains(name)) && (folder.is_empty() || self.has(folder))
    }

    fn list(&mut self, folder: &str) -> Result<Vec<String>, FileError> {
        if self.has(folder) { files_under(self.source, folder) } else { Ok(Vec::new()) }
    }

    /// The file at `path`, or those in the folder there and in the folders that it links to.
    fn files_at(&mut self, path: &str) -> Result<Vec<String>, FileError> {
        let path = path.trim_start_matches("./").trim_end_matches('/');
        if check_path(path).is_err() || !self.has(path) {
            return Ok(Vec::new());
        }
        if self.source.contains(path) {
            return Ok(vec![path.to_owned()]);
        }
        let mut files = Vec::new();
        for entry in files_under(self.source, path)? {
            let linked =
                if self.source.contains(&entry) { Vec::new() } else { files_under(self.source, &entry)? };
            files.extend(if linked.is_empty() { vec![entry] } else { linked });
        }
        Ok(files)
    }
}
