//! Before layout: gives each changed element its bound values, its words, its role and its look.

use std::sync::Arc;

use quoin_formats::{Element, Trigger};
use serde_json::Value;

use crate::{
    Event, Role, Rule, Signal, Ui,
    data::is_truthy,
    problem::Fault,
    tree::{NodeId, Stale},
    words::{Speaker, Words},
};

/// How often widgets may answer one another's changes before layout goes ahead.
const ROUNDS: usize = 64;

/// What an element's bindings and texts come to.
#[derive(Default)]
struct Reading {
    /// Each bound property with its value, or with none if the data lacks that.
    values: Vec<(String, Option<Value>)>,
    words: Option<Words>,
    placeholder: Option<Words>,
    watched: Vec<Arc<str>>,
    faults: Vec<Fault>,
}

impl Ui {
    pub(crate) fn settle_pending(&mut self) {
        for _ in 0..ROUNDS {
            self.forget_removed_watchers();
            let pending = std::mem::take(&mut self.tree.pending.settling);
            if pending.is_empty() {
                break;
            }
            pending.into_iter().for_each(|node| self.settle(node));
        }
    }

    fn settle(&mut self, node: NodeId) {
        let (stale, id) = (self.tree[node].stale, self.tree.handle(node));
        if stale >= Stale::Content {
            self.bind(node, stale == Stale::Bindings);
            self.cast(node);
        }
        self.tree[node].stale = Stale::Nothing;
        if stale >= Stale::Content {
            self.signal(id, Signal::Changed);
        }
        if stale >= Stale::Look && self.tree.resolve(id).is_some() {
            self.restyle(node);
        }
    }

    fn bind(&mut self, node: NodeId, writes: bool) {
        let Reading { values, words, placeholder, watched, mut faults } = self.read(node);
        for (property, value) in values.into_iter().filter(|_| writes) {
            let bound = &mut self.tree[node];
            if value.is_some() && !bound.live().unbound.contains_key(&property) {
                let designed = bound.element.get(&property).unwrap_or_default();
                bound.live().unbound.insert(property.clone(), designed);
            }
            let value = value.or_else(|| bound.live().unbound.remove(&property));
            let outcome = value.map_or(Ok(()), |value| self.write(node, &property, &value));
            faults.extend(
                outcome.err().map(|cause| (Rule::Binding, format!("its bound {property:?}: {cause}"))),
            );
        }

        self.forget_removed_watchers();
        let live = self.tree[node].live();
        if live.watched != watched {
            live.watched.drain(..).for_each(|path| _ = self.store.watchers.remove(&(path, node)));
            self.store.watchers.extend(watched.iter().map(|path| (path.clone(), node)));
            live.watched = watched;
        }
        if !writes {
            faults.extend(live.data_faults.drain(..).filter(|fault| fault.1.starts_with("its bound ")));
        }
        live.data_faults = faults;
        if (&live.words, &live.placeholder) != (&words, &placeholder) {
            (live.words, live.placeholder) = (words, placeholder);
            self.tree.remeasure(node);
            self.tree.repaint(node);
        }
    }

    fn read(&self, node: NodeId) -> Reading {
        let (element, locale, mut reading) = (&*self.tree[node].element, self.locale(), Reading::default());
        let (tokens, mut reader) =
            (self.project.manifest.tokens_in(self.theme()), self.reader(self.tree.item(node)));
        let (project, conventions, faults) = (&self.project, &self.conventions, &mut reading.faults);
        let mut speaker =
            Speaker { project, tokens, locale, conventions, reader: &mut reader, faults, depth: 0, named: 0 };
        for (property, source) in element.bind.iter() {
            let (property, value) = match (property.as_str(), source.strip_prefix('$')) {
                // Outside any theme a token's value is the one that its field was read with.
                (property, Some(_)) if self.theme.is_none() => (property, None),
                (property, Some(token)) => (property, tokens.get(token).ok()),
                ("text", _) => {
                    reading.words = speaker.say_bound(source, element.rich);
                    continue;
                }
                ("items", _) => {
                    if speaker.reader.evaluate(&format!("{}.length", source.trim())).is_err() {
                        speaker
                            .faults
                            .push((Rule::Binding, format!("the data has no list {source:?} for its items")));
                    }
                    continue;
                }
                ("visible", _) => {
                    let visibility = |value| if is_truthy(&value) { "visible" } else { "collapsed" }.into();
                    ("visibility", speaker.value(source).map(visibility))
                }
                (property, _) => {
                    (property, speaker.value(source).map(|value| suited(element, property, value)))
                }
            };
            reading.values.push((property.to_owned(), value));
        }
        reading.words = reading.words.or_else(|| speaker.say(element.text.as_ref()?, element.rich));
        reading.placeholder = element.widget.placeholder.as_ref().and_then(|text| speaker.say(text, false));
        Reading { watched: reader.watched, ..reading }
    }

    /// Finds an element's role, and announces its script.
    fn cast(&mut self, node: NodeId) {
        let (element, handle) = (self.tree[node].element.clone(), self.tree.handle(node));
        let own = self.painters.get(element.kind()).map_or(Role::Plain, |painter| painter.role());
        let live = self.tree[node].live();
        let has_links = live.words.iter().flat_map(|words| &words.spans).any(|span| span.link.is_some());
        let role = if own == Role::Plain && (has_links || element.on.contains_key(&Trigger::Click)) {
            Role::Control
        } else {
            own
        };
        if let Some(file) = Option::clone(&element.script)
            .filter(|_| !self.is_still && !std::mem::replace(&mut live.has_started, true))
        {
            self.events.push(Event::Script { element: handle, file });
        }
        if std::mem::replace(&mut live.role, role) != role {
            self.tree.pending.order = true;
        }
    }
}

/// A switch takes any value as true or false.
fn suited(element: &Element, property: &str, value: Value) -> Value {
    let is_switch = property != "value" && element.get(property).is_ok_and(|now| now.is_boolean());
    if is_switch { is_truthy(&value).into() } else { value }
}
