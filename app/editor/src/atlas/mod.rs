//! The Atlas workspace: the pages of the live pool, of an export or of a simulation, and how well they are used.

mod canvas;
mod chart;
mod coloring;
mod details;
mod figures;
mod history;
mod lists;
mod packers;
mod search;
mod simulation;
mod sizes;
mod sources;

use std::sync::Arc;

use egui::{Align, Layout, Panel, ScrollArea, Ui, vec2};
use quoin_edit::Document;

use self::{
    canvas::Canvas,
    coloring::Coloring,
    lists::Lists,
    sources::{Snapshot, Source, Sources},
};
use super::{
    action::{Action, Actions},
    theme::{self, Palette},
    widgets::{self, Face, PanZoom, icon},
};
use crate::action::Request;

/// A page, and an entry on it.
type Place = (usize, usize);

#[derive(Default)]
pub struct AtlasWorkspace {
    sources: Sources,
    /// What the canvas, the lists and the colours were last made from.
    shown: Option<Arc<Snapshot>>,
    selected: Option<Place>,
    lists: Lists,
    coloring: Coloring,
    canvas: Canvas,
}

impl AtlasWorkspace {
    pub fn camera(&mut self) -> &mut PanZoom {
        &mut self.canvas.camera
    }

    /// Among the pages of an export, which hold the glyphs of every screen and locale.
    pub fn search(&mut self, words: String) {
        (self.lists.query, self.sources.chosen) = (words, Source::Export);
    }

    /// Keeps the live pool's chart, whichever workspace is on show.
    pub fn watch(&mut self, context: &egui::Context, document: &Document) {
        self.sources.watch(context, document);
    }

    pub fn show(&mut self, ui: &mut Ui, document: &mut Document, actions: &mut Actions) {
        let snapshot = self.sources.current(ui, document);
        if self.shown.as_ref().map(Arc::as_ptr) != snapshot.as_ref().map(Arc::as_ptr) {
            let is_compared = |snapshot: &Option<Arc<Snapshot>>| {
                snapshot.as_ref().is_some_and(|snapshot| snapshot.before.is_some())
            };
            if is_compared(&snapshot) || is_compared(&self.shown) {
                self.canvas.camera = PanZoom::default();
            }
            (self.shown, self.selected) = (snapshot.clone(), None);
            self.canvas.forget_pages();
            self.coloring.forget_pages();
            self.lists.forget_pages();
        }
        let snapshot = snapshot.unwrap_or_default();
        self.coloring.refresh(&snapshot);

        widgets::dock(ui, widgets::Side::Left, "pages", 256.0, 220.0..=400.0, |ui| {
            self.source_switch(ui, &snapshot, actions);
            match self.lists.show(ui, &snapshot.pages, self.selected, document, actions) {
                Some(lists::Pick::Page(page)) => self.canvas.frame_page(&snapshot, page),
                Some(lists::Pick::Entry(place)) => {
                    self.canvas.frame_entry(&snapshot, *self.selected.insert(place))
                }
                None => {}
            }
        });
        widgets::dock(ui, widgets::Side::Right, "figures", 288.0, 272.0..=400.0, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                if let Some((page, entry)) = self.selected {
                    self.selected.take_if(|_| {
                        !details::show(
                            ui,
                            &snapshot.pages[page],
                            (page, entry),
                            self.canvas.texture(page),
                            document,
                            actions,
                        )
                    });
                }
                if self.selected.is_some() {
                    widgets::rule(ui);
                }
                self.sources.controls(ui, document);
                snapshot.sizes.iter().for_each(|(whole, sizes)| {
                    widgets::rows(ui, "sizes", |ui| sizes::show(ui, *whole, sizes))
                });
                figures::show(ui, &snapshot);
                self.coloring.key(ui);
            });
        });
        widgets::panel(
            ui,
            Panel::top("atlas tools").exact_size(theme::BAR - theme::TIGHT).resizable(false),
            |ui| self.toolbar(ui),
        );
        widgets::dock(ui, widgets::Side::Bottom, "atlas trends", 184.0, 120.0..=420.0, |ui| {
            self.sources.trends(ui, document, actions);
        });
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 0, Palette::of(ui).canvas);
        if snapshot.pages.is_empty() {
            self.sources.explain(ui, document);
        } else if let Some(clicked) =
            self.canvas.show(ui, &snapshot, &self.coloring, self.lists.lit(), self.selected)
        {
            self.selected = clicked;
            if clicked.is_none() {
                actions.push(Action::Select(Vec::new()));
            }
            ui.request_repaint();
        }
    }

    fn source_switch(&mut self, ui: &mut Ui, snapshot: &Arc<Snapshot>, actions: &mut Actions) {
        widgets::heading(ui, "Pages", |ui| {
            if !snapshot.pages.is_empty()
                && widgets::icon_button(ui, icon::SAVE, "Save the pages as PNG", false).clicked()
            {
                actions.push(Request::SavePages(snapshot.pages.clone()));
            }
        });
        let choices = [
            (Source::Live, Face::Text("Live pool")),
            (Source::Export, Face::Text("Export")),
            (Source::Simulation, Face::Text("Simulation")),
        ];
        if let Some(source) =
            widgets::inset(ui, |ui| widgets::segments(ui, Some(&self.sources.chosen), &choices))
        {
            (self.sources.chosen, self.canvas.camera) = (source, PanZoom::default());
            ui.request_repaint();
        }
        ui.add_space(theme::GAP);
    }

    fn toolbar(&mut self, ui: &mut Ui) {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add_space(theme::GAP);
            self.canvas.camera.menu(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add_space(theme::GAP);
                ui.allocate_ui(vec2(128.0, theme::ROW), |ui| self.coloring.picker(ui));
                self.canvas.switches(ui);
            });
        });
    }
}
