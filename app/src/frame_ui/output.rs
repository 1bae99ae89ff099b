//! The project's files as they are gathered, and the warnings. Values are read through here, so a bad one warns.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    ops::RangeInclusive,
};

use quoin_formats::{Bytes, Color, FileError, Strings, kit, limits};
use serde_json::Value;

use super::{Dialect, assets::Assets, files::Files, xml::Node};

pub const LENGTHS: RangeInclusive<f64> = -limits::COORDINATE as f64 / 2.0..=limits::COORDINATE as f64 / 2.0;
pub const SIZES: RangeInclusive<f64> = 0.0..=limits::COORDINATE as f64 / 2.0;
/// Letters of a name that go into the name of a file.
const LONGEST_NAME: usize = 60;

pub struct Output {
    pub files: Files,
    pub dialect: Dialect,
    pub strings: Strings,
    /// Each key's text in the first locale, as Frame UI spells it.
    pub wordings: HashMap<String, String>,
    pub assets: Assets,
    pub written: BTreeMap<String, Bytes>,
    pub warnings: Vec<FileError>,
    warned: HashSet<String>,
    names: Names,
    /// The name of each document, by its folder and its contents.
    documents: HashMap<(&'static str, String), String>,
}

/// Gives out names that differ by more than their letter case.
#[derive(Default)]
pub struct Names(HashMap<String, usize>);

impl Names {
    pub fn unused(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while self.0.contains_key(&name.to_lowercase()) {
            let count = self.0.entry(wanted.to_lowercase()).or_insert(1);
            *count += 1;
            name = format!("{wanted}_{count}");
        }
        self.0.insert(name.to_lowercase(), 1);
        name
    }
}

/// A name that every file system takes.
pub fn file_name(name: &str) -> String {
    let short: String = name.trim_matches(['.', ' ']).chars().take(LONGEST_NAME).collect();
    quoin_formats::file_name::portable(&short.replace('@', "_"))
}

/// A step of a copied file's path. One that is cut short ends in a hash of the whole, so that two stay apart.
pub fn path_step(name: &str) -> String {
    if name.chars().count() <= LONGEST_NAME {
        return file_name(name);
    }
    // FNV-1a, since the standard hasher may change between releases.
    let hash =
        name.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    format!("{}_{hash:08x}", file_name(name))
}

/// AARRGGBB.
pub fn color(text: &str) -> Option<Color> {
    let is_hex = text.len() == 8 && text.bytes().all(|digit| digit.is_ascii_hexdigit());
    u32::from_str_radix(text, 16).ok().filter(|_| is_hex).map(|argb| Color(argb.rotate_left(8).to_be_bytes()))
}

impl Output {
    pub fn new(files: Files, dialect: Dialect) -> Self {
        let mut names = Names::default();
        // A style with a kind's name would skin every widget of that kind.
        kit::styles().keys().for_each(|kind| _ = names.unused(&format!("styles/{}", &kind[1..])));
        Self {
            files,
            dialect,
            names,
            strings: Strings::default(),
            wordings: HashMap::new(),
            assets: Assets::default(),
            written: BTreeMap::new(),
            warnings: Vec::new(),
            warned: HashSet::new(),
            documents: HashMap::new(),
        }
    }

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

    pub fn put(&mut self, path: String, contents: impl AsRef<[u8]> + Send + Sync + 'static) {
        self.written.insert(path, Bytes::new(contents));
    }

    pub fn unused_name(&mut self, folder: &str, wanted: &str) -> String {
        self.names.unused(&format!("{folder}/{}", file_name(wanted)))[folder.len() + 1..].to_owned()
    }

    /// Writes a document unless its like is there, and returns the name of whichever stands.
    pub fn document(&mut self, folder: &'static str, wanted: &str, contents: &Value) -> String {
        let key = (folder, contents.to_string());
        if !self.documents.contains_key(&key) {
            let name = self.unused_name(folder, wanted);
            self.put(format!("{folder}/{name}.json"), key.1.clone());
            self.documents.insert(key.clone(), name);
        }
        self.documents[&key].clone()
    }

    /// An attribute's value, if it has one that can be read.
    pub fn read<T>(
        &mut self,
        node: &Node,
        attribute: &str,
        expected: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Option<T> {
        let text = node.name(attribute)?;
        let value = parse(text);
        if value.is_none() {
            let name = node.get("name").filter(|_| attribute == "value").unwrap_or(attribute);
            self.warn(node.problem(format!("{name} is {text:?} and not {expected}, so it is ignored")));
        }
        value
    }

    pub fn number(&mut self, node: &Node, attribute: &str, range: RangeInclusive<f64>) -> Option<f64> {
        let expected = format!("a number from {} to {}", range.start(), range.end());
        self.read(node, attribute, &expected, |text| {
            text.parse().ok().filter(|number| range.contains(number))
        })
    }

    pub fn color(&mut self, node: &Node, attribute: &str) -> Option<Color> {
        self.read(node, attribute, "a colour as AARRGGBB", color)
    }

    pub fn switch(&mut self, node: &Node, attribute: &str) -> Option<bool> {
        self.choice(node, attribute, &[("true", true), ("false", false), ("1", true), ("0", false)])
    }

    pub fn choice<T: Copy>(&mut self, node: &Node, attribute: &str, choices: &[(&str, T)]) -> Option<T> {
        let expected = choices.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
        self.read(node, attribute, &format!("one of {expected}"), |text| {
            choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|(_, value)| *value)
        })
    }
}
