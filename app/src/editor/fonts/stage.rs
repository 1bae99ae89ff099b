//! Text that the engine draws among the panels. Each frame's text is gathered into one screen of a UI of its own.

use std::sync::Arc;

use egui::{Pos2, Rect, Ui, emath::GuiRounding, vec2};
use quoin_formats::{Element, Layout, Length, Manifest, Project, Scaling};
use quoin_ui::{Camera, DrawList};

use crate::editor::{document::Document, widgets};

const SCREEN: &str = "stage";

#[derive(Default)]
pub struct Stage {
    engine: Option<quoin_ui::Ui>,
    /// The document's manifest, and the copy of it that does not scale.
    manifests: [Arc<Manifest>; 2],
    /// Where text may show, and the text there.
    regions: Vec<(Rect, Vec<Arc<Element>>)>,
    /// The heights that this frame was laid out with.
    assumed: Vec<(String, f32)>,
    is_showing: bool,
}

fn fixed(rect: Rect) -> Layout {
    let [width, height] = [rect.width(), rect.height()].map(Length::Pixels);
    Layout { x: rect.left(), y: rect.top(), width, height, ..Layout::default() }
}

impl Stage {
    /// Puts text in a rectangle of the window.
    pub fn put(&mut self, ui: &Ui, id: String, rect: Rect, element: Element) {
        self.add(ui, Element { id, layout: fixed(rect), ..element });
    }

    /// Puts text at a corner, as high as its lines need, and returns that height.
    pub fn flow(&mut self, ui: &Ui, id: String, corner: Pos2, width: f32, element: Element) -> f32 {
        let height = self.height(&id);
        self.assumed.push((id.clone(), height));
        let layout = Layout { height: Length::Hug, ..fixed(Rect::from_min_size(corner, vec2(width, 0.0))) };
        self.add(ui, Element { id, layout, ..element });
        height
    }

    fn height(&self, id: &str) -> f32 {
        let placed = self.engine.as_ref().and_then(|engine| engine.placed(engine.by_id(id)?));
        placed.map_or(0.0, |placed| placed.rect.size[1])
    }

    fn add(&mut self, ui: &Ui, mut element: Element) {
        let clip = ui.clip_rect().round_to_pixels(ui.pixels_per_point());
        if self.regions.last().is_none_or(|(last, _)| *last != clip) {
            self.regions.push((clip, Vec::new()));
        }
        (element.layout.x, element.layout.y) =
            (element.layout.x - clip.left(), element.layout.y - clip.top());
        if let Some((_, elements)) = self.regions.last_mut() {
            elements.push(Arc::new(element));
        }
    }

    /// Shows what was put here in this frame, over the panels.
    pub fn finish(&mut self, ui: &Ui, document: &Document, texture: egui::TextureId) {
        let (regions, scale) = (std::mem::take(&mut self.regions), ui.pixels_per_point());
        let bounds = regions.iter().fold(Rect::NOTHING, |bounds, (rect, _)| bounds.union(*rect));
        self.is_showing = bounds.is_positive();
        if !self.is_showing {
            return self.assumed.clear();
        }
        let region = |(index, (rect, children))| {
            Arc::new(Element {
                layout: fixed(rect),
                clip: true,
                children,
                ..Element::new(format!("region {index}"))
            })
        };
        let root = Element {
            children: regions.into_iter().enumerate().map(region).collect(),
            ..Element::new("root")
        };
        let project = self.project(document.project(), root);
        let engine = self.engine.get_or_insert_with(|| quoin_ui::Ui::from_project(project.clone()));
        engine.set_project(&project);
        if engine.screen().is_none() {
            engine.open(SCREEN).expect("the project was made with this screen");
        }
        // A project that lists no locale has none to switch to.
        _ = engine.set_locale(document.engine.locale());
        let target = <[f32; 2]>::from((bounds.size() * scale).round()).map(|side| side as u32);
        engine.set_camera(Some(Camera {
            target,
            offset: (-bounds.min.to_vec2() * scale).round().into(),
            zoom: scale,
        }));
        engine.update(<[f32; 2]>::from(bounds.max.ceil()).map(|side| side as u32));
        widgets::picture(&ui.ctx().layer_painter(ui.layer_id()), texture, bounds);
        if std::mem::take(&mut self.assumed).iter().any(|(id, height)| self.height(id) != *height) {
            ui.request_discard("the engine measured text");
            ui.request_repaint();
        }
    }

    fn project(&mut self, source: &Project, root: Element) -> Project {
        if !Arc::ptr_eq(&self.manifests[0], &source.manifest) {
            let unscaled =
                Manifest { scaling: Scaling::None, page_size: None, ..Manifest::clone(&source.manifest) };
            self.manifests = [source.manifest.clone(), Arc::new(unscaled)];
        }
        let kept = self
            .engine
            .as_ref()
            .and_then(|engine| engine.project().screens.get(SCREEN))
            .filter(|kept| ***kept == root);
        let screens = [(SCREEN.to_owned(), kept.cloned().unwrap_or_else(|| Arc::new(root)))].into();
        Project {
            manifest: self.manifests[1].clone(),
            screens,
            styles: Default::default(),
            strings: source.strings.clone(),
            assets: source.assets.clone(),
        }
    }

    pub fn draw_list(&mut self) -> Option<DrawList<'_>> {
        self.engine.as_mut().filter(|_| self.is_showing).map(quoin_ui::Ui::draw_list)
    }

    /// What the engine found wrong with a text, as of the last frame.
    pub fn problems(&self, id: &str) -> Vec<String> {
        let problems = self.engine.iter().flat_map(quoin_ui::Ui::problems);
        problems
            .filter(|problem| problem.element.as_deref() == Some(id))
            .map(|problem| problem.detail.cause)
            .collect()
    }
}
