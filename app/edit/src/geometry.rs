//! Turns "put it here" into layout values, whether the element is free, anchored or in a flow.

use std::collections::BTreeMap;

use quoin_formats::{
    Anchor, Edge, Flow, Layout, Length, SAFE_AREA, Transform,
    internal::{edges_along, limits},
    make,
};
use quoin_ui::Rect;

use serde_json::json;

use crate::{Document, Edit, EditError, animations::is_for, draft::Draft};

/// Whether an anchor decides the position along an axis.
pub fn is_anchored_along(layout: &Layout, axis: usize) -> bool {
    edges_along(axis).into_iter().any(|edge| layout.anchor(edge).is_some())
}

/// Whether anchors at both ends decide the size.
pub fn is_stretched(layout: &Layout, axis: usize) -> bool {
    let [start, _, end] = edges_along(axis);
    layout.anchor(start).is_some() && layout.anchor(end).is_some()
}

fn position_mut(layout: &mut Layout, axis: usize) -> &mut f32 {
    if axis == 0 { &mut layout.x } else { &mut layout.y }
}

fn length_mut(layout: &mut Layout, axis: usize) -> &mut Length {
    if axis == 0 { &mut layout.width } else { &mut layout.height }
}

/// The rectangle around several.
pub(crate) fn around(rects: impl IntoIterator<Item = Rect>) -> Rect {
    let join = |a: Rect, b: Rect| {
        let origin = [0, 1].map(|axis| a.origin[axis].min(b.origin[axis]));
        Rect { origin, size: [0, 1].map(|axis| a.end(axis).max(b.end(axis)) - origin[axis]) }
    };
    rects.into_iter().reduce(join).unwrap_or_default()
}

/// A rectangle of the same size, somewhere else.
pub fn moved(rect: Rect, by: [f32; 2]) -> Rect {
    Rect { origin: [0, 1].map(|axis| rect.origin[axis] + by[axis]), ..rect }
}

pub(crate) fn edge_of(rect: Rect, edge: Edge) -> f32 {
    rect.origin[edge.axis()] + rect.size[edge.axis()] * edge.fraction()
}

/// A coordinate that files can hold, without the noise of arithmetic.
pub fn tidy(value: f32) -> f32 {
    if value.is_nan() {
        0.0
    } else {
        (value.clamp(-limits::COORDINATE, limits::COORDINATE) * 100.0).round() / 100.0
    }
}

/// Changes a layout that gives `old` so that it gives `new`. In a flow only the size can change.
pub fn place(layout: &mut Layout, in_flow: bool, old: Rect, new: Rect) {
    for axis in 0..2 {
        for edge in edges_along(axis) {
            if let Some(anchor) = layout.anchor(edge) {
                let offset = tidy(anchor.offset + edge_of(new, edge) - edge_of(old, edge));
                layout.set_anchor(edge, Some(make!(Anchor { offset, ..anchor.clone() })));
            }
        }
        if !in_flow && !is_anchored_along(layout, axis) {
            let position = position_mut(layout, axis);
            *position = tidy(*position + new.origin[axis] - old.origin[axis]);
        }
        if tidy(new.size[axis]) != tidy(old.size[axis]) && !is_stretched(layout, axis) {
            *length_mut(layout, axis) = Length::Pixels(tidy(new.size[axis]).max(0.0));
        }
    }
}

/// Sets or removes one anchor, and keeps the element at `rect`. `target` is the anchor's rectangle.
pub(crate) fn tie(layout: &mut Layout, edge: Edge, anchor: Option<(Anchor, Rect)>, rect: Rect, parent: Rect) {
    let axis = edge.axis();
    let was_stretched = is_stretched(layout, axis);
    let anchor = anchor.map(|(anchor, target)| {
        let line = target.origin[axis] + target.size[axis] * anchor.fraction(edge);
        let offset = tidy(edge_of(rect, edge) - line);
        make!(Anchor { offset, ..anchor })
    });
    layout.set_anchor(edge, anchor);
    if was_stretched && !is_stretched(layout, axis) {
        *length_mut(layout, axis) = Length::Pixels(tidy(rect.size[axis]));
    }
    set_free_position(layout, rect, parent);
}

/// Sets `x` and `y` so that an element lies at `rect`, along each axis that has no anchor.
pub(crate) fn set_free_position(layout: &mut Layout, rect: Rect, parent: Rect) {
    for axis in 0..2 {
        let free =
            if is_anchored_along(layout, axis) { 0.0 } else { rect.origin[axis] - parent.origin[axis] };
        *position_mut(layout, axis) = tidy(free);
    }
}

/// Takes away an element's anchors and position, so that its parent places it.
pub(crate) fn join_flow(layout: &mut Layout, rect: Rect) {
    for edge in Edge::ALL {
        tie(layout, edge, None, rect, rect);
    }
}

/// Fixes the sizes that depend on the parent, ahead of a move to another.
pub(crate) fn fix_size(layout: &mut Layout, rect: Rect) {
    for axis in 0..2 {
        let length = length_mut(layout, axis);
        if matches!(length, Length::Fill | Length::Percent(_)) {
            *length = Length::Pixels(tidy(rect.size[axis]));
        }
    }
}

/// Keeps an element at `rect` when `parent` becomes its parent's rectangle.
pub(crate) fn reparent_in_place(layout: &mut Layout, rect: Rect, parent: Rect) {
    fix_size(layout, rect);
    for edge in Edge::ALL {
        match layout.anchor(edge).cloned() {
            Some(anchor) if anchor.to.is_some() => {}
            anchor => tie(layout, edge, anchor.map(|anchor| (anchor, parent)), rect, parent),
        }
    }
}

pub(crate) fn anchor(
    draft: &mut Draft<'_>,
    ids: &[String],
    anchors: &[(Edge, Option<Anchor>)],
) -> Result<(), EditError> {
    let document = draft.before;
    for id in ids {
        let Some(parent) = document.outline().parent(id) else { continue };
        let rect = document.rect(id);
        let parent = document.rect(&parent.id);
        let target_of = |anchor: &Anchor| match anchor.to.as_deref() {
            None => Ok(parent),
            Some(SAFE_AREA) => Ok(document.safe_area()),
            Some(other) if document.outline().is_within(other, id) => Err(EditError::AnchoredToItself),
            Some(other) => Ok(document.rect(other)),
        };
        draft.change(id, |element| {
            if document.flows(id) {
                fix_size(&mut element.layout, rect);
            }
            for (edge, anchor) in anchors {
                let target = anchor.as_ref().map(target_of).transpose()?;
                tie(&mut element.layout, *edge, anchor.clone().zip(target), rect, parent);
            }
            Ok(())
        })?;
    }
    Ok(())
}

/// Gives an element a rectangle in the root's space.
pub(crate) fn put(draft: &mut Draft<'_>, id: &str, rect: Rect) -> Result<(), EditError> {
    let old = draft.rect(id);
    let in_flow = draft.before.flows(id);
    draft.set(id, |element| place(&mut element.layout, in_flow, old, rect))
}

pub(crate) fn put_all(draft: &mut Draft<'_>, rects: BTreeMap<String, [f32; 4]>) -> Result<(), EditError> {
    for (id, [left, top, width, height]) in rects {
        put(draft, &id, Rect { origin: [left, top], size: [width, height] })?;
    }
    Ok(())
}

/// The edit that gives elements of the open tree these rectangles, in the root's space.
pub fn placed_at(document: &Document, rects: impl IntoIterator<Item = (String, Rect)>) -> Edit {
    let rects = rects
        .into_iter()
        .map(|(id, Rect { origin: [left, top], size: [width, height] })| (id, [left, top, width, height]));
    Edit::Place { scope: document.scope(), rects: rects.collect() }
}

/// The transform that shows an element, which layout puts at `old`, as if it were at `new`.
pub fn transformed(transform: &Transform, old: Rect, new: Rect) -> Transform {
    let pivot = transform.pivot.unwrap_or([0.5; 2]);
    let fixed = |rect: Rect, axis: usize| rect.origin[axis] + rect.size[axis] * pivot[axis];
    let mut changed = transform.clone();
    changed.translate =
        [0, 1].map(|axis| tidy(transform.translate[axis] + fixed(new, axis) - fixed(old, axis)));
    if new.size != old.size {
        let scale = transform.scale.unwrap_or([1.0; 2]);
        let factor = |axis: usize| new.size[axis] / old.size[axis].max(0.01);
        changed.scale = Some([0, 1].map(|axis| (scale[axis] * factor(axis) * 1000.0).round() / 1000.0));
    }
    changed
}

/// Whether dragging an element changes its transform and not its layout. It does while that would make a key, so that
/// an animation moves no neighbours.
pub fn drags_transform(document: &Document, id: &str) -> bool {
    document.playhead().is_some_and(|(playhead, animation)| {
        let moves = |path| animation.tracks.iter().any(|track| is_for(track, &playhead.owner, id, path));
        !moves("layout") && (playhead.records || moves("transform.translate"))
    })
}

/// The edit for a drag that has brought elements to these rectangles, in the root's space.
pub fn dragged_to(document: &Document, rects: impl IntoIterator<Item = (String, Rect)>) -> Edit {
    let (animated, placed): (Vec<_>, Vec<_>) =
        rects.into_iter().partition(|(id, _)| drags_transform(document, id));
    let keyed = animated.into_iter().filter_map(|(id, rect)| {
        let new = transformed(&document.resolved(&id)?.transform, document.rect(&id), rect);
        let values = [("transform.translate", json!(new.translate)), ("transform.scale", json!(new.scale))];
        Some(document.target(&[id]).set_many(values))
    });
    keyed.fold(placed_at(document, placed), Edit::and)
}

/// The edit that gives each element the rectangle that `change` makes of the one it has in its parent.
pub fn reshaped(document: &Document, ids: &[String], change: impl Fn(Rect) -> Rect) -> Edit {
    let outline = document.outline();
    let rects = outline.outermost(ids).into_iter().map(|id| {
        let corner = outline.parent(&id).map_or([0.0; 2], |parent| document.rect(&parent.id).origin);
        let in_parent = moved(document.rect(&id), corner.map(|side| -side));
        (id, moved(change(in_parent), corner))
    });
    placed_at(document, rects)
}

pub(crate) fn set_flow(draft: &mut Draft<'_>, ids: &[String], flow: Flow) -> Result<(), EditError> {
    let document = draft.before;
    for id in ids {
        draft.set(id, |element| element.layout.flow = flow)?;
        if flow != Flow::Free {
            continue;
        }
        for child in document.outline().children(id).filter(|child| document.flows(&child.id)) {
            let rect = document.rect(&child.id);
            draft
                .set(&child.id, |element| reparent_in_place(&mut element.layout, rect, document.rect(id)))?;
        }
    }
    Ok(())
}
