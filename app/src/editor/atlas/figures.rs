//! A page's figures, with what they mean.

use egui::{Align2, Color32, Rect, Sense, Ui, vec2};
use indicatif::{HumanBytes, HumanCount};

use super::canvas::{FREE, LARGEST_FREE, USED};
use crate::{
    atlas_pages::Page,
    editor::{
        theme::{self, Palette},
        widgets,
    },
};

pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

pub fn show(ui: &mut Ui, page: &Page) {
    let survey = &page.survey;
    let size = |[width, height]: [u32; 2]| format!("{width} × {height}");
    ui.spacing_mut().item_spacing.y = 0.0;
    headline(ui, "Occupancy", survey.occupancy(), USED, "The share of the page that glyphs or images cover.");
    let meaning = "The share of the free space that lies outside the largest free rectangle. At 0%, all of it could take one entry.";
    headline(ui, "Fragmentation", survey.fragmentation(), LARGEST_FREE, meaning);

    widgets::heading(ui, "Space, in texels", |_| {});
    line(ui, Some(USED), "Used", HumanCount(survey.used));
    line(ui, Some(Palette::of(ui).weak), "Gutters", HumanCount(survey.gutters));
    line(ui, Some(FREE), "Free", HumanCount(survey.free));
    line(ui, Some(LARGEST_FREE), "Largest free rectangle", size(survey.largest_free.size));
    ui.add_space(theme::GAP);
    widgets::rule(ui);
    widgets::heading(ui, "Page", |_| {});
    line(ui, None, "Size", size(survey.size));
    line(ui, None, "Format", page.format());
    line(ui, None, "Memory", HumanBytes(page.picture.pixels().len() as u64));
    line(ui, None, "Entries", HumanCount(survey.entries as u64));
}

fn headline(ui: &mut Ui, title: &str, share: f64, color: Color32, meaning: &str) {
    widgets::heading(ui, title, |ui| {
        ui.add_space(theme::TIGHT);
        ui.heading(percent(share));
    });
    widgets::inset(ui, |ui| {
        let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), theme::TIGHT), Sense::hover());
        widgets::meter(ui.painter(), bar, share as f32, color);
        ui.add_space(theme::GAP);
        ui.weak(meaning);
    });
    ui.add_space(theme::MARGIN);
    widgets::rule(ui);
}

fn line(ui: &mut Ui, key: Option<Color32>, label: &str, value: impl ToString) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW), Sense::hover());
    let (palette, mut rect) = (Palette::of(ui), rect.shrink2(vec2(theme::MARGIN, 0.0)));
    if let Some(color) = key {
        ui.painter().rect_filled(
            Rect::from_center_size(rect.left_center() + vec2(5.0, 0.0), vec2(10.0, 10.0)),
            2,
            color,
        );
        rect.min.x += 18.0;
    }
    ui.painter().text(rect.right_center(), Align2::RIGHT_CENTER, value, theme::body(), palette.text);
    widgets::text_in(ui.painter(), rect, label, theme::body(), palette.weak);
}
