//! The window, the device, and one frame's drawing.

use std::{
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use anyhow::{Context, Result};
use quoin_ui::Ui;
use quoin_wgpu::Renderer;
use quoin_winit::ScreenReader;
use winit::{
    dpi::LogicalSize,
    event_loop::ActiveEventLoop,
    window::{Fullscreen, Window},
};

use crate::{game::Game, model::Model, scene::Scene};

pub struct Display {
    /// `None` only between two devices.
    gpu: Option<Gpu>,
    instance: wgpu::Instance,
    pub window: Arc<Window>,
    pub reader: ScreenReader,
    is_fullscreen: bool,
}

/// All that holds the device, and is made again when that is lost.
struct Gpu {
    configuration: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    is_lost: Arc<AtomicBool>,
    scene: Scene,
    model: Model,
    /// For the UI and for the console.
    renderers: [Renderer; 2],
    /// `None` from when it is lost until the next frame. It is dropped last: the queue of a lost device still holds
    /// the frame, and wgpu panics if a surface goes before its frames.
    surface: Option<wgpu::Surface<'static>>,
}

impl Gpu {
    fn new(instance: &wgpu::Instance, window: &Arc<Window>) -> Result<Self> {
        let surface = instance.create_surface(window.clone())?;
        let (adapter, device, queue) = quoin_wgpu::request_device(instance, Some(&surface))?;
        let mut configuration =
            surface.get_default_config(&adapter, 0, 0).context("the adapter cannot draw to the window")?;
        // On a format that is not sRGB, translucent colours blend as they do in the editor.
        let is_plain = |format: &wgpu::TextureFormat| *format == configuration.format.remove_srgb_suffix();
        configuration.format = surface
            .get_capabilities(&adapter)
            .formats
            .into_iter()
            .find(is_plain)
            .unwrap_or(configuration.format);
        configuration.present_mode = wgpu::PresentMode::AutoVsync;
        let is_lost = Arc::<AtomicBool>::default();
        let flag = is_lost.clone();
        device.set_device_lost_callback(move |_, _| flag.store(true, Ordering::Relaxed));
        device.on_uncaptured_error(Arc::new(|error| {
            // wgpu takes a device that is out of memory for lost, and says so as well.
            assert!(matches!(error, wgpu::Error::OutOfMemory { .. }), "{error}");
        }));
        let (scene, model) = (Scene::new(&device, configuration.format), Model::new(&device));
        let mut renderers = [(); 2].map(|()| Renderer::new(&device, configuration.format));
        renderers[0].register_material("shine", include_str!("shine.wgsl"))?;
        Ok(Self { surface: Some(surface), configuration, device, queue, is_lost, scene, model, renderers })
    }

    fn next_frame(
        &mut self,
        instance: &wgpu::Instance,
        window: &Arc<Window>,
    ) -> Result<Option<wgpu::SurfaceTexture>> {
        let surface = match &mut self.surface {
            Some(surface) => surface,
            lost => lost.insert(instance.create_surface(window.clone())?),
        };
        if pixels_of(window) != [self.configuration.width, self.configuration.height] {
            [self.configuration.width, self.configuration.height] = pixels_of(window);
            surface.configure(&self.device, &self.configuration);
        }
        match surface.get_current_texture() {
            wgpu::CurrentSurfaceTexture::Success(frame) | wgpu::CurrentSurfaceTexture::Suboptimal(frame) => {
                return Ok(Some(frame));
            }
            wgpu::CurrentSurfaceTexture::Lost => self.surface = None,
            _ => {}
        }
        // So that the next frame configures the surface.
        self.configuration.width = 0;
        Ok(None)
    }
}

fn pixels_of(window: &Window) -> [u32; 2] {
    <[u32; 2]>::from(window.inner_size()).map(|side| side.max(1))
}

impl Display {
    pub fn open(event_loop: &ActiveEventLoop, ui: &Ui) -> Result<Self> {
        let manifest = &ui.project().manifest;
        let attributes = Window::default_attributes()
            .with_title(&manifest.name)
            .with_visible(false)
            .with_inner_size(LogicalSize::<u32>::from(manifest.reference_size));
        let window = Arc::new(event_loop.create_window(attributes)?);
        let reader = ScreenReader::new(event_loop, &window);
        window.set_visible(true);
        let handle = Box::new(event_loop.owned_display_handle());
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(handle));
        let gpu = Some(Gpu::new(&instance, &window)?);
        Ok(Self { gpu, instance, window, reader, is_fullscreen: false })
    }

    /// As a driver's reset would.
    pub fn lose_device(&self) {
        if let Some(gpu) = &self.gpu {
            gpu.device.destroy();
            _ = gpu.device.poll(wgpu::PollType::wait_indefinitely());
        }
    }

    pub fn draws_bc7(&self) -> bool {
        self.gpu.as_ref().is_some_and(|gpu| gpu.renderers[0].draws_bc7())
    }

    pub fn size(&self) -> [u32; 2] {
        pixels_of(&self.window)
    }

    pub fn draw(&mut self, game: &mut Game) -> Result<()> {
        self.window.request_redraw();
        // The old one goes first, since DirectX 12 opens no device while a lost one lives.
        self.gpu.take_if(|gpu| gpu.is_lost.load(Ordering::Relaxed));
        let gpu = match &mut self.gpu {
            Some(gpu) => gpu,
            lost => {
                game.console.log("the device was lost, and is back".into());
                lost.insert(Gpu::new(&self.instance, &self.window)?)
            }
        };
        if std::mem::replace(&mut self.is_fullscreen, game.wants_fullscreen()) != self.is_fullscreen {
            self.window.set_fullscreen(self.is_fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        let Some(frame) = gpu.next_frame(&self.instance, &self.window)? else { return Ok(()) };
        let Gpu { device, queue, scene, model, renderers: [screen, console], .. } = gpu;
        if let Some(slot) = game.ui.by_id("model").and_then(|id| game.ui.placed(id)) {
            let pixels = slot.bounds().size.map(|side| (side.round() as u32).clamp(1, 2048));
            screen.set_texture("model", Some(model.draw(device, queue, pixels, game.seconds)));
        }
        scene.prepare(queue, frame.texture.size(), game.seconds, game.lamp());
        screen.prepare(device, queue, game.ui.draw_list());
        console.prepare(device, queue, game.console.sketch.draw_list());

        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &frame.texture.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations::default(),
            })],
            ..Default::default()
        });
        scene.draw(&mut pass);
        screen.draw(&mut pass);
        console.draw(&mut pass);
        drop(pass);
        queue.submit([encoder.finish()]);
        if !gpu.is_lost.load(Ordering::Relaxed) {
            gpu.queue.present(frame);
            return Ok(());
        }
        // On a lost device, wgpu 30 lets go of a frame only while the thread unwinds. Otherwise its surface panics later.
        _ = catch_unwind(AssertUnwindSafe(move || {
            let _frame = frame;
            resume_unwind(Box::new(()))
        }));
        Ok(())
    }
}
