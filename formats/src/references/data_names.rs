//! Finds the names that the data gives. With `"bind": { "style": "item.rarity" }`, the `rarity` of each item in the
//! data is the name of a style, and so is what an action sets there.

use serde_json::Value;

use super::{NameKind, visitor::exposed_property};
use crate::{
    Action, Element, Project,
    property::{Property, ValueKind},
};

/// Is shown a name, and may answer with another.
type Rename<'a> = dyn FnMut(NameKind, &str) -> Option<String> + 'a;

/// The paths into the data that some property reads a name from.
pub(super) struct DataNames<'a>(Vec<(&'a str, NameKind)>);

impl<'a> DataNames<'a> {
    pub(super) fn of(project: &'a Project) -> Self {
        let mut paths = Vec::new();
        for element in project.elements() {
            for (key, source) in element.bind.iter() {
                let property = match &element.instance {
                    Some(instance) => exposed_property(project, &instance.of, key),
                    None => key,
                };
                let Some(kind) = kind_named_by(property) else { continue };
                let placeholder = source.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
                let entry = (placeholder.unwrap_or(source).trim(), kind);
                if !paths.contains(&entry) {
                    paths.push(entry);
                }
            }
        }
        Self(paths)
    }

    /// A copy of a set of data, if `rename` replaced a name in it.
    pub(super) fn in_data(&self, set: &Value, rename: &mut Rename<'_>) -> Option<Value> {
        self.in_value("", set, rename)
    }

    /// The same for the values that an element's actions set.
    pub(super) fn in_actions(&self, element: &Element, rename: &mut Rename<'_>) -> Option<Element> {
        let mut copy = None;
        for (trigger, actions) in element.on.iter() {
            for (index, action) in actions.iter().enumerate() {
                if let Action::Set { path, value } = action
                    && let Some(value) = self.in_value(path, value, rename)
                    && let Some(actions) = copy.get_or_insert_with(|| element.clone()).on.get_mut(trigger)
                {
                    actions[index] = Action::Set { path: path.clone(), value };
                }
            }
        }
        copy
    }

    fn in_value(&self, path: &str, value: &Value, rename: &mut Rename<'_>) -> Option<Value> {
        if self.0.is_empty() {
            return None;
        }
        let mut copy = value.clone();
        self.visit(path, &mut copy, rename);
        (copy != *value).then_some(copy)
    }

    fn visit(&self, path: &str, value: &mut Value, rename: &mut Rename<'_>) {
        match value {
            Value::Object(fields) => {
                for (name, field) in fields {
                    self.visit(format!("{path}.{name}").trim_start_matches('.'), field, rename);
                }
            }
            Value::Array(items) => {
                for (index, item) in items.iter_mut().enumerate() {
                    self.visit(&format!("{path}.{index}"), item, rename);
                }
            }
            Value::String(name) if !name.is_empty() => {
                for (_, kind) in self.0.iter().filter(|(source, _)| may_read(source, path)) {
                    if let Some(new) = rename(*kind, name) {
                        *name = new;
                    }
                }
            }
            _ => {}
        }
    }
}

/// The path of an image is known for one wherever it stands, so images are left out.
fn kind_named_by(property: &str) -> Option<NameKind> {
    let (property, rest) = Property::containing(property)?;
    match (property.kind, rest) {
        (ValueKind::Reference(kind), "") if kind != NameKind::Image => Some(kind),
        (ValueKind::Message, "key") => Some(NameKind::String),
        _ => None,
    }
}

/// Whether a binding may read the value at a path. `item` stands for an item of any list.
fn may_read(source: &str, path: &str) -> bool {
    let list_item = source.strip_prefix("item").and_then(|inside| path.strip_suffix(inside));
    let last_step = list_item.and_then(|item| item.rsplit('.').next());
    source == path || last_step.is_some_and(|step| step.parse::<usize>().is_ok())
}
