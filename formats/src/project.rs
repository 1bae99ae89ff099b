use std::{collections::BTreeMap, path::Path, sync::Arc};

use serde::Deserialize;
use serde_json::Value;

use crate::{
    Bytes, Element, FileError, Font, Manifest, Rare, Source, Strings, Style, assets, json,
    model::is_unset,
    parallel, sample_data,
    save::{self, ReadOnly},
    source::{check_path, files_under, folder_entries, source_folder},
    strings::match_string_columns,
    tokens,
    tokens::Tokens,
    validate::{Checked, Validator, check_element_count, check_file},
};

const DOCUMENTS_FOR_A_THREAD: usize = 16;
const ASSETS_FOR_A_THREAD: usize = 4;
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

    fn documents<T: Send + Sync>(
        &mut self,
        source: &Source,
        folder: &str,
        earlier: impl Fn(&str, &str) -> Option<Arc<T>>,
        read: impl Fn(&str, &[u8]) -> Result<T, FileError> + Sync,
        validate: fn(&mut Validator, &T) -> Checked,
    ) -> Result<BTreeMap<String, Arc<T>>, FileError> {
        let (mut documents, mut unread) = (BTreeMap::new(), Vec::new());
        for path in files_under(source, folder)? {
            let Some((name, extension)) = path[folder.len() + 1..].rsplit_once('.') else { continue };
            if extension != "json" {
                if extension.eq_ignore_ascii_case("json") {
                    self.broken.push(FileError::new(&path, "its name must end in .json, in lower case"));
                } else if path.ends_with(".json.txt") {
                    self.warnings.push(FileError::new(&path, "is passed over; take .txt off its name"));
                }
                continue;
            }
            match earlier(&path, name) {
                Some(document) => _ = documents.insert(name.to_owned(), document),
                None => unread.push((name.to_owned(), path)),
            }
        }
        let results = parallel::map(&unread, DOCUMENTS_FOR_A_THREAD, |(_, path)| {
            let mut warnings = Vec::new();
            let document = source.read(path).and_then(|bytes| read(path, &bytes)).and_then(|document| {
                check_file(path, &mut warnings, |validator| validate(validator, &document)).map(|()| document)
            });
            (document.map(Arc::new), warnings)
        });
        for ((name, _), (document, warnings)) in unread.into_iter().zip(results) {
            self.warnings.extend(warnings);
            match document {
                Ok(document) => _ = documents.insert(name, document),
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
        Self::open_after(source, &Self::default(), &|_| false)
    }

    /// The same, taking over from `earlier` each file for which `is_unchanged` holds.
    pub(crate) fn open_after(
        source: &Source,
        earlier: &Self,
        is_unchanged: &dyn Fn(&str) -> bool,
    ) -> Result<Opened, FileError> {
        // A reader would otherwise see half a save, or finish one that is still running.
        let _turn = source_folder(source).and_then(crate::lock::lock);
        let warnings = source_folder(source).map_or(Ok(Vec::new()), save::finish)?;
        if let Some(error) = miscased(source, &[MANIFEST]).pop() {
            return Err(error);
        }
        if !source.contains(MANIFEST) {
            return Err(no_project(source));
        }
        let has_same_settings = is_unchanged(MANIFEST);
        let manifest = match has_same_settings {
            true => earlier.manifest.clone(),
            false => Arc::new(read_manifest(&source.read(MANIFEST)?)?),
        };
        let broken = miscased(source, &[STRINGS, "screens/", "components/", "styles/", "data/"]);
        let mut opened = Opened { project: Self::default(), broken, warnings };
        check_file(MANIFEST, &mut opened.warnings, |validator| validator.manifest(&manifest))?;
        opened.project.manifest = manifest.clone();
        let tree = |file: &str, bytes: &[u8]| {
            check_element_count(file, bytes)?;
            let mut root = tokens::read(file, bytes, Tokens::of(&manifest, None))?;
            share_fonts(&mut root, &mut Vec::new());
            Ok(root)
        };
        let style = |file: &str, bytes: &[u8]| tokens::read(file, bytes, Tokens::of(&manifest, None));
        let data = |file: &str, bytes: &[u8]| {
            json::read(file, bytes).and_then(|data| sample_data::written_out(file, &data).map(|_| data))
        };
        // Tokens are put in, and columns are matched to locales, as a file is read.
        let is_current = |path: &str| has_same_settings && is_unchanged(path);
        let screens = taken_over(&earlier.screens, &is_current);
        opened.project.screens = opened.documents(source, "screens", screens, tree, Validator::tree)?;
        let components = taken_over(&earlier.components, &is_current);
        opened.project.components =
            opened.documents(source, "components", components, tree, Validator::tree)?;
        let styles = taken_over(&earlier.styles, &is_current);
        opened.project.styles = opened.documents(source, "styles", styles, style, Validator::style)?;
        let sets = taken_over(&earlier.data, &is_current);
        opened.project.data = opened.documents(source, "data", sets, data, |_, _| Ok(()))?;
        if is_current(STRINGS) {
            opened.project.strings = earlier.strings.clone();
        } else if source.contains(STRINGS) {
            match source.read(STRINGS).and_then(|bytes| Strings::read(STRINGS, &bytes)) {
                Ok(strings) => opened.project.strings = Arc::new(strings),
                Err(error) => opened.broken.push(error),
            }
            match_string_columns(&mut opened.project);
        }

        let (kept, unread): (Vec<_>, Vec<_>) = assets::paths(source, &opened.project)?
            .into_iter()
            .partition(|path| earlier.assets.contains_key(path) && is_unchanged(path));
        let assets = Arc::make_mut(&mut opened.project.assets);
        assets.extend(kept.into_iter().map(|path| (path.clone(), earlier.assets[&path].clone())));
        let results = parallel::map(&unread, ASSETS_FOR_A_THREAD, |path| source.read(path));
        for (path, result) in unread.into_iter().zip(results) {
            match result {
                Ok(bytes) => _ = assets.insert(path, bytes),
                Err(error) => opened.broken.push(error),
            }
        }
        Ok(opened)
    }

    /// Every element of every screen and component, as their files have them.
    pub fn elements(&self) -> impl Iterator<Item = &Element> {
        self.screens.values().chain(self.components.values()).flat_map(|root| root.descendants())
    }

    /// Every file in canonical form, by path.
    pub fn files(&self) -> BTreeMap<String, Bytes> {
        changed_files(self, None).into_iter().filter_map(|(path, bytes)| Some((path, bytes?))).collect()
    }

    /// Writes the files that differ from `saved`, the project as `folder` holds it now, or every file
    /// if there is none. Either all of them change or none does, and a read-only file stops the save.
    pub fn save(&self, folder: &Path, saved: Option<&Self>) -> Result<(), FileError> {
        save_with(self, folder, saved, ReadOnly::Refuse)
    }
}

/// Gives the earlier document of a path and a name, if that is still current.
fn taken_over<'a, T>(
    earlier: &'a BTreeMap<String, Arc<T>>,
    is_current: &'a dyn Fn(&str) -> bool,
) -> impl Fn(&str, &str) -> Option<Arc<T>> + 'a {
    |path, name| earlier.get(name).filter(|_| is_current(path)).cloned()
}

/// The script that answers for the game in Play. It does not ship.
pub const STAND_INS: &str = "scripts/stand_ins.lua";

/// Whether a file's name says that it is a script.
pub fn is_script(path: &str) -> bool {
    Path::new(path).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("lua"))
}

/// The file that holds a screen.
pub fn screen_file(name: &str) -> String {
    format!("screens/{name}.json")
}

/// The path of `name` when it is given from the folder of `file`.
pub fn path_beside(file: &str, name: &str) -> String {
    let name = name.trim_start_matches("./");
    file.rsplit_once('/').map_or_else(|| name.to_owned(), |(folder, _)| format!("{folder}/{name}"))
}

/// The files that differ from those of `saved`: their new contents, or `None` for one that is gone.
pub fn changed_files(project: &Project, saved: Option<&Project>) -> BTreeMap<String, Option<Bytes>> {
    let empty = Project::default();
    let old = saved.unwrap_or(&empty);
    let mut changes = BTreeMap::new();
    if saved.is_none() || !same(&project.manifest, &old.manifest) {
        changes.insert(
            MANIFEST.to_owned(),
            Some(Bytes::new(json::write(&tokens::restore_tokens(&*project.manifest)))),
        );
    }
    if !same(&project.strings, &old.strings) {
        changes.insert(STRINGS.to_owned(), Some(Bytes::new(project.strings.write())));
    }
    for (name, root) in differences(&project.screens, &old.screens, same) {
        changes.insert(screen_file(name), root.map(written));
    }
    for (name, root) in differences(&project.components, &old.components, same) {
        changes.insert(format!("components/{name}.json"), root.map(written));
    }
    for (name, data) in differences(&project.data, &old.data, same) {
        changes.insert(format!("data/{name}.json"), data.map(|data| Bytes::new(json::write(data))));
    }
    for (name, style) in differences(&project.styles, &old.styles, same) {
        changes.insert(format!("styles/{name}.json"), style.map(written));
    }
    for (path, bytes) in differences(&project.assets, &old.assets, Bytes::eq) {
        changes.insert(path.clone(), bytes.cloned());
    }
    changes
}

/// A project as it would open with some files written, and those that are `None` removed.
pub fn with_files(
    project: &Project,
    changes: &BTreeMap<String, Option<Bytes>>,
) -> Result<Project, FileError> {
    let mut files = project.files();
    for (path, bytes) in changes {
        check_path(path)?;
        files.remove(path);
        files.extend(bytes.clone().map(|bytes| (path.clone(), bytes)));
    }
    let is_unchanged = |path: &str| !changes.contains_key(path);
    let mut changed = Project::open_after(&Source::memory(files), project, &is_unchanged)?.whole()?;
    // An asset that nothing names any more was not removed, so a save must not delete it.
    let kept = project.assets.iter().filter(|(path, _)| is_unchanged(path));
    Arc::make_mut(&mut changed.assets).extend(kept.map(|(path, bytes)| (path.clone(), bytes.clone())));
    Ok(changed)
}

/// As [`Project::save`], with a choice about read-only files.
pub fn save_with(
    project: &Project,
    folder: &Path,
    saved: Option<&Project>,
    read_only: ReadOnly,
) -> Result<(), FileError> {
    save::save_files(folder, &changed_files(project, saved), read_only)
}

/// Has labels that are set alike share one font, which is a quarter of a label's memory.
fn share_fonts(element: &mut Element, recent: &mut Vec<Rare<Font>>) {
    const MOST_COMPARED: usize = 8;
    if !is_unset(&element.font) {
        match recent.iter().rev().take(MOST_COMPARED).find(|font| **font == element.font) {
            Some(font) => element.font = font.clone(),
            None => recent.push(element.font.clone()),
        }
    }
    for child in &mut element.children {
        share_fonts(Arc::make_mut(child), recent);
    }
}

fn no_project(source: &Source) -> FileError {
    let root = source_folder(source).unwrap_or(Path::new(""));
    let inner =
        folder_entries(source, "").into_iter().find(|entry| source.contains(&format!("{entry}{MANIFEST}")));
    let cure = match inner {
        Some(inner) if source_folder(source).is_none() => {
            format!("the archive holds several; unpack it, and open one such as {inner}")
        }
        Some(inner) => format!("there is one in {inner}"),
        None if source_folder(source).is_some() && root.join("..").join(MANIFEST).is_file() => {
            "the folder above is one".into()
        }
        None => "`quoin new` makes one".into(),
    };
    FileError::new(root.join(MANIFEST), format!("there is no such file, so this is no project; {cure}"))
}

/// Names that would be passed over for their case, or for the `.txt` that an editor added.
fn miscased(source: &Source, known: &[&str]) -> Vec<FileError> {
    let entries = folder_entries(source, "");
    let absent = known.iter().copied().filter(|name| !entries.iter().any(|entry| entry == name));
    let error = |name: &str| {
        let entry = entries.iter().find(|entry| entry.trim_end_matches(".txt").eq_ignore_ascii_case(name))?;
        // A folder with no documents in it is someone else's.
        let holds_documents =
            |folder| folder_entries(source, folder).iter().any(|file| file.ends_with(".json"));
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
    json::check_format(MANIFEST, bytes, crate::FORMAT)?;
    let head = Manifest { tokens: json::read::<Head>(MANIFEST, bytes)?.tokens, ..Manifest::default() };
    tokens::read(MANIFEST, bytes, Tokens::of(&head, None))
}

fn written<T: tokens::Document>(document: &Arc<T>) -> Bytes {
    Bytes::new(json::write(&tokens::restore_tokens(&**document)))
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
