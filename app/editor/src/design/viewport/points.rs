//! The points and handles of the selected shape, while they are being edited.

use egui::{Color32, Painter, Pos2, Rect, Shape, StrokeKind, vec2};
use quoin_edit::{Document, paths::Path};

use super::{local::Local, space::Space};
use crate::theme::Palette;

/// How near the pointer has to be to a point, in the window.
pub const REACH: f32 = 7.0;

/// What a press takes hold of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grip {
    Vertex(usize),
    /// Of a vertex: 0 for the one that arrives, and 1 for the one that leaves.
    Handle(usize, usize),
    /// A curve, and a share of it.
    Curve(usize, f32),
}

pub struct Points {
    pub id: String,
    pub picked: Option<usize>,
}

impl Points {
    /// For the selection, if that is one shape.
    pub fn of_selection(document: &Document) -> Option<Self> {
        let [id] = document.selection() else { return None };
        Path::of(document.resolved(id)?, [1.0; 2]).map(|_| Self { id: id.clone(), picked: None })
    }

    pub fn path(&self, document: &Document, space: Space) -> Option<(Path, Local)> {
        let placed =
            document.placed(&self.id).filter(|_| document.selection() == std::slice::from_ref(&self.id))?;
        let local = Local::of(&placed, space);
        Some((Path::of(placed.element, local.size.into())?, local))
    }

    pub fn grip_at(&self, pointer: Pos2, document: &Document, space: Space) -> Option<Grip> {
        let (path, local) = self.path(document, space)?;
        let nearest = |places: &mut dyn Iterator<Item = (Grip, [f32; 2])>| {
            let distances = places.map(|(grip, place)| (grip, local.to_window(place).distance(pointer)));
            distances
                .filter(|(_, distance)| *distance <= REACH)
                .min_by(|a, b| a.1.total_cmp(&b.1))
                .map(|(grip, _)| grip)
        };
        let vertices =
            path.vertices.iter().enumerate().map(|(index, vertex)| (Grip::Vertex(index), vertex.at));
        let handles = handles(&path)
            .map(|(index, side)| (Grip::Handle(index, side), path.vertices[index].handle_end(side)));
        nearest(&mut vertices.chain(handles)).or_else(|| {
            nearest(&mut path.samples().map(|(curve, share, place)| (Grip::Curve(curve, share), place)))
        })
    }

    pub fn paint(&self, painter: &Painter, pointer: Option<Pos2>, document: &Document, space: Space) {
        let Some((mut path, local)) = self.path(document, space) else { return };
        paint_path(painter, &path, self.picked, |place| local.to_window(place));
        if let Some(Grip::Curve(curve, share)) =
            pointer.and_then(|pointer| self.grip_at(pointer, document, space))
        {
            let index = path.split(curve, share);
            painter.circle_filled(
                local.to_window(path.vertices[index].at),
                3.5,
                Palette::of(painter.ctx()).accent,
            );
        }
    }
}

/// The vertex and the side of each handle that has a length.
fn handles(path: &Path) -> impl Iterator<Item = (usize, usize)> {
    let all = (0..path.vertices.len()).flat_map(|index| [(index, 0), (index, 1)]);
    all.filter(|(index, side)| path.vertices[*index].handles[*side] != [0.0; 2])
}

pub fn paint_path(
    painter: &Painter,
    path: &Path,
    picked: Option<usize>,
    to_window: impl Fn([f32; 2]) -> Pos2,
) {
    let accent = Palette::of(painter.ctx()).accent;
    let mut line: Vec<_> = path.samples().map(|(.., place)| to_window(place)).collect();
    line.dedup();
    painter.add(Shape::line(line, (1.25, accent)));
    for (index, side) in handles(path) {
        let [start, end] = [path.vertices[index].at, path.vertices[index].handle_end(side)].map(&to_window);
        painter.line_segment([start, end], (1.0, accent.gamma_multiply(0.7)));
        painter.circle(end, 3.0, Color32::WHITE, (1.0, accent));
    }
    for (index, vertex) in path.vertices.iter().enumerate() {
        let [fill, edge] =
            if picked == Some(index) { [accent, Color32::WHITE] } else { [Color32::WHITE, accent] };
        let knob = Rect::from_center_size(to_window(vertex.at), vec2(8.0, 8.0));
        painter.rect(knob, 1, fill, (1.0, edge), StrokeKind::Inside);
    }
}
