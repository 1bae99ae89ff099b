//! The properties of the selected elements, or of the project when none is selected.

mod anchors;
mod compositing;
mod layout;
mod look;
mod project;
mod text;
mod transform;

use egui::Ui;
use quoin_formats::{Border, Color};

use crate::editor::form::{Field, Form};
use crate::editor::{
    action::Actions,
    document::Document,
    files::count,
    lettering,
    widgets::{self, Entry, Specimens},
};

#[derive(Default)]
pub struct Properties {
    /// Opens the list of font styles in the next frame.
    pub chooses_font: bool,
    /// Puts the caret in the text in the next frame.
    pub edits_text: bool,
    specimens: Specimens,
}

impl Properties {
    pub fn show(&mut self, ui: &mut Ui, document: &Document, actions: &mut Actions) {
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match Form::new(document, actions) {
            // Typing that is left half done must not carry over to another element.
            Some(mut form) => ui.push_id(&form.first.id, |ui| self.elements(ui, &mut form)).inner,
            None => project::show(ui, document, actions),
        });
        (self.chooses_font, self.edits_text) = (false, false);
    }

    fn elements(&mut self, ui: &mut Ui, form: &mut Form<'_>) {
        let is_root = form.document.outline().parent(&form.first.id).is_none();
        let has_text = form.first.text.is_some();
        let mut group = |name: &str, show: &mut dyn FnMut(&mut Ui, &mut Form<'_>) -> bool| {
            widgets::rows(ui, name, |ui| show(ui, form));
        };
        group("identity", &mut |ui, form| {
            identity(ui, form, is_root);
            true
        });
        group("text", &mut |ui, form| text::show(ui, form, self));
        if has_text {
            group("variations", &mut lettering::variations);
            group("features", &mut lettering::features);
            group("effects", &mut lettering::effects);
        }
        if !is_root {
            group("anchors", &mut anchors::show);
        }
        group("points", &mut compositing::points);
        group("flow", &mut layout::flow);
        group("look", &mut look::general);
        group("fill", &mut look::fill);
        group("image", &mut look::image);
        group("border", &mut look::border);
        group("shadow", &mut look::shadow);
        group("transform", &mut transform::show);
        group("compositing", &mut compositing::show);
        group("game", &mut compositing::from_the_game);
    }
}

fn identity(ui: &mut Ui, form: &mut Form<'_>, is_root: bool) {
    let kinds = [
        ("box", "Box"),
        ("text", "Text"),
        ("image", "Image"),
        ("button", "Button"),
        ("polygon", "Polygon"),
        ("line", "Line"),
    ];
    let title = match (form.ids().len(), kinds.iter().find(|(kind, _)| *kind == form.first.kind())) {
        (1, _) if is_root => "Screen".into(),
        (1, known) => known.map_or(form.first.kind(), |(_, title)| title).into(),
        (several, _) => count(several, "element"),
    };
    widgets::heading(ui, &title, |_| {});
    if let [id] = form.ids() {
        let [mut cell] = widgets::row(ui, "Name");
        let entry = Entry::new(form.first.name(), id).show(&mut cell);
        entry.response.on_hover_text(format!("What game code finds it by. Its id stays {id}."));
        if let Some(name) = entry.committed {
            let name = Some(name.trim().to_owned()).filter(|name| !name.is_empty() && name != id);
            form.change("Rename", move |element| element.name.clone_from(&name));
        }
    }
    if is_root {
        return;
    }
    let mut choices: Vec<_> = kinds.iter().map(|(kind, title)| ((*kind).to_owned(), *title)).collect();
    if !kinds.iter().any(|(kind, _)| *kind == form.first.kind()) {
        choices.push((form.first.kind().into(), form.first.kind()));
    }
    let kind = Field::new(
        "Change kind",
        |element| element.kind().to_owned(),
        |element, kind: String| {
            // A shape with no points, or a line with no stroke, would vanish.
            if element.points.is_empty() && ["polygon", "line"].contains(&kind.as_str()) {
                *element.points = vec![[0.0, 1.0], [0.5, 0.0], [1.0, 1.0]];
            }
            if kind == "line" {
                element.border.get_or_insert(Border { width: 2.0, color: Color::WHITE, ..Border::default() });
            }
            element.kind = Some(kind).filter(|kind| kind != "box");
        },
    );
    let [mut cell] = widgets::row(ui, "Kind");
    form.dropdown(&mut cell, &choices, kind);
    layout::frame(ui, form);
}
