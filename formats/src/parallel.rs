//! Shares the reading of many files among a few threads. A game links this crate, so it starts no pool of them.

use std::{
    num::NonZero,
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
};

const MOST_THREADS: usize = 4;
/// As much as a main thread has, since documents are read by recursion.
const STACK_BYTES: usize = 8 << 20;

/// The results in the order of the items. One more thread helps for each `share` of them.
pub(crate) fn map<T: Sync, R: Send + Sync>(
    items: &[T],
    share: usize,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let helpers = (items.len() / share).min(MOST_THREADS - 1);
    if helpers == 0 {
        return items.iter().map(work).collect();
    }
    let (next, results) = (AtomicUsize::new(0), items.iter().map(|_| OnceLock::new()).collect::<Vec<_>>());
    let take_turns = || {
        let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        turns
            .take_while(|index| *index < items.len())
            .for_each(|index| _ = results[index].set(work(&items[index])));
    };
    thread::scope(|scope| {
        for _ in 0..helpers.min(thread::available_parallelism().map_or(1, NonZero::get) - 1) {
            // Where no thread can be started, this one does it all.
            _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, take_turns);
        }
        take_turns();
    });
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}
