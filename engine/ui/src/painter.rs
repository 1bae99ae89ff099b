//! A painter gives a kind of element its size, its drawing and its behaviour.

use std::sync::Arc;

use quoin_formats::Element;

use crate::{Canvas, Context, Direction, ElementId, Key, Modifiers, Rect, Ui, widgets};

/// What the player is doing to a control.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Interaction {
    /// Nothing.
    #[default]
    Idle,
    /// The pointer is over it.
    Hovered,
    /// It is held down.
    Pushed,
    /// It or an ancestor is disabled.
    Disabled,
}

impl Interaction {
    /// Every value.
    pub const ALL: &[Self] = &[Self::Idle, Self::Hovered, Self::Pushed, Self::Disabled];
}

/// The part that a kind of element plays in input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// None, unless the element has a `click` action or a link, which make it a control.
    #[default]
    Plain,
    /// It is hovered, pushed and focused.
    Control,
    /// A control that takes typed text while it has the focus.
    Field,
    /// The focus moves among its contents before it leaves them, and a finger drags them.
    Scroller,
    /// While it shows, all input stays inside it.
    Dialog,
}

impl Role {
    pub(crate) fn is_control(self) -> bool {
        matches!(self, Self::Control | Self::Field)
    }
}

/// Something that a painter may act on. Points and rectangles are in its element's own space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Signal<'a> {
    /// The element has appeared, or it or the data that it is bound to has changed. Layout has not run yet.
    Changed,
    /// Layout has run. It comes after [`Ui::follow_layout`].
    LaidOut,
    /// This many seconds have passed. It comes once for each [`Ui::request_tick`].
    Tick(f32),
    /// The pointer went down on it. A painter that takes this gets the drag, and no `Activate`.
    #[non_exhaustive]
    Press {
        /// Where.
        at: [f32; 2],
        /// 1, or more for presses in quick succession.
        count: u8,
    },
    /// The pointer has moved here since the press.
    Drag([f32; 2]),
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
    /// This element inside it has taken the focus, and should be seen. The rectangle is that element's, unscrolled.
    Reveal(Rect),
    /// A list is asked to scroll to the item with this index at once.
    ShowItem(usize),
    /// A shoulder button asks for the next page, or with -1 the one before. Controls get it until one takes it.
    Turn(i32),
    /// A dialog is asked to go.
    Close,
}

/// Measures, draws and runs one kind of element.
///
/// ```
/// use quoin_ui::{Canvas, Context, Painter, Ui, formats::{Color, Element, make}};
///
/// struct Cross;
///
/// impl Painter for Cross {
///     fn measure(&self, _: &mut Context<'_>, _room: [f32; 2]) -> [f32; 2] {
///         [24.0, 24.0]
///     }
///
///     fn paint(&self, canvas: &mut Canvas<'_>) {
///         let [width, height] = canvas.bounds().size;
///         canvas.line(&[[0.0, 0.0], [width, height]], false, 2.0, Color::WHITE);
///         canvas.line(&[[width, 0.0], [0.0, height]], false, 2.0, Color::WHITE);
///     }
/// }
///
/// let mut ui = Ui::default();
/// ui.register("cross", Cross);
/// let root = ui.push_tree(Element::new("root"))?;
/// let close = ui.add(root, make!(Element { kind: Some("cross".into()), ..Element::new("close") }))?;
/// ui.update([640, 360]);
/// assert_eq!(ui.placed(close).map(|placed| placed.bounds().size), Some([24.0, 24.0]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Painter: Send + Sync {
    /// The part that it plays in input.
    fn role(&self) -> Role {
        Role::Plain
    }

    /// The style of an element that names none, unless the project has one that is named after the kind.
    fn style(&self, _element: &Element) -> Option<&str> {
        None
    }

    /// The size of the element's own content, without padding or children.
    ///
    /// `room` is infinite along an axis that is not decided yet. A width of 0 asks for the least. Given
    /// the width that it chose freely, it has to give the same height.
    fn measure(&self, context: &mut Context<'_>, room: [f32; 2]) -> [f32; 2] {
        context.measure_look(room[0])
    }

    /// Draws the element. It is called again only when the element, its size or its state changes, or
    /// something else that it asked the canvas for.
    fn paint(&self, canvas: &mut Canvas<'_>) {
        canvas.draw_look();
    }

    /// Acts on a signal, and returns whether it took it. One that it leaves may go on to the element's parent.
    fn handle(&self, _ui: &mut Ui, _element: ElementId, _signal: Signal<'_>) -> bool {
        false
    }
}

/// Painters by kind. There are few, so a search beats a hash.
pub(crate) struct Painters(Vec<(String, Arc<dyn Painter>)>);

impl Default for Painters {
    fn default() -> Self {
        Self(widgets::all().into_iter().map(|(kind, painter)| (kind.to_owned(), painter)).collect())
    }
}

impl Painters {
    pub(crate) fn register(&mut self, kind: &str, painter: Arc<dyn Painter>) {
        match self.0.iter_mut().find(|(known, _)| known == kind) {
            Some((_, old)) => *old = painter,
            None => self.0.push((kind.to_owned(), painter)),
        }
    }

    pub(crate) fn get(&self, kind: &str) -> Option<&Arc<dyn Painter>> {
        self.0.iter().find(|(known, _)| known == kind).map(|(_, painter)| painter)
    }

    /// What draws a kind that has no painter of its own.
    pub(crate) fn plain(&self) -> &Arc<dyn Painter> {
        &self.0[0].1
    }

    pub(crate) fn kinds(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(kind, _)| kind.as_str())
    }
}
