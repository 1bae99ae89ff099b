//! The game's rules: what each button does.

use std::time::Instant;

use anyhow::{Context, Result};
use quoin_ui::{Event, Input, Ui};

pub struct Game {
    pub ui: Ui,
    /// How brightly the boat's lamp burns, from 0 to 1.
    pub lamp: f32,
    pub is_over: bool,
    started: Instant,
}

impl Game {
    /// Starts at the main menu, or at the first screen of a bundle that has none.
    pub fn new(mut ui: Ui) -> Result<Self> {
        let screens = &ui.project().screens;
        let first = screens
            .keys()
            .min_by_key(|name| *name != "main_menu")
            .context("the bundle has no screen")?
            .clone();
        ui.open(&first)?;
        Ok(Self { ui, lamp: 0.3, is_over: false, started: Instant::now() })
    }

    pub fn seconds(&self) -> f32 {
        self.started.elapsed().as_secs_f32()
    }

    pub fn input(&mut self, input: Input) {
        let is_consumed = self.ui.input(input);
        if input == Input::PointerDown && !is_consumed {
            println!("clicked the sea");
        }
    }

    pub fn update(&mut self, size: [u32; 2]) {
        for event in self.ui.update(size) {
            let Event::Clicked { name, .. } = event else { continue };
            println!("clicked {name}");
            // A bundle other than the showcase's may lack what a button of the same name asks for.
            if let Err(error) = self.press(&name) {
                eprintln!("{error}");
            }
            self.ui.update(size);
        }
    }

    fn press(&mut self, button: &str) -> Result<(), quoin_ui::Error> {
        match button {
            "new_voyage" => self.ui.open("opening")?,
            "continue" | "skip" => self.ui.open("hud")?,
            "menu" => self.ui.open("main_menu")?,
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
