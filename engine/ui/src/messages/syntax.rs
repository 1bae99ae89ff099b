//! Placeholders in strings, in the syntax of ICU's messages: `{name}`, `{count, plural, one {# coin} other {# coins}}`.

use quoin_formats::internal::{formula::split_at_comma, no_such};

use super::MessageError;

/// Choices inside choices, and strings that the data names inside one another.
pub(super) const DEEPEST: usize = 8;
const CATEGORIES: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

/// What the braces that a text starts with hold, and what follows them.
pub(super) fn braced(text: &str) -> Result<(&str, &str), MessageError> {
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
    Err(MessageError::Unclosed)
}

/// `one {..} other {..}` as pairs.
fn cases(mut rest: &str) -> Result<Vec<(&str, &str)>, MessageError> {
    let mut cases = Vec::new();
    while let Some(at) = rest.find('{') {
        let (message, after) = braced(&rest[at..])?;
        cases.push((rest[..at].trim(), message));
        rest = after;
    }
    let has_other = rest.trim().is_empty() && cases.iter().any(|(name, _)| *name == "other");
    has_other.then_some(cases).ok_or(MessageError::NoOther)
}

pub(super) fn case_or_other<'a>(cases: &[(&str, &'a str)], wanted: &str) -> &'a str {
    let named = |wanted: &str| cases.iter().find(|(name, _)| *name == wanted);
    named(wanted).or(named("other")).map_or("", |(_, message)| message)
}

/// What a placeholder does with its value.
pub(super) enum Kind<'a> {
    Plain,
    Number(NumberFormat),
    /// `offset` is taken off the value, for `#` and for choosing a form.
    Plural {
        is_rank: bool,
        offset: f64,
        cases: Vec<(&'a str, &'a str)>,
    },
    Select(Vec<(&'a str, &'a str)>),
}

pub(super) enum NumberFormat {
    Places(Option<usize>),
    /// The least digits before the point, and those after it.
    Padded(usize, usize),
    Percent,
    Compact,
    Plain,
    /// Seconds as minutes and seconds, with this many places.
    Duration(usize),
}

/// What a placeholder reads, its kind, and the rest.
fn fields(inside: &str) -> [&str; 3] {
    let (name, rest) = split_at_comma(inside);
    let (kind, detail) = rest.split_once(',').unwrap_or((rest, ""));
    [name, kind, detail].map(str::trim)
}

/// The name of a placeholder's value, and its kind.
pub(super) fn placeholder(inside: &str, depth: usize) -> Result<(&str, Kind<'_>), MessageError> {
    if depth > DEEPEST {
        return Err(MessageError::TooDeep);
    }
    let [name, kind, detail] = fields(inside);
    let kind = match kind {
        "" => Kind::Plain,
        "number" => Kind::Number(number_format(detail)?),
        "duration" => Kind::Number(match number_format(detail) {
            Ok(NumberFormat::Places(places)) => NumberFormat::Duration(places.unwrap_or(0)),
            _ => return Err(no_such("format of a duration", detail, [".0", ".00", ".000"]).into()),
        }),
        "plural" | "selectordinal" => {
            let (offset, detail) = split_offset(detail)?;
            let cases = cases(detail)?;
            let is_exact =
                |name: &str| name.strip_prefix('=').is_some_and(|number| number.parse::<f64>().is_ok());
            if let Some((name, _)) =
                cases.iter().find(|(name, _)| !is_exact(name) && !CATEGORIES.contains(name))
            {
                return Err(no_such("plural form", name, CATEGORIES).into());
            }
            Kind::Plural { is_rank: kind != "plural", offset, cases }
        }
        "select" => Kind::Select(cases(detail)?),
        _ => {
            return Err(no_such(
                "kind of placeholder",
                kind,
                ["number", "duration", "plural", "selectordinal", "select"],
            )
            .into());
        }
    };
    Ok((name, kind))
}

fn split_offset(detail: &str) -> Result<(f64, &str), MessageError> {
    let Some(rest) = detail.strip_prefix("offset:").map(str::trim_start) else { return Ok((0.0, detail)) };
    let (digits, cases) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    Ok((digits.parse().map_err(|_| MessageError::Offset)?, cases))
}

fn number_format(format: &str) -> Result<NumberFormat, MessageError> {
    let is_zeros = |zeros: &str| zeros.len() < 16 && zeros.bytes().all(|byte| byte == b'0');
    match format {
        "" => Ok(NumberFormat::Places(None)),
        "integer" => Ok(NumberFormat::Places(Some(0))),
        "percent" => Ok(NumberFormat::Percent),
        "compact" => Ok(NumberFormat::Compact),
        "plain" => Ok(NumberFormat::Plain),
        _ if format.strip_prefix('.').is_some_and(is_zeros) => {
            Ok(NumberFormat::Places(Some(format.len() - 1)))
        }
        _ => match format.split_once('.').unwrap_or((format, "")) {
            (digits, places) if is_zeros(digits) && is_zeros(places) => {
                Ok(NumberFormat::Padded(digits.len(), places.len()))
            }
            _ => Err(no_such(
                "format of a number",
                format,
                ["integer", "percent", "compact", "plain", ".00", "000"],
            )
            .into()),
        },
    }
}

/// Where the first placeholder starts.
pub(super) fn opening(text: &str) -> Option<usize> {
    text.match_indices('{').map(|(at, _)| at).find(|at| !text[..*at].ends_with('\\'))
}

/// Reads every placeholder of a message, in every case of its choices, and hands each to `visit`.
pub(super) fn read_all(
    mut rest: &str,
    depth: usize,
    visit: &mut dyn FnMut(&Kind<'_>),
) -> Result<(), MessageError> {
    while let Some(at) = opening(rest) {
        let (inside, after) = braced(&rest[at..])?;
        let (name, kind) = placeholder(inside, depth)?;
        if name.contains('{') {
            return Err(MessageError::Commas);
        }
        visit(&kind);
        if let Kind::Plural { cases, .. } | Kind::Select(cases) = kind {
            let mut seen = std::collections::BTreeSet::new();
            if let Some((twice, _)) = cases.iter().find(|(name, _)| !seen.insert(name)) {
                return Err(MessageError::RepeatedCase((*twice).to_owned()));
            }
            cases.iter().try_for_each(|(_, case)| read_all(case, depth + 1, visit))?;
        }
        rest = after;
    }
    Ok(())
}

/// As many as its longest choice has cases, with `value` for every value.
pub(super) fn forms(mut rest: &str, value: &str, depth: usize) -> Vec<String> {
    let mut pieces = Vec::new();
    let plain = |text: &str| {
        let text = text.replace("\\{", "{").replace("\\}", "}").replace("''", "'");
        let parts =
            text.split("\\#").map(|part| if depth > 0 { part.replace('#', value) } else { part.to_owned() });
        vec![parts.collect::<Vec<_>>().join("#")]
    };
    while let Some((at, (inside, after))) = opening(rest).and_then(|at| Some((at, braced(&rest[at..]).ok()?)))
    {
        let cases = cases(fields(inside)[2]).ok().filter(|_| depth < DEEPEST);
        let inner =
            cases.map(|cases| cases.iter().flat_map(|(_, case)| forms(case, value, depth + 1)).collect());
        pieces.extend([plain(&rest[..at]), inner.unwrap_or_else(|| vec![value.to_owned()])]);
        rest = after;
    }
    pieces.push(plain(rest));
    let count = pieces.iter().map(Vec::len).max().unwrap_or(0);
    (0..count).map(|form| pieces.iter().map(|piece| piece[form % piece.len()].as_str()).collect()).collect()
}
