//! The sounds in the asset browser.

use egui::Ui;
use quoin_edit::{Document, Edit, NameKind};
use quoin_formats::internal::sound_file;

use crate::{
    action::{Action, Actions, Request},
    notice::Notice,
    speaker::Speaker,
    widgets::{self, ListRow, Renaming, icon},
};

#[derive(Default)]
pub struct Sounds {
    renaming: Renaming,
    speaker: Speaker,
}

impl Sounds {
    pub fn show(&mut self, ui: &mut Ui, names: &[&str], document: &Document, actions: &mut Actions) {
        widgets::heading(ui, "Sounds", |ui| {
            let imports = widgets::icon_button(ui, icon::PLUS, "Import sounds…", false).clicked();
            actions.extend(imports.then_some(Request::AskForSounds));
        });
        let kind = NameKind::Sound;
        for &name in names {
            let Some((path, bytes)) = sound_file(document.project(), name) else { continue };
            let row = ListRow::new(name).icon(icon::PLAY);
            let response = row
                .show(ui)
                .on_hover_text(format!("{path}\nClick to hear it. An action or a style's state names it."));
            if let Some(new) = self.renaming.show(ui, name, &row, response.rect) {
                actions.push(Edit::Rename { kind, old: name.into(), new });
            }
            if response.clicked() {
                actions.extend(self.speaker.play(path, bytes).err().map(Notice::failure));
            }
            response.context_menu(|ui| {
                widgets::style_menu(ui);
                actions.extend(ui.button("Find uses").clicked().then(|| Action::ShowUses(kind, name.into())));
                if ui.button("Rename").clicked() {
                    self.renaming.start(name);
                }
                actions.extend(
                    ui.button("Delete").clicked().then(|| Edit::DeleteNamed { kind, name: name.into() }),
                );
            });
        }
    }
}
