//! From an element's style and states to the look that it draws.

mod blending;

use std::sync::Arc;

use quoin_formats::{Changes, Element, Look, Project, Style, Transition};
use rustc_hash::FxHashMap;

pub(crate) use self::blending::Blending;
use crate::{
    Interaction, Role, Rule, Ui,
    tree::{NodeId, Status},
};

/// A bound `state` can take any number of values.
const MOST_LOOKS: usize = 4096;

/// Styles with all that they inherit, and their looks, as the theme has them.
#[derive(Default)]
pub(crate) struct Wardrobe {
    styles: FxHashMap<String, Result<Style, String>>,
    looks: FxHashMap<String, Arc<Look>>,
}

impl Wardrobe {
    fn look(
        &mut self,
        project: &Project,
        theme: Option<&str>,
        name: &str,
        states: &[&str],
    ) -> Result<Arc<Look>, String> {
        let key = states.iter().fold(name.to_owned(), |key, state| key + "\0" + state);
        if let Some(look) = self.looks.get(&key) {
            return Ok(look.clone());
        }
        if self.looks.len().max(self.styles.len()) == MOST_LOOKS {
            *self = Self::default();
        }
        let style = self.styles.entry(name.to_owned()).or_insert_with(|| project.whole_style(name, theme));
        let look = Arc::new(style.as_ref().map_err(String::clone)?.look(states));
        Ok(self.looks.entry(key).or_insert(look).clone())
    }
}

/// A look in which each part that is bound to `@property` has that property's value.
fn for_element(look: Arc<Look>, element: &Element) -> Arc<Look> {
    if !look.parts.iter().flat_map(|drawn| drawn.part.bind().values()).any(|source| source.starts_with('@')) {
        return look;
    }
    let mut own = Look::clone(&look);
    for drawn in &mut own.parts {
        for (path, source) in drawn.part.bind().clone() {
            let Some(property) = source.strip_prefix('@') else { continue };
            let outcome = element
                .get(property)
                .and_then(|value| if value.is_null() { Ok(()) } else { drawn.part.set(&path, &value) });
            own.faults.extend(
                outcome.err().map(|cause| format!("a part's {path:?} is bound to {source:?}: {cause}")),
            );
        }
    }
    Arc::new(own)
}

impl Ui {
    pub(crate) fn role(&self, node: NodeId) -> Role {
        self.tree[node].live.as_ref().map_or(Role::Plain, |live| live.role)
    }

    pub(crate) fn is_disabled(&self, node: NodeId) -> bool {
        self.tree.lineage(node).any(|node| self.tree[node].element.disabled)
    }

    /// That of the nearest control that the node lies in.
    fn status(&self, node: NodeId) -> Status {
        let control = self.tree.lineage(node).find(|node| self.role(*node).is_control());
        let handle = control.map(|control| self.tree.handle(control));
        let is = |id| handle.is_some() && id == handle;
        let interaction = match self.tree[node].forced.or_else(|| self.tree[control?].forced) {
            Some(forced) => forced,
            None if self.is_disabled(node) => Interaction::Disabled,
            None if is(self.pointer.pushed()) || is(self.held.pushed) => Interaction::Pushed,
            None if is(self.pointer.hovered) => Interaction::Hovered,
            None => Interaction::Idle,
        };
        let is_focused = is(self.focus.current)
            && (self.focus.is_shown || control.is_some_and(|field| self.role(field) == Role::Field));
        let mark = self.tree[control.unwrap_or(node)].live.as_ref().and_then(|live| live.mark);
        Status { interaction, is_focused, mark }
    }

    fn style_name(&self, node: NodeId) -> Option<String> {
        let element = &self.tree[node].element;
        let of_kind = || {
            let own = self.painters.get(element.kind())?.style(element)?;
            Some(if own != "@ring" && self.project.styles.contains_key(element.kind()) {
                element.kind()
            } else {
                own
            })
        };
        element
            .style
            .as_deref()
            .or_else(of_kind)
            .or(self.role(node).is_control().then_some("@ring"))
            .map(str::to_owned)
    }

    /// A node's look in its present states, and at rest.
    fn looks(&mut self, node: NodeId, status: Status) -> Option<Result<[Arc<Look>; 2], String>> {
        let name = self.style_name(node)?;
        let state = self.tree.lineage(node).find_map(|node| self.tree[node].element.state.as_deref());
        let interaction =
            [None, Some("Hovered"), Some("Pushed"), Some("Disabled")][status.interaction as usize];
        let both = interaction.zip(status.mark).map(|(interaction, mark)| format!("{interaction}{mark}"));
        let focused = status.is_focused.then_some("Focused");
        let look = |states: &[Option<&str>], wardrobe: &mut Wardrobe| {
            let states: Vec<_> =
                ["Enabled", "Normal"].into_iter().chain(states.iter().copied().flatten()).collect();
            let look = wardrobe.look(&self.project, self.theme.as_deref(), &name, &states)?;
            Ok::<_, String>(for_element(look, &self.tree[node].element))
        };
        let now = look(&[status.mark, state, focused, interaction, both.as_deref()], &mut self.wardrobe);
        Some(now.and_then(|now| Ok([now, look(&[state], &mut self.wardrobe)?])))
    }

    pub(crate) fn restyle(&mut self, node: NodeId) {
        let status = self.status(node);
        let looks = self.looks(node, status).transpose();
        let faults = match &looks {
            Ok(looks) => looks
                .iter()
                .flat_map(|[now, _]| &now.faults)
                .map(|cause| (Rule::Style, format!("its style: {cause}")))
                .collect(),
            Err(cause) => vec![(Rule::Style, cause.clone())],
        };
        let (look, resting) = looks.ok().flatten().map(|[now, resting]| (now, resting)).unzip();
        let is_seen = self.tree[node].shown && !self.is_still;
        let same = |a: Option<&Arc<Look>>, b: Option<&Arc<Look>>| {
            a.zip(b).is_some_and(|(a, b)| Arc::ptr_eq(a, b)) || a == b
        };

        let live = self.tree[node].live();
        let is_resized = !same(live.resting.as_ref(), resting.as_ref());
        let is_same =
            same(live.blending.as_ref().map(|blending| &blending.to).or(live.look.as_ref()), look.as_ref());
        let has_news = live.status != status || !is_same;
        (live.status, live.resting, live.style_faults) = (status, resting, faults);
        if !is_same {
            let transition = look
                .as_ref()
                .and_then(|look| look.transition.clone())
                .filter(|transition| is_seen && transition.seconds > 0.0);
            let changes = look.as_ref().map(|look| look.element.clone()).unwrap_or_default();
            self.blend_to(node, look, transition.as_ref());
            self.apply_state(node, changes, transition.as_ref());
        }
        if is_resized {
            self.tree.remeasure(node);
        }
        if has_news {
            self.tree.repaint(node);
        }
    }

    /// Makes the changes that the states ask of the element itself, and takes back those of the states before.
    fn apply_state(&mut self, node: NodeId, mut changes: Changes, transition: Option<&Transition>) {
        for property in changes.keys() {
            let now = self.tree[node].element.get(property).unwrap_or_default();
            self.tree[node].live().unstyled.entry(property.clone()).or_insert(now);
        }
        for (property, original) in &self.tree[node].live().unstyled {
            changes.entry(property.clone()).or_insert_with(|| original.clone());
        }
        for (property, value) in changes {
            if let Err(cause) = self.tween(node, &property, value, transition) {
                self.tree[node]
                    .live()
                    .style_faults
                    .push((Rule::Style, format!("a state of its style sets {property:?}: {cause}")));
            }
        }
    }
}
