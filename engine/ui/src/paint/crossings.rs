//! Untangles paths that cross themselves.

use glam::Vec2;
use i_overlay::{core::fill_rule::FillRule, float::simplify::SimplifyShape};

/// Beyond either of these, untangling a path could take longer than a frame.
const MOST_POINTS: usize = 1000;
const MOST_CROSSINGS: usize = 1000;

/// An outer contour, and then its holes, which wind the other way.
pub(super) type Shape = Vec<Vec<Vec2>>;

/// Whether a path crosses itself, and is simple enough to untangle.
pub(super) fn can_untangle(points: &[Vec2], is_closed: bool) -> bool {
    // A graph runs one way, and is often drawn anew in every frame.
    if points.len() > MOST_POINTS || (!is_closed && points.is_sorted_by(|left, right| left.x < right.x)) {
        return false;
    }
    let edges = if is_closed { points.len() } else { points.len().saturating_sub(1) };
    let edge = |index: usize| [points[index], points[(index + 1) % points.len()]];
    let straddles = |[from, to]: [Vec2; 2], ends: [Vec2; 2]| {
        let [first, second] = ends.map(|end| (to - from).perp_dot(end - from));
        first * second <= 0.0 && first != second
    };
    let pairs = (0..edges).flat_map(|one| (one + 2..edges).map(move |other| (one, other)));
    let crossings = pairs
        .filter(|(one, other)| !is_closed || other - one != edges - 1)
        .filter(|(one, other)| straddles(edge(*one), edge(*other)) && straddles(edge(*other), edge(*one)));
    (1..=MOST_CROSSINGS).contains(&crossings.count())
}

/// What contours enclose by the non-zero rule, as shapes whose edges do not cross.
pub(super) fn enclosed(contours: impl IntoIterator<Item = Vec<Vec2>>) -> Vec<Shape> {
    let plain = |contour: Vec<Vec2>| contour.iter().map(Vec2::to_array).collect();
    let contours: Vec<Vec<[f32; 2]>> = contours.into_iter().map(plain).collect();
    let own = |contour: Vec<[f32; 2]>| contour.into_iter().map(Vec2::from).collect();
    contours
        .simplify_shape(FillRule::NonZero)
        .into_iter()
        .map(|shape| shape.into_iter().map(own).collect())
        .collect()
}
