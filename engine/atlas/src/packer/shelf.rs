//! Rows as high as their first rectangle. Each rectangle joins the first row that has room.

use super::{Packing, tallest_first};

pub(super) fn fill_pages(sizes: &[[u32; 2]], page: [u32; 2]) -> Packing {
    let mut packing = Packing::blank(sizes);
    // Each row's page and next free place, and each page's first free line.
    let (mut rows, mut bottoms) = (Vec::<(usize, [u32; 2])>::new(), Vec::<u32>::new());
    for (index, [width, height]) in tallest_first(sizes) {
        let row = rows.iter().position(|(_, [x, _])| x + width <= page[0]).unwrap_or_else(|| {
            let number = bottoms.iter().position(|bottom| bottom + height <= page[1]).unwrap_or_else(|| {
                bottoms.push(0);
                bottoms.len() - 1
            });
            rows.push((number, [0, bottoms[number]]));
            bottoms[number] += height;
            rows.len() - 1
        });
        let (number, origin) = &mut rows[row];
        packing.put(index, *number, *origin);
        origin[0] += width;
    }
    packing
}
