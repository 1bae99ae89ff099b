//! Ready-made keys for common entrances, exits and accents.

use quoin_formats::{Animation, Easing, Element, Keyframe, Repeat, Track, Trigger, make};
use serde_json::{Value, json};

use crate::{
    Document, Edit, Playhead, animations,
    difference::tidied,
    keys::{KeyClipping, Keys},
    unused_name,
};

/// Pixels that an element slides.
const SLIDE: f32 = 80.0;

/// When a preset plays, unless it joins an animation that is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    /// When its element is shown.
    Entrance,
    /// When that is hidden.
    Exit,
    /// All the time that it shows.
    Loop,
    /// When an action plays it.
    Accent,
}

/// How an element differs from its design at one key.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Pose {
    opacity: f32,
    scale: f32,
    shift: [f32; 2],
}

const REST: Pose = Pose { opacity: 1.0, scale: 1.0, shift: [0.0; 2] };
const GONE: Pose = Pose { opacity: 0.0, ..REST };

const fn shifted(x: f32, y: f32) -> Pose {
    Pose { shift: [x, y], ..REST }
}

const fn away(x: f32, y: f32) -> Pose {
    Pose { shift: [x, y], ..GONE }
}

/// Keys that suit any element.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Preset {
    /// What the menu calls it.
    pub title: &'static str,
    /// When it plays.
    pub occasion: Occasion,
    seconds: f32,
    easing: Easing,
    /// At even times.
    poses: &'static [Pose],
}

const fn preset(
    title: &'static str,
    occasion: Occasion,
    seconds: f32,
    easing: Easing,
    poses: &'static [Pose],
) -> Preset {
    Preset { title, occasion, seconds, easing, poses }
}

/// In the order of the menu.
#[rustfmt::skip]
pub const PRESETS: &[Preset] = {
    use {Easing::*, Occasion::*};
    &[
        preset("Fade in", Entrance, 0.3, Out, &[GONE, REST]),
        preset("Pop in", Entrance, 0.35, Back, &[Pose { scale: 0.6, ..GONE }, REST]),
        preset("Slam in", Entrance, 0.25, In, &[Pose { scale: 2.0, ..GONE }, REST]),
        preset("Drop in", Entrance, 0.6, Bounce, &[away(0.0, -2.0 * SLIDE), REST]),
        preset("Slide in from the left", Entrance, 0.35, Out, &[away(-SLIDE, 0.0), REST]),
        preset("Slide in from the right", Entrance, 0.35, Out, &[away(SLIDE, 0.0), REST]),
        preset("Slide in from the top", Entrance, 0.35, Out, &[away(0.0, -SLIDE), REST]),
        preset("Slide in from the bottom", Entrance, 0.35, Out, &[away(0.0, SLIDE), REST]),
        preset("Fade out", Exit, 0.25, In, &[REST, GONE]),
        preset("Pop out", Exit, 0.2, In, &[REST, Pose { scale: 0.6, ..GONE }]),
        preset("Slide out to the left", Exit, 0.25, In, &[REST, away(-SLIDE, 0.0)]),
        preset("Slide out to the right", Exit, 0.25, In, &[REST, away(SLIDE, 0.0)]),
        preset("Slide out to the top", Exit, 0.25, In, &[REST, away(0.0, -SLIDE)]),
        preset("Slide out to the bottom", Exit, 0.25, In, &[REST, away(0.0, SLIDE)]),
        preset("Pulse", Loop, 1.2, InOut, &[REST, Pose { scale: 1.08, ..REST }, REST]),
        preset("Float", Loop, 2.4, InOut, &[REST, shifted(0.0, -8.0), REST]),
        preset("Blink", Loop, 1.0, InOut, &[REST, Pose { opacity: 0.25, ..REST }, REST]),
        preset("Shake", Accent, 0.3, Linear, &[REST, shifted(-10.0, 0.0), shifted(8.0, 0.0), shifted(-5.0, 0.0), shifted(3.0, 0.0), REST]),
    ]
};

impl Preset {
    /// The tracks that take an element through its poses.
    fn tracks(&self, id: &str, element: &Element) -> Vec<Track> {
        let transform = &element.transform;
        type ValueIn<'a> = &'a dyn Fn(&Pose) -> Value;
        let values: [(&str, ValueIn<'_>); 3] = [
            ("opacity", &|pose| json!(element.opacity.unwrap_or(1.0) * pose.opacity)),
            ("transform.scale", &|pose| {
                json!(transform.scale.unwrap_or([1.0; 2]).map(|own| own * pose.scale))
            }),
            ("transform.translate", &|pose| {
                json!([0, 1].map(|axis| transform.translate[axis] + pose.shift[axis]))
            }),
        ];
        let changing =
            values.into_iter().filter(|(_, value)| self.poses.iter().any(|pose| value(pose) != value(&REST)));
        let track = |(property, value): (&str, ValueIn<'_>)| {
            // Opacity has nowhere to overshoot to.
            let is_springy = matches!(self.easing, Easing::Back | Easing::Bounce);
            let easing = if property == "opacity" && is_springy { Easing::Out } else { self.easing };
            let key = |(index, pose)| {
                let at = self.seconds * index as f32 / (self.poses.len() - 1) as f32;
                let easing = if index == 0 { Easing::Linear } else { easing };
                make!(Keyframe { at, value: Some(tidied(value(pose))), easing, ..Keyframe::default() })
            };
            let keys = self.poses.iter().enumerate().map(key).collect();
            make!(Track {
                element: Some(id.to_owned()),
                property: property.to_owned(),
                keys,
                ..Track::default()
            })
        };
        changing.map(track).collect()
    }

    /// The edit that gives the selection these keys from the playhead on, or else in a new animation that plays on its
    /// occasion. It comes with the moment to show, and the new keys.
    pub fn apply(&self, document: &Document) -> Option<(Edit, Playhead, Keys)> {
        let (outline, ids) = (document.outline(), document.selection());
        let open = document.playhead().map(|(playhead, _)| playhead.clone());
        let owner = if let [only] = ids { outline.owner(only) } else { outline.root() }?;
        let is_taken = |name: &str| {
            outline.root().is_some_and(|root| root.descendants().any(|own| own.animations.contains_key(name)))
        };
        let playhead = open.clone().unwrap_or_else(|| Playhead {
            owner: owner.id.clone(),
            animation: unused_name(
                &self.title.to_lowercase().split(' ').take(2).collect::<Vec<_>>().join("_"),
                is_taken,
            ),
            seconds: 0.0,
            records: false,
        });
        let tracks = ids.iter().filter_map(|id| Some(self.tracks(id, outline.element(id)?))).flatten();
        let clipping = KeyClipping::new(tracks.collect());
        let mut keys = Keys::new();
        let mut edit = animations::changed(document, &playhead, |animation: &mut Animation| {
            keys = clipping.paste(animation, &playhead.owner, &clipping.sources(), playhead.seconds);
            if open.is_none() && self.occasion == Occasion::Loop {
                animation.repeat = Repeat::Loop;
            }
        });
        let trigger = match self.occasion {
            Occasion::Entrance | Occasion::Loop => Some(Trigger::Show),
            Occasion::Exit => Some(Trigger::Hide),
            Occasion::Accent => None,
        };
        if open.is_none() {
            let (tree, element, name) =
                (document.scope().tree, playhead.owner.clone(), playhead.animation.clone());
            edit = edit.and(Edit::PlayOn { tree, element, name, trigger });
        }
        // An entrance starts out of sight.
        let seconds = playhead.seconds + if self.occasion == Occasion::Entrance { self.seconds } else { 0.0 };
        (!keys.is_empty()).then(|| (edit.named(self.title), Playhead { seconds, ..playhead }, keys))
    }
}
