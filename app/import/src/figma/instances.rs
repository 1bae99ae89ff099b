//! Writes an instance as its differences from its component.

use std::{collections::BTreeMap, rc::Rc};

use quoin_formats::{
    Element,
    internal::{PropertyPath, SWAP},
};
use serde_json::{Value as Json, json};

use super::{Converter, components::Main, placement::SIZES};
use crate::design::{Fields, Node};

type Overrides = BTreeMap<String, Fields>;

/// Whether two values are the same but for rounding. Figma works each instance's numbers out afresh.
pub fn is_close(a: &Json, b: &Json) -> bool {
    fn within(a: &Json, b: &Json, slack: f64) -> bool {
        match (a, b) {
            (Json::Number(a), Json::Number(b)) => {
                (a.as_f64().unwrap_or(0.0) - b.as_f64().unwrap_or(0.0)).abs() <= slack
            }
            (Json::Array(a), Json::Array(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| within(a, b, slack))
            }
            (Json::Object(a), Json::Object(b)) => {
                let is_same = |(name, a): (&String, _)| {
                    b.get(name).is_some_and(|b| within(a, b, if name == "offset" { 0.02 } else { slack }))
                };
                a.len() == b.len() && a.iter().all(is_same)
            }
            _ => a == b,
        }
    }
    within(a, b, 3e-4)
}

/// A property's value, or the one that stands for its absence.
pub fn value_in(fields: &Fields, path: &str) -> Json {
    let absent =
        || PropertyPath::parse(path).map_or(Json::Null, |path| path.read(&Element::default()).to_json());
    fields.get(path).cloned().unwrap_or_else(absent)
}

/// What has to be set over any of `bases` to give `own`.
pub fn differences(own: &Fields, bases: &[&Fields]) -> Fields {
    let is_stretched = |axis: usize| {
        let anchors = own.get("layout.anchors");
        [["left", "right"], ["top", "bottom"]][axis]
            .iter()
            .all(|edge| anchors.is_some_and(|anchors| anchors.get(edge).is_some()))
    };
    let is_unused =
        |path: &str| path == "name" || (0..2).any(|axis| path == SIZES[axis] && is_stretched(axis));
    let mut changes = Fields::new();
    for base in bases {
        for path in own.keys().chain(base.keys()).filter(|path| !is_unused(path)) {
            if own.get(path) == base.get(path) {
                continue;
            }
            let [new, old] = [own, base].map(|fields| value_in(fields, path));
            if !is_close(&new, &old) {
                changes.insert(path.clone(), new);
            }
        }
    }
    changes
}

impl Converter<'_> {
    /// A tree as its file has it. `expanded` is given the ids that its elements will have once Quoin expands that.
    pub(super) fn written(&mut self, expanded: &mut Node) -> Node {
        if let Some(instance) = self.instance(expanded) {
            return instance;
        }
        if expanded.main.take().is_some() {
            let prefix = expanded.id.clone();
            expanded.children.iter_mut().for_each(|child| prefix_ids(child, &prefix));
        }
        let children = expanded.children.iter_mut().map(|child| self.written(child)).collect();
        Node {
            id: expanded.id.clone(),
            source: expanded.source.clone(),
            fields: expanded.fields.clone(),
            children,
            main: None,
        }
    }

    fn instance(&mut self, expanded: &mut Node) -> Option<Node> {
        let main = self.main(expanded.main?);
        let mut trial = expanded.clone();
        let mut overrides = Overrides::new();
        let is_same = main.as_ref().is_some_and(|main| {
            self.compare_children(&mut trial, &main.tree, [&expanded.id, ""], &mut overrides)
        });
        let Some(main) = main.filter(|_| is_same) else {
            let name = expanded.fields.get("name").and_then(Json::as_str).unwrap_or_default();
            self.lose_at(
                name,
                &expanded.source,
                "it is no longer an instance, since overrides cannot make its component look as it does",
            );
            return None;
        };
        *expanded = trial;

        let mut node = Node { id: expanded.id.clone(), source: expanded.source.clone(), ..Node::default() };
        for (path, value) in differences(&expanded.fields, &[&main.tree.fields]) {
            // An instance's own fields cannot take a value away.
            let fields = if expanded.fields.contains_key(&path) {
                &mut node.fields
            } else {
                overrides.entry(main.tree.id.clone()).or_default()
            };
            fields.insert(path, value);
        }
        node.fields.extend(expanded.fields.get("name").map(|name| ("name".into(), name.clone())));
        node.fields.extend(main.variant.clone());
        let properties = take_exposed(&main, &mut overrides);
        overrides.retain(|_, changes| !changes.is_empty());
        node.set(
            "instance",
            json!({ "of": main.component, "properties": properties, "overrides": overrides }),
        );
        Some(node)
    }

    /// Gathers the overrides for all inside `own`, and gives each its id under the instance. `prefix` leads to the last
    /// swap. Returns false if an element has no twin in the component.
    fn compare_children(
        &mut self,
        own: &mut Node,
        base: &Node,
        [instance, prefix]: [&str; 2],
        overrides: &mut Overrides,
    ) -> bool {
        // Ids of the elements that only carry a paint start with their parent's, which differs at the root.
        let local = |node: &Node, parent: &str| {
            node.source.strip_prefix(&format!("{parent}_")).unwrap_or(&node.source).to_owned()
        };
        let parent = own.source.clone();
        let mut children = own.children.iter_mut().peekable();
        for twin in &base.children {
            let key = format!("{prefix}{}", twin.id);
            let Some(child) = children.next_if(|child| local(child, &parent) == local(twin, &base.source))
            else {
                overrides.entry(key).or_default().insert("visibility".into(), "collapsed".into());
                continue;
            };
            child.id = format!("{instance}/{key}");
            let is_same = match (child.main, twin.main) {
                (Some(new), Some(old)) if new != old => {
                    let (Some(new), Some(old)) = (self.main(new), self.main(old)) else { return false };
                    overrides.insert(key.clone(), swap(child, twin, [&old, &new], key.contains('/')));
                    self.compare_children(child, &new.tree, [instance, &format!("{key}/")], overrides)
                }
                _ => {
                    overrides.insert(key, differences(&child.fields, &[&twin.fields]));
                    child.main = twin.main;
                    self.compare_children(child, twin, [instance, prefix], overrides)
                }
            };
            if !is_same {
                return false;
            }
        }
        children.next().is_none()
    }
}

/// The overrides that show another component, or another variant, in the place of `twin`.
fn swap(own: &Node, twin: &Node, [old, new]: [&Rc<Main>; 2], is_deep: bool) -> Fields {
    // The inner instance's own fields stay, and lie over those of the new component.
    let mut changes = differences(&own.fields, &[&twin.fields, &new.tree.fields]);
    if is_deep {
        changes.extend(old.variant.keys().map(|path| (path.clone(), Json::Null)));
    }
    changes.extend(new.variant.clone());
    changes.insert(SWAP.into(), new.component.as_str().into());
    changes
}

/// Moves to `properties` the overrides that something exposed stands for.
fn take_exposed(main: &Main, overrides: &mut Overrides) -> Fields {
    let mut properties = Fields::new();
    for (name, targets) in main.exposed.iter() {
        let shown: Vec<_> = targets.iter().filter(|(id, _)| overrides.contains_key(id)).collect();
        let values: Vec<_> = shown.iter().map(|(id, path)| overrides[id].get(*path)).collect();
        let Some(Some(value)) = values.first().filter(|first| values.iter().all(|value| value == *first))
        else {
            continue;
        };
        properties.insert(name.clone(), (*value).clone());
        for (id, path) in shown {
            overrides.get_mut(id).map(|changes| changes.remove(*path));
        }
    }
    properties
}

/// Keeps the ids of a detached instance's elements apart from those of its component.
fn prefix_ids(node: &mut Node, prefix: &str) {
    node.id = format!("{prefix}_{}", node.id);
    if node.main.is_none() {
        node.children.iter_mut().for_each(|child| prefix_ids(child, prefix));
    }
}
