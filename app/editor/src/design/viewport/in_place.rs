//! Editing an element's text where it is.

use egui::{Rect, Ui};
use quoin_edit::{Document, Edit, rich_text::RichText};
use quoin_formats::{Element, Layout, Overflow, Text, make};

use super::{space::Space, text_bar};
use crate::{
    action::Actions,
    stage::fixed,
    typing::{self, Place, Typing},
};

pub struct InPlace {
    pub id: String,
    pub typing: Typing,
    /// What is typed is only the letters. This keeps their styles.
    text: RichText,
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
                let text = words(document, element).map(|words| RichText::read(words, element.rich));
                Ok(text.map(|text| Self { id: id.to_owned(), typing: Typing::new(&text.plain()), text }))
            }
        }
    }

    pub fn bounds(&self, document: &Document, space: Space) -> Rect {
        document
            .placed(&self.id)
            .map_or(Rect::NOTHING, |placed| Rect::from_points(&space.corners(&placed)).expand(4.0))
    }

    /// The edit that gives the element the text. Its first style makes it rich.
    fn stored(&self, document: &Document, element: &Element) -> Edit {
        let is_rich = element.rich || self.text.has_tags();
        let text = if is_rich { self.text.markup() } else { self.text.plain() };
        let edit = match &element.text {
            Some(Text::Key(key)) => {
                Edit::SetString { key: key.key.clone(), locale: document.written_locale().to_owned(), text }
            }
            _ => document.selected_target().set("text", text),
        };
        if is_rich == element.rich {
            edit
        } else {
            edit.and(document.selected_target().set("rich", true)).named("Style text")
        }
    }

    /// Returns nothing once it has ended.
    pub fn show(&mut self, ui: &Ui, document: &Document, space: Space, actions: &mut Actions) -> Option<()> {
        let placed =
            document.placed(&self.id).filter(|_| document.selection() == std::slice::from_ref(&self.id))?;
        let (own, [corner, right, _, below], before) =
            (placed.element, space.corners(&placed), self.text.clone());
        let zoom = Some((below - corner).length() / placed.rect.size[1])
            .filter(|zoom| zoom.is_normal())
            .unwrap_or(space.zoom);
        let mut label =
            quoin_ui::internal::details(&document.engine, placed.id).label.cloned().unwrap_or_default();
        let is_opaque = placed.text.is_some_and(|shown| shown != self.typing.text && !own.rich)
            || self.typing.text.contains('{')
            || self.text.moves_letters()
            || own.overflow != Overflow::Visible;
        let (across, down) = crate::text_style::usual_alignment(own);
        let mut rect =
            Rect::from_min_size(((corner - space.stage.min) / zoom).to_pos2(), placed.rect.size.into());
        if is_opaque {
            // Its letters would not lie over those that show, so they get a plate below.
            rect = rect.translate(egui::vec2(0.0, rect.height() + 6.0 / zoom));
            rect.max.x = rect.max.x.max(rect.min.x + 320.0 / zoom);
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
        let bounds = self.bounds(document, space).union((rect * zoom).translate(space.stage.min.to_vec2()));
        let selected = self.typing.selection();
        self.typing.is_paused = text_bar::show(ui, bounds, space.stage, document, &mut self.text, &selected);
        let end = self.typing.show(
            ui,
            document,
            document.engine.locale(),
            Place { clip: space.stage, bounds, zoom, element, label, is_opaque },
        );
        if self.typing.text != self.text.plain() {
            self.text.set_plain(&self.typing.text);
        }
        actions.extend((self.text != before).then(|| self.stored(document, own)));
        end.is_none().then_some(())
    }
}
