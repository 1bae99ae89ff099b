//! Turns instances into plain elements. An element inside an instance gets the id `instance/child`.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::Arc,
};

use serde_json::Value;

use crate::{Action, Edge, Element, Instance, Project, SAFE_AREA, Tokens, limits, no_such};

/// Fields of which an instance replaces only the parts that it sets.
const MERGED: [&str; 8] = ["layout", "transform", "font", "widget", "focus", "on", "animations", "data"];

/// A tree with no instances left.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Expanded {
    /// Its root. What held no instance is shared with the tree that it came from.
    pub root: Arc<Element>,
    /// What could not be done, each with the id of the instance that asked for it.
    pub faults: Vec<(String, String)>,
}

/// Expands trees, and keeps what it can for the next time.
#[derive(Default)]
pub struct Expander {
    project: Project,
    components: HashMap<String, Expanded>,
    measures: HashMap<String, Measure>,
    /// By the address of the instance, which is kept so that the address stays its own.
    instances: HashMap<usize, (Arc<Element>, Expanded)>,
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
        let mut faults = Vec::new();
        if root.descendants().all(|element| element.instance.is_none()) {
            return Expanded { root: root.clone(), faults };
        }
        let expanded = self.measure(root, 1, &mut Vec::new()).and_then(|_| {
            let expanded = self.element(root, &mut faults);
            // What goes into a slot lies deeper than it does in its file.
            Measure::deep(levels(&expanded)).within_limits().map(|_| expanded)
        });
        match expanded {
            Ok(root) => Expanded { root, faults },
            Err(cause) => Expanded { root: root.clone(), faults: vec![(root.id.clone(), cause)] },
        }
    }

    /// A component with all that it inherits and holds.
    pub fn component(&mut self, project: &Project, name: &str) -> Option<Expanded> {
        let probe = Element { instance: Some(Box::new(Instance::of(name))), ..Element::new(name) };
        let refused = self.expand(project, &Arc::new(probe)).faults;
        let source = project.components.get(name)?;
        Some(self.components.get(name).cloned().unwrap_or(Expanded { root: source.clone(), faults: refused }))
    }

    /// Counts before anything is copied, since a few small files can multiply into billions of elements.
    fn measure(
        &mut self,
        element: &Element,
        depth: usize,
        open: &mut Vec<String>,
    ) -> Result<Measure, String> {
        Measure::deep(depth).within_limits()?;
        let mut whole = Measure { count: 1, ..Measure::deep(1) };
        if let Some((name, root)) = element
            .instance
            .as_ref()
            .and_then(|instance| Some((&instance.of, self.project.components.get(&instance.of)?.clone())))
        {
            if open.contains(name) || open.len() == limits::NESTING {
                let fault = match open.contains(name) {
                    true => "without end".to_owned(),
                    false => format!("past the limit of {} levels", limits::NESTING),
                };
                return Err(format!("components hold one another {fault}: {} -> {name}", open.join(" -> ")));
            }
            if !self.measures.contains_key(name) {
                open.push(name.clone());
                let mut measure = self.measure(&root, depth, open)?;
                open.pop();
                measure.bytes += serde_json::to_vec(&root).map_or(0, |json| json.len() as u64);
                self.measures.insert(name.clone(), measure);
            }
            whole = self.measures[name];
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

    fn element(&mut self, element: &Arc<Element>, faults: &mut Vec<(String, String)>) -> Arc<Element> {
        if element.instance.is_some() {
            let address = Arc::as_ptr(element) as usize;
            if !self.instances.contains_key(&address) {
                let expanded = self.instance(element, &format!("{}/", element.id));
                self.instances.insert(address, (element.clone(), expanded));
            }
            let (_, expanded) = &self.instances[&address];
            faults.extend_from_slice(&expanded.faults);
            return expanded.root.clone();
        }
        let mut expanded = element.clone();
        for (index, child) in element.children.iter().enumerate() {
            let new = self.element(child, faults);
            if !Arc::ptr_eq(child, &new) {
                Arc::make_mut(&mut expanded).children[index] = new;
            }
        }
        expanded
    }

    fn whole_component(&mut self, name: &str) -> Option<Expanded> {
        if !self.components.contains_key(name) {
            let (source, mut faults) = (self.project.components.get(name)?.clone(), Vec::new());
            let mut expanded = match source.instance {
                // What a component inherits is its own, with no prefix.
                Some(_) => self.instance(&source, ""),
                None => Expanded { root: self.element(&source, &mut faults), faults },
            };
            let mut ids = HashSet::new();
            let twice = expanded.root.descendants().filter(|element| !ids.insert(&element.id));
            let twice =
                twice.map(|element| (element.id.clone(), "it inherits an element with the same id".into()));
            expanded.faults.extend(twice);
            self.components.insert(name.to_owned(), expanded);
        }
        self.components.get(name).cloned()
    }

    fn instance(&mut self, own: &Element, prefix: &str) -> Expanded {
        let (instance, mut faults) = (own.instance.as_deref().cloned().unwrap_or_default(), Vec::new());
        let children: Vec<_> = own.children.iter().map(|child| self.element(child, &mut faults)).collect();
        let mut report = |cause: String| faults.push((own.id.clone(), cause));
        let Some(Expanded { mut root, faults: inner }) = self.whole_component(&instance.of) else {
            report(no_such("component", &instance.of, self.project.components.keys().map(String::as_str)));
            return Expanded { root: Arc::new(Element { children, ..own.clone() }), faults };
        };
        for (id, cause) in inner.into_iter().take(8) {
            report(format!("in components/{}.json, element {id:?}: {cause}", instance.of));
        }

        let (tokens, root_id) = (self.project.manifest.tokens_in(None), root.id.clone());
        let exposed: Vec<_> = root.exposes.properties.keys().cloned().collect();
        for (name, value) in &instance.properties {
            let outcome = match exposed.contains(name) {
                true => assign(&mut root, &root_id, name, value, tokens, 0),
                false => Err(no_such("exposed property", name, exposed.iter().map(String::as_str))),
            };
            outcome.unwrap_or_else(|cause| report(format!("its property {name:?} has no effect: {cause}")));
        }
        for (id, changes) in &instance.overrides {
            let outcome =
                changes.iter().try_for_each(|(path, value)| assign(&mut root, id, path, value, tokens, 0));
            outcome.unwrap_or_else(|cause| {
                report(format!("its override of {id:?} is kept but has no effect: {cause}"))
            });
        }
        let (passed, bound): (BTreeMap<_, _>, BTreeMap<_, _>) =
            own.bind.iter().partition(|(name, _)| exposed.contains(name));
        for (name, source) in passed {
            let outcome =
                assign(&mut root, &root_id, &format!("bind.{name}"), &source.as_str().into(), tokens, 0);
            outcome.unwrap_or_else(|cause| report(format!("its binding of {name:?} has no effect: {cause}")));
        }

        let rename = |id: &str| if id == root_id { own.id.clone() } else { format!("{prefix}{id}") };
        let mut root = Arc::new(root.renamed(&rename));
        let top = Arc::make_mut(&mut root);
        top.name = own.name.clone();
        lay_over(top, own);
        top.bind.extend(bound.into_iter().map(|(path, source)| (path.clone(), source.clone())));
        let slots = top.exposes.slots.clone();
        if *own.exposes != crate::Exposes::default() {
            top.exposes.properties.extend(own.exposes.properties.clone());
            top.exposes.slots.splice(0..0, own.exposes.slots.iter().cloned());
        }

        let mut filled = HashSet::new();
        for child in children {
            let wanted = child.slot.as_deref().map(rename).or(slots.first().cloned());
            let slot = wanted.filter(|id| slots.contains(id) && root.find(id).is_some());
            if let (None, Some(name)) = (&slot, &*child.slot) {
                let known = slots.iter().map(|id| id.strip_prefix(prefix).unwrap_or(id));
                report(format!("{:?} goes at its end: {}", child.id, no_such("slot", name, known)));
            }
            let is_first = slot.as_ref().is_some_and(|id| filled.insert(id.clone()));
            if let Some(parent) = find_mut(&mut root, slot.as_deref().unwrap_or(&own.id)) {
                parent.children.retain(|_| !is_first);
                parent.children.push(child);
            }
        }
        Expanded { root, faults }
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

    fn within_limits(self) -> Result<(), String> {
        let limited = [
            (self.count as u64, limits::ELEMENTS as u64, "elements"),
            (self.levels as u64, limits::NESTING as u64, "levels deep"),
            (self.bytes, limits::FILE_BYTES, "bytes"),
        ];
        limited.into_iter().find(|(value, most, _)| value > most).map_or(Ok(()), |(value, most, what)| {
            Err(format!("its components come to {value} {what} or more; the limit is {most}"))
        })
    }
}

fn levels(element: &Element) -> usize {
    1 + element.children.iter().map(|child| levels(child)).max().unwrap_or(0)
}

/// Copies only the path to the element.
fn find_mut<'a>(root: &'a mut Arc<Element>, id: &str) -> Option<&'a mut Element> {
    if root.id == id {
        return Some(Arc::make_mut(root));
    }
    let index = root.children.iter().position(|child| child.find(id).is_some())?;
    find_mut(&mut Arc::make_mut(root).children[index], id)
}

/// Sets a property, or all that an exposed one stands for.
fn assign(
    root: &mut Arc<Element>,
    id: &str,
    path: &str,
    value: &Value,
    tokens: Tokens<'_>,
    depth: usize,
) -> Result<(), String> {
    let Some(element) = find_mut(root, id) else {
        return Err(no_such(
            "element with the id",
            id,
            root.descendants().map(|element| element.id.as_str()),
        ));
    };
    let (bind, name) = path.strip_prefix("bind.").map_or(("", path), |name| ("bind.", name));
    let Some(targets) = element.exposes.properties.get(name).filter(|_| depth < limits::NESTING).cloned()
    else {
        return element.assign(path, value, tokens).map_err(|cause| format!("{path}: {cause}"));
    };
    targets.iter().try_for_each(|target| {
        // A name leads down the tree, or to a plain property of the element that exposes it.
        let is_below =
            target.element != id && root.find(id).is_some_and(|own| own.find(&target.element).is_some());
        let depth = if is_below { depth + 1 } else { limits::NESTING };
        assign(root, &target.element, &format!("{bind}{}", target.property), value, tokens, depth)
    })
}

/// Sets in `base` what `own` does not leave at its default.
fn lay_over(base: &mut Element, own: &Element) {
    own.differences(&Element::default(), |field| {
        let mut put = |path: &str, value: &Value| {
            if base.set(path, value).is_ok() {
                base.unbind(path);
            }
        };
        match own.get(field).unwrap_or_default() {
            _ if ["instance", "exposes", "bind"].contains(&field) => {}
            Value::Object(parts) if MERGED.contains(&field) => {
                parts.iter().for_each(|(name, value)| put(&format!("{field}.{name}"), value));
            }
            value => put(field, &value),
        }
    });
}

impl Element {
    /// A copy of the tree in which each id, and each reference to one, has gone through `rename`. An element that
    /// had no name keeps the last step of its id as one.
    #[must_use]
    #[doc(hidden)]
    pub fn renamed(&self, rename: &dyn Fn(&str) -> String) -> Self {
        let mut copy = self.clone();
        copy.id = rename(&self.id);
        copy.name = Some(self.name().to_owned()).filter(|name| *name != copy.id);
        copy.retarget(&mut |id| *id = rename(id));
        copy.children = self.children.iter().map(|child| Arc::new(child.renamed(rename))).collect();
        copy
    }

    /// Lets `change` at each id that the element's own fields refer to.
    #[doc(hidden)]
    pub fn retarget(&mut self, change: &mut dyn FnMut(&mut String)) {
        for edge in Edge::ALL {
            if let Some(mut anchor) = self.layout.anchor(edge).cloned() {
                anchor.to.iter_mut().filter(|to| *to != SAFE_AREA).for_each(&mut *change);
                self.layout.set_anchor(edge, Some(anchor));
            }
        }
        if let Some(focus) = self.focus.if_set() {
            [&mut focus.up, &mut focus.down, &mut focus.left, &mut focus.right]
                .into_iter()
                .flatten()
                .for_each(&mut *change);
        }
        self.widget.if_set().into_iter().flat_map(|widget| &mut widget.page).for_each(&mut *change);
        for action in self.on.if_set().into_iter().flat_map(BTreeMap::values_mut).flatten() {
            if let Action::Show(id) | Action::Hide(id) | Action::Focus(id) = action {
                change(id);
            }
        }
        let animations = self.animations.if_set().into_iter().flat_map(BTreeMap::values_mut);
        animations
            .flat_map(|animation| &mut animation.tracks)
            .flat_map(|track| &mut track.element)
            .for_each(&mut *change);
        if let Some(exposes) = self.exposes.if_set() {
            let targets = exposes.properties.values_mut().flatten().map(|target| &mut target.element);
            targets.chain(&mut exposes.slots).for_each(change);
        }
    }
}
