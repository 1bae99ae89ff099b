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
const PRESSED: f32 = 0.55;
const RELEASED: f32 = 0.35;
/// Reference pixels that the right stick scrolls in a second, and the lean that it ignores.
const SCROLL_SPEED: f32 = 1400.0;
const DEAD_ZONE: f32 = 0.2;

/// What `shortcuts` may name, besides single characters and `f1` to `f12`.
const NAMES: [(&str, HeldInput); 20] = [
    ("escape", HeldInput::Key(Key::Escape)),
    ("enter", HeldInput::Key(Key::Enter)),
    ("space", HeldInput::Key(Key::Space)),
    ("tab", HeldInput::Key(Key::Tab)),
    ("backspace", HeldInput::Key(Key::Backspace)),
    ("delete", HeldInput::Key(Key::Delete)),
    ("home", HeldInput::Key(Key::Home)),
    ("end", HeldInput::Key(Key::End)),
    ("south", HeldInput::Button(Button::South)),
    ("east", HeldInput::Button(Button::East)),
    ("west", HeldInput::Button(Button::West)),
    ("north", HeldInput::Button(Button::North)),
    ("left_shoulder", HeldInput::Button(Button::LeftShoulder)),
    ("right_shoulder", HeldInput::Button(Button::RightShoulder)),
    ("left_trigger", HeldInput::Button(Button::LeftTrigger)),
    ("right_trigger", HeldInput::Button(Button::RightTrigger)),
    ("start", HeldInput::Button(Button::Start)),
    ("select", HeldInput::Button(Button::Select)),
    ("page_down", HeldInput::Key(Key::PageDown)),
    ("page_up", HeldInput::Key(Key::PageUp)),
];

pub(crate) fn shortcut_names() -> impl Iterator<Item = &'static str> {
    NAMES.iter().map(|(name, _)| *name)
}

pub(crate) fn shortcut_named(name: &str) -> Option<HeldInput> {
    let name = name.to_lowercase();
    let function =
        || name.strip_prefix('f')?.parse().ok().filter(|number| (1..=12).contains(number)).map(Key::Function);
    let key = name.parse().ok().map(Key::Character).or_else(function);
    key.map(HeldInput::Key).or_else(|| Some(NAMES.iter().find(|(known, _)| *known == name)?.1))
}

impl Ui {
    pub(super) fn key_down(&mut self, key: Key, modifiers: Modifiers) -> bool {
        let (source, focused) = (HeldInput::Key(key), self.focused());
        let is_typing = focused.is_some_and(|id| self.role_of(id) == Role::Field);
        match self.input.held.consumed(source) {
            // A key that went down for the game stays the game's, and one that presses or closes does so once.
            Some(false) => return false,
            Some(true)
                if key == Key::Escape
                    || (!is_typing
                        && !matches!(key, Key::Arrow(_) | Key::Tab | Key::PageUp | Key::PageDown)) =>
            {
                return true;
            }
            _ => {}
        }
        let name = NAMES.iter().find(|(_, known)| *known == source);
        if let Some(((name, _), element)) = name.zip(self.listener(focused, Trigger::Key)) {
            self.fire_with(element, Trigger::Key, (*name).into());
        }
        let is_consumed = self.bubble(focused, Signal::Key(key, modifiers))
            || (!modifiers.command && self.shortcut(source))
            || match key {
                Key::Arrow(direction) => self.step(direction),
                Key::Tab if modifiers.command => self.turn(if modifiers.shift { -1 } else { 1 }),
                Key::Tab => self.with_shown_focus(|ui, node| ui.cycle(node, modifiers.shift)),
                Key::Enter | Key::Space => self.accept(),
                Key::Escape => self.go_back(),
                _ => false,
            };
        self.input.held.note(source, is_consumed)
    }

    pub(super) fn button_down(&mut self, button: Button) -> bool {
        let source = HeldInput::Button(button);
        if let Some(was_consumed) = self.input.held.consumed(source) {
            return was_consumed;
        }
        let page = |ui: &mut Self, key| ui.bubble(ui.focused(), Signal::Key(key, Modifiers::default()));
        let is_consumed = self.shortcut(source)
            || match button {
                Button::Pad(direction) => self.start_repeating(source, direction),
                Button::South => self.accept(),
                Button::East => self.go_back(),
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
        self.input.held.right_stick =
            position.map(|lean| if is_ours && lean.abs() > DEAD_ZONE { lean.clamp(-1.0, 1.0) } else { 0.0 });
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
            let is_scroller =
                |node: &NodeId| self.tree[*node].role() == Role::Scroller && self.tree[*node].shown;
            let any = self
                .scope()
                .and_then(|scope| self.tree.below(scope).find(is_scroller))
                .map(|node| self.tree.handle(node));
            _ = self.bubble(self.focused(), signal) || self.bubble(any, signal);
        }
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
            if !ui.signal(ui.tree.handle(node), Signal::Step(direction)) && ui.tree.is_live(node) {
                ui.navigate(node, direction);
            }
        })
    }

    fn accept(&mut self) -> bool {
        self.with_shown_focus(|ui, node| ui.press_control(ui.tree.handle(node)))
    }

    fn press_control(&mut self, control: ElementId) {
        self.push_down(Some(control));
        self.dismiss_tooltip();
        self.activate(control);
    }

    pub(super) fn push_down(&mut self, control: Option<ElementId>) {
        let before = std::mem::replace(&mut self.input.held.pushed, control);
        self.restyle_each([before, control]);
    }

    /// Presses the front control that names this key or button.
    fn shortcut(&mut self, source: HeldInput) -> bool {
        let names = |node: &NodeId| {
            self.tree[*node].element.focus.shortcuts.iter().any(|name| shortcut_named(name) == Some(source))
        };
        let mut front_first =
            self.graphics.stack.iter().rev().map(|(node, _)| *node).filter(|node| self.tree.is_live(*node));
        let found = front_first.find(|node| names(node) && self.is_usable(*node) && self.takes_input(*node));
        found.map(|node| self.press_control(self.tree.handle(node))).is_some()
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
