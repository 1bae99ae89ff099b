//! The properties of the selected elements, or of the project when none is selected.

mod anchors;
mod behavior;
mod checks;
mod component;
mod compositing;
mod font_order;
mod layout;
mod look;
mod motion;
mod project;
mod text;
mod transform;
mod typed;
mod widget;

pub use self::{look::image_files, project::set_locales};
use egui::Ui;
use quoin_formats::{Border, Color, Edge, make};

use super::tool::KINDS;
use crate::editor::form::{Field, Form};
use crate::editor::{
    action::Actions,
    command::{Command, Workspace},
    count,
    document::Document,
    lettering,
    widgets::{self, Entry, Specimens, icon},
};

#[derive(Default)]
pub struct Properties {
    /// Opens the list of font styles in the next frame.
    pub chooses_font: bool,

    specimens: Specimens,
}

impl Properties {
    pub fn show(&mut self, ui: &mut Ui, document: &Document, actions: &mut Actions) {
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            match document.selection().first().and_then(|id| document.editable(id)) {
                // Typing that is left half done must not carry over to another element.
                Some(first) => {
                    ui.push_id(&first.id, |ui| self.elements(ui, &mut Form::new(document, actions, &first)))
                        .inner
                }
                None => project::show(ui, document, actions),
            }
        });
        self.chooses_font = false;
    }

    fn elements(&mut self, ui: &mut Ui, form: &mut Form<'_>) {
        let is_top = form.document.outline().parent(&form.first.id).is_none();
        let is_in_component = form.document.is_component();
        let is_root = is_top && !is_in_component;
        let has_text = form.first.text.is_some();
        let mut group = |name: &str, show: &mut dyn FnMut(&mut Ui, &mut Form<'_>) -> bool| {
            widgets::rows(ui, name, |ui| show(ui, form));
        };
        group("identity", &mut |ui, form| {
            identity(ui, form, is_root);
            true
        });
        if is_in_component {
            group("exposes", &mut component::exposes);
        }
        group("instance", &mut component::instance);
        group("widget", &mut widget::show);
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
        group("style", &mut look::style);
        group("fill", &mut look::fill);
        group("image", &mut look::image);
        group("border", &mut look::border);
        group("shadow", &mut look::shadow);
        group("look", &mut look::general);
        group("transform", &mut transform::show);
        group("bindings", &mut behavior::bindings);
        group("actions", &mut behavior::actions);
        group("input", &mut behavior::input);
        group("motion", &mut motion::show);
        group("compositing", &mut compositing::show);
        group("game", &mut compositing::from_the_game);
    }
}

fn alignment(ui: &mut Ui, form: &mut Form<'_>) {
    let aligns = Edge::ALL.map(|edge| (Command::Align(edge), anchors::face(edge).0));
    let all = aligns
        .into_iter()
        .chain([(Command::Distribute(0), icon::SPREAD), (Command::Distribute(1), icon::SPREAD_DOWN)]);
    for (mut cell, (command, icon)) in
        widgets::columns(&mut widgets::full_row(ui, ""), 8).into_iter().zip(all)
    {
        (!command.is_available(form.document, Workspace::Design)).then(|| cell.disable());
        let tooltip = command.tooltip(&cell);
        form.actions
            .extend(widgets::icon_button(&mut cell, icon, &tooltip, false).clicked().then_some(command));
    }
}

fn identity(ui: &mut Ui, form: &mut Form<'_>, is_root: bool) {
    let title = match (form.ids().len(), KINDS.iter().find(|(kind, _)| *kind == form.first.kind())) {
        (1, _) if is_root => "Screen".into(),
        (1, _) if form.first.instance.is_some() => "Instance".into(),
        (1, known) => known.map_or(form.first.kind(), |(_, title)| title).into(),
        (several, _) => count(several, "element"),
    };
    widgets::heading(ui, &title, |ui| {
        let command = Command::MakeComponent;
        if command.is_available(form.document, Workspace::Design) && form.first.instance.is_none() {
            form.actions.extend(
                widgets::icon_button(ui, icon::COMPONENT, &command.tooltip(ui), false)
                    .clicked()
                    .then_some(command),
            );
        }
    });
    if !is_root {
        alignment(ui, form);
    }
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
    let mut choices: Vec<_> = KINDS.iter().map(|(kind, title)| ((*kind).to_owned(), *title)).collect();
    if !KINDS.iter().any(|(kind, _)| *kind == form.first.kind()) {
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
                element.border.get_or_insert(make!(Border {
                    width: 2.0,
                    color: Color::WHITE,
                    ..Border::default()
                }));
            }
            element.kind = Some(kind).filter(|kind| kind != "box");
        },
    );
    let [mut cell] = widgets::row(ui, "Kind");
    form.dropdown(&mut cell, &choices, kind);
    layout::frame(ui, form);
}
