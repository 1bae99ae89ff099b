//! The handles around a selected element, and the rectangle that dragging one gives.

use egui::{CursorIcon, Modifiers, Pos2, Vec2, vec2};
use quoin_ui::Rect;

use super::space::Space;
use crate::editor::document::Document;

/// How near, in points, the pointer has to be to an edge.
const REACH: f32 = 5.0;

#[derive(Clone, Copy)]
pub struct Handle {
    /// On each axis, -1 for the start, 1 for the end, or 0 if it leaves that axis alone.
    pub side: Vec2,
    pub cursor: CursorIcon,
}

/// The one selected element, unless it is the root.
pub fn resizable(document: &Document) -> Option<&str> {
    let [id] = document.selection() else { return None };
    document.outline().parent(id).map(|_| id.as_str())
}

pub fn handle_at(pointer: Pos2, space: Space, document: &Document) -> Option<(&str, Handle)> {
    let id = resizable(document)?;
    let placed = document.placed(id)?;
    let (local, size, basis) =
        (space.local(&placed, pointer)?, Vec2::from(placed.rect.size), space.basis(&placed, pointer)?);
    let mut side = Vec2::ZERO;
    for axis in 0..2 {
        let outward = REACH / basis.unmap([Vec2::X, Vec2::Y][axis]).length();
        // A small element keeps its middle for moving.
        let inward = outward.min(size[axis] / 4.0);
        if !(-outward..=size[axis] + outward).contains(&local[axis]) {
            return None;
        }
        side[axis] = if local[axis] >= size[axis] - inward { 1.0 } else { -f32::from(local[axis] <= inward) };
    }
    let cursors = [
        CursorIcon::ResizeHorizontal,
        CursorIcon::ResizeNwSe,
        CursorIcon::ResizeVertical,
        CursorIcon::ResizeNeSw,
    ];
    let eighths = (basis.unmap(side).angle() / std::f32::consts::FRAC_PI_4).round() as i32;
    (side != Vec2::ZERO).then_some((id, Handle { side, cursor: cursors[eighths.rem_euclid(4) as usize] }))
}

/// The new rectangle, in the element's old space, after a handle has moved by `step`. Shift keeps the
/// proportions, and Alt the centre.
pub fn resized(old: Vec2, side: Vec2, step: Vec2, modifiers: Modifiers) -> Rect {
    let mut size = (old + side * step * if modifiers.alt { 2.0 } else { 1.0 }).max(vec2(1.0, 1.0));
    if modifiers.shift && old.min_elem() > 0.0 {
        size = old * (size / old * side.abs()).max_elem();
    }
    let (mut origin, mut new) = (Vec2::ZERO, old);
    for axis in (0..2).filter(|axis| side[*axis] != 0.0 || modifiers.shift) {
        new[axis] = size[axis].round();
        let fixed = if modifiers.alt { 0.5 } else { (1.0 - side[axis]) / 2.0 };
        origin[axis] = (old[axis] - new[axis]) * fixed;
    }
    Rect { origin: origin.into(), size: new.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_far_side_stays_put_unless_alt_holds_the_centre() {
        let drag = |side, step, modifiers| resized(vec2(200.0, 100.0), side, step, modifiers);
        let rect = |origin, size| Rect { origin, size };
        assert_eq!(
            drag(vec2(-1.0, 0.0), vec2(20.0, 50.0), Modifiers::NONE),
            rect([20.0, 0.0], [180.0, 100.0])
        );
        assert_eq!(
            drag(vec2(1.0, 1.0), vec2(10.0, 5.0), Modifiers::ALT),
            rect([-10.0, -5.0], [220.0, 110.0])
        );
        assert_eq!(
            drag(vec2(1.0, 0.0), vec2(200.0, 0.0), Modifiers::SHIFT),
            rect([0.0, -50.0], [400.0, 200.0])
        );
        assert_eq!(drag(vec2(1.0, 0.0), vec2(-900.0, 0.0), Modifiers::NONE), rect([0.0, 0.0], [1.0, 100.0]));
    }
}
