//! The properties of the selected elements, or of the project when none is selected.

mod anchors;
mod behavior;
mod checks;
mod component;
mod compositing;
mod fill;
mod font_order;
mod layout;
mod look;
mod motion;
mod project;
mod runtime;
mod text;
mod transform;
mod widget;

use egui::Ui;
use quoin_edit::{Document, kinds};
use quoin_formats::{
    Edge,
    internal::{Section, count},
};
use serde_json::json;

pub use self::project::set_locales;
use crate::{
    action::Actions,
    command::{Command, Workspace},
    form::Form,
    text_style,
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
        let mut group =
            |name: &str, section: Option<Section>, show: &mut dyn FnMut(&mut Ui, &mut Form<'_>) -> bool| {
                widgets::rows(ui, name, |ui| {
                    let has_rows = show(ui, form);
                    if let (Some(section), true) = (section, has_rows) {
                        form.remaining_rows(ui, section);
                    }
                    has_rows
                });
            };
        group("identity", None, &mut |ui, form| {
            identity(ui, form, is_root);
            true
        });
        if is_in_component {
            group("exposes", None, &mut component::exposes);
        }
        group("instance", None, &mut component::instance);
        group("widget", None, &mut widget::show);
        group("text", Some(Section::Text), &mut |ui, form| text::show(ui, form, self));
        if has_text {
            group("variations", None, &mut text_style::variations);
            group("features", None, &mut text_style::features);
            group("effects", None, &mut text_style::effects);
        }
        if !is_root {
            group("anchors", None, &mut anchors::show);
        }
        group("points", None, &mut compositing::points);
        group("flow", Some(Section::Layout), &mut layout::flow);
        group("style", None, &mut look::style);
        group("fill", None, &mut fill::show);
        group("image", Some(Section::Image), &mut look::image);
        group("border", Some(Section::Border), &mut look::border);
        group("shadow", Some(Section::Shadow), &mut look::shadow);
        group("look", Some(Section::Appearance), &mut look::general);
        group("transform", Some(Section::Transform), &mut transform::show);
        group("bindings", None, &mut behavior::bindings);
        group("actions", None, &mut behavior::actions);
        group("input", Some(Section::Input), &mut behavior::input);
        if !is_root {
            group("drag", Some(Section::Drag), &mut runtime::drag);
        }
        group("entrance", Some(Section::Motion), &mut runtime::entrance);
        group("motion", None, &mut motion::show);
        if !is_root {
            group("follow", Some(Section::Follow), &mut runtime::follow);
        }
        group("access", Some(Section::Access), &mut runtime::access);
        group("compositing", Some(Section::Compositing), &mut compositing::show);
        group("game", Some(Section::Game), &mut compositing::from_the_game);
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
    let title = match form.ids().len() {
        1 if is_root => "Screen".into(),
        1 if form.first.instance.is_some() => "Instance".into(),
        1 => title_of(form.first.kind()).into(),
        several => count(several, "element"),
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
            form.actions.push(form.target().set("name", name).named("Rename"));
        }
    }
    if is_root {
        return;
    }
    kind(ui, form);
    layout::frame(ui, form);
}

fn title_of(kind: &str) -> &str {
    match kinds::info(kind).title {
        "" => kind,
        title => title,
    }
}

fn kind(ui: &mut Ui, form: &mut Form<'_>) {
    let own = form.first.kind();
    let mut choices: Vec<_> = kinds::all().map(|(kind, info)| (kind, info.title)).collect();
    if !choices.iter().any(|(kind, _)| *kind == own) {
        choices.push((own, own));
    }
    let [mut cell] = widgets::row(ui, "Kind");
    let current = form.shared(|element| element.kind() == own).map(|_| own);
    let chosen = widgets::dropdown(&mut cell, current.as_ref(), &choices);
    form.link(&mut cell, "kind", false);
    let Some(kind) = chosen else { return };
    let mut edit = form.target().set("kind", (kind != "box").then_some(kind));
    // A shape with no points would vanish, and so would one with no stroke that is not filled.
    let least_points = kinds::info(kind).least_points;
    if least_points > 0 {
        edit = edit.and(
            form.those(|element| element.points.is_empty()).set("points", json!([[0, 1], [0.5, 0], [1, 1]])),
        );
    }
    if (1..3).contains(&least_points) {
        edit = edit.and(form.those(|element| element.border.is_none()).set("border", look::first_border()));
    }
    form.actions.push(edit);
}
