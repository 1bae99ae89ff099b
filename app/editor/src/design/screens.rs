//! The list of screens and components.

use quoin_edit::{Document, Edit, TreeName, staged_name};

use crate::{
    action::{Action, Actions},
    theme,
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
        actions.push(Edit::AddScreen { copy_of: None });
        self.is_new = true;
    }

    pub fn show(&mut self, ui: &mut egui::Ui, document: &Document, actions: &mut Actions) {
        if let Some(tree) = document.tree()
            && std::mem::take(&mut self.is_new)
        {
            self.renaming.start(&staged_name(tree));
        }
        widgets::heading(ui, "Screens", |ui| {
            if widgets::icon_button(ui, icon::PLUS, "Add a screen", false).clicked() {
                self.add(actions);
            }
        });
        let rows = (ui.available_height() * 0.3 / theme::ROW).round().max(3.0) + 0.5;
        let list = egui::ScrollArea::vertical().id_salt("screens").max_height(rows * theme::ROW);
        list.min_scrolled_height(0.0).show(ui, |ui| {
            for (tree, _) in TreeName::all(document.project()) {
                self.row(ui, &tree, document, actions);
            }
        });
        ui.add_space(theme::GAP);
    }

    fn row(&mut self, ui: &mut egui::Ui, tree: &TreeName, document: &Document, actions: &mut Actions) {
        let key = staged_name(tree);
        let kind = tree.kind();
        let name = || tree.name().to_owned();
        let is_draft = document.project().manifest.drafts.contains(&key);
        let row = ListRow { is_selected: document.tree() == Some(tree), ..ListRow::new(tree.name()) };
        let row = if tree.is_component() {
            let icon_color = Some(theme::Palette::of(ui).component);
            ListRow { detail: "component", icon_color, ..row.icon(icon::COMPONENT) }
        } else {
            ListRow { detail: if is_draft { "draft" } else { "" }, ..row.icon(icon::SCREEN) }
        };
        let response = row.show(ui);
        if self.renaming.is_starting(&key) {
            response.scroll_to_me(None);
        }
        if let Some(new) = self.renaming.show(ui, &key, &row, response.rect) {
            actions.push(Edit::Rename { kind, old: name(), new });
        }
        if response.clicked() {
            actions.push(Action::ShowTree(tree.clone()));
        }
        if response.double_clicked() {
            self.renaming.start(&key);
        }
        response.context_menu(|ui| {
            widgets::style_menu(ui);
            if ui.button("Rename").clicked() {
                self.renaming.start(&key);
            }
            if ui.button("Duplicate").clicked() {
                actions.push(Edit::AddScreen { copy_of: Some(tree.clone()) });
            }
            if ui.button("Find uses").clicked() {
                actions.push(Action::ShowUses(kind, name()));
            }
            if ui.button("Delete").clicked() {
                actions.push(Edit::DeleteNamed { kind, name: name() });
            }
            let label = if is_draft { "Ship in bundles" } else { "Mark as a draft" };
            if !tree.is_component() && ui.button(label).clicked() {
                actions.push(Edit::SetDraft { screen: name(), is_draft: !is_draft });
            }
        });
    }
}
