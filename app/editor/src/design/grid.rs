//! The open screen in every locale and on every display, side by side and live.

use std::{collections::HashMap, sync::Arc};

use egui::{Align2, Rect, Sense, Ui, Vec2, emath::GuiRounding, vec2};
use quoin_bake::{Finding, internal::is_unfounded};
use quoin_edit::Document;
use quoin_formats::{Display, Manifest, internal::count, make};
use quoin_ui::internal::{Camera, PSEUDO_LOCALES, set_camera, set_project};

use super::viewport::{display_name, safe_area};
use crate::{
    action::{Action, Actions},
    command::Command,
    memo::Memo,
    preferences::View,
    stage::{Draw, Extras, Slot},
    theme::{self, Palette},
    widgets,
};

/// Each cell has a pool of its own, and shows everything small.
const PAGE_SIZE: u32 = 1024;
const LABEL: f32 = 22.0;
/// The least height of a cell. More locales than fit at that are scrolled to.
const LEAST_HEIGHT: f32 = 110.0;

struct Cell {
    engine: quoin_ui::Ui,
    /// The document's revision that it shows.
    revision: Option<u64>,
}

#[derive(Default)]
pub struct Grid {
    /// Those in view, by their place in the grid.
    cells: HashMap<usize, Cell>,
    /// The project's manifest, with pages of the size that cells have.
    small_pages: Memo<Arc<Manifest>, Arc<Manifest>>,
}

impl Cell {
    fn new() -> Self {
        let mut engine = quoin_ui::Ui::default();
        engine.set_still(true);
        Self { engine, revision: None }
    }

    fn follow(
        &mut self,
        (document, manifest): (&Document, &Arc<Manifest>),
        locale: &str,
        display: &Display,
        camera: Camera,
    ) {
        let (engine, is_stale) =
            (&mut self.engine, self.revision.replace(document.revision()) != Some(document.revision()));
        if is_stale {
            let mut project = quoin_edit::staged_project(document.project(), document.tree());
            project.manifest = manifest.clone();
            set_project(engine, &project);
            engine.reset_data(document.sample_data());
            // The document's own engine has taken all three.
            _ = engine.set_locale(locale);
            _ = engine.set_theme(document.engine.theme());
            if let Some(name) = document.engine.screen()
                && engine.screen() != Some(name)
            {
                _ = engine.open(name);
            }
        }
        engine.set_safe_area(display.margins());
        set_camera(engine, Some(camera));
        engine.update(display.size);
    }
}

impl Grid {
    /// Each finding is counted once, in the cell that the list of problems names for it.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &Document,
        findings: &[Finding],
        view: View,
        actions: &mut Actions,
    ) {
        let (palette, room, scale) =
            (Palette::of(ui), ui.available_rect_before_wrap(), ui.pixels_per_point());
        ui.painter().rect_filled(room, 0, palette.canvas);
        let (manifest, mut before) = (&document.project().manifest, std::mem::take(&mut self.cells));
        let page_size = Some(manifest.page_size().min(PAGE_SIZE));
        let with_small_pages = || Arc::new(make!(Manifest { page_size, ..Manifest::clone(manifest) }));
        let small_pages = self.small_pages.get(manifest.clone(), with_small_pages).clone();
        let pseudo = Some(document.engine.locale()).filter(|locale| PSEUDO_LOCALES.contains(locale));
        let (displays, locales): (_, Vec<_>) =
            (manifest.displays(), manifest.locales.iter().map(String::as_str).chain(pseudo).collect());
        let aspect = |display: &Display| display.size[0] as f32 / display.size[1] as f32;
        let spare = room.size() - vec2(displays.len() as f32 + 1.0, 1.0) * theme::MARGIN;
        let tallest = (spare.y / locales.len() as f32 - LABEL - theme::GAP).max(LEAST_HEIGHT);
        let height =
            (spare.x / displays.iter().map(aspect).sum::<f32>()).clamp(LEAST_HEIGHT * 0.6, tallest).floor();
        let width = displays.iter().map(|display| aspect(display) * height + theme::MARGIN).sum::<f32>()
            + theme::MARGIN;
        egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            let size = vec2(width, locales.len() as f32 * (LABEL + height + theme::GAP) + theme::MARGIN);
            let mut corner = ui.allocate_space(size).1.min
                + ((room.size() - size) / 2.0).max(Vec2::ZERO)
                + vec2(theme::MARGIN, LABEL + theme::TIGHT);
            for (row, locale) in locales.iter().enumerate() {
                let mut left = corner;
                for (column, display) in displays.iter().enumerate() {
                    let (index, rect) = (
                        row * displays.len() + column,
                        Rect::from_min_size(left, vec2(aspect(display) * height, height))
                            .round_to_pixels(scale),
                    );
                    left.x += rect.width() + theme::MARGIN;
                    if !ui.is_rect_visible(rect.expand(LABEL)) {
                        continue;
                    }
                    let cell =
                        self.cells.entry(index).or_insert(before.remove(&index).unwrap_or_else(Cell::new));
                    let target = <[f32; 2]>::from((rect.size() * scale).round()).map(|side| side as u32);
                    cell.follow(
                        (document, &small_pages),
                        locale,
                        display,
                        Camera {
                            target,
                            offset: [0.0; 2],
                            zoom: rect.height() * scale / display.size[1] as f32,
                        },
                    );
                    widgets::checkerboard(ui.painter(), rect.intersect(ui.clip_rect()), 8.0);
                    widgets::picture(ui.painter(), Slot::Cell(index).texture(), rect);
                    view.safe_area.then(|| safe_area(ui.painter(), rect, display));
                    let is_here = |finding: &&Finding| {
                        finding.screen.as_deref() == document.screen()
                            && finding.locale.as_deref() == Some(*locale)
                            && finding.display.as_ref() == Some(display)
                            && !is_unfounded(finding, document.broken())
                    };
                    let problems: Vec<_> = findings.iter().filter(is_here).collect();
                    let name = format!("{locale}   {}", display_name(display));
                    if frame(ui, rect, index, &name, &problems, cell, document) {
                        actions.extend([
                            Action::ShowLocale((*locale).into()),
                            Action::ShowDisplay(Some(display.clone())),
                            Command::SizeGrid.into(),
                        ]);
                    }
                }
                corner.y += LABEL + height + theme::GAP;
            }
        });
    }

    pub fn draw(&mut self, extras: Extras, draw: &mut Draw<'_>) {
        self.cells
            .iter_mut()
            .for_each(|(index, cell)| _ = draw(Slot::Cell(*index), cell.engine.draw_list(), extras));
    }
}

/// A cell's name, its problems and the selection in it. Returns whether it was clicked.
fn frame(
    ui: &Ui,
    rect: Rect,
    index: usize,
    name: &str,
    problems: &[&Finding],
    cell: &Cell,
    document: &Document,
) -> bool {
    let (palette, response) =
        (Palette::of(ui), ui.interact(rect, egui::Id::unique("cell").with(index), Sense::click()));
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, name));
    ui.painter().rect_stroke(
        rect,
        0,
        if response.hovered() { (2.0, palette.accent) } else { (1.0, palette.line) },
        egui::StrokeKind::Outside,
    );
    let mut label = rect.with_min_y(rect.top() - LABEL).with_max_y(rect.top());
    if !problems.is_empty() {
        label.max.x = ui
            .painter()
            .text(
                label.right_center(),
                Align2::RIGHT_CENTER,
                count(problems.len(), "problem"),
                theme::small(),
                palette.warning,
            )
            .left()
            - theme::TIGHT;
    }
    widgets::text_in(ui.painter(), label, name, theme::small(), palette.weak);
    for placed in document.selection().iter().filter_map(|id| cell.engine.placed(cell.engine.by_id(id)?)) {
        let corners = placed.corners().map(|corner| rect.min + Vec2::from(corner) / ui.pixels_per_point());
        ui.painter_at(rect).add(egui::Shape::closed_line(corners.into(), (1.0, palette.accent)));
    }
    let hint = ["Click to edit it like this.".to_owned()]
        .into_iter()
        .chain(problems.iter().take(8).map(ToString::to_string));
    response.on_hover_text_at_pointer(hint.collect::<Vec<_>>().join("\n")).clicked()
}
