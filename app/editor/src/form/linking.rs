//! Gives each field of an element its menu: tokens, data, overrides, keys, and what a component exposes.

use egui::Ui;
use quoin_edit::{Edit, animations};
use quoin_formats::{
    Element,
    internal::{Property, ValueKind, number_value, paths_overlap, takes_tokens},
};
use quoin_ui::Value;

use super::{Form, Formula, Subject};
use crate::{
    action::Actions,
    links::{self, Link},
    text_style,
    values::Named,
    widgets::{self, icon},
};

impl Form<'_> {
    /// Whether a control's menu and marks could be seen. Those of a plain field that nobody looks at cannot.
    pub(super) fn needs_link(&self, cell: &Ui) -> bool {
        let is_plain = self.first.bind.is_empty()
            && self.overridden.is_empty()
            && self.document.playhead().is_none()
            && self.document.variation().is_base();
        !is_plain
            || cell.rect_contains_pointer(cell.max_rect())
            || egui::Popup::is_any_open(cell)
            || cell.has_accesskit_node(egui::accesskit_root_id())
    }

    /// The value as it is seen, which for text may come from a style.
    fn seen_value(&self, path: &str) -> Value {
        let value = match path {
            "font.size" => text_style::look(self.document, self.first).size.into(),
            "color" => serde_json::json!(text_style::look(self.document, self.first).color),
            "layout.width" | "layout.height"
                if !self.first.get(path).is_ok_and(|length| length.is_number()) =>
            {
                self.document
                    .placed(&self.first.id)
                    .map_or(0.0, |placed| placed.rect.size[usize::from(path == "layout.height")].round())
                    .into()
            }
            "visible" => true.into(),
            "text"
                if let Some(text) = self.document.placed(&self.first.id).and_then(|placed| placed.text) =>
            {
                text.into()
            }
            _ if let Some(name) = path.strip_prefix("variant.") => {
                let offered = self
                    .document
                    .resolved(&self.first.id)
                    .and_then(|seen| seen.exposes.variants.get(name)?.first());
                self.first.variant.get(name).cloned().unwrap_or(serde_json::json!(offered))
            }
            "items" => Value::Array(Vec::new()),
            _ => self.first.get(path).unwrap_or_default(),
        };
        value.as_f64().map_or(value, |number| number_value(number as f32))
    }

    /// Puts the menu of a property over the control that fills `cell`.
    pub fn link(&mut self, cell: &mut Ui, path: &str, has_button: bool) {
        match self.subject {
            Subject::Selection if !path.starts_with("bind.") => {}
            Subject::TextStyle(_) if takes_tokens(path) => return self.token_link(cell, path, has_button),
            _ => return,
        }
        let document = self.document;
        let first = self.first;
        let bound = first
            .bind
            .get_key_value(path)
            .or_else(|| first.bind.get_key_value("visible").filter(|_| path == "visibility"));
        let bound = bound.filter(|(path, source)| {
            self.shared(|element| element.bind.get(*path) == Some(*source)) == Some(true)
                || self.ids().len() == 1
        });
        let value = bound.map(|_| self.seen_value(path));
        let is_moved = |(playhead, animation): (&quoin_edit::Playhead, &quoin_formats::Animation)| {
            animation.tracks.iter().any(|track| animations::is_for(track, &playhead.owner, &first.id, path))
        };
        let link = Link {
            source: bound.map(|(_, source)| source.as_str()),
            value: value.as_ref(),
            is_overridden: match document.conditions_of(&first.id) {
                Some(_) => document
                    .changes_on_show(&first.id)
                    .is_some_and(|changes| changes.keys().any(|own| paths_overlap(own, path))),
                None => {
                    self.overridden.iter().any(|own| paths_overlap(own.trim_start_matches("bind."), path))
                }
            },
            opens: self.opens.take_if(|opened| opened == path).is_some(),
            is_animated: document.playhead().is_some_and(is_moved),
            has_button,
        };
        link.show(cell, |ui| self.menu(ui, path, &link));
    }

    /// A text style's fields can follow tokens, and nothing else.
    fn token_link(&mut self, cell: &mut Ui, path: &str, has_button: bool) {
        let (value, source) = (self.seen_value(path), self.first.bind.get(path).map(String::as_str));
        if self.can_be_token(&value) {
            let link = Link { source, value: Some(&value), has_button, ..Link::default() };
            link.show(cell, |ui| self.token_menu(ui, &value, source, |value| vec![(path, value)]));
        }
    }

    /// Over the font's list. `named` is the face that shows, which is detached as the text's own.
    pub fn typeface_link(&mut self, cell: &mut Ui, named: &Value) {
        let source = self.first.bind.get("font.typeface").map(String::as_str);
        if matches!(self.subject, Subject::Copy(_)) || named.is_null() {
            return;
        }
        let values = |value: Value| match serde_json::from_value(value.clone()) {
            Ok(own) => text_style::face_properties(&own, Value::Null).into(),
            Err(_) => text_style::face_properties(&Default::default(), value).into(),
        };
        Link { source, value: Some(named), ..Link::default() }
            .show(cell, |ui| self.token_menu(ui, named, source, values));
    }

    fn can_be_token(&self, value: &Value) -> bool {
        value.is_number()
            || widgets::color_of(value).is_some()
            || Named::of(self.document.project(), value) == Some(Named::Image)
    }

    /// `values` gives the properties to set for a token or a plain value.
    fn token_menu<'p>(
        &mut self,
        ui: &mut Ui,
        value: &Value,
        source: Option<&str>,
        values: impl Fn(Value) -> Vec<(&'p str, Value)>,
    ) {
        let mut actions = Actions::default();
        links::token_menu(ui, self.document, value, source, &mut actions, |chosen| self.edit(values(chosen)));
        self.actions.extend(actions.take());
    }

    fn menu(&mut self, ui: &mut Ui, path: &str, link: &Link<'_>) {
        let document = self.document;
        let (target, property) = (self.target(), Some(path.to_owned()));
        match document.conditions_of(&self.first.id) {
            _ if !link.is_overridden => {}
            Some(conditions) if links::item(ui, icon::RESET, &format!("Reset in {conditions}")) => {
                self.actions.push(Edit::ResetChanges { target, property });
            }
            None if links::item(ui, icon::RESET, "Reset override") => {
                self.actions.push(Edit::ResetOverrides { target, property })
            }
            _ => {}
        }
        if self.can_reset(path) && links::item(ui, icon::RESET, "Reset") {
            self.set(path, Value::Null);
        }
        // A list's items are no property, and can only be bound.
        let is_property = Property::containing(path).is_some();
        if is_property && document.is_component() {
            self.exposure(ui, path);
        }
        if is_property
            && document.playhead().is_some()
            && links::item(ui, icon::KEY, "Add a key at the playhead")
        {
            self.actions.push(Edit::AddKey { target: self.target(), property: path.to_owned() });
        }
        let value = self.seen_value(path);
        let source = link.source.filter(|source| !source.starts_with('$'));
        self.data_menu(ui, if path == "visibility" { "visible" } else { path }, source);
        if takes_tokens(path) && self.can_be_token(&value) {
            self.token_menu(ui, &value, link.source, |value| vec![(path, value)]);
        }
    }

    /// Whether a property is the element's own, and has a default to go back to. An instance's goes back to its
    /// component's, and while recording a change is a key.
    fn can_reset(&self, path: &str) -> bool {
        let Some(property) = Property::named(path) else { return false };
        let is_plain =
            |id: &String| self.document.outline().owner(id).is_some_and(|owner| owner.instance.is_none());
        let has_default = property.is_optional() || property.has_holder_in(&Element::default());
        has_default
            && property.is_set(self.first)
            && self.document.playhead().is_none()
            && self.document.variation().is_base()
            && self.ids().iter().all(is_plain)
    }

    fn exposure(&mut self, ui: &mut Ui, path: &str) {
        let Some(root) = self.document.outline().root() else { return };
        let tree = self.document.scope().tree;
        let is_here =
            |target: &quoin_formats::Target| target.element == self.first.id && target.property == path;
        match root.exposes.properties.iter().find(|(_, targets)| targets.iter().any(is_here)) {
            Some((name, _)) if links::item(ui, icon::COMPONENT, &format!("Stop exposing {name}")) => {
                self.actions.push(Edit::RenameExposed { tree, old: name.clone(), new: None });
            }
            None if links::item(ui, icon::COMPONENT, "Expose to instances") => {
                self.actions.push(Edit::Expose {
                    tree,
                    element: self.first.id.clone(),
                    property: path.to_owned(),
                });
            }
            _ => {}
        }
    }

    fn data_menu(&mut self, ui: &mut Ui, key: &str, source: Option<&str>) {
        let value = self.seen_value(key);
        let is_text = Property::named(key).is_some_and(|property| property.kind == ValueKind::Message);
        let formula =
            Formula { document: self.document, element: &self.first.id, source, value: &value, is_text };
        let edit = formula.edit(ui, key);
        self.actions.extend(edit);
    }
}
