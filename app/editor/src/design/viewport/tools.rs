//! What the pointer and the keys do with the pen, among a shape's points and on a gradient.

use egui::{Color32, CursorIcon, Painter, Pos2, Ui, vec2};
use quoin_edit::Document;

use super::{
    Viewport,
    drag::{Bend, Drag, GradientLine, Reshaping, Scene, Shade},
    overlay,
    points::Points,
};
use crate::{action::Actions, command::Command, notice::Notice, tool::Tool};

impl Viewport {
    /// Returns whether the pen or the points have used a command up.
    pub fn takes(&mut self, command: Command, document: &Document, actions: &mut Actions) -> bool {
        match command {
            Command::Undo | Command::Delete if self.pen.is_drawing() => self.pen.take_back_a_point(),
            Command::Deselect | Command::SelectChildren if self.pen.is_drawing() => {
                self.put_pen_down(document, actions)
            }
            Command::Use(_) | Command::Play | Command::Save if self.pen.is_drawing() => {
                self.put_pen_down(document, actions);
                return false;
            }
            Command::Deselect | Command::SelectChildren | Command::EditPoints if self.points.is_some() => {
                self.points = None
            }
            Command::SelectChildren | Command::EditPoints
                if let Some(points) = Points::of_selection(document) =>
            {
                let has_children = document.outline().children(&points.id).next().is_some();
                if has_children && command == Command::SelectChildren {
                    return false;
                }
                (self.tool, self.play, self.points) = (Tool::Select, None, Some(points));
            }
            Command::Delete if let Some(points @ Points { picked: Some(_), .. }) = &mut self.points => {
                let Some((index, shape)) =
                    points.picked.take().zip(Reshaping::new(points, document, self.space))
                else {
                    return true;
                };
                let mut path = shape.path.clone();
                if path.remove(index) {
                    actions.push(shape.fitted(&path, document));
                } else {
                    actions.push(Notice::failure("A line needs two points, and a closed shape three."));
                }
            }
            _ => return false,
        }
        true
    }

    /// The edit that moves the picked point, if there is one.
    pub(super) fn nudged_point(&self, document: &Document, by: egui::Vec2) -> Option<quoin_edit::Edit> {
        let points = self.points.as_ref()?;
        let shape = Reshaping::new(points, document, self.space)?;
        let mut path = shape.path.clone();
        let vertex = path.vertices.get_mut(points.picked?)?;
        vertex.at = (Pos2::from(vertex.at) + by).into();
        Some(shape.fitted(&path, document))
    }

    pub(super) fn put_pen_down(&mut self, document: &Document, actions: &mut Actions) {
        actions.extend(self.pen.finish(document, self.space));
        self.tool = Tool::Select;
    }

    /// Returns whether the pointer is on a point, a handle or a curve. A press anywhere else ends the editing.
    pub(super) fn point_at_shape(
        &mut self,
        ui: &Ui,
        pointer: Pos2,
        press: Option<Pos2>,
        scene: &Scene<'_>,
    ) -> bool {
        let Some(points) = &mut self.points else { return false };
        let Some(grip) = points.grip_at(pointer, scene.document, scene.space) else {
            self.points.take_if(|_| press.is_some());
            return self.points.is_some();
        };
        ui.set_cursor_icon(CursorIcon::PointingHand);
        if let Some((at, bend)) = press.and_then(|at| Some((at, Bend::new(points, grip, scene)?))) {
            points.picked = Some(bend.index);
            self.drag = Some(Drag::new(bend, at, scene));
        }
        true
    }

    /// Returns whether the gradient tool has an element to work on.
    pub(super) fn point_at_gradient(
        &mut self,
        ui: &Ui,
        pointer: Pos2,
        press: Option<Pos2>,
        scene: &Scene<'_>,
    ) -> bool {
        if self.tool != Tool::Gradient {
            return false;
        }
        let Some(line) = GradientLine::of(scene.document, scene.space) else { return false };
        let knob = line.knob_at(pointer);
        ui.set_cursor_icon(if knob.is_some() { CursorIcon::PointingHand } else { CursorIcon::Crosshair });
        self.drag = press.map(|at| Drag::new(Shade::new(line, knob, ui), at, scene));
        true
    }

    /// Returns whether what it painted takes the place of the selection's handles.
    pub(super) fn paint_tool(&self, ui: &Ui, painter: &Painter, document: &Document) -> bool {
        let help = match (&self.points, self.tool) {
            (Some(points), _) => {
                points.paint(
                    painter,
                    ui.pointer_latest_pos().filter(|_| self.drag.is_none()),
                    document,
                    self.space,
                );
                "Drag points and handles. Click an edge to add a point, double-click one to curve it. Enter ends."
            }
            (_, Tool::Pen) => {
                self.pen.paint(ui, painter, self.space);
                "Click for a corner, drag for a curve. Click the first point to close, or press Enter."
            }
            (_, Tool::Gradient) => match GradientLine::of(document, self.space) {
                Some(line) => {
                    line.paint(painter);
                    "Drag across the element to lay its gradient. Click the line to add a stop."
                }
                None => "Select one element to give it a gradient.",
            },
            _ => return false,
        };
        overlay::hint(
            painter,
            self.space.stage.center_bottom() - vec2(0.0, 22.0),
            help,
            Color32::from_black_alpha(200),
        );
        true
    }
}
