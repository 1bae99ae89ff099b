//! The list of screens and components.

use crate::editor::{
    action::{Action, Actions},
    document::Document,
    edit::{names::Kind, screens},
    theme, trees,
    widgets::{self, ListRow, Renaming, icon},
};

#[derive(Default)]
pub struct Screens {
    renaming: Renaming,
    /// Whether the open screen was added just now, and wants a name.
    is_new: bool,
}

impl Screens {
    pub fn add(&mut self, actions: &mut Actions) {
        actions.push(screens::add(None));
        self.is_new = true;
    }

    pub fn show(&mut self, ui: &mut egui::Ui, document: &Document, actions: &mut Actions) {
        document
            .screen()
            .into_iter()
            .filter(|_| std::mem::take(&mut self.is_new))
            .for_each(|name| self.renaming.start(name));
        widgets::heading(ui, "Screens", |ui| {
            if widgets::icon_button(ui, icon::PLUS, "Add a screen", false).clicked() {
                self.add(actions);
            }
        });
        egui::ScrollArea::vertical()
            .id_salt("screens")
            .max_height(
                (ui.available_height() * 0.3 / theme::ROW).round().max(3.0) * theme::ROW + theme::ROW / 2.0,
            )
            .min_scrolled_height(0.0)
            .show(ui, |ui| {
                let project = document.project();
                let components = project.components.keys().map(|name| trees::of_component(name));
                project
                    .screens
                    .keys()
                    .cloned()
                    .chain(components)
                    .for_each(|tree| self.row(ui, &tree, document, actions));
            });
        ui.add_space(theme::GAP);
    }

    fn row(&mut self, ui: &mut egui::Ui, name: &str, document: &Document, actions: &mut Actions) {
        let is_draft = document.project().manifest.drafts.iter().any(|draft| draft == name);
        let (icon, detail) = if trees::component(name).is_some() {
            (icon::COMPONENT, "component")
        } else {
            (icon::SCREEN, if is_draft { "draft" } else { "" })
        };
        let row = ListRow {
            is_selected: document.screen() == Some(name),
            detail,
            ..ListRow::new(trees::title(name)).icon(icon)
        };
        let row =
            ListRow { icon_color: trees::component(name).map(|_| theme::Palette::of(ui).component), ..row };
        let response = row.show(ui);
        self.renaming.is_starting(name).then(|| response.scroll_to_me(None));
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
            let kind = if trees::component(name).is_some() { Kind::Component } else { Kind::Screen };
            actions.extend(
                ui.button("Find uses")
                    .clicked()
                    .then(|| Action::ShowUses(kind, trees::title(name).to_owned())),
            );
            if ui.button("Delete").clicked() {
                actions.push(screens::delete(name.to_owned()));
            }
            let label = if is_draft { "Ship in bundles" } else { "Mark as a draft" };
            if trees::component(name).is_none() && ui.button(label).clicked() {
                actions.push(screens::set_draft(name.to_owned(), !is_draft));
            }
        });
    }
}
