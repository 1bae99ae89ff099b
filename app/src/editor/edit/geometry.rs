//! Turns "put it here" into layout values, whether the element is free, anchored or in a flow.

use quoin_formats::{Anchor, Edge, Element, Flow, Layout, Length, limits, make};
use quoin_ui::Rect;

use super::{Draft, Edit, Outcome};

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
pub fn tie(layout: &mut Layout, edge: Edge, anchor: Option<(Anchor, Rect)>, rect: Rect, parent: Rect) {
    let (axis, was_stretched) = (edge.axis(), is_stretched(layout, edge.axis()));
    let anchor = anchor.map(|(anchor, target)| {
        let offset = tidy(edge_of(rect, edge) - edge_of(target, anchor.edge.unwrap_or(edge)));
        make!(Anchor { offset, ..anchor })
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

/// Keeps an element at `rect` when `parent` becomes its parent's rectangle.
pub fn rehome(layout: &mut Layout, rect: Rect, parent: Rect) {
    fix_size(layout, rect);
    for edge in Edge::ALL {
        match layout.anchor(edge).cloned() {
            Some(anchor) if anchor.to.is_some() => {}
            anchor => tie(layout, edge, anchor.map(|anchor| (anchor, parent)), rect, parent),
        }
    }
}

/// Ties or frees edges of each element, without moving any.
pub fn anchor(ids: &[String], anchors: Vec<(Edge, Option<Anchor>)>) -> Edit {
    let ids = ids.to_vec();
    Edit::new("Change anchor", move |draft| {
        let (document, outline) = (draft.before, draft.before.outline());
        for id in &ids {
            let Some(parent) = outline.parent(id) else { continue };
            let (rect, parent_rect) = (draft.rect(id), draft.rect(&parent.id));
            let target = |anchor: &Anchor| match anchor.to.as_deref() {
                None => Ok(parent_rect),
                Some(quoin_formats::SAFE_AREA) => Ok(document.safe_area()),
                Some(other) if outline.is_within(other, id) => {
                    Err("An element cannot be anchored to itself or to what it holds")
                }
                Some(other) => Ok(document.placed(other).map(|placed| placed.rect).unwrap_or_default()),
            };
            draft.change(id, |Element { layout, .. }| {
                if document.flows(id) {
                    fix_size(layout, rect);
                }
                for (edge, anchor) in &anchors {
                    let target = anchor.as_ref().map(target).transpose()?;
                    tie(layout, *edge, anchor.clone().zip(target), rect, parent_rect);
                }
                Ok(())
            })?;
        }
        Ok(())
    })
}

/// Gives an element a rectangle in the root's space.
pub fn put(draft: &mut Draft<'_>, id: &str, rect: Rect) -> Outcome {
    let (old, in_flow) = (draft.rect(id), draft.before.flows(id));
    draft.set(id, |element| place(&mut element.layout, in_flow, old, rect))
}

/// Gives each element the rectangle that `change` makes of the one it has in its parent.
pub fn reshape(label: &'static str, ids: &[String], change: impl Fn(Rect) -> Rect + Send + 'static) -> Edit {
    let ids = ids.to_vec();
    Edit::new(label, move |draft| {
        let outline = draft.before.outline();
        outline.outermost(&ids).iter().try_for_each(|id| {
            let corner = outline.parent(id).map_or([0.0; 2], |parent| draft.rect(&parent.id).origin);
            let new = change(moved(draft.rect(id), corner.map(|side| -side)));
            put(draft, id, moved(new, corner))
        })
    })
}

pub fn moved(rect: Rect, by: [f32; 2]) -> Rect {
    Rect { origin: [0, 1].map(|axis| rect.origin[axis] + by[axis]), ..rect }
}

/// Changes how elements arrange their children. Children that leave a flow stay where they are.
pub fn set_flow(ids: &[String], flow: Flow) -> Edit {
    let ids = ids.to_vec();
    Edit::new("Change flow", move |draft| {
        for id in &ids {
            let (document, rect) = (draft.before, draft.rect(id));
            draft.set(id, |element| element.layout.flow = flow)?;
            for child in document
                .outline()
                .children(id)
                .filter(|child| flow == Flow::Free && document.flows(&child.id))
            {
                let own = draft.rect(&child.id);
                draft.set(&child.id, |element| rehome(&mut element.layout, own, rect))?;
            }
        }
        Ok(())
    })
}
