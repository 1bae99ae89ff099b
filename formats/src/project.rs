use std::{collections::BTreeMap, path::Path, sync::Arc};

use serde::Deserialize;
use serde_json::Value;

use crate::{
    Bytes, Element, FileError, Manifest, Source, Strings, Style, assets, json, replace, sample_data,
    save::{self, ReadOnly},
    tokens,
    validate::{Validator, check_element_count},
};

pub(crate) const MANIFEST: &str = "quoin.json";
pub(crate) const STRINGS: &str = "strings.csv";

/// Everything in a project's folder.
///
/// Its parts are shared, so a copy is cheap and makes a good snapshot for undo or for a worker.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Project {
    /// The settings.
    pub manifest: Arc<Manifest>,
    /// Each screen's root, by the name of its file under `screens/`.
    pub screens: BTreeMap<String, Arc<Element>>,
    /// Each component's root, by the name of its file under `components/`.
    pub components: BTreeMap<String, Arc<Element>>,
    /// Each set of sample data, by the name of its file under `data/`.
    pub data: BTreeMap<String, Arc<Value>>,
    /// Each style, by the name of its file under `styles/`.
    pub styles: BTreeMap<String, Arc<Style>>,
    /// The string table.
    pub strings: Arc<Strings>,
    /// Fonts, their licences, images and scripts, by path.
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

    fn documents<T>(
        &mut self,
        source: &Source,
        folder: &str,
        read: impl Fn(&str, &[u8]) -> Result<T, FileError>,
        validate: impl Fn(&mut Validator<'_>, &T) -> Result<(), FileError>,
    ) -> Result<BTreeMap<String, Arc<T>>, FileError> {
        let mut documents = BTreeMap::new();
        for path in source.list(folder)? {
            let Some((name, extension)) = path[folder.len() + 1..].rsplit_once('.') else { continue };
            if extension != "json" {
                if extension.eq_ignore_ascii_case("json") {
                    self.broken.push(FileError::new(&path, "its name must end in .json, in lower case"));
                } else if path.ends_with(".json.txt") {
                    self.warnings.push(FileError::new(&path, "is passed over; take .txt off its name"));
                }
                continue;
            }
            let document = source.read(&path).and_then(|bytes| read(&path, &bytes)).and_then(|document| {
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
        // A reader would otherwise see half a save, or finish one that is still running.
        let _turn = source.root().and_then(replace::lock);
        let warnings = source.root().map_or(Ok(Vec::new()), save::finish)?;
        if let Some(error) = miscased(source, &[MANIFEST]).pop() {
            return Err(error);
        }
        if !source.contains(MANIFEST) {
            return Err(no_project(source));
        }
        let manifest = Arc::new(read_manifest(&source.read(MANIFEST)?)?);
        let broken = miscased(source, &[STRINGS, "screens/", "components/", "styles/", "data/"]);
        let mut opened = Opened { project: Self::default(), broken, warnings };
        Validator::new(MANIFEST, &mut opened.warnings).manifest(&manifest)?;
        opened.project.manifest = manifest.clone();
        let tree = |file: &str, bytes: &[u8]| {
            check_element_count(file, bytes)
                .and_then(|()| tokens::read(file, bytes, manifest.tokens_in(None)))
        };
        let style = |file: &str, bytes: &[u8]| tokens::read(file, bytes, manifest.tokens_in(None));
        let data = |file: &str, bytes: &[u8]| {
            json::read(file, bytes).and_then(|data| sample_data::written_out(file, &data).map(|_| data))
        };
        opened.project.screens =
            opened.documents(source, "screens", tree, |validator, root| validator.screen(root))?;
        opened.project.components =
            opened.documents(source, "components", tree, |validator, root| validator.screen(root))?;
        opened.project.styles =
            opened.documents(source, "styles", style, |validator, style| validator.style(style))?;
        opened.project.data = opened.documents(source, "data", data, |_, _| Ok(()))?;
        if source.contains(STRINGS) {
            match source.read(STRINGS).and_then(|bytes| Strings::read(STRINGS, &bytes)) {
                Ok(strings) => opened.project.strings = Arc::new(strings),
                Err(error) => opened.broken.push(error),
            }
            opened.project.match_string_columns();
        }

        for path in assets::paths(source, &opened.project)? {
            match source.read(&path) {
                Ok(bytes) => _ = Arc::make_mut(&mut opened.project.assets).insert(path, bytes),
                Err(error) => opened.broken.push(error),
            }
        }
        Ok(opened)
    }

    /// Whether a file's name says that it is an image which Quoin reads.
    #[doc(hidden)]
    pub fn is_image(path: impl AsRef<Path>) -> bool {
        let extension = path.as_ref().extension().unwrap_or_default();
        ["png", "jpg", "jpeg", "svg"].iter().any(|known| extension.eq_ignore_ascii_case(known))
    }

    /// Whether a file's name says that it is a script.
    #[doc(hidden)]
    pub fn is_script(path: &str) -> bool {
        Path::new(path).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("lua"))
    }

    /// Every element of every screen and component, as their files have them.
    pub fn elements(&self) -> impl Iterator<Item = &Element> {
        self.screens.values().chain(self.components.values()).flat_map(|root| root.descendants())
    }

    /// The file that holds a screen.
    #[doc(hidden)]
    pub fn screen_file(name: &str) -> String {
        format!("screens/{name}.json")
    }

    /// The path of `name` when it is given from the folder of `file`.
    #[doc(hidden)]
    pub fn beside(file: &str, name: &str) -> String {
        let name = name.trim_start_matches("./");
        file.rsplit_once('/').map_or_else(|| name.to_owned(), |(folder, _)| format!("{folder}/{name}"))
    }

    /// Every file in canonical form, by path.
    pub fn files(&self) -> BTreeMap<String, Bytes> {
        self.changes(None).into_iter().filter_map(|(path, bytes)| Some((path, bytes?))).collect()
    }

    /// The files that differ from those of `saved`: their new contents, or `None` for one that is gone.
    #[doc(hidden)]
    pub fn changes(&self, saved: Option<&Self>) -> BTreeMap<String, Option<Bytes>> {
        let empty = Self::default();
        let old = saved.unwrap_or(&empty);
        let mut changes = BTreeMap::new();
        if saved.is_none() || !same(&self.manifest, &old.manifest) {
            changes.insert(
                MANIFEST.to_owned(),
                Some(Bytes::new(json::write(&tokens::lowered(&*self.manifest)))),
            );
        }
        if !same(&self.strings, &old.strings) {
            changes.insert(STRINGS.to_owned(), Some(Bytes::new(self.strings.write())));
        }
        for (name, root) in differences(&self.screens, &old.screens, same) {
            changes.insert(Self::screen_file(name), root.map(written));
        }
        for (name, root) in differences(&self.components, &old.components, same) {
            changes.insert(format!("components/{name}.json"), root.map(written));
        }
        for (name, data) in differences(&self.data, &old.data, same) {
            changes.insert(format!("data/{name}.json"), data.map(|data| Bytes::new(json::write(data))));
        }
        for (name, style) in differences(&self.styles, &old.styles, same) {
            changes.insert(format!("styles/{name}.json"), style.map(written));
        }
        for (path, bytes) in differences(&self.assets, &old.assets, Bytes::eq) {
            changes.insert(path.clone(), bytes.cloned());
        }
        changes
    }

    /// Writes the files that differ from `saved`, the project as `folder` holds it now, or every file
    /// if there is none. Either all of them change or none does, and a read-only file stops the save.
    pub fn save(&self, folder: &Path, saved: Option<&Self>) -> Result<(), FileError> {
        self.save_with(folder, saved, ReadOnly::Refuse)
    }

    /// As [`Self::save`], with a choice about read-only files.
    #[doc(hidden)]
    pub fn save_with(
        &self,
        folder: &Path,
        saved: Option<&Self>,
        read_only: ReadOnly,
    ) -> Result<(), FileError> {
        save::commit(folder, &self.changes(saved), read_only)
    }
}

fn no_project(source: &Source) -> FileError {
    let root = source.root().unwrap_or(Path::new(""));
    let inner = source.entries("").into_iter().find(|entry| source.contains(&format!("{entry}{MANIFEST}")));
    let cure = match inner {
        Some(inner) if source.root().is_none() => {
            format!("the archive holds several; unpack it, and open one such as {inner}")
        }
        Some(inner) => format!("there is one in {inner}"),
        None if source.root().is_some() && root.join("..").join(MANIFEST).is_file() => {
            "the folder above is one".into()
        }
        None => "`quoin new` makes one".into(),
    };
    FileError::new(root.join(MANIFEST), format!("there is no such file, so this is no project; {cure}"))
}

/// Names that would be passed over for their case, or for the `.txt` that an editor added.
fn miscased(source: &Source, known: &[&str]) -> Vec<FileError> {
    let entries = source.entries("");
    let absent = known.iter().copied().filter(|name| !entries.iter().any(|entry| entry == name));
    let error = |name: &str| {
        let entry = entries.iter().find(|entry| entry.trim_end_matches(".txt").eq_ignore_ascii_case(name))?;
        // A folder with no documents in it is someone else's.
        let holds_documents = |folder| source.entries(folder).iter().any(|file| file.ends_with(".json"));
        let is_ours = entry.strip_suffix('/').is_none_or(holds_documents);
        is_ours.then(|| FileError::new(entry, format!("its name must be {name}, in lower case")))
    };
    absent.filter_map(error).collect()
}

/// Its text styles may use the tokens that it defines.
fn read_manifest(bytes: &[u8]) -> Result<Manifest, FileError> {
    #[derive(Deserialize)]
    struct Head {
        #[serde(default)]
        tokens: BTreeMap<String, Value>,
    }
    json::check_format(MANIFEST, bytes)?;
    let head = Manifest { tokens: json::read::<Head>(MANIFEST, bytes)?.tokens, ..Manifest::default() };
    tokens::read(MANIFEST, bytes, head.tokens_in(None))
}

fn written<T: tokens::Document>(document: &Arc<T>) -> Bytes {
    Bytes::new(json::write(&tokens::lowered(&**document)))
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

/// JSON Schemas for `quoin.json`, screens (which components share) and styles, each with a name.
pub fn schemas() -> [(&'static str, Vec<u8>); 3] {
    [
        ("project", json::write(&schemars::schema_for!(Manifest))),
        ("screen", json::write(&schemars::schema_for!(Element))),
        ("style", json::write(&schemars::schema_for!(Style))),
    ]
}
