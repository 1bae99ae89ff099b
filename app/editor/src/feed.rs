//! From egui's events to the engine's input.

use egui::{CursorIcon, Event, EventFilter, ImeEvent, MouseWheelUnit, PointerButton, Pos2, Response, Ui};
use quoin_formats::{Cursor, make};
use quoin_ui::{Direction, Input, Key, Modifiers};

/// Pixels that one notch of a wheel scrolls.
const NOTCH: f32 = 80.0;

/// `corner` is where the engine's target lies in the window. It gets keys while `stage` has the focus.
/// With `is_finger`, the mouse stands in for one. `hand_over` gives the engine each input.
pub fn feed(
    ui: &Ui,
    stage: &Response,
    corner: Pos2,
    is_finger: bool,
    engine: &mut quoin_ui::Ui,
    hand_over: &mut dyn FnMut(&mut quoin_ui::Ui, Input) -> bool,
) {
    let scale = ui.pixels_per_point();
    let (pixel, point) = (
        |at: Pos2| ((at - corner) * scale).into(),
        |pixel: [f32; 2]| corner + egui::Vec2::from(pixel) / scale,
    );
    let all = EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: true };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(stage.id, all));
    let (has_keys, has_pointer) =
        (stage.has_focus(), stage.contains_pointer() || stage.is_pointer_button_down_on());
    for event in ui.input(|input| input.events.clone()) {
        let command = |letter| {
            let held = make!(Modifiers { command: true, ..Modifiers::default() });
            vec![Input::KeyDown(Key::Character(letter), held), Input::KeyUp(Key::Character(letter))]
        };
        let inputs = match event {
            Event::PointerMoved(at) if is_finger => vec![Input::TouchMoved(0, pixel(at))],
            Event::PointerButton { button: PointerButton::Primary, pos, pressed, .. } if is_finger => {
                match pressed {
                    true if has_pointer => vec![Input::TouchDown(0, pixel(pos))],
                    _ => vec![Input::TouchUp(0)],
                }
            }
            Event::PointerButton { .. } if is_finger => Vec::new(),
            Event::PointerMoved(at) if has_pointer => vec![Input::PointerMoved(pixel(at))],
            Event::PointerMoved(_) | Event::PointerGone => vec![Input::PointerLeft],
            Event::PointerButton { button, pressed: false, .. } => vec![button_inputs(button).1],
            Event::PointerButton { button, pos, modifiers: held, .. } if has_pointer => {
                vec![
                    Input::Modifiers(modifiers(held)),
                    Input::PointerMoved(pixel(pos)),
                    button_inputs(button).0,
                ]
            }
            Event::MouseWheel { unit, delta, .. } if has_pointer => {
                vec![Input::Wheel(
                    (-delta * if unit == MouseWheelUnit::Point { scale } else { NOTCH }).into(),
                )]
            }
            Event::WindowFocused(false) => vec![Input::Interrupted],
            Event::Key { key: own, physical_key, pressed, modifiers: held, .. } if has_keys || !pressed => {
                let key = engine.key_for_layout(key(own), physical_key.and_then(key));
                Vec::from_iter(key.map(|key| {
                    if pressed { Input::KeyDown(key, modifiers(held)) } else { Input::KeyUp(key) }
                }))
            }
            _ if !has_keys => Vec::new(),
            Event::Copy => command('c'),
            Event::Cut => command('x'),
            Event::Text(text) | Event::Paste(text) | Event::Ime(ImeEvent::Commit(text)) => {
                vec![Input::Text(text)]
            }
            Event::Ime(ImeEvent::Preedit { text, .. }) => vec![Input::Compose(text.clone(), text.len())],
            _ => Vec::new(),
        };
        inputs.into_iter().for_each(|input| _ = hand_over(engine, input));
    }
    if let Some(cursor) = engine.cursor().filter(|_| has_pointer) {
        ui.set_cursor_icon(cursor_icon(cursor));
    }
    if let Some(caret) = engine.caret().filter(|_| has_keys) {
        let rect = egui::Rect::from_min_max(point(caret.origin), point([caret.end(0), caret.end(1)]));
        let ime = egui::output::IMEOutput {
            purpose: egui::IMEPurpose::Normal,
            rect,
            cursor_rect: rect,
            should_interrupt_composition: false,
        };
        ui.output_mut(|output| output.ime = Some(ime));
    }
}

/// A button's press and its release.
fn button_inputs(button: PointerButton) -> (Input, Input) {
    let extra = |number| (Input::ExtraDown(number), Input::ExtraUp(number));
    match button {
        PointerButton::Primary => (Input::PointerDown, Input::PointerUp),
        PointerButton::Secondary => (Input::SecondaryDown, Input::SecondaryUp),
        PointerButton::Middle => extra(3),
        PointerButton::Extra1 => extra(4),
        PointerButton::Extra2 => extra(5),
    }
}

fn modifiers(held: egui::Modifiers) -> Modifiers {
    let word = if cfg!(target_os = "macos") { held.alt } else { held.ctrl };
    make!(Modifiers { shift: held.shift, command: held.command, word, ..Modifiers::NONE })
}

fn cursor_icon(cursor: Cursor) -> CursorIcon {
    match cursor {
        Cursor::Pointer => CursorIcon::PointingHand,
        Cursor::EwResize => CursorIcon::ResizeHorizontal,
        Cursor::NsResize => CursorIcon::ResizeVertical,
        Cursor::Text => CursorIcon::Text,
        Cursor::Grab => CursorIcon::Grab,
        Cursor::Grabbing => CursorIcon::Grabbing,
        Cursor::NotAllowed => CursorIcon::NotAllowed,
        Cursor::Move => CursorIcon::Move,
        Cursor::Crosshair => CursorIcon::Crosshair,
        Cursor::Help => CursorIcon::Help,
        Cursor::Wait => CursorIcon::Wait,
        _ => CursorIcon::Default,
    }
}

fn key(key: egui::Key) -> Option<Key> {
    use egui::Key as K;
    Some(match key {
        K::ArrowUp => Key::Arrow(Direction::Up),
        K::ArrowDown => Key::Arrow(Direction::Down),
        K::ArrowLeft => Key::Arrow(Direction::Left),
        K::ArrowRight => Key::Arrow(Direction::Right),
        K::Tab => Key::Tab,
        K::Enter => Key::Enter,
        K::Space => Key::Space,
        K::Escape => Key::Escape,
        K::Backspace => Key::Backspace,
        K::Delete => Key::Delete,
        K::Home => Key::Home,
        K::End => Key::End,
        K::PageUp => Key::PageUp,
        K::PageDown => Key::PageDown,
        K::Insert => Key::Insert,
        K::ShiftLeft | K::ShiftRight => Key::Shift,
        K::ControlLeft | K::ControlRight => Key::Control,
        K::AltLeft | K::AltRight => Key::Alt,
        // Its symbol is a minus sign, and the key types a hyphen.
        K::Minus => Key::Character('-'),
        other => {
            let name = other.symbol_or_name().to_lowercase();
            name.parse()
                .ok()
                .map(Key::Character)
                .or_else(|| name.strip_prefix('f')?.parse().ok().map(Key::Function))?
        }
    })
}
