//! The outlines that Figma stores ready for drawing.

use std::fmt::Write;

use glam::Vec2;

use super::layer::bounds_of;

/// Each step is SVG's letter for it, and its points.
#[derive(Clone, Default)]
pub struct Outline(Vec<(char, Vec<Vec2>)>);

impl Outline {
    /// A byte for each step, and then its points. What follows a damaged step is left out.
    pub fn read(mut bytes: &[u8]) -> Self {
        const STEPS: [(char, usize); 5] = [('Z', 0), ('M', 1), ('L', 1), ('Q', 2), ('C', 3)];
        let mut steps = Vec::new();
        while let Some(&(letter, count)) =
            bytes.split_off_first().and_then(|step| STEPS.get(usize::from(*step)))
            && let Some(numbers) = bytes.split_off(..8 * count)
        {
            let numbers: Vec<_> =
                numbers.as_chunks().0.iter().map(|number| f32::from_le_bytes(*number)).collect();
            if !numbers.iter().all(|number| number.abs() <= quoin_formats::internal::limits::COORDINATE) {
                break;
            }
            if letter == 'M' || !steps.is_empty() {
                steps.push((letter, numbers.as_chunks().0.iter().copied().map(Vec2::from).collect()));
            }
        }
        Self(steps)
    }

    /// A box at the origin whose corners are quarters of ellipses with these radii, clockwise from the top left.
    pub fn rounded(size: Vec2, radii: [Vec2; 4]) -> Self {
        /// How far short of the corner a quarter circle's handle ends.
        const SHORT: f32 = 0.447_715;
        let mut steps = Vec::new();
        for (index, (corner, radius)) in
            [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].into_iter().zip(radii).enumerate()
        {
            let inward = (1.0 - 2.0 * corner) * radius;
            let [from, to] = if index % 2 == 0 { [Vec2::Y, Vec2::X] } else { [Vec2::X, Vec2::Y] }
                .map(|along| along * inward);
            let corner = corner * size;
            steps.push((if index == 0 { 'M' } else { 'L' }, vec![corner + from]));
            if radius != Vec2::ZERO {
                steps.push(('C', vec![corner + from * SHORT, corner + to * SHORT, corner + to]));
            }
        }
        steps.push(('Z', Vec::new()));
        Self(steps)
    }

    #[must_use]
    pub fn mapped(mut self, map: impl Fn(Vec2) -> Vec2) -> Self {
        self.0.iter_mut().flat_map(|(_, points)| points).for_each(|point| *point = map(*point));
        self
    }

    pub fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// The corners of a box that holds it.
    pub fn bounds(&self) -> [Vec2; 2] {
        bounds_of(self.0.iter().flat_map(|(_, points)| points).copied())
    }

    /// Its corners, if it is one loop of straight lines.
    pub fn polygon(&self) -> Option<Vec<Vec2>> {
        let ((_, first), rest) = self.0.split_first()?;
        let mut corners: Vec<_> =
            first.iter().chain(rest.iter().flat_map(|(_, points)| points)).copied().collect();
        corners.pop_if(|last| first.contains(last));
        (rest.iter().all(|(letter, _)| matches!(letter, 'L' | 'Z')) && corners.len() >= 3).then_some(corners)
    }

    /// As SVG's path data.
    pub fn spelled(&self) -> String {
        let mut data = String::new();
        for (letter, points) in &self.0 {
            data.push(*letter);
            for (index, point) in points.iter().enumerate() {
                _ = write!(
                    data,
                    "{}{} {}",
                    if index == 0 { "" } else { " " },
                    short(point.x),
                    short(point.y)
                );
            }
        }
        data
    }
}

/// To a thousandth, and never "-0".
pub fn short(number: f32) -> f32 {
    (number * 1000.0).round() / 1000.0 + 0.0
}
