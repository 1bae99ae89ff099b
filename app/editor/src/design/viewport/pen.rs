//! Drawing a path, point by point.

use egui::{Painter, Pos2, Response, Ui, Vec2};
use quoin_edit::{
    Document, Edit,
    geometry::tidy,
    paths::{Path, Vertex},
};
use quoin_formats::{Length, internal::set_property};

use super::{
    landing::Landings,
    local::straightened,
    pick,
    points::{REACH, paint_path},
    pressed_at,
    space::{Space, rect_of},
};
use crate::{theme::Palette, tool::Tool};

/// Points that the pointer has to travel before a corner becomes a curve.
const PULL: f32 = 4.0;

/// A path that is not in the document yet, in the root's space.
#[derive(Default)]
pub struct Pen {
    path: Path,
    /// The vertex whose handles the held button pulls out.
    pulled: Option<usize>,
    is_done: bool,
}

impl Pen {
    pub fn is_drawing(&self) -> bool {
        !self.path.vertices.is_empty()
    }

    pub fn take_back_a_point(&mut self) {
        self.path.vertices.pop();
        self.pulled = None;
    }

    fn is_near(&self, index: usize, pointer: Pos2, space: Space) -> bool {
        let vertex = self.path.vertices.get(index);
        vertex.is_some_and(|vertex| space.to_window(vertex.at.into()).distance(pointer) <= REACH)
    }

    /// Where a press would put the next point. Shift keeps it at a multiple of 45° from the last.
    fn next(&self, ui: &Ui, pointer: Pos2, space: Space) -> Pos2 {
        let place = space.to_root(pointer).round();
        match self.path.vertices.last().map(|last| Pos2::from(last.at)) {
            Some(last) if ui.input(|input| input.modifiers.shift) => last + straightened(place - last),
            _ => place,
        }
    }

    /// A press adds a point, and a drag pulls out its handles. One on the first point closes the path, and one on the
    /// last ends it. Returns whether it has ended.
    pub fn interact(&mut self, ui: &Ui, response: &Response, space: Space) -> bool {
        let press =
            ui.input(pressed_at).filter(|at| response.contains_pointer() && space.stage.contains(*at));
        if let Some(press) = press {
            let count = self.path.vertices.len();
            if count > 2 && self.is_near(0, press, space) {
                (self.path.is_closed, self.is_done, self.pulled) = (true, true, Some(0));
            } else if count > 0 && self.is_near(count - 1, press, space) {
                self.is_done = count > 1;
            } else {
                self.path.vertices.push(Vertex::corner(self.next(ui, press, space).into()));
                self.pulled = Some(count);
            }
        }
        if let Some((index, pointer)) = self.pulled.zip(ui.pointer_latest_pos()) {
            let start = ui.input(|input| input.pointer.press_origin());
            if start.is_some_and(|start| start.distance(pointer) >= PULL) {
                let vertex = &mut self.path.vertices[index];
                let mut handle = (space.to_root(pointer) - Pos2::from(vertex.at)).round();
                if ui.input(|input| input.modifiers.shift) {
                    handle = straightened(handle);
                }
                vertex.handles = [(-handle).into(), handle.into()];
            }
        }
        let is_held = ui.input(|input| input.pointer.primary_down());
        self.pulled.take_if(|_| !is_held);
        self.is_done && !is_held
    }

    /// The edit that adds what has been drawn, unless that is a lone point.
    pub fn finish(&mut self, document: &Document, space: Space) -> Option<Edit> {
        add_path(&std::mem::take(self).path, Tool::Pen, document, space)
    }

    pub fn paint(&self, ui: &Ui, painter: &Painter, space: Space) {
        let (mut path, count) = (self.path.clone(), self.path.vertices.len());
        let pointer = ui.pointer_latest_pos().filter(|pointer| space.stage.contains(*pointer));
        match pointer.filter(|_| self.is_drawing() && self.pulled.is_none()) {
            Some(pointer) if count > 2 && self.is_near(0, pointer, space) => {
                path.is_closed = true;
                let first = space.to_window(path.vertices[0].at.into());
                painter.circle_stroke(first, REACH + 2.0, (1.5, Palette::of(ui).accent));
            }
            Some(pointer) => path.vertices.push(Vertex::corner(self.next(ui, pointer, space).into())),
            None => {}
        }
        paint_path(painter, &path, self.pulled.or(count.checked_sub(1)), |place| {
            space.to_window(place.into())
        });
    }
}

/// The edit that adds a path of the root's space to the frame under its first point. A closed one is filled.
pub fn add_path(path: &Path, tool: Tool, document: &Document, space: Space) -> Option<Edit> {
    let [first, _, ..] = path.vertices[..] else { return None };
    let parent = pick::container(document, space.pixel(space.to_window(first.at.into())))?;
    let (bounds, mut element) = (path.bounds(), tool.element(document.project()));
    if path.is_closed {
        (element.fill, element.border) = (Tool::Box.element(document.project()).fill, None);
    }
    for (property, value) in path.properties(bounds) {
        set_property(&mut element, property, &value).ok()?;
    }
    let rect = pick::in_parent(document, &parent.id, rect_of(bounds), space)?;
    [element.layout.x, element.layout.y] = [rect.left(), rect.top()].map(tidy);
    [element.layout.width, element.layout.height] =
        <[f32; 2]>::from(rect.size().max(Vec2::splat(1.0))).map(|side| Length::Pixels(tidy(side)));
    let landing = Landings::default().within(&parent.id, first.at.into(), document, space);
    Some(Edit::Add {
        tree: document.scope().tree,
        slot: landing.slot,
        elements: vec![serde_json::json!(element)],
    })
}
