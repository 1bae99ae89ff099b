//! The banner over the viewport: conflicts that wait, which component is open, or why the backdrop does not show.

use egui::{Align, Color32, Layout, Panel, Ui, vec2};
use quoin_edit::{Document, NameKind, TreeName};
use quoin_formats::{Color, Element, Paint, internal::count};

use crate::{
    action::{Action, Actions},
    command::Command,
    theme::{self, Palette},
    widgets::{self, Icon, icon},
};

#[derive(Default)]
pub struct Banner {
    /// The screen that was open last.
    came_from: Option<String>,
}

impl Banner {
    pub fn show(&mut self, ui: &mut Ui, document: &Document, actions: &mut Actions) {
        if let Some(dispute) = document.dispute() {
            let words = format!("{} to resolve.", count(dispute.conflicts.len(), "conflict"));
            return banner(ui, (icon::WARNING, Palette::of(ui).warning), &words, |ui| {
                actions.extend(ui.button("Show conflicts").clicked().then_some(Command::Conflicts));
            });
        }
        let Some(TreeName::Component(name)) = document.tree() else {
            self.came_from = document.screen().map(str::to_owned);
            return hidden_backdrop(ui, document, actions);
        };
        let screens = &document.project().screens;
        let words = format!("Editing the component {name}. Every instance follows.");
        banner(ui, (icon::COMPONENT, Palette::of(ui).component), &words, |ui| {
            let came_from = self.came_from.as_ref().filter(|screen| screens.contains_key(*screen));
            if let Some(screen) = came_from.or(screens.keys().next())
                && ui.button(format!("Back to {screen}")).clicked()
            {
                actions.push(Action::ShowTree(TreeName::Screen(screen.clone())));
            }
            actions.extend(
                ui.button("Instances").clicked().then(|| Action::ShowUses(NameKind::Component, name.into())),
            );
        });
    }
}

fn hidden_backdrop(ui: &mut Ui, document: &Document, actions: &mut Actions) {
    let is_opaque = |root: &&Element| matches!(root.fill, Some(Paint::Solid(Color([.., u8::MAX]))));
    let Some(root) =
        document.outline().root().filter(is_opaque).filter(|_| document.aids().backdrop.is_some())
    else {
        return;
    };
    let words = "The screen's fill hides the backdrop, as it would the game.";
    banner(ui, (icon::IMAGE, Palette::of(ui).warning), words, |ui| {
        let clear = || document.target(std::slice::from_ref(&root.id)).set("fill", serde_json::Value::Null);
        actions.extend(ui.button("Remove the fill").clicked().then(clear));
    });
}

/// Words over the viewport, with buttons at their right.
fn banner(ui: &mut Ui, (icon, color): (Icon, Color32), words: &str, buttons: impl FnOnce(&mut Ui)) {
    widgets::panel(ui, Panel::top("banner").exact_size(theme::ROW + theme::GAP).resizable(false), |ui| {
        ui.painter().rect_filled(ui.max_rect(), 0, color.gamma_multiply(0.2));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add_space(theme::GAP);
            buttons(ui);
            let room = ui.available_rect_before_wrap();
            icon.paint(ui.painter(), room.left_center() + vec2(20.0, 0.0), color);
            widgets::text_in(
                ui.painter(),
                room.with_min_x(room.left() + 36.0),
                words,
                theme::body(),
                Palette::of(ui).text,
            );
        });
    });
}
