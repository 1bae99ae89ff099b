//! Cuts a font down to some characters.
//!
//! Every glyph keeps its id, and the tables that shape text stay as they are, so the characters that are left shape
//! exactly as before. The others leave the character map, and the glyphs that only they lead to lose their outlines.

mod cff;
mod truetype;

use std::collections::BTreeMap;

use read_fonts::{
    FileRef, FontRef, TableProvider,
    collections::IntSet,
    tables::cmap::{CmapSubtable, PlatformId},
    types::{GlyphId, Tag},
};

use super::{
    sfnt::{FaceTables, write_font},
    strip::{NAMING, is_in},
};

/// By glyph id.
type Glyphs = IntSet<GlyphId>;

/// The tables that are made anew for one face.
type NewTables = Vec<(&'static [u8; 4], Vec<u8>)>;

/// A face of a collection that is not `wanted` keeps its index and its names. `None` if the font cannot be followed.
pub(crate) fn cut(
    bytes: &[u8],
    wanted: impl Fn(u32) -> bool,
    keeps: impl Fn(char) -> bool,
) -> Option<Vec<u8>> {
    let fonts: Vec<FontRef<'_>> = FileRef::new(bytes).ok()?.fonts().collect::<Result<_, _>>().ok()?;
    let mut maps = BTreeMap::new();
    // The faces of a collection share their outlines, and each may need others of them.
    let (mut reachable, mut needed) = (Glyphs::empty(), Glyphs::empty());
    for (index, font) in fonts.iter().enumerate() {
        let (mut map, sequences) = characters(font)?;
        let of = |map: &BTreeMap<u32, GlyphId>, is_kept: &dyn Fn(u32) -> bool| {
            let variants = sequences.iter().filter(|(base, _)| is_kept(*base)).map(|(_, glyph)| *glyph);
            closure(font, map.values().copied().chain(variants).collect())
        };
        reachable.union(&of(&map, &|_| true)?);
        if wanted(index as u32) {
            let is_kept = |code: u32| char::from_u32(code).is_some_and(&keeps);
            map.retain(|code, _| is_kept(*code));
            needed.union(&of(&map, &is_kept)?);
            maps.insert(index, character_map(font, &map));
        }
    }
    needed.insert(GlyphId::NOTDEF);
    // A glyph that no character leads to, such as the layer of a colour glyph, stays.
    reachable.subtract(&needed);
    let dropped = reachable;

    let mut outlines = BTreeMap::new();
    for (_, font) in fonts.iter().enumerate().filter(|(index, _)| maps.contains_key(index)) {
        if let std::collections::btree_map::Entry::Vacant(place) = outlines.entry(outlines_of(font)) {
            place.insert(without_glyphs(font, &dropped)?);
        }
    }
    let faces = fonts.iter().enumerate().map(|(index, font)| {
        let mut face = FaceTables::of(font);
        let Some(map) = maps.get(&index) else {
            face.tables.retain(|(tag, _)| is_in(NAMING, *tag));
            return face;
        };
        face.tables.retain(|(tag, _)| *tag != Tag::new(b"DSIG"));
        let new = outlines[&outlines_of(font)].iter().map(|(tag, table)| (*tag, table));
        for (tag, table) in new.chain([(b"cmap", map)]) {
            face.tables.iter_mut().filter(|(own, _)| *own == Tag::new(tag)).for_each(|(_, own)| *own = table);
        }
        face
    });
    write_font(&faces.collect::<Vec<_>>(), bytes)
}

/// The same for faces that share their outlines.
fn outlines_of(font: &FontRef<'_>) -> Option<usize> {
    let table = [b"glyf", b"CFF ", b"CFF2"].into_iter().find_map(|tag| font.table_data(Tag::new(tag)));
    table.map(|table| table.as_bytes().as_ptr().addr())
}

fn without_glyphs(font: &FontRef<'_>, dropped: &Glyphs) -> Option<NewTables> {
    let table = |tag| font.table_data(Tag::new(tag)).map(|table| table.as_bytes());
    if table(b"COLR").is_some() {
        // Any glyph may be a layer of another.
        Some(Vec::new())
    } else if table(b"glyf").is_some() {
        truetype::without_glyphs(font, dropped)
    } else if let Some(old) = table(b"CFF ") {
        Some(vec![(b"CFF ", cff::without_glyphs(old, dropped)?)])
    } else if let Some(old) = table(b"CFF2") {
        Some(vec![(b"CFF2", cff::without_glyphs(old, dropped)?)])
    } else {
        Some(Vec::new())
    }
}

/// Each character's glyph, and each variation sequence's first character with its glyph.
type Characters = (BTreeMap<u32, GlyphId>, Vec<(u32, GlyphId)>);

fn characters(font: &FontRef<'_>) -> Option<Characters> {
    let cmap = font.cmap().ok()?;
    let (mut map, mut sequences) = (BTreeMap::new(), Vec::new());
    for record in cmap.encoding_records() {
        let is_unicode = record.platform_id() == PlatformId::Unicode
            || (record.platform_id() == PlatformId::Windows && [1, 10].contains(&record.encoding_id()));
        match record.subtable(cmap.offset_data()) {
            Ok(CmapSubtable::Format4(table)) if is_unicode => map.extend(table.iter()),
            Ok(CmapSubtable::Format12(table)) if is_unicode => {
                map.extend(table.iter().take(char::MAX as usize))
            }
            Ok(CmapSubtable::Format14(table)) => {
                sequences.extend(table.iter().take(char::MAX as usize).filter_map(|(base, _, variant)| {
                    match variant {
                        read_fonts::tables::cmap::MapVariant::Variant(glyph) => Some((base, glyph)),
                        read_fonts::tables::cmap::MapVariant::UseDefault => None,
                    }
                }));
            }
            _ => {}
        }
    }
    map.retain(|_, glyph| *glyph != GlyphId::NOTDEF);
    (!map.is_empty()).then_some((map, sequences))
}

/// With all that any feature of any language may turn them into.
fn closure(font: &FontRef<'_>, mut glyphs: Glyphs) -> Option<Glyphs> {
    if let Ok(table) = font.gsub() {
        let all = IntSet::all();
        let lookups = table.collect_lookups(&table.collect_features(&all, &all, &all).ok()?).ok()?;
        table.closure_glyphs(&lookups, &mut glyphs).ok()?;
    }
    Some(glyphs)
}

/// A `cmap` of format 12, with the font's own variation sequences.
pub(super) fn character_map(font: &FontRef<'_>, map: &BTreeMap<u32, GlyphId>) -> Vec<u8> {
    let mut groups: Vec<[u32; 3]> = Vec::new();
    for (code, glyph) in map.iter().map(|(code, glyph)| (*code, glyph.to_u32())) {
        match groups.last_mut() {
            Some([first, last, start]) if *last + 1 == code && *start + (code - *first) == glyph => {
                *last = code
            }
            _ => groups.push([code, code, glyph]),
        }
    }
    let header = [12 << 16, 16 + 12 * groups.len() as u32, 0, groups.len() as u32];
    let mapping: Vec<_> =
        header.iter().chain(groups.as_flattened()).flat_map(|word| word.to_be_bytes()).collect();

    let sequences = font.cmap().ok().and_then(|cmap| {
        cmap.encoding_records().iter().find_map(|record| match record.subtable(cmap.offset_data()).ok()? {
            CmapSubtable::Format14(table) => table.offset_data().as_bytes().get(..table.length() as usize),
            _ => None,
        })
    });
    // By platform and encoding: Unicode's variation sequences, and all of Unicode as Windows has it.
    let subtables: Vec<_> =
        sequences.map(|table| (5_u32, table)).into_iter().chain([(3 << 16 | 10, &mapping[..])]).collect();
    let mut table = (subtables.len() as u32).to_be_bytes().to_vec();
    let mut offset = 4 + 8 * subtables.len();
    for (encoding, subtable) in &subtables {
        table.extend([*encoding, offset as u32].map(u32::to_be_bytes).as_flattened());
        offset += subtable.len();
    }
    subtables.iter().for_each(|(_, subtable)| table.extend(*subtable));
    table
}

/// A list of big-endian offsets, each `width` bytes wide, for pieces that lie one after another from `first`.
fn offsets(pieces: &[&[u8]], first: usize, width: usize) -> Vec<u8> {
    let ends = pieces.iter().scan(first, |end, piece| {
        *end += piece.len();
        Some(*end)
    });
    [first]
        .into_iter()
        .chain(ends)
        .flat_map(|at| (at as u32).to_be_bytes().into_iter().skip(4 - width))
        .collect()
}

fn is_dropped(dropped: &Glyphs, index: usize) -> bool {
    dropped.contains(GlyphId::new(index as u32))
}
