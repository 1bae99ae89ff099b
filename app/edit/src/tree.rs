//! Adding, deleting, copying and moving elements.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use quoin_formats::{
    Anchor, Edge, Element, Project, Visibility,
    internal::{Tokens, element_keeping_unknown, is_unset, limits, release_tokens, retarget},
};
use serde_json::{Value, json};

use crate::{
    EditError, Slot,
    draft::{Draft, change_where},
    geometry,
    names::unnumbered,
    tabs, variants,
};

pub(crate) fn add(draft: &mut Draft<'_>, slot: &Slot, elements: Vec<Value>) -> Result<(), EditError> {
    let manifest = draft.state.project.manifest.clone();
    let tokens = Tokens::of(&manifest, None);
    // They have one holder, so that references among them follow their new ids.
    let holder = json!({ "id": "the added elements", "children": elements });
    let mut holder = Arc::new(element_keeping_unknown(holder, tokens).map_err(EditError::NotAnElement)?);
    // What is pasted from another project may be bound to tokens that this one lacks.
    change_where(&mut holder, &|element| !element.bind.is_empty(), &mut |element| {
        release_tokens(element, tokens)
    });
    let mut new_ids = NewIds::default();
    let mut elements = Arc::unwrap_or_clone(with_new_ids(draft, holder, &mut new_ids)).children;
    if let Some(conditions) = draft.before.conditions_of(&slot.parent) {
        elements.iter_mut().for_each(|element| variants::show_only_in(Arc::make_mut(element), &conditions));
    }
    if draft.before.holds_a_flow(&slot.parent) {
        for element in elements.iter_mut().map(Arc::make_mut) {
            element.layout.x = 0.0;
            element.layout.y = 0.0;
        }
    }
    draft.state.selection = elements.iter().map(|element| element.id.clone()).collect();
    insert(draft, slot, elements.clone())?;
    tabs::set_apart(draft, &elements, &mut new_ids)
}

pub(crate) fn duplicate(draft: &mut Draft<'_>, ids: &[String], by: [f32; 2]) -> Result<(), EditError> {
    let outline = draft.before.outline();
    let mut new_ids = NewIds::default();
    let mut copies = Vec::new();
    draft.state.duplicates.clear();
    // From the last, so that the indices of the others hold.
    for id in outline.removable(ids).iter().rev() {
        let (Some(parent), Some(row)) = (outline.parent(id), outline.row(id)) else { continue };
        let mut copy = with_new_ids(draft, parent.children[row.index].clone(), &mut new_ids);
        let rect = draft.rect(id);
        geometry::place(
            &mut Arc::make_mut(&mut copy).layout,
            draft.before.flows(id),
            rect,
            geometry::moved(rect, by),
        );
        draft.state.duplicates.insert(0, [id.clone(), copy.id.clone()]);
        insert(draft, &Slot { parent: parent.id.clone(), index: row.index + 1 }, vec![copy.clone()])?;
        copies.push(copy);
    }
    draft.state.selection = draft.state.duplicates.iter().map(|[_, copy]| copy.clone()).collect();
    tabs::set_apart(draft, &copies, &mut new_ids)
}

pub(crate) fn delete(draft: &mut Draft<'_>, ids: &[String]) -> Result<(), EditError> {
    let outline = draft.before.outline();
    let only_hides = |id: &String| outline.is_inner(id) || variants::shows_elsewhere(draft.before, id);
    let (hidden, ids): (Vec<_>, Vec<_>) = outline.outermost(ids).into_iter().partition(only_hides);
    for id in &hidden {
        draft.set(id, |element| element.visibility = Visibility::Collapsed)?;
    }
    take_out(draft, &ids)?;
    let rows = ids.iter().filter_map(|id| Some(&outline.rows()[outline.position(id)?..outline.row(id)?.end]));
    forget(draft, &rows.flatten().map(|row| row.id.as_str()).collect())
}

/// What was anchored to an element that is gone is anchored to its own parent instead, and stays put. Its tracks go,
/// and a component no longer exposes it.
pub(crate) fn forget(draft: &mut Draft<'_>, gone: &HashSet<&str>) -> Result<(), EditError> {
    let outline = draft.before.outline();
    let is_gone = |id: &Option<String>| id.as_deref().is_some_and(|id| gone.contains(id));
    let Some(root) = outline.root() else { return Ok(()) };
    for element in root.descendants().filter(|element| !gone.contains(&*element.id)) {
        let id = &element.id;
        for edge in Edge::ALL {
            if element.layout.anchor(edge).is_some_and(|anchor| is_gone(&anchor.to)) {
                let rect = draft.rect(id);
                let parent = outline.lineage(id).skip(1).find(|row| !gone.contains(&*row.id));
                let parent = parent.map_or(rect, |parent| draft.rect(&parent.id));
                geometry::tie(
                    &mut draft.element(id)?.layout,
                    edge,
                    Some((Anchor::default(), parent)),
                    rect,
                    parent,
                );
            }
        }
        if element
            .animations
            .values()
            .flat_map(|animation| &animation.tracks)
            .any(|track| is_gone(&track.element))
        {
            for animation in draft.element(id)?.animations.values_mut() {
                animation.tracks.retain(|track| !is_gone(&track.element));
            }
        }
        if !is_unset(&element.exposes) {
            let exposes = &mut *draft.element(id)?.exposes;
            exposes.slots.retain(|slot| !gone.contains(&**slot));
            exposes.properties.retain(|_, targets| {
                targets.retain(|target| !gone.contains(&*target.element));
                !targets.is_empty()
            });
        }
    }
    Ok(())
}

pub(crate) fn relocate(
    draft: &mut Draft<'_>,
    ids: &[String],
    slot: Slot,
    by: [f32; 2],
) -> Result<(), EditError> {
    let outline = draft.before.outline();
    let ids = outline.removable(ids);
    if ids.iter().any(|id| outline.is_within(&slot.parent, id)) {
        return Err(EditError::MovedIntoItself);
    }
    let is_sibling = |id: &str| outline.parent(id).is_some_and(|parent| parent.id == slot.parent);
    let is_earlier =
        |id: &&String| is_sibling(id) && outline.row(id).is_some_and(|row| row.index < slot.index);
    let index = slot.index - ids.iter().filter(is_earlier).count();
    let mut elements = take_out(draft, &ids)?;
    for element in elements.iter_mut().filter(|element| !is_sibling(&element.id)) {
        adopt(draft, element, &slot.parent, by);
    }
    insert(draft, &Slot { index, ..slot }, elements)
}

/// Readies an element for another parent. One that was dragged into a flow joins it, whatever its anchors.
pub(crate) fn adopt(draft: &Draft<'_>, element: &mut Arc<Element>, parent: &str, by: [f32; 2]) {
    let old = draft.rect(&element.id);
    let new = geometry::moved(old, by);
    let element = Arc::make_mut(element);
    *element.slot = None;
    let layout = &mut element.layout;
    if draft.before.holds_a_flow(parent) && (!layout.is_anchored() || by != [0.0; 2]) {
        return geometry::join_flow(layout, new);
    }
    let holder = draft.before.holder(parent).map_or(parent, |holder| &holder.id);
    geometry::place(layout, false, old, new);
    geometry::reparent_in_place(layout, new, draft.rect(holder));
}

/// Removes elements, given in tree order, from their parents.
pub(crate) fn take_out(draft: &mut Draft<'_>, ids: &[String]) -> Result<Vec<Arc<Element>>, EditError> {
    let outline = draft.before.outline();
    let mut taken = Vec::new();
    for id in ids.iter().rev() {
        let (Some(parent), Some(row)) = (outline.parent(id), outline.row(id)) else { continue };
        taken.push(draft.element(&parent.id)?.children.remove(row.index));
    }
    taken.reverse();
    Ok(taken)
}

/// Fails if elements with so many levels above them would nest deeper than a file may.
pub(crate) fn check_depth(above: usize, elements: &[Arc<Element>]) -> Result<(), EditError> {
    fn levels(element: &Arc<Element>) -> usize {
        1 + element.children.iter().map(levels).max().unwrap_or(0)
    }
    let depth = above + elements.iter().map(levels).max().unwrap_or(0);
    if depth > limits::NESTING {
        return Err(EditError::TooDeep(depth));
    }
    Ok(())
}

/// Fails if the edit's component would come to hold itself through these elements.
pub(crate) fn check_no_circle(draft: &Draft<'_>, elements: &[Arc<Element>]) -> Result<(), EditError> {
    if let Some(name) = draft.component()
        && elements.iter().any(|element| holds_instance(&draft.state.project, element, name))
    {
        return Err(EditError::HoldsItself);
    }
    Ok(())
}

pub(crate) fn insert(
    draft: &mut Draft<'_>,
    slot: &Slot,
    elements: Vec<Arc<Element>>,
) -> Result<(), EditError> {
    // A button has its kind's style only while it is empty, so that becomes its own.
    let parent = draft
        .before
        .outline()
        .element(&slot.parent)
        .filter(|parent| parent.style.is_none() && parent.instance.is_none());
    if let Some(parent) =
        parent.filter(|parent| parent.kind() == "button" && !draft.before.outline().is_inner(&parent.id))
        && let Some(style) = crate::kinds::style_of(draft.before.project(), parent)
    {
        draft.element(&slot.parent)?.style = Some(style);
    }
    check_depth(draft.before.outline().lineage(&slot.parent).count(), &elements)?;
    check_no_circle(draft, &elements)?;
    let children = &mut draft.element(&slot.parent)?.children;
    let index = slot.index.min(children.len());
    children.splice(index..index, elements);
    Ok(())
}

/// The ids that one edit has given out.
#[derive(Default)]
pub(crate) struct NewIds {
    taken: HashSet<String>,
    /// The last number that was tried after each stem, so that many alike do not each count from the start.
    numbers: HashMap<String, usize>,
}

impl NewIds {
    /// `wanted`, or else the first with a number after it, that is neither on the screen nor given out.
    pub(crate) fn claim(&mut self, draft: &Draft<'_>, wanted: &str) -> String {
        let stem = unnumbered(wanted);
        let mut id = wanted.to_owned();
        while self.taken.contains(&id) || draft.before.outline().position(&id).is_some() {
            let number = self.numbers.entry(stem.to_owned()).or_insert(1);
            *number += 1;
            id = format!("{stem}_{number}");
        }
        self.taken.insert(id.clone());
        id
    }
}

/// A copy with ids of its own. References within it follow.
pub(crate) fn with_new_ids(draft: &Draft<'_>, mut root: Arc<Element>, ids: &mut NewIds) -> Arc<Element> {
    let new_ids: HashMap<_, _> =
        root.descendants().map(|element| (element.id.clone(), ids.claim(draft, &element.id))).collect();
    change_where(&mut root, &|_| true, &mut |element| {
        element.id.clone_from(&new_ids[&element.id]);
        retarget(element, &mut |id| {
            let first = id.split('/').next().unwrap_or_default().to_owned();
            if let Some(new) = new_ids.get(&first) {
                id.replace_range(..first.len(), new);
            }
        });
    });
    root
}

/// Whether a tree holds an instance of a component, itself or through others.
fn holds_instance(project: &Project, root: &Element, name: &str) -> bool {
    // Components may hold one another many times over, or in a circle.
    let mut pending = vec![root];
    let mut seen = HashSet::new();
    while let Some(tree) = pending.pop() {
        for instance in tree.descendants().filter_map(|element| element.instance.as_deref()) {
            if seen.insert(instance.of.as_str()) {
                pending.extend(project.components.get(&instance.of).map(Arc::as_ref));
            }
        }
    }
    seen.contains(name)
}
