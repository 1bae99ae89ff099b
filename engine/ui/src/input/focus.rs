//! Which control has the focus. While any can, one does.

use glam::Vec2;
use quoin_draw::Rect;
use quoin_formats::{Snap, Trigger};

use crate::{
    error::Error,
    event::Signal,
    handle::{ElementId, NodeId},
    tree::Role,
    ui::Ui,
};

impl Ui {
    /// The control that has the focus.
    pub fn focused(&self) -> Option<ElementId> {
        self.input.focus.current.filter(|id| self.tree.resolve(*id).is_some())
    }

    /// Gives the focus to a control, or to the first one inside an element, at the next update. It stays where it is
    /// if that cannot take it then.
    pub fn set_focus(&mut self, element: ElementId) -> Result<(), Error> {
        self.node(element)?;
        (self.input.focus.wanted, self.tree.pending.order) = (Some(element), true);
        Ok(())
    }

    /// Shows or hides the focus. Keys and a gamepad show it, and the pointer hides it. While it is hidden,
    /// the first press only shows it.
    pub fn show_focus(&mut self, is_shown: bool) {
        if std::mem::replace(&mut self.input.focus.is_shown, is_shown) != is_shown {
            self.restyle_each([self.input.focus.current]);
            self.follow_tooltip();
        }
    }

    /// Whether the focus shows.
    pub fn shows_focus(&self) -> bool {
        self.input.focus.is_shown
    }

    /// Where the caret is in the target, while a field takes text. A host turns its input method on for that long.
    pub fn caret(&self) -> Option<Rect> {
        let (field, node) = self.focused().and_then(|id| Some((self.placed(id)?, self.tree.resolve(id)?)))?;
        let caret = self.tree[node].state.as_ref().filter(|state| state.role == Role::Field)?.caret;
        let caret = caret.unwrap_or(Rect { origin: [0.0; 2], ..field.rect });
        let [start, end] =
            [caret.origin, [caret.end(0), caret.end(1)]].map(|corner| Vec2::from(field.to_target(corner)));
        Some(Rect { origin: start.min(end).into(), size: (end - start).abs().into() })
    }

    pub(super) fn scope(&self) -> Option<NodeId> {
        self.tree.resolve(self.input.focus.scope?)
    }

    pub(super) fn is_in_dialog(&self) -> bool {
        self.scope().is_some_and(|scope| self.tree[scope].role() == Role::Dialog)
    }

    /// Whether a node lies in the scope, or on a screen over it.
    pub(super) fn takes_input(&self, node: NodeId) -> bool {
        self.scope().is_none_or(|scope| {
            self.tree[node].layer > self.tree[scope].layer || self.tree.is_within(node, scope)
        })
    }

    pub(super) fn is_usable(&self, node: NodeId) -> bool {
        let own = &self.tree[node];
        (own.role().is_control() || self.is_bare_target(node))
            && own.is_present()
            && !self.tree.is_disabled(node)
    }

    /// While the focus carries something, it can go to a place for that with no control in it, such as an empty list.
    fn is_bare_target(&self, node: NodeId) -> bool {
        self.tree[node].extras().is_some_and(|extras| extras.drop_state.is_some())
            && self.input.carry.as_ref().is_some_and(|carry| carry.pointer.is_none())
            && !self
                .tree
                .below(node)
                .any(|inner| self.tree[inner].role().is_control() && self.tree[inner].is_present())
    }

    /// A field on a screen that takes no keys can still be given the focus, by a click or by asking.
    fn can_hold_focus(&self, node: NodeId) -> bool {
        self.can_focus(node)
            || (self.tree[node].role() == Role::Field && self.is_usable(node) && self.takes_input(node))
    }

    pub(super) fn can_focus(&self, node: NodeId) -> bool {
        let Some(scope) = self.scope().filter(|_| self.is_usable(node)) else { return false };
        self.tree.lineage(node).find(|node| *node == scope || self.tree[*node].element.focus.skip)
            == Some(scope)
    }

    /// The controls inside a node that can take the focus, in the order of the tree.
    pub(super) fn candidates(&self, top: NodeId) -> impl Iterator<Item = NodeId> {
        self.tree.below(top).filter(|node| self.can_focus(*node))
    }

    pub(super) fn entry(&self, top: NodeId) -> Option<NodeId> {
        self.candidates(top)
            .find(|node| self.tree[*node].element.focus.first)
            .or_else(|| self.candidates(top).find(|node| !self.is_on_another_page(*node)))
            .or_else(|| self.candidates(top).next())
    }

    /// Whether a node is out of view in a scroller that has chosen its own place, which the focus should not undo.
    fn is_on_another_page(&self, node: NodeId) -> bool {
        self.tree.lineage(node).skip(1).any(|holder| {
            let widget = &self.tree[holder].element.widget;
            (widget.snap == Snap::Pages || widget.stick_to_end) && {
                let seen = self.bounds(node).within(self.bounds(holder));
                seen.is_none_or(|seen| seen.size[0].min(seen.size[1]) < 1.0)
            }
        })
    }

    pub(super) fn top_scope(&self) -> Option<NodeId> {
        let is_scope = |node: &NodeId| {
            let own = &self.tree[*node];
            !own.is_inert && (own.role() == Role::Dialog || (own.parent.is_none() && !own.element.focus.skip))
        };
        self.graphics
            .stack
            .iter()
            .rev()
            .filter(|(_, is_picture)| !is_picture)
            .map(|(node, _)| *node)
            .find(is_scope)
    }

    /// Finds the scope anew, and gives the focus a home if it has lost its own.
    pub(crate) fn keep_focus(&mut self) {
        let scope = self.top_scope();
        let handle = scope.map(|node| self.tree.handle(node));
        let (focus, tree) = (&mut self.input.focus, &self.tree);
        let (left, mut returning) = (std::mem::replace(&mut focus.scope, handle), None);
        if left != handle {
            focus
                .remembered
                .extend(left.zip(focus.current).map(|(scope, control)| (scope, control, focus.last_place)));
            let before = focus.remembered.extract_if(.., |(scope, ..)| Some(*scope) == handle).last();
            focus
                .remembered
                .retain(|(scope, ..)| tree.resolve(*scope).is_some_and(|scope| tree[scope].shown));
            returning = before.map(|(_, control, _)| control);
            focus.last_place = before.and_then(|(.., place)| place);
        }

        let wanted = self.input.focus.wanted.take().and_then(|id| self.tree.resolve(id));
        let wanted = wanted.and_then(|node| match self.can_hold_focus(node) {
            true => Some(node),
            false => {
                self.entry(node).or_else(|| self.tree.below(node).find(|inner| self.can_hold_focus(*inner)))
            }
        });
        let kept = [returning, self.input.focus.current]
            .into_iter()
            .filter_map(|id| self.tree.resolve(id?))
            .find(|node| self.can_hold_focus(*node));
        let nearest = || {
            let place = self.input.focus.last_place?;
            self.candidates(scope?).min_by_key(|node| self.middle(*node).distance(place) as u32)
        };
        let displaced = if wanted.or(kept).is_none() { nearest() } else { None };
        let next = wanted.or(kept).or(displaced).or_else(|| self.entry(scope?));
        let was_typing_in_row = self.input.focus.is_in_field_of_row;
        // A field that is asked for again selects its text again.
        if let Some(element) = self.focused().filter(|_| wanted.is_some() && wanted == kept) {
            self.signal(element, Signal::Focus(true));
            self.reveal(element);
        }
        // A focus that nobody sees must not move the view when its control goes.
        self.move_focus(next, kept != next && (displaced.is_none() || self.input.focus.is_shown));
        if displaced.is_some() {
            // What the player is holding or typing was meant for the control that went.
            self.input.held.repeat = None;
            self.input.focus.is_displaced = was_typing_in_row;
        } else if wanted.is_some() {
            self.input.focus.is_displaced = false;
        }
    }

    pub(super) fn middle(&self, node: NodeId) -> Vec2 {
        self.bounds(node).center().into()
    }

    /// A click gives the focus to its control. One elsewhere takes it from a field that keys could not reach.
    pub(super) fn focus_by_pointer(&mut self, control: Option<ElementId>) {
        self.input.focus.is_displaced = false;
        let node = control
            .and_then(|id| self.tree.resolve(id))
            .filter(|node| self.can_focus(*node) || self.tree[*node].role() == Role::Field);
        match node {
            Some(_) if !self.content.is_still => self.move_focus(node, false),
            _ => self.leave_field(),
        }
    }

    pub(crate) fn leave_field(&mut self) {
        if self.focused().and_then(|id| self.tree.resolve(id)).is_some_and(|node| !self.can_focus(node)) {
            self.move_focus(None, false);
            self.tree.pending.order = true;
        }
    }

    pub(super) fn move_focus(&mut self, node: Option<NodeId>, reveals: bool) {
        let next = node.map(|node| self.tree.handle(node));
        self.input.focus.last_place = node.map(|node| self.middle(node));
        let before = std::mem::replace(&mut self.input.focus.current, next);
        if before == next {
            return;
        }
        self.input.focus.is_in_field_of_row =
            node.is_some_and(|node| self.tree[node].role() == Role::Field && self.tree.item(node).is_some());
        self.input.focus.is_displaced = false;
        self.restyle_each([before, next]);
        for (element, has_it) in [(before, false), (next, true)] {
            let Some(element) = element else { continue };
            self.signal(element, Signal::Focus(has_it));
            self.fire(element, if has_it { Trigger::Focus } else { Trigger::Blur });
        }
        next.filter(|_| reveals).into_iter().for_each(|element| self.reveal(element));
        self.follow_tooltip();
        self.follow_carry();
    }

    /// Scrolls an element into view.
    pub fn reveal(&mut self, element: ElementId) {
        let (lineage, Ok(mut rect)) = (self.lineage(element).collect::<Vec<_>>(), self.local_rect(element))
        else {
            return;
        };
        for &ancestor in &lineage[1..] {
            let is_taken =
                self.role_of(ancestor) == Role::Scroller && self.signal(ancestor, Signal::Reveal(rect));
            let Ok(own) = self.local_rect(ancestor) else { return };
            rect = if is_taken {
                own
            } else {
                Rect { origin: [0, 1].map(|axis| own.origin[axis] + rect.origin[axis]), ..rect }
            };
        }
    }
}
