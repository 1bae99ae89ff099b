//! Where a project uses each of its tokens, styles, fonts, images, components, screens and strings.

use std::{collections::HashMap, fmt};

use quoin_formats::{
    Project,
    internal::{
        Holder, NameKind, Pattern, Reference, TreeName, for_each_reference, is_image, is_script, kit,
        sound_name,
    },
    make,
};

use crate::{EditError, kinds};

/// Something that uses a name.
#[derive(Clone, Debug, PartialEq)]
pub enum Use {
    /// An element.
    Element {
        /// Where it lies.
        tree: TreeName,
        /// Its id.
        id: String,
        /// What the designer calls it.
        name: String,
    },
    /// The style of this name.
    Style(String),
    /// Any other file, with the place in it.
    File(String),
}

impl From<Holder<'_>> for Use {
    fn from(holder: Holder<'_>) -> Self {
        match holder {
            Holder::Element(tree, element) => {
                Self::Element { tree: tree.clone(), id: element.id.clone(), name: element.name().to_owned() }
            }
            Holder::Style(name) => Self::Style(name.to_owned()),
            Holder::String(key) => Self::File(format!("{}, {key}", holder.file())),
            Holder::Script(path, line) => Self::File(format!("{path}, line {line}")),
            _ => Self::File(holder.file()),
        }
    }
}

impl fmt::Display for Use {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Element { tree, name, .. } => write!(formatter, "{name:?} in {}", tree.name()),
            Self::Style(name) => write!(formatter, "The style {name:?}"),
            Self::File(place) => formatter.write_str(place),
        }
    }
}

/// The names of a kind that a project has, beside those of the widget kit.
pub fn names(project: &Project, kind: NameKind) -> Vec<&str> {
    fn all<'a>(names: impl Iterator<Item = &'a String>) -> Vec<&'a str> {
        names.map(String::as_str).collect()
    }
    match kind {
        NameKind::Token => all(project.manifest.tokens.keys()),
        NameKind::Style => all(project.styles.keys()),
        NameKind::TextStyle => all(project.manifest.text_styles.keys()),
        NameKind::FontGroup => all(project.manifest.fonts.keys()),
        NameKind::Image => all(project.assets.keys().filter(|path| is_image(path))),
        NameKind::Script => all(project.assets.keys().filter(|path| is_script(path))),
        NameKind::Component => all(project.components.keys()),
        NameKind::Screen => all(project.screens.keys()),
        NameKind::String => project.strings.keys().collect(),
        NameKind::Sound => project.assets.keys().filter_map(|path| sound_name(path)).collect(),
    }
}

/// Every use of every name of a kind, including names that the project lacks.
pub fn all(project: &Project, kind: NameKind) -> HashMap<String, Vec<Use>> {
    let known = names(project, kind);
    let mut uses = HashMap::<_, Vec<_>>::new();
    let mut note = |name: &str, holder: Holder<'_>| {
        let users = uses.entry(name.to_owned()).or_default();
        let user = Use::from(holder);
        if users.last() != Some(&user) {
            users.push(user);
        }
    };
    let mut visit = |holder: Holder<'_>, reference: Reference<'_>| match reference {
        Reference::Name(found, name) if found == kind => note(name, holder),
        Reference::Pattern(found, pattern) if found == kind => {
            for name in known.iter().filter(|name| pattern.filling(name).is_some()) {
                note(name, holder);
            }
        }
        // A script often hands a key to a function of its own, or puts one together.
        Reference::Word(word)
            if kind == NameKind::String
                && matches!(holder, Holder::Script(..))
                && project.strings.contains(word) =>
        {
            note(word, holder);
        }
        Reference::Prefix(prefix) if kind == NameKind::String => {
            for name in known.iter().filter(|name| name.starts_with(prefix)) {
                note(name, holder);
            }
        }
        _ => {}
    };
    for_each_reference(project, &mut visit);
    if matches!(kind, NameKind::Token | NameKind::Style) {
        let styles = kit::styles().iter().map(|(name, style)| (name.clone(), style.clone().into())).collect();
        for_each_reference(&make!(Project { styles, ..Project::default() }), &mut visit);
    }
    if kind == NameKind::Style {
        for (tree, root) in TreeName::all(project) {
            for element in root.descendants().filter(|element| element.style.is_none()) {
                if let Some(style) = kinds::style_of(project, element) {
                    note(&style, Holder::Element(&tree, element));
                }
            }
        }
    }
    uses
}

/// Fails while something uses a name. A screen that opens itself does not count.
pub(crate) fn require_unused(project: &Project, kind: NameKind, name: &str) -> Result<(), EditError> {
    let is_own =
        |user: &Use| matches!(user, Use::Element { tree, .. } if tree.kind() == kind && tree.name() == name);
    let users = all(project, kind).remove(name).unwrap_or_default();
    match users.into_iter().find(|user| !is_own(user)) {
        Some(user) => Err(EditError::InUse { name: name.to_owned(), user: user.into() }),
        None => Ok(()),
    }
}

/// Fails if a pattern such as `images/{icon}.png` finds something under its old name, and would not under the new:
/// because that does not fit the pattern, or because the data or a script fills it in with the old one.
pub(crate) fn require_patterns_follow(
    project: &Project,
    kind: NameKind,
    old: &str,
    new: &str,
) -> Result<(), EditError> {
    let mut patterns: Vec<(Pattern, Use)> = Vec::new();
    for_each_reference(project, |holder, reference| {
        if let Reference::Pattern(found, pattern) = reference
            && found == kind
            && pattern.filling(old).is_some()
        {
            patterns.push((pattern.clone(), holder.into()));
        }
    });
    if patterns.is_empty() {
        return Ok(());
    }
    if let Some((pattern, user)) =
        patterns.iter().find(|(pattern, _)| pattern.filling(new).is_none()).cloned()
    {
        return Err(EditError::FoundByPattern { kind, name: old.to_owned(), pattern, user: user.into() });
    }
    let mut outcome = Ok(());
    for_each_reference(project, |holder, reference| {
        if let Reference::Word(word) = reference
            && let Some((pattern, _)) =
                patterns.iter().find(|(pattern, _)| pattern.filling(old) == Some(word))
        {
            let user = Box::new(holder.into());
            outcome = Err(EditError::FillsPattern {
                kind,
                filling: word.to_owned(),
                pattern: pattern.clone(),
                user,
            });
        }
    });
    outcome
}
