//! Kerning pairs from GPOS or `kern`, through read-fonts.
//!
//! The tables are walked from each first glyph to its partners, so the cost follows the pairs that
//! exist, and not the square of the glyphs that were asked about.

use std::collections::BTreeMap;

use read_fonts::{
    FontRef, TableProvider,
    tables::{
        gpos::{Gpos, PairPos, PositionSubtables, ValueRecord},
        kern::SubtableKind,
        layout::{ClassDef, DeviceOrVariationIndex},
        variations::{DeltaSetIndex, ItemVariationStore},
    },
    types::{F2Dot14, GlyphId, Tag},
};
use rustc_hash::FxHashMap;
use unicode_script::Script;

/// Font units to add between two glyphs.
pub(crate) type Pairs = FxHashMap<[u16; 2], f32>;

/// The pairs among `glyphs`, each of which comes with the script of its character. `coordinates` are a
/// variable font's normalised axes, in 2.14 form.
pub(crate) fn pairs(bytes: &[u8], index: u32, coordinates: &[i16], glyphs: &BTreeMap<u16, Script>) -> Pairs {
    let mut pairs = Pairs::default();
    let Ok(font) = FontRef::from_index(bytes, index) else { return pairs };
    let variations = Variations {
        store: font.gdef().ok().and_then(|gdef| gdef.item_var_store()?.ok()),
        coordinates: coordinates.iter().map(|bits| F2Dot14::from_bits(*bits)).collect(),
    };
    let mut firsts_of_lookup = BTreeMap::<u16, Vec<u16>>::new();
    if let Ok(gpos) = font.gpos() {
        let mut lookups = FxHashMap::default();
        for (glyph, script) in glyphs {
            let own =
                lookups.entry(*script).or_insert_with(|| kern_lookups(&gpos, *script).unwrap_or_default());
            own.iter().for_each(|lookup| firsts_of_lookup.entry(*lookup).or_default().push(*glyph));
        }
        for (lookup, firsts) in &firsts_of_lookup {
            add_lookup(&gpos, *lookup, firsts, glyphs, &variations, &mut pairs);
        }
    }
    if firsts_of_lookup.is_empty() {
        add_kern_table(&font, glyphs, &mut pairs);
    }
    pairs
}

struct Variations<'a> {
    store: Option<ItemVariationStore<'a>>,
    coordinates: Vec<F2Dot14>,
}

impl Variations<'_> {
    fn advance(&self, record: &ValueRecord<'_>) -> f32 {
        let delta = || {
            let DeviceOrVariationIndex::VariationIndex(index) = record.x_advance_device()?.ok()? else {
                return None;
            };
            let index =
                DeltaSetIndex { outer: index.delta_set_outer_index(), inner: index.delta_set_inner_index() };
            Some(self.store.as_ref()?.compute_delta(index, &self.coordinates)?.to_f64() as f32)
        };
        f32::from(record.x_advance().unwrap_or(0)) + delta().unwrap_or(0.0)
    }
}

/// Punctuation and digits go with Latin, as they do in shaping.
fn kern_lookups(gpos: &Gpos<'_>, script: Script) -> Option<Vec<u16>> {
    let name = match script {
        Script::Common | Script::Inherited | Script::Unknown => "latn".into(),
        Script::Hiragana => "kana".into(),
        other => other.short_name().to_lowercase(),
    };
    let (scripts, features) = (gpos.script_list().ok()?, gpos.feature_list().ok()?);
    let index = scripts.select(&[Tag::new_checked(name.as_bytes()).ok()?])?.index;
    let system = scripts.get(index).ok()?.element.default_lang_sys()?.ok()?;
    let listed = system.feature_indices().iter().filter_map(|index| features.get(index.get()).ok());
    let kerning = listed.filter(|feature| feature.tag == Tag::new(b"kern"));
    let mut lookups: Vec<_> = kerning
        .flat_map(|feature| feature.element.lookup_list_indices().iter().map(|index| index.get()))
        .collect();
    lookups.sort_unstable();
    lookups.dedup();
    Some(lookups)
}

/// Lookups add up. Within one, the first subtable that knows a pair decides it.
fn add_lookup(
    gpos: &Gpos<'_>,
    lookup: u16,
    firsts: &[u16],
    glyphs: &BTreeMap<u16, Script>,
    variations: &Variations<'_>,
    pairs: &mut Pairs,
) -> Option<()> {
    let lookup = gpos.lookup_list().ok()?.lookups().get(lookup.into()).ok()?;
    let PositionSubtables::Pair(subtables) = lookup.subtables().ok()? else { return None };
    let (mut decided, mut undecided) = (Pairs::default(), firsts.to_vec());
    for subtable in subtables.iter().flatten() {
        match subtable {
            PairPos::Format1(listed) => {
                let Ok(coverage) = listed.coverage() else { continue };
                for first in &undecided {
                    let Some(Ok(set)) = coverage
                        .get(GlyphId::from(*first))
                        .map(|index| listed.pair_sets().get(index as usize))
                    else {
                        continue;
                    };
                    for record in set.pair_value_records().iter().flatten() {
                        let second = record.second_glyph().to_u16();
                        if glyphs.contains_key(&second) {
                            decided
                                .entry([*first, second])
                                .or_insert_with(|| variations.advance(record.value_record1()));
                        }
                    }
                }
            }
            PairPos::Format2(classed) => {
                let (Ok(coverage), Ok(rows), Ok(columns)) =
                    (classed.coverage(), classed.class_def1(), classed.class_def2())
                else {
                    continue;
                };
                let mut members = None;
                for first in undecided.extract_if(.., |first| coverage.get(GlyphId::from(*first)).is_some()) {
                    for (column, seconds) in &*members.get_or_insert_with(|| by_class(&columns, glyphs)) {
                        let values =
                            classed.value_record_refs(rows.get(GlyphId::from(first)) as u16, *column);
                        let amount = values.map_or(0.0, |[record, _]| variations.advance(&record));
                        for second in seconds.iter().take_while(|_| amount != 0.0) {
                            decided.entry([first, *second]).or_insert(amount);
                        }
                    }
                }
            }
            // These are for glyph ids of 24 bits, which nothing else here reads.
            PairPos::Format3(_) | PairPos::Format4(_) => {}
        }
    }
    decided.into_iter().for_each(|(pair, amount)| *pairs.entry(pair).or_default() += amount);
    Some(())
}

fn by_class(classes: &ClassDef<'_>, glyphs: &BTreeMap<u16, Script>) -> BTreeMap<u16, Vec<u16>> {
    let mut members = BTreeMap::<_, Vec<_>>::new();
    glyphs
        .keys()
        .for_each(|glyph| members.entry(classes.get(GlyphId::from(*glyph)) as u16).or_default().push(*glyph));
    members
}

fn add_kern_table(font: &FontRef<'_>, glyphs: &BTreeMap<u16, Script>, pairs: &mut Pairs) {
    let subtables = font.kern().into_iter().flat_map(|kern| kern.subtables().flatten());
    for subtable in subtables.filter(|subtable| subtable.is_horizontal() && !subtable.is_cross_stream()) {
        let Ok(SubtableKind::Format0(listed)) = subtable.kind() else { continue };
        for record in listed.pairs() {
            let pair = [record.left(), record.right()].map(|glyph| glyph.to_u16());
            if pair.iter().all(|glyph| glyphs.contains_key(glyph)) {
                *pairs.entry(pair).or_default() += f32::from(record.value());
            }
        }
    }
}
