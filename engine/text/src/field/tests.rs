use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

use super::*;

fn polygons_of(contours: &[Vec<(f32, f32)>]) -> Polygons {
    let mut polygons = Polygons::default();
    contours.iter().for_each(|contour| polygons.add(contour.iter().map(|point| Point::from(*point))));
    polygons
}

fn is_inside(polygons: &Polygons, at: Point) -> bool {
    polygons.edges().map(|[from, to]| (from - at).angle_to(to - at)).sum::<f32>().abs() > 3.0
}

fn slow_distance(original: &Polygons, merged: &Polygons, at: Point) -> f32 {
    let gaps = merged.edges().map(|[from, to]| {
        let t = ((at - from).dot(to - from) / (to - from).length_squared()).clamp(0.0, 1.0);
        at.distance(from.lerp(to, t))
    });
    gaps.fold(f32::INFINITY, f32::min) * if is_inside(original, at) { 1.0 } else { -1.0 }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn matches_testing_every_texel_against_every_edge(contours in vec(vec((0.0_f32..41.0, 0.0_f32..17.0), 3..6), 1..3)) {
        let polygons = polygons_of(&contours);
        let merged = polygons.clone().merged();
        let (plain, multi) = (single(&merged, [41, 17], 6.0), multichannel(&merged, [41, 17], 6.0, true).0);
        for (x, y) in (0..41).flat_map(|x| (0..17).map(move |y| (x, y))) {
            let exact = slow_distance(&polygons, &merged, Point::new(x as f32, y as f32) + 0.5).clamp(-3.0, 3.0);
            for texel in [plain.pixel(x, y)[0], multi.pixel(x, y)[3]] {
                let stored = (f32::from(texel) / 255.0 - 0.5) * 6.0;
                prop_assert!((stored - exact).abs() < 0.02, "{x}, {y}: {stored} for {exact}");
            }
        }
    }

    #[test]
    fn merging_leaves_ink_on_one_side_of_every_edge(contours in vec(vec((0.0_f32..40.0, 0.0_f32..40.0), 3..5), 1..4), shrink in 0.1_f32..1.0) {
        // Shrunken copies give nested polygons that cross nothing.
        let centre = contours[0].iter().fold(Point::ZERO, |sum, point| sum + Point::from(*point)) / contours[0].len() as f32;
        let inner = contours[0].iter().map(|point| centre.lerp(Point::from(*point), shrink).into()).collect();
        let polygons = polygons_of(&[contours, vec![inner]].concat());
        let merged = polygons.clone().merged();
        for [from, to] in merged.edges().filter(|[from, to]| from.distance(*to) > 2.0) {
            let [ink, blank] = [0.004, -0.004].map(|side| from.midpoint(to) + (to - from).normalize().perp() * side);
            let is_clear = |at: Point| slow_distance(&polygons, &merged, at).abs() > 0.0035;
            prop_assert!(!is_clear(ink) || is_inside(&polygons, ink));
            prop_assert!(!is_clear(blank) || !is_inside(&polygons, blank));
        }
    }
}

#[test]
fn overlapping_and_nested_contours_leave_no_seam() {
    let square = |left: f32, top: f32, side: f32| {
        vec![(left, top), (left + side, top), (left + side, top + side), (left, top + side)]
    };
    for second in [square(8.0, 1.0, 10.0), square(4.0, 4.0, 4.0), square(11.0, 1.0, 10.0)] {
        let field = single(&polygons_of(&[square(1.0, 1.0, 10.0), second]).merged(), [22, 12], 4.0);
        assert!((3..9).all(|x| field.pixel(x, 6) == [255]));
    }
}
