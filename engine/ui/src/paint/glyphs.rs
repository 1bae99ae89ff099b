//! Turns lines of glyphs into quads, one pass for each layer of the effects.

use glam::Vec2;
use quoin_atlas::EntryId;
use quoin_draw::{
    Rect,
    internal::{Bounds, Brush},
};
use quoin_formats::{
    Color, TextEdge,
    internal::{GlyphRecipe, TextLayer},
};
use quoin_text::internal::{Face, Lines, Paragraph, chain_faces};

use super::{letter_motion::LetterMotion, text_passes::Pass};
use crate::{
    matrix::Matrix,
    paint::{Canvas, Context, TextLayout},
    problem::Cause,
    resources::TextLook,
};

/// A glyph to draw, from the top left corner of its text.
#[derive(Clone, Copy)]
pub(super) struct Wanted<'a> {
    pub face: &'a Face,
    pub id: u16,
    pub pen: [f32; 2],
    /// Where its line starts.
    pub left: f32,
    pub baseline: f32,
}

/// A glyph in the pool, and where it goes.
struct Found {
    entry: EntryId,
    rect: Bounds,
    /// The size of a texel there.
    texel: Vec2,
    recipe: GlyphRecipe,
    layer: TextLayer,
}

/// `f32::floor` is a call where SSE4 is not assumed.
fn floor(number: f32) -> i32 {
    let cut = number.clamp(-1e8, 1e8) as i32;
    cut - i32::from(cut as f32 > number)
}

impl Canvas<'_> {
    /// Draws lines whose top left corner is at `corner`.
    pub(super) fn draw_lines(
        &mut self,
        corner: [f32; 2],
        paragraph: &Paragraph,
        lines: &Lines,
        looks: &[TextLook<'_>],
        motion: Option<&LetterMotion>,
    ) {
        for (span, pass) in self.span_passes(looks, paragraph.has_joined_letters()) {
            self.note_layers(&pass);
            for line in &lines.lines {
                for glyph in lines.glyphs[line.glyphs.clone()].iter().filter(|glyph| glyph.span == span) {
                    let mut corner = corner;
                    if let Some(motion) = motion {
                        let Some(offset) = motion.offset(glyph.cluster as usize) else { continue };
                        corner = [corner[0] + offset[0], corner[1] + offset[1]];
                    }
                    let face = paragraph.face(span, glyph.face);
                    let wanted = Wanted {
                        face,
                        id: glyph.id,
                        pen: glyph.position,
                        left: line.left,
                        baseline: line.baseline,
                    };
                    self.draw_glyph(&pass, corner, wanted, Color::WHITE);
                }
            }
        }
    }

    /// Draws each glyph of a layout where it now says, and as it says. All outlines and shadows lie under all letters.
    pub fn draw_glyphs(&mut self, layout: &TextLayout, look: &TextLook<'_>) {
        let Some(paragraph) = &layout.paragraph else { return };
        let mut looks = self.span_looks(paragraph, look);
        looks.resize(paragraph.spans().len(), *look);
        self.record(paragraph, &looks);
        for (span, pass) in self.span_passes(&looks, paragraph.has_joined_letters()) {
            self.note_layers(&pass);
            let faces = chain_faces(&paragraph.spans()[usize::from(span)].chain);
            for glyph in layout.glyphs.iter().filter(|glyph| glyph.span == span) {
                let Some(face) = faces.get(usize::from(glyph.face)) else { continue };
                let wanted = Wanted {
                    face,
                    id: glyph.id,
                    pen: glyph.pen,
                    left: glyph.line_left,
                    baseline: glyph.pen[1],
                };
                if glyph.rotate == 0.0 && glyph.scale == 1.0 {
                    self.draw_glyph(&pass, [0.0; 2], wanted, glyph.tint);
                } else {
                    let centre = Vec2::from(glyph.pen)
                        + Vec2::from(glyph.ink.origin)
                        + Vec2::from(glyph.ink.size) / 2.0;
                    let turned = Matrix::scale([glyph.scale; 2]).then(Matrix::rotation(glyph.rotate));
                    let matrix = Matrix::translation((-centre).into())
                        .then(turned)
                        .then(Matrix::translation(centre.into()));
                    self.transformed(matrix, |canvas| canvas.draw_glyph(&pass, [0.0; 2], wanted, glyph.tint));
                }
            }
        }
    }

    fn note_layers(&mut self, pass: &Pass<'_>) {
        self.drawing.has_layered_text |= !pass.layer.is_fill || pass.effect.recipe.lettering.is_some();
    }

    fn draw_glyph(&mut self, pass: &Pass<'_>, corner: [f32; 2], wanted: Wanted<'_>, tint: Color) {
        let corner = [0, 1].map(|axis| corner[axis] + pass.layer.offset[axis]);
        let Some(Found { entry, rect, texel, recipe, mut layer }) =
            self.context.find_glyph(pass, corner, wanted)
        else {
            return;
        };
        if tint != Color::WHITE {
            layer.colors = layer.colors.map(|color| color.tinted(tint));
        }
        let brush = self.glyph_brush(pass, &layer, recipe.kind.is_field(), corner[1] + wanted.baseline);
        let spec = self.context.resources.entries.hold(entry);
        self.push(rect, texel.max_element() / 2.0, layer.colors[0].premultiplied(), spec, brush);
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
            brush.source = [
                light.position[0] * self.site.size[0],
                light.position[1] * self.site.size[1],
                light.height,
                0.0,
            ];
            (brush.radius[3], brush.width, brush.border_color) =
                (light.bevel, light.ambient, light.color.premultiplied());
        }
        Some(brush)
    }
}

impl Context<'_> {
    /// The box around a glyph's ink, from its pen, to within a pixel.
    pub(super) fn ink_of(&mut self, wanted: Wanted<'_>, look: &TextLook<'_>) -> Rect {
        let plain = self.passes(&TextLook { effects: None, lettering: None, ..*look }, false);
        let found = plain.last().and_then(|pass| self.find_glyph(pass, [0.0; 2], wanted));
        let ink = |Found { rect, texel, recipe, .. }| {
            let padding = texel * recipe.range / 2.0;
            Bounds { min: rect.min + padding, max: rect.max - padding }
                .shifted(-Vec2::from(wanted.pen))
                .rect()
        };
        found.map(ink).unwrap_or_default()
    }

    fn find_glyph(&mut self, pass: &Pass<'_>, corner: [f32; 2], glyph: Wanted<'_>) -> Option<Found> {
        let (mut layer, ratio, Wanted { face, pen: [x, y], left, .. }) =
            (pass.layer, self.pixel_ratio(), glyph);
        let ((mut recipe, phases), native) = (pass.effect.recipe(face, glyph.id), face.native_recipe());
        let is_lettered = recipe.lettering.is_some();
        if layer.is_fill && face.is_colored(glyph.id) {
            layer.colors = layer.colors.map(|Color([.., alpha])| Color([255, 255, 255, alpha]));
        }
        let mut scale = [0, 1].map(|axis| pass.em[axis] / recipe.size[axis]);
        let mut pen = [corner[0] + x, corner[1] + y];
        if native.is_some() && !is_lettered {
            self.fit_to_range(&mut layer, face, (recipe.range / 2.0 - 0.5).max(0.0) * scale[1]);
        } else if !recipe.kind.is_field() && (scale[1] * ratio - 1.0).abs() * recipe.size[1] < 0.125 {
            // A line starts on a whole pixel, so the glyphs that it needs do not depend on its alignment.
            let quarters = floor((x - left) * ratio * f32::from(phases) + 0.501) * i32::from(4 / phases);
            recipe.phase = (quarters & 3) as u8;
            pen = [((corner[0] + left) * ratio).round() + (quarters >> 2) as f32, (pen[1] * ratio).round()];
            pen = [pen[0] / ratio, pen[1] / ratio];
            scale = [ratio.recip(); 2];
        }

        let mut id = glyph.id;
        if face.is_shaping_only() {
            match self.resources.entries.nearest_baked(face, id, recipe) {
                Some(baked) if baked == recipe => {}
                Some(baked) => {
                    scale = [0, 1].map(|axis| pass.em[axis] / baked.size[axis]);
                    (recipe, pen) =
                        (baked, [corner[0] + x - f32::from(baked.phase) / 4.0 * scale[0], corner[1] + y]);
                }
                None if face.is_space(id) => return None,
                None => {
                    self.report(Cause::NotBaked { glyph: id, face: format!("{face:?}") });
                    id = 0;
                }
            }
        }
        if let Some(tally) = self.resources.tally.as_mut().filter(|_| id != 0 || !face.is_damaged()) {
            tally.glyphs.push((face.clone(), id, recipe));
            return None;
        }
        let pooled = self.resources.entries.glyph(face, id, recipe, &self.resources.fonts.letterings);
        let pooled = pooled.map_err(|error| self.report(Cause::Glyph(error))).ok()??;
        let (texel, entry) = (Vec2::from(scale), pooled.entry);
        let min = Vec2::from(pen) + Vec2::from(pooled.offset) * texel;
        Some(Found {
            entry,
            rect: Bounds { min, max: min + Vec2::from(pooled.size) * texel },
            texel,
            recipe,
            layer,
        })
    }

    /// A ready-made field holds only so much distance. An effect past that would fill the glyph's box.
    fn fit_to_range(&mut self, layer: &mut TextLayer, face: &Face, room: f32) {
        let share = room / layer.reach();
        if share < 1.0 {
            self.report(Cause::EffectRange { reach: layer.reach(), room, file: face.file().to_owned() });
            (layer.grow, layer.hollow, layer.blur) =
                (layer.grow * share, layer.hollow * share, layer.blur * share);
        }
    }
}
