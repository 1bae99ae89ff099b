//! Rows: copies of an element's first child, each for one item of the list that its `items` is bound to.

use std::{collections::HashSet, sync::Arc};

use quoin_formats::{Element, internal::with_ids_renamed};
use serde_json::Value;

use crate::{
    data::Item,
    error::Error,
    handle::{ElementId, NodeId},
    problem::Cause,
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
        Some(self.tree.item(self.tree.resolve(element)?)?.index)
    }

    /// The rows that a list has now, each with the index of its item, in order.
    pub fn rows(&self, list: ElementId) -> impl Iterator<Item = (usize, ElementId)> {
        let children = self.tree.resolve(list).into_iter().flat_map(|list| &self.tree[list].children);
        children.filter_map(|row| {
            Some((self.tree[*row].state.as_ref()?.item.as_ref()?.index, self.tree.handle(*row)))
        })
    }

    /// Fails if giving an element a row for each of its items would pass the limit on elements. It counts the lists
    /// inside a row too, since a few that repeat one another come to billions. [`Self::problems`] lists such an element.
    pub fn check_rows(&self, list: ElementId) -> Result<(), Error> {
        let lacking = self.items(list).len().saturating_sub(self.rows(list).count());
        let pattern = self.element(list)?.children.first().filter(|_| lacking > 0);
        pattern
            .map_or(Ok(()), |pattern| self.check_count(lacking.saturating_mul(self.size_with_rows(pattern))))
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

    fn makes_every_row(&self, element: &Element) -> bool {
        !self.content.painters.info(element.kind()).makes_rows_in_view
    }

    /// The row for an item, which is made if the list does not have it yet. An id in it reads `list/INDEX/id`.
    pub fn row(&mut self, list: ElementId, index: usize) -> Result<ElementId, Error> {
        let node = self.node(list)?;
        let (children, element) = (&self.tree[node].children, &self.tree[node].element);
        let index_of = |child: &NodeId| Some(self.tree[*child].state.as_ref()?.item.as_ref()?.index);
        // Rows come first, in order.
        let position = children.partition_point(|child| index_of(child).is_some_and(|other| other < index));
        if let Some(row) = children.get(position).filter(|row| index_of(row) == Some(index)) {
            return Ok(self.tree.handle(*row));
        }
        let (pattern, path) =
            (element.children.first().zip(self.tree.items_path(node))).ok_or_else(|| {
                Error::Invalid(format!(
                    "{:?} needs a binding of \"items\", and a child to repeat",
                    element.id
                ))
            })?;
        self.check_depth(node, 1)?;
        self.check_count(pattern.descendants().count())?;
        let inner: HashSet<_> = pattern.descendants().map(|element| element.id.as_str()).collect();
        let rename = |id: &str| {
            if inner.contains(id) { format!("{}/{index}/{id}", element.id) } else { id.to_owned() }
        };
        let row = self.tree.insert(node, position, &Arc::new(with_ids_renamed(pattern, &rename)));
        self.tree[row].state_mut().item = Some(Item { path: format!("{path}.{index}"), index });
        Ok(self.tree.handle(row))
    }
}
