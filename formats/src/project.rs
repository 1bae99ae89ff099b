use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
    sync::Arc,
};

use serde::de::DeserializeOwned;

use crate::{
    AtlasFont, Bytes, Element, FileError, Manifest, Part, Source, Strings, Style, json, save,
    validate::Validator,
};

pub(crate) const MANIFEST: &str = "quoin.json";
const STRINGS: &str = "strings.csv";

/// Everything in a project's folder.
///
/// Its parts are shared, so a copy is cheap and makes a good snapshot for undo or for a worker.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Project {
    /// The settings.
    pub manifest: Arc<Manifest>,
    /// Each screen's root, by the name of its file under `screens/`.
    pub screens: BTreeMap<String, Arc<Element>>,
    /// Each style, by the name of its file under `styles/`.
    pub styles: BTreeMap<String, Arc<Style>>,
    /// The string table.
    pub strings: Arc<Strings>,
    /// Fonts, their licences and images, by path.
    pub assets: Arc<BTreeMap<String, Bytes>>,
}

/// What could be read of a project, and what could not.
#[derive(Debug)]
#[non_exhaustive]
pub struct Opened {
    /// The project, less its broken files.
    pub project: Project,
    /// An error for each file that is left out.
    pub broken: Vec<FileError>,
    /// What deserves a look but stops nothing, such as an unknown field.
    pub warnings: Vec<FileError>,
}

impl Opened {
    /// The project if every file was read, or else the first error.
    pub fn whole(self) -> Result<Project, FileError> {
        self.broken.into_iter().next().map_or(Ok(self.project), Err)
    }

    fn documents<T: DeserializeOwned>(
        &mut self,
        source: &Source,
        folder: &str,
        validate: impl Fn(&mut Validator<'_>, &T) -> Result<(), FileError>,
    ) -> Result<BTreeMap<String, Arc<T>>, FileError> {
        let mut documents = BTreeMap::new();
        for path in source.list(folder)? {
            let Some((name, extension)) = path[folder.len() + 1..].rsplit_once('.') else { continue };
            if extension != "json" {
                if extension.eq_ignore_ascii_case("json") {
                    self.broken.push(FileError::new(&path, "its name must end in .json, in lower case"));
                }
                continue;
            }
            let document =
                source.read(&path).and_then(|bytes| json::read(&path, &bytes)).and_then(|document| {
                    validate(&mut Validator::new(&path, &mut self.warnings), &document).map(|()| document)
                });
            match document {
                Ok(document) => _ = documents.insert(name.to_owned(), Arc::new(document)),
                Err(error) => self.broken.push(error),
            }
        }
        Ok(documents)
    }
}

impl Project {
    /// Reads a project, first finishing any save that was cut short.
    ///
    /// Only a bad `quoin.json` is an error. Any other broken file is listed and left out.
    pub fn open(source: &Source) -> Result<Opened, FileError> {
        if let Some(root) = source.root() {
            save::finish(root)?;
        }
        if !source.contains(MANIFEST) {
            let file = source.root().unwrap_or(Path::new("")).join(MANIFEST);
            return Err(FileError::new(
                file,
                "there is no such file, so this is no project; `quoin new` makes one",
            ));
        }
        let manifest = json::read_versioned(MANIFEST, &source.read(MANIFEST)?)?;
        let mut opened = Opened { project: Self::default(), broken: Vec::new(), warnings: Vec::new() };
        Validator::new(MANIFEST, &mut opened.warnings).manifest(&manifest)?;
        opened.project.manifest = Arc::new(manifest);
        opened.project.screens =
            opened.documents(source, "screens", |validator, root| validator.screen(root))?;
        opened.project.styles =
            opened.documents(source, "styles", |validator, style| validator.style(style))?;
        if source.contains(STRINGS) {
            match source.read(STRINGS).and_then(|bytes| Strings::read(STRINGS, &bytes)) {
                Ok(strings) => opened.project.strings = Arc::new(strings),
                Err(error) => opened.broken.push(error),
            }
        }

        // A reference to a file that is not there is reported where it is used.
        let referenced = opened
            .project
            .font_files()
            .into_iter()
            .chain(opened.project.image_files())
            .chain(opened.project.glyph_images());
        let mut paths: BTreeSet<_> =
            referenced.filter(|path| source.contains(path)).map(str::to_owned).collect();
        // An atlas's pages lie beside it, wherever it is.
        for font in opened.project.font_files().into_iter().filter(|path| AtlasFont::is_description(path)) {
            let folder = font.rsplit_once('/').map_or("", |(folder, _)| folder);
            paths.extend(
                source.list(folder).unwrap_or_default().into_iter().filter(|path| Self::is_image(path)),
            );
        }
        paths.extend(source.list("fonts")?);
        paths.extend(source.list("images")?.into_iter().filter(|path| Self::is_image(path)));
        for path in paths {
            match source.read(&path) {
                Ok(bytes) => _ = Arc::make_mut(&mut opened.project.assets).insert(path, bytes),
                Err(error) => opened.broken.push(error),
            }
        }
        Ok(opened)
    }

    /// Whether a file's name says that it is an image which Quoin reads.
    pub fn is_image(path: impl AsRef<Path>) -> bool {
        let extension = path.as_ref().extension().unwrap_or_default();
        ["png", "jpg", "jpeg", "svg"].iter().any(|known| extension.eq_ignore_ascii_case(known))
    }

    /// The file that holds a screen.
    pub fn screen_file(name: &str) -> String {
        format!("screens/{name}.json")
    }

    /// The path of `name` when it is given from the folder of `file`.
    pub fn beside(file: &str, name: &str) -> String {
        let name = name.trim_start_matches("./");
        file.rsplit_once('/').map_or_else(|| name.to_owned(), |(folder, _)| format!("{folder}/{name}"))
    }

    /// The files that the font groups name.
    pub fn font_files(&self) -> BTreeSet<&str> {
        self.manifest.fonts.values().flat_map(|group| &group.files).map(|source| source.file()).collect()
    }

    /// The images that stand for characters.
    pub fn glyph_images(&self) -> BTreeSet<&str> {
        self.manifest
            .fonts
            .values()
            .flat_map(|group| group.glyphs.values())
            .filter_map(|glyph| glyph.image.as_deref())
            .collect()
    }

    /// The images that screens and styles name.
    pub fn image_files(&self) -> BTreeSet<&str> {
        let inline = self
            .screens
            .values()
            .flat_map(|root| root.descendants())
            .flat_map(|item| item.image.iter().chain(&item.mask))
            .map(String::as_str);
        let parts = self.styles.values().flat_map(|style| style.sections.values().flatten());
        let styled =
            parts.filter_map(|part| if let Part::Image(image) = part { Some(&*image.file) } else { None });
        inline.chain(styled).collect()
    }

    /// Every file in canonical form, by path.
    pub fn files(&self) -> BTreeMap<String, Bytes> {
        self.changes(None).into_iter().filter_map(|(path, bytes)| Some((path, bytes?))).collect()
    }

    /// The files that differ from those of `saved`: their new contents, or `None` for one that is gone.
    pub fn changes(&self, saved: Option<&Self>) -> BTreeMap<String, Option<Bytes>> {
        let empty = Self::default();
        let old = saved.unwrap_or(&empty);
        let mut changes = BTreeMap::new();
        if saved.is_none() || !same(&self.manifest, &old.manifest) {
            changes.insert(MANIFEST.to_owned(), Some(Bytes::new(json::write(&self.manifest))));
        }
        if !same(&self.strings, &old.strings) {
            changes.insert(STRINGS.to_owned(), Some(Bytes::new(self.strings.write())));
        }
        for (name, root) in differences(&self.screens, &old.screens, same) {
            changes.insert(Self::screen_file(name), root.map(|root| Bytes::new(json::write(root))));
        }
        for (name, style) in differences(&self.styles, &old.styles, same) {
            changes.insert(format!("styles/{name}.json"), style.map(|style| Bytes::new(json::write(style))));
        }
        for (path, bytes) in differences(&self.assets, &old.assets, Bytes::eq) {
            changes.insert(path.clone(), bytes.cloned());
        }
        changes
    }

    /// Writes the files that differ from `saved`, the project as `folder` holds it now, or every file
    /// if there is none. Either all of them change or none does.
    pub fn save(&self, folder: &Path, saved: Option<&Self>) -> Result<(), FileError> {
        save::commit(folder, &self.changes(saved))
    }
}

fn same<T: PartialEq>(a: &Arc<T>, b: &Arc<T>) -> bool {
    Arc::ptr_eq(a, b) || a == b
}

fn differences<'a, T>(
    new: &'a BTreeMap<String, T>,
    old: &'a BTreeMap<String, T>,
    same: impl Fn(&T, &T) -> bool,
) -> impl Iterator<Item = (&'a String, Option<&'a T>)> {
    let written = new.iter().filter(move |(name, value)| !old.get(*name).is_some_and(|old| same(old, value)));
    let removed = old.keys().filter(|name| !new.contains_key(*name));
    written.map(|(name, value)| (name, Some(value))).chain(removed.map(|name| (name, None)))
}

/// JSON Schemas for `quoin.json`, screens and styles, each with a name.
pub fn schemas() -> [(&'static str, Vec<u8>); 3] {
    [
        ("project", json::write(&schemars::schema_for!(Manifest))),
        ("screen", json::write(&schemars::schema_for!(Element))),
        ("style", json::write(&schemars::schema_for!(Style))),
    ]
}
