//! The bar under the viewport: what is wrong, and what the last frame cost.

use std::time::Duration;

use egui::{Align, Layout, Panel, Ui, vec2};
use quoin_edit::Document;
use quoin_formats::internal::count;
use quoin_ui::Stats;

use super::problems::{self, Problems};
use crate::{
    action::Actions,
    command::Command,
    theme,
    widgets::{self, ListRow, icon},
};

#[derive(Default)]
pub struct Status {
    /// The engine's time on the CPU.
    pub last_frame: Option<(Duration, Stats)>,
    pub problems: Problems,
}

impl Status {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &Document,
        switches: [(Command, bool); 5],
        actions: &mut Actions,
    ) {
        let problems = self.problems.follow(ui, document);
        widgets::panel(
            ui,
            Panel::bottom("status").exact_size(theme::ROW + theme::GAP).resizable(false),
            |ui| {
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let label = match problems.len() {
                        0 if self.problems.is_behind() => "Checking…".into(),
                        0 => "No problems".into(),
                        number => count(number, "problem"),
                    };
                    let row = ListRow {
                        icon_color: problems
                            .iter()
                            .map(|problem| problem.severity)
                            .min()
                            .map(|worst| problems::color(ui, worst)),
                        is_selected: self.problems.is_open && !problems.is_empty(),
                        is_faded: self.problems.is_behind(),
                        ..ListRow::new(&label).icon(if problems.is_empty() {
                            icon::CHECK
                        } else {
                            icon::WARNING
                        })
                    };
                    let button = ui.allocate_ui(vec2(140.0, theme::ROW), |ui| row.show(ui)).inner;
                    let hint = format!(
                        "In every screen, locale, display and set of data   {}",
                        Command::Problems.shortcut_text(ui)
                    );
                    actions.extend(button.on_hover_text(hint).clicked().then_some(Command::Problems));
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        self.figures(ui, switches, actions)
                    });
                });
            },
        );
        self.problems.show(ui, &problems, document, switches.contains(&(Command::SizeGrid, true)), actions);
    }

    fn figures(&self, ui: &mut Ui, switches: [(Command, bool); 5], actions: &mut Actions) {
        ui.add_space(theme::TIGHT);
        ui.spacing_mut().item_spacing.x = 2.0;
        let has_room = ui.available_width() > 420.0;
        for ((command, is_on), (icon, label)) in switches
            .into_iter()
            .zip([
                (icon::KEY, "Timeline"),
                (icon::SCRIPT, "Script"),
                (icon::FLOW, "Flow"),
                (icon::GRID, "Sizes"),
                (icon::LINE, "Profiler"),
            ])
            .rev()
        {
            actions.extend(
                match has_room {
                    true => widgets::labelled_button(ui, icon, label, is_on),
                    false => widgets::icon_button(ui, icon, label, is_on),
                }
                .on_hover_text(command.tooltip(ui))
                .clicked()
                .then_some(command),
            );
        }
        let Some((time, Stats { draw_calls, quads, .. })) =
            self.last_frame.filter(|_| ui.available_width() > 250.0)
        else {
            return;
        };
        ui.spacing_mut().item_spacing.x = theme::MARGIN + theme::TIGHT;
        ui.add_space(theme::MARGIN);
        ui.weak(format!("{:.2} ms", time.as_secs_f64() * 1000.0)).on_hover_text(
            "The engine's time on the CPU in the last frame that changed: layout, painting, upload and submission",
        );
        ui.weak(count(quads as usize, "quad"));
        ui.weak(count(draw_calls as usize, "draw call"));
    }
}
