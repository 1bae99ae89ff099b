//! A small game that draws a Quoin bundle over its own scene.
//!
//! With no argument it runs the showcase straight from its folder. Given a bundle, it runs that, and follows each new export:
//!
//! ```text
//! quoin export samples/showcase --out showcase.quoin --watch &
//! cargo run --release -p quoin-sample-game -- showcase.quoin
//! ```
//!
//! With `samples/shipyard` it shows a painter, a material and a texture of its own. F1 opens its console.

mod console;
mod display;
mod game;
mod model;
/// The showcase's names, from `quoin export --rust`. One that is renamed there no longer compiles here.
#[rustfmt::skip]
mod names;
mod reload;
mod scene;
mod voyage;
mod wavy;

use std::path::Path;

use anyhow::Result;
use quoin_ui::{
    Sketch, Ui,
    formats::{Project, Source},
};
use quoin_winit::Host;
use winit::{
    application::ApplicationHandler,
    event::{ElementState, MouseButton, WindowEvent},
    event_loop::{ActiveEventLoop, EventLoop},
    keyboard::{Key, NamedKey},
    window::WindowId,
};

use crate::{display::Display, game::Game, reload::BundleFile};

fn main() -> Result<()> {
    let path = std::env::args_os().nth(1);
    if path.as_ref().is_some_and(|word| word == "--help" || word == "-h") {
        println!("Usage: quoin-sample-game [BUNDLE.quoin]");
        return Ok(());
    }
    let mut file = path.map(|path| BundleFile::new(path.into()));
    let game = match &mut file {
        Some(file) => {
            let bundle = file.open()?;
            Game::new(Ui::new(bundle.clone())?, Sketch::new(bundle)?)?
        }
        None => {
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("showcase");
            let project = Project::open(&Source::open(&folder)?)?.whole()?;
            Game::new(Ui::from_project(project.clone()), Sketch::from_project(project))?
        }
    };
    let mut app = App { game, file, host: Host::default(), display: None, outcome: Ok(()) };
    EventLoop::new()?.run_app(&mut app)?;
    app.outcome
}

struct App {
    game: Game,
    file: Option<BundleFile>,
    host: Host,
    display: Option<Display>,
    outcome: Result<()>,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.outcome = Display::open(event_loop, &self.game.ui).map(|display| self.display = Some(display));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let (Some(display), game) = (&mut self.display, &mut self.game) else { return };
        display.reader.window_event(&display.window, &event);
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::KeyboardInput { event, .. }
                if event.state.is_pressed()
                    && (game.console.is_open || event.logical_key == NamedKey::F1) =>
            {
                match event.logical_key {
                    Key::Named(NamedKey::F1) => game.console.is_open ^= true,

                    Key::Named(NamedKey::Backspace) => _ = game.console.typed.pop(),
                    Key::Named(NamedKey::Enter) => {
                        if game.console.submit(&mut game.ui) {
                            display.lose_device();
                        }
                    }
                    _ => game.console.typed.extend(
                        event.text.iter().flat_map(|text| text.chars()).filter(|typed| !typed.is_control()),
                    ),
                }
            }
            WindowEvent::RedrawRequested => {
                match self.file.as_mut().and_then(|file| file.reload_if_new(&mut game.ui)) {
                    Some(Ok(())) => game.console.log("reloaded".into()),
                    Some(Err(error)) => game.console.log(format!("kept the old interface: {error:#}")),
                    None => {}
                }
                game.ui.set_bc7(display.draws_bc7());
                self.host.poll_gamepads(&mut game.ui);
                let events = game.update(display.size());
                self.host.follow(&game.ui, &display.window, &events);
                display.reader.follow(&mut game.ui);
                self.outcome = display.draw(game);
            }
            event if self.host.window_event(&mut game.ui, &event) => {}
            WindowEvent::MouseInput { button: MouseButton::Left, state: ElementState::Pressed, .. } => {
                game.console.log("clicked the sea".into())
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
