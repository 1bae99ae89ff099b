//! Hands the player's input to the UIs, and tells the game what those took.

mod gamepads;
mod keys;
mod targets;

use bevy::{
    clipboard::{Clipboard, ClipboardRead},
    input::{
        keyboard::{Key as LogicalKey, KeyboardInput},
        mouse::{AccumulatedMouseScroll, MouseButtonInput, MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    platform::collections::{HashMap, HashSet},
    prelude::*,
    window::WindowEvent,
};
use quoin_ui::{Input, Key};

pub(crate) use self::{
    gamepads::feed_gamepads,
    targets::{Routing, Targets},
};

/// Pixels that one notch of a wheel scrolls.
const NOTCH: f32 = 80.0;

/// What the UIs have taken, which the game should ignore. A press counts from its frame until the frame after its release.
#[derive(Resource, Default, Debug)]
pub struct TakenInput {
    pub(crate) pointed_at: Option<Entity>,
    pub(crate) is_typing: bool,
    has_wheel: bool,
    keys: HashMap<KeyCode, LogicalKey>,
    mouse_buttons: HashSet<MouseButton>,
    /// With the UI that each finger is on.
    touches: HashMap<u64, Entity>,
    gamepad_buttons: HashSet<(Entity, GamepadButton)>,
    /// Each with whether it is the right one.
    sticks: HashSet<(Entity, bool)>,
}

impl TakenInput {
    /// Whether the mouse is on a UI, and not on the game's own picture.
    pub fn pointer(&self) -> bool {
        self.pointed_at.is_some()
    }

    /// Whether a text field has the keyboard.
    pub fn is_typing(&self) -> bool {
        self.is_typing
    }

    /// Whether a UI scrolled with the wheel in this frame.
    pub fn wheel(&self) -> bool {
        self.has_wheel
    }

    /// Whether a UI took this key's press.
    pub fn key(&self, key: KeyCode) -> bool {
        self.keys.contains_key(&key)
    }

    /// Whether a UI took this button's press.
    pub fn mouse_button(&self, button: MouseButton) -> bool {
        self.mouse_buttons.contains(&button)
    }

    /// Whether the finger with this id came down on a UI.
    pub fn touch(&self, id: u64) -> bool {
        self.touches.contains_key(&id)
    }

    /// Whether a UI took this button's press.
    pub fn gamepad_button(&self, gamepad: Entity, button: GamepadButton) -> bool {
        self.gamepad_buttons.contains(&(gamepad, button))
    }

    /// Whether a UI took the last move of a gamepad's left stick, which moves the focus.
    pub fn left_stick(&self, gamepad: Entity) -> bool {
        self.sticks.contains(&(gamepad, false))
    }

    /// Whether a UI took the last move of a gamepad's right stick, which scrolls.
    pub fn right_stick(&self, gamepad: Entity) -> bool {
        self.sticks.contains(&(gamepad, true))
    }
}

/// What is held. Bevy's own `ButtonInput` will not do, since taken presses are hidden from that.
#[derive(Default)]
pub(crate) struct Held {
    /// What each key was, and what it meant to a UI, when it was pressed.
    keys: HashMap<KeyCode, (LogicalKey, Option<Key>)>,
    mouse_buttons: HashSet<MouseButton>,
    touches: HashSet<u64>,
    /// The window that the mouse is in, and where.
    mouse: Option<(Entity, Vec2)>,
    /// A browser's clipboard answers in a later frame.
    paste: Option<ClipboardRead>,
}

struct Feeder<'a, 'w, 's> {
    targets: &'a mut Targets<'w, 's>,
    held: &'a mut Held,
    taken: &'a mut TakenInput,
    clipboard: Option<&'a mut Clipboard>,
}

pub(crate) fn feed_window_events(
    mut events: MessageReader<WindowEvent>,
    mut targets: Targets,
    mut held: Local<Held>,
    mut taken: ResMut<TakenInput>,
    mut clipboard: Option<ResMut<Clipboard>>,
) {
    taken.has_wheel = false;
    taken.keys.retain(|key, _| held.keys.contains_key(key));
    taken.mouse_buttons.retain(|button| held.mouse_buttons.contains(button));
    taken.touches.retain(|id, _| held.touches.contains(id));
    let mut feeder = Feeder {
        targets: &mut targets,
        held: &mut held,
        taken: &mut taken,
        clipboard: clipboard.as_deref_mut(),
    };
    feeder.follow_mouse();
    events.read().for_each(|event| feeder.feed(event));
    feeder.finish_paste();
}

impl Feeder<'_, '_, '_> {
    fn feed(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::CursorMoved(moved) => {
                self.held.mouse = Some((moved.window, moved.position));
                self.move_mouse();
            }
            WindowEvent::CursorLeft(_) => {
                (self.held.mouse, self.taken.pointed_at) = (None, None);
                self.targets.tell_all(&Input::PointerLeft);
            }
            WindowEvent::MouseButtonInput(button) => self.mouse_button(button),
            WindowEvent::MouseWheel(wheel) => self.wheel(wheel),
            WindowEvent::TouchInput(touch) => self.touch(touch),
            WindowEvent::KeyboardInput(key) if key.state.is_pressed() => self.press_key(key),
            WindowEvent::KeyboardInput(key) => self.release_key(key.key_code),
            WindowEvent::Ime(Ime::Preedit { value, cursor, .. }) => {
                self.offer_as_a_key(&Input::Compose(
                    value.clone(),
                    cursor.map_or(value.len(), |(_, end)| end),
                ));
            }
            WindowEvent::Ime(Ime::Commit { value, .. }) => self.offer_as_a_key(&Input::Text(value.clone())),
            WindowEvent::WindowFocused(focus) if !focus.focused => {
                *self.held = Held { mouse: self.held.mouse, ..Held::default() };
                self.targets.routing.dragging = None;
                self.targets.tell_all(&Input::Interrupted);
            }
            _ => {}
        }
    }

    fn offer_as_a_key(&mut self, input: &Input) {
        self.targets.offer(self.targets.listening(None), input);
    }

    /// A screen may open or close under a mouse that is still. That must not count as a move, which hides the focus.
    fn follow_mouse(&mut self) {
        let under = self.under_mouse();
        let is_on = |entity: &Entity| self.targets.ui(*entity).is_some_and(|ui| ui.cursor().is_some());
        self.taken.pointed_at = under.into_iter().find(is_on);
    }

    fn under_mouse(&self) -> Vec<Entity> {
        let dragging = self.targets.routing.dragging;
        let hits = self.held.mouse.map(|(window, position)| self.targets.under(window, position, dragging));
        hits.into_iter().flatten().filter(|(_, pixel)| pixel.is_some()).map(|(entity, _)| entity).collect()
    }

    /// To those behind the UI that takes it, the mouse has left.
    fn move_mouse(&mut self) {
        let Some((window, position)) = self.held.mouse else { return };
        self.taken.pointed_at = None;
        for (entity, pixel) in self.targets.under(window, position, self.targets.routing.dragging) {
            let pixel = pixel.filter(|_| self.taken.pointed_at.is_none());
            let input = pixel.map_or(Input::PointerLeft, Input::PointerMoved);
            if self.targets.offer([entity], &input).is_some() && pixel.is_some() {
                self.taken.pointed_at = Some(entity);
            }
        }
    }

    fn mouse_button(&mut self, event: &MouseButtonInput) {
        let input = keys::mouse_button(event.button, event.state.is_pressed());
        if event.state.is_pressed() {
            // A panel or its camera may have moved since the mouse did.
            self.move_mouse();
            let taker = self.targets.offer(self.under_mouse(), &input);
            (self.targets.routing.active, self.targets.routing.dragging) = (taker, taker);
            self.held.mouse_buttons.insert(event.button);
            self.taken.mouse_buttons.extend(taker.map(|_| event.button));
        } else {
            self.held.mouse_buttons.remove(&event.button);
            self.targets.routing.dragging.take_if(|_| self.held.mouse_buttons.is_empty());
            self.targets.tell_all(&input);
        }
    }

    fn wheel(&mut self, wheel: &MouseWheel) {
        let unit = if wheel.unit == MouseScrollUnit::Line { NOTCH } else { 1.0 };
        let input = Input::Wheel([-wheel.x * unit, -wheel.y * unit]);
        self.taken.has_wheel |= self.targets.offer(self.under_mouse(), &input).is_some();
    }

    fn touch(&mut self, touch: &TouchInput) {
        let (id, holder) = (touch.id, self.taken.touches.get(&touch.id).copied());
        let hits = self.targets.under(
            touch.window,
            touch.position,
            holder.filter(|_| touch.phase != TouchPhase::Started),
        );
        let mut hits = hits.into_iter().filter_map(|(entity, pixel)| Some((entity, pixel?)));
        match touch.phase {
            TouchPhase::Started => {
                let taker = hits
                    .find_map(|(entity, pixel)| self.targets.offer([entity], &Input::TouchDown(id, pixel)));
                self.targets.routing.active = taker;
                self.held.touches.insert(id);
                self.taken.touches.remove(&id);
                self.taken.touches.extend(taker.map(|taker| (id, taker)));
            }
            TouchPhase::Moved => {
                if let Some((entity, pixel)) = hits.find(|(entity, _)| Some(*entity) == holder) {
                    self.targets.offer([entity], &Input::TouchMoved(id, pixel));
                }
            }
            TouchPhase::Ended | TouchPhase::Canceled => {
                self.held.touches.remove(&id);
                let is_lifted = touch.phase == TouchPhase::Ended;
                self.targets.tell_all(&if is_lifted {
                    Input::TouchUp(id)
                } else {
                    Input::TouchCancelled(id)
                });
            }
        }
    }

    fn tell_modifiers(&mut self) -> quoin_ui::Modifiers {
        let modifiers = keys::modifiers(self.held.keys.values().map(|(logical, _)| logical));
        self.targets.tell_all(&Input::Modifiers(modifiers));
        modifiers
    }

    fn press_key(&mut self, event: &KeyboardInput) {
        let earlier =
            self.held.keys.insert(event.key_code, (event.logical_key.clone(), None)).and_then(|(_, key)| key);
        let modifiers = self.tell_modifiers();
        for entity in self.targets.listening(None) {
            let Some(ui) = self.targets.ui(entity) else { continue };
            let key = ui.key_for_layout(keys::typed(&event.logical_key), keys::at_position(event.key_code));
            if let Some(earlier) = earlier.filter(|earlier| Some(*earlier) != key) {
                ui.input(Input::KeyUp(earlier));
            }
            self.held.keys.insert(event.key_code, (event.logical_key.clone(), key));
            // A key that takes the focus into a field is not typed there.
            let field = ui.caret().and(ui.focused());
            let mut is_taken = key.is_some_and(|key| ui.input(Input::KeyDown(key, modifiers)));
            if field.is_some() && field == ui.focused() {
                let text = event
                    .text
                    .as_deref()
                    .filter(|text| !modifiers.command && !text.contains(char::is_control));
                is_taken |= text.is_some_and(|text| ui.input(Input::Text(text.to_owned())));
                if modifiers.command && key == Some(Key::Character('v')) {
                    self.held.paste = self.clipboard.as_mut().map(|clipboard| clipboard.fetch_text());
                    self.finish_paste();
                    is_taken = true;
                }
            }
            if is_taken {
                self.taken.keys.insert(event.key_code, event.logical_key.clone());
                return;
            }
        }
    }

    fn release_key(&mut self, code: KeyCode) {
        if let Some((_, Some(key))) = self.held.keys.remove(&code) {
            self.targets.tell_all(&Input::KeyUp(key));
        }
        self.tell_modifiers();
    }

    fn finish_paste(&mut self) {
        let Some(outcome) = self.held.paste.as_mut().and_then(ClipboardRead::poll_result) else { return };
        self.held.paste = None;
        if let Ok(text) = outcome {
            self.offer_as_a_key(&Input::Text(text));
        }
    }
}

pub(crate) fn hide_taken(
    taken: Res<TakenInput>,
    mut key_codes: ResMut<ButtonInput<KeyCode>>,
    mut logical_keys: ResMut<ButtonInput<LogicalKey>>,
    mut mouse_buttons: ResMut<ButtonInput<MouseButton>>,
    mut scroll: ResMut<AccumulatedMouseScroll>,
    mut gamepads: Query<&mut Gamepad>,
) {
    for (code, logical) in &taken.keys {
        key_codes.reset(*code);
        logical_keys.reset(logical.clone());
    }
    taken.mouse_buttons.iter().for_each(|button| mouse_buttons.reset(*button));
    if taken.has_wheel {
        scroll.delta = Vec2::ZERO;
    }
    for (gamepad, button) in &taken.gamepad_buttons {
        if let Ok(mut gamepad) = gamepads.get_mut(*gamepad) {
            gamepad.digital_mut().reset(*button);
        }
    }
}
