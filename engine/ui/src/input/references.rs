//! Finds the actions, focus overrides, shortcuts and scripts that lead to nothing, without running them.

use quoin_formats::{Action, Element, make, no_such};

use super::keys;
use crate::{Rule, Ui, problem::Fault, tree::NodeId};

impl Ui {
    pub(crate) fn dangling(&self) -> impl Iterator<Item = (NodeId, Fault)> {
        let refers = |Element { on, focus, widget, animations, script, .. }: &Element| {
            !(on.is_unset()
                && focus.is_unset()
                && widget.is_unset()
                && animations.is_unset()
                && script.is_unset())
        };
        self.tree.all().filter(move |node| refers(&self.tree[*node].element)).flat_map(|node| {
            self.broken_references(node).into_iter().map(move |cause| (node, (Rule::Action, cause)))
        })
    }

    fn broken_references(&self, node: NodeId) -> Vec<String> {
        let (element, project, mut causes) = (&self.tree[node].element, &self.project, Vec::new());
        make!(Element {
            layout: Default::default(),
            exposes: Default::default(),
            children: Vec::new(),
            ..(**element).clone()
        })
        .retarget(&mut |id| {
            if self.tree.referred(node, id).is_none() {
                causes.push(format!("it refers to {id:?}, and there is no element with that id"));
            }
        });
        let screen = || self.tree.below(self.tree.layers[usize::from(self.tree[node].layer)].root);
        for action in element.on.values().flatten() {
            causes.extend(match action {
                Action::Open(name) | Action::Push(name) if !project.screens.contains_key(name) => {
                    Some(no_such("screen", name, project.screens.keys().map(String::as_str)))
                }
                Action::Play(name)
                    if !self
                        .tree
                        .lineage(node)
                        .chain(screen())
                        .any(|other| self.tree[other].element.animations.contains_key(name)) =>
                {
                    Some(no_such(
                        "animation",
                        name,
                        screen()
                            .flat_map(|other| self.tree[other].element.animations.keys())
                            .map(String::as_str),
                    ))
                }
                _ => None,
            });
        }
        for (name, track) in element
            .animations
            .iter()
            .flat_map(|(name, animation)| animation.tracks.iter().map(move |track| (name, track)))
        {
            let target = track.element.as_ref().map_or(Some(node), |id| self.tree.referred(node, id));
            let wrong = target.and_then(|target| self.track_of(target, track).err());
            causes.extend(wrong.map(|cause| format!("animation {name:?}: {cause}")));
        }
        let unknown = element.focus.shortcuts.iter().filter(|name| keys::named(name).is_none());
        causes.extend(
            unknown.map(|name| no_such("key or button", name, keys::NAMES.iter().map(|(name, _)| *name))),
        );
        let missing = element.script.iter().filter(|file| !project.assets.contains_key(*file));
        causes.extend(missing.map(|file| no_such("script", file, project.assets.keys().map(String::as_str))));
        causes
    }
}
