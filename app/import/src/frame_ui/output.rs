//! What the import has gathered so far. Attributes are read through here, so that a bad one warns.

use std::{collections::HashMap, ops::RangeInclusive};

use quoin_formats::{Color, internal::limits};

use super::{
    Dialect, files::Files, fonts::Fonts, frames::Frame, locales::Locale, textures::Textures, xml::Node,
};
use crate::ProjectBuilder;

pub const LENGTHS: RangeInclusive<f64> = -limits::COORDINATE as f64 / 2.0..=limits::COORDINATE as f64 / 2.0;
pub const SIZES: RangeInclusive<f64> = 0.0..=limits::COORDINATE as f64 / 2.0;

pub struct Output {
    pub project: ProjectBuilder,
    pub files: Files,
    pub dialect: Dialect,
    /// Each key's text in the first locale, as Frame UI spells it.
    pub wordings: HashMap<String, String>,
    /// The default comes first.
    pub locales: Vec<Locale>,
    pub fonts: Fonts,
    pub textures: Textures,
    /// Comments in Lua that list what the scripts want of the game.
    pub wanted_of_game: String,
}

/// AARRGGBB.
pub fn color(text: &str) -> Option<Color> {
    let is_hex = text.len() == 8 && text.bytes().all(|digit| digit.is_ascii_hexdigit());
    u32::from_str_radix(text, 16).ok().filter(|_| is_hex).map(|argb| Color(argb.rotate_left(8).to_be_bytes()))
}

impl Output {
    pub fn new(project: ProjectBuilder, files: Files, dialect: Dialect) -> Self {
        let locales = Locale::all_in(&files);
        Self {
            project,
            files,
            dialect,
            wordings: HashMap::new(),
            locales,
            fonts: Fonts::default(),
            textures: Textures::default(),
            wanted_of_game: String::new(),
        }
    }

    /// An attribute's value, if it has one that can be read.
    pub fn read<T>(
        &mut self,
        node: &Node,
        attribute: &str,
        expected: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Option<T> {
        let text = node.name(attribute)?;
        let value = parse(text);
        if value.is_none() {
            let name = node.get("name").filter(|_| attribute == "value").unwrap_or(attribute);
            self.project
                .warn(node.problem(format!("{name} is {text:?} and not {expected}, so it is ignored")));
        }
        value
    }

    pub fn number(&mut self, node: &Node, attribute: &str, range: RangeInclusive<f64>) -> Option<f64> {
        let expected = format!("a number from {} to {}", range.start(), range.end());
        self.read(node, attribute, &expected, |text| {
            text.parse().ok().filter(|number| range.contains(number))
        })
    }

    pub fn color(&mut self, node: &Node, attribute: &str) -> Option<Color> {
        self.read(node, attribute, "a colour as AARRGGBB", color)
    }

    /// The colour that a frame's property has, by that one's name in lower case.
    pub fn color_property(&mut self, frame: &Frame, property: &str) -> Option<Color> {
        frame.properties.get(property).and_then(|(node, value)| self.color(node, value))
    }

    pub fn switch(&mut self, node: &Node, attribute: &str) -> Option<bool> {
        self.choice(node, attribute, &[("true", true), ("false", false), ("1", true), ("0", false)])
    }

    pub fn choice<T: Copy>(&mut self, node: &Node, attribute: &str, choices: &[(&str, T)]) -> Option<T> {
        let expected = choices.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
        self.read(node, attribute, &format!("one of {expected}"), |text| {
            choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|(_, value)| *value)
        })
    }
}
