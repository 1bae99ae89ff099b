//! What an import brought, kept in the project so that the next one can tell who has changed what.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    path::Path,
    sync::Arc,
};

use quoin_formats::{
    Bytes, FileError, Project, Source,
    internal::{IMPORT_RECORDS, NameKind, read_json, write_json},
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    builder::Origin,
    names::{Names, file_name, snake_case},
};
use quoin_merge::named::{self, Name};

/// What `imports/NAME.json` holds.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// The name of the file that was imported.
    pub file: String,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub font_choices: BTreeMap<String, String>,
    /// The project's name for each thing of the design, by its kind and its identity there.
    pub names: BTreeMap<NameKind, BTreeMap<String, String>>,
    /// A checksum of each image, font and script, by its path.
    assets: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    strings: String,
    /// Each file of JSON as the import made it, by its path.
    documents: BTreeMap<String, Value>,
}

fn checksum(bytes: &[u8]) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(bytes))
}

fn path_of(name: &str) -> String {
    format!("{IMPORT_RECORDS}/{name}.json")
}

fn unusable(name: &str, cause: &str) -> FileError {
    FileError::new(path_of(name), format!("{cause}; restore this record, or delete it to import afresh"))
}

impl Record {
    /// `design` has the project's names by now, and `renamed` says which of those the importer did not give.
    pub fn new(origin: &Origin, design: &Project, renamed: &HashMap<Name, String>) -> Self {
        let mut record =
            Self { file: origin.file.clone(), font_choices: origin.font_choices.clone(), ..Self::default() };
        let own_names: HashMap<_, _> = renamed.iter().map(|((kind, own), new)| ((*kind, new), own)).collect();
        for (kind, name) in named::all(design) {
            let own = own_names.get(&(kind, &name)).map_or(&name, |own| *own).clone();
            let identity = origin.identities.get(&(kind, own.clone())).cloned().unwrap_or(own);
            record.names.entry(kind).or_default().insert(identity, name);
        }
        for (path, bytes) in design.files() {
            if design.assets.contains_key(&path) {
                record.assets.insert(path, checksum(&bytes));
            } else if let Ok(document) = read_json(&path, &bytes) {
                record.documents.insert(path, document);
            } else if design.strings.keys().next().is_some() {
                record.strings = String::from_utf8_lossy(&bytes).into_owned();
            }
        }
        record
    }

    /// A project's records, by name.
    pub fn all(project: &Project) -> Result<BTreeMap<String, Self>, FileError> {
        let read = |(path, bytes): (&String, &Bytes)| {
            let name = path.strip_prefix(IMPORT_RECORDS)?.strip_prefix('/')?.strip_suffix(".json")?;
            Some(
                read_json(path, bytes)
                    .map(|record| (name.to_owned(), record))
                    .map_err(|error| unusable(name, &error.cause)),
            )
        };
        project.assets.iter().filter_map(read).collect()
    }

    /// A name for the record of a file, which none of the project's has.
    pub fn free_name(file: &str, project: &Project) -> String {
        let stem = file_name(&snake_case(&Path::new(file).file_stem().unwrap_or_default().to_string_lossy()));
        let mut names = Names::default();
        std::iter::repeat_with(|| names.unused(&stem))
            .find(|name| !project.assets.contains_key(&path_of(name)))
            .unwrap_or(stem.clone())
    }

    pub fn store(&self, name: &str, project: &mut Project) {
        Arc::make_mut(&mut project.assets).insert(path_of(name), Bytes::new(write_json(self)));
    }

    /// The design as it was imported. Each asset comes from whichever project still has it, or else is its checksum.
    pub fn design(&self, name: &str, holders: [&Project; 2]) -> Result<Project, FileError> {
        let documents = self.documents.iter().map(|(path, document)| (path.clone(), document.to_string()));
        let files = documents.chain([("strings.csv".to_owned(), self.strings.clone())]);
        let opened = Project::open(&Source::memory(files)).and_then(|opened| opened.whole());
        let mut design = opened.map_err(|error| unusable(name, &error.to_string()))?;
        let known: HashMap<_, _> = holders
            .iter()
            .flat_map(|project| project.assets.values())
            .map(|bytes| (checksum(bytes), bytes))
            .collect();
        let contents =
            |sum: &String| known.get(sum).map_or_else(|| Bytes::new(sum.clone()), |bytes| (*bytes).clone());
        design.assets =
            Arc::new(self.assets.iter().map(|(path, sum)| (path.clone(), contents(sum))).collect());
        Ok(design)
    }

    /// Whether an import is of a later version of the same design. The larger the number, the likelier.
    pub fn likeness(&self, origin: &Origin, design: &Project) -> Option<usize> {
        let mut recorded = HashSet::new();
        let mut pending: Vec<_> = self.documents.values().collect();
        while let Some(element) = pending.pop() {
            recorded.extend(element["id"].as_str().map(|id| (id, element["name"].as_str().unwrap_or(id))));
            pending.extend(element["children"].as_array().into_iter().flatten());
        }
        let elements: HashSet<_> =
            design.elements().map(|element| (element.id.as_str(), element.name())).collect();
        let shared = elements.intersection(&recorded).count();
        if self.file == origin.file {
            return (shared > 0).then_some(usize::MAX);
        }
        let is_mostly_shared = 2 * shared > recorded.len().max(elements.len());
        let may_be_renamed =
            origin.is_known_by_ids || without_version(&self.file) == without_version(&origin.file);
        (is_mostly_shared && may_be_renamed).then_some(shared)
    }
}

/// `Menu v2 (1).psd` and `menu_final.psd` both give `menu psd`.
fn without_version(file: &str) -> Vec<String> {
    let is_version = |word: &str| {
        let is_numbered = word.strip_prefix('v').is_some_and(|number| number.parse::<u32>().is_ok());
        is_numbered || ["copy", "final", "new", "old"].contains(&word)
    };
    // A number alone tells designs apart, as in `level_2`, unless it is in brackets.
    let file: String = file.split(['(', ')']).filter(|part| part.parse::<u32>().is_err()).collect();
    snake_case(&file).split('_').filter(|word| !is_version(word)).map(str::to_owned).collect()
}
