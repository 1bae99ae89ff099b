use rustc_hash::FxHashMap;

use super::Cause;
use crate::handle::ElementId;

/// Failed actions that one element remembers. A cause may quote the data, and so be new each time.
const MOST_FAILED_ACTIONS: usize = 32;

/// The work that found a problem. When that is next done for the element, it replaces what it found before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pass {
    ParseBindings,
    WriteValues,
    FormatText,
    Style,
    StateChanges,
    Paint,
    Actions,
}

/// What is wrong with each element.
#[derive(Default)]
pub(crate) struct Problems(FxHashMap<ElementId, Vec<(Pass, Cause)>>);

impl Problems {
    #[inline]
    pub(crate) fn replace(&mut self, element: ElementId, pass: Pass, causes: Vec<Cause>) {
        if causes.is_empty() && !self.0.contains_key(&element) {
            return;
        }
        let known = self.0.entry(element).or_default();
        known.retain(|(found_by, _)| *found_by != pass);
        known.extend(causes.into_iter().map(|cause| (pass, cause)));
        if known.is_empty() {
            self.0.remove(&element);
        }
    }

    pub(crate) fn add_failed_action(&mut self, element: ElementId, cause: Cause) {
        let known = self.0.entry(element).or_default();
        let failed = || known.iter().filter(|(pass, _)| *pass == Pass::Actions);
        if failed().count() < MOST_FAILED_ACTIONS && failed().all(|(_, other)| *other != cause) {
            known.push((Pass::Actions, cause));
        }
    }

    pub(crate) fn forget(&mut self, element: ElementId) {
        self.0.remove(&element);
    }

    pub(crate) fn forget_pass(&mut self, pass: Pass) {
        for known in self.0.values_mut() {
            known.retain(|(found_by, _)| *found_by != pass);
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (ElementId, &Cause)> {
        self.0.iter().flat_map(|(element, known)| known.iter().map(|(_, cause)| (*element, cause)))
    }
}
