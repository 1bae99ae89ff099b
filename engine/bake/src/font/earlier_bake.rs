//! Finds the files that an earlier bake wrote under the same name.
//!
//! Names alone cannot tell: `title_16.png` may be a page of `title`, the page of `title_16`, or somebody's
//! art. So each page carries a note of the files that were written with it.

use std::{collections::BTreeSet, fmt, fs, path::Path};

use quoin_formats::{
    FontFormat,
    internal::{Output, font_extension},
};

use super::png;

/// What follows the stem in the names of a bake's files. The stem is left out, so a page's bytes do not
/// depend on it.
pub(super) struct Note {
    pub(super) own: String,
    pub(super) all: Vec<String>,
}

impl Note {
    pub(super) fn of(page: &Path) -> Option<Self> {
        let text = png::read_note(fs::File::open(page).ok()?)?;
        let mut lines = text.lines().map(str::to_owned);
        Some(Self { own: lines.next()?, all: lines.filter(|suffix| !suffix.contains(['/', '\\'])).collect() })
    }
}

impl fmt::Display for Note {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}\n{}", self.own, self.all.join("\n"))
    }
}

/// What follows the stem in the name of each such file that is still what the bake made it. A bake with another
/// extension stays, since a build may want both, unless one of its pages is among the `new` files.
pub(super) fn suffixes(prefix: &Path, stem: &str, format: FontFormat, new: &[String]) -> BTreeSet<String> {
    let named = |suffix: &str| prefix.with_file_name(format!("{stem}{suffix}"));
    let extension = format!(".{}", font_extension(format));
    let folder = Path::new(".").join(prefix.parent().unwrap_or(Path::new("")));
    let mut found = BTreeSet::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let Some(suffix) = name.to_str().and_then(|name| name.strip_prefix(stem)) else { continue };
        if !suffix.ends_with(".png") || !entry.path().is_file() {
            continue;
        }
        let Some(note) = Note::of(&entry.path()).filter(|note| note.own == suffix) else { continue };
        if note.all.iter().any(|file| file.ends_with(&extension) || new.contains(file)) {
            found.insert(note.own);
            found.extend(note.all.into_iter().filter(|file| !file.ends_with(".png")));
        }
    }
    found.retain(|suffix| {
        let path = named(suffix);
        path.is_file() && (suffix.ends_with(".png") || Output::Font.check_kind(&path).is_ok())
    });
    found
}
