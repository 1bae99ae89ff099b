//! Components. A set of variants becomes one component.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    rc::Rc,
};

use quoin_formats::internal::{NameKind, limits};
use serde_json::{Value as Json, json};

use super::{
    Converter,
    document::Guid,
    layer::Layer,
    links::{interactions, state_of},
    placement::Space,
    variants::{Axes, Union, never_varies},
};
use crate::{
    design::{Fields, Node},
    names::snake_case,
};

/// For each name, the id and the property of each element that it sets.
type Exposed = BTreeMap<String, Vec<(String, &'static str)>>;

/// One of Figma's main components, which may be a variant.
pub struct Main {
    /// The name of the component that it is, or is a variant of.
    pub component: String,
    /// The fields that choose it, such as `variant.Size`.
    pub variant: Fields,
    /// With its instances written out, and with the ids that it has in that component.
    pub tree: Node,
    pub exposed: Rc<Exposed>,
}

impl<'a> Converter<'a> {
    /// The main component at a node, whose file is written when it is first asked for. There is none while that file is
    /// being made, since a variant may hold an instance of another in its own set, and a component here cannot.
    pub(super) fn main(&mut self, node: usize) -> Option<Rc<Main>> {
        let holder = self.document.set_of(node).unwrap_or(node);
        if !self.mains.contains_key(&node)
            && !self.open_components.contains(&holder)
            && self.open_components.len() < limits::NESTING / 2
        {
            self.open_components.push(holder);
            self.component(holder);
            self.open_components.pop();
        }
        self.mains.get(&node).cloned()
    }

    fn component(&mut self, holder: usize) -> Option<()> {
        let entry = &self.document.entries[holder];
        let variants: Vec<_> =
            if entry.is_variant_set { self.document.variants(holder).collect() } else { vec![holder] };
        let (mut trees, mut written, mut followers) = (Vec::new(), Vec::new(), Vec::new());
        for &variant in &variants {
            let layer = self.layer(variant)?;
            let mut tree = self.element(&layer, Space::frame(layer.size));
            tree.id = entry.id.to_string();
            tree.set("name", entry.name);
            written.push(self.written(&mut tree));
            trees.push(tree);
            self.gather_followers(&layer, &mut followers);
        }
        // A kind is the same in every variant.
        if trees.iter().any(|tree| tree.fields.get("kind").is_some_and(|kind| kind == "button")) {
            trees.iter_mut().chain(&mut written).for_each(|tree| tree.set("kind", "button"));
        }

        // What else the roots differ in, and no variant can change, is left for each instance to set.
        let paths: Vec<_> = trees
            .iter()
            .flat_map(|tree| tree.fields.keys())
            .filter(|path| never_varies(path))
            .cloned()
            .collect();
        for path in paths {
            if trees.iter().any(|tree| tree.fields.get(&path) != trees[0].fields.get(&path)) {
                trees.iter_mut().chain(&mut written).for_each(|tree| _ = tree.fields.remove(&path));
            }
        }

        let names: Vec<_> = variants.iter().map(|variant| self.document.entries[*variant].name).collect();
        let axes = if entry.is_variant_set {
            Axes::new(&names, entry.name, &self.inner_axes(&trees))
        } else {
            Axes::default()
        };
        let union = Union::new(written)?;
        let mut root = union.to_node(&axes, &self.state_changes(&variants));
        let exposed = Rc::new(self.exposed(holder, &followers, &union));
        let targets = |targets: &Vec<(String, &str)>| {
            targets.iter().map(|(id, path)| json!({ "element": id, "property": path })).collect()
        };
        let properties: BTreeMap<_, Json> = exposed.iter().map(|(name, own)| (name, targets(own))).collect();
        root.set("exposes", json!({ "properties": properties, "variants": axes.values() }));

        let component = self.project.unused_name("components", &snake_case(entry.name));
        self.project.put(format!("components/{component}.json"), root.to_json().to_string());
        self.project.identify(NameKind::Component, &component, entry.id);
        self.axes.insert(component.clone(), axes.values().into_keys().collect());
        for (index, (variant, mut tree)) in variants.into_iter().zip(trees).enumerate() {
            rename_ids(&mut tree, &union.ids);
            let main = Main {
                component: component.clone(),
                variant: axes.choosing(index),
                tree,
                exposed: exposed.clone(),
            };
            self.mains.insert(variant, Rc::new(main));
        }
        Some(())
    }

    /// The names of the variants of the instances in some trees.
    fn inner_axes(&self, trees: &[Node]) -> HashSet<&str> {
        let mut names = HashSet::new();
        let mut pending: Vec<_> = trees.iter().collect();
        while let Some(node) = pending.pop() {
            match node.main.and_then(|main| self.mains.get(&main)) {
                Some(main) => names.extend(self.axes[&main.component].iter().map(String::as_str)),
                None => pending.extend(&node.children),
            }
        }
        names
    }

    /// For each variant, the states in which it looks as another does.
    fn state_changes(&self, variants: &[usize]) -> Vec<BTreeMap<&'static str, usize>> {
        let own = |variant: &usize| {
            let links = interactions(self.document.entries[*variant].record.get("prototypeInteractions"));
            let target =
                |action: super::kiwi::Value<'a>| self.document.referred(action.get("transitionNodeID"));
            let change = |(event, action)| {
                Some((
                    state_of(event, action)?,
                    variants.iter().position(|other| Some(*other) == target(action))?,
                ))
            };
            links.filter_map(change).collect::<BTreeMap<_, _>>()
        };
        let direct: Vec<_> = variants.iter().map(own).collect();
        let mut all = direct.clone();
        // A press usually starts from the variant for hovering.
        for states in &mut all {
            if let Some(pushed) = states
                .get("Hovered")
                .and_then(|hovered| direct[*hovered].get("Pushed").or(Some(hovered)))
                .copied()
            {
                states.entry("Pushed").or_insert(pushed);
            }
        }
        all
    }

    /// The layers whose text or visibility follows a component property.
    fn gather_followers(&self, layer: &Layer<'a>, followers: &mut Vec<(Guid, String, &'static str)>) {
        for child in &layer.children {
            for (field, property) in child.followed_properties(self.document) {
                let path = [("TEXT_DATA", "text"), ("VISIBLE", "visibility")]
                    .into_iter()
                    .find(|(own, _)| *own == field);
                followers.extend(path.map(|(_, path)| (property, child.id.to_string(), path)));
            }
            if child.main.is_none() {
                self.gather_followers(child, followers);
            }
        }
    }

    fn exposed(&self, holder: usize, followers: &[(Guid, String, &'static str)], union: &Union) -> Exposed {
        let mut exposed = Exposed::new();
        for definition in self.document.entries[holder].record.get("componentPropDefs").items() {
            let own =
                followers.iter().filter(|(property, ..)| Some(*property) == Guid::of(definition.get("id")));
            let mut targets: Vec<_> =
                own.filter_map(|(_, id, path)| Some((union.ids.get(id)?.clone(), *path))).collect();
            targets.sort();
            targets.dedup();
            // Showing an element would also show it in the variants that lack it.
            if !targets.is_empty()
                && targets.iter().all(|(id, path)| *path == "text" || union.is_everywhere(id))
            {
                let mut name = snake_case(definition.get("name").text());
                // An override goes to an exposed property before one of the root's own.
                if quoin_formats::internal::Property::named(&name).is_some() {
                    name.insert_str(0, if targets[0].1 == "text" { "own_" } else { "shows_" });
                }
                exposed.entry(name).or_insert(targets);
            }
        }
        exposed
    }
}

/// Renames the first step of each id.
fn rename_ids(node: &mut Node, ids: &HashMap<String, String>) {
    let first = node.id.split('/').next().unwrap_or_default();
    if let Some(new) = ids.get(first) {
        node.id = format!("{new}{}", &node.id[first.len()..]);
    }
    node.children.iter_mut().for_each(|child| rename_ids(child, ids));
}
