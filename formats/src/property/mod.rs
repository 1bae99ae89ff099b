//! What an element's properties are, and how to read and write one by its path, such as `layout.gap`.
//!
//! `table.rs` has a row for each property. Bindings, animations, states, validation, references, the editor's
//! forms and the manual's list of properties all read that table.

mod error;
mod field;
mod json_route;
mod kind;
mod manual;
mod path;
mod table;
#[cfg(test)]
mod tests;
mod value;

use std::{fmt, sync::LazyLock};

use rustc_hash::FxHashMap;
use serde_json::Value;

use self::field::Field;
pub(crate) use self::json_route::descend;
pub use self::{
    error::PropertyError,
    json_route::{read_property, set_part_property},
    kind::{Range, ValueKind},
    manual::property_manual,
    path::{PropertyPath, paths_overlap},
    value::{PropertyValue, normalize_numbers, number_value, whole_number},
};
use crate::Element;

/// One row of the table of properties.
#[derive(Clone, Copy)]
pub struct Property {
    /// How files, bindings and scripts name it, such as `transform.translate`.
    pub path: &'static str,
    /// What the editor calls it.
    pub label: &'static str,
    /// The values that it takes.
    pub kind: ValueKind,
    /// What it means while it is unset.
    pub default: DefaultValue,
    /// The work that a change to it causes.
    pub invalidates: Invalidation,
    /// Whether `$` starts a token in its value. Elsewhere, as in `text`, that is a dollar sign.
    pub takes_tokens: bool,
    /// Whether it is part of how an element looks, so that `when` may change it, and the timeline makes a track for it
    /// while it records. A file may animate any property.
    pub is_animatable: bool,
    /// Whether `validate` refuses some values of its kind, so that each write has to go through that.
    has_further_rules: bool,
    /// What it takes beside the values of its kind, in words.
    also_takes: Option<&'static str>,
    /// How the editor shows its numbers.
    pub unit: Unit,
    /// Where the editor makes a control for it. Without one, a panel places the control itself, if there is any.
    pub section: Option<Section>,
    /// These give `None` while something that holds the field is absent, as `border` may be for `border.width`.
    field: fn(&Element) -> Option<&dyn Field>,
    field_mut: fn(&mut Element) -> Option<&mut dyn Field>,
    is_optional: fn() -> bool,
    is_same: fn(&Element, &Element) -> bool,
    copy: fn(&Element, &mut Element) -> Option<()>,
    /// Positions in the table: its own, that of the row which holds it, and the one after the last row inside it.
    index: usize,
    parent: Option<usize>,
    end: usize,
}

/// What a property means while it is unset.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DefaultValue {
    /// Nothing that has a spelling of its own.
    None,
    /// This JSON.
    Fixed(&'static str),
    /// What the element's text style or style says, and else this JSON.
    FromTextStyle(&'static str),
}

/// How the editor shows a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// As it is.
    None,
    /// 0.5 as 50%.
    Percent,
    /// With a degree sign.
    Degrees,
}

/// A heading of the editor's properties panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named for its heading")]
pub enum Section {
    Text,
    Layout,
    Image,
    Border,
    Shadow,
    Appearance,
    Transform,
    Input,
    Drag,
    Motion,
    Follow,
    Access,
    Compositing,
    Game,
}

/// The work that the runtime has to do after a property changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Invalidation {
    /// The element moves, with all inside it. There is no layout and no painting.
    Transform,
    /// It is placed again where it is. There is no layout and no painting.
    Placement,
    /// It is painted again.
    Paint,
    /// It is placed and painted again.
    Compositing,
    /// The order of drawing, or what takes input, is worked out again.
    Order,
    /// It is measured again, and its text and its role may differ.
    Content,
    /// It and its parent are laid out again.
    Layout,
    /// It may have come or gone.
    Visibility,
    /// Left and right may have swapped inside it.
    Mirror,
    /// It and all inside it may be in other states.
    States,
    /// Its bindings are read again.
    Bindings,
}

struct Table {
    rows: Vec<Property>,
    by_path: FxHashMap<&'static str, usize>,
}

/// The rows, each with what it takes over from the one that holds it.
static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut rows = table::ROWS.to_vec();
    let by_path: FxHashMap<_, _> = rows.iter().enumerate().map(|(index, row)| (row.path, index)).collect();
    for index in 0..rows.len() {
        let parent = rows[index].path.rsplit_once('.').map(|(holder, _)| by_path[holder]);
        rows[index].index = index;
        rows[index].parent = parent;
        if let Some(parent) = parent {
            let names_element = rows[index].kind == ValueKind::ElementId;
            rows[index].invalidates = rows[parent].invalidates;
            rows[index].takes_tokens |= rows[parent].takes_tokens && !names_element;
            rows[index].is_animatable &= rows[parent].is_animatable;
            rows[index].section = rows[index].section.or(rows[parent].section);
        }
        let mut holder = Some(index);
        while let Some(row) = holder {
            rows[row].end = index + 1;
            holder = rows[row].parent;
        }
    }
    Table { rows, by_path }
});

impl Property {
    /// Every row, each before those inside it.
    pub fn all() -> &'static [Self] {
        &TABLE.rows
    }

    /// The rows of an element's own fields, which are all but its id and its children.
    pub fn fields() -> impl Iterator<Item = &'static Self> {
        siblings(Self::all())
    }

    /// The row with exactly this path.
    pub fn named(path: &str) -> Option<&'static Self> {
        TABLE.by_path.get(path).map(|index| &TABLE.rows[*index])
    }

    /// The deepest row that a path leads through, and the rest of the path: `data` and `hull.max` for `data.hull.max`.
    pub fn containing(path: &str) -> Option<(&'static Self, &str)> {
        if let Some(property) = Self::named(path) {
            return Some((property, ""));
        }
        path.rmatch_indices('.').find_map(|(dot, _)| Some((Self::named(&path[..dot])?, &path[dot + 1..])))
    }

    /// The row that holds this one: `layout` for `layout.gap`.
    pub fn parent(&self) -> Option<&'static Self> {
        self.parent.map(|index| &TABLE.rows[index])
    }

    /// The element's own field that this property is, or lies in.
    pub fn top(&'static self) -> &'static Self {
        self.parent().map_or(self, Self::top)
    }

    /// This row and all that lie inside it.
    pub fn with_descendants(&self) -> &'static [Self] {
        &TABLE.rows[self.index..self.end]
    }

    /// The rows that lie directly inside this one.
    pub fn children(&self) -> impl Iterator<Item = &'static Self> + use<> {
        siblings(&self.with_descendants()[1..])
    }

    /// The value in an element.
    pub fn read(&self, element: &Element) -> PropertyValue {
        (self.field)(element).map_or(PropertyValue::Unset, Field::get)
    }

    /// Whether an element has it at a value that a file would spell out.
    pub fn is_set(&self, element: &Element) -> bool {
        (self.field)(element).is_some_and(|field| !field.is_default())
    }

    /// Whether it can be absent from what holds it. One that cannot, such as `layout.gap`, always has a value.
    pub fn is_optional(&self) -> bool {
        (self.is_optional)()
    }

    /// Whether an element has what holds it, as `border` holds `border.width`.
    pub fn has_holder_in(&self, element: &Element) -> bool {
        (self.field)(element).is_some()
    }

    /// Whether two elements differ in it.
    pub fn differs(&self, a: &Element, b: &Element) -> bool {
        !(self.is_same)(a, b)
    }

    /// Gives `to` the value that `from` has. If either lacks what holds the property, that is copied whole.
    pub fn copy(&self, from: &Element, to: &mut Element) {
        if (self.copy)(from, to).is_none()
            && let Some(parent) = self.parent()
        {
            parent.copy(from, to);
        }
    }

    /// The default as a file would spell it, or null.
    pub fn default_json(&self) -> Value {
        match self.default {
            DefaultValue::None => Value::Null,
            DefaultValue::Fixed(json) | DefaultValue::FromTextStyle(json) => {
                serde_json::from_str(json).expect("the table is tested")
            }
        }
    }
}

/// The first of some rows, then the next that does not lie inside it, and so on.
fn siblings(mut rows: &'static [Property]) -> impl Iterator<Item = &'static Property> {
    std::iter::from_fn(move || {
        let first = rows.first()?;
        rows = &rows[first.end - first.index..];
        Some(first)
    })
}

impl PartialEq for Property {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl fmt::Debug for Property {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.path)
    }
}

/// The fields in which two elements differ.
pub fn differing_fields<'a>(a: &'a Element, b: &'a Element) -> impl Iterator<Item = &'static Property> + 'a {
    Property::fields().filter(|field| field.differs(a, b))
}

/// The smallest properties in which two elements differ: `layout.gap`, and not `layout`.
pub fn differing_properties(a: &Element, b: &Element) -> Vec<&'static Property> {
    let mut found = Vec::new();
    let mut pending: Vec<_> = differing_fields(a, b).collect();
    while let Some(property) = pending.pop() {
        let both_have = |child: &Property| child.has_holder_in(a) && child.has_holder_in(b);
        let inner: Vec<_> = property.children().filter(|child| child.differs(a, b)).collect();
        if inner.is_empty() || !property.children().all(both_have) {
            found.push(property);
        } else {
            pending.extend(inner);
        }
    }
    found.sort_by_key(|property| property.index);
    found
}

/// Whether `$` starts a token in the value at a path.
pub fn takes_tokens(path: &str) -> bool {
    Property::containing(path).is_some_and(|(property, _)| property.takes_tokens)
}

/// The path that a key of `bind` writes to. `visible` is short for `visibility`.
pub fn bound_path(key: &str) -> &str {
    if key == "visible" { "visibility" } else { key }
}

/// Removes the bindings and tokens that would write over a property.
pub fn unbind(element: &mut Element, path: &str) {
    let overlaps = |key: &String| paths_overlap(bound_path(key), bound_path(path));
    if element.bind.keys().any(overlaps) {
        element.bind.retain(|key, _| !overlaps(key));
    }
}

impl Element {
    /// The value of a property, as a file would spell it. One that is not set gives what that means, or null.
    pub fn get(&self, path: &str) -> Result<Value, String> {
        read_property(self, path).map_err(|error| error.to_string())
    }

    /// Sets a property to a value that is spelled as in a file. A wrong one changes nothing.
    pub fn set(&mut self, path: &str, value: &Value) -> Result<(), String> {
        set_property(self, path, value).map_err(|error| error.to_string())
    }
}

/// [`Element::set`], with a typed error.
pub fn set_property(element: &mut Element, path: &str, value: &Value) -> Result<(), PropertyError> {
    let path = PropertyPath::parse(path)?;
    path.write(element, &path.value_from_json(value))?;
    Ok(())
}
