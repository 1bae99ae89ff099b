//! The Fonts workspace: groups at the left, one group's families in the middle, and installed fonts at the right.

mod group;
mod installed;

use egui::{Panel, Ui};

use self::installed::Installed;
use super::{
    action::Actions,
    document::Document,
    edit::fonts,
    files::count,
    theme,
    widgets::{self, ListRow, Renaming, Specimens, icon},
};

#[derive(Default)]
pub struct FontsWorkspace {
    chosen: Option<String>,
    renaming: Renaming,
    /// What each style is shown saying, if the designer has typed something.
    sample: String,
    specimens: Specimens,
    installed: Installed,
}

impl FontsWorkspace {
    /// The group on show, which imported fonts go into. It may not exist yet.
    pub fn group(&self, document: &Document) -> String {
        let groups = &document.project().manifest.fonts;
        let chosen = self.chosen.as_ref().filter(|name| groups.contains_key(*name));
        chosen.or(groups.keys().next()).map_or("body", String::as_str).to_owned()
    }

    pub fn show(&mut self, ui: &mut Ui, document: &Document, actions: &mut Actions) {
        let name = self.group(document);
        widgets::panel(ui, Panel::left("groups").default_size(240.0).size_range(180.0..=400.0), |ui| {
            self.groups(ui, &name, document, actions);
        });
        widgets::panel(ui, Panel::right("installed").default_size(340.0).size_range(260.0..=560.0), |ui| {
            self.installed.show(ui, &name, &mut self.specimens, actions);
        });
        group::View { name: &name, document, sample: &mut self.sample, specimens: &mut self.specimens }
            .show(ui, actions);
    }

    fn groups(&mut self, ui: &mut Ui, shown: &str, document: &Document, actions: &mut Actions) {
        ui.spacing_mut().item_spacing.y = 0.0;
        widgets::heading(ui, "Font groups", |ui| {
            if widgets::icon_button(ui, icon::PLUS, "Add a group", false).clicked() {
                let name = fonts::unused_group_name(document.project());
                self.renaming.start(&name);
                actions.push(fonts::add_group(self.chosen.insert(name).clone()));
            }
        });
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (name, group) in document.engine.font_groups() {
                let detail = count(group.styles().count(), "style");
                let row = ListRow {
                    is_selected: name == shown,
                    detail: &detail,
                    ..ListRow::new(name).icon(icon::FONT)
                };
                self.row(ui, &row, actions);
            }
            ui.add_space(theme::MARGIN);
            widgets::inset(ui, |ui| {
                ui.weak("Text names a group and a style. The first family that has a character draws it.")
            });
        });
    }

    fn row(&mut self, ui: &mut Ui, row: &ListRow<'_>, actions: &mut Actions) {
        let (name, response) = (row.label, row.show(ui));
        if let Some(new) = self.renaming.show(ui, name, row, response.rect) {
            actions.push(fonts::rename_group(name.to_owned(), self.chosen.insert(new).clone()));
        }
        if response.clicked() {
            self.chosen = Some(name.to_owned());
        }
        if response.double_clicked() {
            self.renaming.start(name);
        }
        response.context_menu(|ui| {
            widgets::style_menu(ui);
            if ui.button("Rename").clicked() {
                self.renaming.start(name);
            }
            if ui.button("Delete").clicked() {
                actions.push(fonts::delete_group(name.to_owned()));
            }
        });
    }
}

/// Normal widths first, each from thin to black.
pub fn style_order(info: &quoin_text::FaceInfo) -> impl Ord + use<> {
    ((info.width - 100.0).abs() as u32, info.width as u32, info.weight as u32, info.italic)
}
