//! Work that runs off the UI thread.

use std::sync::mpsc;

pub struct Job<T>(mpsc::Receiver<T>);

impl<T: Send + 'static> Job<T> {
    /// Starts the work, and asks for a frame when it ends. Dropping the job discards its result.
    pub fn spawn(context: &egui::Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        let context = context.clone();
        std::thread::spawn(move || {
            if sender.send(work()).is_ok() {
                context.request_repaint();
            }
        });
        Self(receiver)
    }

    /// The result, once.
    pub fn finished(&self) -> Option<T> {
        self.0.try_recv().ok()
    }
}
