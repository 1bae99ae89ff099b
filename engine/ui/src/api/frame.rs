//! One frame: resolve what has changed, lay it out, place it, paint it, and see what follows from that.

use quoin_formats::{Sides, Trigger};

use crate::{
    event::{Event, Signal},
    handle::NodeId,
    passes::{
        animate::{self, Steps},
        bind, blend_looks, glide, joints, layout, paint, place, style, typing,
    },
    tree::Unresolved,
    ui::Ui,
    view::View,
};

/// Widgets and triggers answer changes with changes. What is left after this many rounds waits for the next update.
const ROUNDS: usize = 8;
/// How often widgets may answer one another's changes before layout goes ahead.
const RESOLVE_ROUNDS: usize = 64;
/// A day, in seconds. After an enormous step, the clock could no longer tell one frame from the next.
const LONGEST_STEP: f32 = 86_400.0;

impl Ui {
    /// Moves the UI's clock by real seconds, and the game's by what [`Self::set_game_speed`] makes of those. Animations,
    /// transitions, held buttons, painters and materials follow them.
    pub fn advance(&mut self, seconds: f32) {
        let seconds = if seconds.is_finite() { seconds.clamp(0.0, LONGEST_STEP) } else { 0.0 };
        let steps = Steps { ui: seconds, game: (seconds * self.game_speed()).min(LONGEST_STEP) };
        self.animations.seconds += f64::from(steps.ui);
        self.animations.game_seconds += f64::from(steps.game);
        while let Some(element) = self.tree.listeners.clock.pop() {
            if let Some(node) = self.tree.resolve(element) {
                self.tree[node].reads_time = false;
                self.tree.request_paint(node);
            }
        }
        // A flipbook that is painted too early only shows the same frame again.
        let later_clock = self.animations.seconds.max(self.animations.game_seconds);
        for element in self.graphics.resources.images.playheads.take_due(later_clock) {
            self.tree.resolve(element).into_iter().for_each(|node| self.tree.request_paint(node));
        }
        self.repeat_held(seconds);
        self.step_long_presses();
        self.step_capture();
        self.scroll_at_edges(seconds);
        self.step_waiting();
        self.move_tracks();
        let Self { tree, animations, .. } = self;
        blend_looks::run(tree, animations);
        glide::run(tree, seconds);
        for element in typing::run(tree, steps) {
            self.fire(element, Trigger::Typed);
        }
        self.end_finished_exits();
        self.step_tooltip();
        for element in std::mem::take(&mut self.tree.listeners.tick) {
            if let Some(node) = self.tree.resolve(element) {
                self.tree[node].state_mut().wants_tick = false;
                self.signal(element, Signal::Tick(seconds));
            }
        }
    }

    pub(crate) fn move_tracks(&mut self) {
        let Self { tree, animations, graphics, content, events, .. } = self;
        let mut in_pixels = |tree: &mut _, node, axis, length| {
            layout::in_pixels(tree, graphics, content, (node, axis), length)
        };
        animate::run(tree, animations, content.reduces_motion, &mut in_pixels, events);
    }

    /// The time on the UI's clock.
    pub fn seconds(&self) -> f64 {
        self.animations.seconds
    }

    /// Whether time would change anything. A host that sleeps until there is input must not while this holds.
    pub fn is_animating(&self) -> bool {
        !self.tree.pending.is_empty()
            || !self.tree.listeners.clock.is_empty()
            || !self.tree.listeners.tick.is_empty()
            || self.graphics.resources.images.playheads.is_running()
            || !self.graphics.preloads.is_empty()
            || self.animations.is_moving(&self.tree)
            || !self.tree.listeners.gliding.is_empty()
            || self.tree.listeners.typing.iter().any(|text| {
                self.tree.resolve(*text).is_none_or(|node| self.animations.runs(self.tree.clock_of(node)))
            })
            || self.input.is_waiting()
            || self.input.waiting.iter().any(|waiting| self.animations.runs(waiting.clock))
    }

    /// Brings the screens up to date for a size in pixels, and returns what has happened since the last
    /// call. When nothing has changed, it does no work.
    pub fn update(&mut self, size: [u32; 2]) -> Vec<Event> {
        self.graphics.size = Some(size);
        self.run_passes();
        self.step_preloads();
        self.graphics.resources.entries.defragment(self.graphics.texels_per_update);
        // The data may have changed since the player acted, and the game is about to look its items up.
        let mut events = std::mem::take(&mut self.events);
        for event in &mut events {
            event.change_sources(|source| self.find_item_again(source));
        }
        events
    }

    pub(crate) fn run_passes(&mut self) {
        let Some(size) = self.graphics.size else { return };
        let has_new_view = self.follow_view(size);
        if self.tree.pending.is_empty() {
            return;
        }
        self.tree.tick += 1;
        self.graphics.resources.entries.tick += 1;
        for round in 1..=ROUNDS {
            self.lay_out(!has_new_view);
            let placed = place::run(&mut self.tree, &mut self.graphics, &mut self.problems);
            paint::run(
                &mut self.tree,
                &mut self.graphics,
                &self.content,
                &mut self.problems,
                &self.animations,
            );
            joints::run(&mut self.tree, &self.graphics.scene, placed.is_reordered);
            // The last round leaves the scene whole, and what it would have set off to the next update.
            if round == ROUNDS {
                self.tree.pending.order = true;
                break;
            }
            if placed.is_reordered && !self.content.is_still {
                self.mark_targets();
                self.keep_focus();
                self.fire_showings();
            }
            if placed.has_moved || placed.is_reordered {
                self.track_pointers();
            }
            if self.tree.pending.is_empty() {
                break;
            }
        }
        let nodes = self.tree.count();
        self.tree.pending.trim(nodes);
        self.report_flipbooks_and_sounds();
        self.forget_new_items();
        self.graphics.resources.end_update();
        self.keep_to_budget();
        self.graphics.scene.arrange(&mut self.graphics.resources.entries);
    }

    /// Gives each node its rectangle, and leaves placing and painting to the update.
    pub(crate) fn lay_out(&mut self, may_glide: bool) {
        let glides = may_glide && !self.content.is_still && !self.content.reduces_motion;
        let may_move = !self.tree.pending.resolve.is_empty() || !self.tree.pending.layout.is_empty();
        let places = if glides && may_move { glide::places(&self.tree) } else { Vec::new() };
        self.resolve_and_lay_out();
        glide::start(&mut self.tree, places);
    }

    fn report_flipbooks_and_sounds(&mut self) {
        for (element, name) in self.graphics.resources.images.playheads.ended.drain(..) {
            let source = self.tree.resolve(element).map(|node| self.tree.source(node));
            self.events.extend(source.map(|source| Event::AnimationEnded { element, name, source }));
        }
        let sounds = std::mem::take(&mut self.tree.pending.sounds);
        // Several elements may enter a state together.
        let mut heard = Vec::new();
        for (element, name) in sounds {
            if let Some(node) = self.tree.resolve(element).filter(|_| !heard.contains(&name)) {
                heard.push(name.clone());
                self.events.push(Event::Sound {
                    name: self.content.sound_named(&name),
                    source: self.tree.source(node),
                });
            }
        }
    }

    fn resolve_and_lay_out(&mut self) {
        for round in 1..=ROUNDS {
            self.resolve_pending();
            if !self.tree.pending.graph && self.tree.pending.layout.is_empty() {
                break;
            }
            layout::run(&mut self.tree, &mut self.layout, &mut self.graphics, &self.content);
            if round < ROUNDS {
                self.signal_laid_out();
            }
        }
    }

    /// Those that start to follow layout meanwhile get the signal too.
    pub(crate) fn signal_laid_out(&mut self) {
        let mut followers = std::mem::take(&mut self.tree.listeners.layout);
        followers.retain(|element| self.tree.resolve(*element).is_some());
        self.tree.listeners.layout = followers;
        let mut index = 0;
        while let Some(&element) = self.tree.listeners.layout.get(index) {
            self.signal(element, Signal::LaidOut);
            index += 1;
        }
    }

    pub(super) fn resolve_pending(&mut self) {
        for _ in 0..RESOLVE_ROUNDS {
            self.match_rows();
            for (path, watcher) in self.tree.pending.unwatched.drain(..) {
                self.data.watchers.remove(&path, watcher);
            }
            // Nodes that these mark are added to the end, for the next round.
            let count = self.tree.pending.resolve.len();
            if count == 0 && self.tree.pending.toggled.is_empty() {
                break;
            } else if count == 0 {
                self.follow_toggled();
            }
            for index in 0..count {
                let Some(&node) = self.tree.pending.resolve.get(index) else { break };
                self.resolve(node);
            }
            let pending = &mut self.tree.pending.resolve;
            pending.drain(..count.min(pending.len()));
        }
    }

    /// Works out all that layout needs to know of a node: its bound values, texts, role and look.
    fn resolve(&mut self, node: NodeId) {
        if self.tree[node].unresolved == Unresolved::NOTHING {
            return;
        }
        if !self.tree[node].is_frozen() {
            bind::run(
                &mut self.tree,
                &mut self.data,
                &self.content,
                &mut self.problems,
                &mut self.events,
                node,
            );
        }
        let unresolved = std::mem::take(&mut self.tree[node].unresolved);
        // Its bound values have only moved or faded it, if they did anything.
        if unresolved == Unresolved::VALUES {
            return;
        }
        let element = self.tree.handle(node);
        if unresolved != Unresolved::STATES {
            // A list that has just been bound, or a painter that has changed the data.
            self.match_rows();
            self.signal(element, Signal::Changed);
        }
        if self.tree.resolve(element).is_some()
            && (unresolved.has(Unresolved::STATES) || style::has_new_style(&self.tree, &self.content, node))
        {
            let Self { tree, styles, animations, content, problems, input, .. } = self;
            style::run(tree, styles, animations, content, problems, (node, input.attention()));
        }
    }

    /// Marks the work that follows from a new size, safe area, scale or camera, and returns whether there is one.
    fn follow_view(&mut self, size: [u32; 2]) -> bool {
        // Layout runs left to right, and is mirrored after.
        let Sides([top, right, bottom, left]) = self.graphics.unsafe_margins;
        let margins = Sides(if self.tree.is_mirrored {
            [top, left, bottom, right]
        } else {
            [top, right, bottom, left]
        });
        let view = View::new(
            &self.content.project.manifest,
            size,
            margins,
            self.graphics.camera,
            self.graphics.player_scale,
        );
        let old = std::mem::replace(&mut self.graphics.view, view);
        self.graphics.scene.set_target(view.target);
        if old == view {
            return false;
        }
        if old.stretch != view.stretch {
            self.tree.invalidate_all();
        } else if old.pixel_ratio != view.pixel_ratio {
            self.tree.request_paint_of_all();
        }
        let roots: Vec<_> = self.tree.layers.iter().map(|layer| layer.root).collect();
        if old.root != view.root || old.safe_area != view.safe_area {
            self.tree.pending.layout.extend(self.layout.anchored_to_safe_area().chain(roots.iter().copied()));
        }
        for root in roots {
            self.tree.request_placement(root);
        }
        true
    }
}
