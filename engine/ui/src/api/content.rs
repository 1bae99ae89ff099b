//! Making a UI, and changing what it shows: its project, theme and locale.

use std::sync::Arc;

use quoin_draw::DrawList;
use quoin_formats::{
    Bundle, FileError, Project, Sides,
    internal::{atlas_of, limits, themed_manifest},
};
use serde_json::Value;

use crate::{
    content::Content,
    data::DataStore,
    error::Error,
    graphics::Graphics,
    handle::ElementId,
    messages::PSEUDO_LOCALES,
    painter::{Painter, Painters},
    passes::{animate::Animations, layout::Solver, style::StyleCache},
    problem::Problems,
    resources::{Resources, letterings},
    tree::Tree,
    ui::{InputState, Ui},
    widgets,
};

/// One with no project, for a game that makes its screens and styles in code. Lengths are real pixels.
impl Default for Ui {
    fn default() -> Self {
        let mut project = Project::default();
        Arc::make_mut(&mut project.manifest).scaling = quoin_formats::Scaling::None;
        Self::from_project(project)
    }
}

impl Ui {
    /// Loads a bundle. No screen is open yet. A page is decoded when a screen first draws from it.
    pub fn new(bundle: Bundle) -> Result<Self, FileError> {
        let mut ui = Self::from_project(bundle.project.clone());
        ui.graphics.resources.adopt(atlas_of(&bundle), ui.graphics.resources.fonts.clone())?;
        ui.graphics.resources.fonts.keep_default_group(&bundle.project);
        ui.content.bundle = Some(bundle);
        Ok(ui)
    }

    /// Runs a project as it is, making each glyph and image when it is first drawn.
    pub fn from_project(project: Project) -> Self {
        let resources = Resources::new(&project);
        Self::with_resources(project, resources)
    }

    pub(super) fn with_resources(project: Project, resources: Resources) -> Self {
        let mut ui = Self {
            graphics: Graphics::new(resources),
            content: Content::new(project, Painters::new(widgets::all())),
            tree: Tree::default(),
            data: DataStore::default(),
            styles: StyleCache::default(),
            animations: Animations::default(),
            input: InputState::default(),
            layout: Solver::default(),
            problems: Problems::default(),
            events: Vec::new(),
        };
        ui.tree.is_mirrored = ui.content.conventions.reads_right_to_left;
        ui.reset_data(Value::Null);
        ui.publish_settings();
        ui
    }

    /// The document.
    pub fn project(&self) -> &Project {
        &self.content.project
    }

    /// Swaps in an edited document, at the cost of what differs.
    pub(crate) fn replace_project(&mut self, project: &Project) {
        let old = std::mem::replace(&mut self.content.project, project.clone());
        self.data.usage.forget_project();
        let new_assets = !Arc::ptr_eq(&old.assets, &project.assets);
        if old.manifest.page_size() != project.manifest.page_size() {
            self.replace_resources(Resources::new(project));
        } else if new_assets
            || old.manifest.fonts != project.manifest.fonts
            || letterings::differ(&old.manifest, &project.manifest)
            || (&old.manifest.images, old.manifest.scaling)
                != (&project.manifest.images, project.manifest.scaling)
        {
            self.graphics.resources.fonts.load(project);
            self.graphics.resources.images.reload(project);
        }
        if self.known_locale(self.locale()).is_none() {
            self.switch_locale(project.manifest.default_locale());
        }
        let same_styles = old.styles.keys().eq(project.styles.keys())
            && old.styles.values().zip(project.styles.values()).all(|(old, new)| Arc::ptr_eq(old, new));
        let same_strings = Arc::ptr_eq(&old.strings, &project.strings);
        if new_assets || !same_styles || !same_strings || !Arc::ptr_eq(&old.manifest, &project.manifest) {
            self.apply_theme();
        }
        self.follow_screens();
    }

    /// The current theme, unless the project's own tokens are in use.
    pub fn theme(&self) -> Option<&str> {
        self.content.theme.as_deref()
    }

    /// Switches to one of the project's themes, or with `None` to its own tokens.
    pub fn set_theme(&mut self, theme: Option<&str>) -> Result<(), Error> {
        let manifest = &self.content.project.manifest;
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
            themed_manifest(manifest, theme).map_err(Error::invalid)?;
            let old = std::mem::replace(&mut self.content.theme, theme.map(str::to_owned));
            self.styles.switch_theme(old, &self.content.theme);
            self.content.apply_theme();
            self.tree.invalidate_all();
        }
        Ok(())
    }

    pub(super) fn apply_theme(&mut self) {
        self.content.apply_theme();
        self.styles = StyleCache::default();
        self.tree.invalidate_all();
    }

    /// The current locale.
    pub fn locale(&self) -> &str {
        &self.content.locale
    }

    /// Switches to another of the project's locales, or to one of the pseudo-locales `en-XA` and `ar-XB`.
    ///
    /// It takes the system's tag as it is: `de-DE` finds `de`, and `zh-HK` finds `zh-TW` but never `zh-CN`.
    /// [`Self::locale`] tells which it found.
    pub fn set_locale(&mut self, locale: &str) -> Result<(), Error> {
        let unknown =
            || Error::NoLocale { name: locale.into(), known: self.content.project.manifest.locales.clone() };
        let found = self.known_locale(locale).ok_or_else(unknown)?;
        if found != self.locale() {
            self.switch_locale(&found);
        }
        Ok(())
    }

    fn known_locale(&self, locale: &str) -> Option<String> {
        let listed: Vec<_> = self.content.project.manifest.locales.iter().map(String::as_str).collect();
        let exact = listed
            .iter()
            .copied()
            .chain(PSEUDO_LOCALES)
            .find(|known| quoin_text::internal::same_name(known, locale));
        exact.or_else(|| quoin_formats::internal::locale::best_match(locale, &listed)).map(str::to_owned)
    }

    pub(crate) fn switch_locale(&mut self, locale: &str) {
        self.content.set_locale(locale);
        self.graphics.resources.set_locale(&self.content.project, locale);
        self.tree.is_mirrored = self.content.conventions.reads_right_to_left;
        for layer in 0..self.tree.layers.len() {
            self.tree.update_mirroring(self.tree.layers[layer].root);
        }
        self.tree.invalidate_all();
    }

    /// Sets how many pixels at each side of the screen lie outside the safe area.
    pub fn set_safe_area(&mut self, margins: Sides) {
        let usable = |side: f32| if side.is_nan() { 0.0 } else { side.clamp(0.0, limits::COORDINATE) };
        self.graphics.unsafe_margins = Sides(margins.0.map(usable));
    }

    /// Pixels of the target for each reference pixel, as of the last update.
    pub fn scale(&self) -> f32 {
        self.graphics.view.pixel_ratio
    }

    /// Shows screens as they are designed, as a tool does: no trigger, script or transition runs, and nothing has the focus.
    pub fn set_still(&mut self, is_still: bool) {
        self.content.is_still = is_still;
        self.tree.pending.order = true;
    }

    /// The element that a tool such as the editor is looking at. A widget that hides its contents, as tabs do, shows
    /// the part that this lies in.
    pub fn inspected(&self) -> Option<ElementId> {
        self.content.inspected
    }

    /// Gives a kind of element its painter, in place of any that it has.
    pub fn register(&mut self, kind: &str, painter: impl Painter + 'static) {
        self.content.painters.register(kind, Arc::new(painter));
        for node in self.tree.all().collect::<Vec<_>>() {
            self.tree[node].element.merge();
        }
        self.tree.invalidate_all();
    }

    /// What to draw, as of the last update.
    pub fn draw_list(&mut self) -> DrawList<'_> {
        self.graphics.scene.publish(
            &mut self.graphics.resources.entries,
            self.graphics.view.target,
            self.animations.seconds as f32,
        )
    }
}
