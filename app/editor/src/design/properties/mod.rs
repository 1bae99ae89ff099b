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
mod sections;
mod states;
mod text;
mod transform;
mod widget;

pub use self::behavior::trigger_label;
use egui::Ui;
use quoin_edit::{Document, kinds};
use quoin_formats::{Edge, internal::count};
use serde_json::json;

pub use self::project::set_locales;
use crate::{
    action::Actions,
    command::{Command, Workspace},
    form::Form,
    theme,
    widgets::{self, Entry, SteadyScroll, icon},
};

#[derive(Default)]
pub struct Properties {
    /// The property whose list opens in the next frame.
    pub opens: Option<String>,
    pub wants_search: bool,
    words: String,
    scroll: SteadyScroll,
    /// The element on show, and its sections in the order that they had when it was selected.
    order: Option<(String, Vec<&'static sections::Group>)>,
}

impl Properties {
    pub fn show(&mut self, ui: &mut Ui, document: &Document, actions: &mut Actions) {
        let Some(first) = document.selection().first().and_then(|id| document.editable(id)) else {
            self.order = None;
            egui::ScrollArea::vertical()
                .id_salt("project")
                .auto_shrink(false)
                .show(ui, |ui| project::show(ui, document, actions));
            return;
        };
        self.search(ui);
        if self.order.take_if(|(id, _)| *id != first.id).is_some() {
            self.scroll.scroll_to_top();
        }
        let mut form = Form::new(document, actions, &first);
        let in_order = || (first.id.clone(), sections::in_order_for(&first, sections::is_screen(&form)));
        let (_, order) = self.order.get_or_insert_with(in_order);
        form.opens = self.opens.take();
        let words = self.words.trim();
        self.scroll.show(ui, words, |ui| {
            // Typing that is left half done must not carry over to another element.
            ui.push_id(&first.id, |ui| {
                let top = ui.cursor().top();
                for group in [&sections::IDENTITY].into_iter().chain(order.iter().copied()) {
                    let is_found = words.is_empty() || group.is_found_by(words);
                    widgets::rows(ui, group.name, |ui| {
                        let has_rows = is_found && (group.show)(ui, &mut form);
                        if let (Some(section), true) = (group.section, has_rows) {
                            form.remaining_rows(ui, section);
                        }
                        has_rows
                    });
                }
                if ui.cursor().top() == top {
                    widgets::note(ui, "This element has no such property.");
                }
            });
        });
    }

    fn search(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add_space(5.0);
        let field = widgets::inset(ui, |ui| {
            widgets::live_text(ui, &mut self.words, "Search properties", Some(icon::SEARCH))
        });
        if std::mem::take(&mut self.wants_search) {
            widgets::focus_and_select(ui, field.id, &self.words);
        }
        let is_cleared = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Escape));
        if is_cleared {
            self.words.clear();
        }
        if field.changed() || is_cleared {
            self.scroll.scroll_to_top();
        }
        ui.add_space(theme::TIGHT + 1.0);
        widgets::rule(ui);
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

fn identity(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    let is_root = sections::is_screen(form);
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
    if !is_root {
        kind(ui, form);
        layout::frame(ui, form);
    }
    true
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
    let [mut cell] = widgets::row(ui, "Type");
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
