//! Adding, deleting, copying and moving elements.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use quoin_formats::{Anchor, Edge, Element, Layout, Project, Visibility, limits};

use super::{Draft, Edit, Outcome, change_where, geometry, unnumbered};
use crate::editor::trees;

/// A place among an element's children, counted before anything is taken out.
#[derive(Clone, Debug, PartialEq)]
pub struct Slot {
    pub parent: String,
    pub index: usize,
}

/// Adds an element under an id of its own, and selects it.
pub fn add(slot: Slot, mut element: Element) -> Edit {
    Edit::new("Add element", move |draft| {
        if draft.before.holds_a_flow(&slot.parent) {
            (element.layout.x, element.layout.y) = (0.0, 0.0);
        }
        let element = with_new_ids(draft, Arc::new(element), &mut NewIds::default());
        draft.state.selection = vec![element.id.clone()];
        insert(draft, &slot, vec![element])
    })
}

/// Puts a copy after each element, and selects the copies.
pub fn duplicate(ids: &[String]) -> Edit {
    let ids = ids.to_vec();
    Edit::new("Duplicate", move |draft| {
        let (outline, mut new_ids, mut copies) = (draft.before.outline(), NewIds::default(), Vec::new());
        // From the last, so that the indices of the others hold.
        for id in outline.removable(&ids).iter().rev() {
            let (Some(parent), Some(row)) = (outline.parent(id), outline.row(id)) else { continue };
            let copy = with_new_ids(draft, parent.children[row.index].clone(), &mut new_ids);
            copies.insert(0, copy.id.clone());
            insert(draft, &Slot { parent: parent.id.clone(), index: row.index + 1 }, vec![copy])?;
        }
        draft.state.selection = copies;
        Ok(())
    })
}

/// Deletes elements. One that is part of a component is collapsed in its instance instead.
pub fn delete(ids: &[String]) -> Edit {
    let ids = ids.to_vec();
    Edit::new("Delete", move |draft| {
        let outline = draft.before.outline();
        for id in outline.outermost(&ids).iter().filter(|id| outline.is_inner(id)) {
            draft.set(id, |element| element.visibility = Visibility::Collapsed)?;
        }
        let ids = outline.removable(&ids);
        take_out(draft, &ids)?;
        let rows =
            ids.iter().filter_map(|id| Some(&outline.rows()[outline.position(id)?..outline.row(id)?.end]));
        forget(draft, &rows.flatten().map(|row| row.id.as_str()).collect())
    })
}

/// What was anchored to an element that is gone is anchored to its own parent instead, and stays put. Its tracks go,
/// and a component no longer exposes it.
pub(super) fn forget(draft: &mut Draft<'_>, gone: &HashSet<&str>) -> Outcome {
    let outline = draft.before.outline();
    let is_gone = |id: &Option<String>| id.as_deref().is_some_and(|id| gone.contains(id));
    for element in outline
        .root()
        .into_iter()
        .flat_map(Element::descendants)
        .filter(|element| !gone.contains(&*element.id))
    {
        for (edge, _) in anchors(&element.layout).filter(|(_, anchor)| is_gone(&anchor.to)) {
            let rect = draft.rect(&element.id);
            let parent = outline.lineage(&element.id).skip(1).find(|row| !gone.contains(&*row.id));
            let parent = parent.map_or(rect, |parent| draft.rect(&parent.id));
            geometry::tie(
                &mut draft.element(&element.id)?.layout,
                edge,
                Some((Anchor::default(), parent)),
                rect,
                parent,
            );
        }
        if element
            .animations
            .values()
            .flat_map(|animation| &animation.tracks)
            .any(|track| is_gone(&track.element))
        {
            let animations = draft.element(&element.id)?.animations.values_mut();
            animations.for_each(|animation| animation.tracks.retain(|track| !is_gone(&track.element)));
        }
        if !element.exposes.is_unset() {
            let exposes = &mut *draft.element(&element.id)?.exposes;
            exposes.slots.retain(|slot| !gone.contains(&**slot));
            exposes
                .properties
                .values_mut()
                .for_each(|targets| targets.retain(|target| !gone.contains(&*target.element)));
            exposes.properties.retain(|_, targets| !targets.is_empty());
        }
    }
    Ok(())
}

/// Reorders or reparents elements. Unless the new parent is a flow, they stay where they are on screen.
pub fn relocate(ids: &[String], slot: Slot) -> Edit {
    carry(ids, slot, [0.0; 2])
}

/// The same for elements that were dragged some way.
pub fn carry(ids: &[String], slot: Slot, by: [f32; 2]) -> Edit {
    let ids = ids.to_vec();
    Edit::new("Move in tree", move |draft| {
        let outline = draft.before.outline();
        let ids = outline.removable(&ids);
        if ids.iter().any(|id| outline.is_within(&slot.parent, id)) {
            return Err("An element cannot be moved into itself".into());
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
    })
}

/// Readies an element for another parent. One that was dragged into a flow joins it, whatever its anchors.
pub(super) fn adopt(draft: &Draft<'_>, element: &mut Arc<Element>, parent: &str, by: [f32; 2]) {
    let (old, element) = (draft.rect(&element.id), Arc::make_mut(element));
    let (layout, rect) = (&mut element.layout, geometry::moved(old, by));
    *element.slot = None;
    if draft.before.holds_a_flow(parent) && (!layout.is_anchored() || by != [0.0; 2]) {
        return Edge::ALL.into_iter().for_each(|edge| geometry::tie(layout, edge, None, rect, rect));
    }
    geometry::place(layout, false, old, rect);
    geometry::rehome(
        layout,
        rect,
        draft.rect(draft.before.holder(parent).map_or(parent, |holder| &holder.id)),
    );
}

fn anchors(layout: &Layout) -> impl Iterator<Item = (Edge, &Anchor)> {
    Edge::ALL.into_iter().filter_map(|edge| Some((edge, layout.anchor(edge)?)))
}

/// Removes elements, given in tree order, from their parents.
pub(super) fn take_out(draft: &mut Draft<'_>, ids: &[String]) -> Result<Vec<Arc<Element>>, String> {
    let (outline, mut taken) = (draft.before.outline(), Vec::new());
    for id in ids.iter().rev() {
        let (Some(parent), Some(row)) = (outline.parent(id), outline.row(id)) else { continue };
        taken.push(draft.element(&parent.id)?.children.remove(row.index));
    }
    taken.reverse();
    Ok(taken)
}

/// Fails if elements with so many levels above them would nest deeper than a file may.
pub(super) fn check_depth(above: usize, elements: &[Arc<Element>]) -> Outcome {
    fn levels(element: &Arc<Element>) -> usize {
        1 + element.children.iter().map(levels).max().unwrap_or(0)
    }
    let depth = above + elements.iter().map(levels).max().unwrap_or(0);
    if depth > limits::NESTING {
        return Err(format!("That would nest elements {depth} deep; the limit is {}", limits::NESTING));
    }
    Ok(())
}

/// Fails if the open component would come to hold itself through these elements.
pub(super) fn check_no_circle(draft: &Draft<'_>, elements: &[Arc<Element>]) -> Outcome {
    let (project, tree) = (&draft.state.project, draft.state.screen.as_deref().unwrap_or_default());
    if trees::component(tree).is_some_and(|name| elements.iter().any(|element| uses(project, element, name)))
    {
        return Err("A component cannot hold an instance of itself".into());
    }
    Ok(())
}

pub(super) fn insert(draft: &mut Draft<'_>, slot: &Slot, elements: Vec<Arc<Element>>) -> Outcome {
    check_depth(draft.before.outline().lineage(&slot.parent).count(), &elements)?;
    check_no_circle(draft, &elements)?;
    let children = &mut draft.element(&slot.parent)?.children;
    let index = slot.index.min(children.len());
    children.splice(index..index, elements);
    Ok(())
}

/// The ids that one edit has given out.
#[derive(Default)]
pub(super) struct NewIds {
    taken: HashSet<String>,
    /// The last number that was tried after each stem, so that many alike do not each count from the start.
    numbers: HashMap<String, usize>,
}

impl NewIds {
    /// `wanted`, or else the first with a number after it, that is neither on the screen nor given out.
    pub(super) fn claim(&mut self, draft: &Draft<'_>, wanted: &str) -> String {
        let (mut id, stem) = (wanted.to_owned(), unnumbered(wanted));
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
pub(super) fn with_new_ids(draft: &Draft<'_>, mut root: Arc<Element>, ids: &mut NewIds) -> Arc<Element> {
    let new_ids: HashMap<_, _> =
        root.descendants().map(|element| (element.id.clone(), ids.claim(draft, &element.id))).collect();
    change_where(&mut root, &|_| true, &mut |element| {
        element.id.clone_from(&new_ids[&element.id]);
        element.retarget(&mut |id| {
            let first = id.split('/').next().unwrap_or_default().to_owned();
            new_ids.get(&first).into_iter().for_each(|new| id.replace_range(..first.len(), new));
        });
    });
    root
}

/// Whether a tree holds an instance of a component, itself or through others.
fn uses(project: &Project, root: &Element, name: &str) -> bool {
    // Components may hold one another many times over, or in a circle.
    let (mut pending, mut seen) = (vec![root], HashSet::new());
    while let Some(tree) = pending.pop() {
        for instance in tree.descendants().filter_map(|element| element.instance.as_deref()) {
            if seen.insert(instance.of.as_str()) {
                pending.extend(project.components.get(&instance.of).map(Arc::as_ref));
            }
        }
    }
    seen.contains(name)
}
