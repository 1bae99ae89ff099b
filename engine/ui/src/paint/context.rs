use std::sync::Arc;

use quoin_formats::{Color, Element, Part, Project, Sides, Style, Text};
use quoin_text::Paragraph;

use crate::{
    Rule,
    problem::{Fault, no_such},
    resources::Resources,
    view::View,
};

/// An element, and what a painter needs to know to measure it.
pub struct Context<'a> {
    element: &'a Element,
    style: Option<&'a Style>,
    states: &'static [&'static str],
    pub(super) view: &'a View,
    pub(super) project: &'a Project,
    pub(super) paragraph: &'a mut Option<Arc<Paragraph>>,
    pub(super) resources: &'a mut Resources,
    faults: &'a mut Vec<Fault>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(
        element: &'a Element,
        paragraph: &'a mut Option<Arc<Paragraph>>,
        states: &'static [&'static str],
        view: &'a View,
        project: &'a Project,
        resources: &'a mut Resources,
        faults: &'a mut Vec<Fault>,
    ) -> Self {
        let style = element.style.as_ref().and_then(|name| {
            let style = project.styles.get(name).map(Arc::as_ref);
            if style.is_none() {
                faults.push((Rule::Style, no_such("style", name, project.styles.keys().map(String::as_str))));
            }
            style
        });
        Self { element, style, states, view, project, paragraph, resources, faults }
    }

    /// The element.
    pub fn element(&self) -> &'a Element {
        self.element
    }

    /// What the element's style draws in its present state, back to front, each with its layer's tint.
    pub fn parts(&self) -> impl Iterator<Item = (&'a Part, Color)> + use<'a> {
        let states = self.states;
        self.style.into_iter().flat_map(move |style| style.parts(states))
    }

    /// Real pixels for each unit of the element's space.
    pub fn pixel_ratio(&self) -> f32 {
        self.view.pixel_ratio
    }

    /// Padding or an inset in the element's space, which differs where the project's scaling stretches.
    pub fn sides(&self, sides: Sides) -> Sides {
        self.view.stretched(sides)
    }

    /// What the element says in the current locale. A missing string shows the default locale's, or
    /// else its key.
    pub fn text(&mut self) -> Option<&'a str> {
        let (text, is_missing) =
            self.element.text.as_ref().map(|text| self.resources.translate(self.project, text))?;
        if let (true, Some(Text::Key(key))) = (is_missing, &self.element.text) {
            let cause = format!("strings.csv has no text for {:?} in {:?}", key.key, self.resources.locale);
            self.report(Rule::MissingString, cause);
        }
        Some(text)
    }

    /// An image's size in pixels, unless it is missing or broken.
    pub fn image_size(&mut self, file: &str) -> Option<[f32; 2]> {
        let size = self.resources.images.size(self.project, file);
        size.map(|size| size.map(|side| side as f32)).map_err(|cause| self.report(Rule::Image, cause)).ok()
    }

    /// Lists a problem for the element: something that it asks for and will not get.
    pub fn warn(&mut self, cause: impl Into<String>) {
        self.report(Rule::Look, cause.into());
    }

    pub(crate) fn report(&mut self, rule: Rule, cause: String) {
        if !self.faults.iter().any(|fault| fault.0 == rule && fault.1 == cause) {
            self.faults.push((rule, cause));
        }
    }
}

impl Resources {
    /// The words to show, and whether they stand in for missing ones.
    pub(crate) fn translate<'a>(&self, project: &'a Project, text: &'a Text) -> (&'a str, bool) {
        match text {
            Text::Literal(words) => (words, false),
            Text::Key(key) => match project.strings.get(&key.key, &self.locale) {
                Some(words) => (words, false),
                None => (
                    project.strings.get(&key.key, project.manifest.default_locale()).unwrap_or(&key.key),
                    true,
                ),
            },
        }
    }
}
