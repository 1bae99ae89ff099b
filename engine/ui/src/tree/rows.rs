//! Rows, and the ids and paths that follow from their items' indices.

use std::sync::Arc;

use quoin_formats::{
    Element,
    internal::{is_unset, retarget, with_ids_renamed},
};
use serde_json::Value;

use super::{Tree, Unresolved, hash_of};
use crate::{
    data::{Item, key_of, whole_path},
    event::EventSource,
    handle::NodeId,
};

/// The children of an element that are only the patterns of its rows.
pub(crate) fn patterns(element: &Element) -> &[Arc<Element>] {
    if is_unset(&element.bind) || !element.bind.contains_key("items") {
        return &[];
    }
    if element.widget.row_kind.is_some() {
        &element.children
    } else {
        &element.children[..element.children.len().min(1)]
    }
}

/// The field that tells a list's items apart.
pub(crate) fn key_field(list: &Element) -> &str {
    list.widget.key.as_deref().unwrap_or("id")
}

/// Which of a list's patterns an item asks for. The error is a kind that it has none for.
pub(crate) fn pattern_for(list: &Element, item: &Value) -> Result<usize, String> {
    let kind = match list.widget.row_kind.as_ref().map(|field| key_of(item, field)) {
        None | Some(Value::Null) => return Ok(0),
        Some(Value::String(name)) => name,
        Some(other) => other.to_string(),
    };
    patterns(list).iter().position(|pattern| pattern.name() == kind).ok_or(kind)
}

/// An id with each `old` that starts one of its steps replaced. The id of a row inside another has that twice.
fn with_steps_replaced(id: &str, old: &str, new: &str) -> String {
    let mut replaced = String::with_capacity(id.len() + 2);
    let mut rest = id;
    while !rest.is_empty() {
        if let Some(after) = rest.strip_prefix(old) {
            replaced.push_str(new);
            rest = after;
        } else {
            let (step, after) = rest.split_at(rest.find('/').map_or(rest.len(), |slash| slash + 1));
            replaced.push_str(step);
            rest = after;
        }
    }
    replaced
}

impl Tree {
    /// The nearest row that a node lies in. A tooltip or a ghost counts as lying where its owner does.
    pub(crate) fn row_around(&self, node: NodeId) -> Option<NodeId> {
        for holder in self.lineage(node) {
            if self[holder].item().is_some() {
                return Some(holder);
            }
            if let Some(owner) = self[holder].extras().and_then(|extras| extras.stands_for) {
                return self.row_around(self.resolve(owner)?);
            }
        }
        None
    }

    /// The item of that row.
    pub(crate) fn item(&self, node: NodeId) -> Option<&Arc<Item>> {
        self[self.row_around(node)?].item()
    }

    /// The same as a plain reference.
    pub(crate) fn item_ref(&self, node: NodeId) -> Option<&Item> {
        self.item(node).map(Arc::as_ref)
    }

    /// The whole path of the list that a node's `items` is bound to.
    pub(crate) fn items_path(&self, list: NodeId) -> Option<String> {
        let source = self[list].element.bind.get("items")?;
        Some(whole_path(self.item_ref(list), source.trim()).into_owned())
    }

    /// The id that a node has outside the rows that it lies in, so that a mistake in a list is reported once.
    pub(crate) fn designed_id(&self, node: NodeId) -> &str {
        let rows = self.lineage(node).filter_map(|row| Some((self[row].parent?, self[row].item()?)));
        rows.fold(&self[node].element.id, |id: &str, (list, item)| {
            let as_it_went = || {
                let (_, rest) = id.strip_prefix('@')?.split_once('/')?;
                Some(rest.strip_prefix(self[list].element.id.as_str())?.strip_prefix('/')?.split_once('/')?.1)
            };
            id.strip_prefix(&self.row_prefix(list, item.index)).or_else(as_it_went).unwrap_or(id)
        })
    }

    /// What each id in a row starts with.
    pub(crate) fn row_prefix(&self, list: NodeId, index: usize) -> String {
        format!("{}/{index}/", self[list].element.id)
    }

    /// What an event says of a node.
    pub(crate) fn source(&self, node: NodeId) -> Box<EventSource> {
        let row = self.row_around(node);
        let item = row.and_then(|row| self[row].item());
        let list = row.and_then(|row| self[row].parent);
        Box::new(EventSource {
            screen: self.layers[usize::from(self[node].layer)].name.clone(),
            element: self.handle(node),
            id: self.designed_id(node).to_owned(),
            name: self[node].element.name().to_owned(),
            list: item.map(|item| item.list().to_owned()),
            item: item.filter(|item| !item.is_gone).map(|item| item.index),
            key: item.map(|item| item.key.clone()).unwrap_or_default(),
            key_field: list.map(|list| key_field(&self[list].element).to_owned()).unwrap_or_default(),
        })
    }

    /// Has a list's rows matched with its items before anything reads those again.
    pub(crate) fn request_row_matching(&mut self, list: NodeId, is_replaced: bool) {
        let handle = self.handle(list);
        let Some(state) = self[list].list_mut() else { return };
        state.is_replaced |= is_replaced;
        if !std::mem::replace(&mut state.is_stale, true) {
            self.pending.lists.push(handle);
        }
    }

    /// Gives some rows of a list the indices that their items now have.
    pub(crate) fn renumber_rows(&mut self, list: NodeId, moves: &[(NodeId, usize)]) {
        // One row may be about to get the ids that another still has.
        for (row, _) in moves {
            self.for_each_below(*row, &mut Self::unlist_id);
        }
        for &(row, index) in moves {
            let Some(old) = self[row].item().cloned() else { continue };
            let (old_ids, new_ids) = (self.row_prefix(list, old.index), self.row_prefix(list, index));
            let new_path = format!("{}.{index}", old.list());
            self.for_each_below(row, &mut |tree, node| {
                tree.rename(node, &|id| with_steps_replaced(id, &old_ids, &new_ids));
                tree.list_id(node);
                tree.follow_item(node, &old.path, &new_path);
            });
            if let Some(item) = &mut self[row].state_mut().item {
                Arc::make_mut(item).index = index;
            }
        }
        let mut stand_ins = std::mem::take(&mut self.listeners.stand_ins);
        stand_ins.retain(|element| self.resolve(*element).is_some());
        for element in &stand_ins {
            self.for_each_below(element.node, &mut |tree, node| {
                tree.mark_unresolved(node, Unresolved::EVERYTHING)
            });
        }
        self.listeners.stand_ins = stand_ins;
    }

    /// Has a node inside a row read that row's item at its new path.
    fn follow_item(&mut self, node: NodeId, old_path: &str, new_path: &str) {
        let Some(state) = &mut self[node].state else { return };
        let follow = |path: &mut String| {
            if path.strip_prefix(old_path).is_some_and(|rest| rest.is_empty() || rest.starts_with('.')) {
                path.replace_range(..old_path.len(), new_path);
            }
        };
        if let Some(item) = &mut state.item {
            follow(&mut Arc::make_mut(item).path);
        }
        if let Some(list) = self[node].list_mut() {
            follow(&mut list.path);
            self.request_row_matching(node, true);
        }
        self.mark_unresolved(node, Unresolved::VALUES | Unresolved::TEXT);
    }

    /// Frees the ids of a node that is on its way out, and of all inside it, for others to have.
    pub(crate) fn give_up_ids(&mut self, top: NodeId) {
        let inner: rustc_hash::FxHashSet<_> =
            self.below(top).map(|node| self[node].element.id.clone()).collect();
        let prefix = format!("@gone{}", self[top].generation);
        self.for_each_below(top, &mut |tree, node| {
            tree.unlist_id(node);
            tree.rename(node, &|id| {
                if inner.contains(id) { format!("{prefix}/{id}") } else { id.to_owned() }
            });
            tree.list_id(node);
        });
    }

    /// Changes a node's id, and those that it refers to. None of that is work for any pass.
    fn rename(&mut self, node: NodeId, rename: &dyn Fn(&str) -> String) {
        let change = |element: &mut Element| {
            let new = rename(&element.id);
            let old = std::mem::replace(&mut element.id, new);
            element.name.get_or_insert(old);
            retarget(element, &mut |id| *id = rename(id));
            for index in 0..patterns(element).len() {
                element.children[index] = Arc::new(with_ids_renamed(&element.children[index], rename));
            }
        };
        let own = &mut self[node];
        change(own.element.make_mut());
        if let Some(beneath) = own.state.as_mut().and_then(|state| state.overrides.beneath.as_mut()) {
            change(Arc::make_mut(beneath));
        }
    }

    /// Lets a node be found by its id. One that is about to be discarded may still have that.
    pub(super) fn list_id(&mut self, node: NodeId) {
        let id_of = |node: &NodeId| &self.nodes[node.index()].element.id;
        let by_id = &mut self.layers[usize::from(self.nodes[node.index()].layer)].by_id;
        by_id
            .entry(hash_of(id_of(&node)), |other| id_of(other) == id_of(&node), |other| hash_of(id_of(other)))
            .insert(node);
    }

    pub(super) fn unlist_id(&mut self, node: NodeId) {
        let own = &self.nodes[node.index()];
        let by_id = &mut self.layers[usize::from(own.layer)].by_id;
        if let Ok(entry) = by_id.find_entry(hash_of(&own.element.id), |other| *other == node) {
            entry.remove();
        }
    }
}
