//! The list of screens.

use crate::editor::{
    action::{Action, Actions},
    document::Document,
    edit::screens,
    theme,
    widgets::{self, ListRow, Renaming, icon},
};

#[derive(Default)]
pub struct Screens {
    renaming: Renaming,
}

impl Screens {
    pub fn show(&mut self, ui: &mut egui::Ui, document: &Document, actions: &mut Actions) {
        widgets::heading(ui, "Screens", |ui| {
            if widgets::icon_button(ui, icon::PLUS, "Add a screen", false).clicked() {
                actions.push(screens::add(None));
            }
        });
        egui::ScrollArea::vertical()
            .id_salt("screens")
            .max_height(6.5 * theme::ROW)
            .min_scrolled_height(0.0)
            .show(ui, |ui| {
                document.project().screens.keys().for_each(|name| self.row(ui, name, document, actions));
            });
        ui.add_space(theme::GAP);
    }

    fn row(&mut self, ui: &mut egui::Ui, name: &str, document: &Document, actions: &mut Actions) {
        let row =
            ListRow { is_selected: document.screen() == Some(name), ..ListRow::new(name).icon(icon::SCREEN) };
        let response = row.show(ui);
        if let Some(new) = self.renaming.show(ui, name, &row, response.rect) {
            actions.push(screens::rename(name.to_owned(), new));
        }
        if response.clicked() {
            actions.push(Action::ShowScreen(name.to_owned()));
        }
        if response.double_clicked() {
            self.renaming.start(name);
        }
        response.context_menu(|ui| {
            widgets::style_menu(ui);
            if ui.button("Rename").clicked() {
                self.renaming.start(name);
            }
            if ui.button("Duplicate").clicked() {
                actions.push(screens::add(Some(name.to_owned())));
            }
            if ui.button("Delete").clicked() {
                actions.push(screens::delete(name.to_owned()));
            }
        });
    }
}
