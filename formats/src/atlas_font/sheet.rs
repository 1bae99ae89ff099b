//! A picture with a grid of glyphs, read as an atlas.

use std::collections::BTreeMap;

use super::{AtlasFont, AtlasGlyph};
use crate::{FileError, Picture, internal::Region};

/// How glyphs lie on a sheet.
#[derive(Clone, Debug, PartialEq)]
pub struct SheetLayout {
    /// The width and height of a cell.
    pub cell: [u32; 2],
    /// The characters of the cells, row by row. A line break goes on to the next row, and a character that comes again
    /// skips its cell.
    pub order: String,
    /// Whether each glyph is as wide as its ink and one pixel more, and not as wide as its cell.
    pub is_proportional: bool,
}

impl AtlasFont {
    /// Describes the glyphs of a sheet, whose file is called `name` in its folder. The font's size is a cell's height,
    /// and its baseline is where most glyphs end.
    pub fn of_sheet(name: &str, sheet: &Picture, layout: &SheetLayout) -> Result<Self, FileError> {
        let [width, height] = layout.cell;
        let [columns, rows] =
            [0, 1].map(|axis| sheet.size()[axis].checked_div(layout.cell[axis]).unwrap_or(0));
        let mut cells = BTreeMap::new();
        let mut next = 0;
        for line in layout.order.lines() {
            for character in line.chars().filter(|character| !character.is_control()) {
                cells.entry(character).or_insert(next);
                next += 1;
            }
            next = u32::next_multiple_of(next, columns.max(1));
        }
        let needed = cells.values().max().map_or(0, |last| last + 1);
        if needed == 0 {
            return Err(FileError::new(
                name,
                "the order has no characters; list those of its cells, row by row",
            ));
        }
        if needed > columns * rows {
            let [across, down] = sheet.size();
            let cause = format!(
                "at {across} x {down} pixels it has {} cells of {width} x {height}, and the order needs {needed}",
                columns * rows
            );
            return Err(FileError::new(name, cause));
        }
        if crate::picture::is_opaque(sheet) {
            return Err(FileError::new(
                name,
                "it has no transparent pixel; erase the background of its glyphs",
            ));
        }
        let inks = cells.into_iter().map(|(character, cell)| {
            let origin = [cell % columns * width, cell / columns * height];
            (character, origin, ink(sheet, origin, layout.cell))
        });
        let inks: Vec<_> = inks.collect();
        let mut bottoms = BTreeMap::new();
        for (_, origin, ink) in &inks {
            if let Some(ink) = ink {
                *bottoms.entry(ink.origin[1] + ink.size[1] - origin[1]).or_insert(0) += 1;
            }
        }
        let commonest = bottoms.into_iter().rev().max_by_key(|(_, count)| *count);
        let ascent = commonest.map_or(height, |(bottom, _)| bottom) as f32;
        let glyph = |(character, origin, ink): (char, [u32; 2], Option<Region>)| {
            let inset = |axis: usize| ink.map_or(0, |ink| ink.origin[axis] - origin[axis]) as f32;
            let (left, advance) = match layout.is_proportional {
                true => (0.0, ink.map_or(width.div_ceil(2), |ink| ink.size[0] + 1)),
                false => (inset(0), width),
            };
            let offset = [left, inset(1) - ascent];
            AtlasGlyph { character, advance: advance as f32, region: ink, offset, ..AtlasGlyph::default() }
        };
        let font = Self {
            name: name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_owned(),
            size: height as f32,
            ascent,
            descent: height as f32 - ascent,
            line_height: height as f32,
            is_colored: true,
            pages: vec![name.to_owned()],
            page_size: sheet.size(),
            glyphs: inks.into_iter().map(glyph).collect(),
            ..Self::default()
        };
        font.check(font.texels()).map_err(|cause| FileError::new(name, cause)).map(|()| font)
    }
}

/// The smallest rectangle that holds all that is not transparent in a cell.
fn ink(sheet: &Picture, origin: [u32; 2], size: [u32; 2]) -> Option<Region> {
    let places = (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| [origin[0] + x, origin[1] + y]));
    let inked = places.filter(|[x, y]| sheet.pixel(*x, *y).last() != Some(&0)).map(|at| [at, at]);
    let [first, last] = inked.reduce(|[first, last], [[x, y], _]| {
        [[first[0].min(x), first[1].min(y)], [last[0].max(x), last[1].max(y)]]
    })?;
    Some(Region { page: 0, origin: first, size: [0, 1].map(|axis| last[axis] + 1 - first[axis]) })
}
