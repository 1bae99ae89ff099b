//! Keeps a working [`Gpu`] for the window, through lost devices and errors.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::Result;
use winit::{event_loop::OwnedDisplayHandle, window::Window};

use super::{
    failure::guarded,
    gpu::{Gpu, PanelTextures},
};

/// A driver takes a few seconds to reset.
pub const RETRY_DELAY: Duration = Duration::from_secs(1);
/// The editor gives up after this many failures, unless the device worked for a while between them.
const MOST_FAILURES: u32 = 20;
const WORKING_WHILE: Duration = Duration::from_secs(10);

pub struct Graphics {
    /// `None` from a failure until another device opens.
    gpu: Option<Gpu>,
    /// egui's textures, while no device has them.
    textures: PanelTextures,
    window: Arc<Window>,
    display: OwnedDisplayHandle,
    failures: u32,
    last_failure: Option<Instant>,
}

impl Graphics {
    pub fn new(window: Arc<Window>, display: OwnedDisplayHandle) -> Result<Self> {
        let mut textures = PanelTextures::new();
        let gpu = Some(Gpu::new(window.clone(), display.clone(), &mut textures)?);
        Ok(Self { gpu, textures, window, display, failures: 0, last_failure: None })
    }

    pub fn largest_texture(&self) -> Option<usize> {
        self.gpu.as_ref().map(Gpu::largest_texture)
    }

    /// Whether it has no device, and should wait before it tries another. The first try comes at once.
    pub fn is_waiting(&self) -> bool {
        self.gpu.is_none()
            && self.failures > 1
            && self.last_failure.is_some_and(|at| at.elapsed() < RETRY_DELAY)
    }

    pub fn has_given_up(&self) -> bool {
        self.failures >= MOST_FAILURES
    }

    /// Opens a device if there is none. The error is the cause of a failure.
    pub fn reopen(&mut self) -> Result<(), String> {
        if self.gpu.is_none() {
            let opened = guarded(|| Gpu::new(self.window.clone(), self.display.clone(), &mut self.textures));
            self.gpu = Some(opened.map_err(|cause| self.fail(cause))?);
        }
        Ok(())
    }

    /// Draws a frame. The error is the cause of a failure, after which there is no device.
    pub fn draw(&mut self, frame: impl FnOnce(&mut Gpu) -> Result<()>) -> Result<(), String> {
        let Some(gpu) = &mut self.gpu else { return Ok(()) };
        let outcome = guarded(|| frame(gpu));
        // What the device reported comes first, since a panic only follows from it.
        gpu.failure().map_or(outcome, Err).map_err(|cause| self.fail(cause))
    }

    /// Drops the device and its surface before any other is opened: a window can have one swap chain, and on DirectX 12
    /// an adapter hands out the same device for as long as that lives, lost or not.
    fn fail(&mut self, cause: String) -> String {
        if let Some(gpu) = self.gpu.take() {
            _ = guarded(|| {
                gpu.close(&mut self.textures);
                Ok(())
            });
        }
        let has_worked =
            self.last_failure.replace(Instant::now()).is_none_or(|at| at.elapsed() > WORKING_WHILE);
        self.failures = if has_worked { 1 } else { self.failures + 1 };
        cause
    }
}
