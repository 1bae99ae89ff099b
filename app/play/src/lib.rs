//! Play tests: runs through a project's screens that are recorded once, and replayed with no game and no window.
//!
//! A [`PlayTest`] names elements and never pixels, so it holds in every locale and on every display. A [`Recorder`]
//! makes its steps from a player's input, and a [`Player`] carries them out.
//!
//! ```
//! use quoin_formats::{Display, Project, Source};
//! use quoin_play::{PlayTest, Player};
//!
//! let source = Source::memory([
//!     ("quoin.json", r#"{ "format": 1 }"#),
//!     ("screens/title.json", r#"{ "id": "root", "on": { "click": [{ "open": "hud" }] } }"#),
//!     ("screens/hud.json", r#"{ "id": "root" }"#),
//!     ("playtests/start.json", r#"{ "screen": "title", "steps": [{ "click": "root" }, { "expect": { "screen": "hud" } }] }"#),
//! ]);
//! let project = Project::open(&source)?.whole()?;
//! let test = PlayTest::read(&project, "start")?;
//! let mut player = Player::new(&project, &test, "en", &Display::steam_deck());
//! assert_eq!(player.run(&test.steps), Ok(()));
//! # Ok::<(), quoin_formats::FileError>(())
//! ```

mod expecting;
mod file;
mod keys;
mod player;
mod pointing;
mod recorder;
mod step;
mod suggesting;
#[cfg(test)]
mod tests;

pub use self::{
    file::{PlayTest, change_tests, path_of, test_names},
    player::{Failure, Player, cases, failures},
    recorder::Recorder,
    step::{Expectation, Spot, Step},
    suggesting::expectations_at,
};
