//! Changes to many keys of an animation at once: moving, stretching, staggering, copying and pasting.

use quoin_formats::{Animation, Keyframe, Track, internal::paths_overlap, make};
use serde::{Deserialize, Serialize};

/// The latest time that a key can have, in seconds.
pub const LATEST: f32 = 3600.0;

/// A key, by what stays the same while others come and go.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct KeyId {
    /// Its track's element, as the track names that.
    pub element: Option<String>,
    /// Its track's property.
    pub property: String,
    /// Its time.
    pub milliseconds: u32,
}

/// Some keys of one animation.
pub type Keys = std::collections::BTreeSet<KeyId>;

fn milliseconds(seconds: f32) -> u32 {
    (seconds.clamp(0.0, LATEST) * 1000.0).round() as u32
}

impl KeyId {
    /// That of a key of a track.
    pub fn of(track: &Track, key: &Keyframe) -> Self {
        Self {
            element: track.element.clone(),
            property: track.property.clone(),
            milliseconds: milliseconds(key.at),
        }
    }

    /// Its time.
    pub fn seconds(&self) -> f32 {
        self.milliseconds as f32 / 1000.0
    }
}

/// Every key, with its track.
pub fn all(animation: &Animation) -> impl Iterator<Item = (&Track, &Keyframe)> {
    animation.tracks.iter().flat_map(|track| track.keys.iter().map(move |key| (track, key)))
}

/// The times of the first and the last of some keys.
pub fn span(keys: &Keys) -> Option<[f32; 2]> {
    let times = || keys.iter().map(KeyId::seconds);
    Some([times().reduce(f32::min)?, times().reduce(f32::max)?])
}

/// Lets `change` at each of some keys. It must leave their times alone.
pub fn change(animation: &mut Animation, keys: &Keys, mut change: impl FnMut(&mut Keyframe)) {
    for track in &mut animation.tracks {
        for index in 0..track.keys.len() {
            if keys.contains(&KeyId::of(track, &track.keys[index])) {
                change(&mut track.keys[index]);
            }
        }
    }
}

/// Removes some keys of a track, and returns them.
fn take(track: &mut Track, keys: &Keys) -> Vec<Keyframe> {
    let (taken, kept) =
        std::mem::take(&mut track.keys).into_iter().partition(|key| keys.contains(&KeyId::of(track, key)));
    track.keys = kept;
    taken
}

/// Deletes some keys.
pub fn delete(animation: &mut Animation, keys: &Keys) {
    animation.tracks.iter_mut().for_each(|track| _ = take(track, keys));
}

/// Puts a key into a track, in place of any at that time.
fn put(track: &mut Track, key: Keyframe, seconds: f32) -> KeyId {
    let key = make!(Keyframe { at: milliseconds(seconds) as f32 / 1000.0, ..key });
    let id = KeyId::of(track, &key);
    track.keys.retain(|other| milliseconds(other.at) != id.milliseconds);
    let index = track.keys.partition_point(|other| other.at < key.at);
    track.keys.insert(index, key);
    id
}

/// Gives some keys other times, and returns what they are called afterwards.
pub fn retime(animation: &mut Animation, keys: &Keys, time_of: impl Fn(&KeyId) -> f32) -> Keys {
    let mut moved = Keys::new();
    for track in &mut animation.tracks {
        for key in take(track, keys) {
            let seconds = time_of(&KeyId::of(track, &key));
            moved.insert(put(track, key, seconds));
        }
    }
    moved
}

/// Moves keys together, no further than to the start.
pub fn shift(animation: &mut Animation, keys: &Keys, seconds: f32) -> Keys {
    let [first, last] = span(keys).unwrap_or_default();
    retime(animation, keys, |key| key.seconds() + seconds.clamp(-first, LATEST - last))
}

/// Spreads keys over another span of time, in their proportions. No two of them come to the same time.
pub fn stretch(animation: &mut Animation, keys: &Keys, [start, end]: [f32; 2]) -> Keys {
    let [first, last] = span(keys).unwrap_or_default();
    let mut times: Vec<_> = keys.iter().map(|key| key.milliseconds).collect();
    times.sort_unstable();
    times.dedup();
    let Some(closest) = times.windows(2).map(|pair| pair[1] - pair[0]).min() else { return keys.clone() };
    let factor = ((end - start) / (last - first)).max(1.0 / closest as f32);
    retime(animation, keys, |key| start + (key.seconds() - first) * factor)
}

/// Has the keys of each element start so long after those of the element before, in the order of the tracks.
/// Keys of one element alone go track by track.
pub fn stagger(animation: &mut Animation, keys: &Keys, seconds: f32) -> Keys {
    let is_one_element =
        keys.iter().all(|key| Some(&key.element) == keys.first().map(|first| &first.element));
    let group_of = |key: &KeyId| (key.element.clone(), is_one_element.then(|| key.property.clone()));
    // Each group with the time of its first key.
    let mut groups: Vec<(_, f32)> = Vec::new();
    for key in all(animation).map(|(track, key)| KeyId::of(track, key)).filter(|key| keys.contains(key)) {
        match groups.iter_mut().find(|(group, _)| *group == group_of(&key)) {
            Some((_, start)) => *start = start.min(key.seconds()),
            None => groups.push((group_of(&key), key.seconds())),
        }
    }
    let [first, _] = span(keys).unwrap_or_default();
    retime(animation, keys, |key| {
        let index = groups.iter().position(|(group, _)| *group == group_of(key)).unwrap_or(0);
        key.seconds() - groups[index].1 + first + seconds * index as f32
    })
}

/// Keys as the clipboard holds them. Each track names its element, and the first key is at 0.
#[derive(Serialize, Deserialize)]
pub struct KeyClipping {
    quoin_keys: Vec<Track>,
}

impl KeyClipping {
    /// Tracks for elements with these ids.
    pub(crate) fn new(tracks: Vec<Track>) -> Self {
        Self { quoin_keys: tracks }
    }

    /// Some keys of an animation that `owner` holds.
    pub fn of(animation: &Animation, owner: &str, keys: &Keys) -> Self {
        let [first, _] = span(keys).unwrap_or_default();
        let mut tracks = animation.tracks.clone();
        for track in &mut tracks {
            track.keys = take(track, keys);
            track.keys.iter_mut().for_each(|key| key.at -= first);
            track.element.get_or_insert_with(|| owner.to_owned());
        }
        tracks.retain(|track| !track.keys.is_empty());
        Self::new(tracks)
    }

    /// The text for the clipboard.
    pub fn spelled(&self) -> String {
        serde_json::to_string(self).expect("tracks have only string keys")
    }

    /// Reads the clipboard, if that holds keys.
    pub fn read(text: &str) -> Option<Self> {
        serde_json::from_str(text).ok()
    }

    /// The ids of the elements that the keys came from, in order.
    pub fn sources(&self) -> Vec<String> {
        let mut sources = Vec::new();
        for id in self.quoin_keys.iter().filter_map(|track| track.element.clone()) {
            if !sources.contains(&id) {
                sources.push(id);
            }
        }
        sources
    }

    /// Puts the keys into an animation that `owner` holds, from a time on, and returns them. Each of `targets` gets
    /// those of one source, in turn.
    pub fn paste(&self, animation: &mut Animation, owner: &str, targets: &[String], seconds: f32) -> Keys {
        let mut pasted = Keys::new();
        for (target, source) in targets.iter().zip(self.sources().iter().cycle()) {
            let element = (target != owner).then(|| target.clone());
            for copied in self.quoin_keys.iter().filter(|track| track.element.as_ref() == Some(source)) {
                let is_it = |track: &Track| track.element == element && track.property == copied.property;
                // Two tracks cannot share a property, as those of `fill` and `fill.from` would.
                let tracks = &mut animation.tracks;
                tracks.retain(|track| {
                    is_it(track)
                        || track.element != element
                        || !paths_overlap(&track.property, &copied.property)
                });
                let index = tracks.iter().position(is_it).unwrap_or(tracks.len());
                if index == tracks.len() {
                    tracks.push(make!(Track {
                        element: element.clone(),
                        keys: Vec::new(),
                        ..copied.clone()
                    }));
                }
                pasted.extend(
                    copied.keys.iter().map(|key| put(&mut tracks[index], key.clone(), seconds + key.at)),
                );
            }
        }
        pasted
    }
}
