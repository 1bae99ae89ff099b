//! Keeps an element that has been hidden, removed or closed until it has animated out.
//!
//! Meanwhile it takes no input. Afterwards, or if it is shown again first, all that was animated in it is undone.

use quoin_formats::{Action, Animation, Element, Entrance, Keyframe, Track, Trigger, Visibility, make};
use serde_json::Value;

use crate::{
    handle::{ElementId, NodeId},
    passes::animate::{self, Exit},
    ui::Ui,
};

fn hide_actions(element: &Element) -> &[Action] {
    element.on.get(&Trigger::Hide).map_or(&[], Vec::as_slice)
}

fn plays_on_hide(element: &Element) -> bool {
    hide_actions(element).iter().any(|action| matches!(action, Action::Play(_)))
}

impl Ui {
    /// Whether an element, or one around it, has been hidden, removed or closed, and is still animating out.
    pub fn is_leaving(&self, element: ElementId) -> bool {
        self.tree
            .resolve(element)
            .is_some_and(|node| self.tree.lineage(node).any(|holder| self.tree[holder].is_leaving))
    }

    /// Starts the exits of the elements that have been hidden, and ends those of the ones that are shown again.
    pub(super) fn follow_toggled(&mut self) {
        let mut toggled = std::mem::take(&mut self.tree.pending.toggled);
        // An element that goes with one around it has no exit of its own.
        toggled.sort_by_key(|element| self.tree.resolve(*element).map(|node| self.tree[node].depth));
        for element in toggled {
            let Some(node) = self.tree.resolve(element).filter(|node| !self.tree[*node].is_frozen()) else {
                continue;
            };
            let is_visible = self.tree[node].element.visibility == Visibility::Visible;
            if is_visible && self.tree[node].is_leaving {
                self.end_exit(element);
            } else if !is_visible {
                self.start_exit(node, false, 0.0);
            }
        }
    }

    /// Takes an element away for good, after any exit that it has.
    pub(crate) fn dismiss(&mut self, element: ElementId) {
        self.dismiss_after(element, 0.0);
    }

    /// The same, but it stays for at least so many seconds.
    pub(super) fn dismiss_after(&mut self, element: ElementId, seconds: f32) {
        let Some(node) = self.tree.resolve(element).filter(|node| !self.tree[*node].is_frozen()) else {
            return;
        };
        self.start_exit(node, true, seconds);
        let exit = self.animations.exits.iter_mut().find(|exit| exit.element == element);
        let Some(node) = self.tree.resolve(element) else { return };
        let Some(exit) = exit else { return self.discard(node) };
        exit.is_for_good = true;
        if self.tree[node].parent.is_some() && self.tree[node].item().is_none() {
            self.tree.give_up_ids(node);
        }
        self.tree.for_each_below(node, &mut |tree, inner| {
            if let Some(state) = &mut tree[inner].state {
                state.is_frozen = true;
            }
        });
        self.tree[node].state_mut().is_frozen = true;
    }

    /// Removes a node, or the screen that it is the root of, at once.
    pub(super) fn discard(&mut self, node: NodeId) {
        match self.tree[node].parent {
            Some(_) => self.tree.remove(node),
            None => self.tree.remove_layer(self.tree[node].layer.into()),
        }
    }

    /// Runs what the elements inside a node do as they go. It is leaving afterwards if any of that takes time.
    fn start_exit(&mut self, top: NodeId, is_for_good: bool, least_seconds: f32) {
        if self.content.is_still || !self.tree[top].is_present() {
            return;
        }
        // The rows of a list that goes are not leaving that list.
        let goes_itself = |node: NodeId| {
            !self
                .tree
                .lineage(node)
                .take_while(|holder| *holder != top)
                .any(|holder| self.tree[holder].item().is_some())
        };
        let takes_part = |node: &NodeId| {
            let (own, element) = (&self.tree[*node], &self.tree[*node].element);
            own.state.is_some() && own.is_present() && {
                let waits = !is_for_good
                    && hide_actions(element).iter().any(|action| matches!(action, Action::Wait(_)));
                let has_own_way = element.motion.exit != Entrance::None
                    || (is_for_good && element.on.contains_key(&Trigger::Remove));
                plays_on_hide(element) || waits || (has_own_way && goes_itself(*node))
            }
        };
        let parts: Vec<_> = self
            .tree
            .below(top)
            .filter(takes_part)
            .map(|node| (self.tree.handle(node), goes_itself(node)))
            .collect();
        if parts.is_empty() && least_seconds == 0.0 {
            return;
        }
        let element = self.tree.handle(top);
        self.tree.set_leaving(top, true);
        self.tree.for_each_below(top, &mut |tree, node| tree[node].is_inert = true);
        self.animations.exits.push(Exit {
            element,
            is_for_good: false,
            animations: Vec::new(),
            tracks: Vec::new(),
        });
        if least_seconds > 0.0 {
            // Keys with no values change nothing, and the exit lasts as long as they do.
            let keys = [0.0, least_seconds].map(|at| make!(Keyframe { at, ..Keyframe::default() })).into();
            let tracks = vec![make!(Track { property: "opacity".into(), keys, ..Track::default() })];
            let hold = make!(Animation { tracks, ..Animation::default() });
            _ = animate::start(&mut self.tree, &mut self.animations, &self.content, top, (None, &hold));
        }
        for (part, goes_itself) in parts {
            self.run_exit_of(part, is_for_good, goes_itself);
        }
        if self.animations.exits.iter().any(|exit| exit.element == element && self.is_over(exit)) {
            self.end_exit(element);
        }
    }

    fn run_exit_of(&mut self, element: ElementId, is_for_good: bool, goes_itself: bool) {
        let Some(node) = self.tree.resolve(element) else { return };
        if goes_itself {
            self.play_entrance(node, true);
        }
        let own = self.tree[node].element.whole().clone();
        if !is_for_good {
            self.tree[node].state_mut().has_fired_show = false;
            self.fire(element, Trigger::Hide);
            return;
        }
        let remove_actions = own.on.get(&Trigger::Remove).filter(|_| goes_itself);
        if remove_actions.is_some() {
            self.fire(element, Trigger::Remove);
        }
        if plays_on_hide(&own)
            && !remove_actions.into_iter().flatten().any(|action| matches!(action, Action::Play(_)))
        {
            // It is not being hidden, so of those actions only what is seen and heard applies.
            let is_for_show =
                |action: &&Action| matches!(action, Action::Play(_) | Action::Wait(_) | Action::Sound(_));
            let actions: Vec<_> = hide_actions(&own).iter().filter(is_for_show).cloned().collect();
            self.run_actions(element, Trigger::Hide, &Value::Null, &actions);
        }
    }

    fn is_over(&self, exit: &Exit) -> bool {
        let mut waiting = self
            .input
            .waiting
            .iter()
            .filter(|waiting| matches!(waiting.trigger, Trigger::Hide | Trigger::Remove));
        let waits = waiting.any(|waiting| self.lineage(waiting.element).any(|holder| holder == exit.element));
        self.tree.resolve(exit.element).is_none()
            || !(waits || self.animations.is_playing_out(&self.tree, exit))
    }

    pub(super) fn end_finished_exits(&mut self) {
        let over: Vec<_> =
            self.animations.exits.iter().filter(|exit| self.is_over(exit)).map(|exit| exit.element).collect();
        for element in over {
            self.end_exit(element);
        }
    }

    pub(super) fn end_exit(&mut self, element: ElementId) {
        let Some(index) = self.animations.exits.iter().position(|exit| exit.element == element) else {
            return;
        };
        let exit = self.animations.exits.swap_remove(index);
        let Some(node) = self.tree.resolve(element) else { return };
        if exit.is_for_good {
            return self.discard(node);
        }
        for (element, track) in exit.tracks {
            if let Some(node) = self.tree.resolve(element) {
                self.tree.release_overrides(node, |over| over.track == track);
            }
        }
        self.tree.set_leaving(node, false);
    }
}
