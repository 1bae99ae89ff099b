//! What the player's pointer, fingers, keys and gamepad are doing. The `input` module acts on it.

use glam::Vec2;
use quoin_formats::{Action, Clock, Trigger};
use serde_json::Value;

use crate::{
    event::{Button, Device, Direction, GamepadFamily, Input, Key, Modifiers},
    handle::ElementId,
    passes::style::Attention,
};

/// An input that the UI has taken.
pub struct LoggedInput {
    /// As the game gave it.
    pub input: Input,
    /// The pixel that the mouse was on before.
    pub mouse: Option<[f32; 2]>,
    /// What the game was told.
    pub is_consumed: bool,
}

#[derive(Default)]
pub(crate) struct InputState {
    pub pointers: Pointers,
    pub focus: Focus,
    pub held: Held,
    pub tooltip: Tooltip,
    pub carry: Option<Carry>,
    /// The element that gets the next key or button, and when it gives up.
    pub capture: Option<(ElementId, f64)>,
    pub device: Device,
    pub gamepad_family: GamepadFamily,
    pub waiting: Vec<Waiting>,
    /// How many triggers are firing, one from another.
    pub trigger_depth: usize,
    /// While a script listens: each input that it has not yet heard.
    pub log: Option<Vec<LoggedInput>>,
}

impl InputState {
    pub(crate) fn attention(&self) -> Attention {
        let pointers = &self.pointers.all;
        Attention {
            hovered: pointers.iter().filter_map(|pointer| pointer.hovered).collect(),
            pushed: pointers.iter().filter_map(Pointer::pushed).chain(self.held.pushed).collect(),
            focused: self.focus.current,
            shows_focus: self.focus.is_shown,
        }
    }

    /// Whether time alone would make anything happen.
    pub(crate) fn is_waiting(&self) -> bool {
        self.held.is_moving()
            || self.tooltip.due.is_some()
            || self.capture.is_some()
            || self.carry.as_ref().is_some_and(|carry| carry.pointer.is_some())
            || self.pointers.presses().any(|press| press.long_at.is_some())
    }
}

/// The actions that are left after a `wait`.
pub(crate) struct Waiting {
    pub element: ElementId,
    pub trigger: Trigger,
    pub value: Value,
    pub actions: Vec<Action>,
    pub clock: Clock,
    pub due: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum PointerId {
    #[default]
    Mouse,
    Finger(u64),
}

pub(crate) struct Pointers {
    /// The mouse, and then each finger that is down on the UI.
    pub all: Vec<Pointer>,
    /// The elements under any of them that have an `enter` or a `leave`.
    pub entered: Vec<ElementId>,
    /// The mouse's other buttons that are down, each with whether its press was consumed.
    pub other_buttons: Vec<(u8, bool)>,
    /// What a secondary click would go to.
    pub secondary: Option<ElementId>,
    pub modifiers: Modifiers,
    pub last_press: Option<LastPress>,
}

/// The mouse's index among the pointers.
pub(crate) const MOUSE: usize = 0;

impl Default for Pointers {
    fn default() -> Self {
        Self {
            all: vec![Pointer::default()],
            entered: Vec::new(),
            other_buttons: Vec::new(),
            secondary: None,
            modifiers: Modifiers::NONE,
            last_press: None,
        }
    }
}

impl Pointers {
    pub(crate) fn index_of(&self, id: PointerId) -> Option<usize> {
        self.all.iter().position(|pointer| pointer.id == id)
    }

    pub(crate) fn presses(&self) -> impl Iterator<Item = &Press> {
        self.all.iter().filter_map(|pointer| pointer.press.as_ref())
    }
}

/// For telling a double click.
#[derive(Clone, Copy)]
pub(crate) struct LastPress {
    pub time: f64,
    pub position: Vec2,
    pub control: Option<ElementId>,
    pub count: u8,
}

#[derive(Default)]
pub(crate) struct Pointer {
    pub id: PointerId,
    pub position: Option<Vec2>,
    /// Whether it is over anything that is drawn, or a dialog is up.
    pub is_blocked: bool,
    /// The element on top there, unless it lies behind a dialog or another screen.
    pub over: Option<ElementId>,
    /// The control that this is or lies in.
    pub hovered: Option<ElementId>,
    pub press: Option<Press>,
}

impl Pointer {
    pub(crate) fn is_finger(&self) -> bool {
        self.id != PointerId::Mouse
    }

    pub(crate) fn pushed(&self) -> Option<ElementId> {
        let press = self.press.as_ref()?;
        press.control.filter(|_| matches!(press.gesture, Gesture::Taken(_)) || press.control == self.hovered)
    }
}

/// A button that is held, or a finger that is down.
pub(crate) struct Press {
    /// Whether it came down on the UI. The whole drag belongs to whoever got it.
    pub is_ours: bool,
    pub start: Vec2,
    /// 1, or more in quick succession.
    pub count: u8,
    /// The element that it came down on.
    pub over: Option<ElementId>,
    /// The control that shows as pushed, and will be clicked.
    pub control: Option<ElementId>,
    /// The element that has been told of it with `press`, and will be with `release`.
    pub listener: Option<ElementId>,
    pub gesture: Gesture,
    pub has_moved: bool,
    /// When it becomes a long press, if that would do anything.
    pub long_at: Option<f64>,
    /// Where it has been lately, and when.
    pub trail: Vec<(f64, Vec2)>,
}

/// What a press has turned out to be.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Gesture {
    /// A finger in a scroller, which may yet be anything. No painter has heard of it.
    Undecided,
    /// It will be a click, unless it picks something up.
    Click,
    /// A painter took the press, and gets the drag.
    Taken(ElementId),
    /// It scrolls the first of these that can move, along these axes.
    Pan(Vec<ElementId>, [bool; 2]),
    /// It has been a long press. It clicks nothing, and may still pick something up.
    Held,
    Carry,
    /// It does no more.
    Spent,
}

/// What has been picked up.
pub(crate) struct Carry {
    pub source: ElementId,
    /// `None` for keys and gamepads, which carry it with the focus.
    pub pointer: Option<PointerId>,
    /// `None` for an element that has only a `drag` trigger, and so no ghost.
    pub kind: Option<String>,
    /// What told the value in its slot from any other when it was picked up.
    pub identity: Option<serde_json::Value>,
    pub ghost: Option<ElementId>,
    /// The elements that show their part in it.
    pub marked: Vec<ElementId>,
}

#[derive(Default)]
pub(crate) struct Focus {
    pub current: Option<ElementId>,
    /// Whether styles show it. They do not while the player uses the pointer.
    pub is_shown: bool,
    /// The top dialog, or else the root of the top screen that takes keys. Input stays inside it.
    pub scope: Option<ElementId>,
    /// Where the focus was in each scope that another now covers: the scope, the control, and that control's place.
    pub remembered: Vec<(ElementId, ElementId, Option<Vec2>)>,
    /// A control that was asked for before it could be seen.
    pub wanted: Option<ElementId>,
    /// Where the focus last was in the target, to find it a neighbour when its control goes.
    pub last_place: Option<Vec2>,
    pub is_in_field_of_row: bool,
    /// Whether it is here only because such a field went. What the player is still typing is not for this control.
    pub is_displaced: bool,
}

/// Something that can be held down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum HeldInput {
    Key(Key),
    Button(Button),
    Stick,
}

#[derive(Default)]
pub(crate) struct Held {
    /// Each that is down, and whether its press was consumed.
    pub down: Vec<(HeldInput, bool)>,
    /// The control that a key or a button is holding down.
    pub pushed: Option<ElementId>,
    /// What repeats, when it next does, and how often it has.
    pub repeat: Option<(HeldInput, Direction, f64, u32)>,
    /// A key that was captured, and so does not repeat.
    pub captured: Option<Key>,
    pub stick: Option<Direction>,
    pub right_stick: [f32; 2],
}

impl Held {
    pub(crate) fn is_moving(&self) -> bool {
        self.repeat.is_some() || self.right_stick != [0.0; 2]
    }

    pub(crate) fn consumed(&self, source: HeldInput) -> Option<bool> {
        Some(self.down.iter().find(|(held, _)| *held == source)?.1)
    }

    pub(crate) fn note(&mut self, source: HeldInput, is_consumed: bool) -> bool {
        self.down.extend(self.consumed(source).is_none().then_some((source, is_consumed)));
        is_consumed
    }
}

#[derive(Default)]
pub(crate) struct Tooltip {
    pub owner: Option<ElementId>,
    pub due: Option<f64>,
    pub shown: Option<ElementId>,
}
