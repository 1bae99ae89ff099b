//! Writes gettext's PO. A string's key is its `msgctxt`.

use std::{collections::BTreeSet, fmt::Write};

use quoin_ui::internal::{MessagePiece, message_pieces};

use crate::{
    Wording, formula,
    outgoing::{Catalog, Unit},
};

fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for letter in text.chars() {
        match letter {
            '"' | '\\' => quoted.extend(['\\', letter]),
            '\n' => quoted += "\\n",
            '\r' => quoted += "\\r",
            '\t' => quoted += "\\t",
            _ if letter.is_ascii_control() => _ = write!(quoted, "\\{:03o}", u32::from(letter)),
            _ => quoted.push(letter),
        }
    }
    quoted + "\""
}

/// A text of several lines takes as many in the file.
fn field(out: &mut String, keyword: &str, text: &str) {
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    _ = writeln!(out, "{keyword} {}", quoted(if lines.len() > 1 { "" } else { text }));
    for line in lines.iter().filter(|_| lines.len() > 1) {
        _ = writeln!(out, "{}", quoted(line));
    }
}

/// Every line of the text stays a comment.
fn comment(out: &mut String, sign: &str, text: &str) {
    for line in text.split(char::is_control).filter(|line| !line.is_empty()) {
        _ = writeln!(out, "{sign} {line}");
    }
}

/// A text's placeholders, if gettext reads all its braces as Quoin does.
fn plain_placeholders(text: &str) -> Option<BTreeSet<&str>> {
    let mut names = BTreeSet::new();
    for piece in message_pieces(text) {
        match piece {
            MessagePiece::Words(words) if !words.contains(['{', '}']) => {}
            MessagePiece::Value(value) => {
                let name = value.trim_matches(['{', '}']);
                let is_word = name.starts_with(|first: char| first.is_ascii_alphabetic())
                    && name.bytes().all(|letter| letter.is_ascii_alphanumeric() || letter == b'_');
                names.insert(is_word.then_some(name)?);
            }
            _ => return None,
        }
    }
    Some(names)
}

fn flags(unit: &Unit<'_>) -> Vec<&'static str> {
    let texts: Vec<_> =
        unit.source.texts().into_iter().chain(unit.target.iter().flat_map(Wording::texts)).collect();
    let wanted = plain_placeholders(unit.source.form("other")).filter(|names| !names.is_empty());
    // msgfmt refuses a translation whose line breaks at the ends differ from its source's.
    let ends = |text: &str| [text.starts_with('\n'), text.ends_with('\n')];
    let flags = [
        ("fuzzy", unit.stale_source.is_some() || texts.iter().any(|text| ends(text) != ends(texts[0]))),
        (
            "python-brace-format",
            wanted.is_some() && texts.iter().all(|text| plain_placeholders(text) == wanted),
        ),
    ];
    flags.into_iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| flag).collect()
}

pub fn write(catalog: &Catalog<'_>) -> String {
    let mut header = vec![
        ("Project-Id-Version", catalog.project.replace(char::is_control, " ")),
        // Tools fill these in, and msgfmt asks that they are there.
        ("PO-Revision-Date", String::new()),
        ("Last-Translator", String::new()),
        ("Language-Team", String::new()),
        ("Language", catalog.locale.unwrap_or_default().replace('-', "_")),
        ("MIME-Version", "1.0".into()),
        ("Content-Type", "text/plain; charset=UTF-8".into()),
        ("Content-Transfer-Encoding", "8bit".into()),
        ("X-Source-Language", catalog.source_locale.replace('-', "_")),
    ];
    header.extend(catalog.locale.map(|_| ("Plural-Forms", formula::written(&catalog.plurals))));
    let mut out = String::new();
    field(&mut out, "msgid", "");
    field(
        &mut out,
        "msgstr",
        &header.iter().map(|(name, value)| format!("{name}: {value}\n")).collect::<String>(),
    );

    for unit in &catalog.units {
        out.push('\n');
        comment(&mut out, "#", &unit.comment);
        unit.notes.iter().for_each(|note| comment(&mut out, "#.", note));
        unit.picture.iter().for_each(|path| comment(&mut out, "#.", &format!("Picture: {path}")));
        for place in unit.places {
            comment(
                &mut out,
                "#:",
                &format!("screens/{}.json:{}", place.screen, place.id)
                    .replace(|letter: char| letter.is_whitespace() || letter.is_control(), "_"),
            );
        }
        comment(&mut out, "#,", &flags(unit).join(", "));
        unit.stale_source.iter().for_each(|source| _ = writeln!(out, "#| msgid {}", quoted(source)));
        field(&mut out, "msgctxt", unit.key);
        let target = |form| unit.target.as_ref().map_or("", |target| target.form(form));
        field(&mut out, "msgid", unit.source.form("one"));
        if let Wording::Whole(_) = unit.source {
            field(&mut out, "msgstr", target(""));
            continue;
        }
        field(&mut out, "msgid_plural", unit.source.form("other"));
        for (index, form) in catalog.plurals.forms.iter().enumerate() {
            field(&mut out, &format!("msgstr[{index}]"), target(form));
        }
    }
    out
}
