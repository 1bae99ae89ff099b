//! Rewrites a font or a collection without the tables that only drawing needs.

use read_fonts::{FileRef, FontRef, types::Tag};

use super::sfnt::{FaceTables, write_font};

/// Outlines, their hinting and variations, colour bitmaps, vertical metrics and signatures.
const DRAWING: &[&[u8; 4]] = &[
    b"glyf", b"loca", b"gvar", b"CFF ", b"CFF2", b"CBDT", b"cvt ", b"cvar", b"fpgm", b"prep", b"gasp",
    b"hdmx", b"LTSH", b"VDMX", b"vmtx", b"vhea", b"VORG", b"VVAR", b"BASE", b"DSIG",
];
/// What it takes to list a face, and no more.
pub(super) const NAMING: &[&[u8; 4]] = &[b"head", b"hhea", b"maxp", b"name", b"OS/2", b"fvar"];
/// Pictures in these carry what layout needs: their advances, or which glyphs have colours.
const INSEPARABLE: [&[u8; 4]; 3] = [b"EBDT", b"sbix", b"SVG "];

pub(super) fn is_in(tags: &[&[u8; 4]], tag: Tag) -> bool {
    tags.contains(&&tag.to_be_bytes())
}

/// A face of a collection that is not `wanted` keeps its index and its names. `None` if the font cannot
/// be laid out without its pictures.
pub(crate) fn without_outlines(bytes: &[u8], wanted: impl Fn(u32) -> bool) -> Option<Vec<u8>> {
    let fonts: Vec<FontRef<'_>> = FileRef::new(bytes).ok()?.fonts().collect::<Result<_, _>>().ok()?;
    let mut faces = Vec::new();
    for (index, font) in (0..).zip(&fonts) {
        let mut face = FaceTables::of(font);
        if face.tables.iter().any(|(tag, _)| is_in(&INSEPARABLE, *tag)) {
            return None;
        }
        face.tables
            .retain(|(tag, _)| if wanted(index) { !is_in(DRAWING, *tag) } else { is_in(NAMING, *tag) });
        faces.push(face);
    }
    write_font(&faces, bytes)
}
