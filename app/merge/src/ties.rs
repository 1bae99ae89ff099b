//! Ties: the anchors, tracks and exposed properties that deleting an element takes out of other elements.
//!
//! They are part of the deletion. So they come back if the element is kept, and go if it is not.

use std::collections::HashSet;

use serde_json::{Map, Value};

use crate::{ids::first_step, tree::Tree};

/// Where an element holds a tie or a list of them. A star stands for each field.
const HOLDERS: [&str; 4] =
    ["layout.anchors.*", "animations.*.tracks", "exposes.properties.*", "exposes.slots"];

type Fields = Map<String, Value>;

#[derive(PartialEq)]
struct Tie<'a> {
    /// The fields that lead to it, or to its list.
    path: Vec<&'a str>,
    target: &'a str,
    value: &'a Value,
}

fn target_of(tie: &Value) -> Option<&str> {
    [tie, &tie["to"], &tie["element"]].into_iter().find_map(Value::as_str).map(first_step)
}

fn ties(fields: &Fields) -> Vec<Tie<'_>> {
    let mut ties = Vec::new();
    HOLDERS.iter().for_each(|pattern| collect(fields, pattern, &[], &mut ties));
    ties
}

fn collect<'a>(fields: &'a Fields, pattern: &str, above: &[&'a str], ties: &mut Vec<Tie<'a>>) {
    let (step, rest) = pattern.split_once('.').unwrap_or((pattern, ""));
    for (name, value) in fields.iter().filter(|(name, _)| step == "*" || *name == step) {
        let path = [above, &[name.as_str()]].concat();
        if rest.is_empty() {
            let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            let tie = |value| Some(Tie { path: path.clone(), target: target_of(value)?, value });
            ties.extend(values.iter().filter_map(tie));
        } else if let Value::Object(inner) = value {
            collect(inner, rest, &path, ties);
        }
    }
}

/// The elements to which a side has added or changed a tie.
pub(crate) fn changed_targets(base: &Tree<'_>, side: &Tree<'_>) -> HashSet<String> {
    let mut targets = HashSet::new();
    for (id, node) in &side.nodes {
        let Some(old) = base.nodes.get(id).filter(|old| old.fields != node.fields) else { continue };
        let old = ties(&old.fields);
        let changed = ties(&node.fields).into_iter().filter(|tie| !old.contains(tie));
        targets.extend(changed.map(|tie| tie.target.to_owned()));
    }
    targets
}

/// Makes the ties to `targets` the same in all three trees. The trees are given by index: `keeper` is the one that
/// still has the targets, and `winner` the one whose ties hold.
pub(crate) fn settle(trees: &mut [Tree<'_>; 3], targets: &HashSet<&str>, keeper: usize, winner: usize) {
    for id in trees[keeper].ids.clone() {
        let kept = trees[keeper].nodes[id].fields.clone();
        let won = trees[winner].nodes.get(id).map(|node| node.fields.clone()).unwrap_or_default();
        for Tie { path, .. } in ties(&kept).iter().filter(|tie| targets.contains(tie.target)) {
            for node in trees.iter_mut().filter_map(|tree| tree.nodes.get_mut(id)) {
                copy(path, targets, &won, &mut node.fields);
            }
        }
    }
}

fn copy(path: &[&str], targets: &HashSet<&str>, from: &Fields, to: &mut Fields) {
    if path[0] == "animations" && value_at(to, &path[..2]).is_none() {
        return;
    }
    let value = if path[0] == "layout" {
        value_at(from, path).cloned()
    } else {
        let [own, others] = [&*to, from]
            .map(|fields| value_at(fields, path).and_then(Value::as_array).map_or(&[][..], Vec::as_slice));
        let items = with_ties_of(own, others, targets);
        (!items.is_empty() || value_at(from, path).is_some()).then(|| items.into())
    };
    set_at(to, path, value, from);
}

/// One list, with another's ties to `targets` in place of its own. Each follows the item that it follows there.
fn with_ties_of(own: &[Value], others: &[Value], targets: &HashSet<&str>) -> Vec<Value> {
    let is_tie = |item: &Value| target_of(item).is_some_and(|target| targets.contains(target));
    let mut items: Vec<_> = own.iter().filter(|item| !is_tie(item)).cloned().collect();
    let mut next = 0;
    for item in others {
        if is_tie(item) {
            items.insert(next, item.clone());
            next += 1;
        } else if let Some(index) = items.iter().position(|own| own == item) {
            next = index + 1;
        }
    }
    items
}

fn value_at<'a>(fields: &'a Fields, path: &[&str]) -> Option<&'a Value> {
    path[1..].iter().try_fold(fields.get(path[0])?, |value, name| value.get(name))
}

/// Sets or removes a value. An object that this leaves empty goes too, unless `model` has it empty.
fn set_at(fields: &mut Fields, path: &[&str], value: Option<Value>, model: &Fields) {
    let (name, rest) = (path[0], &path[1..]);
    let value = if rest.is_empty() {
        value
    } else {
        let mut inner = fields.get(name).and_then(Value::as_object).cloned().unwrap_or_default();
        let inner_model = model.get(name).and_then(Value::as_object);
        set_at(&mut inner, rest, value, inner_model.unwrap_or(&Fields::new()));
        (!inner.is_empty() || inner_model.is_some_and(Fields::is_empty)).then(|| inner.into())
    };
    match value {
        Some(value) => fields.insert(name.to_owned(), value),
        None => fields.shift_remove(name),
    };
}
