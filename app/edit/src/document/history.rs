//! Undo and redo. A step is a snapshot, which shares all that it did not change with its neighbours.

use super::{State, weight::unshared_bytes};

/// About the most memory that the steps keep alive. Past that the oldest are forgotten.
const MOST_BYTES: usize = 256 << 20;

/// Tells one drag, or one spell of typing, from the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GestureId(pub u64);

struct Step {
    label: String,
    state: State,
    /// What it alone keeps alive. That is known once its gesture is over.
    bytes: Option<usize>,
}

/// The steps that lead to the present, and those that were undone.
#[derive(Default)]
pub struct History {
    past: Vec<Step>,
    future: Vec<Step>,
    /// The gesture that made the last step, while it may still add to it.
    open: Option<GestureId>,
    /// Whether steps have been forgotten, so that the first state is not the project as it was opened.
    is_cut: bool,
}

impl History {
    /// Notes the state before an edit. Like edits of one gesture make one step.
    pub(super) fn record(&mut self, label: String, before: State, gesture: Option<GestureId>) {
        if gesture.is_none() || gesture != self.open || self.undo_label() != Some(&label) {
            self.weigh_last(&before);
            self.past.push(Step { label, state: before, bytes: None });
            self.forget_oldest();
        }
        self.future.clear();
        self.open = gesture;
    }

    /// `after` is the state that the last step led to.
    fn weigh_last(&mut self, after: &State) {
        if let Some(last) = self.past.last_mut() {
            last.bytes = Some(unshared_bytes(&last.state.project, &after.project));
        }
    }

    /// The newest step stays, whatever it takes.
    fn forget_oldest(&mut self) {
        let mut kept = 0;
        let is_too_much = |step: &Step| {
            kept += step.bytes.unwrap_or(0);
            kept > MOST_BYTES
        };
        if let Some(last_forgotten) = self.past.iter().rposition(is_too_much) {
            self.past.drain(..=last_forgotten);
            self.is_cut = true;
        }
    }

    /// About how many bytes the steps before the last keep alive.
    pub fn bytes(&self) -> usize {
        self.past.iter().filter_map(|step| step.bytes).sum()
    }

    /// Whether the oldest steps have been forgotten to save memory.
    pub fn is_cut(&self) -> bool {
        self.is_cut
    }

    /// Ends the open step, unless its gesture is still going on.
    pub(super) fn seal_unless(&mut self, gesture: Option<GestureId>) {
        self.open.take_if(|open| Some(*open) != gesture);
    }

    /// Forgets the open step, and gives the state from before it.
    pub(super) fn abandon(&mut self) -> Option<State> {
        self.open.take().and_then(|_| self.past.pop()).map(|step| step.state)
    }

    /// Changes every state, and forgets the steps that then make no difference. `start` gives a function for the past
    /// and one for the future, and each gets its states in turn, from the present outward.
    pub(super) fn rewrite<F: FnMut(&mut State)>(
        &mut self,
        now: &State,
        start: impl Fn() -> F,
        is_same: impl Fn(&State, &State) -> bool,
    ) {
        let steps_before = self.past.len();
        for steps in [&mut self.past, &mut self.future] {
            let mut change = start();
            let mut kept: Vec<Step> = Vec::new();
            // Each list ends with the step that is next to the present.
            for mut step in steps.drain(..).rev() {
                change(&mut step.state);
                if !is_same(&step.state, kept.last().map_or(now, |nearer| &nearer.state)) {
                    kept.push(step);
                }
            }
            steps.extend(kept.into_iter().rev());
        }
        self.open.take_if(|_| self.past.len() != steps_before);
    }

    pub(super) fn undo(&mut self, now: State) -> Option<State> {
        self.open = None;
        swap(&mut self.past, &mut self.future, now)
    }

    pub(super) fn redo(&mut self, now: State) -> Option<State> {
        swap(&mut self.future, &mut self.past, now)
    }

    /// The steps that lead to the present, oldest first, and then those that were undone.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.past.iter().chain(self.future.iter().rev()).map(|step| step.label.as_str())
    }

    /// How many of those are done.
    pub fn position(&self) -> usize {
        self.past.len()
    }

    /// The last step that is done.
    pub fn undo_label(&self) -> Option<&str> {
        self.past.last().map(|step| step.label.as_str())
    }

    /// The first step that was undone.
    pub fn redo_label(&self) -> Option<&str> {
        self.future.last().map(|step| step.label.as_str())
    }
}

fn swap(from: &mut Vec<Step>, to: &mut Vec<Step>, now: State) -> Option<State> {
    let Step { label, state, bytes } = from.pop()?;
    to.push(Step { label, state: now, bytes });
    Some(state)
}
