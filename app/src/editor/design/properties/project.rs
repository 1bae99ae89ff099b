//! The project's settings.

use egui::Ui;
use quoin_formats::{Scaling, limits};

use crate::editor::{
    action::Actions,
    document::Document,
    edit::Edit,
    theme,
    widgets::{self, Entry, Number},
};

pub fn show(ui: &mut Ui, document: &Document, actions: &mut Actions) {
    let manifest = &document.project().manifest;
    widgets::heading(ui, "Project", |_| {});
    let [mut cell] = widgets::row(ui, "Name");
    if let Some(name) = Entry::new(&manifest.name, "").show(&mut cell).committed {
        actions.push(Edit::settings("Rename project", |manifest| manifest.name = name));
    }
    for (axis, mut cell) in widgets::row::<2>(ui, "Size").into_iter().enumerate() {
        let number = Number::new(["W", "H"][axis]).range(1.0..=limits::IMAGE_SIDE as f32);
        if let Some(side) = number.show(&mut cell, Some(manifest.reference_size[axis] as f32)) {
            actions.push(Edit::settings("Change reference size", move |manifest| {
                manifest.reference_size[axis] = side as u32
            }));
        }
    }
    let scalings = [
        (Scaling::Fit, "Fit the screen"),
        (Scaling::Height, "Follow the height"),
        (Scaling::Whole, "Whole numbers"),
        (Scaling::Stretch, "Stretch each axis"),
        (Scaling::None, "None"),
    ];
    let [mut cell] = widgets::row(ui, "Scaling");
    if let Some(scaling) = widgets::dropdown(&mut cell, Some(&manifest.scaling), &scalings) {
        actions.push(Edit::settings("Change scaling", move |manifest| manifest.scaling = scaling));
    }
    let [mut cell] = widgets::row(ui, "Locales");
    let entry = Entry::new(&manifest.locales.join(", "), "en, ar, ja").show(&mut cell);
    entry.response.on_hover_text("Language tags. The first is the default.");
    entry.committed.into_iter().for_each(|tags| actions.push(set_locales(tags)));
    let pages = [
        (512, "512 × 512"),
        (1024, "1024 × 1024"),
        (2048, "2048 × 2048"),
        (4096, "4096 × 4096"),
        (8192, "8192 × 8192"),
    ];
    let [mut cell] = widgets::row(ui, "Atlas page");
    if let Some(side) = widgets::dropdown(&mut cell, Some(&manifest.page_size()), &pages) {
        actions.push(Edit::settings("Change page size", move |manifest| manifest.page_size = Some(side)));
    }
    ui.add_space(theme::GAP);
    widgets::rule(ui);
    ui.add_space(theme::GAP);
    widgets::inset(ui, |ui| {
        ui.weak("Click an element to edit it. Double-click to go inside it, or hold Ctrl to reach any depth.")
    });
}

fn set_locales(tags: String) -> Edit {
    Edit::new("Change locales", move |draft| {
        let mut locales: Vec<String> = Vec::new();
        for tag in tags.split([',', ';', ' ']).filter(|tag| !tag.is_empty()) {
            if !locales.iter().any(|known| quoin_text::same_name(known, tag)) {
                locales.push(tag.to_owned());
            }
        }
        if locales.is_empty() {
            return Err("A project needs at least one locale, such as en".into());
        }
        draft.manifest().locales = locales;
        Ok(())
    })
}
