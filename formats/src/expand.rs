//! Turns instances into plain elements. An element inside an instance gets the id `instance/child`.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::Arc,
};

use serde_json::Value;

use crate::{
    Element, Instance, Project,
    internal::{NoSuch, no_such},
    limits,
    model::{extend_when, keep_over_variants},
    property::{Property, PropertyError, bound_path, set_property, unbind},
    references::with_ids_renamed,
    swap::{SWAP, swaps, with_swaps},
    tokens::{Tokens, assign},
};

/// Fields of which an instance replaces only the parts that it sets.
const MERGED: &[&str] = &[
    "variant",
    "layout",
    "transform",
    "follow",
    "pointer",
    "font",
    "widget",
    "focus",
    "drag",
    "access",
    "motion",
    "on",
    "animations",
    "data",
];

/// What an instance asks for, and cannot have.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ExpandError {
    /// There is no such component, exposed property or element.
    #[error(transparent)]
    Unknown(#[from] NoSuch),
    /// The components of these names hold one another.
    #[error("components hold one another without end: {}", .0.join(" -> "))]
    Endless(Vec<String>),
    /// The components of these names lie too deep in one another.
    #[error("components hold one another past the limit of {} levels: {}", limits::NESTING, .0.join(" -> "))]
    TooDeep(Vec<String>),
    /// Written out, the tree would pass a limit.
    #[error("its components come to {count} {what} or more; the limit is {limit}")]
    TooLarge {
        /// What was counted.
        what: &'static str,
        /// The count so far.
        count: u64,
        /// The most that is allowed.
        limit: u64,
    },
    /// A component has an element with the id of one that it inherits.
    #[error("it inherits an element with the same id")]
    RepeatedId,
    /// Something is wrong in the component of this name, at the element with this id.
    #[error("in components/{0}.json, element {1:?}: {2}")]
    InComponent(String, String, Box<Self>),
    /// The exposed property of this name cannot be set.
    #[error("its property {0:?} has no effect: {1}")]
    Exposed(String, Box<Self>),
    /// The element with this id cannot be changed.
    #[error("its override of {0:?} is kept but has no effect: {1}")]
    Override(String, Box<Self>),
    /// The exposed property of this name cannot be bound.
    #[error("its binding of {0:?} has no effect: {1}")]
    Binding(String, Box<Self>),
    /// The child with this id names a slot that is not there.
    #[error("{0:?} goes at its end: {1}")]
    Slot(String, NoSuch),
    /// The property at this path cannot take a value.
    #[error("{0}: {1}")]
    Property(String, PropertyError),
}

/// A tree with no instances left.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Expanded {
    /// Its root. What held no instance is shared with the tree that it came from.
    pub root: Arc<Element>,
    /// What could not be done, each with the id of the instance that asked for it.
    pub errors: Vec<(String, ExpandError)>,
}

/// Expands trees, and keeps what it can for the next time.
#[derive(Default)]
pub struct Expander {
    project: Project,
    /// By the name, and by the components that are swapped in for the elements of some ids.
    components: HashMap<(String, Vec<(String, String)>), Expanded>,
    measures: HashMap<String, Measure>,
    /// By the address of the instance, which is kept so that the address stays its own.
    instances: HashMap<usize, (Arc<Element>, Expanded)>,
    /// The last tree that held no instance. What an edited copy shares with it need not be searched.
    plain: Option<Arc<Element>>,
}

impl Expander {
    /// Replaces each instance in a tree. One that cannot be expanded keeps its `instance`, and is listed.
    pub fn expand(&mut self, project: &Project, root: &Arc<Element>) -> Expanded {
        let same_components = self.project.components.keys().eq(project.components.keys())
            && self
                .project
                .components
                .values()
                .zip(project.components.values())
                .all(|(a, b)| Arc::ptr_eq(a, b));
        if !same_components || !Arc::ptr_eq(&self.project.manifest, &project.manifest) {
            let (components, manifest) = (project.components.clone(), project.manifest.clone());
            *self =
                Self { project: Project { components, manifest, ..Project::default() }, ..Self::default() };
        }
        self.instances.retain(|_, (source, _)| Arc::strong_count(source) > 1);
        let mut errors = Vec::new();
        if !holds_instance(root, self.plain.as_ref()) {
            self.plain = Some(root.clone());
            return Expanded { root: root.clone(), errors };
        }
        let expanded = self.measure(root, 1, &mut Vec::new()).and_then(|_| {
            let expanded = self.element(root, &mut errors);
            // What goes into a slot lies deeper than it does in its file.
            Measure::deep(levels(&expanded)).within_limits().map(|_| expanded)
        });
        match expanded {
            Ok(root) => Expanded { root, errors },
            Err(cause) => Expanded { root: root.clone(), errors: vec![(root.id.clone(), cause)] },
        }
    }

    /// A component with all that it inherits and holds.
    pub fn component(&mut self, project: &Project, name: &str) -> Option<Expanded> {
        self.component_of(project, &Instance::of(name))
    }

    /// The same for an instance's component, holding the components that the instance swaps in.
    pub fn component_of(&mut self, project: &Project, instance: &Instance) -> Option<Expanded> {
        let name = &instance.of;
        let probe = Element { instance: Some(Box::new(instance.clone())), ..Element::new(name) };
        let probe = Arc::new(probe);
        let Expanded { root, errors } = self.expand(project, &probe);
        let source = project.components.get(name)?;
        if Arc::ptr_eq(&root, &probe) {
            return Some(Expanded { root: source.clone(), errors });
        }
        self.whole_component(instance)
    }

    /// Counts before anything is copied, since a few small files can multiply into billions of elements.
    fn measure(
        &mut self,
        element: &Element,
        depth: usize,
        open: &mut Vec<String>,
    ) -> Result<Measure, ExpandError> {
        Measure::deep(depth).within_limits()?;
        let mut whole = Measure { count: 1, ..Measure::deep(1) };
        if let Some(instance) = &element.instance {
            whole = self.measure_component(&instance.of, depth, open)?.unwrap_or(whole);
            // What a swap takes out is counted too, which errs on the safe side.
            for (_, name) in swaps(instance) {
                let added = self.measure_component(name, depth, open)?.unwrap_or(Measure::deep(0));
                whole.count += added.count;
                whole.bytes += added.bytes;
                whole.within_limits()?;
            }
            // Its id goes before that of each element inside it.
            whole.bytes += (whole.count * element.id.len()) as u64;
        }
        for child in &element.children {
            let Measure { count, levels, bytes } = self.measure(child, depth + 1, open)?;
            whole = Measure {
                count: whole.count + count,
                levels: whole.levels.max(levels + 1),
                bytes: whole.bytes + bytes,
            };
            whole.within_limits()?;
        }
        whole.within_limits().map(|()| whole)
    }

    fn measure_component(
        &mut self,
        name: &str,
        depth: usize,
        open: &mut Vec<String>,
    ) -> Result<Option<Measure>, ExpandError> {
        let Some(root) = self.project.components.get(name).cloned() else { return Ok(None) };
        let is_open = open.iter().any(|outer| outer == name);
        if is_open || open.len() == limits::NESTING {
            let names = open.iter().cloned().chain([name.to_owned()]).collect();
            return Err(if is_open { ExpandError::Endless(names) } else { ExpandError::TooDeep(names) });
        }
        if !self.measures.contains_key(name) {
            open.push(name.to_owned());
            let mut measure = self.measure(&root, depth, open)?;
            open.pop();
            measure.bytes += serde_json::to_vec(&root).map_or(0, |json| json.len() as u64);
            self.measures.insert(name.to_owned(), measure);
        }
        Ok(Some(self.measures[name]))
    }

    fn element(&mut self, element: &Arc<Element>, errors: &mut Vec<(String, ExpandError)>) -> Arc<Element> {
        if element.instance.is_some() {
            let address = Arc::as_ptr(element) as usize;
            if !self.instances.contains_key(&address) {
                let expanded = self.instance(element, &format!("{}/", element.id));
                self.instances.insert(address, (element.clone(), expanded));
            }
            let (_, expanded) = &self.instances[&address];
            errors.extend_from_slice(&expanded.errors);
            return expanded.root.clone();
        }
        let mut expanded = element.clone();
        for (index, child) in element.children.iter().enumerate() {
            let new = self.element(child, errors);
            if !Arc::ptr_eq(child, &new) {
                Arc::make_mut(&mut expanded).children[index] = new;
            }
        }
        expanded
    }

    fn whole_component(&mut self, instance: &Instance) -> Option<Expanded> {
        let swaps = swaps(instance).map(|(id, name)| (id.to_owned(), name.to_owned())).collect();
        let key = (instance.of.clone(), swaps);
        if !self.components.contains_key(&key) {
            let mut errors = Vec::new();
            let source = with_swaps(self.project.components.get(&instance.of)?, instance, &mut errors);
            let mut expanded = match source.instance {
                // What a component inherits is its own, with no prefix.
                Some(_) => self.instance(&source, ""),
                None => Expanded { root: self.element(&source, &mut errors), errors },
            };
            let mut ids = HashSet::new();
            let twice = expanded.root.descendants().filter(|element| !ids.insert(&element.id));
            let twice = twice.map(|element| (element.id.clone(), ExpandError::RepeatedId));
            expanded.errors.extend(twice);
            self.components.insert(key.clone(), expanded);
        }
        self.components.get(&key).cloned()
    }

    fn instance(&mut self, own: &Element, prefix: &str) -> Expanded {
        let (instance, mut errors) = (own.instance.as_deref().cloned().unwrap_or_default(), Vec::new());
        let children: Vec<_> = own.children.iter().map(|child| self.element(child, &mut errors)).collect();
        let mut report = |cause: ExpandError| errors.push((own.id.clone(), cause));
        let Some(Expanded { mut root, errors: inner }) = self.whole_component(&instance) else {
            report(
                no_such("component", &instance.of, self.project.components.keys().map(String::as_str)).into(),
            );
            return Expanded { root: Arc::new(Element { children, ..own.clone() }), errors };
        };
        for (id, cause) in inner.into_iter().take(8) {
            report(ExpandError::InComponent(instance.of.clone(), id, Box::new(cause)));
        }

        let (tokens, root_id) = (Tokens::of(&self.project.manifest, None), root.id.clone());
        let exposed: Vec<_> = root.exposes.properties.keys().cloned().collect();
        for (name, value) in &instance.properties {
            let outcome = match exposed.contains(name) {
                true => assign_exposed(&mut root, &root_id, name, value, tokens, 0),
                false => Err(no_such("exposed property", name, exposed.iter().map(String::as_str)).into()),
            };
            outcome.unwrap_or_else(|cause| report(ExpandError::Exposed(name.clone(), Box::new(cause))));
        }
        for (id, changes) in &instance.overrides {
            let outcome = changes
                .iter()
                .filter(|(path, _)| *path != SWAP)
                .try_for_each(|(path, value)| assign_exposed(&mut root, id, path, value, tokens, 0));
            outcome.unwrap_or_else(|cause| report(ExpandError::Override(id.clone(), Box::new(cause))));
        }
        let (passed, bound): (BTreeMap<_, _>, BTreeMap<_, _>) =
            own.bind.iter().partition(|(name, _)| exposed.contains(name));
        for (name, source) in passed {
            let outcome = assign_exposed(
                &mut root,
                &root_id,
                &format!("bind.{name}"),
                &source.as_str().into(),
                tokens,
                0,
            );
            outcome.unwrap_or_else(|cause| report(ExpandError::Binding(name.clone(), Box::new(cause))));
        }

        let rename = |id: &str| if id == root_id { own.id.clone() } else { format!("{prefix}{id}") };
        let mut root = Arc::new(with_ids_renamed(&root, &rename));
        let top = Arc::make_mut(&mut root);
        top.name = own.name.clone();
        lay_over(top, own);
        for (path, source) in bound {
            keep_over_variants(top, bound_path(path));
            top.bind.insert(path.clone(), source.clone());
        }
        extend_when(top, &own.when);
        let slots = top.exposes.slots.clone();
        if *own.exposes != crate::Exposes::default() {
            top.exposes.properties.extend(own.exposes.properties.clone());
            top.exposes.variants.extend(own.exposes.variants.clone());
            top.exposes.slots.splice(0..0, own.exposes.slots.iter().cloned());
        }

        let mut filled = HashSet::new();
        for child in children {
            let wanted = child.slot.as_deref().map(rename).or(slots.first().cloned());
            let slot = wanted.filter(|id| slots.contains(id) && root.find(id).is_some());
            if let (None, Some(name)) = (&slot, &*child.slot) {
                let known = slots.iter().map(|id| id.strip_prefix(prefix).unwrap_or(id));
                report(ExpandError::Slot(child.id.clone(), no_such("slot", name, known)));
            }
            let is_first = slot.as_ref().is_some_and(|id| filled.insert(id.clone()));
            if let Some(parent) = find_mut(&mut root, slot.as_deref().unwrap_or(&own.id)) {
                parent.children.retain(|_| !is_first);
                parent.children.push(child);
            }
        }
        Expanded { root, errors }
    }
}

/// What a tree comes to with its instances written out.
#[derive(Clone, Copy)]
struct Measure {
    count: usize,
    levels: usize,
    /// About the size of the components' JSON, once for each use.
    bytes: u64,
}

impl Measure {
    fn deep(levels: usize) -> Self {
        Self { count: 0, levels, bytes: 0 }
    }

    fn within_limits(self) -> Result<(), ExpandError> {
        let limited = [
            (self.count as u64, limits::ELEMENTS as u64, "elements"),
            (self.levels as u64, limits::NESTING as u64, "levels deep"),
            (self.bytes, limits::FILE_BYTES, "bytes"),
        ];
        match limited.into_iter().find(|(count, limit, _)| count > limit) {
            Some((count, limit, what)) => Err(ExpandError::TooLarge { what, count, limit }),
            None => Ok(()),
        }
    }
}

fn levels(element: &Element) -> usize {
    1 + element.children.iter().map(|child| levels(child)).max().unwrap_or(0)
}

/// Copies only the path to the element.
pub(crate) fn find_mut<'a>(root: &'a mut Arc<Element>, id: &str) -> Option<&'a mut Element> {
    if root.id == id {
        return Some(Arc::make_mut(root));
    }
    let index = root.children.iter().position(|child| child.find(id).is_some())?;
    find_mut(&mut Arc::make_mut(root).children[index], id)
}

/// Sets a property, or all that an exposed one stands for.
fn assign_exposed(
    root: &mut Arc<Element>,
    id: &str,
    path: &str,
    value: &Value,
    tokens: Tokens<'_>,
    depth: usize,
) -> Result<(), ExpandError> {
    let Some(element) = find_mut(root, id) else {
        return Err(no_such(
            "element with the id",
            id,
            root.descendants().map(|element| element.id.as_str()),
        )
        .into());
    };
    let (bind, name) = path.strip_prefix("bind.").map_or(("", path), |name| ("bind.", name));
    let Some(targets) = element.exposes.properties.get(name).filter(|_| depth < limits::NESTING).cloned()
    else {
        return assign_override(element, path, value, tokens)
            .map_err(|error| ExpandError::Property(path.to_owned(), error));
    };
    targets.iter().try_for_each(|target| {
        // A name leads down the tree, or to a plain property of the element that exposes it.
        let is_below =
            target.element != id && root.find(id).is_some_and(|own| own.find(&target.element).is_some());
        let depth = if is_below { depth + 1 } else { limits::NESTING };
        assign_exposed(root, &target.element, &format!("{bind}{}", target.property), value, tokens, depth)
    })
}

/// An instance's value holds in every variant, and its `when` adds to the component's.
fn assign_override(
    element: &mut Element,
    path: &str,
    value: &Value,
    tokens: Tokens<'_>,
) -> Result<(), PropertyError> {
    if path == "when" {
        let mut added = Element::default();
        set_property(&mut added, path, value)?;
        extend_when(element, &added.when);
        return Ok(());
    }
    assign(element, path, value, tokens)?;
    keep_over_variants(element, bound_path(path.trim_start_matches("bind.")));
    Ok(())
}

/// Sets in `base` what `own` does not leave at its default.
fn lay_over(base: &mut Element, own: &Element) {
    let mut put = |path: &str, value: &Value| {
        if set_property(base, path, value).is_ok() {
            unbind(base, path);
            keep_over_variants(base, path);
        }
    };
    for field in Property::fields().filter(|field| field.is_set(own)).map(|field| field.path) {
        match own.get(field).unwrap_or_default() {
            _ if ["instance", "exposes", "bind", "when"].contains(&field) => {}
            Value::Object(parts) if MERGED.contains(&field) => {
                for (name, value) in &parts {
                    put(&format!("{field}.{name}"), value);
                }
            }
            value => put(field, &value),
        }
    }
}

/// `plain` is an element that holds none, and may share parts with this one.
fn holds_instance(element: &Arc<Element>, plain: Option<&Arc<Element>>) -> bool {
    let Some(plain) = plain else { return element.descendants().any(|inner| inner.instance.is_some()) };
    let is_shared =
        |index: usize, child| plain.children.get(index).is_some_and(|own| Arc::ptr_eq(own, child));
    element.instance.is_some()
        || (element.children.iter().enumerate()).any(|(index, child)| {
            !is_shared(index, child) && holds_instance(child, plain.children.get(index))
        })
}
