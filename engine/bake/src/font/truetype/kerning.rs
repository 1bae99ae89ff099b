//! A TTF's kerning, in both of its forms: shapers read `GPOS`, and FreeType on its own reads `kern`.

use write_fonts::{
    tables::{
        gpos::{
            Gpos, PositionLookup,
            builders::{PairPosBuilder, ValueRecordBuilder},
        },
        layout::{
            Feature, FeatureList, FeatureRecord, LangSys, Lookup, LookupFlag, LookupList, Script, ScriptList,
            ScriptRecord, builders::Builder,
        },
        variations::ivs_builder::VariationStoreBuilder,
    },
    types::{GlyphId16, Tag},
};

/// Two glyphs, and the font units between them.
pub(super) type Pair = ([u16; 2], i16);

/// As many as fit in a `kern` table, whose length is 16 bits.
pub(super) const MOST_PLAIN_PAIRS: usize = 10_920;

pub(super) fn gpos(pairs: &[Pair]) -> Gpos {
    let mut builder = PairPosBuilder::default();
    for &([first, second], amount) in pairs {
        let moved = ValueRecordBuilder::new().with_x_advance(amount);
        builder.insert_pair(GlyphId16::new(first), moved, GlyphId16::new(second), ValueRecordBuilder::new());
    }
    let lookup = Lookup::new(LookupFlag::empty(), builder.build(&mut VariationStoreBuilder::new(0)));
    let script = |tag| ScriptRecord::new(Tag::new(tag), Script::new(Some(LangSys::new(vec![0])), Vec::new()));
    Gpos::new(
        ScriptList::new([b"DFLT", b"cyrl", b"grek", b"latn"].map(script).into()),
        FeatureList::new(vec![FeatureRecord::new(Tag::new(b"kern"), Feature::new(None, vec![0]))]),
        LookupList::new(vec![PositionLookup::Pair(lookup)]),
    )
}

/// One horizontal subtable of format 0. The pairs are sorted, and there is at least one.
pub(super) fn kern(pairs: &[Pair]) -> Vec<u8> {
    let count = pairs.len().min(MOST_PLAIN_PAIRS) as u16;
    let levels = count.ilog2() as u16;
    let searched = 6 << levels;
    let header = [0, 1, 0, 14 + 6 * count, 1, count, searched, levels, 6 * count - searched];
    let rows =
        pairs[..count.into()].iter().flat_map(|&([first, second], amount)| [first, second, amount as u16]);
    header.into_iter().chain(rows).flat_map(u16::to_be_bytes).collect()
}
