//! Gamepads' buttons and sticks.

use bevy::{
    input::gamepad::GamepadButtonChangedEvent,
    platform::collections::{HashMap, HashSet},
    prelude::*,
};
use quoin_ui::{GamepadFamily, Input};

use super::{TakenInput, Targets, keys};

#[derive(Default)]
pub(crate) struct Held {
    buttons: HashSet<(Entity, GamepadButton)>,
    /// By gamepad, and whether it is the right one. Those at rest are left out.
    sticks: HashMap<(Entity, bool), Vec2>,
}

/// By the USB number of its maker.
fn family(gamepad: &Gamepad) -> GamepadFamily {
    match gamepad.vendor_id() {
        Some(0x054c) => GamepadFamily::PlayStation,
        Some(0x057e) => GamepadFamily::Nintendo,
        _ => GamepadFamily::Xbox,
    }
}

pub(crate) fn feed_gamepads(
    mut changes: MessageReader<GamepadButtonChangedEvent>,
    gamepads: Query<(Entity, &Gamepad)>,
    mut targets: Targets,
    mut held: Local<Held>,
    mut taken: ResMut<TakenInput>,
) {
    let holders =
        held.buttons.iter().map(|(gamepad, _)| gamepad).chain(held.sticks.keys().map(|(gamepad, _)| gamepad));
    if !holders.into_iter().all(|gamepad| gamepads.contains(*gamepad)) {
        *held = Held::default();
        taken.sticks.clear();
        targets.tell_all(&Input::Interrupted);
    }
    taken.gamepad_buttons.retain(|button| held.buttons.contains(button));

    // Bevy's own events of a press go by a state that taken presses are hidden from, so this goes by the values.
    for change in changes.read() {
        let (physical, is_down) = ((change.entity, change.button), change.value > 0.5);
        let Some(button) = keys::gamepad_button(change.button) else { continue };
        let listeners = targets.listening(Some(change.entity));
        if is_down && held.buttons.insert(physical) {
            for entity in &listeners {
                if let (Some(ui), Ok((_, gamepad))) = (targets.ui(*entity), gamepads.get(change.entity)) {
                    ui.set_gamepad_family(family(gamepad));
                }
            }
            taken
                .gamepad_buttons
                .extend(targets.offer(listeners, &Input::ButtonDown(button)).map(|_| physical));
        } else if !is_down && held.buttons.remove(&physical) {
            listeners.into_iter().for_each(|entity| _ = targets.offer([entity], &Input::ButtonUp(button)));
        }
    }

    for (entity, gamepad) in &gamepads {
        for (is_right, lean) in [(false, gamepad.left_stick()), (true, gamepad.right_stick())] {
            let stick = (entity, is_right);
            let before =
                if lean == Vec2::ZERO { held.sticks.remove(&stick) } else { held.sticks.insert(stick, lean) };
            if before.unwrap_or_default() == lean {
                continue;
            }
            // Up is positive for Bevy.
            let input = if is_right { Input::RightStick } else { Input::Stick }([lean.x, -lean.y]);
            taken.sticks.remove(&stick);
            taken.sticks.extend(targets.offer(targets.listening(Some(entity)), &input).map(|_| stick));
        }
    }
}
