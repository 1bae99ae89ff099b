//! The bar under the viewport: what is wrong, and what the last frame cost.

use std::time::Duration;

use egui::{Align, Layout, Panel, Ui, vec2};
use quoin_formats::FileError;

use crate::editor::{
    action::{Action, Actions},
    command::Command,
    document::Document,
    files::count,
    theme::{self, Palette},
    widgets::{self, ListRow, icon},
};

#[derive(Default)]
pub struct Status {
    /// The engine's time on the CPU.
    pub last_frame: Option<Duration>,
    lists_problems: bool,
}

struct Problem {
    detail: FileError,
    is_error: bool,
    element: Option<String>,
}

fn problems(document: &Document) -> Vec<Problem> {
    let of_file = |detail: &FileError, is_error| Problem { detail: detail.clone(), is_error, element: None };
    let of_screen = document.engine.problems().into_iter().map(|problem| Problem {
        is_error: problem.rule.is_error(),
        detail: problem.detail,
        element: problem.element,
    });
    let broken = document.broken().iter().map(|error| of_file(error, true));
    broken.chain(of_screen).chain(document.warnings().iter().map(|warning| of_file(warning, false))).collect()
}

impl Status {
    pub fn show(&mut self, ui: &mut Ui, document: &Document, actions: &mut Actions) {
        let (problems, palette) = (problems(document), Palette::of(ui));
        let color = |is_error| if is_error { palette.error } else { palette.warning };
        widgets::panel(
            ui,
            Panel::bottom("status").exact_size(theme::ROW + theme::GAP).resizable(false),
            |ui| {
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let label = if problems.is_empty() {
                        "No problems".into()
                    } else {
                        count(problems.len(), "problem")
                    };
                    let row = ListRow {
                        icon_color: problems.iter().map(|problem| problem.is_error).max().map(color),
                        is_selected: self.lists_problems && !problems.is_empty(),
                        ..ListRow::new(&label).icon(if problems.is_empty() {
                            icon::CHECK
                        } else {
                            icon::WARNING
                        })
                    };
                    self.lists_problems ^=
                        ui.allocate_ui(vec2(140.0, theme::ROW), |ui| row.show(ui)).inner.clicked();
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        self.figures(ui, document, actions)
                    });
                });
            },
        );
        if !self.lists_problems || problems.is_empty() {
            return;
        }
        widgets::panel(
            ui,
            Panel::bottom("problems").default_size(140.0).size_range(60.0..=400.0).resizable(true),
            |ui| {
                ui.add_space(theme::TIGHT);
                ui.spacing_mut().item_spacing.y = 0.0;
                egui::ScrollArea::vertical().auto_shrink(false).show_rows(
                    ui,
                    theme::ROW,
                    problems.len(),
                    |ui, range| {
                        for problem in &problems[range] {
                            let text = problem.detail.to_string();
                            let row = ListRow {
                                icon_color: Some(color(problem.is_error)),
                                ..ListRow::new(&text).icon(icon::WARNING)
                            };
                            if let (true, Some(id)) =
                                (row.show(ui).on_hover_text(&text).clicked(), &problem.element)
                            {
                                actions.push(Action::Select(vec![id.clone()]));
                            }
                        }
                    },
                );
            },
        );
    }

    fn figures(&self, ui: &mut Ui, document: &Document, actions: &mut Actions) {
        let Some(time) = self.last_frame else { return ui.request_repaint() };
        let quoin_ui::Stats { draw_calls, quads, .. } = document.engine.stats();
        ui.add_space(theme::TIGHT);
        ui.spacing_mut().item_spacing.x = theme::MARGIN + theme::TIGHT;
        if widgets::icon_button(ui, icon::LINE, &Command::Inspect.tooltip(ui), false).clicked() {
            actions.push(Command::Inspect);
        }
        ui.weak(format!("{:.2} ms", time.as_secs_f64() * 1000.0)).on_hover_text(
            "The engine's time on the CPU in the last frame that changed: layout, painting, upload and submission",
        );
        ui.weak(count(quads as usize, "quad"));
        ui.weak(count(draw_calls as usize, "draw call"));
    }
}
