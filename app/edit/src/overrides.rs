//! Stores a change to an instance, or to an element inside one, as the least that sets it apart from its component.

use quoin_formats::{
    Element, Instance, Target, When,
    internal::{Condition, Property, PropertyPath, paths_overlap, set_property, unbind},
};
use serde::Deserialize;
use serde_json::Value;

use crate::{Document, EditError, difference::stored, draft::Draft};

/// Fields of which an instance sets single parts, where it replaces the others whole.
const PARTED: [&str; 5] = ["layout", "transform", "font", "widget", "focus"];
/// What says where an instance lies and what it is, and so overrides nothing.
const PLACING: [&str; 10] = [
    "variant",
    "name",
    "instance",
    "slot",
    "exposes",
    "bind",
    "layout.x",
    "layout.y",
    "layout.anchors",
    "layout.span",
];

/// An element as its instance's overrides name it.
struct Place<'a> {
    /// The instance, as the tree's file has it.
    owner: &'a Element,
    /// The element's id in the component.
    key: String,
    /// The element, as the component has it.
    inherited: &'a Element,
    /// The instance, as the component has it.
    component: &'a Element,
}

impl<'a> Place<'a> {
    fn of(document: &'a Document, id: &str) -> Option<Self> {
        let outline = document.outline();
        let owner = outline.owner(id)?;
        let inherited = |id: &str| outline.row(id)?.inherited.as_deref();
        let key = match id.strip_prefix(&owner.id)?.strip_prefix('/') {
            Some(key) => key,
            None => &document.project().components.get(&owner.instance.as_ref()?.of)?.id,
        };
        Some(Self { owner, key: key.to_owned(), inherited: inherited(id)?, component: inherited(&owner.id)? })
    }

    /// The exposed property that stands for this one alone.
    fn exposed(&self, path: &str) -> Option<&'a String> {
        let is_here = |target: &Target| target.element == self.inherited.id && target.property == path;
        let mut all = self.component.exposes.properties.iter();
        all.find(|(_, targets)| matches!(&targets[..], [only] if is_here(only))).map(|(name, _)| name)
    }

    /// Removes what an instance stores for a property, and for all inside it.
    fn forget(&self, instance: &mut Instance, path: &str) {
        if let Some(name) = self.exposed(path) {
            instance.properties.remove(name);
        }
        if let Some(changes) = instance.overrides.get_mut(&self.key) {
            changes.retain(|old, _| old.len() < path.len() || !paths_overlap(old, path));
        }
        instance.overrides.retain(|_, changes| !changes.is_empty());
    }

    fn store(&self, instance: &mut Instance, path: &str, value: Value) {
        match self.exposed(path) {
            Some(name) => instance.properties.insert(name.clone(), value),
            None => instance.overrides.entry(self.key.clone()).or_default().insert(path.to_owned(), value),
        };
    }

    /// Whether the component gives a property this value, or this token.
    fn inherits(&self, path: &str, value: &Value) -> bool {
        // An override also keeps the variants from changing it.
        let mut of_variants = self.inherited.when.iter().filter(|(key, _)| Condition::are_all_variants(key));
        if of_variants.any(|(_, changes)| changes.keys().any(|changed| paths_overlap(changed, path))) {
            return false;
        }
        if self.inherited.bind.keys().any(|bound| paths_overlap(bound, path)) {
            return self
                .inherited
                .bind
                .get(path)
                .is_some_and(|source| source.starts_with('$') && value == source);
        }
        let mut trial = Element::default();
        let Ok(path) = PropertyPath::parse(path) else { return false };
        path.property().top().copy(self.inherited, &mut trial);
        path.write(&mut trial, &path.value_from_json(value)) == Ok(false)
    }
}

/// The part of an instance's own fields that a property lies in, and that is set or inherited as one.
fn part_holding(property: &'static Property) -> &'static Property {
    match property.parent() {
        Some(parent) if !PARTED.contains(&parent.path) => part_holding(parent),
        _ => property,
    }
}

/// Those parts that an instance's own fields set.
fn own_parts(own: &Element) -> impl Iterator<Item = &'static Property> {
    let parts = Property::all().iter().filter(|property| part_holding(property) == *property);
    parts.filter(|part| !PARTED.contains(&part.path) && part.is_set(own))
}

/// Takes one of those parts away.
fn clear(own: &mut Element, part: &Property) {
    unbind(own, part.path);
    part.copy(&Element::default(), own);
}

impl<'a> Draft<'a> {
    fn place(&self, id: &str) -> Result<Place<'a>, EditError> {
        Place::of(self.before, id).ok_or_else(|| EditError::BrokenComponent(id.to_owned()))
    }

    /// Changes the `when` that the tree's file has for an element. That of an instance adds to its component's.
    pub(crate) fn change_own_when(
        &mut self,
        id: &str,
        change: impl FnOnce(&mut When),
    ) -> Result<(), EditError> {
        let change = |when: &mut When| {
            change(when);
            when.retain(|_, changes| !changes.is_empty());
        };
        if !self.before.outline().is_inner(id) {
            change(&mut self.element(id)?.when);
            return Ok(());
        }
        let place = self.place(id)?;
        let instance = self.element(&place.owner.id)?.instance.get_or_insert_default();
        let stored = instance.overrides.get(&place.key).and_then(|changes| changes.get("when"));
        let mut when = stored.and_then(|stored| When::deserialize(stored).ok()).unwrap_or_default();
        change(&mut when);
        place.forget(instance, "when");
        if !when.is_empty() {
            place.store(instance, "when", serde_json::json!(when));
        }
        Ok(())
    }

    /// `after` is the element as it is to be seen.
    pub(crate) fn override_value(
        &mut self,
        id: &str,
        path: &str,
        value: Value,
        after: &Element,
    ) -> Result<(), EditError> {
        let place = self.place(id)?;
        let own = self.element(&place.owner.id)?;
        if place.owner.id == id {
            let property = PropertyPath::parse(path).map_err(EditError::at(path))?.property();
            let parts: Vec<_> = match PARTED.contains(&property.path) {
                true => property.children().collect(),
                false => vec![part_holding(property)],
            };
            return parts.into_iter().try_for_each(|part| set_own_part(own, &place, part, after));
        }
        let instance = own.instance.get_or_insert_default();
        place.forget(instance, path);
        let value = match after.bind.get(path) {
            Some(token) if token.starts_with('$') => token.as_str().into(),
            _ => value,
        };
        if !place.inherits(path, &value) {
            place.store(instance, path, value);
        }
        Ok(())
    }

    pub(crate) fn override_binding(
        &mut self,
        id: &str,
        path: &str,
        source: Option<String>,
    ) -> Result<(), EditError> {
        let place = self.place(id)?;
        let own = self.element(&place.owner.id)?;
        let is_token = source.as_ref().is_some_and(|source| source.starts_with('$'));
        // The instance's own bindings take the exposed properties of what lies inside it.
        let own_key = place.exposed(path).map(String::as_str).or((place.owner.id == id).then_some(path));
        if let Some(key) = own_key {
            match source {
                Some(source) if key == path || !is_token => own.bind.insert(key.to_owned(), source),
                _ => own.bind.remove(key),
            };
            return Ok(());
        }
        let instance = own.instance.get_or_insert_default();
        let bound = format!("bind.{path}");
        place.forget(instance, &bound);
        // A token has been stored as the value.
        if let (Some(source), false) = (source, is_token) {
            place.forget(instance, path);
            if place.inherited.bind.get(path) != Some(&source) {
                place.store(instance, &bound, source.into());
            }
        }
        Ok(())
    }
}

/// Gives an instance itself what `after` has for one part of its fields.
fn set_own_part(
    own: &mut Element,
    place: &Place<'_>,
    part: &'static Property,
    after: &Element,
) -> Result<(), EditError> {
    if let Some(instance) = &mut own.instance {
        place.forget(instance, part.path);
    }
    let value = stored(after, part);
    let is_inherited = place.inherits(part.path, &value);
    let is_bound = after.bind.keys().any(|bound| paths_overlap(bound, part.path));
    if is_inherited && !is_bound && !PLACING.contains(&part.path) {
        clear(own, part);
        return Ok(());
    }
    set_property(own, part.path, &value).map_err(EditError::at(part.path))?;
    // A default in its own field would let the component's value through.
    if !part.is_set(own)
        && !is_inherited
        && part.path != "name"
        && let Some(instance) = &mut own.instance
    {
        place.store(instance, part.path, value);
    }
    Ok(())
}

/// The properties in which an element differs from its component's.
pub fn of(document: &Document, id: &str) -> Vec<String> {
    let Some(place) = Place::of(document, id) else { return Vec::new() };
    let Some(instance) = &place.owner.instance else { return Vec::new() };
    let mut paths: Vec<_> =
        instance.overrides.get(&place.key).into_iter().flat_map(|changes| changes.keys().cloned()).collect();
    let targets = instance.properties.keys().filter_map(|name| place.component.exposes.properties.get(name));
    paths.extend(
        targets.flatten().filter(|target| target.element == id).map(|target| target.property.clone()),
    );
    if place.owner.id == id {
        let parts = own_parts(place.owner).filter(|part| !PLACING.contains(&part.path));
        paths.extend(parts.map(|part| part.path.to_owned()));
    }
    paths
}

/// For an instance, all properties include those of what is inside it.
pub(crate) fn reset(draft: &mut Draft<'_>, ids: &[String], only: Option<&str>) -> Result<(), EditError> {
    let is_meant =
        |path: &String| only.is_none_or(|only| paths_overlap(path.trim_start_matches("bind."), only));
    for id in ids {
        let Some(place) = Place::of(draft.before, id) else { continue };
        let is_instance = place.owner.id == *id;
        let paths = of(draft.before, id);
        let own = draft.element(&place.owner.id)?;
        for path in paths.into_iter().filter(is_meant) {
            place.forget(own.instance.get_or_insert_default(), &path);
            let part = own_parts(own).find(|part| is_instance && part.path == path);
            if let Some(part) = part {
                clear(own, part);
            }
        }
        if let (Some(instance), true, None) = (&mut own.instance, is_instance, only) {
            instance.properties.clear();
            instance.overrides.clear();
        }
    }
    Ok(())
}
