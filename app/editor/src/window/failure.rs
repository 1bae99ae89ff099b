//! Turns what goes wrong with a graphics device into a cause to report.

use std::{
    cell::Cell,
    panic::{self, AssertUnwindSafe},
    sync::{Arc, Once, OnceLock},
};

use anyhow::Result;

thread_local! {
    /// Whether the device has failed during the work that is being guarded.
    static HAS_FAILED: Cell<bool> = const { Cell::new(false) };
}

/// The first thing that went wrong with a device.
#[derive(Clone, Default)]
pub struct Failure(Arc<OnceLock<String>>);

impl Failure {
    pub fn of(device: &wgpu::Device) -> Self {
        let failure = Self::default();
        let (on_loss, on_error) = (failure.clone(), failure.clone());
        device.set_device_lost_callback(move |_, cause| on_loss.note(&cause));
        // Without a handler, wgpu panics.
        device.on_uncaptured_error(Arc::new(move |error| on_error.note(&error.to_string())));
        failure
    }

    pub fn cause(&self) -> Option<&str> {
        self.0.get().map(String::as_str)
    }

    fn note(&self, cause: &str) {
        _ = self.0.set(cause.trim().to_owned());
        HAS_FAILED.set(true);
    }
}

/// wgpu and egui-wgpu answer a few failures of a device with a panic, such as a buffer that cannot be made.
/// Such a panic is not printed, since the failure is reported.
pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !HAS_FAILED.get() {
                usual(panic);
            }
        }));
    });
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    HAS_FAILED.set(false);
    match outcome {
        Ok(outcome) => outcome.map_err(|error| format!("{error:#}")),
        Err(panic) => Err(panic.downcast::<String>().map_or("the driver failed".to_owned(), |cause| *cause)),
    }
}
