//! One page, with its used and free rectangles in colour.

use egui::{Color32, Rect, Sense, StrokeKind, TextureHandle, Ui, pos2, vec2};
use quoin_atlas::Area;
use quoin_formats::Channels;

use crate::{
    atlas_pages::{self, Page},
    editor::{
        theme::{self, Palette},
        widgets::{self, PanZoom},
    },
};

const fn opaque([red, green, blue, _]: [u8; 4]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub const USED: Color32 = opaque(atlas_pages::USED);
pub const FREE: Color32 = opaque(atlas_pages::FREE);
pub const LARGEST_FREE: Color32 = opaque(atlas_pages::LARGEST_FREE);

#[derive(Default)]
pub struct Canvas {
    pub texture: Option<TextureHandle>,
    hides_used: bool,
    hides_free: bool,
}

impl Canvas {
    pub fn switches(&mut self, ui: &mut Ui) {
        ui.add_space(theme::MARGIN);
        for (label, is_hidden) in [("Used", &mut self.hides_used), ("Free", &mut self.hides_free)] {
            *is_hidden ^= ui
                .allocate_ui(vec2(64.0, theme::ROW), |ui| widgets::check(ui, label, !*is_hidden))
                .inner
                .is_some();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, page: &Page, camera: &mut PanZoom) {
        let view = ui.allocate_rect(ui.available_rect_before_wrap(), Sense::CLICK | Sense::DRAG);
        let size = page.survey.size.map(|side| side as f32).into();
        camera.interact(ui, &view, size);
        let painter = ui.painter_at(view.rect);
        let place = |Area { origin: [x, y], size: [width, height] }: Area| {
            Rect::from_min_size(
                camera.to_window(pos2(x as f32, y as f32)),
                vec2(width as f32, height as f32) * camera.zoom(),
            )
        };
        let whole = place(Area { origin: [0; 2], size: page.survey.size });
        painter.rect_filled(view.rect, 0, Palette::of(ui).canvas);
        match page.picture.channels() {
            Channels::One => _ = painter.rect_filled(whole, 0, Color32::BLACK),
            Channels::Four => widgets::checkerboard(&painter, whole.intersect(view.rect), 8.0),
        }
        let texture = self
            .texture
            .get_or_insert_with(|| widgets::page_texture(ui, widgets::page_image(ui, &page.picture)));
        widgets::picture(&painter, texture.id(), whole);

        let mark = |area: Area, color: Color32, fill: f32| {
            let rect = place(area);
            // The outlines of tiny rectangles would hide what they hold.
            let edge =
                if rect.size().min_elem() > 7.0 { color.gamma_multiply(0.7) } else { Color32::TRANSPARENT };
            if rect.intersects(view.rect) {
                painter.rect(rect, 0, color.gamma_multiply(fill), (1.0, edge), StrokeKind::Inside);
            }
        };
        if !self.hides_used {
            let fill = if page.picture.channels() == Channels::One { 0.28 } else { 0.1 };
            page.entries.iter().for_each(|(area, _)| mark(*area, USED, fill));
        }
        if !self.hides_free {
            page.survey.free_areas.iter().for_each(|area| mark(*area, FREE, 0.22));
            painter.rect(
                place(page.survey.largest_free),
                0,
                LARGEST_FREE.gamma_multiply(0.1),
                (1.5, LARGEST_FREE),
                StrokeKind::Inside,
            );
        }

        let Some(pointer) = view.hover_pos().filter(|pointer| whole.contains(*pointer) && !view.dragged())
        else {
            return;
        };
        let texel = <[f32; 2]>::from(camera.to_picture(pointer)).map(|coordinate| coordinate as u32);
        let entry = page
            .entries
            .iter()
            .find(|(area, _)| area.contains(texel))
            .map(|(area, label)| (*area, label.to_string()));
        let free = || {
            page.survey.free_areas.iter().find(|area| area.contains(texel)).map(|area| (*area, "Free".into()))
        };
        let Some((area @ Area { origin: [x, y], size: [width, height] }, label)) = entry.or_else(free) else {
            return;
        };
        painter.rect_stroke(place(area), 0, (1.5, Color32::WHITE), StrokeKind::Outside);
        egui::Tooltip::always_open(
            ui.ctx().clone(),
            ui.layer_id(),
            view.id.with(&label),
            egui::PopupAnchor::Pointer,
        )
        .gap(theme::MARGIN)
        .show(|ui| {
            ui.label(label);
            ui.weak(format!("{width} × {height} at {x}, {y}"));
        });
    }
}
