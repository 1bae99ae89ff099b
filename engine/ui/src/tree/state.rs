//! What only some nodes need, kept out of the arena: plain boxes, labels and images have none of it.

use std::{any::Any, sync::Arc};

use quoin_draw::Rect;
use quoin_formats::{
    Transition,
    internal::{Look, PropertyPath},
};

use super::{Extras, Interaction, Role, overrides::Overrides};
use crate::{
    data::{Expression, Item, ReadPaths},
    messages::FormattedText,
};

#[derive(Default)]
pub(crate) struct NodeState {
    pub overrides: Overrides,
    pub role: Role,

    /// The entries of the element's `bind` but `text`, parsed.
    pub bindings: Vec<Binding>,
    /// Whether one of them reads the item of its row.
    pub reads_item: bool,
    /// What those have read from the data, and what its texts have.
    pub value_paths: ReadPaths,
    pub text_paths: ReadPaths,
    /// For a row: the item that it shows.
    pub item: Option<Arc<Item>>,
    /// Whether it is on its way out for good, and so keeps what it shows and hears nothing.
    pub is_frozen: bool,
    pub extras: Option<Box<Extras>>,
    pub text: Option<FormattedText>,
    pub placeholder: Option<Box<FormattedText>>,
    /// Where its links and its caret were last painted.
    pub links: Vec<(Rect, String)>,
    pub caret: Option<Rect>,

    /// The state that its widget has put it in.
    pub mark: Option<&'static str>,
    /// What a tool shows it as, whatever the pointer does.
    pub forced: Option<Interaction>,
    pub status: Status,
    pub style_name: Option<Box<str>>,
    /// What it draws now, which during a transition lies between two looks.
    pub look: Option<Arc<Look>>,
    /// Its look while nothing points at it. That sets its size, so that hovering moves nothing.
    pub resting: Option<Arc<Look>>,
    pub transition: Option<Box<LookTransition>>,
    /// Whether a part of its look is bound to one of its properties.
    pub look_reads_element: bool,
    /// The animations that it holds and has started, by their serial numbers. Some may have ended.
    pub playing: Vec<u64>,

    /// How far its children are shifted, and whether it stays put when its parent's are.
    pub scroll: [f32; 2],
    pub is_pinned: bool,
    pub memory: Option<Box<dyn Any + Send>>,
    /// Whether it is among those that get `Signal::Tick`, and `Signal::LaidOut`.
    pub wants_tick: bool,
    pub follows_layout: bool,
    /// Whether its painter last heard that it is shown.
    pub was_present: bool,
    /// Whether its `show` trigger has fired since its `hide` last did.
    pub has_fired_show: bool,
    pub has_started_script: bool,
}

/// An entry of an element's `bind`.
pub(crate) enum Binding {
    Property {
        path: PropertyPath,
        source: BindingSource,
        /// Whether its key is `visible`, which collapses the element while the value is false.
        is_condition: bool,
        /// Whether an earlier binding writes over its property, as one of `font` does over `font.size`.
        is_overlapped: bool,
    },
    /// `items`. The expression is the length of the list.
    Items(Expression),
}

pub(crate) enum BindingSource {
    Expression(Arc<Expression>),
    /// A text with placeholders.
    Template(Box<str>),
    /// A token, without its `$`.
    Token(Box<str>),
}

/// What a control is going through. The elements inside it show the same.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Status {
    pub interaction: Interaction,
    pub is_focused: bool,
    pub mark: Option<&'static str>,
}

/// One look on its way to another.
pub(crate) struct LookTransition {
    pub from: Arc<Look>,
    pub to: Arc<Look>,
    pub started: f64,
    pub transition: Transition,
}
