//! An index of one screen's tree, so that finding an element costs its depth.

use std::{collections::HashMap, sync::Arc};

use quoin_formats::Element;

pub struct Row {
    pub id: String,
    pub parent: Option<usize>,
    /// Its position among its parent's children.
    pub index: usize,
    pub depth: usize,
    /// One past the row of its last descendant.
    pub end: usize,
}

/// A row for each element, parents first.
#[derive(Default)]
pub struct Outline {
    root: Option<Arc<Element>>,
    rows: Vec<Row>,
    row_of_id: HashMap<String, usize>,
}

impl Outline {
    /// Catches up with an edited tree. The rows are made again only if its shape has changed.
    pub fn follow(&mut self, root: Option<&Arc<Element>>) {
        let kept = matches!((&self.root, root), (Some(old), Some(new)) if same_shape(old, new));
        self.root = root.cloned();
        if !kept {
            self.rows.clear();
            self.row_of_id.clear();
            root.into_iter().for_each(|root| self.add(root, None, 0));
        }
    }

    fn add(&mut self, element: &Element, parent: Option<usize>, index: usize) {
        let (row, depth) = (self.rows.len(), parent.map_or(0, |parent| self.rows[parent].depth + 1));
        self.row_of_id.insert(element.id.clone(), row);
        self.rows.push(Row { id: element.id.clone(), parent, index, depth, end: row });
        for (index, child) in element.children.iter().enumerate() {
            self.add(child, Some(row), index);
        }
        self.rows[row].end = self.rows.len();
    }

    pub fn root(&self) -> Option<&Element> {
        self.root.as_deref()
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn position(&self, id: &str) -> Option<usize> {
        self.row_of_id.get(id).copied()
    }

    pub fn row(&self, id: &str) -> Option<&Row> {
        Some(&self.rows[self.position(id)?])
    }

    /// The element's own row, then its parent's, up to the root's.
    pub fn lineage(&self, id: &str) -> impl Iterator<Item = &Row> + use<'_> {
        std::iter::successors(self.row(id), |row| Some(&self.rows[row.parent?]))
    }

    /// The child to take at each level on the way down from the root.
    pub fn path(&self, id: &str) -> Option<Vec<usize>> {
        let mut path: Vec<_> = self.lineage(id).map(|row| row.index).collect();
        path.pop()?;
        path.reverse();
        Some(path)
    }

    pub fn element(&self, id: &str) -> Option<&Element> {
        Some(self.path(id)?.into_iter().fold(self.root()?, |element, index| &element.children[index]))
    }

    pub fn parent(&self, id: &str) -> Option<&Element> {
        self.element(&self.lineage(id).nth(1)?.id)
    }

    /// Whether `id` is `ancestor` or lies under it.
    pub fn is_within(&self, id: &str, ancestor: &str) -> bool {
        self.lineage(id).any(|row| row.id == ancestor)
    }

    /// Those of `ids` that lie under none of the others, in tree order and without the root.
    pub fn outermost(&self, ids: &[String]) -> Vec<String> {
        let mut rows: Vec<_> = ids.iter().filter_map(|id| self.position(id)).filter(|row| *row > 0).collect();
        rows.sort_unstable();
        rows.dedup_by(|later, kept| *later < self.rows[*kept].end);
        rows.into_iter().map(|row| self.rows[row].id.clone()).collect()
    }
}

fn same_shape(old: &Arc<Element>, new: &Arc<Element>) -> bool {
    Arc::ptr_eq(old, new)
        || old.id == new.id
            && old.children.len() == new.children.len()
            && old.children.iter().zip(&new.children).all(|(old, new)| same_shape(old, new))
}
