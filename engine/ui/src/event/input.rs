//! What the player can do.

/// Something that the player did. Positions are pixels of the target.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// The pointer is here.
    PointerMoved([f32; 2]),
    /// The pointer left the window.
    PointerLeft,
    /// The primary button was pressed.
    PointerDown,
    /// The primary button was released.
    PointerUp,
    /// The secondary button, usually the right one, was pressed.
    SecondaryDown,
    /// That button was released.
    SecondaryUp,
    /// A further button was pressed: 3 is the middle one, and 4 and 5 are at the side. Only a key capture acts on it.
    ExtraDown(u8),
    /// That button was released.
    ExtraUp(u8),
    /// These keys are now held, which a click goes by.
    Modifiers(Modifiers),
    /// A wheel or a touchpad asks to see this many pixels further right and down.
    Wheel([f32; 2]),
    /// The finger with this number came down here.
    TouchDown(u64, [f32; 2]),
    /// It is here now.
    TouchMoved(u64, [f32; 2]),
    /// It was lifted.
    TouchUp(u64),
    /// The system took it away, so it taps nothing.
    TouchCancelled(u64),
    /// A key went down, or repeats.
    KeyDown(Key, Modifiers),
    /// It came up.
    KeyUp(Key),
    /// Text was typed, pasted, or entered by an input method.
    Text(String),
    /// An input method shows this text, which is not yet entered, with its caret at this byte. An empty one ends that.
    Compose(String, usize),
    /// A gamepad's button went down. A direction repeats by itself while it is held.
    ButtonDown(Button),
    /// It came up.
    ButtonUp(Button),
    /// The left stick is here, from -1 to 1 to the right and down. It moves the focus.
    Stick([f32; 2]),
    /// The right stick is here. It scrolls.
    RightStick([f32; 2]),
    /// The window lost the keyboard, or a gamepad was unplugged. All that is held is let go.
    Interrupted,
}

/// A way on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Toward the top.
    Up,
    /// Toward the bottom.
    Down,
    /// Toward the left.
    Left,
    /// Toward the right.
    Right,
}

impl Direction {
    /// 0 for left and right, and 1 for up and down.
    pub fn axis(self) -> usize {
        usize::from(matches!(self, Self::Up | Self::Down))
    }

    /// 1 for right and down, and -1 for the others.
    pub fn sign(self) -> f32 {
        if matches!(self, Self::Down | Self::Right) { 1.0 } else { -1.0 }
    }
}

/// A key, by what it means in the keyboard's layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Key {
    /// An arrow.
    Arrow(Direction),
    /// Moves the focus in the order of the tree.
    Tab,
    /// Presses the focused control.
    Enter,
    /// The same, outside a field.
    Space,
    /// Goes back.
    Escape,
    /// Deletes backward.
    Backspace,
    /// Deletes forward.
    Delete,
    /// To the start.
    Home,
    /// To the end.
    End,
    /// A page back.
    PageUp,
    /// A page on.
    PageDown,
    /// Insert.
    Insert,
    /// Either Shift key.
    Shift,
    /// Either Ctrl key.
    Control,
    /// Either Alt or Option key.
    Alt,
    /// Caps Lock.
    CapsLock,
    /// A letter in lower case, a digit or a sign. What it types comes as [`Input::Text`].
    Character(char),
    /// F1 and so on.
    Function(u8),
}

/// The keys that are held with another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Modifiers {
    /// Selects, and turns Tab around.
    pub shift: bool,
    /// Ctrl, or Cmd on macOS: copies, undoes and selects all.
    pub command: bool,
    /// Ctrl, or Option on macOS: moves and deletes by words.
    pub word: bool,
}

impl Modifiers {
    /// None is held. Others are made from this, as with [`make!`](quoin_formats::make).
    pub const NONE: Self = Self { shift: false, command: false, word: false };
}

/// A gamepad's button. Those of its face go by where they lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Button {
    /// The directional pad.
    Pad(Direction),
    /// Presses the focused control.
    South,
    /// Goes back.
    East,
    /// Picks up and drops.
    West,
    /// The secondary click.
    North,
    /// The tab before.
    LeftShoulder,
    /// The next tab.
    RightShoulder,
    /// A page back.
    LeftTrigger,
    /// A page on.
    RightTrigger,
    /// For shortcuts.
    Start,
    /// For shortcuts.
    Select,
    /// The left stick, pressed in.
    LeftStick,
    /// The right stick, pressed in.
    RightStick,
}

/// What a player plays with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Device {
    /// A keyboard and a mouse.
    #[default]
    Keyboard,
    /// A gamepad.
    Gamepad,
    /// A touch screen.
    Touch,
}

impl Device {
    /// Every device.
    pub const ALL: &[Self] = &[Self::Keyboard, Self::Gamepad, Self::Touch];

    /// What `@device` is while it was the last to be used.
    pub fn name(self) -> &'static str {
        ["keyboard", "gamepad", "touch"][self as usize]
    }
}

/// Whose names and signs a gamepad's buttons have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GamepadFamily {
    /// A at the south, as most gamepads have it.
    #[default]
    Xbox,
    /// A cross at the south.
    PlayStation,
    /// B at the south.
    Nintendo,
}

impl GamepadFamily {
    /// Every family.
    pub const ALL: &[Self] = &[Self::Xbox, Self::PlayStation, Self::Nintendo];

    /// What `@gamepad` is for it.
    pub fn name(self) -> &'static str {
        ["xbox", "playstation", "nintendo"][self as usize]
    }
}
