//! What the player's pointer, fingers, keys and gamepad are doing. The `input` module acts on it.

use glam::Vec2;

use crate::{
    event::{Button, Direction, Key},
    handle::ElementId,
    passes::style::Attention,
};

#[derive(Default)]
pub(crate) struct InputState {
    pub pointer: Pointer,
    pub focus: Focus,
    pub held: Held,
    pub tooltip: Tooltip,
    /// How many triggers are firing, one from another.
    pub trigger_depth: usize,
}

impl InputState {
    pub(crate) fn attention(&self) -> Attention {
        Attention {
            hovered: self.pointer.hovered,
            pushed: [self.pointer.pushed(), self.held.pushed],
            focused: self.focus.current,
            shows_focus: self.focus.is_shown,
        }
    }
}

#[derive(Default)]
pub(crate) struct Pointer {
    pub position: Option<Vec2>,
    /// Whether it is over anything that is drawn, or a dialog is up.
    pub is_blocked: bool,
    /// The element on top there, unless it lies behind a dialog or another screen.
    pub over: Option<ElementId>,
    /// The control that this is or lies in.
    pub hovered: Option<ElementId>,
    /// Those of its lineage that have an `enter` or a `leave`.
    pub entered: Vec<ElementId>,
    pub pressed: Option<ElementId>,
    /// What was pressed and has a `drag`, and whether that has begun.
    pub carried: Option<(ElementId, bool)>,
    /// Whether the pressed control's painter took the press.
    pub is_dragging: bool,
    /// While a button is held: whether the press was the UI's. The whole drag belongs to whoever got it.
    pub owns_press: Option<bool>,
    pub owns_secondary: Option<bool>,
    /// The last press's time, place and count.
    pub last_press: (f64, Vec2, u8),
    pub touch: Touch,
}

impl Pointer {
    pub(crate) fn pushed(&self) -> Option<ElementId> {
        self.pressed.filter(|_| self.is_dragging || self.pressed == self.hovered)
    }
}

#[derive(Default)]
pub(crate) struct Touch {
    /// The fingers that came down on the UI.
    pub ours: Vec<u64>,
    pub first: Option<Finger>,
}

pub(crate) struct Finger {
    pub number: u64,
    pub start: Vec2,
    /// The scroller that it landed in, and whether it is dragging that.
    pub scroller: Option<ElementId>,
    pub is_panning: bool,
    /// Where it has been lately, and when. There is always the last place.
    pub trail: Vec<(f64, Vec2)>,
}

#[derive(Default)]
pub(crate) struct Focus {
    pub current: Option<ElementId>,
    /// Whether styles show it. They do not while the player uses the pointer.
    pub is_shown: bool,
    /// The top dialog, or else the root of the top screen that takes keys. Input stays inside it.
    pub scope: Option<ElementId>,
    /// Where the focus was in each scope that another now covers.
    pub remembered: Vec<(ElementId, ElementId)>,
    /// A control that was asked for before it could be seen.
    pub wanted: Option<ElementId>,
    /// Where the focus last was in the target, to find it a neighbour when its control goes.
    pub last_place: Option<Vec2>,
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

impl Tooltip {
    pub(crate) fn is_waiting(&self) -> bool {
        self.due.is_some()
    }
}
