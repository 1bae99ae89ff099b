//! Which character a picture stands for, by the name of its file.

const PRIVATE_IN_THE_BASIC_PLANE: u32 = 0xf900 - 0xe000;

/// What file systems do not allow, or hide, is spelled out.
const NAMES: &[(char, &[&str])] = &[
    (' ', &["space"]),
    ('!', &["exclam", "exclamation", "exclamationmark"]),
    ('"', &["quotedbl", "quote", "doublequote"]),
    ('#', &["numbersign", "hash"]),
    ('$', &["dollar"]),
    ('%', &["percent"]),
    ('&', &["ampersand"]),
    ('\'', &["quotesingle", "apostrophe"]),
    ('(', &["parenleft"]),
    (')', &["parenright"]),
    ('*', &["asterisk"]),
    ('+', &["plus"]),
    (',', &["comma"]),
    ('-', &["hyphen", "minus"]),
    ('.', &["period", "dot", "fullstop"]),
    ('/', &["slash"]),
    ('0', &["zero"]),
    ('1', &["one"]),
    ('2', &["two"]),
    ('3', &["three"]),
    ('4', &["four"]),
    ('5', &["five"]),
    ('6', &["six"]),
    ('7', &["seven"]),
    ('8', &["eight"]),
    ('9', &["nine"]),
    (':', &["colon"]),
    (';', &["semicolon"]),
    ('<', &["less"]),
    ('=', &["equal", "equals"]),
    ('>', &["greater"]),
    ('?', &["question", "questionmark"]),
    ('@', &["at"]),
    ('\\', &["backslash"]),
    ('_', &["underscore"]),
    ('|', &["bar"]),
    ('×', &["multiply", "times"]),
];

/// The character for each of some files' names without their extensions. What they all start with, up to a space, a
/// hyphen or an underscore, is left out: `score_0` and `score_plus` are 0 and +. A name that is no character's, or
/// whose character an earlier one has, gets one for private use. That is worked out from the name, so that it stays
/// when more files are added.
pub fn characters_named(stems: &[&str]) -> Vec<char> {
    let first = stems.first().copied().unwrap_or_default();
    let prefixes = first.rmatch_indices([' ', '-', '_']).map(|(at, _)| &first[..=at]);
    let is_shared =
        |prefix: &&str| stems.iter().all(|stem| stem.len() > prefix.len() && stem.starts_with(prefix));
    let shared = prefixes.into_iter().find(is_shared).map_or(0, str::len);
    let mut taken = std::collections::BTreeSet::new();
    let named = stems.iter().map(|stem| character_named(stem).or_else(|| character_named(&stem[shared..])));
    let named: Vec<_> =
        named.map(|character| character.filter(|character| taken.insert(*character))).collect();
    let mut private = |stem: &str| {
        let own = crc32fast::hash(stem.as_bytes()) % PRIVATE_IN_THE_BASIC_PLANE;
        private_characters().skip(own as usize).find(|private| taken.insert(*private))
    };
    named.into_iter().zip(stems).map_while(|(character, stem)| character.or_else(|| private(stem))).collect()
}

/// The characters that Unicode leaves for private use, in order.
pub fn private_characters() -> impl Iterator<Item = char> {
    ('\u{e000}'..='\u{f8ff}').chain('\u{f0000}'..='\u{ffffd}')
}

fn character_named(stem: &str) -> Option<char> {
    let lower = stem.to_lowercase();
    // A folder that ignores case cannot hold both A and a.
    let cased = || {
        let (case, letter) = stem.split_once(['_', '-'])?;
        match case.to_lowercase().as_str() {
            "upper" => letter.to_uppercase().parse().ok(),
            "lower" => letter.to_lowercase().parse().ok(),
            _ => case.parse().ok().filter(|_: &char| letter.is_empty()),
        }
    };
    let hexadecimal = || {
        let digits = ["u+", "uni", "0x", "u"].iter().find_map(|start| lower.strip_prefix(start))?;
        u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() >= 2)
    };
    let coded = || hexadecimal().or_else(|| stem.parse().ok()).and_then(char::from_u32);
    let spelled =
        || NAMES.iter().find(|(_, names)| names.contains(&lower.as_str())).map(|(character, _)| *character);
    stem.parse()
        .ok()
        .or_else(spelled)
        .or_else(cased)
        .or_else(coded)
        .filter(|character| !character.is_control())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_is_named_for_its_character_in_any_usual_way() {
        let stems = ["7", "Comma", "U+20AC", "uni00E9", "65", "B_", "lower_C"];
        assert_eq!(characters_named(&stems), ['7', ',', '€', 'é', 'A', 'B', 'c']);
        assert_eq!(characters_named(&["big_score-0", "big_score-plus"]), ['0', '+']);
    }

    #[test]
    fn any_other_name_keeps_its_private_character_when_files_are_added() {
        let (few, more) =
            (characters_named(&["star", "sword"]), characters_named(&["1", "axe", "one", "star", "sword"]));
        assert_eq!(few, more[3..]);
        assert!(more[1..].iter().all(|character| private_characters().any(|private| private == *character)));
    }
}
