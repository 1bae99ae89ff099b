//! From a node's style and states to the look that it draws.

use std::sync::Arc;

use quoin_formats::{
    Changes, Color, Element, Style, Transition,
    internal::{
        Look, Property, PropertyError, StyleError, look_in_states, read_property, set_part_property,
        whole_style,
    },
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{
    animate::{self, Animations},
    blend_looks, when,
};
use crate::{
    content::Content,
    handle::{ElementId, NodeId},
    problem::{Cause, Pass, Problems},
    tree::{DropState, Interaction, Role, Source, Status, Tree},
};

/// A bound `state` can take any number of values.
const MOST_LOOKS: usize = 4096;
/// The style of a control that has no other. It draws only the ring that shows the focus, and marks a place to drop.
const RING: &str = "@ring";

/// The controls that the player is doing something to.
pub(crate) struct Attention {
    pub hovered: SmallVec<[ElementId; 4]>,
    /// By the mouse, a finger, a key or a gamepad.
    pub pushed: SmallVec<[ElementId; 4]>,
    pub focused: Option<ElementId>,
    pub shows_focus: bool,
}

/// Styles with all that they inherit, and their looks, as the theme has them.
#[derive(Default)]
pub(crate) struct StyleCache {
    styles: FxHashMap<String, Result<Style, StyleError>>,
    /// By the style's name and the states, with a zero before each state.
    looks: FxHashMap<String, Arc<Look>>,
    /// Those of the other themes that have been in use.
    set_aside: FxHashMap<Option<String>, Self>,
}

impl StyleCache {
    pub(crate) fn switch_theme(&mut self, old: Option<String>, new: &Option<String>) {
        let mut set_aside = std::mem::take(&mut self.set_aside);
        let own = std::mem::replace(self, set_aside.remove(new).unwrap_or_default());
        set_aside.insert(old, own);
        self.set_aside = set_aside;
    }

    /// The look of a style in those of the states that are given.
    fn look(
        &mut self,
        content: &Content,
        name: &str,
        states: &[Option<&str>],
    ) -> Result<Arc<Look>, StyleError> {
        let key = states.iter().flatten().fold(name.to_owned(), |key, state| key + "\0" + state);
        if let Some(look) = self.looks.get(&key) {
            return Ok(look.clone());
        }
        if self.looks.len().max(self.styles.len()) == MOST_LOOKS {
            *self = Self::default();
        }
        let style = self.styles.entry(name.to_owned());
        let style = style.or_insert_with(|| whole_style(&content.project, name, content.theme.as_deref()));
        let states: Vec<_> =
            ["Enabled", "Normal"].into_iter().chain(states.iter().flatten().copied()).collect();
        let look = Arc::new(look_in_states(style.as_ref().map_err(StyleError::clone)?, &states));
        Ok(self.looks.entry(key).or_insert(look).clone())
    }
}

/// The style that an element names, or else the one that its kind or its role gives it.
pub(crate) fn style_name<'a>(content: &'a Content, element: &'a Element, role: Role) -> Option<&'a str> {
    if let Some(name) = &element.style {
        return Some(name);
    }
    match content.painters.get(element.kind()).and_then(|painter| painter.style(element)) {
        Some(built_in) if built_in != RING && content.project.styles.contains_key(element.kind()) => {
            Some(element.kind())
        }
        Some(built_in) => Some(built_in),
        None => (role.is_control() || !element.drag.accepts.is_empty()).then_some(RING),
    }
}

/// Whether a change to a node's properties has given it another style, as a fill does to a button.
#[inline]
pub(crate) fn has_new_style(tree: &Tree, content: &Content, node: NodeId) -> bool {
    let own = &tree[node];
    style_name(content, &own.element, own.role())
        != own.state.as_ref().and_then(|state| state.style_name.as_deref())
}

/// Gives a node the look of its present states, and makes the changes that they ask of its element.
pub(crate) fn run(
    tree: &mut Tree,
    styles: &mut StyleCache,
    animations: &mut Animations,
    content: &Content,
    problems: &mut Problems,
    (node, attention): (NodeId, Attention),
) {
    let status = status(tree, node, attention);
    let name = style_name(content, &tree[node].element, tree[node].role()).map(Box::<str>::from);
    let mut causes = Vec::new();
    let own_state = tree.lineage(node).find_map(|node| tree[node].element.state.as_deref());
    let both = status
        .interaction
        .state()
        .zip(status.mark.or(own_state))
        .map(|(interaction, mark)| format!("{interaction}{mark}"));
    let states = states_of(tree, content, node, status, [own_state, both.as_deref()]);
    let looks = name.as_ref().and_then(|name| {
        let looks = styles
            .look(content, name, &states)
            .and_then(|look| Ok([look, styles.look(content, name, &[own_state])?]));
        looks.map_err(|error| causes.push(Cause::NoStyle(error))).ok()
    });
    let reads_element = looks.iter().flatten().any(|look| reads_element(look));
    let (look, resting) = match looks {
        Some([look, resting]) => {
            causes.extend(look.errors.iter().cloned().map(Cause::InStyle));
            let element = &tree[node].element;
            (
                Some(for_element(look, element, &mut causes)),
                Some(for_element(resting, element, &mut Vec::new())),
            )
        }
        None => (None, None),
    };

    let look = when::add_own_changes(tree, content, node, &states, look, &mut causes);
    when::unknown_variants(tree, node, &mut causes);
    drop(states);

    let is_seen = tree[node].shown && !content.is_still;
    let state = tree[node].state_mut();
    let old_look =
        state.transition.as_ref().map(|transition| &transition.to).or(state.look.as_ref()).cloned();
    let is_resized = !is_same(state.resting.as_ref(), resting.as_ref());
    let is_new_look = !is_same(old_look.as_ref(), look.as_ref());
    let is_new_status = state.status != status;
    // A control that is let go is hovered again, and the pointer has not come to it anew.
    let is_let_go =
        (state.status.interaction, status.interaction) == (Interaction::Pushed, Interaction::Hovered);
    state.status = status;
    state.style_name = name;
    state.resting = resting;
    state.look_reads_element = reads_element;

    let transition = look.as_ref().and_then(|look| look.transition.as_ref());
    let transition = transition.filter(|transition| is_seen && transition.seconds > 0.0);
    if is_new_look {
        if let (Some(old), Some(new), true) = (&old_look, &look, is_seen && !is_let_go) {
            let handle = tree.handle(node);
            let entered = new.sounds.iter().filter(|sound| !old.sounds.contains(sound));
            tree.pending.sounds.extend(entered.map(|sound| (handle, sound.clone())));
        }
        blend_looks::start(tree, animations, node, look.clone(), transition);
        let none = Changes::new();
        let [old, new] = [&old_look, &look].map(|look| look.as_ref().map_or(&none, |look| &look.element));
        let refused = change_element(tree, animations, content, node, [old, new], transition);
        problems.replace(tree.handle(node), Pass::StateChanges, refused);
    }
    if is_resized {
        tree.request_layout(node);
    }
    // Exports take every element through every status, and these kinds draw nothing but their look.
    let is_plain =
        || content.is_still && matches!(tree[node].element.kind(), "box" | "text" | "image" | "button");
    if is_new_look || is_new_status && !is_plain() {
        tree.request_paint(node);
    }
    problems.replace(tree.handle(node), Pass::Style, causes);
}

fn is_same(a: Option<&Arc<Look>>, b: Option<&Arc<Look>>) -> bool {
    a.map(Arc::as_ptr) == b.map(Arc::as_ptr) || a == b
}

/// The status of the nearest control that a node lies in.
fn status(tree: &Tree, node: NodeId, attention: Attention) -> Status {
    let control = tree.lineage(node).find(|node| tree[*node].role().is_control());
    let is_control = |element: ElementId| control.is_some_and(|control| element == tree.handle(control));
    let forced = |node: NodeId| tree[node].state.as_ref()?.forced;
    let interaction = match forced(node).or_else(|| forced(control?)) {
        Some(forced) => forced,
        None if tree.is_disabled(node) => Interaction::Disabled,
        None if attention.pushed.into_iter().any(is_control) => Interaction::Pushed,
        None if attention.hovered.into_iter().any(is_control) => Interaction::Hovered,
        None => Interaction::Idle,
    };
    let is_field = control.is_some_and(|control| tree[control].role() == Role::Field);
    let is_focused = attention.focused.is_some_and(is_control) && (attention.shows_focus || is_field);
    let mark = tree[control.unwrap_or(node)].state.as_ref().and_then(|state| state.mark);
    Status { interaction, is_focused, mark }
}

/// The states that a node is in, the last of which counts most. `both` is its interaction and its mark, or else its own state, as one name.
fn states_of<'a>(
    tree: &Tree,
    content: &'a Content,
    node: NodeId,
    status: Status,
    [own_state, both]: [Option<&'a str>; 2],
) -> SmallVec<[Option<&'a str>; 8]> {
    let focused = status.is_focused.then_some("Focused");
    let [dropping, dropping_here] = drop_state(tree, node).map(DropState::names).unwrap_or_default();
    let real = [status.mark, own_state, focused, status.interaction.state(), both, dropping, dropping_here];
    real.into_iter().chain(when::assumed_states(tree, content, node).map(Some)).collect()
}

/// What lies in a control shows that control's part in drag and drop. A row does not show its list's.
fn drop_state(tree: &Tree, node: NodeId) -> Option<DropState> {
    let own = |node: NodeId| tree[node].extras()?.drop_state;
    own(node).or_else(|| own(tree.lineage(node).find(|holder| tree[*holder].role().is_control())?))
}

fn reads_element(look: &Look) -> bool {
    look.parts.iter().any(|drawn| {
        drawn.tint_property.is_some() || drawn.part.bind().values().any(|source| source.starts_with('@'))
    })
}

/// A look in which each part that is bound to `@property` has that property's value.
fn for_element(look: Arc<Look>, element: &Element, causes: &mut Vec<Cause>) -> Arc<Look> {
    if !reads_element(&look) {
        return look;
    }
    let mut own = Look::clone(&look);
    for drawn in &mut own.parts {
        if let Some(property) = &drawn.tint_property {
            match read_color(element, property) {
                Ok(tint) => drawn.tint = tint.unwrap_or(Color::WHITE).tinted(drawn.tint),
                Err(error) => {
                    let bound_to = format!("@{property}");
                    causes.push(Cause::PartBinding { property: "tint".into(), bound_to, error });
                }
            }
        }
        for (path, source) in drawn.part.bind().clone() {
            let Some(property) = source.strip_prefix('@') else { continue };
            let mut copy = || -> Result<(), PropertyError> {
                let value = read_property(element, property)?;
                if value.is_null() { Ok(()) } else { set_part_property(&mut drawn.part, &path, &value) }
            };
            if let Err(error) = copy() {
                causes.push(Cause::PartBinding { property: path, bound_to: source, error });
            }
        }
    }
    Arc::new(own)
}

fn read_color(element: &Element, property: &str) -> Result<Option<Color>, PropertyError> {
    serde_json::from_value(read_property(element, property)?)
        .map_err(|error| PropertyError::WrongType(error.to_string()))
}

/// Makes the changes that the new states ask of the element, and lets go of those that only the old ones did.
/// Returns the changes that the element refused.
fn change_element(
    tree: &mut Tree,
    animations: &mut Animations,
    content: &Content,
    node: NodeId,
    [old, new]: [&Changes; 2],
    transition: Option<&Transition>,
) -> Vec<Cause> {
    let by_states = tree.overrides(node).iter().filter(|over| over.source == Source::State);
    let held: Vec<_> = by_states.map(|over| (over.path.to_string(), over.path.clone())).collect();
    for (property, path) in held.iter().filter(|(property, _)| !new.contains_key(property)) {
        match transition.filter(|_| path.kind().blends()) {
            None => tree.release_overrides(node, |over| over.source == Source::State && over.path == *path),
            Some(transition) if old.contains_key(property) => {
                animate::leave_state(tree, animations, content, node, path.clone(), transition);
            }
            // It is on its way back already.
            Some(_) => {}
        }
    }
    let mut refused = Vec::new();
    for (property, value) in new {
        if old.get(property) == Some(value) && held.iter().any(|(other, _)| other == property) {
            continue;
        }
        // A picture or a word that waited for the end of the transition would lag behind the pointer.
        let blends = Property::containing(property).is_some_and(|(row, _)| row.kind.blends());
        let transition =
            transition.filter(|_| blends && !value.is_null() && !property.starts_with("variant"));
        if let Err(error) =
            animate::enter_state(tree, animations, content, node, (property, value), transition)
        {
            refused.push(Cause::StateChange { property: property.clone(), error });
        }
    }
    refused
}
