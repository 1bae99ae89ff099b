use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::{NameKind, Pattern, Reference};

/// The references of some files, kept to answer whether those may use a name.
#[derive(Clone, Debug, Default)]
pub struct Mentions {
    names: FxHashSet<(NameKind, String)>,
    patterns: FxHashSet<(NameKind, Pattern)>,
    words: FxHashSet<String>,
    prefixes: BTreeSet<String>,
    reads_data: bool,
}

impl Mentions {
    /// Keeps one more.
    pub fn add(&mut self, reference: Reference<'_>) {
        match reference {
            Reference::Name(kind, name) => _ = self.names.insert((kind, name.to_owned())),
            Reference::Pattern(kind, pattern) => _ = self.patterns.insert((kind, pattern.clone())),
            Reference::Word(word) => {
                self.words.extend([word, crate::art::split_name(word).0].map(str::to_owned))
            }
            Reference::Prefix(prefix) => _ = self.prefixes.insert(prefix.to_owned()),
            Reference::DataSource(_) => self.reads_data = true,
        }
    }

    /// Keeps all of another's.
    pub fn extend(&mut self, other: Self) {
        self.names.extend(other.names);
        self.patterns.extend(other.patterns);
        self.words.extend(other.words);
        self.prefixes.extend(other.prefixes);
        self.reads_data |= other.reads_data;
    }

    /// Whether any of them reads or writes the data.
    pub fn reads_data(&self) -> bool {
        self.reads_data
    }

    /// The names that are written out as being of a kind, whether or not there is such a thing.
    pub fn names(&self) -> impl Iterator<Item = (NameKind, &str)> {
        self.names.iter().map(|(kind, name)| (*kind, name.as_str()))
    }

    /// The words that may become a name of any kind.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.words.iter().map(String::as_str)
    }

    /// Whether some name is put together at run time.
    pub fn has_patterns(&self) -> bool {
        !self.patterns.is_empty() || !self.prefixes.is_empty()
    }

    /// Whether the name is written out, as such a name or as a word that may become one.
    pub fn spells(&self, kind: NameKind, name: &str) -> bool {
        self.words.contains(name) || self.names.contains(&(kind, name.to_owned()))
    }

    /// Whether it is written out, or may be put together at run time. A script's files are named whole, or listed
    /// in `keep_images` and `keep_scripts`.
    pub fn may_name(&self, kind: NameKind, name: &str) -> bool {
        let fits = |(known, pattern): &(NameKind, Pattern)| *known == kind && pattern.filling(name).is_some();
        self.spells(kind, name)
            || self.patterns.iter().any(fits)
            || (!kind.is_file() && self.prefixes.iter().any(|prefix| name.starts_with(prefix)))
    }
}
