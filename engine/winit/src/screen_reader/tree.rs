//! A UI as AccessKit's nodes.

use std::collections::HashMap;

use accesskit::{Action, Live, Node, NodeId, Rect, Role, TreeId, TreeInfo, TreeUpdate};
use quoin_ui::{Accessible, ElementId, Ui, Value, formats::AccessRole};

/// No element has this number.
const WINDOW: NodeId = NodeId(0);

/// The nodes that a screen reader has been sent.
#[derive(Default)]
pub(super) struct Tree {
    nodes: HashMap<NodeId, Node>,
    /// The UI's revision and focus at that time.
    seen: Option<(u32, Option<ElementId>)>,
}

fn id_of(element: ElementId) -> NodeId {
    NodeId(element.to_bits())
}

impl Tree {
    pub(super) fn is_behind(&self, ui: &Ui) -> bool {
        self.seen != Some((ui.revision(), ui.focused()))
    }

    /// The nodes that are new or have changed.
    pub(super) fn catch_up(&mut self, ui: &Ui) -> TreeUpdate {
        let mut window = Node::new(Role::Window);
        window.set_label(ui.project().manifest.name.as_str());
        let mut nodes = HashMap::from([(WINDOW, window)]);
        for accessible in ui.accessible_elements() {
            let id = id_of(accessible.element);
            if let Some(parent) = nodes.get_mut(&accessible.parent.map_or(WINDOW, id_of)) {
                parent.push_child(id);
                nodes.insert(id, node_of(ui, accessible));
            }
        }
        let changed = nodes.iter().filter(|(id, node)| self.nodes.get(id) != Some(node));
        let update = TreeUpdate {
            nodes: changed.map(|(id, node)| (*id, node.clone())).collect(),
            tree: self.seen.is_none().then(|| TreeInfo::new(WINDOW)),
            tree_id: TreeId::ROOT,
            focus: ui.focused().map(id_of).filter(|id| nodes.contains_key(id)).unwrap_or(WINDOW),
        };
        *self = Self { nodes, seen: Some((ui.revision(), ui.focused())) };
        update
    }
}

fn role_of(ui: &Ui, accessible: &Accessible) -> Role {
    let widget = ui.element(accessible.element).map(|element| &element.widget);
    match accessible.role {
        AccessRole::TextField if widget.as_ref().is_ok_and(|widget| widget.password) => Role::PasswordInput,
        AccessRole::TextField if widget.as_ref().is_ok_and(|widget| widget.multiline) => {
            Role::MultilineTextInput
        }
        AccessRole::Text => Role::Label,
        AccessRole::Heading => Role::Heading,
        AccessRole::Image => Role::Image,
        AccessRole::Button => Role::Button,
        AccessRole::Link => Role::Link,
        AccessRole::Checkbox => Role::CheckBox,
        AccessRole::Switch => Role::Switch,
        AccessRole::Radio => Role::RadioButton,
        AccessRole::Tab => Role::Tab,
        AccessRole::Slider => Role::Slider,
        AccessRole::Progress => Role::ProgressIndicator,
        AccessRole::TextField => Role::TextInput,
        AccessRole::Dropdown => Role::ComboBox,
        AccessRole::Menu => Role::ListBox,
        AccessRole::Option => Role::ListBoxOption,
        AccessRole::List => Role::List,
        AccessRole::ListItem => Role::ListItem,
        AccessRole::ScrollArea => Role::ScrollView,
        AccessRole::Dialog => Role::Dialog,
        AccessRole::Tooltip => Role::Tooltip,
        _ => Role::Group,
    }
}

fn node_of(ui: &Ui, accessible: Accessible) -> Node {
    let mut node = Node::new(role_of(ui, &accessible));
    let Accessible { element, role, label, description, value, range, bounds, .. } = accessible;
    let [x, y, right, bottom] =
        [bounds.origin[0], bounds.origin[1], bounds.end(0), bounds.end(1)].map(f64::from);
    node.set_bounds(Rect::new(x, y, right, bottom));
    // AccessKit takes a plain text's words as its value.
    match role {
        AccessRole::Text => node.set_value(label),
        _ if label.is_empty() => {}
        _ => node.set_label(label),
    }
    if let Some(description) = description {
        node.set_description(description);
    }
    match (value, range) {
        (Value::Number(number), Some([least, most])) => {
            node.set_numeric_value(number.as_f64().unwrap_or(least));
            node.set_min_numeric_value(least);
            node.set_max_numeric_value(most);
        }
        (Value::String(text), _) if role != AccessRole::Text => node.set_value(text),
        (Value::Number(number), _) if role == AccessRole::TextField => {
            node.set_value(ui.number_to_edit(&number))
        }
        _ => {}
    }
    match (role, accessible.is_checked) {
        (AccessRole::Tab | AccessRole::Option, Some(is_selected)) => node.set_selected(is_selected),
        (_, Some(is_checked)) => node.set_toggled(is_checked.into()),
        (AccessRole::Dialog, _) => node.set_modal(),
        _ => {}
    }
    if accessible.is_live {
        node.set_live(Live::Polite);
    }
    if ui.element(element).is_ok_and(|element| element.widget.read_only) {
        node.set_read_only();
    }
    if accessible.is_disabled {
        node.set_disabled();
    } else {
        actions(ui, element, role).iter().for_each(|action| node.add_action(*action));
    }
    node
}

fn actions(ui: &Ui, element: ElementId, role: AccessRole) -> &'static [Action] {
    use Action as A;
    match ui.role_of(element) {
        _ if role == AccessRole::Slider => {
            &[A::ScrollIntoView, A::Focus, A::Increment, A::Decrement, A::SetValue]
        }
        quoin_ui::Role::Field => &[A::ScrollIntoView, A::Focus, A::SetValue],
        quoin_ui::Role::Control => &[A::ScrollIntoView, A::Focus, A::Click],
        quoin_ui::Role::Scroller => {
            &[A::ScrollIntoView, A::ScrollUp, A::ScrollDown, A::ScrollLeft, A::ScrollRight]
        }
        _ => &[A::ScrollIntoView],
    }
}
