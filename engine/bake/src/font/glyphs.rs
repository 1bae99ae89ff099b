//! The glyphs and kerning of one style.

use std::collections::BTreeMap;

use quoin_formats::{
    BakeSettings, Color, FileError, FontFormat, Picture, Raster,
    internal::{AtlasFont, AtlasGlyph, GlyphRecipe, LetteringLayers, effect_layers, is_bmfont},
};
use quoin_text::internal::{
    Face, GlyphImage, Lines, Setting, Shaper, Shaping, chain_faces, chain_overrides, draw_glyph, face_for,
};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{StyleToBake, characters::list};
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
        shaping.letter_spaced = self.letter_spacing != 0.0;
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
            let own = &chain_faces(&self.chain)[face];
            let adjustments = overrides.of(own);
            let advance = adjustments.advance(character, own.advance(id, self.em()[1]));
            Some(Found { character, face, id, advance, shift: adjustments.offset(character) })
        };
        characters.par_iter().with_min_len(256).map_init(Default::default, find).collect()
    }

    /// A warning for the characters that each face was passed over for, or drew nothing of. It costs little once they
    /// have been drawn.
    pub(super) fn undrawable(&self, characters: &[char]) -> Vec<String> {
        let (faces, mut lost) = (chain_faces(&self.chain), BTreeMap::<_, Vec<_>>::new());
        for &character in characters {
            let tried = face_for(&self.chain, character).map_or(faces.len(), |(index, _)| index + 1);
            for (index, face) in faces[..tried].iter().enumerate() {
                if let Some(why) = face.why_undrawable(character) {
                    lost.entry((index, why)).or_default().push(character);
                }
            }
        }
        let warning = |((index, why), lost): ((usize, _), Vec<_>)| {
            format!("{:?} cannot draw {}: {why}", faces[index], list(&lost))
        };
        lost.into_iter().map(warning).collect()
    }

    /// The font, with no regions or kerning yet; its pictures; and the picture of each of its glyphs.
    pub(super) fn draw(
        &self,
        found: &[Found],
        recipe: GlyphRecipe,
        settings: &BakeSettings,
        progress: &Progress,
    ) -> Result<Drawn, Error> {
        let mut recipe = GlyphRecipe::new(recipe.kind, self.em(), recipe.range);
        recipe.palette = self.palette;
        if !recipe.kind.is_field() {
            recipe.hinting = self.hinting;
        }
        // BMFont's offsets are whole numbers, and so are those of a grid.
        let is_aligned = is_bmfont(settings.format) || settings.equal_cells;
        let (mut distinct, mut index_of) = (Vec::new(), FxHashMap::default());
        let mut index = |found: &Found| {
            *index_of.entry((found.face, found.id)).or_insert_with(|| {
                distinct.push((&chain_faces(&self.chain)[found.face], found.id));
                distinct.len() - 1
            })
        };
        let indices: Vec<_> = found.iter().map(&mut index).collect();
        let has_layers = !recipe.kind.is_field() && !self.is_plain();
        let draw = |(face, id): &(&Face, u16)| {
            progress.step()?;
            let mut recipe = recipe;
            // A TTF's pixels are wholly in or out.
            if settings.format == FontFormat::Ttf && !face.is_pixel_art() && !face.draws_in_color(*id) {
                recipe.kind = Raster::Mono;
            }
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
            let spacing = if found.advance > 0.0 { self.letter_spacing } else { 0.0 };
            (glyph.character, glyph.advance) = (found.character, found.advance * width + spacing);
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
        if let Some(ems) = self.line_height {
            // The room is shared above and below, as on a screen.
            let leading = (ems * height - font.ascent - font.descent) / 2.0;
            (font.ascent, font.descent, font.line_height) =
                (font.ascent + leading, font.descent + leading, ems * height);
        }
        font.outline = self
            .effects
            .outline
            .as_ref()
            .filter(|_| has_layers && self.lettering.is_none())
            .map_or(0, |outline| outline.width.round() as u8);
        Ok(Drawn {
            font,
            pictures: images.into_iter().map(|image| image.map(|image| image.picture)).collect(),
            indices,
        })
    }

    /// A glyph with its lettering, or with its effects' layers over one another.
    fn compose(&self, face: &Face, id: u16, recipe: GlyphRecipe) -> Result<Option<GlyphImage>, FileError> {
        if let Some(lettering) = &self.lettering {
            let recipe = lettering.recipe(recipe, LetteringLayers::All, self.color);
            let image = draw_glyph(face, id, &recipe, std::slice::from_ref(lettering))?;
            return Ok(GlyphImage::stacked(image.as_slice(), |_, _| Color([255, 255, 255, self.color.0[3]])));
        }
        let (mut images, mut layers) = (Vec::new(), Vec::new());
        for mut layer in effect_layers(&self.effects, self.color, Color::WHITE) {
            let keeps_colors = layer.is_fill && face.draws_in_color(id);
            let mut recipe = if keeps_colors { recipe } else { recipe.layer(&layer, 1.0) };
            if keeps_colors && face.is_colored(id) {
                (recipe.text_color, layer.colors) = (face.text_color(id, self.color), [Color::WHITE; 2]);
            }
            if let Some(mut image) = face.draw(id, &recipe)? {
                image.offset = [0, 1].map(|axis| image.offset[axis] + layer.offset[axis].round());
                images.push(image);
                layers.push(layer);
            }
        }
        Ok(GlyphImage::stacked(&images, |index, depth| layers[index].color_at(depth / self.em()[1])))
    }

    /// Sorted by character.
    pub(super) fn kerning(&self, found: &[Found]) -> Vec<([char; 2], f32)> {
        let is_off = self.features.iter().any(|(tag, value)| tag == "kern" && *value == 0);
        let mut pairs = Vec::new();
        let face_of = |character: &char| {
            Some(found[found.binary_search_by_key(character, |found| found.character).ok()?].face)
        };
        for (index, face) in chain_faces(&self.chain).iter().enumerate() {
            let changed = chain_overrides(&self.chain).of(face).kerning();
            let own = || found.iter().filter(move |found| found.face == index);
            let mut characters = FxHashMap::<_, Vec<_>>::default();
            own().for_each(|found| characters.entry(found.id).or_default().push(found.character));
            let kerning = if is_off {
                Vec::new()
            } else {
                face.kerning(own().map(|found| (found.character, found.id)))
            };
            for ([first, second], ems) in kerning {
                for first in &characters[&first] {
                    let all = characters[&second].iter().map(|second| ([*first, *second], ems));
                    pairs.extend(all.filter(|(pair, _)| !changed.contains_key(pair)));
                }
            }
            let is_baked =
                |[first, second]: &[char; 2]| face_of(first) == Some(index) && face_of(second).is_some();
            pairs.extend(
                changed
                    .iter()
                    .filter(|(pair, ems)| **ems != 0.0 && is_baked(pair))
                    .map(|(pair, ems)| (*pair, *ems)),
            );
        }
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
