//! Keyframe animations, and the changes that states make to an element over time.
//!
//! Each track moves one override. Nothing here searches for the tracks of a property: whoever takes a property over
//! removes the override, and the track stops when it finds that gone.

use quoin_formats::{
    Animation, Clock, Easing, Repeat, Transition,
    internal::{PropertyError, PropertyPath, PropertyValue, no_such},
};
use serde_json::Value;
use smallvec::{SmallVec, smallvec};

use super::track::{Ending, InPixels, Key, PlannedTrack, Track, seen_value};
use crate::{
    content::Content,
    event::Event,
    handle::{ElementId, NodeId},
    problem::AnimationError,
    tree::{Override, Source, Tree},
};

/// The two clocks, and all that moves with them.
#[derive(Default)]
pub(crate) struct Animations {
    pub seconds: f64,
    pub game_seconds: f64,
    /// Seconds of the game's clock for each of the UI's; 1 if absent.
    pub game_speed: Option<f32>,
    /// In the order of their serial numbers.
    running: Vec<Running>,
    last_serial: u64,
    /// The elements that are between two looks.
    pub blending: Vec<ElementId>,
    pub exits: Vec<Exit>,
    /// The tracks of the moment that a tool shows.
    held: Vec<(ElementId, u64)>,
}

/// The seconds by which each clock has just moved.
#[derive(Clone, Copy)]
pub(crate) struct Steps {
    pub ui: f32,
    pub game: f32,
}

impl Steps {
    pub(crate) fn on(self, clock: Clock) -> f32 {
        if clock == Clock::Game { self.game } else { self.ui }
    }
}

/// An element that is leaving. Whatever is animated inside it meanwhile is waited for, and then undone.
pub(crate) struct Exit {
    pub element: ElementId,
    /// Whether it has been removed or closed, and not only hidden.
    pub is_for_good: bool,
    /// The serial numbers of those animations, and their tracks.
    pub animations: Vec<u64>,
    pub tracks: Vec<(ElementId, u64)>,
}

/// Most animations have one track with two keys. Those lie in the list of animations, which each frame reads in order.
type Tracks = SmallVec<[Track; 1]>;

struct Running {
    serial: u64,
    owner: ElementId,
    /// None for a change of state, an entrance or an exit.
    name: Option<Box<str>>,
    clock: Clock,
    started: f64,
    length: f32,
    repeat: Repeat,
    tracks: Tracks,
    is_stopped: bool,
}

impl Running {
    /// Seconds from the first key, and whether the last has been passed for good.
    #[inline]
    fn time_at(&self, seconds: f64) -> (f32, bool) {
        let elapsed = seconds - self.started;
        let length = f64::from(self.length);
        // `%` is several times slower.
        let within = |period: f64| elapsed - period * ((elapsed / period) as i64) as f64;
        match self.repeat {
            Repeat::Loop if length > 0.0 => (within(length) as f32, false),
            Repeat::Alternate if length > 0.0 => {
                ((length - (within(2.0 * length) - length).abs()) as f32, false)
            }
            _ => (elapsed as f32, elapsed >= length),
        }
    }

    /// Whether it still moves something, or has its end to report.
    fn is_alive(&self, tree: &Tree) -> bool {
        let has_override = |track: &Track| match tree.resolve(track.element) {
            Some(node) => tree.overrides(node).iter().any(|over| over.track == track.serial),
            None => tree.resolve(self.owner).is_some(),
        };
        !self.is_stopped && (self.tracks.is_empty() || self.tracks.iter().any(has_override))
    }

    /// Ends each track as `ending` says of it.
    fn end(&mut self, tree: &mut Tree, ending: impl Fn(&Track) -> Ending) {
        for track in &self.tracks {
            let Some(node) = tree.resolve(track.element) else { continue };
            match ending(track) {
                Ending::Hold => {}
                Ending::Commit => tree.commit_overrides(node, |over| over.track == track.serial),
                Ending::Release => tree.release_overrides(node, |over| over.track == track.serial),
            }
        }
        self.is_stopped = true;
    }
}

impl Animations {
    pub(crate) fn is_moving(&self, tree: &Tree) -> bool {
        let moves = |running: &Running| self.runs(running.clock) && running.is_alive(tree);
        !self.blending.is_empty() || !self.exits.is_empty() || self.running.iter().any(moves)
    }

    pub(crate) fn runs(&self, clock: Clock) -> bool {
        clock != Clock::Game || self.game_speed != Some(0.0)
    }

    pub(crate) fn time_on(&self, clock: Clock) -> f64 {
        if clock == Clock::Game { self.game_seconds } else { self.seconds }
    }

    /// The time on a node's clock.
    #[inline]
    pub(crate) fn time_for(&self, tree: &Tree, node: NodeId) -> f64 {
        if self.game_seconds == self.seconds { self.seconds } else { self.time_on(tree.clock_of(node)) }
    }

    /// Whether an exit has an animation that will end, and has not yet.
    pub(crate) fn is_playing_out(&self, tree: &Tree, exit: &Exit) -> bool {
        let mut own =
            exit.animations.iter().filter_map(|serial| Some(&self.running[self.position(*serial)?]));
        own.any(|running| running.repeat == Repeat::Once && running.length > 0.0 && running.is_alive(tree))
    }

    fn next_serial(&mut self) -> u64 {
        self.last_serial += 1;
        self.last_serial
    }

    fn position(&self, serial: u64) -> Option<usize> {
        self.running.binary_search_by_key(&serial, |running| running.serial).ok()
    }

    /// Returns its serial number.
    fn add(
        &mut self,
        tree: &Tree,
        owner: NodeId,
        name: Option<&str>,
        timing: (f32, Repeat),
        tracks: Tracks,
    ) -> u64 {
        // `advance` clears out those that have stopped, but a game may never call it.
        if self.running.len() == self.running.capacity() {
            self.running.retain(|running| running.is_alive(tree));
            self.running.reserve(self.running.len());
        }
        let serial = self.next_serial();
        // A change of state answers the player, also while the game is paused.
        let clock = if name.is_some() { tree.clock_of(owner) } else { Clock::Ui };
        self.running.push(Running {
            serial,
            clock,
            owner: tree.handle(owner),
            name: name.map(Box::from),
            started: self.time_on(clock),
            length: timing.0,
            repeat: timing.1,
            tracks,
            is_stopped: false,
        });
        serial
    }
}

/// Moves every track to the present time.
pub(crate) fn run(
    tree: &mut Tree,
    animations: &mut Animations,
    reduces_motion: bool,
    in_pixels: &mut InPixels<'_>,
    events: &mut Vec<Event>,
) {
    let (ui_seconds, game_seconds) = (animations.seconds, animations.game_seconds);
    animations.running.retain_mut(|running| {
        if running.is_stopped {
            return false;
        }
        if tree.resolve(running.owner).is_none() {
            running.end(tree, |_| Ending::Release);
            return false;
        }
        let (time, is_over) =
            running.time_at(if running.clock == Clock::Game { game_seconds } else { ui_seconds });
        let mut is_alive = running.tracks.is_empty();
        for track in &running.tracks {
            is_alive |= match tree.resolve(track.element) {
                Some(node) => {
                    let time = if reduces_motion { track.time_at_rest(time, running.repeat) } else { time };
                    let value = match track.length_axis {
                        Some(axis) => {
                            track.length_at(time, |length| in_pixels(tree, node, axis.into(), length))
                        }
                        None => track.value_at(time),
                    };
                    tree.move_override(node, track.serial, value)
                }
                None => true,
            };
        }
        if is_alive && is_over {
            running.end(tree, |track| track.ending);
            if let Some((name, owner)) = running.name.take().zip(tree.resolve(running.owner)) {
                events.push(Event::AnimationEnded {
                    element: running.owner,
                    name: name.into(),
                    source: tree.source(owner),
                });
            }
        }
        is_alive && !is_over
    });
}

/// The element that holds the animation of a name: this one, its nearest ancestor, or else any of its screen.
pub(crate) fn find_owner(tree: &Tree, node: NodeId, name: &str) -> Result<NodeId, AnimationError> {
    let screen = || tree.below(tree.root_of(node));
    let holds = |other: &NodeId| tree[*other].element.animations.contains_key(name);
    tree.lineage(node).find(holds).or_else(|| screen().find(holds)).ok_or_else(|| {
        let known = screen().flat_map(|other| tree[other].element.animations.keys());
        AnimationError::Unknown(no_such("animation", name, known.map(String::as_str)))
    })
}

fn plan(
    tree: &Tree,
    content: &Content,
    owner: NodeId,
    animation: &str,
    track: &quoin_formats::Track,
) -> Result<PlannedTrack, AnimationError> {
    let node = match &track.element {
        Some(id) => tree
            .referred(owner, id)
            .ok_or_else(|| AnimationError::NoElement { animation: animation.into(), id: id.clone() })?,
        None => owner,
    };
    let keys = track.keys.iter().map(|key| Key { at: key.at, value: key.value.as_ref(), easing: key.easing });
    PlannedTrack::new(tree, content, node, &track.property, keys).map_err(|error| AnimationError::Track {
        animation: animation.into(),
        property: track.property.clone(),
        error,
    })
}

/// What would keep each of a node's own animations from playing.
pub(crate) fn check<'a>(
    tree: &'a Tree,
    content: &'a Content,
    owner: NodeId,
) -> impl Iterator<Item = AnimationError> + 'a {
    tree[owner].element.animations.iter().flat_map(move |(name, animation)| {
        animation.tracks.iter().filter_map(move |track| plan(tree, content, owner, name, track).err())
    })
}

/// Starts an animation from its first key. It takes over each property that another animation was moving.
pub(crate) fn play(
    tree: &mut Tree,
    animations: &mut Animations,
    content: &Content,
    node: NodeId,
    name: &str,
) -> Result<(), AnimationError> {
    let owner = find_owner(tree, node, name)?;
    let animations_of_owner = tree[owner].element.animations.clone();
    start(tree, animations, content, owner, (Some(name), &animations_of_owner[name]))
}

/// The same for any animation. One with no name reports no end.
pub(crate) fn start(
    tree: &mut Tree,
    animations: &mut Animations,
    content: &Content,
    owner: NodeId,
    (name, animation): (Option<&str>, &Animation),
) -> Result<(), AnimationError> {
    let with_keys = animation.tracks.iter().filter(|track| !track.keys.is_empty());
    let planned: Vec<_> = with_keys
        .map(|track| plan(tree, content, owner, name.unwrap_or_default(), track))
        .collect::<Result<_, _>>()?;
    let length = planned.iter().map(PlannedTrack::length).fold(0.0, f32::max);
    let mut tracks = Tracks::with_capacity(planned.len());
    let mut exits = Vec::new();
    for track in planned {
        let (node, serial) = (track.node, animations.next_serial());
        let lies_in = |exit: &Exit| tree.resolve(exit.element).is_some_and(|top| tree.is_within(node, top));
        let exit = animations.exits.iter().rposition(lies_in);
        if let Some(exit) = exit {
            animations.exits[exit].tracks.push((tree.handle(node), serial));
            exits.push(exit);
        }
        tracks.extend(take_over(tree, content, track, serial, exit.is_some()));
    }
    if let Some(name) = name {
        // Tracks that it had before and has now were taken over above.
        stop_own(tree, animations, owner, name);
    }
    let serial = animations.add(tree, owner, name, (length, animation.repeat), tracks);
    for exit in exits {
        animations.exits[exit].animations.push(serial);
    }
    let playing = &mut tree[owner].state_mut().playing;
    playing.retain(|other| animations.position(*other).is_some());
    playing.push(serial);
    Ok(())
}

/// Lets go of the moment that a tool showed, and starts an animation as if it had run for some seconds. What it
/// moves is never kept, so the next moment costs only its tracks. [`run`] has to follow, and ends it.
pub(crate) fn seek(
    tree: &mut Tree,
    animations: &mut Animations,
    content: &Content,
    moment: Option<(NodeId, &Animation, f32)>,
) {
    for (element, serial) in std::mem::take(&mut animations.held) {
        if let Some(node) = tree.resolve(element) {
            tree.release_overrides(node, |over| over.track == serial);
        }
    }
    let Some((owner, animation, seconds)) = moment else { return };
    let mut tracks = Tracks::new();
    for track in animation.tracks.iter().filter(|track| !track.keys.is_empty()) {
        // One that cannot be played is among the problems.
        let Ok(planned) = plan(tree, content, owner, "", track) else { continue };
        let (node, serial) = (planned.node, animations.next_serial());
        animations.held.push((tree.handle(node), serial));
        let now = seen_value(tree, content, node, tree[node].element.whole(), &planned.path);
        let holder = (Source::ReturningAnimation, serial, Ending::Hold);
        tracks.extend(planned.start(tree, content, holder, [now.clone(), now]));
    }
    animations.add(tree, owner, None, (0.0, Repeat::Once), tracks);
    if let Some(running) = animations.running.last_mut() {
        running.started -= f64::from(seconds);
    }
}

fn take_over(
    tree: &mut Tree,
    content: &Content,
    track: PlannedTrack,
    serial: u64,
    is_exit: bool,
) -> Option<Track> {
    let node = track.node;
    let reads_start = track.keys.iter().any(|key| key.value.is_none());
    let now = |tree: &Tree| match reads_start {
        true => seen_value(tree, content, node, tree[node].element.whole(), &track.path),
        false => PropertyValue::Unset,
    };
    let from = now(tree);
    // A pulse that is started again halfway still comes back to where the first began. And an entrance that an exit
    // cuts short leaves nothing behind.
    tree.release_overrides(node, |over| {
        let lets_go =
            over.source == Source::ReturningAnimation || (is_exit && over.source == Source::Animation);
        lets_go && over.path.overlaps(&track.path)
    });
    tree.commit_overrides(node, |over| over.source == Source::Animation && over.path.overlaps(&track.path));
    let to = now(tree);
    let returns = track.keys.len() > 1 && track.keys.last().is_some_and(|key| key.value.is_none());
    let (source, ending) = if returns {
        (Source::ReturningAnimation, Ending::Release)
    } else if is_exit {
        (Source::ReturningAnimation, Ending::Hold)
    } else {
        (Source::Animation, Ending::Commit)
    };
    track.start(tree, content, (source, serial, ending), [from, to])
}

/// Stops where they are the animations of a name that a node, its ancestors or its descendants hold.
pub(crate) fn stop(tree: &mut Tree, animations: &mut Animations, node: NodeId, name: &str) {
    let plays = |owner: &NodeId| tree[*owner].state.as_ref().is_some_and(|state| !state.playing.is_empty());
    let owners: Vec<_> = tree.lineage(node).skip(1).chain(tree.below(node)).filter(plays).collect();
    for owner in owners {
        stop_own(tree, animations, owner, name);
    }
}

fn stop_own(tree: &mut Tree, animations: &mut Animations, owner: NodeId, name: &str) {
    for serial in tree[owner].state_mut().playing.clone() {
        if let Some(index) = animations.position(serial)
            && animations.running[index].name.as_deref() == Some(name)
        {
            animations.running[index].end(tree, |_| Ending::Commit);
        }
    }
}

/// Has a state take a property to a value, at once if there is no transition.
pub(super) fn enter_state(
    tree: &mut Tree,
    animations: &mut Animations,
    content: &Content,
    node: NodeId,
    (property, value): (&str, &Value),
    transition: Option<&Transition>,
) -> Result<(), PropertyError> {
    let Some(transition) = transition else {
        let path = PropertyPath::parse(property)?;
        let value = path.value_from_json(value);
        return tree.put_override(node, Override::new(path, Source::State, value));
    };
    let track = PlannedTrack::new(
        tree,
        content,
        node,
        property,
        transition_keys(transition, Some(value)).into_iter(),
    )?;
    start_transition(tree, animations, content, track, Ending::Hold, PropertyValue::Unset);
    Ok(())
}

/// Has a state let go of a property, once that has gone back to what lies beneath.
pub(super) fn leave_state(
    tree: &mut Tree,
    animations: &mut Animations,
    content: &Content,
    node: NodeId,
    path: PropertyPath,
    transition: &Transition,
) {
    let uncovered = tree.element_without(node, |over| over.source == Source::State && over.path == path);
    let to = seen_value(tree, content, node, &uncovered, &path);
    let track = PlannedTrack { node, path, keys: transition_keys(transition, None).into() };
    start_transition(tree, animations, content, track, Ending::Release, to);
}

fn transition_keys<V>(transition: &Transition, to: Option<V>) -> [Key<Option<V>>; 2] {
    [
        Key { at: 0.0, value: None, easing: Easing::Linear },
        Key { at: transition.seconds, value: to, easing: transition.easing },
    ]
}

/// `to` is the value of a last key that has none.
fn start_transition(
    tree: &mut Tree,
    animations: &mut Animations,
    content: &Content,
    track: PlannedTrack,
    ending: Ending,
    to: PropertyValue,
) {
    let node = track.node;
    let length = track.length();
    let from = seen_value(tree, content, node, tree[node].element.whole(), &track.path);
    let serial = animations.next_serial();
    if let Some(track) = track.start(tree, content, (Source::State, serial, ending), [from, to]) {
        animations.add(tree, node, None, (length, Repeat::Once), smallvec![track]);
    }
}
