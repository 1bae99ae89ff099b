//! What the player and the game choose for the whole UI: its scale, reduced motion, and the speed of the game's clock.

use std::ops::RangeInclusive;

use quoin_formats::internal::{no_such, number_value};
use serde_json::Value;

use crate::{
    data::is_truthy,
    error::Error,
    event::{Device, GamepadFamily},
    ui::Ui,
};

const PLAYER_SCALES: RangeInclusive<f32> = 0.25..=4.0;
const GAME_SPEEDS: RangeInclusive<f32> = 0.0..=1000.0;

fn within(what: &str, number: f32, range: RangeInclusive<f32>) -> Result<f32, Error> {
    let refusal =
        || Error::Invalid(format!("{what} is {number}; it goes from {} to {}", range.start(), range.end()));
    range.contains(&number).then_some(number).ok_or_else(refusal)
}

fn named<T: Copy>(
    what: &'static str,
    all: &[T],
    name_of: fn(T) -> &'static str,
    value: &Value,
) -> Result<T, Error> {
    let name = value.as_str().unwrap_or_default();
    let found = all.iter().copied().find(|known| name_of(*known) == name);
    found.ok_or_else(|| Error::invalid(no_such(what, name, all.iter().copied().map(name_of))))
}

impl Ui {
    /// What the player has chosen to multiply every length by. Bindings read and set it as `@scale`.
    pub fn player_scale(&self) -> f32 {
        self.graphics.player_scale
    }

    /// Sets that, from 0.25 to 4. The root still fills the screen, so a larger scale leaves it less room.
    pub fn set_player_scale(&mut self, scale: f32) -> Result<(), Error> {
        self.graphics.player_scale = within("the scale", scale, PLAYER_SCALES)?;
        self.publish_settings();
        Ok(())
    }

    /// Whether the player has asked for less movement. Bindings read and set it as `@reduced_motion`.
    pub fn reduces_motion(&self) -> bool {
        self.content.reduces_motion
    }

    /// Sets that. Animations of position, rotation and scale then jump to their ends, entrances and exits only fade,
    /// and nothing glides, waves, shakes or gives off particles.
    pub fn set_reduced_motion(&mut self, is_reduced: bool) {
        if std::mem::replace(&mut self.content.reduces_motion, is_reduced) != is_reduced {
            self.tree.request_paint_of_all();
            self.publish_settings();
        }
    }

    /// Seconds that pass on the game's clock for each on the UI's.
    pub fn game_speed(&self) -> f32 {
        self.animations.game_speed.unwrap_or(1.0)
    }

    /// Sets that: 0 while the game is paused. It holds for the elements whose `motion.clock` is `game`.
    pub fn set_game_speed(&mut self, speed: f32) -> Result<(), Error> {
        self.animations.game_speed = Some(within("the game's speed", speed, GAME_SPEEDS)?);
        self.publish_settings();
        Ok(())
    }

    /// Sets one of the paths that start with `@`.
    pub(super) fn change_setting(&mut self, path: &str, value: &Value) -> Result<(), Error> {
        let number = || {
            value
                .as_f64()
                .map(|number| number as f32)
                .ok_or_else(|| Error::Invalid(format!("{path} is a number, and {value} is none")))
        };
        match path {
            "@scale" => self.set_player_scale(number()?)?,
            "@game_speed" => self.set_game_speed(number()?)?,
            "@reduced_motion" => self.set_reduced_motion(is_truthy(value)),
            "@device" => self.set_device(named("device", Device::ALL, Device::name, value)?),
            _ => self.set_gamepad_family(named(
                "family of gamepads",
                GamepadFamily::ALL,
                GamepadFamily::name,
                value,
            )?),
        }
        Ok(())
    }

    pub(super) fn publish_settings(&mut self) {
        self.publish_setting("@scale", number_value(self.player_scale()));
        self.publish_setting("@game_speed", number_value(self.game_speed()));
        self.publish_setting("@reduced_motion", self.reduces_motion().into());
        self.publish_setting("@device", self.device().name().into());
        self.publish_setting("@gamepad", self.gamepad_family().name().into());
    }

    /// Gives a path that starts with `@` the value that bindings read.
    pub(crate) fn publish_setting(&mut self, path: &str, value: Value) {
        if self.data.settings.get(path) != Some(&value) {
            self.data.settings.insert(path.to_owned(), value);
            self.note_data_change(path);
        }
    }
}
