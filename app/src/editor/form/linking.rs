//! Gives each field of an element its menu: tokens, data, overrides, keys, and what a component exposes.

use egui::Ui;
use quoin_formats::{Element, paths_overlap};
use quoin_ui::Value;

use super::{Field, Form, Target};
use crate::editor::{
    edit::{self, Edit, animations, difference, overrides},
    lettering,
    links::{self, Link},
    widgets::{self, icon},
};

impl Form<'_> {
    /// As `edit`, with the menu over the control. `other` gives some value that differs, by which the field's path is found.
    pub(super) fn linked<T: Clone + PartialEq + Send + 'static>(
        &mut self,
        ui: &mut Ui,
        field: Field<T>,
        has_button: bool,
        other: impl FnOnce(T) -> Option<T>,
        control: impl FnOnce(&mut Ui, Option<T>) -> Option<T>,
    ) {
        // Finding the path takes some work, which a plain field that nobody is looking at does not need.
        let is_plain =
            self.first.bind.is_empty() && self.overridden.is_empty() && self.document.pose().is_none();
        let is_watched = ui.rect_contains_pointer(ui.max_rect())
            || egui::Popup::is_any_open(ui)
            || ui.has_accesskit_node(egui::accesskit_root_id());
        let path = (!is_plain || is_watched).then(|| {
            let mut probe = self.first.clone();
            (field.set)(&mut probe, other((field.get)(self.first))?);
            difference::only_path(self.first, &probe)
        });
        self.edit(field, |value| control(ui, value));
        path.flatten().into_iter().for_each(|path| self.link(ui, &path, has_button));
    }

    /// The value as it is seen, which for text may come from a style.
    fn seen_value(&self, path: &str) -> Value {
        let value = match path {
            "font.size" => lettering::look(self.document, self.first).size.into(),
            "color" => serde_json::json!(lettering::look(self.document, self.first).color),
            "layout.width" | "layout.height"
                if !self.first.get(path).is_ok_and(|length| length.is_number()) =>
            {
                self.document
                    .placed(&self.first.id)
                    .map_or(0.0, |placed| placed.rect.size[usize::from(path == "layout.height")].round())
                    .into()
            }
            "visible" => true.into(),
            "items" => Value::Array(Vec::new()),
            _ => self.first.get(path).unwrap_or_default(),
        };
        value.as_f64().map_or(value, |number| widgets::number_value(number as f32))
    }

    /// Puts the menu of a property over the control that fills `cell`.
    pub fn link(&mut self, cell: &mut Ui, path: &str, has_button: bool) {
        if !matches!(self.target, Target::Selection) || path.starts_with("bind.") {
            return;
        }
        let (document, first) = (self.document, self.first);
        let bound = first
            .bind
            .get_key_value(path)
            .or_else(|| first.bind.get_key_value("visible").filter(|_| path == "visibility"));
        let bound = bound.filter(|(path, source)| {
            self.shared(|element| element.bind.get(*path) == Some(*source)) == Some(true)
                || self.ids().len() == 1
        });
        let value = bound.map(|_| self.seen_value(path));
        let is_moved = |(pose, animation): (&crate::editor::document::Pose, &quoin_formats::Animation)| {
            animation.tracks.iter().any(|track| animations::is_for(track, &pose.owner, &first.id, path))
        };
        let link = Link {
            source: bound.map(|(_, source)| source.as_str()),
            value: value.as_ref(),
            is_overridden: self
                .overridden
                .iter()
                .any(|own| paths_overlap(own.trim_start_matches("bind."), path)),
            is_animated: document.pose().is_some_and(is_moved),
            has_button,
        };
        link.show(cell, |ui| self.menu(ui, path, &link));
    }

    fn menu(&mut self, ui: &mut Ui, path: &str, link: &Link<'_>) {
        let (document, ids, value) = (self.document, self.ids(), self.seen_value(path));
        if link.is_overridden && links::item(ui, icon::RESET, "Reset to the component's") {
            self.actions.push(overrides::reset(ids, Some(path.to_owned())));
        }
        if let Some(root) = document.outline().root().filter(|_| document.is_component() && path != "items") {
            let is_here = |targets: &Vec<quoin_formats::Target>| {
                targets.iter().any(|target| target.element == self.first.id && target.property == path)
            };
            match root.exposes.properties.iter().find(|(_, targets)| is_here(targets)) {
                Some((name, _)) if links::item(ui, icon::COMPONENT, &format!("Stop exposing {name}")) => {
                    self.actions.push(edit::components::rename_exposed(name.clone(), None));
                }
                None if links::item(ui, icon::COMPONENT, "Expose to instances") => {
                    self.actions.push(edit::components::expose(self.first, path))
                }
                _ => {}
            }
        }
        if document.pose().is_some()
            && path != "items"
            && links::item(ui, icon::KEY, "Add a key at the playhead")
        {
            self.actions.push(animations::key(ids, path.to_owned()));
        }
        if Element::takes_tokens(path) && (value.is_number() || widgets::color_of(&value).is_some()) {
            links::token_menu(ui, document, &value, link.source, self.actions, |value| {
                Edit::property(ids, path, value, None)
            });
        }
        let path = if path == "visibility" { "visible" } else { path };
        let (value, source) = (self.seen_value(path), link.source.filter(|source| !source.starts_with('$')));
        if source.is_some() && links::item(ui, icon::CROSS, "Unbind from the data") {
            self.actions.push(edit::data::bind(ids, path, None));
        }
        let is_words = ["text", "tooltip", "widget.placeholder"].contains(&path);
        let suits = |other: &Value| match other {
            _ if path == "visible" => true,
            _ if is_words || value.is_null() => !other.is_array(),
            _ => widgets::is_alike(other, &value),
        };
        let mut fields = edit::data::fields(document, &self.first.id);
        fields.retain(|(_, other)| suits(other));
        match links::choose(
            ui,
            "Bind to the data",
            "A new field, or a test such as hull < 20",
            &fields,
            source,
        ) {
            Some(Ok(field)) => self.actions.push(edit::data::bind(ids, path, Some(field))),
            Some(Err(typed)) => {
                let shown = document
                    .placed(&self.first.id)
                    .and_then(|placed| placed.text)
                    .filter(|_| path == "text")
                    .map_or(value, Value::from);
                self.actions.push(
                    edit::data::bind(ids, path, Some(typed.clone())).and(edit::data::ensure(typed, shown)),
                );
            }
            None => {}
        }
    }
}
