//! Bakes the subject for another engine, again after every change, and shows the pages.

mod pages;
mod proof;
mod settings;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use egui::{Panel, Ui};
use quoin_bake::{
    BakedFonts, Error, Progress, bake_fonts,
    internal::{Coverage, baked_pages, characters_for_settings, coverage_of, styles_of_group},
};
use quoin_formats::{FontGroup, Project, TextStyle, internal::count};
use quoin_text::{
    Chain,
    internal::{Face, chain_faces},
};

use self::{pages::Pages, proof::Proof};
use super::subject::Shown;
use crate::{
    action::{Actions, Request},
    form::section,
    job::Job,
    theme::{self, Palette},
    widgets::{self, ListRow},
};

/// A bake that ends sooner never shows its progress, which would only flicker.
const QUICK: Duration = Duration::from_millis(150);

/// All that a bake depends on.
#[derive(Clone)]
struct Order {
    chains: Vec<Chain>,
    style: TextStyle,
    size: f32,
    group: FontGroup,
    project: Project,
}

struct Baked {
    fonts: Arc<BakedFonts>,
    coverage: Vec<Coverage>,
    took: Duration,
    /// The first font as its files have it, and its size.
    read_back: (Chain, f32),
}

struct Running {
    job: Job<Result<Baked, Error>>,
    progress: Progress,
    started: Instant,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

#[derive(Default)]
pub struct Bake {
    order: Option<Order>,
    running: Option<Running>,
    /// The last one to end. It stays on show while the next runs.
    outcome: Option<Result<Baked, Error>>,
    pages: Pages,
    proof: Proof,
}

impl Order {
    fn is_for(&self, shown: &Shown<'_>) -> bool {
        let ids = |chains: &[Chain]| chains.iter().flat_map(chain_faces).map(Face::id).collect::<Vec<_>>();
        let (old, new) = (&self.project, shown.document.project());
        let same_text = Arc::ptr_eq(&old.strings, &new.strings)
            && old.manifest.locales == new.manifest.locales
            && old.screens.values().map(Arc::as_ptr).eq(new.screens.values().map(Arc::as_ptr))
            && old.components.values().map(Arc::as_ptr).eq(new.components.values().map(Arc::as_ptr));
        ids(&self.chains) == ids(&shown.chains)
            && self.style == shown.style
            && self.group == *shown.settings()
            && old.manifest.hinting == new.manifest.hinting
            && self
                .style
                .lettering
                .iter()
                .flat_map(|layer| &layer.texture)
                .all(|path| old.assets.get(path) == new.assets.get(path))
            && (same_text || !self.group.bake.project_text)
    }

    fn run(&self, progress: &Progress) -> Result<Baked, Error> {
        let (settings, started) = (&self.group.bake, Instant::now());
        let characters = characters_for_settings(settings, &self.project).map_err(Error::Settings)?;
        let styles = styles_of_group(&self.project, Some(self.size), &self.style, &self.chains)?;
        let fonts = Arc::new(bake_fonts(&styles, &characters, settings, progress)?);
        let took = started.elapsed();
        let read_back = (proof::chain_of(&fonts, progress)?, self.size);
        Ok(Baked { fonts, took, read_back, coverage: coverage_of(&characters, &self.chains[0]) })
    }
}

impl Bake {
    fn follow(&mut self, ui: &Ui, shown: &Shown<'_>) {
        if !self.order.as_ref().is_some_and(|order| order.is_for(shown)) {
            let order = Order {
                chains: shown.chains.clone(),
                style: shown.style.clone(),
                size: shown.baked_size(),
                group: shown.settings().clone(),
                project: shown.document.project().clone(),
            };
            let (copy, progress) = (self.order.insert(order).clone(), Progress::default());
            let watched = progress.clone();
            self.running = Some(Running {
                job: Job::spawn(ui, move || copy.run(&watched)),
                progress,
                started: Instant::now(),
            });
        }
        if let Some(outcome) = self.running.as_ref().and_then(|running| running.job.finished()) {
            let outcome = outcome.unwrap_or_else(|cause| Err(Error::Settings(cause)));
            (self.outcome, self.running) = (Some(outcome), None);
        }
    }

    fn baked(&self) -> Option<&Baked> {
        self.outcome.as_ref()?.as_ref().ok()
    }

    pub fn side(&mut self, ui: &mut Ui, shown: &Shown<'_>, actions: &mut Actions) {
        self.follow(ui, shown);
        widgets::panel(
            ui,
            Panel::bottom("export font").exact_size(theme::ROW + 2.0 * theme::MARGIN).resizable(false),
            |ui| {
                let layout = egui::Layout::right_to_left(egui::Align::Center);
                ui.with_layout(layout, |ui| self.export(ui, shown, actions));
            },
        );
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            settings::show(ui, shown, actions);
            self.baked().into_iter().for_each(|baked| coverage(ui, &baked.coverage));
        });
    }

    fn export(&self, ui: &mut Ui, shown: &Shown<'_>, actions: &mut Actions) {
        let baked = self.baked().filter(|_| self.running.is_none());
        ui.add_space(theme::MARGIN);
        let button =
            ui.add_enabled_ui(baked.is_some(), |ui| widgets::primary_button(ui, "Export font…")).inner;
        let Some(baked) = baked else { return };
        if button.clicked() {
            let name = format!("{} {}", shown.title(), shown.baked_size());
            actions.push(shown.keep(shown.style.clone()));
            actions.push(Request::ExportFont {
                name,
                baked: baked.fonts.clone(),
                format: shown.settings().bake.format,
            });
        }
        let glyphs =
            quoin_bake::internal::baked_descriptions(&baked.fonts).iter().map(|font| font.glyphs.len()).sum();
        ui.weak(format!("{} in {} ms", count(glyphs, "glyph"), baked.took.as_millis().max(1)));
    }

    pub fn tools(&mut self, ui: &mut Ui) {
        match (&self.running, &self.outcome) {
            (Some(running), _) if running.started.elapsed() > QUICK => {
                if ui.button("Cancel").clicked() {
                    running.progress.cancel();
                }
                widgets::progress(ui, &running.progress);
                ui.weak("Baking");
            }
            (_, Some(Ok(baked))) if !baked_pages(&baked.fonts).is_empty() => {
                self.pages.tools(ui, &baked.fonts)
            }
            _ => {}
        }
        if self.running.is_some() {
            ui.request_repaint_after(QUICK);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, sample: &str) {
        match &self.outcome {
            Some(Ok(baked)) => {
                warnings(ui, &baked.fonts.warnings);
                self.proof.show(ui, &baked.read_back.0, baked.read_back.1, sample);
                if baked_pages(&baked.fonts).is_empty() {
                    let help = format!(
                        "Each pixel is a square of its outline. Use it at {} px, or a multiple of that.",
                        baked.read_back.1
                    );
                    widgets::empty_state(ui, "A TrueType font has no pages", &help, |_| {});
                } else {
                    self.pages.show(ui, &baked.fonts);
                }
            }
            _ if self.running.is_some() => {}
            Some(Err(Error::Cancelled)) | None => {
                widgets::empty_state(ui, "Cancelled", "Any change starts another bake.", |ui| {
                    if widgets::primary_button(ui, "Bake again").clicked() {
                        self.order = None;
                        ui.request_repaint();
                    }
                })
            }
            Some(Err(error)) => widgets::empty_state(ui, "This cannot be baked", &error.to_string(), |_| {}),
        }
    }
}

fn warnings(ui: &mut Ui, warnings: &[String]) {
    if warnings.is_empty() {
        return;
    }
    let frame = egui::Frame::NONE.fill(Palette::of(ui).panel).inner_margin(theme::MARGIN);
    Panel::bottom("bake warnings").resizable(false).frame(frame).show(ui, |ui| {
        for warning in warnings.iter().take(4) {
            ui.add(egui::Label::new(egui::RichText::new(warning).color(Palette::of(ui).warning)).truncate());
        }
    });
}

fn coverage(ui: &mut Ui, scripts: &[Coverage]) {
    section(ui, "Coverage by script", |ui| _ = ui.weak("of what is asked for "));
    for Coverage { script, found, missing, .. } in scripts {
        let color = if missing.is_empty() { Palette::of(ui).accent } else { Palette::of(ui).warning };
        let row =
            widgets::share_row(ui, ListRow::new(script), [found.len(), found.len() + missing.len()], color);
        if !missing.is_empty() {
            let shown: String = missing.iter().take(60).flat_map(|character| [*character, ' ']).collect();
            row.on_hover_text(format!(
                "No font of the group has {}:\n{shown}",
                count(missing.len(), "character")
            ));
        }
    }
    ui.add_space(theme::MARGIN);
}
