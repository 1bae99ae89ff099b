//! What happens when an element appears or goes out of sight: its triggers, and its entrance.

use quoin_formats::{Animation, Easing, Element, Entrance, Keyframe, Track, Trigger, make};
use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use crate::{
    event::Signal,
    handle::NodeId,
    passes::{animate, typing},
    ui::Ui,
};

/// The scale that a zoom starts from.
const ZOOMED_OUT: f32 = 0.8;

fn listens(element: &Element) -> bool {
    element.on.contains_key(&Trigger::Show) || element.on.contains_key(&Trigger::Hide)
}

impl Ui {
    /// Tells the elements that have come or gone since the last time.
    pub(crate) fn fire_showings(&mut self) {
        let has_changed = |node: &NodeId| {
            let own = &self.tree[*node];
            own.state.as_ref().filter(|state| !state.is_frozen).is_some_and(|state| {
                state.was_present != own.is_present()
                    || (state.has_fired_show != own.is_present() && listens(&own.element))
            })
        };
        let changed: Vec<_> =
            self.tree.all().filter(has_changed).map(|node| self.tree.handle(node)).collect();
        if changed.is_empty() {
            return;
        }
        let new_rows: FxHashSet<_> = self.tree.pending.new_rows.iter().map(|row| row.node).collect();
        let appearing: FxHashSet<_> = changed.iter().map(|element| element.node).collect();
        for element in changed {
            let Some(node) = self.tree.resolve(element) else { continue };
            let is_present = self.tree[node].is_present();
            let row = self
                .tree
                .lineage(node)
                .find(|holder| self.tree[*holder].item().is_some())
                .filter(|row| appearing.contains(row));
            let is_added = row.is_some_and(|row| new_rows.contains(&row));
            let listens = listens(&self.tree[node].element);
            let state = self.tree[node].state_mut();
            let fires = listens && std::mem::replace(&mut state.has_fired_show, is_present) != is_present;
            if std::mem::replace(&mut state.was_present, is_present) != is_present {
                // A row that is scrolled into view has been there all along.
                if is_present && (row.is_none() || is_added) {
                    self.play_entrance(node, false);
                    typing::restart(&mut self.tree, node);
                } else if is_present {
                    typing::finish(&mut self.tree, node);
                }
                self.signal(element, Signal::Shown(is_present));
            }
            if fires {
                self.fire(element, if is_present { Trigger::Show } else { Trigger::Hide });
            }
            if is_present && is_added {
                self.fire(element, Trigger::Add);
            }
        }
    }

    /// Plays the ready-made way in which a node comes, or goes.
    pub(super) fn play_entrance(&mut self, node: NodeId, is_exit: bool) {
        let own = &self.tree[node];
        let (motion, [width, height]) = (&own.element.motion, own.layout.local.size);
        let (width, transform) = (width / self.graphics.view.stretch, own.element.transform());
        let shifted = |[x, y]: [f32; 2]| {
            ("transform.translate", json!([transform.translate[0] + x, transform.translate[1] + y]))
        };
        let movement = match if is_exit { motion.exit } else { motion.enter } {
            Entrance::None => return,
            _ if self.content.reduces_motion => None,
            Entrance::Zoom => Some((
                "transform.scale",
                json!(transform.scale.unwrap_or([1.0; 2]).map(|scale| scale * ZOOMED_OUT)),
            )),
            Entrance::Left => Some(shifted([-width, 0.0])),
            Entrance::Right => Some(shifted([width, 0.0])),
            Entrance::Top => Some(shifted([0.0, -height])),
            Entrance::Bottom => Some(shifted([0.0, height])),
            _ => None,
        };
        // A screen that slides is out of sight by the end, and needs no fade.
        let slides_off = own.parent.is_none()
            && movement.as_ref().is_some_and(|(property, _)| *property == "transform.translate");
        let track = |(property, away): (&str, Value)| {
            let (first, last, easing) =
                if is_exit { (None, Some(away), Easing::In) } else { (Some(away), None, Easing::Out) };
            let keys = vec![
                make!(Keyframe { value: first, ..Keyframe::default() }),
                make!(Keyframe { at: motion.seconds(), value: last, easing, ..Keyframe::default() }),
            ];
            make!(Track { property: property.into(), keys, ..Track::default() })
        };
        let tracks =
            movement.into_iter().chain((!slides_off).then(|| ("opacity", json!(0)))).map(track).collect();
        let animation = make!(Animation { tracks, ..Animation::default() });
        // Only an element that is further out than any screen is wide has a value that a track refuses.
        _ = animate::start(&mut self.tree, &mut self.animations, &self.content, node, (None, &animation));
    }
}
