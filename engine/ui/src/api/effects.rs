//! Text that appears letter by letter, bursts of particles, and sounds.

use quoin_formats::{Bytes, Trigger, internal::sound_file};

use crate::{
    error::Error,
    event::{Event, Signal},
    handle::ElementId,
    passes::typing,
    ui::Ui,
};

impl Ui {
    fn typing_in(&self, top: ElementId) -> impl Iterator<Item = ElementId> {
        let is_inside = move |text: &ElementId| self.lineage(*text).any(|holder| holder == top);
        let is_shown = |text: &ElementId| self.tree.resolve(*text).is_some_and(|node| self.tree[node].shown);
        self.tree.listeners.typing.iter().copied().filter(is_inside).filter(is_shown)
    }

    /// Whether a text in an element, or inside it, has letters still to appear.
    pub fn is_typing(&self, element: ElementId) -> bool {
        self.typing_in(element).next().is_some()
    }

    /// Shows the rest of each such text, and returns whether there was any.
    pub fn skip_typing(&mut self, element: ElementId) -> bool {
        let texts: Vec<_> = self.typing_in(element).collect();
        for text in &texts {
            typing::finish(&mut self.tree, text.node);
        }
        for text in &texts {
            self.fire(*text, Trigger::Typed);
        }
        !texts.is_empty()
    }

    /// Has an emitter give off its `burst`.
    pub fn burst(&mut self, emitter: ElementId) -> Result<(), Error> {
        let id = self.element(emitter)?.id.clone();
        self.signal(emitter, Signal::Burst)
            .then_some(())
            .ok_or_else(|| Error::Invalid(format!("{id:?} is no emitter of particles")))
    }

    /// Gives the game an [`Event::Sound`] from an element.
    pub fn request_sound(&mut self, element: ElementId, name: &str) -> Result<(), Error> {
        let source = self.tree.source(self.node(element)?);
        self.events.push(Event::Sound { name: self.content.sound_named(name), source });
        Ok(())
    }

    /// The path and the contents of a sound's WAV or Ogg file, if it has one.
    pub fn sound_file(&self, name: &str) -> Option<(&str, &Bytes)> {
        sound_file(&self.content.project, name)
    }
}
