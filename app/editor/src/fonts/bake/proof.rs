//! A text set from the files that an export would write, read back as another engine reads them.

use egui::{Panel, Rect, TextureHandle, Ui, emath::GuiRounding};
use quoin_bake::{BakedFonts, Error, Progress, internal::read_back};
use quoin_common::specimen;
use quoin_formats::{Color, FileError, Picture};
use quoin_text::{
    Chain,
    internal::{Lines, Setting, Shaper, Shaping, chain_faces, new_chain, open_face},
};

use crate::{
    fonts::families::SAMPLE,
    memo::Memo,
    theme::{self, Palette},
    widgets,
};

/// The first font of a bake, as its files have it.
pub fn chain_of(baked: &BakedFonts, progress: &Progress) -> Result<Chain, Error> {
    let files = read_back(baked, progress)?;
    let mut faces =
        files.iter().map(|file| open_face(file, &file.faces()[0])).collect::<Result<Vec<_>, _>>()?;
    Ok(new_chain(faces.remove(0), faces))
}

fn drawn(chain: &Chain, text: &str, size: f32, width: f32) -> Result<Picture, FileError> {
    let (mut shaper, mut shaping, mut lines) = (Shaper::default(), Shaping::default(), Lines::default());
    shaping.set_size(chain, size);
    let paragraph = shaper.shape(text, chain, &shaping);
    shaper.break_lines(&paragraph, &Setting::new(size).within(width), &mut lines);
    let ink = specimen::Ink { color: Color::WHITE, is_snapped: true, ..Default::default() };
    specimen::draw(chain, &lines, [size; 2], (size / 4.0).ceil(), ink)
}

/// A texture, and the size of its picture.
type Drawn = Result<(TextureHandle, egui::Vec2), FileError>;

/// The picture, by the face, the text and the width.
#[derive(Default)]
pub struct Proof(Memo<(u32, String, u32), Drawn>);

impl Proof {
    pub fn show(&mut self, ui: &mut Ui, chain: &Chain, size: f32, sample: &str) {
        let panel = Panel::bottom("baked text").default_size(170.0).size_range(70.0..=520.0).resizable(true);
        widgets::panel(ui, panel, |ui| {
            let zoom = (32.0 / size).floor().max(1.0);
            let remark = if zoom > 1.0 { format!("magnified {zoom} times ") } else { String::new() };
            widgets::heading(ui, "Set from the baked files", |ui| widgets::aside(ui, &remark));
            let (room, face) = (ui.available_rect_before_wrap(), &chain_faces(chain)[0]);
            let text = if sample.is_empty() { widgets::sample_for(face, SAMPLE) } else { sample.to_owned() };
            let width = (room.width() - 2.0 * theme::MARGIN) / zoom - size / 2.0;
            let picture = self.0.get((face.id(), text.clone(), width as u32), || {
                let picture = drawn(chain, &text, size, width)?;
                Ok((
                    widgets::page_texture(ui, widgets::page_image(ui, &picture)),
                    picture.size().map(|side| side as f32).into(),
                ))
            });
            let painter = ui.painter_at(room);
            painter.rect_filled(room, 0, egui::Color32::from_rgb(62, 69, 84));
            match picture {
                Ok((texture, size)) => {
                    let corner =
                        (room.min + egui::vec2(theme::MARGIN, 0.0)).round_to_pixels(ui.pixels_per_point());
                    widgets::picture(&painter, texture.id(), Rect::from_min_size(corner, *size * zoom));
                }
                Err(error) => {
                    _ = widgets::inset(ui, |ui| ui.colored_label(Palette::of(ui).error, error.to_string()))
                }
            }
        });
    }
}
