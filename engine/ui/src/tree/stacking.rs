//! Which nodes are shown, and in what order.

use quoin_formats::Visibility;

use crate::{handle::NodeId, tree::Tree};

impl Tree {
    /// Finds which nodes are shown, and lists them back to front. Beside a group, `true` marks where its picture goes.
    /// A node that appears is painted if it is out of date.
    pub(crate) fn stack(&mut self, out: &mut Vec<(NodeId, bool)>) {
        out.clear();
        (0..self.layers.len()).for_each(|layer| self.stack_within(self.layers[layer].root, true, out));
    }

    /// `z` lifts nothing out of a group.
    fn stack_within(&mut self, top: NodeId, is_shown: bool, out: &mut Vec<(NodeId, bool)>) {
        let (mut layers, mut pending) = (Vec::new(), vec![(top, 0, is_shown)]);
        while let Some((id, parent_z, parent_shown)) = pending.pop() {
            let is_in_leaving = self[id].parent.is_some_and(|parent| self[parent].is_inert);
            let node = &mut self[id];
            let z = if id == top { 0 } else { parent_z + i32::from(node.element.z) };
            if id != top && node.scene_ids.group != 0 {
                layers.push((z, id, parent_shown));
                continue;
            }
            node.z = z;
            node.is_inert = is_in_leaving || node.is_leaving;
            let shown = parent_shown && node.visibility() == Visibility::Visible;
            pending.extend(node.children.iter().rev().map(|child| (*child, z, shown)));
            if !std::mem::replace(&mut node.shown, shown) && shown && node.needs_painting {
                self.pending.paint.push(id);
            }
            layers.extend(shown.then_some((z, id, true)));
        }
        layers.sort_by_key(|(z, ..)| *z);
        for (_, id, parent_shown) in layers {
            if id != top && self[id].scene_ids.group != 0 {
                self.stack_within(id, parent_shown, out);
            } else {
                out.push((id, false));
            }
        }
        out.extend((self[top].shown && self[top].scene_ids.group != 0).then_some((top, true)));
    }
}
