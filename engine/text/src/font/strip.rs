//! Rewrites a font or a collection without the tables that only drawing needs.

use read_fonts::{FileRef, FontRef, types::Tag};
use rustc_hash::FxHashMap;

/// Outlines, their hinting and variations, colour bitmaps, vertical metrics and signatures.
const DRAWING: &[&[u8; 4]] = &[
    b"glyf", b"loca", b"gvar", b"CFF ", b"CFF2", b"CBDT", b"SVG ", b"cvt ", b"cvar", b"fpgm", b"prep",
    b"gasp", b"hdmx", b"LTSH", b"VDMX", b"vmtx", b"vhea", b"VORG", b"VVAR", b"BASE", b"DSIG",
];
/// What it takes to list a face, and no more.
const NAMING: &[&[u8; 4]] = &[b"head", b"hhea", b"maxp", b"name", b"OS/2", b"fvar"];
/// Bitmaps in these carry what layout needs: their advances, or which glyphs have colours.
const INSEPARABLE: [&[u8; 4]; 2] = [b"EBDT", b"sbix"];

fn is_in(tags: &[&[u8; 4]], tag: Tag) -> bool {
    tags.contains(&&tag.to_be_bytes())
}

/// A face of a collection that is not `wanted` keeps its index and its names. `None` if the font cannot
/// be laid out without its pictures.
pub(crate) fn without_outlines(bytes: &[u8], wanted: impl Fn(u32) -> bool) -> Option<Vec<u8>> {
    let fonts: Vec<FontRef<'_>> = FileRef::new(bytes).ok()?.fonts().collect::<Result<_, _>>().ok()?;
    let mut faces = Vec::new();
    for (index, font) in (0..).zip(&fonts) {
        let records = font.table_directory().table_records();
        if records.iter().any(|record| is_in(&INSEPARABLE, record.tag())) {
            return None;
        }
        let is_kept = |tag| if wanted(index) { !is_in(DRAWING, tag) } else { is_in(NAMING, tag) };
        faces.push(records.iter().filter(|record| is_kept(record.tag())).collect::<Vec<_>>());
    }

    let is_collection = bytes.starts_with(b"ttcf");
    let directory_bytes = |tables: usize| 12 + 16 * tables;
    let (mut head, mut end) = (Vec::new(), 0);
    if is_collection {
        end = 12 + 4 * faces.len();
        head = [*b"ttcf", [0, 1, 0, 0], (faces.len() as u32).to_be_bytes()].concat();
    }
    for records in &faces {
        head.extend(is_collection.then(|| (end as u32).to_be_bytes()).into_iter().flatten());
        end += directory_bytes(records.len());
    }
    // Faces go on sharing the tables that they shared.
    let (mut tables, mut moved) = (Vec::new(), FxHashMap::default());
    for (font, records) in fonts.iter().zip(&faces) {
        let (count, levels) = (records.len() as u16, records.len().checked_ilog2()? as u16);
        let searched = 16_u16.wrapping_shl(levels.into());
        head.extend(font.table_directory().sfnt_version().to_be_bytes());
        head.extend(
            [count, searched, levels, count.wrapping_mul(16).wrapping_sub(searched)]
                .map(u16::to_be_bytes)
                .as_flattened(),
        );
        for record in records {
            let table = bytes.get(record.offset() as usize..)?.get(..record.length() as usize)?;
            let offset = *moved.entry((record.offset(), record.length())).or_insert_with(|| {
                let offset = end + tables.len();
                tables.extend(table);
                tables.resize(tables.len().next_multiple_of(4), 0);
                offset as u32
            });
            head.extend(record.tag().to_be_bytes());
            head.extend([record.checksum(), offset, record.length()].map(u32::to_be_bytes).as_flattened());
            if tables.len() > bytes.len() {
                return None;
            }
        }
    }
    Some([head, tables].concat())
}
