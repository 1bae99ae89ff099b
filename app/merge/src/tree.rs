//! A screen or a component, as its elements by id.

use std::collections::HashMap;

use quoin_formats::FileError;
use serde_json::{Map, Value};

/// The parent of the root. No element has this id.
pub(crate) const TOP: &str = "";

#[derive(Clone)]
pub(crate) struct Node<'a> {
    /// All but its children.
    pub fields: Map<String, Value>,
    pub parent: &'a str,
    pub children: Vec<&'a str>,
}

/// One version of a tree.
#[derive(Clone)]
pub(crate) struct Tree<'a> {
    pub nodes: HashMap<&'a str, Node<'a>>,
    /// Parents first.
    pub ids: Vec<&'a str>,
}

fn id_of(element: &Value) -> &str {
    element["id"].as_str().unwrap_or(TOP)
}

impl<'a> Tree<'a> {
    /// Fails unless each element has an id of its own, since one without would be lost.
    pub fn new(file: &str, root: &'a Value) -> Result<Self, FileError> {
        let top = Node { fields: Map::new(), parent: TOP, children: vec![id_of(root)] };
        let mut tree = Self { nodes: HashMap::from([(TOP, top)]), ids: Vec::new() };
        let mut pending = vec![(root, TOP)];
        while let Some((element, parent)) = pending.pop() {
            let id = id_of(element);
            let mistake = |id: &str, cause| Err(FileError::new(file, cause).at(format!("element {id:?}")));
            let children = match &element["children"] {
                _ if id == TOP && parent == TOP => return Err(FileError::new(file, "its root has no id")),
                _ if id == TOP => return mistake(parent, "one of its children has no id"),
                _ if tree.has(id) => return mistake(id, "another element has the same id"),
                Value::Array(children) => children.as_slice(),
                Value::Null => &[],
                _ => return mistake(id, "its children are not a list"),
            };
            let own = element.as_object().into_iter().flatten().filter(|(name, _)| *name != "children");
            let fields = own.map(|(name, value)| (name.clone(), value.clone())).collect();
            tree.nodes.insert(id, Node { fields, parent, children: children.iter().map(id_of).collect() });
            tree.ids.push(id);
            pending.extend(children.iter().rev().map(|child| (child, id)));
        }
        Ok(tree)
    }

    pub fn has(&self, id: &str) -> bool {
        self.nodes.contains_key(id)
    }

    pub fn parent(&self, id: &str) -> Option<&'a str> {
        self.nodes.get(id).map(|node| node.parent)
    }

    /// An element's name, if it has one besides its id.
    pub fn name(&self, id: &str) -> Option<&str> {
        self.nodes.get(id)?.fields.get("name")?.as_str()
    }
}
