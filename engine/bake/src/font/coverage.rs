//! Which characters a font has, script by script.

use std::sync::LazyLock;

use quoin_text::{Chain, internal::chain_faces};
use rustc_hash::FxHashMap;
use unicode_script::{Script, UnicodeScript};

use super::Characters;
use crate::internal::resolve_characters;

/// The characters of one script that were asked for.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Coverage {
    /// The script's name.
    pub script: &'static str,
    /// Those that a face has, in order.
    pub found: Vec<char>,
    /// Those that none has, in order.
    pub missing: Vec<char>,
}

fn script_of(character: char) -> &'static str {
    match character.script() {
        Script::Common => "Digits, signs and emoji",
        Script::Inherited => "Combining marks",
        Script::Unknown => "Private use",
        script => script.full_name(),
    }
}

impl Coverage {
    /// How many characters Unicode gives the script. For private use, that is the basic plane's area.
    pub fn in_unicode(&self) -> usize {
        static COUNTS: LazyLock<FxHashMap<&str, usize>> = LazyLock::new(|| {
            let mut counts = FxHashMap::default();
            let assigned = (' '..'\u{34000}').chain('\u{e0000}'..'\u{e0200}');
            for character in assigned
                .filter(|character| character.script() != Script::Unknown)
                .chain('\u{e000}'..='\u{f8ff}')
            {
                *counts.entry(script_of(character)).or_default() += 1;
            }
            counts
        });
        COUNTS.get(self.script).copied().unwrap_or(0).max(self.found.len())
    }
}

/// What a chain has of them, with the script of which most are asked for first.
pub fn coverage_of(characters: &Characters, chain: &Chain) -> Vec<Coverage> {
    let mut scripts = FxHashMap::<_, Coverage>::default();
    for character in resolve_characters(characters, chain) {
        let script = script_of(character);
        let Coverage { found, missing, .. } =
            scripts.entry(script).or_insert_with(|| Coverage { script, ..Coverage::default() });
        if chain_faces(chain).iter().any(|face| face.glyph(character).is_some()) { found } else { missing }
            .push(character);
    }
    let mut scripts: Vec<_> = scripts.into_values().collect();
    scripts.sort_by_key(|coverage| {
        (std::cmp::Reverse(coverage.found.len() + coverage.missing.len()), coverage.script)
    });
    scripts
}
