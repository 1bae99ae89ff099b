//! Screens and components are edited alike. In the editor a component goes by its name after a slash, which no
//! screen's name can start with.

use std::{collections::BTreeMap, sync::Arc};

use quoin_formats::{Align, Color, Element, Flow, Justify, Layout, Paint, Project, Sides, make};

pub type Trees = BTreeMap<String, Arc<Element>>;

pub fn of_component(name: &str) -> String {
    format!("/{name}")
}

pub fn component(tree: &str) -> Option<&str> {
    tree.strip_prefix('/')
}

/// The name that people see.
pub fn title(tree: &str) -> &str {
    component(tree).unwrap_or(tree)
}

pub fn file(tree: &str) -> String {
    component(tree).map_or_else(|| Project::screen_file(tree), |name| format!("components/{name}.json"))
}

pub fn folder<'a>(project: &'a Project, tree: &str) -> &'a Trees {
    if component(tree).is_some() { &project.components } else { &project.screens }
}

pub fn folder_mut<'a>(project: &'a mut Project, tree: &str) -> &'a mut Trees {
    if component(tree).is_some() { &mut project.components } else { &mut project.screens }
}

pub fn root<'a>(project: &'a Project, tree: &str) -> Option<&'a Arc<Element>> {
    folder(project, tree).get(title(tree))
}

/// The project that the engine runs. If a component is open, it has a screen of that name with the component in its middle.
pub fn staged(project: &Project, tree: Option<&str>) -> Project {
    let mut staged = project.clone();
    if let Some((tree, root)) =
        tree.filter(|tree| component(tree).is_some()).and_then(|tree| Some((tree, root(project, tree)?)))
    {
        let layout = make!(Layout {
            flow: Flow::Column,
            justify: Justify::Center,
            align: Align::Center,
            padding: Sides::all(160.0),
            ..Layout::default()
        });
        let stage = make!(Element {
            layout,
            fill: Some(Paint::Solid(Color([20, 22, 28, 255]))),
            children: vec![root.clone()],
            ..Element::new("@stage")
        });
        staged.screens.insert(tree.to_owned(), Arc::new(stage));
    }
    staged
}
