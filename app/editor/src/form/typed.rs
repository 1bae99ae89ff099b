//! Controls for values of any type, which are typed as files spell them. Words need no quotes, and `key: play` is
//! a row of strings.csv.

use egui::Ui;
use quoin_edit::{Document, set_value};
use quoin_formats::internal::{Tokens, takes_tokens};
use serde_json::Value;

use super::{Field, Form};
use crate::images::ImagePicker;
use crate::widgets::{self, Entry, read, spell};

impl Form<'_> {
    fn value(&mut self, path: &str) -> Option<Value> {
        let field = Field::from(path);
        Some(self.shared_value(&field, |element| field.value_in(element))?.to_json())
    }

    /// An empty field takes the property away.
    pub fn typed(&mut self, cell: &mut Ui, path: &str, hint: &str) {
        let value = self.value(path);
        let text = value.as_ref().map(spell).unwrap_or_default();
        if let Some(typed) =
            Entry::new(&text, if value.is_some() { hint } else { "Mixed" }).show(cell).committed
        {
            let tokens = Tokens::of(&self.document.project().manifest, None);
            let suits = |value: &Value| set_value(&mut self.first.clone(), path, value, tokens).is_ok();
            // `12` is a number, unless the property takes only words.
            let value = read(&typed);
            let words = Value::from(typed);
            self.set(path, if !suits(&value) && suits(&words) { words } else { value });
        }
        self.link(cell, path, true);
    }

    /// A switch for a property that may hold other values too.
    pub fn flag(&mut self, cell: &mut Ui, label: &str, path: &str) {
        if let Some(is_on) = widgets::check(cell, label, self.value(path) == Some(true.into())) {
            self.set(path, is_on);
        }
        self.link(cell, path, true);
    }

    /// One of some names, or none.
    pub fn choice<'a>(
        &mut self,
        cell: &mut Ui,
        path: &str,
        none: &str,
        names: impl Iterator<Item = &'a str>,
    ) {
        let current = self.value(path);
        let mut choices = vec![(Value::Null, none)];
        choices.extend(names.map(|name| (name.into(), name)));
        if let Some(missing @ Value::String(name)) = &current
            && !choices.iter().any(|(known, _)| known == missing)
        {
            choices.push((missing.clone(), name));
        }
        if let Some(value) = widgets::dropdown(cell, current.as_ref(), &choices) {
            self.set(path, value);
        }
        if self.needs_link(cell) {
            self.link(cell, path, false);
        }
    }

    /// An image or a part of one.
    pub fn image(&mut self, cell: &mut Ui, path: &str, none: &str) {
        let value = self.value(path);
        let current = value.as_ref().map(|value| value.as_str().unwrap_or_default());
        let picker = ImagePicker { project: self.document.project(), other: Some(none), current };
        if let Some(name) = if takes_tokens(path) { picker.show_with_tokens(cell) } else { picker.show(cell) }
        {
            self.set(path, name);
        }
        if self.needs_link(cell) {
            self.link(cell, path, false);
        }
    }

    /// The path of a field or a group in the data.
    pub fn data_path(&mut self, cell: &mut Ui, path: &str, none: &str) {
        let current = self.value(path).unwrap_or_default();
        if let Some(new) =
            data_path(cell, self.document, &self.first.id, current.as_str().unwrap_or_default(), none)
        {
            self.set(path, Some(new).filter(|new| !new.is_empty()));
        }
    }

    /// The id of an element of the open tree.
    pub fn reference(&mut self, cell: &mut Ui, path: &str, none: &str) {
        self.choice(cell, path, none, self.document.outline().rows().iter().map(|row| row.id.as_str()));
    }

    /// Words with commas between them.
    pub fn words(&mut self, cell: &mut Ui, path: &str, hint: &str) {
        let words = self
            .value(path)
            .and_then(|list| serde_json::from_value::<Vec<String>>(list).ok())
            .unwrap_or_default();
        if let Some(typed) = Entry::new(&words.join(", "), hint).show(cell).committed {
            self.set(path, list(&typed));
        }
    }
}

/// A path into the data, typed or picked from those that an element can reach.
pub fn data_path(cell: &mut Ui, document: &Document, id: &str, current: &str, hint: &str) -> Option<String> {
    let (mut entry, mut list) = widgets::split(cell, crate::theme::ROW);
    let typed = Entry::new(current, hint).show(&mut entry).committed.map(|typed| typed.trim().to_owned());
    let choices = || {
        let mut paths = Vec::new();
        for (path, _) in
            quoin_edit::data::fields(document, id).into_iter().filter(|(path, _)| !path.ends_with(".length"))
        {
            let groups = path.match_indices('.').map(|(dot, _)| &path[..dot]);
            let new: Vec<_> = groups
                .chain([path.as_str()])
                .filter(|path| !paths.iter().any(|known| known == path))
                .map(str::to_owned)
                .collect();
            paths.extend(new);
        }
        paths.extend(["@locale", "@theme"].map(str::to_owned));
        paths.into_iter().map(|path| (path.clone(), path)).collect()
    };
    let picker = widgets::Picker { name: "Choose a field", ..Default::default() };
    picker.show(&mut list, Some(&current.to_owned()), choices, |_, _, _| {}).or(typed)
}

pub fn list(typed: &str) -> Vec<String> {
    typed.split(',').map(str::trim).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}
