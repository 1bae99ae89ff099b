//! What the bytes of an export go to.

use egui::Ui;
use indicatif::HumanBytes;
use quoin_bake::internal::Sizes;

use crate::{
    design::catalog::file_stem,
    theme,
    widgets::{self, Face},
};

pub fn show(ui: &mut Ui, whole: usize, sizes: &Sizes) -> bool {
    ui.spacing_mut().item_spacing.y = 0.0;
    widgets::heading(ui, "The bundle", |ui| widgets::aside(ui, &HumanBytes(whole as u64).to_string()));
    let (id, tabs) = (
        ui.scope_id().with("sizes"),
        [(0, Face::Text("Locales")), (1, Face::Text("Fonts")), (2, Face::Text("Images"))],
    );
    let before = ui.data(|data| data.get_temp(id)).unwrap_or(0);
    let tab: usize = widgets::inset(ui, |ui| widgets::segments(ui, Some(&before), &tabs)).unwrap_or(before);
    ui.data_mut(|data| data.insert_temp(id, tab));
    let (about, sizes) = [
        ("Glyphs that a locale loads", &sizes.locales),
        ("Fonts, with their glyphs", &sizes.fonts),
        ("Each image's share of the pages", &sizes.images),
    ][tab];
    widgets::subheading(ui, about);
    egui::ScrollArea::vertical().max_height(6.5 * theme::ROW).show_rows(
        ui,
        theme::ROW,
        sizes.len(),
        |ui, range| {
            sizes[range].iter().for_each(|(name, bytes)| {
                _ = widgets::figure(ui, None, file_stem(name), HumanBytes(*bytes)).on_hover_text(name)
            });
        },
    );
    true
}
