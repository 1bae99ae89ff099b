//! A track: the keys of one property of one element, and the override that it moves between them.

use quoin_formats::{
    Easing, Element, Length, Repeat,
    internal::{DefaultValue, PropertyError, PropertyPath, PropertyValue, ValueKind},
};
use serde::Deserialize;
use serde_json::Value;
use smallvec::SmallVec;

use crate::{
    content::Content,
    handle::{ElementId, NodeId},
    resources::TextLook,
    tree::{Override, Source, Tree},
};

/// Gives the pixels that a length would come to along an axis of a node.
pub(crate) type InPixels<'a> = dyn FnMut(&mut Tree, NodeId, usize, Length) -> f32 + 'a;

/// A track that has been checked, and has not started.
pub(super) struct PlannedTrack {
    pub node: NodeId,
    pub path: PropertyPath,
    /// In order of time, and at least one. A key with no value has the one that the property starts from.
    pub keys: Vec<Key<Option<PropertyValue>>>,
}

pub(super) struct Key<V> {
    pub at: f32,
    pub value: V,
    /// The pace on the way here from the key before.
    pub easing: Easing,
}

pub(super) struct Track {
    pub element: ElementId,
    pub serial: u64,
    pub ending: Ending,
    /// For a width or a height with a key that is not in pixels: its axis.
    pub length_axis: Option<u8>,
    /// Whether it moves, turns or scales its element.
    is_movement: bool,
    kind: ValueKind,
    keys: SmallVec<[Key<PropertyValue>; 2]>,
}

/// What becomes of a track's override after the last key.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    /// It stays, for a state or an exit to let go of.
    Hold,
    /// Its value stays, as if the game had set it.
    Commit,
    Release,
}

impl PlannedTrack {
    /// Fails if the property is unknown, or would refuse one of the values.
    pub(super) fn new<'a>(
        tree: &Tree,
        content: &Content,
        node: NodeId,
        property: &str,
        keys: impl Iterator<Item = Key<Option<&'a Value>>>,
    ) -> Result<Self, PropertyError> {
        let path = PropertyPath::parse(property)?;
        let mut trial = Element::default();
        path.property().top().copy(tree[node].element.whole(), &mut trial);
        let mut parse = |value: &Value| {
            let mut value = value.clone();
            content.tokens().substitute_for(property, &mut value)?;
            let value = path.value_from_json(&value);
            path.write(&mut trial, &value).map(|_| value)
        };
        let mut parsed = Vec::new();
        for Key { at, value, easing } in keys {
            parsed.push(Key { at, value: value.map(&mut parse).transpose()?, easing });
        }
        parsed.sort_by(|a, b| a.at.total_cmp(&b.at));
        Ok(Self { node, path, keys: parsed })
    }

    pub(super) fn length(&self) -> f32 {
        self.keys.last().map_or(0.0, |key| key.at)
    }

    /// Puts its override on the element. `from` is the value of a first key that has none, and `to` that of a later one.
    pub(super) fn start(
        self,
        tree: &mut Tree,
        content: &Content,
        (source, serial, ending): (Source, u64, Ending),
        [from, to]: [PropertyValue; 2],
    ) -> Option<Track> {
        let Self { node, path, keys } = self;
        let filled = |(index, key): (usize, Key<Option<PropertyValue>>)| Key {
            at: key.at,
            value: key.value.unwrap_or_else(|| if index == 0 { from.clone() } else { to.clone() }),
            easing: key.easing,
        };
        let keys: SmallVec<[_; 2]> = keys.into_iter().enumerate().map(filled).collect();
        let property = path.property().path;
        let has_words = path.kind() == ValueKind::Length
            && keys.iter().any(|key| matches!(key.value, PropertyValue::Text(_)));
        let track = Track {
            element: tree.handle(node),
            serial,
            ending,
            length_axis: has_words.then_some(u8::from(property == "layout.height")),
            is_movement: ["transform", "layout.x", "layout.y", "layout.anchors"]
                .iter()
                .any(|start| property.starts_with(start)),
            kind: path.kind(),
            keys,
        };
        let mut over = Override { track: serial, ..Override::new(path, source, track.value_at(0.0)) };
        if over.path.property().path == "font.size" {
            let look =
                TextLook::of(&content.themed_project.manifest, &tree[node].element, tree[node].label());
            over.effects = look.effects.map(|effects| Box::new((effects.clone(), look.size)));
        }
        // Only a property with no value at all, inside something that is absent, is refused here.
        tree.put_override(node, over).ok().map(|()| track)
    }
}

impl Track {
    /// The time to show in place of another while motion is reduced. A movement is over at once, and one that repeats
    /// never starts.
    pub(super) fn time_at_rest(&self, time: f32, repeat: Repeat) -> f32 {
        match repeat {
            _ if !self.is_movement => time,
            Repeat::Once => f32::INFINITY,
            _ => 0.0,
        }
    }

    /// Between two percentages a length stays one. Between any other two it is in pixels.
    pub(super) fn length_at(&self, time: f32, mut in_pixels: impl FnMut(Length) -> f32) -> PropertyValue {
        let next = self.keys.partition_point(|key| key.at <= time);
        let (Some(before), Some(after)) = (self.keys[..next].last(), self.keys.get(next)) else {
            return self.value_at(time);
        };
        let share = after.easing.at((time - before.at) / (after.at - before.at));
        let between = |from: f32, to: f32| (from + (to - from) * share).max(0.0);
        match [before, after].map(|key| Length::deserialize(key.value.to_json()).unwrap_or_default()) {
            [from, to] if from == to => before.value.clone(),
            [Length::Percent(from), Length::Percent(to)] => {
                PropertyValue::Text(format!("{}%", between(from, to)).into())
            }
            [from, to] => PropertyValue::Number(between(in_pixels(from), in_pixels(to)).into()),
        }
    }

    #[inline]
    pub(super) fn value_at(&self, time: f32) -> PropertyValue {
        let next = self.keys.partition_point(|key| key.at <= time);
        let before = &self.keys[next.saturating_sub(1)];
        match self.keys.get(next) {
            Some(after) if next > 0 => {
                let share = after.easing.at((time - before.at) / (after.at - before.at));
                before.value.blended(&after.value, share, self.kind)
            }
            _ => before.value.clone(),
        }
    }
}

/// The value that the player would see if a node had this element. For text, that may come from a style.
pub(crate) fn seen_value(
    tree: &Tree,
    content: &Content,
    node: NodeId,
    element: &Element,
    path: &PropertyPath,
) -> PropertyValue {
    if !matches!(path.property().default, DefaultValue::FromTextStyle(_)) {
        return path.read(element);
    }
    let look = TextLook::of(&content.themed_project.manifest, element, tree[node].label());
    let mut seen = Element::default();
    seen.color = Some(look.color);
    let font = &mut *seen.font;
    font.size = Some(look.size);
    font.min_size = look.min_size;
    font.line_height = look.line_height;
    font.letter_spacing = Some(look.letter_spacing);
    font.scale = Some(look.scale);
    font.effects = look.effects.cloned().map(Box::new);
    path.read(&seen)
}
