//! The one record of what bindings, states and animations have written over an element.
//!
//! A node's element is always the element *beneath*, with each override written over it in turn. So the latest write
//! wins, and an override that lets go uncovers what lay under it, even if that was unset. What the game or a widget
//! sets goes to the element beneath.

use std::sync::Arc;

use quoin_formats::{
    Effects, Element,
    internal::{Invalidation, PropertyError, PropertyPath, PropertyValue, scaled_effects},
};
use smallvec::SmallVec;

use super::Tree;
use crate::handle::NodeId;

/// What wrote an override.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Binding,
    State,
    /// An animation whose last value stays.
    Animation,
    /// An animation that lets go in the end: one that comes back to the value that it started from, or an exit.
    ReturningAnimation,
}

impl Source {
    pub(crate) fn is_animation(self) -> bool {
        matches!(self, Self::Animation | Self::ReturningAnimation)
    }
}

pub(crate) struct Override {
    pub path: PropertyPath,
    pub source: Source,
    pub value: PropertyValue,
    /// The serial number of the track that moves the value, or 0. A track whose override is gone has stopped.
    pub track: u64,
    /// On a track of the font's size: the text's effects, and the size that they were made for. They grow with the
    /// text, so that one distance field serves every size.
    pub effects: Option<Box<(Effects, f32)>>,
}

impl Override {
    pub(crate) fn new(path: PropertyPath, source: Source, value: PropertyValue) -> Self {
        Self { path, source, value, track: 0, effects: None }
    }

    /// Returns whether that was a change.
    #[inline]
    fn write_to(&self, element: &mut Element) -> Result<bool, PropertyError> {
        let is_change = self.path.write(element, &self.value)?;
        if let (Some((effects, size)), PropertyValue::Number(now)) = (self.effects.as_deref(), &self.value) {
            element.font.effects = Some(Box::new(scaled_effects(effects, *now as f32 / size)));
        }
        Ok(is_change)
    }
}

#[derive(Default)]
pub(crate) struct Overrides {
    /// `None` while there are no overrides, since the node's element is then the one beneath.
    pub(super) beneath: Option<Arc<Element>>,
    /// From the earliest write to the latest.
    list: SmallVec<[Override; 1]>,
}

impl Overrides {
    /// The element that all the overrides but some make. One that no longer suits what it lies on is passed over.
    fn compose(&self, is_left_out: impl Fn(&Override) -> bool) -> Option<Arc<Element>> {
        let mut element = self.beneath.clone()?;
        for over in self.list.iter().filter(|over| !is_left_out(over)) {
            _ = over.write_to(Arc::make_mut(&mut element));
        }
        Some(element)
    }
}

/// Whether the tree has to compare the element before and after a write, as [`Tree::write`] does.
fn moves_others(invalidation: Invalidation) -> bool {
    matches!(invalidation, Invalidation::Layout | Invalidation::Visibility)
}

impl Tree {
    pub(crate) fn overrides(&self, node: NodeId) -> &[Override] {
        self[node].state.as_ref().map_or(&[], |state| &state.overrides.list)
    }

    /// What a node's element would be if some of its overrides let go.
    pub(crate) fn element_without(
        &self,
        node: NodeId,
        is_left_out: impl Fn(&Override) -> bool,
    ) -> Arc<Element> {
        let composed = self[node].state.as_ref().and_then(|state| state.overrides.compose(is_left_out));
        composed.unwrap_or_else(|| self[node].element.whole().clone())
    }

    /// Writes an override over all others, in place of the one that its source had at its path. A value that the
    /// property refuses changes nothing.
    pub(crate) fn put_override(&mut self, node: NodeId, over: Override) -> Result<(), PropertyError> {
        let beneath = self.overrides(node).is_empty().then(|| self[node].element.whole().clone());
        let invalidation = over.path.property().invalidates;
        self[node].state_mut();
        self.write(node, invalidation, |element| over.write_to(element))?;

        let overrides = &mut self[node].state_mut().overrides;
        let is_replaced = |other: &Override| other.source == over.source && other.path == over.path;
        match overrides.list.last_mut() {
            Some(last) if is_replaced(last) => *last = over,
            _ => {
                overrides.list.retain(|other| !is_replaced(other));
                overrides.list.push(over);
            }
        }
        if beneath.is_some() {
            overrides.beneath = beneath;
        }
        Ok(())
    }

    /// Moves the latest override under those of states and animations.
    pub(crate) fn sink_latest_override(&mut self, node: NodeId) {
        let list = &mut self[node].state_mut().overrides.list;
        if let Some(first) = list.iter().position(|over| over.source != Source::Binding) {
            list[first..].rotate_right(1);
            self.recompose(node);
        }
    }

    /// Gives the override that lies over all others a new value. One that the property refuses changes nothing.
    #[inline]
    pub(crate) fn change_latest_override(
        &mut self,
        node: NodeId,
        value: PropertyValue,
    ) -> Result<(), PropertyError> {
        let own = &mut self[node];
        let Some(over) = own.state.as_mut().and_then(|state| state.overrides.list.last_mut()) else {
            return Ok(());
        };
        let invalidation = over.path.property().invalidates;
        if moves_others(invalidation) {
            let over = Override::new(over.path.clone(), over.source, value);
            return self.put_override(node, over);
        }
        let is_change = over.path.write(own.element.make_mut(), &value)?;
        over.value = value;
        if is_change {
            self.invalidate(node, invalidation);
        }
        Ok(())
    }

    /// Gives the override of a track its next value, and returns whether the track still has one.
    #[inline]
    pub(crate) fn move_override(&mut self, node: NodeId, track: u64, value: PropertyValue) -> bool {
        let own = &mut self[node];
        let Some(state) = &mut own.state else { return false };
        let list = &mut state.overrides.list;
        let Some(index) = list.iter().position(|over| over.track == track) else { return false };
        if list[index].value == value {
            return true;
        }
        list[index].value = value;
        let (over, later) = (&list[index], &list[index + 1..]);
        let invalidation = over.path.property().invalidates;
        if later.iter().any(|other| other.path.overlaps(&over.path)) {
            self.recompose(node);
        } else if moves_others(invalidation) {
            let (path, value) = (over.path.clone(), over.value.clone());
            _ = self.write(node, invalidation, |element| path.write(element, &value));
        } else if over.write_to(own.element.make_mut()) == Ok(true) {
            self.invalidate(node, invalidation);
        }
        true
    }

    /// Removes some overrides, and shows what was beneath them.
    pub(crate) fn release_overrides(&mut self, node: NodeId, is_released: impl Fn(&Override) -> bool) {
        if self.overrides(node).iter().any(&is_released) {
            self[node].state_mut().overrides.list.retain(|over| !is_released(over));
            self.recompose(node);
        }
    }

    /// Removes some overrides, and leaves their values in place as if the game had set them.
    pub(crate) fn commit_overrides(&mut self, node: NodeId, is_committed: impl Fn(&Override) -> bool) {
        if !self.overrides(node).iter().any(&is_committed) {
            return;
        }
        let Overrides { beneath: Some(beneath), list } = &mut self[node].state_mut().overrides else {
            return;
        };
        for over in std::mem::take(list) {
            if is_committed(&over) {
                _ = over.write_to(Arc::make_mut(beneath));
                list.retain(|earlier| !earlier.path.overlaps(&over.path));
            } else {
                list.push(over);
            }
        }
        self.recompose(node);
    }

    /// Makes what the game or a widget has just written at some paths last: it goes to the element beneath, and the
    /// bindings and states that lay there let go. An animation goes on, and writes again in the next frame.
    pub(crate) fn keep_beneath(&mut self, node: NodeId, paths: &[PropertyPath]) {
        let own = &mut self[node];
        let Some(Overrides { beneath: Some(beneath), list }) =
            own.state.as_mut().map(|state| &mut state.overrides)
        else {
            return;
        };
        for path in paths {
            path.copy(&own.element, Arc::make_mut(beneath));
        }
        let is_covered = |over: &Override| paths.iter().any(|path| path.overlaps(&over.path));
        if list.iter().any(|over| is_covered(over) && !over.source.is_animation()) {
            self.release_overrides(node, |over| is_covered(over) && !over.source.is_animation());
        }
    }

    /// Gives a node the element that the game or a widget has made of its present one, by writing at some paths.
    pub(crate) fn replace_element(&mut self, node: NodeId, new: Element, written: &[PropertyPath]) {
        let old = self[node].element.replace(Arc::new(new));
        self.note_differences(node, &old);
        self.keep_beneath(node, written);
    }

    /// Puts the document's new version of an element beneath a node's overrides.
    pub(super) fn set_beneath(&mut self, node: NodeId, element: &Arc<Element>) {
        let own = &mut self[node];
        let old = std::mem::replace(&mut own.element, super::NodeElement::new(element.clone()));
        if let Some(overrides) = own.state.as_mut().map(|state| &mut state.overrides)
            && let Some(beneath) = &mut overrides.beneath
        {
            *beneath = element.clone();
            own.element.replace(overrides.compose(|_| false).unwrap_or_else(|| element.clone()));
        }
        self.note_differences(node, old.whole());
    }

    /// Makes a node's element anew, from the one beneath and the overrides.
    fn recompose(&mut self, node: NodeId) {
        let overrides = &mut self[node].state_mut().overrides;
        let Some(element) = overrides.compose(|_| false) else { return };
        if overrides.list.is_empty() {
            *overrides = Overrides::default();
        }
        let old = self[node].element.replace(element);
        self.note_differences(node, &old);
    }
}
