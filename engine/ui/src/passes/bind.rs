//! Gives a node its bound values, its texts and its role.

use std::sync::Arc;

use quoin_formats::{
    Element, Text, Trigger,
    internal::{PropertyPath, PropertyValue, ValueKind, bound_path, is_unset},
};
use serde_json::Value;

use crate::{
    content::Content,
    data::{DataStore, Expression, ReadPaths, Reader, Watcher, is_truthy},
    event::Event,
    handle::NodeId,
    problem::{Cause, Pass, Problems},
    tree::{Binding, BindingSource, ListState, Override, Role, Source, Tree, Unresolved},
};

/// Does what the node is marked for.
pub(crate) fn run(
    tree: &mut Tree,
    data: &mut DataStore,
    content: &Content,
    problems: &mut Problems,
    events: &mut Vec<Event>,
    node: NodeId,
) {
    if tree[node].unresolved.has(Unresolved::BINDINGS) {
        parse_bindings(tree, data, content, problems, node);
    }
    if tree[node].unresolved.has(Unresolved::BINDINGS | Unresolved::VALUES) {
        write_values(tree, data, content, problems, node);
    }
    // A bound value may have marked it for this.
    if tree[node].unresolved.has(Unresolved::TEXT) {
        format_texts(tree, data, content, problems, node);
        assign_role(tree, content, node);
        announce_script(tree, content, events, node);
        if !is_unset(&tree[node].element.motion) || tree[node].extras().is_some() {
            super::glide::follow(tree, node);
            super::typing::follow(tree, content, node);
        }
    }
}

pub(crate) fn parse_bindings(
    tree: &mut Tree,
    data: &DataStore,
    content: &Content,
    problems: &mut Problems,
    node: NodeId,
) {
    let mut bindings = Vec::new();
    let mut causes = Vec::new();
    for (key, source) in tree[node].element.bind.iter() {
        // Outside any theme a token's value is the one that its field was read with.
        if key == "text" || (source.starts_with('$') && content.theme.is_none()) {
            continue;
        }
        match parse_binding(key, source, data, &bindings) {
            Ok(binding) => bindings.push(binding),
            Err(cause) => causes.push(cause),
        }
    }
    let is_bound = |path: &PropertyPath| bindings.iter().filter_map(path_of).any(|bound| bound == path);
    tree.release_overrides(node, |over| over.source == Source::Binding && !is_bound(&over.path));
    bindings.shrink_to_fit();
    let reads_item = bindings.iter().any(|binding| match binding {
        Binding::Property { source: BindingSource::Expression(expression), .. } => expression.reads_item(),
        Binding::Property { source: BindingSource::Token(_), .. } => false,
        Binding::Property { .. } | Binding::Items(_) => true,
    });
    let state = tree[node].state_mut();
    (state.bindings, state.reads_item) = (bindings, reads_item);
    follow_items(tree, node);
    problems.replace(tree.handle(node), Pass::ParseBindings, causes);
}

/// Makes a node a list if its `items` is bound, or has it stop being one.
fn follow_items(tree: &mut Tree, node: NodeId) {
    let path = tree.items_path(node);
    match (tree[node].list_mut(), path) {
        (None, None) => {}
        (Some(_), None) => tree[node].extras_mut().list = None,
        (Some(list), Some(path)) if list.path == path => {}
        (list, Some(path)) => {
            if list.is_none() {
                tree.listen(node, |listeners| &mut listeners.lists);
            }
            // What it has at first is not new.
            tree[node].extras_mut().list =
                Some(ListState { path, count: usize::MAX, ..ListState::default() });
            tree.request_row_matching(node, true);
        }
    }
}

fn path_of(binding: &Binding) -> Option<&PropertyPath> {
    if let Binding::Property { path, .. } = binding { Some(path) } else { None }
}

fn parse_binding(key: &str, source: &str, data: &DataStore, earlier: &[Binding]) -> Result<Binding, Cause> {
    if key == "items" {
        return Ok(Binding::Items(Expression::named(&format!("{}.length", source.trim()))));
    }
    let path = PropertyPath::parse(bound_path(key))
        .map_err(|error| Cause::BoundValue { property: key.into(), error })?;
    let source = if let Some(token) = source.strip_prefix('$') {
        BindingSource::Token(token.into())
    } else if source.contains('{') {
        BindingSource::Template(source.into())
    } else {
        BindingSource::Expression(data.parse(source)?)
    };
    let is_overlapped = earlier.iter().filter_map(path_of).any(|other| other.overlaps(&path));
    Ok(Binding::Property { path, source, is_condition: key == "visible", is_overlapped })
}

pub(crate) fn write_values(
    tree: &mut Tree,
    data: &mut DataStore,
    content: &Content,
    problems: &mut Problems,
    node: NodeId,
) {
    let state = tree[node].state_mut();
    let bindings = std::mem::take(&mut state.bindings);
    let mut paths = std::mem::take(&mut state.value_paths);
    let item = if state.reads_item { tree.item(node).cloned() } else { None };
    let mut reader = content.reader(data, item.as_deref(), &paths);
    let mut causes = Vec::new();
    for binding in &bindings {
        write_value(tree, content, &mut reader, node, binding, &mut causes);
    }

    let handle = tree.handle(node);
    let new_paths = reader.new_paths();
    watch(data, Watcher::Values(handle), &mut paths, new_paths);
    let state = tree[node].state_mut();
    state.bindings = bindings;
    state.value_paths = paths;
    problems.replace(handle, Pass::WriteValues, causes);
}

fn write_value(
    tree: &mut Tree,
    content: &Content,
    reader: &mut Reader<'_>,
    node: NodeId,
    binding: &Binding,
    causes: &mut Vec<Cause>,
) {
    let (path, source, is_condition, is_overlapped) = match binding {
        Binding::Property { path, source, is_condition, is_overlapped } => {
            (path, source, *is_condition, *is_overlapped)
        }
        Binding::Items(length) => {
            if reader.evaluate(length).is_err() {
                causes.extend(tree[node].element.bind.get("items").cloned().map(Cause::NoList));
            }
            // Its painter makes the rows.
            tree.mark_unresolved(node, Unresolved::SIGNAL);
            return;
        }
    };
    let convert = |value: &Value| property_value(&tree[node].element, path, is_condition, value);
    let value = match source {
        BindingSource::Expression(expression) => match reader.evaluate(expression) {
            Ok(value) => Some(convert(&value)),
            Err(error) => {
                causes.push(error.into());
                None
            }
        },
        BindingSource::Template(template) => {
            let mut formatter = content.formatter(reader);
            let text = formatter.format_name(template);
            causes.extend(formatter.errors.into_iter().map(Cause::Text));
            text.map(|text| convert(&text.into()))
        }
        BindingSource::Token(name) => content.tokens().get(name).ok().map(|value| convert(&value)),
    };

    let is_own = |over: &Override| over.source == Source::Binding && over.path == *path;
    let Some(value) = value else { return tree.release_overrides(node, is_own) };
    let overrides = tree.overrides(node);
    let outcome = match overrides.iter().position(is_own) {
        // A value that has not changed is no new write, and stays under the states and animations that came after it.
        Some(index) if !is_overlapped && overrides[index].value == value => Ok(()),
        // A token stands for the designed value, so a new theme leaves states and animations in place.
        _ if matches!(source, BindingSource::Token(_)) => {
            let put = tree.put_override(node, Override::new(path.clone(), Source::Binding, value));
            put.map(|()| tree.sink_latest_override(node))
        }
        Some(index) if index + 1 == overrides.len() => tree.change_latest_override(node, value),
        _ => tree.put_override(node, Override::new(path.clone(), Source::Binding, value)),
    };
    if let Err(error) = outcome {
        causes.push(Cause::BoundValue { property: path.to_string(), error });
    }
}

/// A condition and a switch take any value as true or false.
#[inline]
fn property_value(
    element: &Element,
    path: &PropertyPath,
    is_condition: bool,
    value: &Value,
) -> PropertyValue {
    if is_condition {
        return PropertyValue::Text(if is_truthy(value) { "visible" } else { "collapsed" }.into());
    }
    let is_switch = path.kind() == ValueKind::Switch
        || (path.is_open_ended() && matches!(path.read(element), PropertyValue::Bool(_)));
    if is_switch { PropertyValue::Bool(is_truthy(value)) } else { path.value_from_json(value) }
}

/// Has the data tell `watcher` of changes to `new` paths in place of the old, if there are new ones.
fn watch(data: &mut DataStore, watcher: Watcher, paths: &mut ReadPaths, new: Option<ReadPaths>) {
    let Some(new) = new else { return };
    for path in std::mem::replace(paths, new) {
        data.watchers.remove(&path, watcher);
    }
    for path in paths.iter() {
        data.watchers.add(path, watcher);
    }
}

fn format_texts(
    tree: &mut Tree,
    data: &mut DataStore,
    content: &Content,
    problems: &mut Problems,
    node: NodeId,
) {
    let mut paths: Vec<Arc<str>> = std::mem::take(&mut tree[node].state_mut().text_paths);
    let element = &tree[node].element;
    let may_read = element.rich || !is_unset(&element.bind) || !is_unset(&element.widget);
    let item =
        if may_read || matches!(element.text, Some(Text::Key(_))) { tree.item_ref(node) } else { None };
    let mut reader = content.reader(data, item, &paths);
    let mut formatter = content.formatter(&mut reader);
    let bound = element.bind.get("text").filter(|source| !source.starts_with('$'));
    let text = bound
        .and_then(|source| formatter.format_bound(source, element.rich))
        .or_else(|| formatter.format(element.text.as_ref()?, element.rich));
    let placeholder =
        element.widget.placeholder.as_ref().and_then(|text| formatter.format(text, false)).map(Box::new);

    let handle = tree.handle(node);
    problems.replace(handle, Pass::FormatText, formatter.errors.into_iter().map(Cause::Text).collect());
    let new_paths = reader.new_paths();
    watch(data, Watcher::Text(handle), &mut paths, new_paths);
    let state = tree[node].state_mut();
    state.text_paths = paths;
    if state.text != text || state.placeholder != placeholder {
        state.text = text;
        state.placeholder = placeholder;
        tree.request_layout(node);
        tree.request_paint(node);
    }
}

/// A plain element is a control if it can be clicked or picked up.
fn assign_role(tree: &mut Tree, content: &Content, node: NodeId) {
    let element = &tree[node].element;
    let mut role = content.painters.get(element.kind()).map_or(Role::Plain, |painter| painter.role());
    let clicks = [Trigger::Click, Trigger::DoubleClick, Trigger::LongPress, Trigger::SecondaryClick];
    let has_click = element.on.keys().any(|trigger| clicks.contains(trigger)) || element.drag.kind.is_some();
    let state = tree[node].state_mut();
    let has_links = state.text.iter().flat_map(|text| &text.spans).any(|span| span.link.is_some());
    if role == Role::Plain && (has_click || has_links) {
        role = Role::Control;
    }
    if std::mem::replace(&mut state.role, role) != role {
        tree.pending.order = true;
        tree.mark_unresolved(node, Unresolved::STATES);
    }
}

fn announce_script(tree: &mut Tree, content: &Content, events: &mut Vec<Event>, node: NodeId) {
    if let Some(file) = Option::clone(&tree[node].element.script)
        && !content.is_still
        && !std::mem::replace(&mut tree[node].state_mut().has_started_script, true)
    {
        events.push(Event::Script { element: tree.handle(node), file });
    }
}
