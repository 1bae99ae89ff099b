//! Joins the trees of a set's variants into one, in which each element says what it changes in which variants.

use std::collections::{BTreeMap, HashMap, HashSet};

use quoin_formats::internal::Property;
use serde_json::{Value as Json, json};

use super::{
    document::variant_values,
    instances::{differences, is_close, value_in},
};
use crate::design::{Fields, Node};

/// What a variant can change of an instance inside it. For any other difference it gets an instance of its own, since the
/// inner component's variants could change the same.
const PLACING: [&str; 9] = [
    "name",
    "visibility",
    "layout.x",
    "layout.y",
    "layout.anchors",
    "layout.margin",
    "layout.align_self",
    "transform.rotate",
    "transform.scale",
];

/// The properties that a set's variants differ by.
#[derive(Default)]
pub struct Axes {
    names: Vec<String>,
    /// Each variant's value for each.
    variants: Vec<Vec<String>>,
}

/// A name or a value that a condition can hold.
fn cleaned(text: &str) -> String {
    let text = text.replace([',', '=', '.', '$'], " ");
    Some(text.trim()).filter(|text| !text.is_empty()).unwrap_or("None").to_owned()
}

impl Axes {
    /// From the variants' names. An axis that an instance inside has too gets the set's name before its own, or else
    /// that instance would answer for it.
    pub fn new(variants: &[&str], set: &str, inner: &HashSet<&str>) -> Self {
        let mut names = Vec::<String>::new();
        for (name, _) in variants.iter().flat_map(|variant| variant_values(variant)) {
            if !names.contains(&cleaned(name)) {
                names.push(cleaned(name));
            }
        }
        let value = |variant: &str, axis: &String| {
            cleaned(
                variant_values(variant)
                    .find(|(name, _)| cleaned(name) == *axis)
                    .map_or("", |(_, value)| value),
            )
        };
        let mut values: Vec<Vec<_>> =
            variants.iter().map(|variant| names.iter().map(|axis| value(variant, axis)).collect()).collect();
        let distinct: HashSet<_> = values.iter().map(|values| values.join(",").to_lowercase()).collect();
        if distinct.len() < values.len() {
            names = vec!["Variant".into()];
            let distinct: HashSet<_> = variants.iter().map(|name| cleaned(name).to_lowercase()).collect();
            let value = |(number, name): (u32, &&str)| match distinct.len() == variants.len() {
                true => vec![cleaned(name)],
                false => vec![format!("{number} {}", cleaned(name))],
            };
            values = (1..).zip(variants).map(value).collect();
        }
        for name in &mut names {
            while inner.contains(name.as_str()) {
                *name = format!("{} {name}", cleaned(set));
            }
        }
        Self { names, variants: values }
    }

    /// Each axis's values. The first variant's come first, so it is the default.
    pub fn values(&self) -> BTreeMap<String, Vec<&str>> {
        let of_axis = |axis: usize| {
            let mut seen = HashSet::new();
            self.variants
                .iter()
                .map(|values| values[axis].as_str())
                .filter(|value| seen.insert(*value))
                .collect()
        };
        self.names.iter().enumerate().map(|(axis, name)| (name.clone(), of_axis(axis))).collect()
    }

    /// The fields with which an instance chooses a variant.
    pub fn choosing(&self, variant: usize) -> Fields {
        let differing =
            (0..self.names.len()).filter(|axis| self.variants[variant][*axis] != self.variants[0][*axis]);
        differing
            .map(|axis| {
                (format!("variant.{}", self.names[axis]), self.variants[variant][axis].as_str().into())
            })
            .collect()
    }

    fn conditions(&self, variant: usize, axes: &[usize]) -> Vec<String> {
        axes.iter().map(|axis| format!("{}={}", self.names[*axis], self.variants[variant][*axis])).collect()
    }

    /// The fewest axes that tell what value each of some variants has: none, one, two, or else all.
    fn deciding(&self, values: &[(usize, &Json)]) -> Vec<usize> {
        let count = self.names.len();
        let singles = (0..count).map(|axis| vec![axis]);
        let pairs = (0..count).flat_map(|second| (0..second).map(move |first| vec![first, second]));
        let decides = |axes: &Vec<usize>| {
            let mut known = HashMap::new();
            values.iter().all(|(variant, value)| {
                let key: Vec<_> = axes.iter().map(|axis| &self.variants[*variant][*axis]).collect();
                is_close(known.entry(key).or_insert(value), value)
            })
        };
        singles.chain(pairs).find(decides).unwrap_or_else(|| (0..count).collect())
    }
}

/// An element that some variants share.
struct Shared {
    id: String,
    /// What has to be the same for another variant's element to be this one.
    identity: Fields,
    /// By variant.
    fields: Vec<Option<Fields>>,
    children: Vec<Shared>,
}

pub struct Union {
    root: Shared,
    /// For the id of each variant's element, that of the shared one.
    pub ids: HashMap<String, String>,
    /// How many variants have each shared element.
    counts: HashMap<String, usize>,
}

/// Whether a property is among those that `when` cannot change.
pub fn never_varies(path: &str) -> bool {
    Property::containing(path).is_none_or(|(property, _)| !property.is_animatable)
}

fn identity(node: &Node) -> Fields {
    let is_instance = node.fields.contains_key("instance");
    let is_telling =
        |path: &str| path == "name" || never_varies(path) || (is_instance && !PLACING.contains(&path));
    node.fields
        .iter()
        .filter(|(path, _)| is_telling(path))
        .map(|(path, value)| (path.clone(), value.clone()))
        .collect()
}

impl Union {
    pub fn new(variants: Vec<Node>) -> Option<Self> {
        let count = variants.len();
        let mut root = Shared {
            id: variants.first()?.id.clone(),
            identity: Fields::new(),
            fields: vec![None; count],
            children: Vec::new(),
        };
        let (mut ids, mut counts) = (HashMap::new(), HashMap::new());
        for (variant, node) in variants.into_iter().enumerate() {
            root.take_in(variant, node, &mut |own, shared| {
                ids.insert(own, shared.to_owned());
                *counts.entry(shared.to_owned()).or_default() += 1;
            });
        }
        Some(Self { root, ids, counts })
    }

    pub fn is_everywhere(&self, id: &str) -> bool {
        self.counts.get(id) == Some(&self.root.fields.len())
    }

    /// `states` has, for each variant, the states in which it looks as another does.
    pub fn to_node(&self, axes: &Axes, states: &[BTreeMap<&str, usize>]) -> Node {
        self.root.to_node(axes, states, &vec![true; states.len()])
    }
}

impl Shared {
    /// Children are matched by name and kind, in order, so that every variant keeps its own order.
    fn take_in(&mut self, variant: usize, node: Node, note: &mut dyn FnMut(String, &str)) {
        note(node.id, &self.id);
        self.fields[variant] = Some(node.fields);
        let mut next = 0;
        for child in node.children {
            let identity = identity(&child);
            match self.children[next..].iter().position(|shared| {
                differences(&identity, &[&shared.identity]).is_empty()
                    && identity.get("name") == shared.identity.get("name")
            }) {
                Some(further) => next += further,
                None => {
                    let fields = vec![None; self.fields.len()];
                    self.children
                        .insert(next, Self { id: child.id.clone(), identity, fields, children: Vec::new() });
                }
            }
            self.children[next].take_in(variant, child, note);
            next += 1;
        }
    }

    /// `has_parent` says in which variants it matters what this element is.
    fn to_node(&self, axes: &Axes, states: &[BTreeMap<&str, usize>], has_parent: &[bool]) -> Node {
        let first = self.fields.iter().flatten().next().cloned().unwrap_or_default();
        let mut collapsed = first.clone();
        collapsed.insert("visibility".into(), "collapsed".into());
        let in_variant = |variant: usize| self.fields[variant].as_ref().unwrap_or(&collapsed);
        let usual = if has_parent[0] { in_variant(0) } else { &first };
        let relevant: Vec<_> = (0..has_parent.len()).filter(|variant| has_parent[*variant]).collect();
        let changes: Vec<_> =
            relevant.iter().map(|variant| differences(in_variant(*variant), &[usual])).collect();

        let mut when = BTreeMap::<String, Fields>::new();
        for path in changes.iter().flat_map(Fields::keys).collect::<HashSet<_>>() {
            let unchanged = &value_in(usual, path);
            let caring = relevant
                .iter()
                .zip(&changes)
                .filter(|(variant, _)| path == "visibility" || self.fields[**variant].is_some());
            let values: Vec<_> =
                caring.map(|(variant, changes)| (*variant, changes.get(path).unwrap_or(unchanged))).collect();
            let deciding = axes.deciding(&values);
            for (variant, value) in values.into_iter().filter(|(_, value)| !is_close(value, unchanged)) {
                when.entry(axes.conditions(variant, &deciding).join(", "))
                    .or_default()
                    .insert(path.clone(), value.clone());
            }
        }
        let all: Vec<_> = (0..axes.names.len()).collect();
        for (variant, states) in states.iter().enumerate() {
            for (state, other) in states.iter().filter(|(_, other)| has_parent[**other]) {
                let conditions = [axes.conditions(variant, &all), vec![(*state).to_owned()]].concat();
                let resting = if has_parent[variant] { in_variant(variant) } else { usual };
                when.insert(conditions.join(", "), differences(in_variant(*other), &[resting]));
            }
        }
        when.retain(|_, changes| !changes.is_empty());

        let is_present: Vec<_> = self.fields.iter().map(Option::is_some).collect();
        let children = self.children.iter().map(|child| child.to_node(axes, states, &is_present)).collect();
        let mut node = Node { fields: usual.clone(), children, ..Node::new(&self.id) };
        if !when.is_empty() {
            node.set("when", json!(when));
        }
        node
    }
}
