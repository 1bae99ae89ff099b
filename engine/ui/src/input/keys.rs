//! Keys and gamepads: what each does, and what is held.

use quoin_formats::Trigger;

use crate::{
    event::{Button, Direction, Event, Key, Modifiers, Signal},
    handle::{ElementId, NodeId},
    tree::Role,
    ui::{HeldInput, Ui},
};

/// Seconds until a held direction first repeats, and between repeats at first and after a while.
const DELAY: f64 = 0.4;
const INTERVALS: [f64; 2] = [0.11, 0.04];
const SLOW_REPEATS: u32 = 10;
/// How far a stick leans to count as pressed, and how far it comes back to count as released.
pub(super) const PRESSED: f32 = 0.55;
const RELEASED: f32 = 0.35;
/// Reference pixels that the right stick scrolls in a second, and the lean that it ignores.
const SCROLL_SPEED: f32 = 1400.0;
const DEAD_ZONE: f32 = 0.2;

/// Whether a key fires the `key` trigger.
fn is_command_key(key: Key) -> bool {
    use Key::{Backspace, Delete, End, Enter, Escape, Home, PageDown, PageUp, Space, Tab};
    matches!(key, Escape | Enter | Space | Tab | Backspace | Delete | Home | End | PageUp | PageDown)
}

impl Ui {
    pub(super) fn key_down(&mut self, key: Key, modifiers: Modifiers) -> bool {
        let (source, focused) = (HeldInput::Key(key), self.focused());
        let was_in_dialog = self.is_in_dialog();
        let is_typing = focused.is_some_and(|id| self.role_of(id) == Role::Field);
        self.input.pointers.modifiers.shift |= key == Key::Shift;
        match self.input.held.consumed(source) {
            // A key that went down for the game stays the game's, and one that presses or closes does so once.
            Some(false) => return false,
            Some(true)
                if key == Key::Escape
                    || self.input.held.captured == Some(key)
                    || (!is_typing
                        && !matches!(key, Key::Arrow(_) | Key::Tab | Key::PageUp | Key::PageDown)) =>
            {
                return true;
            }
            _ => {}
        }
        if self.input.focus.is_displaced && !matches!(key, Key::Arrow(_) | Key::Tab | Key::Escape) {
            return self.input.held.note(source, true);
        }
        if let Some(element) = self.listener(focused, Trigger::Key).filter(|_| is_command_key(key)) {
            self.fire_with(element, Trigger::Key, key.name().into());
        }
        self.input.focus.is_displaced = false;
        // On a HUD, Escape first gives the keyboard back to the game.
        let leaves_field = key == Key::Escape && focused.is_some_and(|field| !self.can_focus(field.node));
        let is_consumed = self.steer_carry(source)
            || self.bubble(focused, Signal::Key(key, modifiers))
            || (!modifiers.command && !leaves_field && self.shortcut(source))
            || match key {
                Key::Arrow(direction) => self.step(direction),
                Key::Tab if modifiers.command => self.turn(if modifiers.shift { -1 } else { 1 }),
                Key::Tab => self.with_shown_focus(|ui, node| ui.cycle(node, modifiers.shift)),
                Key::Space if self.focused().is_some_and(|id| self.carried_kind(id).is_some()) => {
                    self.pick_up_focused()
                }
                Key::Enter | Key::Space => self.accept(),
                Key::Escape => self.go_back(),
                _ => false,
            };
        self.input.held.note(source, is_consumed || was_in_dialog)
    }

    pub(super) fn button_down(&mut self, button: Button) -> bool {
        let source = HeldInput::Button(button);
        if let Some(was_consumed) = self.input.held.consumed(source) {
            return was_consumed;
        }
        let page = |ui: &mut Self, key| ui.bubble(ui.focused(), Signal::Key(key, Modifiers::default()));
        self.input.focus.is_displaced = false;
        let is_consumed = self.steer_carry(source)
            || self.shortcut(source)
            || match button {
                Button::Pad(direction) => self.start_repeating(source, direction),
                Button::South => self.accept(),
                Button::East => self.go_back(),
                Button::West => self.pick_up_focused(),
                Button::North => self.secondary_click(),
                Button::LeftShoulder => self.turn(-1),
                Button::RightShoulder => self.turn(1),
                Button::LeftTrigger => page(self, Key::PageUp),
                Button::RightTrigger => page(self, Key::PageDown),
                _ => false,
            };
        if is_consumed {
            self.show_focus(true);
        }
        self.input.held.note(source, is_consumed || self.is_in_dialog())
    }

    pub(super) fn let_go(&mut self, source: HeldInput) -> bool {
        self.input.held.repeat.take_if(|repeat| repeat.0 == source);
        self.input.held.captured.take_if(|key| HeldInput::Key(*key) == source);
        if source == HeldInput::Key(Key::Shift) {
            self.input.pointers.modifiers.shift = false;
        }
        self.push_down(None);
        self.input
            .held
            .down
            .extract_if(.., |(held, _)| *held == source)
            .last()
            .is_some_and(|(_, was_consumed)| was_consumed)
    }

    pub(super) fn tilt_stick(&mut self, [x, y]: [f32; 2]) -> bool {
        let lean = |direction: &Direction| [x, y][direction.axis()] * direction.sign();
        let directions = [Direction::Up, Direction::Down, Direction::Left, Direction::Right].into_iter();
        let strongest = directions
            .max_by(|a, b| lean(a).total_cmp(&lean(b)))
            .filter(|direction| lean(direction) >= PRESSED);
        let direction = self.input.held.stick.filter(|held| lean(held) > RELEASED).or(strongest);
        if std::mem::replace(&mut self.input.held.stick, direction) != direction {
            self.input.held.repeat.take_if(|repeat| repeat.0 == HeldInput::Stick);
            direction.map(|direction| self.start_repeating(HeldInput::Stick, direction));
        }
        self.focused().is_some() || self.is_in_dialog()
    }

    pub(super) fn tilt_right_stick(&mut self, position: [f32; 2]) -> bool {
        let is_ours = self.focused().is_some() || self.is_in_dialog();
        let lean =
            position.map(|lean| if is_ours && lean.abs() > DEAD_ZONE { lean.clamp(-1.0, 1.0) } else { 0.0 });
        if std::mem::replace(&mut self.input.held.right_stick, lean) != [0.0; 2] && lean == [0.0; 2] {
            self.release_scrollers(self.focused());
            self.release_scrollers(self.first_scroller());
        }
        is_ours
    }

    fn start_repeating(&mut self, source: HeldInput, direction: Direction) -> bool {
        let is_consumed = self.step(direction);
        self.input.held.repeat =
            is_consumed.then_some((source, direction, self.animations.seconds + DELAY, 0));
        is_consumed
    }

    /// A long frame repeats once, so that a hitch does not throw the focus far.
    pub(crate) fn repeat_held(&mut self, seconds: f32) {
        if let Some((source, direction, due, count)) =
            self.input.held.repeat.filter(|repeat| repeat.2 <= self.animations.seconds)
        {
            let interval = INTERVALS[usize::from(count >= SLOW_REPEATS)];
            self.input.held.repeat =
                Some((source, direction, (due + interval).max(self.animations.seconds), count + 1));
            self.run_passes();
            self.step(direction);
        }
        if self.input.held.right_stick != [0.0; 2] {
            let signal = Signal::Scroll {
                by: self.input.held.right_stick.map(|lean| lean * lean.abs() * SCROLL_SPEED * seconds),
                seconds: 0.0,
            };
            _ = self.bubble(self.focused(), signal) || self.bubble(self.first_scroller(), signal);
        }
    }

    fn first_scroller(&self) -> Option<ElementId> {
        let is_scroller =
            |node: &NodeId| self.tree[*node].role() == Role::Scroller && self.tree[*node].is_present();
        self.tree.below(self.scope()?).find(is_scroller).map(|node| self.tree.handle(node))
    }

    /// Does something to the focused control, unless the player cannot see yet which that is. Returns whether there is one.
    fn with_shown_focus(&mut self, act: impl FnOnce(&mut Self, NodeId)) -> bool {
        let Some((element, node)) =
            self.input.focus.current.and_then(|id| Some((id, self.tree.resolve(id)?)))
        else {
            return self.is_in_dialog();
        };
        let was_shown = self.input.focus.is_shown || self.tree[node].role() == Role::Field;
        self.show_focus(true);
        if was_shown {
            act(self, node)
        } else {
            self.reveal(element)
        }
        true
    }

    fn step(&mut self, direction: Direction) -> bool {
        self.with_shown_focus(|ui, node| {
            let is_taken =
                ui.input.carry.is_none() && ui.signal(ui.tree.handle(node), Signal::Step(direction));
            if !is_taken && ui.tree.is_live(node) {
                ui.navigate(node, direction);
            }
        })
    }

    fn accept(&mut self) -> bool {
        self.with_shown_focus(|ui, node| {
            let element = &ui.tree[node].element;
            let is_only_draggable = element.drag.kind.is_some()
                && !element.on.contains_key(&Trigger::Click)
                && element.kind() != "button";
            if !(is_only_draggable && ui.carry_with_focus()) {
                ui.press_control(ui.tree.handle(node));
            }
        })
    }

    pub(super) fn press_control(&mut self, control: ElementId) {
        self.push_down(Some(control));
        self.dismiss_tooltip();
        self.activate(control);
    }

    pub(super) fn push_down(&mut self, control: Option<ElementId>) {
        let before = std::mem::replace(&mut self.input.held.pushed, control);
        self.restyle_each([before, control]);
    }

    /// What a key or a button does while the focus carries something. Returns whether it is one of those.
    fn steer_carry(&mut self, source: HeldInput) -> bool {
        let Some(carry) = &self.input.carry else { return false };
        match source {
            HeldInput::Key(Key::Escape) | HeldInput::Button(Button::East) => self.end_carry(),
            _ if carry.pointer.is_some() => return false,
            HeldInput::Key(Key::Enter | Key::Space) | HeldInput::Button(Button::South | Button::West) => {
                // A press that misses must not throw anything away.
                if self.drop_target(self.focused(), carry).is_some() {
                    self.drop_at(self.focused(), None);
                } else if self.draggable(self.focused()) == Some(carry.source) {
                    self.end_carry();
                }
            }
            HeldInput::Key(Key::Delete) | HeldInput::Button(Button::North) => self.drop_at(None, None),
            _ => return false,
        }
        true
    }

    /// Picks up the focused control. Returns whether it is one that can be.
    fn pick_up_focused(&mut self) -> bool {
        self.draggable(self.focused()).is_some() && self.with_shown_focus(|ui, _| _ = ui.carry_with_focus())
    }

    fn secondary_click(&mut self) -> bool {
        let listener = self.listener(self.focused(), Trigger::SecondaryClick);
        listener
            .is_some_and(|element| self.with_shown_focus(|ui, _| ui.fire(element, Trigger::SecondaryClick)))
    }

    /// Pages around the focus turn first.
    fn turn(&mut self, step: i32) -> bool {
        let Some(scope) = self.scope() else { return false };
        let around: Vec<_> = self
            .focused()
            .and_then(|id| self.tree.resolve(id))
            .into_iter()
            .flat_map(|node| self.tree.lineage(node))
            .collect();
        let mut controls: Vec<_> = self.tree.below(scope).filter(|node| self.is_usable(*node)).collect();
        controls.sort_by_cached_key(|node| {
            around.iter().position(|ancestor| self.tree.is_within(*node, *ancestor))
        });
        let controls: Vec<_> = controls.into_iter().map(|node| self.tree.handle(node)).collect();
        controls.into_iter().any(|control| self.signal(control, Signal::Turn(step)))
    }

    /// The nearest `back` action around the focus runs. With none, the dialog or the screen closes.
    fn go_back(&mut self) -> bool {
        let focused = self.focused().and_then(|id| self.tree.resolve(id));
        if focused.is_some_and(|node| !self.can_focus(node)) {
            self.leave_field();
            return true;
        }
        let scope = self.scope();
        let inside = focused
            .or(scope)
            .into_iter()
            .flat_map(|node| self.tree.lineage(node))
            .take_while(|node| Some(*node) != scope);
        let listener =
            inside.chain(scope).find(|node| self.tree[*node].element.on.contains_key(&Trigger::Back));
        if let Some(node) = listener {
            self.fire(self.tree.handle(node), Trigger::Back);
        } else if !scope.is_some_and(|scope| self.close_around(self.tree.handle(scope))) {
            self.events.push(Event::Back);
            return false;
        }
        true
    }
}
