//! Reads a font's ligatures and contextual rules as patterns of ASCII characters.

use std::collections::BTreeSet;

use rustybuzz::ttf_parser::{
    self, GlyphId,
    gpos::PositioningSubtable,
    gsub::SubstitutionSubtable,
    opentype_layout::{ChainedContextLookup, ClassDefinition, ContextLookup, Coverage, LayoutTable, Lookup},
};

/// The features that the shaper may apply to Latin text unasked.
const USUAL_FEATURES: [&[u8; 4]; 23] = [
    b"rvrn", b"ltra", b"ltrm", b"rand", b"trak", b"Harf", b"HARF", b"Buzz", b"BUZZ", b"abvm", b"blwm",
    b"ccmp", b"locl", b"mark", b"mkmk", b"rlig", b"calt", b"clig", b"curs", b"dist", b"kern", b"liga",
    b"rclt",
];
/// Reading more rules than this would cost more than it saves.
const MOST_RULES: usize = 20_000;
const MOST_PATTERNS: usize = 1000;

/// A bit for each ASCII character.
pub(super) type Set = u128;

/// For each rule that the glyphs of some characters could set off, the characters that it needs, one after another.
/// `None` if the font's rules cannot be told so.
pub(super) fn patterns(
    face: &ttf_parser::Face<'_>,
    features: &[[u8; 4]],
    glyphs: Vec<(GlyphId, Set)>,
) -> Option<Vec<Vec<Set>>> {
    let (tables, mut rules) = (face.tables(), Rules { glyphs, ..Rules::default() });
    let has_states =
        tables.kern.is_some_and(|kern| kern.subtables.into_iter().any(|table| table.has_state_machine));
    if has_states || tables.morx.is_some() || tables.kerx.is_some() || tables.trak.is_some() {
        return None;
    }
    for lookup in tables.gsub.iter().flat_map(|table| lookups(table, features, face)) {
        (!lookup.flags.ignore_base_glyphs()).then_some(())?;
        lookup.subtables.into_iter().try_for_each(|subtable| rules.substitution(subtable))?;
    }
    for lookup in tables.gpos.iter().flat_map(|table| lookups(table, features, face)) {
        (!lookup.flags.ignore_base_glyphs()).then_some(())?;
        lookup.subtables.into_iter().try_for_each(|subtable| rules.positioning(subtable))?;
    }
    Some(rules.patterns.into_iter().collect())
}

/// Those that may apply to Latin text, in any language.
fn lookups<'a>(table: &LayoutTable<'a>, asked: &[[u8; 4]], face: &ttf_parser::Face<'_>) -> Vec<Lookup<'a>> {
    let scripts = table
        .scripts
        .into_iter()
        .filter(|script| [b"latn", b"DFLT", b"dflt"].contains(&&script.tag.to_bytes()));
    let mut features = BTreeSet::new();
    for language in scripts.flat_map(|script| script.languages.into_iter().chain(script.default_language)) {
        let is_on = |index: &u16| {
            let tag = table.features.get(*index).map(|feature| feature.tag.to_bytes());
            tag.is_some_and(|tag| USUAL_FEATURES.contains(&&tag) || asked.contains(&tag))
        };
        features.extend(language.feature_indices.into_iter().filter(is_on).chain(language.required_feature));
    }
    let variation =
        table.variations.and_then(|all| Some((all, all.find_index(face.variation_coordinates())?)));
    let varied = |index: u16| {
        variation.and_then(|(all, chosen)| all.find_substitute(index, chosen)).or(table.features.get(index))
    };
    let indices: BTreeSet<_> =
        features.into_iter().filter_map(varied).flat_map(|feature| feature.lookup_indices).collect();
    indices.into_iter().filter_map(|index| table.lookups.get(index)).collect()
}

/// Reads the rules that look at several glyphs. Each method gives `None` once there are too many.
#[derive(Default)]
struct Rules {
    glyphs: Vec<(GlyphId, Set)>,
    patterns: BTreeSet<Vec<Set>>,
    read: usize,
}

impl Rules {
    fn set(&self, has: impl Fn(GlyphId) -> bool) -> Set {
        self.glyphs.iter().filter(|(id, _)| has(*id)).fold(0, |set, (_, character)| set | character)
    }

    fn covered(&self, coverage: Coverage<'_>) -> Set {
        self.set(|id| coverage.contains(id))
    }

    /// With no classes, a value is a glyph.
    fn sets(&self, values: impl IntoIterator<Item = u16>, classes: Option<ClassDefinition<'_>>) -> Vec<Set> {
        values
            .into_iter()
            .map(|value| self.set(|id| classes.map_or(id.0, |classes| classes.get(id)) == value))
            .collect()
    }

    /// For each index into a subtable's sets of rules, the characters that start those.
    fn starts(&self, coverage: Coverage<'_>, classes: Option<ClassDefinition<'_>>) -> Vec<(u16, Set)> {
        let index = |id| coverage.get(id).map(|index| classes.map_or(index, |classes| classes.get(id)));
        let indices: BTreeSet<_> = self.glyphs.iter().filter_map(|(id, _)| index(*id)).collect();
        indices.into_iter().map(|own| (own, self.set(|id| index(id) == Some(own)))).collect()
    }

    /// What comes `before` is listed from the nearest backward, as fonts have it.
    fn add(&mut self, mut before: Vec<Set>, rest: &[&[Set]]) -> Option<()> {
        before.reverse();
        before.extend(rest.concat());
        if !before.contains(&0) {
            self.patterns.insert(before);
        }
        self.read += 1;
        (self.read <= MOST_RULES && self.patterns.len() <= MOST_PATTERNS).then_some(())
    }

    fn add_covered<'a, L: IntoIterator<Item = Coverage<'a>>>(
        &mut self,
        first: Coverage<'a>,
        before: Option<L>,
        after: impl IntoIterator<Item = L>,
    ) -> Option<()> {
        let first = self.covered(first);
        if first == 0 {
            return self.add(Vec::new(), &[&[first]]);
        }
        let before = before.into_iter().flatten().map(|coverage| self.covered(coverage)).collect();
        let after: Vec<_> = after.into_iter().flatten().map(|coverage| self.covered(coverage)).collect();
        self.add(before, &[&[first], &after])
    }

    fn substitution(&mut self, subtable: SubstitutionSubtable<'_>) -> Option<()> {
        match subtable {
            SubstitutionSubtable::Ligature(table) => {
                for (index, first) in self.starts(table.coverage, None) {
                    for ligature in table.ligature_sets.get(index).into_iter().flatten() {
                        self.add(
                            Vec::new(),
                            &[&[first], &self.sets(ligature.components.into_iter().map(|id| id.0), None)],
                        )?;
                    }
                }
                Some(())
            }
            SubstitutionSubtable::Context(table) => self.context(table),
            SubstitutionSubtable::ChainContext(table) => self.chained(table),
            SubstitutionSubtable::ReverseChainSingle(table) => {
                self.add_covered(table.coverage, Some(table.backtrack_coverages), [table.lookahead_coverages])
            }
            // These may be chosen at random.
            SubstitutionSubtable::Alternate(table) => {
                self.add(Vec::new(), &[&[self.covered(table.coverage)]])
            }
            // These show in a character that stands alone.
            SubstitutionSubtable::Single(_) | SubstitutionSubtable::Multiple(_) => Some(()),
        }
    }

    fn positioning(&mut self, subtable: PositioningSubtable<'_>) -> Option<()> {
        match subtable {
            PositioningSubtable::Single(_) | PositioningSubtable::Pair(_) => Some(()),
            PositioningSubtable::Context(table) => self.context(table),
            PositioningSubtable::ChainContext(table) => self.chained(table),
            attached => self.add(Vec::new(), &[&[self.covered(attached.coverage())]]),
        }
    }

    fn context(&mut self, table: ContextLookup<'_>) -> Option<()> {
        let (sets, classes) = match table {
            ContextLookup::Format1 { sets, .. } => (sets, None),
            ContextLookup::Format2 { sets, classes, .. } => (sets, Some(classes)),
            ContextLookup::Format3 { coverage, coverages, .. } => {
                return self.add_covered(coverage, None, [coverages]);
            }
        };
        for (index, first) in self.starts(table.coverage(), classes) {
            for rule in sets.get(index).into_iter().flatten() {
                self.add(Vec::new(), &[&[first], &self.sets(rule.input, classes)])?;
            }
        }
        Some(())
    }

    fn chained(&mut self, table: ChainedContextLookup<'_>) -> Option<()> {
        let (sets, [before, input, after]) = match table {
            ChainedContextLookup::Format1 { sets, .. } => (sets, [None; 3]),
            ChainedContextLookup::Format2 {
                sets,
                backtrack_classes,
                input_classes,
                lookahead_classes,
                ..
            } => (sets, [backtrack_classes, input_classes, lookahead_classes].map(Some)),
            ChainedContextLookup::Format3 {
                coverage,
                backtrack_coverages,
                input_coverages,
                lookahead_coverages,
                ..
            } => {
                return self.add_covered(
                    coverage,
                    Some(backtrack_coverages),
                    [input_coverages, lookahead_coverages],
                );
            }
        };
        for (index, first) in self.starts(table.coverage(), input) {
            for rule in sets.get(index).into_iter().flatten() {
                let rest = [self.sets(rule.input, input), self.sets(rule.lookahead, after)];
                self.add(self.sets(rule.backtrack, before), &[&[first], &rest[0], &rest[1]])?;
            }
        }
        Some(())
    }
}
