//! Gathers what is wrong, and puts it into sentences.

use std::collections::BTreeMap;

use quoin_formats::{
    FileError,
    internal::{TreeName, screen_file},
};

use super::dangling;
use crate::{
    data::did_you_mean,
    handle::NodeId,
    passes::layout,
    problem::{Cause, Problem, Rule},
    ui::Ui,
};

impl Ui {
    /// What is wrong with the fonts, with what the open screen has drawn and with the paths that the game has set,
    /// worst first.
    pub fn problems(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        for error in &self.graphics.resources.fonts.errors {
            problems.push(Problem::new(Rule::Font, None, error.clone()));
        }
        let stored = self
            .problems
            .iter()
            .filter_map(|(element, cause)| Some((self.tree.resolve(element)?, cause.clone())));
        let causes = stored
            .chain(self.instance_causes())
            .chain(self.layout.causes().iter().cloned())
            .chain(layout::overfull_grids(&self.tree))
            .chain(self.unmade_rows())
            .chain(self.list_causes())
            .chain(dangling::find(self));
        // The rows of a list are one element to its designer. Their mistakes wait here, by what they have in common.
        let mut in_rows = BTreeMap::new();
        for (node, cause) in causes.filter(|(node, _)| self.tree.is_live(*node)) {
            if cause.is_in_null() && !self.tree[node].shown {
                continue;
            }
            let id = self.tree.designed_id(node);
            let Some(item) = self.tree.item_ref(node) else {
                problems.push(self.problem_of(node, &cause, cause.to_string()));
                continue;
            };
            let sentence = cause.to_string().replace(&format!("\"{}.", item.path), "\"item.");
            let subject = cause.subject().map_or_else(|| sentence.clone(), str::to_owned);
            let first = (item.index, self.problem_of(node, &cause, sentence));
            let kept = in_rows.entry((self.tree[node].layer, id, subject)).or_insert_with(|| first.clone());
            if first < *kept {
                *kept = first;
            }
        }
        problems.extend(in_rows.into_values().map(|(_, problem)| problem));
        for (path, nearest) in self.data.unread_paths(&self.content.project) {
            let hint = did_you_mean(&nearest.map(str::to_owned));
            let cause = format!("{path:?} was set, and no screen, set of data or script knows it{hint}");
            problems.push(Problem::new(Rule::UnreadData, None, FileError::new("the game's data", cause)));
        }
        problems.sort();
        problems.dedup();
        problems
    }

    fn problem_of(&self, node: NodeId, cause: &Cause, sentence: String) -> Problem {
        let id = self.tree.designed_id(node);
        let detail = FileError::new(self.file_of(node), sentence).at(format!("element {id:?}"));
        Problem::caused_by(cause, Some(id.to_owned()), detail)
    }

    /// What the instances of the open screens could not do.
    fn instance_causes(&self) -> impl Iterator<Item = (NodeId, Cause)> {
        self.tree.layers.iter().flat_map(|layer| {
            layer.instance_errors.iter().map(|(id, error)| {
                let node = self.tree.referred(layer.root, id).unwrap_or(layer.root);
                let is_unexpanded =
                    self.tree.below(node).any(|node| self.tree[node].element.instance.is_some());
                (
                    node,
                    if is_unexpanded {
                        Cause::Component(error.clone())
                    } else {
                        Cause::Override(error.clone())
                    },
                )
            })
        })
    }

    fn file_of(&self, node: NodeId) -> String {
        let layer = &self.tree.layers[usize::from(self.tree[node].layer)];
        let root_id = &self.tree[layer.root].element.id;
        match &layer.name {
            Some(name) => screen_file(name),
            None if self.content.project.components.contains_key(root_id) => {
                TreeName::Component(root_id.clone()).file()
            }
            None => "a tree made in code".into(),
        }
    }
}
