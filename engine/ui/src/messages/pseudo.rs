//! Locales that no one translates. They show which text is cut off, is not mirrored, or is not from strings.csv.

use super::GUARDS;

/// Accented and longer, and then written backward in a mirrored layout.
pub const PSEUDO_LOCALES: [&str; 2] = ["en-XA", "ar-XB"];

/// Only letters of Latin-1, which nearly every font has.
const ACCENTED: [(char, char); 16] = [
    ('a', 'á'),
    ('c', 'ç'),
    ('e', 'é'),
    ('i', 'î'),
    ('n', 'ñ'),
    ('o', 'ö'),
    ('u', 'û'),
    ('y', 'ý'),
    ('A', 'Å'),
    ('C', 'Ç'),
    ('E', 'É'),
    ('I', 'Î'),
    ('N', 'Ñ'),
    ('O', 'Ö'),
    ('U', 'Û'),
    ('Y', 'Ý'),
];

/// Values and tags stay as they are.
pub(super) fn disguise(message: &str, is_backward: bool) -> String {
    let (mut out, mut closer, mut letters) = (String::new(), None, 0_usize);
    for character in message.chars() {
        closer = match (closer, character) {
            (None, '[') => Some(']'),
            (None, _) if character == GUARDS[0] => Some(GUARDS[1]),
            _ => closer.filter(|closer| *closer != character),
        };
        let accented = ACCENTED
            .iter()
            .find(|(plain, _)| *plain == character)
            .filter(|_| closer.is_none() && !is_backward);
        out.push(accented.map_or(character, |(_, accented)| *accented));
        letters += usize::from(closer.is_none());
    }
    if is_backward {
        // Numbers read left to right in every script.
        let is_numeric = |character: &char| character.is_ascii_digit() || ",.".contains(*character);
        let characters: Vec<_> = out.chars().collect();
        let mut is_in_tag = false;
        let mut kept = |run: &[char]| {
            is_in_tag = run.iter().rfind(|sign| "[]".contains(**sign)).map_or(is_in_tag, |sign| *sign == '[');
            let text = String::from_iter(run);
            if run[0].is_ascii_digit() && !is_in_tag { format!("\u{2066}{text}\u{2069}") } else { text }
        };
        let out: String = characters.chunk_by(|a, b| is_numeric(a) == is_numeric(b)).map(&mut kept).collect();
        return format!("\u{202e}{}\u{202c}", out.replace('\n', "\u{202c}\n\u{202e}"));
    }
    // Translations of short strings grow the most.
    let extra = letters.div_ceil(if letters <= 20 { 2 } else { 3 });
    let padding: String = (0..extra).map(|index| if index % 6 == 0 { ' ' } else { '~' }).collect();
    format!("«{out}{padding}»")
}
