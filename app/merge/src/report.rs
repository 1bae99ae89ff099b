//! What a merge took from the other side, and what it had to choose.

use std::fmt;

use quoin_formats::internal::TreeName;
use serde_json::Value;

/// Characters of a value that a line quotes.
const LONGEST_QUOTE: usize = 60;

/// One of the two sets of changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Those that the result is written over.
    Ours,
    /// Those that come in.
    Theirs,
}

/// Where the two sides come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sides {
    /// Two people worked on from the base. If each gave a new element the same id, those are two elements.
    Branches,
    /// Theirs is a design that is imported again. Its ids are its own, so an element that both have added is one.
    Import,
    /// The base is not known, so every difference is a conflict.
    Unrelated,
}

/// A file, an element, or one value of either.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    /// The file's path in the project.
    pub file: String,
    /// The id and the name of an element.
    pub element: Option<(String, String)>,
    /// The path of fields to the value. It is empty for the whole.
    pub property: String,
}

impl Place {
    /// A whole file.
    pub fn of_file(file: &str) -> Self {
        Self { file: file.to_owned(), element: None, property: String::new() }
    }

    /// The screen or the component that its file holds.
    pub fn tree(&self) -> Option<TreeName> {
        match self.file.strip_suffix(".json")?.split_once('/')? {
            ("screens", name) => Some(TreeName::Screen(name.into())),
            ("components", name) => Some(TreeName::Component(name.into())),
            _ => None,
        }
    }

    /// The element's name, followed by its id if that is different.
    pub fn element_label(&self) -> Option<String> {
        self.element.as_ref().map(|(id, name)| if id == name { id.clone() } else { format!("{name} ({id})") })
    }

    /// A field of what is here.
    #[must_use]
    pub fn field(&self, name: &str) -> Self {
        let dot = if self.property.is_empty() { "" } else { "." };
        Self { property: format!("{}{dot}{name}", self.property), ..self.clone() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.file)?;
        if let Some(element) = self.element_label() {
            write!(formatter, ", {element}")?;
        }
        if self.property.is_empty() { Ok(()) } else { write!(formatter, ": {}", self.property) }
    }
}

/// What one side made of something.
#[derive(Clone, Debug, PartialEq)]
pub enum Version {
    /// It is new.
    Added,
    /// It is gone.
    Removed,
    /// It has changed in a way that no one value shows, or something new needs it.
    Changed,
    /// It has this value.
    Value(Value),
    /// It lies in the element of this name.
    MovedTo(String),
    /// Its children are in another order.
    Reordered,
    /// It stays, although the other side lacks it.
    Kept,
    /// It has this id, since the other side gave its own to another element.
    Renamed(String),
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Added => formatter.write_str("is added"),
            Self::Removed => formatter.write_str("is removed"),
            Self::Changed => formatter.write_str("is changed"),
            Self::Value(value) => write!(formatter, "becomes {}", quoted(value)),
            Self::Kept => formatter.write_str("is kept"),
            Self::Renamed(id) => {
                write!(formatter, "gets the id {id}, since both sides added an element with the same id")
            }
            Self::MovedTo(parent) => write!(formatter, "moves into {parent}"),
            Self::Reordered => formatter.write_str("has its children reordered"),
        }
    }
}

/// A value as JSON, cut short if it is long.
pub(crate) fn quoted(value: &Value) -> String {
    cut_short(&value.to_string())
}

pub(crate) fn cut_short(text: &str) -> String {
    let ellipsis = if text.chars().count() > LONGEST_QUOTE { "…" } else { "" };
    format!("{text:.LONGEST_QUOTE$}{ellipsis}")
}

/// Something that only they changed.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// Where.
    pub place: Place,
    /// What became of it.
    pub to: Version,
}

impl fmt::Display for Change {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.place, self.to)
    }
}

/// Something that both sides changed, each in its own way.
#[derive(Clone, Debug, PartialEq)]
pub struct Conflict {
    /// Where.
    pub place: Place,
    /// The value that both started from, if there was one.
    pub base: Option<Value>,
    /// What we made of it.
    pub ours: Version,
    /// What they made of it.
    pub theirs: Version,
}

impl fmt::Display for Conflict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {} on our side, and {} on theirs", self.place, self.ours, self.theirs)
    }
}

/// Decides between the sides, and keeps the lists.
pub(crate) struct Judge<'a> {
    pub sides: Sides,
    choose: &'a dyn Fn(&Place) -> Side,
    pub changes: Vec<Change>,
    pub conflicts: Vec<Conflict>,
}

impl<'a> Judge<'a> {
    pub fn new(sides: Sides, choose: &'a dyn Fn(&Place) -> Side) -> Self {
        Self { sides, choose, changes: Vec::new(), conflicts: Vec::new() }
    }

    /// Whether one side is known to have left something as it was.
    pub fn is_unchanged<T: PartialEq>(&self, base: T, side: T) -> bool {
        self.sides != Sides::Unrelated && base == side
    }

    pub fn note(&mut self, place: &Place, to: Version) {
        self.changes.push(Change { place: place.clone(), to });
    }

    pub fn dispute(&mut self, place: &Place, base: Option<Value>, ours: Version, theirs: Version) -> Side {
        self.conflicts.push(Conflict { place: place.clone(), base, ours, theirs });
        (self.choose)(place)
    }

    /// Takes one version of something that has no parts. `describe` says what a version makes of it.
    pub fn pick<T: Copy + PartialEq>(
        &mut self,
        place: &Place,
        [base, ours, theirs]: [T; 3],
        describe: impl Fn(T) -> Version,
    ) -> T {
        if theirs == ours || self.is_unchanged(base, theirs) {
            return ours;
        }
        if self.is_unchanged(base, ours) {
            self.note(place, describe(theirs));
            return theirs;
        }
        let base = if let Version::Value(value) = describe(base) { Some(value) } else { None };
        match self.dispute(place, base, describe(ours), describe(theirs)) {
            Side::Ours => ours,
            Side::Theirs => theirs,
        }
    }

    /// The same for a whole file.
    pub fn whole<T: Copy + PartialEq>(&mut self, place: &Place, versions: [Option<T>; 3]) -> Option<T> {
        let has_base = self.sides != Sides::Unrelated;
        self.pick(place, versions, |version| match (versions[0], version) {
            (_, None) => Version::Removed,
            (None, _) if has_base => Version::Added,
            _ => Version::Changed,
        })
    }
}
