//! A bake's pages, one at a time.

use std::sync::{Arc, Weak};

use egui::{ColorImage, Rect, Sense, StrokeKind, TextureHandle, Ui};
use quoin_bake::{BakedFonts, internal::baked_pages};
use quoin_formats::internal::Region;

use crate::{
    fonts::tool,
    job::Job,
    theme::{self, Palette},
    widgets::{self, PanZoom, Picker, number_text},
};

#[derive(Default)]
pub struct Pages {
    camera: PanZoom,
    index: usize,
    /// The bake and page whose picture was last asked for.
    wanted: (Weak<BakedFonts>, usize),
    painting: Option<Job<ColorImage>>,
    texture: Option<TextureHandle>,
}

impl Pages {
    pub fn tools(&mut self, ui: &mut Ui, baked: &BakedFonts) {
        self.camera.menu(ui);
        let (count, [width, height]) = (baked_pages(baked).len(), baked_pages(baked)[0].size());
        if count > 1 {
            let label = |index: usize| format!("Page {} of {count}", index + 1);
            let picker = Picker { shown: &label(self.index), ..Picker::default() };
            let choices = || (0..count).map(|index| (index, label(index))).collect();
            self.index = tool(ui, 130.0, |ui| picker.show(ui, Some(&self.index), choices, |_, _, _| {}))
                .unwrap_or(self.index);
        }
        ui.weak(format!("{width} × {height}"));
    }

    pub fn show(&mut self, ui: &mut Ui, baked: &Arc<BakedFonts>) {
        self.index = self.index.min(baked_pages(baked).len() - 1);
        if (self.wanted.0.as_ptr(), self.wanted.1) != (Arc::as_ptr(baked), self.index) {
            self.wanted = (Arc::downgrade(baked), self.index);
            let (context, baked, index) = (ui.ctx().clone(), baked.clone(), self.index);
            self.painting = Some(Job::spawn(ui, move || {
                widgets::page_image(&context, &baked_pages(&baked)[index].preview())
            }));
        }
        if let Some(image) = self.painting.as_ref().and_then(Job::finished) {
            (self.texture, self.painting) = (image.ok().map(|image| widgets::page_texture(ui, image)), None);
        }
        let view = ui.allocate_rect(ui.available_rect_before_wrap(), Sense::CLICK | Sense::DRAG);
        let size = baked_pages(baked)[self.index].size();
        self.camera.interact(ui, &view, size.map(|side| side as f32).into());
        let (painter, whole) =
            (ui.painter_at(view.rect), self.place(Region { page: 0, origin: [0; 2], size }));
        widgets::checkerboard(&painter, whole.intersect(view.rect), 8.0);
        if let Some(texture) = &self.texture {
            widgets::picture(&painter, texture.id(), whole);
        }
        painter.rect_stroke(whole, 0, (1.0, Palette::of(ui).line), StrokeKind::Outside);

        let Some(pointer) = view.hover_pos().filter(|_| !view.dragged()) else { return };
        let glyphs = quoin_bake::internal::baked_descriptions(baked)
            .iter()
            .flat_map(|font| font.glyphs.iter().filter_map(move |glyph| Some((font, glyph, glyph.region?))));
        let hovered: Vec<_> = glyphs
            .filter(|(.., region)| {
                region.page as usize == self.index && self.place(*region).contains(pointer)
            })
            .take(4)
            .collect();
        hovered.iter().for_each(|(.., region)| {
            _ = painter.rect_stroke(
                self.place(*region),
                0,
                (1.5, Palette::of(ui).accent),
                StrokeKind::Outside,
            )
        });
        let Some((_, first, _)) = hovered.first() else { return };
        let tooltip = egui::Tooltip::always_open(
            ui.ctx().clone(),
            ui.layer_id(),
            view.id.with(first.character),
            egui::PopupAnchor::Pointer,
        );
        tooltip.gap(theme::MARGIN).show(|ui| {
            for (font, glyph, Region { origin: [x, y], size: [width, height], .. }) in &hovered {
                ui.label(format!(
                    "{}  U+{:04X}  ·  {}",
                    glyph.character,
                    u32::from(glyph.character),
                    font.name
                ));
                ui.weak(format!("{width} × {height} at {x}, {y}; advance {}", number_text(glyph.advance)));
            }
        });
    }

    fn place(&self, region: Region) -> Rect {
        let [origin, size] =
            [region.origin, region.size].map(|pair| egui::Vec2::from(pair.map(|side| side as f32)));
        Rect::from_min_size(self.camera.to_window(origin.to_pos2()), size * self.camera.zoom())
    }
}
