//! The native window: winit's events go to egui, and frames are drawn only when something asks.

mod gpu;
mod passes;

use std::{sync::Arc, time::Instant};

use anyhow::{Result, anyhow};
use egui::{ViewportCommand, ViewportId};
use winit::{
    application::ApplicationHandler,
    dpi::LogicalSize,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::{Window, WindowId},
};

use self::gpu::Gpu;
use super::{app::Editor, command::Command, document::Document, preferences::Preferences};

const SIZE: [f64; 2] = [1600.0, 940.0];
const SMALLEST_SIZE: [f64; 2] = [900.0, 560.0];

pub fn run(document: Document, preferences: Preferences) -> Result<()> {
    let event_loop = EventLoop::<Instant>::with_user_event().build().map_err(|_| {
        anyhow!(
            "the editor found no display; start it from a desktop or under xvfb-run, \
             or see `quoin --help` for the commands that need none"
        )
    })?;
    let context = egui::Context::default();
    let proxy = event_loop.create_proxy();
    context.set_request_repaint_callback(move |request| {
        // The loop is gone only while the program ends.
        Instant::now().checked_add(request.delay).into_iter().for_each(|due| _ = proxy.send_event(due));
    });
    let editor = Editor::new(&context, document, preferences);
    let mut shell = Shell { context, editor, open: None, repaint_at: None, outcome: Ok(()) };
    event_loop.run_app(&mut shell)?;
    shell.outcome
}

struct Shell {
    context: egui::Context,
    editor: Editor,
    open: Option<OpenWindow>,
    repaint_at: Option<Instant>,
    outcome: Result<()>,
}

struct OpenWindow {
    gpu: Gpu,
    input: egui_winit::State,
    info: egui::ViewportInfo,
    window: Arc<Window>,
}

impl Shell {
    fn open_window(&self, event_loop: &ActiveEventLoop) -> Result<OpenWindow> {
        let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let room =
            monitor.map_or(SIZE, |monitor| monitor.size().to_logical::<f64>(monitor.scale_factor()).into());
        let size = [0, 1].map(|axis| SIZE[axis].min(room[axis]).max(SMALLEST_SIZE[axis]));
        let attributes = Window::default_attributes()
            .with_title("Quoin")
            .with_inner_size(LogicalSize::<f64>::from(size))
            .with_min_inner_size(LogicalSize::<f64>::from(SMALLEST_SIZE));
        let window = Arc::new(event_loop.create_window(attributes)?);
        let gpu = Gpu::new(window.clone(), event_loop.owned_display_handle())?;
        let input = egui_winit::State::new(
            self.context.clone(),
            ViewportId::ROOT,
            &window,
            Some(window.scale_factor() as f32),
            window.theme(),
            Some(gpu.largest_texture()),
        );
        let mut info = egui::ViewportInfo::default();
        egui_winit::update_viewport_info(&mut info, &self.context, &window, true);
        Ok(OpenWindow { gpu, input, info, window })
    }

    fn redraw(&mut self, event_loop: &ActiveEventLoop) {
        let Some(OpenWindow { gpu, input, info, window }) = &mut self.open else { return };
        if gpu.is_lost()
            && let Err(error) = gpu.recover(window.clone(), event_loop.owned_display_handle())
        {
            // The driver may still be resetting. Quitting would lose the user's edits.
            eprintln!("warning: the graphics device was lost, and cannot be opened yet: {error}");
            self.repaint_at = Some(Instant::now() + std::time::Duration::from_secs(1));
            return;
        }
        egui_winit::update_viewport_info(info, &self.context, window, false);
        let mut raw_input = input.take_egui_input(window);
        raw_input.viewports.insert(ViewportId::ROOT, info.clone());
        let mut output =
            passes::run(&self.context, raw_input, |ui| self.editor.show(ui, gpu.stage_texture()));
        input.handle_platform_output(window, std::mem::take(&mut output.platform_output));
        let commands = output.viewport_output.remove(&ViewportId::ROOT).map(|root| root.commands);
        let commands = commands.unwrap_or_default();
        if commands.contains(&ViewportCommand::Close) {
            event_loop.exit();
        }
        self.editor.draw_stage(&self.context, |list, diagnostic| gpu.draw_stage(list, diagnostic));
        gpu.present(&self.context, window, output);
        egui_winit::process_viewport_commands(&self.context, info, commands, window, &mut Vec::new());
    }
}

impl ApplicationHandler<Instant> for Shell {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            self.outcome = self.open_window(event_loop).map(|open| self.open = Some(open));
            self.outcome.iter().for_each(|()| self.repaint_at = Some(Instant::now()));
        }
        if self.outcome.is_err() {
            event_loop.exit();
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, due: Instant) {
        self.repaint_at = Some(self.repaint_at.map_or(due, |earlier| earlier.min(due)));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        match event {
            WindowEvent::RedrawRequested => self.redraw(event_loop),
            WindowEvent::CloseRequested => {
                self.editor.queue(Command::Quit);
                open.window.request_redraw();
            }
            event if open.input.on_window_event(&open.window, &event).repaint => open.window.request_redraw(),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let (Some(open), Some(_)) = (&self.open, self.repaint_at.take_if(|due| *due <= Instant::now())) {
            open.window.request_redraw();
        }
        event_loop.set_control_flow(self.repaint_at.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface and the clipboard must go before the connection to the display does.
        self.open = None;
    }
}
