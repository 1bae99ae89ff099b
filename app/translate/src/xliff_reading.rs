//! Reads XLIFF 1 and 2.

use std::collections::HashMap;

use quoin_formats::{FileError, internal::parse_xml};
use roxmltree::Node;

use crate::{
    CHECKSUM, Wording,
    incoming::{Entry, Returned},
    plurals::{Plurals, is_form},
    xliff_writing::{CHARACTER, STALE},
};

fn children<'a, 'b>(node: Node<'a, 'b>, name: &'static str) -> impl Iterator<Item = Node<'a, 'b>> {
    node.children().filter(move |child| child.tag_name().name() == name)
}

fn all_text(node: Node<'_, '_>) -> String {
    node.descendants().filter(Node::is_text).filter_map(|text| text.text()).collect()
}

/// What the codes of one unit stand for.
struct Codes<'a> {
    /// XLIFF 2's `originalData`.
    data: HashMap<&'a str, String>,
    /// By id, for a target's code that does not say.
    of_source: HashMap<&'a str, String>,
}

impl<'a> Codes<'a> {
    /// The text of a source or a target, with each code as it is spelled in a string.
    fn content(&mut self, node: Node<'a, '_>) -> String {
        let mut text = String::new();
        for child in node.children().filter(|child| child.is_text() || child.is_element()) {
            let data = |attribute| child.attribute(attribute).and_then(|id| self.data.get(id)).cloned();
            let character =
                |hex: &str| u32::from_str_radix(hex, 16).ok().and_then(char::from_u32).map(String::from);
            text += &match child.tag_name().name() {
                "" => child.text().unwrap_or_default().to_owned(),
                "cp" => child.attribute("hex").and_then(character).unwrap_or_default(),
                "ph" | "x" | "bx" | "ex" | "bpt" | "ept" | "it" | "sc" | "ec" => {
                    let id = child.attribute("id").unwrap_or_default();
                    let spelled = (data("dataRef"))
                        .or_else(|| Some(all_text(child)).filter(|own| !own.is_empty()))
                        .or_else(|| character(child.attribute("ctype")?.strip_prefix(CHARACTER)?))
                        .or_else(|| self.of_source.get(id).cloned())
                        .or_else(|| {
                            child.attribute("equiv-text").or(child.attribute("equiv")).map(str::to_owned)
                        });
                    self.of_source.entry(id).or_insert_with(|| spelled.clone().unwrap_or_default());
                    spelled.unwrap_or_default()
                }
                _ => {
                    let [start, end] =
                        ["dataRefStart", "dataRefEnd"].map(|attribute| data(attribute).unwrap_or_default());
                    format!("{start}{}{end}", self.content(child))
                }
            };
        }
        text
    }
}

/// A unit as one text. In XLIFF 2 it may have been cut into segments.
fn entry(unit: Node<'_, '_>, line: usize) -> Entry {
    let data = children(unit, "originalData").flat_map(|all| children(all, "data"));
    let data = data.filter_map(|data| Some((data.attribute("id")?, all_text(data)))).collect();
    let mut codes = Codes { data, of_source: HashMap::new() };
    let segments = unit.children().filter(|child| matches!(child.tag_name().name(), "segment" | "ignorable"));
    let segments: Vec<_> = if unit.tag_name().name() == "unit" { segments.collect() } else { vec![unit] };
    let sources: Vec<String> = segments
        .iter()
        .map(|segment| children(*segment, "source").map(|source| codes.content(source)).collect())
        .collect();

    let mut pieces = Vec::new();
    let (mut is_draft, mut is_partial) = (false, false);
    for (position, (segment, source)) in (1..).zip(segments.iter().zip(&sources)) {
        let target = children(*segment, "target").next();
        let text = target.map(|target| codes.content(target)).unwrap_or_default();
        let state = target
            .and_then(|target| target.attribute("state"))
            .or(segment.attribute("state"))
            .unwrap_or_default();
        // Tools start a target as a copy of its source.
        let is_missing =
            text.is_empty() || (matches!(state, "new" | "needs-translation" | "initial") && text == *source);
        let is_space = segment.tag_name().name() == "ignorable";
        is_partial |= is_missing && !is_space;
        is_draft |= (state.starts_with("needs-") && state != "needs-translation")
            || (state == "initial" && segment.attribute("subState") == Some(STALE));
        let order = target.and_then(|target| target.attribute("order")?.parse().ok()).unwrap_or(position);
        pieces.push((order, if is_missing { source.clone() } else { text }));
    }
    pieces.sort_by_key(|(order, _): &(u32, _)| *order);
    let notes =
        children(unit, "note").chain(children(unit, "notes").flat_map(|notes| children(notes, "note")));
    let (given, comments): (Vec<_>, Vec<_>) =
        notes.partition(|note| note.attribute("from").or(note.attribute("category")) == Some("developer"));
    Entry {
        line,
        key: ["resname", "name", "id"]
            .into_iter()
            .find_map(|attribute| unit.attribute(attribute))
            .map(str::to_owned),
        sources: vec![sources.concat()],
        target: Wording::Whole(pieces.into_iter().filter(|_| !is_partial).map(|(_, text)| text).collect()),
        is_draft: is_draft && unit.attribute("approved") != Some("yes"),
        sent: given.into_iter().find_map(|note| Some(all_text(note).strip_prefix(CHECKSUM)?.to_owned())),
        comment: Vec::from_iter(comments.into_iter().map(all_text)).join("\n"),
    }
}

/// The key and the form in a name such as `coins[few]`. gettext's converters number the forms.
fn key_and_form<'a>(name: &'a str, plurals: &Plurals) -> Option<(&'a str, &'a str)> {
    let (key, form) = name.strip_suffix(']')?.rsplit_once('[')?;
    let numbered = form.parse().ok().and_then(|index: usize| plurals.forms.get(index).copied());
    Some((key, numbered.or(is_form(form).then_some(form))?))
}

/// `find_locale` is given the file's language, if it names one. A name such as `slot[1]` is a plural's form unless it
/// `is_key`.
pub fn read(
    file: &str,
    text: &str,
    find_locale: impl Fn(Option<&str>) -> Result<String, FileError>,
    is_key: impl Fn(&str) -> bool,
) -> Result<Vec<Returned>, FileError> {
    let document = parse_xml(file, text)?;
    let root = document.root_element();
    if root.tag_name().name() != "xliff" {
        return Err(FileError::new(file, format!("is not XLIFF: its root is <{}>", root.tag_name().name())));
    }
    let (mut line, mut counted) = (1, 0);
    let mut all = Vec::new();
    for part in children(root, "file") {
        let locale = find_locale(part.attribute("target-language").or(root.attribute("trgLang")))?;
        let plurals = Plurals::of(&locale);
        let mut entries = Vec::<Entry>::new();
        for unit in part.descendants().filter(|node| matches!(node.tag_name().name(), "trans-unit" | "unit"))
        {
            let start = unit.range().start.max(counted);
            line += text.as_bytes()[counted..start].iter().filter(|byte| **byte == b'\n').count();
            counted = start;
            let mut own = entry(unit, line);
            let name = own.key.clone().unwrap_or_default();
            let Some((key, form)) = key_and_form(&name, &plurals).filter(|_| !is_key(&name)) else {
                entries.push(own);
                continue;
            };
            let form = (form.to_owned(), own.target.form("").to_owned());
            match entries.last_mut() {
                Some(Entry { key: Some(last), target: Wording::Forms(forms), sources, is_draft, .. })
                    if last == key =>
                {
                    forms.push(form);
                    sources.append(&mut own.sources);
                    *is_draft |= own.is_draft;
                }
                _ => entries.push(Entry {
                    key: Some(key.to_owned()),
                    target: Wording::Forms(vec![form]),
                    ..own
                }),
            }
        }
        all.push(Returned { locale, entries });
    }
    Ok(all)
}
