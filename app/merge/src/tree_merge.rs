//! Merges a screen or a component by element id: first which elements there are and where, then their fields.

use std::collections::{HashMap, HashSet};

use quoin_formats::{FileError, internal::limits};
use serde_json::{Map, Value};

use crate::{
    Judge, Place, Side, Sides, Version, clashes, fields, ids, order, ties,
    tree::{TOP, Tree},
};

struct Merge<'a, 'b> {
    file: &'a Place,
    /// The base, ours and theirs.
    trees: [Tree<'a>; 3],
    /// The parent of each element that stays.
    parents: HashMap<&'a str, &'a str>,
    judge: &'a mut Judge<'b>,
}

/// `None` if the sides have no root in common, or if together they would nest too deeply.
pub(crate) fn merge(
    file: &Place,
    base: Option<&Value>,
    ours: &Value,
    theirs: &Value,
    judge: &mut Judge<'_>,
) -> Result<Option<Value>, FileError> {
    let (changes, conflicts) = (judge.changes.len(), judge.conflicts.len());
    let agreed = match base {
        Some(base) if judge.sides == Sides::Branches => {
            Some(with_agreed_ids(file, [base, ours, theirs], judge)?)
        }
        _ => None,
    };
    let (base, ours, theirs) =
        agreed.as_ref().map_or((base, ours, theirs), |[base, ours, theirs]| (Some(base), ours, theirs));
    let base = base.map(|base| Tree::new(&file.file, base)).transpose()?;
    let (ours, theirs) = (Tree::new(&file.file, ours)?, Tree::new(&file.file, theirs)?);
    let base = match base {
        Some(base) => base,
        None if judge.sides == Sides::Unrelated => holding_all(&ours, &theirs),
        None => return Ok(None),
    };
    let mut merge = Merge { file, trees: [base, ours, theirs], parents: HashMap::new(), judge };
    merge.place_elements();
    merge.settle_removals(Side::Theirs);
    merge.settle_removals(Side::Ours);
    merge.break_cycles();
    merge.take_back_strays();
    merge.settle_ties();
    if let [root] = merge.children(TOP)[..]
        && !merge.is_too_deep()
    {
        return Ok(Some(merge.element(root)));
    }
    judge.changes.truncate(changes);
    judge.conflicts.truncate(conflicts);
    Ok(None)
}

/// Copies of the three versions in which one id always means one element.
fn with_agreed_ids(file: &Place, roots: [&Value; 3], judge: &mut Judge<'_>) -> Result<[Value; 3], FileError> {
    fn trees<'a>(file: &str, [base, ours, theirs]: &'a [Value; 3]) -> Result<[Tree<'a>; 3], FileError> {
        Ok([Tree::new(file, base)?, Tree::new(file, ours)?, Tree::new(file, theirs)?])
    }
    let mut roots = roots.map(Value::clone);
    let earlier = clashes::of_earlier_merges(&trees(&file.file, &roots)?);
    roots.iter_mut().zip(&earlier).for_each(|(root, new_ids)| ids::rename(root, new_ids));
    let new_ids = clashes::for_theirs(&trees(&file.file, &roots)?);
    ids::rename(&mut roots[2], &new_ids);
    for (old, new) in new_ids {
        judge.note(&Place { element: Some((old.clone(), old)), ..file.clone() }, Version::Renamed(new));
    }
    Ok(roots)
}

/// Stands in for a base that is not known. An element that only one side has then counts as removed by the other.
fn holding_all<'a>(ours: &Tree<'a>, theirs: &Tree<'a>) -> Tree<'a> {
    let mut all = theirs.clone();
    all.nodes.extend(ours.nodes.clone());
    all.nodes.values_mut().for_each(|node| node.fields.clear());
    all
}

impl<'a> Merge<'a, '_> {
    fn tree(&self, side: Side) -> &Tree<'a> {
        &self.trees[if side == Side::Ours { 1 } else { 2 }]
    }

    fn name(&self, id: &str) -> String {
        self.trees[1..].iter().find_map(|tree| tree.name(id)).unwrap_or(id).to_owned()
    }

    fn place(&self, id: &str) -> Place {
        Place { element: Some((id.to_owned(), self.name(id))), ..self.file.clone() }
    }

    /// Gives a parent to each element that neither side removed.
    fn place_elements(&mut self) {
        let [_, ours, theirs] = &self.trees;
        for &id in ours.ids.iter().chain(theirs.ids.iter().filter(|id| !ours.has(id))) {
            let parents = self.trees.each_ref().map(|tree| tree.parent(id));
            let parent = match parents {
                [_, Some(one), Some(other)] if one == other => Some(one),
                [_, Some(_), Some(_)] => {
                    let names = parents.map(|parent| (parent, self.name(parent.unwrap_or_default())));
                    let place = self.place(id).field("parent");
                    self.judge.pick(&place, names.each_ref(), |(_, name)| Version::MovedTo(name.clone())).0
                }
                [None, None, Some(parent)] => {
                    if ours.has(parent) {
                        self.judge.note(&self.place(id), Version::Added);
                    }
                    Some(parent)
                }
                [None, parent, None] => parent,
                _ => None,
            };
            self.parents.extend(parent.map(|parent| (id, parent)));
        }
    }

    /// Lets go of what one side removed, a branch at a time, unless the other has changed that or now needs it.
    fn settle_removals(&mut self, remover: Side) {
        let keeper = if remover == Side::Ours { Side::Theirs } else { Side::Ours };
        let (base, kept) = (&self.trees[0], self.tree(keeper));
        let mut branch_of = HashMap::new();
        let mut branches = Vec::<Vec<&str>>::new();
        for &id in kept.ids.iter().filter(|id| base.has(id) && !self.tree(remover).has(id)) {
            let branch = branch_of.get(kept.nodes[id].parent).copied().unwrap_or(branches.len());
            branches.resize_with(branches.len().max(branch + 1), Vec::new);
            branches[branch].push(id);
            branch_of.insert(id, branch);
        }
        let mut needed = ids::newly_referred_to(base, kept);
        needed.extend(ties::changed_targets(base, kept));
        needed.extend(self.parents.values().map(|parent| (*parent).to_owned()));
        let is_touched = |id: &&str| {
            let [old, new] = [base, kept].map(|tree| &tree.nodes[id]);
            needed.contains(*id) || old.fields != new.fields || old.parent != new.parent
        };
        let touched: Vec<_> = branches.iter().map(|branch| branch.iter().any(is_touched)).collect();

        for (branch, is_touched) in branches.into_iter().zip(touched) {
            let place = self.place(branch[0]);
            let [ours, theirs] = [Side::Ours, Side::Theirs].map(|side| match self.judge.sides {
                _ if side == remover => Version::Removed,
                Sides::Unrelated => Version::Kept,
                _ => Version::Changed,
            });
            if !is_touched && remover == Side::Theirs {
                self.judge.note(&place, Version::Removed);
            } else if is_touched && self.judge.dispute(&place, None, ours, theirs) == keeper {
                self.restore(&branch, keeper);
            }
        }
    }

    /// Keeps elements where one side has them, with any parent that the other removed.
    fn restore(&mut self, ids: &[&'a str], side: Side) {
        for mut id in ids.iter().copied() {
            while id != TOP && !self.parents.contains_key(id) {
                let parent = self.tree(side).nodes[id].parent;
                self.parents.insert(id, parent);
                id = parent;
            }
        }
    }

    /// Each side may have moved an element into one that the other moved into it. One side's moves then hold.
    fn break_cycles(&mut self) {
        let moved = |id: &&str| {
            self.trees[2].parent(id).is_some_and(|theirs| Some(theirs) != self.trees[1].parent(id))
        };
        let moved: Vec<_> = self.trees[1].ids.iter().copied().filter(moved).collect();
        let Some(&first) = moved.iter().find(|id| self.lies_in_cycle(id)) else { return };
        let [ours, theirs] = [Side::Ours, Side::Theirs]
            .map(|side| Version::MovedTo(self.name(self.tree(side).parent(first).unwrap_or_default())));
        let side = self.judge.dispute(&self.place(first).field("nesting"), None, ours, theirs);
        // Each pass gives one more element the parent that it has on that side, whose tree has no cycle.
        while let Some(&id) = moved.iter().find(|id| {
            self.lies_in_cycle(id) && self.parents.get(**id).copied() != self.tree(side).parent(id)
        }) {
            self.parents.remove(id);
            self.restore(&[id], side);
        }
    }

    /// An element that one side moved into a branch which then went stays where the other side has it.
    fn take_back_strays(&mut self) {
        for tree in &self.trees[1..] {
            for &id in &tree.ids {
                let parent = tree.nodes[id].parent;
                if self.parents.contains_key(id) && !self.is_rooted(id) && self.is_rooted(parent) {
                    self.parents.insert(id, parent);
                }
            }
        }
        // Both places may have gone. Neither side removed it, so ours is put back.
        let [_, ours, theirs] = &self.trees;
        for mut id in ours.ids.iter().copied().filter(|id| theirs.has(id)) {
            while !self.is_rooted(id) {
                self.parents.insert(id, ours.nodes[id].parent);
                id = ours.nodes[id].parent;
            }
        }
    }

    /// What was tied to an element that one side removed is as the side whose way it went has it.
    fn settle_ties(&mut self) {
        for (keeper, remover) in [(1, 2), (2, 1)] {
            let is_removed = |id: &&str| self.trees[0].has(id) && !self.trees[remover].has(id);
            let removed = self.trees[keeper].ids.iter().copied().filter(is_removed);
            let (staying, gone): (HashSet<_>, _) = removed.partition(|id| self.is_rooted(id));
            for (targets, winner) in [(staying, keeper), (gone, remover)] {
                if !targets.is_empty() {
                    ties::settle(&mut self.trees, &targets, keeper, winner);
                }
            }
        }
    }

    fn is_rooted(&self, id: &str) -> bool {
        let lineage = std::iter::successors(Some(id), |id| self.parents.get(id).copied());
        lineage.take(self.parents.len() + 1).any(|above| above == TOP)
    }

    fn is_too_deep(&self) -> bool {
        let levels = |id| std::iter::successors(Some(id), |id| self.parents.get(id).copied());
        self.parents.keys().any(|id| levels(*id).nth(limits::NESTING + 1).is_some() && self.is_rooted(id))
    }

    fn lies_in_cycle(&self, id: &str) -> bool {
        let lineage = std::iter::successors(self.parents.get(id), |id| self.parents.get(**id));
        lineage.take(self.parents.len()).any(|above| *above == id)
    }

    fn children(&mut self, id: &str) -> Vec<&'a str> {
        let lists = self.trees.each_ref().map(|tree| {
            let children = tree.nodes.get(id).into_iter().flat_map(|node| &node.children).copied();
            children.filter(|child| self.parents.get(child) == Some(&id)).collect::<Vec<_>>()
        });
        order::merge(&self.place(id), lists.each_ref().map(Vec::as_slice), self.judge)
    }

    fn element(&mut self, id: &str) -> Value {
        let empty = Map::new();
        let mut merged = match self.trees.each_ref().map(|tree| tree.nodes.get(id).map(|node| &node.fields)) {
            [base, Some(ours), Some(theirs)] => {
                fields::merge_objects(&self.place(id), "", [base.unwrap_or(&empty), ours, theirs], self.judge)
            }
            [_, ours, theirs] => ours.or(theirs).cloned().unwrap_or_default(),
        };
        let children: Vec<_> = self.children(id).into_iter().map(|child| self.element(child)).collect();
        if !children.is_empty() {
            merged.insert("children".into(), children.into());
        }
        merged.into()
    }
}
