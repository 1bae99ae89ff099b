//! Keyframe animations, and the changes that states make to an element over time.

use quoin_formats::{Color, Easing, Effects, Element, Repeat, Transition, no_such, paths_overlap};
use serde::Deserialize;
use serde_json::Value;

use crate::{ElementId, Error, Event, TextLook, Ui, tree::NodeId};

pub(crate) struct Running {
    owner: ElementId,
    /// None for a change of state.
    name: Option<String>,
    started: f64,
    length: f32,
    repeat: Repeat,
    tracks: Vec<Track>,
}

pub(crate) struct Track {
    element: ElementId,
    property: String,
    /// Each key's time and value, and the pace on the way to it. There is at least one.
    keys: Vec<(f32, Value, Easing)>,
    /// On a track of the font's size: the effects, and the size that they were made for. They grow with the text,
    /// so that one field serves every size.
    effects: Option<(Effects, f32)>,
}

impl Track {
    fn at(&self, time: f32) -> Value {
        let next = self.keys.partition_point(|key| key.0 <= time);
        match (&self.keys[next.saturating_sub(1)], self.keys.get(next).filter(|_| next > 0)) {
            ((start, from, _), Some((end, to, easing))) => {
                between(from, to, easing.at((time - start) / (end - start)))
            }
            ((_, value, _), None) => value.clone(),
        }
    }
}

/// Numbers and colours blend, also inside lists and objects. Other values wait for their key.
fn between(from: &Value, to: &Value, share: f32) -> Value {
    match (from, to) {
        (Value::Number(_), Value::Array(items)) => items.iter().map(|to| between(from, to, share)).collect(),
        (Value::Array(items), Value::Number(_)) => {
            items.iter().map(|from| between(from, to, share)).collect()
        }
        (Value::Array(from), Value::Array(to)) if from.len() == to.len() => {
            from.iter().zip(to).map(|(from, to)| between(from, to, share)).collect()
        }
        (Value::Object(from), Value::Object(to)) => to
            .iter()
            .map(|(name, to)| (name.clone(), between(from.get(name).unwrap_or(to), to, share)))
            .collect(),
        _ if from == to => to.clone(),
        _ if let Some((from, to)) = from.as_f64().zip(to.as_f64()) => {
            (from + (to - from) * f64::from(share)).into()
        }
        _ if let (Ok(from), Ok(to)) = (Color::deserialize(from), Color::deserialize(to)) => {
            from.mixed(to, share).to_string().into()
        }
        _ => from.clone(),
    }
}

impl Ui {
    /// Plays the animation of this name that an element holds, or else its nearest ancestor, or else any element of its
    /// screen. It takes over each property that another was moving, from the value that this has reached.
    pub fn play(&mut self, element: ElementId, name: &str) -> Result<(), Error> {
        let node = self.node(element)?;
        let around = || {
            self.tree
                .lineage(node)
                .chain(self.tree.below(self.tree.layers[usize::from(self.tree[node].layer)].root))
        };
        let owner = around().find(|node| self.tree[*node].element.animations.contains_key(name)).ok_or_else(
            || {
                Error::Invalid(no_such(
                    "animation",
                    name,
                    around().flat_map(|node| self.tree[node].element.animations.keys()).map(String::as_str),
                ))
            },
        )?;
        let animation = &self.tree[owner].element.animations[name];
        let track = |track: &quoin_formats::Track| {
            let target = match &track.element {
                Some(id) => self
                    .tree
                    .referred(owner, id)
                    .ok_or_else(|| format!("there is no element with the id {id:?}"))?,
                None => owner,
            };
            self.track_of(target, track)
        };
        let tracks: Result<Vec<_>, _> =
            animation.tracks.iter().filter(|track| !track.keys.is_empty()).map(track).collect();
        let tracks = tracks.map_err(|cause| Error::Invalid(format!("animation {name:?}: {cause}")))?;
        let (owner, repeat) = (self.tree.handle(owner), animation.repeat);
        self.stop(owner, name);
        self.start(owner, Some(name.to_owned()), repeat, tracks);
        Ok(())
    }

    /// Stops an animation of an element's screen where it is. With several of this name, only those around the element or inside it stop.
    pub fn stop(&mut self, element: ElementId, name: &str) {
        let tree = &self.tree;
        self.motions.retain(|running| {
            let pair = tree.resolve(running.owner).zip(tree.resolve(element));
            running.name.as_deref() != Some(name)
                || !pair
                    .is_some_and(|(owner, node)| tree.is_within(node, owner) || tree.is_within(owner, node))
        });
    }

    /// Takes a property to a value, at once if there is no transition.
    pub(crate) fn tween(
        &mut self,
        node: NodeId,
        property: &str,
        to: Value,
        transition: Option<&Transition>,
    ) -> Result<(), String> {
        let handle = self.tree.handle(node);
        let Some(transition) = transition else {
            self.stop_track(handle, property);
            return self.write(node, property, &to);
        };
        let track = self.track(
            node,
            property,
            [(0.0, None, Easing::Linear), (transition.seconds, Some(to), transition.easing)].into_iter(),
        )?;
        self.start(handle, None, Repeat::Once, vec![track]);
        Ok(())
    }

    pub(crate) fn stop_track(&mut self, element: ElementId, property: &str) {
        self.motions.retain_mut(|running| {
            let count = running.tracks.len();
            running
                .tracks
                .retain(|track| track.element != element || !paths_overlap(&track.property, property));
            count == 0 || !running.tracks.is_empty()
        });
    }

    pub(crate) fn track_of(&self, node: NodeId, track: &quoin_formats::Track) -> Result<Track, String> {
        self.track(
            node,
            &track.property,
            track.keys.iter().map(|key| (key.at, key.value.clone(), key.easing)),
        )
    }

    fn track(
        &self,
        node: NodeId,
        property: &str,
        keys: impl Iterator<Item = (f32, Option<Value>, Easing)>,
    ) -> Result<Track, String> {
        let own = &self.tree[node];
        let mut trial = Element::clone(&own.element);
        let text = (property == "font.size")
            .then(|| TextLook::of(&self.dressed.manifest, &own.element, own.label()));
        let now = text.map_or(trial.get(property), |look| Ok(look.size.into()))?;
        let mut key = |(at, value, easing): (f32, Option<Value>, Easing)| {
            let mut value = value.unwrap_or_else(|| now.clone());
            self.project.manifest.tokens_in(self.theme()).substitute_for(property, &mut value)?;
            trial.set(property, &value).map(|()| (at, value, easing))
        };
        let mut keys: Vec<_> =
            keys.map(&mut key).collect::<Result<_, _>>().map_err(|cause| format!("{property}: {cause}"))?;
        keys.sort_by(|a, b| a.0.total_cmp(&b.0));
        let effects = text.and_then(|look| Some((look.effects?.clone(), look.size)));
        Ok(Track { element: self.tree.handle(node), property: property.to_owned(), keys, effects })
    }

    fn start(&mut self, owner: ElementId, name: Option<String>, repeat: Repeat, tracks: Vec<Track>) {
        for track in &tracks {
            self.stop_track(track.element, &track.property);
            self.show_track(track, 0.0);
        }
        let length = tracks.iter().flat_map(|track| &track.keys).map(|key| key.0).fold(0.0, f32::max);
        self.motions.push(Running { owner, name, started: self.seconds, length, repeat, tracks });
    }

    pub(crate) fn step_motions(&mut self) {
        let mut motions = std::mem::take(&mut self.motions);
        motions.retain(|running| {
            let (elapsed, length) = (self.seconds - running.started, f64::from(running.length));
            let time = match running.repeat {
                Repeat::Loop if length > 0.0 => elapsed % length,
                Repeat::Alternate if length > 0.0 => length - (elapsed % (2.0 * length) - length).abs(),
                _ => elapsed,
            };
            running.tracks.iter().for_each(|track| self.show_track(track, time as f32));
            let (is_over, exists) = (
                time >= length && (running.repeat == Repeat::Once || length == 0.0),
                self.tree.resolve(running.owner).is_some(),
            );
            if let Some(name) = running.name.clone().filter(|_| is_over && exists) {
                self.events.push(Event::AnimationEnded { element: running.owner, name });
            }
            exists && !is_over
        });
        self.motions = motions;
    }

    fn show_track(&mut self, track: &Track, time: f32) {
        let Some(node) = self.tree.resolve(track.element) else { return };
        let mut value = track.at(time);
        match (track.property.as_str(), value.as_f64()) {
            ("opacity", Some(opacity)) => value = opacity.clamp(0.0, 1.0).into(),
            ("z" | "max_lines", Some(count)) => value = (count.round() as i64).into(),
            _ => {}
        }
        // The keys were tried at the start. Between them, an easing that overshoots may pass what the property takes.
        if self.write(node, &track.property, &value).is_ok()
            && let Some(((effects, size), now)) = track.effects.as_ref().zip(value.as_f64())
        {
            std::sync::Arc::make_mut(&mut self.tree[node].element).font.effects =
                Some(Box::new(effects.scaled(now as f32 / size)));
        }
    }
}
