//! The things that a project has by name, handled alike whatever their kind.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::Arc,
};

use quoin_formats::{
    Bytes, Element, FontGroup, ImageSettings, Project, Style, TextStyle,
    internal::{NameKind, is_image, rewrite_names},
};
use serde_json::Value;

use crate::Place;

/// A kind of thing, and a name among those.
pub type Name = (NameKind, String);

/// All that a name stands for.
#[derive(Clone, PartialEq)]
#[expect(missing_docs, reason = "each is named for its kind")]
pub enum Thing {
    Tree(Arc<Element>),
    Style(Arc<Style>),
    /// With its value in each theme that has one.
    Token(Value, BTreeMap<String, Value>),
    TextStyle(Box<TextStyle>),
    FontGroup(Box<FontGroup>),
    Image(Bytes, Option<ImageSettings>),
}

/// The names of all that has a [`Thing`].
pub fn all(project: &Project) -> Vec<Name> {
    let manifest = &project.manifest;
    let images = project.assets.keys().filter(|path| is_image(path) && !path.starts_with("fonts/"));
    let kinds: [(NameKind, Vec<&String>); 7] = [
        (NameKind::Screen, project.screens.keys().collect()),
        (NameKind::Component, project.components.keys().collect()),
        (NameKind::Style, project.styles.keys().collect()),
        (NameKind::Token, manifest.tokens.keys().collect()),
        (NameKind::TextStyle, manifest.text_styles.keys().collect()),
        (NameKind::FontGroup, manifest.fonts.keys().collect()),
        (NameKind::Image, images.collect()),
    ];
    kinds
        .into_iter()
        .flat_map(|(kind, names)| names.into_iter().map(move |name| (kind, name.clone())))
        .collect()
}

/// What a name stands for, if the project has it.
pub fn get(project: &Project, (kind, name): &Name) -> Option<Thing> {
    let manifest = &project.manifest;
    Some(match kind {
        NameKind::Screen => Thing::Tree(project.screens.get(name)?.clone()),
        NameKind::Component => Thing::Tree(project.components.get(name)?.clone()),
        NameKind::Style => Thing::Style(project.styles.get(name)?.clone()),
        NameKind::Token => {
            let themed = manifest
                .themes
                .iter()
                .filter_map(|(theme, own)| Some((theme.clone(), own.get(name)?.clone())));
            Thing::Token(manifest.tokens.get(name)?.clone(), themed.collect())
        }
        NameKind::TextStyle => Thing::TextStyle(Box::new(manifest.text_styles.get(name)?.clone())),
        NameKind::FontGroup => Thing::FontGroup(Box::new(manifest.fonts.get(name)?.clone())),
        NameKind::Image => {
            Thing::Image(project.assets.get(name)?.clone(), manifest.images.get(name).cloned())
        }
        NameKind::Script | NameKind::String | NameKind::Sound => return None,
    })
}

/// Takes a thing out of a project, and leaves whatever names it.
pub fn take(project: &mut Project, named: &Name) -> Option<Thing> {
    let thing = get(project, named)?;
    let (kind, name) = named;
    let manifest = &mut project.manifest;
    match &thing {
        Thing::Tree(_) if *kind == NameKind::Screen => _ = project.screens.remove(name),
        Thing::Tree(_) => _ = project.components.remove(name),
        Thing::Style(_) => _ = project.styles.remove(name),
        Thing::Token(..) => {
            let manifest = Arc::make_mut(manifest);
            manifest.tokens.remove(name);
            manifest.themes.retain(|_, tokens| tokens.remove(name).is_none() || !tokens.is_empty());
        }
        Thing::TextStyle(_) => _ = Arc::make_mut(manifest).text_styles.remove(name),
        Thing::FontGroup(_) => _ = Arc::make_mut(manifest).fonts.remove(name),
        Thing::Image(..) => {
            Arc::make_mut(&mut project.assets).remove(name);
            Arc::make_mut(manifest).images.remove(name);
        }
    }
    Some(thing)
}

/// Adds a thing to a project, or replaces it.
pub fn put(project: &mut Project, (kind, name): Name, thing: Thing) {
    let manifest = &mut project.manifest;
    match thing {
        Thing::Tree(root) if kind == NameKind::Screen => _ = project.screens.insert(name, root),
        Thing::Tree(root) => _ = project.components.insert(name, root),
        Thing::Style(style) => _ = project.styles.insert(name, style),
        Thing::Token(value, themed) => {
            let manifest = Arc::make_mut(manifest);
            for (theme, value) in themed {
                manifest.themes.entry(theme).or_default().insert(name.clone(), value);
            }
            manifest.tokens.insert(name, value);
        }
        Thing::TextStyle(style) => _ = Arc::make_mut(manifest).text_styles.insert(name, *style),
        Thing::FontGroup(group) => _ = Arc::make_mut(manifest).fonts.insert(name, *group),
        Thing::Image(bytes, settings) => {
            Arc::make_mut(manifest).images.extend(settings.map(|settings| (name.clone(), settings)));
            Arc::make_mut(&mut project.assets).insert(name, bytes);
        }
    }
}

/// A copy of a project with things renamed, and all that names them.
pub fn renamed(project: &Project, names: &HashMap<Name, String>) -> Project {
    let mut project = project.clone();
    if names.is_empty() {
        return project;
    }
    rewrite_names(&mut project, |kind, name| names.get(&(kind, name.to_owned())).cloned());
    // All go out before any comes back, since one may take another's name.
    let taken: Vec<_> = names
        .iter()
        .filter_map(|(old, new)| Some(((old.0, new.clone()), take(&mut project, old)?)))
        .collect();
    for (name, thing) in taken {
        put(&mut project, name, thing);
    }
    project
}

/// Where a thing lies.
pub fn place_of((kind, name): &Name) -> Place {
    let setting = |table: &str| Place::of_file("quoin.json").field(table).field(name);
    match kind {
        NameKind::Token => setting("tokens"),
        NameKind::TextStyle => setting("text_styles"),
        NameKind::FontGroup => setting("fonts"),
        NameKind::Screen | NameKind::Component | NameKind::Style => {
            Place::of_file(&format!("{kind}s/{name}.json"))
        }
        _ => Place::of_file(name),
    }
}

/// The new names of the things that have been renamed since an earlier version. Such a thing is gone under its old
/// name, and has exactly one likeness under a name that the earlier version lacks.
pub fn find_renames(earlier: &Project, project: &Project) -> HashMap<Name, String> {
    let lacks = |holder: &Project, name: &Name| get(holder, name).is_none();
    let gone: Vec<_> = all(earlier).into_iter().filter(|name| lacks(project, name)).collect();
    let mut others: Vec<_> = all(project).into_iter().filter(|name| lacks(earlier, name)).collect();
    let mut renames = HashMap::new();
    // Tokens come before the styles that hold their names.
    for kinds in [[NameKind::Token, NameKind::FontGroup, NameKind::Image].as_slice(), &[]] {
        let earlier = renamed(earlier, &renames);
        for name in gone.iter().filter(|name| kinds.is_empty() || kinds.contains(&name.0)) {
            let Some(thing) = get(&earlier, name) else { continue };
            let is_alike = |other: &Name| {
                other.0 == name.0 && get(project, other).is_some_and(|other| is_like(&thing, &other))
            };
            let alike: Vec<_> = (0..others.len()).filter(|index| is_alike(&others[*index])).collect();
            if let [only] = alike[..] {
                renames.insert(name.clone(), others.swap_remove(only).1);
            }
        }
    }
    renames
}

fn is_like(earlier: &Thing, now: &Thing) -> bool {
    match (earlier, now) {
        (Thing::Tree(earlier), Thing::Tree(now)) if earlier.id == now.id => {
            let ids =
                |root: &Element| root.descendants().map(|element| element.id.clone()).collect::<HashSet<_>>();
            let earlier = ids(earlier);
            2 * earlier.intersection(&ids(now)).count() > earlier.len()
        }
        (Thing::Image(earlier, _), Thing::Image(now, _)) => earlier == now,
        _ => earlier == now,
    }
}
