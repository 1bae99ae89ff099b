//! Finds the references in a Lua script. They stand in its string literals, and after `ui.strings().`.

use std::ops::Range;

use super::{Holder, NameKind, Reference, Rewrite, visitor::Visitor};
use crate::Project;

/// Functions whose first argument is a name.
const FUNCTIONS: [(&str, NameKind); 5] = [
    (":sound", NameKind::Sound),
    ("ui.open", NameKind::Screen),
    ("ui.push", NameKind::Screen),
    ("include", NameKind::Script),
    (":clone", NameKind::Component),
];

/// Fields that hold a name, in a table such as `{ key = "play" }` or in a call such as `:set("style", "plate")`.
const FIELDS: [(&str, NameKind); 8] = [
    ("key", NameKind::String),
    ("text.key", NameKind::String),
    ("style", NameKind::Style),
    ("text_style", NameKind::TextStyle),
    ("of", NameKind::Component),
    ("open", NameKind::Screen),
    ("push", NameKind::Screen),
    ("script", NameKind::Script),
];

/// The call that gives a table of all strings by their keys.
const STRINGS: &str = "ui.strings()";

/// The script with each name that `rewrite` answers replaced, if there is any.
pub(super) fn rewritten(
    project: &Project,
    path: &str,
    code: &str,
    rewrite: &mut Rewrite<'_>,
) -> Option<String> {
    let mut changes = Vec::new();
    let mut line = 1;
    let mut counted = 0;
    for literal in literals(code) {
        line += code[counted..literal.start].matches('\n').count();
        counted = literal.start;
        let mut escaped = |holder: Holder<'_>, reference: Reference<'_>| {
            rewrite(holder, reference).map(|name| literal.escaped(name))
        };
        let mut visitor = Visitor::new(project, Holder::Script(path, line), &mut escaped);
        let changed = visitor.changed(&literal.text.to_owned(), |visitor, text| {
            if let Some(prefix) = literal.prefix() {
                visitor.mention(Reference::Prefix(prefix));
            }
            visitor.word(text);
            visitor.token(text);
            if let Some(kind) = literal.kind() {
                visitor.name(kind, text);
            }
        });
        changes.extend(changed.map(|text| literal.replaced_by(text)));
    }
    if changes.is_empty() {
        return None;
    }
    let mut code = code.to_owned();
    for (place, text) in changes.into_iter().rev() {
        code.replace_range(place, &text);
    }
    Some(code)
}

/// The names that a script writes out as the whole first argument of a function, such as `ui.open`.
pub fn names_given_to<'a>(code: &'a str, function: &str) -> impl Iterator<Item = &'a str> {
    literals(code)
        .into_iter()
        .filter(move |literal| literal.is_given_to(function))
        .map(|literal| literal.text)
}

/// A literal as it is written, with the code on either side of its quotes.
struct Literal<'a> {
    text: &'a str,
    /// Where the text starts in the script, in bytes.
    start: usize,
    /// A dot for the name of a field, which Lua takes as a string too.
    quote: char,
    before: &'a str,
    after: &'a str,
}

impl Literal<'_> {
    /// The kind of name that it is, if the code around it says.
    fn kind(&self) -> Option<NameKind> {
        let is_index = self.before.trim_end().strip_suffix('[').is_some_and(|table| table.ends_with(STRINGS));
        if self.quote == '.' || (is_index && self.after.trim_start().starts_with(']')) {
            return Some(NameKind::String);
        }
        let functions = FUNCTIONS.iter().filter(|(function, _)| self.is_given_to(function));
        let fields = FIELDS.iter().filter(|(field, _)| self.is_value_of(field));
        functions.chain(fields).map(|(_, kind)| *kind).next()
    }

    fn is_value_of(&self, field: &str) -> bool {
        let before = self.before.trim_end();
        let in_table = || {
            let start = before.strip_suffix('=')?.trim_end().strip_suffix(field)?;
            Some(start.trim_end().ends_with(['{', ',']))
        };
        let in_call = || {
            let start =
                before.strip_suffix(',')?.trim_end().strip_suffix(['"', '\''])?.strip_suffix(field)?;
            Some(start.strip_suffix(['"', '\''])?.trim_end().ends_with(":set("))
        };
        self.after.trim_start().starts_with(['}', ',', ')']) && in_table().or_else(in_call) == Some(true)
    }

    /// A name as it has to be written between this literal's quotes.
    fn escaped(&self, name: String) -> String {
        let quote = if self.quote == '.' { '"' } else { self.quote };
        if quote == '[' { name } else { name.replace('\\', "\\\\").replace(quote, &format!("\\{quote}")) }
    }

    /// The bytes of the script to replace, and with what. A field goes in brackets, where any text can stand.
    fn replaced_by(&self, text: String) -> (Range<usize>, String) {
        let end = self.start + self.text.len();
        if self.quote == '.' {
            (self.start - 1..end, format!("[\"{text}\"]"))
        } else {
            (self.start..end, text)
        }
    }

    /// Whether it is the whole first argument in a call of a global function, or of a method such as `:clone`.
    fn is_given_to(&self, function: &str) -> bool {
        let before = self.before.trim_end();
        let callee = match before.strip_suffix('(') {
            Some(callee) if self.after.trim_start().starts_with([')', ',']) => callee.trim_end(),
            _ => before,
        };
        let is_part_of_a_name = |letter: char| letter.is_alphanumeric() || "_.:".contains(letter);
        callee
            .strip_suffix(function)
            .is_some_and(|start| function.starts_with(':') || !start.ends_with(is_part_of_a_name))
    }

    /// How the names start that the script makes from it, as with `"item_" .. id` or `"item_%d"`.
    fn prefix(&self) -> Option<&str> {
        let joined = self.after.trim_start().starts_with("..").then_some(self.text);
        self.text.split_once('%').map(|(start, _)| start).or(joined).filter(|start| !start.is_empty())
    }
}

/// Those in comments are left out.
fn literals(code: &str) -> Vec<Literal<'_>> {
    let mut found = Vec::new();
    let mut rest = code;
    while let Some(at) = rest.find(['"', '\'', '[', '-', '.']) {
        rest = &rest[at..];
        let before = &code[..code.len() - rest.len()];
        if let Some(comment) = rest.strip_prefix("--") {
            let after_line = comment.split_once('\n').map_or("", |(_, after)| after);
            rest = in_long_brackets(comment).map_or(after_line, |(_, after)| after);
        } else if let Some((text, after)) =
            in_quotes(rest).or_else(|| in_long_brackets(rest)).or_else(|| field_of_strings(before, rest))
        {
            let quote = char::from(rest.as_bytes()[0]);
            let opening = if quote == '[' { rest[1..].find('[').unwrap_or(0) + 2 } else { 1 };
            found.push(Literal { text, start: before.len() + opening, quote, before, after });
            rest = after;
        } else {
            rest = &rest[1..];
        }
    }
    found
}

/// The name in `ui.strings().name`, where `code` starts at that dot, and what follows it.
fn field_of_strings<'a>(before: &str, code: &'a str) -> Option<(&'a str, &'a str)> {
    let rest = code.strip_prefix('.').filter(|_| before.ends_with(STRINGS))?;
    let after = rest.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric() || letter == '_');
    Some((&rest[..rest.len() - after.len()], after))
}

/// What the quotes at the start of some Lua hold, and what follows them.
pub fn in_quotes(code: &str) -> Option<(&str, &str)> {
    let quote = code.chars().next().filter(|first| matches!(first, '"' | '\''))?;
    let mut is_escaped = false;
    let end = code[1..].find(|letter| {
        let ends = letter == quote && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
        ends
    });
    Some(end.map_or((&code[1..], ""), |end| (&code[1..=end], &code[end + 2..])))
}

/// What `[[..]]` or `[==[..]==]` at the start of some Lua holds, and what follows it.
pub fn in_long_brackets(code: &str) -> Option<(&str, &str)> {
    let opened = code.strip_prefix('[')?;
    let level = opened.len() - opened.trim_start_matches('=').len();
    let inside = opened[level..].strip_prefix('[')?;
    Some(inside.split_once(&format!("]{}]", &opened[..level])).unwrap_or((inside, "")))
}

#[cfg(test)]
mod tests {
    use super::literals;

    #[test]
    fn literals_are_told_from_comments_and_calls_from_lookalikes() {
        let code = r#"include("a") -- include("old")
            --[[ include("older")
            ]] include [=[b]=] t[1] = 'it\'s -- "so"' my.include("c") include("d_" .. n) x = "" "#;
        let found = literals(code);
        let texts: Vec<_> = found.iter().map(|literal| literal.text).collect();
        assert_eq!(texts, ["a", "b", r#"it\'s -- "so""#, "c", "d_", ""]);
        let included = found.iter().filter(|literal| literal.is_given_to("include"));
        assert_eq!(included.map(|literal| &code[literal.start..][..1]).collect::<Vec<_>>(), ["a", "b"]);
        assert_eq!(found.iter().filter_map(|literal| literal.prefix()).collect::<Vec<_>>(), ["d_"]);
    }
}
