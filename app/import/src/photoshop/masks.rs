//! A layer's painted mask and vector mask, as one plane of coverage.

use std::fmt::Write;

use quoin_formats::internal::Svg;

use super::{
    file::{Header, Layer, Softness},
    raster::{Area, Plane},
    reader::{Read, Reader},
};

/// Shapes in one vector mask that are combined one by one. Each costs a pass over the layer.
const MOST_SHAPES: usize = 256;

/// Loops that are filled together, and how they meet the shapes before them.
struct Shape {
    operation: i16,
    /// As SVG's path data.
    path: String,
}

impl Layer<'_> {
    pub fn vector_mask(&self) -> Option<Reader<'_>> {
        const DISABLED: u8 = 4;
        self.block(b"vsms")
            .or(self.block(b"vmsk"))
            .filter(|mask| mask.rest().get(7).is_some_and(|flags| flags & DISABLED == 0))
    }

    /// What its masks let through of an area, if it has any.
    pub fn coverage(&self, header: Header, area: Area, with_vector_mask: bool) -> Read<Option<Plane>> {
        let around = |softness: Softness| area.grown((3.0 * softness.feather).min(256.0) as i32);
        let softened = |mask: Plane, Softness { density, feather }| {
            mask.blurred(2.5 * feather).mapped(|value| 1.0 - density * (1.0 - value))
        };
        let [own, of_vector] = self.softness;
        let painted = self.mask_over(header, around(own))?.map(|mask| softened(mask, own));
        let vector = self
            .vector_mask()
            .filter(|_| with_vector_mask && area.count() > 0)
            .map(|mask| draw(mask, header.canvas, around(of_vector)));
        Ok(match (painted, vector.transpose()?.map(|mask| softened(mask, of_vector))) {
            (Some(one), Some(other)) => Some(Plane::of(area, |point| one.at(point) * other.at(point))),
            (one, other) => one.or(other),
        })
    }
}

/// Records of 26 bytes: one that starts a loop, and then one for each of its knots.
fn shapes(reader: &mut Reader<'_>, canvas: Area) -> Read<(Vec<Shape>, bool)> {
    let [width, height] = canvas.size().map(|side| side as f32);
    let (mut shapes, mut starts_filled) = (Vec::<Shape>::new(), false);
    while reader.rest().len() >= 26 {
        let mut record = reader.part(26)?;
        let (kind, count) = (record.u16()?, record.u16()?);
        starts_filled |= kind == 8 && count == 1;
        if !matches!(kind, 0 | 3) {
            continue;
        }
        let operation = record.i16()?;
        if shapes.is_empty() || (operation != -1 && shapes.len() < MOST_SHAPES) {
            shapes.push(Shape { operation, path: String::new() });
        }
        let mut knots = Vec::new();
        for _ in 0..count {
            let mut knot = reader.part(26)?;
            knot.take(2)?;
            let mut point = || {
                let [y, x] = [knot.i32()?, knot.i32()?].map(|fixed| fixed as f32 / 16_777_216.0);
                Ok(format!("{} {}", x * width, y * height))
            };
            knots.push([point()?, point()?, point()?]);
        }
        if let (Some(shape), Some([_, first, _])) = (shapes.last_mut(), knots.first()) {
            _ = write!(shape.path, "M{first}");
            for ([.., leaving], [arriving, next, _]) in knots.iter().zip(knots.iter().cycle().skip(1)) {
                _ = write!(shape.path, "C{leaving} {arriving} {next}");
            }
            shape.path.push('Z');
        }
    }
    Ok((shapes, starts_filled))
}

fn draw(mut reader: Reader<'_>, canvas: Area, area: Area) -> Read<Plane> {
    let is_inverted = reader.array::<8>()?[7] & 1 == 1;
    let (shapes, starts_filled) = shapes(&mut reader, canvas)?;
    // A first shape that subtracts or intersects has the whole layer to do that to.
    let is_filled = shapes.first().map_or(starts_filled, |first| matches!(first.operation, 2 | 3));
    let mut plane = Plane::of(area, |_| f32::from(is_filled));
    let ([x, y], [width, height]) = (area.least, area.size());
    for Shape { operation, path } in shapes {
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1" viewBox="{x} {y} {width} {height}" preserveAspectRatio="none"><path fill-rule="evenodd" d="{path}"/></svg>"#
        );
        let svg = Svg::read("mask.svg", svg.as_bytes())
            .map_err(|error| reader.damage(format!("a vector mask cannot be drawn: {}", error.cause)))?;
        let picture = svg.draw([width as u32, height as u32]);
        for (value, pixel) in plane.values.iter_mut().zip(picture.pixels().as_chunks::<4>().0) {
            let own = f32::from(pixel[3]) / 255.0;
            *value = match operation {
                0 => *value + own - 2.0 * *value * own,
                2 => *value * (1.0 - own),
                3 => *value * own,
                _ => *value + own - *value * own,
            };
        }
    }
    Ok(plane.mapped(|value| if is_inverted { 1.0 - value } else { value }))
}
