//! The references from one element to another, which go by id. Each row of a list renames these, so they are
//! found by their types and not through the table.

use std::{collections::BTreeMap, sync::Arc};

use crate::{Action, Edge, Element, SAFE_AREA, model::if_set};

/// A copy of the tree in which each id, and each reference to one, has gone through `rename`. An element that
/// had no name keeps the last step of its id as one.
#[must_use]
pub fn with_ids_renamed(element: &Element, rename: &dyn Fn(&str) -> String) -> Element {
    let mut copy = element.clone();
    copy.id = rename(&element.id);
    copy.name = Some(element.name().to_owned()).filter(|name| *name != copy.id);
    retarget(&mut copy, &mut |id| *id = rename(id));
    copy.children = element.children.iter().map(|child| Arc::new(with_ids_renamed(child, rename))).collect();
    copy
}

/// Lets `change` at each id that the element's own fields refer to.
pub fn retarget(element: &mut Element, change: &mut dyn FnMut(&mut String)) {
    for edge in Edge::ALL {
        if let Some(mut anchor) = element.layout.anchor(edge).cloned() {
            anchor.to.iter_mut().filter(|to| *to != SAFE_AREA).for_each(&mut *change);
            element.layout.set_anchor(edge, Some(anchor));
        }
    }
    if let Some(focus) = if_set(&mut element.focus) {
        [&mut focus.up, &mut focus.down, &mut focus.left, &mut focus.right]
            .into_iter()
            .flatten()
            .for_each(&mut *change);
    }
    if_set(&mut element.widget).into_iter().flat_map(|widget| &mut widget.page).for_each(&mut *change);
    for action in if_set(&mut element.on).into_iter().flat_map(BTreeMap::values_mut).flatten() {
        if let Action::Show(id)
        | Action::Hide(id)
        | Action::Focus(id)
        | Action::Skip(id)
        | Action::Burst(id) = action
        {
            change(id);
        }
    }
    let animations = if_set(&mut element.animations).into_iter().flat_map(BTreeMap::values_mut);
    animations
        .flat_map(|animation| &mut animation.tracks)
        .flat_map(|track| &mut track.element)
        .for_each(&mut *change);
    if let Some(exposes) = if_set(&mut element.exposes) {
        let targets = exposes.properties.values_mut().flatten().map(|target| &mut target.element);
        targets.chain(&mut exposes.slots).for_each(change);
    }
}
