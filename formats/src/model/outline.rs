//! The outline of a polygon or a line, with its curves as short straight steps.

use super::Element;

/// The most steps along one curve.
const MOST_STEPS: usize = 64;
/// About the most that the curves of one outline come to. Outlines with more cannot be untangled where they cross.
const MOST_POINTS: usize = 1000;

impl Element {
    /// Its `points` at a size, with further points along each curve, so that no step strays more than `tolerance`
    /// from that. A closed outline does not repeat its first point.
    pub fn outline(&self, size: [f32; 2], is_closed: bool, tolerance: f32) -> Vec<[f32; 2]> {
        let count = self.points.len();
        let most_steps = (MOST_POINTS / count.max(1)).clamp(1, MOST_STEPS);
        let sized =
            |point: [f32; 2], shift: &[f32]| [0, 1].map(|axis| (point[axis] + shift[axis]) * size[axis]);
        let mut outline = Vec::with_capacity(count);
        for (index, &point) in self.points.iter().enumerate() {
            outline.push(sized(point, &[0.0; 2]));
            let next = (index + 1) % count;
            let [own, nexts] =
                [index, next].map(|index| self.handles.get(index).copied().unwrap_or_default());
            let is_straight = own[2..] == [0.0; 2] && nexts[..2] == [0.0; 2];
            if is_straight || (next == 0 && !is_closed) {
                continue;
            }
            let end = self.points[next];
            let curve = [
                sized(point, &[0.0; 2]),
                sized(point, &own[2..]),
                sized(end, &nexts[..2]),
                sized(end, &[0.0; 2]),
            ];
            let steps = steps_along(curve, tolerance).clamp(1, most_steps);
            outline.extend((1..steps).map(|step| point_along(curve, step as f32 / steps as f32)));
        }
        outline
    }
}

/// By Wang's formula.
fn steps_along(curve: [[f32; 2]; 4], tolerance: f32) -> usize {
    let bend = |three: &[[f32; 2]]| {
        let [x, y] = [0, 1].map(|axis| three[0][axis] - 2.0 * three[1][axis] + three[2][axis]);
        x.hypot(y)
    };
    let sharpest = curve.windows(3).map(bend).fold(0.0, f32::max);
    (0.75 * sharpest / tolerance).sqrt().ceil() as usize
}

/// The point of a cubic Bézier curve at a share of its way.
pub fn point_along([start, first, second, end]: [[f32; 2]; 4], share: f32) -> [f32; 2] {
    let rest = 1.0 - share;
    [0, 1].map(|axis| {
        rest.powi(3) * start[axis]
            + 3.0 * rest * share * (rest * first[axis] + share * second[axis])
            + share.powi(3) * end[axis]
    })
}
