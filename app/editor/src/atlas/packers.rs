//! What each packer and page size would make of an export.

use std::time::{Duration, Instant};

use egui::{Align2, ScrollArea, Sense, Ui, vec2};
use indicatif::HumanBytes;
use quoin_atlas::Pool;
use quoin_edit::Edit;
use quoin_formats::{Channels, Manifest, Packer, Picture, internal::Atlas};

use super::figures::percent;
use crate::{
    action::Actions,
    job::Job,
    theme::{self, Palette},
    widgets::{self, ListRow, icon},
};

const PAGE_SIZES: [u32; 6] = [256, 512, 1024, 2048, 4096, 8192];
/// A game draws vector images and glyphs at its own scale, which may be this: 720 lines become 2160.
const HEADROOM: u32 = 3;
const COLUMN: f32 = 88.0;

struct Trial {
    packer: Packer,
    page_size: u32,
    pages: usize,
    occupancy: f64,
    /// Of the cropped pages, and of the texture arrays that a game loads them into.
    stored: u64,
    loaded: u64,
    time: Duration,
    /// Whether a page has room for what a game would draw on a large screen.
    is_roomy: bool,
}

/// Sizes that an export packs together, and whether they are glyphs'.
type Set = (Channels, Vec<[u32; 2]>, bool);

fn sets_of(atlas: &Atlas) -> Vec<Set> {
    let glyphs =
        atlas.faces.iter().flat_map(|face| &face.glyphs).filter_map(|glyph| Some((glyph.region?, true)));
    let mut sets = std::collections::BTreeMap::<_, (u32, Set)>::new();
    for (region, is_glyph) in glyphs.chain(atlas.images.iter().map(|image| (image.region, false))) {
        let page = &atlas.pages[region.page as usize];
        let empty = || (region.page, (page.channels(), Vec::new(), is_glyph));
        sets.entry((is_glyph, page.locales(), page.channels() as u8))
            .or_insert_with(empty)
            .1
            .1
            .push(region.size);
    }
    let mut sets: Vec<_> = sets.into_values().collect();
    sets.sort_by_key(|(page, _)| *page);
    sets.into_iter().map(|(_, set)| set).collect()
}

impl Trial {
    /// `None` if something is larger than a page.
    fn run(sets: &[Set], vectors: &[[u32; 2]], packer: Packer, page_size: u32) -> Option<Self> {
        let (mut pool, mut texels) = (Pool::new(page_size), [0, 0]);
        let scaled = sets
            .iter()
            .filter(|(.., is_glyph)| *is_glyph)
            .flat_map(|(_, glyphs, _)| glyphs)
            .chain(vectors)
            .flatten();
        let is_roomy = scaled.max().is_none_or(|side| (side * HEADROOM).min(4096) <= page_size);
        let mut trial = Self {
            is_roomy,
            packer,
            page_size,
            pages: 0,
            occupancy: 0.0,
            stored: 0,
            loaded: 0,
            time: Duration::ZERO,
        };
        let area = |[width, height]: &[u32; 2]| u64::from(width * height);
        for (channels, sizes, _) in sets {
            let start = Instant::now();
            let extents = quoin_atlas::pack_with(packer, sizes, page_size).ok()?.extents;
            trial.time += start.elapsed();
            let covered: u64 = extents.iter().map(area).sum();
            texels = [texels[0] + sizes.iter().map(area).sum::<u64>(), texels[1] + covered];
            (trial.pages, trial.stored) =
                (trial.pages + extents.len(), trial.stored + covered * *channels as u64);
            extents
                .into_iter()
                .try_for_each(|extent| pool.insert_block(&Picture::blank(extent, *channels)).map(drop))
                .ok()?;
        }
        vectors
            .iter()
            .try_for_each(|size| pool.insert_block(&Picture::blank(*size, Channels::Four)).map(drop))
            .ok()?;
        let array = |channels: Channels| match pool.page_count(channels) {
            0 => 0,
            pages => pages.next_power_of_two().max(2) as u64 * area(&[page_size; 2]) * channels as u64,
        };
        Some(Self {
            loaded: array(Channels::One) + array(Channels::Four),
            occupancy: texels[0] as f64 / texels[1].max(1) as f64,
            ..trial
        })
    }

    /// Best first: roomy, then the least memory on the GPU, and then in the bundle.
    fn all(sets: &[Set], vectors: &[[u32; 2]]) -> Vec<Self> {
        let choices =
            PAGE_SIZES.into_iter().flat_map(|side| Packer::ALL.iter().map(move |packer| (*packer, side)));
        let mut trials: Vec<_> =
            choices.filter_map(|(packer, side)| Self::run(sets, vectors, packer, side)).collect();
        trials.sort_by_key(|trial| (!trial.is_roomy, trial.loaded, trial.stored));
        trials
    }

    fn apply(&self) -> Edit {
        let page_size = (self.page_size != Manifest::default().page_size()).then_some(self.page_size);
        Edit::setting(&["packer"], self.packer)
            .and(Edit::setting(&["page_size"], page_size))
            .named("Change packing")
    }
}

pub struct Comparison {
    job: Job<Vec<Trial>>,
    trials: Option<Vec<Trial>>,
}

impl Comparison {
    pub fn start(context: &egui::Context, atlas: &Atlas, vectors: Vec<[u32; 2]>) -> Self {
        let sets = sets_of(atlas);
        Self { job: Job::spawn(context, move || Trial::all(&sets, &vectors)), trials: None }
    }

    pub fn show(&mut self, ui: &mut Ui, manifest: &Manifest, actions: &mut Actions) {
        self.trials = self.trials.take().or_else(|| self.job.finished().map(Result::unwrap_or_default));
        let trials = self.trials.as_deref().unwrap_or_default();
        let is_current =
            |trial: &Trial| (trial.packer, trial.page_size) == (manifest.packer, manifest.page_size());
        ui.spacing_mut().item_spacing.y = 0.0;
        widgets::heading(ui, "Packers and page sizes", |ui| match trials.first() {
            None if self.trials.is_none() => widgets::aside(ui, "Trying each…"),
            None => {}
            Some(best)
                if trials.iter().any(|trial| {
                    is_current(trial)
                        && trial.is_roomy
                        && (trial.loaded, trial.stored) == (best.loaded, best.stored)
                }) =>
            {
                widgets::aside(ui, "The best is in use")
            }
            Some(best) => {
                let button = widgets::primary_button(ui, "Use the best")
                    .on_hover_text("The least memory on the GPU, with room on a page for glyphs and vector images at three times their size");
                button.clicked().then(|| actions.push(best.apply()));
            }
        });
        let cells = |ui: &Ui, row: egui::Rect, cells: [String; 5], font: egui::FontId, color| {
            for (from_right, cell) in cells.into_iter().rev().enumerate() {
                let anchor = row.right_center() - vec2(theme::MARGIN + COLUMN * from_right as f32, 0.0);
                ui.painter().text(anchor, Align2::RIGHT_CENTER, cell, font.clone(), color);
            }
        };
        let (header, _) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
        cells(
            ui,
            header,
            ["On the GPU", "As cropped", "Pages", "Occupancy", "Time"].map(String::from),
            theme::small(),
            Palette::of(ui).weak,
        );
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for trial in trials {
                let packer = match trial.packer {
                    Packer::MaxRects => "MaxRects".into(),
                    other => format!("{other:?}"),
                };
                let (label, is_selected) =
                    (format!("{packer}, {0} × {0}", trial.page_size), is_current(trial));
                let row = ListRow {
                    is_selected,
                    detail: if trial.is_roomy { "" } else { "too small at 4K" },
                    reserved: 5.0 * COLUMN,
                    ..ListRow::new(&label).icon(if is_selected { icon::CHECK } else { icon::GRID })
                }
                .show(ui);
                let [loaded, stored] =
                    [trial.loaded, trial.stored].map(|bytes| HumanBytes(bytes).to_string());
                let time = format!("{:.1} ms", trial.time.as_secs_f64() * 1000.0);
                cells(
                    ui,
                    row.rect,
                    [loaded, stored, trial.pages.to_string(), percent(trial.occupancy), time],
                    theme::body(),
                    Palette::of(ui).text,
                );
                if row.clicked() && !is_selected {
                    actions.push(trial.apply());
                }
            }
            if let Some(least) =
                trials.iter().map(|trial| trial.page_size).min().filter(|least| *least > PAGE_SIZES[0])
            {
                widgets::subheading(ui, &format!("Pages under {least} are too small for the largest entry."));
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use quoin_import::Template;

    use super::*;

    #[test]
    fn each_trial_foretells_the_export_that_it_leads_to() {
        let mut project = Template::Showcase.project();
        project.screens.retain(|name, _| name == "hud");
        let export = |project: &quoin_formats::Project| {
            quoin_formats::internal::atlas_of(
                &quoin_bake::export(project, &Default::default()).unwrap().bundle,
            )
            .clone()
        };
        let trials = Trial::all(&sets_of(&export(&project)), &[]);
        assert_eq!(Trial::all(&sets_of(&export(&project)), &[[600, 20]])[0].page_size, 2048);
        assert!(trials[0].loaded < trials[trials.len() - 1].loaded);
        for trial in &trials[..3] {
            let manifest = std::sync::Arc::make_mut(&mut project.manifest);
            (manifest.packer, manifest.page_size) = (trial.packer, Some(trial.page_size));
            let pages = export(&project).pages;
            assert_eq!(
                (pages.len(), pages.iter().map(|page| page.picture().unwrap().pixels().len() as u64).sum()),
                (trial.pages, trial.stored)
            );
        }
    }
}
