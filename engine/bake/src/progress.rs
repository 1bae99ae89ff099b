use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
};

use crate::Error;

/// Watches and stops work on another thread. Copies share one state.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<State>);

#[derive(Debug, Default)]
struct State {
    done: AtomicUsize,
    total: AtomicUsize,
    cancelled: AtomicBool,
}

impl Progress {
    /// How much is done, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        (self.0.done.load(Relaxed) as f32 / self.0.total.load(Relaxed).max(1) as f32).min(1.0)
    }

    /// Asks the work to stop, which it does with [`Error::Cancelled`].
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    pub(crate) fn start(&self, steps: usize) {
        self.0.done.store(0, Relaxed);
        self.0.total.store(steps, Relaxed);
    }

    pub(crate) fn step(&self) -> Result<(), Error> {
        self.0.done.fetch_add(1, Relaxed);
        self.check()
    }

    /// Fails if the work is to stop.
    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.0.cancelled.load(Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }
}

/// Says that `done` of `total` steps are done, for work outside this crate. It fails if the work is to stop.
pub fn report_progress(progress: &Progress, done: usize, total: usize) -> Result<(), Error> {
    progress.0.total.store(total, Relaxed);
    progress.0.done.store(done, Relaxed);
    progress.check()
}
