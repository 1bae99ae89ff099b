//! Files for translators, out and in: gettext PO, and XLIFF 1.2 and 2.0. docs/designing/translating.md says what they hold.
//!
//! [`export`] writes a file for each locale, with a picture of each string in its place. [`import`] reads what comes back
//! into a copy of the project.

mod formula;
mod incoming;
mod outgoing;
mod places;
mod plurals;
mod po_reading;
mod po_writing;
mod xliff_reading;
mod xliff_writing;

use std::path::Path;

pub use self::{
    incoming::{Translated, import},
    outgoing::{Exported, NOTES, export, note_columns, with_sources_recorded},
};

/// The extensions of the files that [`import`] reads.
pub const EXTENSIONS: &[&str] = &["po", "pot", "xlf", "xliff"];

/// Whether a file's name says that it holds translations.
pub fn is_translation(path: &Path) -> bool {
    path.extension().is_some_and(|own| EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

/// Whether a path is a folder with such a file in it.
pub fn holds_translations(path: &Path) -> bool {
    path.read_dir().is_ok_and(|entries| entries.flatten().any(|entry| is_translation(&entry.path())))
}

/// A kind of file that translators' tools read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// gettext's.
    #[default]
    Po,
    /// XLIFF 1.2.
    Xliff1,
    /// XLIFF 2.0.
    Xliff2,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 3] = [Self::Po, Self::Xliff1, Self::Xliff2];

    /// What people call it.
    pub fn title(self) -> &'static str {
        ["gettext PO", "XLIFF 1.2", "XLIFF 2.0"][self as usize]
    }
}

/// What starts the note by which an import tells whether a translator has changed a translation.
const CHECKSUM: &str = "Checksum: ";

/// What a string says: one text, or a text for each plural form, by names such as `few`.
#[derive(Clone, Debug, PartialEq)]
enum Wording {
    Whole(String),
    Forms(Vec<(String, String)>),
}

impl Wording {
    fn texts(&self) -> Vec<&str> {
        match self {
            Self::Whole(text) => vec![text],
            Self::Forms(forms) => forms.iter().map(|(_, text)| text.as_str()).collect(),
        }
    }

    /// The same for any two that say the same in each of a language's forms.
    fn checksum(&self, plurals: &plurals::Plurals) -> String {
        let texts: Vec<_> = plurals.forms.iter().map(|form| self.form(form)).collect();
        quoin_formats::internal::checksum(&texts.join("\0"))
    }

    /// The text for a form, or else that for `other`.
    fn form(&self, name: &str) -> &str {
        match self {
            Self::Whole(text) => text,
            Self::Forms(forms) => {
                let named = |name: &str| forms.iter().find(|(own, _)| own == name);
                named(name).or(named("other")).or(forms.last()).map_or("", |(_, text)| text)
            }
        }
    }
}
