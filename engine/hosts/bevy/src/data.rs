//! The game's resources and functions, as its UIs see them.

use std::sync::Arc;

use bevy::prelude::*;
use quoin_ui::Value;
use serde::Serialize;

use crate::{QuoinSystems, RunningUi, scripts::Functions};

/// Connects a game to all of its UIs.
pub trait QuoinAppExt {
    /// Keeps the data at a path, such as `"ship"`, equal to a resource. It replaces all that was at that path.
    fn add_ui_data<R: Resource + Serialize>(&mut self, path: &str) -> &mut Self;

    /// Answers a script's `game.call(name, ...)` at once. An error is raised in the script. A call with no such function
    /// becomes a [`ScriptCall`](crate::ScriptCall).
    fn add_ui_function(
        &mut self,
        name: &str,
        function: impl Fn(&[Value]) -> Result<Value, String> + Send + Sync + 'static,
    ) -> &mut Self;
}

impl QuoinAppExt for App {
    fn add_ui_data<R: Resource + Serialize>(&mut self, path: &str) -> &mut Self {
        let path = path.to_owned();
        let copy = move |resource: Option<Res<R>>, mut uis: Query<&mut RunningUi>| {
            let Some(resource) = resource else { return };
            for mut running in &mut uis {
                if (resource.is_changed() || running.is_added())
                    && let Err(error) = running.ui().set_data(&path, &*resource)
                {
                    error!("{error}");
                }
            }
        };
        self.add_systems(PostUpdate, copy.in_set(QuoinSystems::Data))
    }

    fn add_ui_function(
        &mut self,
        name: &str,
        function: impl Fn(&[Value]) -> Result<Value, String> + Send + Sync + 'static,
    ) -> &mut Self {
        self.world_mut().get_resource_or_init::<Functions>().0.insert(name.to_owned(), Arc::new(function));
        self
    }
}
