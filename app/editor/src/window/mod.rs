//! The native window: winit's events go to egui, and frames are drawn only when something asks.

mod failure;
mod gpu;
mod graphics;
#[cfg(target_os = "macos")]
mod macos;
pub mod passes;
mod place;
mod stage_texture;

use std::{sync::Arc, time::Instant};

use anyhow::{Result, anyhow};
use egui::{ViewportCommand, ViewportId};
use egui_winit::accesskit_winit;
use quoin_edit::Document;
use quoin_formats::Picture;
use winit::{
    application::ApplicationHandler,
    event::{KeyEvent, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy},
    keyboard::{KeyCode, ModifiersState},
    window::{Icon, Window, WindowId},
};

use self::graphics::{Graphics, RETRY_DELAY};
use super::{app::Editor, command::Command, notice::Notice, preferences::Preferences};

pub fn run(document: Document, preferences: Preferences, was_named: bool) -> Result<()> {
    let event_loop = EventLoop::<Wake>::with_user_event().build().map_err(|_| {
        anyhow!(
            "the editor found no display; start it from a desktop or under xvfb-run, \
             or see `quoin --help` for the commands that need none"
        )
    })?;
    #[cfg(target_os = "macos")]
    {
        let proxy = event_loop.create_proxy();
        macos::intercept_quit(move || _ = proxy.send_event(Wake::Quit));
    }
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

/// egui reads only the clipboard's text and picture.
fn clipboard_html() -> String {
    arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get().html()).unwrap_or_default()
}

/// Whether a key that goes down pastes. As in egui, one that types no Latin letter goes by its position.
fn is_paste(key: &KeyEvent, modifiers: ModifiersState) -> bool {
    let letter = key.logical_key.to_text().filter(|text| text.is_ascii());
    let is_v = letter.map_or(key.physical_key == KeyCode::KeyV, |letter| letter.eq_ignore_ascii_case("v"));
    let command = if cfg!(target_os = "macos") { ModifiersState::SUPER } else { ModifiersState::CONTROL };
    key.state.is_pressed() && is_v && modifiers == command
}

fn icon() -> Option<Icon> {
    let picture = Picture::decode("quoin.svg", include_bytes!("../../../desktop/quoin.svg")).ok()?;
    Icon::from_rgba(picture.pixels().to_vec(), picture.size()[0], picture.size()[1]).ok()
}

enum Wake {
    Repaint(Instant),
    Accessibility(accesskit_winit::Event),
    #[cfg(target_os = "macos")]
    Quit,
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
    graphics: Graphics,
    /// Whether it has been shrunk to the screen. After that its size is the user's business.
    was_shrunk: bool,
    modifiers: ModifiersState,
    input: egui_winit::State,
    info: egui::ViewportInfo,
    window: Arc<Window>,
}

impl Shell {
    fn open_window(&mut self, event_loop: &ActiveEventLoop) -> Result<OpenWindow> {
        let (attributes, zoom) = place::attributes(event_loop, self.editor.preferences.window);
        self.editor.fit_screen(&self.context, zoom);
        let is_maximised = attributes.maximized;
        // AccessKit has to be set up before the window shows.
        let attributes = attributes.with_visible(false).with_title("Quoin").with_window_icon(icon());
        // The desktop finds quoin.desktop by this name. X11 takes it from the same field.
        #[cfg(target_os = "linux")]
        let attributes =
            winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, "quoin", "quoin");
        let window = Arc::new(event_loop.create_window(attributes)?);
        let graphics = Graphics::new(window.clone(), event_loop.owned_display_handle())?;
        let mut input = egui_winit::State::new(
            self.context.clone(),
            ViewportId::ROOT,
            &window,
            Some(window.scale_factor() as f32),
            window.theme(),
            graphics.largest_texture(),
        );
        input.init_accesskit(event_loop, &window, self.proxy.clone());
        window.set_visible(true);
        if is_maximised {
            // X11 forgets this of a window that is hidden.
            window.set_maximized(true);
        }
        let mut info = egui::ViewportInfo::default();
        egui_winit::update_viewport_info(&mut info, &self.context, &window, true);
        Ok(OpenWindow {
            graphics,
            was_shrunk: false,
            modifiers: ModifiersState::empty(),
            input,
            info,
            window,
        })
    }

    fn redraw(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.as_ref().is_some_and(|open| open.graphics.is_waiting()) {
            self.repaint_at = Some(Instant::now() + RETRY_DELAY);
        } else if let Err(cause) = self.draw_frame(event_loop) {
            self.report_graphics_failure(event_loop, &cause);
        }
        #[cfg(target_os = "macos")]
        macos::set_must_ask(self.editor.has_work_to_lose());
    }

    /// The work is put in safety first, since the next device may never open.
    fn report_graphics_failure(&mut self, event_loop: &ActiveEventLoop, cause: &str) {
        let kept = self.editor.keep_unsaved_work(&self.context);
        let work = match &kept {
            Ok(true) => "Your unsaved work is kept, and would be offered at the next start.".to_owned(),
            Ok(false) => "All your work is saved.".to_owned(),
            Err(error) => format!("Your unsaved work could not be kept: {error}"),
        };
        if kept.is_ok() && self.open.as_ref().is_some_and(|open| open.graphics.has_given_up()) {
            self.outcome = Err(anyhow!("the graphics device keeps failing: {cause}\n{work}"));
            return event_loop.exit();
        }
        eprintln!("warning: the graphics device failed, and is being opened again: {cause}");
        self.editor.queue(Notice::failure(format!(
            "The graphics device failed, and was opened again: {cause}\n{work}"
        )));
        self.repaint_at = Some(Instant::now());
    }

    /// The error is why the graphics device failed.
    fn draw_frame(&mut self, event_loop: &ActiveEventLoop) -> Result<(), String> {
        let Some(OpenWindow { graphics, input, info, window, .. }) = &mut self.open else { return Ok(()) };
        graphics.reopen()?;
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
            self.editor.offer_html(clipboard_html());
            window.request_redraw();
        }
        if commands.contains(&ViewportCommand::Close) {
            self.editor.give_up_unsaved_work();
            event_loop.exit();
        }
        let screenshots = commands.iter().filter_map(|command| match command {
            ViewportCommand::Screenshot(callback) => Some(callback.clone()),
            _ => None,
        });
        let drawn = graphics.draw(|gpu| {
            gpu.update_textures(&mut output.textures_delta);
            self.editor
                .draw_stages(&self.context, &mut |slot, list, extras| gpu.draw_stage(slot, list, extras));
            gpu.present(&self.context, output, screenshots.collect())
        });
        egui_winit::process_viewport_commands(&self.context, info, commands, window, &mut Vec::new());
        drawn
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
            #[cfg(target_os = "macos")]
            Wake::Quit => {
                self.editor.queue(Command::Quit);
                if let Some(open) = &self.open {
                    open.window.set_minimized(false);
                    open.window.focus_window();
                }
                Instant::now()
            }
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
            open.was_shrunk = open.was_shrunk || place::shrink_to_screen(&open.window);
            place::note(&open.window, &mut self.editor.preferences.window);
        }
        match &event {
            WindowEvent::ModifiersChanged(modifiers) => open.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event, .. } if is_paste(event, open.modifiers) => {
                self.editor.offer_html(clipboard_html())
            }
            _ => {}
        }
        match event {
            WindowEvent::RedrawRequested => self.redraw(event_loop),
            // macOS sends such a pinch now and then, and it would stay in the zoom for good.
            WindowEvent::PinchGesture { delta, .. } if !delta.is_finite() => {}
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
        // The system may end the loop unasked, as when the display goes away.
        self.editor.end(&self.context);
        // The surface and the clipboard must go before the connection to the display does.
        self.open = None;
    }
}
