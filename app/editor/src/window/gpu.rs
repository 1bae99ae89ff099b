//! Draws a frame: our engine into the stages' textures, then egui, which shows those.

use std::{
    collections::HashMap,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::Arc,
};

use anyhow::{Context, Result};
use egui::{Mesh, epaint::Primitive};
use egui_wgpu::capture::CaptureState;
use quoin_ui::DrawList;
use quoin_wgpu::Uploads;
use wgpu::CurrentSurfaceTexture;
use winit::{event_loop::OwnedDisplayHandle, window::Window};

use super::{
    failure::Failure,
    stage_texture::{StageTexture, cleared_pass},
};
use crate::stage::{Extras, Slot};

/// Frames for which a stage is kept after it was last drawn.
const STAGE_LIFE: u32 = 600;

struct Stage {
    picture: StageTexture,
    texture: egui::TextureId,
    idle_frames: u32,
    /// How many of those it is kept for.
    life: u32,
}

/// What made each of egui's textures, which it sends only once.
pub type PanelTextures = HashMap<egui::TextureId, Vec<egui::epaint::ImageDelta>>;

pub struct Gpu {
    instance: wgpu::Instance,
    window: Arc<Window>,
    configuration: wgpu::SurfaceConfiguration,
    is_configured: bool,
    device: wgpu::Device,
    queue: wgpu::Queue,
    panels: egui_wgpu::Renderer,
    /// By the texture that panels name them by.
    stages: HashMap<egui::TextureId, Stage>,
    /// Whether the last frame let go of any.
    has_freed_stages: bool,
    failure: Failure,
    textures: PanelTextures,
    /// `None` from when it is lost until the next frame. It is dropped last: the queue of a lost device still holds
    /// the frame, and wgpu panics if a surface goes before its frames.
    surface: Option<wgpu::Surface<'static>>,
}

impl Gpu {
    /// It takes over `textures`, if it opens.
    pub fn new(
        window: Arc<Window>,
        display: OwnedDisplayHandle,
        textures: &mut PanelTextures,
    ) -> Result<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(
            Box::new(display),
        ));
        let surface = instance.create_surface(window.clone()).map_err(|_| quoin_wgpu::Error::NoAdapter)?;
        let (adapter, device, queue) = quoin_wgpu::request_device(&instance, Some(&surface))?;
        let failure = Failure::of(&device);

        let mut configuration = surface
            .get_default_config(&adapter, 1, 1)
            .context("the graphics adapter cannot draw to this window")?;
        configuration.format =
            egui_wgpu::preferred_framebuffer_format(&surface.get_capabilities(&adapter).formats)?;
        configuration.present_mode = wgpu::PresentMode::AutoVsync;
        configuration.desired_maximum_frame_latency = 1;
        // Dithering would change the stage's pixels.
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        let mut panels = egui_wgpu::Renderer::new(&device, configuration.format, options);
        for (id, deltas) in &*textures {
            deltas.iter().for_each(|delta| panels.update_texture(&device, &queue, *id, delta));
        }
        Ok(Self {
            instance,
            window,
            surface: Some(surface),
            configuration,
            is_configured: false,
            device,
            queue,
            panels,
            stages: HashMap::new(),
            has_freed_stages: false,
            failure,
            textures: std::mem::take(textures),
        })
    }

    pub fn failure(&self) -> Option<String> {
        self.failure.cause().map(str::to_owned)
    }

    /// Drops the device, and leaves in `textures` what the next one needs.
    pub fn close(self, textures: &mut PanelTextures) {
        *textures = self.textures;
    }

    /// All are noted before any is uploaded, so that a failure on the way loses none.
    pub fn update_textures(&mut self, changes: &mut egui::TexturesDelta) {
        let changes: Vec<_> = changes.set.drain().collect();
        for (id, deltas) in &changes {
            let kept = self.textures.entry(*id).or_default();
            for delta in deltas {
                kept.truncate(if delta.is_whole() { 0 } else { kept.len() });
                kept.push(delta.clone());
            }
        }
        for (id, deltas) in changes {
            deltas.iter().for_each(|delta| self.panels.update_texture(&self.device, &self.queue, id, delta));
        }
    }

    pub fn largest_texture(&self) -> usize {
        self.device.limits().max_texture_dimension_2d as usize
    }

    /// Draws into a slot if its picture has changed, and returns what that uploaded.
    pub fn draw_stage(&mut self, slot: Slot, list: DrawList<'_>, extras: Extras) -> Option<Uploads> {
        let size = list.target_size().map(|side| side.clamp(1, self.largest_texture() as u32));
        let (device, filter) = (&self.device, wgpu::FilterMode::Nearest);
        let backdrop = extras.behind.and_then(|behind| self.panels.texture(&behind.picture)?.texture.clone());
        let own = self.stages.entry(slot.texture()).or_insert_with(|| {
            let picture = StageTexture::new(device, size);
            let texture = self.panels.register_native_texture(device, picture.view(), filter);
            // Cells are many, and an editor at rest draws no more frames.
            let life = if matches!(slot, Slot::Cell(_) | Slot::Template(_) | Slot::Compared(_)) {
                1
            } else {
                STAGE_LIFE
            };
            Stage { picture, texture, idle_frames: 0, life }
        });
        own.idle_frames = 0;
        if own.picture.resize(device, size) {
            self.panels.update_egui_texture_from_wgpu_texture(
                device,
                own.picture.view(),
                filter,
                own.texture,
            );
        }
        own.picture.draw(device, &self.queue, list, extras, backdrop)
    }

    /// `screenshots` are given the picture of the window.
    pub fn present(
        &mut self,
        context: &egui::Context,
        mut output: egui::FullOutput,
        screenshots: Vec<egui::ScreenshotCallback>,
    ) -> Result<()> {
        let freed = std::mem::take(&mut output.textures_delta.free);
        if let Some(frame) = self.next_frame()? {
            // egui-wgpu panics if it is given a device that has failed.
            if self.failure.cause().is_none() {
                self.draw_panels(context, output, &frame, screenshots);
            }
            if self.failure.cause().is_none() {
                self.window.pre_present_notify();
                self.queue.present(frame);
            } else {
                abandon(frame);
            }
        }
        self.stages.values_mut().for_each(|stage| stage.idle_frames += 1);
        if std::mem::take(&mut self.has_freed_stages) {
            _ = self.device.poll(wgpu::PollType::wait_indefinitely());
            return_free_memory();
        }
        for (_, stage) in self.stages.extract_if(|_, stage| stage.idle_frames > stage.life) {
            self.panels.free_texture(&stage.texture);
            self.has_freed_stages = true;
            // wgpu frees what was dropped at its next submission.
            self.window.request_redraw();
        }
        for id in freed {
            self.panels.free_texture(&id);
            self.textures.remove(&id);
        }
        Ok(())
    }

    fn draw_panels(
        &mut self,
        context: &egui::Context,
        mut output: egui::FullOutput,
        frame: &wgpu::SurfaceTexture,
        screenshots: Vec<egui::ScreenshotCallback>,
    ) {
        let mut meshes = context.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point);
        meshes.retain_mut(|clipped| match &mut clipped.primitive {
            Primitive::Mesh(Mesh { texture_id: id @ egui::TextureId::User(_), .. }) => {
                self.stages.get(id).map(|stage| *id = stage.texture).is_some()
            }
            _ => true,
        });
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: [frame.texture.width(), frame.texture.height()],
            pixels_per_point: output.pixels_per_point,
        };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let uploads = self.panels.update_buffers(&self.device, &self.queue, &mut encoder, &meshes, &screen);
        let capture = (!screenshots.is_empty())
            .then(|| CaptureState::new(&self.device, frame.texture.size(), frame.texture.format()));
        let view = capture
            .as_ref()
            .map_or(&frame.texture, |capture| &capture.texture)
            .create_view(&Default::default());
        self.panels.render(&mut cleared_pass(&mut encoder, &view).forget_lifetime(), &meshes, &screen);
        let copied = capture
            .map(|mut capture| (capture.copy_textures(&self.device, Some(frame), &mut encoder), capture));
        self.queue.submit(uploads.into_iter().chain([encoder.finish()]));
        if let Some((buffer, capture)) = copied {
            capture.read_screen_rgba(buffer, screenshots);
            _ = self.device.poll(wgpu::PollType::wait_indefinitely());
        }
    }

    fn next_frame(&mut self) -> Result<Option<wgpu::SurfaceTexture>> {
        let largest = self.largest_texture() as u32;
        let size = <[u32; 2]>::from(self.window.inner_size()).map(|side| side.min(largest));
        if size.contains(&0) || self.failure.cause().is_some() {
            return Ok(None);
        }
        let surface = match &mut self.surface {
            Some(surface) => surface,
            lost => lost.insert(self.instance.create_surface(self.window.clone())?),
        };
        if !self.is_configured || size != [self.configuration.width, self.configuration.height] {
            [self.configuration.width, self.configuration.height] = size;
            surface.configure(&self.device, &self.configuration);
            self.is_configured = true;
        }
        if self.failure.cause().is_some() {
            return Ok(None);
        }
        match surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => {
                return Ok(Some(frame));
            }
            CurrentSurfaceTexture::Occluded => return Ok(None),
            CurrentSurfaceTexture::Lost => self.surface = None,
            CurrentSurfaceTexture::Outdated
            | CurrentSurfaceTexture::Timeout
            | CurrentSurfaceTexture::Validation => {}
        }
        self.is_configured = false;
        self.window.request_redraw();
        Ok(None)
    }
}

/// On a lost device, wgpu 30 lets go of a frame only if that is dropped while the thread unwinds. Otherwise the surface
/// keeps it, and panics when it is dropped itself. This unwinds without a panic, so nothing is printed.
fn abandon(frame: wgpu::SurfaceTexture) {
    _ = catch_unwind(AssertUnwindSafe(move || {
        let _frame = frame;
        resume_unwind(Box::new(()))
    }));
}

/// glibc keeps what was freed in the middle of its heap, which for the engines of a grid is hundreds of megabytes.
fn return_free_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        #[expect(unsafe_code, reason = "the standard library has no such call")]
        // SAFETY: this is its signature in <malloc.h>, and any argument is valid.
        unsafe extern "C" {
            safe fn malloc_trim(kept: usize) -> std::ffi::c_int;
        }
        malloc_trim(0);
    }
}
