//! The banner over the viewport, and under that an open component in each of its states.

use egui::{Align, Color32, Layout, Panel, Rect, Ui, vec2};
use quoin_edit::{
    Document, NameKind, TreeName,
    styles::{NORMAL, StyleState},
};
use quoin_formats::{Color, Element, Instance, Paint, make};

use crate::{
    action::{Action, Actions},
    stage::Stage,
    styles,
    theme::{self, Palette},
    widgets::{self, Icon, icon},
};

#[derive(Default)]
pub struct ComponentBar {
    /// The screen that was open last.
    came_from: Option<String>,
}

impl ComponentBar {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &Document,
        is_crowded: bool,
        stage: &mut Stage,
        actions: &mut Actions,
    ) {
        let Some(TreeName::Component(name)) = document.tree() else {
            self.came_from = document.screen().map(str::to_owned);
            return hidden_backdrop(ui, document, actions);
        };
        let (screens, words) =
            (&document.project().screens, format!("Editing the component {name}. Every instance follows."));
        banner(ui, (icon::COMPONENT, Palette::of(ui).component), &words, |ui| {
            if let Some(screen) = self
                .came_from
                .as_ref()
                .filter(|screen| screens.contains_key(*screen))
                .or(screens.keys().next())
            {
                actions.extend(
                    ui.button(format!("Back to {screen}"))
                        .clicked()
                        .then(|| Action::ShowTree(TreeName::Screen(screen.clone()))),
                );
            }
            actions.extend(
                ui.button("Instances").clicked().then(|| Action::ShowUses(NameKind::Component, name.into())),
            );
        });
        // The selected control, or else the first.
        let rows = document.selection().iter().chain(document.outline().rows().iter().map(|row| &row.id));
        let control = rows.filter_map(|id| document.placed(id)).find(|placed| {
            matches!(document.engine.role_of(placed.id), quoin_ui::Role::Control | quoin_ui::Role::Field)
        });
        let Some(control) = control.filter(|_| !is_crowded) else { return };
        let style = quoin_edit::kinds::style_of(document.project(), control.element);
        widgets::dock(ui, widgets::Side::Bottom, "states", 132.0, 96.0..=320.0, |ui| {
            let (room, states) =
                (ui.max_rect().shrink(theme::GAP), [NORMAL, "Hovered", "Pushed", "Focused", "Disabled"]);
            let step = (room.width() + theme::GAP) / states.len() as f32;
            for (index, state) in states.into_iter().enumerate() {
                let rect = Rect::from_min_size(
                    room.min + vec2(step * index as f32, 0.0),
                    vec2(step - theme::GAP, room.height()),
                );
                let element =
                    make!(Element { instance: Some(Box::new(Instance::of(name))), ..Element::default() });
                let card = styles::state_card(ui, document, stage, rect, state, element, false);
                if card.on_hover_text("Edit this state's look").clicked() {
                    actions.extend(
                        style
                            .clone()
                            .map(|style| Action::ShowStyle(StyleState { style, state: state.into() })),
                    );
                }
            }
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
    banner(
        ui,
        (icon::IMAGE, Palette::of(ui).warning),
        "The screen's fill hides the backdrop, as it would the game.",
        |ui| {
            let clear =
                || document.target(std::slice::from_ref(&root.id)).set("fill", serde_json::Value::Null);
            actions.extend(ui.button("Remove the fill").clicked().then(clear));
        },
    );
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
