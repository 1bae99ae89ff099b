//! Which element a click means.

use quoin_edit::Document;
use quoin_formats::Element;

use super::{landing::takes_in, space::Space};

/// In pixels.
const NEAR: f32 = 3.0;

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
        let designed = document
            .engine
            .elements_at(pixel)
            .filter_map(|placed| Some((placed.element, document.designed(placed.id)?)));
        designed.filter(|(_, designed)| {
            (document.outline().parent(&designed.id).is_some() || document.is_component())
                && !document.is_locked(&designed.id)
        })
    };
    let is_solid = |(seen, designed): &(&Element, &Element)| {
        draws_something(seen) || document.selection().contains(&designed.id)
    };
    under().find(is_solid).or_else(|| under().next()).map(|(_, designed)| designed.id.as_str())
}

/// The outermost element that holds what was hit, not counting those that the selection is inside.
/// A deep click takes what was hit itself.
pub fn target(document: &Document, pixel: [f32; 2], is_deep: bool) -> Option<String> {
    // A bar or a line may be thinner than the pointer can be placed.
    let around = [[0.0, 0.0], [0.0, -NEAR], [0.0, NEAR], [-NEAR, 0.0], [NEAR, 0.0]];
    let (outline, hit) = (
        document.outline(),
        around.into_iter().find_map(|[x, y]| hit(document, [pixel[0] + x, pixel[1] + y]))?,
    );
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
    let hit = document.engine.elements_at(pixel).filter_map(|placed| document.designed(placed.id)).find(
        |element| element.id != id && outline.is_within(&element.id, id) && !document.is_locked(&element.id),
    )?;
    outline.lineage(&hit.id).take_while(|row| row.id != id).last().map(|row| row.id.clone())
}

/// What an element drawn at a pixel goes into: the frontmost there that takes others in.
pub fn container(document: &Document, pixel: [f32; 2]) -> Option<&Element> {
    let takes = |element: &&Element| {
        let is_open = !document.outline().is_inner(&element.id)
            && element.instance.is_none()
            && !document.is_locked(&element.id);
        is_open && takes_in(element)
    };
    document
        .engine
        .elements_at(pixel)
        .filter_map(|placed| document.designed(placed.id))
        .find(takes)
        .or(document.outline().root())
}

/// A rectangle of the root's space, in the terms of the layout of a child of `parent`.
pub fn in_parent(document: &Document, parent: &str, rect: egui::Rect, space: Space) -> Option<egui::Rect> {
    let slot =
        document.holder(parent).and_then(|holder| document.engine.placed(document.engine.by_id(&holder.id)?));
    let parent = slot.or_else(|| document.placed(parent))?;
    let (basis, bounds) = (space.basis(&parent, space.to_window(rect.min))?, space.bounds(&parent));
    let local = |place: egui::Pos2| {
        if basis.is_upright() {
            Some(place - bounds.min)
        } else {
            space.local(&parent, space.to_window(place)).map(egui::Vec2::round)
        }
    };
    let rect = egui::Rect::from_two_pos(local(rect.min)?.to_pos2(), local(rect.max)?.to_pos2());
    Some(if parent.is_mirrored {
        rect.translate(egui::vec2(parent.rect.size[0] - rect.right() - rect.left(), 0.0))
    } else {
        rect
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::document_of;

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
