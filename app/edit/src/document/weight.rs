//! About how much memory a step of the history keeps alive.

use std::{collections::BTreeMap, io, sync::Arc};

use quoin_formats::{Element, Project};
use serde::Serialize;

/// A value in memory takes about this many times the bytes of its JSON.
const BYTES_FOR_EACH_OF_JSON: usize = 4;
/// An entry of a table with its key, beside what its value points to.
const ENTRY: usize = 96;

/// The bytes that `old` has and does not share with `new`. It reads only what differs.
pub(super) fn unshared_bytes(old: &Project, new: &Project) -> usize {
    fn each<T>(
        old: &BTreeMap<String, T>,
        new: &BTreeMap<String, T>,
        weigh: fn(&T, Option<&T>) -> usize,
    ) -> usize {
        old.iter().map(|(name, value)| ENTRY + weigh(value, new.get(name))).sum()
    }
    let mut bytes = each(&old.screens, &new.screens, tree) + each(&old.components, &new.components, tree);
    bytes += each(&old.styles, &new.styles, document) + each(&old.data, &new.data, document);
    bytes += document(&old.manifest, Some(&new.manifest));
    if !Arc::ptr_eq(&old.strings, &new.strings) {
        let cells = old
            .strings
            .keys()
            .flat_map(|key| old.manifest.locales.iter().map(move |locale| old.strings.get(key, locale)));
        bytes += cells.map(|text| ENTRY + text.map_or(0, str::len)).sum::<usize>();
    }
    if !Arc::ptr_eq(&old.assets, &new.assets) {
        bytes += each(&old.assets, &new.assets, |old, new| {
            if new.is_some_and(|new| new.as_ptr() == old.as_ptr()) { 0 } else { old.len() }
        });
    }
    bytes
}

fn document<T: Serialize>(old: &Arc<T>, new: Option<&Arc<T>>) -> usize {
    if new.is_some_and(|new| Arc::ptr_eq(old, new)) { 0 } else { json_bytes(&**old) }
}

fn tree(old: &Arc<Element>, new: Option<&Arc<Element>>) -> usize {
    if new.is_some_and(|new| Arc::ptr_eq(old, new)) {
        return 0;
    }
    // Lists of keys and points are the fields that grow large.
    let own = size_of::<Element>() + json_bytes(&(&old.animations, &old.points, &old.text, &old.instance));
    let others = new.map_or(&[][..], |new| &new.children);
    let is_in_step = others.len() == old.children.len();
    let by_id: BTreeMap<_, _> =
        others.iter().filter(|_| !is_in_step).map(|child| (&child.id, child)).collect();
    let children = old.children.iter().enumerate().map(|(index, child)| {
        let other = if is_in_step { others.get(index) } else { by_id.get(&child.id).copied() };
        size_of_val(child) + tree(child, other)
    });
    own + children.sum::<usize>()
}

fn json_bytes(value: &impl Serialize) -> usize {
    struct Counter(usize);
    impl io::Write for Counter {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0 += bytes.len();
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let mut counter = Counter(0);
    serde_json::to_writer(&mut counter, value).expect("documents have only string keys");
    counter.0 * BYTES_FOR_EACH_OF_JSON
}
