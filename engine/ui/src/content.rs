//! What a UI shows: the project, in a theme and a locale, and the painters of its kinds of element.

use std::{collections::BTreeMap, sync::Arc};

use quoin_formats::{
    Bundle, Bytes, FontSource, Project, Style,
    internal::{Expander, Tokens, themed_manifest},
};

use crate::{
    data::{DataStore, Item, Reader},
    handle::ElementId,
    messages::{Conventions, MessageFormatter, PSEUDO_LOCALES},
    painter::Painters,
};

/// A font that the game has added: its group, and the paths of its file and then of any pages.
#[derive(Clone)]
pub(crate) struct AddedFont {
    pub group: String,
    pub paths: Vec<String>,
}

/// What the game has added to the project. It outlasts a reload.
#[derive(Clone, Default)]
pub(crate) struct Additions {
    pub files: BTreeMap<String, Bytes>,
    pub fonts: Vec<AddedFont>,
    /// `None` for one that it has removed.
    pub styles: BTreeMap<String, Option<Arc<Style>>>,
}

impl Additions {
    /// The first file is the font, and any others are its pages.
    pub(crate) fn add_font<'a>(&mut self, group: &str, files: impl IntoIterator<Item = (&'a str, Bytes)>) {
        let mut paths = Vec::new();
        for (path, bytes) in files {
            self.files.insert(path.to_owned(), bytes);
            paths.push(path.to_owned());
        }
        if let Some(file) = paths.first() {
            self.fonts.retain(|font| (font.group.as_str(), &font.paths[0]) != (group, file));
            self.fonts.push(AddedFont { group: group.to_owned(), paths });
        }
    }

    pub(crate) fn applied_to(&self, shipped: &Project) -> Project {
        let mut project = shipped.clone();
        for (path, bytes) in &self.files {
            Arc::make_mut(&mut project.assets).insert(path.clone(), bytes.clone());
        }
        for font in &self.fonts {
            let group = Arc::make_mut(&mut project.manifest).fonts.entry(font.group.clone()).or_default();
            group.files.push(FontSource::File(font.paths[0].clone()));
        }
        for (name, style) in &self.styles {
            match style {
                Some(style) => project.styles.insert(name.clone(), style.clone()),
                None => project.styles.remove(name),
            };
        }
        project
    }
}

/// States and variants that a tool shows, whatever the player and the data say.
#[derive(Clone, Debug, PartialEq)]
pub struct Assumed {
    /// The control that is in the states, or the element that offers the variants. `None` is for every one.
    pub at: Option<ElementId>,
    /// As a key of `when` spells them.
    pub conditions: String,
}

pub(crate) struct Content {
    pub project: Project,
    /// The same without the files, fonts and styles that the game has added.
    pub shipped: Project,
    pub additions: Additions,
    /// What the project came in, for telling what a reload changes.
    pub bundle: Option<Bundle>,
    /// Those that lie over it, by name, from the bottom up.
    pub added_bundles: Vec<(String, Bundle)>,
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
    pub assumed: Vec<Assumed>,
}

impl Content {
    pub(crate) fn new(project: Project, painters: Painters) -> Self {
        let locale = project.manifest.default_locale();
        Self {
            themed_project: project.clone(),
            shipped: project.clone(),
            additions: Additions::default(),
            bundle: None,
            added_bundles: Vec::new(),
            theme: None,
            locale: locale.into(),
            conventions: Conventions::new(locale, locale),
            painters,
            expander: Expander::default(),
            is_still: false,
            reduces_motion: false,
            inspected: None,
            assumed: Vec::new(),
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

    /// The sound that a name asks for, which as a token depends on the theme.
    pub(crate) fn sound_named(&self, name: &str) -> String {
        let value = name.strip_prefix('$').and_then(|token| self.tokens().get(token).ok());
        value.as_ref().and_then(|value| value.as_str()).unwrap_or(name).to_owned()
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
