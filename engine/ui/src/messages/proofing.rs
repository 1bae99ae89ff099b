//! Finds what is wrong with a message by reading it, with no values at hand.

use std::collections::BTreeSet;

use quoin_formats::internal::formula::split_at_comma;

use super::{Conventions, MessageError, syntax};

/// Why a message cannot be filled in, whatever its values are.
pub fn mistake_in(message: &str) -> Option<MessageError> {
    syntax::read_all(message, 1, &mut |_| {}).err()
}

/// Gives, for a message, the plural forms that a locale needs where the message has only those of English.
pub fn lacking_plural_forms(locale: &str) -> impl Fn(&str) -> Vec<&'static str> + use<> {
    let forms = forms_by_count(locale);
    move |message| lacking_forms(message, &forms)
}

/// Gives the plural form that a locale has for a whole number, such as `few`.
pub fn plural_form(locale: &str) -> impl Fn(u32) -> &'static str + use<> {
    let conventions = Conventions::new(locale, locale);
    move |count| conventions.category(count.into(), false)
}

/// A message in pieces: its plain words, and its outermost placeholders with their braces.
pub fn message_pieces(mut message: &str) -> Vec<MessagePiece<'_>> {
    let mut pieces = Vec::new();
    while let Some(at) = syntax::opening(message)
        && let Ok((inside, after)) = syntax::braced(&message[at..])
    {
        let spelled = &message[at..message.len() - after.len()];
        pieces.push(MessagePiece::Words(&message[..at]));
        pieces.push(match syntax::placeholder(inside, 1) {
            Ok((name, syntax::Kind::Plural { is_rank: false, offset: 0.0, cases })) => {
                MessagePiece::Plural { spelled, name, cases }
            }
            Ok((_, syntax::Kind::Plural { .. } | syntax::Kind::Select(_))) | Err(_) => {
                MessagePiece::Choice(spelled)
            }
            Ok(_) => MessagePiece::Value(spelled),
        });
        message = after;
    }
    pieces.push(MessagePiece::Words(message));
    pieces
}

/// A stretch of a message, as it is spelled there.
#[derive(Clone, Debug, PartialEq)]
pub enum MessagePiece<'a> {
    /// Text with no placeholder.
    Words(&'a str),
    /// A placeholder that holds no words, such as `{name}`.
    Value(&'a str),
    /// A plain plural.
    Plural {
        /// All of it.
        spelled: &'a str,
        /// What it counts.
        name: &'a str,
        /// Each form's name, such as `one` or `=0`, and its message.
        cases: Vec<(&'a str, &'a str)>,
    },
    /// Any other placeholder that holds words, or one that cannot be read.
    Choice(&'a str),
}

/// The plural form of each whole number from 2 up to where every language has shown all of its forms.
fn forms_by_count(locale: &str) -> Vec<(u8, &'static str)> {
    let conventions = Conventions::new(locale, locale);
    (2..=111).map(|count| (count, conventions.category(count.into(), false))).collect()
}

/// The forms that a locale needs, where a plural has only English's two. A translator who names more of them, or
/// only `other`, has chosen to let some share their words.
fn lacking_forms(message: &str, forms_by_count: &[(u8, &'static str)]) -> Vec<&'static str> {
    let mut lacking = Vec::new();
    // A message that cannot be read is reported as that.
    _ = syntax::read_all(message, 1, &mut |kind| {
        let syntax::Kind::Plural { is_rank: false, cases, .. } = kind else { return };
        let names = || cases.iter().map(|(name, _)| *name);
        if !names().filter(|name| !name.starts_with('=') && *name != "other").eq(["one"]) {
            return;
        }
        let exact: Vec<u8> = names().filter_map(|name| name.strip_prefix('=')?.parse().ok()).collect();
        let mut served_by_other = Vec::new();
        for &(count, form) in forms_by_count {
            if form != "one" && !exact.contains(&count) && !served_by_other.contains(&form) {
                served_by_other.push(form);
            }
        }
        if served_by_other.len() > 1 {
            lacking = served_by_other.into_iter().filter(|form| *form != "other").collect();
        }
    });
    lacking
}

/// The names of the values that a message takes. One that is still being typed gives those that it has so far.
pub fn placeholders(text: &str) -> BTreeSet<&str> {
    let (mut depth, mut names) = (0_usize, BTreeSet::new());
    for (at, sign) in text.match_indices(['{', '}']).filter(|(at, _)| !text[..*at].ends_with('\\')) {
        if sign == "{" && depth % 2 == 0 {
            let inside = text[at + 1..].split(['{', '}']).next().unwrap_or_default();
            names.insert(split_at_comma(inside).0.trim());
        }
        depth = if sign == "{" { depth + 1 } else { depth.saturating_sub(1) };
    }
    names
}

#[cfg(test)]
mod tests {
    use super::placeholders;

    #[test]
    fn placeholders_are_found_inside_plurals_but_their_forms_are_not() {
        let found =
            placeholders(r"\{no\} {name}: {count, plural, one {a coin} other {# coins of { metal }}}");
        assert_eq!(found, ["count", "metal", "name"].into());
    }

    #[test]
    fn a_name_ends_at_the_next_brace() {
        assert_eq!(placeholders(&"{".repeat(1000)).len(), 1);
    }
}
