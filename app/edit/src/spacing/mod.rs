//! The spacing and kerning of one style: in its own file for a pixel font, and in its group for any other.

mod suggestion;

use std::sync::Arc;

use quoin_formats::{
    Kerning, Spacing,
    internal::{PixelFont, kerning_by_precedence, kerning_side},
};

pub use self::suggestion::Shapes;
use crate::Edit;

/// The units in an em of a font that is not made of pixels, as type designers have them.
const THOUSANDTHS: f32 = 1000.0;

/// A copy of what spaces one style. Its lengths are whole units: pixels, or thousandths of an em.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "each variant's comment explains its fields")]
pub enum Spaced {
    /// A pixel font, and its file.
    Pixels { file: String, font: Arc<PixelFont> },
    /// What a group changes in the style with this full name.
    Style { group: String, name: String, spacing: Spacing },
}

impl Spaced {
    /// The units in an em.
    pub fn units_per_em(&self) -> f32 {
        match self {
            Self::Pixels { font, .. } => font.size as f32,
            Self::Style { .. } => THOUSANDTHS,
        }
    }

    /// The units in a length as it is stored.
    fn stored_unit(&self) -> f32 {
        if matches!(self, Self::Pixels { .. }) { 1.0 } else { THOUSANDTHS }
    }

    /// Its classes and pairs.
    pub fn kerning(&self) -> &Kerning {
        match self {
            Self::Pixels { font, .. } => &font.kerning,
            Self::Style { spacing, .. } => &spacing.kerning,
        }
    }

    fn kerning_mut(&mut self) -> &mut Kerning {
        match self {
            Self::Pixels { font, .. } => &mut Arc::make_mut(font).kerning,
            Self::Style { spacing, .. } => &mut spacing.kerning,
        }
    }

    /// Each pair's two sides, and its amount.
    pub fn pairs(&self) -> Vec<([&str; 2], f32)> {
        let pairs = kerning_by_precedence(self.kerning()).into_iter();
        pairs.map(|(sides, amount)| (sides, (amount * self.stored_unit()).round())).collect()
    }

    /// The sides of the pair that kerns two characters. If none does yet, each is its class if it has one.
    pub fn sides_of(&self, pair: [char; 2]) -> [String; 2] {
        let kerning = self.kerning();
        let covers = |sides: &[&str; 2]| {
            (0..2).all(|side| kerning_side(kerning, sides[side]).is_some_and(|all| all.contains(pair[side])))
        };
        let applied = kerning_by_precedence(kerning).into_iter().map(|(sides, _)| sides).rfind(covers);
        applied.map(|sides| sides.map(str::to_owned)).unwrap_or_else(|| {
            pair.map(|character| {
                let class = kerning.classes.iter().find(|(_, members)| members.contains(character));
                class.map_or(character.into(), |(name, _)| format!("@{name}"))
            })
        })
    }

    /// The amount of a pair, if it has one.
    pub fn amount(&self, [first, second]: &[String; 2]) -> Option<f32> {
        Some((self.kerning().pairs.get(first)?.get(second)? * self.stored_unit()).round())
    }

    /// Sets a pair, or with no amount takes it away.
    pub fn set_amount(&mut self, [first, second]: &[String; 2], amount: Option<f32>) {
        let stored = amount.map(|amount| amount.round() / self.stored_unit() + 0.0);
        let pairs = &mut self.kerning_mut().pairs;
        let seconds = pairs.entry(first.clone()).or_default();
        match stored {
            Some(stored) => seconds.insert(second.clone(), stored),
            None => seconds.remove(second),
        };
        pairs.retain(|_, seconds| !seconds.is_empty());
    }

    /// Adds, changes, renames or removes a class, which is given by its name and members. Its pairs follow it.
    pub fn set_class(&mut self, old: Option<&str>, new: Option<(&str, &str)>) {
        let kerning = self.kerning_mut();
        let name = new.map(|(name, _)| name.trim_start_matches('@').to_owned());
        if let Some(old) = old {
            kerning.classes.remove(old);
            let renamed = |side: String| match side.strip_prefix('@') {
                Some(class) if class == old => name.as_ref().map(|name| format!("@{name}")),
                _ => Some(side),
            };
            for (first, seconds) in std::mem::take(&mut kerning.pairs) {
                let seconds: std::collections::BTreeMap<_, _> = seconds
                    .into_iter()
                    .filter_map(|(second, amount)| Some((renamed(second)?, amount)))
                    .collect();
                if !seconds.is_empty() {
                    kerning.pairs.extend(renamed(first).map(|first| (first, seconds)));
                }
            }
        }
        let members = new.map(|(_, members)| members.split_whitespace().collect());
        kerning.classes.extend(name.zip(members));
    }

    /// The room at a character's left and right: all of it in a pixel font, and what was added in any other.
    pub fn room(&self, character: char) -> [f32; 2] {
        match self {
            Self::Pixels { font, .. } => {
                let [first, end] = font.pixels(character).bounds().unwrap_or_default();
                [first[0], font.advance(character).unwrap_or(0) - end[0]].map(|pixels| pixels as f32)
            }
            Self::Style { spacing, .. } => spacing
                .bearings
                .get(&character)
                .copied()
                .unwrap_or_default()
                .map(|ems| (ems * THOUSANDTHS).round()),
        }
    }

    /// Adds room at a character's left, which is side 0, or at its right.
    pub fn widen(&mut self, character: char, side: usize, amount: f32) {
        match self {
            Self::Pixels { font, .. } => {
                let (font, amount) = (Arc::make_mut(font), amount.round() as i32);
                // A composed letter stands where its base does.
                let base = font.glyphs.get(&character).and_then(|glyph| glyph.parts.chars().next());
                if let Some(glyph) = font.glyphs.get_mut(&base.filter(|_| side == 0).unwrap_or(character)) {
                    glyph.advance += amount;
                    glyph.offset[0] += if side == 0 && !glyph.pixels.is_empty() { amount } else { 0 };
                }
            }
            Self::Style { spacing, .. } => {
                let room = &mut spacing.bearings.entry(character).or_default()[side];
                *room = (*room * THOUSANDTHS + amount).round() / THOUSANDTHS + 0.0;
                spacing.bearings.retain(|_, room| *room != [0.0; 2]);
            }
        }
    }

    /// The edit that stores it.
    pub fn into_edit(self) -> Edit {
        match self {
            Self::Pixels { file, font } => {
                Edit::SetPixelFont { file, font: Box::new(Arc::unwrap_or_clone(font)) }
            }
            Self::Style { group, name, spacing } => Edit::setting(
                &["fonts", &group, "spacing", &name],
                (spacing != Spacing::default()).then_some(spacing),
            ),
        }
    }
}
