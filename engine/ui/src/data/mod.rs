//! The data that elements are bound to: one JSON object, and who has read which part of it.

mod reader;
mod rows;
mod unread;

use std::{collections::BTreeSet, sync::Arc};

use quoin_formats::limits;
use serde::Serialize;
use serde_json::{Map, Value};

pub(crate) use self::reader::{NO_SUCH_PATH, Reader, is_path, is_truthy, same_value};
use crate::{
    Error, Ui,
    tree::{Item, NodeId, Stale},
};

pub(crate) struct Store {
    pub root: Value,
    pub watchers: BTreeSet<(Arc<str>, NodeId)>,
    pub usage: unread::Usage,
}

impl Default for Store {
    fn default() -> Self {
        Self { root: Map::new().into(), watchers: BTreeSet::new(), usage: unread::Usage::default() }
    }
}

fn steps(path: &str) -> impl Iterator<Item = &str> {
    path.split('.').filter(|_| !path.is_empty())
}

fn child<'a>(value: &'a Value, step: &str) -> Option<&'a Value> {
    match value {
        Value::Array(items) => items.get(step.parse::<usize>().ok()?),
        other => other.get(step),
    }
}

impl Store {
    pub(crate) fn get(&self, path: &str) -> Option<&Value> {
        steps(path).try_fold(&self.root, child)
    }

    /// The place that a path names. Objects are made on the way, and a list grows by one.
    fn place(&mut self, path: &str) -> Result<&mut Value, String> {
        if steps(path).any(str::is_empty) || steps(path).count() > limits::NESTING || path.starts_with('@') {
            return Err(format!(
                "{path:?} is not a path into the data, such as player.health or items.3.count"
            ));
        }
        steps(path).try_fold(&mut self.root, |value, step| {
            if value.is_null() {
                *value = Map::new().into();
            }
            match value {
                Value::Object(fields) => Ok(fields.entry(step).or_insert(Value::Null)),
                Value::Array(items) => {
                    let index = step.parse::<usize>().ok().filter(|index| *index <= items.len());
                    let index = index
                        .ok_or_else(|| format!("{path:?}: a list of {} has no item {step:?}", items.len()))?;
                    items.resize(items.len().max(index + 1), Value::Null);
                    Ok(&mut items[index])
                }
                other => Err(format!("{path:?}: {other} has no field {step:?}")),
            }
        })
    }

    /// The nodes that have read a path, a part of it, or what holds it.
    fn watchers_of(&self, path: &str) -> Vec<NodeId> {
        let from = |start: &str| self.watchers.range((Arc::from(start), NodeId(0))..);
        let prefix = if path.is_empty() { String::new() } else { format!("{path}.") };
        let inside = from(&prefix).take_while(|(watched, _)| watched.starts_with(&prefix));
        let holders = path.match_indices('.').map(|(at, _)| &path[..at]).chain([path]);
        let around =
            holders.flat_map(|holder| from(holder).take_while(move |(watched, _)| **watched == *holder));
        inside.chain(around).map(|(_, node)| *node).collect()
    }
}

impl Ui {
    /// The value at a path such as `player.health` or `items.3.count`. The empty path is all of the data.
    pub fn data(&self, path: &str) -> Option<&Value> {
        self.store.get(path)
    }

    /// Sets the value at a path, making the objects that lead to it. Only elements that depend on it are touched.
    /// The empty path replaces all of the data, and `@locale` and `@theme` switch those. A path that nothing in the
    /// project knows is set too, and listed by [`Self::problems`].
    pub fn set_data(&mut self, path: &str, value: impl Serialize) -> Result<(), Error> {
        let value =
            serde_json::to_value(value).map_err(|error| Error::Invalid(format!("{path:?}: {error}")))?;
        self.put_data(path, value).inspect(|()| self.store.usage.note_set(path))
    }

    /// Changes the value at a path in place, as when one item is taken out of a long list.
    pub fn edit_data(&mut self, path: &str, edit: impl FnOnce(&mut Value)) -> Result<(), Error> {
        self.change_data(path, edit).inspect(|()| self.store.usage.note_set(path))
    }

    fn change_data(&mut self, path: &str, edit: impl FnOnce(&mut Value)) -> Result<(), Error> {
        edit(self.store.place(path).map_err(Error::Invalid)?);
        self.note_data(path);
        Ok(())
    }

    /// Starts the data afresh from the project's `default` set, with the top fields of an object over it.
    pub fn reset_data(&mut self, over: Value) {
        let default = self.project.sample_data(quoin_formats::Project::DEFAULT_DATA).ok();
        let objects = default
            .into_iter()
            .chain([over])
            .filter_map(|data| if let Value::Object(fields) = data { Some(fields) } else { None });
        self.store.root = Value::Object(objects.flatten().collect());
        self.note_data("");
    }

    pub(crate) fn reader<'a>(&'a self, item: Option<&'a Item>) -> Reader<'a> {
        Reader {
            store: &self.store,
            item,
            locale: self.locale(),
            theme: self.theme().unwrap_or_default(),
            watched: Vec::new(),
        }
    }

    /// Sets a value for the UI itself or a script, whose paths are not the game's mistakes.
    #[doc(hidden)]
    pub fn put_data(&mut self, path: &str, value: Value) -> Result<(), Error> {
        match path {
            "@locale" => self.set_locale(value.as_str().unwrap_or_default()),
            "@theme" => self.set_theme(value.as_str().filter(|name| !name.is_empty())),
            "" if !value.is_object() => Err(Error::Invalid("the whole of the data is an object".into())),
            _ if self.store.get(path) == Some(&value) => Ok(()),
            _ => self.change_data(path, |place| *place = value),
        }
    }

    fn note_data(&mut self, path: &str) {
        self.forget_removed_watchers();
        self.store.watchers_of(path).into_iter().for_each(|node| self.tree.unsettle(node, Stale::Bindings));
    }

    pub(crate) fn forget_removed_watchers(&mut self) {
        self.tree.pending.unwatched.drain(..).for_each(|watcher| _ = self.store.watchers.remove(&watcher));
    }
}
