//! The game's side of the interface: the data that it keeps up, the function that scripts call, and the events that it hears.

use std::{cell::Cell, rc::Rc, time::Instant};

use anyhow::{Context, Result};
use quoin_script::Scripts;
use quoin_ui::{Event, Sketch, Ui, Value};

use crate::{
    console::Console,
    names::{data, screen},
    voyage,
    wavy::WavyText,
};

/// How long the harbour takes to answer, as a server would.
const LOGIN_SECONDS: f32 = 0.8;

pub struct Game {
    pub ui: Ui,
    pub console: Console,
    scripts: Scripts,
    /// Whether a login is to be accepted, and the seconds until that is told.
    login: Rc<Cell<Option<(bool, f32)>>>,
    /// How high the boat's lamp is raised, from 0 to 1.
    flare: f32,
    pub is_over: bool,
    pub seconds: f32,
    last_frame: Instant,
}

impl Game {
    /// Starts at the main menu or the yard, or at the first screen of a bundle that has neither.
    pub fn new(mut ui: Ui, console_sketch: Sketch) -> Result<Self> {
        let console = Console::new(console_sketch);
        ui.register("wavy_text", WavyText);
        if ui.project().screens.contains_key(screen::HUD) {
            voyage::load(&mut ui)?;
        }
        let screens = ui.project().screens.keys();
        let first = screens
            .min_by_key(|name| ![screen::MAIN_MENU, "yard"].contains(&name.as_str()))
            .context("the bundle has no screen")?
            .clone();
        ui.open(&first)?;

        let (mut scripts, login) = (Scripts::default(), Rc::<Cell<_>>::default());
        let answer = login.clone();
        scripts.register("log_in", move |arguments| {
            let [_, password] = arguments else { return Err("log_in takes a name and a password".into()) };
            answer.set(Some((password == "lantern", LOGIN_SECONDS)));
            Ok(Value::Null)
        });
        Ok(Self {
            ui,
            console,
            scripts,
            login,
            flare: 0.0,
            is_over: false,
            seconds: 0.0,
            last_frame: Instant::now(),
        })
    }

    /// How brightly the sea is lit, from 0 to 1.
    pub fn lamp(&self) -> f32 {
        let brightness = self.ui.data(data::SETTINGS_BRIGHTNESS).and_then(Value::as_f64).unwrap_or(0.5);
        (0.6 * brightness as f32 + self.flare).min(1.0)
    }

    pub fn wants_fullscreen(&self) -> bool {
        self.ui.data(data::SETTINGS_FULLSCREEN) == Some(&Value::Bool(true))
    }

    pub fn update(&mut self, size: [u32; 2]) -> Vec<Event> {
        let step = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f32();
        (self.seconds, self.flare) = (self.seconds + step, (self.flare - step / 4.0).max(0.0));
        self.ui.advance(step);
        match self.login.take() {
            Some((is_accepted, wait)) if wait > step => self.login.set(Some((is_accepted, wait - step))),
            Some((is_accepted, _)) => self.scripts.send("logged_in", is_accepted.into()),
            None => {}
        }
        if self.ui.screen() == Some(screen::HUD) {
            _ = self.ui.set_data(data::SHIP_HEADING, 14.0 * (self.seconds / 5.0).sin() - 18.0);
        }

        let events = self.scripts.update(&mut self.ui, size);
        events.iter().for_each(|event| self.hear(event));
        self.scripts.take_messages().iter().for_each(|message| self.console.log(message.to_string()));
        self.console.draw(size, &self.ui, self.seconds);
        events
    }

    fn hear(&mut self, event: &Event) {
        match event {
            Event::Clicked { name, .. } => {
                self.console.log(format!("clicked {name}"));
                self.flare = if name == "lamp" { 1.0 } else { self.flare };
                self.is_over |= name == "quit";
            }
            // This game makes no sound.
            Event::Changed { name, value, .. } if ["volume", "music"].contains(&name.as_str()) => {
                self.console.log(format!("{name} is {value}"))
            }
            Event::Opened(screen) => self.console.log(format!("opened {screen}")),
            _ => {}
        }
    }
}
