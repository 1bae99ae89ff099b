//! Rows: copies of an element's child, each for one item of the list that its `items` is bound to.

use std::{collections::HashSet, sync::Arc};

use quoin_formats::{
    Element,
    internal::{no_such, with_ids_renamed},
};
use serde_json::Value;

use crate::{
    data::{Item, key_of},
    error::Error,
    handle::{ElementId, NodeId},
    problem::Cause,
    tree::{key_field, pattern_for, patterns},
    ui::Ui,
};

impl Ui {
    /// The list that an element's `items` is bound to. It is empty if the data has none.
    pub fn items(&self, list: ElementId) -> &[Value] {
        let items = || self.data.get(&self.tree.items_path(self.tree.resolve(list)?)?)?.as_array();
        items().map_or(&[], Vec::as_slice)
    }

    /// The index of the item whose row an element lies in.
    pub fn item(&self, element: ElementId) -> Option<usize> {
        self.tree.item(self.tree.resolve(element)?).filter(|item| !item.is_gone).map(|item| item.index)
    }

    /// The key of that item, if it has one.
    pub fn item_key(&self, element: ElementId) -> Option<&Value> {
        Some(&self.tree.item(self.tree.resolve(element)?)?.key).filter(|key| !key.is_null())
    }

    /// The rows that a list has now, each with the index of its item, in order.
    pub fn rows(&self, list: ElementId) -> impl Iterator<Item = (usize, ElementId)> {
        self.rows_with(list, false)
    }

    /// The rows whose items have gone, and that are still on their way out. Each comes with the index of the item that it
    /// stands before.
    pub fn leaving_rows(&self, list: ElementId) -> impl Iterator<Item = (usize, ElementId)> {
        self.rows_with(list, true)
    }

    fn rows_with(&self, list: ElementId, is_gone: bool) -> impl Iterator<Item = (usize, ElementId)> {
        let children = self.tree.resolve(list).into_iter().flat_map(|list| &self.tree[list].children);
        children.filter_map(move |row| {
            let item = self.tree[*row].item().filter(|item| item.is_gone == is_gone)?;
            Some((item.index, self.tree.handle(*row)))
        })
    }

    /// The child of its list that a row is a copy of.
    pub fn pattern_of(&self, row: ElementId) -> Option<&Element> {
        let own = &self.tree[self.tree.resolve(row)?];
        self.tree[own.parent?].element.children.get(own.item()?.pattern).map(Arc::as_ref)
    }

    /// Fails if giving an element a row for each of its items would pass the limit on elements. It counts the lists
    /// inside a row too, since a few that repeat one another come to billions. [`Self::problems`] lists such an element.
    pub fn check_rows(&self, list: ElementId) -> Result<(), Error> {
        let lacking = self.items(list).len().saturating_sub(self.rows(list).count());
        if lacking == 0 {
            return Ok(());
        }
        let largest = patterns(self.element(list)?).iter().map(|pattern| self.size_with_rows(pattern)).max();
        self.check_count(lacking.saturating_mul(largest.unwrap_or(0)))
    }

    /// A list of the row's own item, or one that builds only the rows in view, counts as one row.
    fn size_with_rows(&self, element: &Element) -> usize {
        let path = element.bind.get("items").filter(|_| self.makes_every_row(element));
        let rows = path.and_then(|path| self.data.get(path.trim())?.as_array()).map_or(1, Vec::len);
        let sizes = element.children.iter().zip([rows].into_iter().chain(std::iter::repeat(1)));
        sizes
            .map(|(child, times)| self.size_with_rows(child).saturating_mul(times))
            .fold(1, usize::saturating_add)
    }

    /// The elements that [`Self::check_rows`] has kept from their rows.
    pub(crate) fn unmade_rows(&self) -> impl Iterator<Item = (NodeId, Cause)> {
        let repeats = |element: &Element| element.bind.contains_key("items") && self.makes_every_row(element);
        self.tree
            .all()
            .filter(move |node| repeats(&self.tree[*node].element))
            .filter_map(|node| Some((node, Cause::NoRows(self.check_rows(self.tree.handle(node)).err()?))))
    }

    /// What is wrong with the lists' keys and kinds of row.
    pub(crate) fn list_causes(&self) -> impl Iterator<Item = (NodeId, Cause)> {
        let lists = self.tree.listeners.lists.iter().filter_map(|list| self.tree.resolve(*list));
        lists.flat_map(|node| {
            let (list, items) = (&self.tree[node].element, self.items(self.tree.handle(node)));
            let names = || patterns(list).iter().map(|pattern| pattern.name());
            let kind = items.iter().find_map(|item| pattern_for(list, item).err());
            let mut causes =
                Vec::from_iter(kind.map(|kind| Cause::NoRowKind(no_such("child", &kind, names()))));
            if let Some(field) = list.widget.key.as_ref().filter(|_| items.iter().any(Value::is_object)) {
                let mut seen = HashSet::new();
                let mut keys = items.iter().map(|item| key_of(item, field)).filter(|key| !key.is_null());
                causes.extend(
                    keys.find(|key| !seen.insert(key.clone())).map(|key| Cause::RepeatedKey(key.to_string())),
                );
                causes.extend(seen.is_empty().then(|| Cause::NoKey(field.clone())));
            }
            causes.into_iter().map(move |cause| (node, cause))
        })
    }

    fn makes_every_row(&self, element: &Element) -> bool {
        !self.content.painters.info(element.kind()).makes_rows_in_view
    }

    /// The row for an item, which is made if the list does not have it yet. An id in it reads `list/INDEX/id`. The row
    /// stays with its item, so its handle lasts while that moves, and its ids change.
    pub fn row(&mut self, list: ElementId, index: usize) -> Result<ElementId, Error> {
        self.match_rows();
        let node = self.node(list)?;
        let (children, element) = (&self.tree[node].children, &self.tree[node].element);
        // Rows come first, in order. One that is leaving comes before the row of the same index.
        let comes_before = |child: &NodeId| {
            self.tree[*child].item().is_some_and(|item| (item.index, !item.is_gone) < (index, true))
        };
        let position = children.partition_point(comes_before);
        let is_it = |row: &&NodeId| self.tree[**row].item().is_some_and(|item| item.index == index);
        if let Some(row) = children.get(position).filter(is_it) {
            return Ok(self.tree.handle(*row));
        }
        let Some(path) = self.tree.items_path(node).filter(|_| !element.children.is_empty()) else {
            return Err(Error::Invalid(format!(
                "{:?} needs a binding of \"items\", and a child to repeat",
                element.id
            )));
        };
        let value = self.items(list).get(index).unwrap_or(&Value::Null);
        let item = Item {
            path: format!("{path}.{index}"),
            index,
            key: key_of(value, key_field(element)),
            pattern: pattern_for(element, value).unwrap_or(0),
            is_gone: false,
        };
        let pattern = &element.children[item.pattern];
        self.check_depth(node, 1)?;
        self.check_count(pattern.descendants().count())?;
        let inner: HashSet<_> = pattern.descendants().map(|element| element.id.as_str()).collect();
        let prefix = self.tree.row_prefix(node, index);
        let rename = |id: &str| if inner.contains(id) { format!("{prefix}{id}") } else { id.to_owned() };
        let row = self.tree.insert(node, position, &Arc::new(with_ids_renamed(pattern, &rename)));
        self.tree[row].state_mut().item = Some(Arc::new(item));
        let handle = self.tree.handle(row);
        if self.tree[node].list_mut().is_some_and(|list| list.added.contains(&index)) {
            self.tree.pending.new_rows.push(handle);
        }
        Ok(handle)
    }

    /// Gives an element a row for each of its items, as a box does when it hears [`Signal::Changed`](crate::Signal::Changed).
    pub fn make_all_rows(&mut self, list: ElementId) -> Result<(), Error> {
        self.match_rows();
        let count = self.items(list).len();
        // Every box comes here when it changes, and counting rows would touch each of its children.
        if count > 0 && self.rows(list).count() < count {
            self.check_rows(list)?;
            (0..count).try_for_each(|index| self.row(list, index).map(drop))?;
        }
        Ok(())
    }
}
