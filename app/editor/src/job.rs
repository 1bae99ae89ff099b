//! Work that runs off the UI thread.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::mpsc,
    thread,
};

/// As much as a main thread has, since the command line does the same work on that.
const STACK_BYTES: usize = 8 << 20;
const PANICKED: &str = "The work stopped on a bug in Quoin. Please report it.";

pub struct Job<T>(mpsc::Receiver<Result<T, String>>);

impl<T: Send + 'static> Job<T> {
    /// Starts the work, and asks for a frame when it ends. Dropping the job discards its result.
    pub fn spawn(context: &egui::Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        let context = context.clone();
        let run = move || {
            let result = catch_unwind(AssertUnwindSafe(work)).map_err(|_| PANICKED.to_owned());
            if sender.send(result).is_ok() {
                context.request_repaint();
            }
        };
        thread::Builder::new().stack_size(STACK_BYTES).spawn(run).expect("the system can start a thread");
        Self(receiver)
    }

    pub fn wait(self) -> Option<T> {
        self.0.recv().ok()?.ok()
    }

    /// The result, once. If the work panicked, that is words for the designer.
    pub fn finished(&self) -> Option<Result<T, String>> {
        self.0.try_recv().ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_that_panics_ends_with_a_failure() {
        let job = Job::<()>::spawn(&egui::Context::default(), || panic!("on purpose"));
        assert_eq!(job.0.recv(), Ok(Err(PANICKED.to_owned())));
    }
}
