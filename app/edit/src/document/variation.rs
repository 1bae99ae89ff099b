//! The state and the variants that the open tree is seen in, and what that means for each element.

use quoin_formats::{
    Changes, Element,
    internal::{Condition, Tokens, is_unset, paths_overlap, release_tokens},
};
use quoin_ui::{
    Role,
    internal::{Assumed, assume},
};

use super::Document;
use crate::{ControlState, Variation};

impl Document {
    /// The state and the variants on show.
    pub fn variation(&self) -> &Variation {
        &self.preview.variation
    }

    /// Shows a state or some variants. That closes any animation, since a change can go to only one of the two.
    pub fn show_variation(&mut self, variation: Variation) {
        if variation != self.preview.variation {
            self.preview.playhead.take_if(|_| !variation.is_base());
            self.preview.variation = variation;
            self.restage();
        }
    }

    /// The control that an element is, or lies in.
    pub fn control_around(&self, id: &str) -> Option<&str> {
        let is_control = |id: &&str| {
            self.placed(id)
                .is_some_and(|placed| matches!(self.engine.role_of(placed.id), Role::Control | Role::Field))
        };
        self.outline.lineage(id).map(|row| row.id.as_str()).find(is_control)
    }

    /// The key of an element's `when` that its changes go to now, unless they go to the element itself.
    pub fn conditions_of(&self, id: &str) -> Option<String> {
        let Variation { state, variants } = self.variation();
        let state = state.iter().filter(|state| self.outline.is_within(id, &state.control));
        let variants = variants.iter().map(|(name, value)| Condition::Variant { name, value });
        let key = Condition::key_of(variants.chain(state.map(|state| Condition::State(&state.name))));
        (!key.is_empty()).then_some(key)
    }

    /// What an element changes under that key.
    pub fn changes_on_show(&self, id: &str) -> Option<&Changes> {
        self.resolved(id)?.when.get(&self.conditions_of(id)?)
    }

    /// Gives an element as it is seen the tokens that its changes have, in place of those that they cover.
    pub(super) fn follow_changed_tokens(&self, element: &mut Element) {
        if is_unset(&element.when) {
            return;
        }
        let shown = self.conditions_of(&element.id).unwrap_or_default();
        let holds =
            |key: &str| Condition::all_of(key).all(|one| Condition::all_of(&shown).any(|other| one == other));
        let mut holding: Vec<_> = element.when.iter().filter(|(key, _)| holds(key)).collect();
        holding.sort_by_key(|(key, _)| (!Condition::are_all_variants(key), key.len()));
        let changes: Vec<_> = holding.into_iter().flat_map(|(_, changes)| changes.clone()).collect();
        for (path, value) in changes {
            element.bind.retain(|bound, source| !(source.starts_with('$') && paths_overlap(bound, &path)));
            if let Some(token) = value.as_str().filter(|value| value.starts_with('$')) {
                element.bind.insert(path, token.to_owned());
            }
        }
        release_tokens(element, Tokens::of(&self.project().manifest, self.engine.theme()));
    }

    /// Drops what the open tree no longer has, and has the engine show the rest.
    pub(super) fn stage_variation(&mut self) {
        let offered =
            self.outline.root().filter(|_| self.is_component()).and_then(|root| self.placed(&root.id));
        let (root, offered) = offered.map(|root| (root.id, root.element.exposes.clone())).unzip();
        let Variation { state, variants } = &mut self.preview.variation;
        state.take_if(|state| self.outline.position(&state.control).is_none());
        variants.retain(|name, value| {
            let values = offered.as_ref().and_then(|offered| offered.variants.get(name));
            values.is_some_and(|values| values.iter().skip(1).any(|known| known == value))
        });

        let Variation { state, variants } = self.variation();
        let of_variants = variants.iter().map(|(name, value)| Assumed {
            at: root,
            conditions: Condition::key_of([Condition::Variant { name, value }]),
        });
        let of_state = state.iter().filter_map(|ControlState { control, name }| {
            // What would take a drop now also accepts it.
            let conditions = if name == "DropTarget" { "Accepting, DropTarget" } else { name };
            Some(Assumed { at: Some(self.placed(control)?.id), conditions: conditions.to_owned() })
        });
        let assumed = of_variants.chain(of_state).collect();
        assume(&mut self.engine, assumed);
    }
}
