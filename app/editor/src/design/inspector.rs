//! The frame inspector: each draw call with its reason, and what the last frame that changed cost.

use egui::{Color32, Panel, ScrollArea, Ui, vec2};
use indicatif::{HumanBytes, HumanCount};
use quoin_edit::Document;
use quoin_formats::internal::count;
use quoin_ui::{DrawCall, Reason, Stats};
use quoin_wgpu::{
    Diagnostic, Uploads,
    internal::{OVERDRAW_HEAT, batch_hue},
};

use crate::{
    action::{Action, Actions},
    theme::{self, Palette},
    widgets::{self, Face, ListRow, icon},
};

pub const PAINTED: Color32 = Color32::from_rgb(255, 150, 50);
pub const PLACED: Color32 = Color32::from_rgb(70, 210, 230);

#[derive(Clone, Copy, Default, PartialEq)]
enum View {
    #[default]
    Picture,
    Drawn(Diagnostic),
    Rebuilt,
}

#[derive(Default)]
pub struct Inspector {
    pub is_open: bool,
    view: View,
    /// The engine's totals before and after the last frame that changed.
    totals: [Stats; 2],
    uploads: Uploads,
}

impl Inspector {
    pub fn diagnostic(&self) -> Option<Diagnostic> {
        if let (true, View::Drawn(diagnostic)) = (self.is_open, self.view) { Some(diagnostic) } else { None }
    }

    pub fn shows_rebuilt(&self) -> bool {
        self.is_open && self.view == View::Rebuilt
    }

    pub fn note_frame(&mut self, totals: Stats, uploads: Uploads) {
        // Switching views changes no figure.
        if totals != self.totals[1] {
            (self.totals, self.uploads) = ([self.totals[1], totals], uploads);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, document: &Document, actions: &mut Actions) {
        if !self.is_open {
            return;
        }
        widgets::dock(ui, widgets::Side::Bottom, "inspector", 240.0, 120.0..=480.0, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            widgets::heading(ui, "Frame", |ui| {
                self.is_open = !widgets::icon_button(ui, icon::CROSS, "Close", false).clicked();
                ui.add_space(theme::GAP);
                let views = [
                    (View::Picture, Face::Text("Picture")),
                    (View::Drawn(Diagnostic::Batches), Face::Text("Batches")),
                    (View::Drawn(Diagnostic::Overdraw), Face::Text("Overdraw")),
                    (View::Drawn(Diagnostic::Wireframe), Face::Text("Wireframe")),
                    (View::Rebuilt, Face::Text("Rebuilt")),
                ];
                let chosen = ui.allocate_ui(vec2(380.0, theme::ROW), |ui| {
                    widgets::segments(ui, Some(&self.view), &views)
                });
                self.view = chosen.inner.unwrap_or(self.view);
                ui.add_space(theme::MARGIN);
                self.key(ui);
            });
            widgets::panel(ui, Panel::right("uploads").exact_size(168.0).resizable(false), |ui| {
                self.uploads(ui)
            });
            widgets::panel(ui, Panel::right("rebuilt").exact_size(168.0).resizable(false), |ui| {
                self.work(ui)
            });
            calls(ui, document, actions);
        });
    }

    /// What the view's colours mean, from right to left.
    fn key(&self, ui: &mut Ui) {
        let heat = |layers: u8| {
            let [red, green, blue] = OVERDRAW_HEAT.map(|step| step.saturating_mul(layers));
            (Color32::from_rgb(red, green, blue), format!("{layers}×"))
        };
        let keys = match self.view {
            View::Drawn(Diagnostic::Overdraw) => [16, 8, 4, 3, 2, 1].map(heat).into(),
            View::Rebuilt => vec![(PLACED, "Moved".into()), (PAINTED, "Painted".into())],
            _ => Vec::new(),
        };
        keys.into_iter().for_each(|(color, text)| widgets::swatch(ui, color, text));
    }

    fn work(&self, ui: &mut Ui) {
        let [before, after] = self.totals;
        let since = |total: fn(&Stats) -> u64| HumanCount(total(&after).saturating_sub(total(&before)));
        widgets::subheading(ui, "Rebuilt by the last change");
        widgets::figure(ui, None, "Layout steps", since(|stats| stats.layout_steps));
        widgets::figure(ui, None, "Elements placed", since(|stats| stats.elements_placed));
        widgets::figure(ui, None, "Elements painted", since(|stats| stats.elements_painted));
        widgets::figure(ui, None, "Runs shaped", since(|stats| stats.runs_shaped));
        widgets::figure(ui, None, "Glyphs made", since(|stats| stats.glyphs_rasterised));
    }

    fn uploads(&self, ui: &mut Ui) {
        let Uploads { geometry, order, placements, specs, texels, .. } = self.uploads;
        widgets::subheading(ui, &format!("Uploaded: {}", HumanBytes(self.uploads.total() as u64)));
        for (label, bytes) in [
            ("Geometry", geometry),
            ("Order", order),
            ("Placements", placements),
            ("Specs", specs),
            ("Texels", texels),
        ] {
            widgets::figure(ui, None, label, HumanBytes(bytes as u64));
        }
    }
}

fn calls(ui: &mut Ui, document: &Document, actions: &mut Actions) {
    let calls: Vec<_> = document.engine.draw_calls().collect();
    let offscreen = calls.iter().filter(|call| call.is_offscreen).count();
    widgets::subheading(ui, &count(calls.len(), "draw call"));
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, theme::ROW, calls.len(), |ui, range| {
        for (index, call) in calls.iter().enumerate().skip(range.start).take(range.len()) {
            let Some(element) = document.engine.placed(call.element).map(|placed| placed.element) else {
                continue;
            };
            let hue = index
                .checked_sub(offscreen)
                .map(batch_hue)
                .map(|[red, green, blue]| Color32::from_rgb(red, green, blue));
            let follows_blur = calls[..index].last().is_some_and(|before| before.reason == Reason::Blur);
            let (text, detail) =
                (explain(call, follows_blur, element.name(), document), count(call.quads as usize, "quad"));
            let row = ListRow {
                icon_color: Some(hue.unwrap_or(Palette::of(ui).weak)),
                detail: &detail,
                is_selected: call.reason != Reason::Screen && document.selection().contains(&element.id),
                ..ListRow::new(&text).icon(if call.is_offscreen { icon::BOX } else { icon::SOLID })
            };
            if row.show(ui).on_hover_text(&text).clicked() {
                actions.push(Action::Select(vec![element.id.clone()]));
            }
        }
    });
}

fn explain(call: &DrawCall, follows_blur: bool, name: &str, document: &Document) -> String {
    let reason = match &call.reason {
        Reason::Screen => "The screen".into(),
        Reason::Material(material) => format!("{name} has the material {material}"),
        Reason::Blend(blend) => format!("{name} blends by {}", format!("{blend:?}").to_lowercase()),
        Reason::Texture(slot) => format!("{name} shows the texture {slot}, and the calls before show others"),
        Reason::Groups => format!("{name} is a group, and is drawn off screen first"),
        Reason::GroupPicture => format!("{name} is a group, and the calls before show other textures"),
        Reason::Blur => format!("{name} is blurred {}", if follows_blur { "down" } else { "across" }),
        _ => format!("{name} is drawn plainly"),
    };
    match call.over.and_then(|over| document.engine.placed(over)) {
        Some(over) => format!("{reason}, and has to come after {}, which it overlaps", over.element.name()),
        None => reason,
    }
}
