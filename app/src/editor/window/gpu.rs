//! Draws a frame: our engine into the stage's texture, then egui, which shows that texture.

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use anyhow::{Context, Result};
use quoin_ui::DrawList;
use quoin_wgpu::{Diagnostic, Uploads};
use wgpu::CurrentSurfaceTexture;
use winit::{event_loop::OwnedDisplayHandle, window::Window};

/// What egui takes a registered texture to be: gamma-encoded and premultiplied.
const STAGE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub struct Gpu {
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    is_configured: bool,
    device: wgpu::Device,
    queue: wgpu::Queue,
    panels: egui_wgpu::Renderer,
    engine: quoin_wgpu::Renderer,
    stage: wgpu::TextureView,
    stage_texture: egui::TextureId,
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
        let mut panels = egui_wgpu::Renderer::new(&device, configuration.format, options);
        let stage = stage(&device, [1, 1]);
        let is_lost = Arc::<AtomicBool>::default();
        let flag = is_lost.clone();
        device.set_device_lost_callback(move |_, _| flag.store(true, Ordering::Relaxed));
        Ok(Self {
            is_lost,
            textures: HashMap::new(),
            stage_texture: panels.register_native_texture(&device, &stage, wgpu::FilterMode::Nearest),
            engine: quoin_wgpu::Renderer::new(&device, STAGE_FORMAT),
            is_configured: false,
            surface,
            configuration,
            device,
            queue,
            panels,
            stage,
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

    pub fn stage_texture(&self) -> egui::TextureId {
        self.stage_texture
    }

    /// Draws the user's screen if it has changed, and returns what that uploaded.
    pub fn draw_stage(&mut self, list: DrawList<'_>, diagnostic: Option<Diagnostic>) -> Option<Uploads> {
        self.engine.set_diagnostic(diagnostic);
        let size = list.target_size().map(|side| side.clamp(1, self.largest_texture() as u32));
        if [self.stage.texture().width(), self.stage.texture().height()] != size {
            self.stage = stage(&self.device, size);
            let (device, filter) = (&self.device, wgpu::FilterMode::Nearest);
            self.panels.update_egui_texture_from_wgpu_texture(
                device,
                &self.stage,
                filter,
                self.stage_texture,
            );
        }
        if !self.engine.prepare(&self.device, &self.queue, list) {
            return None;
        }
        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.engine.draw(&mut cleared_pass(&mut encoder, &self.stage));
        self.queue.submit([encoder.finish()]);
        Some(self.engine.uploads())
    }

    pub fn present(&mut self, context: &egui::Context, window: &Window, mut output: egui::FullOutput) {
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.into_iter().for_each(|delta| self.update_texture(id, delta));
        }
        if let Some(frame) = self.next_frame(window) {
            let meshes = context.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point);
            let screen = egui_wgpu::ScreenDescriptor {
                size_in_pixels: [frame.texture.width(), frame.texture.height()],
                pixels_per_point: output.pixels_per_point,
            };
            let mut encoder = self.device.create_command_encoder(&Default::default());
            let uploads =
                self.panels.update_buffers(&self.device, &self.queue, &mut encoder, &meshes, &screen);
            let view = frame.texture.create_view(&Default::default());
            self.panels.render(&mut cleared_pass(&mut encoder, &view).forget_lifetime(), &meshes, &screen);
            self.queue.submit(uploads.into_iter().chain([encoder.finish()]));
            window.pre_present_notify();
            self.queue.present(frame);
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

fn stage(device: &wgpu::Device, [width, height]: [u32; 2]) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("stage"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: STAGE_FORMAT,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

fn cleared_pass<'a>(encoder: &'a mut wgpu::CommandEncoder, view: &wgpu::TextureView) -> wgpu::RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations::default(),
        })],
        ..Default::default()
    })
}
