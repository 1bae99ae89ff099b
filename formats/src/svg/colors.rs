//! Gives colours that the renderer cannot read, such as `color(display-p3 ..)`, the fallbacks that their file has.
//!
//! CSS skips a declaration that it does not understand, so an earlier one counts. The renderer takes the
//! last one whatever it says, and paints black. A colour with no fallback is converted to sRGB.

use std::collections::{BTreeMap, HashMap};

use color::{ColorSpaceTag, DynamicColor, Srgb, parse_color};
use quick_xml::escape::escape;
use roxmltree::{Document, Node};

use super::undrawable::{error_at, is_hidden};
use crate::{Color, FileError};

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
                format!("has the colour {color}, which Quoin cannot read; write it as #rrggbb"),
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
                    let color = readable(value, &variables).or_else(|| converted(value, &variables));
                    color.ok_or_else(|| unreadable(value.into()))?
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

/// The value itself, or a variable's value and then its fallback.
fn meanings<'a>(value: &'a str, variables: &'a HashMap<String, String>) -> Vec<&'a str> {
    let Some((inside, _)) = value.trim().strip_prefix("var(").and_then(|rest| rest.rsplit_once(')')) else {
        return vec![value];
    };
    let (name, fallback) = inside.split_once(',').map_or((inside, None), |(name, rest)| (name, Some(rest)));
    variables.get(name.trim()).map(String::as_str).into_iter().chain(fallback).map(str::trim).collect()
}

fn bare(value: &str) -> &str {
    value.trim().trim_end_matches("!important").trim_end()
}

fn as_srgb(color: DynamicColor) -> String {
    Color(color.to_alpha_color::<Srgb>().to_rgba8().to_u8_array()).to_string()
}

/// The value as the renderer can read it, if it is in sRGB.
fn readable(value: &str, variables: &HashMap<String, String>) -> Option<String> {
    meanings(value, variables).into_iter().find_map(|meaning| {
        // SVG 1.1 puts an sRGB colour before a calibrated one.
        let meaning = meaning.split_once("icc-color(").map_or(meaning, |(plain, _)| plain);
        if svgtypes::Paint::from_str(bare(meaning)).is_ok() {
            return Some(meaning.to_owned());
        }
        match parse_color(bare(meaning)) {
            Ok(color) => matches!(color.cs, ColorSpaceTag::Srgb | ColorSpaceTag::Hsl | ColorSpaceTag::Hwb)
                .then(|| as_srgb(color)),
            // A keyword that is unknown is left to the renderer, as an empty value is.
            Err(_) => (!meaning.contains('(')).then(|| meaning.to_owned()),
        }
    })
}

/// A colour of any space of CSS, clipped to sRGB.
fn converted(value: &str, variables: &HashMap<String, String>) -> Option<String> {
    meanings(value, variables).into_iter().find_map(|meaning| parse_color(bare(meaning)).ok()).map(as_srgb)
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
        // What an earlier rule declared is no fallback for this one.
        if piece.ends_with('{') {
            declared.clear();
        }
        match declaration.split_once(':') {
            Some((name, value)) if COLOR_PROPERTIES.contains(&name.trim()) && !piece.ends_with('{') => {
                let property = name.trim();
                if let Some(color) = readable(value, variables) {
                    declared.push(property);
                    out.extend([name, ":", &color, end]);
                } else if declared.contains(&property)
                    || element.is_some_and(|own| own.has_attribute(property))
                {
                    out += end.trim_start_matches(';');
                } else {
                    let color = converted(value, variables).ok_or_else(|| value.trim().to_owned())?;
                    out.extend([name, ":", &color, end]);
                }
            }
            _ => out += piece,
        }
    }
    Ok(out)
}
