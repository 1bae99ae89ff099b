//! Cuts Lua into the pieces that get a colour each.

use egui::{Color32, FontId, TextFormat, text::LayoutJob};

use crate::theme::Palette;

const KEYWORDS: [&str; 19] = [
    "and", "break", "do", "else", "elseif", "end", "for", "function", "goto", "if", "in", "local", "not",
    "or", "repeat", "return", "then", "until", "while",
];
/// What Quoin gives every script.
const GLOBALS: [&str; 5] = ["self", "ui", "data", "game", "print"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Token {
    Comment,
    Text,
    Constant,
    Keyword,
    Global,
    Other,
}

/// The length of a block in brackets such as `[[ ]]` or `[=[ ]=]`, if the code starts with one.
fn long_bracket(code: &str) -> Option<usize> {
    let level = code.strip_prefix('[')?.bytes().take_while(|byte| *byte == b'=').count();
    code[1 + level..].strip_prefix('[')?;
    let close = format!("]{}]", "=".repeat(level));
    Some(code.find(&close).map_or(code.len(), |at| at + close.len()))
}

/// The first token of code that is not empty, and its length.
fn next(code: &str) -> (Token, usize) {
    let until = |ends: &mut dyn FnMut(char) -> bool| {
        code.char_indices().skip(1).find(|(_, letter)| ends(*letter)).map_or(code.len(), |(at, _)| at)
    };
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    if let Some(comment) = code.strip_prefix("--") {
        return (
            Token::Comment,
            long_bracket(comment).map_or_else(|| until(&mut |letter| letter == '\n'), |length| length + 2),
        );
    }
    match code.chars().next().unwrap_or_default() {
        '[' if let Some(length) = long_bracket(code) => (Token::Text, length),
        quote @ ('"' | '\'') => {
            let mut is_escaped = false;
            let end = until(&mut |letter| {
                let ends = !is_escaped && (letter == quote || letter == '\n');
                is_escaped = !is_escaped && letter == '\\';
                ends
            });
            (Token::Text, (end + 1).min(code.len()))
        }
        '0'..='9' => (Token::Constant, until(&mut |letter| !is_word(letter) && letter != '.')),
        first if is_word(first) => {
            let word = &code[..until(&mut |letter| !is_word(letter))];
            let token = match word {
                "true" | "false" | "nil" => Token::Constant,
                _ if KEYWORDS.contains(&word) => Token::Keyword,
                _ if GLOBALS.contains(&word) => Token::Global,
                _ => Token::Other,
            };
            (token, word.len())
        }
        other => (Token::Other, other.len_utf8()),
    }
}

fn tokens(mut code: &str) -> impl Iterator<Item = (Token, &str)> {
    std::iter::from_fn(move || {
        let (token, length) = (!code.is_empty()).then(|| next(code))?;
        let piece;
        (piece, code) = code.split_at(length);
        Some((token, piece))
    })
}

pub fn job(code: &str, font: &FontId, palette: &Palette) -> LayoutJob {
    let color = |token| -> Color32 {
        match token {
            Token::Comment => palette.weak,
            Token::Text => palette.data,
            Token::Constant => palette.warning,
            Token::Keyword => palette.component,
            Token::Global => palette.accent,
            Token::Other => palette.text,
        }
    };
    let mut job = LayoutJob::simple(String::new(), font.clone(), palette.text, f32::INFINITY);
    tokens(code)
        .for_each(|(token, piece)| job.append(piece, 0.0, TextFormat::simple(font.clone(), color(token))));
    job
}

/// The spaces that the line after this one starts with.
pub fn indent_after(line: &str) -> String {
    let own = &line[..line.len() - line.trim_start().len()];
    let depth =
        tokens(line).filter(|(token, _)| !matches!(token, Token::Comment | Token::Text)).map(|(_, piece)| {
            match piece {
                "function" | "then" | "do" | "repeat" | "{" => 1,
                "end" | "until" | "}" if !line.trim_start().starts_with(piece) => -1,
                "else" if line.trim() == "else" => 1,
                _ => 0,
            }
        });
    format!("{own}{}", if depth.sum::<i32>() > 0 { "  " } else { "" })
}

#[cfg(test)]
mod tests {
    use super::{Token::*, *};

    #[test]
    fn words_in_strings_and_comments_are_not_keywords() {
        let code = "if ui then --[[ end\n]] x = \"a \\\" end\" .. 1.5 -- é\n[=[ ]] ]=]'open\nnil";
        let found: Vec<_> = tokens(code).filter(|(token, _)| *token != Other).collect();
        let expected = [
            (Keyword, "if"),
            (Global, "ui"),
            (Keyword, "then"),
            (Comment, "--[[ end\n]]"),
            (Text, "\"a \\\" end\""),
            (Constant, "1.5"),
            (Comment, "-- é"),
            (Text, "[=[ ]] ]=]"),
            (Text, "'open\n"),
            (Constant, "nil"),
        ];
        assert_eq!(found, expected);
    }

    #[test]
    fn a_block_that_stays_open_indents_the_next_line() {
        let lines = ["function f()", "  if a then b() end", "  else", "  end", "  x = 'do' -- do"];
        assert_eq!(lines.map(|line| indent_after(line).len()), [2, 2, 4, 2, 2]);
    }
}
