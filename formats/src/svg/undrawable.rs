//! Finds the parts of an SVG that the renderer would leave out without a word.

use roxmltree::{Document, Node};

use crate::FileError;

pub(super) fn check(file: &str, document: &Document<'_>, has_fonts: bool) -> Result<(), FileError> {
    let mut faults = document.descendants().filter_map(|node| Some((node, cause(node, has_fonts)?)));
    match faults.find(|(node, _)| !is_hidden(*node)) {
        Some((node, cause)) => Err(error_at(file, node, cause)),
        None => Ok(()),
    }
}

pub(super) fn error_at(file: &str, node: Node<'_, '_>, cause: String) -> FileError {
    FileError::new(file, cause).at(format!("line {}", node.document().text_pos_at(node.range().start).row))
}

pub(super) fn is_hidden(node: Node<'_, '_>) -> bool {
    node.ancestors().any(|node| {
        let style = node.attribute("style").unwrap_or_default().replace(' ', "");
        node.has_tag_name("metadata")
            || node.attribute("display") == Some("none")
            || style.contains("display:none")
    })
}

fn cause(node: Node<'_, '_>, has_fonts: bool) -> Option<String> {
    let name = node.tag_name().name();
    let has_words = || node.descendants().any(|part| part.text().is_some_and(|text| !text.trim().is_empty()));
    let is_painted_with = || {
        let source = node.document().input_text();
        let mut uses =
            node.attribute("id").into_iter().flat_map(|id| [")", "\"", "'"].map(|end| format!("#{id}{end}")));
        uses.any(|reference| source.contains(&reference))
    };
    let imports_styles = node.pi().is_some_and(|instruction| instruction.target == "xml-stylesheet")
        || (name == "style"
            && node.text().is_some_and(|rules| rules.contains("@import") && !rules.contains("font")));
    match name {
        "text" if has_fonts => None,
        "text" | "flowRoot" if has_words() => Some("has text; convert it to outlines when you export the image".into()),
        "foreignObject" if (node.first_element_child().is_some() || has_words()) && !has_alternative(node) => Some(
            "has a foreignObject, which only a browser draws; export without background blur and angular \
             gradients, or as a PNG"
                .into(),
        ),
        "meshgradient" | "meshGradient" | "hatch" | "solidcolor" | "solidColor" if is_painted_with() => {
            Some(format!("paints with a {name}, which Quoin cannot draw; export the image as a PNG"))
        }
        "style" if node.text().is_some_and(has_rules_for_screens) => Some("has styles under @media, which Quoin does not apply; move them out".into()),
        _ if imports_styles => Some("links to a style sheet; embed that instead".into()),
        _ => outside_link(node).map(|link| format!("links to another file ({link}); embed that instead")),
    }
}

/// Rules for print, or for a preference such as a dark theme, are rightly left out.
fn has_rules_for_screens(css: &str) -> bool {
    let mut queries = css.split("@media").skip(1).filter_map(|rest| rest.split('{').next());
    queries.any(|query| {
        !["print", "prefers-", "forced-colors", "color-gamut"].iter().any(|word| query.contains(word))
    })
}

/// A `switch` draws the first child that it can.
fn has_alternative(node: Node<'_, '_>) -> bool {
    node.parent().is_some_and(|parent| parent.has_tag_name("switch")) && node.next_sibling_element().is_some()
}

fn outside_link<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    let drawn_links = node.attributes().filter_map(|attribute| match attribute.name() {
        "href" if !matches!(node.tag_name().name(), "a" | "script" | "font-face-uri" | "color-profile") => {
            Some(attribute.value())
        }
        "fill" | "stroke" | "filter" | "mask" | "clip-path" | "style" => {
            attribute.value().split_once("url(")?.1.split(')').next()
        }
        _ => None,
    });
    let mut links = drawn_links.map(|link| link.trim_matches([' ', '\n', '"', '\'']));
    links.find(|link| !link.is_empty() && !link.starts_with('#') && !link.starts_with("data:"))
}
