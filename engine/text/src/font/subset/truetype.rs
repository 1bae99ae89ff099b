//! Empties glyphs in `glyf`, and in `gvar` for a variable font.

use read_fonts::{
    FontRef, TableProvider,
    tables::glyf::Glyph,
    types::{GlyphId, Tag},
};

use super::{Glyphs, NewTables, is_dropped, offsets};

/// Where `head` says whether `loca` has long offsets.
const LONG_OFFSETS_FIELD: usize = 50;
const GVAR_HEADER: usize = 20;

pub(super) fn without_glyphs(font: &FontRef<'_>, dropped: &Glyphs) -> Option<NewTables> {
    let table = |tag| font.table_data(Tag::new(tag)).map(|table| table.as_bytes());
    let (loca, glyf) = (font.loca(None).ok()?, font.glyf().ok()?);
    let mut dropped = dropped.clone();
    let mut waiting: Vec<_> = (0..loca.len())
        .filter(|index| !is_dropped(&dropped, *index))
        .map(|index| GlyphId::new(index as u32))
        .collect();
    while let Some(glyph) = waiting.pop() {
        if let Ok(Some(Glyph::Composite(composite))) = loca.get_glyf(glyph, &glyf) {
            let parts = composite.components().map(|part| part.glyph);
            waiting.extend(parts.filter(|part| dropped.remove(*part)));
        }
    }

    let old = table(b"glyf")?;
    let outline = |index| match is_dropped(&dropped, index) {
        true => Some(&[][..]),
        false => old.get(loca.get_raw(index)? as usize..loca.get_raw(index + 1)? as usize),
    };
    let outlines: Vec<_> = (0..loca.len()).map(outline).collect::<Option<_>>()?;
    let mut head = table(b"head")?.to_vec();
    head.get_mut(LONG_OFFSETS_FIELD..LONG_OFFSETS_FIELD + 2)?.copy_from_slice(&[0, 1]);
    let mut tables = vec![(b"glyf", outlines.concat()), (b"loca", offsets(&outlines, 0, 4)), (b"head", head)];
    if let Some(old) = table(b"gvar") {
        tables.push((b"gvar", variations(font, old, &dropped)?));
    }
    Some(tables)
}

fn variations(font: &FontRef<'_>, old: &[u8], dropped: &Glyphs) -> Option<Vec<u8>> {
    let gvar = font.gvar().ok()?;
    let of_glyph = |index: usize| match is_dropped(dropped, index) {
        true => Some(&[][..]),
        false => {
            Some(gvar.data_for_gid(GlyphId::new(index as u32)).ok()?.map_or(&[][..], |data| data.as_bytes()))
        }
    };
    let pieces: Vec<_> = (0..usize::from(gvar.glyph_count())).map(of_glyph).collect::<Option<_>>()?;
    let tuples_start = u32::from_be_bytes(*old.get(8..)?.first_chunk()?) as usize;
    let tuples = old
        .get(tuples_start..)?
        .get(..2 * usize::from(gvar.shared_tuple_count()) * usize::from(gvar.axis_count()))?;
    let offsets = offsets(&pieces, 0, 4);

    let mut header = *old.first_chunk::<GVAR_HEADER>()?;
    let tuples_start = GVAR_HEADER + offsets.len();
    header[8..12].copy_from_slice(&(tuples_start as u32).to_be_bytes());
    // The flag for long offsets.
    header[15] |= 1;
    header[16..].copy_from_slice(&((tuples_start + tuples.len()) as u32).to_be_bytes());
    Some([&header, &offsets[..], tuples, &pieces.concat()].concat())
}
