//! Kerning with classes, and the spacing of one style of a font group.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Unknown, is_default};
use crate::limits;

/// What is added between two characters.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Kerning {
    /// Characters that are kerned alike, by the name of their class, such as `"round": "ocde"`.
    #[serde(skip_serializing_if = "is_default")]
    pub classes: BTreeMap<String, String>,
    /// For each first side, each second side and the amount. A side is a character, or `@` and the name of a class.
    /// A pair that names a character wins over one that names its class.
    #[serde(skip_serializing_if = "is_default")]
    pub pairs: BTreeMap<String, BTreeMap<String, f32>>,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// Why some kerning cannot be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum KerningError {
    /// A side of a pair that stands for nothing.
    #[error("{0:?} is neither one character nor @ and the name of one of its classes")]
    Side(String),
    /// Classes that multiply to more than a font may have.
    #[error("its classes come to {0} pairs; the limit is {most}", most = limits::KERNING_PAIRS)]
    TooMany(usize),
}

fn is_class(side: &str) -> bool {
    side.parse::<char>().is_err()
}

/// Each pair's two sides, and its amount.
fn entries(kerning: &Kerning) -> impl Iterator<Item = ([&str; 2], f32)> {
    kerning.pairs.iter().flat_map(|(first, seconds)| {
        seconds.iter().map(move |(second, amount)| ([first.as_str(), second.as_str()], *amount))
    })
}

/// The characters that one side of a pair stands for.
pub fn kerning_side<'a>(kerning: &'a Kerning, side: &'a str) -> Option<&'a str> {
    if is_class(side) { kerning.classes.get(side.strip_prefix('@')?).map(String::as_str) } else { Some(side) }
}

/// Fails unless every side stands for something, and the pairs of characters are within the limit.
pub fn check_kerning(kerning: &Kerning) -> Result<(), KerningError> {
    let count = |side: &str| match kerning_side(kerning, side) {
        Some(characters) => Ok(characters.chars().count()),
        None => Err(KerningError::Side(side.to_owned())),
    };
    let mut total = 0_usize;
    for ([first, second], _) in entries(kerning) {
        total = total.saturating_add(count(first)?.saturating_mul(count(second)?));
    }
    if total > limits::KERNING_PAIRS { Err(KerningError::TooMany(total)) } else { Ok(()) }
}

/// The pairs in the order in which they apply, so that a later one wins.
pub fn kerning_by_precedence(kerning: &Kerning) -> Vec<([&str; 2], f32)> {
    let mut entries: Vec<_> = entries(kerning).collect();
    entries.sort_by_key(|(sides, _)| sides.map(|side| !is_class(side)));
    entries
}

/// The amount for each pair of characters.
pub fn kerning_pairs(kerning: &Kerning) -> BTreeMap<[char; 2], f32> {
    let mut pairs = BTreeMap::new();
    for (sides, amount) in kerning_by_precedence(kerning) {
        let [firsts, seconds] = sides.map(|side| kerning_side(kerning, side).unwrap_or_default());
        for first in firsts.chars() {
            pairs.extend(seconds.chars().map(|second| ([first, second], amount)));
        }
    }
    pairs
}

/// A designer's changes to the spacing of one style. Lengths are ems.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Spacing {
    /// For a character, the room to add at its left and at its right.
    #[serde(skip_serializing_if = "is_default")]
    pub bearings: BTreeMap<char, [f32; 2]>,
    /// Pairs that take the place of the font's own.
    #[serde(skip_serializing_if = "is_default")]
    pub kerning: Kerning,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_character_wins_over_its_class() {
        let kerning: Kerning = serde_json::from_value(json!({
            "classes": { "tall": "TY", "round": "oe" },
            "pairs": { "@tall": { "@round": -1, "e": -2 }, "Y": { "@round": -3 }, "@": { "@": 4 } },
        }))
        .unwrap();
        assert_eq!(check_kerning(&kerning), Ok(()));
        let expected = [
            (['@', '@'], 4.0),
            (['T', 'e'], -2.0),
            (['T', 'o'], -1.0),
            (['Y', 'e'], -3.0),
            (['Y', 'o'], -3.0),
        ];
        assert_eq!(kerning_pairs(&kerning), BTreeMap::from(expected));
    }

    #[test]
    fn a_class_that_does_not_exist_is_named() {
        let kerning = serde_json::from_value(json!({ "pairs": { "A": { "@round": -1 } } })).unwrap();
        assert_eq!(check_kerning(&kerning), Err(KerningError::Side("@round".into())));
    }
}
