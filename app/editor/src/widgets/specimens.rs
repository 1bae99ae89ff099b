//! Short lines set in a font of the user's, shaped and drawn by our own text engine.

use std::collections::HashMap;

use egui::{Color32, ColorImage, Rect, TextureHandle, Ui, emath::GuiRounding, pos2};
use quoin_common::specimen;
use quoin_text::internal::{Face, Lines, Setting, Shaper, Shaping, new_chain};

const KEPT: usize = 256;
const LONGEST_TEXT: usize = 80;

/// A face, a text, a size in pixels and a colour.
type Key = (u32, String, u32, Color32);

#[derive(Default)]
pub struct Specimens {
    shaper: Shaper,
    /// The picture, and how far down it the baseline is.
    drawn: HashMap<Key, Option<(TextureHandle, f32)>>,
}

impl Specimens {
    /// Draws `text` from the left of `rect`, or some of the face's own letters if it lacks those.
    pub fn paint(&mut self, ui: &Ui, rect: Rect, face: &Face, text: &str, size: f32) {
        let (scale, color) = (ui.pixels_per_point(), ui.visuals().text_color());
        if self.drawn.len() > KEPT {
            self.drawn.clear();
        }
        let key = (face.id(), text.to_owned(), (size * scale).round() as u32, color);
        let drawn = self
            .drawn
            .entry(key)
            .or_insert_with(|| draw(ui, &mut self.shaper, face, text, (size * scale).round()));
        let Some((texture, baseline)) = drawn else { return };
        let corner = pos2(rect.left() - size / 2.0, rect.center().y + 0.35 * size - *baseline / scale);
        let place = Rect::from_min_size(corner.round_to_pixels(scale), texture.resolution_vec2() / scale);

        super::picture(&ui.painter().with_clip_rect(rect.with_min_x(corner.x)), texture.id(), place);
    }
}

pub fn can_spell(face: &Face, text: &str) -> bool {
    text.chars().all(|character| character == ' ' || face.glyph(character).is_some())
}

/// `text`, or some of the face's own letters if it lacks those.
pub fn sample_for(face: &Face, text: &str) -> String {
    if can_spell(face, text) {
        return text.to_owned();
    }
    const FEW: usize = 40;
    if face.characters().len() <= FEW {
        return face
            .characters()
            .iter()
            .filter(|character| !quoin_edit::pixel_fonts::is_mark(**character))
            .collect::<String>()
            .trim()
            .to_owned();
    }
    let letters: Vec<_> = face.characters().iter().filter(|character| character.is_alphabetic()).collect();
    let pool = if letters.len() < face.characters().len() / 8 {
        face.characters().iter().collect()
    } else {
        letters
    };
    let picked = pool.iter().skip(pool.len() / 8).step_by(2).take(12);
    picked.flat_map(|letter| [**letter, ' ']).filter(|character| face.glyph(*character).is_some()).collect()
}

fn draw(ui: &Ui, shaper: &mut Shaper, face: &Face, text: &str, size: f32) -> Option<(TextureHandle, f32)> {
    let text: String = sample_for(face, text).chars().take(LONGEST_TEXT).collect();
    let (chain, mut lines) = (new_chain(face.clone(), []), Lines::default());
    let mut shaping = Shaping::default();
    shaping.set_size(&chain, size);
    let paragraph = shaper.shape(&text, &chain, &shaping);
    shaper.break_lines(&paragraph, &Setting::new(size), &mut lines);
    let picture = specimen::draw(
        &chain,
        &lines,
        [size; 2],
        (size / 2.0).round(),
        specimen::Ink {
            color: quoin_formats::Color(ui.visuals().text_color().to_array()),
            ..Default::default()
        },
    )
    .ok()?;
    let image =
        ColorImage::from_rgba_premultiplied(picture.size().map(|side| side as usize), picture.pixels());
    let baseline = lines.lines.first()?.baseline + (size / 2.0).round();
    (image.width().max(image.height()) <= ui.input(|input| input.max_texture_side))
        .then(|| (ui.load_texture("specimen", image, egui::TextureOptions::NEAREST), baseline))
}
