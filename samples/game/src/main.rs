//! A small game that draws a Quoin bundle over its own scene.
//!
//! ```text
//! quoin export samples/showcase --out showcase.quoin
//! cargo run --release -p quoin-sample-game -- showcase.quoin
//! ```

mod game;
mod scene;

use std::{path::PathBuf, sync::Arc};

use anyhow::{Context, Result};
use quoin_ui::{Bundle, Input, Ui};
use winit::{
    application::ApplicationHandler,
    dpi::LogicalSize,
    event::{ElementState, MouseButton, WindowEvent},
    event_loop::{ActiveEventLoop, EventLoop},
    window::{Window, WindowId},
};

use crate::{game::Game, scene::Scene};

fn main() -> Result<()> {
    let path: PathBuf = std::env::args_os()
        .nth(1)
        .filter(|word| word != "--help" && word != "-h")
        .context("usage: quoin-sample-game BUNDLE.quoin")?
        .into();
    let load = || -> Result<Ui> { Ok(Ui::new(Bundle::from_bytes(&std::fs::read(&path)?)?)?) };
    let game = Game::new(load().with_context(|| path.display().to_string())?)?;
    let mut app = App { game, display: None, outcome: Ok(()) };
    EventLoop::new()?.run_app(&mut app)?;
    app.outcome
}

struct App {
    game: Game,
    display: Option<Display>,
    outcome: Result<()>,
}

struct Display {
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    scene: Scene,
    renderer: quoin_wgpu::Renderer,
    window: Arc<Window>,
}

impl Display {
    fn open(event_loop: &ActiveEventLoop, ui: &Ui) -> Result<Self> {
        let manifest = &ui.project().manifest;
        let attributes = Window::default_attributes()
            .with_title(&manifest.name)
            .with_inner_size(LogicalSize::<u32>::from(manifest.reference_size));
        let window = Arc::new(event_loop.create_window(attributes)?);
        let handle = Box::new(event_loop.owned_display_handle());
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(handle));
        let surface = instance.create_surface(window.clone())?;
        let (adapter, device, queue) = quoin_wgpu::request_device(&instance, Some(&surface))?;
        let mut configuration =
            surface.get_default_config(&adapter, 1, 1).context("the adapter cannot draw to the window")?;
        // On a format that is not sRGB, translucent colours blend as they do in the editor.
        let is_plain = |format: &wgpu::TextureFormat| *format == configuration.format.remove_srgb_suffix();
        configuration.format = surface
            .get_capabilities(&adapter)
            .formats
            .into_iter()
            .find(is_plain)
            .unwrap_or(configuration.format);
        configuration.present_mode = wgpu::PresentMode::AutoVsync;
        let (scene, renderer) = (
            Scene::new(&device, configuration.format),
            quoin_wgpu::Renderer::new(&device, configuration.format),
        );
        let mut display = Self { surface, configuration, device, queue, scene, renderer, window };
        display.fit_window();
        Ok(display)
    }

    fn fit_window(&mut self) {
        let size = self.window.inner_size();
        (self.configuration.width, self.configuration.height) = (size.width.max(1), size.height.max(1));
        self.surface.configure(&self.device, &self.configuration);
    }

    fn draw(&mut self, game: &mut Game) {
        let frame = match self.surface.get_current_texture() {
            wgpu::CurrentSurfaceTexture::Success(frame) | wgpu::CurrentSurfaceTexture::Suboptimal(frame) => {
                frame
            }
            _ => return self.fit_window(),
        };
        self.scene.prepare(&self.queue, frame.texture.size(), game.seconds(), game.lamp);
        self.renderer.prepare(&self.device, &self.queue, game.ui.draw_list());
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &frame.texture.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations::default(),
            })],
            ..Default::default()
        });
        self.scene.draw(&mut pass);
        self.renderer.draw(&mut pass);
        drop(pass);
        self.queue.submit([encoder.finish()]);
        self.queue.present(frame);
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.outcome = Display::open(event_loop, &self.game.ui).map(|display| self.display = Some(display));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let (Some(display), game) = (&mut self.display, &mut self.game) else { return };
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::Resized(_) => display.fit_window(),
            WindowEvent::CursorMoved { position, .. } => game.input(Input::PointerMoved(position.into())),
            WindowEvent::CursorLeft { .. } => game.input(Input::PointerLeft),
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => {
                game.input(if state == ElementState::Pressed {
                    Input::PointerDown
                } else {
                    Input::PointerUp
                });
            }
            WindowEvent::RedrawRequested => {
                game.update([display.configuration.width, display.configuration.height]);
                display.draw(game);
                display.window.request_redraw();
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.outcome.is_err() || self.game.is_over {
            event_loop.exit();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.display = None;
    }
}
