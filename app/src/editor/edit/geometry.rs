//! Turns "put it here" into layout values, whether the element is free, anchored or in a flow.

use quoin_formats::{Anchor, Edge, Element, Flow, Layout, Length, limits};
use quoin_ui::Rect;

use super::Edit;

/// Whether the parent decides where the element goes.
pub fn flows(layout: &Layout, parent: Option<&Element>) -> bool {
    parent.is_some_and(|parent| parent.layout.flow != Flow::Free) && !layout.is_anchored()
}

pub fn is_anchored_along(layout: &Layout, axis: usize) -> bool {
    Edge::along(axis).into_iter().any(|edge| layout.anchor(edge).is_some())
}

/// Whether anchors at both ends decide the size.
pub fn is_stretched(layout: &Layout, axis: usize) -> bool {
    let [start, _, end] = Edge::along(axis);
    layout.anchor(start).is_some() && layout.anchor(end).is_some()
}

pub fn position_mut(layout: &mut Layout, axis: usize) -> &mut f32 {
    if axis == 0 { &mut layout.x } else { &mut layout.y }
}

pub fn length_mut(layout: &mut Layout, axis: usize) -> &mut Length {
    if axis == 0 { &mut layout.width } else { &mut layout.height }
}

pub fn edge_of(rect: Rect, edge: Edge) -> f32 {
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
        for edge in Edge::along(axis) {
            if let Some(anchor) = layout.anchor(edge) {
                let offset = tidy(anchor.offset + edge_of(new, edge) - edge_of(old, edge));
                layout.set_anchor(edge, Some(Anchor { offset, ..anchor.clone() }));
            }
        }
        if !in_flow && !is_anchored_along(layout, axis) {
            let position = position_mut(layout, axis);
            *position = tidy(*position + new.origin[axis] - old.origin[axis]);
        }
        if new.size[axis] != old.size[axis] && !is_stretched(layout, axis) {
            *length_mut(layout, axis) = Length::Pixels(tidy(new.size[axis]).max(0.0));
        }
    }
}

/// Sets or removes one anchor, and keeps the element at `rect`. `target` is the anchor's rectangle.
pub fn tie(layout: &mut Layout, edge: Edge, anchor: Option<(Anchor, Rect)>, rect: Rect, parent: Rect) {
    let (axis, was_stretched) = (edge.axis(), is_stretched(layout, edge.axis()));
    let anchor = anchor.map(|(anchor, target)| Anchor {
        offset: tidy(edge_of(rect, edge) - edge_of(target, anchor.edge.unwrap_or(edge))),
        ..anchor
    });
    layout.set_anchor(edge, anchor);
    if was_stretched && !is_stretched(layout, axis) {
        *length_mut(layout, axis) = Length::Pixels(tidy(rect.size[axis]));
    }
    for axis in 0..2 {
        let free =
            if is_anchored_along(layout, axis) { 0.0 } else { rect.origin[axis] - parent.origin[axis] };
        *position_mut(layout, axis) = tidy(free);
    }
}

/// Fixes the sizes that depend on the parent, ahead of a move to another.
pub fn fix_size(layout: &mut Layout, rect: Rect) {
    for axis in 0..2 {
        let length = length_mut(layout, axis);
        if matches!(length, Length::Fill | Length::Percent(_)) {
            *length = Length::Pixels(tidy(rect.size[axis]));
        }
    }
}

/// Ties or frees one edge of each element, without moving any.
pub fn anchor(ids: &[String], edge: Edge, anchor: Option<Anchor>) -> Edit {
    let ids = ids.to_vec();
    Edit::new("Change anchor", move |draft| {
        let outline = draft.before.outline();
        for id in &ids {
            let Some(parent) = outline.parent(id) else { continue };
            let (rect, parent_rect) = (draft.rect(id), draft.rect(&parent.id));
            let target = match anchor.as_ref().and_then(|anchor| anchor.to.as_deref()) {
                None => parent_rect,
                Some(quoin_formats::SAFE_AREA) => draft.rect(&outline.rows()[0].id),
                Some(other) if outline.is_within(other, id) => {
                    return Err("An element cannot be anchored to itself or to what it holds".into());
                }
                Some(other) => draft.rect(other),
            };
            let layout = &mut draft.element(id)?.layout;
            if flows(layout, Some(parent)) {
                fix_size(layout, rect);
            }
            tie(layout, edge, anchor.clone().map(|anchor| (anchor, target)), rect, parent_rect);
        }
        Ok(())
    })
}

/// Gives each element the rectangle that `change` makes of the one it has in its parent.
pub fn reshape(label: &'static str, ids: &[String], change: impl Fn(Rect) -> Rect + Send + 'static) -> Edit {
    let ids = ids.to_vec();
    Edit::new(label, move |draft| {
        let outline = draft.before.outline();
        for id in outline.outermost(&ids) {
            let parent = outline.parent(&id);
            let corner = parent.map_or([0.0; 2], |parent| draft.rect(&parent.id).origin);
            let mut old = draft.rect(&id);
            old.origin = [0, 1].map(|axis| old.origin[axis] - corner[axis]);
            let layout = &mut draft.element(&id)?.layout;
            place(layout, flows(layout, parent), old, change(old));
        }
        Ok(())
    })
}

/// Changes how elements arrange their children. Children that leave a flow stay where they are.
pub fn set_flow(ids: &[String], flow: Flow) -> Edit {
    let ids = ids.to_vec();
    Edit::new("Change flow", move |draft| {
        for id in &ids {
            let (rect, element) = (draft.rect(id), draft.element(id)?);
            if std::mem::replace(&mut element.layout.flow, flow) == Flow::Free || flow != Flow::Free {
                continue;
            }
            let flowing = element.children.iter().filter(|child| !child.layout.is_anchored());
            for child in flowing.map(|child| child.id.clone()).collect::<Vec<_>>() {
                let own = draft.rect(&child);
                let layout = &mut draft.element(&child)?.layout;
                fix_size(layout, own);
                [layout.x, layout.y] = [0, 1].map(|axis| tidy(own.origin[axis] - rect.origin[axis]));
            }
        }
        Ok(())
    })
}
