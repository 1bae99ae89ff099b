//! Numbers as people type them.

use serde_json::Number;

use super::Conventions;

/// The zeros of the digits that keyboards and input methods give, whatever the locale: Latin, Arabic, Persian,
/// Devanagari, Bengali, Thai and full width.
const ZEROS: [char; 7] = ['0', '\u{660}', '\u{6f0}', '\u{966}', '\u{9e6}', '\u{e50}', '\u{ff10}'];

impl Conventions {
    /// A number for a field to show: with the locale's decimal sign, in full, and with no groups.
    pub(crate) fn editable(&self, number: &Number) -> String {
        let plain = match number.as_f64() {
            Some(float) if number.is_f64() => float.to_string(),
            _ => number.to_string(),
        };
        plain.replace('.', self.separators()[0].encode_utf8(&mut [0; 4]))
    }

    /// The number that a text is, or is the start of: an empty one, a bare sign and a bare point are 0.
    pub(crate) fn read_typed(&self, text: &str) -> Option<Number> {
        let own_digits = self.digits();
        let digit = |character: char| {
            let from_zero = ZEROS.iter().map(|zero| u32::from(character).wrapping_sub(u32::from(*zero)));
            let own = own_digits.iter().position(|digit| *digit == character).map(|value| value as u32);
            char::from_digit(from_zero.chain(own).find(|value| *value < 10)?, 10)
        };
        let [decimal_sign, _] = self.separators();
        let mut plain = String::new();
        for character in text.chars() {
            match character {
                '-' | '\u{2212}' | '\u{ff0d}' if plain.is_empty() => plain.push('-'),
                '+' | '\u{ff0b}' if plain.is_empty() => plain.push('+'),
                // Here a point is surely the decimal sign, and a comma is a sign that may part groups.
                _ if character == decimal_sign => plain.push('.'),
                '\u{66b}' | '\u{ff0e}' | '\u{3002}' => plain.push('.'),
                '.' | ',' | '\u{ff0c}' => plain.push(','),
                '\'' | '\u{2019}' | '\u{66c}' | '\u{61c}' | '\u{200e}' | '\u{200f}' => {}
                _ if character.is_whitespace() => {}
                _ => plain.push(digit(character)?),
            }
        }
        let is_negative = plain.starts_with('-');
        let unsigned = plain.trim_start_matches(['-', '+']);
        let (whole, fraction) = match (unsigned.split_once('.'), unsigned.split_once(',')) {
            (Some(parts), _) => parts,
            // The other sign is the decimal one too, unless it parts thousands: 1,5 and 0,125, but not 1,500.
            (None, Some((head, tail)))
                if !tail.contains(',') && (tail.len() != 3 || head.trim_start_matches('0').is_empty()) =>
            {
                (head, tail)
            }
            (None, _) => (unsigned, ""),
        };
        if fraction.contains(['.', ',']) {
            return None;
        }
        let whole = format!("{}0{}", if is_negative { "-" } else { "" }, whole.replace(',', ""));
        if fraction.bytes().all(|digit| digit == b'0')
            && let Some(exact) = whole.parse().ok().and_then(Number::from_i128)
        {
            return Some(exact);
        }
        Number::from_f64(format!("{whole}.{fraction}").parse().ok()?)
    }
}
