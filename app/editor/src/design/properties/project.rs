//! The project's settings.

use egui::Ui;
use quoin_edit::{Document, Edit};
use quoin_formats::{Display, Hinting, Manifest, Scaling, internal::limits, make};

use crate::{
    action::Actions,
    form::section,
    theme,
    widgets::{self, Entry, Number, icon},
};

pub fn show(ui: &mut Ui, document: &Document, actions: &mut Actions) {
    let manifest = &document.project().manifest;
    widgets::heading(ui, "Project", |_| {});
    let [mut cell] = widgets::row(ui, "Name");
    if let Some(name) = Entry::new(&manifest.name, "").show(&mut cell).committed {
        actions.push(Edit::setting(&["name"], name).named("Rename project"));
    }
    for (axis, mut cell) in widgets::row::<2>(ui, "Size").into_iter().enumerate() {
        let number = Number::new(["W", "H"][axis]).range(1.0..=limits::IMAGE_SIDE as f32);
        if let Some(side) = number.show(&mut cell, Some(manifest.reference_size[axis] as f32)) {
            let mut size = manifest.reference_size;
            size[axis] = side as u32;
            actions.push(Edit::setting(&["reference_size"], size).named("Change reference size"));
        }
    }
    let scalings = [
        (Scaling::Fit, "Fit to screen"),
        (Scaling::Height, "Match height"),
        (Scaling::Whole, "Integer scale"),
        (Scaling::Stretch, "Stretch"),
        (Scaling::None, "None"),
    ];
    let [mut cell] = widgets::row(ui, "Scaling");
    if let Some(scaling) = widgets::dropdown(&mut cell, Some(&manifest.scaling), &scalings) {
        actions.push(Edit::setting(&["scaling"], scaling).named("Change scaling"));
    }
    let hintings = [(Hinting::None, "None"), (Hinting::Light, "Light"), (Hinting::Full, "Full")];
    let [mut cell] = widgets::row(ui, "Hinting");
    if let Some(hinting) = widgets::dropdown(&mut cell, Some(&manifest.hinting), &hintings) {
        actions.push(Edit::setting(&["hinting"], hinting).named("Change hinting"));
    }
    let [mut cell] = widgets::row(ui, "Locales");
    let entry = Entry::new(&manifest.locales.join(", "), "en, ar, ja").show(&mut cell);
    entry.response.on_hover_text("Language tags. The first is the default.");
    entry.committed.into_iter().for_each(|tags| actions.push(set_locales(&tags)));
    let pages = [
        (512, "512 × 512"),
        (1024, "1024 × 1024"),
        (2048, "2048 × 2048"),
        (4096, "4096 × 4096"),
        (8192, "8192 × 8192"),
    ];
    let [mut cell] = widgets::row(ui, "Atlas page");
    if let Some(side) = widgets::dropdown(&mut cell, Some(&manifest.page_size()), &pages) {
        actions.push(Edit::setting(&["page_size"], side).named("Change page size"));
    }
    ui.add_space(theme::GAP);
    widgets::rows(ui, "displays", |ui| displays(ui, manifest, actions));
    widgets::rows(ui, "checks", |ui| super::checks::show(ui, manifest, actions));
    widgets::rows(ui, "font order", |ui| {
        actions.extend(super::font_order::show(ui, document.project()));
        true
    });
    widgets::rows(ui, "kept", |ui| kept_files(ui, manifest, actions));
    widgets::rule(ui);
    ui.add_space(theme::GAP);
    widgets::inset(ui, |ui| {
        ui.weak("Click an element to edit it. Double-click to go inside it, or hold Ctrl to reach any depth.")
    });
}

/// What a bundle carries although nothing names it.
fn kept_files(ui: &mut Ui, manifest: &Manifest, actions: &mut Actions) -> bool {
    section(ui, "Always include", |_| {});
    let mut typed_paths = |label, paths: &[String], example, tip| {
        let [mut cell] = widgets::row(ui, label);
        let entry = Entry::new(&paths.join(", "), example).show(&mut cell);
        entry.response.on_hover_text(format!(
            "Files and folders that a bundle carries although nothing names them, {tip}."
        ));
        entry.committed.map(|typed| crate::form::list(&typed))
    };
    if let Some(paths) = typed_paths("Images", &manifest.keep_images, "images/icons", "for the game to bind")
    {
        actions.push(Edit::setting(&["keep_images"], paths).named("Change included images"));
    }
    if let Some(paths) =
        typed_paths("Scripts", &manifest.keep_scripts, "scripts/quests", "to be chosen at run time")
    {
        actions.push(Edit::setting(&["keep_scripts"], paths).named("Change included scripts"));
    }
    true
}

/// The sizes that the viewport and the grid offer.
fn displays(ui: &mut Ui, manifest: &Manifest, actions: &mut Actions) -> bool {
    let (before, mut all) = (manifest.displays(), manifest.displays());
    section(ui, "Displays", |ui| {
        egui::Popup::menu(&widgets::icon_button(ui, icon::PLUS, "Add a display", false)).show(|ui| {
            widgets::style_menu(ui);
            let television = make!(Display { margin: 5.0, ..Display::of([3840, 2160]) });
            let presets = [
                ("Steam Deck", Display::steam_deck()),
                ("Monitor", Display::of([2560, 1440])),
                ("4K television", television),
                ("Phone", Display::of([2340, 1080])),
            ];
            all.extend(
                presets
                    .into_iter()
                    .filter(|(name, _)| ui.button(*name).clicked())
                    .map(|(_, display)| display),
            );
        });
    });
    let titles = widgets::columns(&mut widgets::removable_row(ui, false).0, 4);
    for (cell, title) in titles.iter().zip(["Width", "Height", "Margin", "Min font"]) {
        widgets::text_in(
            ui.painter(),
            cell.max_rect().expand2(egui::vec2(2.0, 0.0)).translate(egui::vec2(4.0, 4.0)),
            title,
            theme::small(),
            theme::Palette::of(ui).weak,
        );
    }
    all.retain_mut(|display| {
        let (mut row, is_removed) = widgets::removable_row(ui, before.len() > 1);
        let mut cells = widgets::columns(&mut row, 4);
        for (axis, side) in display.size.iter_mut().enumerate() {
            let number = Number::new("").range(1.0..=limits::IMAGE_SIDE as f32);
            *side = number.show(&mut cells[axis], Some(*side as f32)).map_or(*side, |side| side as u32);
        }
        let margin = Number::new("").range(0.0..=40.0).step(0.5).unit("%");
        display.margin = margin.show(&mut cells[2], Some(display.margin)).unwrap_or(display.margin);
        let text = Number::new("").range(0.0..=limits::FONT_SIZE).absent("Any", 0.0);
        let least = text.show_optional(&mut cells[3], Some(display.min_text).filter(|least| *least > 0.0));
        display.min_text = least.map_or(display.min_text, Option::unwrap_or_default);
        !is_removed
    });

    actions.extend((all != before).then(|| Edit::setting(&["displays"], all).named("Change displays")));
    true
}

/// The edit that gives the project the locales that were typed, each once.
pub fn set_locales(tags: &str) -> Edit {
    let mut locales: Vec<&str> = Vec::new();
    for tag in tags.split(|letter: char| letter.is_whitespace() || ",;".contains(letter)) {
        if !tag.is_empty() && !locales.iter().any(|known| quoin_text::internal::same_name(known, tag)) {
            locales.push(tag);
        }
    }
    Edit::setting(&["locales"], locales).named("Change locales")
}
