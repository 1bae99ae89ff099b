//! The open screen in every locale and on every display, side by side and live.

use std::collections::HashMap;

use egui::{Align2, Rect, Sense, Ui, Vec2, emath::GuiRounding, vec2};
use quoin_bake::{Finding, internal::is_unfounded};
use quoin_edit::Document;
use quoin_formats::{Display, internal::count};
use quoin_ui::internal::PSEUDO_LOCALES;

use super::viewport::{display_name, safe_area};
use crate::{
    action::{Action, Actions},
    command::Command,
    preferences::View,
    stage::{Draw, Extras, Slot},
    theme::{self, Palette},
    thumbnail::Thumbnail,
    widgets,
};

const LABEL: f32 = 22.0;
/// The least height of a cell. More locales than fit at that are scrolled to.
const LEAST_HEIGHT: f32 = 110.0;

#[derive(Default)]
pub struct Grid {
    /// Those in view, by their place in the grid.
    cells: HashMap<usize, Thumbnail>,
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
                        self.cells.entry(index).or_insert_with(|| before.remove(&index).unwrap_or_default());
                    cell.follow(document, document.engine.screen().unwrap_or_default(), locale);
                    cell.paint(ui, Slot::Cell(index), rect, display);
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
        self.cells.iter_mut().for_each(|(index, cell)| cell.draw(Slot::Cell(*index), extras, draw));
    }
}

/// A cell's name, its problems and the selection in it. Returns whether it was clicked.
fn frame(
    ui: &Ui,
    rect: Rect,
    index: usize,
    name: &str,
    problems: &[&Finding],
    cell: &Thumbnail,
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
    for corners in document.selection().iter().filter_map(|id| cell.corners_of(id)) {
        let corners = corners.map(|corner| rect.lerp_inside(corner));
        ui.painter_at(rect).add(egui::Shape::closed_line(corners.into(), (1.0, palette.accent)));
    }
    let hint = ["Click to edit it like this.".to_owned()]
        .into_iter()
        .chain(problems.iter().take(8).map(ToString::to_string));
    response.on_hover_text_at_pointer(hint.collect::<Vec<_>>().join("\n")).clicked()
}
