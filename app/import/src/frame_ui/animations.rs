//! A frame's animation, as an element's.

use std::collections::BTreeMap;

use quoin_formats::Color;
use serde_json::{Value, json};

use super::{
    fields::{heeds_alpha, tint},
    frames::{Animation, Frames},
    output::{LENGTHS, Output, SIZES},
};

const LONGEST: f64 = 86_400.0;

#[derive(Clone, Copy)]
enum Moved {
    Property(&'static str),
    Channel(usize),
}

const PROPERTIES: [(&str, Moved); 9] = [
    ("Opacity", Moved::Property("opacity")),
    ("PositionX", Moved::Property("layout.x")),
    ("PositionY", Moved::Property("layout.y")),
    ("Width", Moved::Property("layout.width")),
    ("Height", Moved::Property("layout.height")),
    ("ColorR", Moved::Channel(0)),
    ("ColorG", Moved::Channel(1)),
    ("ColorB", Moved::Channel(2)),
    ("ColorA", Moved::Channel(3)),
];

/// Times and values, in order.
type Keys = Vec<[f64; 2]>;

fn value_at(keys: &Keys, time: f64) -> Option<f64> {
    let next = keys.partition_point(|[at, _]| *at <= time);
    let ([from, old], [to, new]) = (keys.get(next.saturating_sub(1))?, keys.get(next).or(keys.last())?);
    Some(if to > from { old + (new - old) * (time - from) / (to - from) } else { *old })
}

/// `ids` has each frame's element.
pub fn animation(
    animation: &Animation,
    owner: usize,
    frames: &Frames,
    ids: &[String],
    output: &mut Output,
) -> Value {
    let end = output.number(&animation.node, "duration", 0.0..=LONGEST).unwrap_or(1.0);
    let track = |target: usize, property: &str, keys: Vec<Value>| json!({ "element": (target != owner).then(|| &ids[target]), "property": property, "keys": keys });
    let (mut tracks, mut colors) = (Vec::new(), BTreeMap::<usize, [Keys; 4]>::new());
    for (node, target) in animation.node.all("Track").zip(&animation.targets) {
        let Some((moved, target)) = output.choice(node, "property", &PROPERTIES).zip(*target) else {
            continue;
        };
        let range = match moved {
            Moved::Property("layout.x" | "layout.y") => LENGTHS,
            Moved::Property("layout.width" | "layout.height") => SIZES,
            _ => 0.0..=1.0,
        };
        let key = |key| {
            Some([
                output.number(key, "time", 0.0..=LONGEST).unwrap_or(0.0),
                output.number(key, "value", range.clone())?,
            ])
        };
        let mut keys: Keys = node.all("Keyframe").map(|key| &**key).filter_map(key).collect();
        keys.sort_by(|a, b| a[0].total_cmp(&b[0]));
        // A track holds its first value from the start, and ends with the animation.
        let Some((first, last)) = value_at(&keys, 0.0).zip(value_at(&keys, end)) else { continue };
        keys.retain(|[at, _]| *at > 0.0 && *at < end);
        let keys = [vec![[0.0, first]], keys, Vec::from_iter((end > 0.0).then_some([end, last]))].concat();
        match moved {
            Moved::Property(property) => {
                tracks.push(track(
                    target,
                    property,
                    keys.iter().map(|[at, value]| json!({ "at": at, "value": value })).collect(),
                ));
            }
            Moved::Channel(3) if !heeds_alpha(&frames.all[target]) => {}
            Moved::Channel(channel) => colors.entry(target).or_default()[channel] = keys,
        }
    }
    for (target, channels) in colors {
        let Color(still) = tint(&frames.all[target], output).unwrap_or(Color::WHITE);
        let mut times: Vec<_> = channels.iter().flatten().map(|[at, _]| *at).collect();
        times.sort_by(f64::total_cmp);
        times.dedup();
        let channel = |index: usize, at| {
            value_at(&channels[index], at).map_or(still[index], |value| (value * 255.0).round() as u8)
        };
        let key = |at| json!({ "at": at, "value": Color(std::array::from_fn(|index| channel(index, at))) });
        tracks.push(track(target, "tint", times.into_iter().map(key).collect()));
    }
    // An animation lasts as long as its tracks, and scripts may use one that has none as a timer.
    if tracks.is_empty() {
        let keys = [0.0, end].map(|at| json!({ "at": at, "value": at }));
        tracks.push(track(owner, "data.seconds", keys.into()));
    }
    let loops = output.switch(&animation.node, "loop") == Some(true);
    json!({ "repeat": if loops { "loop" } else { "once" }, "tracks": tracks })
}
