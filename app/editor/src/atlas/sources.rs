//! Where the pages come from, and what can be done to each source.

use std::sync::Arc;

use egui::Ui;
use quoin_bake::{
    Progress,
    internal::{Sizes, reasons_for},
};
use quoin_common::atlas_pages::Page;
use quoin_edit::{Document, is_same_project};
use quoin_formats::{Project, internal::Region};

use super::{
    chart,
    history::{History, Watcher},
    packers::Comparison,
    simulation::Simulation,
};
use crate::{action::Actions, job::Job, widgets};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Source {
    /// What the viewport's engine holds.
    #[default]
    Live,
    Export,
    Simulation,
}

#[derive(Default)]
pub struct Snapshot {
    pub pages: Arc<[Page]>,
    /// The pages before they were defragmented, if that was the last thing to happen to them.
    pub before: Option<Arc<[Page]>>,
    /// Of an export: its bytes, and what they go to.
    pub sizes: Option<(usize, Sizes)>,
}

impl Snapshot {
    pub fn of(engine: &quoin_ui::Ui) -> Arc<Self> {
        Arc::new(Self { pages: Page::all_in_pool(engine).into(), ..Self::default() })
    }
}

type Baked = Result<(Arc<Snapshot>, Comparison), String>;

enum Export {
    Baking(Progress, Job<Baked>),
    Ready(Baked),
}

#[derive(Default)]
pub struct Sources {
    pub chosen: Source,
    /// With the engine's counts when it was taken.
    live: Option<(quoin_ui::Stats, Arc<Snapshot>)>,
    watcher: Watcher,
    /// With the project that it was made from.
    export: Option<(Project, Export)>,
    simulation: Simulation,
}

impl Sources {
    pub fn watch(&mut self, context: &egui::Context, document: &Document) {
        self.watcher.watch(context, &document.engine);
    }

    pub fn current(&mut self, context: &egui::Context, document: &Document) -> Option<Arc<Snapshot>> {
        match self.chosen {
            Source::Live => {
                let stats = document.engine.stats();
                self.live.take_if(|(then, _)| *then != stats);
                Some(self.live.get_or_insert_with(|| (stats, Snapshot::of(&document.engine))).1.clone())
            }
            Source::Export => self.exported(context, document),
            Source::Simulation => self.simulation.snapshot(),
        }
    }

    fn exported(&mut self, context: &egui::Context, document: &Document) -> Option<Arc<Snapshot>> {
        let project = document.project();
        if let Some((_, Export::Baking(progress, _))) =
            self.export.take_if(|(made_from, _)| !is_same_project(made_from, project))
        {
            progress.cancel();
        }
        let (_, export) = self.export.get_or_insert_with(|| {
            let (copy, progress, repaints) = (project.clone(), Progress::default(), context.clone());
            let folder = document.folder().map(std::path::Path::to_owned);
            let bake = move |progress: Progress| {
                let mut options = quoin_bake::Options::default();
                options.allow_missing = true;
                options.cache = folder.as_deref().map(quoin_common::cache::of_project).unwrap_or_default();
                let export =
                    quoin_bake::export_with(&copy, &options, &progress).map_err(|error| error.to_string())?;
                let bundle = &export.bundle;
                let mut pages = Page::all_in_bundle(bundle);
                Page::measure_fidelity(&mut pages, bundle, &copy).map_err(|error| error.to_string())?;
                for (page, entry) in (0..)
                    .zip(&mut pages)
                    .flat_map(|(number, page)| page.entries.iter_mut().map(move |entry| (number, entry)))
                {
                    entry.reasons = reasons_for(
                        &export,
                        Region { page, origin: entry.area.origin, size: entry.area.size },
                    )
                    .cloned()
                    .collect();
                }
                let (vectors, sizes) =
                    (Page::find_users(&mut pages, copy), Some((bundle.to_bytes().len(), Sizes::of(bundle))));
                Ok((
                    Arc::new(Snapshot { pages: pages.into(), before: None, sizes }),
                    Comparison::start(&repaints, quoin_formats::internal::atlas_of(bundle), vectors),
                ))
            };
            (project.clone(), Export::Baking(progress.clone(), Job::spawn(context, move || bake(progress))))
        });
        if let Export::Baking(_, job) = export {
            *export = Export::Ready(job.finished()?.flatten());
        }
        if let Export::Ready(Ok((snapshot, _))) = export { Some(snapshot.clone()) } else { None }
    }

    /// The part of the right panel that changes the source.
    pub fn controls(&mut self, ui: &mut Ui, document: &mut Document) {
        match self.chosen {
            Source::Live => widgets::rows(ui, "live", |ui| {
                widgets::heading(ui, "Live pool", |_| {});
                if let Some((stats, snapshot)) = &mut self.live {
                    upkeep(ui, &mut document.engine, snapshot, &mut self.watcher.history);
                    *stats = document.engine.stats();
                }
                true
            }),
            Source::Simulation => self.simulation.controls(ui, document),
            Source::Export => {}
        }
    }

    /// The panel under the pages.
    pub fn trends(&mut self, ui: &mut Ui, document: &Document, actions: &mut Actions) {
        match (self.chosen, &mut self.export) {
            (Source::Live, _) => chart::show(
                ui,
                &self.watcher.history,
                "It grows as you design. Zooming makes new glyphs, for one.",
            ),
            (Source::Simulation, _) => {
                chart::show(ui, &self.simulation.history, "Run the simulation to fill it.")
            }
            (Source::Export, Some((_, Export::Ready(Ok((_, comparison)))))) => {
                comparison.show(ui, &document.project().manifest, actions)
            }
            (Source::Export, _) => widgets::heading(ui, "Packers and page sizes", |_| {}),
        }
    }

    /// Says why there are no pages.
    pub fn explain(&mut self, ui: &mut Ui, document: &Document) {
        match (self.chosen, &self.export) {
            (Source::Export, Some((_, Export::Baking(progress, _)))) => {
                widgets::empty_state(ui, "Packing", "Every screen, in every locale and state.", |ui| {
                    widgets::progress(ui, progress)
                });
            }
            (Source::Export, Some((_, Export::Ready(Err(reason))))) => {
                widgets::empty_state(ui, "The project cannot be exported", reason, |_| {})
            }
            (Source::Simulation, _) => self.simulation.explain(ui, document),
            _ => widgets::empty_state(
                ui,
                "No pages yet",
                "Pages hold the glyphs and images that your screens draw.",
                |_| {},
            ),
        }
    }
}

/// The buttons that tidy an engine's pool.
pub fn upkeep(ui: &mut Ui, engine: &mut quoin_ui::Ui, snapshot: &mut Arc<Snapshot>, history: &mut History) {
    let unused =
        snapshot.pages.iter().flat_map(|page| &page.entries).filter(|entry| entry.users.is_empty()).count();
    let (frees, defragments) = widgets::inset(ui, |ui| {
        ui.columns_const(|[left, right]| {
            let free = left
                .add_enabled_ui(unused > 0, |ui| widgets::wide_button(ui, &format!("Free {unused} unused")));
            let defragment =
                right.add_enabled_ui(!snapshot.pages.is_empty(), |ui| widgets::wide_button(ui, "Defragment"));
            (
                free.inner.on_hover_text("Evicts the entries that no element draws").clicked(),
                defragment
                    .inner
                    .on_hover_text("Repacks the entries, and shows the pages before and after")
                    .clicked(),
            )
        })
    });
    if frees {
        engine.free_unused_entries();
    } else if defragments {
        engine.defragment_pool();
    } else {
        return;
    }
    *snapshot = Arc::new(Snapshot {
        pages: Page::all_in_pool(engine).into(),
        before: defragments.then(|| snapshot.pages.clone()),
        sizes: None,
    });
    history.note_change(&snapshot.pages, defragments);
    ui.request_repaint();
}
