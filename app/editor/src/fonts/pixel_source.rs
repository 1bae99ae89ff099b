//! The pixel font that leads the subject, read from its file, and how its pixels are painted.

use std::sync::Arc;

use egui::{Color32, Mesh, Painter, Pos2, Rect, Vec2, vec2};
use quoin_edit::{Edit, pixel_fonts};
use quoin_formats::{
    Bytes,
    internal::{INK, PixelFont, Pixels},
};
use quoin_text::internal::chain_faces;

use super::subject::Shown;
use crate::{memo::Memo, theme::Palette, widgets};

#[derive(Clone)]
pub struct PixelSource {
    pub file: String,
    pub font: Arc<PixelFont>,
}

/// Reads the file again only when it has changed.
#[derive(Default)]
pub struct PixelReader(Memo<Bytes, Option<Arc<PixelFont>>>);

impl PixelReader {
    /// `None` unless the subject is a font that can be drawn in.
    pub fn source(&mut self, shown: &Shown<'_>) -> Option<PixelSource> {
        let file = chain_faces(shown.chain())[0].file();
        let bytes = shown.document.project().assets.get(file).filter(|_| PixelFont::is_source(file))?;
        let font = self.0.get(bytes.clone(), || PixelFont::read(file, bytes).ok().map(Arc::new)).clone()?;
        Some(PixelSource { file: file.to_owned(), font })
    }
}

impl PixelSource {
    pub fn changed(&self, label: &str, change: impl FnOnce(&mut PixelFont)) -> Edit {
        pixel_fonts::changed(&self.file, &self.font, change).named(label)
    }
}

/// The text's own colour is shown as that of the panels' text.
pub fn color_of_sign(context: &egui::Context, font: &PixelFont, sign: char) -> Color32 {
    if sign == INK { Palette::of(context).text } else { widgets::paint(font.color_of(sign)) }
}

/// Paints each pixel as a square of this side, from a pen's place.
pub fn paint_pixels(
    painter: &Painter,
    font: &PixelFont,
    pixels: &Pixels,
    pen: Pos2,
    side: f32,
    opacity: f32,
) {
    let mut mesh = Mesh::default();
    for ([x, y], sign) in pixels.iter() {
        let square = Rect::from_min_size(pen + vec2(x as f32, y as f32) * side, Vec2::splat(side));
        mesh.add_colored_rect(square, color_of_sign(painter.ctx(), font, sign).gamma_multiply(opacity));
    }
    painter.add(mesh);
}
