//! A font that is drawn pixel by pixel, and its `.pixelfont` file.

mod accents;
mod bdf;
mod pixels;
#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, path::Path};

use serde::{Deserialize, Serialize};

pub use self::pixels::{INK, Pixels};
use crate::{
    Channels, Color, FileError, Kerning, Picture, Unknown, json, limits,
    model::{check_kerning, is_default, kerning_pairs, whole_numbers},
    source::decode_text,
};

/// The extension of a pixel font's file.
pub const PIXEL_FONT_EXTENSION: &str = "pixelfont";
const FORMAT: u32 = 1;

/// A font that is drawn pixel by pixel. Lengths are pixels, y down.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PixelFont {
    /// The format number.
    #[serde(deserialize_with = "whole_numbers")]
    pub format: u32,
    /// The family's name.
    pub family: String,
    /// The style's name, such as "Regular" or "Bold".
    pub style: String,
    /// The font size at which one of its pixels is one on the screen.
    #[serde(deserialize_with = "whole_numbers")]
    pub size: i32,
    /// Room above the baseline.
    #[serde(deserialize_with = "whole_numbers")]
    pub ascent: i32,
    /// Room below it.
    #[serde(deserialize_with = "whole_numbers")]
    pub descent: i32,
    /// Room between lines.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "whole_numbers")]
    pub line_gap: i32,
    /// The height of capitals, as a guide.
    #[serde(default, deserialize_with = "whole_numbers")]
    pub cap_height: i32,
    /// The height of small letters, as a guide.
    #[serde(default, deserialize_with = "whole_numbers")]
    pub x_height: i32,
    /// The colour that each sign in `pixels` stands for, besides `#` for the text's colour and `.` for none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub colors: BTreeMap<char, Color>,
    /// The glyphs.
    #[serde(default)]
    pub glyphs: BTreeMap<char, PixelGlyph>,
    /// What is added between two characters.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kerning: Kerning,
    /// Fields that this version does not know.
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// One character of a [`PixelFont`]: drawn, or composed of others.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PixelGlyph {
    /// A base letter and the marks that go on it, which it follows in place of having pixels.
    #[serde(skip_serializing_if = "is_default")]
    pub parts: String,
    /// How far the pen moves. A composed glyph adds this to its base's.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "whole_numbers")]
    pub advance: i32,
    /// From the pen to the top left of its pixels. A composed glyph shifts its marks by this.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "whole_numbers")]
    pub offset: [i32; 2],
    /// Its rows, from the top, with a sign for each pixel.
    #[serde(skip_serializing_if = "is_default")]
    pub pixels: Vec<String>,
    /// Fields that this version does not know.
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl PixelFont {
    /// One with only a space, and guides that suit its size.
    pub fn new(family: &str, size: i32) -> Self {
        let descent = (size / 6).max(1);
        let cap_height = (size - descent - (size / 8).max(1)).max(1);
        Self {
            format: FORMAT,
            family: family.to_owned(),
            style: "Regular".to_owned(),
            size,
            ascent: size - descent,
            descent,
            line_gap: 0,
            cap_height,
            x_height: (cap_height * 3 + 2) / 4,
            colors: BTreeMap::new(),
            glyphs: [(' ', PixelGlyph { advance: (size * 3 / 8).max(1), ..PixelGlyph::default() })].into(),
            kerning: Kerning::default(),
            unknown: Unknown::default(),
        }
    }

    /// Whether a file's name says that it is one of Quoin's own, which can be edited.
    pub fn is_source(path: impl AsRef<Path>) -> bool {
        path.as_ref()
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case(PIXEL_FONT_EXTENSION))
    }

    /// Whether a file's name says that [`Self::read`] takes it.
    pub fn is_named(path: impl AsRef<Path>) -> bool {
        Self::is_source(&path)
            || path.as_ref().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("bdf"))
    }

    /// Reads a `.pixelfont` or a BDF file.
    pub fn read(file: &str, bytes: &[u8]) -> Result<Self, FileError> {
        let font: Self = if Self::is_source(file) {
            json::check_format(file, bytes, FORMAT)?;
            json::parse(file, &decode_text(file, bytes)?)?
        } else {
            bdf::read(file, &String::from_utf8_lossy(bytes))?
        };
        font.check(file).map(|()| font)
    }

    /// The contents of its `.pixelfont` file.
    pub fn write(&self) -> Vec<u8> {
        json::write(self)
    }

    /// Fails if it holds what a file could not.
    pub fn check(&self, file: &str) -> Result<(), FileError> {
        let most = limits::PIXEL_GLYPH;
        let within = |place: &str, least: i32, number: i32| match (least..=most).contains(&number) {
            true => Ok(()),
            false => Err(FileError::new(file, format!("{number} must be from {least} to {most}")).at(place)),
        };
        within("size", 1, self.size)?;
        let metrics = [self.ascent, self.descent, self.line_gap, self.cap_height, self.x_height];
        for (name, length) in
            ["ascent", "descent", "line_gap", "cap_height", "x_height"].into_iter().zip(metrics)
        {
            within(name, 0, length)?;
        }
        if self.glyphs.len() > limits::ATLAS_GLYPHS {
            let cause = format!("it has {} glyphs; the limit is {}", self.glyphs.len(), limits::ATLAS_GLYPHS);
            return Err(FileError::new(file, cause));
        }
        let mut texels = 0;
        for (character, glyph) in &self.glyphs {
            let place = format!("glyph {character:?}");
            let mistake = |cause: String| Err(FileError::new(file, cause).at(&place));
            let width = glyph.pixels.iter().map(|row| row.chars().count()).max().unwrap_or(0);
            for length in
                [glyph.advance, glyph.offset[0], glyph.offset[1], width as i32, glyph.pixels.len() as i32]
            {
                within(&place, -most, length)?;
            }
            let is_known =
                |sign: &char| pixels::is_empty(*sign) || *sign == INK || self.colors.contains_key(sign);
            if let Some(sign) = glyph.pixels.iter().flat_map(|row| row.chars()).find(|sign| !is_known(sign)) {
                return mistake(format!(
                    "{sign:?} is not among the colors; # is the text's colour, and . is empty"
                ));
            }
            if !glyph.parts.is_empty() && !glyph.pixels.is_empty() {
                return mistake("it has both parts and pixels; keep one".to_owned());
            }
            if glyph.parts.chars().count() > accents::MOST_PARTS {
                return mistake(format!("it has more than {} parts", accents::MOST_PARTS));
            }
            let mut parts = glyph.parts.chars().map(|part| (part, self.glyphs.get(&part)));
            if let Some((part, _)) =
                parts.find(|(_, drawn)| drawn.is_none_or(|drawn| !drawn.parts.is_empty()))
            {
                return mistake(format!("its part {part:?} is not a drawn glyph of this font"));
            }
            let drawn = glyph.parts.chars().map(|part| &self.glyphs[&part]).chain([glyph]);
            texels += drawn.flat_map(|glyph| &glyph.pixels).map(|row| row.len() as u64).sum::<u64>();
        }
        if texels > limits::PIXEL_FONT_TEXELS {
            let cause =
                format!("its glyphs have {texels} pixels; the limit is {}", limits::PIXEL_FONT_TEXELS);
            return Err(FileError::new(file, cause));
        }
        check_kerning(&self.kerning).map_err(|error| FileError::new(file, error).at("kerning"))?;
        let amounts = self.kerning.pairs.values().flat_map(BTreeMap::values);
        amounts.into_iter().try_for_each(|amount| within("kerning", -most, *amount as i32))
    }

    /// A character's pixels, with those of its parts if it is composed.
    pub fn pixels(&self, character: char) -> Pixels {
        match self.glyphs.get(&character) {
            Some(glyph) if glyph.parts.is_empty() => Pixels::of(glyph),
            Some(glyph) => accents::composed(self, glyph),
            None => Pixels::default(),
        }
    }

    /// How far a character moves the pen.
    pub fn advance(&self, character: char) -> Option<i32> {
        let glyph = self.glyphs.get(&character)?;
        let base = glyph.parts.chars().next().and_then(|base| self.glyphs.get(&base));
        Some(glyph.advance + base.map_or(0, |base| base.advance))
    }

    /// Makes a character a drawn glyph with these pixels.
    pub fn set_pixels(&mut self, character: char, pixels: &Pixels) {
        let advance = self.advance(character).unwrap_or(0);
        let glyph = self.glyphs.entry(character).or_default();
        (glyph.offset, glyph.pixels) = pixels.rows();
        (glyph.parts, glyph.advance) = (String::new(), advance);
    }

    /// Takes a character out. Those that were composed of it keep their pixels.
    pub fn remove(&mut self, character: char) {
        let users = self.glyphs.iter().filter(|(_, glyph)| glyph.parts.contains(character));
        for user in users.map(|(user, _)| *user).collect::<Vec<_>>() {
            self.set_pixels(user, &self.pixels(user));
        }
        self.glyphs.remove(&character);
    }

    /// The sign for a colour, which is added if it is new. `None` if the font has as many as it can.
    pub fn sign_for(&mut self, color: Color) -> Option<char> {
        if color == Color::WHITE {
            return Some(INK);
        }
        if let Some((sign, _)) = self.colors.iter().find(|(_, known)| **known == color) {
            return Some(*sign);
        }
        let signs = ('a'..='z')
            .chain('A'..='Z')
            .chain('0'..='9')
            .chain('À'..='ƀ')
            .filter(|sign| sign.is_alphanumeric());
        let sign = signs.into_iter().find(|sign| !self.colors.contains_key(sign))?;
        self.colors.insert(sign, color);
        Some(sign)
    }

    /// The colour of a sign, in white text.
    pub fn color_of(&self, sign: char) -> Color {
        self.colors.get(&sign).copied().unwrap_or(Color::WHITE)
    }

    /// A character as coverage, or as premultiplied colour if it has any, and its offset. `None` if it has no ink.
    pub fn picture(&self, character: char) -> Option<(Picture, [i32; 2])> {
        let pixels = self.pixels(character);
        let [first, end] = pixels.bounds()?;
        let is_white = pixels.iter().all(|(_, sign)| self.color_of(sign).0[..3] == [255; 3]);
        let size = [0, 1].map(|axis| (end[axis] - first[axis]) as u32);
        let mut picture = Picture::blank(size, if is_white { Channels::One } else { Channels::Four });
        for (at, sign) in pixels.iter() {
            picture.fill(
                [0, 1].map(|axis| (at[axis] - first[axis]) as u32),
                [1, 1],
                self.color_of(sign).premultiplied(),
            );
        }
        Some((picture, first))
    }

    /// The kerning of each pair. A composed glyph is kerned as its base is, unless it has a pair of its own.
    pub fn kerning_pairs(&self) -> BTreeMap<[char; 2], f32> {
        let mut followers = BTreeMap::<char, Vec<char>>::new();
        for (character, glyph) in &self.glyphs {
            if let Some(base) = glyph.parts.chars().next() {
                followers.entry(base).or_default().push(*character);
            }
        }
        let mut pairs = kerning_pairs(&self.kerning);
        for side in 0..2 {
            for (pair, amount) in pairs.clone() {
                let room = limits::KERNING_PAIRS.saturating_sub(pairs.len());
                for follower in followers.get(&pair[side]).into_iter().flatten().take(room) {
                    let mut inherited = pair;
                    inherited[side] = *follower;
                    pairs.entry(inherited).or_insert(amount);
                }
            }
        }
        pairs.values_mut().for_each(|amount| *amount = amount.round());
        pairs
    }
}
