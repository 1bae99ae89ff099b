//! Gathers the files of a project, and the warnings about what could not be imported.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    path::Path,
    sync::Arc,
};

use quoin_formats::{
    Bytes, FileError, Project, Source, Strings,
    internal::{NameKind, count, kit},
    make,
};
use serde_json::{Value, json};

use crate::{
    names::{Names, file_name},
    update::Record,
};

/// What an import made.
#[derive(Clone)]
pub struct Imported {
    /// It is not on disk yet.
    pub project: Project,
    /// What was missing, unknown or bad, each with its file and line.
    pub warnings: Vec<FileError>,
    /// The families of fonts that were not found, each with the styles that are wanted of it.
    pub missing_fonts: BTreeMap<String, BTreeSet<String>>,
    pub(crate) origin: Origin,
}

/// Where an import came from, which lets a later one find what it made.
#[derive(Clone, Default)]
pub(crate) struct Origin {
    /// The file's name, without its folder.
    pub file: String,
    /// Whether its ids are particular enough to know the design by, whatever its file is called.
    pub is_known_by_ids: bool,
    /// What each named thing is in the design. One that is not listed is known by its name.
    pub identities: HashMap<(NameKind, String), String>,
    pub font_choices: BTreeMap<String, String>,
}

impl Imported {
    /// The project with the record that lets the same design be imported into it again.
    pub fn into_project(self) -> Project {
        let Self { mut project, origin, .. } = self;
        let name = Record::free_name(&origin.file, &project);
        Record::new(&origin, &project, &HashMap::new()).store(&name, &mut project);
        project
    }

    /// How much it holds, in words.
    pub fn summary(&self) -> String {
        format!(
            "{}, {} and {}, with {}",
            count(self.project.screens.len(), "screen"),
            count(self.project.components.len(), "component"),
            count(self.project.styles.len(), "style"),
            count(self.warnings.len() + self.missing_fonts.len(), "warning")
        )
    }

    /// Whether the font that was chosen in place of a family was needed.
    pub fn uses_choice_for(&self, family: &str) -> bool {
        self.origin.font_choices.keys().any(|own| quoin_text::internal::same_name(own, family))
    }
}

/// A project while an importer writes it.
pub struct ProjectBuilder {
    /// What `quoin.json` is to hold. It starts with the format, and with the input's name.
    pub manifest: Value,
    /// What `strings.csv` is to hold.
    pub strings: Strings,
    pub(crate) origin: Origin,
    pub(crate) missing_fonts: BTreeMap<String, BTreeSet<String>>,
    files: BTreeMap<String, Bytes>,
    warnings: Vec<FileError>,
    warned: HashSet<String>,
    names: Names,
    /// The name of each document, by its folder and its contents.
    documents: HashMap<(&'static str, String), String>,
}

impl ProjectBuilder {
    /// An empty project that is named after the input.
    pub fn new(input: &Path) -> Self {
        let mut names = Names::default();
        // A style with a kind's name would skin every widget of that kind.
        for style in kit::styles().keys() {
            names.unused(&format!("styles/{}", style.trim_start_matches('@')));
        }
        // Nor may a token of the design's recolour the kit.
        for token in kit::tokens().keys() {
            names.unused(&format!("tokens/{token}"));
        }
        let input = std::path::absolute(input).unwrap_or_default();
        let name = input.file_stem().unwrap_or_default().to_string_lossy();
        Self {
            manifest: json!({ "format": quoin_formats::FORMAT, "name": name }),
            strings: Strings::default(),
            origin: Origin {
                file: input.file_name().unwrap_or_default().to_string_lossy().into_owned(),
                ..Origin::default()
            },
            missing_fonts: BTreeMap::new(),
            files: BTreeMap::new(),
            warnings: Vec::new(),
            warned: HashSet::new(),
            names,
            documents: HashMap::new(),
        }
    }

    /// Adds a warning, unless the same one has been given.
    pub fn warn(&mut self, warning: FileError) {
        if self.warned.insert(warning.to_string()) {
            self.warnings.push(warning);
        }
    }

    /// Warns of a file that cannot be read.
    pub fn skip(&mut self, mut error: FileError) {
        error.cause += "; until then it is left out";
        self.warn(error);
    }

    /// Writes a file, by its path in the project.
    pub fn put(&mut self, path: String, contents: impl AsRef<[u8]> + Send + Sync + 'static) {
        self.files.insert(path, Bytes::new(contents));
    }

    /// A file that has been written.
    pub fn file(&self, path: &str) -> Option<&Bytes> {
        self.files.get(path)
    }

    /// A name like `wanted` that every file system takes, and that nothing else in the folder was given.
    pub fn unused_name(&mut self, folder: &str, wanted: &str) -> String {
        self.names.unused(&format!("{folder}/{}", file_name(wanted)))[folder.len() + 1..].to_owned()
    }

    /// Says what a named thing is in the design, so that it stays the same thing when either side renames it.
    pub fn identify(&mut self, kind: NameKind, name: &str, identity: impl ToString) {
        self.origin.identities.insert((kind, name.to_owned()), identity.to_string());
    }

    /// Writes a screen, a component or a style unless the folder has its like, and returns the name of whichever
    /// stands.
    pub fn document(&mut self, folder: &'static str, wanted: &str, contents: &Value) -> String {
        let key = (folder, contents.to_string());
        if !self.documents.contains_key(&key) {
            let name = self.unused_name(folder, wanted);
            self.put(format!("{folder}/{name}.json"), key.1.clone());
            self.documents.insert(key.clone(), name);
        }
        self.documents[&key].clone()
    }

    /// Opens the files as any project's are, so that an importer cannot make what Quoin would refuse.
    pub fn finish(mut self) -> Result<Imported, FileError> {
        self.put("quoin.json".into(), self.manifest.to_string());
        let mut opened = Project::open(&Source::memory(self.files))?;
        self.warnings.append(&mut opened.warnings);
        let project = make!(Project { strings: Arc::new(self.strings), ..opened.whole()? });
        Ok(Imported {
            project,
            warnings: self.warnings,
            missing_fonts: self.missing_fonts,
            origin: self.origin,
        })
    }
}
