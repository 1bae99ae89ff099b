use std::sync::Arc;

use quoin_formats::{Bundle, FileError, Project, Sides};
use rustc_hash::FxHashMap;

use crate::{
    Camera, Canvas, Context, DrawList, ElementId, Error, Event, Painter, Rule,
    draw::{Drawing, Scene},
    input::Pointer,
    layout::{Measurer, Solver},
    paint::{Painters, Site},
    place::Placer,
    problem::{Fault, no_such},
    resources::Resources,
    tree::{Node, NodeId, Tree},
    view::View,
};

/// In bytes.
const SHORT_TEXT: usize = 48;

/// A running user interface: one open screen of a project or bundle.
///
/// Each frame, give it [`Ui::input`], call [`Ui::update`], and hand [`Ui::draw_list`] to a renderer.
pub struct Ui {
    pub(crate) project: Project,
    pub(crate) screen: Option<String>,
    pub(crate) tree: Tree,
    pub(crate) solver: Solver,
    pub(crate) scene: Scene,
    /// The shown nodes, back to front, and where the pictures of groups go.
    pub(crate) stack: Vec<(NodeId, bool)>,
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
    drawing: Drawing,
    seconds: f64,
    /// The nodes whose painters have read the clock since it last moved.
    animated: Vec<ElementId>,
    /// Texels that each update may move while the pool is being defragmented.
    pub(crate) texels_per_update: u64,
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
            stack: Vec::new(),
            painters: Painters::default(),
            view: View::default(),
            pointer: Pointer::default(),
            events: Vec::new(),
            faults: FxHashMap::default(),
            elements_placed: 0,
            elements_painted: 0,
            unsafe_margins: Sides::default(),
            camera: None,
            drawing: Drawing::default(),
            seconds: 0.0,
            animated: Vec::new(),
            texels_per_update: u64::MAX,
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
            let old = std::mem::replace(&mut self.resources, Resources::new(project));
            (self.resources.locale, self.resources.entries.budget) = (old.locale, old.entries.budget);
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

    /// Moves the clock that painters and materials read. Elements that read it are painted again.
    pub fn advance(&mut self, seconds: f32) {
        self.seconds += f64::from(seconds);
        for id in self.animated.drain(..) {
            if let Some(node) = self.tree.resolve(id) {
                self.tree[node].reads_time = false;
                self.tree.repaint(node);
            }
        }
    }

    /// Brings the screen up to date for a size in pixels, and returns what has happened since the last
    /// call. When nothing has changed, it does no work.
    pub fn update(&mut self, size: [u32; 2]) -> Vec<Event> {
        self.set_view(View::new(&self.project.manifest, size, self.unsafe_margins, self.camera));
        if !self.tree.pending.is_empty() {
            self.catch_up();
        }
        self.resources.entries.defragment(self.texels_per_update);
        std::mem::take(&mut self.events)
    }

    /// What to draw, as of the last update.
    pub fn draw_list(&mut self) -> DrawList<'_> {
        self.scene.publish(&mut self.resources.entries, self.view.target, self.seconds as f32)
    }

    fn catch_up(&mut self) {
        self.tree.tick += 1;
        self.resources.entries.tick = self.tree.tick;
        for (node, records) in self.tree.pending.released.drain(..) {
            records.free(&mut self.scene, &mut self.resources.entries);
            self.faults.remove(&node);
        }
        let Self { tree, view, project, painters, resources, scene, .. } = self;
        if tree.pending.graph || !tree.pending.layout.is_empty() {
            self.solver.run(&mut Measurer { tree, view, project, painters, resources });
        }
        let placed = Placer { tree, scene, entries: &mut resources.entries, view, count: 0 }.place_pending();
        self.elements_placed += placed;
        let reordered = std::mem::take(&mut tree.pending.order);
        if reordered {
            tree.stack(&mut self.stack);
            let item = |(node, is_picture): &(NodeId, bool)| {
                if *is_picture { tree[*node].records.picture } else { tree[*node].records.item }
            };
            scene.set_sequence(self.stack.iter().map(item));
        }
        self.paint_pending();
        self.scene.returning().into_iter().for_each(|node| self.paint(NodeId(node)));
        if placed > 0 || reordered {
            self.track_pointer();
            self.paint_pending();
        }
        self.resources.images.end_update();
        self.keep_to_budget();
        self.scene.arrange(&mut self.resources.entries);
    }

    fn set_view(&mut self, view: View) {
        let old = std::mem::replace(&mut self.view, view);
        self.scene.set_target(view.target);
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
        let (handle, tick) = (self.tree.handle(id), self.tree.tick);
        let node = &mut self.tree[id];
        let mut faults = Vec::new();
        let painter = self.painters.get(node.element.kind()).unwrap_or_else(|| {
            let cause = no_such("kind of element", node.element.kind(), self.painters.kinds());
            faults.push((
                Rule::UnknownKind,
                format!("drawn as a box unless the game registers its kind: {cause}"),
            ));
            self.painters.plain()
        });
        let magnification = node.magnification();
        let Node { element, paragraph, records, .. } = node;
        let states = painter.states(interaction);
        let context = Context::new(
            element,
            paragraph,
            states,
            &self.view,
            &self.project,
            &mut self.resources,
            &mut faults,
        );
        let site = Site {
            item: records.item,
            size: node.boxed.local.size,
            magnification,
            z: node.z,
            seconds: self.seconds,
        };
        let mut canvas = Canvas::new(context, site, &mut self.scene, &mut self.drawing);
        painter.paint(&mut canvas);
        if records.cut != 0 {
            canvas.set_mask(records.cut);
        }
        self.scene.set_drawing(records.item, &mut self.drawing, &mut self.resources.entries);
        if records.picture != 0 {
            self.scene.touch(records.picture);
        }

        // A short one is in the shaper's cache for a while, and is soon shaped again after that.
        node.paragraph.take_if(|paragraph| paragraph.text().len() < SHORT_TEXT);
        if self.drawing.reads_time && !std::mem::replace(&mut node.reads_time, true) {
            self.animated.push(handle);
        }
        (node.needs_painting, node.painted_at, node.reads_place) = (false, tick, self.drawing.reads_place);
        node.reads_scale = self.drawing.reads_scale;
        if let Some(carrier) = node.carrier.filter(|_| node.reads_place) {
            self.tree[carrier].is_sealed = false;
        }
        if faults.is_empty() {
            self.faults.remove(&id);
        } else {
            self.faults.insert(id, faults);
        }
    }
}
