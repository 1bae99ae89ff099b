//! Whether a gamepad can reach every control, and get away from it again.

use std::collections::{HashMap, HashSet};

use quoin_ui::{
    ElementId, Role,
    internal::{designed_id, focus_graph, widget_info},
};

use super::View;

/// Finding the links takes the square of the controls, and nobody crosses more than this with a gamepad.
const MOST_CONTROLS: usize = 2000;

fn reached(
    starts: impl IntoIterator<Item = ElementId>,
    links: impl Iterator<Item = (ElementId, ElementId)>,
) -> HashSet<ElementId> {
    let (mut next, mut seen) = (HashMap::<_, Vec<_>>::new(), HashSet::new());
    links.for_each(|(from, to)| next.entry(from).or_default().push(to));
    let mut waiting: Vec<_> = starts.into_iter().collect();
    while let Some(control) = waiting.pop() {
        seen.insert(control);
        waiting.extend(next.remove(&control).into_iter().flatten());
    }
    seen
}

impl View<'_> {
    pub(super) fn gamepad(&mut self) {
        let stops =
            self.ui.elements().filter(|placed| placed.shown && self.ui.role_of(placed.id) != Role::Plain);
        let stops: Vec<_> = stops.map(|placed| (placed.id, placed.bounds())).collect();
        if self.top.is_none() {
            self.first_stops = stops;
        } else if stops == self.first_stops {
            // What was revealed has added and moved nothing, so the findings would be the screen's own again.
            return;
        }
        let controls =
            self.ui.elements().filter(|placed| placed.shown && self.ui.role_of(placed.id) == Role::Control);
        if controls.count() > MOST_CONTROLS {
            return;
        }
        let graph = focus_graph(self.ui);
        // The shoulder buttons reach tabs from anywhere.
        let has_own_way = |control: &ElementId| {
            self.ui.element(*control).is_ok_and(|element| {
                widget_info(self.ui, element).takes_turns || !element.focus.shortcuts.is_empty()
            })
        };
        let ahead = reached(graph.entry, graph.links.iter().map(|link| (link.from, link.to)));
        let back = reached(graph.entry, graph.links.iter().map(|link| (link.to, link.from)));
        let entry = graph.entry.map(|entry| designed_id(self.ui, entry)).unwrap_or_default();
        let found = graph.controls.iter().filter_map(|control| {
            let (rule, message) = match (ahead.contains(control), back.contains(control)) {
                (false, _) if !has_own_way(control) => {
                    ("unreachable", format!("the directional pad cannot reach it from {entry:?}"))
                }
                (true, false) => {
                    ("focus-trap", format!("the directional pad cannot get from here back to {entry:?}"))
                }
                _ => return None,
            };
            Some(self.about(*control, rule, 1.0, message))
        });
        let found: Vec<_> = found.collect();
        self.found.add(found);
    }
}
