//! Pulls a dragged rectangle to edges, centres, guides and equal gaps. All of it is in the root's space.

use egui::{Pos2, Rect, Vec2};

/// Places nearer than this are the same.
const SAME: f32 = 0.02;
/// An element's start, middle and end.
pub const ALL: &[f32] = &[0.0, 0.5, 1.0];

/// What shows why a rectangle is where it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Line([Pos2; 2]),
    /// With its length written on it.
    Gap([Pos2; 2]),
}

#[derive(Default)]
pub struct Snapper {
    /// The neighbours, and after them what lies around all of those.
    rects: Vec<Rect>,
    neighbours: usize,
    /// Along each axis, in order, each with its rectangle unless it is a guide.
    lines: [Vec<(f32, Option<u32>)>; 2],
}

fn at(rect: Rect, axis: usize, share: f32) -> f32 {
    egui::lerp(rect.min[axis]..=rect.max[axis], share)
}

/// The line from `from` to `to` along an axis, at a place across it.
pub fn along(axis: usize, [from, to]: [f32; 2], across: f32) -> [Pos2; 2] {
    [from, to].map(|place| if axis == 0 { Pos2::new(place, across) } else { Pos2::new(across, place) })
}

impl Snapper {
    pub fn new(mut rects: Vec<Rect>, frames: impl IntoIterator<Item = Rect>, guides: &[Vec<f32>; 2]) -> Self {
        let neighbours = rects.len();
        rects.extend(frames);
        let lines = [0, 1].map(|axis| {
            let edges = rects.iter().zip(0..).flat_map(|(rect, index)| {
                ALL.iter().map(move |share| (at(*rect, axis, *share), Some(index)))
            });
            let mut lines: Vec<_> = edges.chain(guides[axis].iter().map(|guide| (*guide, None))).collect();
            lines.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
            lines
        });
        Self { rects, neighbours, lines }
    }

    fn near(&self, axis: usize, place: f32, reach: f32) -> &[(f32, Option<u32>)] {
        let lines = &self.lines[axis];
        &lines[lines.partition_point(|line| line.0 < place - reach)
            ..lines.partition_point(|line| line.0 <= place + reach)]
    }

    /// The two neighbours before a rectangle and the two after it, nearest first, among those beside it.
    fn lane(&self, rect: Rect, axis: usize) -> [[Option<Rect>; 2]; 2] {
        let is_beside = |other: &&Rect| {
            other.min[1 - axis] < rect.max[1 - axis] && other.max[1 - axis] > rect.min[1 - axis]
        };
        let lane: Vec<_> = self.rects[..self.neighbours].iter().filter(is_beside).copied().collect();
        let before = |end: f32| {
            lane.iter()
                .copied()
                .filter(|other| other.max[axis] <= end)
                .max_by(|a, b| a.max[axis].total_cmp(&b.max[axis]))
        };
        let after = |start: f32| {
            lane.iter()
                .copied()
                .filter(|other| other.min[axis] >= start)
                .min_by(|a, b| a.min[axis].total_cmp(&b.min[axis]))
        };
        let (first, next) = (before(rect.min[axis]), after(rect.max[axis]));
        [
            [first, first.and_then(|first| before(first.min[axis]))],
            [next, next.and_then(|next| after(next.max[axis]))],
        ]
    }

    /// Each shift that would make two gaps equal, with those gaps as they are now.
    fn equal_gaps(&self, rect: Rect, axis: usize) -> Vec<(f32, [[f32; 2]; 2])> {
        let [[before, earlier], [after, later]] = self.lane(rect, axis);
        let gap = |from: Option<Rect>, to: Option<Rect>| Some([from?.max[axis], to?.min[axis]]);
        let (left, right) = (gap(before, Some(rect)), gap(Some(rect), after));
        let pairs = [(left, right, 0.5), (left, gap(earlier, before), 1.0), (right, gap(after, later), -1.0)];
        let shift = |(own, other, factor): (Option<[f32; 2]>, Option<[f32; 2]>, f32)| {
            let ([a, b], [c, d]) = (own?, other?);
            Some((factor * ((d - c) - (b - a)), [[a, b], [c, d]]))
        };
        pairs.into_iter().filter_map(shift).collect()
    }

    /// The least shift within reach that lines one of a rectangle's `edges` up, as shares of its size.
    pub fn pull(&self, rect: Rect, axis: usize, edges: &[f32], reach: f32) -> Option<f32> {
        let places = edges.iter().map(|share| at(rect, axis, *share));
        let to_lines =
            places.flat_map(|place| self.near(axis, place, reach).iter().map(move |line| line.0 - place));
        let gaps = if edges == ALL { self.equal_gaps(rect, axis) } else { Vec::new() };
        to_lines
            .chain(gaps.into_iter().map(|(shift, _)| shift))
            .filter(|shift| shift.abs() <= reach)
            .min_by(|a, b| a.abs().total_cmp(&b.abs()))
    }

    /// `step` of a rectangle's `edges` along each axis, pulled if anything is within reach, or else whole.
    pub fn snap(&self, rect: Rect, step: Vec2, edges: [&[f32]; 2], reach: f32) -> Vec2 {
        let pulled = |axis: usize| {
            self.pull(rect.translate(step), axis, edges[axis], reach)
                .map_or(step[axis].round(), |shift| step[axis] + shift)
        };
        Vec2::new(pulled(0), pulled(1))
    }

    /// What a rectangle's edges line up with.
    pub fn marks(&self, rect: Rect, edges: [&[f32]; 2]) -> Vec<Mark> {
        let mut marks = Vec::new();
        for (axis, edges) in edges.into_iter().enumerate() {
            for place in edges.iter().map(|share| at(rect, axis, *share)) {
                let others = self
                    .near(axis, place, SAME)
                    .iter()
                    .map(|line| line.1.map_or(rect, |index| self.rects[index as usize]));
                let whole = others.reduce(Rect::union).map(|others| others.union(rect));
                marks.extend(whole.map(|whole| {
                    Mark::Line(along(1 - axis, [whole.min[1 - axis], whole.max[1 - axis]], place))
                }));
            }
            let gaps = if edges == ALL { self.equal_gaps(rect, axis) } else { Vec::new() };
            let equal = gaps
                .into_iter()
                .filter(|(shift, _)| shift.abs() < SAME)
                .flat_map(|(_, gaps)| gaps)
                .filter(|[from, to]| to - from > SAME);
            marks.extend(equal.map(|gap| Mark::Gap(along(axis, gap, rect.center()[1 - axis]))));
        }
        marks
    }
}

/// The distances from one rectangle to another: across the gap between them, or from edge to edge where they overlap.
pub fn distances(own: Rect, other: Rect) -> Vec<Mark> {
    let mut marks = Vec::new();
    for axis in 0..2 {
        let ([start, end], [from, to]) = ([own.min[axis], own.max[axis]], [other.min[axis], other.max[axis]]);
        let is_apart_across =
            own.min[1 - axis] >= other.max[1 - axis] || other.min[1 - axis] >= own.max[1 - axis];
        let spans = match (end <= from, to <= start) {
            (true, _) => vec![[end, from]],
            (_, true) => vec![[to, start]],
            _ if is_apart_across => Vec::new(),
            _ => vec![[from, start], [end, to]],
        };
        let across = if is_apart_across { own } else { own.intersect(other) }.center()[1 - axis];
        marks.extend(
            spans
                .into_iter()
                .filter(|[a, b]| (b - a).abs() > SAME)
                .map(|span| Mark::Gap(along(axis, span, across))),
        );
    }
    marks
}

#[cfg(test)]
mod tests {
    use egui::{pos2, vec2};

    use super::*;

    fn square(x: f32, y: f32) -> Rect {
        Rect::from_min_size(pos2(x, y), vec2(40.0, 40.0))
    }

    #[test]
    fn edges_centres_guides_and_equal_gaps_pull_only_within_reach() {
        let screen = Rect::from_min_size(Pos2::ZERO, vec2(1000.0, 600.0));
        let snapper =
            Snapper::new(vec![square(100.0, 100.0), square(165.0, 100.0)], [screen], &[vec![], vec![450.0]]);
        let lands = |x, y| snapper.snap(square(0.0, 0.0), vec2(x, y), [ALL; 2], 5.0);
        assert_eq!(lands(103.0, 207.3), vec2(100.0, 207.0));
        assert_eq!(lands(477.0, 413.0), vec2(480.0, 410.0));
        assert_eq!(lands(233.0, 96.0), vec2(230.0, 100.0));
        assert_eq!(lands(233.0, 200.0), vec2(233.0, 200.0));
        let gaps = snapper
            .marks(square(230.0, 100.0), [ALL; 2])
            .into_iter()
            .filter(|mark| matches!(mark, Mark::Gap(_)));
        assert_eq!(
            gaps.collect::<Vec<_>>(),
            [[205.0, 230.0], [140.0, 165.0]].map(|gap| Mark::Gap(along(0, gap, 120.0)))
        );
    }

    #[test]
    fn distances_span_a_gap_or_reach_each_side_of_what_holds_it() {
        assert_eq!(
            distances(square(0.0, 0.0), square(70.0, 10.0)),
            [Mark::Gap(along(0, [40.0, 70.0], 25.0))]
        );
        assert_eq!(distances(square(10.0, 10.0), square(10.0, 10.0).expand(6.0)).len(), 4);
    }
}
