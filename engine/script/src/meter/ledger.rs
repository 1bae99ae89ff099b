//! What a script has put outside Lua.
//!
//! The game, an action or another script may replace or remove any of it unseen. So nothing is refunded as it goes:
//! charges add up, and now and then each is cut down to what is still there.

use std::collections::HashMap;

use quoin_formats::internal::Property;
use quoin_ui::{ElementId, Ui, Value};

use crate::values::weight;

/// About what the UI holds for one element.
pub(crate) const ELEMENT_BYTES: usize = 2048;
const LEAST_BYTES_PER_AUDIT: usize = 1 << 20;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Holder {
    /// A path into the data.
    Data(String),
    /// An element that the script has made.
    Element(ElementId),
    /// The values of any element's fields.
    Fields(ElementId),
}

impl Holder {
    /// About the bytes that it holds now, whoever put them there.
    pub(crate) fn held(&self, ui: &Ui) -> usize {
        match self {
            Self::Data(path) => ui.data(path).map_or(0, |value| path.len() + weight(value)),
            Self::Element(id) => ui.element(*id).map_or(0, |_| ELEMENT_BYTES),
            Self::Fields(id) => ui.element(*id).map_or(0, |element| {
                let fields = Property::fields().filter_map(|field| element.get(field.path).ok());
                element.id.len() + fields.map(|field| weight(&field) - weight(&Value::Null)).sum::<usize>()
            }),
        }
    }
}

#[derive(Default)]
pub(super) struct Ledger {
    charges: HashMap<Holder, usize>,
    total: usize,
    /// The total that the last audit left.
    audited: usize,
}

impl Ledger {
    pub(super) fn total(&self) -> usize {
        self.total
    }

    pub(super) fn at(&self, holder: &Holder) -> usize {
        self.charges.get(holder).copied().unwrap_or(0)
    }

    pub(super) fn add(&mut self, holder: Holder, bytes: usize) {
        *self.charges.entry(holder).or_default() += bytes;
        self.total += bytes;
    }

    /// Waiting until the total has doubled keeps the cost of audits in step with what is stored.
    pub(super) fn is_due(&self) -> bool {
        self.total > 2 * self.audited + LEAST_BYTES_PER_AUDIT
    }

    pub(super) fn audit(&mut self, ui: &Ui) {
        let mut charges = HashMap::<Holder, usize>::new();
        for (holder, bytes) in &self.charges {
            *charges.entry(self.outermost(holder)).or_default() += *bytes;
        }
        charges.retain(|holder, bytes| {
            *bytes = holder.held(ui).min(*bytes);
            *bytes > 0
        });
        let total: usize = charges.values().sum();
        *self = Self { charges, total, audited: total };
    }

    /// A path inside another that is charged for counts with that, so that nothing counts twice.
    fn outermost(&self, holder: &Holder) -> Holder {
        let Holder::Data(path) = holder else { return holder.clone() };
        let ends = std::iter::once(0).chain(path.match_indices('.').map(|(at, _)| at));
        let mut around = ends.map(|end| Holder::Data(path[..end].to_owned()));
        around.find(|outer| self.charges.contains_key(outer)).unwrap_or_else(|| holder.clone())
    }
}
