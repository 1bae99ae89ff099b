//! One frame: settle what has changed, lay it out, place it, paint it, and see what follows from that.

use quoin_formats::{Sides, no_such};

use crate::{
    Canvas, Context, Event, Rule, Signal, Ui, layout::Measurer, paint::Site, place::Placer, tree::NodeId,
    view::View,
};

/// In bytes.
const SHORT_TEXT: usize = 48;
/// Widgets and triggers answer changes with changes. What is left after this many rounds waits for the next update.
const ROUNDS: usize = 8;
/// A day, in seconds. After an enormous step, the clock could no longer tell one frame from the next.
const LONGEST_STEP: f32 = 86_400.0;

impl Ui {
    /// Moves the clock. Animations, transitions, held buttons, painters and materials follow it.
    pub fn advance(&mut self, seconds: f32) {
        let seconds = if seconds.is_finite() { seconds.clamp(0.0, LONGEST_STEP) } else { 0.0 };
        self.seconds += f64::from(seconds);
        for id in self.waiting.clock_readers.drain(..) {
            if let Some(node) = self.tree.resolve(id) {
                self.tree[node].reads_time = false;
                self.tree.repaint(node);
            }
        }
        self.repeat_held(seconds);
        self.step_motions();
        self.step_blending();
        self.step_tooltip();
        for id in std::mem::take(&mut self.waiting.ticking) {
            self.signal(id, Signal::Tick(seconds));
        }
    }

    /// The time on that clock.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Whether time would change anything. A host that sleeps until there is input must not while this holds.
    pub fn is_animating(&self) -> bool {
        let waiting = &self.waiting;
        let is_idle =
            waiting.clock_readers.is_empty() && waiting.blending.is_empty() && waiting.ticking.is_empty();
        !is_idle
            || !self.motions.is_empty()
            || self.held.is_moving()
            || self.tooltip.is_waiting()
            || !self.tree.pending.is_empty()
    }

    /// Brings the screens up to date for a size in pixels, and returns what has happened since the last
    /// call. When nothing has changed, it does no work.
    pub fn update(&mut self, size: [u32; 2]) -> Vec<Event> {
        self.size = Some(size);
        self.catch_up();
        self.resources.entries.defragment(self.texels_per_update);
        std::mem::take(&mut self.events)
    }

    pub(crate) fn catch_up(&mut self) {
        let Some(size) = self.size else { return };
        // Layout runs left to right, and is mirrored after.
        let Sides([top, right, bottom, left]) = self.unsafe_margins;
        let margins =
            if self.tree.is_mirrored { Sides([top, left, bottom, right]) } else { self.unsafe_margins };
        self.set_view(View::new(&self.project.manifest, size, margins, self.camera));
        if self.tree.pending.is_empty() {
            return;
        }
        self.tree.tick += 1;
        self.resources.entries.tick = self.tree.tick;
        for round in 1..=ROUNDS {
            self.lay_out();
            let (has_moved, is_reordered) = self.place();
            self.paint_pending();
            self.scene.returning().into_iter().for_each(|node| self.paint(NodeId(node)));
            // The last round leaves the scene whole, and what it would have set off to the next update.
            if round == ROUNDS {
                self.tree.pending.order = true;
                break;
            }
            if is_reordered && !self.is_still {
                self.keep_focus();
                self.fire_showings();
            }
            if has_moved || is_reordered {
                self.track_pointer();
            }
            if self.tree.pending.is_empty() {
                break;
            }
        }
        self.resources.images.end_update();
        self.keep_to_budget();
        self.scene.arrange(&mut self.resources.entries);
    }

    fn lay_out(&mut self) {
        for round in 1..=ROUNDS {
            self.settle_pending();
            let Self { tree, view, dressed: project, painters, resources, .. } = self;
            if !tree.pending.graph && tree.pending.layout.is_empty() {
                break;
            }
            self.solver.run(&mut Measurer { tree, view, project, painters, resources });
            self.waiting.following.retain(|id| self.tree.resolve(*id).is_some());
            let mut index = 0;
            while let Some(id) = self.waiting.following.get(index).filter(|_| round < ROUNDS) {
                self.signal(*id, Signal::LaidOut);
                index += 1;
            }
        }
    }

    /// Returns whether anything has moved, and whether the order has changed.
    fn place(&mut self) -> (bool, bool) {
        let Self { tree, view, resources, scene, .. } = self;
        for (node, records) in tree.pending.released.drain(..) {
            records.free(scene, &mut resources.entries);
            self.faults.remove(&node);
            self.letterings.remove(&node);
        }
        let placed = Placer { tree, scene, entries: &mut resources.entries, view, count: 0 }.place_pending();
        self.elements_placed += placed;
        let is_reordered = std::mem::take(&mut tree.pending.order);
        if is_reordered {
            tree.stack(&mut self.stack);
            let item = |(node, is_picture): &(NodeId, bool)| {
                if *is_picture { tree[*node].records.picture } else { tree[*node].records.item }
            };
            scene.set_sequence(self.stack.iter().map(item));
        }
        (placed > 0, is_reordered)
    }

    fn set_view(&mut self, view: View) {
        let old = std::mem::replace(&mut self.view, view);
        self.scene.set_target(view.target);
        if old == view {
            return;
        }
        if old.stretch != view.stretch {
            self.tree.invalidate(true);
        } else if old.pixel_ratio != view.pixel_ratio {
            self.tree.invalidate(false);
        }
        let is_resized = (old.root, old.safe_area) != (view.root, view.safe_area);
        self.tree.pending.layout.extend(self.solver.anchored_to_safe_area().filter(|_| is_resized));
        for layer in 0..self.tree.layers.len() {
            let root = self.tree.layers[layer].root;
            self.tree.pending.layout.extend(is_resized.then_some(root));
            self.tree.replace(root);
        }
    }

    /// Paints the marked nodes that are shown. The others stay marked until they are.
    fn paint_pending(&mut self) {
        let mut pending = std::mem::take(&mut self.tree.pending.paint);
        for id in pending.drain(..) {
            if self.tree[id].needs_painting && self.tree[id].shown {
                self.paint(id);
            }
        }
        self.tree.pending.paint = pending;
    }

    fn paint(&mut self, id: NodeId) {
        self.elements_painted += 1;
        let (handle, tick) = (self.tree.handle(id), self.tree.tick);
        let node = &mut self.tree[id];
        let mut faults = Vec::new();
        let painter = self.painters.get(node.element.kind()).unwrap_or_else(|| {
            let cause = no_such("kind of element", node.element.kind(), self.painters.kinds());
            faults.push((
                Rule::UnknownKind,
                format!("drawn as a box unless the game registers its kind: {cause}"),
            ));
            self.painters.plain()
        });
        let (records, size, magnification) = (node.records, node.boxed.local.size, node.magnification());
        let site = Site { item: records.item, size, magnification, z: node.z, seconds: self.seconds };
        let context =
            Context::new(node.subject(false), &self.view, &self.dressed, &mut self.resources, &mut faults);
        let mut canvas = Canvas::new(context, site, &mut self.scene, &mut self.drawing);
        painter.paint(&mut canvas);
        if records.cut != 0 {
            canvas.set_mask(records.cut);
        }
        let Canvas { links, caret, .. } = canvas;
        if let Some(live) = &mut node.live {
            (live.links, live.caret) = (links, caret);
        }
        self.scene.set_drawing(records.item, &mut self.drawing, &mut self.resources.entries);
        if records.picture != 0 {
            self.scene.touch(records.picture);
        }

        // A short one is in the shaper's cache for a while, and is soon shaped again after that.
        node.paragraph
            .take_if(|paragraph| paragraph.text().len() < SHORT_TEXT && paragraph.spans().len() == 1);
        if self.drawing.reads_time && !std::mem::replace(&mut node.reads_time, true) {
            self.waiting.clock_readers.push(handle);
        }
        (node.needs_painting, node.painted_at, node.reads_place) = (false, tick, self.drawing.reads_place);
        node.reads_scale = self.drawing.reads_scale;
        if let Some(carrier) = node.carrier.filter(|_| node.reads_place) {
            self.tree[carrier].is_sealed = false;
        }
        if let Some(recorded) = &mut self.resources.letterings {
            self.letterings.insert(id, std::mem::take(recorded));
        }
        if faults.is_empty() {
            self.faults.remove(&id);
        } else {
            self.faults.insert(id, faults);
        }
    }
}
