//! A long play of the showcase, for the tests and the benchmarks: text that never repeats, input, scripts, and a round of
//! every screen and locale.

use quoin_script::Scripts;
use quoin_ui::{Button, Direction, Error, Input, Ui, plain::Triangles};

const SCREENS: [&str; 6] = ["main_menu", "settings", "inventory", "login", "opening", "hud"];
const LOCALES: [&str; 3] = ["en", "ar", "ja"];
const SIZE: [u32; 2] = [1280, 720];

pub struct Player {
    ui: Ui,
    scripts: Scripts,
    triangles: Triangles,
    frames: u64,
}

impl Player {
    /// How many times a round opens a screen.
    pub const STAYS: u64 = (SCREENS.len() * LOCALES.len()) as u64;

    pub fn new(ui: Ui) -> Self {
        Self { ui, scripts: Scripts::default(), triangles: Triangles::default(), frames: 0 }
    }

    /// Stays for this many frames on each screen in each locale, and so ends where the round before did.
    pub fn round(&mut self, frames: u64) -> Result<(), Error> {
        for (locale, screen) in LOCALES.into_iter().flat_map(|locale| SCREENS.map(|screen| (locale, screen)))
        {
            self.ui.set_locale(locale)?;
            self.ui.open(screen)?;
            let root = self.ui.screens().next_back().ok_or(Error::Gone)?.0;
            let label = self.ui.add(root, quoin_ui::formats::Element::new("counter"))?;
            for frame in 0..frames {
                self.frames += 1;
                self.ui.set_text(label, format!("Frame {}", self.frames))?;
                self.ui.set_data("ship.distance", self.frames as f64 / 10.0)?;
                self.ui.set_data("voyage.beacons", self.frames)?;
                self.ui.set_data("login.name", format!("Sailor {}", self.frames))?;
                if frame % 8 == 7 {
                    let step = Button::Pad([Direction::Down, Direction::Up][(2 * frame / frames) as usize]);
                    self.ui.input(Input::ButtonDown(step));
                    self.ui.input(Input::ButtonUp(step));
                }
                if frame % 64 == 1 && screen == "hud" {
                    self.ui.activate(self.ui.find("bell")?);
                }
                self.ui.advance(1.0 / 60.0);
                self.scripts.update(&mut self.ui, SIZE);
                self.triangles.update(self.ui.draw_list());
            }
        }
        self.scripts
            .take_messages()
            .first()
            .map_or(Ok(()), |message| Err(Error::Invalid(message.to_string())))
    }
}
