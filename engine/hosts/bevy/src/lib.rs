//! Shows a Quoin bundle in Bevy, on a camera or on a texture in the world.
//!
//! Add [`QuoinPlugin`], and put a [`QuoinUi`] on a camera, or beside a [`UiTexture`]. Once its bundle has loaded, the
//! entity has a [`RunningUi`], and [`UiEvent`]s arrive as messages and at its observers.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use quoin_bevy::{QuoinAppExt, QuoinPlugin, QuoinUi, UiEvent};
//!
//! #[derive(Resource, serde::Serialize)]
//! struct Ship {
//!     hull: f32,
//! }
//!
//! fn main() {
//!     App::new()
//!         .add_plugins((DefaultPlugins, QuoinPlugin::default()))
//!         .insert_resource(Ship { hull: 82.0 })
//!         .add_ui_data::<Ship>("ship")
//!         .add_systems(Startup, show_menu)
//!         .run();
//! }
//!
//! fn show_menu(mut commands: Commands, assets: Res<AssetServer>) {
//!     commands.spawn((Camera2d, QuoinUi::new(assets.load("ui.quoin"), "main_menu"))).observe(
//!         |event: On<UiEvent>, mut exit: MessageWriter<AppExit>| {
//!             if event.clicked() == Some("quit") {
//!                 exit.write(AppExit::Success);
//!             }
//!         },
//!     );
//! }
//! ```

mod asset;
mod components;
mod data;
mod input;
mod render;
mod scripts;
mod update;
mod window;

use bevy::{camera::CameraUpdateSystems, input::InputSystems, prelude::*};
pub use quoin_ui;

pub use crate::{
    asset::QuoinBundle,
    components::{QuoinUi, RunningUi, UiPanel, UiTexture},
    data::QuoinAppExt,
    input::TakenInput,
    scripts::ScriptCall,
    update::UiEvent,
};

/// Add it after `DefaultPlugins`.
#[derive(Clone, Copy, Debug)]
pub struct QuoinPlugin {
    /// Whether presses that a UI takes are taken out of `ButtonInput`, each `Gamepad` and `AccumulatedMouseScroll`, so
    /// that a click on a button does not also fire a gun. It is on by default. [`TakenInput`] tells of them either way.
    pub hides_taken_input: bool,
}

impl Default for QuoinPlugin {
    fn default() -> Self {
        Self { hides_taken_input: true }
    }
}

/// What the plugin does in each frame, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum QuoinSystems {
    /// In `PreUpdate`: starts and reloads UIs, and hands them the player's input.
    Input,
    /// In `PostUpdate`: copies resources into the UIs' data.
    Data,
    /// After that: moves the clock, lays the screens out, and sends events.
    Update,
}

impl Plugin for QuoinPlugin {
    fn build(&self, app: &mut App) {
        let hides_taken_input = self.hides_taken_input;
        app.init_asset::<QuoinBundle>()
            .register_asset_loader(asset::Loader)
            .add_message::<UiEvent>()
            .add_message::<ScriptCall>()
            .init_resource::<TakenInput>()
            .init_resource::<input::Routing>()
            .init_resource::<scripts::Functions>()
            .init_non_send::<scripts::Runners>()
            .configure_sets(PreUpdate, QuoinSystems::Input.after(InputSystems))
            .configure_sets(
                PostUpdate,
                (QuoinSystems::Data, QuoinSystems::Update).chain().after(CameraUpdateSystems),
            )
            .add_systems(
                PreUpdate,
                (
                    asset::start_and_reload,
                    input::feed_window_events,
                    input::feed_gamepads,
                    input::hide_taken.run_if(move || hides_taken_input),
                )
                    .chain()
                    .in_set(QuoinSystems::Input),
            )
            .add_systems(
                PostUpdate,
                (update::update_uis, window::follow_uis).chain().in_set(QuoinSystems::Update),
            );
        render::add_to(app);
    }
}
