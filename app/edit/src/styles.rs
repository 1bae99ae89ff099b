//! Changes to a style, each stored as the least that sets it apart from the style that it extends.

use std::sync::Arc;

use quoin_formats::{
    Layer, Part, Project, State, Style,
    internal::{
        NameKind, Tokens, find_style, kit, limits, look_in_states, part_bindings_mut, paths_overlap,
        refreshed_style, rename_references, same_style_name, set_part_property, whole_style,
    },
    make,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    Edit, EditError,
    draft::change_everywhere,
    kinds,
    names::{check_file_name, check_free, unused_name},
};

/// The state that always applies.
pub const NORMAL: &str = "Normal";

/// A state of a style.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct StyleState {
    /// The style's name.
    pub style: String,
    /// The state's name.
    pub state: String,
}

/// A part, by its section and its place in that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PartId(pub String, pub usize);

impl PartId {
    /// As a state's `set` names it.
    fn target(&self) -> String {
        if self.1 == 0 { self.0.clone() } else { format!("{}/{}", self.0, self.1 + 1) }
    }
}

/// A style and all that it extends, nearest first.
pub fn lineage<'a>(project: &'a Project, name: &str) -> impl Iterator<Item = &'a Style> + Clone + use<'a> {
    let parent = |style: &&Style| find_style(project, style.extends.as_deref()?).ok();
    std::iter::successors(find_style(project, name).ok(), parent).take(limits::NESTING)
}

/// A style with all that it inherits. One that is broken has nothing.
fn whole(project: &Project, name: &str) -> Style {
    whole_style(project, name, None).unwrap_or_default()
}

/// What a state of a style, or of one that it extends, sets a field of a part to.
fn set_in<'a>(
    mut lineage: impl Iterator<Item = &'a Style>,
    state: &str,
    part: &PartId,
    path: &str,
) -> Option<&'a Value> {
    lineage.find_map(|style| style.state(state)?.set.get(&part.target())?.get(path))
}

fn state_mut<'a>(style: &'a mut Style, name: &str) -> &'a mut State {
    let known = style.states.keys().find(|known| same_style_name(known, name)).cloned();
    style.states.entry(known.unwrap_or_else(|| name.to_owned())).or_default()
}

impl StyleState {
    /// Whether it is the state that always applies.
    pub fn is_normal(&self) -> bool {
        same_style_name(&self.state, NORMAL)
    }

    /// The states that apply while this one shows, the last of which counts most.
    pub fn states(&self) -> Vec<&str> {
        let mut states = vec!["Enabled", NORMAL];
        let mut marks = kinds::all().flat_map(|(_, info)| info.marks);
        if let Some((mark, interaction)) =
            marks.find_map(|mark| Some((*mark, self.state.strip_suffix(mark)?)))
        {
            states.extend([mark, interaction]);
        }
        states.push(&self.state);
        states.retain(|name| !name.is_empty());
        states.dedup();
        states
    }

    /// The token that a field of a part has in this state, with its `$`.
    pub fn token(&self, project: &Project, part: &PartId, path: &str) -> Option<String> {
        let mut lineage = lineage(project, &self.style);
        match self.states().into_iter().rev().find_map(|state| set_in(lineage.clone(), state, part, path)) {
            Some(value) => value.as_str().filter(|value| value.starts_with('$')).map(str::to_owned),
            None => lineage.find_map(|style| style.section(&part.0))?.get(part.1)?.bind().get(path).cloned(),
        }
    }

    /// Whether this very state of this very style changes a field of a part.
    pub fn sets(&self, project: &Project, part: &PartId, path: &str) -> bool {
        set_in(lineage(project, &self.style).take(1), &self.state, part, path).is_some()
    }

    /// What the style itself says of the state.
    fn own(&self, project: &Project) -> State {
        let style = find_style(project, &self.style).ok();
        style.and_then(|style| style.state(&self.state)).cloned().unwrap_or_default()
    }

    /// The edit that leaves that as `change` makes it.
    pub fn changed(&self, project: &Project, change: impl FnOnce(&mut State)) -> Edit {
        let mut state = self.own(project);
        change(&mut state);
        Edit::SetState { state: self.clone(), value: Some(Box::new(state)) }
    }

    /// The edit that leaves the state's layers, or those that it adds, as `change` makes them.
    pub fn changed_layers(
        &self,
        project: &Project,
        is_added: bool,
        change: impl FnOnce(&mut Vec<Layer>),
    ) -> Edit {
        let own = self.own(project);
        let inherited = || {
            let whole = whole(project, &self.style);
            self.states().into_iter().rev().find_map(|name| whole.state(name)?.layers.clone())
        };
        let mut layers = if is_added { own.add } else { own.layers.or_else(inherited).unwrap_or_default() };
        change(&mut layers);
        Edit::SetLayers { state: self.clone(), is_added, layers }
    }

    /// The edit that leaves the parts of one of the style's sections as `change` makes them.
    pub fn changed_section(
        &self,
        project: &Project,
        section: &str,
        change: impl FnOnce(&mut Vec<Part>),
    ) -> Edit {
        let mut parts = whole(project, &self.style).section(section).unwrap_or_default().to_vec();
        change(&mut parts);
        Edit::SetSection { style: self.style.clone(), section: section.to_owned(), parts }
    }

    /// The edit that sets a field of a part in this state, to a token perhaps.
    pub fn set_field(&self, part: &PartId, field: &str, value: Value) -> Edit {
        Edit::SetPartField { state: self.clone(), part: part.clone(), field: field.to_owned(), value }
    }
}

/// A copy of one of the project's own styles. The kit's cannot be changed.
fn own_copy(project: &Project, name: &str) -> Result<Style, EditError> {
    let known = project.styles.keys().map(String::as_str);
    let style =
        project.styles.get(name).ok_or_else(|| quoin_formats::internal::no_such("style", name, known))?;
    Ok(Style::clone(style))
}

fn store(project: &mut Project, name: &str, style: &Style) -> Result<(), EditError> {
    let style = refreshed_style(style, Tokens::of(&project.manifest, None))?;
    project.styles.insert(name.to_owned(), Arc::new(style));
    whole_style(project, name, None)?;
    Ok(())
}

pub(crate) fn change(
    project: &mut Project,
    name: &str,
    change: impl FnOnce(&mut Style),
) -> Result<(), EditError> {
    let mut style = own_copy(project, name)?;
    change(&mut style);
    store(project, name, &style)
}

pub(crate) fn set_state(
    project: &mut Project,
    at: &StyleState,
    value: Option<Box<State>>,
) -> Result<(), EditError> {
    change(project, &at.style, |style| match value {
        Some(value) => *state_mut(style, &at.state) = *value,
        None => style.states.retain(|name, _| !same_style_name(name, &at.state)),
    })
}

pub(crate) fn set_layers(
    project: &mut Project,
    at: &StyleState,
    is_added: bool,
    layers: Vec<Layer>,
) -> Result<(), EditError> {
    let parent = lineage(project, &at.style).skip(1).find_map(|style| style.state(&at.state)).cloned();
    change(project, &at.style, |style| {
        let state = state_mut(style, &at.state);
        if is_added {
            state.add = layers;
            return;
        }
        // A state with nothing but layers would drop what the style that it extends does in that state.
        if let Some(parent) = parent
            && *state == State::default()
        {
            state.set = parent.set;
            state.element = parent.element;
            state.tint = parent.tint;
            state.bind = parent.bind;
        }
        state.layers = Some(layers);
    })
}

/// An inherited section becomes the style's own.
pub(crate) fn set_section(
    project: &mut Project,
    name: &str,
    section: String,
    parts: Vec<Part>,
) -> Result<(), EditError> {
    let whole = whole(project, name);
    let before = whole.section(&section).unwrap_or_default();
    let new_index = |old: usize| match parts.get(old) {
        Some(part) if *part == before[old] => Some(old),
        _ => parts.iter().position(|part| *part == before[old]),
    };
    let target = |index| PartId(section.clone(), index).target();
    change(project, name, |style| {
        for state in style.states.values_mut() {
            let mut moved = Vec::new();
            for old in 0..before.len() {
                if let (Some(changes), Some(new)) = (state.set.remove(&target(old)), new_index(old)) {
                    moved.push((target(new), changes));
                }
            }
            state.set.extend(moved);
        }
        style.sections.insert(section.clone(), parts.clone());
    })
}

/// With no value, the state stops changing the field.
pub(crate) fn set_part_field(
    project: &mut Project,
    at: &StyleState,
    part: &PartId,
    path: &str,
    value: Option<Value>,
) -> Result<(), EditError> {
    let mut own = own_copy(project, &at.style)?;
    let whole = whole(project, &at.style);
    let mut plain = value.clone().unwrap_or_default();
    Tokens::of(&project.manifest, None).substitute(&mut plain)?;

    // A part of the style's own that only this state draws is changed where it is written.
    let is_set_by_a_state =
        at.states().iter().any(|state| set_in(lineage(project, &at.style), state, part, path).is_some());
    let is_only_here = at.is_normal() || !is_drawn_at_rest(&whole, &part.0);
    let written = own.sections.get_mut(&part.0).and_then(|parts| parts.get_mut(part.1));
    if let (Some(written), Some(value), true) = (written, &value, is_only_here && !is_set_by_a_state) {
        set_part_property(written, path, &plain).map_err(EditError::at(path))?;
        let bindings = part_bindings_mut(written);
        bindings.retain(|bound, _| !paths_overlap(bound, path));
        if let Some(token) = value.as_str().filter(|value| value.starts_with('$')) {
            bindings.insert(path.to_owned(), token.to_owned());
        }
        return store(project, &at.style, &own);
    }

    let state = state_mut(&mut own, &at.state);
    let changes = state.set.entry(part.target()).or_default();
    changes.retain(|old, _| old.len() < path.len() || !paths_overlap(old, path));
    if let Some(value) = value {
        check_change(whole, at, part, path, plain)?;
        changes.insert(path.to_owned(), value);
    }
    state.set.retain(|_, changes| !changes.is_empty());
    store(project, &at.style, &own)
}

fn is_drawn_at_rest(whole: &Style, section: &str) -> bool {
    let layers =
        whole.state(NORMAL).into_iter().flat_map(|state| state.layers.iter().flatten().chain(&state.add));
    layers.flat_map(|layer| &layer.sections).any(|name| same_style_name(name, section))
}

/// Fails if a state that set this field would have a mistake that it does not have now.
fn check_change(
    mut whole: Style,
    at: &StyleState,
    part: &PartId,
    path: &str,
    value: Value,
) -> Result<(), EditError> {
    let known = look_in_states(&whole, &at.states()).errors;
    state_mut(&mut whole, &at.state).set.entry(part.target()).or_default().insert(path.to_owned(), value);
    match look_in_states(&whole, &at.states()).errors.into_iter().find(|error| !known.contains(error)) {
        Some(error) => Err(error.into()),
        None => Ok(()),
    }
}

fn is_taken(project: &Project, name: &str) -> bool {
    name.starts_with('@') || project.styles.keys().any(|known| known.eq_ignore_ascii_case(name))
}

/// A name for a new style. One that is named after a kind would restyle every widget of that kind.
pub fn fresh_name(project: &Project, wanted: &str) -> String {
    unused_name(wanted.trim_start_matches('@'), |name| {
        is_taken(project, name) || kit::styles().contains_key(&format!("@{name}"))
    })
}

/// A style that changes nothing yet.
pub fn extending(parent: &str) -> Style {
    make!(Style { extends: Some(parent.to_owned()), ..Style::default() })
}

pub(crate) fn add(project: &mut Project, name: String, style: Style) -> Result<(), EditError> {
    check_file_name(&name)?;
    check_free(&name, is_taken(project, &name))?;
    store(project, &name, &style)
}

pub(crate) fn customise(project: &mut Project, built_in: &str) -> Result<(), EditError> {
    let name = built_in.trim_start_matches('@');
    rename_references(project, NameKind::Style, built_in, name);
    add(project, name.to_owned(), extending(built_in))
}

/// Deletes a style that restyles one of the kit's, and returns whether it is such a one.
pub(crate) fn give_back_to_kit(project: &mut Project, name: &str) -> bool {
    let built_in = format!("@{name}");
    if !kit::styles().contains_key(&built_in) {
        return false;
    }
    rename_references(project, NameKind::Style, name, &built_in);
    project.styles.remove(name);
    true
}

pub(crate) fn rename(project: &mut Project, old: &str, new: &str) -> Result<(), EditError> {
    check_file_name(new)?;
    // Widgets that have it because it is named after their kind would lose it.
    let before = project.clone();
    let has_it_by_kind = |element: &quoin_formats::Element| {
        element.style.is_none() && kinds::style_of(&before, element).as_deref() == Some(old)
    };
    change_everywhere(project, &has_it_by_kind, &mut |element| element.style = Some(new.to_owned()));
    if let Some(style) = project.styles.remove(old) {
        check_free(new, is_taken(project, new))?;
        project.styles.insert(new.to_owned(), style);
    }
    Ok(())
}
