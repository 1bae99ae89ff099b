//! What the engine draws among the panels. Each frame's elements are gathered into one screen of a UI of its own.

use std::{collections::BTreeMap, sync::Arc};

use egui::{Pos2, Rect, Ui, Vec2, emath::GuiRounding, vec2};
use quoin_edit::{Document, TreeName};
use quoin_formats::{
    Align, Element, Filter, Flow, Justify, Layout, Length, Manifest, Mirror, Project, Scaling, TextStyle,
    make,
};
use quoin_ui::{
    DrawList, Interaction,
    internal::{Camera, force_interaction, set_camera, set_project},
};
use quoin_wgpu::{Diagnostic, Uploads};

use crate::widgets;

const SCREEN: &str = "stage";
/// What an element that fills its parent is given, when it is shown alone.
const ROOM: Vec2 = vec2(480.0, 300.0);

/// A texture that an engine draws into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    Viewport,
    Panels,
    Typing,
    Dialog,
    /// One of several side by side.
    Cell(usize),
    /// The picture of a template on the start screen.
    Template(usize),
    /// One of two versions of a screen, in a dialog.
    Compared(usize),
}

impl Slot {
    pub fn texture(self) -> egui::TextureId {
        egui::TextureId::User(egui::Id::unique(self).value())
    }
}

/// The game's picture behind a screen.
#[derive(Clone, Copy)]
pub struct Behind {
    pub picture: egui::TextureId,
    /// The part of the slot that the screen takes, from 0 to 1 along each axis.
    pub screen: Rect,
    /// Whether the game draws to an sRGB target.
    pub is_srgb: bool,
}

/// What a slot shows besides its list.
#[derive(Clone, Copy, Default)]
pub struct Extras {
    pub diagnostic: Option<Diagnostic>,
    pub behind: Option<Behind>,
    /// Whether the list is drawn with simple triangles.
    pub is_simple: bool,
}

/// Fills a slot. It returns what it uploaded, if the picture has changed.
pub type Draw<'a> = dyn FnMut(Slot, DrawList<'_>, Extras) -> Option<Uploads> + 'a;

/// An engine that shows parts of the open project at their own size.
#[derive(Default)]
pub struct Studio {
    pub engine: quoin_ui::Ui,
    /// The document's manifest, and the copy of it that does not scale.
    manifests: [Arc<Manifest>; 2],
    /// The component whose sample item it has among its data.
    component: Option<TreeName>,
    /// Text styles that the copy has besides the document's.
    text_styles: BTreeMap<String, TextStyle>,
}

impl Studio {
    /// `adjust` may add to the project.
    pub fn show(
        &mut self,
        document: &Document,
        locale: &str,
        root: Element,
        adjust: impl FnOnce(&mut Project),
    ) {
        let (source, engine) = (document.project(), &mut self.engine);
        if !Arc::ptr_eq(&self.manifests[0], &source.manifest) {
            let mut unscaled = make!(Manifest {
                scaling: Scaling::None,
                page_size: None,
                ..Manifest::clone(&source.manifest)
            });
            if source.manifest.scaling == Scaling::Whole {
                for folder in ["images", "fonts"] {
                    unscaled.images.entry(folder.into()).or_default().filter.get_or_insert(Filter::Nearest);
                }
            }
            unscaled.text_styles.extend(self.text_styles.clone());
            self.manifests = [source.manifest.clone(), Arc::new(unscaled)];
        }
        let kept = engine.project().screens.get(SCREEN).filter(|kept| ***kept == root);
        let screens = [(SCREEN.to_owned(), kept.cloned().unwrap_or_else(|| Arc::new(root)))].into();
        let mut project = make!(Project { manifest: self.manifests[1].clone(), screens, ..source.clone() });
        adjust(&mut project);
        let has_new_data =
            !engine.project().data.values().map(Arc::as_ptr).eq(project.data.values().map(Arc::as_ptr));
        set_project(engine, &project);
        let component = document.tree().filter(|tree| tree.is_component());
        if has_new_data || self.component.as_ref() != component {
            self.component = component.cloned();
            engine.reset_data(if component.is_some() {
                document.sample_data()
            } else {
                project.preview_data(None).unwrap_or_default()
            });
        }
        // The document's own engine has taken both.
        _ = engine.set_locale(locale);
        _ = engine.set_theme(document.engine.theme());
        if engine.screen().is_none() {
            engine.open(SCREEN).expect("the project was made with this screen");
        }
    }
}

#[derive(Default)]
pub struct Stage {
    studio: Option<Studio>,
    /// Where elements may show, and the elements there.
    regions: Vec<(Rect, Vec<Arc<Element>>)>,
    /// The sizes that this frame was laid out with.
    assumed: Vec<(String, Vec2)>,
    forced: Vec<(String, Interaction)>,
    text_styles: BTreeMap<String, TextStyle>,
    is_showing: bool,
}

pub fn fixed(rect: Rect) -> Layout {
    let [width, height] = [rect.width(), rect.height()].map(Length::Pixels);
    make!(Layout { x: rect.left(), y: rect.top(), width, height, ..Layout::default() })
}

impl Stage {
    /// Puts an element in a rectangle of the window.
    pub fn put(&mut self, ui: &Ui, id: String, rect: Rect, element: Element) {
        self.add(ui.clip_rect(), make!(Element { id, layout: fixed(rect), ..element }));
    }

    /// Lets this frame's elements name a text style that the project does not have.
    pub fn offer_text_style(&mut self, name: String, style: TextStyle) {
        self.text_styles.insert(name, style);
    }

    /// Puts text at a corner, as high as its lines need, and returns that height.
    pub fn flow(&mut self, ui: &Ui, id: String, corner: Pos2, width: f32, element: Element) -> f32 {
        let height = self.assume(&id).y;
        let layout =
            make!(Layout { height: Length::Hug, ..fixed(Rect::from_min_size(corner, vec2(width, 0.0))) });
        self.add(ui.clip_rect(), make!(Element { id, layout, ..element }));
        height
    }

    /// Shows an element in the middle of a rectangle, reduced if it would not fit. It is drawn as in `interaction`.
    pub fn fit(&mut self, ui: &Ui, rect: Rect, margin: f32, element: Element, interaction: Interaction) {
        let scale = ((rect.size() - Vec2::splat(2.0 * margin))
            / self.assume(&element.id).max(vec2(1.0, 1.0)))
        .min_elem()
        .clamp(0.01, 1.0);
        self.forced.push((element.id.clone(), interaction));
        let layout = fixed(Rect::from_center_size(rect.center().round(), ROOM));
        let layout =
            make!(Layout { flow: Flow::Column, justify: Justify::Center, align: Align::Center, ..layout });
        let mut holder = make!(Element { layout, ..Element::new(format!("{} holder", element.id)) });
        holder.transform.scale = (scale < 1.0).then_some([scale; 2]);
        holder.children.push(Arc::new(element));
        self.add(ui.clip_rect().intersect(rect), holder);
    }

    fn size(&self, id: &str) -> Vec2 {
        let placed = self.studio.as_ref().and_then(|Studio { engine, .. }| engine.placed(engine.by_id(id)?));
        placed.map_or(Vec2::ZERO, |placed| placed.rect.size.into())
    }

    fn assume(&mut self, id: &str) -> Vec2 {
        let size = self.size(id);
        self.assumed.push((id.to_owned(), size));
        size
    }

    fn add(&mut self, clip: Rect, mut element: Element) {
        let clip = clip.round_to_pixels(1.0);
        if !clip.is_positive() {
            return;
        }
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
    pub fn finish(&mut self, ui: &Ui, document: &Document, slot: Slot) {
        self.finish_in(ui, document, slot, document.engine.locale());
    }

    pub fn finish_in(&mut self, ui: &Ui, document: &Document, slot: Slot, locale: &str) {
        let (regions, scale) = (std::mem::take(&mut self.regions), ui.pixels_per_point());
        let (assumed, forced) = (std::mem::take(&mut self.assumed), std::mem::take(&mut self.forced));
        let text_styles = std::mem::take(&mut self.text_styles);
        let bounds = regions
            .iter()
            .fold(Rect::NOTHING, |bounds, (rect, _)| bounds.union(*rect))
            .round_to_pixels(scale);
        self.is_showing = bounds.is_positive();
        if !self.is_showing {
            return;
        }
        let region = |(index, (rect, children))| {
            Arc::new(make!(Element {
                layout: fixed(rect),
                clip: true,
                children,
                ..Element::new(format!("region {index}"))
            }))
        };
        let children = regions.into_iter().enumerate().map(region).collect();
        let studio = self.studio.get_or_insert_with(|| {
            let mut studio = Studio::default();
            studio.engine.set_still(true);
            studio
        });
        if studio.text_styles != text_styles {
            (studio.text_styles, studio.manifests) = (text_styles, Default::default());
        }
        studio.show(
            document,
            locale,
            make!(Element { children, mirror: Mirror::Never, ..Element::new("root") }),
            |_| {},
        );
        let engine = &mut studio.engine;
        for (id, interaction) in forced {
            let inside: Vec<_> =
                engine.by_id(&id).into_iter().flat_map(|element| engine.descendants(element)).collect();
            inside.into_iter().for_each(|element| _ = force_interaction(engine, element, Some(interaction)));
        }
        let target = <[f32; 2]>::from((bounds.size() * scale).round()).map(|side| side as u32);
        set_camera(
            engine,
            Some(Camera { target, offset: (-bounds.min.to_vec2() * scale).round().into(), zoom: scale }),
        );
        engine.update(<[f32; 2]>::from(bounds.max.ceil()).map(|side| side as u32));
        widgets::picture(&ui.ctx().layer_painter(ui.layer_id()), slot.texture(), bounds);
        if assumed.iter().any(|(id, size)| self.size(id) != *size) {
            ui.request_discard("the engine measured an element");
            ui.request_repaint();
        }
    }

    pub fn draw(&mut self, slot: Slot, draw: &mut Draw<'_>) {
        self.studio
            .iter_mut()
            .filter(|_| self.is_showing)
            .for_each(|studio| _ = draw(slot, studio.engine.draw_list(), Extras::default()));
    }

    /// What the engine found wrong with an element, as of the last frame.
    pub fn problems(&self, id: &str) -> Vec<String> {
        let problems = self.studio.iter().flat_map(|studio| studio.engine.problems());
        problems
            .filter(|problem| problem.element.as_deref() == Some(id))
            .map(|problem| problem.detail.cause)
            .collect()
    }
}
