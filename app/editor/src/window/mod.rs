//! The native window: winit's events go to egui, and frames are drawn only when something asks.

mod gpu;
pub mod passes;
mod stage_texture;

use std::{sync::Arc, time::Instant};

use anyhow::{Result, anyhow};
use egui::{ViewportCommand, ViewportId};
use egui_winit::accesskit_winit;
use quoin_edit::Document;
use quoin_formats::Picture;
use winit::{
    application::ApplicationHandler,
    dpi::{LogicalSize, PhysicalPosition},
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy},
    window::{Icon, Window, WindowId},
};

use self::gpu::Gpu;
use super::{
    app::Editor,
    command::Command,
    preferences::{self, Preferences},
};

const SIZE: [f64; 2] = [1600.0, 940.0];
const SMALLEST_SIZE: [f64; 2] = [900.0, 560.0];

pub fn run(document: Document, preferences: Preferences, was_named: bool) -> Result<()> {
    let event_loop = EventLoop::<Wake>::with_user_event().build().map_err(|_| {
        anyhow!(
            "the editor found no display; start it from a desktop or under xvfb-run, \
             or see `quoin --help` for the commands that need none"
        )
    })?;
    let context = egui::Context::default();
    let proxy = event_loop.create_proxy();
    context.set_request_repaint_callback(move |request| {
        // The loop is gone only while the program ends.
        Instant::now()
            .checked_add(request.delay)
            .into_iter()
            .for_each(|due| _ = proxy.send_event(Wake::Repaint(due)));
    });
    let mut editor = Editor::new(&context, document, preferences, was_named);
    if !was_named {
        editor.queue(Command::Welcome);
    }
    let mut shell = Shell {
        proxy: event_loop.create_proxy(),
        context,
        editor,
        open: None,
        repaint_at: None,
        outcome: Ok(()),
    };
    event_loop.run_app(&mut shell)?;
    shell.outcome
}

fn icon() -> Option<Icon> {
    let picture = Picture::decode("quoin.svg", include_bytes!("../../../desktop/quoin.svg")).ok()?;
    Icon::from_rgba(picture.pixels().to_vec(), picture.size()[0], picture.size()[1]).ok()
}

enum Wake {
    Repaint(Instant),
    Accessibility(accesskit_winit::Event),
}

impl From<accesskit_winit::Event> for Wake {
    fn from(event: accesskit_winit::Event) -> Self {
        Self::Accessibility(event)
    }
}

struct Shell {
    proxy: EventLoopProxy<Wake>,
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
        let last = self.editor.preferences.window;
        // A monitor that it was on may be gone.
        let is_on_a_monitor = |[x, y]: &[i32; 2]| {
            event_loop.available_monitors().any(|monitor| {
                let (corner, size) = (monitor.position(), monitor.size());
                (0..size.width as i32).contains(&(x + 64 - corner.x))
                    && (0..size.height as i32).contains(&(y + 16 - corner.y))
            })
        };
        let size = last.map_or(SIZE, |last| last.size);
        let size = [0, 1].map(|axis| size[axis].min(room[axis]).max(SMALLEST_SIZE[axis]));
        // AccessKit has to be set up before the window shows.
        let mut attributes = Window::default_attributes()
            .with_visible(false)
            .with_maximized(last.is_some_and(|last| last.is_maximised))
            .with_title("Quoin")
            .with_window_icon(icon())
            .with_inner_size(LogicalSize::<f64>::from(size))
            .with_min_inner_size(LogicalSize::<f64>::from(SMALLEST_SIZE));
        attributes.position = last
            .and_then(|last| last.position)
            .filter(is_on_a_monitor)
            .map(|corner| PhysicalPosition::<i32>::from(corner).into());
        // The desktop finds quoin.desktop by this name. X11 takes it from the same field.
        #[cfg(target_os = "linux")]
        let attributes =
            winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, "quoin", "quoin");
        let window = Arc::new(event_loop.create_window(attributes)?);
        let gpu = Gpu::new(window.clone(), event_loop.owned_display_handle())?;
        let mut input = egui_winit::State::new(
            self.context.clone(),
            ViewportId::ROOT,
            &window,
            Some(window.scale_factor() as f32),
            window.theme(),
            Some(gpu.largest_texture()),
        );
        input.init_accesskit(event_loop, &window, self.proxy.clone());
        window.set_visible(true);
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
        let mut output = passes::run(&self.context, raw_input, |ui| self.editor.show(ui));
        input.handle_platform_output(window, std::mem::take(&mut output.platform_output));
        let commands = output.viewport_output.remove(&ViewportId::ROOT).map(|root| root.commands);
        let commands = commands.unwrap_or_default();
        if commands.contains(&ViewportCommand::RequestPaste) {
            let text = input.clipboard_text().map(egui::Event::Paste);
            let pasted = text.or_else(|| Some(egui::Event::PasteImage(Arc::new(input.clipboard_image()?))));
            input.egui_input_mut().events.extend(pasted);
        }
        if commands.contains(&ViewportCommand::Close) {
            self.editor.close();
            event_loop.exit();
        }
        self.editor.draw_stages(&self.context, &mut |slot, list, extras| gpu.draw_stage(slot, list, extras));
        let screenshots = commands.iter().filter_map(|command| match command {
            ViewportCommand::Screenshot(callback) => Some(callback.clone()),
            _ => None,
        });
        gpu.present(&self.context, window, output, screenshots.collect());
        egui_winit::process_viewport_commands(&self.context, info, commands, window, &mut Vec::new());
    }
}

/// A maximised window keeps the place that it goes back to.
fn note_place(window: &Window, place: &mut Option<preferences::Window>) {
    let (size, is_maximised) =
        (window.inner_size().to_logical::<f64>(window.scale_factor()).into(), window.is_maximized());
    let now =
        preferences::Window { size, position: window.outer_position().ok().map(Into::into), is_maximised };
    if window.is_minimized() != Some(true) {
        *place = Some(
            place
                .filter(|_| is_maximised)
                .map_or(now, |before| preferences::Window { is_maximised, ..before }),
        );
    }
}

impl ApplicationHandler<Wake> for Shell {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            self.outcome = self.open_window(event_loop).map(|open| self.open = Some(open));
            self.outcome.iter().for_each(|()| self.repaint_at = Some(Instant::now()));
        }
        if self.outcome.is_err() {
            event_loop.exit();
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, wake: Wake) {
        let due = match wake {
            Wake::Repaint(due) => due,
            Wake::Accessibility(event) => {
                match event.window_event {
                    accesskit_winit::WindowEvent::InitialTreeRequested => self.context.enable_accesskit(),
                    accesskit_winit::WindowEvent::AccessibilityDeactivated => {
                        self.context.disable_accesskit()
                    }
                    accesskit_winit::WindowEvent::ActionRequested(request) => self
                        .open
                        .as_mut()
                        .map(|open| open.input.on_accesskit_action_request(request))
                        .unwrap_or_default(),
                }
                Instant::now()
            }
        };
        self.repaint_at = Some(self.repaint_at.map_or(due, |earlier| earlier.min(due)));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        if matches!(event, WindowEvent::Resized(_) | WindowEvent::Moved(_)) {
            note_place(&open.window, &mut self.editor.preferences.window);
        }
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
