//! Fills in the placeholders of a message.

use quoin_formats::{StringKey, Text};
use serde::Deserialize;
use serde_json::Value;

use super::{
    GUARDS, MessageError, MessageFormatter, TextError, isolate,
    syntax::{Kind, NumberFormat, braced, case_or_other, placeholder},
};

/// Strings that the data may name for one element. One that names itself a few times would come to billions.
pub(super) const MOST_NAMED: usize = 1024;

/// What a message is filled in with.
#[derive(Clone, Copy)]
struct Filling<'a> {
    key: Option<&'a StringKey>,
    /// What `#` stands for.
    count: Option<f64>,
    is_for_reading: bool,
}

impl MessageFormatter<'_, '_> {
    /// A message with its values in place. One that cannot be read is shown as it is.
    pub(super) fn fill_in(&mut self, pattern: &str, key: Option<&StringKey>, is_for_reading: bool) -> String {
        let mut out = String::with_capacity(pattern.len());
        let Err(error) = self.message(pattern, Filling { key, count: None, is_for_reading }, &mut out) else {
            return out;
        };
        self.report(error, pattern, key);
        pattern.to_owned()
    }

    fn report(&mut self, error: MessageError, pattern: &str, key: Option<&StringKey>) {
        self.errors.push(match key {
            Some(key) => TextError::InString { key: key.key.clone(), locale: self.locale.to_owned(), error },
            None => TextError::InMessage { message: pattern.to_owned(), error },
        });
    }

    fn message(
        &mut self,
        mut rest: &str,
        filling: Filling<'_>,
        out: &mut String,
    ) -> Result<(), MessageError> {
        while let Some(at) = rest.find(['{', '#', '\\', '\'']) {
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
                    out.push_str(&self.conventions.write(count, None));
                    after
                }
                ("\\", _) if after.starts_with(['{', '}', '#']) => {
                    out.push_str(&after[..1]);
                    &after[1..]
                }
                ("'", _) => {
                    out.push('\'');
                    after.strip_prefix('\'').unwrap_or(after)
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

    fn placeholder(
        &mut self,
        inside: &str,
        filling: Filling<'_>,
        out: &mut String,
    ) -> Result<(), MessageError> {
        let (name, kind) = placeholder(inside, self.depth)?;
        let path = filling.key.and_then(|key| key.values.get(name)).map_or(name, String::as_str);
        let value = match self.reader.read(path) {
            Ok(value) => value.into_owned(),
            Err(error) => {
                self.errors.push(error.into());
                out.extend(["{", name, "}"]);
                return Ok(());
            }
        };
        let number = value.as_f64();
        let needs_number = match kind {
            Kind::Number(_) => Some("number format"),
            Kind::Plural { is_rank, .. } => Some(if is_rank { "selectordinal" } else { "plural" }),
            _ => None,
        };
        // The value is at fault, and so the player is not shown the message's own syntax.
        if let Some(needing) = needs_number.filter(|_| number.is_none()) {
            let error =
                MessageError::NotANumber { name: name.to_owned(), value: value.to_string(), kind: needing };
            self.report(error, &format!("{{{inside}}}"), filling.key);
            return match kind {
                Kind::Plural { cases, .. } => {
                    self.message(case_or_other(&cases, "other"), Filling { count: Some(0.0), ..filling }, out)
                }
                _ => {
                    out.push_str(&self.spell(&value, filling.is_for_reading));
                    Ok(())
                }
            };
        }
        let number = number.unwrap_or_default();
        match kind {
            Kind::Plain if value.is_number() && !filling.is_for_reading => out.push_str(&value.to_string()),
            Kind::Plain => out.push_str(&self.spell(&value, filling.is_for_reading)),
            Kind::Number(format) => {
                out.push_str(&match format {
                    NumberFormat::Places(places) => self.conventions.write(number, places),
                    NumberFormat::Percent => self.conventions.percent(number),
                    NumberFormat::Padded(digits, places) => self.conventions.padded(number, digits, places),
                    NumberFormat::Compact => self.conventions.compact(number),
                    NumberFormat::Duration(places) => self.conventions.duration(number, places),
                    NumberFormat::Plain => number.to_string(),
                });
            }
            Kind::Plural { is_rank, offset, cases } => {
                let is_exact =
                    |name: &str| name.strip_prefix('=').is_some_and(|exact| exact.parse() == Ok(number));
                let chosen = match cases.iter().find(|(name, _)| is_exact(name)) {
                    Some((_, message)) => message,
                    None => case_or_other(&cases, self.conventions.category(number - offset, is_rank)),
                };
                self.message(chosen, Filling { count: Some(number - offset), ..filling }, out)?;
            }
            Kind::Select(cases) => {
                let word = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
                self.message(case_or_other(&cases, &word), filling, out)?;
            }
        }
        Ok(())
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
                    self.errors.push(TextError::TooManyStrings);
                }
                String::new()
            }
            Value::Number(number) => {
                return self.conventions.write(number.as_f64().unwrap_or_default(), None);
            }
            Value::Null => String::new(),
            Value::String(text) => text.replace(GUARDS, ""),
            other => other.to_string().replace(GUARDS, ""),
        };
        let [open, close] = GUARDS;
        if is_among_words && (self.conventions.reads_right_to_left || isolate::can_reorder(&text)) {
            format!("{open}{}{close}", isolate::isolated(&text))
        } else {
            format!("{open}{text}{close}")
        }
    }
}
