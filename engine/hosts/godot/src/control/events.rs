//! The UI's events as the control's signals.

use godot::{classes::DisplayServer, prelude::*};
use quoin_ui::{Event, EventSource, Value, json};

use super::QuoinControl;
use crate::variants::to_variant;

fn details_of(source: &EventSource) -> Value {
    let EventSource { screen, id, name, list, item, key, .. } = source;
    json!({ "screen": screen, "id": id, "name": name, "list": list, "item": item, "key": key })
}

impl QuoinControl {
    pub(super) fn report(&mut self, event: Event) {
        let mut details = event.source().map_or(Value::Null, details_of);
        let name = details["name"].clone();
        let (signal, arguments) = match event {
            Event::Clicked { .. } => ("clicked", vec![name, details]),
            Event::Changed { value, .. } => ("changed", vec![name, value, details]),
            Event::Submitted { text, .. } => ("submitted", vec![name, text.into(), details]),
            Event::Link { target, .. } => ("link_followed", vec![target.into(), details]),
            Event::Focused { .. } => ("element_focused", vec![name, details]),
            Event::Back => ("back_pressed", Vec::new()),
            Event::Opened(screen) => ("screen_opened", vec![screen.into()]),
            Event::Closed(screen) => ("screen_closed", vec![screen.into()]),
            Event::AnimationEnded { name, .. } => ("animation_ended", vec![name.into(), details]),
            Event::Call { function, value, trigger, .. } => {
                details["value"] = value;
                details["trigger"] = trigger.name().into();
                ("called", vec![function.into(), details])
            }
            Event::Dropped { target, from, to, is_over_ui, .. } => {
                details["target"] = target.as_deref().map(details_of).into();
                details["from"] = from.into();
                details["to"] = to.into();
                details["over_ui"] = is_over_ui.into();
                ("dropped", vec![name, details])
            }
            Event::Sound { name, .. } => {
                self.play_sound(&name);
                ("sound_requested", vec![name.into(), details])
            }
            Event::Copy(text) => return DisplayServer::singleton().clipboard_set(&text),
            Event::KeyboardWanted { text, is_password, is_number, is_multiline, .. } => {
                return self.show_keyboard(&text, [is_password, is_number, is_multiline]);
            }
            _ => return,
        };
        self.base_mut().emit_signal(signal, &arguments.iter().map(to_variant).collect::<Vec<_>>());
    }
}
