//! The glyphs and kerning of one style.

use quoin_formats::{
    Channels, Color, FileError, Picture,
    internal::{AtlasFont, AtlasGlyph, GlyphRecipe, effect_layers, paint_over},
};
use quoin_text::internal::{
    Face, GlyphImage, Lines, Setting, Shaper, Shaping, chain_faces, chain_overrides, face_for,
};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::StyleToBake;
use crate::{Error, Progress};

/// A character, and how a style sets it on its own. Lengths are ems.
pub(super) struct Found {
    pub character: char,
    pub face: usize,
    pub id: u16,
    pub advance: f32,
    pub shift: [f32; 2],
}

impl StyleToBake {
    fn em(&self) -> [f32; 2] {
        self.scale.map(|scale| scale * self.size)
    }

    /// `None` for each character that no face has.
    pub(super) fn find(&self, characters: &[char]) -> Vec<Option<Found>> {
        let mut shaping = Shaping::default();
        shaping.language = self.language.as_deref().map(Into::into);
        self.features.iter().for_each(|(tag, value)| shaping.set_feature(tag, *value));
        let substitutes = shaping != Shaping::default();
        shaping.set_size(&self.chain, self.em()[1]);
        let find = |(shaper, lines): &mut (Shaper, Lines), &character: &char| {
            let ((face, id), overrides) = (face_for(&self.chain, character)?, chain_overrides(&self.chain));
            if substitutes {
                let paragraph = shaper.shape(character.encode_utf8(&mut [0; 4]), &self.chain, &shaping);
                shaper.break_lines(&paragraph, &Setting::new(1.0), lines);
                if let ([glyph], [line], false) =
                    (&lines.glyphs[..], &lines.lines[..], quoin_text::internal::is_invisible(character))
                {
                    let shift = [glyph.position[0], glyph.position[1] - line.baseline];
                    return Some(Found {
                        character,
                        face: glyph.face.into(),
                        id: glyph.id,
                        advance: line.width,
                        shift,
                    });
                }
            }
            let advance = overrides
                .advance(character)
                .unwrap_or_else(|| chain_faces(&self.chain)[face].advance(id, self.em()[1]));
            Some(Found { character, face, id, advance, shift: overrides.offset(character) })
        };
        characters.par_iter().with_min_len(256).map_init(Default::default, find).collect()
    }

    /// The font, with no regions or kerning yet; its pictures; and the picture of each of its glyphs.
    pub(super) fn draw(
        &self,
        found: &[Found],
        recipe: GlyphRecipe,
        is_aligned: bool,
        progress: &Progress,
    ) -> Result<Drawn, Error> {
        let recipe = GlyphRecipe::new(recipe.kind, self.em(), recipe.range);
        let (mut distinct, mut index_of) = (Vec::new(), FxHashMap::default());
        let mut index = |found: &Found| {
            *index_of.entry((found.face, found.id)).or_insert_with(|| {
                distinct.push((&chain_faces(&self.chain)[found.face], found.id));
                distinct.len() - 1
            })
        };
        let indices: Vec<_> = found.iter().map(&mut index).collect();
        let has_layers =
            !recipe.kind.is_field() && (self.effects != Default::default() || self.color != Color::WHITE);
        let draw = |(face, id): &(&Face, u16)| {
            progress.step()?;
            Ok(match (has_layers, is_aligned) {
                (true, _) => self.compose(face, *id, recipe)?,
                (false, true) => face.draw(*id, &recipe)?,
                (false, false) => face.draw_unaligned(*id, &recipe)?,
            })
        };
        let images = distinct.par_iter().map(draw).collect::<Result<Vec<_>, Error>>()?;

        let ([width, height], lead) = (self.em(), &chain_faces(&self.chain)[0]);
        let glyph = |(found, index): (&Found, &usize)| {
            let (mut glyph, [x, y]) =
                (AtlasGlyph::default(), [found.shift[0] * width, found.shift[1] * height]);
            (glyph.character, glyph.advance) = (found.character, found.advance * width);
            glyph.vertical = chain_faces(&self.chain)[found.face]
                .vertical_metrics(found.id)
                .map(|ems| ems.map(|ems| ems * height));
            if let Some(GlyphImage { offset, ink, .. }) = &images[*index] {
                (glyph.offset, glyph.ink) =
                    ([offset[0] + x, offset[1] + y], [ink[0] + x, ink[1] + y, ink[2] + x, ink[3] + y]);
            }
            glyph
        };
        let (mut font, metrics, info) = (AtlasFont::default(), lead.metrics(), lead.info());
        font.glyphs = found.par_iter().zip(&indices).with_min_len(256).map(glyph).collect();
        font.name = if info.style == "Regular" {
            info.family.clone()
        } else {
            format!("{} {}", info.family, info.style)
        };
        (font.bold, font.italic, font.kind, font.size, font.range) =
            (info.weight >= 700.0, info.italic, recipe.kind, self.size, recipe.range);
        [font.ascent, font.descent] = [metrics.ascent, metrics.descent].map(|ems| ems * height);
        (font.line_height, font.underline) = (
            font.ascent + font.descent + metrics.line_gap * height,
            metrics.underline.map(|ems| ems * height),
        );
        font.outline = self
            .effects
            .outline
            .as_ref()
            .filter(|_| has_layers)
            .map_or(0, |outline| outline.width.round() as u8);
        Ok(Drawn {
            font,
            pictures: images.into_iter().map(|image| image.map(|image| image.picture)).collect(),
            indices,
        })
    }

    /// Paints the effects' layers over one another.
    fn compose(&self, face: &Face, id: u16, recipe: GlyphRecipe) -> Result<Option<GlyphImage>, FileError> {
        let mut layers = Vec::new();
        for mut layer in effect_layers(&self.effects, self.color) {
            let keeps_colors = layer.is_fill && face.draws_in_color(id);
            let mut recipe = if keeps_colors { recipe } else { recipe.layer(&layer, 1.0) };
            if keeps_colors && face.is_colored(id) {
                (recipe.text_color, layer.colors) = (face.text_color(id, self.color), [Color::WHITE; 2]);
            }
            let image = face.draw(id, &recipe)?;
            layers.extend(image.map(|image| {
                ([0, 1].map(|axis| (image.offset[axis] + layer.offset[axis].round()) as i32), image, layer)
            }));
        }
        let Some((_, top, _)) = layers.last() else { return Ok(None) };
        let start = [0, 1].map(|axis| layers.iter().map(|(corner, ..)| corner[axis]).min().unwrap_or(0));
        let end = |axis: usize| {
            layers
                .iter()
                .map(|(corner, image, _)| corner[axis] + image.picture.size()[axis] as i32)
                .max()
                .unwrap_or(0)
        };
        let mut whole = top.clone();
        (whole.picture, whole.offset) = (
            Picture::blank([0, 1].map(|axis| (end(axis) - start[axis]) as u32), Channels::Four),
            start.map(|side| side as f32),
        );
        for (corner, image, layer) in &layers {
            let color = |row: u32| layer.color_at((corner[1] as f32 + row as f32 + 0.5) / self.em()[1]);
            paint_over(
                &mut whole.picture,
                [0, 1].map(|axis| (corner[axis] - start[axis]) as u32),
                &image.picture,
                color,
            );
        }
        Ok(Some(whole))
    }

    /// Sorted by character.
    pub(super) fn kerning(&self, found: &[Found]) -> Vec<([char; 2], f32)> {
        let is_off = self.features.iter().any(|(tag, value)| tag == "kern" && *value == 0);
        let (overrides, mut pairs) = (chain_overrides(&self.chain).kerning(), Vec::new());
        for (index, face) in chain_faces(&self.chain).iter().enumerate().filter(|_| !is_off) {
            let own = || found.iter().filter(move |found| found.face == index);
            let mut characters = FxHashMap::<_, Vec<_>>::default();
            own().for_each(|found| characters.entry(found.id).or_default().push(found.character));
            for ([first, second], ems) in face.kerning(own().map(|found| (found.character, found.id))) {
                for first in &characters[&first] {
                    pairs.extend(characters[&second].iter().map(|second| ([*first, *second], ems)));
                }
            }
        }
        pairs.retain(|(pair, _)| !overrides.contains_key(pair));
        let is_baked =
            |character: &char| found.binary_search_by_key(character, |found| found.character).is_ok();
        pairs.extend(
            overrides
                .iter()
                .filter(|(pair, ems)| **ems != 0.0 && pair.iter().all(is_baked))
                .map(|(pair, ems)| (*pair, *ems)),
        );
        pairs.sort_unstable_by_key(|(pair, _)| *pair);
        pairs.iter_mut().for_each(|(_, amount)| *amount *= self.em()[0]);
        pairs
    }
}

pub(super) struct Drawn {
    pub font: AtlasFont,
    /// Characters with the same glyph share one.
    pub pictures: Vec<Option<Picture>>,
    /// For each glyph of the font, its place in `pictures`.
    pub indices: Vec<usize>,
}
