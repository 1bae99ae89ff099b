//! The engine shows only screens, so a component is shown in the middle of a screen that is made for it.

use std::sync::Arc;

use quoin_formats::{
    Align, Color, Element, Flow, Justify, Layout, Paint, Project, Sides, internal::TreeName, make,
};

/// The name of the screen that shows a tree. A component's starts with a slash, which no screen's own can.
pub fn staged_name(tree: &TreeName) -> String {
    match tree {
        TreeName::Screen(name) => name.clone(),
        TreeName::Component(name) => format!("/{name}"),
    }
}

/// The reverse of [`staged_name`].
pub fn tree_staged_as(name: &str) -> TreeName {
    match name.strip_prefix('/') {
        Some(component) => TreeName::Component(component.to_owned()),
        None => TreeName::Screen(name.to_owned()),
    }
}

/// The project that an engine has to run in order to show a tree.
pub fn staged_project(project: &Project, tree: Option<&TreeName>) -> Project {
    let mut staged = project.clone();
    if let Some(tree @ TreeName::Component(_)) = tree
        && let Some(root) = tree.root(project)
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
        staged.screens.insert(staged_name(tree), Arc::new(stage));
    }
    staged
}
