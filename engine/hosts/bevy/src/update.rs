//! One frame of each UI.

use bevy::{ecs::system::SystemParam, prelude::*};
use quoin_ui::Event;

use crate::{
    RunningUi, ScriptCall, UiTexture,
    scripts::{Functions, Runners},
};

/// After a stall, a UI goes on from where it was, and not this much later.
const LONGEST_STEP: f32 = 0.25;

/// Something that happened in a UI. It comes both as a message and at observers.
#[derive(Message, EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct UiEvent {
    /// The entity of the UI.
    pub entity: Entity,
    /// What happened.
    pub event: Event,
}

impl UiEvent {
    /// The name of the control, if this is a click on one.
    pub fn clicked(&self) -> Option<&str> {
        if let Event::Clicked { name, .. } = &self.event { Some(name) } else { None }
    }
}

#[derive(SystemParam)]
pub(crate) struct Outbox<'w, 's> {
    commands: Commands<'w, 's>,
    events: MessageWriter<'w, UiEvent>,
    calls: MessageWriter<'w, ScriptCall>,
}

/// The UIs' clock is the real one, so that a pause menu moves. Their game clock follows Bevy's virtual one.
#[derive(SystemParam)]
pub(crate) struct Clocks<'w, 's> {
    real: Res<'w, Time<Real>>,
    game: Res<'w, Time<Virtual>>,
    last_speed: Local<'s, Option<f32>>,
}

pub(crate) fn update_uis(
    mut uis: Query<(Entity, &mut RunningUi, Option<&Camera>, Option<&UiTexture>)>,
    images: Res<Assets<Image>>,
    mut clocks: Clocks,
    mut runners: NonSendMut<Runners>,
    functions: Res<Functions>,
    mut outbox: Outbox,
) {
    runners.by_entity.retain(|entity, _| uis.contains(*entity));
    let speed = clocks.game.effective_speed();
    let has_new_speed = clocks.last_speed.replace(speed) != Some(speed);
    for (entity, mut running, camera, texture) in &mut uis {
        if running.is_added() {
            runners.start(entity, &functions);
            if camera.is_none() && texture.is_none() {
                warn!(
                    "the QuoinUi of {entity} is not drawn, since that has neither a Camera nor a UiTexture"
                );
            }
        }
        if has_new_speed || running.is_added() {
            _ = running.ui().set_game_speed(speed);
        }
        let size = match texture {
            Some(texture) => images.get(&texture.0).map(Image::size),
            None => camera.filter(|camera| camera.is_active).and_then(Camera::physical_viewport_size),
        };
        running.size = size.filter(|size| size.min_element() > 0);
        let (Some(size), Some(scripts)) = (running.size, runners.by_entity.get_mut(&entity)) else {
            continue;
        };

        for (event, value) in running.for_scripts.drain(..) {
            scripts.send(&event, value);
        }
        running.ui().advance(clocks.real.delta_secs().min(LONGEST_STEP));
        for event in scripts.update(running.ui(), size.into()) {
            outbox.commands.trigger(UiEvent { entity, event: event.clone() });
            outbox.events.write(UiEvent { entity, event });
        }
        for message in scripts.take_messages() {
            if matches!(message, quoin_script::Message::Printed(_)) {
                info!("{message}")
            } else {
                error!("{message}")
            }
        }
    }
    for call in runners.calls.take() {
        outbox.commands.trigger(call.clone());
        outbox.calls.write(call);
    }
}
