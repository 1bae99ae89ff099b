use serde_json::Value;

use super::Event;
use crate::handle::ElementId;

/// The screen, the element and the item that an event comes from. They may be gone by the time that the game reads it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct EventSource {
    /// The screen's name, unless that was made in code.
    pub screen: Option<String>,
    /// The element.
    pub element: ElementId,
    /// The id that it has in its file, which is the same in every row.
    pub id: String,
    /// Its name.
    pub name: String,
    /// In a row: the path of the list in the data.
    pub list: Option<String>,
    /// The index that the row's item has as of this update, unless it has left the list.
    pub item: Option<usize>,
    /// The item's key, or null.
    pub key: Value,
    /// The field that holds the key.
    pub(crate) key_field: String,
}

impl Event {
    /// Where it comes from, if that is an element.
    pub fn source(&self) -> Option<&EventSource> {
        match self {
            Self::Clicked { source, .. }
            | Self::Changed { source, .. }
            | Self::Submitted { source, .. }
            | Self::Link { source, .. }
            | Self::Focused { source, .. }
            | Self::AnimationEnded { source, .. }
            | Self::Call { source, .. }
            | Self::KeyboardWanted { source, .. }
            | Self::Dropped { source, .. }
            | Self::Sound { source, .. } => Some(source),
            _ => None,
        }
    }

    /// Lets `change` at each element that it names.
    pub(crate) fn change_sources(&mut self, mut change: impl FnMut(&mut EventSource)) {
        match self {
            Self::Clicked { source, item, .. }
            | Self::Changed { source, item, .. }
            | Self::Focused { source, item, .. }
            | Self::Call { source, item, .. } => {
                change(source);
                *item = source.item;
            }
            Self::Submitted { source, .. }
            | Self::Link { source, .. }
            | Self::AnimationEnded { source, .. }
            | Self::KeyboardWanted { source, .. }
            | Self::Sound { source, .. } => change(source),
            Self::Dropped { source, target, .. } => {
                target.iter_mut().chain([source]).for_each(|own| change(own))
            }
            _ => {}
        }
    }
}
