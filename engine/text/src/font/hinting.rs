//! Hinted outlines, and those of fonts whose axes ab_glyph cannot set, through skrifa.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use quoin_formats::Hinting;
use read_fonts::{FontRef, types::F2Dot14};
use skrifa::{
    MetadataProvider, OutlineGlyphCollection,
    instance::Size,
    outline::{
        DrawError, DrawSettings, Engine, GlyphStyles, HintingInstance, HintingOptions, OutlineGlyphFormat,
        OutlinePen, SmoothMode, Target,
    },
};

use crate::{
    outline::{Curve, Outline},
    polygons::Point,
};

/// Sizes whose hinting one face keeps ready.
const MOST_INSTANCES: usize = 16;

/// An em's height in bits, how it is hinted, and whether for pixels that are wholly in or out.
type Key = (u32, Hinting, bool);

pub(crate) struct Scaler<'a> {
    outlines: OutlineGlyphCollection<'a>,
    coordinates: &'a [F2Dot14],
    styles: OnceLock<GlyphStyles>,
    instances: Mutex<Vec<(Key, Option<Arc<HintingInstance>>)>>,
}

impl<'a> Scaler<'a> {
    pub(crate) fn new(font: &FontRef<'a>, coordinates: &'a [F2Dot14]) -> Self {
        Self {
            outlines: font.outline_glyphs(),
            coordinates,
            styles: OnceLock::new(),
            instances: Mutex::default(),
        }
    }

    pub(crate) fn has_outlines(&self) -> bool {
        self.outlines.format().is_some()
    }

    /// The outline with y down, multiplied by `scale` from font units.
    pub(crate) fn outline(&self, glyph: u16, scale: [f32; 2]) -> Result<Outline, DrawError> {
        self.draw(glyph, DrawSettings::unhinted(Size::unscaled(), self.coordinates), scale)
    }

    /// At an em of this width and height. `None` if the font's hints cannot be followed.
    pub(crate) fn hinted(
        &self,
        glyph: u16,
        size: [f32; 2],
        hinting: Hinting,
        is_mono: bool,
    ) -> Option<Outline> {
        let instance = self.instance((size[1].to_bits(), hinting, is_mono))?;
        self.draw(glyph, DrawSettings::hinted(&instance, false), [size[0] / size[1], 1.0]).ok()
    }

    fn draw(&self, glyph: u16, settings: DrawSettings<'_>, scale: [f32; 2]) -> Result<Outline, DrawError> {
        let mut pen = Pen { scale: Point::new(scale[0], -scale[1]), ..Pen::default() };
        let found = self.outlines.get(glyph.into()).ok_or(DrawError::GlyphNotFound(glyph.into()))?;
        found.draw(settings, &mut pen)?;
        pen.close();
        Ok(Outline(pen.curves))
    }

    fn instance(&self, key: Key) -> Option<Arc<HintingInstance>> {
        let mut instances = self.instances.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, instance)) = instances.iter().find(|(known, _)| *known == key) {
            return instance.clone();
        }
        let (size, hinting, is_mono) = (Size::new(f32::from_bits(key.0)), key.1, key.2);
        let is_truetype = self.outlines.format() == Some(OutlineGlyphFormat::Glyf);
        let is_light = hinting == Hinting::Light && !is_mono;
        // As FreeType chooses: PostScript hints are vertical alone, and TrueType instructions are not.
        let has_own = if is_light { !is_truetype } else { is_truetype && self.outlines.prefer_interpreter() };
        let engine = match has_own || self.outlines.require_interpreter() {
            true => Engine::Interpreter,
            false => Engine::Auto(Some(self.styles.get_or_init(|| GlyphStyles::new(&self.outlines)).clone())),
        };
        let mode = if is_light { SmoothMode::Light } else { SmoothMode::Normal };
        let target = if is_mono { Target::Mono } else { mode.into() };
        let instance =
            HintingInstance::new(&self.outlines, size, self.coordinates, HintingOptions { engine, target });
        if instances.len() == MOST_INSTANCES {
            instances.remove(0);
        }
        instances.push_mut((key, instance.ok().map(Arc::new))).1.clone()
    }
}

#[derive(Default)]
struct Pen {
    scale: Point,
    curves: Vec<Curve>,
    start: Point,
    at: Point,
}

impl Pen {
    /// Moves on to a point, and returns where it was and where it is.
    fn advance(&mut self, x: f32, y: f32) -> [Point; 2] {
        let to = Point::new(x, y) * self.scale;
        [std::mem::replace(&mut self.at, to), to]
    }
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.close();
        self.start = self.advance(x, y)[1];
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let ends = self.advance(x, y);
        self.curves.push(Curve::Line(ends));
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        let [from, to] = self.advance(x, y);
        self.curves.push(Curve::Quadratic([from, Point::new(control_x, control_y) * self.scale, to]));
    }

    fn curve_to(&mut self, first_x: f32, first_y: f32, second_x: f32, second_y: f32, x: f32, y: f32) {
        let [from, to] = self.advance(x, y);
        let [first, second] =
            [Point::new(first_x, first_y), Point::new(second_x, second_y)].map(|point| point * self.scale);
        self.curves.push(Curve::Cubic([from, first, second, to]));
    }

    fn close(&mut self) {
        if self.at != self.start {
            self.curves.push(Curve::Line([std::mem::replace(&mut self.at, self.start), self.start]));
        }
    }
}
