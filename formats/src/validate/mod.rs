//! Checks that the types alone cannot make: ranges, unique ids, limits and unknown fields.

mod behavior;
mod element;
mod fonts;
mod manifest;
mod mistake;
mod style;

use schemars::JsonSchema;
use serde::Deserialize;

pub use self::mistake::{Invalid, Mistake};
use crate::{
    Element, FileError, Style, Unknown, error::nearest_name, limits, property::Range, source::check_path,
};

const SHARE: Range = Range::new(0.0, 1.0);

pub(crate) type Checked = Result<(), Invalid>;

/// Checks one document. Errors stop it; warnings collect.
#[derive(Default)]
pub(crate) struct Validator {
    /// The element or section being checked, with its separator.
    within: String,
    pub warnings: Vec<Invalid>,
}

impl Validator {
    fn invalid(&self, field: &str, mistake: Mistake) -> Invalid {
        let place = format!("{}{field}", self.within).trim_end_matches([',', ' ']).to_owned();
        Invalid { place, mistake }
    }

    fn numbers(&self, field: &str, numbers: impl IntoIterator<Item = f32>, range: Range) -> Checked {
        match numbers.into_iter().map(f64::from).find(|number| !range.contains(*number)) {
            Some(number) => Err(self.invalid(field, Mistake::OutOfRange { number, range })),
            None => Ok(()),
        }
    }

    fn path(&self, field: &str, path: &str) -> Checked {
        check_path(crate::art::split_name(path).0).map_err(|error| self.invalid(field, Mistake::Path(error)))
    }

    fn unknown<T: JsonSchema>(&mut self, field: &str, unknown: &Unknown) {
        for name in unknown.names().filter(|name| *name != "$schema") {
            let schema =
                if cfg!(feature = "projects") { schemars::schema_for!(T) } else { Default::default() };
            let fields = schema.get("properties").or(schema.pointer("/anyOf/1/properties"));
            let known =
                fields.and_then(|fields| fields.as_object()).into_iter().flat_map(|fields| fields.keys());
            let nearest = nearest_name(name, known.map(String::as_str)).map(str::to_owned);
            self.warnings.push(self.invalid(field, Mistake::UnknownField { name: name.to_owned(), nearest }));
        }
    }
}

/// Checks the document of a file, and adds to `warnings`.
pub(crate) fn check_file(
    file: &str,
    warnings: &mut Vec<FileError>,
    check: impl FnOnce(&mut Validator) -> Checked,
) -> Result<(), FileError> {
    let mut validator = Validator::default();
    let checked = check(&mut validator);
    warnings.extend(validator.warnings.into_iter().map(|warning| warning.in_file(file)));
    checked.map_err(|invalid| invalid.in_file(file))
}

/// Counts a file's elements before they are read, since each then takes hundreds of bytes.
pub(crate) fn check_element_count(file: &str, bytes: &[u8]) -> Result<(), FileError> {
    #[derive(Deserialize)]
    #[serde(from = "Shape")]
    struct Count(u32);
    #[derive(Deserialize)]
    struct Shape {
        #[serde(default)]
        children: Vec<Count>,
    }
    impl From<Shape> for Count {
        fn from(shape: Shape) -> Self {
            Self(1 + shape.children.iter().map(|child| child.0).sum::<u32>())
        }
    }
    // A file that is too short to hold so many, or that does not parse, is left to the real reading.
    let count = (bytes.len() > 8 * limits::ELEMENTS).then(|| crate::json::read::<Count>(file, bytes).ok());
    match count.flatten() {
        Some(Count(count)) if count as usize > limits::ELEMENTS => {
            Err(FileError::new(file, format!("has {count} elements; the limit is {}", limits::ELEMENTS)))
        }
        _ => Ok(()),
    }
}

/// Fails if one of an element's own fields holds what a file could not. Unknown fields pass.
pub fn validate_element(element: &Element) -> Result<(), Invalid> {
    Validator::default().element(element)
}

/// Fails if a style holds what a file could not. Unknown fields pass.
pub fn validate_style(style: &Style) -> Result<(), Invalid> {
    Validator::default().style(style)
}

/// Fails if a manifest holds what a file could not. Unknown fields pass.
pub fn validate_manifest(manifest: &crate::Manifest) -> Result<(), Invalid> {
    Validator::default().manifest(manifest)
}
