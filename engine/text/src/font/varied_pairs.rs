//! Works the variations of listed kerning pairs into a copy of GPOS.
//!
//! ttf-parser cuts a pair set off before the tables that say how its values vary, so the shaper would
//! kern those pairs at every weight as it does at the default one.

use read_fonts::{
    FontRef, TableProvider,
    tables::{
        gpos::{PairPos, PositionSubtables},
        variations::DeltaSetIndex,
    },
    types::F2Dot14,
};
use rustc_hash::FxHashSet;

/// What marks a device table as an index into the variation store.
const VARIATION_INDEX: u16 = 0x8000;

/// `None` if nothing has to change, or if the table would take absurdly long.
/// `coordinates` are the normalised axes, in 2.14 form.
pub(crate) fn gpos(bytes: &[u8], index: u32, coordinates: &[i16]) -> Option<Vec<u8>> {
    coordinates.iter().find(|coordinate| **coordinate != 0)?;
    let font = FontRef::from_index(bytes, index).ok()?;
    let (gpos, store) = (font.gpos().ok()?, font.gdef().ok()?.item_var_store()?.ok()?);
    let coordinates: Vec<_> = coordinates.iter().map(|bits| F2Dot14::from_bits(*bits)).collect();
    let table = gpos.offset_data().as_bytes();
    let word = |at: usize| Some(u16::from_be_bytes(*table.get(at..)?.first_chunk()?));
    let delta = |device: usize| {
        word(device + 4).filter(|format| *format == VARIATION_INDEX)?;
        let index = DeltaSetIndex { outer: word(device)?, inner: word(device + 2)? };
        Some(store.compute_delta(index, &coordinates)?.to_f64().round() as i16)
    };

    let (mut copy, mut seen) = (None, FxHashSet::default());
    // Each step stands for two bytes or more, unless tables overlap so as to be read over and over.
    let mut steps_left = table.len();
    for lookup in gpos.lookup_list().ok()?.lookups().iter().flatten() {
        let Ok(PositionSubtables::Pair(subtables)) = lookup.subtables() else { continue };
        for subtable in subtables.iter() {
            steps_left = steps_left.checked_sub(1)?;
            let Ok(PairPos::Format1(listed)) = subtable else { continue };
            // Every table's data runs to the end of GPOS.
            let start = table.len() - listed.offset_data().len();
            let (places, record_bytes) = varying_values([word(start + 4)?, word(start + 6)?]);
            if places.is_empty() || !seen.insert(start) {
                continue;
            }
            steps_left = steps_left.checked_sub(usize::from(word(start + 8)?))?;
            let sets = (0..usize::from(word(start + 8)?))
                .filter_map(|set| Some(start + usize::from(word(start + 10 + 2 * set)?)));
            for set in sets.filter(|set| seen.insert(*set)) {
                steps_left = steps_left.checked_sub(usize::from(word(set)?) * places.len())?;
                let records = (0..usize::from(word(set)?)).map(|record| set + 2 + record * record_bytes);
                for [value, device] in records
                    .flat_map(|record| places.iter().map(move |places| places.map(|place| record + place)))
                {
                    let Some(delta) = word(device)
                        .filter(|offset| *offset > 0)
                        .and_then(|offset| delta(set + usize::from(offset)))
                    else {
                        continue;
                    };
                    let copy = copy.get_or_insert_with(|| table.to_vec());
                    copy[value..value + 2]
                        .copy_from_slice(&word(value)?.wrapping_add_signed(delta).to_be_bytes());
                    copy[device..device + 2].fill(0);
                }
            }
        }
    }
    copy
}

/// For a pair's two value formats: where in its record each value that varies lies, with the offset of its
/// device table; and the record's length.
fn varying_values(formats: [u16; 2]) -> (Vec<[usize; 2]>, usize) {
    let (mut places, mut start) = (Vec::new(), 2);
    for format in formats {
        let place = |bit: u32| start + 2 * (format & ((1 << bit) - 1)).count_ones() as usize;
        places.extend(
            (0..4).filter(|bit| format >> bit & 0x11 == 0x11).map(|bit| [place(bit), place(bit + 4)]),
        );
        start = place(8);
    }
    (places, start)
}
