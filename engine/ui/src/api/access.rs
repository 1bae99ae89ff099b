//! What a screen reader is told of the open screens.

use quoin_draw::Rect;
use quoin_formats::{AccessRole, Text};
use serde_json::Value;

use crate::{
    handle::{ElementId, NodeId},
    tree::Role,
    ui::Ui,
};

/// An element as a screen reader should present it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Accessible {
    /// The element.
    pub element: ElementId,
    /// The nearest element around it that is presented too.
    pub parent: Option<ElementId>,
    /// What it is.
    pub role: AccessRole,
    /// Its name in the present locale, which is empty if it has none.
    pub label: String,
    /// Its tooltip, if that is not its label.
    pub description: Option<String>,
    /// A field's text, a dropdown's option or a gauge's number. A password gives dots.
    pub value: Value,
    /// The least and the greatest value of a slider or a progress bar.
    pub range: Option<[f64; 2]>,
    /// Whether a checkbox, a switch, a radio button, a tab or an option is on.
    pub is_checked: Option<bool>,
    /// Whether it ignores input.
    pub is_disabled: bool,
    /// Whether changes inside it should be read out.
    pub is_live: bool,
    /// Its rectangle in the target.
    pub bounds: Rect,
}

/// Whether an element of a role speaks for all inside it.
fn is_leaf(role: AccessRole) -> bool {
    use AccessRole::{Dialog, Group, List, ListItem, Menu, ScrollArea, Tooltip};
    !matches!(role, Group | List | ListItem | Menu | ScrollArea | Dialog | Tooltip)
}

/// Whether the text that an element of a role shows is its value, and so not its name.
fn shows_value(role: AccessRole) -> bool {
    matches!(role, AccessRole::TextField | AccessRole::Dropdown)
}

impl Ui {
    /// Each element that a screen reader should present, parents first and in reading order. What lies behind a dialog
    /// or another screen is left out.
    pub fn accessible_elements(&self) -> Vec<Accessible> {
        let scope = self.input.focus.scope.and_then(|scope| self.tree.resolve(scope));
        let above = self
            .tree
            .open_layers()
            .filter(|(index, _)| scope.is_none_or(|scope| *index > self.tree[scope].layer.into()));
        let mut all = Vec::new();
        for top in scope.into_iter().chain(above.map(|(_, layer)| layer.root)) {
            self.gather_accessible(top, None, false, &mut all);
        }
        all
    }

    /// A number that changes whenever those may have.
    pub fn revision(&self) -> u32 {
        self.tree.tick
    }

    /// `is_spoken_for` is whether the node lies in an element whose label has its text.
    fn gather_accessible(
        &self,
        node: NodeId,
        mut parent: Option<ElementId>,
        mut is_spoken_for: bool,
        all: &mut Vec<Accessible>,
    ) {
        let own = &self.tree[node];
        if !own.is_present() || own.element.access.hidden {
            return;
        }
        let described =
            if is_spoken_for && !own.role().is_control() { None } else { self.describe_accessible(node) };
        if let Some(accessible) = described {
            let holder = accessible.element;
            is_spoken_for = is_leaf(accessible.role);
            all.push(Accessible { parent, ..accessible });
            parent = Some(holder);
        }
        for child in &own.children {
            self.gather_accessible(*child, parent, is_spoken_for, all);
        }
    }

    /// One element, unless a screen reader passes over it, as over a box that only arranges others.
    pub fn accessible(&self, element: ElementId) -> Option<Accessible> {
        let node = self.tree.resolve(element)?;
        let is_hidden = self.tree.lineage(node).any(|holder| self.tree[holder].element.access.hidden);
        let parent = self.tree.lineage(node).skip(1).find(|holder| self.access_role(*holder).is_some());
        let parent = parent.map(|parent| self.tree.handle(parent));
        self.describe_accessible(node).filter(|_| !is_hidden).map(|own| Accessible { parent, ..own })
    }

    fn access_role(&self, node: NodeId) -> Option<AccessRole> {
        let (own, element) = (&self.tree[node], &self.tree[node].element);
        let has_links = own.state.as_ref().is_some_and(|state| !state.links.is_empty());
        element.access.role.or(self.content.painters.info(element.kind()).access_role).or(match own.role() {
            Role::Field => Some(AccessRole::TextField),
            Role::Control if has_links => Some(AccessRole::Link),
            Role::Control => Some(AccessRole::Button),
            Role::Dialog => Some(AccessRole::Dialog),
            _ if element.bind.contains_key("items") => Some(AccessRole::List),
            Role::Scroller => Some(AccessRole::ScrollArea),
            _ if own.text().is_some_and(|text| !text.is_empty()) => Some(AccessRole::Text),
            _ if own.item().is_some() => Some(AccessRole::ListItem),
            _ if element.access.label.is_some() && element.image.is_some() => Some(AccessRole::Image),
            _ if element.access.label.is_some() || element.access.live => Some(AccessRole::Group),
            _ => None,
        })
    }

    fn describe_accessible(&self, node: NodeId) -> Option<Accessible> {
        let (role, own) = (self.access_role(node)?, &self.tree[node]);
        let (element, widget) = (own.element.whole(), &own.element.widget);
        let tooltip = element.tooltip.as_ref().map(|text| self.spoken(node, text));
        let label = self.label_of(node, role).or(tooltip.clone()).unwrap_or_default();
        let is_gauge = matches!(role, AccessRole::Slider | AccessRole::Progress);
        let can_check = matches!(
            role,
            AccessRole::Checkbox
                | AccessRole::Switch
                | AccessRole::Radio
                | AccessRole::Tab
                | AccessRole::Option
        );
        Some(Accessible {
            element: self.tree.handle(node),
            parent: None,
            role,
            description: tooltip.filter(|tooltip| *tooltip != label),
            label,
            value: match &*element.value {
                Value::String(text) if widget.password => {
                    "•".repeat(quoin_text::graphemes(text).count() - 1).into()
                }
                _ if widget.password => "".into(),
                _ if role == AccessRole::Dropdown => own.text().unwrap_or_default().into(),
                Value::Null if is_gauge => widget.min.into(),
                _ if can_check => Value::Null,
                value => value.clone(),
            },
            range: is_gauge.then(|| [widget.min, widget.max.unwrap_or(1.0)]),
            is_checked: can_check.then(|| {
                own.state.as_ref().is_some_and(|state| state.mark == Some("Checked"))
                    || (own.element.access.role.is_some() && *element.value == true)
            }),
            is_disabled: own.disabled,
            is_live: element.access.live,
            bounds: self.describe(node).bounds(),
        })
    }

    /// Its own label; or else its text and that inside it; or else, for a control with a value, the text before it.
    fn label_of(&self, node: NodeId, role: AccessRole) -> Option<String> {
        let (own, element) = (&self.tree[node], &self.tree[node].element);
        let said = |text: String| Some(text).filter(|text| !text.trim().is_empty());
        if let Some(label) = element.access.label.as_ref().and_then(|label| said(self.spoken(node, label))) {
            return Some(label);
        }
        if !is_leaf(role) {
            return own.text().map(plain);
        }
        let is_named_by_text =
            !shows_value(role) && !self.content.painters.info(element.kind()).has_dynamic_text;
        let has_value = !matches!(
            role,
            AccessRole::Button
                | AccessRole::Link
                | AccessRole::Text
                | AccessRole::Heading
                | AccessRole::Image
        );
        let before = || self.text_before(node);
        let placeholder =
            || element.widget.placeholder.as_ref().and_then(|text| said(self.spoken(node, text)));
        let inner = if is_named_by_text || !own.role().is_control() {
            said(self.text_within(node))
        } else {
            let mut captions = own.children.iter().filter(|child| self.tree[**child].role() == Role::Plain);
            captions.find_map(|child| said(self.text_within(*child))).filter(|_| own.role() == Role::Field)
        };
        inner.or_else(|| if has_value || !is_named_by_text { before().or_else(placeholder) } else { None })
    }

    /// That of the sibling before a node. A node that comes first in a plain box goes by that box's, as in a row of settings.
    fn text_before(&self, node: NodeId) -> Option<String> {
        const MOST_BOXES: usize = 2;
        let previous = |own: NodeId| {
            let siblings = &self.tree[self.tree[own].parent?].children;
            let earlier = siblings.iter().rev().skip_while(move |other| **other != own).skip(1);
            earlier.copied().find(|other| self.tree[*other].shown)
        };
        let is_plain = |own: NodeId| self.tree[own].role() == Role::Plain;
        let boxes = self.tree.lineage(node).skip(1).take(MOST_BOXES);
        let boxes = boxes.take_while(|holder| is_plain(*holder) && self.tree[*holder].item().is_none());
        let previous = [node].into_iter().chain(boxes).find_map(previous)?;
        self.tree
            .below(previous)
            .all(is_plain)
            .then(|| self.text_within(previous))
            .filter(|text| !text.trim().is_empty())
    }

    /// The texts and labels in a node, one after another.
    fn text_within(&self, top: NodeId) -> String {
        let is_read = |node: &NodeId| {
            let mut between = self.tree.lineage(*node).take_while(|holder| *holder != top);
            self.tree[*node].shown == self.tree[top].shown
                && between.all(|holder| {
                    !self.tree[holder].element.access.hidden && !self.tree[holder].role().is_control()
                })
        };
        let words = |node: NodeId| match &self.tree[node].element.access.label {
            Some(label) => Some(self.spoken(node, label)),
            None => self.tree[node].text().map(plain),
        };
        let texts: Vec<_> =
            self.tree.below(top).filter(is_read).filter_map(words).filter(|text| !text.is_empty()).collect();
        texts.join(", ")
    }

    fn spoken(&self, node: NodeId, text: &Text) -> String {
        let mut reader = self.content.reader(&self.data, self.tree.item_ref(node), &[]);
        match (self.content.formatter(&mut reader).format(text, false), text) {
            (Some(formatted), _) => plain(&formatted.text),
            (None, Text::Literal(text)) => plain(text),
            (None, _) => String::new(),
        }
    }
}

/// A text without the marks that only serve to draw it: isolates, and the places of images.
fn plain(text: &str) -> String {
    text.replace(['\u{2068}', '\u{2069}', '\u{fffc}'], "")
}
