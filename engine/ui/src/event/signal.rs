use quoin_draw::Rect;

use super::{Direction, Key, Modifiers};

/// Something that a painter may act on. Points and rectangles are in its element's own space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Signal<'a> {
    /// The element has appeared, or it or the data that it is bound to has changed. Layout has not run yet.
    Changed,
    /// Layout has run. It comes after [`Ui::follow_layout`](crate::Ui::follow_layout).
    LaidOut,
    /// This many seconds have passed. It comes once for each [`Ui::request_tick`](crate::Ui::request_tick).
    Tick(f32),
    /// The pointer went down on it. A painter that takes this gets the drag, and no `Activate`.
    #[non_exhaustive]
    Press {
        /// Where.
        at: [f32; 2],
        /// 1, or more for presses in quick succession.
        count: u8,
        /// The keys that are held.
        modifiers: Modifiers,
    },
    /// The pointer has moved here since the press.
    Drag([f32; 2]),
    /// A finger has set off along this axis inside it: 0 is across and 1 is down. A painter that takes this gets the
    /// finger's way as `Scroll`.
    Grab(usize),
    /// The press, the finger or the stick that it had has let go.
    Release,
    /// It has appeared, or gone out of sight.
    Shown(bool),
    /// The name of the key or button that came after [`Ui::capture_input`](crate::Ui::capture_input), or `None` if the
    /// player gave that up. A painter that leaves a name is given the next.
    Captured(Option<&'a str>),
    /// An emitter is asked for its burst.
    Burst,
    /// It was clicked, or pressed with a key or a gamepad. Unless the painter takes this, its `click` trigger follows.
    Activate,
    /// It has taken the focus, or lost it.
    Focus(bool),
    /// A direction was pressed while it has the focus. Unless the painter takes this, the focus moves.
    Step(Direction),
    /// A key went down while the focus is on it or inside it.
    Key(Key, Modifiers),
    /// Text was typed or pasted.
    Text(&'a str),
    /// An input method shows this text, which is not yet entered, with its caret at this byte.
    Compose(&'a str, usize),
    /// A wheel, a stick or a finger asks to see what lies further right and down.
    Scroll {
        /// How much further.
        by: [f32; 2],
        /// The time in which most of the way should be covered.
        seconds: f32,
    },
    /// It is asked to scroll to this offset at once.
    ScrollTo([f64; 2]),
    /// This element inside it has taken the focus, and should be seen. The rectangle is that element's, unscrolled.
    Reveal(Rect),
    /// A list is asked to scroll to the item with this index at once.
    ShowItem(usize),
    /// A shoulder button asks for the next page, or with -1 the one before. Controls get it until one takes it.
    Turn(i32),
    /// A dialog is asked to go.
    Close,
}
