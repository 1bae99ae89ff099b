//! Suggests kerning from the shapes of two glyphs.
//!
//! A font is spaced so that each letter looks right beside a straight stem. So a pair is moved together until its
//! letters crowd each other as much as each would crowd a stem. Pixel art is moved until its usual gap is left.

use std::collections::BTreeMap;

use quoin_formats::{Raster, internal::GlyphRecipe};
use quoin_text::{
    Chain,
    internal::{chain_faces, chain_overrides, face_for, natural_size},
};

/// The pixels per em at which outlines are measured.
const SIZE: f32 = 100.0;
/// In ems: the most that is suggested, the least that is worth a pair, and a stem's bearing in a font with no H.
const MOST: f32 = 0.15;
const LEAST: f32 = 0.015;
const STEM_BEARING: f32 = 0.08;
/// How far up and down ink is felt, in ems.
const REACH: f32 = 0.04;
/// Type designers close about this share of a gap.
const SHARE: f32 = 0.55;

/// For each row with ink, the room at its left and at its right, in pixels.
type Profile = BTreeMap<i32, [f32; 2]>;

/// The glyphs of one style, each measured when it is first asked for.
pub struct Shapes {
    chain: Chain,
    /// The size of a font that is made of pixels.
    pixel_size: Option<f32>,
    profiles: BTreeMap<char, Profile>,
}

impl Shapes {
    /// For the face that leads a chain.
    pub fn of(chain: &Chain) -> Self {
        Self { chain: chain.clone(), pixel_size: natural_size(chain), profiles: BTreeMap::new() }
    }

    fn size(&self) -> f32 {
        self.pixel_size.unwrap_or(SIZE)
    }

    fn measured(&self, character: char) -> Option<Profile> {
        let ((index, glyph), size) = (face_for(&self.chain, character)?, self.size());
        let face = &chain_faces(&self.chain)[index];
        let adjustments = chain_overrides(&self.chain).of(face);
        let advance = adjustments.advance(character, face.advance(glyph, size)) * size;
        let image = face.draw(glyph, &GlyphRecipe::new(Raster::Bitmap, [size; 2], 0.0)).ok()??;
        let [left, top] = [0, 1].map(|axis| image.offset[axis] + adjustments.offset(character)[axis] * size);
        let ([width, height], reach) = (image.picture.size(), (REACH * size).ceil() as i32);
        let mut profile = Profile::new();
        for y in 0..height {
            let has_ink = |x: &u32| image.picture.pixel(*x, y).last().is_some_and(|alpha| *alpha >= 128);
            let Some((first, last)) = (0..width).find(has_ink).zip((0..width).rfind(has_ink)) else {
                continue;
            };
            let room = [left + first as f32, advance - left - last as f32 - 1.0];
            let row = top.round() as i32 + y as i32;
            // Only one of a pair needs to reach out for the two to meet.
            for (near, sides) in
                (row - reach..=row + reach).map(|near| (near, if near == row { 0..2 } else { 1..2 }))
            {
                let known = profile.entry(near).or_insert([f32::INFINITY; 2]);
                sides.for_each(|side| known[side] = known[side].min(room[side]));
            }
        }
        Some(profile)
    }

    /// The room between two characters in each row in which both have ink.
    fn gaps(&mut self, pair: [char; 2]) -> Vec<f32> {
        for character in pair {
            if !self.profiles.contains_key(&character) {
                self.profiles.insert(character, self.measured(character).unwrap_or_default());
            }
        }
        let [first, second] = pair.map(|character| &self.profiles[&character]);
        let gaps = first.iter().filter_map(|(row, room)| Some(room[1] + second.get(row)?[0]));
        gaps.filter(|gap| gap.is_finite()).collect()
    }

    /// The ems to add between two characters that have no kerning.
    pub fn suggestion(&mut self, pair: [char; 2]) -> f32 {
        let (gaps, size) = (self.gaps(pair), self.size());
        let least = |gaps: Vec<f32>| gaps.into_iter().reduce(f32::min);
        let between_stems = least(self.gaps(['H', 'H']));
        // Digits stay in their columns.
        if pair.iter().any(|character| self.profiles[character].is_empty())
            || pair.iter().all(char::is_ascii_digit)
        {
            return 0.0;
        }
        if self.pixel_size.is_some() {
            let spare = least(gaps).map_or(f32::INFINITY, |gap| gap - between_stems.unwrap_or(1.0).max(1.0));
            return -spare.round().clamp(0.0, (MOST * size).round().max(1.0)) / size + 0.0;
        }
        let crowding = |gaps: &[f32], moved: f32| {
            gaps.iter().map(|gap| (gap + moved).max(0.01 * size).powi(-3)).sum::<f32>()
        };
        let stem = between_stems.map_or(STEM_BEARING * size, |gap| gap / 2.0);
        let beside_a_stem = |character: char, side: usize| {
            crowding(&self.profiles[&character].values().map(|room| room[side]).collect::<Vec<_>>(), stem)
        };
        let usual = beside_a_stem(pair[0], 1).min(beside_a_stem(pair[1], 0));
        let steps = (0..).map(|step| step as f32 * 0.005).take_while(|ems| ems * SHARE <= MOST);
        let closed =
            steps.take_while(|ems| crowding(&gaps, -ems * size) <= usual).last().unwrap_or(0.0) * SHARE;
        if closed < LEAST { 0.0 } else { -(closed * 200.0).round() / 200.0 }
    }
}
