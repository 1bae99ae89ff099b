//! The changes that an element's own `when` asks for, in its present states and its component's variants.

use std::sync::Arc;

use quoin_formats::internal::{
    Condition, Look, is_unset, names_variant, no_such, paths_overlap, same_style_name,
};
use serde_json::Value;

use crate::{content::Content, handle::NodeId, problem::Cause, tree::Tree};

/// A style's look with the element's own changes laid over those of the style. `states` ends with the one that
/// counts most.
pub(super) fn add_own_changes(
    tree: &Tree,
    content: &Content,
    node: NodeId,
    states: &[Option<&str>],
    look: Option<Arc<Look>>,
    causes: &mut Vec<Cause>,
) -> Option<Arc<Look>> {
    let when = &tree[node].element.when;
    if is_unset(when) {
        return look;
    }
    let rank = |condition| match condition {
        Condition::State(name) if same_style_name(name, "Normal") => Some(0),
        Condition::State(name) => states
            .iter()
            .rposition(|state| state.is_some_and(|state| same_style_name(state, name)))
            .map(|at| at + 1),
        Condition::Variant { name, value } => has_variant(tree, content, node, name, value).then_some(0),
    };
    // A state counts over a variant, and more conditions over fewer.
    let weight = |key| {
        Condition::all_of(key).try_fold((0, 0), |(most, count), one| Some((rank(one)?.max(most), count + 1)))
    };
    let mut holding: Vec<_> =
        when.iter().filter_map(|(key, changes)| Some((weight(key)?, changes))).collect();
    holding.sort_by_key(|(weight, _)| *weight);

    let mut look = look.map(Arc::unwrap_or_clone).unwrap_or_default();
    for (_, changes) in holding {
        look.element
            .retain(|old, _| !changes.keys().any(|new| old.len() > new.len() && paths_overlap(old, new)));
        for (property, value) in changes {
            let mut value = value.clone();
            match content.tokens().substitute_for(property, &mut value) {
                Ok(()) => _ = look.element.insert(property.clone(), value),
                Err(error) => {
                    causes.push(Cause::StateChange { property: property.clone(), error: error.into() })
                }
            }
        }
    }
    let inherited = tree.lineage(node).find_map(|holder| tree[holder].element.motion.transition.as_ref());
    look.transition = inherited.cloned().or(look.transition);
    Some(Arc::new(look))
}

/// The nearest element that offers a variant decides its value. One that it does not offer gives the default.
fn has_variant(tree: &Tree, content: &Content, node: NodeId, name: &str, value: &str) -> bool {
    let offer = tree
        .lineage(node)
        .find_map(|holder| Some((holder, tree[holder].element.exposes.variants.get(name)?)));
    let Some((holder, values)) = offer else { return false };
    let assumed =
        content.assumed.iter().filter(|assumed| assumed.at.is_none_or(|at| at == tree.handle(holder)));
    let assumed =
        assumed.flat_map(|assumed| Condition::all_of(&assumed.conditions)).find_map(|one| match one {
            Condition::Variant { name: own, value } if own == name => Some(Value::from(value)),
            _ => None,
        });
    let chosen = assumed.as_ref().or(tree[holder].element.variant.get(name));
    let known = chosen.and_then(|chosen| values.iter().find(|known| names_variant(chosen, known)));
    known.or(values.first()).is_some_and(|known| same_style_name(known, value))
}

/// The states that a tool shows a node in.
pub(super) fn assumed_states<'a>(
    tree: &Tree,
    content: &'a Content,
    node: NodeId,
) -> impl Iterator<Item = &'a str> {
    let reaches = move |at| tree.resolve(at).is_some_and(|top| tree.is_within(node, top));
    let assumed = content.assumed.iter().filter(move |assumed| assumed.at.is_none_or(reaches));
    assumed.flat_map(|assumed| Condition::all_of(&assumed.conditions)).filter_map(|condition| match condition
    {
        Condition::State(name) => Some(name),
        Condition::Variant { .. } => None,
    })
}

/// The variants that a node chooses or asks about, and that no component offers.
pub(super) fn unknown_variants(tree: &Tree, node: NodeId, causes: &mut Vec<Cause>) {
    let element = &tree[node].element;
    if is_unset(&element.variant) && is_unset(&element.when) {
        return;
    }
    for (name, chosen) in element.variant.iter().filter(|(_, chosen)| !chosen.is_null()) {
        causes.extend(mistake_in(std::iter::once(&element.exposes.variants), name, chosen));
    }
    for condition in element.when.keys().flat_map(|key| Condition::all_of(key)) {
        if let Condition::Variant { name, value } = condition {
            let offers = tree.lineage(node).map(|holder| &tree[holder].element.exposes.variants);
            causes.extend(mistake_in(offers, name, &value.into()));
        }
    }
}

/// `offers` are the variants of the elements that may decide, nearest first.
fn mistake_in<'a>(
    offers: impl Iterator<Item = &'a std::collections::BTreeMap<String, Vec<String>>>,
    name: &str,
    chosen: &Value,
) -> Option<Cause> {
    let offers: Vec<_> = offers.flatten().collect();
    let error = match offers.iter().find(|(known, _)| *known == name) {
        None => no_such("variant", name, offers.iter().map(|(known, _)| known.as_str())),
        Some((_, values)) if values.iter().any(|value| names_variant(chosen, value)) => return None,
        Some((_, values)) => {
            let spelled = chosen.as_str().map_or_else(|| chosen.to_string(), str::to_owned);
            no_such("value", &spelled, values.iter().map(String::as_str))
        }
    };
    Some(Cause::Variant { name: name.to_owned(), error })
}
