//! Reading and setting the data that elements are bound to.

use quoin_formats::Project;
use serde::Serialize;
use serde_json::Value;

use crate::{data::Watcher, error::Error, tree::Unresolved, ui::Ui};

impl Ui {
    /// The value at a path such as `player.health` or `items.3.count`. The empty path is all of the data.
    pub fn data(&self, path: &str) -> Option<&Value> {
        self.data.get(path)
    }

    /// Sets the value at a path, making the objects that lead to it. Only elements that depend on it are touched.
    /// The empty path replaces all of the data, and `@locale`, `@theme`, `@scale` and `@reduced_motion` switch those. A path that nothing in the
    /// project knows is set too, and listed by [`Self::problems`].
    pub fn set_data(&mut self, path: &str, value: impl Serialize) -> Result<(), Error> {
        let value = serde_json::to_value(value)
            .map_err(|error| Error::invalid_at(format_args!("{path:?}"), error))?;
        let is_read = self.put_data(path, value)?;
        if !is_read {
            self.data.usage.note_set_by_game(path);
        }
        Ok(())
    }

    /// Changes the value at a path in place, as when one item is taken out of a long list.
    pub fn edit_data(&mut self, path: &str, edit: impl FnOnce(&mut Value)) -> Result<(), Error> {
        edit(self.data.make_place(path).map_err(Error::invalid)?);
        self.note_data_change(path);
        self.data.usage.note_set_by_game(path);
        Ok(())
    }

    /// Starts the data afresh from the project's `default` set, with the top fields of an object over it.
    pub fn reset_data(&mut self, over: Value) {
        let mut fields = match self.content.project.sample_data(Project::DEFAULT_DATA) {
            Ok(Value::Object(fields)) => fields,
            _ => serde_json::Map::new(),
        };
        if let Value::Object(over) = over {
            fields.extend(over);
        }
        self.data.root = Value::Object(fields);
        self.note_data_change("");
    }

    /// Sets a value for the UI itself or a script, whose paths are not the game's mistakes. Returns whether that was
    /// a change to something that an element reads.
    pub(crate) fn put_data(&mut self, path: &str, value: Value) -> Result<bool, Error> {
        match path {
            "@locale" => self.set_locale(value.as_str().unwrap_or_default())?,
            "@theme" => self.set_theme(value.as_str().filter(|name| !name.is_empty()))?,
            _ if path.starts_with('@') && self.data.settings.contains_key(path) => {
                self.change_setting(path, &value)?
            }
            "" if !value.is_object() => return Err(Error::invalid("the whole of the data is an object")),
            _ => {
                return Ok(self.data.set(path, value).map_err(Error::invalid)? && self.note_data_change(path));
            }
        }
        Ok(false)
    }

    /// Marks the elements that have read a path, and returns whether there are any.
    pub(super) fn note_data_change(&mut self, path: &str) -> bool {
        self.tell_watchers(path, false)
    }

    /// With `is_list_edit`, the path is that of a list whose rows already know what has happened to it.
    pub(super) fn tell_watchers(&mut self, path: &str, is_list_edit: bool) -> bool {
        let mut is_read = false;
        self.data.watchers.for_each(path, |watcher| {
            let (element, unresolved) = match watcher {
                Watcher::Values(element) => (element, Unresolved::VALUES),
                Watcher::Text(element) => (element, Unresolved::TEXT),
            };
            if let Some(node) = self.tree.resolve(element) {
                self.tree.mark_unresolved(node, unresolved);
                is_read = true;
                if let Some(list) = self.tree[node].list_mut() {
                    // A change to a field of an item brings no new item.
                    let inside = path
                        .strip_prefix(list.path.as_str())
                        .filter(|rest| rest.is_empty() || rest.starts_with('.'));
                    let is_replaced = inside.is_none_or(|rest| {
                        rest.matches('.').count() < 2 && !(is_list_edit && rest.is_empty())
                    });
                    self.tree.request_row_matching(node, is_replaced);
                }
            }
        });
        is_read
    }
}
