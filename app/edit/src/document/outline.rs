//! An index of one screen's tree, so that finding an element costs its depth.

use std::{collections::HashMap, sync::Arc};

use quoin_formats::{
    Element, Project,
    internal::{Expander, NoSuch, limits, no_such, swaps, with_ids_renamed},
};

/// One element of the outline.
pub struct Row {
    /// For an element inside an instance, this starts with the id of that.
    pub id: String,
    /// Its parent's position among the rows.
    pub parent: Option<usize>,
    /// Its position among its parent's children.
    pub index: usize,
    /// How many elements lie above it.
    pub depth: usize,
    /// One past the row of its last descendant.
    pub end: usize,
    /// For an instance and what lies inside one: the element as the component has it.
    pub inherited: Option<Arc<Element>>,
    /// Whether it comes from a component, and so is not in this tree's file.
    pub is_inner: bool,
}

/// A row for each element, parents first. An instance lists its component's elements before its own children.
#[derive(Default)]
pub struct Outline {
    root: Option<Arc<Element>>,
    rows: Vec<Row>,
    row_of_id: HashMap<String, usize>,
    /// What the instances were looked up in.
    components: Vec<Arc<Element>>,
    expander: Expander,
    revision: u64,
}

impl Outline {
    /// Catches up with an edited tree. The rows are made again only if its shape has changed.
    pub(super) fn follow(&mut self, project: &Project, root: Option<&Arc<Element>>) {
        let kept = matches!((&self.root, root), (Some(old), Some(new)) if same_shape(old, new))
            && self.components.iter().map(Arc::as_ptr).eq(project.components.values().map(Arc::as_ptr));
        self.root = root.cloned();
        if !kept {
            self.revision += 1;
            self.components = project.components.values().cloned().collect();
            self.rows.clear();
            self.row_of_id.clear();
            if let Some(root) = root {
                self.add(project, root, None, 0, &mut HashMap::new());
            }
        }
    }

    fn push(&mut self, id: &str, parent: Option<usize>, index: usize) -> usize {
        let row = self.rows.len();
        let depth = parent.map_or(0, |parent| self.rows[parent].depth + 1);
        self.row_of_id.insert(id.to_owned(), row);
        self.rows.push(Row {
            id: id.into(),
            parent,
            index,
            depth,
            end: row,
            inherited: None,
            is_inner: false,
        });
        row
    }

    fn add(
        &mut self,
        project: &Project,
        element: &Element,
        parent: Option<usize>,
        index: usize,
        expanded: &mut HashMap<String, Option<Arc<Element>>>,
    ) {
        let row = self.push(&element.id, parent, index);
        let component =
            element.instance.as_ref().filter(|_| self.rows.len() < limits::ELEMENTS).and_then(|instance| {
                let mut expand = || Some(self.expander.component_of(project, instance)?.root);
                if swaps(instance).next().is_some() {
                    return expand();
                }
                expanded.entry(instance.of.clone()).or_insert_with(expand).clone()
            });
        if let Some(component) = component {
            let rename = |id: &str| {
                if id == component.id { element.id.clone() } else { format!("{}/{id}", element.id) }
            };
            let inherited = Arc::new(with_ids_renamed(&component, &rename));
            let slot_of = |child: &Arc<Element>| {
                child.slot.as_deref().map(rename).or(inherited.exposes.slots.first().cloned())
            };
            let filled: Vec<_> = element.children.iter().filter_map(slot_of).collect();
            self.add_inner(row, &inherited, &filled);
        }
        for (index, child) in element.children.iter().enumerate() {
            self.add(project, child, Some(row), index, expanded);
        }
        self.rows[row].end = self.rows.len();
    }

    fn add_inner(&mut self, row: usize, element: &Arc<Element>, filled_slots: &[String]) {
        self.rows[row].inherited = Some(element.clone());
        for child in element.children.iter().filter(|_| !filled_slots.contains(&element.id)) {
            let inner = self.push(&child.id, Some(row), 0);
            self.rows[inner].is_inner = true;
            self.add_inner(inner, child, filled_slots);
        }
        self.rows[row].end = self.rows.len();
    }

    /// The root, as the file has it.
    pub fn root(&self) -> Option<&Element> {
        self.root.as_deref()
    }

    /// A number that changes whenever the rows do. An edit of a property leaves it as it is.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Every row, parents first.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// An element's position among the rows.
    pub fn position(&self, id: &str) -> Option<usize> {
        self.row_of_id.get(id).copied()
    }

    /// An element's row.
    pub fn row(&self, id: &str) -> Option<&Row> {
        Some(&self.rows[self.position(id)?])
    }

    /// The element's own row, then its parent's, up to the root's.
    pub fn lineage(&self, id: &str) -> impl Iterator<Item = &Row> + use<'_> {
        std::iter::successors(self.row(id), |row| Some(&self.rows[row.parent?]))
    }

    /// The rows of an element's children.
    pub fn children(&self, id: &str) -> impl Iterator<Item = &Row> + use<'_> {
        let (first, end) = self.position(id).map_or((0, 0), |row| (row + 1, self.rows[row].end));
        let inside = move |row: usize| self.rows[..end].get(row);
        std::iter::successors(inside(first), move |row| inside(row.end))
    }

    /// Whether an element comes from a component, and so is not in this tree's file.
    pub fn is_inner(&self, id: &str) -> bool {
        self.row(id).is_some_and(|row| row.is_inner)
    }

    /// Whether an element is an instance or lies inside one.
    pub fn inherits(&self, id: &str) -> bool {
        self.row(id).is_some_and(|row| row.inherited.is_some())
    }

    /// An element that has to be there.
    pub(crate) fn known(&self, id: &str) -> Result<&Element, NoSuch> {
        self.element(id).ok_or_else(|| no_such("element", id, self.rows.iter().map(|row| row.id.as_str())))
    }

    /// The element itself if it is in this tree's file, or else the instance that it lies in.
    pub fn owner(&self, id: &str) -> Option<&Element> {
        self.element(&self.lineage(id).find(|row| !row.is_inner)?.id)
    }

    /// The child to take at each level on the way down from the root.
    pub fn path(&self, id: &str) -> Option<Vec<usize>> {
        let mut path: Vec<_> = self.lineage(id).map(|row| row.index).collect();
        path.pop().filter(|_| !self.is_inner(id))?;
        path.reverse();
        Some(path)
    }

    /// One inside an instance is given as the component has it.
    pub fn element(&self, id: &str) -> Option<&Element> {
        match self.path(id) {
            Some(path) => {
                Some(path.into_iter().fold(self.root()?, |element, index| &element.children[index]))
            }
            None => self.row(id)?.inherited.as_deref(),
        }
    }

    /// An element's parent.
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

    /// Those of them that can be taken out of the tree.
    pub fn removable(&self, ids: &[String]) -> Vec<String> {
        self.outermost(ids).into_iter().filter(|id| !self.is_inner(id)).collect()
    }
}

fn same_shape(old: &Arc<Element>, new: &Arc<Element>) -> bool {
    Arc::ptr_eq(old, new)
        || (&old.id, &old.slot) == (&new.id, &new.slot)
            && old.instance.as_ref().map(|instance| &instance.of)
                == new.instance.as_ref().map(|instance| &instance.of)
            && old
                .instance
                .iter()
                .flat_map(|old| swaps(old))
                .eq(new.instance.iter().flat_map(|new| swaps(new)))
            && old.children.len() == new.children.len()
            && old
                .children
                .iter()
                .zip(&new.children)
                .all(|(old, new)| Arc::ptr_eq(old, new) || same_shape(old, new))
}
