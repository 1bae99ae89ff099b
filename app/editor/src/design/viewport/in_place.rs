//! Editing an element's text where it is.

use egui::{Rect, Ui};
use quoin_edit::{Document, Edit};
use quoin_formats::{Element, Layout, Overflow, Text, make};

use super::space::Space;
use crate::{
    action::Actions,
    stage::fixed,
    typing::{self, Place, Typing},
};

pub struct InPlace {
    pub id: String,
    pub typing: Typing,
}

/// What the element says in the locale on show, before any markup or placeholder is read.
fn words<'a>(document: &'a Document, element: &'a Element) -> Option<&'a str> {
    Some(match element.text.as_ref()? {
        Text::Literal(words) => words,
        Text::Key(key) => {
            document.project().strings.get(&key.key, document.written_locale()).unwrap_or_default()
        }
        _ => return None,
    })
}

impl InPlace {
    pub fn new(document: &Document, id: &str) -> Result<Option<Self>, String> {
        let Some(element) = document.resolved(id) else { return Ok(None) };
        match element.bind.get("text") {
            Some(source) => Err(format!("This text comes from the data: {source}. Change it under Data.")),
            None => {
                Ok(words(document, element)
                    .map(|words| Self { id: id.to_owned(), typing: Typing::new(words) }))
            }
        }
    }

    pub fn bounds(&self, document: &Document, space: Space) -> Rect {
        document
            .placed(&self.id)
            .map_or(Rect::NOTHING, |placed| Rect::from_points(&space.corners(&placed)).expand(4.0))
    }

    /// Returns nothing once it has ended.
    pub fn show(&mut self, ui: &Ui, document: &Document, space: Space, actions: &mut Actions) -> Option<()> {
        let placed =
            document.placed(&self.id).filter(|_| document.selection() == std::slice::from_ref(&self.id))?;
        let (own, [corner, right, _, below], before) =
            (placed.element, space.corners(&placed), self.typing.text.clone());
        let zoom = Some((below - corner).length() / placed.rect.size[1])
            .filter(|zoom| zoom.is_normal())
            .unwrap_or(space.zoom);
        let mut label =
            quoin_ui::internal::details(&document.engine, placed.id).label.cloned().unwrap_or_default();
        let is_opaque = placed.text.is_some_and(|shown| shown != words(document, own).unwrap_or_default())
            || own.overflow != Overflow::Visible;
        let (across, down) = crate::text_style::usual_alignment(own);
        let mut rect =
            Rect::from_min_size(((corner - space.stage.min) / zoom).to_pos2(), placed.rect.size.into());
        if is_opaque {
            // Markup and placeholders take more room than what they come to.
            rect.max = rect.max.max(rect.min + egui::vec2(320.0 / zoom, 2.0 * rect.height()));
            label.color = Some(typing::color(ui.visuals().text_color()));
        }
        let mut element = make!(Element {
            layout: make!(Layout { padding: own.layout.padding, ..fixed(rect) }),
            align: own.align.or(label.align).or(Some(across)),
            vertical_align: own.vertical_align.or(label.vertical_align).or(Some(down)),
            color: label.color,
            font: own.font.clone(),
            text_style: own.text_style.clone(),
            ..Element::default()
        });
        (element.transform.pivot, element.transform.rotate) =
            (Some([0.0; 2]), (right - corner).angle().to_degrees());
        let bounds = self.bounds(document, space).union(Rect::from_min_size(corner, rect.size() * zoom));
        let end = self.typing.show(
            ui,
            document,
            document.engine.locale(),
            Place { clip: space.stage, bounds, zoom, element, label, is_opaque },
        );
        let text = self.typing.text.clone();
        match &own.text {
            _ if text == before => {}
            Some(Text::Key(key)) => actions.push(Edit::SetString {
                key: key.key.clone(),
                locale: document.written_locale().to_owned(),
                text,
            }),
            _ => actions.push(document.selected_target().set("text", text)),
        }
        end.is_none().then_some(())
    }
}
