//! The Atlas workspace: the pages of the live pool or of an export, and how well they are used.

mod canvas;
mod figures;

use egui::{Align, Layout, Panel, Sense, Ui, vec2};
use quoin_bake::Progress;
use quoin_formats::Project;

use self::canvas::Canvas;
use super::{
    document::Document,
    job::Job,
    theme::{self, Palette},
    widgets::{self, Face, PanZoom},
};
use crate::atlas_pages::Page;

const PAGE_ROW: f32 = 58.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Source {
    /// What the viewport's engine holds.
    #[default]
    Live,
    Export,
}

enum Pages {
    Baking(Progress, Job<Result<Vec<Page>, String>>),
    Ready(Result<Vec<Page>, String>),
}

#[derive(Default)]
pub struct AtlasWorkspace {
    source: Source,
    /// With the project that they were made from.
    pages: Option<(Project, Pages)>,
    page: usize,
    canvas: Canvas,
    pub camera: PanZoom,
}

impl AtlasWorkspace {
    /// The pool changes while the viewport is on show, without any edit.
    pub fn forget_live_pages(&mut self) {
        self.pages.take_if(|_| self.source == Source::Live);
    }

    pub fn show(&mut self, ui: &mut Ui, document: &Document) {
        self.refresh(ui, document);
        let Some((_, state)) = &self.pages else { return };
        let pages = if let Pages::Ready(Ok(pages)) = state { &pages[..] } else { &[] };
        let (mut source, mut index) = (self.source, self.page.min(pages.len().saturating_sub(1)));
        widgets::panel(ui, Panel::left("pages").default_size(240.0).size_range(180.0..=400.0), |ui| {
            widgets::heading(ui, "Pages", |_| {});
            let choices = [(Source::Live, Face::Text("Live pool")), (Source::Export, Face::Text("Export"))];
            source =
                widgets::inset(ui, |ui| widgets::segments(ui, Some(&source), &choices)).unwrap_or(source);
            ui.add_space(theme::GAP);
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                let clicked = (0..pages.len())
                    .filter(|number| page_row(ui, *number, &pages[*number], *number == index));
                index = clicked.last().unwrap_or(index);
            });
        });
        if index != self.page {
            (self.page, self.canvas.texture, self.camera) = (index, None, PanZoom::default());
        }
        match pages.get(index) {
            Some(page) => {
                widgets::panel(
                    ui,
                    Panel::right("figures").default_size(288.0).size_range(240.0..=400.0),
                    |ui| figures::show(ui, page),
                );
                widgets::panel(
                    ui,
                    Panel::top("atlas tools").exact_size(theme::BAR - theme::TIGHT).resizable(false),
                    |ui| {
                        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                            ui.add_space(theme::GAP);
                            self.camera.menu(ui);
                            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                                self.canvas.switches(ui)
                            });
                        });
                    },
                );
                self.canvas.show(ui, page, &mut self.camera);
            }
            None => explain(ui, state),
        }
        if source != self.source {
            (self.source, self.page, self.camera) = (source, 0, PanZoom::default());
            self.discard();
            ui.request_repaint();
        }
    }

    fn discard(&mut self) {
        if let Some((_, Pages::Baking(progress, _))) = self.pages.take() {
            progress.cancel();
        }
    }

    fn refresh(&mut self, context: &egui::Context, document: &Document) {
        if self.pages.as_ref().is_none_or(|(project, _)| project != document.project()) {
            self.discard();
            self.canvas.texture = None;
            let (project, progress) = (document.project().clone(), Progress::default());
            let pages = match self.source {
                Source::Live => Pages::Ready(Ok(Page::all_in_pool(&document.engine))),
                Source::Export => Pages::Baking(
                    progress.clone(),
                    Job::spawn(context, move || {
                        let export =
                            quoin_bake::export(&project, &progress).map_err(|error| error.to_string())?;
                        Ok(Page::all_in_bundle(&export.bundle))
                    }),
                ),
            };
            self.pages = Some((document.project().clone(), pages));
        }
        if let Some((_, pages)) = &mut self.pages
            && let Pages::Baking(_, job) = pages
            && let Some(result) = job.finished()
        {
            *pages = Pages::Ready(result);
        }
    }
}

fn explain(ui: &mut Ui, pages: &Pages) {
    ui.painter().rect_filled(ui.available_rect_before_wrap(), 0, Palette::of(ui).canvas);
    match pages {
        Pages::Baking(progress, _) => {
            widgets::empty_state(ui, "Packing", "Every screen, in every locale and state.", |ui| {
                widgets::progress(ui, progress)
            });
        }
        Pages::Ready(Err(reason)) => {
            widgets::empty_state(ui, "The project cannot be exported", reason, |_| {})
        }
        Pages::Ready(Ok(_)) => widgets::empty_state(
            ui,
            "No pages yet",
            "Pages hold the glyphs and images that your screens draw.",
            |_| {},
        ),
    }
}

/// Returns whether it was clicked.
fn page_row(ui: &mut Ui, number: usize, page: &Page, is_selected: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), PAGE_ROW), Sense::CLICK);
    let (palette, painter, [width, height]) = (Palette::of(ui), ui.painter(), page.survey.size);
    if is_selected || response.hovered() {
        painter.rect_filled(
            rect.shrink2(vec2(6.0, 0.0)),
            theme::RADIUS,
            if is_selected { palette.selected } else { palette.field },
        );
    }
    let line = |top: f32, height: f32| {
        egui::Rect::from_min_size(
            rect.min + vec2(theme::MARGIN + 2.0, top),
            vec2(rect.width() - 2.0 * theme::MARGIN - 4.0, height),
        )
    };
    let contents = if page.format() == "R8" { "glyphs" } else { "images" };
    widgets::text_in(
        painter,
        line(7.0, 16.0),
        &format!("Page {number}: {contents}"),
        theme::body(),
        palette.text,
    );
    let detail = format!("{width} × {height}  ·  {} used", figures::percent(page.survey.occupancy()));
    widgets::text_in(painter, line(24.0, 16.0), &detail, theme::small(), palette.weak);
    widgets::meter(painter, line(45.0, theme::TIGHT), page.survey.occupancy() as f32, canvas::USED);
    response.clicked()
}
