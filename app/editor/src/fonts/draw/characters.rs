//! The characters of a pixel font, with those that it still lacks of ASCII and the accents.

use std::collections::BTreeSet;

use egui::{Align2, Rect, Sense, Ui, UiBuilder, emath::GuiRounding, vec2};
use quoin_edit::pixel_fonts::{MARKS, drawing::Area};
use quoin_formats::internal::PixelFont;

use super::Draw;
use crate::{
    fonts::pixel_source::paint_pixels,
    theme::{self, Palette},
};

const CELL: egui::Vec2 = vec2(34.0, 38.0);

/// In the order of Unicode, with the one that is being drawn.
pub fn listed(font: &PixelFont, current: char) -> Vec<char> {
    let wanted = (' '..='~').chain(MARKS.map(|(mark, _)| mark)).chain([current]);
    font.glyphs.keys().copied().chain(wanted).collect::<BTreeSet<_>>().into_iter().collect()
}

/// The character and its code, or what it is called if it shows nothing by itself.
pub fn title(character: char) -> String {
    let name = match MARKS.iter().find(|(mark, _)| *mark == character) {
        Some((_, name)) => format!("Accent: {name}"),
        None if character == ' ' => "Space".to_owned(),
        None => character.to_string(),
    };
    format!("{name}  ·  U+{:04X}", u32::from(character))
}

impl Draw {
    pub(super) fn characters(&mut self, ui: &mut Ui, font: &PixelFont) {
        let (all, room) = (listed(font, self.character), ui.max_rect().shrink(theme::TIGHT));
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(room));
        ui.spacing_mut().item_spacing.y = 0.0;
        let columns = (((room.width() - theme::GAP) / CELL.x) as usize).max(1);
        egui::ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            CELL.y,
            all.len().div_ceil(columns),
            |ui, rows| {
                let top = ui.cursor().top() - rows.start as f32 * CELL.y;
                let cell_at = |index: usize| {
                    let corner = egui::pos2(
                        room.left() + (index % columns) as f32 * CELL.x,
                        top + (index / columns) as f32 * CELL.y,
                    );
                    Rect::from_min_size(corner, CELL).shrink(1.0)
                };
                if self.revealed.replace(self.character) != Some(self.character) {
                    ui.scroll_to_rect(cell_at(all.partition_point(|own| *own < self.character)), None);
                }
                ui.allocate_space(vec2(0.0, rows.len() as f32 * CELL.y));
                for (index, &character) in
                    all.iter().enumerate().take(rows.end * columns).skip(rows.start * columns)
                {
                    if cell(ui, cell_at(index), font, character, character == self.character) {
                        self.choose(character);
                        ui.request_repaint();
                    }
                }
            },
        );
    }
}

/// Returns whether it was clicked.
fn cell(ui: &Ui, rect: Rect, font: &PixelFont, character: char, is_chosen: bool) -> bool {
    let (response, palette) =
        (ui.interact(rect, ui.scope_id().with(character), Sense::CLICK), Palette::of(ui));
    let fill = match (is_chosen, response.hovered()) {
        (true, _) => palette.selected,
        (false, true) => palette.hover,
        (false, false) if font.glyphs.contains_key(&character) => palette.field,
        (false, false) => palette.panel,
    };
    let (painter, pixels) = (ui.painter_at(rect), font.pixels(character));
    painter.rect_filled(rect, theme::RADIUS - 2, fill);
    if let Some(ink) = Area::around(&pixels) {
        let height = (font.ascent + font.descent).max(font.size) as f32;
        let fitted = (rect.height() - 4.0) / height;
        let side = if fitted >= 1.0 { fitted.floor() } else { fitted };
        let middle = vec2((ink.first[0] + ink.end[0]) as f32, (font.descent - font.ascent) as f32) / 2.0;
        let pen = (rect.center() - middle * side).round_to_pixels(ui.pixels_per_point());
        paint_pixels(&painter, font, &pixels, pen, side, 1.0);
    } else {
        // An accent is shown on a letter.
        let hint = if quoin_edit::pixel_fonts::is_mark(character) {
            format!("o{character}")
        } else {
            character.into()
        };
        painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            hint,
            theme::body(),
            palette.weak.gamma_multiply(0.5),
        );
    }
    response
        .widget_info(|| egui::WidgetInfo::selected(egui::Role::Button, true, is_chosen, title(character)));
    response.on_hover_text(title(character)).clicked()
}
