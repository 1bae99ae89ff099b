//! One frame: resolve what has changed, lay it out, place it, paint it, and see what follows from that.

use quoin_formats::Sides;

use crate::{
    event::{Event, Signal},
    handle::NodeId,
    passes::{animate, bind, blend_looks, joints, layout, paint, place, style},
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
    /// Moves the clock. Animations, transitions, held buttons, painters and materials follow it.
    pub fn advance(&mut self, seconds: f32) {
        let seconds = if seconds.is_finite() { seconds.clamp(0.0, LONGEST_STEP) } else { 0.0 };
        self.animations.seconds += f64::from(seconds);
        while let Some(element) = self.tree.listeners.clock.pop() {
            if let Some(node) = self.tree.resolve(element) {
                self.tree[node].reads_time = false;
                self.tree.request_paint(node);
            }
        }
        for element in self.graphics.resources.images.playheads.take_due(self.animations.seconds) {
            self.tree.resolve(element).into_iter().for_each(|node| self.tree.request_paint(node));
        }
        self.repeat_held(seconds);
        animate::run(&mut self.tree, &mut self.animations, &mut self.events);
        blend_looks::run(&mut self.tree, &mut self.animations);
        self.step_tooltip();
        for element in std::mem::take(&mut self.tree.listeners.tick) {
            if let Some(node) = self.tree.resolve(element) {
                self.tree[node].state_mut().wants_tick = false;
                self.signal(element, Signal::Tick(seconds));
            }
        }
    }

    /// The time on that clock.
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
            || self.input.held.is_moving()
            || self.input.tooltip.is_waiting()
    }

    /// Brings the screens up to date for a size in pixels, and returns what has happened since the last
    /// call. When nothing has changed, it does no work.
    pub fn update(&mut self, size: [u32; 2]) -> Vec<Event> {
        self.graphics.size = Some(size);
        self.run_passes();
        self.step_preloads();
        self.graphics.resources.entries.defragment(self.graphics.texels_per_update);
        std::mem::take(&mut self.events)
    }

    pub(crate) fn run_passes(&mut self) {
        let Some(size) = self.graphics.size else { return };
        self.follow_view(size);
        if self.tree.pending.is_empty() {
            return;
        }
        self.tree.tick += 1;
        self.graphics.resources.entries.tick = self.tree.tick;
        for round in 1..=ROUNDS {
            self.resolve_and_lay_out();
            let placed = place::run(&mut self.tree, &mut self.graphics, &mut self.problems);
            paint::run(
                &mut self.tree,
                &mut self.graphics,
                &self.content,
                &mut self.problems,
                self.animations.seconds,
            );
            joints::run(&mut self.tree, &self.graphics.scene, placed.is_reordered);
            // The last round leaves the scene whole, and what it would have set off to the next update.
            if round == ROUNDS {
                self.tree.pending.order = true;
                break;
            }
            if placed.is_reordered && !self.content.is_still {
                self.keep_focus();
                self.fire_showings();
            }
            if placed.has_moved || placed.is_reordered {
                self.track_pointer();
            }
            if self.tree.pending.is_empty() {
                break;
            }
        }
        let nodes = self.tree.count();
        self.tree.pending.trim(nodes);
        let ended = self.graphics.resources.images.playheads.ended.drain(..);
        self.events.extend(ended.map(|(element, name)| Event::AnimationEnded { element, name }));
        self.graphics.resources.end_update();
        self.keep_to_budget();
        self.graphics.scene.arrange(&mut self.graphics.resources.entries);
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

    fn resolve_pending(&mut self) {
        for _ in 0..RESOLVE_ROUNDS {
            for (path, watcher) in self.tree.pending.unwatched.drain(..) {
                self.data.watchers.remove(&path, watcher);
            }
            // Nodes that these mark are added to the end, for the next round.
            let count = self.tree.pending.resolve.len();
            if count == 0 {
                break;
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
        bind::run(&mut self.tree, &mut self.data, &self.content, &mut self.problems, &mut self.events, node);
        let unresolved = std::mem::take(&mut self.tree[node].unresolved);
        // Its bound values have only moved or faded it, if they did anything.
        if unresolved == Unresolved::VALUES {
            return;
        }
        let element = self.tree.handle(node);
        if unresolved != Unresolved::STATES {
            self.signal(element, Signal::Changed);
        }
        if self.tree.resolve(element).is_some()
            && (unresolved.has(Unresolved::STATES) || style::has_new_style(&self.tree, &self.content, node))
        {
            let Self { tree, styles, animations, content, problems, input, .. } = self;
            style::run(tree, styles, animations, content, problems, (node, input.attention()));
        }
    }

    /// Marks the work that follows from a new size, safe area or camera.
    fn follow_view(&mut self, size: [u32; 2]) {
        // Layout runs left to right, and is mirrored after.
        let Sides([top, right, bottom, left]) = self.graphics.unsafe_margins;
        let margins = Sides(if self.tree.is_mirrored {
            [top, left, bottom, right]
        } else {
            [top, right, bottom, left]
        });
        let view = View::new(&self.content.project.manifest, size, margins, self.graphics.camera);
        let old = std::mem::replace(&mut self.graphics.view, view);
        self.graphics.scene.set_target(view.target);
        if old == view {
            return;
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
    }
}
