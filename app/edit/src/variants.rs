//! A component's variants, and the changes that hold only in a state or a variant.

use quoin_formats::{
    Element, Visibility, When,
    internal::{Condition, Property, if_set, names_variant, no_such, paths_overlap, read_property},
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    Document, EditError,
    difference::tidied,
    draft::{Draft, change_everywhere, change_where},
    names::check_free,
};

/// The states for which anything in a control has changes of its own.
pub fn changed_states<'a>(document: &'a Document, control: &str) -> Vec<&'a str> {
    let outline = document.outline();
    let rows = outline.position(control).map_or(&[][..], |row| &outline.rows()[row..outline.rows()[row].end]);
    let keys =
        rows.iter().filter_map(|row| document.resolved(&row.id)).flat_map(|element| element.when.keys());
    let mut states = Vec::new();
    for condition in keys.flat_map(|key| Condition::all_of(key)) {
        if let Condition::State(name) = condition
            && !states.contains(&name)
        {
            states.push(name);
        }
    }
    states
}

impl Draft<'_> {
    /// The key of `when` that a change to a property belongs under, if any.
    pub(crate) fn conditions_for(&self, id: &str, path: &str) -> Option<String> {
        let varies = Property::containing(path).is_some_and(|(property, _)| property.is_animatable);
        self.before.conditions_of(id).filter(|_| varies)
    }

    /// A value that the element has anyway is not stored.
    pub(crate) fn store_conditional(
        &mut self,
        id: &str,
        conditions: String,
        path: &str,
        value: Value,
    ) -> Result<(), EditError> {
        let outline = self.before.outline();
        let is_plain = |base: &&Element| {
            let mut others =
                base.when.iter().flat_map(|(key, changes)| changes.keys().map(move |own| (key, own)));
            let is_set_elsewhere = others
                .any(|(key, own)| paths_overlap(own, path) && (*key != conditions || own.len() < path.len()));
            !outline.inherits(id) && !is_set_elsewhere
        };
        let base = outline.element(id).filter(is_plain).and_then(|base| match base.bind.get(path) {
            Some(source) => Some(source.as_str().into()),
            None => read_property(base, path).ok().map(tidied),
        });
        // Null would jump to the default, and the default itself can be eased to.
        let default = Property::named(path).filter(|property| property.kind.range().is_some());
        let value = match default {
            Some(property) if value.is_null() && !path.starts_with("font") => property.default_json(),
            _ => tidied(value),
        };
        self.change_own_when(id, |when| {
            let changes = when.entry(conditions).or_default();
            changes.retain(|old, _| old.len() < path.len() || !paths_overlap(old, path));
            if base.as_ref() != Some(&value) {
                changes.insert(path.to_owned(), value);
            }
        })
    }
}

/// Takes away what elements change in the state and the variants on show: one property, or all.
pub(crate) fn reset(draft: &mut Draft<'_>, ids: &[String], only: Option<&str>) -> Result<(), EditError> {
    for id in ids {
        let Some(conditions) = draft.before.conditions_of(id) else { continue };
        draft.change_own_when(id, |when| {
            if let Some(changes) = when.get_mut(&conditions) {
                changes.retain(|path, _| only.is_some_and(|only| !paths_overlap(path, only)));
            }
        })?;
    }
    Ok(())
}

/// Has a new element show only under some conditions.
pub(crate) fn show_only_in(element: &mut Element, conditions: &str) {
    if element.visibility == Visibility::Visible {
        element.visibility = Visibility::Collapsed;
        element.when.entry(conditions.to_owned()).or_default().insert("visibility".into(), "visible".into());
    }
}

/// Whether deleting an element should only hide it, since it also shows outside the state or variant on show.
pub(crate) fn shows_elsewhere(document: &Document, id: &str) -> bool {
    document.conditions_of(id).is_some()
        && document.outline().element(id).is_some_and(|element| element.visibility == Visibility::Visible)
}

pub(crate) fn add(draft: &mut Draft<'_>, variant: String, value: String) -> Result<(), EditError> {
    let values = crate::components::exposes(draft)?.variants.entry(variant).or_default();
    check_free(&value, values.iter().any(|known| names_variant(&value.as_str().into(), known)))?;
    values.push(value);
    Ok(())
}

/// A new name for a variant or for one of its values, or its deletion.
#[derive(Clone, Copy)]
pub(crate) struct Renaming<'a> {
    pub variant: &'a str,
    pub value: Option<&'a str>,
    pub new: Option<&'a str>,
}

pub(crate) fn rename(draft: &mut Draft<'_>, renaming: Renaming<'_>) -> Result<(), EditError> {
    let Renaming { variant, value, new } = renaming;
    let component = draft.component();
    let variants = &mut crate::components::exposes(draft)?.variants;
    let Some(mut values) = variants.remove(variant) else {
        return Err(no_such("variant", variant, variants.keys().map(String::as_str)).into());
    };
    match (value, new) {
        (None, None) => {}
        (None, Some(new)) => {
            check_free(new, variants.contains_key(new))?;
            variants.insert(new.to_owned(), values);
        }
        (Some(value), new) => {
            let unknown = || no_such("value", value, values.iter().map(String::as_str));
            let index = values.iter().position(|known| known == value).ok_or_else(unknown)?;
            if index == 0 && new.is_none() {
                return Err(EditError::DefaultVariant(value.to_owned()));
            }
            values.splice(index..=index, new.map(str::to_owned));
            variants.insert(variant.to_owned(), values);
        }
    }
    if let Some(root) = draft.root() {
        let has_changes = |element: &Element| !element.when.is_empty() || element.instance.is_some();
        change_where(root, &has_changes, &mut |element| renaming.follow_in_changes(element));
    }
    let is_instance =
        |element: &Element| element.instance.as_ref().is_some_and(|own| Some(&*own.of) == component);
    change_everywhere(draft.project(), &is_instance, &mut |element| {
        renaming.follow_in_changes(element);
        renaming.follow_in_choice(element);
    });
    Ok(())
}

impl Renaming<'_> {
    /// The key as it is afterwards, unless it names what is deleted.
    fn followed(self, key: &str) -> Option<String> {
        let conditions = Condition::all_of(key).map(|condition| match (condition, self.value) {
            (Condition::Variant { name, value }, None) if name == self.variant => {
                Some(Condition::Variant { name: self.new?, value })
            }
            (Condition::Variant { name, value }, Some(old))
                if name == self.variant && names_variant(&value.into(), old) =>
            {
                Some(Condition::Variant { name, value: self.new? })
            }
            _ => Some(condition),
        });
        // The editor lists variants in the order of their names, and then the state.
        let mut conditions: Vec<_> = conditions.collect::<Option<_>>()?;
        conditions.sort_by_key(|condition| match *condition {
            Condition::Variant { name, .. } => (false, name),
            Condition::State(_) => (true, ""),
        });
        Some(Condition::key_of(conditions))
    }

    fn follow_in_changes(self, element: &mut Element) {
        let followed = |when: When| -> When {
            when.into_iter().filter_map(|(key, changes)| Some((self.followed(&key)?, changes))).collect()
        };
        if let Some(when) = if_set(&mut element.when) {
            *when = followed(std::mem::take(when));
        }
        let overrides = element.instance.iter_mut().flat_map(|instance| instance.overrides.values_mut());
        for stored in overrides.filter_map(|changes| changes.get_mut("when")) {
            if let Ok(when) = When::deserialize(&*stored) {
                *stored = json!(followed(when));
            }
        }
    }

    fn follow_in_choice(self, instance: &mut Element) {
        let chosen = instance.variant.get(self.variant).cloned();
        match self.value {
            Some(old) if chosen.as_ref().is_some_and(|chosen| names_variant(chosen, old)) => {
                instance.variant.remove(self.variant);
                instance.variant.extend(self.new.map(|new| (self.variant.to_owned(), new.into())));
            }
            Some(_) => {}
            None => {
                instance.variant.remove(self.variant);
                instance.variant.extend(self.new.map(str::to_owned).zip(chosen));
                let source = instance.bind.remove(&format!("variant.{}", self.variant));
                instance.bind.extend(self.new.map(|new| format!("variant.{new}")).zip(source));
            }
        }
    }
}
