//! Turns lines of glyphs into quads, one pass for each layer of the effects.

use quoin_formats::{Color, Effects, GlyphRecipe, Raster, TextEdge, TextLayer};
use quoin_text::{Chain, Face, Glyph, Line, Lines};

use crate::{
    Canvas, Rule, TextLook,
    draw::gpu::{Brush, Quad},
};

/// Texels per em of a field, and how many of them it reaches with no effects.
const FIELD_SIZE: f32 = 48.0;
const FIELD_REACH: f32 = 3.0;
/// Past this reach in texels, a coarser field serves as well.
const LONGEST_REACH: f32 = 48.0;
/// Bitmaps larger than this, in real pixels per em, would crowd the pool, so a fine field stands in.
const LARGEST_BITMAP: f32 = 256.0;
const LARGE_FIELD_SIZE: f32 = 128.0;

/// What one layer draws its glyphs from.
struct Pass<'a> {
    layer: TextLayer,
    effects: &'a Effects,
    /// The em's width and height in the element's space.
    em: [f32; 2],
    /// For a glyph with no colours, of a face that is no field atlas.
    recipe: GlyphRecipe,
    /// For a glyph in colour.
    picture: GlyphRecipe,
    /// Places between two pixels at which a bitmap may start.
    phases: f32,
}

impl<'a> Pass<'a> {
    fn new(layer: TextLayer, effects: &'a Effects, look: &TextLook<'_>, ratio: f32) -> Self {
        let em = look.em();
        // Sizes an eighth of a pixel apart look the same, and share their glyphs.
        let real = em.map(|side| ((side * ratio * 8.0).round() / 8.0).max(0.125));
        let largest = real[0].max(real[1]);
        let bevel = effects.light.as_ref().filter(|_| layer.is_fill).map_or(0.0, |light| light.bevel);
        let reach = layer.reach().max((bevel - layer.grow).abs()) / em[1];
        let field = |kind, size: f32| {
            let halvings = (reach * size / LONGEST_REACH).log2().ceil().max(0.0);
            let size = (size / halvings.exp2()).max(1.0);
            GlyphRecipe::new(kind, [size; 2], 2.0 * (FIELD_REACH + 2.0 * (reach * size / 2.0).ceil()))
        };
        let recipe = match look.raster {
            kind if kind.is_field() => field(kind, FIELD_SIZE),
            _ if largest.max(reach * real[1]) > LARGEST_BITMAP => field(Raster::Mtsdf, LARGE_FIELD_SIZE),
            kind => GlyphRecipe::new(kind, real, 0.0).layer(&layer, ratio),
        };
        let picture = GlyphRecipe::new(
            Raster::Bitmap,
            real.map(|side| side * (LARGEST_BITMAP / largest).min(1.0)),
            0.0,
        );
        // Small text needs positions between pixels to keep its spacing even.
        let phases = match (look.raster, real[1]) {
            (Raster::Bitmap, ..=16.0) => 4.0,
            (Raster::Bitmap, ..=20.0) => 2.0,
            _ => 1.0,
        };
        Self { layer, effects, em, recipe, picture, phases }
    }
}

impl Canvas<'_> {
    /// Draws lines whose top left corner is at `corner`.
    pub(super) fn draw_lines(&mut self, corner: [f32; 2], chain: &Chain, lines: &Lines, look: &TextLook<'_>) {
        let plain = Effects::default();
        let effects = look.effects.unwrap_or(&plain);
        for mut layer in
            effects.layers(look.color).filter(|layer| layer.is_fill || effects.edge != TextEdge::Raw)
        {
            layer.colors = layer.colors.map(|color| color.tinted(look.tint));
            let pass = Pass::new(layer, effects, look, self.pixel_ratio());
            let corner = [0, 1].map(|axis| corner[axis] + layer.offset[axis]);
            for line in &lines.lines {
                for glyph in &lines.glyphs[line.glyphs.clone()] {
                    self.draw_glyph(&pass, corner, line, &chain.faces()[usize::from(glyph.face)], glyph);
                }
            }
        }
    }

    fn draw_glyph(&mut self, pass: &Pass<'_>, corner: [f32; 2], line: &Line, face: &Face, glyph: &Glyph) {
        let (mut layer, ratio, [x, y]) = (pass.layer, self.pixel_ratio(), glyph.position);
        let is_picture = layer.is_fill && face.draws_in_color(glyph.id);
        let native = face.native_recipe();
        let mut recipe = if is_picture { pass.picture } else { native.unwrap_or(pass.recipe) };
        if is_picture && face.is_colored(glyph.id) {
            recipe.text_color = face.text_color(glyph.id, layer.colors[0]);
            layer.colors = layer.colors.map(|Color([.., alpha])| Color([255, 255, 255, alpha]));
        }
        let mut scale = [0, 1].map(|axis| pass.em[axis] / recipe.size[axis]);
        let mut pen = [corner[0] + x, corner[1] + y];
        if native.is_some() {
            self.fit_to_range(&mut layer, face, (recipe.range / 2.0 - 0.5).max(0.0) * scale[1]);
        } else if !recipe.kind.is_field() && (scale[1] * ratio - 1.0).abs() * recipe.size[1] < 0.125 {
            // A line starts on a whole pixel, so the glyphs that it needs do not depend on its alignment.
            let phases = if is_picture || face.is_pixel_art() { 1.0 } else { pass.phases };
            let along = ((x - line.left) * ratio * phases + 0.501).floor() / phases;
            recipe.phase = ((along - along.floor()) * 4.0) as u8;
            pen = [((corner[0] + line.left) * ratio).round() + along.floor(), (pen[1] * ratio).round()]
                .map(|pixels| pixels / ratio);
            scale = [ratio.recip(); 2];
        }

        let mut id = glyph.id;
        if face.is_shaping_only() {
            match self.context.resources.entries.nearest_baked(face, id, recipe) {
                Some(baked) if baked == recipe => {}
                Some(baked) => {
                    scale = [0, 1].map(|axis| pass.em[axis] / baked.size[axis]);
                    (recipe, pen) =
                        (baked, [corner[0] + x - f32::from(baked.phase) / 4.0 * scale[0], corner[1] + y]);
                }
                None if face.is_space(id) => return,
                None => {
                    let cause = format!(
                        "glyph {id} of {face:?} was not baked, and the bundle has no outlines for it"
                    );
                    self.report(Rule::MissingGlyph, cause);
                    id = 0;
                }
            }
        }
        let pooled = match self.context.resources.entries.glyph(face, id, recipe) {
            Ok(Some(pooled)) => pooled,
            Ok(None) => return,
            Err(cause) => return self.report(Rule::Font, cause),
        };
        let [left, top] = [0, 1].map(|axis| pen[axis] + pooled.offset[axis] * scale[axis]);
        let brush = self.glyph_brush(pass, &layer, recipe.kind.is_field(), corner[1] + line.baseline);
        self.quads.push(Quad {
            rect: [left, top, left + pooled.size[0] * scale[0], top + pooled.size[1] * scale[1]],
            color: layer.colors[0].premultiplied(),
            spec: self.context.resources.entries.hold(pooled.entry),
            brush: brush.map_or(0, |brush| self.scene.hold_brush(brush)),
            placement: self.node.0,
        });
    }

    /// A ready-made field holds only so much distance. An effect past that would fill the glyph's box.
    fn fit_to_range(&mut self, layer: &mut TextLayer, face: &Face, room: f32) {
        let share = room / layer.reach();
        if share < 1.0 {
            let cause = format!(
                "its effects reach {:.1} pixels, and the range of {} allows {room:.1}; bake that with a wider range",
                layer.reach(),
                face.file()
            );
            self.report(Rule::Effect, cause);
            (layer.grow, layer.hollow, layer.blur) =
                (layer.grow * share, layer.hollow * share, layer.blur * share);
        }
    }

    /// Plain text needs none.
    fn glyph_brush(
        &self,
        pass: &Pass<'_>,
        layer: &TextLayer,
        is_field: bool,
        baseline: f32,
    ) -> Option<Brush> {
        let light = pass.effects.light.as_ref().filter(|_| layer.is_fill);
        let edge = if layer.is_fill || pass.effects.edge == TextEdge::Hard {
            pass.effects.edge
        } else {
            TextEdge::Soft
        };
        let has_band = is_field && layer.reach() > 0.0;
        let is_blend = layer.colors[0] != layer.colors[1];
        if !has_band && !is_blend && light.is_none() && edge == TextEdge::Soft {
            return None;
        }
        let blend = if is_blend {
            [baseline - TextLayer::GRADIENT_HEIGHT * pass.em[1], baseline]
        } else {
            [0.0, 1.0]
        };
        let mut brush = Brush {
            kind: Brush::GLYPH,
            radius: if has_band { [layer.grow, layer.hollow, layer.blur, 0.0] } else { [0.0; 4] },
            shape: [blend[0], blend[1], f32::from(edge as u8), f32::from(!layer.is_fill || layer.blur > 0.0)],
            gradient_end: layer.colors[1].premultiplied(),
            ..Brush::default()
        };
        if let Some(light) = light {
            brush.source =
                [light.position[0] * self.size[0], light.position[1] * self.size[1], light.height, 0.0];
            (brush.radius[3], brush.width, brush.border_color) =
                (light.bevel, light.ambient, light.color.premultiplied());
        }
        Some(brush)
    }
}
