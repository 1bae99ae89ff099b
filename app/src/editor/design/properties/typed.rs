//! Controls for values of any type, which are typed as files spell them. Words need no quotes, and `key: play` is
//! a row of strings.csv.

use std::collections::BTreeMap;

use egui::Ui;
use serde_json::Value;

use crate::editor::{
    edit::Edit,
    form::Form,
    widgets::{self, Entry, PairChange, read, spell},
};

impl PairChange {
    pub fn apply<T>(&self, map: &mut BTreeMap<String, T>, read: impl FnOnce(&str) -> T) {
        self.old.iter().for_each(|old| _ = map.remove(old));
        map.extend(self.new.as_ref().map(|(name, typed)| (name.clone(), read(typed))));
    }
}

impl Form<'_> {
    fn value(&self, path: &str) -> Option<Value> {
        self.shared(|element| element.get(path).unwrap_or_default())
    }

    pub fn set(&mut self, path: &str, value: Value) {
        self.actions.push(Edit::property(self.ids(), path, value, None));
    }

    /// An empty field takes the property away, or with `empty` sets it to that.
    pub fn typed_or(&mut self, cell: &mut Ui, path: &str, hint: &str, empty: Value) {
        let value = self.value(path);
        let text = value.as_ref().map(spell).unwrap_or_default();
        if let Some(typed) =
            Entry::new(&text, if value.is_some() { hint } else { "Mixed" }).show(cell).committed
        {
            let value = Some(read(&typed)).filter(|value| !value.is_null()).unwrap_or(empty);
            self.actions.push(Edit::property(self.ids(), path, value, Some(typed)));
        }
        self.link(cell, path, true);
    }

    pub fn typed(&mut self, cell: &mut Ui, path: &str, hint: &str) {
        self.typed_or(cell, path, hint, Value::Null);
    }

    pub fn typed_row(&mut self, ui: &mut Ui, label: &str, path: &str, hint: &str) {
        let [mut cell] = widgets::row(ui, label);
        self.typed(&mut cell, path, hint);
    }

    pub fn flag(&mut self, cell: &mut Ui, label: &str, path: &str) {
        widgets::check(cell, label, self.value(path) == Some(true.into()))
            .into_iter()
            .for_each(|is_on| self.set(path, is_on.into()));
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
        names.for_each(|name| choices.push((name.into(), name)));
        let missing = current.as_ref().filter(|value| !choices.iter().any(|(known, _)| known == *value));
        choices.extend(missing.and_then(|value| Some((value.clone(), value.as_str()?))));
        widgets::dropdown(cell, current.as_ref(), &choices)
            .into_iter()
            .for_each(|value| self.set(path, value));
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
        Entry::new(&words.join(", "), hint)
            .show(cell)
            .committed
            .into_iter()
            .for_each(|typed| self.set(path, list(&typed).into()));
    }
}

pub fn list(typed: &str) -> Vec<String> {
    typed.split(',').map(str::trim).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}
