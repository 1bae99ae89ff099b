//! What each packer and page size would make of an export.

use std::{
    collections::{BTreeMap, HashSet},
    time::{Duration, Instant},
};

use egui::{Align2, ScrollArea, Sense, Ui, vec2};
use indicatif::HumanBytes;
use quoin_atlas::{Layout, PageFormat};
use quoin_common::atlas_pages::format_of;
use quoin_edit::Edit;
use quoin_formats::{
    Manifest, Packer,
    internal::{Atlas, Blocks},
};

use super::figures::percent;
use crate::{
    action::Actions,
    job::Job,
    theme::{self, Palette},
    widgets::{self, ListRow, icon},
};

const PAGE_SIZES: [u32; 6] = [256, 512, 1024, 2048, 4096, 8192];
/// A game draws glyphs at its own scale, which may be this: 720 lines become 2160.
const HEADROOM: u32 = 3;
const COLUMN: f32 = 88.0;

struct Trial {
    packer: Packer,
    page_size: u32,
    pages: usize,
    occupancy: f64,
    /// Of the cropped pages, and of the texture arrays that would hold all their entries at once.
    stored: u64,
    loaded: u64,
    time: Duration,
    /// Whether a page has room for what a game would draw on a large screen.
    is_roomy: bool,
}

/// Sizes that an export packs together, and whether they are glyphs'.
type Set = (PageFormat, Vec<[u32; 2]>, bool);

fn sets_of(atlas: &Atlas) -> Vec<Set> {
    let glyphs =
        atlas.faces.iter().flat_map(|face| &face.glyphs).filter_map(|glyph| Some((glyph.region?, true)));
    let mut seen = HashSet::new();
    let images =
        atlas.images.iter().filter(|image| seen.insert(image.region)).map(|image| (image.region, false));
    let mut sets = BTreeMap::<_, (u32, Set)>::new();
    for (region, is_glyph) in glyphs.chain(images) {
        let page = &atlas.pages[region.page as usize];
        // Images stay with those that are shown with them, whatever the packer.
        let key = ((!is_glyph).then_some(region.page), page.locales(), format_of(page) as u8);
        let (_, (_, sizes, _)) =
            sets.entry(key).or_insert((region.page, (format_of(page), Vec::new(), is_glyph)));
        sizes.push(region.size);
    }
    let mut sets: Vec<_> = sets.into_values().collect();
    sets.sort_by_key(|(page, _)| *page);
    sets.into_iter().map(|(_, set)| set).collect()
}

/// Places an image as a game does, in tiles if it is large.
fn place_image(layout: &mut Layout, format: PageFormat, size: [u32; 2], page_size: u32) {
    let whole = quoin_atlas::Area { origin: [0; 2], size };
    quoin_atlas::tiles(whole, format, page_size).for_each(|tile| layout.insert(format, tile.area.size));
}

impl Trial {
    /// `None` if a glyph is larger than a page.
    fn run(sets: &[Set], vectors: &[[u32; 2]], packer: Packer, page_size: u32) -> Option<Self> {
        let (mut layout, mut texels) = (Layout::new(page_size), [0, 0]);
        let scaled =
            sets.iter().filter(|(.., is_glyph)| *is_glyph).flat_map(|(_, glyphs, _)| glyphs).flatten();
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
        // An image that is larger than a page has one of its own.
        let sets = sets.iter().flat_map(|(format, sizes, is_glyph)| {
            let (small, large): (Vec<_>, Vec<_>) =
                sizes.iter().partition(|size| *is_glyph || size.iter().all(|side| *side <= page_size));
            let own = large.into_iter().map(|size| vec![size]).chain([small]);
            own.map(|sizes| (*format, sizes, *is_glyph))
        });
        for (format, sizes, is_glyph) in &sets.collect::<Vec<Set>>() {
            let unit = if *format == PageFormat::Blocks { Blocks::SIDE } else { 1 };
            let units: Vec<_> = sizes.iter().map(|size| size.map(|side| side.div_ceil(unit))).collect();
            let side = units
                .iter()
                .flatten()
                .filter(|_| !is_glyph)
                .fold(page_size / unit, |most, side| most.max(*side));
            let start = Instant::now();
            let extents = quoin_atlas::pack_with(packer, &units, side).ok()?.extents;
            trial.time += start.elapsed();
            let covered = extents.iter().map(area).sum::<u64>() * u64::from(unit * unit);
            texels = [texels[0] + sizes.iter().map(area).sum::<u64>(), texels[1] + covered];
            (trial.pages, trial.stored) =
                (trial.pages + extents.len(), trial.stored + covered * format.texel_bytes());
            for size in sizes {
                if *is_glyph {
                    layout.insert(*format, *size)
                } else {
                    place_image(&mut layout, *format, *size, page_size)
                }
            }
        }
        vectors.iter().for_each(|size| place_image(&mut layout, PageFormat::Color, *size, page_size));
        Some(Self { loaded: layout.bytes(), occupancy: texels[0] as f64 / texels[1].max(1) as f64, ..trial })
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
                let button = widgets::primary_button(ui, "Use the best").on_hover_text(
                    "The least memory on the GPU, with room on a page for glyphs at three times their size",
                );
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
            ["All loaded", "As cropped", "Pages", "Occupancy", "Time"].map(String::from),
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
                widgets::subheading(ui, &format!("Pages under {least} are too small for the largest glyph."));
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
        assert!(Trial::all(&sets_of(&export(&project)), &[[3000, 2000]])[0].loaded > 3000 * 2000 * 4);
        assert!(trials[0].loaded < trials[trials.len() - 1].loaded);
        for trial in &trials[..3] {
            let manifest = std::sync::Arc::make_mut(&mut project.manifest);
            (manifest.packer, manifest.page_size) = (trial.packer, Some(trial.page_size));
            let pages = export(&project).pages.clone();
            assert_eq!(
                (pages.len(), pages.iter().map(|page| page.picture().unwrap().pixels().len() as u64).sum()),
                (trial.pages, trial.stored)
            );
        }
    }
}
