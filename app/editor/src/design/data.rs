//! The Data panel: sets of sample data, as a tree of fields.

use std::collections::HashSet;

use egui::{Popup, Rect, Sense, Ui, UiBuilder, vec2};
use quoin_edit::{
    Document, Edit,
    data::{self, as_list},
    data_sets::{self, Case},
    unused_name,
};
use quoin_formats::Project;
use serde_json::{Map, Value, json};

use crate::{
    action::{Action, Actions},
    memo::Memo,
    theme::{self, Palette},
    values,
    widgets::{self, Chip, Number, Renaming, icon},
};

const INDENT: f32 = 12.0;
/// A longer list that is written out shows its start.
const MOST_ITEMS: usize = 50;

#[derive(Default)]
pub struct Data {
    fields: Memo<u64, std::sync::Arc<Map<String, Value>>>,
    /// The groups that are shut, and the lists and items that are open.
    flipped: HashSet<Vec<String>>,
    renaming: Renaming,
}

/// A field, or an item of a list.
#[derive(Clone, Default)]
struct Place {
    /// The way to it through the file.
    path: Vec<String>,
    /// The same without the steps into items, and how many of those come before the last such step.
    names: Vec<String>,
    in_item: Option<usize>,
    is_item: bool,
    depth: usize,
}

impl Place {
    fn field(&self, name: &str) -> Self {
        let with = |steps: &[String]| [steps, &[name.to_owned()]].concat();
        Self {
            path: with(&self.path),
            names: with(&self.names),
            in_item: self.in_item,
            is_item: false,
            depth: self.depth + 1,
        }
    }

    fn item(&self, list: &Value, index: usize) -> Self {
        let steps = (!list.is_array()).then(|| "of".to_owned()).into_iter().chain([index.to_string()]);
        let path = self.path.iter().cloned().chain(steps).collect();
        Self {
            path,
            names: self.names.clone(),
            in_item: Some(self.names.len()),
            is_item: true,
            depth: self.depth + 1,
        }
    }
}

/// The set on show.
#[derive(Clone, Copy)]
struct Set<'a> {
    project: &'a Project,
    name: &'a str,
}

impl Set<'_> {
    /// Whether its own file has a field, or the list that the field is in.
    fn has(&self, place: &Place) -> bool {
        let outside_lists =
            place.names.iter().zip(&place.path).take_while(|(name, step)| name == step).count();
        data_sets::own_value(self.project, self.name, &place.path[..outside_lists]).is_some()
    }

    /// Shows whether a field is a start value or a sample value, on a button that makes it the other.
    fn mark(&self, ui: &mut Ui, rect: Rect, place: &Place, actions: &mut Actions) {
        if place.in_item.is_some() || !data_sets::is_built_in(self.name) {
            return;
        }
        let field = place.names.join(".");
        let start_value = data_sets::own_value(self.project, Project::DEFAULT_DATA, &place.path);
        let is_sample = self.name == Project::SAMPLE_DATA && self.has(place);
        let (icon, tip) = match start_value {
            _ if !is_sample => (icon::PLAY, format!("{field} is a start value. Make it a sample value")),
            None => (icon::EYE, format!("{field} is a sample value. Make it a start value")),
            // Its fields are of both kinds, and each has its own mark.
            Some(value) if is_group(value) => return,
            Some(value) => {
                let old = if as_list(value).is_some() { "its list".into() } else { value.to_string() };
                let tip = format!(
                    "{field} is a sample value over a start value. Make it the start value, in place of {old}"
                );
                (icon::EYE, tip)
            }
        };
        let mut cell = ui.new_child(UiBuilder::new().id_salt(("mark", &field)).max_rect(rect));
        if widgets::icon_button(&mut cell, icon, &tip, false).clicked() {
            actions.push(Edit::MoveField { path: place.path.clone(), to_start_values: is_sample });
        }
    }
}

fn is_group(value: &Value) -> bool {
    value.as_object().is_some_and(|fields| fields.len() != 1 || !fields.contains_key("key"))
}

impl Data {
    pub fn show(&mut self, ui: &mut Ui, document: &Document, actions: &mut Actions) {
        let set = document.data_set().unwrap_or(Project::SAMPLE_DATA);
        self.sets(ui, document, set, actions);
        widgets::rule(ui);
        let fields = self
            .fields
            .get(document.revision(), || data_sets::merged(document.project(), set).into())
            .clone();
        widgets::heading(ui, "Fields", |ui| {
            let top = Value::Object(Map::clone(&fields));
            Popup::menu(&widgets::icon_button(ui, icon::PLUS, "Add a field", false)).show(|ui| {
                self.add_menu(
                    ui,
                    Set { project: document.project(), name: set },
                    &Place::default(),
                    &top,
                    actions,
                )
            });
        });
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (name, value) in fields.iter() {
                self.row(ui, Set { project: document.project(), name: set }, &Place::default().field(name), value, actions);
            }
            ui.add_space(theme::GAP);
            widgets::note(ui, match set {
                Project::DEFAULT_DATA => "What a player sees until the game sets its own values. These ship.",
                Project::SAMPLE_DATA => "A triangle marks a start value, which ships, and an eye a sample value, which does not. Click the mark to move a field between them. What you type here is a sample value.",
                _ => "This set lies over the sample data, and does not ship.",
            });
            widgets::note(ui, "To bind a property, right-click it, or use the button that shows on it.");
        });
    }

    fn sets(&mut self, ui: &mut Ui, document: &Document, current: &str, actions: &mut Actions) {
        let project = document.project();
        let top = ui.cursor().min;
        widgets::heading(ui, "Data sets", |ui| {
            Popup::menu(&widgets::icon_button(ui, icon::PLUS, "Add a set", false)).show(|ui| {
                widgets::style_menu(ui);
                let cases = [
                    (Case::Empty, "Empty: no text, no items"),
                    (Case::Typical, "Typical: as the sample data"),
                    (Case::Worst, "Worst case: long text, 5,000 items"),
                ];
                for (case, _) in cases.into_iter().filter(|(_, label)| ui.button(*label).clicked()) {
                    let (name, data) = data_sets::new_set(project, case);
                    let edit = Edit::AddDataSet { name: name.clone(), data };
                    actions.extend([edit.into(), Action::ShowData(Some(name))]);
                }
            });
            if !data_sets::is_built_in(current) {
                actions.extend(
                    widgets::icon_button(ui, icon::MINUS, "Delete this set", false)
                        .clicked()
                        .then(|| Edit::RenameDataSet { old: current.into(), new: None }),
                );
                widgets::icon_button(ui, icon::PENCIL, "Rename this set", false)
                    .clicked()
                    .then(|| self.renaming.start("set"));
            }
        });
        let field = Rect::from_min_size(top + vec2(6.0, 5.0), vec2(ui.available_width() - 96.0, theme::ROW));
        if let Some(name) = self.renaming.cover(ui, "set", current, field) {
            actions.extend([
                Edit::RenameDataSet { old: current.into(), new: Some(name.clone()) }.into(),
                Action::ShowData(Some(name)),
            ]);
        }
        let others = project.data.keys().map(String::as_str).filter(|name| !data_sets::is_built_in(name));
        let names: Vec<_> = [Project::SAMPLE_DATA, Project::DEFAULT_DATA].into_iter().chain(others).collect();
        let chips: Vec<_> = names
            .iter()
            .map(|&name| {
                let label = if name == Project::DEFAULT_DATA { "start values" } else { name };
                Chip { label, tooltip: None, is_on: name == current }
            })
            .collect();
        actions
            .extend(widgets::chips(ui, &chips).map(|index| Action::ShowData(Some(names[index].to_owned()))));
        ui.add_space(theme::MARGIN);
    }

    fn row(&mut self, ui: &mut Ui, set: Set<'_>, place: &Place, value: &Value, actions: &mut Actions) {
        let (list, palette) = (as_list(value), Palette::of(ui));
        let is_open = self.flipped.contains(&place.path) != (list.is_none() && !place.is_item);
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW), Sense::hover());
        if ui.is_rect_visible(rect) {
            let (key, last) = (place.path.join("\n"), place.path.last().map_or("", String::as_str));
            let name = last
                .parse::<usize>()
                .ok()
                .filter(|_| place.is_item)
                .map_or(last.to_owned(), |index| format!("Item {}", index + 1));
            let (label, right) = rect.with_max_x(rect.right() - theme::GAP).split_left_right_at_fraction(0.5);
            let (label, holds) = (
                label.with_min_x(rect.left() + theme::TIGHT + INDENT * (place.depth - 1) as f32),
                list.is_some() || is_group(value),
            );
            let (label, mark) = label.split_left_right_at_x(label.right() - theme::ROW);
            set.mark(ui, mark, place, actions);
            let response = ui.interact(label, ui.scope_id().with(&key), Sense::CLICK);
            response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::ListItem, true, &name));
            holds.then(|| {
                if is_open { icon::DOWN } else { icon::RIGHT }.paint(
                    ui.painter(),
                    label.left_center() + vec2(8.0, 0.0),
                    palette.weak,
                )
            });
            widgets::text_in(
                ui.painter(),
                label.with_min_x(label.left() + 18.0),
                &name,
                theme::body(),
                if set.has(place) { palette.text } else { palette.weak },
            );
            if response.clicked() && holds && !self.flipped.remove(&place.path) {
                self.flipped.insert(place.path.clone());
            }
            (response.double_clicked() && !place.is_item).then(|| self.renaming.start(&key));
            let renamed = self.renaming.cover(
                ui,
                &key,
                &name,
                label.with_min_x(label.left() + 11.0).with_max_x(label.right() - 2.0),
            );
            actions.extend(renamed.map(|new| Edit::RenameField {
                names: place.names.clone(),
                in_item: place.in_item,
                new: Some(new),
            }));
            response.context_menu(|ui| self.menu(ui, set, place, actions));
            let mut cell = widgets::labelled(
                ui.new_child(UiBuilder::new().id_salt(&key).max_rect(right)),
                place.names.join("."),
            );
            self.control(&mut cell, set, place, value, actions);
        }
        match (list, value) {
            _ if !is_open => {}
            (Some((items, _)), _) => items
                .iter()
                .take(MOST_ITEMS)
                .enumerate()
                .for_each(|(index, item)| self.row(ui, set, &place.item(value, index), item, actions)),
            (None, Value::Object(fields)) if is_group(value) => {
                fields.iter().for_each(|(name, value)| self.row(ui, set, &place.field(name), value, actions))
            }
            _ => {}
        }
    }

    fn control(&mut self, cell: &mut Ui, set: Set<'_>, place: &Place, value: &Value, actions: &mut Actions) {
        let put = |value| Edit::SetData { set: set.name.to_owned(), path: place.path.clone(), value };
        if place.in_item.is_some() && value == "$number" {
            let typed = widgets::Entry::new("", "1, 2, 3…").show(cell).committed;
            return actions.extend(typed.map(|typed| put(widgets::read(&typed))));
        }
        if !is_group(value) && !value.is_array() {
            return actions.extend(values::control(cell, set.project, value).map(put));
        }
        let (mut left, mut right) = widgets::split(cell, theme::ROW);
        if let Some((items, count)) = as_list(value) {
            let new = Number::new("×").range(0.0..=1e6).show(&mut left, Some(count as f32));
            let items = if items.is_empty() { &[json!({ "name": "Item" })][..] } else { items };
            actions.extend(new.map(|count| put(json!({ "$repeat": count as usize, "of": items }))));
        }
        if !place.is_item {
            let add = widgets::icon_button(
                &mut right,
                icon::PLUS,
                &format!("Add to {}", place.names.join(".")),
                false,
            );
            Popup::menu(&add).show(|ui| self.add_menu(ui, set, place, value, actions));
        }
    }

    /// A list's new field goes into each of its items.
    fn add_menu(
        &mut self,
        ui: &mut Ui,
        Set { project, name: set }: Set<'_>,
        place: &Place,
        holder: &Value,
        actions: &mut Actions,
    ) {
        widgets::style_menu(ui);
        let sample = as_list(holder).and_then(|(items, _)| items.last());
        if let Some((items @ [.., last], _)) = as_list(holder)
            && ui.button("Add item").clicked()
        {
            let path = place.item(holder, items.len()).path;
            actions.push(Edit::SetData { set: set.to_owned(), path, value: last.clone() });
        }
        let list = json!({ "$repeat": 20, "of": [{ "id": "$number", "name": "Item" }] });
        let kinds = [
            ("Text", json!("Text")),
            ("Number", json!(100)),
            ("Boolean", json!(true)),
            ("Colour", json!("#ffffff")),
            ("Image", json!(quoin_edit::images::files(project).next())),
            ("Group", json!({})),
            ("List", list),
        ];
        let is_clicked = |(kind, value): &(&str, Value)| {
            ui.add_enabled(!value.is_null(), egui::Button::new(*kind))
                .on_disabled_hover_text("Import an image first")
                .clicked()
        };
        for (kind, value) in kinds.into_iter().filter(is_clicked) {
            let name = unused_name(&kind.replace("Boolean", "flag").to_lowercase(), |name| {
                sample.unwrap_or(holder).get(name).is_some()
            });
            let parent = if sample.is_some() { place.item(holder, 0) } else { place.clone() };
            self.flipped.retain(|path| *path != place.path);
            self.flipped.extend(sample.into_iter().flat_map(|_| [place.path.clone(), parent.path.clone()]));
            self.renaming.start(&parent.field(&name).path.join("\n"));
            let (path, value) = if as_list(holder).is_some() {
                let mut list = holder.clone();
                data::each_object(&mut list, &mut |fields| _ = fields.insert(name.clone(), value.clone()));
                (place.path.clone(), list)
            } else {
                (place.field(&name).path, value)
            };
            actions.push(Edit::SetData { set: set.to_owned(), path, value });
        }
    }

    fn menu(&mut self, ui: &mut Ui, set: Set<'_>, place: &Place, actions: &mut Actions) {
        widgets::style_menu(ui);
        let remove = Edit::RemoveData { set: set.name.to_owned(), path: place.path.clone() };
        if place.is_item {
            return actions.extend(ui.button("Remove this item").clicked().then_some(remove));
        }
        ui.button("Rename").clicked().then(|| self.renaming.start(&place.path.join("\n")));
        let (label, can_inherit) = match set.name {
            Project::DEFAULT_DATA => ("", false),
            Project::SAMPLE_DATA => (
                "Reset to start value",
                data_sets::own_value(set.project, Project::DEFAULT_DATA, &place.path).is_some(),
            ),
            _ => ("Reset to sample data", place.path.len() == 1),
        };
        if can_inherit && set.has(place) && place.in_item.is_none() {
            actions.extend(ui.button(label).clicked().then_some(remove));
        }
        actions.extend(ui.button("Delete from every set").clicked().then(|| Edit::RenameField {
            names: place.names.clone(),
            in_item: place.in_item,
            new: None,
        }));
    }
}
