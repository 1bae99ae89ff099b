use std::{any::Any, sync::Arc};

use quoin_formats::{DrawnPart, Element, Look, Project, Sides, Text};
use quoin_text::Paragraph;

use crate::{
    Interaction, Rule,
    problem::Fault,
    resources::Resources,
    tree::{Node, Status, corners},
    view::View,
    words::Words,
};

/// The parts of a node that a painter works with.
pub(crate) struct Subject<'a> {
    element: &'a Element,
    pub(super) paragraph: &'a mut Option<Arc<Paragraph>>,
    look: Option<&'a Look>,
    pub(super) words: Option<&'a Words>,
    placeholder: Option<&'a Words>,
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
            words: None,
            placeholder: None,
            status,
            memory: None,
            is_mirrored: false,
        }
    }
}

impl Node {
    pub(crate) fn subject(&mut self, at_rest: bool) -> Subject<'_> {
        let bare =
            Subject { is_mirrored: self.is_mirrored, ..Subject::bare(&self.element, &mut self.paragraph) };
        let Some(live) = self.live.as_deref_mut() else { return bare };
        Subject {
            look: if at_rest { live.resting.as_deref() } else { live.look.as_deref() },
            words: live.words.as_ref(),
            placeholder: live.placeholder.as_ref(),
            status: if at_rest { Status::default() } else { live.status },
            memory: live.memory.as_deref_mut(),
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
    faults: &'a mut Vec<Fault>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(
        subject: Subject<'a>,
        view: &'a View,
        project: &'a Project,
        resources: &'a mut Resources,
        faults: &'a mut Vec<Fault>,
    ) -> Self {
        Self { subject, view, project, resources, centers_text: false, faults }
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
        said(self.subject.words, self.element().text.as_ref())
    }

    /// The same for its widget's placeholder.
    pub fn placeholder(&self) -> Option<&'a str> {
        said(self.subject.placeholder, self.element().widget.placeholder.as_ref())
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

/// Only a text that needed work has words.
fn said<'a>(words: Option<&'a Words>, text: Option<&'a Text>) -> Option<&'a str> {
    match (words, text) {
        (Some(words), _) => Some(&words.text),
        (None, Some(Text::Literal(text))) => Some(text),
        (None, _) => None,
    }
}

impl Node {
    pub(crate) fn text(&self) -> Option<&str> {
        said(self.live.as_ref().and_then(|live| live.words.as_ref()), self.element.text.as_ref())
    }
}
