//! Short messages that show over the workspace and then go.

use egui::{Align2, vec2};

use super::theme::{self, Palette};

pub struct Notice {
    text: String,
    is_failure: bool,
    /// On egui's clock, from when it is first shown.
    until: Option<f64>,
}

impl Notice {
    pub fn done(text: impl ToString) -> Self {
        Self { text: text.to_string(), is_failure: false, until: None }
    }

    pub fn failure(text: impl ToString) -> Self {
        Self { is_failure: true, ..Self::done(text) }
    }

    /// Returns whether it is still showing. It stays while the pointer is on it.
    pub fn show(&mut self, context: &egui::Context) -> bool {
        let now = context.input(|input| input.time);
        let until = *self.until.get_or_insert(now + if self.is_failure { 10.0 } else { 3.0 });
        let palette = Palette::of(context);
        let area = egui::Area::new(egui::Id::unique("notice").with(&self.text))
            .order(egui::Order::Tooltip)
            .anchor(Align2::CENTER_BOTTOM, vec2(0.0, -56.0));
        let shown = area.show(context, |ui| {
            let edge = if self.is_failure { palette.error } else { palette.line };
            egui::Frame::popup(ui.style()).stroke((1.0, edge)).inner_margin(theme::MARGIN).show(ui, |ui| {
                ui.set_max_width(560.0);
                ui.label(&self.text);
            });
        });
        if now < until {
            context.request_repaint_after_secs((until - now) as f32);
        }
        let stays = now < until || self.is_failure && shown.response.contains_pointer();
        if !stays {
            context.request_repaint();
        }
        stays
    }
}
