//! A small game that draws a Quoin bundle over its own scene.
//!
//! ```text
//! quoin export samples/showcase --out showcase.quoin
//! cargo run --release -p quoin-sample-game -- showcase.quoin
//! ```
//!
//! With `samples/shipyard` it shows a painter, a material and a texture of its own. F1 opens its console.

mod console;
mod display;
mod game;
mod model;
mod scene;
mod wavy;

use std::path::PathBuf;

use anyhow::{Context, Result};
use quoin_ui::{Bundle, Input};
use winit::{
    application::ApplicationHandler,
    event::{ElementState, MouseButton, WindowEvent},
    event_loop::{ActiveEventLoop, EventLoop},
    keyboard::{Key, NamedKey},
    window::WindowId,
};

use crate::{display::Display, game::Game};

fn main() -> Result<()> {
    let path: PathBuf = std::env::args_os()
        .nth(1)
        .filter(|word| word != "--help" && word != "-h")
        .context("usage: quoin-sample-game BUNDLE.quoin")?
        .into();
    let load = || Game::new(Bundle::from_bytes(&std::fs::read(&path)?)?);
    let game = load().with_context(|| path.display().to_string())?;
    let mut app = App { game, display: None, outcome: Ok(()) };
    EventLoop::new()?.run_app(&mut app)?;
    app.outcome
}

struct App {
    game: Game,
    display: Option<Display>,
    outcome: Result<()>,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.outcome = Display::open(event_loop, &self.game.ui).map(|display| self.display = Some(display));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let (Some(display), game) = (&mut self.display, &mut self.game) else { return };
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed() => match event.logical_key {
                Key::Named(NamedKey::F1) => game.console.is_open ^= true,
                _ if !game.console.is_open => {}
                Key::Named(NamedKey::Backspace) => _ = game.console.typed.pop(),
                Key::Named(NamedKey::Enter) => {
                    if game.console.submit(&mut game.ui) {
                        display.lose_device();
                    }
                }
                _ => game.console.typed.extend(
                    event.text.iter().flat_map(|text| text.chars()).filter(|typed| !typed.is_control()),
                ),
            },
            WindowEvent::CursorMoved { position, .. } => game.input(Input::PointerMoved(position.into())),
            WindowEvent::CursorLeft { .. } => game.input(Input::PointerLeft),
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => {
                game.input(if state == ElementState::Pressed {
                    Input::PointerDown
                } else {
                    Input::PointerUp
                });
            }
            WindowEvent::RedrawRequested => self.outcome = display.draw(game),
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
