//! The tables of one face of a font file, and what each glyph is stored as.

use std::sync::{
    OnceLock,
    atomic::{AtomicU8, Ordering},
};

use quoin_formats::{
    Bytes, Color, Raster,
    internal::{GlyphRecipe, Svg},
};
use read_fonts::FontRef;

use crate::{
    FaceInfo,
    font::{
        colr::Graph,
        guard::{DAMAGED, guarded},
        hinting::Scaler,
        kerning,
        outlines::OutlineFace,
        patches::Patches,
        pictures::PictureFace,
        shaping::ShapingFace,
        svg::SvgFace,
    },
    outline::Outline,
    polygons::Point,
    sprite::Sprite,
};

/// The size at which a glyph is tried, to see whether it can be drawn.
const TRIAL_SIZE: f32 = 16.0;

struct Parsed<'a> {
    shaping: ShapingFace<'a>,
    outlines: OutlineFace<'a>,
    scaler: Scaler<'a>,
    pictures: PictureFace<'a>,
    svg: SvgFace<'a>,
}

struct Owned {
    bytes: Bytes,
    index: u32,
    patches: Patches,
    /// Each glyph's [`Condition`], or 0 until it has been looked at.
    conditions: OnceLock<Box<[AtomicU8]>>,
}

self_cell::self_cell!(
    struct Tables {
        owner: Owned,
        #[covariant]
        dependent: Parsed,
    }
);

pub(crate) struct Typeface(Tables);

/// What a glyph is drawn from.
pub(crate) enum Artwork<'a> {
    Outline(Outline),
    /// COLR version 0: outlines from back to front, each with its colour unless it takes the text's.
    Layers(Vec<(Outline, Option<Color>)>),
    /// COLR version 1.
    Paints(skrifa::color::ColorGlyph<'a>),
    /// An image one em square, and whether any of it takes the text's colour.
    Svg(Svg, bool),
    Sprite(Sprite),
}

/// What comes of drawing a glyph.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Condition {
    Inked = 1,
    /// In colour, with a part in the text's.
    PartlyInTextColor,
    Empty,
    Damaged,
}

impl Typeface {
    pub(crate) fn parse(bytes: Bytes, info: &FaceInfo) -> Result<Self, String> {
        let patches = Patches::new(&bytes, info)?;
        let owned = Owned { bytes, index: info.index, patches, conditions: OnceLock::new() };
        let tables = Tables::try_new(owned, |Owned { bytes, patches, .. }| {
            let font = FontRef::from_index(bytes, info.index).map_err(|error| error.to_string())?;
            Ok::<_, String>(Parsed {
                shaping: ShapingFace::new(bytes, info, patches)?,
                outlines: OutlineFace::new(bytes, info)?,
                scaler: Scaler::new(&font, &patches.coordinates),
                svg: SvgFace::new(&font),
                pictures: PictureFace::new(font),
            })
        });
        tables.map(Self)
    }

    pub(crate) fn bytes(&self) -> &Bytes {
        &self.0.borrow_owner().bytes
    }

    pub(crate) fn shaping(&self) -> &ShapingFace<'_> {
        &self.0.borrow_dependent().shaping
    }

    pub(crate) fn pictures(&self) -> &PictureFace<'_> {
        &self.0.borrow_dependent().pictures
    }

    pub(crate) fn is_colored(&self, glyph: u16) -> bool {
        self.pictures().has_color
            && (self.pictures().is_colored(glyph) || self.0.borrow_dependent().svg.has(glyph))
    }

    /// The pairs among some glyphs, in ems.
    pub(crate) fn kerning(
        &self,
        glyphs: &std::collections::BTreeMap<u16, unicode_script::Script>,
    ) -> Vec<([u16; 2], f32)> {
        let Owned { bytes, index, patches, .. } = self.0.borrow_owner();
        let coordinates: Vec<_> = patches.coordinates.iter().map(|coordinate| coordinate.to_bits()).collect();
        let pairs = kerning::pairs(bytes, *index, &coordinates, glyphs);
        pairs.into_iter().map(|(pair, units)| (pair, units / self.shaping().units_per_em())).collect()
    }

    /// Multiplied by `scale` from font units, with y down. `None` if it is damaged.
    fn outline(&self, glyph: u16, scale: [f32; 2]) -> Option<Outline> {
        let Parsed { outlines, scaler, .. } = self.0.borrow_dependent();
        if !self.0.borrow_owner().patches.has_odd_axes()
            && let Some(outline) = guarded(|| outlines.outline(glyph, scale))?
        {
            return Some(outline);
        }
        // ab_glyph gives nothing both for a glyph that is empty and for one that is damaged.
        if scaler.has_outlines() {
            guarded(|| scaler.outline(glyph, scale))?.ok()
        } else {
            Some(Outline::default())
        }
    }

    /// What a recipe is drawn from, or why it cannot be. Outlines are at its size, and hinted as it says.
    pub(crate) fn artwork(&self, glyph: u16, recipe: &GlyphRecipe) -> Result<Artwork<'_>, String> {
        let Parsed { shaping, scaler, pictures, svg, .. } = self.0.borrow_dependent();
        let is_mono = recipe.kind == Raster::Mono;
        if let Some(sprite) = pictures.sprite(glyph, recipe.size[1], is_mono) {
            return Ok(Artwork::Sprite(sprite));
        }
        let outline =
            |glyph| self.outline(glyph, recipe.size.map(|side| side / shaping.units_per_em())).ok_or(DAMAGED);
        if self.is_colored(glyph) {
            if let Some(paints) = pictures.paints(glyph) {
                return Ok(Artwork::Paints(paints));
            }
            let palette = pictures.palette(recipe.palette);
            if let Some(layers) = pictures.layers(glyph) {
                let layer = |(glyph, entry): (u16, u16)| {
                    Ok((outline(glyph)?, palette.get(usize::from(entry)).copied()))
                };
                return layers.into_iter().map(layer).collect::<Result<_, _>>().map(Artwork::Layers);
            }
            let text_color = recipe.text_color.unwrap_or(Color::WHITE);
            return match svg.glyph(glyph, shaping.units_per_em() as u16, &palette, text_color) {
                Some(Ok((image, takes_text_color))) => Ok(Artwork::Svg(image, takes_text_color)),
                Some(Err(error)) => Err(format!("its SVG cannot be drawn: {}", error.cause)),
                None => Err("its picture is damaged, or is neither a PNG nor a JPEG".to_owned()),
            };
        }
        let plain = outline(glyph)?;
        if !plain.0.is_empty()
            && let Some(known) = self.known_condition(glyph)
        {
            known.store(Condition::Inked as u8, Ordering::Relaxed);
        }
        let is_hinted =
            recipe.hinting != quoin_formats::Hinting::None && !recipe.kind.is_field() && !plain.is_on_grid();
        let hinted =
            is_hinted.then(|| guarded(|| scaler.hinted(glyph, recipe.size, recipe.hinting, is_mono))?);
        Ok(Artwork::Outline(hinted.flatten().unwrap_or(plain)))
    }

    /// Works with the graph of a COLR version 1 glyph.
    pub(crate) fn with_graph<T>(
        &self,
        glyph: skrifa::color::ColorGlyph<'_>,
        work: impl FnOnce(&Graph<'_>) -> T,
    ) -> T {
        let coordinates = &self.0.borrow_owner().patches.coordinates;
        // skrifa moves a layer to its left side bearing, as other renderers of COLR do.
        let scaler = &self.0.borrow_dependent().scaler;
        let outline = |glyph| match scaler.has_outlines() {
            true => guarded(|| scaler.outline(glyph, [1.0, -1.0]))?.ok(),
            false => Some(Outline::default()),
        };
        work(&Graph { glyph, coordinates, outline: &outline })
    }

    fn known_condition(&self, glyph: u16) -> Option<&AtomicU8> {
        let unknown = || (0..self.shaping().glyph_count()).map(|_| AtomicU8::new(0)).collect();
        self.0.borrow_owner().conditions.get_or_init(unknown).get(usize::from(glyph))
    }

    /// Found the first time that it is drawn or asked for.
    pub(crate) fn condition(&self, glyph: u16) -> Condition {
        use Condition::{Damaged, Empty, Inked, PartlyInTextColor};
        let Some(known) = self.known_condition(glyph) else { return Damaged };
        let stored = known.load(Ordering::Relaxed);
        [Inked, PartlyInTextColor, Empty, Damaged]
            .into_iter()
            .find(|condition| *condition as u8 == stored)
            .unwrap_or_else(|| {
                let found = self.try_drawing(glyph).unwrap_or(Damaged);
                known.store(found as u8, Ordering::Relaxed);
                found
            })
    }

    fn try_drawing(&self, glyph: u16) -> Option<Condition> {
        // A font that was stripped for a bundle still says which glyphs take the text's colour.
        let is_stripped = self.pictures().has_no_glyphs;
        let (has_ink, takes_text_color) =
            match self.artwork(glyph, &GlyphRecipe::new(Raster::Bitmap, [TRIAL_SIZE; 2], 0.0)) {
                Ok(Artwork::Outline(outline)) => (!outline.0.is_empty(), false),
                Ok(Artwork::Layers(layers)) => (true, layers.iter().any(|(_, color)| color.is_none())),
                Ok(Artwork::Paints(paints)) => {
                    let scale = Point::splat(TRIAL_SIZE / self.shaping().units_per_em());
                    let extent = guarded(|| self.with_graph(paints, |graph| graph.measure(scale)))?.ok()?;
                    (extent.bounds.is_some(), extent.takes_text_color)
                }
                Ok(Artwork::Svg(image, takes_text_color)) => (image.ink().is_some(), takes_text_color),
                Ok(Artwork::Sprite(_)) => (true, false),
                Err(_) => is_stripped.then_some((true, false))?,
            };
        Some(match (has_ink || is_stripped, takes_text_color) {
            (false, _) => Condition::Empty,
            (true, false) => Condition::Inked,
            (true, true) => Condition::PartlyInTextColor,
        })
    }
}
