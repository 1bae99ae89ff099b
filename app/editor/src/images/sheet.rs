//! A whole sheet with its grid and its regions drawn over it. A drag marks a new region.

use egui::{Align2, CursorIcon, Pos2, Rect, Sense, StrokeKind, Ui, Vec2, pos2, vec2};
use quoin_edit::Document;
use quoin_formats::{Element, ImageSettings, Project, internal::ImageContents, make};

use crate::{
    stage::{Slot, Stage},
    theme::{self, Palette},
    widgets,
};

/// Cells that are smaller than this on screen have no lines, and those under twice this no numbers.
const SMALLEST_CELL: f32 = 9.0;

pub struct Sheet<'a> {
    pub file: &'a str,
    pub contents: &'a ImageContents,
    pub settings: &'a ImageSettings,
}

/// The name under which a file shows whole, and not as a flipbook of its pictures.
fn whole(project: &Project, file: &str, contents: &ImageContents) -> String {
    let has_grid = project.manifest.images.get(file).is_some_and(|settings| settings.grid.is_some());
    if contents.pictures > 1 && !has_grid { format!("{file}#0") } else { file.to_owned() }
}

impl Sheet<'_> {
    /// Returns the x, y, width and height that a drag has just marked.
    pub fn show(&self, ui: &mut Ui, pane: Rect, stage: &mut Stage, document: &Document) -> Option<[u32; 4]> {
        let size = Vec2::from(self.contents.size.map(|side| side as f32));
        let zoom = ((pane.size() - Vec2::splat(2.0 * theme::MARGIN)) / size).min_elem();
        let zoom = if zoom > 1.0 { zoom.floor() } else { zoom };
        let picture = Rect::from_center_size(pane.center(), size * zoom);
        widgets::checkerboard(ui.painter(), pane, 8.0);
        let image = Some(whole(document.project(), self.file, self.contents));
        stage.put(ui, "sheet".into(), picture, make!(Element { image, ..Element::default() }));
        stage.finish(ui, document, Slot::Dialog);

        let (painter, palette) = (ui.painter_at(pane), Palette::of(ui));
        let on_screen = |[x, y, width, height]: [u32; 4]| {
            Rect::from_min_size(
                picture.min + vec2(x as f32, y as f32) * zoom,
                vec2(width as f32, height as f32) * zoom,
            )
        };
        let outline = |rect: Rect, name: &str, color| {
            painter.rect_stroke(rect, 0, (1.0, color), StrokeKind::Inside);
            if rect.size().min_elem() >= 2.0 * SMALLEST_CELL {
                let label = painter.layout_no_wrap(name.to_owned(), theme::small(), egui::Color32::WHITE);
                let plate =
                    Align2::LEFT_TOP.anchor_size(rect.min, label.size() + vec2(4.0, 0.0)).intersect(rect);
                painter.rect_filled(plate, 0, egui::Color32::from_black_alpha(170));
                painter.with_clip_rect(plate).galley(plate.min + vec2(2.0, 0.0), label, color);
            }
        };
        if let Some([width, height]) =
            self.settings.grid.filter(|cell| cell.iter().all(|side| *side as f32 * zoom >= SMALLEST_CELL))
        {
            let [columns, rows] = [self.contents.size[0] / width, self.contents.size[1] / height];
            for cell in 0..columns * rows {
                let rect = on_screen([cell % columns * width, cell / columns * height, width, height]);
                outline(rect, &cell.to_string(), palette.guide);
            }
        }
        for (name, (cut, _)) in &self.contents.regions {
            let [width, height] = cut.stored_size();
            outline(on_screen([cut.origin[0], cut.origin[1], width, height]), name, palette.weak);
        }
        for (name, region) in &self.settings.regions {
            outline(on_screen(region.rect), name, palette.accent);
        }

        let id = ui.scope_id().with("sheet");
        let response = ui.interact(pane, id, Sense::DRAG).on_hover_cursor(CursorIcon::Crosshair);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "Sheet"));
        let texel = |point: Pos2| ((picture.clamp(point) - picture.min) / zoom).round().to_pos2();
        if let Some(start) =
            ui.input(|input| input.pointer.press_origin()).filter(|_| response.drag_started())
        {
            ui.data_mut(|data| data.insert_temp(id, texel(start)));
        }
        let start = ui.data(|data| data.get_temp(id)).unwrap_or(pos2(0.0, 0.0));
        let marked = Rect::from_two_pos(start, texel(response.interact_pointer_pos()?));
        let marked =
            [marked.left(), marked.top(), marked.width(), marked.height()].map(|number| number as u32);
        outline(on_screen(marked), &format!("{} × {}", marked[2], marked[3]), palette.accent);
        (response.drag_stopped() && marked[2] > 0 && marked[3] > 0).then_some(marked)
    }
}
