//! From a style and the states that an element is in to the parts that it draws.

use std::collections::BTreeMap;

use crate::{
    Changes, Color, Part, Project, State, Style, Transition,
    internal::{NoSuch, no_such},
    kit, limits,
    model::{part_bindings_mut, same_style_name},
    property::{PropertyError, set_part_property, takes_tokens},
    tokens,
    tokens::{ReadError, TokenError, Tokens},
};

/// What a style draws in some states.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Look {
    /// Back to front.
    pub parts: Vec<DrawnPart>,
    /// What the states change in the element itself.
    pub element: Changes,
    /// How another look turns into this one.
    pub transition: Option<Transition>,
    /// The sound of each state that has one.
    pub sounds: Vec<String>,
    /// Changes that could not be made.
    pub errors: Vec<StyleError>,
}

/// What is wrong with a style.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum StyleError {
    /// There is no such style or section.
    #[error(transparent)]
    Unknown(#[from] NoSuch),
    /// The styles of these names extend one another.
    #[error("styles extend one another without end, or past {} levels: {}", limits::NESTING, .0.join(" -> "))]
    Endless(Vec<String>),
    /// A theme gives the style of this name a value that it cannot take.
    #[error("style {0:?}, {1}")]
    Theme(String, ReadError),
    /// A state of the style of this name sets a token that has no value.
    #[error("style {0:?}, {1}")]
    Token(String, TokenError),
    /// A state cannot make its changes to the part of this name.
    #[error("a state sets {0:?}: {1}")]
    Change(String, Box<Self>),
    /// A part is asked for by a number that its section, which has this many, lacks.
    #[error("its parts are numbered from 1 to {0}")]
    PartNumber(usize),
    /// A part's property at this path cannot take a value.
    #[error("{0}: {1}")]
    Property(String, PropertyError),
}

/// A part as a layer draws it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawnPart {
    /// The part, with the states' changes.
    pub part: Part,
    /// Multiplies its colours.
    pub tint: Color,
    /// The property of the element that multiplies its colours too, if its layer's `tint` is bound to one.
    pub tint_property: Option<String>,
    /// The area that its layer names.
    pub area: Option<String>,
    /// Its section's position in the style, and its own in the section.
    origin: [usize; 2],
}

impl DrawnPart {
    /// A part of no style, untinted and over the whole element.
    pub fn new(part: Part) -> Self {
        Self { part, tint: Color::WHITE, tint_property: None, area: None, origin: [usize::MAX; 2] }
    }
}

/// What tells a part from the others of its style, in whichever state it is drawn.
pub fn part_origin(drawn: &DrawnPart) -> [usize; 2] {
    drawn.origin
}

/// A style of the project, or of the kit if its name starts with `@`.
pub fn find_style<'a>(project: &'a Project, name: &str) -> Result<&'a Style, NoSuch> {
    let known = || project.styles.keys().chain(kit::styles().keys()).map(String::as_str);
    let found = project.styles.get(name).map(|style| &**style).or_else(|| kit::styles().get(name));
    found.ok_or_else(|| no_such("style", name, known()))
}

/// A style with all that it inherits, and with its tokens as a theme has them.
pub fn whole_style(project: &Project, name: &str, theme: Option<&str>) -> Result<Style, StyleError> {
    let mut lineage = vec![(name, find_style(project, name)?)];
    while let Some(parent) = lineage.last().and_then(|(_, style)| style.extends.as_deref()) {
        if lineage.len() == limits::NESTING || lineage.iter().any(|(name, _)| *name == parent) {
            let names = lineage.iter().map(|(name, _)| *name).chain([parent]);
            return Err(StyleError::Endless(names.map(str::to_owned).collect()));
        }
        lineage.push((parent, find_style(project, parent)?));
    }
    let tokens = Tokens::of(&project.manifest, theme);
    let mut whole = Style::default();
    let mut added = 0;
    for (name, style) in lineage.into_iter().rev() {
        let mut style =
            tokens::themed(style, tokens).map_err(|error| StyleError::Theme(name.into(), error))?;
        for state in style.states.values_mut() {
            let own = state.element.iter_mut().filter(|(path, _)| takes_tokens(path));
            for (_, value) in state.set.values_mut().flatten().chain(own) {
                tokens
                    .substitute_counting(value, &mut added)
                    .map_err(|error| StyleError::Token(name.into(), error))?;
            }
        }
        whole.inherit(style);
    }
    Ok(whole)
}

fn take<T>(map: &mut BTreeMap<String, T>, name: &str) -> Option<T> {
    let key = map.keys().find(|key| same_style_name(key, name))?.clone();
    map.remove(&key)
}

impl Style {
    /// Lays a style that extends this one over it.
    fn inherit(&mut self, child: Self) {
        self.transition = child.transition.or(self.transition.take());
        for (name, parts) in child.sections {
            take(&mut self.sections, &name);
            self.sections.insert(name, parts);
        }
        for (name, own) in child.states {
            let mut state = take(&mut self.states, &name).unwrap_or_default();
            if own.is_only_layers() {
                state = State::default();
            }
            state.add.extend(own.add);
            for (section, changes) in own.set {
                let inherited = state.set.entry(section).or_default();
                inherited.retain(|old, _| !changes.keys().any(|new| old.starts_with(&format!("{new}."))));
                inherited.extend(changes);
            }
            state.element.extend(own.element);
            (state.layers, state.tint) = (own.layers.or(state.layers), own.tint.or(state.tint));
            state.sound = own.sound.or(state.sound);
            state.transition = own.transition.or(state.transition);
            self.states.insert(name, state);
        }
    }

    fn position(&self, section: &str) -> Option<usize> {
        let exactly = self.sections.keys().position(|name| name == section);
        exactly.or_else(|| self.sections.keys().position(|name| same_style_name(name, section)))
    }

    /// `plate` is that section's first part, and `plate/2` its second.
    fn origin(&self, target: &str) -> Result<[usize; 2], StyleError> {
        let numbered =
            target.rsplit_once('/').and_then(|(name, number)| Some((name, number.parse::<usize>().ok()?)));
        let (name, number) = numbered.unwrap_or((target, 1));
        match self.position(name).zip(self.section(name)) {
            Some((section, parts)) if (1..=parts.len()).contains(&number) => Ok([section, number - 1]),
            Some((_, parts)) => Err(StyleError::PartNumber(parts.len())),
            None => Err(no_such("section", name, self.sections.keys().map(String::as_str)).into()),
        }
    }
}

/// What a style draws in these states, the last of which counts most. The layers are those of the last state that
/// has its own, and every state's changes apply to them.
pub fn look_in_states(style: &Style, states: &[&str]) -> Look {
    let states: Vec<_> = states.iter().filter_map(|name| style.state(name)).collect();
    let own = states.iter().rev().find_map(|state| state.layers.as_deref()).unwrap_or_default();
    let tint = states.iter().filter_map(|state| state.tint).fold(Color::WHITE, Color::tinted);
    let transition = states.iter().rev().find_map(|state| state.transition.as_ref());
    let mut look = Look { transition: transition.or(style.transition.as_ref()).cloned(), ..Look::default() };
    for layer in own.iter().chain(states.iter().flat_map(|state| &state.add)) {
        for name in &layer.sections {
            let Some((section, parts)) = style.position(name).zip(style.section(name)) else {
                look.errors.push(no_such("section", name, style.sections.keys().map(String::as_str)).into());
                continue;
            };
            look.parts.extend(parts.iter().enumerate().map(|(index, part)| DrawnPart {
                part: part.clone(),
                tint: layer.tint.map_or(tint, |own| own.tinted(tint)),
                tint_property:
                    layer.bind.get("tint").and_then(|source| source.strip_prefix('@')).map(Into::into),
                area: layer.area.clone(),
                origin: [section, index],
            }));
        }
    }
    for state in states {
        look.element.extend(state.element.clone());
        look.sounds.extend(state.sound.clone());
        for (target, changes) in &state.set {
            if let Err(error) = change_part(style, &mut look.parts, target, changes) {
                look.errors.push(StyleError::Change(target.clone(), Box::new(error)));
            }
        }
    }
    look
}

fn change_part(
    style: &Style,
    parts: &mut [DrawnPart],
    target: &str,
    changes: &Changes,
) -> Result<(), StyleError> {
    let origin = style.origin(target)?;
    for drawn in parts.iter_mut().filter(|drawn| drawn.origin == origin) {
        for (path, value) in changes {
            part_bindings_mut(&mut drawn.part).remove(path);
            set_part_property(&mut drawn.part, path, value)
                .map_err(|error| StyleError::Property(path.clone(), error))?;
        }
    }
    Ok(())
}
