//! Aligning, distributing, grouping and stacking.

use std::{collections::HashSet, sync::Arc};

use quoin_formats::{Align, Anchors, Edge, Element, Flow, Layout, Length, internal::edges_along, make};
use quoin_ui::Rect;

use crate::{
    EditError, Slot,
    draft::Draft,
    geometry::{self, around, edge_of, tidy},
    tree,
};

/// Moves an element along an axis so that it starts there.
fn shift(draft: &mut Draft<'_>, id: &str, axis: usize, start: f32) -> Result<(), EditError> {
    let mut rect = draft.rect(id);
    rect.origin[axis] = start;
    geometry::put(draft, id, rect)
}

pub(crate) fn align(draft: &mut Draft<'_>, ids: &[String], edge: Edge) -> Result<(), EditError> {
    let outline = draft.before.outline();
    let ids = outline.outermost(ids);
    let Some(parent) = ids.first().and_then(|id| outline.parent(id)) else { return Ok(()) };
    // Layout runs from the left, and is mirrored after.
    let is_mirrored = draft.before.placed(&parent.id).is_some_and(|placed| placed.is_mirrored);
    let edge = match edge {
        Edge::Left if is_mirrored => Edge::Right,
        Edge::Right if is_mirrored => Edge::Left,
        other => other,
    };
    let whole =
        if ids.len() == 1 { draft.rect(&parent.id) } else { around(ids.iter().map(|id| draft.rect(id))) };
    for id in &ids {
        let start = edge_of(whole, edge) - draft.rect(id).size[edge.axis()] * edge.fraction();
        shift(draft, id, edge.axis(), start)?;
    }
    Ok(())
}

pub(crate) fn distribute(draft: &mut Draft<'_>, ids: &[String], axis: usize) -> Result<(), EditError> {
    let mut ids = draft.before.outline().outermost(ids);
    ids.sort_by(|a, b| draft.rect(a).origin[axis].total_cmp(&draft.rect(b).origin[axis]));
    let rects: Vec<_> = ids.iter().map(|id| draft.rect(id)).collect();
    let gap = even_gap(&rects, axis);
    let mut start = around(rects.iter().copied()).origin[axis];
    for (id, rect) in ids.iter().zip(rects) {
        shift(draft, id, axis, start)?;
        start += rect.size[axis] + gap;
    }
    Ok(())
}

/// The gap that spreads rectangles evenly over the room that they take now.
fn even_gap(rects: &[Rect], axis: usize) -> f32 {
    let taken: f32 = rects.iter().map(|rect| rect.size[axis]).sum();
    (around(rects.iter().copied()).size[axis] - taken) / (rects.len().max(2) - 1) as f32
}

/// A row or a column that comes nearest to how some rectangles lie, and the order in which they go into it.
fn stack_of(rects: &[Rect]) -> (Layout, Vec<usize>) {
    let whole = around(rects.iter().copied());
    let spread =
        |axis: usize| whole.size[axis] / rects.iter().map(|rect| rect.size[axis]).fold(1.0, f32::max);
    let axis = usize::from(spread(1) >= spread(0));
    let mut order: Vec<_> = (0..rects.len()).collect();
    order.sort_by(|a, b| rects[*a].origin[axis].total_cmp(&rects[*b].origin[axis]));
    let gap = if rects.len() > 1 { even_gap(rects, axis).round().max(0.0) } else { 8.0 };
    let misfit = |edge: Edge| {
        rects.iter().map(|rect| (edge_of(*rect, edge) - edge_of(whole, edge)).abs()).sum::<f32>()
    };
    let aligns = edges_along(1 - axis).into_iter().zip([Align::Start, Align::Center, Align::End]);
    let align =
        aligns.min_by(|a, b| misfit(a.0).total_cmp(&misfit(b.0))).map(|(_, align)| align).unwrap_or_default();
    (make!(Layout { flow: [Flow::Row, Flow::Column][axis], gap, align, ..Layout::default() }), order)
}

/// Readies elements that lay at these rectangles for a row or a column, and returns its layout.
fn make_stack(children: &mut Vec<Arc<Element>>, rects: &[Rect]) -> Layout {
    for (child, rect) in children.iter_mut().zip(rects) {
        let layout = &mut Arc::make_mut(child).layout;
        geometry::fix_size(layout, *rect);
        geometry::join_flow(layout, *rect);
    }
    let (layout, order) = stack_of(rects);
    *children = order.into_iter().map(|index| children[index].clone()).collect();
    layout
}

/// Readies them for a box that fits around them, and returns its layout.
fn make_group(children: &mut [Arc<Element>], rects: &[Rect]) -> Layout {
    let whole = around(rects.iter().copied());
    for (child, rect) in children.iter_mut().zip(rects) {
        geometry::reparent_in_place(&mut Arc::make_mut(child).layout, *rect, whole);
    }
    let [width, height] = whole.size.map(|side| Length::Pixels(tidy(side)));
    make!(Layout { width, height, ..Layout::default() })
}

/// The anchors of elements that all fill one rectangle and are tied alike, unless they are tied to one another.
fn shared_anchors<'a>(draft: &Draft<'a>, ids: &[String], whole: Rect) -> Option<&'a Anchors> {
    let outline = draft.before.outline();
    let first = &outline.element(ids.first()?)?.layout;
    let is_alike = |id: &String| {
        draft.rect(id) == whole
            && outline.element(id).is_some_and(|element| element.layout.anchors == first.anchors)
    };
    let is_outside = |to: &String| !ids.iter().any(|id| outline.is_within(to, id));
    let mut targets = Edge::ALL.into_iter().filter_map(|edge| first.anchor(edge)?.to.as_ref());
    if first.is_anchored() && ids.iter().all(is_alike) && targets.all(is_outside) {
        first.anchors.as_deref()
    } else {
        None
    }
}

pub(crate) fn wrap(draft: &mut Draft<'_>, ids: &[String], is_stack: bool) -> Result<(), EditError> {
    let outline = draft.before.outline();
    let ids = outline.removable(ids);
    let Some((last, parent)) = ids.last().and_then(|id| outline.row(id).zip(outline.parent(id))) else {
        return Ok(());
    };
    if let ([only], true) = (&ids[..], is_stack)
        && let Some(own) = outline.element(only)
        && own.layout.flow == Flow::Free
        && own.kind() == "box"
        && own.instance.is_none()
        && !own.children.is_empty()
    {
        return stack_in_place(draft, own);
    }
    let rects: Vec<_> = ids.iter().map(|id| draft.rect(id)).collect();
    let whole = around(rects.iter().copied());
    let mut children = tree::take_out(draft, &ids)?;
    let mut layout =
        if is_stack { make_stack(&mut children, &rects) } else { make_group(&mut children, &rects) };
    layout.anchors = shared_anchors(draft, &ids, whole).cloned().map(Into::into);
    if !draft.before.holds_a_flow(&parent.id) {
        geometry::set_free_position(&mut layout, whole, draft.rect(&parent.id));
    }
    let id = tree::NewIds::default().claim(draft, if is_stack { "stack" } else { "group" });
    let siblings =
        ids.iter().filter(|id| outline.row(id).is_some_and(|row| row.parent == last.parent)).count();
    draft.state.selection = vec![id.clone()];
    let slot = Slot { parent: parent.id.clone(), index: last.index + 1 - siblings };
    tree::insert(draft, &slot, vec![Arc::new(make!(Element { layout, children, ..Element::new(id) }))])
}

/// A box lays out what it holds, with the room around that as its padding.
fn stack_in_place(draft: &mut Draft<'_>, own: &Element) -> Result<(), EditError> {
    let rects: Vec<_> = own.children.iter().map(|child| draft.rect(&child.id)).collect();
    let outer = draft.rect(&own.id);
    let inner = around(rects.iter().copied());
    let padding = [
        inner.origin[1] - outer.origin[1],
        outer.end(0) - inner.end(0),
        outer.end(1) - inner.end(1),
        inner.origin[0] - outer.origin[0],
    ];
    let element = draft.element(&own.id)?;
    let stack = make_stack(&mut element.children, &rects);
    let layout = &mut element.layout;
    layout.flow = stack.flow;
    layout.gap = stack.gap;
    layout.align = stack.align;
    layout.width = Length::Hug;
    layout.height = Length::Hug;
    layout.padding.0 = padding.map(|side| side.round().max(0.0));
    Ok(())
}

pub(crate) fn ungroup(draft: &mut Draft<'_>, ids: &[String]) -> Result<(), EditError> {
    let outline = draft.before.outline();
    let mut gone = HashSet::new();
    draft.state.selection.clear();
    for id in outline.removable(ids).iter().rev() {
        let (Some(row), Some(own), Some(parent)) = (outline.row(id), outline.element(id), outline.parent(id))
        else {
            continue;
        };
        if own.children.is_empty() || own.instance.is_some() {
            continue;
        }
        let mut children = own.children.clone();
        for child in &mut children {
            tree::adopt(draft, child, &parent.id, [0.0; 2]);
            draft.state.selection.push(child.id.clone());
        }
        draft.element(&parent.id)?.children.splice(row.index..=row.index, children);
        gone.insert(own.id.as_str());
    }
    tree::forget(draft, &gone)
}
