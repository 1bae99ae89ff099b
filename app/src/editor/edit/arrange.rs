//! Aligning, distributing, grouping and stacking.

use std::{collections::HashSet, sync::Arc};

use quoin_formats::{Align, Edge, Element, Flow, Layout, Length, make};
use quoin_ui::Rect;

use super::{
    Draft, Edit, Outcome,
    geometry::{self, edge_of, tidy},
    tree::{self, Slot},
};

/// The rectangle around several.
pub fn around(rects: impl IntoIterator<Item = Rect>) -> Rect {
    let bounds = rects.into_iter().fold(egui::Rect::NOTHING, |bounds, rect| {
        bounds.union(egui::Rect::from_min_size(rect.origin.into(), rect.size.into()))
    });
    Rect { origin: bounds.min.into(), size: bounds.size().into() }
}

/// Moves each element along an axis so that it starts there.
fn shift(draft: &mut Draft<'_>, axis: usize, starts: impl IntoIterator<Item = (String, f32)>) -> Outcome {
    starts.into_iter().try_for_each(|(id, start)| {
        let mut rect = draft.rect(&id);
        rect.origin[axis] = start;
        geometry::put(draft, &id, rect)
    })
}

/// Lines elements up with the rectangle around them, or one element with its parent.
pub fn align(ids: &[String], edge: Edge) -> Edit {
    let ids = ids.to_vec();
    Edit::new("Align", move |draft| {
        let (outline, ids) = (draft.before.outline(), draft.before.outline().outermost(&ids));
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
        let start = |id: &String| edge_of(whole, edge) - draft.rect(id).size[edge.axis()] * edge.fraction();
        let starts: Vec<_> = ids.iter().map(|id| (id.clone(), start(id))).collect();
        shift(draft, edge.axis(), starts)
    })
}

/// Makes the gaps between elements equal. The outer two stay.
pub fn distribute(ids: &[String], axis: usize) -> Edit {
    let ids = ids.to_vec();
    Edit::new("Distribute", move |draft| {
        let mut rects: Vec<_> =
            draft.before.outline().outermost(&ids).into_iter().map(|id| (draft.rect(&id), id)).collect();
        rects.sort_by(|a, b| a.0.origin[axis].total_cmp(&b.0.origin[axis]));
        let whole = around(rects.iter().map(|(rect, _)| *rect));
        let spare = whole.size[axis] - rects.iter().map(|(rect, _)| rect.size[axis]).sum::<f32>();
        let (gap, mut next) = (spare / (rects.len().max(2) - 1) as f32, whole.origin[axis]);
        let starts = rects.into_iter().map(|(rect, id)| {
            let start = next;
            next += rect.size[axis] + gap;
            (id, start)
        });
        shift(draft, axis, starts)
    })
}

/// A row or a column that comes nearest to how some rectangles lie, and the order in which they go into it.
fn stack_of(rects: &[Rect]) -> (Layout, Vec<usize>) {
    let whole = around(rects.iter().copied());
    let spread =
        |axis: usize| whole.size[axis] / rects.iter().map(|rect| rect.size[axis]).fold(1.0, f32::max);
    let axis = usize::from(spread(1) >= spread(0));
    let mut order: Vec<_> = (0..rects.len()).collect();
    order.sort_by(|a, b| rects[*a].origin[axis].total_cmp(&rects[*b].origin[axis]));
    let spare = whole.size[axis] - rects.iter().map(|rect| rect.size[axis]).sum::<f32>();
    let gap = if rects.len() > 1 { (spare / (rects.len() - 1) as f32).round().max(0.0) } else { 8.0 };
    let misfit = |edge: Edge| {
        rects.iter().map(|rect| (edge_of(*rect, edge) - edge_of(whole, edge)).abs()).sum::<f32>()
    };
    let aligns = Edge::along(1 - axis).into_iter().zip([Align::Start, Align::Center, Align::End]);
    let align =
        aligns.min_by(|a, b| misfit(a.0).total_cmp(&misfit(b.0))).map(|(_, align)| align).unwrap_or_default();
    (make!(Layout { flow: [Flow::Row, Flow::Column][axis], gap, align, ..Layout::default() }), order)
}

fn join_flow(element: &mut Arc<Element>, rect: Rect) {
    let layout = &mut Arc::make_mut(element).layout;
    geometry::fix_size(layout, rect);
    Edge::ALL.into_iter().for_each(|edge| geometry::tie(layout, edge, None, rect, rect));
}

/// Puts elements into a new box, where the frontmost of them was. A stack lays them out in a row or a column.
pub fn wrap(ids: &[String], is_stack: bool) -> Edit {
    let ids = ids.to_vec();
    Edit::new(if is_stack { "Wrap in a stack" } else { "Group" }, move |draft| {
        let (outline, ids) = (draft.before.outline(), draft.before.outline().removable(&ids));
        let Some((last, parent)) = ids.last().and_then(|id| outline.row(id).zip(outline.parent(id))) else {
            return Ok(());
        };
        if let ([only], true) = (&ids[..], is_stack)
            && let Some(own) = outline
                .element(only)
                .filter(|own| own.layout.flow == Flow::Free && own.kind() == "box" && own.instance.is_none())
            && !own.children.is_empty()
        {
            return stack_in_place(draft, own);
        }
        let rects: Vec<_> = ids.iter().map(|id| draft.rect(id)).collect();
        let (whole, mut children) = (around(rects.iter().copied()), tree::take_out(draft, &ids)?);
        let mut layout = Layout::default();
        if is_stack {
            children.iter_mut().zip(&rects).for_each(|(child, rect)| join_flow(child, *rect));
            let (stack, order) = stack_of(&rects);
            (layout, children) = (stack, order.into_iter().map(|index| children[index].clone()).collect());
        } else {
            [layout.width, layout.height] = whole.size.map(|side| Length::Pixels(tidy(side)));
            for (child, rect) in children.iter_mut().zip(rects) {
                geometry::rehome(&mut Arc::make_mut(child).layout, rect, whole);
            }
        }
        // What they were all tied to holds them still, unless that is one of them.
        let own = |id: &String| outline.element(id).and_then(|element| element.layout.anchors.as_ref());
        let first = outline.element(&ids[0]).map(|element| &element.layout).filter(|first| {
            let is_outside = |to: &String| !ids.iter().any(|id| outline.is_within(to, id));
            let mut targets = Edge::ALL.into_iter().filter_map(|edge| first.anchor(edge)?.to.as_ref());
            ids.iter().all(|id| own(id) == own(&ids[0]) && draft.rect(id) == whole) && targets.all(is_outside)
        });
        if let Some(first) = first.filter(|first| first.is_anchored()) {
            layout.anchors.clone_from(&first.anchors);
        }
        if !draft.before.holds_a_flow(&parent.id) {
            [layout.x, layout.y] = [0, 1].map(|axis| {
                if geometry::is_anchored_along(&layout, axis) {
                    0.0
                } else {
                    tidy(whole.origin[axis] - draft.rect(&parent.id).origin[axis])
                }
            });
        }
        let id = tree::NewIds::default().claim(draft, if is_stack { "stack" } else { "group" });
        let siblings =
            ids.iter().filter(|id| outline.row(id).is_some_and(|row| row.parent == last.parent)).count();
        draft.state.selection = vec![id.clone()];
        let slot = Slot { parent: parent.id.clone(), index: last.index + 1 - siblings };
        tree::insert(draft, &slot, vec![Arc::new(make!(Element { layout, children, ..Element::new(id) }))])
    })
}

/// A box lays out what it holds, with the room around that as its padding.
fn stack_in_place(draft: &mut Draft<'_>, own: &Element) -> Outcome {
    let rects: Vec<_> = own.children.iter().map(|child| draft.rect(&child.id)).collect();
    let (outer, inner, (stack, order)) =
        (draft.rect(&own.id), around(rects.iter().copied()), stack_of(&rects));
    let element = draft.element(&own.id)?;
    element.children.iter_mut().zip(rects).for_each(|(child, rect)| join_flow(child, rect));
    element.children = order.into_iter().map(|index| element.children[index].clone()).collect();
    let padding = [
        inner.origin[1] - outer.origin[1],
        outer.end(0) - inner.end(0),
        outer.end(1) - inner.end(1),
        inner.origin[0] - outer.origin[0],
    ];
    let layout = &mut element.layout;
    (layout.flow, layout.gap, layout.align) = (stack.flow, stack.gap, stack.align);
    (layout.width, layout.height, layout.padding.0) =
        (Length::Hug, Length::Hug, padding.map(|side| side.round().max(0.0)));
    Ok(())
}

/// Replaces boxes by what they hold, which stays where it is.
pub fn ungroup(ids: &[String]) -> Edit {
    let ids = ids.to_vec();
    Edit::new("Ungroup", move |draft| {
        let (outline, mut gone) = (draft.before.outline(), HashSet::new());
        draft.state.selection.clear();
        for id in outline.removable(&ids).iter().rev() {
            let (Some(row), Some(own), Some(parent)) =
                (outline.row(id), outline.element(id), outline.parent(id))
            else {
                continue;
            };
            if own.children.is_empty() || own.instance.is_some() {
                continue;
            }
            let mut children = own.children.clone();
            children.iter_mut().for_each(|child| tree::adopt(draft, child, &parent.id, [0.0; 2]));
            draft.state.selection.extend(children.iter().map(|child| child.id.clone()));
            draft.element(&parent.id)?.children.splice(row.index..=row.index, children);
            gone.insert(own.id.as_str());
        }
        tree::forget(draft, &gone)
    })
}
