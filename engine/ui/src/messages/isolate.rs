//! Keeps the direction of a value, such as a player's name, from disturbing the sentence around it.

use quoin_text::internal::has_right_to_left;

const FIRST_STRONG_ISOLATE: char = '\u{2068}';
const POP_ISOLATE: char = '\u{2069}';

/// Whether a value could reorder its neighbours in a left-to-right sentence.
pub(super) fn can_reorder(value: &str) -> bool {
    let is_control_or_arabic_digit = |character| matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{660}'..='\u{66c}');
    !value.is_ascii() && (has_right_to_left(value) || value.contains(is_control_or_arabic_digit))
}

/// The value within an isolate that nothing in it can end early or hold open.
pub(super) fn isolated(value: &str) -> String {
    let mut out = String::from(FIRST_STRONG_ISOLATE);
    let mut open = 1;
    for character in value.replace("\r\n", "\n").chars() {
        match character {
            POP_ISOLATE if open == 1 => continue,
            POP_ISOLATE => open -= 1,
            '\u{2066}'..=FIRST_STRONG_ISOLATE => open += 1,
            // A paragraph's end closes every isolate, so the next paragraph needs its own.
            '\n' | '\r' | '\u{1c}'..='\u{1e}' | '\u{85}' | '\u{2029}' => {
                out.extend(std::iter::repeat_n(POP_ISOLATE, open).chain([character, FIRST_STRONG_ISOLATE]));
                open = 1;
                continue;
            }
            _ => {}
        }
        out.push(character);
    }
    out.extend(std::iter::repeat_n(POP_ISOLATE, open));
    out
}
