//! Triggers, and the actions that they set off.

use quoin_formats::{
    Action, Trigger,
    internal::{limits, own_weight},
};
use serde_json::Value;

use crate::{
    data::{Item, whole_path},
    error::Error,
    event::{Event, Signal},
    handle::ElementId,
    problem::Cause,
    tree::Role,
    ui::Ui,
};

impl Ui {
    /// Presses a control as the player would.
    pub fn activate(&mut self, element: ElementId) {
        let state = self.tree.resolve(element).and_then(|node| self.tree[node].state.as_ref());
        let first_link = state.and_then(|state| state.links.first()).map(|(_, target)| target.clone());
        match first_link {
            Some(target)
                if !self.element(element).is_ok_and(|element| element.on.contains_key(&Trigger::Click)) =>
            {
                self.fire_with(element, Trigger::Link, target.into());
            }
            _ => self.click(element),
        }
    }

    pub(super) fn click(&mut self, element: ElementId) {
        if !self.signal(element, Signal::Activate) {
            self.fire(element, Trigger::Click);
        }
    }

    /// Tells the game what has happened to an element, and runs the element's actions for that.
    pub fn fire(&mut self, element: ElementId, trigger: Trigger) {
        let value = self.element(element).map(|element| Value::clone(&element.value)).unwrap_or_default();
        self.fire_with(element, trigger, value);
    }

    pub(super) fn fire_with(&mut self, element: ElementId, trigger: Trigger, value: Value) {
        let Some(node) = self
            .tree
            .resolve(element)
            .filter(|_| !self.content.is_still && self.input.trigger_depth < limits::NESTING)
        else {
            return;
        };
        let (own, row) = (self.tree[node].element.whole().clone(), self.tree.item(node).cloned());
        let (name, item, text) = (
            || own.name().to_owned(),
            row.as_ref().map(|row| row.index),
            || value.as_str().unwrap_or_default().to_owned(),
        );
        self.events.extend(match trigger {
            Trigger::Click => Some(Event::Clicked { element, name: name(), item }),
            Trigger::Change => Some(Event::Changed { element, name: name(), item, value: value.clone() }),
            Trigger::Submit => Some(Event::Submitted { element, name: name(), text: text() }),
            Trigger::Link => Some(Event::Link { element, target: text() }),
            _ => None,
        });
        let Some(actions) = own.on.get(&trigger) else { return };
        // An action may close the very screen that the next one is written on.
        let holders = self.tree.lineage(node).filter(|holder| self.tree[*holder].element.script.is_some());
        let scripted: Vec<_> = holders.map(|holder| self.tree.handle(holder)).collect();
        self.input.trigger_depth += 1;
        for action in actions {
            let outcome = match action {
                Action::Call(function) => {
                    let (function, value, scripted) = (function.clone(), value.clone(), scripted.clone());
                    self.events.push(Event::Call {
                        function,
                        element,
                        name: name(),
                        item,
                        trigger,
                        value,
                        scripted,
                    });
                    Ok(())
                }
                Action::Set { path, value } => {
                    let (path, value) =
                        (whole_path(row.as_ref(), path), with_item(self, row.as_ref(), value));
                    check_growth(&path, &value).and_then(|()| self.put_data(&path, value)).map(drop)
                }
                action => self.run(element, action),
            };
            if let Err(error) = outcome
                && self.tree.resolve(element).is_some()
            {
                self.problems.add_failed_action(element, Cause::Action { trigger, error });
            }
        }
        self.input.trigger_depth -= 1;
    }

    fn run(&mut self, element: ElementId, action: &Action) -> Result<(), Error> {
        let target = |id: &String| self.referred(element, id).ok_or_else(|| Error::NoElement(id.clone()));
        match action {
            Action::Open(screen) => {
                self.open(screen).map(|()| self.events.push(Event::Opened(screen.clone())))
            }
            Action::Push(screen) => {
                self.push(screen).map(|()| self.events.push(Event::Opened(screen.clone())))
            }
            Action::Close => {
                self.close_around(element);
                Ok(())
            }
            Action::Show(id) => self.set_visible(target(id)?, true),
            Action::Hide(id) => self.set_visible(target(id)?, false),
            Action::Focus(id) => self.set_focus(target(id)?),
            Action::Play(name) => self.play(element, name),
            other => Err(Error::Invalid(format!("this version cannot run {other:?}"))),
        }
    }

    /// Closes the dialog that an element lies in, or else its screen if that lies over another. Returns whether it did.
    pub(super) fn close_around(&mut self, element: ElementId) -> bool {
        let dialog =
            self.lineage(element).find(|id| self.role_of(*id) == Role::Dialog && self.parent(*id).is_some());
        if let Some(dialog) = dialog {
            return self.signal(dialog, Signal::Close);
        }
        let layer = self.tree.resolve(element).map_or(0, |node| usize::from(self.tree[node].layer));
        if layer > 0 {
            self.events.extend(
                self.tree.layers[layer..]
                    .iter()
                    .rev()
                    .filter_map(|layer| layer.name.clone().map(Event::Closed)),
            );
            self.tree.truncate(layer);
        }
        layer > 0
    }

    /// Fires `show` and `hide` for the elements that have come or gone since the last time.
    pub(crate) fn fire_showings(&mut self) {
        let listens = |on: &std::collections::BTreeMap<_, _>| {
            on.contains_key(&Trigger::Show) || on.contains_key(&Trigger::Hide)
        };
        let has_changed = |node: &crate::tree::Node| {
            node.state
                .as_ref()
                .is_some_and(|state| state.was_shown != node.shown && listens(&node.element.on))
        };
        let changed: Vec<_> = self
            .tree
            .all()
            .filter(|node| has_changed(&self.tree[*node]))
            .map(|node| self.tree.handle(node))
            .collect();
        for element in changed {
            let Some(node) = self.tree.resolve(element) else { continue };
            let shown = self.tree[node].shown;
            self.tree[node].state_mut().was_shown = shown;
            self.fire(element, if shown { Trigger::Show } else { Trigger::Hide });
        }
    }
}

/// An action that copies a value into itself makes it deeper and larger each time that it runs.
fn check_growth(path: &str, value: &Value) -> Result<(), Error> {
    let (mut level, mut depth, mut count) = (vec![value], path.split('.').count(), 0);
    while !level.is_empty() {
        count += level.iter().map(|value| own_weight(value)).sum::<usize>();
        if depth > limits::NESTING || count > limits::REPEATED_VALUES {
            return Err(Error::Invalid(format!(
                "{path:?} would nest more than {} levels deep or hold more than {} values, which are the limits",
                limits::NESTING,
                limits::REPEATED_VALUES
            )));
        }
        let mut inner: Vec<&Value> = Vec::new();
        for value in level {
            match value {
                Value::Array(items) => inner.extend(items),
                Value::Object(fields) => inner.extend(fields.values()),
                _ => {}
            }
        }
        (level, depth) = (inner, depth + 1);
    }
    Ok(())
}

/// In a `set` action, a text that is just `{path}` stands for the value there, and `{@index}` for the row's index.
fn with_item(ui: &Ui, item: Option<&Item>, value: &Value) -> Value {
    let mut reader = ui.content.reader(&ui.data, item, &[]);
    let source = value.as_str().and_then(|text| text.strip_prefix('{')?.strip_suffix('}'));
    source
        .and_then(|source| reader.read(source).ok())
        .map_or_else(|| value.clone(), std::borrow::Cow::into_owned)
}
