//! What an element changes in some states, and in some variants of its component.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{Changes, Element, is_unset, same_style_name};
use crate::property::paths_overlap;

/// Changes by their conditions, which have commas between them: `Hovered`, `rarity=Rare` or `rarity=Rare, Hovered`.
pub type When = BTreeMap<String, Changes>;

/// The chosen value of each variant, by the variant's name.
pub type Variant = BTreeMap<String, Value>;

/// One part of a key of [`When`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition<'a> {
    /// The element is in the state of this name.
    State(&'a str),
    /// A variant of the component around it has a value.
    Variant {
        /// Such as `rarity`.
        name: &'a str,
        /// Such as `Rare`.
        value: &'a str,
    },
}

impl<'a> Condition<'a> {
    /// The conditions of a key, all of which have to hold.
    pub fn all_of(key: &'a str) -> impl Iterator<Item = Self> {
        key.split(',').map(|part| match part.split_once('=') {
            Some((name, value)) => Self::Variant { name: name.trim(), value: value.trim() },
            None => Self::State(part.trim()),
        })
    }

    /// The key that has these conditions.
    pub fn key_of(conditions: impl IntoIterator<Item = Self>) -> String {
        let spelled = conditions.into_iter().map(|condition| match condition {
            Self::State(name) => name.to_owned(),
            Self::Variant { name, value } => format!("{name}={value}"),
        });
        spelled.collect::<Vec<_>>().join(", ")
    }

    /// Whether a key names variants and no state.
    pub fn are_all_variants(key: &str) -> bool {
        Condition::all_of(key).all(|condition| matches!(condition, Condition::Variant { .. }))
    }
}

/// Whether a value from a file or the data names a variant's value. Case is ignored, and 2 names `"2"`.
pub fn names_variant(chosen: &Value, value: &str) -> bool {
    match chosen {
        Value::String(text) => same_style_name(text, value),
        other => same_style_name(&other.to_string(), value),
    }
}

/// Lays more changes over those that an element has, property by property.
pub(crate) fn extend_when(element: &mut Element, more: &When) {
    for (key, changes) in more {
        let known = element.when.entry(key.clone()).or_default();
        known.retain(|old, _| !changes.keys().any(|new| old.len() > new.len() && paths_overlap(old, new)));
        known.extend(changes.clone());
    }
}

/// Has no variant change a property, since an instance has given it a value of its own.
pub(crate) fn keep_over_variants(element: &mut Element, path: &str) {
    if is_unset(&element.when) {
        return;
    }
    for (key, changes) in element.when.iter_mut() {
        if Condition::are_all_variants(key) {
            changes.retain(|changed, _| !paths_overlap(changed, path));
        }
    }
}
