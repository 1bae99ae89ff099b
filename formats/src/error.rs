use std::{fmt, path::Path};

use crate::source::root_of;

/// Something wrong in a file. Warnings have the same shape as errors.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct FileError {
    /// A path inside the project, or on disk.
    pub file: String,
    /// Where in the file: a line, a field or an element. Empty when it concerns the whole file.
    pub place: String,
    /// What is wrong and, where there is one, the cure.
    pub cause: String,
}

impl FileError {
    /// An error about a whole file.
    pub fn new(file: impl AsRef<Path>, cause: impl fmt::Display) -> Self {
        Self { file: file.as_ref().display().to_string(), place: String::new(), cause: cause.to_string() }
    }

    /// Narrows the error to a place in the file.
    #[must_use]
    pub fn at(self, place: impl fmt::Display) -> Self {
        Self { place: place.to_string(), ..self }
    }
}

/// Turns a path inside the project or bundle at `input` into one that can be opened from here.
#[must_use]
pub fn located_under(mut error: FileError, input: &Path) -> FileError {
    let root = root_of(input);
    if !Path::new(&error.file).starts_with(root) {
        error.file = root.join(&error.file).display().to_string();
    }
    error
}

impl fmt::Display for FileError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place.as_str() {
            "" => write!(formatter, "{}: {}", self.file, self.cause),
            place => write!(formatter, "{}, {place}: {}", self.file, self.cause),
        }
    }
}

impl std::error::Error for FileError {}

/// "1 image", or "2 images".
pub fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

/// The known name that `name` is most likely a misspelling of.
pub fn nearest_name<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    known
        .into_iter()
        // The measure rates one letter highly against any word that starts with it.
        .filter(|candidate| 3 * candidate.len() > name.len())
        .map(|candidate| (strsim::jaro_winkler(&name, &candidate.to_lowercase()), candidate))
        .filter(|(likeness, _)| *likeness > 0.7)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}

/// A name that nothing of its kind has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NoSuch {
    /// The kind of thing, such as `style`.
    pub what: &'static str,
    /// What was asked for.
    pub name: String,
    /// What may have been meant.
    pub nearest: Option<String>,
}

/// Says that there is no such thing, and what may have been meant.
pub fn no_such<'a>(what: &'static str, name: &str, known: impl IntoIterator<Item = &'a str>) -> NoSuch {
    NoSuch { what, name: name.to_owned(), nearest: nearest_name(name, known).map(str::to_owned) }
}

impl fmt::Display for NoSuch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "there is no {} {:?}", self.what, self.name)?;
        let Some(nearest) = &self.nearest else { return Ok(()) };
        write!(formatter, "; did you mean {nearest:?}?")?;
        if crate::file_name::same_but_for_case(nearest, &self.name) {
            formatter.write_str(" Letter case counts")?;
        }
        Ok(())
    }
}

impl std::error::Error for NoSuch {}
