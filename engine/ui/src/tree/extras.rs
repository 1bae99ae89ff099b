//! What few nodes need, kept out of the state that every control has.

use rustc_hash::FxHashSet;
use serde_json::Value;

use crate::{handle::ElementId, resources::HitMask};

#[derive(Default)]
pub(crate) struct Extras {
    /// For an element whose `items` is bound.
    pub list: Option<ListState>,
    /// For a tooltip or a ghost: the element whose row's item it reads.
    pub stands_for: Option<ElementId>,
    /// The pixel of the target that it sits on, in place of where layout has put it.
    pub point: Option<[f32; 2]>,
    /// Whether it is among those that glide, and the glide that it is in.
    pub is_glider: bool,
    pub glide: Option<Glide>,
    pub scroll_position: Option<ScrollPosition>,
    pub drop_state: Option<DropState>,
    pub typing: Option<Typing>,
    /// Where its images were last painted opaque, if the pointer goes by that.
    pub hit_masks: Vec<HitMask>,
}

/// What has happened to a list's items since its rows were last matched with them.
#[derive(Default)]
pub(crate) struct ListState {
    /// Its whole path in the data.
    pub path: String,
    /// Whether it is among those that wait to be matched.
    pub is_stale: bool,
    pub edits: Vec<ListEdit>,
    /// Whether items may have come, gone or moved in other ways than those.
    pub is_replaced: bool,
    /// How many items it had.
    pub count: usize,
    /// The keys that it had, if its rows want to know which items are new.
    pub keys: Option<FxHashSet<Value>>,
    /// The indices of the items that are new in this update.
    pub added: FxHashSet<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ListEdit {
    Insert(usize),
    Remove(usize),
    /// From the first index to the second.
    Move(usize, usize),
}

impl ListEdit {
    /// Where the item at an index is afterwards, unless it was removed.
    pub(crate) fn moved(self, index: usize) -> Option<usize> {
        match self {
            Self::Insert(at) => Some(index + usize::from(index >= at)),
            Self::Remove(at) => (index != at).then(|| index - usize::from(index > at)),
            Self::Move(from, to) => {
                Self::Remove(from).moved(index).map_or(Some(to), |index| Self::Insert(to).moved(index))
            }
        }
    }
}

/// An element on its way from an old place to the one that layout has given it.
pub(crate) struct Glide {
    /// How far from its place it started, and how far it is now.
    pub from: [f32; 2],
    pub offset: [f32; 2],
    pub elapsed: f32,
}

/// How far a list or a scroll area is scrolled, in reference pixels from its start, along each axis.
///
/// A list whose rows differ in size counts each row as one of usual size, since it has not measured them all.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ScrollPosition {
    /// Where it is.
    pub offset: [f64; 2],
    /// The greatest offset.
    pub range: [f64; 2],
    /// How much further it will go by itself, after a fling or a turn of the wheel.
    pub remaining: [f32; 2],
    /// The index of the first item in view, if it has rows.
    pub first_item: Option<usize>,
}

/// An element's part in drag and drop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum DropState {
    Dragged,
    /// It would take what is being carried.
    Accepting,
    /// It will, if that is dropped now.
    Target,
}

impl DropState {
    /// The states of its style that show this.
    pub(crate) fn names(self) -> [Option<&'static str>; 2] {
        match self {
            Self::Dragged => [Some("Dragged"), None],
            Self::Accepting => [Some("Accepting"), None],
            Self::Target => [Some("Accepting"), Some("DropTarget")],
        }
    }
}

/// A text that appears letter by letter.
pub(crate) struct Typing {
    pub text: String,
    /// When each letter appears, and the byte at which it ends.
    pub letters: Vec<(f32, usize)>,
    pub elapsed: f32,
    /// The bytes that show.
    pub shown: usize,
}

impl Typing {
    pub(crate) fn is_done(&self) -> bool {
        self.shown == self.text.len()
    }
}
