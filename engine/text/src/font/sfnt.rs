//! Puts tables together as a font file, or as a collection.

use read_fonts::{FontRef, types::Tag};
use rustc_hash::FxHashMap;

/// One face, with its tables in the order of their tags.
pub(super) struct FaceTables<'a> {
    version: u32,
    pub tables: Vec<(Tag, &'a [u8])>,
}

impl<'a> FaceTables<'a> {
    pub(super) fn of(font: &FontRef<'a>) -> Self {
        let tags = font.table_directory().table_records().iter().map(|record| record.tag());
        let tables = tags.map(|tag| (tag, font.table_data(tag).map_or(&[][..], |data| data.as_bytes())));
        Self { version: font.table_directory().sfnt_version(), tables: tables.collect() }
    }
}

fn checksum(table: &[u8]) -> u32 {
    let word = |bytes: &[u8]| {
        u32::from_be_bytes(std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0)))
    };
    table.chunks(4).map(word).fold(0, u32::wrapping_add)
}

/// The faces came from `original`. `None` if they come to more than twice that, as tables that overlap can.
pub(super) fn write_font(faces: &[FaceTables<'_>], original: &[u8]) -> Option<Vec<u8>> {
    let is_collection = original.starts_with(b"ttcf");
    let (mut head, mut end) = (Vec::new(), 0);
    if is_collection {
        end = 12 + 4 * faces.len();
        head = [*b"ttcf", [0, 1, 0, 0], (faces.len() as u32).to_be_bytes()].concat();
    }
    for face in faces {
        head.extend(is_collection.then(|| (end as u32).to_be_bytes()).into_iter().flatten());
        end += 12 + 16 * face.tables.len();
    }
    // Faces go on sharing the tables that they shared.
    let (mut tables, mut written) = (Vec::new(), FxHashMap::default());
    for face in faces {
        let (count, levels) = (face.tables.len() as u16, face.tables.len().checked_ilog2()? as u16);
        let searched = 16_u16.wrapping_shl(levels.into());
        head.extend(face.version.to_be_bytes());
        let search = [count, searched, levels, count.wrapping_mul(16).wrapping_sub(searched)];
        head.extend(search.map(u16::to_be_bytes).as_flattened());
        for (tag, table) in &face.tables {
            let record = *written.entry(table.as_ptr_range()).or_insert_with(|| {
                let offset = end + tables.len();
                tables.extend(*table);
                tables.resize(tables.len().next_multiple_of(4), 0);
                // The checksum of `head` leaves out the field that adjusts that of the whole file.
                let adjustment = table.get(8..12).filter(|_| *tag == Tag::new(b"head")).map_or(0, checksum);
                [checksum(table).wrapping_sub(adjustment), offset as u32, table.len() as u32]
            });
            head.extend(tag.to_be_bytes());
            head.extend(record.map(u32::to_be_bytes).as_flattened());
            if tables.len() > 2 * original.len() {
                return None;
            }
        }
    }
    Some([head, tables].concat())
}
