//! Draws a frame: our engine into the stages' textures, then egui, which shows those.

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use anyhow::{Context, Result};
use egui::{Mesh, epaint::Primitive};
use egui_wgpu::capture::CaptureState;
use quoin_ui::DrawList;
use quoin_wgpu::Uploads;
use wgpu::CurrentSurfaceTexture;
use winit::{event_loop::OwnedDisplayHandle, window::Window};

use super::stage_texture::{StageTexture, cleared_pass};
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

pub struct Gpu {
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    is_configured: bool,
    device: wgpu::Device,
    queue: wgpu::Queue,
    panels: egui_wgpu::Renderer,
    /// By the texture that panels name them by.
    stages: HashMap<egui::TextureId, Stage>,
    /// Whether the last frame let go of any.
    has_freed_stages: bool,
    is_lost: Arc<AtomicBool>,
    /// What made each of egui's textures, which it sends only once.
    textures: HashMap<egui::TextureId, Vec<egui::epaint::ImageDelta>>,
}

impl Gpu {
    pub fn new(window: Arc<Window>, display: OwnedDisplayHandle) -> Result<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(
            Box::new(display),
        ));
        let surface = instance.create_surface(window).map_err(|_| quoin_wgpu::Error::NoAdapter)?;
        let (adapter, device, queue) = quoin_wgpu::request_device(&instance, Some(&surface))?;
        let mut configuration = surface
            .get_default_config(&adapter, 1, 1)
            .context("the graphics adapter cannot draw to this window")?;
        configuration.format =
            egui_wgpu::preferred_framebuffer_format(&surface.get_capabilities(&adapter).formats)?;
        configuration.present_mode = wgpu::PresentMode::AutoVsync;
        configuration.desired_maximum_frame_latency = 1;
        // Dithering would change the stage's pixels.
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        let panels = egui_wgpu::Renderer::new(&device, configuration.format, options);

        let is_lost = Arc::<AtomicBool>::default();
        let flag = is_lost.clone();
        device.set_device_lost_callback(move |_, _| flag.store(true, Ordering::Relaxed));
        Ok(Self {
            is_lost,
            textures: HashMap::new(),
            stages: HashMap::new(),
            has_freed_stages: false,
            is_configured: false,
            surface,
            configuration,
            device,
            queue,
            panels,
        })
    }

    pub fn is_lost(&self) -> bool {
        self.is_lost.load(Ordering::Relaxed)
    }

    /// Starts again on a new device.
    pub fn recover(&mut self, window: Arc<Window>, display: OwnedDisplayHandle) -> Result<()> {
        let old = std::mem::replace(self, Self::new(window, display)?);
        old.textures
            .into_iter()
            .for_each(|(id, deltas)| deltas.into_iter().for_each(|delta| self.update_texture(id, delta)));
        Ok(())
    }

    fn update_texture(&mut self, id: egui::TextureId, delta: egui::epaint::ImageDelta) {
        self.panels.update_texture(&self.device, &self.queue, id, &delta);
        let kept = self.textures.entry(id).or_default();
        kept.truncate(if delta.is_whole() { 0 } else { kept.len() });
        kept.push(delta);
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
            let life = if matches!(slot, Slot::Cell(_) | Slot::Template(_)) { 1 } else { STAGE_LIFE };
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
        window: &Window,
        mut output: egui::FullOutput,
        screenshots: Vec<egui::ScreenshotCallback>,
    ) {
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.into_iter().for_each(|delta| self.update_texture(id, delta));
        }
        if let Some(frame) = self.next_frame(window) {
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
            let uploads =
                self.panels.update_buffers(&self.device, &self.queue, &mut encoder, &meshes, &screen);
            let capture = (!screenshots.is_empty())
                .then(|| CaptureState::new(&self.device, frame.texture.size(), frame.texture.format()));
            let view = capture
                .as_ref()
                .map_or(&frame.texture, |capture| &capture.texture)
                .create_view(&Default::default());
            self.panels.render(&mut cleared_pass(&mut encoder, &view).forget_lifetime(), &meshes, &screen);
            let copied = capture.map(|mut capture| {
                (capture.copy_textures(&self.device, Some(&frame), &mut encoder), capture)
            });
            self.queue.submit(uploads.into_iter().chain([encoder.finish()]));
            if let Some((buffer, capture)) = copied {
                capture.read_screen_rgba(buffer, screenshots);
                _ = self.device.poll(wgpu::PollType::wait_indefinitely());
            }
            window.pre_present_notify();
            self.queue.present(frame);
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
            window.request_redraw();
        }
        for id in std::mem::take(&mut output.textures_delta.free) {
            self.panels.free_texture(&id);
            self.textures.remove(&id);
        }
    }

    fn next_frame(&mut self, window: &Window) -> Option<wgpu::SurfaceTexture> {
        let size: [u32; 2] = window.inner_size().into();
        if size.contains(&0) {
            return None;
        }
        if !self.is_configured || size != [self.configuration.width, self.configuration.height] {
            [self.configuration.width, self.configuration.height] = size;
            self.surface.configure(&self.device, &self.configuration);
            self.is_configured = true;
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => Some(frame),
            CurrentSurfaceTexture::Occluded => None,
            _ => {
                self.is_configured = false;
                window.request_redraw();
                None
            }
        }
    }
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
