//! What a UI asks of its window: a cursor, an input method, a keyboard on the screen, and sounds.

use godot::{
    classes::{
        AudioStream, AudioStreamOggVorbis, AudioStreamPlayer, AudioStreamWav, DisplayServer,
        display_server::{Feature, VirtualKeyboardType},
        node::InternalMode,
    },
    prelude::*,
};
use quoin_ui::{
    Input, Rect,
    formats::{Bytes, Cursor},
};

use super::QuoinControl;
use crate::input::cursor_shape;

/// How often one sound may play at once.
const POLYPHONY: i32 = 8;

#[derive(Default)]
pub(super) struct State {
    caret: Option<Rect>,
    is_composing: bool,
    /// One for each file that has been played.
    players: Vec<(Bytes, Gd<AudioStreamPlayer>)>,
}

fn stream_of(bytes: &[u8]) -> Option<Gd<AudioStream>> {
    let data = PackedByteArray::from(bytes);
    if bytes.starts_with(b"OggS") {
        AudioStreamOggVorbis::load_from_buffer(&data).map(Gd::upcast)
    } else {
        AudioStreamWav::load_from_buffer(&data).map(Gd::upcast)
    }
}

impl QuoinControl {
    pub(super) fn follow_cursor(&mut self, cursor: Option<Cursor>) {
        if self.base().get_default_cursor_shape() != cursor_shape(cursor) {
            self.base_mut().set_default_cursor_shape(cursor_shape(cursor));
        }
    }

    pub(super) fn follow_caret(&mut self, caret: Option<Rect>) {
        let caret = if self.base().has_focus() { caret } else { None };
        let before = std::mem::replace(&mut self.platform.caret, caret);
        let (mut display, Some(window)) = (DisplayServer::singleton(), self.base().get_window()) else {
            return;
        };
        if before != caret
            && display.has_feature(Feature::IME)
            && window.get_window_id() != DisplayServer::INVALID_WINDOW_ID
        {
            display.window_set_ime_active_ex(caret.is_some()).window_id(window.get_window_id()).done();
            if let Some(caret) = caret {
                let foot = Vector2::new(caret.origin[0], caret.end(1)) / self.density;
                let pixel =
                    window.get_final_transform() * self.base().get_global_transform_with_canvas() * foot;
                display
                    .window_set_ime_position_ex(pixel.to_vector2i())
                    .window_id(window.get_window_id())
                    .done();
            }
        }
        if before.is_some() && caret.is_none() && display.has_feature(Feature::VIRTUAL_KEYBOARD) {
            display.virtual_keyboard_hide();
        }
    }

    pub(super) fn follow_composition(&mut self) {
        let display = DisplayServer::singleton();
        let text =
            if self.platform.caret.is_some() { display.ime_get_text().to_string() } else { String::new() };
        if std::mem::replace(&mut self.platform.is_composing, !text.is_empty()) || !text.is_empty() {
            let before_caret = text.chars().take(display.ime_get_selection().x as usize);
            let caret = before_caret.map(char::len_utf8).sum();
            self.feed(Input::Compose(text, caret));
        }
    }

    pub(super) fn show_keyboard(&self, text: &str, [is_password, is_number, is_multiline]: [bool; 3]) {
        let kind = match (is_password, is_number, is_multiline) {
            (true, ..) => VirtualKeyboardType::PASSWORD,
            (_, true, _) => VirtualKeyboardType::NUMBER_DECIMAL,
            (.., true) => VirtualKeyboardType::MULTILINE,
            _ => VirtualKeyboardType::DEFAULT,
        };
        let mut display = DisplayServer::singleton();
        if display.has_feature(Feature::VIRTUAL_KEYBOARD) {
            display.virtual_keyboard_show_ex(text).type_(kind).done();
        }
    }

    pub(super) fn play_sound(&mut self, name: &str) {
        let file = self.with_ui(|ui| Ok(ui.sound_file(name).map(|(_, bytes)| bytes.clone()))).flatten();
        let Some(file) = file.filter(|_| !self.sound_bus.is_empty()) else { return };
        if self.platform.players.iter().all(|(known, _)| *known != file) {
            let Some(stream) = stream_of(&file) else { return };
            let mut player = AudioStreamPlayer::new_alloc();
            player.set_stream(&stream);
            player.set_max_polyphony(POLYPHONY);
            self.base_mut().add_child_ex(&player).internal(InternalMode::BACK).done();
            self.platform.players.push((file.clone(), player));
        }
        for (_, player) in self.platform.players.iter_mut().filter(|(known, _)| *known == file) {
            player.set_bus(&self.sound_bus);
            player.play();
        }
    }
}
