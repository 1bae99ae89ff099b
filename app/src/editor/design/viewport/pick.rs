//! Which element a click means.

use quoin_formats::Element;

use crate::editor::document::Document;

fn draws_something(element: &Element) -> bool {
    let Element { fill, border, image, text, style, .. } = element;
    fill.is_some()
        || border.is_some()
        || image.is_some()
        || text.is_some()
        || style.is_some()
        || element.kind.is_some()
}

/// The frontmost element under a pixel that is drawn or selected, or else the frontmost of any.
fn hit(document: &Document, pixel: [f32; 2]) -> Option<&str> {
    let under = || {
        document
            .engine
            .elements_at(pixel)
            .map(|placed| placed.element)
            .filter(|element| document.outline().parent(&element.id).is_some())
    };
    let is_solid =
        |element: &&Element| draws_something(element) || document.selection().contains(&element.id);
    under().find(is_solid).or_else(|| under().next()).map(|element| element.id.as_str())
}

/// The outermost element that holds what was hit, not counting those that the selection is inside.
/// A deep click takes what was hit itself.
pub fn target(document: &Document, pixel: [f32; 2], is_deep: bool) -> Option<String> {
    let (outline, hit) = (document.outline(), hit(document, pixel)?);
    let is_entered = |id: &str| {
        document.selection().iter().any(|selected| selected != id && outline.is_within(selected, id))
    };
    let outside =
        outline.lineage(hit).skip(1).take_while(|row| !is_deep && row.depth > 0 && !is_entered(&row.id));
    Some(outside.last().map_or(hit, |row| &row.id).to_owned())
}

/// The child of `id` that leads to what is under a pixel.
pub fn child_at(document: &Document, id: &str, pixel: [f32; 2]) -> Option<String> {
    let outline = document.outline();
    let hit = document
        .engine
        .elements_at(pixel)
        .find(|placed| placed.element.id != id && outline.is_within(&placed.element.id, id))?;
    outline.lineage(&hit.element.id).take_while(|row| row.id != id).last().map(|row| row.id.clone())
}

/// What an element drawn at a pixel goes into: the frontmost box there that is selected, or that is
/// drawn and holds others.
pub fn container(document: &Document, pixel: [f32; 2]) -> Option<&Element> {
    let takes = |element: &&Element| {
        let holds_others = draws_something(element) && !element.children.is_empty();
        element.kind() == "box" && (holds_others || document.selection().contains(&element.id))
    };
    document.engine.elements_at(pixel).map(|placed| placed.element).find(takes).or(document.outline().root())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::editor::edit::tests::document_of;

    #[test]
    fn a_click_takes_the_outermost_element_that_the_selection_is_not_inside() {
        let mut document = document_of(
            r##"{ "id": "root", "children": [
                { "id": "card", "fill": "#ffffff", "layout": { "width": 200, "height": 200 }, "children": [
                    { "id": "a", "fill": "#000000", "layout": { "width": 50, "height": 50 } },
                    { "id": "b", "fill": "#000000", "layout": { "x": 100, "width": 50, "height": 50 } } ] },
                { "id": "glass", "layout": { "width": 400, "height": 400 } } ] }"##,
        );
        assert_eq!(target(&document, [10.0, 10.0], false).as_deref(), Some("card"));
        assert_eq!(target(&document, [10.0, 10.0], true).as_deref(), Some("a"));
        assert_eq!(target(&document, [300.0, 300.0], false).as_deref(), Some("glass"));
        assert_eq!(target(&document, [600.0, 600.0], false), None);
        assert_eq!(child_at(&document, "card", [110.0, 10.0]).as_deref(), Some("b"));
        document.select(vec!["a".into()]);
        assert_eq!(target(&document, [110.0, 10.0], false).as_deref(), Some("b"));
    }
}
