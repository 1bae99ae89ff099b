use std::sync::Arc;

use quoin_formats::{Bundle, FileError, Project, Sides};
use rustc_hash::FxHashMap;

use crate::{
    Camera, Canvas, Context, DrawList, Error, Event, Painter, Rule,
    draw::{Scene, gpu::Quad},
    input::Pointer,
    layout::{Measurer, Solver},
    paint::Painters,
    place::place_pending,
    problem::{Fault, no_such},
    resources::Resources,
    tree::{NodeId, Tree},
    view::View,
};

/// A running user interface: one open screen of a project or bundle.
///
/// Each frame, give it [`Ui::input`], call [`Ui::update`], and hand [`Ui::draw_list`] to a renderer.
pub struct Ui {
    pub(crate) project: Project,
    pub(crate) screen: Option<String>,
    pub(crate) tree: Tree,
    pub(crate) solver: Solver,
    pub(crate) scene: Scene,
    pub(crate) resources: Resources,
    pub(crate) painters: Painters,
    pub(crate) view: View,
    pub(crate) pointer: Pointer,
    pub(crate) events: Vec<Event>,
    /// What each element's last painting found wrong.
    pub(crate) faults: FxHashMap<NodeId, Vec<Fault>>,
    pub(crate) elements_placed: u64,
    pub(crate) elements_painted: u64,
    unsafe_margins: Sides,
    camera: Option<Camera>,
    quads: Vec<Quad>,
}

impl Ui {
    /// Loads a bundle. No screen is open yet.
    pub fn new(bundle: Bundle) -> Result<Self, FileError> {
        let mut ui = Self::from_project(bundle.project);
        ui.resources.adopt(&bundle.atlas)?;
        Ok(ui)
    }

    /// Runs a project as it is, making each glyph and image when it is first drawn.
    pub fn from_project(project: Project) -> Self {
        Self {
            resources: Resources::new(&project),
            project,
            screen: None,
            tree: Tree::default(),
            solver: Solver::default(),
            scene: Scene::default(),
            painters: Painters::default(),
            view: View::default(),
            pointer: Pointer::default(),
            events: Vec::new(),
            faults: FxHashMap::default(),
            elements_placed: 0,
            elements_painted: 0,
            unsafe_margins: Sides::default(),
            camera: None,
            quads: Vec::new(),
        }
    }

    /// The document.
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// Swaps in an edited document. The cost follows what differs, and elements that stay keep their
    /// handles. If the open screen is gone, none is open.
    pub fn set_project(&mut self, project: &Project) {
        let old = std::mem::replace(&mut self.project, project.clone());
        let new_assets = !Arc::ptr_eq(&old.assets, &project.assets);
        if old.manifest.page_size() != project.manifest.page_size() {
            self.tree.show(None);
            self.tree.pending.released.clear();
            self.faults.clear();
            self.scene = Scene::default();
            self.resources = Resources { locale: self.resources.locale.clone(), ..Resources::new(project) };
        } else if new_assets || old.manifest.fonts != project.manifest.fonts {
            self.resources.fonts.load(project);
            self.resources.images.reload(project, &mut self.resources.entries);
        }
        if !project.manifest.locales.iter().any(|locale| **locale == *self.resources.locale) {
            self.resources.locale = project.manifest.default_locale().into();
        }
        let same_styles = old.styles.keys().eq(project.styles.keys())
            && old.styles.values().zip(project.styles.values()).all(|(old, new)| Arc::ptr_eq(old, new));
        let same_strings = Arc::ptr_eq(&old.strings, &project.strings);
        if new_assets || !same_styles || !same_strings || !Arc::ptr_eq(&old.manifest, &project.manifest) {
            self.tree.invalidate(true);
        }
        self.screen.take_if(|name| !project.screens.contains_key(name));
        self.tree.show(self.screen.as_ref().map(|name| &project.screens[name]));
    }

    /// Shows a screen, as it was designed, in place of the one that is open.
    pub fn open(&mut self, screen: &str) -> Result<(), Error> {
        let known = || self.project.screens.keys().cloned().collect();
        let root = self
            .project
            .screens
            .get(screen)
            .ok_or_else(|| Error::NoScreen { name: screen.into(), known: known() })?;
        self.tree.show(None);
        self.tree.show(Some(root));
        self.screen = Some(screen.to_owned());
        Ok(())
    }

    /// The name of the open screen.
    pub fn screen(&self) -> Option<&str> {
        self.screen.as_deref()
    }

    /// The current locale.
    pub fn locale(&self) -> &str {
        &self.resources.locale
    }

    /// Switches to another of the project's locales.
    pub fn set_locale(&mut self, locale: &str) -> Result<(), Error> {
        let known = &self.project.manifest.locales;
        let found = known.iter().find(|known| quoin_text::same_name(known, locale));
        let found = found.ok_or_else(|| Error::NoLocale { name: locale.into(), known: known.clone() })?;
        if **found != *self.resources.locale {
            self.resources.locale = found.as_str().into();
            self.tree.invalidate(true);
        }
        Ok(())
    }

    /// Sets how many pixels at each side of the screen lie outside the safe area.
    pub fn set_safe_area(&mut self, margins: Sides) {
        self.unsafe_margins = margins;
    }

    /// Shows the screen through a camera, or with `None` filling the target.
    pub fn set_camera(&mut self, camera: Option<Camera>) {
        self.camera = camera;
    }

    /// Gives a kind of element its painter, in place of any that it has.
    pub fn register(&mut self, kind: &str, painter: impl Painter + 'static) {
        self.painters.register(kind, Box::new(painter));
        self.tree.invalidate(true);
    }

    /// Brings the screen up to date for a size in pixels, and returns what has happened since the last
    /// call. When nothing has changed, it does no work.
    pub fn update(&mut self, size: [u32; 2]) -> Vec<Event> {
        self.set_view(View::new(&self.project.manifest, size, self.unsafe_margins, self.camera));
        for (node, mut slot, mut clip) in self.tree.pending.released.drain(..) {
            self.scene.set_geometry(&mut slot, &[], &mut self.resources.entries);
            self.scene.set_clip(&mut clip, None);
            self.faults.remove(&node);
        }
        if self.tree.pending.graph || !self.tree.pending.layout.is_empty() {
            let Self { tree, view, project, painters, resources, .. } = self;
            self.solver.run(&mut Measurer { tree, view, project, painters, resources });
        }
        let placed = place_pending(&mut self.tree, &mut self.scene, &self.view);
        self.elements_placed += placed;
        let reordered = std::mem::take(&mut self.tree.pending.order);
        if reordered {
            self.scene.sort_nodes(&mut self.tree);
        }
        self.paint_pending();
        if placed > 0 || reordered {
            self.track_pointer();
            self.paint_pending();
        }
        self.scene.write_order(&self.tree);
        self.resources.images.end_update();
        std::mem::take(&mut self.events)
    }

    /// What to draw, as of the last update.
    pub fn draw_list(&mut self) -> DrawList<'_> {
        self.scene.publish(&mut self.resources.entries, self.view.target)
    }

    fn set_view(&mut self, view: View) {
        let old = std::mem::replace(&mut self.view, view);
        let Some(root) = self.tree.root.filter(|_| old != view) else { return };
        if old.stretch != view.stretch {
            self.tree.invalidate(true);
        } else if old.pixel_ratio != view.pixel_ratio {
            self.tree.invalidate(false);
        }
        if (old.root, old.safe_area) != (view.root, view.safe_area) {
            self.tree.pending.layout.push(root);
            self.tree.pending.layout.extend(self.solver.anchored_to_safe_area());
        }
        self.tree.replace(root);
    }

    /// Paints the marked nodes that are shown. The others stay marked until they are.
    fn paint_pending(&mut self) {
        let mut pending = std::mem::take(&mut self.tree.pending.paint);
        for id in pending.drain(..) {
            if self.tree[id].needs_painting && self.tree[id].shown {
                self.paint(id);
            }
        }
        self.tree.pending.paint = pending;
    }

    fn paint(&mut self, id: NodeId) {
        self.elements_painted += 1;
        let interaction = self.interaction(id);
        let node = &mut self.tree[id];
        let mut faults = Vec::new();
        let painter = self.painters.get(node.element.kind()).unwrap_or_else(|| {
            let cause = no_such("kind of element", node.element.kind(), self.painters.kinds());
            faults.push((Rule::UnknownKind, format!("drawn as a box, since {cause}")));
            self.painters.plain()
        });
        let size = node.boxed.local.size;
        let states = painter.states(interaction);
        let context = Context::new(node, states, &self.view, &self.project, &mut self.resources, &mut faults);
        self.quads.clear();
        painter.paint(&mut Canvas {
            context,
            node: id,
            size,
            scene: &mut self.scene,
            quads: &mut self.quads,
        });
        self.scene.set_geometry(&mut node.geometry, &self.quads, &mut self.resources.entries);
        node.needs_painting = false;
        if faults.is_empty() {
            self.faults.remove(&id);
        } else {
            self.faults.insert(id, faults);
        }
    }
}
