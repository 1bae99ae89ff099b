//! Keeps every free rectangle that lies in no other, and puts each rectangle in the highest that takes it.

use super::{Packing, tallest_first};
use crate::Area;

pub(super) fn fill_pages(sizes: &[[u32; 2]], page: [u32; 2]) -> Packing {
    let (mut packing, waiting) = (Packing::blank(sizes), tallest_first(sizes));
    let least = [0, 1].map(|axis| waiting.iter().map(|(_, size)| size[axis]).min().unwrap_or(0));
    let mut pages: Vec<Vec<Area>> = Vec::new();
    for (index, size) in waiting {
        let highest = |free: &Vec<Area>| {
            free.iter().filter(|area| takes(area, size)).map(|area| area.origin).min_by_key(|[x, y]| [*y, *x])
        };
        let found = pages.iter().enumerate().find_map(|(number, free)| Some((number, highest(free)?)));
        let (number, origin) = found.unwrap_or_else(|| {
            pages.push(vec![Area { origin: [0; 2], size: page }]);
            (pages.len() - 1, [0; 2])
        });
        packing.put(index, number, origin);
        take(&mut pages[number], Area { origin, size }, least);
    }
    packing
}

fn takes(area: &Area, size: [u32; 2]) -> bool {
    area.size[0] >= size[0] && area.size[1] >= size[1]
}

/// Replaces each free rectangle that `taken` meets with its parts on the four sides, less those under `least`.
fn take(free: &mut Vec<Area>, taken: Area, least: [u32; 2]) {
    let meets = |area: &mut Area| {
        (0..2).all(|axis| area.origin[axis] < taken.end(axis) && taken.origin[axis] < area.end(axis))
    };
    let mut parts = Vec::new();
    for area in free.extract_if(.., meets) {
        for axis in 0..2 {
            let (mut before, mut after) = (area, area);
            before.size[axis] = taken.origin[axis].saturating_sub(area.origin[axis]);
            (after.origin[axis], after.size[axis]) =
                (taken.end(axis), area.end(axis).saturating_sub(taken.end(axis)));
            parts.extend([before, after].into_iter().filter(|part| takes(part, least)));
        }
    }
    parts.sort_by_key(|part| std::cmp::Reverse(part.texels()));
    for part in parts {
        if !free.iter().any(|area| area.union(part) == *area) {
            free.push(part);
        }
    }
}
