use std::ops::{Deref, Range};

use bytemuck::Pod;

use super::gpu::TableView;

/// Uploading this many unchanged bytes costs less than starting another upload.
const BRIDGED_BYTES: usize = 1024;

/// A vector that remembers which of its bytes were changed.
#[derive(Default)]
pub(crate) struct Table<T> {
    items: Vec<T>,
    pending: Vec<Range<usize>>,
    published: Vec<Range<usize>>,
}

impl<T> Deref for Table<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T: Pod + PartialEq> Table<T> {
    /// Sets one item, growing the table with zeros to reach it.
    pub(crate) fn set(&mut self, index: usize, item: T) {
        if index >= self.items.len() {
            self.resize(index + 1);
        }
        if self.items[index] != item {
            self.items[index] = item;
            self.note(index..index + 1);
        }
    }

    pub(crate) fn resize(&mut self, count: usize) {
        // Shrinking changes no byte, but it does change the frame.
        if count != self.items.len() {
            self.note(self.items.len().min(count)..count);
            self.items.resize(count, T::zeroed());
        }
    }

    fn note(&mut self, items: Range<usize>) {
        let bytes = items.start * size_of::<T>()..items.end * size_of::<T>();
        match self.pending.last_mut() {
            Some(last) if (last.start..=last.end + BRIDGED_BYTES).contains(&bytes.start) => {
                last.end = last.end.max(bytes.end);
            }
            _ => self.pending.push(bytes),
        }
        // Nobody is taking the changes, or they are everywhere.
        if self.pending.len() > self.items.len() / 4 + 64 {
            self.pending.clear();
            self.pending.push(0..usize::MAX / 2);
        }
    }

    pub(crate) fn has_changes(&self) -> bool {
        !self.pending.is_empty()
    }

    /// Makes the changes so far those that `view` gives.
    pub(crate) fn publish(&mut self) {
        let length = size_of_val(self.items.as_slice());
        self.pending.sort_unstable_by_key(|range| range.start);
        self.published.clear();
        for range in self.pending.drain(..).map(|range| range.start..range.end.min(length)) {
            match self.published.last_mut() {
                _ if range.is_empty() => {}
                Some(last) if range.start <= last.end + BRIDGED_BYTES => last.end = last.end.max(range.end),
                _ => self.published.push(range),
            }
        }
    }

    pub(crate) fn view(&self) -> TableView<'_> {
        TableView { bytes: bytemuck::cast_slice(&self.items), changes: &self.published }
    }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
        })]

        #[test]
        fn applying_the_changes_keeps_a_copy_equal(frames in vec(vec((0_usize..4000, 0_u32..9), 0..90), 1..6)) {
            let (mut table, mut copy) = (Table::<u32>::default(), vec![0xaa; 16_000]);
            for frame in frames {
                for (index, value) in frame {
                    if value == 8 { table.resize(index) } else { table.set(index, value) }
                }
                table.publish();
                let view = table.view();
                view.changes.iter().for_each(|range| copy[range.clone()].copy_from_slice(&view.bytes[range.clone()]));
                prop_assert!(&copy[..view.bytes.len()] == view.bytes);
            }
        }
    }
}
