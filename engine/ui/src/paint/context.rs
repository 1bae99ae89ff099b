use std::{any::Any, sync::Arc};

use quoin_formats::{
    DrawnPart, Element, Project, Sides, Text,
    internal::{Look, Shown},
};
use quoin_text::internal::Paragraph;

use crate::{
    messages::FormattedText,
    problem::Cause,
    resources::Resources,
    tree::{Interaction, Node, Status, corners},
    view::View,
};

/// The parts of a node that a painter works with.
pub(crate) struct Subject<'a> {
    element: &'a Element,
    pub(super) paragraph: &'a mut Option<Arc<Paragraph>>,
    look: Option<&'a Look>,
    text: Option<&'a str>,
    pub(super) formatted: Option<&'a FormattedText>,
    placeholder: Option<&'a FormattedText>,
    /// The bytes of its text that have appeared, while that does so letter by letter.
    pub(super) typed: Option<usize>,
    status: Status,
    memory: Option<&'a mut (dyn Any + Send + 'static)>,
    is_mirrored: bool,
}

impl<'a> Subject<'a> {
    pub(crate) fn bare(element: &'a Element, paragraph: &'a mut Option<Arc<Paragraph>>) -> Self {
        let status = Status::default();
        Self {
            element,
            paragraph,
            look: None,
            text: None,
            formatted: None,
            placeholder: None,
            typed: None,
            status,
            memory: None,
            is_mirrored: false,
        }
    }

    /// `at_rest` gives the look that it has while nothing points at it.
    #[inline]
    pub(crate) fn of(node: &'a mut Node, at_rest: bool) -> Self {
        let text = node.element.literal_text();
        let bare =
            Self { text, is_mirrored: node.is_mirrored, ..Self::bare(&node.element, &mut node.paragraph) };
        let Some(state) = node.state.as_deref_mut() else { return bare };
        Self {
            look: if at_rest { state.resting.as_deref() } else { state.look.as_deref() },
            text: state.text.as_ref().map_or(text, |formatted| Some(&formatted.text)),
            formatted: state.text.as_ref(),
            placeholder: state.placeholder.as_deref(),
            typed: state.extras.as_ref().and_then(|extras| Some(extras.typing.as_ref()?.shown)),
            status: if at_rest { Status::default() } else { state.status },
            memory: state.memory.as_deref_mut(),
            ..bare
        }
    }
}

/// An element, and what a painter needs to know to measure it.
pub struct Context<'a> {
    pub(super) subject: Subject<'a>,
    pub(super) view: &'a View,
    pub(super) project: &'a Project,
    pub(super) resources: &'a mut Resources,
    pub(super) centers_text: bool,
    causes: &'a mut Vec<Cause>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(
        subject: Subject<'a>,
        view: &'a View,
        project: &'a Project,
        resources: &'a mut Resources,
        causes: &'a mut Vec<Cause>,
    ) -> Self {
        Self { subject, view, project, resources, centers_text: false, causes }
    }

    /// The element, with what bindings, states and animations have written to it.
    pub fn element(&self) -> &'a Element {
        self.subject.element
    }

    /// What the element's style draws in its present states, back to front.
    pub fn parts(&self) -> &'a [DrawnPart] {
        self.subject.look.map_or(&[], |look| &look.parts)
    }

    /// What the player is doing to the element, or to the control that it lies in.
    pub fn interaction(&self) -> Interaction {
        self.subject.status.interaction
    }

    /// Whether the same has the focus, and shows it.
    pub fn is_focused(&self) -> bool {
        self.subject.status.is_focused
    }

    /// Whether left and right swap inside the element.
    pub fn is_mirrored(&self) -> bool {
        self.subject.is_mirrored
    }

    /// What the painter keeps with the element, once [`Ui::memory`](crate::Ui::memory) has made it.
    pub fn memory<T: Any>(&mut self) -> Option<&mut T> {
        self.subject.memory.as_mut()?.downcast_mut()
    }

    /// Real pixels for each unit of the element's space.
    pub fn pixel_ratio(&self) -> f32 {
        self.view.pixel_ratio
    }

    /// Padding or an inset in the element's space, which differs where that is mirrored or stretched.
    pub fn sides(&self, sides: Sides) -> Sides {
        let Sides([top, right, bottom, left]) = self.view.stretched(sides);
        Sides(if self.is_mirrored() { [top, left, bottom, right] } else { [top, right, bottom, left] })
    }

    /// The same for the radii of corners.
    pub fn corners(&self, radius: Sides) -> Sides {
        corners(radius, self.is_mirrored())
    }

    /// What the element says: translated, with its values filled in, and without markup.
    pub fn text(&self) -> Option<&'a str> {
        self.subject.text
    }

    /// The same for its widget's placeholder.
    pub fn placeholder(&self) -> Option<&'a str> {
        match (self.subject.placeholder, &self.element().widget.placeholder) {
            (Some(formatted), _) => Some(&formatted.text),
            (None, Some(Text::Literal(text))) => Some(text),
            (None, _) => None,
        }
    }

    /// An image's own size in the element's space, unless it is missing or broken. A flipbook has that of its first frame.
    pub fn image_size(&mut self, file: &str) -> Option<[f32; 2]> {
        self.shown_image(file).map(|shown| shown.frames[0].cut.whole.map(|side| side as f32 / shown.density))
    }

    /// Whether there is an image, a region or a flipbook of this name. Asking lists no problem.
    pub fn has_image(&mut self, name: &str) -> bool {
        self.resources.images.shown(self.project, &self.resources.locale, name).is_ok()
    }

    /// Whether an image is a region with a nine-slice of its own.
    pub fn has_own_slices(&mut self, file: &str) -> bool {
        self.shown_image(file).is_some_and(|shown| shown.frames[0].slice != Sides::default())
    }

    pub(super) fn shown_image(&mut self, name: &str) -> Option<Arc<Shown>> {
        let shown = self.resources.images.shown(self.project, &self.resources.locale, name);
        shown.map_err(|error| self.report(error.into())).ok()
    }

    /// Lists a problem for the element: something that it asks for and will not get.
    pub fn warn(&mut self, cause: impl Into<String>) {
        self.report(Cause::Warning(cause.into()));
    }

    pub(super) fn report(&mut self, cause: Cause) {
        if !self.causes.contains(&cause) {
            self.causes.push(cause);
        }
    }
}
