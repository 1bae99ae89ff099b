//! Undo and redo. A step is a snapshot, which shares all that it did not change with its neighbours.

/// Tells one drag, or one spell of typing, from the next.
pub type Gesture = egui::Id;

struct Step<T> {
    label: &'static str,
    state: T,
}

pub struct History<T> {
    past: Vec<Step<T>>,
    future: Vec<Step<T>>,
    /// The gesture that made the last step, while it may still add to it.
    open: Option<Gesture>,
}

impl<T> Default for History<T> {
    fn default() -> Self {
        Self { past: Vec::new(), future: Vec::new(), open: None }
    }
}

impl<T> History<T> {
    /// Notes the state before an edit. Like edits of one gesture make one step.
    pub fn record(&mut self, label: &'static str, before: T, gesture: Option<Gesture>) {
        if gesture.is_none() || gesture != self.open || self.undo_label() != Some(label) {
            self.past.push(Step { label, state: before });
        }
        self.future.clear();
        self.open = gesture;
    }

    /// Ends the open step, unless its gesture is still going on.
    pub fn seal_unless(&mut self, gesture: Option<Gesture>) {
        self.open.take_if(|open| Some(*open) != gesture);
    }

    /// Forgets the open step, and gives the state from before it.
    pub fn abandon(&mut self) -> Option<T> {
        self.open.take().and_then(|_| self.past.pop()).map(|step| step.state)
    }

    /// Changes every state, and forgets the steps that then make no difference. `start` gives a function for the past
    /// and one for the future, and each gets its states in turn, from the present outward.
    pub fn rewrite<F: FnMut(&mut T)>(
        &mut self,
        now: &T,
        start: impl Fn() -> F,
        is_same: impl Fn(&T, &T) -> bool,
    ) {
        let steps_before = self.past.len();
        for steps in [&mut self.past, &mut self.future] {
            let mut change = start();
            let mut kept: Vec<Step<T>> = Vec::new();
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

    pub fn undo(&mut self, now: T) -> Option<T> {
        self.open = None;
        swap(&mut self.past, &mut self.future, now)
    }

    pub fn redo(&mut self, now: T) -> Option<T> {
        swap(&mut self.future, &mut self.past, now)
    }

    /// The steps that lead to the present, oldest first, and then those that were undone.
    pub fn labels(&self) -> impl Iterator<Item = &'static str> {
        self.past.iter().chain(self.future.iter().rev()).map(|step| step.label)
    }

    /// How many of those are done.
    pub fn position(&self) -> usize {
        self.past.len()
    }

    pub fn undo_label(&self) -> Option<&'static str> {
        self.past.last().map(|step| step.label)
    }

    pub fn redo_label(&self) -> Option<&'static str> {
        self.future.last().map(|step| step.label)
    }
}

fn swap<T>(from: &mut Vec<Step<T>>, to: &mut Vec<Step<T>>, now: T) -> Option<T> {
    let Step { label, state } = from.pop()?;
    to.push(Step { label, state: now });
    Some(state)
}
