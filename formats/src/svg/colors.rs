//! Gives colours that the renderer cannot read, such as `color(display-p3 ..)`, the fallbacks that their file has.
//!
//! CSS skips a declaration that it does not understand, so an earlier one counts. The renderer takes the
//! last one whatever it says, and paints black.

use std::collections::{BTreeMap, HashMap};

use quick_xml::escape::escape;
use roxmltree::{Document, Node};

use super::undrawable::{error_at, is_hidden};
use crate::FileError;

const COLOR_PROPERTIES: [&str; 6] =
    ["fill", "stroke", "color", "stop-color", "flood-color", "lighting-color"];

/// The document's text with those colours replaced, or `None` if it has none.
pub(super) fn with_fallbacks(file: &str, document: &Document<'_>) -> Result<Option<String>, FileError> {
    let variables = variables(document);
    let mut edits = BTreeMap::new();
    for node in document.descendants().filter(|node| node.is_element() && !is_hidden(*node)) {
        let unreadable = |color: String| {
            error_at(
                file,
                node,
                format!("has the colour {color} and no fallback; export it with sRGB colours"),
            )
        };
        let styled = |property: &str| {
            let mut own = declarations(node.attribute("style").unwrap_or_default());
            own.any(|(name, value)| name == property && readable(value, &variables).is_some())
        };
        for attribute in node.attributes() {
            let (name, value) = (attribute.name(), attribute.value());
            let new = match name {
                "style" => rewrite(value, Some(node), &variables).map_err(unreadable)?,
                _ if COLOR_PROPERTIES.contains(&name) && attribute.namespace().is_none() && !styled(name) => {
                    readable(value, &variables).ok_or_else(|| unreadable(value.into()))?.into()
                }
                _ => continue,
            };
            if new != value {
                edits.insert(attribute.range_value().start, (attribute.range_value().end, escape(new)));
            }
        }
        if let Some(rules) = style_sheet(node) {
            let new = rewrite(&rules, None, &variables).map_err(unreadable)?;
            if new != rules {
                let tag = format!("<style xmlns=\"http://www.w3.org/2000/svg\">{}</style>", escape(new));
                edits.insert(node.range().start, (node.range().end, tag.into()));
            }
        }
    }
    if edits.is_empty() {
        return Ok(None);
    }
    let source = document.input_text();
    let mut text = String::new();
    let mut copied = 0;
    for (start, (end, new)) in edits {
        if let Some(between) = source.get(copied..start) {
            text.extend([between, &new]);
            copied = end;
        }
    }
    Ok(Some(text + &source[copied..]))
}

/// The rules of a `style` element, without comments.
fn style_sheet(node: Node<'_, '_>) -> Option<String> {
    let rules = node.has_tag_name("style").then(|| node.text())??;
    let mut pieces = rules.split("/*");
    let first = pieces.next();
    Some(first.into_iter().chain(pieces.filter_map(|piece| Some(piece.split_once("*/")?.1))).collect())
}

fn declarations(css: &str) -> impl Iterator<Item = (&str, &str)> {
    css.split([';', '{', '}'])
        .filter_map(|piece| piece.split_once(':'))
        .map(|(name, value)| (name.trim(), value))
}

/// Custom properties, wherever in the document they are declared.
fn variables(document: &Document<'_>) -> HashMap<String, String> {
    let styles = document
        .descendants()
        .filter_map(|node| style_sheet(node).or(node.attribute("style").map(Into::into)));
    let mut variables = HashMap::new();
    for css in styles {
        let custom = declarations(&css).filter(|(name, _)| name.starts_with("--"));
        variables.extend(custom.map(|(name, value)| (name.to_owned(), value.trim().to_owned())));
    }
    variables
}

/// The colour as the renderer can read it, with a variable's value or its fallback in place of the variable.
fn readable<'a>(value: &'a str, variables: &'a HashMap<String, String>) -> Option<&'a str> {
    let is_readable = |color: &&str| {
        let color = color.trim().trim_end_matches("!important");
        // A keyword that is unknown is left to the renderer, as `inherit` and an empty value are.
        !color.contains('(') || svgtypes::Paint::from_str(color).is_ok()
    };
    match value.trim().strip_prefix("var(").and_then(|rest| rest.rsplit_once(')')) {
        Some((inside, _)) => {
            let (name, fallback) =
                inside.split_once(',').map_or((inside, None), |(name, rest)| (name, Some(rest)));
            variables
                .get(name.trim())
                .map(String::as_str)
                .into_iter()
                .chain(fallback)
                .map(str::trim)
                .find(is_readable)
        }
        None => Some(value).filter(is_readable),
    }
}

/// CSS without its unreadable colours, or else the first one that nothing stands in for. `element` is whose
/// `style` attribute it is.
fn rewrite(
    css: &str,
    element: Option<Node<'_, '_>>,
    variables: &HashMap<String, String>,
) -> Result<String, String> {
    let mut out = String::new();
    let mut declared = Vec::new();
    for piece in css.split_inclusive([';', '{', '}']) {
        let declaration = piece.trim_end_matches([';', '}']);
        let end = &piece[declaration.len()..];
        match declaration.split_once(':') {
            Some((name, value)) if COLOR_PROPERTIES.contains(&name.trim()) && !piece.ends_with('{') => {
                let property = name.trim();
                if let Some(color) = readable(value, variables) {
                    declared.push(property);
                    out.extend([name, ":", color, end]);
                } else if declared.contains(&property)
                    || element.is_some_and(|own| own.has_attribute(property))
                {
                    out += end.trim_start_matches(';');
                } else {
                    return Err(value.trim().to_owned());
                }
            }
            _ => out += piece,
        }
    }
    Ok(out)
}
