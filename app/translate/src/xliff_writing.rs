//! Writes XLIFF 1.2 and 2.0. A placeholder is a code that a translator's tool protects, and a plural a group of units.

use std::fmt::Write;

use quoin_ui::internal::{MARKUP_TAGS, MessagePiece, message_pieces};

use crate::{
    Wording,
    outgoing::{Catalog, Unit},
};

const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
/// What XLIFF 2.0 calls the state of a translation whose source has changed.
pub const STALE: &str = "quoin:stale";
/// The `ctype` of an XLIFF 1.2 code that stands for a character, before that one's number.
pub const CHARACTER: &str = "x-character-";

fn is_forbidden(letter: char) -> bool {
    matches!(letter, '\0'..='\u{8}' | '\u{b}' | '\u{c}' | '\u{e}'..='\u{1f}' | '\u{fffe}' | '\u{ffff}')
}

/// Text that stays the same in an element or an attribute. What XML cannot hold is left out.
fn escape(text: &str) -> String {
    let escaped = quick_xml::escape::escape(text).replace(is_forbidden, "");
    escaped.replace('\r', "&#13;").replace('\n', "&#10;").replace('\t', "&#9;")
}

enum Inline<'a> {
    Words(&'a str),
    /// A placeholder or a tag of markup.
    Code(&'a str),
    Character(char),
}

fn split_words<'a>(mut words: &'a str, inlines: &mut Vec<Inline<'a>>) {
    while let Some(at) = words.find(|letter| letter == '[' || is_forbidden(letter)) {
        let (before, rest) = words.split_at(at);
        inlines.push(Inline::Words(before));
        let first = rest.chars().next().unwrap_or_default();
        let is_tag = |tag: &&str| {
            let name = tag.trim_matches(['[', ']', '/']).split('=').next().unwrap_or_default();
            !tag.contains(is_forbidden) && (*tag == "[/]" || MARKUP_TAGS.contains(&name))
        };
        let tag =
            rest.bytes().take(256).position(|byte| byte == b']').map(|end| &rest[..=end]).filter(is_tag);
        let (inline, length) = match tag {
            _ if first != '[' => (Inline::Character(first), first.len_utf8()),
            _ if rest.starts_with("[[") => (Inline::Words("[["), 2),
            Some(tag) => (Inline::Code(tag), tag.len()),
            None => (Inline::Words("["), 1),
        };
        inlines.push(inline);
        words = &rest[length..];
    }
    inlines.push(Inline::Words(words));
}

fn inlines(text: &str) -> Vec<Inline<'_>> {
    let mut inlines = Vec::new();
    for piece in message_pieces(text) {
        match piece {
            MessagePiece::Value(value) if !value.contains(is_forbidden) => inlines.push(Inline::Code(value)),
            MessagePiece::Words(words)
            | MessagePiece::Value(words)
            | MessagePiece::Choice(words)
            | MessagePiece::Plural { spelled: words, .. } => {
                split_words(words, &mut inlines);
            }
        }
    }
    inlines
}

/// The codes of one unit. A target's code has the id of the same one in the source.
#[derive(Default)]
struct Codes(Vec<String>);

impl Codes {
    /// A text with `code` writing each code, from its id and what it stands for.
    fn content(
        &mut self,
        text: &str,
        code: fn(usize, &str) -> String,
        character: fn(usize, char) -> String,
    ) -> String {
        let mut used = Vec::new();
        let mut id_of = |spelled: &str| {
            let known = (0..self.0.len()).find(|index| self.0[*index] == spelled && !used.contains(index));
            let index = known.unwrap_or_else(|| {
                self.0.push(spelled.to_owned());
                self.0.len() - 1
            });
            used.push(index);
            index + 1
        };
        let written = inlines(text).into_iter().map(|inline| match inline {
            Inline::Words(words) => escape(words).replace("&#10;", "\n"),
            Inline::Code(spelled) => code(id_of(spelled), spelled),
            Inline::Character(letter) => character(id_of(""), letter),
        });
        written.collect()
    }
}

/// The name, the source and the target of each of a string's units, and a note on which counts it is for.
fn parts<'a>(
    catalog: &Catalog<'_>,
    unit: &'a Unit<'_>,
) -> Vec<(String, &'a str, Option<&'a str>, Option<String>)> {
    let part = |form: &str, name: String, note| {
        (name, unit.source.form(form), unit.target.as_ref().map(|target| target.form(form)), note)
    };
    if let Wording::Whole(_) = unit.source {
        return vec![part("", unit.key.to_owned(), None)];
    }
    let of_form = |(index, form): (usize, &&str)| {
        let counts = (0..)
            .zip(&catalog.plurals.by_count)
            .filter(|(_, own)| **own == index)
            .take(5)
            .map(|(count, _): (u32, _)| count.to_string());
        part(
            form,
            format!("{}[{form}]", unit.key),
            Some(format!(
                "The plural form {form}, for counts such as {}.",
                counts.collect::<Vec<_>>().join(", ")
            )),
        )
    };
    catalog.plurals.forms.iter().enumerate().map(of_form).collect()
}

/// Each note's kind and its text.
fn notes(unit: &Unit<'_>, own: Option<String>) -> Vec<(&'static str, String)> {
    let picture = unit.picture.map(|path| format!("Picture: {path}"));
    let earlier =
        unit.stale_source.as_ref().map(|source| format!("The source has changed. It was: {source}"));
    let given =
        unit.notes.iter().cloned().chain(own).chain(picture).chain(earlier).map(|note| ("developer", note));
    given.chain((!unit.comment.is_empty()).then(|| ("translator", unit.comment.clone()))).collect()
}

pub fn version_1(catalog: &Catalog<'_>) -> String {
    let mut out =
        format!("{DECLARATION}<xliff version=\"1.2\" xmlns=\"urn:oasis:names:tc:xliff:document:1.2\">\n");
    let target =
        catalog.locale.map(|locale| format!(" target-language=\"{}\"", escape(locale))).unwrap_or_default();
    _ = writeln!(
        out,
        "  <file original=\"strings.csv\" datatype=\"plaintext\" product-name=\"{}\" source-language=\"{}\"{target}>\n    <body>",
        escape(catalog.project),
        escape(catalog.source_locale)
    );
    for unit in &catalog.units {
        let is_plural = matches!(unit.source, Wording::Forms(_));
        if is_plural {
            _ = writeln!(
                out,
                "    <group id=\"{0}\" resname=\"{0}\" restype=\"x-gettext-plurals\">",
                escape(unit.key)
            );
        }
        let width = unit
            .places
            .iter()
            .filter_map(|place| place.room.as_ref())
            .map(|room| room.width)
            .reduce(f32::min);
        let width =
            width.map(|width| format!(" maxwidth=\"{width:.0}\" size-unit=\"pixel\"")).unwrap_or_default();
        // The Translate Toolkit takes a unit without this for a draft.
        let approved =
            if unit.target.is_some() && unit.stale_source.is_none() { " approved=\"yes\"" } else { "" };
        for (name, source, target, note) in parts(catalog, unit) {
            let mut codes = Codes::default();
            let mut content = |text| {
                let code = |id, spelled: &str| format!("<ph id=\"{id}\">{}</ph>", escape(spelled));
                codes.content(text, code, |id, letter| {
                    format!("<x id=\"{id}\" ctype=\"{CHARACTER}{:x}\"/>", u32::from(letter))
                })
            };
            _ = writeln!(
                out,
                "      <trans-unit id=\"{0}\" resname=\"{0}\" xml:space=\"preserve\"{width}{approved}>",
                escape(&name)
            );
            _ = writeln!(out, "        <source>{}</source>", content(source));
            let state = if unit.stale_source.is_some() { "needs-review-translation" } else { "translated" };
            target.into_iter().for_each(|target| {
                _ = writeln!(out, "        <target state=\"{state}\">{}</target>", content(target))
            });
            for place in unit.places {
                let file = escape(&format!("screens/{}.json", place.screen));
                _ = writeln!(
                    out,
                    "        <context-group purpose=\"location\"><context context-type=\"sourcefile\">{file}</context></context-group>"
                );
            }
            for (from, text) in notes(unit, note) {
                _ = writeln!(out, "        <note from=\"{from}\">{}</note>", escape(&text));
            }
            out += "      </trans-unit>\n";
        }
        out += if is_plural { "    </group>\n" } else { "" };
    }
    out + "    </body>\n  </file>\n</xliff>\n"
}

pub fn version_2(catalog: &Catalog<'_>) -> String {
    let target = catalog.locale.map(|locale| format!(" trgLang=\"{}\"", escape(locale))).unwrap_or_default();
    let mut out = format!(
        "{DECLARATION}<xliff version=\"2.0\" xmlns=\"urn:oasis:names:tc:xliff:document:2.0\" srcLang=\"{}\"{target}>\n",
        escape(catalog.source_locale)
    );
    out += "  <file id=\"strings\" original=\"strings.csv\">\n";
    for (number, unit) in (1..).zip(&catalog.units) {
        // An id has to be one word of XML's, and a key need not be.
        let is_word =
            unit.key.bytes().all(|letter| letter.is_ascii_alphanumeric() || b"_.-".contains(&letter));
        let id = if is_word { unit.key.to_owned() } else { format!("key:{number}") };
        let is_plural = matches!(unit.source, Wording::Forms(_));
        if is_plural {
            _ = writeln!(out, "   <group id=\"{id}\" name=\"{}\" type=\"quoin:plural\">", escape(unit.key));
        }
        for (index, (name, source, target, note)) in parts(catalog, unit).into_iter().enumerate() {
            let mut codes = Codes::default();
            let [source, target] = [Some(source), target].map(|text| {
                let code = |id, spelled: &str| {
                    format!("<ph id=\"{id}\" dataRef=\"d{id}\" disp=\"{0}\" equiv=\"{0}\"/>", escape(spelled))
                };
                text.map(|text| {
                    codes.content(text, code, |_, letter| format!("<cp hex=\"{:04X}\"/>", u32::from(letter)))
                })
            });
            let suffix = if is_plural { format!(":{}", catalog.plurals.forms[index]) } else { String::new() };
            _ = writeln!(
                out,
                "    <unit id=\"{id}{suffix}\" name=\"{}\" xml:space=\"preserve\">",
                escape(&name)
            );
            let notes = notes(unit, note)
                .into_iter()
                .map(|(kind, text)| format!("        <note category=\"{kind}\">{}</note>\n", escape(&text)));
            let data = (1..).zip(&codes.0).filter(|(_, spelled)| !spelled.is_empty());
            let data = data.map(|(id, spelled): (u32, _)| {
                format!("        <data id=\"d{id}\">{}</data>\n", escape(spelled))
            });
            for (tag, lines) in [("notes", notes.collect::<String>()), ("originalData", data.collect())]
                .into_iter()
                .filter(|(_, lines)| !lines.is_empty())
            {
                _ = writeln!(out, "      <{tag}>\n{lines}      </{tag}>");
            }
            let state = match (&target, &unit.stale_source) {
                (None, _) => String::new(),
                (_, None) => " state=\"translated\"".into(),
                _ => format!(" state=\"initial\" subState=\"{STALE}\""),
            };
            _ = writeln!(
                out,
                "      <segment{state}>\n        <source>{}</source>",
                source.unwrap_or_default()
            );
            target.into_iter().for_each(|target| _ = writeln!(out, "        <target>{target}</target>"));
            out += "      </segment>\n    </unit>\n";
        }
        out += if is_plural { "   </group>\n" } else { "" };
    }
    out + "  </file>\n</xliff>\n"
}
