//! The menus, the workspace tabs and the Export button.

use std::path::PathBuf;

use egui::{Align, Layout, Rect, UiBuilder, vec2};
use quoin_edit::Document;

use super::{
    action::Actions,
    command::{Command, MENUS, Workspace},
    files::Files,
    theme::{self, Palette},
    widgets::{self, Face, icon},
};
use crate::action::Request;

pub struct TopBar<'a> {
    pub document: &'a Document,
    pub workspace: Workspace,
    /// The commands that menus tick.
    pub lit: &'a [Command],
    pub recent: &'a [PathBuf],
    pub files: &'a Files,
}

impl TopBar<'_> {
    pub fn show(&self, ui: &mut egui::Ui, actions: &mut Actions) {
        widgets::panel(ui, egui::Panel::top("top bar").exact_size(theme::BAR).resizable(false), |ui| {
            let bar = Rect::from_center_size(
                ui.max_rect().center(),
                vec2(ui.max_rect().width() - theme::GAP * 2.0, theme::ROW),
            );
            let mut left = ui.new_child(UiBuilder::new().id_salt("menus").max_rect(bar));
            egui::MenuBar::new().ui(&mut left, |ui| self.menus(ui, actions));

            let tabs = Rect::from_center_size(bar.center(), vec2(340.0, theme::ROW));
            // A narrow window keeps room for the menus.
            let tabs = tabs.translate(vec2((bar.left() + 400.0 - tabs.left()).max(0.0), 0.0));
            let choices =
                Workspace::ALL.map(|workspace| (workspace, Face::Text(Command::Show(workspace).label())));
            let mut middle = ui.new_child(UiBuilder::new().id_salt("tabs").max_rect(tabs));
            if let Some(workspace) = widgets::segments(&mut middle, Some(&self.workspace), &choices) {
                actions.push(Command::Show(workspace));
            }

            let right =
                UiBuilder::new().id_salt("export").max_rect(bar.with_min_x(tabs.right() + theme::MARGIN));
            self.export(&mut ui.new_child(right.layout(Layout::right_to_left(Align::Center))), actions);
        });
    }

    fn menus(&self, ui: &mut egui::Ui, actions: &mut Actions) {
        let (mark, _) = ui.allocate_exact_size(vec2(theme::ROW, theme::ROW), egui::Sense::hover());
        icon::QUOIN.paint(ui.painter(), mark.center(), Palette::of(ui).accent);
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding.x = theme::GAP;
        for (title, groups) in MENUS.iter() {
            ui.menu_button(*title, |ui| {
                widgets::style_menu(ui);
                for (index, group) in groups.iter().enumerate() {
                    if index > 0 {
                        ui.separator();
                    }
                    group.iter().for_each(|command| {
                        command.menu_item(
                            ui,
                            self.document,
                            self.workspace,
                            self.lit.contains(command),
                            actions,
                        )
                    });
                    if group.contains(&Command::Open) {
                        ui.add_enabled_ui(!self.recent.is_empty(), |ui| self.recent_menu(ui, actions));
                    }
                }
            });
        }
    }

    fn recent_menu(&self, ui: &mut egui::Ui, actions: &mut Actions) {
        ui.menu_button("Open recent", |ui| {
            widgets::style_menu(ui);
            for folder in self.recent {
                if ui.button(folder.display().to_string()).clicked() {
                    actions.push(Request::OpenRecent(folder.clone()));
                }
            }
        });
    }

    fn export(&self, ui: &mut egui::Ui, actions: &mut Actions) {
        if let Some(progress) = self.files.export_progress() {
            if ui.button("Cancel").clicked() {
                progress.cancel();
            }
            widgets::progress(ui, progress);
            ui.weak("Exporting");
            return;
        }
        if widgets::primary_button(ui, "Export").on_hover_text(Command::Export.tooltip(ui)).clicked() {
            actions.push(Command::Export);
        }
        let state = match (self.document.folder(), self.document.has_unsaved_edits()) {
            (None, _) => "  ·  Not saved yet",
            (_, true) => "  ·  Edited",
            (_, false) => "",
        };
        let name = egui::RichText::new(format!("{}{state}", self.document.project().manifest.name)).weak();
        let label = ui.add(egui::Label::new(name).truncate());
        self.document.folder().map(|folder| label.on_hover_text(folder.display().to_string()));
    }
}
