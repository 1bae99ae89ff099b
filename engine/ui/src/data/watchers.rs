//! Which elements have read which paths of the data.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::handle::ElementId;

/// An element, and what it read a path for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Watcher {
    /// The value of a bound property.
    Values(ElementId),
    /// Its text.
    Text(ElementId),
}

/// A tree of paths. One stays for as long as it, or a path inside it, is watched.
#[derive(Default)]
pub(crate) struct Watchers {
    by_path: FxHashMap<Arc<str>, Watched>,
}

#[derive(Default)]
struct Watched {
    watchers: FxHashSet<Watcher>,
    /// The paths that are one step longer.
    inner: FxHashSet<Arc<str>>,
    /// Whether a path that holds this one may have watchers. Most have none, and then a change looks no further.
    has_watched_holder: bool,
}

/// The path that is one step shorter. The empty path, which is all of the data, has none.
fn holder_of(path: &str) -> Option<&str> {
    (!path.is_empty()).then(|| &path[..path.bytes().rposition(|byte| byte == b'.').unwrap_or(0)])
}

impl Watchers {
    pub(crate) fn add(&mut self, path: &Arc<str>, watcher: Watcher) {
        self.make(path);
        let watched = self.by_path.entry(path.clone()).or_default();
        if watched.watchers.insert(watcher) && watched.watchers.len() == 1 {
            self.note_watched_holder(path);
        }
    }

    fn make(&mut self, path: &Arc<str>) {
        if self.by_path.contains_key(path) {
            return;
        }
        let mut watched = Watched::default();
        if let Some(holder) = holder_of(path) {
            let holder =
                self.by_path.get_key_value(holder).map_or_else(|| holder.into(), |(known, _)| known.clone());
            self.make(&holder);
            let holder = self.by_path.entry(holder).or_default();
            holder.inner.insert(path.clone());
            watched.has_watched_holder = holder.has_watched_holder || !holder.watchers.is_empty();
        }
        self.by_path.insert(path.clone(), watched);
    }

    /// Tells the paths inside this one that it is watched.
    fn note_watched_holder(&mut self, path: &str) {
        for inner in self.by_path[path].inner.iter().cloned().collect::<Vec<_>>() {
            let watched = self.by_path.entry(inner.clone()).or_default();
            if !std::mem::replace(&mut watched.has_watched_holder, true) {
                self.note_watched_holder(&inner);
            }
        }
    }

    pub(crate) fn remove(&mut self, mut path: &str, watcher: Watcher) {
        let Some(watched) = self.by_path.get_mut(path) else { return };
        watched.watchers.remove(&watcher);
        let mut is_unused = watched.watchers.is_empty() && watched.inner.is_empty();
        while is_unused {
            self.by_path.remove(path);
            let Some(outer) = holder_of(path) else { break };
            let Some(holder) = self.by_path.get_mut(outer) else { break };
            holder.inner.remove(path);
            is_unused = holder.watchers.is_empty() && holder.inner.is_empty();
            path = outer;
        }
    }

    /// Visits those who have read a path, a part of it, or what holds it.
    pub(crate) fn for_each(&self, mut path: &str, mut visit: impl FnMut(Watcher)) {
        let mut watched = self.by_path.get(path);
        if let Some(watched) = watched {
            self.visit_within(watched, &mut visit);
        }
        while watched.is_none_or(|watched| watched.has_watched_holder)
            && let Some(holder) = holder_of(path)
        {
            watched = self.by_path.get(holder);
            watched.iter().flat_map(|watched| &watched.watchers).for_each(|watcher| visit(*watcher));
            path = holder;
        }
    }

    fn visit_within(&self, watched: &Watched, visit: &mut impl FnMut(Watcher)) {
        for watcher in &watched.watchers {
            visit(*watcher);
        }
        for inner in &watched.inner {
            self.visit_within(&self.by_path[inner], visit);
        }
    }
}

#[cfg(test)]
mod tests {
    use quoin_formats::internal::paths_overlap;

    use super::*;
    use crate::handle::NodeId;

    #[test]
    fn a_change_reaches_just_those_who_read_an_overlapping_path() {
        let mut random = fastrand::Rng::with_seed(9);
        let path = |random: &mut fastrand::Rng| -> Arc<str> {
            (0..random.usize(1..4))
                .map(|_| ["a", "ab", "0"][random.usize(..3)])
                .collect::<Vec<_>>()
                .join(".")
                .into()
        };
        let mut watchers = Watchers::default();
        let mut all = Vec::new();
        for generation in 0..2000 {
            if all.len() < random.usize(..12) {
                let entry = (path(&mut random), Watcher::Text(ElementId { node: NodeId(0), generation }));
                watchers.add(&entry.0, entry.1);
                all.push(entry);
            } else if let Some(index) = random.choice(0..all.len()) {
                let (path, watcher) = all.swap_remove(index);
                watchers.remove(&path, watcher);
            }
            let changed = path(&mut random);
            let mut found = FxHashSet::default();
            watchers.for_each(&changed, |watcher| assert!(found.insert(watcher)));
            let overlapping = all.iter().filter(|(path, _)| paths_overlap(path, &changed));
            assert_eq!(found, overlapping.map(|(_, watcher)| *watcher).collect());
            assert_eq!(watchers.by_path.is_empty(), all.is_empty());
        }
    }
}
