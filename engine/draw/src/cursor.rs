//! How far a copy of a scene or of a pool has followed it.

use std::sync::atomic::{AtomicU64, Ordering};

/// What a copy has to take over to catch up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum News {
    #[default]
    Nothing,
    Changes,
    /// It has skipped a revision, or has followed something else.
    Everything,
}

/// The identity and the revision that a copy holds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor(Option<(u64, u64)>);

impl Cursor {
    pub fn advance(&mut self, identity: u64, revision: u64) -> News {
        match self.0.replace((identity, revision)) {
            Some(held) if held == (identity, revision) => News::Nothing,
            Some(held) if held == (identity, revision.wrapping_sub(1)) => News::Changes,
            _ => News::Everything,
        }
    }
}

pub(crate) fn new_identity() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
