//! Stores a change to an instance, or to an element inside one, as the least that sets it apart from its component.

use quoin_formats::{Element, Instance, make, paths_overlap};
use quoin_ui::Value;

use super::{Draft, Edit, Outcome};
use crate::editor::document::Document;

/// Fields of which an instance sets single parts, where it replaces the others whole.
const PARTED: [&str; 5] = ["layout", "transform", "font", "widget", "focus"];
/// What says where an instance lies and what it is, and so overrides nothing.
const PLACING: [&str; 9] =
    ["name", "instance", "slot", "exposes", "bind", "layout.x", "layout.y", "layout.anchors", "layout.span"];

/// An element as its instance's overrides name it.
struct Place<'a> {
    owner: &'a Element,
    /// Its id in the component.
    key: String,
    inherited: &'a Element,
    /// The instance, as its component has it.
    component: &'a Element,
}

impl<'a> Place<'a> {
    fn of(document: &'a Document, id: &str) -> Option<Self> {
        let (outline, owner) = (document.outline(), document.outline().owner(id)?);
        let inherited = |id: &str| outline.row(id)?.inherited.as_deref();
        let key = match id.strip_prefix(&owner.id)?.strip_prefix('/') {
            Some(key) => key,
            None => &document.project().components.get(&owner.instance.as_ref()?.of)?.id,
        };
        Some(Self { owner, key: key.to_owned(), inherited: inherited(id)?, component: inherited(&owner.id)? })
    }

    /// The exposed property that stands for this one.
    fn exposed(&self, path: &str) -> Option<&'a String> {
        let mut all = self.component.exposes.properties.iter();
        let is_here =
            |target: &quoin_formats::Target| target.element == self.inherited.id && target.property == path;
        all.find(|(_, targets)| matches!(&targets[..], [only] if is_here(only))).map(|(name, _)| name)
    }

    fn forget(&self, instance: &mut Instance, path: &str) {
        let is_part = |old: &String| old.len() >= path.len() && paths_overlap(old, path);
        self.exposed(path).map(|name| instance.properties.remove(name));
        instance
            .overrides
            .get_mut(&self.key)
            .into_iter()
            .for_each(|changes| changes.retain(|old, _| !is_part(old)));
        instance.overrides.retain(|_, changes| !changes.is_empty());
    }

    fn store(&self, instance: &mut Instance, path: &str, value: Value) {
        match self.exposed(path) {
            Some(name) => instance.properties.insert(name.clone(), value),
            None => instance.overrides.entry(self.key.clone()).or_default().insert(path.to_owned(), value),
        };
    }

    fn inherits(&self, path: &str, value: &Value) -> bool {
        let is_bound = self.inherited.bind.keys().any(|bound| paths_overlap(bound, path));
        !is_bound && self.inherited.get(path).as_ref() == Ok(value)
    }
}

/// The part of an instance's own fields that a property lies in.
fn unit(path: &str) -> &str {
    let steps = if PARTED.contains(&path.split('.').next().unwrap_or(path)) { 1 } else { 0 };
    path.match_indices('.').nth(steps).map_or(path, |(end, _)| &path[..end])
}

fn units(own: &Element) -> Vec<String> {
    let mut units = Vec::new();
    own.differences(&Element::default(), |field| match own.get(field) {
        Ok(Value::Object(parts)) if PARTED.contains(&field) => {
            units.extend(parts.keys().map(|part| format!("{field}.{part}")))
        }
        _ => units.push(field.to_owned()),
    });
    units
}

/// Takes one of those parts away.
fn clear(own: &mut Element, unit: &str) -> Outcome {
    own.unbind(unit);
    let Some((field, part)) = unit.split_once('.') else {
        return own.set(unit, &Value::Null).or_else(|_| own.set(unit, &Element::default().get(unit)?));
    };
    let mut parts = own.get(field)?;
    parts.as_object_mut().map(|parts| parts.shift_remove(part));
    own.set(field, &parts)
}

impl Draft<'_> {
    /// `after` is the element as it is to be seen.
    pub(super) fn override_value(&mut self, id: &str, path: &str, value: Value, after: &Element) -> Outcome {
        let place = Place::of(self.before, id).ok_or("Its component is missing")?;
        let own = self.element(&place.owner.id)?;
        if place.owner.id != id {
            let instance = own.instance.get_or_insert_default();
            place.forget(instance, path);
            let value = after
                .bind
                .get(path)
                .filter(|source| source.starts_with('$'))
                .map_or(value, |token| token.as_str().into());
            (!place.inherits(path, &value)
                && place.inherited.bind.get(path).map(String::as_str)
                    != Some(value.as_str().unwrap_or_default()))
            .then(|| place.store(instance, path, value));
            return Ok(());
        }
        let unit = unit(path);
        own.instance.iter_mut().for_each(|instance| place.forget(instance, unit));
        let (value, is_placing) = (after.get(unit)?, PLACING.contains(&unit));
        if !is_placing
            && place.inherits(unit, &value)
            && !after.bind.keys().any(|bound| paths_overlap(bound, unit))
        {
            return clear(own, unit);
        }
        // A part that files leave out cannot be set, only taken away.
        own.set(unit, &value_at(after, unit)?).or_else(|_| clear(own, unit))?;
        // A default in its own field would let the component's value through.
        if !units(own).iter().any(|set| paths_overlap(set, unit))
            && !place.inherits(unit, &value)
            && unit != "name"
        {
            own.instance
                .iter_mut()
                .for_each(|instance| place.store(instance, unit, value_at(after, unit).unwrap_or_default()));
        }
        Ok(())
    }

    pub(super) fn override_binding(&mut self, id: &str, path: &str, source: Option<String>) -> Outcome {
        let place = Place::of(self.before, id).ok_or("Its component is missing")?;
        let own = self.element(&place.owner.id)?;
        // The instance's own bindings take the exposed properties of what lies inside it.
        if let Some(name) = place.exposed(path).map(String::as_str).or((place.owner.id == id).then_some(path))
        {
            own.bind.remove(name);
            own.bind.extend(
                source
                    .filter(|source| name == path || !source.starts_with('$'))
                    .map(|source| (name.to_owned(), source)),
            );
            return Ok(());
        }
        let (instance, bound) = (own.instance.get_or_insert_default(), format!("bind.{path}"));
        place.forget(instance, &bound);
        if let Some(source) = source.filter(|source| !source.starts_with('$')) {
            place.forget(instance, path);
            (place.inherited.bind.get(path) != Some(&source))
                .then(|| place.store(instance, &bound, source.into()));
        }
        Ok(())
    }
}

/// As `get`, but a field that is absent is null, and not what that implies.
fn value_at(element: &Element, path: &str) -> Result<Value, String> {
    let mut probe = make!(Element { children: Vec::new(), ..element.clone() });
    let mut is_absent = probe.set(path, &Value::Null).is_ok();
    probe.differences(element, |_| is_absent = false);
    if is_absent { Ok(Value::Null) } else { element.get(path) }
}

/// The properties in which an element differs from its component's.
pub fn of(document: &Document, id: &str) -> Vec<String> {
    let Some((place, instance)) = Place::of(document, id)
        .and_then(|place| place.owner.instance.as_deref().map(|instance| (place, instance)))
    else {
        return Vec::new();
    };
    let mut paths: Vec<_> =
        instance.overrides.get(&place.key).into_iter().flat_map(|changes| changes.keys().cloned()).collect();
    let set = instance.properties.keys().filter_map(|name| place.component.exposes.properties.get(name));
    paths.extend(set.flatten().filter(|target| target.element == id).map(|target| target.property.clone()));
    if place.owner.id == id {
        paths.extend(units(place.owner).into_iter().filter(|unit| !PLACING.contains(&unit.as_str())));
    }
    paths
}

/// Gives elements one of their components' values again, or all of them. For an instance, all includes what is inside it.
pub fn reset(ids: &[String], path: Option<String>) -> Edit {
    let ids = ids.to_vec();
    Edit::new("Reset overrides", move |draft| {
        for id in &ids {
            let Some(place) = Place::of(draft.before, id) else { continue };
            let is_meant = |own: &String| {
                path.as_ref().is_none_or(|path| paths_overlap(own.trim_start_matches("bind."), path))
            };
            let paths: Vec<_> = of(draft.before, id).into_iter().filter(is_meant).collect();
            let own = draft.element(&place.owner.id)?;
            for path in &paths {
                own.instance.iter_mut().for_each(|instance| place.forget(instance, path));
                if place.owner.id == *id && units(own).contains(path) {
                    clear(own, path)?;
                }
            }
            if let Some(instance) = own.instance.as_mut().filter(|_| place.owner.id == *id && path.is_none())
            {
                instance.properties.clear();
                instance.overrides.clear();
            }
        }
        Ok(())
    })
}
