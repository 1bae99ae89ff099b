//! The string literals of a Lua script, which is where it names screens, files and keys.

/// A literal as it is written, with the code on either side.
pub(crate) struct Literal<'a> {
    pub(crate) text: &'a str,
    before: &'a str,
    after: &'a str,
}

impl Literal<'_> {
    /// Whether it is the whole first argument in a call of the global `function`.
    pub(crate) fn is_given_to(&self, function: &str) -> bool {
        let before = self.before.trim_end();
        let callee = match before.strip_suffix('(') {
            Some(callee) if self.after.trim_start().starts_with([')', ',']) => callee.trim_end(),
            _ => before,
        };
        let is_part_of_a_name = |letter: char| letter.is_alphanumeric() || "_.:".contains(letter);
        callee.strip_suffix(function).is_some_and(|start| !start.ends_with(is_part_of_a_name))
    }

    /// How the names start that the script makes from it, as with `"item_" .. id` or `"item_%d"`.
    pub(crate) fn prefix(&self) -> Option<&str> {
        let joined = self.after.trim_start().starts_with("..").then_some(self.text);
        self.text.split_once('%').map(|(start, _)| start).or(joined).filter(|start| !start.is_empty())
    }

    pub(crate) fn line(&self) -> usize {
        self.before.matches('\n').count() + 1
    }
}

/// Those in comments are left out.
pub(crate) fn literals(code: &str) -> Vec<Literal<'_>> {
    let mut found = Vec::new();
    let mut rest = code;
    while let Some(at) = rest.find(['"', '\'', '[', '-']) {
        rest = &rest[at..];
        if let Some(comment) = rest.strip_prefix("--") {
            let after_line = comment.split_once('\n').map_or("", |(_, after)| after);
            rest = in_long_brackets(comment).map_or(after_line, |(_, after)| after);
        } else if let Some((text, after)) = in_quotes(rest).or_else(|| in_long_brackets(rest)) {
            found.push(Literal { text, before: &code[..code.len() - rest.len()], after });
            rest = after;
        } else {
            rest = &rest[1..];
        }
    }
    found
}

/// What the quotes at the start of `code` hold, and what follows them.
fn in_quotes(code: &str) -> Option<(&str, &str)> {
    let quote = code.chars().next().filter(|first| matches!(first, '"' | '\''))?;
    let mut is_escaped = false;
    let end = code[1..].find(|letter| {
        let ends = letter == quote && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
        ends
    });
    Some(end.map_or((&code[1..], ""), |end| (&code[1..=end], &code[end + 2..])))
}

/// The same for `[[..]]` and `[==[..]==]`.
fn in_long_brackets(code: &str) -> Option<(&str, &str)> {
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
        assert_eq!(
            included.map(|literal| (literal.text, literal.line())).collect::<Vec<_>>(),
            [("a", 1), ("b", 3)]
        );
        assert_eq!(found.iter().filter_map(|literal| literal.prefix()).collect::<Vec<_>>(), ["d_"]);
    }
}
