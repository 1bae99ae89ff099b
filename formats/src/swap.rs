//! An instance that shows another component in place of one that its own component holds, such as a button's icon.

use std::sync::Arc;

use crate::{
    Element, Instance, Project,
    expand::{ExpandError, find_mut},
    internal::no_such,
    limits,
};

/// The override that makes a swap.
pub const SWAP: &str = "instance.of";

/// The id of each inner instance that an instance swaps, with the component that takes its place.
pub fn swaps(instance: &Instance) -> impl Iterator<Item = (&str, &str)> {
    instance.overrides.iter().filter_map(|(id, changes)| Some((id.as_str(), changes.get(SWAP)?.as_str()?)))
}

/// A component's file as it would be with an instance's swaps made in it. One that lies inside a further instance is
/// handed on to that.
pub(crate) fn with_swaps(
    component: &Arc<Element>,
    instance: &Instance,
    errors: &mut Vec<(String, ExpandError)>,
) -> Arc<Element> {
    let mut root = component.clone();
    for (path, name) in swaps(instance) {
        let (id, rest) = first_step(component, path);
        match find_mut(&mut root, id).filter(|element| element.instance.is_some()) {
            Some(element) if rest.is_empty() => {
                // Its overrides and variants were for the other component.
                element.instance = Some(Box::new(Instance::of(name)));
                element.variant = Default::default();
            }
            Some(element) => {
                let overrides = &mut element.instance.get_or_insert_default().overrides;
                let inside = format!("{rest}/");
                overrides.retain(|id, _| !id.starts_with(&inside));
                overrides.entry(rest.to_owned()).or_default().insert(SWAP.into(), name.into());
            }
            None => {
                let known = component.descendants().filter(|element| element.instance.is_some());
                let error = no_such("instance with the id", path, known.map(|element| element.id.as_str()));
                errors.push((path.to_owned(), error.into()));
            }
        }
    }
    root
}

/// The component that an element inside an instance is itself an instance of, by its path of ids there.
pub fn inner_component(project: &Project, instance: &Instance, path: &str) -> Option<String> {
    let mut instance = instance.clone();
    let mut path = path;
    for _ in 0..limits::NESTING {
        let component = with_swaps(project.components.get(&instance.of)?, &instance, &mut Vec::new());
        let (id, rest) = first_step(&component, path);
        instance = *component.find(id)?.instance.clone()?;
        if rest.is_empty() {
            return Some(instance.of);
        }
        path = rest;
    }
    None
}

/// The element of a component's file that a path of ids starts at, and the path inside that. An id that is not the
/// component's own may be one that its root inherits.
fn first_step<'a, 'b: 'a>(component: &'a Element, path: &'b str) -> (&'a str, &'b str) {
    let (first, rest) = path.split_once('/').unwrap_or((path, ""));
    if component.find(first).is_some() { (first, rest) } else { (&component.id, path) }
}
