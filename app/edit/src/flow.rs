//! Which screens lead to which, and an arrangement of them in which the arrows can be followed.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use quoin_formats::{
    Action, Element, Project,
    internal::{Expander, names_given_to},
};

use crate::scripts;

/// A way from one screen to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// The screen that it leaves.
    pub from: String,
    /// The screen that it opens.
    pub to: String,
    /// Whether that goes over the first, which Back then returns to.
    pub is_overlay: bool,
    /// The id of the element whose action or script opens it.
    pub element: String,
}

/// The screens that an element's actions and its script open, each with whether it goes over the others.
fn opened_by(element: &Element, project: &Project) -> BTreeSet<(String, bool)> {
    let by_actions = element.on.values().flatten().filter_map(|action| match action {
        Action::Open(screen) => Some((screen.clone(), false)),
        Action::Push(screen) => Some((screen.clone(), true)),
        _ => None,
    });
    let code = element.script.as_ref().and_then(|path| scripts::code(project, path).ok()).unwrap_or_default();
    let by_script = [("ui.open", false), ("ui.push", true)].into_iter().flat_map(|(function, is_overlay)| {
        names_given_to(&code, function).map(move |screen| (screen.to_owned(), is_overlay))
    });
    by_actions.chain(by_script).filter(|(screen, _)| project.screens.contains_key(screen)).collect()
}

/// Every way between two screens, through instances too. Of several alike, the first stands for all.
pub fn links(project: &Project) -> Vec<Link> {
    let (mut expander, mut links) = (Expander::default(), Vec::new());
    for (from, root) in &project.screens {
        let (expanded, mut known) = (expander.expand(project, root), BTreeSet::new());
        for element in expanded.root.descendants() {
            for (to, is_overlay) in opened_by(element, project) {
                if to != *from && known.insert((to.clone(), is_overlay)) {
                    links.push(Link { from: from.clone(), to, is_overlay, element: element.id.clone() });
                }
            }
        }
    }
    links
}

/// Each screen's column and row. A screen stands to the right of the first that leads to it, and those with no links
/// stand in rows below.
pub fn arrange(project: &Project, links: &[Link]) -> BTreeMap<String, [usize; 2]> {
    let leaving = |screen: &str| links.iter().filter(|link| link.from == screen).count();
    let arriving = |screen: &str| links.iter().filter(|link| link.to == screen).count();
    let (mut linked, loose): (Vec<_>, Vec<_>) =
        project.screens.keys().partition(|screen| leaving(screen) + arriving(screen) > 0);
    // A game most likely starts where nothing leads, or else at what is named like a start.
    let is_start = |screen: &str| ["title", "main", "start"].iter().any(|word| screen.contains(word));
    linked
        .sort_by_key(|screen| (arriving(screen) > 0, !is_start(screen), std::cmp::Reverse(leaving(screen))));

    let (mut places, mut heights) = (BTreeMap::new(), Vec::new());
    for start in linked {
        let mut queue = VecDeque::from([(start, 0, 0)]);
        while let Some((screen, column, beside)) = queue.pop_front() {
            if places.contains_key(screen) {
                continue;
            }
            heights.resize(heights.len().max(column + 1), 0);
            let row = heights[column].max(beside);
            heights[column] = row + 1;
            places.insert(screen.clone(), [column, row]);
            queue.extend(
                links.iter().filter(|link| link.from == *screen).map(|link| (&link.to, column + 1, row)),
            );
        }
    }
    let (top, columns) =
        (heights.iter().copied().max().unwrap_or(0), heights.len().max(loose.len().isqrt()).max(3));
    places.extend(
        loose
            .into_iter()
            .enumerate()
            .map(|(index, screen)| (screen.clone(), [index % columns, top + index / columns])),
    );
    places
}
