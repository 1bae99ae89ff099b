//! The glyphs that substitution can make of others, through read-fonts.

use read_fonts::{
    FontRef, TableProvider,
    collections::IntSet,
    types::{GlyphId, Tag},
};

/// What the shaper applies unasked in some script. `locl` is left out, since it would bring every language's forms.
const AUTOMATIC: [&[u8; 4]; 40] = [
    b"abvf", b"abvs", b"akhn", b"blwf", b"blws", b"calt", b"ccmp", b"cfar", b"cjct", b"clig", b"fin2",
    b"fin3", b"fina", b"half", b"haln", b"init", b"isol", b"liga", b"ljmo", b"ltra", b"ltrm", b"med2",
    b"medi", b"mset", b"nukt", b"pref", b"pres", b"pstf", b"psts", b"rclt", b"rkrf", b"rlig", b"rphf",
    b"rtla", b"rtlm", b"rvrn", b"stch", b"tjmo", b"vatu", b"vjmo",
];

/// `glyphs`, and all that they may become beside one another. `None` if the font has no substitutions to read.
pub(crate) fn closure(
    bytes: &[u8],
    index: u32,
    glyphs: &[u16],
    features: &[([u8; 4], u32)],
) -> Option<Vec<u16>> {
    let table = FontRef::from_index(bytes, index).ok()?.gsub().ok()?;
    let mut tags: IntSet<Tag> = AUTOMATIC.into_iter().map(Tag::new).collect();
    for (tag, value) in features {
        _ = if *value == 0 { tags.remove(Tag::new(tag)) } else { tags.insert(Tag::new(tag)) };
    }
    let lookups =
        table.collect_lookups(&table.collect_features(&IntSet::all(), &IntSet::all(), &tags).ok()?).ok()?;
    let mut all: IntSet<GlyphId> = glyphs.iter().map(|glyph| GlyphId::from(*glyph)).collect();
    table.closure_glyphs(&lookups, &mut all).ok()?;
    Some(all.iter().filter_map(|glyph| glyph.to_u32().try_into().ok()).collect())
}
