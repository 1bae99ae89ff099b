//! The peer where msdf-atlas-gen is not installed: the fdsm crate's fields, on a page that our packer lays out.
//!
//! It writes no description, and skips fdsm's error correction. Both favour it.

use anyhow::Result;
use fdsm::{
    bezier::scanline::FillRule,
    generate::{generate_msdf, generate_sdf},
    render::{correct_sign_msdf, correct_sign_sdf},
    shape::Shape,
    transform::Transform,
};
use image::{DynamicImage, GenericImage, GrayImage, RgbImage};
use nalgebra::{Affine2, Similarity2, Vector2};
use rayon::prelude::*;
use rustybuzz::ttf_parser::Face;

use crate::baking::{FONT, IDEOGRAPHS, RANGE, SIZE};

/// The sine of the least turn that counts as a corner.
const CORNER_SINE: f64 = 0.14;

pub fn run(is_multichannel: bool, threads: usize) -> Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?;
    let bytes = std::fs::read(FONT)?;
    let face = Face::parse(&bytes, 0)?;
    let fields: Vec<_> =
        IDEOGRAPHS.into_par_iter().filter_map(|character| field(&face, character, is_multichannel)).collect();
    let sizes: Vec<_> = fields.iter().map(|field| [field.width(), field.height()]).collect();
    let packing = quoin_atlas::pack_tightly(&sizes, quoin_formats::internal::limits::PAGE_SIDE)?;
    let mut page = DynamicImage::new(packing.extents[0][0], packing.extents[0][1], fields[0].color());
    for (field, region) in fields.iter().zip(&packing.regions) {
        page.copy_from(field, region.origin[0], region.origin[1])?;
    }
    Ok(page.save("a.png")?)
}

fn field(face: &Face<'_>, character: char, is_multichannel: bool) -> Option<DynamicImage> {
    let glyph = face.glyph_index(character)?;
    let (mut shape, bounds) =
        (fdsm_ttf_parser::load_shape_from_face(face, glyph)?, face.glyph_bounding_box(glyph)?);
    let scale = SIZE / f64::from(face.units_per_em());
    let shift = Vector2::new(bounds.x_min, bounds.y_min).map(|units| RANGE / 2.0 - f64::from(units) * scale);
    shape.transform(&nalgebra::convert::<_, Affine2<f64>>(Similarity2::new(shift, 0.0, scale)));
    let [width, height] =
        [bounds.width(), bounds.height()].map(|units| (f64::from(units) * scale + RANGE).ceil() as u32);
    if is_multichannel {
        let (prepared, mut field) =
            (Shape::edge_coloring_simple(shape, CORNER_SINE, 0).prepare(), RgbImage::new(width, height));
        generate_msdf(&prepared, RANGE, &mut field);
        correct_sign_msdf(&mut field, &prepared, FillRule::Nonzero);
        return Some(field.into());
    }
    let (prepared, mut field) = (shape.prepare(), GrayImage::new(width, height));
    generate_sdf(&prepared, RANGE, &mut field);
    correct_sign_sdf(&mut field, &prepared, FillRule::Nonzero);
    Some(field.into())
}
