//! Adding, deleting, copying and moving elements.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use quoin_formats::{Anchor, Edge, Element, Layout, limits};

use super::{Draft, Edit, Outcome, change_where, geometry, unused_name};

/// A place among an element's children, counted before anything is taken out.
#[derive(Clone, Debug, PartialEq)]
pub struct Slot {
    pub parent: String,
    pub index: usize,
}

/// Adds an element under an id of its own, and selects it.
pub fn add(slot: Slot, element: Element) -> Edit {
    Edit::new("Add element", move |draft| {
        let element = with_new_ids(draft, Arc::new(element), &mut HashSet::new());
        draft.state.selection = vec![element.id.clone()];
        insert(draft, &slot, vec![element])
    })
}

/// Puts a copy after each element, and selects the copies.
pub fn duplicate(ids: &[String]) -> Edit {
    let ids = ids.to_vec();
    Edit::new("Duplicate", move |draft| {
        let (outline, mut taken, mut copies) = (draft.before.outline(), HashSet::new(), Vec::new());
        // From the last, so that the indices of the others hold.
        for id in outline.outermost(&ids).iter().rev() {
            let (Some(parent), Some(row)) = (outline.parent(id), outline.row(id)) else { continue };
            let copy = with_new_ids(draft, parent.children[row.index].clone(), &mut taken);
            copies.insert(0, copy.id.clone());
            insert(draft, &Slot { parent: parent.id.clone(), index: row.index + 1 }, vec![copy])?;
        }
        draft.state.selection = copies;
        Ok(())
    })
}

/// Deletes elements. What was anchored to one is anchored to its own parent instead, and stays put.
pub fn delete(ids: &[String]) -> Edit {
    let ids = ids.to_vec();
    Edit::new("Delete", move |draft| {
        let outline = draft.before.outline();
        let removed = take_out(draft, &outline.outermost(&ids))?;
        let gone: HashSet<_> =
            removed.iter().flat_map(|root| root.descendants()).map(|item| &*item.id).collect();
        let survivors = outline.root().into_iter().flat_map(Element::descendants);
        for element in survivors.filter(|element| !gone.contains(&*element.id)) {
            for (edge, _) in
                anchors(&element.layout).filter(|(_, anchor)| targets(anchor, |to| gone.contains(to)))
            {
                let rect = draft.rect(&element.id);
                let parent = outline.parent(&element.id).map_or(rect, |parent| draft.rect(&parent.id));
                let layout = &mut draft.element(&element.id)?.layout;
                geometry::tie(layout, edge, Some((Anchor::default(), parent)), rect, parent);
            }
        }
        Ok(())
    })
}

/// Reorders or reparents elements. Unless the new parent is a flow, they stay where they are on screen.
pub fn relocate(ids: &[String], slot: Slot) -> Edit {
    let ids = ids.to_vec();
    Edit::new("Move in tree", move |draft| {
        let outline = draft.before.outline();
        let ids = outline.outermost(&ids);
        if ids.iter().any(|id| outline.is_within(&slot.parent, id)) {
            return Err("An element cannot be moved into itself".into());
        }
        let is_sibling = |id: &str| outline.parent(id).is_some_and(|parent| parent.id == slot.parent);
        let is_earlier =
            |id: &&String| is_sibling(id) && outline.row(id).is_some_and(|row| row.index < slot.index);
        let index = slot.index - ids.iter().filter(is_earlier).count();
        let mut elements = take_out(draft, &ids)?;
        let parent = draft.rect(&slot.parent);
        for element in elements.iter_mut().filter(|element| !is_sibling(&element.id)) {
            let rect = draft.rect(&element.id);
            let layout = &mut Arc::make_mut(element).layout;
            if geometry::flows(layout, outline.element(&slot.parent)) {
                (layout.x, layout.y) = (0.0, 0.0);
                continue;
            }
            geometry::fix_size(layout, rect);
            for edge in Edge::ALL {
                match layout.anchor(edge).cloned() {
                    Some(anchor) if anchor.to.is_some() => {}
                    anchor => {
                        geometry::tie(layout, edge, anchor.map(|anchor| (anchor, parent)), rect, parent)
                    }
                }
            }
        }
        insert(draft, &Slot { index, ..slot }, elements)
    })
}

fn anchors(layout: &Layout) -> impl Iterator<Item = (Edge, &Anchor)> {
    Edge::ALL.into_iter().filter_map(|edge| Some((edge, layout.anchor(edge)?)))
}

fn targets(anchor: &Anchor, wanted: impl Fn(&str) -> bool) -> bool {
    anchor.to.as_deref().is_some_and(wanted)
}

/// Removes elements, given in tree order, from their parents.
fn take_out(draft: &mut Draft<'_>, ids: &[String]) -> Result<Vec<Arc<Element>>, String> {
    let (outline, mut taken) = (draft.before.outline(), Vec::new());
    for id in ids.iter().rev() {
        let (Some(parent), Some(row)) = (outline.parent(id), outline.row(id)) else { continue };
        taken.push(draft.element(&parent.id)?.children.remove(row.index));
    }
    taken.reverse();
    Ok(taken)
}

fn insert(draft: &mut Draft<'_>, slot: &Slot, elements: Vec<Arc<Element>>) -> Outcome {
    fn levels(element: &Arc<Element>) -> usize {
        1 + element.children.iter().map(levels).max().unwrap_or(0)
    }
    let depth =
        draft.before.outline().lineage(&slot.parent).count() + elements.iter().map(levels).max().unwrap_or(0);
    if depth > limits::NESTING {
        return Err(format!("That would nest elements {depth} deep; the limit is {}", limits::NESTING));
    }
    let children = &mut draft.element(&slot.parent)?.children;
    let index = slot.index.min(children.len());
    children.splice(index..index, elements);
    Ok(())
}

/// A copy whose ids are neither on the screen nor `taken`. Anchors within it follow.
fn with_new_ids(draft: &Draft<'_>, mut root: Arc<Element>, taken: &mut HashSet<String>) -> Arc<Element> {
    let mut new_ids = HashMap::new();
    for element in root.descendants() {
        let id = unused_name(&element.id, |id| {
            taken.contains(id) || draft.before.outline().position(id).is_some()
        });
        taken.insert(id.clone());
        new_ids.insert(element.id.clone(), id);
    }
    change_where(&mut root, &|_| true, &mut |element| {
        element.id.clone_from(&new_ids[&element.id]);
        for edge in Edge::ALL {
            let Some(anchor) = element.layout.anchor(edge) else { continue };
            if let Some(to) = anchor.to.as_ref().and_then(|to| new_ids.get(to)) {
                element.layout.set_anchor(edge, Some(Anchor { to: Some(to.clone()), ..anchor.clone() }));
            }
        }
    });
    root
}
