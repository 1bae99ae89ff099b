//! What a UI shows: the project, in a theme and a locale, and the painters of its kinds of element.

use std::sync::Arc;

use quoin_formats::{
    Bundle, Project,
    internal::{Expander, Tokens, themed_manifest},
};

use crate::{
    data::{DataStore, Item, Reader},
    handle::ElementId,
    messages::{Conventions, MessageFormatter, PSEUDO_LOCALES},
    painter::Painters,
};

pub(crate) struct Content {
    pub project: Project,
    /// What the project came in, for telling what a reload changes.
    pub bundle: Option<Bundle>,
    /// The same with its text styles as the theme has them.
    pub themed_project: Project,
    pub theme: Option<String>,
    pub locale: Arc<str>,
    pub conventions: Conventions,
    pub painters: Painters,
    pub expander: Expander,
    /// Whether screens show as they are designed, with no trigger, script or transition.
    pub is_still: bool,
    /// Whether the player has asked for less movement.
    pub reduces_motion: bool,
    /// The element that a tool is looking at.
    pub inspected: Option<ElementId>,
}

impl Content {
    pub(crate) fn new(project: Project, painters: Painters) -> Self {
        let locale = project.manifest.default_locale();
        Self {
            themed_project: project.clone(),
            bundle: None,
            theme: None,
            locale: locale.into(),
            conventions: Conventions::new(locale, locale),
            painters,
            expander: Expander::default(),
            is_still: false,
            reduces_motion: false,
            inspected: None,
            project,
        }
    }

    /// Brings `themed_project` in line with the project and the theme. A theme that the project lacks is dropped.
    pub(crate) fn apply_theme(&mut self) {
        self.theme.take_if(|theme| !self.project.manifest.themes.contains_key(theme));
        self.themed_project = self.project.clone();
        if let Some(theme) = &self.theme
            && let Ok(manifest) = themed_manifest(&self.project.manifest, Some(theme))
        {
            self.themed_project.manifest = Arc::new(manifest);
        }
    }

    pub(crate) fn set_locale(&mut self, locale: &str) {
        let spoken =
            if PSEUDO_LOCALES.contains(&locale) { self.project.manifest.default_locale() } else { locale };
        self.conventions = Conventions::new(locale, spoken);
        self.locale = locale.into();
    }

    pub(crate) fn tokens(&self) -> Tokens<'_> {
        Tokens::of(&self.project.manifest, self.theme.as_deref())
    }

    /// `before` is what the element read the last time.
    pub(crate) fn reader<'a>(
        &'a self,
        data: &'a DataStore,
        item: Option<&'a Item>,
        before: &'a [Arc<str>],
    ) -> Reader<'a> {
        Reader::new(data, item, (&self.locale, self.theme.as_deref().unwrap_or_default()), before)
    }

    pub(crate) fn formatter<'a, 'b>(&'a self, reader: &'a mut Reader<'b>) -> MessageFormatter<'a, 'b> {
        MessageFormatter::new(&self.project, self.tokens(), &self.locale, &self.conventions, reader)
    }
}
