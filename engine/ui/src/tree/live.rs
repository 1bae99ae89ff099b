//! What only some nodes need, kept out of the arena.

use std::{any::Any, sync::Arc};

use quoin_formats::{Changes, Element, Look};

use crate::{Interaction, Rect, Role, problem::Fault, styling::Blending, words::Words};

/// The item of a list that a row shows.
#[derive(Clone, Debug)]
pub(crate) struct Item {
    /// Its whole path in the data.
    pub path: String,
    pub index: usize,
}

/// What a control is going through. The elements inside it show the same.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Status {
    pub interaction: Interaction,
    pub is_focused: bool,
    pub mark: Option<&'static str>,
}

#[derive(Default)]
pub(crate) struct Live {
    /// The element as the document has it, before anything was written to the node's.
    pub source: Option<Arc<Element>>,
    pub role: Role,
    /// What each bound property was before its binding first had a value.
    pub unbound: Changes,
    /// The paths in the data that it has read.
    pub watched: Vec<Arc<str>>,
    pub item: Option<Item>,
    pub words: Option<Words>,
    pub placeholder: Option<Words>,
    /// Where its links and its caret were last painted.
    pub links: Vec<(Rect, String)>,
    pub caret: Option<Rect>,
    /// What is wrong with its bindings and words, with its style, and with what it has set off.
    pub data_faults: Vec<Fault>,
    pub style_faults: Vec<Fault>,
    pub action_faults: Vec<Fault>,

    /// The state that its widget has put it in.
    pub mark: Option<&'static str>,
    pub status: Status,
    /// What it draws now, which during a transition lies between two looks.
    pub look: Option<Arc<Look>>,
    /// Its look while nothing points at it. That sets its size, so that hovering moves nothing.
    pub resting: Option<Arc<Look>>,
    pub blending: Option<Blending>,
    /// What each property was before a state changed it.
    pub unstyled: Changes,

    /// How far its children are shifted, and whether it stays put when its parent's are.
    pub scroll: [f32; 2],
    pub is_pinned: bool,
    pub memory: Option<Box<dyn Any + Send>>,
    /// Whether its `show` trigger has fired since its `hide` last did.
    pub was_shown: bool,
    pub has_started: bool,
}
