//! What the UIs ask of the window: a cursor, the input method and the clipboard.

use bevy::{
    clipboard::Clipboard,
    prelude::*,
    window::{CursorIcon, SystemCursorIcon},
};
use quoin_ui::{Event, formats::Cursor};

use crate::{TakenInput, UiEvent, input::Targets};

#[derive(Default)]
pub(crate) struct Shown {
    /// The window whose cursor a UI has set, the cursor that it has set, and the game's own.
    cursor: Option<(Entity, SystemCursorIcon, CursorIcon)>,
    /// The window whose input method a field has turned on.
    typing_in: Option<Entity>,
}

/// `None` leaves the game's own.
fn icon(cursor: Cursor) -> Option<SystemCursorIcon> {
    Some(match cursor {
        Cursor::Pointer => SystemCursorIcon::Pointer,
        Cursor::Text => SystemCursorIcon::Text,
        Cursor::Grab => SystemCursorIcon::Grab,
        Cursor::Grabbing => SystemCursorIcon::Grabbing,
        Cursor::NotAllowed => SystemCursorIcon::NotAllowed,
        Cursor::Move => SystemCursorIcon::Move,
        Cursor::EwResize => SystemCursorIcon::EwResize,
        Cursor::NsResize => SystemCursorIcon::NsResize,
        Cursor::Crosshair => SystemCursorIcon::Crosshair,
        Cursor::Help => SystemCursorIcon::Help,
        Cursor::Wait => SystemCursorIcon::Wait,
        _ => return None,
    })
}

pub(crate) fn follow_uis(
    mut commands: Commands,
    mut targets: Targets,
    mut windows: Query<(&mut Window, Option<&CursorIcon>)>,
    mut taken: ResMut<TakenInput>,
    mut events: MessageReader<UiEvent>,
    mut clipboard: Option<ResMut<Clipboard>>,
    mut shown: Local<Shown>,
) {
    for event in events.read() {
        if let (Event::Copy(text), Some(clipboard)) = (&event.event, &mut clipboard)
            && let Err(error) = clipboard.set_text(text)
        {
            warn!("the text was not copied: {error}");
        }
    }

    let wanted = taken
        .pointed_at
        .and_then(|entity| Some((targets.window_of(entity)?, icon(targets.ui(entity)?.cursor()?)?)));
    if wanted != shown.cursor.as_ref().map(|(window, icon, _)| (*window, *icon)) {
        let earlier = shown.cursor.take();
        if let Some((window, _, games)) = &earlier {
            commands.entity(*window).try_insert(games.clone());
        }
        shown.cursor = wanted.map(|(window, icon)| {
            let present =
                || windows.get(window).ok().and_then(|(_, cursor)| cursor.cloned()).unwrap_or_default();
            let games =
                earlier.filter(|earlier| earlier.0 == window).map_or_else(present, |earlier| earlier.2);
            commands.entity(window).try_insert(CursorIcon::System(icon));
            (window, icon, games)
        });
    }

    let caret = targets.listening(None).into_iter().find_map(|entity| {
        let caret = targets.ui(entity)?.caret()?;
        let below = Vec2::new(caret.origin[0], caret.end(1));
        Some((targets.window_of(entity)?, targets.window_position(entity, below)?))
    });
    taken.is_typing = caret.is_some();
    let earlier = std::mem::replace(&mut shown.typing_in, caret.map(|(window, _)| window));
    if let Some(Ok((mut window, _))) =
        earlier.filter(|_| earlier != shown.typing_in).map(|window| windows.get_mut(window))
    {
        window.ime_enabled = false;
    }
    if let Some((window, position)) = caret
        && let Ok((mut window, _)) = windows.get_mut(window)
        && (!window.ime_enabled || window.ime_position != position)
    {
        (window.ime_enabled, window.ime_position) = (true, position);
    }
}
