//! A whole screen, small and live, drawn by an engine of its own.

use std::sync::Arc;

use egui::{Rect, Ui};
use quoin_edit::Document;
use quoin_formats::{Display, Manifest, Project, make};
use quoin_ui::internal::{Camera, set_camera, set_project};

use crate::{
    memo::Memo,
    stage::{Draw, Extras, Slot},
    widgets,
};

/// Each has a pool of its own, and shows everything small.
const PAGE_SIZE: u32 = 1024;

pub struct Thumbnail {
    pub engine: quoin_ui::Ui,
    /// The document's revision that it shows.
    revision: Option<u64>,
    /// The project's manifest, with small pages.
    small_pages: Memo<Arc<Manifest>, Arc<Manifest>>,
}

impl Default for Thumbnail {
    fn default() -> Self {
        let mut engine = quoin_ui::Ui::default();
        engine.set_still(true);
        Self { engine, revision: None, small_pages: Memo::default() }
    }
}

impl Thumbnail {
    pub fn open(&mut self, mut project: Project, data: quoin_ui::Value, screen: &str) {
        let manifest = project.manifest.clone();
        let page_size = Some(manifest.page_size().min(PAGE_SIZE));
        let with_small_pages = || Arc::new(make!(Manifest { page_size, ..Manifest::clone(&manifest) }));
        project.manifest = self.small_pages.get(manifest.clone(), with_small_pages).clone();
        set_project(&mut self.engine, &project);
        self.engine.reset_data(data);
        if self.engine.screen() != Some(screen) {
            // A screen that is not there leaves it empty.
            _ = self.engine.open(screen);
        }
    }

    /// Shows a screen of the document, with the data and the theme that the viewport has.
    pub fn follow(&mut self, document: &Document, screen: &str, locale: &str) {
        if self.revision.replace(document.revision()) != Some(document.revision())
            || self.engine.screen() != Some(screen)
        {
            self.open(
                quoin_edit::staged_project(document.project(), document.tree()),
                document.sample_data(),
                screen,
            );
            // The document's own engine has taken both.
            _ = self.engine.set_locale(locale);
            _ = self.engine.set_theme(document.engine.theme());
        }
    }

    /// Fills a rectangle that has the display's shape. It is drawn with at most as many pixels as the display has.
    pub fn paint(&mut self, ui: &Ui, slot: Slot, rect: Rect, display: &Display) {
        let zoom = (rect.height() * ui.pixels_per_point() / display.size[1] as f32).min(1.0);
        let target = display.size.map(|side| (side as f32 * zoom).round().max(1.0) as u32);
        self.paint_through(ui, slot, rect, display, Camera { target, offset: [0.0; 2], zoom });
    }

    /// Fills a rectangle with what a camera sees.
    pub fn paint_through(&mut self, ui: &Ui, slot: Slot, rect: Rect, display: &Display, camera: Camera) {
        self.engine.set_safe_area(display.margins());
        set_camera(&mut self.engine, Some(camera));
        self.engine.update(display.size);
        widgets::checkerboard(ui.painter(), rect.intersect(ui.clip_rect()), 8.0);
        widgets::picture(ui.painter(), slot.texture(), rect);
    }

    /// Where an element lies, in fractions of the picture.
    pub fn corners_of(&self, id: &str) -> Option<[egui::Vec2; 4]> {
        let placed = self.engine.placed(self.engine.by_id(id)?).filter(|placed| placed.shown)?;
        let target = quoin_ui::internal::target_size(&self.engine).map(|side| side as f32);
        Some(placed.corners().map(|corner| egui::Vec2::from(corner) / egui::Vec2::from(target)))
    }

    pub fn draw(&mut self, slot: Slot, extras: Extras, draw: &mut Draw<'_>) {
        draw(slot, self.engine.draw_list(), extras);
    }
}
