//! From a style and the states that an element is in to the parts that it draws.

use std::collections::BTreeMap;

use crate::{
    Changes, Color, Element, Part, Project, State, Style, Transition, kit, limits, no_such, same_style_name,
    tokens,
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
    /// Changes that could not be made.
    pub faults: Vec<String>,
}

/// A part as a layer draws it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawnPart {
    /// The part, with the states' changes.
    pub part: Part,
    /// Multiplies its colours.
    pub tint: Color,
    /// The area that its layer names.
    pub area: Option<String>,
    /// Its section's position in the style, and its own in the section.
    #[doc(hidden)]
    pub origin: [usize; 2],
}

impl DrawnPart {
    /// A part of no style, untinted and over the whole element.
    pub fn new(part: Part) -> Self {
        Self { part, tint: Color::WHITE, area: None, origin: [usize::MAX; 2] }
    }
}

impl Project {
    /// A style of the project, or of the kit if its name starts with `@`.
    #[doc(hidden)]
    pub fn style(&self, name: &str) -> Result<&Style, String> {
        let known = || self.styles.keys().chain(kit::styles().keys()).map(String::as_str);
        let found = self.styles.get(name).map(|style| &**style).or_else(|| kit::styles().get(name));
        found.ok_or_else(|| no_such("style", name, known()))
    }

    /// A style with all that it inherits, and with its tokens as a theme has them.
    #[doc(hidden)]
    pub fn whole_style(&self, name: &str, theme: Option<&str>) -> Result<Style, String> {
        let mut lineage = vec![(name, self.style(name)?)];
        while let Some(parent) = lineage.last().and_then(|(_, style)| style.extends.as_deref()) {
            if lineage.len() == limits::NESTING || lineage.iter().any(|(name, _)| *name == parent) {
                let names: Vec<_> = lineage.iter().map(|(name, _)| *name).chain([parent]).collect();
                let limit = limits::NESTING;
                return Err(format!(
                    "styles extend one another without end, or past {limit} levels: {}",
                    names.join(" -> ")
                ));
            }
            lineage.push((parent, self.style(parent)?));
        }
        let (mut whole, tokens, added) = (Style::default(), self.manifest.tokens_in(theme), &mut 0);
        for (name, style) in lineage.into_iter().rev() {
            let in_style = |cause| format!("style {name:?}, {cause}");
            let mut style = tokens::themed(style, tokens).map_err(in_style)?;
            for state in style.states.values_mut() {
                let own = state.element.iter_mut().filter(|(path, _)| Element::takes_tokens(path));
                let mut values = state.set.values_mut().flatten().chain(own);
                values
                    .try_for_each(|(_, value)| tokens.substitute_counting(value, added))
                    .map_err(in_style)?;
            }
            whole.take_in(style);
        }
        Ok(whole)
    }
}

fn take<T>(map: &mut BTreeMap<String, T>, name: &str) -> Option<T> {
    let key = map.keys().find(|key| same_style_name(key, name))?.clone();
    map.remove(&key)
}

impl Style {
    fn take_in(&mut self, child: Self) {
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
            state.transition = own.transition.or(state.transition);
            self.states.insert(name, state);
        }
    }

    /// What it draws in these states, the last of which counts most. The layers are those of the last state that
    /// has its own, and every state's changes apply to them.
    #[doc(hidden)]
    pub fn look(&self, states: &[&str]) -> Look {
        let states: Vec<_> = states.iter().filter_map(|name| self.state(name)).collect();
        let own = states.iter().rev().find_map(|state| state.layers.as_deref()).unwrap_or_default();
        let tint = states.iter().filter_map(|state| state.tint).fold(Color::WHITE, Color::tinted);
        let transition = states.iter().rev().find_map(|state| state.transition.as_ref());
        let mut look =
            Look { transition: transition.or(self.transition.as_ref()).cloned(), ..Look::default() };
        for layer in own.iter().chain(states.iter().flat_map(|state| &state.add)) {
            for name in &layer.sections {
                let Some((section, parts)) = self.position(name).zip(self.section(name)) else {
                    look.faults.push(no_such("section", name, self.sections.keys().map(String::as_str)));
                    continue;
                };
                look.parts.extend(parts.iter().enumerate().map(|(index, part)| DrawnPart {
                    part: part.clone(),
                    tint: layer.tint.map_or(tint, |own| own.tinted(tint)),
                    area: layer.area.clone(),
                    origin: [section, index],
                }));
            }
        }
        for state in states {
            look.element.extend(state.element.clone());
            for (target, changes) in &state.set {
                let outcome = self.origin(target).and_then(|origin| {
                    let mut parts = look.parts.iter_mut().filter(|drawn| drawn.origin == origin);
                    parts.try_for_each(|drawn| {
                        changes.iter().try_for_each(|(path, value)| {
                            drawn.part.bind_mut().remove(path);
                            drawn.part.set(path, value).map_err(|cause| format!("{path}: {cause}"))
                        })
                    })
                });
                look.faults.extend(outcome.err().map(|cause| format!("a state sets {target:?}: {cause}")));
            }
        }
        look
    }

    fn position(&self, section: &str) -> Option<usize> {
        let exactly = self.sections.keys().position(|name| name == section);
        exactly.or_else(|| self.sections.keys().position(|name| same_style_name(name, section)))
    }

    /// `plate` is that section's first part, and `plate/2` its second.
    fn origin(&self, target: &str) -> Result<[usize; 2], String> {
        let numbered =
            target.rsplit_once('/').and_then(|(name, number)| Some((name, number.parse::<usize>().ok()?)));
        let (name, number) = numbered.unwrap_or((target, 1));
        match self.position(name).zip(self.section(name)) {
            Some((section, parts)) if (1..=parts.len()).contains(&number) => Ok([section, number - 1]),
            Some((_, parts)) => Err(format!("its parts are numbered from 1 to {}", parts.len())),
            None => Err(no_such("section", name, self.sections.keys().map(String::as_str))),
        }
    }
}
