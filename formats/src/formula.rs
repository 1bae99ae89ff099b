//! The words and signs of a formula such as `hull / most < 0.2 ? 'Low' : ''`. The runtime gives them their meaning.

use std::ops::Range;

/// Longer signs come before those that they start with.
const SIGNS: [&str; 21] = [
    "==", "!=", "<=", ">=", "&&", "||", "<", ">", "!", "+", "-", "*", "/", "%", "?", ":", "(", ")", "[", "]",
    ",",
];

/// One word or sign.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    /// A path, a function, or a word such as `and`.
    Name(&'a str),
    /// A number, without its sign.
    Number(f64),
    /// What stands between quotes.
    Text(&'a str),
    /// An operator, a bracket or a comma.
    Sign(&'static str),
    /// What is none of those.
    Stray(&'a str),
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric()
        || "_.@".contains(character)
        || !(character.is_ascii() || character.is_whitespace())
}

/// The bytes of the name that a text starts with. A dash between letters is part of it, as in `max-hull`.
fn name_length(text: &str) -> usize {
    let joins = |at: usize| text[at..].strip_prefix('-').is_some_and(|rest| rest.starts_with(is_in_name));
    let end = text.char_indices().find(|(at, character)| !is_in_name(*character) && !joins(*at));
    end.map_or(text.len(), |(at, _)| at)
}

/// Whether a text is one name, with no sign or space in it.
pub fn is_name(text: &str) -> bool {
    matches!(first_token(text), Some((Token::Name(_), length)) if length == text.len())
}

fn first_token(text: &str) -> Option<(Token<'_>, usize)> {
    let first = text.chars().next()?;
    if first == '\'' || first == '"' {
        return Some(match text[1..].split_once(first) {
            Some((inside, _)) => (Token::Text(inside), inside.len() + 2),
            None => (Token::Stray(text), text.len()),
        });
    }
    if is_in_name(first) {
        let digits = text.find(|character| !is_in_name(character)).unwrap_or(text.len());
        if (first.is_ascii_digit() || first == '.')
            && let Ok(number) = text[..digits].parse()
        {
            return Some((Token::Number(number), digits));
        }
        let length = name_length(text);
        return Some((Token::Name(&text[..length]), length));
    }
    Some(match SIGNS.into_iter().find(|sign| text.starts_with(sign)) {
        Some(sign) => (Token::Sign(sign), sign.len()),
        None => (Token::Stray(&text[..first.len_utf8()]), first.len_utf8()),
    })
}

/// Each token with its bytes.
pub fn tokens(source: &str) -> impl Iterator<Item = (Token<'_>, Range<usize>)> {
    let mut rest = source;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let start = source.len() - rest.len();
        let (token, length) = first_token(rest)?;
        rest = &rest[length..];
        Some((token, start..start + length))
    })
}

/// The bytes of each quoted text that is not compared with anything, and whether it stands alone and is not joined to
/// another.
pub(crate) fn texts(source: &str) -> Vec<(Range<usize>, bool)> {
    if !source.contains(['\'', '"']) {
        return Vec::new();
    }
    let all: Vec<_> = tokens(source).collect();
    let mut found = Vec::new();
    for (index, (token, bytes)) in all.iter().enumerate() {
        let neighbours = [index.checked_sub(1), Some(index + 1)].map(|index| Some(all.get(index?)?.0));
        let is_beside = |sign| neighbours.contains(&Some(Token::Sign(sign)));
        if matches!(token, Token::Text(_)) && !is_beside("==") && !is_beside("!=") {
            found.push((bytes.start + 1..bytes.end - 1, !is_beside("+")));
        }
    }
    found
}

/// What comes before the first comma that is not among a function's values, and what follows it.
pub fn split_at_comma(text: &str) -> (&str, &str) {
    let Some(plain) = text.split_once(',') else { return (text, "") };
    if !plain.0.contains(['(', '[', '\'']) {
        return plain;
    }
    let mut depth = 0_usize;
    for (token, bytes) in tokens(text) {
        match token {
            Token::Sign("(" | "[") => depth += 1,
            Token::Sign(")" | "]") => depth = depth.saturating_sub(1),
            Token::Sign(",") if depth == 0 => return (&text[..bytes.start], &text[bytes.end..]),
            Token::Stray(_) => return plain,
            _ => {}
        }
    }
    (text, "")
}
