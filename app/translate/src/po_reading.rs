//! Reads gettext's PO.

use quoin_formats::FileError;

use crate::{
    CHECKSUM, Wording,
    formula::Expression,
    incoming::{Entry, Returned},
    plurals::Plurals,
};

/// Counts up to here may have a sentence of their own, where a file's formula gives them one and CLDR does not.
const EXACT_COUNTS: usize = 20;

/// An entry as the file has it.
#[derive(Default)]
pub struct Message {
    line: usize,
    comments: Vec<String>,
    is_fuzzy: bool,
    checksum: Option<String>,
    /// Each keyword, with its text.
    fields: Vec<(String, Vec<u8>)>,
}

impl Message {
    fn field(&self, keyword: &str) -> Option<String> {
        self.fields
            .iter()
            .find(|(own, _)| own == keyword)
            .map(|(_, text)| String::from_utf8_lossy(text).into_owned())
    }

    fn is_complete(&self) -> bool {
        self.fields.last().is_some_and(|(keyword, _)| keyword.starts_with("msgstr"))
    }

    /// Whether a keyword may come next.
    fn expects(&self, keyword: &str) -> bool {
        let forms = self.fields.iter().filter(|(own, _)| own.starts_with("msgstr[")).count();
        match self.fields.last().map_or("", |(last, _)| last) {
            "" => matches!(keyword, "msgctxt" | "msgid"),
            "msgctxt" => keyword == "msgid",
            "msgid" => matches!(keyword, "msgid_plural" | "msgstr"),
            last => last != "msgstr" && forms < 100 && keyword == format!("msgstr[{forms}]"),
        }
    }
}

/// Adds the strings in quotes that a line holds.
fn unquote(line: &str, text: &mut Vec<u8>) -> Result<(), String> {
    let mut rest = line.trim().as_bytes();
    while let Some(&opening) = rest.split_off_first() {
        if opening != b'"' {
            return Err("a text has to be in double quotes, with \\\" for each one inside it".into());
        }
        loop {
            match *rest.split_off_first().ok_or("a double quote is never closed")? {
                b'"' => break,
                b'\\' => text.push(escaped(&mut rest)?),
                byte => text.push(byte),
            }
        }
        rest = rest.trim_ascii_start();
    }
    Ok(())
}

/// The byte that what follows a backslash stands for.
fn escaped(rest: &mut &[u8]) -> Result<u8, String> {
    const NAMED: [(u8, u8); 11] = [
        (b'n', b'\n'),
        (b't', b'\t'),
        (b'r', b'\r'),
        (b'a', 7),
        (b'b', 8),
        (b'v', 11),
        (b'f', 12),
        (b'\\', b'\\'),
        (b'"', b'"'),
        (b'\'', b'\''),
        (b'?', b'?'),
    ];
    let first = rest.first().copied().unwrap_or(b' ');
    if let Some((_, byte)) = NAMED.iter().find(|(name, _)| *name == first) {
        *rest = &rest[1..];
        return Ok(*byte);
    }
    let (skipped, radix, most) = if first == b'x' { (1, 16, 2) } else { (0, 8, 3) };
    let digits: String = rest
        .iter()
        .skip(skipped)
        .take(most)
        .map(|digit| char::from(*digit))
        .take_while(|digit| digit.is_digit(radix))
        .collect();
    let byte = u8::from_str_radix(&digits, radix)
        .map_err(|_| format!("\\{} stands for nothing; write a backslash as \\\\", first.escape_ascii()))?;
    *rest = &rest[skipped + digits.len()..];
    Ok(byte)
}

fn messages(file: &str, text: &str) -> Result<Vec<Message>, FileError> {
    let (mut messages, mut message) = (Vec::new(), Message::default());
    let mut last_line = 0;
    for (number, line) in (1..).zip(text.split("\r\n").flat_map(|part| part.split(['\n', '\r']))) {
        let line = line.trim();
        let error = |cause: String| FileError::new(file, cause).at(format!("line {number}"));
        if message.is_complete() && !line.is_empty() && !line.starts_with('"') && !line.starts_with("msgstr")
        {
            messages.push(std::mem::take(&mut message));
        }
        match line.split_at_checked(2).unwrap_or((line, "")) {
            ("", _) => continue,
            // What came before an entry that is obsolete was its own.
            ("#~", _) if message.fields.is_empty() => message = Message::default(),
            ("#,", flags) => message.is_fuzzy |= flags.split(',').any(|flag| flag.trim() == "fuzzy"),
            ("#.", note) if let Some(sum) = note.trim().strip_prefix(CHECKSUM) => {
                message.checksum = Some(sum.to_owned())
            }
            ("# ", comment) => message.comments.push(comment.to_owned()),
            _ if line.starts_with('#') => {}
            _ => {
                let (keyword, quoted) = line.split_at(line.find('"').unwrap_or(line.len()));
                let keyword = keyword.trim();
                if !keyword.is_empty() || message.fields.is_empty() {
                    if !message.expects(keyword) || quoted.is_empty() {
                        return Err(error(format!(
                            "{:?} cannot stand here; an entry is msgctxt, msgid and msgstr, each with a text in double quotes",
                            format!("{line:.40}")
                        )));
                    }
                    message.line = if message.fields.is_empty() { number } else { message.line };
                    message.fields.push((keyword.to_owned(), Vec::new()));
                }
                message.fields.last_mut().map_or(Ok(()), |(_, text)| unquote(quoted, text)).map_err(error)?;
            }
        }
        last_line = number;
    }
    if !message.fields.is_empty() && !message.is_complete() {
        return Err(FileError::new(file, "ends in an entry with no msgstr; is it whole?")
            .at(format!("line {last_line}")));
    }
    messages.extend(message.is_complete().then_some(message));
    Ok(messages)
}

/// For each of a locale's forms, and for any count that differs from its form, the index that a file's formula gives.
fn indices(plurals: &Plurals, formula: Option<&Expression>) -> Vec<(String, usize)> {
    let own = |count: usize| {
        formula.map_or(plurals.by_count[count], |formula| formula.value(count as u64) as usize)
    };
    let of_form = |form: usize| {
        let mut given: Vec<_> =
            (0..plurals.by_count.len()).filter(|count| plurals.by_count[*count] == form).map(own).collect();
        given.sort_unstable();
        given.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map_or(0, |run| run[0])
    };
    let usual: Vec<_> = (0..plurals.forms.len()).map(of_form).collect();
    let exact = (0..=EXACT_COUNTS)
        .filter(|count| own(*count) != usual[plurals.by_count[*count]])
        .map(|count| (format!("={count}"), own(count)));
    exact.chain(plurals.forms.iter().zip(&usual).map(|(form, index)| ((*form).to_owned(), *index))).collect()
}

/// `find_locale` is given the file's language, if it names one.
pub fn read(
    file: &str,
    text: &str,
    find_locale: impl Fn(Option<&str>) -> Result<String, FileError>,
) -> Result<Returned, FileError> {
    let (headers, messages): (Vec<_>, Vec<_>) = messages(file, text)?.into_iter().partition(|message| {
        message.field("msgctxt").is_none() && message.field("msgid").is_some_and(|id| id.is_empty())
    });
    let header = headers.first().and_then(|header| header.field("msgstr")).unwrap_or_default();
    let setting = |name: &str| {
        header
            .lines()
            .filter_map(|line| line.split_once(':'))
            .find(|(own, _)| own.eq_ignore_ascii_case(name))
            .map(|(_, value)| value.trim())
    };
    let locale = find_locale(setting("Language").filter(|language| !language.is_empty()))?;
    let formula = match setting("Plural-Forms").filter(|formula| !formula.contains("EXPRESSION")) {
        Some(formula) => Some(Expression::read(formula).ok_or_else(|| {
            FileError::new(file, format!("the formula {formula:?} cannot be read")).at("Plural-Forms")
        })?),
        None => None,
    };
    let indices = indices(&Plurals::of(&locale), formula.as_ref());

    let entry = |message: Message| {
        let form = |(name, index): &(String, usize)| {
            (name.clone(), message.field(&format!("msgstr[{index}]")).unwrap_or_default())
        };
        Entry {
            line: message.line,
            key: message.field("msgctxt"),
            sources: ["msgid", "msgid_plural"]
                .into_iter()
                .filter_map(|keyword| message.field(keyword))
                .collect(),
            target: message
                .field("msgstr")
                .map_or_else(|| Wording::Forms(indices.iter().map(form).collect()), Wording::Whole),
            is_draft: message.is_fuzzy,
            sent: message.checksum.clone(),
            comment: message.comments.join("\n"),
        }
    };
    Ok(Returned { locale, entries: messages.into_iter().map(entry).collect() })
}
