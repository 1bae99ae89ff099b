//! What a painter asks of the UI while it handles a signal.

use std::any::Any;

use quoin_draw::Rect;
use quoin_formats::{Anchor, Edge, Length, Trigger, make};
use serde_json::{Number, Value};

use crate::{
    data::same_value,
    error::Error,
    event::{Event, Signal},
    graphics::Graphics,
    handle::ElementId,
    paint::{Context, Subject},
    tree::Role,
    ui::Ui,
};

impl Ui {
    /// Sends a signal to an element's painter, and returns whether that took it.
    pub fn signal(&mut self, element: ElementId, signal: Signal<'_>) -> bool {
        let Some(node) = self.tree.resolve(element).filter(|node| !self.tree[*node].is_frozen()) else {
            return false;
        };
        let painter = self.content.painters.get(self.tree[node].element.kind()).cloned();
        painter.is_some_and(|painter| painter.handle(self, element, signal))
    }

    /// Sends a signal to an element, and then to each ancestor, until one takes it.
    pub(crate) fn bubble(&mut self, element: Option<ElementId>, signal: Signal<'_>) -> bool {
        let lineage: Vec<_> = element.into_iter().flat_map(|element| self.lineage(element)).collect();
        lineage.into_iter().any(|element| self.signal(element, signal))
    }

    /// The part that an element plays in input.
    pub fn role_of(&self, element: ElementId) -> Role {
        self.tree.resolve(element).map_or(Role::Plain, |node| self.tree[node].role())
    }

    /// What a painter keeps with an element. It starts as the default, and a value of another type replaces it.
    pub fn memory<T: Any + Send + Default>(&mut self, element: ElementId) -> Result<&mut T, Error> {
        let node = self.node(element)?;
        let memory = &mut self.tree[node].state_mut().memory;
        memory.take_if(|kept| !kept.is::<T>());
        memory.get_or_insert_with(|| Box::new(T::default())).downcast_mut().ok_or(Error::Gone)
    }

    /// Lets a painter measure and set text outside of painting. It is also given the element's size.
    pub fn with_context<T>(
        &mut self,
        element: ElementId,
        work: impl FnOnce(&mut Context<'_>, [f32; 2]) -> T,
    ) -> Result<T, Error> {
        let node = self.node(element)?;
        let size = self.tree[node].layout.local.size;
        let subject = Subject::of(&mut self.tree[node], false);
        let Graphics { view, resources, .. } = &mut self.graphics;
        // Painting finds the same problems, and reports them.
        Ok(work(
            &mut Context::new(subject, view, &self.content.themed_project, resources, &mut Vec::new()),
            size,
        ))
    }

    /// Has an element painted again, after a change to its painter's memory.
    pub fn repaint(&mut self, element: ElementId) {
        self.tree.resolve(element).into_iter().for_each(|node| self.tree.request_paint(node));
    }

    /// Has an element measured and painted again, after a change to its painter's memory that its size depends on.
    pub fn remeasure(&mut self, element: ElementId) {
        if let Some(node) = self.tree.resolve(element) {
            self.tree.request_layout(node);
            self.tree.request_paint(node);
        }
    }

    /// Puts a control in a state such as `Checked`, or with `None` takes it out.
    pub fn set_mark(&mut self, element: ElementId, mark: Option<&'static str>) -> Result<(), Error> {
        let node = self.node(element)?;
        if std::mem::replace(&mut self.tree[node].state_mut().mark, mark) != mark {
            self.tree.request_restyle(node);
        }
        Ok(())
    }

    /// Sets a value as the player's doing: the bound data follows, the game hears of it, and the `change` trigger fires.
    pub fn change_value(&mut self, element: ElementId, value: Value) -> Result<(), Error> {
        self.match_rows();
        if !same_value(&self.element(element)?.value, &value) && !self.tree[element.node].is_frozen() {
            self.set_value(element, value)?;
            self.fire(element, Trigger::Change);
        }
        Ok(())
    }

    /// Asks the host to put text on the clipboard.
    pub fn copy(&mut self, text: String) {
        self.events.push(Event::Copy(text));
    }

    /// Asks the host for a keyboard on the screen.
    pub fn request_keyboard(&mut self, element: ElementId) {
        let Some(node) = self.tree.resolve(element) else { return };
        let (widget, value) = (&self.tree[node].element.widget, &*self.tree[node].element.value);
        let text = match value {
            Value::String(text) if !widget.password => text.clone(),
            Value::Number(number) if !widget.password => self.number_to_edit(number),
            _ => String::new(),
        };
        self.events.push(Event::KeyboardWanted {
            element,
            text,
            is_password: widget.password,
            is_number: widget.number || value.is_number(),
            is_multiline: widget.multiline,
            source: self.tree.source(node),
        });
    }

    /// A number as a field should show it: in full, with the locale's decimal sign and no groups.
    pub fn number_to_edit(&self, number: &Number) -> String {
        self.content.conventions.editable(number)
    }

    /// The number that a player has typed, or has begun to, as the locale writes numbers. `1,5` is one and a half in
    /// German. An empty text is 0.
    pub fn typed_number(&self, text: &str) -> Option<Number> {
        self.content.conventions.read_typed(text)
    }

    /// Has [`Signal::Tick`] sent to an element when the clock next moves.
    pub fn request_tick(&mut self, element: ElementId) {
        if let Some(node) = self.tree.resolve(element)
            && !std::mem::replace(&mut self.tree[node].state_mut().wants_tick, true)
        {
            self.tree.listeners.tick.push(element);
        }
    }

    /// Has [`Signal::LaidOut`] sent to an element each time that layout has run.
    pub fn follow_layout(&mut self, element: ElementId) {
        if let Some(node) = self.tree.resolve(element)
            && !std::mem::replace(&mut self.tree[node].state_mut().follows_layout, true)
        {
            self.tree.listeners.layout.push(element);
        }
    }

    /// Where layout has put an element in its parent, before scrolling and mirroring.
    pub fn local_rect(&self, element: ElementId) -> Result<Rect, Error> {
        Ok(self.tree[self.node(element)?].layout.local)
    }

    /// The room inside an element's padding, in the same terms as its children's [`Self::local_rect`].
    pub fn inner_rect(&self, element: ElementId) -> Result<Rect, Error> {
        let padding = self.graphics.view.stretched(self.element(element)?.layout.padding);
        Ok(Rect { origin: [0.0; 2], ..self.local_rect(element)? }.inset(padding))
    }

    /// Takes an element out of its parent's flow, and puts it here in those terms. A side that is `None` stays as it is designed.
    pub fn put(&mut self, element: ElementId, origin: [f32; 2], size: [Option<f32>; 2]) -> Result<(), Error> {
        if !origin.into_iter().chain(size.into_iter().flatten()).all(f32::is_finite) {
            return Err(Error::Invalid(format!("the place {origin:?} or the size {size:?} is not finite")));
        }
        // A row of a long list lies further down than a file could say, so this is not `edit_layout`.
        let (stretch, mut layout) = (self.graphics.view.stretch, self.element(element)?.layout.clone());
        layout.anchors = None;
        layout
            .set_anchor(Edge::Left, Some(make!(Anchor { offset: origin[0] / stretch, ..Anchor::default() })));
        layout.set_anchor(Edge::Top, Some(make!(Anchor { offset: origin[1], ..Anchor::default() })));
        layout.width = size[0].map_or(layout.width, |width| Length::Pixels(width / stretch));
        layout.height = size[1].map_or(layout.height, Length::Pixels);
        self.put_layout(self.node(element)?, layout);
        Ok(())
    }

    /// Shifts an element's children toward its start and top. That causes no layout and no painting.
    pub fn shift_children(&mut self, element: ElementId, by: [f32; 2]) -> Result<(), Error> {
        let node = self.node(element)?;
        if std::mem::replace(&mut self.tree[node].state_mut().scroll, by) != by {
            self.tree.request_placement_of_children(node);
        }
        Ok(())
    }

    /// Keeps an element where it is while its parent's children are shifted.
    pub fn pin(&mut self, element: ElementId) -> Result<(), Error> {
        let node = self.node(element)?;
        self.tree[node].state_mut().is_pinned = true;
        self.tree.request_placement(node);
        Ok(())
    }
}
