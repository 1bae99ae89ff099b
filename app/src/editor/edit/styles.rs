//! Changes to a style, each stored as the least that sets it apart from the style that it extends.

use std::sync::Arc;

use quoin_formats::{Layer, Part, Project, State, Style, kit, limits, make, same_style_name};
use quoin_ui::Value;

use super::{
    Edit, Outcome,
    names::{self, Kind},
    screens::check_file_name,
    unused_name,
};

/// The state that always applies.
pub const NORMAL: &str = "Normal";

/// A state of a style.
#[derive(Clone, Debug, PartialEq)]
pub struct Focus {
    pub style: String,
    pub state: String,
}

/// A part, by its section and its place in that.
#[derive(Clone, Debug, PartialEq)]
pub struct PartId(pub String, pub usize);

impl PartId {
    /// As a state's `set` names it.
    fn target(&self) -> String {
        if self.1 == 0 { self.0.clone() } else { format!("{}/{}", self.0, self.1 + 1) }
    }
}

/// A style and all that it extends, nearest first.
pub fn lineage<'a>(project: &'a Project, name: &str) -> impl Iterator<Item = &'a Style> + Clone + use<'a> {
    let parent = |style: &&Style| project.style(style.extends.as_deref()?).ok();
    std::iter::successors(project.style(name).ok(), parent).take(limits::NESTING)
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

impl Focus {
    pub fn is_normal(&self) -> bool {
        same_style_name(&self.state, NORMAL)
    }

    /// The states that apply while this one shows, the last of which counts most.
    pub fn states(&self) -> Vec<&str> {
        let marked =
            ["Checked", "Open"].into_iter().find_map(|mark| Some([mark, self.state.strip_suffix(mark)?]));
        let own = marked.into_iter().flatten().chain([self.state.as_str()]).filter(|name| !name.is_empty());
        let mut states: Vec<_> = ["Enabled", NORMAL].into_iter().chain(own).collect();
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

    /// `change` is also given the style with all that it inherits.
    pub fn edit(
        &self,
        label: &'static str,
        change: impl FnOnce(&mut Style, &Style, &Project) -> Outcome + Send + 'static,
    ) -> Edit {
        let name = self.style.clone();
        Edit::project(label, move |project| {
            let (mut own, whole) =
                (project.style(&name)?.clone(), project.whole_style(&name, None).unwrap_or_default());
            change(&mut own, &whole, project)?;
            let own = Style::from_json(own.to_json(), project.manifest.tokens_in(None))?;
            project.styles.insert(name.clone(), Arc::new(own));
            project.whole_style(&name, None).map(drop)
        })
    }

    pub fn edit_state(&self, label: &'static str, change: impl FnOnce(&mut State) + Send + 'static) -> Edit {
        let state = self.state.clone();
        self.edit(label, move |own, _, _| {
            change(state_mut(own, &state));
            Ok(())
        })
    }

    /// Sets a field of a part, to a token perhaps. With no value, the state stops changing it.
    pub fn set_field(&self, part: &PartId, path: &str, value: Option<Value>) -> Edit {
        let (focus, part, path) = (self.clone(), part.clone(), path.to_owned());
        self.edit("Change style", move |own, whole, project| {
            let lineage = lineage(project, &focus.style);
            let is_set =
                focus.states().iter().any(|state| set_in(lineage.clone(), state, &part, &path).is_some());
            let rests = whole
                .state(NORMAL)
                .into_iter()
                .flat_map(|state| state.layers.iter().flatten().chain(&state.add));
            let is_only_here = focus.is_normal()
                || !rests.flat_map(|layer| &layer.sections).any(|name| same_style_name(name, &part.0));
            let mut plain = value.clone().unwrap_or_default();
            project.manifest.tokens_in(None).substitute(&mut plain)?;
            let written = own.sections.get_mut(&part.0).and_then(|parts| parts.get_mut(part.1));
            if let Some((written, value)) = written.zip(value.as_ref()).filter(|_| is_only_here && !is_set) {
                written.set(&path, &plain)?;
                written.bind_mut().retain(|bound, _| !quoin_formats::paths_overlap(bound, &path));
                let token = value.as_str().filter(|value| value.starts_with('$'));
                written.bind_mut().extend(token.map(|token| (path, token.to_owned())));
                return Ok(());
            }
            let before = whole.look(&focus.states()).faults.len();
            let state = state_mut(own, &focus.state);
            let changes = state.set.entry(part.target()).or_default();
            changes.retain(|old, _| old.len() < path.len() || !quoin_formats::paths_overlap(old, &path));
            changes.extend(value.clone().map(|value| (path.clone(), value)));
            state.set.retain(|_, changes| !changes.is_empty());
            let mut trial = whole.clone();
            state_mut(&mut trial, &focus.state)
                .set
                .entry(part.target())
                .or_default()
                .extend(value.map(|_| (path, plain)));
            trial.look(&focus.states()).faults.into_iter().nth(before).map_or(Ok(()), Err)
        })
    }

    /// Changes the layers that this state draws in place of the others', or with `is_added` those that it adds.
    pub fn edit_layers(&self, is_added: bool, change: impl FnOnce(&mut Vec<Layer>) + Send + 'static) -> Edit {
        let focus = self.clone();
        self.edit("Change layers", move |own, whole, project| {
            let state = state_mut(own, &focus.state);
            if is_added {
                change(&mut state.add);
            } else {
                let inherited =
                    || focus.states().into_iter().rev().find_map(|name| whole.state(name)?.layers.clone());
                // A state with nothing but layers would drop what the style that it extends does in that state.
                let parent =
                    lineage(project, &focus.style).skip(1).find_map(|style| style.state(&focus.state));
                if let Some(parent) = parent.filter(|_| *state == State::default()) {
                    (state.set, state.element) = (parent.set.clone(), parent.element.clone());
                    (state.tint, state.bind) = (parent.tint, parent.bind.clone());
                }
                change(state.layers.get_or_insert_with(|| inherited().unwrap_or_default()));
            }
            Ok(())
        })
    }

    /// Changes a section's list of parts. An inherited section becomes the style's own.
    pub fn edit_section(&self, section: &str, change: impl FnOnce(&mut Vec<Part>) + Send + 'static) -> Edit {
        let section = section.to_owned();
        self.edit("Change parts", move |own, whole, _| {
            let before = whole.section(&section).unwrap_or_default();
            let parts = own.sections.entry(section.clone()).or_insert_with(|| before.to_vec());
            change(parts);
            // What states set follows each part to its new place.
            let moved = |old: usize| {
                (parts.get(old) == before.get(old))
                    .then_some(old)
                    .or_else(|| parts.iter().position(|part| Some(part) == before.get(old)))
            };
            let places: Vec<_> = (0..before.len()).map(moved).collect();
            for state in own.states.values_mut() {
                let target = |index| PartId(section.clone(), index).target();
                let taken: Vec<_> = places
                    .iter()
                    .enumerate()
                    .filter_map(|(old, new)| Some((state.set.remove(&target(old))?, *new)))
                    .collect();
                state
                    .set
                    .extend(taken.into_iter().filter_map(|(changes, new)| Some((target(new?), changes))));
            }
            Ok(())
        })
    }
}

fn is_taken(project: &Project, name: &str) -> bool {
    project.styles.keys().any(|known| known.eq_ignore_ascii_case(name))
}

/// A name for a new style. One that is named after a kind would restyle every widget of that kind.
pub fn fresh_name(project: &Project, wanted: &str) -> String {
    unused_name(wanted.trim_start_matches('@'), |name| {
        is_taken(project, name) || kit::styles().contains_key(&format!("@{name}"))
    })
}

pub fn add(name: String, style: Style) -> Edit {
    Edit::project("Add style", move |project| {
        check_file_name(&name)?;
        project.styles.entry(name).or_insert(Arc::new(style));
        Ok(())
    })
}

pub fn extending(parent: &str) -> Style {
    make!(Style { extends: Some(parent.to_owned()), ..Style::default() })
}

/// Everything that has it follows.
pub fn rename(old: String, new: String) -> Edit {
    Edit::project("Rename style", move |project| {
        check_file_name(&new)?;
        let style = project.styles.remove(&old).ok_or("The style is gone")?;
        if is_taken(project, &new) || new.starts_with('@') {
            return Err(format!("The name {new:?} is taken"));
        }
        project.styles.insert(new.clone(), style);
        names::follow(project, Kind::Style, &old, &new);
        Ok(())
    })
}

/// What had one of the kit's widgets restyled goes back to the kit. Any other must be unused.
pub fn delete(name: String) -> Edit {
    Edit::project("Delete style", move |project| {
        match format!("@{name}") {
            built_in if kit::styles().contains_key(&built_in) => {
                names::follow(project, Kind::Style, &name, &built_in)
            }
            _ => names::require_unused(project, Kind::Style, &name)?,
        }
        project.styles.remove(&name);
        Ok(())
    })
}
