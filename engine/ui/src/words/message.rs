//! Placeholders in strings, in the syntax of ICU's messages: `{name}`, `{count, plural, one {# coin} other {# coins}}`.

use quoin_formats::{StringKey, Text, no_such};
use quoin_text::has_right_to_left;
use serde::Deserialize;
use serde_json::Value;

use super::{GUARDS, Speaker, reads_right_to_left};
use crate::Rule;

/// Choices inside choices, and strings that the data names inside one another.
const DEEPEST: usize = 8;
/// Strings that the data may name for one element. One that names itself a few times would come to billions.
const MOST_NAMED: usize = 1024;
const CATEGORIES: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

/// What the braces that a text starts with hold, and what follows them.
fn braced(text: &str) -> Result<(&str, &str), String> {
    let (mut depth, mut is_escaped) = (0, false);
    for (at, character) in text.char_indices() {
        match character {
            _ if is_escaped => {}
            '{' => depth += 1,
            '}' if depth == 1 => return Ok((&text[1..at], &text[at + 1..])),
            '}' => depth -= 1,
            _ => {}
        }
        is_escaped = character == '\\' && !is_escaped;
    }
    Err("a { has no }; write \\{ for the character itself".into())
}

/// `one {..} other {..}` as pairs.
fn cases(mut rest: &str) -> Result<Vec<(&str, &str)>, String> {
    let mut cases = Vec::new();
    while let Some(at) = rest.find('{') {
        let (message, after) = braced(&rest[at..])?;
        cases.push((rest[..at].trim(), message));
        rest = after;
    }
    let has_other = rest.trim().is_empty() && cases.iter().any(|(name, _)| *name == "other");
    has_other
        .then_some(cases)
        .ok_or_else(|| "a choice is a list of cases, one of which is other {...}".into())
}

/// As many as its longest choice has cases, with `value` for every value.
pub(super) fn forms(mut rest: &str, value: &str, depth: usize) -> Vec<String> {
    let mut pieces = Vec::new();
    let opening =
        |text: &str| text.match_indices('{').map(|(at, _)| at).find(|at| !text[..*at].ends_with('\\'));
    let plain = |text: &str| {
        let text = text.replace("\\{", "{").replace("\\}", "}");
        let parts =
            text.split("\\#").map(|part| if depth > 0 { part.replace('#', value) } else { part.to_owned() });
        vec![parts.collect::<Vec<_>>().join("#")]
    };
    while let Some((at, (inside, after))) = opening(rest).and_then(|at| Some((at, braced(&rest[at..]).ok()?)))
    {
        let cases =
            inside.splitn(3, ',').nth(2).and_then(|detail| cases(detail).ok()).filter(|_| depth < DEEPEST);
        let inner =
            cases.map(|cases| cases.iter().flat_map(|(_, case)| forms(case, value, depth + 1)).collect());
        pieces.extend([plain(&rest[..at]), inner.unwrap_or_else(|| vec![value.to_owned()])]);
        rest = after;
    }
    pieces.push(plain(rest));
    let count = pieces.iter().map(Vec::len).max().unwrap_or(0);
    (0..count).map(|form| pieces.iter().map(|piece| piece[form % piece.len()].as_str()).collect()).collect()
}

/// What a message is filled in with.
#[derive(Clone, Copy)]
struct Filling<'a> {
    key: Option<&'a StringKey>,
    /// What `#` stands for.
    count: Option<f64>,
    is_for_reading: bool,
}

impl Speaker<'_, '_> {
    /// A message with its values in place. One that cannot be read is shown as it is.
    pub(super) fn fill_in(&mut self, pattern: &str, key: Option<&StringKey>, is_for_reading: bool) -> String {
        let mut out = String::with_capacity(pattern.len());
        self.message(pattern, Filling { key, count: None, is_for_reading }, &mut out)
            .map(|()| out)
            .unwrap_or_else(|cause| {
                let place = key.map_or_else(
                    || format!("{pattern:?}"),
                    |key| format!("the string {:?} in {:?}", key.key, self.locale),
                );
                self.faults.push((Rule::Markup, format!("{place}: {cause}")));
                pattern.to_owned()
            })
    }

    fn message(&mut self, mut rest: &str, filling: Filling<'_>, out: &mut String) -> Result<(), String> {
        while let Some(at) = rest.find(['{', '#', '\\']) {
            out.push_str(&rest[..at]);
            let (sign, after) = rest[at..].split_at(1);
            rest = match (sign, filling.count) {
                ("{", _) => {
                    let (inside, after) = braced(&rest[at..])?;
                    self.depth += 1;
                    let outcome = self.placeholder(inside, filling, out);
                    self.depth -= 1;
                    outcome.map(|()| after)?
                }
                ("#", Some(count)) => {
                    out.push_str(&self.numbers.write(count, None));
                    after
                }
                ("\\", _) if after.starts_with(['{', '}', '#']) => {
                    out.push_str(&after[..1]);
                    &after[1..]
                }
                _ => {
                    out.push_str(sign);
                    after
                }
            };
        }
        out.push_str(rest);
        Ok(())
    }

    fn placeholder(&mut self, inside: &str, filling: Filling<'_>, out: &mut String) -> Result<(), String> {
        if self.depth > DEEPEST {
            return Err(format!("placeholders lie more than {DEEPEST} deep in one another"));
        }
        let mut fields = inside.splitn(3, ',').map(str::trim);
        let [name, kind, detail] = std::array::from_fn(|_| fields.next().unwrap_or_default());
        let path = filling.key.and_then(|key| key.values.get(name)).map_or(name, String::as_str);
        let value = match self.reader.evaluate(path) {
            Ok(value) => value.into_owned(),
            Err(cause) => {
                self.faults.push((Rule::Binding, cause));
                out.extend(["{", name, "}"]);
                return Ok(());
            }
        };
        let number =
            || value.as_f64().ok_or_else(|| format!("{name:?} is {value}, and a {kind} needs a number"));
        match kind {
            "" if value.is_number() && !filling.is_for_reading => out.push_str(&value.to_string()),
            "" => out.push_str(&self.spell(&value, filling.is_for_reading)),
            "number" => out.push_str(&self.number(number()?, detail)?),
            "plural" | "selectordinal" => {
                let (count, cases) = (number()?, cases(detail)?);
                if let Some((name, _)) =
                    cases.iter().find(|(name, _)| !name.starts_with('=') && !CATEGORIES.contains(name))
                {
                    return Err(no_such("plural form", name, CATEGORIES));
                }
                let exact = cases
                    .iter()
                    .find(|(name, _)| name.strip_prefix('=').is_some_and(|exact| exact.parse() == Ok(count)));
                let category = self.numbers.category(count, kind != "plural");
                let named = |wanted: &str| cases.iter().find(|(name, _)| *name == wanted);
                let chosen = exact.or(named(category)).or(named("other")).map_or("", |(_, message)| message);
                self.message(chosen, Filling { count: Some(count), ..filling }, out)?;
            }
            "select" => {
                let (word, cases) =
                    (value.as_str().map_or_else(|| value.to_string(), str::to_owned), cases(detail)?);
                let named = |wanted: &str| cases.iter().find(|(name, _)| *name == wanted);
                self.message(
                    named(&word).or(named("other")).map_or("", |(_, message)| message),
                    filling,
                    out,
                )?;
            }
            _ => {
                return Err(no_such(
                    "kind of placeholder",
                    kind,
                    ["number", "plural", "selectordinal", "select"],
                ));
            }
        }
        Ok(())
    }

    fn number(&self, number: f64, format: &str) -> Result<String, String> {
        let zeros = format
            .strip_prefix('.')
            .filter(|zeros| zeros.len() < 16 && zeros.bytes().all(|byte| byte == b'0'));
        Ok(match (format, zeros) {
            (_, Some(zeros)) => self.numbers.write(number, Some(zeros.len())),
            ("", _) => self.numbers.write(number, None),
            ("integer", _) => self.numbers.write(number, Some(0)),
            ("percent", _) => self.numbers.write(number * 100.0, Some(0)) + "%",
            ("plain", _) => number.to_string(),
            _ => return Err(no_such("format of a number", format, ["integer", "percent", "plain", ".00"])),
        })
    }

    /// A value as text. `{ "key": .. }` names a string, and all else is guarded. Among other words, a name is isolated,
    /// so that its direction does not disturb theirs.
    pub(super) fn spell(&mut self, value: &Value, is_among_words: bool) -> String {
        let text = match value {
            Value::Object(_) if let Ok(Text::Key(key)) = Text::deserialize(value) => {
                self.named += 1;
                if self.named <= MOST_NAMED {
                    return self.translate(&key);
                }
                if self.named == MOST_NAMED + 1 {
                    self.faults
                        .push((Rule::Markup, format!("its values name more than {MOST_NAMED} strings")));
                }
                String::new()
            }
            Value::Number(number) => return self.numbers.write(number.as_f64().unwrap_or_default(), None),
            Value::Null => String::new(),
            Value::String(text) => text.replace(GUARDS, ""),
            other => other.to_string().replace(GUARDS, ""),
        };
        let [open, close] = GUARDS;
        if is_among_words && (reads_right_to_left(self.locale) || has_right_to_left(&text)) {
            format!("{open}\u{2068}{text}\u{2069}{close}")
        } else {
            format!("{open}{text}{close}")
        }
    }
}
