//! Where a project names its images, tokens, screens, strings and the like.
//!
//! One visitor walks every kind of file. Renaming, finding uses, choosing what ships and finding what is unused
//! all go through it, so they agree on what counts as a use.

mod data_names;
mod files;
mod ids;
mod index;
mod lua;
mod mentions;
#[cfg(test)]
mod tests;
mod text;
mod visitor;

use std::{collections::BTreeMap, fmt, sync::Arc};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) use self::files::images_in_settings;
use self::{data_names::DataNames, visitor::Visitor};
pub use self::{
    files::{font_files, glyph_images, image_files, lies_in, with_linked_images},
    ids::{retarget, with_ids_renamed},
    index::References,
    lua::{in_long_brackets, in_quotes, names_given_to},
    mentions::Mentions,
};
use crate::{Bytes, Element, Project, project::is_script, source::decode_text};

/// A kind of thing that a project has by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum NameKind {
    /// Named without its `$`.
    Token,
    /// A file under `styles/`.
    Style,
    /// An entry of `text_styles`.
    TextStyle,
    /// An entry of `fonts`.
    FontGroup,
    /// Named by its path.
    Image,
    /// Named by its path.
    Script,
    /// A file under `components/`.
    Component,
    /// A file under `screens/`.
    Screen,
    /// A row of `strings.csv`, named by its key.
    String,
    /// What an action or a state asks the game to play. It may have a file under `sounds/`.
    Sound,
}

impl NameKind {
    /// Whether such a name is a path in the project.
    pub fn is_file(self) -> bool {
        matches!(self, Self::Image | Self::Script)
    }

    /// What people call such a thing.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Token => "token",
            Self::Style => "style",
            Self::TextStyle => "text style",
            Self::FontGroup => "font group",
            Self::Image => "image",
            Self::Script => "script",
            Self::Component => "component",
            Self::Screen => "screen",
            Self::String => "string",
            Self::Sound => "sound",
        }
    }
}

impl fmt::Display for NameKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.noun())
    }
}

/// A screen or a component.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TreeName {
    /// The screen of this name.
    Screen(String),
    /// The component of this name.
    Component(String),
}

impl TreeName {
    /// Its name among the screens, or among the components.
    pub fn name(&self) -> &str {
        let (Self::Screen(name) | Self::Component(name)) = self;
        name
    }

    /// Which of the two it is.
    pub fn kind(&self) -> NameKind {
        if self.is_component() { NameKind::Component } else { NameKind::Screen }
    }

    /// Whether it is no screen.
    pub fn is_component(&self) -> bool {
        matches!(self, Self::Component(_))
    }

    /// The file that holds it.
    pub fn file(&self) -> String {
        format!("{}s/{}.json", self.kind(), self.name())
    }

    /// Every screen and then every component, each with its root.
    pub fn all(project: &Project) -> impl Iterator<Item = (Self, &Arc<Element>)> {
        let screens = project.screens.iter().map(|(name, root)| (Self::Screen(name.clone()), root));
        screens.chain(project.components.iter().map(|(name, root)| (Self::Component(name.clone()), root)))
    }

    /// The screens of a project, or its components: whichever it would be among.
    pub fn folder_mut<'a>(&self, project: &'a mut Project) -> &'a mut BTreeMap<String, Arc<Element>> {
        if self.is_component() { &mut project.components } else { &mut project.screens }
    }

    /// Its root in a project.
    pub fn root<'a>(&self, project: &'a Project) -> Option<&'a Arc<Element>> {
        if self.is_component() { &project.components } else { &project.screens }.get(self.name())
    }

    /// The same, to change.
    pub fn root_mut<'a>(&self, project: &'a mut Project) -> Option<&'a mut Arc<Element>> {
        self.folder_mut(project).get_mut(self.name())
    }
}

/// A name that is put together at run time, as in `images/{item.icon}.png`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pattern {
    /// What comes before the first placeholder.
    pub start: String,
    /// What follows the last.
    pub end: String,
}

impl Pattern {
    /// What the placeholders would have to give for the pattern to come to a name.
    pub fn filling<'a>(&self, name: &'a str) -> Option<&'a str> {
        name.strip_prefix(&self.start)?.strip_suffix(&self.end)
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{{…}}{}", self.start, self.end)
    }
}

/// Something in a file that refers, or may refer, to something else.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reference<'a> {
    /// A name in a place that takes that kind of name. Only these follow a rename.
    Name(NameKind, &'a str),
    /// Any name of the kind that fits.
    Pattern(NameKind, &'a Pattern),
    /// A value in the data or a literal in a script, which may come to be used as a name of any kind.
    Word(&'a str),
    /// The start of names that a script puts together, as with `"item_" .. id`.
    Prefix(&'a str),
    /// What a binding or a placeholder reads, or an action writes: a path into the data, or a formula.
    DataSource(&'a str),
}

/// The part of a project that holds a reference.
#[derive(Clone, Copy, Debug)]
pub enum Holder<'a> {
    /// An element of a screen or a component.
    Element(&'a TreeName, &'a Element),
    /// The style of this name.
    Style(&'a str),
    /// The set of data of this name.
    Data(&'a str),
    /// The row of `strings.csv` with this key.
    String(&'a str),
    /// The script at this path, on this line.
    Script(&'a str, usize),
    /// The tokens and themes of `quoin.json`.
    Tokens,
    /// Its text styles, font groups and lists of files to keep.
    Settings,
}

impl Holder<'_> {
    /// The file that it lies in.
    pub fn file(&self) -> String {
        match self {
            Self::Element(tree, _) => tree.file(),
            Self::Style(name) => format!("styles/{name}.json"),
            Self::Data(name) => format!("data/{name}.json"),
            Self::String(_) => crate::project::STRINGS.into(),
            Self::Script(path, _) => (*path).into(),
            Self::Tokens | Self::Settings => crate::project::MANIFEST.into(),
        }
    }
}

/// Shows `visit` every reference in a project.
pub fn for_each_reference(project: &Project, mut visit: impl FnMut(Holder<'_>, Reference<'_>)) {
    rewritten(project, &mut |holder, reference| {
        visit(holder, reference);
        None
    });
}

/// Makes everything that names `old` name `new`. Files that do not are left as they are.
pub fn rename_references(project: &mut Project, kind: NameKind, old: &str, new: &str) {
    rewrite_names(project, |own_kind, name| (own_kind == kind && name == old).then(|| new.to_owned()));
}

/// Replaces each name for which `rename` has another, all at once.
pub fn rewrite_names(project: &mut Project, rename: impl Fn(NameKind, &str) -> Option<String>) {
    *project = rewritten(project, &mut |_, reference| match reference {
        Reference::Name(kind, name) => rename(kind, name),
        _ => None,
    });
}

/// Is shown each reference, and may answer a [`Reference::Name`] with another name.
type Rewrite<'a> = dyn FnMut(Holder<'_>, Reference<'_>) -> Option<String> + 'a;

/// A copy of a project with each name that `rewrite` answers replaced. It shares all that is unchanged.
fn rewritten(project: &Project, rewrite: &mut Rewrite<'_>) -> Project {
    let mut copy = project.clone();
    let data_names = DataNames::of(project);
    for (tree, root) in TreeName::all(project) {
        if let (Some(new), Some(place)) =
            (rewritten_tree(project, &data_names, &tree, root, rewrite), tree.root_mut(&mut copy))
        {
            *place = new;
        }
    }
    for (name, style) in &project.styles {
        if let Some(new) =
            Visitor::new(project, Holder::Style(name), rewrite).changed(&**style, Visitor::style)
        {
            copy.styles.insert(name.clone(), Arc::new(new));
        }
    }
    for (name, set) in &project.data {
        let holder = Holder::Data(name);
        let visited = Visitor::new(project, holder, rewrite).changed(&**set, Visitor::any_value);
        let mut rename = |kind, name: &str| rewrite(holder, Reference::Name(kind, name));
        if let Some(new) = data_names.in_data(visited.as_ref().unwrap_or(set), &mut rename).or(visited) {
            copy.data.insert(name.clone(), Arc::new(new));
        }
    }
    if let Some(new) =
        Visitor::new(project, Holder::Tokens, rewrite).changed(&*copy.manifest, Visitor::tokens)
    {
        copy.manifest = Arc::new(new);
    }
    if let Some(new) =
        Visitor::new(project, Holder::Settings, rewrite).changed(&*copy.manifest, Visitor::settings)
    {
        copy.manifest = Arc::new(new);
    }
    for (key, column, text) in project.strings.cells() {
        if text.contains(['[', '{']) {
            let mut visitor = Visitor::new(project, Holder::String(key), rewrite);
            if let Some(new) = visitor.changed(&text.to_owned(), |visitor, text| visitor.message(text, true))
            {
                Arc::make_mut(&mut copy.strings).set(key, column, &new);
            }
        }
    }
    for (path, bytes) in project.assets.iter().filter(|(path, _)| is_script(path)) {
        let code = decode_text(path, bytes).unwrap_or_default();
        if let Some(new) = lua::rewritten(project, path, &code, rewrite) {
            Arc::make_mut(&mut copy.assets).insert(path.clone(), Bytes::new(new));
        }
    }
    copy
}

/// Copies only the elements that change, and the paths to them.
fn rewritten_tree(
    project: &Project,
    data_names: &DataNames<'_>,
    tree: &TreeName,
    element: &Element,
    rewrite: &mut Rewrite<'_>,
) -> Option<Arc<Element>> {
    let holder = Holder::Element(tree, element);
    let visited = Visitor::new(project, holder, rewrite).element(element);
    let mut rename = |kind, name: &str| rewrite(holder, Reference::Name(kind, name));
    let mut copy = data_names.in_actions(visited.as_ref().unwrap_or(element), &mut rename).or(visited);
    for (index, child) in element.children.iter().enumerate() {
        if let Some(new) = rewritten_tree(project, data_names, tree, child, rewrite) {
            copy.get_or_insert_with(|| element.clone()).children[index] = new;
        }
    }
    copy.map(Arc::new)
}
