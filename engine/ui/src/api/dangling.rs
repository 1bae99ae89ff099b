//! Finds the actions, focus overrides, shortcuts and scripts that lead to nothing, without running them.

use quoin_formats::{
    Action, DropEffect, Element,
    internal::{is_unset, no_such, retarget},
    make,
};

use crate::{
    event::key_and_button_names,
    handle::NodeId,
    input::shortcut_named,
    passes::animate,
    problem::{AnimationError, Cause},
    tree::Role,
    ui::Ui,
};

pub(super) fn find(ui: &Ui) -> impl Iterator<Item = (NodeId, Cause)> {
    let tree = &ui.tree;
    let refers =
        |Element { on, focus, widget, animations, script, drag, access, tooltip_component, .. }: &Element| {
            let acts = !(is_unset(on) && is_unset(focus) && is_unset(animations) && is_unset(script));
            acts || !(is_unset(widget) && is_unset(drag) && is_unset(access) && is_unset(tooltip_component))
        };
    tree.all()
        .filter(move |node| refers(&tree[*node].element))
        .flat_map(|node| causes(ui, node).into_iter().map(move |cause| (node, cause)))
}

fn causes(ui: &Ui, node: NodeId) -> Vec<Cause> {
    let Ui { tree, content, .. } = ui;
    let element: &Element = &tree[node].element;
    let project = &content.project;
    let mut causes = Vec::new();
    let settings = || ui.data.settings.keys().map(String::as_str).chain(["@locale", "@theme"]);
    // Layout reports its own anchors, and the expander what is exposed.
    let mut rest =
        make!(Element { layout: Default::default(), exposes: Default::default(), ..element.clone() });
    retarget(&mut rest, &mut |id| {
        if tree.referred(node, id).is_none() {
            causes.push(Cause::NoElement(id.clone()));
        }
    });
    for action in element.on.values().flatten() {
        match action {
            Action::Open(name) | Action::Push(name) if !project.screens.contains_key(name) => {
                causes.push(Cause::NoTarget(no_such(
                    "screen",
                    name,
                    project.screens.keys().map(String::as_str),
                )));
            }
            Action::Play(name) => {
                let error = animate::find_owner(tree, node, name).err();
                causes
                    .extend(error.filter(|_| ui.flipbook_owner(node, name).is_none()).map(Cause::Animation));
            }
            Action::Burst(id)
                if tree
                    .referred(node, id)
                    .is_some_and(|target| tree[target].element.kind() != "particles") =>
            {
                causes.push(Cause::Warning(format!(
                    "it asks {id:?} for a burst, and that is no emitter of particles"
                )));
            }
            Action::Set { path, .. } if path.starts_with('@') && settings().all(|known| known != path) => {
                causes.push(Cause::NoTarget(no_such("setting", path, settings())));
            }
            _ => {}
        }
    }
    if let Some(max) =
        element.widget.max.filter(|max| tree[node].role() == Role::Field && *max < element.widget.min)
    {
        causes.push(Cause::Warning(format!("its min of {} is above its max of {max}", element.widget.min)));
    }
    let allowed: Vec<_> = element.widget.allowed.iter().flat_map(|allowed| allowed.chars()).collect();
    if let Some([first, _, last]) =
        allowed.array_windows().find(|[first, dash, last]| *dash == '-' && first > last)
    {
        causes.push(Cause::Warning(format!(
            "the range {first}-{last} of its allowed characters is empty; put a plain hyphen last"
        )));
    }
    if let Some(path) = &element.drag.path {
        let absent = content.reader(&ui.data, tree.item_ref(node), &[]).read(path).err();
        causes.extend(absent.map(|error| Cause::Text(error.into())));
    }
    let of_tracks = animate::check(tree, content, node);
    causes.extend(
        of_tracks.filter(|error| matches!(error, AnimationError::Track { .. })).map(Cause::Animation),
    );
    for name in element.focus.shortcuts.iter().filter(|name| shortcut_named(name).is_none()) {
        causes.push(Cause::NoTarget(no_such("key or button", name, key_and_button_names())));
    }
    for name in element.tooltip_component.iter().chain(&element.drag.ghost) {
        if !name.is_empty() && !project.components.contains_key(name) {
            causes.push(Cause::NoTarget(no_such(
                "component",
                name,
                project.components.keys().map(String::as_str),
            )));
        }
    }
    if let Some(label) = &element.access.label {
        let mut reader = content.reader(&ui.data, tree.item_ref(node), &[]);
        let mut formatter = content.formatter(&mut reader);
        formatter.format(label, false);
        causes.extend(formatter.errors.into_iter().map(Cause::Text));
    }
    let has_place =
        element.drag.path.is_some() || tree.item(node).is_some() || element.bind.contains_key("items");
    if element.drag.effect != DropEffect::None && (element.drag.accepts.is_empty() || !has_place) {
        let cure = if has_place {
            "list the kinds that it \"accepts\""
        } else {
            "put it in a row, or give it a \"path\""
        };
        causes.push(Cause::Warning(format!("a drop on it changes nothing; {cure}")));
    }
    for file in element.script.iter().filter(|file| !project.assets.contains_key(*file)) {
        causes.push(Cause::NoTarget(no_such("script", file, project.assets.keys().map(String::as_str))));
    }
    causes
}
