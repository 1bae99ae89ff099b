//! Changing one item of a list in the data, at a cost that does not follow the list's length.

use serde::Serialize;
use serde_json::Value;

use crate::{
    data::{DataError, key_of},
    error::Error,
    tree::{ListEdit, key_field},
    ui::Ui,
};

impl Ui {
    /// Puts an item into the list at a path, before the one at `index`. With the list's length, that is at its end.
    pub fn insert_item(&mut self, list: &str, index: usize, item: impl Serialize) -> Result<(), Error> {
        let item =
            serde_json::to_value(item).map_err(|error| Error::invalid_at(format_args!("{list:?}"), error))?;
        if index == 0 && self.data.get(list).is_none_or(Value::is_null) {
            self.set_data(list, Value::Array(Vec::new()))?;
        }
        self.list_to_edit(list, index, 1)?.insert(index, item);
        self.note_list_edit(list, ListEdit::Insert(index), None);
        Ok(())
    }

    /// Adds an item to the end of the list at a path. Where the data has nothing, that starts a list.
    pub fn push_item(&mut self, list: &str, item: impl Serialize) -> Result<(), Error> {
        self.insert_item(list, self.data.get(list).and_then(Value::as_array).map_or(0, Vec::len), item)
    }

    /// Takes an item out of the list at a path, and returns it.
    pub fn remove_item(&mut self, list: &str, index: usize) -> Result<Value, Error> {
        let item = self.list_to_edit(list, index, 0)?.remove(index);
        self.note_list_edit(list, ListEdit::Remove(index), Some(&item));
        Ok(item)
    }

    /// Moves an item of the list at a path, so that its index is `to` afterwards.
    pub fn move_item(&mut self, list: &str, from: usize, to: usize) -> Result<(), Error> {
        let between = &mut self.list_to_edit(list, from.max(to), 0)?[from.min(to)..=from.max(to)];
        if from < to {
            between.rotate_left(1);
        } else {
            between.rotate_right(1);
        }
        self.note_list_edit(list, ListEdit::Move(from, to), None);
        Ok(())
    }

    /// Fails unless `index` is below the list's length with `more` added.
    fn list_to_edit(&mut self, path: &str, index: usize, more: usize) -> Result<&mut Vec<Value>, Error> {
        // The element that shows a list inside an item is known by that item's present index.
        if path.split('.').any(|step| step.parse::<usize>().is_ok()) {
            self.match_rows();
        }
        let items = self.data.list_mut(path).map_err(Error::invalid)?;
        match items.len() {
            length if index < length + more => Ok(items),
            length => {
                Err(Error::invalid(DataError::NoItem { path: path.into(), length, step: index.to_string() }))
            }
        }
    }

    fn note_list_edit(&mut self, path: &str, edit: ListEdit, removed: Option<&Value>) {
        for position in 0..self.tree.listeners.lists.len() {
            let Some(node) = self.tree.resolve(self.tree.listeners.lists[position]) else { continue };
            if self.tree[node].list_mut().is_none_or(|list| list.path != path) {
                continue;
            }
            let key = removed.map(|item| key_of(item, key_field(&self.tree[node].element)));
            if let Some(list) = self.tree[node].list_mut() {
                list.edits.push(edit);
                list.keys.as_mut().zip(key).map(|(known, key)| known.remove(&key));
            }
            self.tree.request_row_matching(node, false);
        }
        if !self.tell_watchers(path, true) {
            self.data.usage.note_set_by_game(path);
        }
    }
}
