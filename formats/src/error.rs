use std::{fmt, path::Path};

/// Something wrong in a file. Warnings have the same shape as errors.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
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

    /// Turns a path inside the project or bundle at `input` into one that can be opened from here.
    #[must_use]
    #[doc(hidden)]
    pub fn under(mut self, input: &Path) -> Self {
        let root = crate::Source::root_of(input);
        if !Path::new(&self.file).starts_with(root) {
            self.file = root.join(&self.file).display().to_string();
        }
        self
    }

    /// Narrows the error to a place in the file.
    #[must_use]
    pub fn at(self, place: impl fmt::Display) -> Self {
        Self { place: place.to_string(), ..self }
    }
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

/// The known name that `name` is most likely a misspelling of.
pub fn nearest_name<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    known
        .into_iter()
        .map(|candidate| (strsim::jaro_winkler(&name, &candidate.to_lowercase()), candidate))
        .filter(|(likeness, _)| *likeness > 0.7)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}

/// Says that there is no such thing, and what may have been meant.
pub fn no_such<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    match nearest_name(name, known) {
        Some(nearest) if crate::file_name::same_but_for_case(nearest, name) => {
            format!("there is no {what} {name:?}; did you mean {nearest:?}? Letter case counts")
        }
        Some(nearest) => format!("there is no {what} {name:?}; did you mean {nearest:?}?"),
        None => format!("there is no {what} {name:?}"),
    }
}
