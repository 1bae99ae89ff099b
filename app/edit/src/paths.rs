//! The points and curves of polygons and lines, in pixels, as a pen draws them.

use quoin_formats::{Element, internal::point_along};
use quoin_ui::Rect;
use serde_json::{Value, json};

use crate::difference::tidied;

/// The length of the handles that make a quarter of a circle with radius 1.
const QUARTER_CIRCLE: f32 = 0.552_284_8;

/// A point of a path.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vertex {
    /// Where it is.
    pub at: [f32; 2],
    /// The handles of the curves that arrive and leave, from that place.
    pub handles: [[f32; 2]; 2],
}

impl Vertex {
    /// One with no handles.
    pub fn corner(at: [f32; 2]) -> Self {
        Self { at, ..Self::default() }
    }

    /// Where one of its handles ends.
    pub fn handle_end(self, side: usize) -> [f32; 2] {
        [0, 1].map(|axis| self.at[axis] + self.handles[side][axis])
    }
}

/// A polygon or a line.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    /// In order.
    pub vertices: Vec<Vertex>,
    /// Whether the last leads back to the first.
    pub is_closed: bool,
}

fn between(from: [f32; 2], to: [f32; 2], share: f32) -> [f32; 2] {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

fn step(from: [f32; 2], to: [f32; 2]) -> [f32; 2] {
    [to[0] - from[0], to[1] - from[1]]
}

impl Path {
    /// The path of an ellipse, a polygon or a line of this size.
    pub fn of(element: &Element, size: [f32; 2]) -> Option<Self> {
        let sized = |share: &[f32]| [share[0] * size[0], share[1] * size[1]];
        let vertex = |point: &[f32; 2], handles: [f32; 4]| Vertex {
            at: sized(point),
            handles: [sized(&handles[..2]), sized(&handles[2..])],
        };
        let vertices = match element.kind() {
            "ellipse" => {
                let reach = QUARTER_CIRCLE / 2.0;
                let ways = [
                    ([0.5, 0.0], [reach, 0.0]),
                    ([1.0, 0.5], [0.0, reach]),
                    ([0.5, 1.0], [-reach, 0.0]),
                    ([0.0, 0.5], [0.0, -reach]),
                ];
                ways.iter().map(|(point, [x, y])| vertex(point, [-x, -y, *x, *y])).collect()
            }
            "polygon" | "line" => {
                let handles = element.handles.iter().copied().chain(std::iter::repeat([0.0; 4]));
                element.points.iter().zip(handles).map(|(point, handles)| vertex(point, handles)).collect()
            }
            _ => return None,
        };
        Some(Self { vertices, is_closed: element.kind() != "line" })
    }

    /// The four points of the curve from each vertex to the next.
    pub fn curves(&self) -> impl Iterator<Item = [[f32; 2]; 4]> {
        let count = self.vertices.len();
        (0..count.saturating_sub(usize::from(!self.is_closed))).map(move |index| {
            let [from, to] = [index, (index + 1) % count].map(|index| self.vertices[index]);
            [from.at, from.handle_end(1), to.handle_end(0), to.at]
        })
    }

    /// Places along it, each with the index of its curve and its share of that.
    pub fn samples(&self) -> impl Iterator<Item = (usize, f32, [f32; 2])> {
        const STEPS: usize = 64;
        self.curves().enumerate().flat_map(|(index, curve)| {
            (0..=STEPS)
                .map(|step| step as f32 / STEPS as f32)
                .map(move |share| (index, share, point_along(curve, share)))
        })
    }

    /// The rectangle around it. That is at least a pixel across, so that its points can be fractions of it.
    pub fn bounds(&self) -> Rect {
        let places =
            self.samples().map(|(.., place)| place).chain(self.vertices.iter().map(|vertex| vertex.at));
        let tight = crate::geometry::around(places.map(|origin| Rect { origin, size: [0.0; 2] }));
        let size = tight.size.map(|side| crate::geometry::tidy(side.max(1.0)));
        let origin = [0, 1]
            .map(|axis| crate::geometry::tidy(tight.origin[axis] - (size[axis] - tight.size[axis]) / 2.0));
        Rect { origin, size }
    }

    /// The properties that draw it in an element with this rectangle.
    pub fn properties(&self, rect: Rect) -> [(&'static str, Value); 3] {
        let share = |length: [f32; 2]| {
            [0, 1].map(|axis| (length[axis] / rect.size[axis].max(1.0) * 1e4).round() / 1e4 + 0.0)
        };
        let points: Vec<_> = self.vertices.iter().map(|vertex| share(step(rect.origin, vertex.at))).collect();
        let mut handles: Vec<_> =
            self.vertices.iter().map(|vertex| vertex.handles.map(share).concat()).collect();
        while handles.pop_if(|last| *last == [0.0; 4]).is_some() {}
        let kind = if self.is_closed { "polygon" } else { "line" };
        [("kind", kind.into()), ("points", tidied(json!(points))), ("handles", tidied(json!(handles)))]
    }

    /// Adds a vertex on a curve without changing its shape, and returns the index of that.
    pub fn split(&mut self, curve: usize, share: f32) -> usize {
        let Some([start, first, second, end]) = self.curves().nth(curve) else { return curve };
        let mut vertex = Vertex::corner(point_along([start, first, second, end], share));
        if first != start || second != end {
            let [early, middle, late] =
                [(start, first), (first, second), (second, end)].map(|(from, to)| between(from, to, share));
            let next = (curve + 1) % self.vertices.len();
            self.vertices[curve].handles[1] = step(start, early);
            self.vertices[next].handles[0] = step(end, late);
            vertex.handles =
                [between(early, middle, share), between(middle, late, share)].map(|end| step(vertex.at, end));
        }
        self.vertices.insert(curve + 1, vertex);
        curve + 1
    }

    /// Makes a corner smooth, along the line between its neighbours, or takes a smooth vertex's handles away.
    pub fn toggle_smooth(&mut self, index: usize) {
        let count = self.vertices.len();
        let [before, after] = match self.is_closed {
            true => [(index + count - 1) % count, (index + 1) % count],
            false => [index.saturating_sub(1), (index + 1).min(count - 1)],
        };
        let way = step(self.vertices[before].at, self.vertices[after].at).map(|length| length / 4.0);
        let handles = &mut self.vertices[index].handles;
        *handles = if *handles == [[0.0; 2]; 2] { [way.map(|length| -length), way] } else { [[0.0; 2]; 2] };
    }

    /// Removes a vertex, unless too few would be left to draw. Returns whether it did.
    pub fn remove(&mut self, index: usize) -> bool {
        let has_spare = self.vertices.len() > if self.is_closed { 3 } else { 2 };
        if has_spare && index < self.vertices.len() {
            self.vertices.remove(index);
        }
        has_spare
    }
}
