//! Keeps each row with its item while the list changes.
//!
//! This runs before anything reads or writes through a row's `item`, so no row ever sees another's.

use std::sync::Arc;

use quoin_formats::{Element, Entrance, Trigger};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use crate::{
    data::{Item, key_of},
    error::Error,
    event::EventSource,
    handle::{ElementId, NodeId},
    tree::{ListEdit, ListState, key_field, pattern_for, patterns},
    ui::Ui,
};

/// Whether a list's rows do anything when their items are new.
fn greets_items(list: &Element) -> bool {
    let greets = |element: &Element| {
        element.motion.enter != Entrance::None
            || element.motion.typing_speed.is_some()
            || element.on.contains_key(&Trigger::Add)
    };
    patterns(list).iter().flat_map(|pattern| pattern.descendants()).any(greets)
}

fn after_edits(edits: &[ListEdit], index: usize) -> Option<usize> {
    edits.iter().try_fold(index, |index, edit| edit.moved(index))
}

/// The index that each row's item now has, if it is still there. A row with no key goes by the edits alone.
fn find_items(
    list: &Element,
    items: &[Value],
    rows: &[(NodeId, Arc<Item>)],
    edits: &[ListEdit],
) -> Vec<Option<usize>> {
    let key_at = |index: usize| items.get(index).map(|item| key_of(item, key_field(list)));
    let expected = |(_, item): &(NodeId, Arc<Item>)| {
        after_edits(edits, item.index).filter(|index| key_at(*index).as_ref() == Some(&item.key))
    };
    let mut found: Vec<_> = rows.iter().map(expected).collect();

    // The rows that are not where they were expected, by key, the last first.
    let mut lost = FxHashMap::<&Value, Vec<usize>>::default();
    for (row, (_, item)) in
        rows.iter().enumerate().rev().filter(|(row, (_, item))| found[*row].is_none() && !item.key.is_null())
    {
        lost.entry(&item.key).or_default().push(row);
    }
    let mut left: usize = lost.values().map(Vec::len).sum();
    let taken: FxHashSet<_> =
        if left > 0 { found.iter().flatten().copied().collect() } else { FxHashSet::default() };
    for index in 0..items.len() {
        if left == 0 {
            break;
        }
        let waiting = key_at(index).and_then(|key| lost.get_mut(&key)).filter(|_| !taken.contains(&index));
        if let Some(row) = waiting.and_then(Vec::pop) {
            found[row] = Some(index);
            left -= 1;
        }
    }
    found
}

/// Notes which items are new, at a cost that follows the edits unless the whole list was replaced.
fn note_new_items(state: &mut ListState, list: &Element, items: &[Value], edits: &[ListEdit]) {
    let key_at = |index: usize| key_of(&items[index], key_field(list));
    let inserted = edits.iter().enumerate().filter_map(|(position, edit)| match edit {
        ListEdit::Insert(index) => after_edits(&edits[position + 1..], *index),
        _ => None,
    });
    state.added = state.added.iter().filter_map(|index| after_edits(edits, *index)).collect();
    let inserted: Vec<_> = inserted.filter(|index| *index < items.len()).collect();
    if std::mem::take(&mut state.is_replaced) {
        let keys: Vec<_> = (0..items.len()).map(key_at).collect();
        if let Some(known) = &state.keys {
            let is_new = |index: &usize| {
                if keys[*index].is_null() { *index >= state.count } else { !known.contains(&keys[*index]) }
            };
            state.added.extend((0..items.len()).filter(is_new));
        }
        state.keys = Some(keys.into_iter().collect());
    } else if let Some(known) = &mut state.keys {
        known.extend(inserted.iter().map(|index| key_at(*index)));
    }
    state.added.extend(inserted);
    state.count = items.len();
}

impl Ui {
    /// Matches the rows of each list that has changed with its items.
    #[inline]
    pub(crate) fn match_rows(&mut self) {
        if !self.tree.pending.lists.is_empty() {
            self.match_stale_lists();
        }
    }

    fn match_stale_lists(&mut self) {
        let mut gone = Vec::new();
        // The path of a list inside a row follows from that row's item, so outer lists go first.
        loop {
            let tree = &mut self.tree;
            let depth = |list: &ElementId| tree.resolve(*list).map_or(0, |node| tree[node].depth);
            let Some(least) = tree.pending.lists.iter().map(depth).min() else { break };
            let (outer, inner) = tree.pending.lists.iter().partition(|list| depth(list) == least);
            tree.pending.lists = inner;
            for list in Vec::<ElementId>::into_iter(outer) {
                if let Some(node) = self.tree.resolve(list) {
                    self.match_list(node, &mut gone);
                }
            }
        }
        // Their actions may change the data again.
        for row in gone {
            self.dismiss(row);
        }
    }

    fn match_list(&mut self, list: NodeId, gone: &mut Vec<ElementId>) {
        let is_in_gone_row =
            self.tree.item(list).is_some_and(|item| item.is_gone) || self.tree[list].is_frozen();
        let (element, handle) = (self.tree[list].element.whole().clone(), self.tree.handle(list));
        let Some(state) = self.tree[list].list_mut() else { return };
        state.is_stale = false;
        let edits = std::mem::take(&mut state.edits);
        if is_in_gone_row {
            return;
        }
        let items = self.data.get(&state.path).and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
        if !self.content.is_still && greets_items(&element) {
            note_new_items(state, &element, items, &edits);
            self.tree.pending.grown_lists.push(handle);
        }
        let rows =
            self.tree[list].children.iter().filter_map(|row| Some((*row, self.tree[*row].item()?.clone())));
        let (leaving, rows): (Vec<_>, Vec<_>) = rows.partition(|(_, item)| item.is_gone);
        let found = find_items(&element, items, &rows, &edits);
        let has_other_kind =
            |item: &Item, index: usize| pattern_for(&element, &items[index]).unwrap_or(0) != item.pattern;
        let is_remade: Vec<_> = rows
            .iter()
            .zip(&found)
            .map(|((_, item), index)| index.is_some_and(|index| has_other_kind(item, index)))
            .collect();
        if rows.iter().zip(&found).all(|((_, item), index)| *index == Some(item.index))
            && !is_remade.contains(&true)
        {
            return;
        }

        // A row that is leaving stays beside the nearest of its old neighbours.
        let staying: Vec<_> =
            rows.iter().zip(&found).filter_map(|((_, item), index)| Some((item.index, (*index)?))).collect();
        let stands_before = |old: usize| {
            let next = staying.partition_point(|(other, _)| *other < old);
            match (staying[..next].last(), staying.get(next)) {
                (Some(before), Some(after)) if after.0 - old < old - before.0 => after.1,
                (Some(before), _) => before.1 + 1,
                (None, Some(after)) => after.1,
                (None, None) => old.min(items.len()),
            }
        };
        let lost = rows.iter().zip(&found).filter(|(_, index)| index.is_none()).map(|(row, _)| row);
        let places: Vec<_> =
            lost.chain(&leaving).map(|(row, item)| (*row, stands_before(item.index))).collect();
        for (row, index) in places {
            let handle = self.tree.handle(row);
            if let Some(item) = self.tree[row].state_mut().item.as_mut().map(Arc::make_mut) {
                item.index = index;
                gone.extend((!std::mem::replace(&mut item.is_gone, true)).then_some(handle));
            }
        }
        let mut moves = Vec::new();
        for (((row, item), index), is_remade) in rows.into_iter().zip(found).zip(is_remade) {
            match index {
                _ if is_remade => self.tree.remove(row),
                // Its ids are about to be another row's, and its exit may still look its elements up.
                None => self.tree.give_up_ids(row),
                Some(index) if index != item.index => moves.push((row, index)),
                Some(_) => {}
            }
        }
        self.tree.renumber_rows(list, &moves);
        self.sort_rows(list);
    }

    fn sort_rows(&mut self, list: NodeId) {
        let mut children = std::mem::take(&mut self.tree[list].children);
        let order = |child: &NodeId| {
            self.tree[*child].item().map_or((usize::MAX, true), |item| (item.index, !item.is_gone))
        };
        let is_sorted = children.is_sorted_by_key(order);
        children.sort_by_key(order);
        self.tree[list].children = children;
        if !is_sorted {
            self.tree.note_new_structure();
            self.tree.request_layout(list);
        }
    }

    /// Items are new only for the update in which they come. A row that is scrolled to later has an old one.
    pub(super) fn forget_new_items(&mut self) {
        while let Some(list) = self.tree.pending.grown_lists.pop() {
            if let Some(state) = self.tree.resolve(list).and_then(|node| self.tree[node].list_mut()) {
                state.added.clear();
            }
        }
        self.tree.pending.new_rows.clear();
    }

    /// Sets a value for an element. If that is the key of its own item, its row keeps the item.
    pub(crate) fn put_data_from(
        &mut self,
        element: ElementId,
        path: &str,
        value: Value,
    ) -> Result<(), Error> {
        self.put_data(path, value)?;
        let row = self.tree.resolve(element).and_then(|node| self.tree.row_around(node));
        if let Some((row, list)) = row.and_then(|row| Some((row, self.tree[row].parent?)))
            && let Some(item) = self.tree[row].item()
            && path.strip_prefix(item.path.as_str()).is_some_and(|rest| rest.starts_with('.'))
            && let Some(value) = self.data.get(&item.path)
        {
            let key = key_of(value, key_field(&self.tree[list].element));
            if let Some(item) = self.tree[row].state_mut().item.as_mut().filter(|item| item.key != key) {
                Arc::make_mut(item).key = key;
            }
        }
        Ok(())
    }

    /// Brings the item that an event names up to date.
    pub(crate) fn find_item_again(&self, source: &mut EventSource) {
        if source.list.is_none() {
            return;
        }
        if let Some(item) = self.tree.resolve(source.element).and_then(|node| self.tree.item(node)) {
            (source.list, source.item) =
                (Some(item.list().to_owned()), (!item.is_gone).then_some(item.index));
            return;
        }
        let items = source
            .list
            .as_ref()
            .and_then(|list| self.data.get(list)?.as_array())
            .map_or(&[][..], Vec::as_slice);
        let has_key = |item: &Value| key_of(item, &source.key_field) == source.key;
        if !source.item.and_then(|index| items.get(index)).is_some_and(has_key) {
            source.item = if source.key.is_null() { None } else { items.iter().position(has_key) };
        }
    }
}
