//! Finds what would make rustybuzz panic or hang, before it is given a face. A browser, or a game that is built with
//! `panic = "abort"`, cannot catch a panic afterwards.
//!
//! This reads the tables through ttf-parser, which does not panic on them, so it sees just what rustybuzz will.

use quoin_formats::FileError;
use rustybuzz::ttf_parser::{
    Face,
    gpos::PositioningSubtable,
    gsub::SubstitutionSubtable,
    morx,
    opentype_layout::{ChainedContextLookup, ContextLookup, Coverage, LayoutTable, LookupSubtable},
};

/// Subtables, and entries of their coverage tables. Offsets can name one table billions of times, and rustybuzz copies
/// it each time.
const MOST_SUBTABLES: u32 = 200_000;
const MOST_ENTRIES: u32 = 20_000_000;

#[derive(Default)]
struct Walk {
    subtables: u32,
    entries: u32,
}

/// Whether each of a rule's coverage tables can be read. rustybuzz takes that for granted.
macro_rules! are_readable {
    ($walk:expr, $($list:expr),+) => {
        $(($walk.count($list.len()) && (0..$list.len()).all(|index| $list.get(index).is_some())))&&+
    };
}

impl Walk {
    fn count(&mut self, entries: u16) -> bool {
        self.entries += u32::from(entries);
        self.entries <= MOST_ENTRIES
    }

    fn subtable(&mut self, coverage: Coverage<'_>) -> bool {
        self.subtables += 1;
        let entries = match coverage {
            Coverage::Format1 { glyphs } => glyphs.len(),
            Coverage::Format2 { records } => records.len(),
        };
        self.subtables <= MOST_SUBTABLES && self.count(entries)
    }

    fn context(&mut self, rule: ContextLookup<'_>) -> bool {
        let ContextLookup::Format3 { coverages, .. } = rule else { return true };
        are_readable!(self, coverages)
    }

    fn chain(&mut self, rule: ChainedContextLookup<'_>) -> bool {
        let ChainedContextLookup::Format3 {
            backtrack_coverages, input_coverages, lookahead_coverages, ..
        } = rule
        else {
            return true;
        };
        are_readable!(self, backtrack_coverages, input_coverages, lookahead_coverages)
    }

    fn substitution(&mut self, subtable: SubstitutionSubtable<'_>) -> bool {
        self.subtable(subtable.coverage())
            && match subtable {
                SubstitutionSubtable::Context(rule) => self.context(rule),
                SubstitutionSubtable::ChainContext(rule) => self.chain(rule),
                SubstitutionSubtable::ReverseChainSingle(rule) => {
                    are_readable!(self, rule.backtrack_coverages, rule.lookahead_coverages)
                }
                _ => true,
            }
    }

    fn positioning(&mut self, subtable: PositioningSubtable<'_>) -> bool {
        self.subtable(subtable.coverage())
            && match subtable {
                PositioningSubtable::Context(rule) => self.context(rule),
                PositioningSubtable::ChainContext(rule) => self.chain(rule),
                _ => true,
            }
    }
}

/// A lookup that has a damaged subtable.
pub(super) struct Damage {
    lookup: usize,
    /// How many come before that one.
    sound_subtables: u16,
}

fn damage_in<'a, T: LookupSubtable<'a>>(
    tag: &str,
    table: Option<LayoutTable<'a>>,
    is_sound: fn(&mut Walk, T) -> bool,
) -> Result<Vec<Damage>, String> {
    let (mut walk, mut found) = (Walk::default(), Vec::new());
    for (index, lookup) in table.into_iter().flat_map(|table| table.lookups).enumerate() {
        let damaged = lookup.subtables.into_iter().position(|subtable| !is_sound(&mut walk, subtable));
        if walk.subtables > MOST_SUBTABLES || walk.entries > MOST_ENTRIES {
            return Err(format!(
                "its {tag} table has over {MOST_SUBTABLES} subtables, or over {MOST_ENTRIES} entries in them"
            ));
        }
        found.extend(damaged.map(|position| Damage { lookup: index, sound_subtables: position as u16 }));
    }
    Ok(found)
}

/// A copy of GSUB or GPOS in which each of these lookups ends before its damage, much as HarfBuzz would read it.
pub(super) fn without_damage(table: &[u8], damage: &[Damage]) -> Option<Vec<u8>> {
    let offset_at = |at: usize| Some(usize::from(u16::from_be_bytes(*table.get(at..)?.first_chunk()?)));
    let (list, mut copy) = (offset_at(8)?, table.to_vec());
    for Damage { lookup, sound_subtables } in damage {
        // The count follows the lookup's type and flags.
        let count = list + offset_at(list + 2 + 2 * lookup)? + 4;
        copy.get_mut(count..count + 2)?.copy_from_slice(&sound_subtables.to_be_bytes());
    }
    Some(copy)
}

/// rustybuzz loses track of its buffer when Apple's rules insert many glyphs, and no check short of running them tells when.
fn inserts_glyphs(face: &Face<'_>) -> bool {
    let chains = face.tables().morx.iter().flat_map(|table| table.chains);
    chains
        .flat_map(|chain| chain.subtables)
        .any(|subtable| matches!(subtable.kind, morx::SubtableKind::Insertion(_)))
}

/// What to tell the user of a face that has rules which are passed over.
pub(crate) fn warning(file: &str, bytes: &[u8], index: u32) -> Option<FileError> {
    let tables = damage(&Face::parse(bytes, index).ok()?).ok()?;
    let cause = "some of its shaping rules are damaged, and are passed over, so ligatures, kerning or joined letters \
                 may be missing; get a sound copy of the font";
    tables.iter().any(|lookups| !lookups.is_empty()).then(|| FileError::new(file, cause))
}

/// What is damaged in GSUB and in GPOS. An error is for what cannot be mended.
pub(super) fn damage(face: &Face<'_>) -> Result<[Vec<Damage>; 2], String> {
    if cfg!(panic = "abort") && inserts_glyphs(face) {
        return Err(
            "its morx table inserts glyphs, which is not safe where a panic cannot be caught".to_owned()
        );
    }
    Ok([
        damage_in("GSUB", face.tables().gsub, Walk::substitution)?,
        damage_in("GPOS", face.tables().gpos, Walk::positioning)?,
    ])
}
