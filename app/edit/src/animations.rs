//! Animations, their tracks and their keys.

use quoin_formats::{
    Action, Animation, Easing, Element, Keyframe, Track, Trigger,
    internal::{DefaultValue, Property, no_such, paths_overlap, read_property},
    make,
};
use quoin_ui::internal::seen_property;
use serde_json::Value;

use crate::{
    Edit, EditError, Playhead,
    difference::tidied,
    document::Document,
    draft::{Draft, change_where},
    names::check_free,
};

/// Keys nearer than this, in seconds, are at the same time.
const INSTANT: f32 = 0.0005;

/// The time of an animation's last key.
pub fn length(animation: &Animation) -> f32 {
    animation.tracks.iter().flat_map(|track| &track.keys).map(|key| key.at).fold(0.0, f32::max)
}

/// Whether a track of an animation that `owner` holds moves a property of the element `id`.
pub fn is_for(track: &Track, owner: &str, id: &str, path: &str) -> bool {
    track.element.as_deref().unwrap_or(owner) == id && paths_overlap(&track.property, path)
}

/// The edit that leaves the animation at a playhead as `change` makes it. One that is not there starts empty.
pub fn changed(document: &Document, playhead: &Playhead, change: impl FnOnce(&mut Animation)) -> Edit {
    let owner = document.outline().element(&playhead.owner);
    let mut animation =
        owner.and_then(|owner| owner.animations.get(&playhead.animation)).cloned().unwrap_or_default();
    change(&mut animation);
    Edit::SetAnimation {
        tree: document.scope().tree,
        element: playhead.owner.clone(),
        name: playhead.animation.clone(),
        animation,
    }
}

pub(crate) fn set(
    draft: &mut Draft<'_>,
    owner: &str,
    name: String,
    mut animation: Animation,
) -> Result<(), EditError> {
    animation.tracks.retain(|track| !track.keys.is_empty());
    draft.element(owner)?.animations.insert(name, animation);
    Ok(())
}

/// Sets the value at a time, in a new key if there is none.
fn put_key(track: &mut Track, at: f32, value: Value) {
    let index = track.keys.partition_point(|key| key.at < at - INSTANT);
    if track.keys.get(index).is_none_or(|key| key.at > at + INSTANT) {
        let easing = if at > 0.0 { Easing::Out } else { Easing::Linear };
        track.keys.insert(index, make!(Keyframe { at, easing, ..Keyframe::default() }));
    }
    // A file has no spelling for a key whose value is nothing. It takes the value from when the animation starts.
    track.keys[index].value = Some(tidied(value)).filter(|value| !value.is_null());
}

pub(crate) fn add_keys(draft: &mut Draft<'_>, ids: &[String], path: &str) -> Result<(), EditError> {
    for id in ids {
        if let Some(element) = draft.before.resolved(id) {
            draft.record_key(id, path, element, element)?;
        }
    }
    Ok(())
}

impl Draft<'_> {
    /// Whether a change to a property belongs in the animation at the playhead, and not in the design.
    pub(crate) fn takes_key(&self, id: &str, path: &str) -> bool {
        let Some((playhead, animation)) = self.before.playhead() else { return false };
        let is_animatable = Property::containing(path).is_some_and(|(property, _)| property.is_animatable);
        (playhead.records && is_animatable)
            || animation.tracks.iter().any(|track| is_for(track, &playhead.owner, id, path))
    }

    /// Stores the value that `after` has as a key at the playhead. A new track starts from the value in `before`.
    pub(crate) fn record_key(
        &mut self,
        id: &str,
        path: &str,
        before: &Element,
        after: &Element,
    ) -> Result<(), EditError> {
        let document = self.before;
        let (playhead, _) = document.playhead().ok_or(EditError::NoPlayhead)?;
        let read = |element: &Element, path: &str| read_property(element, path).map_err(EditError::at(path));
        let value_in = |element: &Element, path: &str| match element.bind.get(path) {
            Some(token) if token.starts_with('$') => Ok(token.as_str().into()),
            // Text may have its size and its colour from a style.
            _ if Property::named(path).is_some_and(|property| {
                !property.is_set(element) && matches!(property.default, DefaultValue::FromTextStyle(_))
            }) =>
            {
                let seen = document
                    .placed(id)
                    .and_then(|placed| seen_property(&document.engine, placed.id, path).ok());
                seen.map_or_else(|| read(element, path), Ok)
            }
            _ => read(element, path),
        };
        let animations = &mut self.element(&playhead.owner)?.animations;
        let tracks = &mut animations.entry(playhead.animation.clone()).or_default().tracks;
        let index =
            tracks.iter().position(|track| is_for(track, &playhead.owner, id, path)).unwrap_or(tracks.len());
        if index == tracks.len() {
            let element = (id != playhead.owner).then(|| id.to_owned());
            let mut track = make!(Track { element, property: path.to_owned(), ..Track::default() });
            put_key(&mut track, 0.0, value_in(before, path)?);
            tracks.push(track);
        }
        let track = &mut tracks[index];
        let value = value_in(after, &track.property)?;
        let designed = document.outline().element(id);
        if value.is_null()
            && designed.is_some_and(|designed| read(designed, path).is_ok_and(|own| !own.is_null()))
        {
            return Err(EditError::KeyOfNothing(path.to_owned()));
        }
        put_key(track, playhead.seconds, value);
        Ok(())
    }
}

pub(crate) fn rename(
    draft: &mut Draft<'_>,
    owner: &str,
    old: &str,
    new: Option<&str>,
) -> Result<(), EditError> {
    let animations = &mut draft.element(owner)?.animations;
    let Some(animation) = animations.remove(old) else {
        return Err(no_such("animation", old, animations.keys().map(String::as_str)).into());
    };
    if let Some(new) = new {
        check_free(new, animations.contains_key(new))?;
        animations.insert(new.to_owned(), animation);
    }
    let Some(root) = draft.root() else { return Ok(()) };
    // While another element has an animation of that name, the actions may mean that one.
    if root.descendants().any(|other| other.animations.contains_key(old)) {
        return Ok(());
    }
    let played = Action::Play(old.to_owned());
    let plays_it = |element: &Element| element.on.values().flatten().any(|action| *action == played);
    change_where(root, &plays_it, &mut |element| {
        for actions in element.on.values_mut() {
            match new {
                Some(new) => {
                    for action in actions.iter_mut().filter(|action| **action == played) {
                        *action = Action::Play(new.to_owned());
                    }
                }
                None => actions.retain(|action| *action != played),
            }
        }
        element.on.retain(|_, actions| !actions.is_empty());
    });
    Ok(())
}

/// The first trigger of an element that plays an animation.
pub fn trigger_of(owner: &Element, name: &str) -> Option<Trigger> {
    let play = Action::Play(name.to_owned());
    owner.on.iter().find(|(_, actions)| actions.contains(&play)).map(|(trigger, _)| *trigger)
}

pub(crate) fn play_on(
    draft: &mut Draft<'_>,
    owner: &str,
    name: String,
    trigger: Option<Trigger>,
) -> Result<(), EditError> {
    let element = draft.element(owner)?;
    let before = trigger_of(element, &name);
    let play = Action::Play(name);
    if let Some(actions) = before.and_then(|before| element.on.get_mut(&before)) {
        actions.retain(|other| *other != play);
    }
    if let Some(actions) = trigger.map(|trigger| element.on.entry(trigger).or_default())
        && !actions.contains(&play)
    {
        actions.push(play);
    }
    element.on.retain(|_, actions| !actions.is_empty());
    Ok(())
}
