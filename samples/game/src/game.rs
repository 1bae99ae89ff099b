//! The game's rules: what each button does.

use std::time::Instant;

use anyhow::{Context, Result};
use quoin_ui::{Bundle, Event, Input, Sketch, Ui};

use crate::{console::Console, wavy::WavyText};

pub struct Game {
    pub ui: Ui,
    pub console: Console,
    /// How brightly the boat's lamp burns, from 0 to 1.
    pub lamp: f32,
    pub is_over: bool,
    pub seconds: f32,
    last_frame: Instant,
}

impl Game {
    /// Starts at the main menu or the yard, or at the first screen of a bundle that has neither.
    pub fn new(bundle: Bundle) -> Result<Self> {
        let (console, mut ui) = (Console::new(Sketch::new(bundle.clone())?), Ui::new(bundle)?);
        ui.register("wavy_text", WavyText);
        let screens = &ui.project().screens;
        let first = screens
            .keys()
            .min_by_key(|name| !["main_menu", "yard"].contains(&name.as_str()))
            .context("the bundle has no screen")?
            .clone();
        ui.open(&first)?;
        Ok(Self { ui, console, lamp: 0.3, is_over: false, seconds: 0.0, last_frame: Instant::now() })
    }

    pub fn input(&mut self, input: Input) {
        let is_consumed = self.ui.input(input);
        if input == Input::PointerDown && !is_consumed {
            self.console.log("clicked the sea".into());
        }
    }

    pub fn update(&mut self, size: [u32; 2]) {
        let step = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f32();
        self.seconds += step;
        self.ui.advance(step);
        for event in self.ui.update(size) {
            let Event::Clicked { name, .. } = event else { continue };
            self.console.log(format!("clicked {name}"));
            // A bundle other than the showcase's may lack what a button of the same name asks for.
            if let Err(error) = self.press(&name) {
                self.console.log(error.to_string());
            }
            self.ui.update(size);
        }
        self.console.draw(size, &self.ui, self.seconds);
    }

    fn press(&mut self, button: &str) -> Result<(), quoin_ui::Error> {
        match button {
            "new_voyage" => self.ui.open("opening")?,
            "continue" | "skip" => self.ui.open("hud")?,
            "menu" => self.ui.open("main_menu")?,
            "gallery" => self.ui.open("gallery")?,
            "shipyard" => self.ui.open("yard")?,
            "english" => self.ui.set_locale("en")?,
            "arabic" => self.ui.set_locale("ar")?,
            "japanese" => self.ui.set_locale("ja")?,
            "lamp" => self.lamp = 1.3 - self.lamp,
            "quit" => self.is_over = true,
            _ => {}
        }
        Ok(())
    }
}
