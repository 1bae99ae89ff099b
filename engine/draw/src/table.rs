use std::ops::{Deref, Range};

use bytemuck::Pod;

use crate::plain::Data;

/// Uploading this many unchanged bytes costs less than starting another upload.
const BRIDGED_BYTES: usize = 1024;

/// A vector that remembers which of its bytes were changed.
#[derive(Default)]
pub struct Table<T> {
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

impl<T: Pod> Table<T> {
    /// Sets one item, growing the table with zeros to reach it. Returns whether that was a change.
    pub fn set(&mut self, index: usize, item: T) -> bool {
        if index >= self.items.len() {
            self.resize(index + 1);
        }
        let differs = bytemuck::bytes_of(&self.items[index]) != bytemuck::bytes_of(&item);
        if differs {
            self.items[index] = item;
            self.note(index..index + 1);
        }
        differs
    }

    /// Sets a run of items, which must lie inside.
    pub fn write(&mut self, start: usize, items: &[T]) {
        let step = (BRIDGED_BYTES / 4 / size_of::<T>()).max(1);
        for (start, new) in (start..).step_by(step).zip(items.chunks(step)) {
            let old = &mut self.items[start..start + new.len()];
            if bytemuck::cast_slice::<T, u8>(old) != bytemuck::cast_slice::<T, u8>(new) {
                old.copy_from_slice(new);
                self.note(start..start + new.len());
            }
        }
    }

    /// Sets a run of items that are likely to differ, growing the table to hold them.
    pub fn overwrite(&mut self, start: usize, items: impl ExactSizeIterator<Item = T>) {
        let end = start + items.len();
        self.resize(self.items.len().max(end));
        self.items[start..end].iter_mut().zip(items).for_each(|(old, new)| *old = new);
        self.note(start..end);
    }

    /// A run of items to change in place, which must lie inside.
    pub fn edit(&mut self, items: Range<usize>) -> &mut [T] {
        self.note(items.clone());
        &mut self.items[items]
    }

    pub fn resize(&mut self, count: usize) {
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

    pub fn has_changes(&self) -> bool {
        !self.pending.is_empty()
    }

    /// Makes the changes so far those that `view` gives.
    pub fn publish(&mut self) {
        let length = size_of_val(self.items.as_slice());
        trim(&mut self.items);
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

    pub fn view(&self) -> Data<'_> {
        Data { bytes: bytemuck::cast_slice(&self.items), changes: &self.published }
    }
}

/// Gives back most of the room that doubling left, which in a large screen is much of its memory.
pub fn trim<T>(items: &mut Vec<T>) {
    if items.capacity() > items.len() + items.len() / 4 + 1024 {
        items.shrink_to(items.len() + items.len() / 16);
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
                       match value {
                           8 => table.resize(index),
                           7 => table.overwrite(index / 2, 0..index as u32 / 2),
    6 => table.write(0, &vec![index as u32 % 2; index.min(table.len())]),
                           _ => _ = table.set(index, value),
                       }
                   }
                   table.publish();
                   let view = table.view();
                   view.changes.iter().for_each(|range| copy[range.clone()].copy_from_slice(&view.bytes[range.clone()]));
                   prop_assert!(&copy[..view.bytes.len()] == view.bytes);
               }
           }
       }
}
