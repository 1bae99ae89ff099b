//! Animations, their tracks and their keys.

use quoin_formats::{Action, Animation, Easing, Keyframe, Track, make, paths_overlap};
use quoin_ui::Value;

use super::{Draft, Edit, change_where};
use crate::editor::{document::Pose, trees};

/// Keys nearer than this, in seconds, are at the same time.
pub const INSTANT: f32 = 0.0005;

/// The fields that recording makes tracks for. A change to any other is a change to the design.
const RECORDED: [&str; 15] = [
    "layout",
    "transform",
    "opacity",
    "blur",
    "sweep",
    "shadow",
    "fill",
    "radius",
    "border",
    "tint",
    "color",
    "font.size",
    "font.letter_spacing",
    "value",
    "visibility",
];

/// The time of its last key.
pub fn length(animation: &Animation) -> f32 {
    animation.tracks.iter().flat_map(|track| &track.keys).map(|key| key.at).fold(0.0, f32::max)
}

pub fn is_for(track: &Track, owner: &str, id: &str, path: &str) -> bool {
    track.element.as_deref().unwrap_or(owner) == id && paths_overlap(&track.property, path)
}

/// Changes the animation on show.
pub fn change(
    label: &'static str,
    pose: &Pose,
    change: impl FnOnce(&mut Animation) + Send + 'static,
) -> Edit {
    let pose = pose.clone();
    Edit::new(label, move |draft| {
        let animation = draft.element(&pose.owner)?.animations.entry(pose.animation).or_default();
        change(animation);
        animation.tracks.retain(|track| !track.keys.is_empty());
        Ok(())
    })
}

/// Sets the value at a time, in a new key if there is none.
pub fn put_key(track: &mut Track, at: f32, value: Value) {
    let index = track.keys.partition_point(|key| key.at < at - INSTANT);
    if track.keys.get(index).is_none_or(|key| key.at > at + INSTANT) {
        let easing = if at > 0.0 { Easing::Out } else { Easing::Linear };
        track.keys.insert(index, make!(Keyframe { at, easing, ..Keyframe::default() }));
    }
    track.keys[index].value = Some(super::difference::tidied(value));
}

/// Makes a key of what a property is now, for each of some elements.
pub fn key(ids: &[String], path: String) -> Edit {
    let ids = ids.to_vec();
    Edit::new("Add key", move |draft| {
        for seen in ids.iter().filter_map(|id| Some((id, draft.before.seen(id)?))) {
            draft.record(seen.0, &path, seen.1, seen.1, true)?;
        }
        Ok(())
    })
}

impl Draft<'_> {
    /// Stores a new value as a key of the animation on show, if it belongs there. Returns whether it did.
    pub(super) fn record(
        &mut self,
        id: &str,
        path: &str,
        before: &quoin_formats::Element,
        after: &quoin_formats::Element,
        is_asked: bool,
    ) -> Result<bool, String> {
        let Some((pose, _)) = self.before.pose() else { return Ok(false) };
        let tracks = &self.element(&pose.owner)?.animations[&pose.animation].tracks;
        let index = tracks.iter().position(|track| is_for(track, &pose.owner, id, path));
        let is_recorded = is_asked || pose.records && RECORDED.iter().any(|field| paths_overlap(field, path));
        if index.is_none() && !is_recorded {
            return Ok(false);
        }
        let tracks =
            &mut self.element(&pose.owner)?.animations.entry(pose.animation.clone()).or_default().tracks;
        if index.is_none() {
            let element = (id != pose.owner).then(|| id.to_owned());
            let mut track = make!(Track { element, property: path.to_owned(), ..Track::default() });
            put_key(&mut track, 0.0, before.get(path)?);
            tracks.push(track);
        }
        let last = tracks.len() - 1;
        let track = &mut tracks[index.unwrap_or(last)];
        let token = after.bind.get(&track.property).filter(|source| source.starts_with('$'));
        let value = token.map_or_else(|| after.get(&track.property), |token| Ok(token.as_str().into()))?;
        put_key(track, pose.seconds, value);
        Ok(true)
    }
}

/// Actions that play it follow its name. With none, it is deleted.
pub fn rename(owner: String, old: String, new: Option<String>) -> Edit {
    Edit::new(if new.is_some() { "Rename animation" } else { "Delete animation" }, move |draft| {
        let animations = &mut draft.element(&owner)?.animations;
        if let Some(name) = new.as_ref().filter(|name| name.is_empty() || animations.contains_key(*name)) {
            return Err(format!("The name {name:?} is taken"));
        }
        let animation = animations.remove(&old).unwrap_or_default();
        animations.extend(new.clone().map(|name| (name, animation)));
        let (tree, played) = (draft.state.screen.clone().unwrap_or_default(), Action::Play(old.clone()));
        let root = trees::folder_mut(&mut draft.state.project, &tree).get_mut(trees::title(&tree));
        if let Some(root) =
            root.filter(|root| root.descendants().all(|other| !other.animations.contains_key(&old)))
        {
            change_where(
                root,
                &|element| element.on.values().flatten().any(|action| *action == played),
                &mut |element| {
                    for actions in element.on.values_mut() {
                        actions.retain_mut(|action| {
                            *action != played
                                || new.clone().map(|name| *action = Action::Play(name)).is_some()
                        });
                    }
                    element.on.retain(|_, actions| !actions.is_empty());
                },
            );
        }
        Ok(())
    })
}
