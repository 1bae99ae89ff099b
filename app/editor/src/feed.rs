//! From egui's events to the engine's input.

use egui::{Event, EventFilter, ImeEvent, MouseWheelUnit, PointerButton, Pos2, Response, Ui};
use quoin_formats::make;
use quoin_ui::{Direction, Input, Key, Modifiers};

/// Pixels that one notch of a wheel scrolls.
const NOTCH: f32 = 80.0;

/// `corner` is where the engine's target lies in the window. It gets keys while `stage` has the focus.
pub fn feed(ui: &Ui, stage: &Response, corner: Pos2, engine: &mut quoin_ui::Ui) {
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
            Event::PointerMoved(at) if has_pointer => vec![Input::PointerMoved(pixel(at))],
            Event::PointerMoved(_) | Event::PointerGone => vec![Input::PointerLeft],
            Event::PointerButton { button: PointerButton::Primary, pressed: false, .. } => {
                vec![Input::PointerUp]
            }
            Event::PointerButton { button: PointerButton::Primary, pos, .. } if has_pointer => {
                vec![Input::PointerMoved(pixel(pos)), Input::PointerDown]
            }
            Event::MouseWheel { unit, delta, .. } if has_pointer => {
                vec![Input::Wheel(
                    (-delta * if unit == MouseWheelUnit::Point { scale } else { NOTCH }).into(),
                )]
            }
            Event::WindowFocused(false) => vec![Input::Interrupted],
            Event::Key { key: own, pressed: false, .. } => key(own).map(Input::KeyUp).into_iter().collect(),
            _ if !has_keys => Vec::new(),
            Event::Key { key: own, modifiers: held, .. } => {
                let word = if cfg!(target_os = "macos") { held.alt } else { held.ctrl };
                key(own)
                    .map(|key| {
                        Input::KeyDown(
                            key,
                            make!(Modifiers {
                                shift: held.shift,
                                command: held.command,
                                word,
                                ..Modifiers::NONE
                            }),
                        )
                    })
                    .into_iter()
                    .collect()
            }
            Event::Copy => command('c'),
            Event::Cut => command('x'),
            Event::Text(text) | Event::Paste(text) | Event::Ime(ImeEvent::Commit(text)) => {
                vec![Input::Text(text)]
            }
            Event::Ime(ImeEvent::Preedit { text, .. }) => vec![Input::Compose(text.clone(), text.len())],
            _ => Vec::new(),
        };
        inputs.into_iter().for_each(|input| _ = engine.input(input));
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
        other => {
            let name = other.symbol_or_name().to_lowercase();
            name.parse()
                .ok()
                .map(Key::Character)
                .or_else(|| name.strip_prefix('f')?.parse().ok().map(Key::Function))?
        }
    })
}
