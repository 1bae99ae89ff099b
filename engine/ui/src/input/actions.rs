//! Triggers, and the actions that they set off.

use std::sync::Arc;

use quoin_formats::{
    Action, Trigger,
    internal::{limits, own_weight},
};
use serde_json::Value;

use crate::{
    data::{Expression, Item, whole_path},
    error::Error,
    event::{Event, EventSource, Signal},
    handle::ElementId,
    problem::Cause,
    tree::Role,
    ui::{Ui, Waiting},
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

    /// The first click on a text that is still appearing only shows the rest of it.
    pub(super) fn click(&mut self, element: ElementId) {
        if !self.skip_typing(element) && !self.signal(element, Signal::Activate) {
            self.fire(element, Trigger::Click);
        }
    }

    /// Tells the game what has happened to an element, and runs the element's actions for that.
    pub fn fire(&mut self, element: ElementId, trigger: Trigger) {
        let value = self.element(element).map(|element| Value::clone(&element.value)).unwrap_or_default();
        self.fire_with(element, trigger, value);
    }

    pub(super) fn fire_with(&mut self, element: ElementId, trigger: Trigger, value: Value) {
        self.match_rows();
        let Some(node) =
            self.tree.resolve(element).filter(|node| !self.content.is_still && !self.tree[*node].is_frozen())
        else {
            return;
        };
        if matches!(trigger, Trigger::Click | Trigger::Change | Trigger::Submit | Trigger::Link)
            && self.input.trigger_depth < limits::NESTING
        {
            let source = self.tree.source(node);
            let (name, item, text) = (
                source.name.clone(),
                source.item,
                match &value {
                    Value::String(text) => text.clone(),
                    Value::Number(number) => number.to_string(),
                    _ => String::new(),
                },
            );
            self.events.push(match trigger {
                Trigger::Click => Event::Clicked { element, name, item, source },
                Trigger::Change => Event::Changed { element, name, item, value: value.clone(), source },
                Trigger::Submit => Event::Submitted { element, name, text, source },
                _ => Event::Link { element, target: text, source },
            });
        }
        // It starts again, and what it did on appearing or going is over once it has done the opposite.
        let opposite = match trigger {
            Trigger::Show => Trigger::Hide,
            Trigger::Hide => Trigger::Show,
            same => same,
        };
        self.input
            .waiting
            .retain(|waiting| waiting.element != element || ![trigger, opposite].contains(&waiting.trigger));
        let on = self.tree[node].element.on.clone();
        if let Some(actions) = on.get(&trigger) {
            self.run_actions(element, trigger, &value, actions);
        }
    }

    /// Runs actions in order, up to a `wait`.
    pub(crate) fn run_actions(
        &mut self,
        element: ElementId,
        trigger: Trigger,
        value: &Value,
        actions: &[Action],
    ) {
        let Some(node) = self.tree.resolve(element).filter(|_| self.input.trigger_depth < limits::NESTING)
        else {
            return;
        };
        // An action may close the very screen that the next one is written on.
        let holders = self.tree.lineage(node).filter(|holder| self.tree[*holder].element.script.is_some());
        let scripted: Vec<_> = holders.map(|holder| self.tree.handle(holder)).collect();
        let (source, clock) = (self.tree.source(node), self.tree.clock_of(node));
        let mut row = self.tree.item(node).cloned();
        self.input.trigger_depth += 1;
        for (index, action) in actions.iter().enumerate() {
            let outcome = match action {
                Action::Wait(seconds) => {
                    let due = self.animations.time_on(clock) + f64::from(*seconds);
                    let actions = actions[index + 1..].to_vec();
                    self.input.waiting.push(Waiting {
                        element,
                        trigger,
                        value: value.clone(),
                        actions,
                        clock,
                        due,
                    });
                    break;
                }
                Action::Call(function) => {
                    self.events.push(Event::Call {
                        function: function.clone(),
                        element,
                        name: source.name.clone(),
                        item: source.item,
                        trigger,
                        value: value.clone(),
                        scripted: scripted.clone(),
                        source: source.clone(),
                    });
                    Ok(())
                }
                Action::Sound(name) => {
                    self.events
                        .push(Event::Sound { name: self.content.sound_named(name), source: source.clone() });
                    Ok(())
                }
                Action::Skip(id) => match self.target(element, id) {
                    Ok(text) if self.skip_typing(text) => break,
                    found => found.map(drop),
                },
                Action::Set { path, value } => self.run_set(&source, &mut row, path, value),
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

    /// `row` is the element's item as it was last seen. An earlier action may have moved that, or closed its screen.
    fn run_set(
        &mut self,
        source: &EventSource,
        row: &mut Option<Arc<Item>>,
        path: &str,
        value: &Value,
    ) -> Result<(), Error> {
        let element = source.element;
        self.match_rows();
        if let Some(item) = row {
            match self.tree.resolve(element).and_then(|node| self.tree.item(node)) {
                Some(now) => *item = now.clone(),
                None => {
                    let mut source = source.clone();
                    self.find_item_again(&mut source);
                    let item = Arc::make_mut(item);
                    match source.item {
                        Some(index) => (item.path, item.index) = (format!("{}.{index}", item.list()), index),
                        None => item.is_gone = true,
                    }
                }
            }
        }
        let item = row.as_deref();
        let uses_item = Expression::named(path).reads_item()
            || formula_of(value)
                .is_some_and(|source| self.data.parse(source).is_ok_and(|formula| formula.reads_item()));
        if uses_item && item.is_some_and(|item| item.is_gone) {
            return Ok(());
        }
        let (path, value) = (whole_path(item, path), with_item(self, item, value));
        check_growth(&path, &value)?;
        self.put_data_from(element, &path, value)
    }

    fn target(&self, element: ElementId, id: &str) -> Result<ElementId, Error> {
        self.referred(element, id).ok_or_else(|| Error::NoElement(id.to_owned()))
    }

    fn run(&mut self, element: ElementId, action: &Action) -> Result<(), Error> {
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
            Action::Show(id) => self.set_visible(self.target(element, id)?, true),
            Action::Hide(id) => self.set_visible(self.target(element, id)?, false),
            Action::Focus(id) => self.set_focus(self.target(element, id)?),
            Action::Play(name) => self.play(element, name),
            Action::Burst(id) => self.burst(self.target(element, id)?),
            other => Err(Error::Invalid(format!("this version cannot run {other:?}"))),
        }
    }

    /// Goes on with the actions whose wait is over. Those of an element that has gone are dropped.
    pub(crate) fn step_waiting(&mut self) {
        // A clock that adds up steps lands a hair before the time that they come to.
        let is_due = |waiting: &mut Waiting| {
            waiting.due <= self.animations.time_on(waiting.clock) + 1e-5
                || self.tree.resolve(waiting.element).is_none()
        };
        let due: Vec<_> = self.input.waiting.extract_if(.., is_due).collect();
        for Waiting { element, trigger, value, actions, .. } in due {
            self.run_actions(element, trigger, &value, &actions);
        }
    }

    /// Closes the dialog that an element lies in, or else its screen if that lies over another. Returns whether it did.
    pub(super) fn close_around(&mut self, element: ElementId) -> bool {
        let dialog =
            self.lineage(element).find(|id| self.role_of(*id) == Role::Dialog && self.parent(*id).is_some());
        if let Some(dialog) = dialog {
            return self.signal(dialog, Signal::Close);
        }
        let root = self.lineage(element).last();
        let position = self.screens().position(|(other, _)| Some(other) == root).unwrap_or(0);
        if position > 0 {
            let names = self.screens().map(|(_, name)| name.map(str::to_owned)).collect::<Vec<_>>();
            self.events.extend(names.into_iter().skip(position).rev().flatten().map(Event::Closed));
            self.close_from(position);
        }
        position > 0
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

/// In a `set` action, a text that is just `{path}` or `{formula}` stands for the value of that.
fn formula_of(value: &Value) -> Option<&str> {
    value.as_str()?.strip_prefix('{')?.strip_suffix('}')
}

fn with_item(ui: &Ui, item: Option<&Item>, value: &Value) -> Value {
    let mut reader = ui.content.reader(&ui.data, item, &[]);
    formula_of(value)
        .and_then(|source| reader.read(source).ok())
        .map_or_else(|| value.clone(), std::borrow::Cow::into_owned)
}
