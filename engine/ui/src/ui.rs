use std::sync::Arc;

use quoin_formats::{Bundle, Bytes, Expander, FileError, Project, Sides, Style, limits};
use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::{
    Camera, DrawList, ElementId, Error, Event, Painter, Signal,
    audit::Lettering,
    data::Store,
    draw::{Drawing, Scene},
    input::{Focus, Held, Pointer, Tooltip},
    layout::Solver,
    motion::Running,
    painter::Painters,
    problem::Fault,
    resources::Resources,
    styling::Wardrobe,
    tree::{NodeId, Tree},
    view::View,
    words::{Conventions, PSEUDO_LOCALES},
};

/// A running user interface: a stack of screens from a project, a bundle or code.
///
/// Each frame, give it [`Ui::input`], call [`Ui::advance`] and [`Ui::update`], and hand [`Ui::draw_list`] to a renderer.
///
/// ```
/// use quoin_ui::{Ui, formats::{Bytes, Element}};
///
/// # let font = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../samples/showcase/fonts/Inter-Regular.otf"))?;
/// // With no project, screens are made in code.
/// let mut ui = Ui::default();
/// ui.load_font("body", [("Inter.otf", Bytes::new(font))])?;
/// let root = ui.push_tree(Element::new("root"))?;
/// let hull = ui.add(root, Element::new("hull"))?;
/// ui.set(hull, "bind.text", "Hull: {ship.hull}")?;
///
/// ui.set_data("ship.hull", 82)?;
/// ui.update([640, 360]);
/// assert!(ui.placed(hull).and_then(|placed| placed.text).is_some_and(|text| text.contains("82")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Ui {
    pub(crate) project: Project,
    /// The same with its text styles as the theme has them.
    pub(crate) dressed: Project,
    pub(crate) theme: Option<String>,
    pub(crate) expander: Expander,
    pub(crate) wardrobe: Wardrobe,
    pub(crate) store: Store,
    pub(crate) conventions: Conventions,
    pub(crate) painters: Painters,

    pub(crate) tree: Tree,
    pub(crate) solver: Solver,
    pub(crate) scene: Scene,
    /// The shown nodes, back to front, and where the pictures of groups go.
    pub(crate) stack: Vec<(NodeId, bool)>,
    pub(crate) resources: Resources,
    pub(crate) drawing: Drawing,
    pub(crate) view: View,
    /// The size of the last update.
    pub(crate) size: Option<[u32; 2]>,
    pub(crate) unsafe_margins: Sides,
    pub(crate) camera: Option<Camera>,
    /// Texels that each update may move while the pool is being defragmented.
    pub(crate) texels_per_update: u64,

    pub(crate) pointer: Pointer,
    pub(crate) focus: Focus,
    pub(crate) held: Held,
    pub(crate) tooltip: Tooltip,
    pub(crate) events: Vec<Event>,
    /// How many triggers are firing, one from another.
    pub(crate) trigger_depth: usize,

    pub(crate) seconds: f64,
    pub(crate) is_still: bool,
    pub(crate) peeked: Option<ElementId>,
    pub(crate) motions: Vec<Running>,
    pub(crate) waiting: Waiting,

    /// What each element's last painting found wrong.
    pub(crate) faults: FxHashMap<NodeId, Vec<Fault>>,
    /// What it drew, while a tool asks.
    pub(crate) letterings: FxHashMap<NodeId, Vec<Lettering>>,
    pub(crate) elements_placed: u64,
    pub(crate) elements_painted: u64,
}

/// Elements that something has to be done for.
#[derive(Default)]
pub(crate) struct Waiting {
    /// When the clock moves: those whose painters have read it, those between two looks, and those that asked.
    pub clock_readers: Vec<ElementId>,
    pub blending: Vec<ElementId>,
    pub ticking: Vec<ElementId>,
    /// When layout has run.
    pub following: Vec<ElementId>,
}

/// One with no project, for a game that makes its screens and styles in code. Lengths are real pixels.
impl Default for Ui {
    fn default() -> Self {
        let mut project = Project::default();
        Arc::make_mut(&mut project.manifest).scaling = quoin_formats::Scaling::None;
        Self::from_project(project)
    }
}

impl Ui {
    /// The locales that need no translator: accented and longer, and backward in a mirrored layout.
    #[doc(hidden)]
    pub const PSEUDO_LOCALES: [&str; 2] = PSEUDO_LOCALES;

    /// Loads a bundle. No screen is open yet. A page of glyphs is decoded when text first draws from it.
    pub fn new(bundle: Bundle) -> Result<Self, FileError> {
        let mut ui = Self::from_project(bundle.project);
        ui.resources.adopt(&bundle.atlas)?;
        Ok(ui)
    }

    /// Runs a project as it is, making each glyph and image when it is first drawn.
    pub fn from_project(project: Project) -> Self {
        let mut ui = Self {
            resources: Resources::new(&project),
            conventions: Conventions::new(
                project.manifest.default_locale(),
                project.manifest.default_locale(),
            ),
            dressed: project.clone(),
            project,
            theme: None,
            expander: Expander::default(),
            wardrobe: Wardrobe::default(),
            store: Store::default(),
            painters: Painters::default(),
            tree: Tree::default(),
            solver: Solver::default(),
            scene: Scene::default(),
            stack: Vec::new(),
            drawing: Drawing::default(),
            view: View::default(),
            size: None,
            unsafe_margins: Sides::default(),
            camera: None,
            texels_per_update: u64::MAX,
            pointer: Pointer::default(),
            focus: Focus::default(),
            held: Held::default(),
            tooltip: Tooltip::default(),
            events: Vec::new(),
            trigger_depth: 0,
            seconds: 0.0,
            is_still: false,
            peeked: None,
            motions: Vec::new(),
            waiting: Waiting::default(),
            faults: FxHashMap::default(),
            letterings: FxHashMap::default(),
            elements_placed: 0,
            elements_painted: 0,
        };
        ui.tree.is_mirrored = ui.conventions.reads_right_to_left;
        ui.reset_data(Value::Null);
        ui
    }

    /// The document.
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// Swaps in an edited document. The cost follows what differs, elements that stay keep their handles, and the data
    /// is left as it is. A screen that is gone closes, with those over it.
    #[doc(hidden)]
    pub fn set_project(&mut self, project: &Project) {
        let old = std::mem::replace(&mut self.project, project.clone());
        self.store.usage.forget_project();
        let new_assets = !Arc::ptr_eq(&old.assets, &project.assets);
        if old.manifest.page_size() != project.manifest.page_size() {
            self.replace_resources(Resources::new(project));
        } else if new_assets || old.manifest.fonts != project.manifest.fonts {
            self.resources.fonts.load(project);
            self.resources.images.reload(project, &mut self.resources.entries);
        }
        if self.known_locale(self.locale()).is_none() {
            self.switch_locale(project.manifest.default_locale());
        }
        let same_styles = old.styles.keys().eq(project.styles.keys())
            && old.styles.values().zip(project.styles.values()).all(|(old, new)| Arc::ptr_eq(old, new));
        let same_strings = Arc::ptr_eq(&old.strings, &project.strings);
        if new_assets || !same_styles || !same_strings || !Arc::ptr_eq(&old.manifest, &project.manifest) {
            self.theme.take_if(|theme| !project.manifest.themes.contains_key(theme));
            self.dress();
        }
        self.follow_screens();
    }

    /// Adds a style, or replaces the one of this name. With `None` it removes that. One that a file could not hold is
    /// refused.
    pub fn set_style(&mut self, name: &str, style: Option<Style>) -> Result<(), Error> {
        style.iter().try_for_each(Style::validate).map_err(Error::Invalid)?;
        match style {
            Some(style) => self.project.styles.insert(name.to_owned(), Arc::new(style)),
            None => self.project.styles.remove(name),
        };
        self.dress();
        Ok(())
    }

    /// Adds a font, or a baked atlas, to the end of a group. The first file is that, and any others are its
    /// pages, by the names that it calls them.
    pub fn load_font<'a>(
        &mut self,
        group: &str,
        files: impl IntoIterator<Item = (&'a str, Bytes)>,
    ) -> Result<(), FileError> {
        self.project = self.resources.fonts.add(&self.project, group, files)?;
        self.dress();
        Ok(())
    }

    /// Adds an image or a script under a path that elements can name, or replaces the one that is there.
    pub fn add_file(&mut self, path: &str, bytes: Bytes) {
        Arc::make_mut(&mut self.project.assets).insert(path.to_owned(), bytes);
        self.resources.images.reload(&self.project, &mut self.resources.entries);
        self.dress();
    }

    /// The current theme, unless the project's own tokens are in use.
    pub fn theme(&self) -> Option<&str> {
        self.theme.as_deref()
    }

    /// Switches to one of the project's themes, or with `None` to its own tokens.
    pub fn set_theme(&mut self, theme: Option<&str>) -> Result<(), Error> {
        let manifest = &self.project.manifest;
        if let Some(name) = theme.filter(|name| !manifest.themes.contains_key(*name)) {
            let known: Vec<_> = manifest.themes.keys().map(String::as_str).collect();
            let hint = if known.is_empty() {
                "the project has none".into()
            } else {
                format!("choose from {}", known.join(", "))
            };
            return Err(Error::Invalid(format!("there is no theme {name:?}; {hint}")));
        }
        if theme != self.theme() {
            manifest.themed(theme).map_err(Error::Invalid)?;
            self.theme = theme.map(str::to_owned);
            self.dress();
        }
        Ok(())
    }

    pub(crate) fn dress(&mut self) {
        self.dressed = self.project.clone();
        if let Some(Ok(manifest)) = self.theme().map(|theme| self.project.manifest.themed(Some(theme))) {
            self.dressed.manifest = Arc::new(manifest);
        }
        self.wardrobe = Wardrobe::default();
        self.tree.invalidate(true);
    }

    /// The current locale.
    pub fn locale(&self) -> &str {
        &self.resources.locale
    }

    /// Switches to another of the project's locales, or to one of [`Self::PSEUDO_LOCALES`].
    ///
    /// It takes the system's tag as it is: `de-DE` finds `de`, and `zh-HK` finds `zh-TW` but never `zh-CN`.
    /// [`Self::locale`] tells which it found.
    pub fn set_locale(&mut self, locale: &str) -> Result<(), Error> {
        let unknown =
            || Error::NoLocale { name: locale.into(), known: self.project.manifest.locales.clone() };
        let found = self.known_locale(locale).ok_or_else(unknown)?;
        if found != self.locale() {
            self.switch_locale(&found);
        }
        Ok(())
    }

    fn known_locale(&self, locale: &str) -> Option<String> {
        let listed: Vec<_> = self.project.manifest.locales.iter().map(String::as_str).collect();
        let exact =
            listed.iter().copied().chain(PSEUDO_LOCALES).find(|known| quoin_text::same_name(known, locale));
        exact.or_else(|| quoin_formats::locale::best_match(locale, &listed)).map(str::to_owned)
    }

    pub(crate) fn switch_locale(&mut self, locale: &str) {
        self.resources.locale = locale.into();
        self.resources.fonts.set_locale(&self.project, locale);
        let spoken =
            if PSEUDO_LOCALES.contains(&locale) { self.project.manifest.default_locale() } else { locale };
        self.conventions = Conventions::new(locale, spoken);
        self.tree.is_mirrored = self.conventions.reads_right_to_left;
        (0..self.tree.layers.len()).for_each(|layer| self.tree.mirror(self.tree.layers[layer].root));
        self.tree.invalidate(true);
    }

    /// Sets how many pixels at each side of the screen lie outside the safe area.
    pub fn set_safe_area(&mut self, margins: Sides) {
        let usable = |side: f32| if side.is_nan() { 0.0 } else { side.clamp(0.0, limits::COORDINATE) };
        self.unsafe_margins = Sides(margins.0.map(usable));
    }

    /// Pixels of the target for each reference pixel, as of the last update.
    pub fn scale(&self) -> f32 {
        self.view.pixel_ratio
    }

    /// Shows the screen through a camera, or with `None` filling the target.
    #[doc(hidden)]
    pub fn set_camera(&mut self, camera: Option<Camera>) {
        self.camera = camera;
    }

    /// Shows screens as they are designed, as a tool does: no trigger, script or transition runs, and nothing has the focus.
    pub fn set_still(&mut self, is_still: bool) {
        self.is_still = is_still;
        self.tree.pending.order = true;
    }

    /// Has tabs show the pages that an element lies on, whatever their values, so that a tool can look at it.
    #[doc(hidden)]
    pub fn peek(&mut self, element: Option<ElementId>) {
        if std::mem::replace(&mut self.peeked, element) != element {
            self.waiting
                .following
                .clone()
                .into_iter()
                .for_each(|follower| _ = self.signal(follower, Signal::LaidOut));
        }
    }

    /// The element that a tool is looking at.
    #[doc(hidden)]
    pub fn peeked(&self) -> Option<ElementId> {
        self.peeked
    }

    /// Gives a kind of element its painter, in place of any that it has.
    pub fn register(&mut self, kind: &str, painter: impl Painter + 'static) {
        self.painters.register(kind, Arc::new(painter));
        self.tree.invalidate(true);
    }

    /// What to draw, as of the last update.
    pub fn draw_list(&mut self) -> DrawList<'_> {
        self.scene.publish(&mut self.resources.entries, self.view.target, self.seconds as f32)
    }
}
