//! What the built-in kinds of element say of themselves.

use quoin_formats::{Element, Project, internal::kit};
use quoin_ui::{Painter, Role, WidgetInfo, internal::built_in_painters};

fn painter(kind: &str) -> Option<&'static dyn Painter> {
    built_in_painters().iter().find(|(known, _)| *known == kind).map(|(_, painter)| &**painter)
}

/// The kinds that a designer chooses from, each with its description.
pub fn all() -> impl Iterator<Item = (&'static str, &'static WidgetInfo)> {
    let kinds = built_in_painters().iter().map(|(kind, painter)| (*kind, painter.info()));
    kinds.filter(|(_, info)| !info.title.is_empty())
}

/// A kind that only a game knows has nothing special.
pub fn info(kind: &str) -> &'static WidgetInfo {
    painter(kind).map_or(&WidgetInfo::PLAIN, Painter::info)
}

/// The part that a kind plays in input.
pub fn role(kind: &str) -> Role {
    painter(kind).map_or(Role::Plain, Painter::role)
}

/// The style that an element names, or else that its kind gives it.
pub fn style_of(project: &Project, element: &Element) -> Option<String> {
    if element.style.is_some() {
        return element.style.clone();
    }
    let kind = element.kind();
    let built_in = painter(kind)?.style(element)?;
    // Any other, such as the ring around a button with a look of its own, is not the kind's look.
    if built_in.strip_prefix('@') != Some(kind) || !kit::styles().contains_key(built_in) {
        return None;
    }
    Some(if project.styles.contains_key(kind) { kind } else { built_in }.to_owned())
}
