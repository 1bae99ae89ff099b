//! What the game would hear while the screen plays, and a way to answer as the game.

use std::{
    cell::RefCell,
    collections::{BTreeSet, HashMap},
    rc::Rc,
};

use egui::{RichText, Ui, vec2};
use quoin_formats::{FileError, internal::count};
use quoin_script::{
    Message, Scripts,
    internal::{awaited_events, register_fallback},
};
use quoin_ui::{Event, EventSource, Rule, Value};

use crate::{
    action::Actions,
    notice::Notice,
    theme::{self, Palette},
    widgets::{self, ListRow, icon},
};

const MOST_LINES: usize = 500;
/// How much of a call's arguments is told.
const MOST_LETTERS: usize = 1000;
/// A function that is called in this many frames with no event is being polled.
const POLLED_AFTER: u32 = 3;

#[derive(Clone, Default)]
pub struct Log {
    /// Each with whether it is an error.
    lines: Vec<(String, bool)>,
    /// What scripts have called during this update. It is listed after the events that led to it.
    calls: Rc<RefCell<Vec<Call>>>,
    /// For each of the game's functions, in how many frames with no event it was called.
    idle_calls: HashMap<String, u32>,
    /// Whether an event has been sent since the last update.
    has_sent: bool,
    shows_errors_only: bool,
    /// Until then, the list would keep the place that it had in the last Play.
    has_scrolled_to_end: bool,
    pub failures: Vec<FileError>,
    event: String,
    value: String,
}

#[derive(Clone)]
pub struct Call {
    pub function: String,
    pub arguments: Vec<Value>,
}

/// An element as a player would point it out: by its name, its words and its row.
fn subject(source: &EventSource, engine: &quoin_ui::Ui) -> String {
    subject_in(source, source.list.as_deref().zip(source.item), engine)
}

/// A drop may have moved the element to another row, so its row is read from where its value lay.
fn subject_before_drop(source: &EventSource, path: Option<&str>, engine: &quoin_ui::Ui) -> String {
    let row = path
        .and_then(|path| path.rsplit_once('.'))
        .and_then(|(list, index)| Some((list, index.parse().ok()?)));
    subject_in(source, row.or(source.list.as_deref().zip(source.item)), engine)
}

fn subject_in(source: &EventSource, row: Option<(&str, usize)>, engine: &quoin_ui::Ui) -> String {
    let is_field = engine.element(source.element).is_ok_and(|element| element.kind() == "text_field");
    let words = engine
        .placed(source.element)
        .and_then(|placed| placed.text)
        .filter(|words| !words.is_empty() && !is_field);
    let words = words.map(|words| format!(" (“{words:.40}”)")).unwrap_or_default();
    let row = row.map(|(list, index)| format!(" in row {} of {list}", index + 1));
    format!("{}{words}{}", source.name, row.unwrap_or_default())
}

fn in_words(value: &Value) -> String {
    match value {
        Value::Bool(is_on) => if *is_on { "on" } else { "off" }.to_owned(),
        Value::String(text) => format!("“{text}”"),
        Value::Null => "nothing".to_owned(),
        Value::Number(number) if number.is_f64() => {
            widgets::number_text(number.as_f64().unwrap_or_default() as f32)
        }
        other => other.to_string(),
    }
}

fn describe(event: &Event, engine: &quoin_ui::Ui) -> Option<String> {
    let who = event.source().map(|source| subject(source, engine)).unwrap_or_default();
    let is_secret = |element| engine.element(element).is_ok_and(|element| element.widget.password);
    Some(match event {
        Event::Clicked { .. } => format!("Clicked {who}"),
        Event::Changed { element, .. } if is_secret(*element) => format!("Changed {who}"),
        Event::Changed { value, .. } => format!("Changed {who} to {}", in_words(value)),
        Event::Submitted { .. } => format!("Submitted {who}"),
        Event::Link { target, .. } => format!("Followed the link {target}"),
        Event::Focused { .. } => format!("Focused {who}"),
        Event::Back => {
            "Pressed Back, with no screen to return to. The action Push screen keeps the one beneath".into()
        }
        Event::Opened(screen) => format!("Opened the screen {screen}"),
        Event::Closed(screen) => format!("Closed the screen {screen}"),
        Event::AnimationEnded { name, .. } => format!("The animation {name} ended"),
        Event::Call { function, .. } => format!("{who} asks the game to run {function}"),
        Event::Copy(_) => "Copied text to the clipboard".into(),
        Event::KeyboardWanted { .. } => "A text field asks for the on-screen keyboard".into(),
        Event::Dropped { source, target, from, to, is_over_ui, .. } => {
            let place = match target {
                Some(target) => subject_before_drop(target, to.as_deref(), engine),
                None if *is_over_ui => "nothing that accepts it".into(),
                None => "the game's world".into(),
            };
            format!("Dropped {} on {place}", subject_before_drop(source, from.as_deref(), engine))
        }
        Event::Sound { name, .. } if engine.sound_file(name).is_some() => {
            format!("Asked for the sound {name}")
        }
        Event::Sound { name, .. } => {
            format!("Asked for the sound {name}, which has no file, so the game supplies it")
        }
        _ => return None,
    })
}

impl Log {
    fn push(&mut self, line: String, is_error: bool) {
        let lines = &mut self.lines;
        // A drag changes one value many times.
        let subject =
            |line: &str| line.starts_with("Changed ").then(|| line.split(" to ").next().map(str::to_owned));
        lines.pop_if(|(last, _)| subject(last).is_some() && subject(last) == subject(&line));
        lines.push((line, is_error));
        let excess = lines.len().saturating_sub(MOST_LINES);
        lines.drain(..excess);
    }

    pub fn report_once(&mut self, error: String) {
        if !self.lines.iter().any(|(told, _)| *told == error) {
            self.push(error, true);
        }
    }

    /// Has it answer, with nothing, each call to the game that no stand-in does.
    pub fn listen_to(&self, scripts: &mut Scripts) {
        let log = self.clone();
        register_fallback(scripts, move |name, arguments| {
            log.note_call(name, arguments);
            Ok(Value::Null)
        });
    }

    fn note_call(&self, name: &str, arguments: &[Value]) {
        let mut calls = self.calls.borrow_mut();
        if calls.len() < MOST_LINES {
            calls.push(Call { function: name.to_owned(), arguments: arguments.to_vec() });
        }
    }

    /// What scripts have called during this update.
    pub fn calls(&self) -> Vec<Call> {
        self.calls.borrow().clone()
    }

    /// The lines for this update's calls. Those of a function that scripts poll would push all else out of sight.
    fn take_calls(&mut self, is_idle: bool) -> Vec<String> {
        let mut calls = self.calls.take();
        calls.retain(|call| self.idle_calls.get(&call.function).is_none_or(|frames| *frames < POLLED_AFTER));
        let line = |Call { function, arguments }: &Call| {
            let arguments = Vec::from_iter(arguments.iter().map(Value::to_string)).join(", ");
            format!("A script calls the game: {function}({arguments:.MOST_LETTERS$})")
        };
        let mut lines: Vec<_> = calls.iter().map(line).collect();
        for function in
            calls.into_iter().filter(|_| is_idle).map(|call| call.function).collect::<BTreeSet<_>>()
        {
            let frames = self.idle_calls.entry(function.clone()).or_default();
            *frames += 1;
            if *frames == POLLED_AFTER {
                lines.push(format!("A script keeps calling {function}, which is no longer listed"));
            }
        }
        lines
    }

    /// Returns whether there is anything new.
    pub fn take_in(&mut self, events: &[Event], messages: Vec<Message>, engine: &quoin_ui::Ui) -> bool {
        let has_sent = std::mem::take(&mut self.has_sent);
        let calls = self.take_calls(events.is_empty() && !has_sent);
        let has_news = !events.is_empty() || !messages.is_empty() || !calls.is_empty();
        events
            .iter()
            .filter_map(|event| describe(event, engine))
            .chain(calls)
            .for_each(|line| self.push(line, false));
        messages
            .iter()
            .for_each(|message| self.push(message.to_string(), !matches!(message, Message::Printed(_))));
        for message in messages {
            if let Message::Failed(error) | Message::Stopped(error) = message
                && !self.failures.contains(&error)
                && self.failures.len() < MOST_LINES
            {
                self.failures.push(error);
            }
        }
        let failed = if has_news { engine.problems() } else { Vec::new() };
        for line in failed.iter().filter(|problem| problem.rule == Rule::Action).map(ToString::to_string) {
            self.report_once(line);
        }
        has_news
    }

    /// Returns an event that is to be sent to the scripts, with its value.
    pub fn show(&mut self, ui: &mut Ui, scripts: &Scripts, actions: &mut Actions) -> Option<(String, Value)> {
        let mut sent = None;
        widgets::heading(ui, "Events", |ui| {
            if widgets::icon_button(ui, icon::CROSS, "Clear", false).clicked() {
                self.lines.clear();
            }
            let errors = self.lines.iter().filter(|(_, is_error)| *is_error).count();
            self.shows_errors_only &= errors > 0;
            if errors > 0 {
                let label = RichText::new(count(errors, "error")).color(Palette::of(ui).error);
                ui.toggle_value(&mut self.shows_errors_only, label).on_hover_text("List only the errors");
            }
            sent = self.answer(ui, scripts, actions);
        });
        self.list(ui);
        sent
    }

    fn list(&mut self, ui: &mut Ui) {
        let lines: Vec<_> =
            self.lines.iter().filter(|(_, is_error)| *is_error || !self.shows_errors_only).collect();
        let palette = Palette::of(ui);
        if lines.is_empty() {
            return widgets::note(
                ui,
                "Use the screen with the mouse, the keys or a gamepad. What the game would hear shows here.",
            );
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut list = egui::ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
        if !std::mem::replace(&mut self.has_scrolled_to_end, true) {
            list = list.vertical_scroll_offset(lines.len() as f32 * theme::ROW);
        }
        list.show_rows(ui, theme::ROW, lines.len(), |ui, range| {
            for (line, is_error) in &lines[range] {
                let row = ListRow { icon_color: is_error.then_some(palette.error), ..ListRow::new(line) };
                row.icon(if *is_error { icon::WARNING } else { icon::RIGHT }).show(ui).on_hover_text(line);
            }
        });
    }

    /// Offers to send one of the events that scripts are listening for.
    fn answer(&mut self, ui: &mut Ui, scripts: &Scripts, actions: &mut Actions) -> Option<(String, Value)> {
        let awaited = awaited_events(scripts);
        let event = awaited.iter().find(|event| **event == self.event).or(awaited.first())?;
        ui.spacing_mut().item_spacing.x = theme::TIGHT;
        let is_sent =
            ui.button("Send").on_hover_text("Send this event to the scripts, as the game would").clicked();
        ui.allocate_ui(vec2(150.0, theme::ROW), |ui| {
            widgets::live_text(ui, &mut self.value, "true, 3, \"text\", {…}", None)
        });
        let choices: Vec<_> = awaited.iter().map(|event| (event, event.as_str())).collect();
        let chosen =
            ui.allocate_ui(vec2(130.0, theme::ROW), |ui| widgets::dropdown(ui, Some(&event), &choices)).inner;
        self.event.clone_from(chosen.unwrap_or(event));
        if ui.available_width() > 130.0 {
            ui.weak("As the game");
        }
        match serde_json::from_str::<Value>(if self.value.trim().is_empty() { "null" } else { &self.value }) {
            _ if !is_sent => {}
            Ok(value) => {
                self.push(format!("The game sends {event}: {value}"), false);
                self.has_sent = true;
                return Some((event.clone(), value));
            }
            Err(error) => actions.push(Notice::failure(format!("The value is not JSON: {error}"))),
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_polled_function_stops_being_listed_and_one_that_follows_events_does_not() {
        let (mut log, engine) = (Log::default(), quoin_ui::Ui::from_project(Default::default()));
        for frame in 0..100 {
            let events = Vec::from_iter((frame % 10 == 5).then_some(Event::Back));
            log.note_call("GetTime", &[frame.into()]);
            events.iter().for_each(|_| log.note_call("Quit", &[]));
            log.take_in(&events, Vec::new(), &engine);
        }
        let told = |words: &str| log.lines.iter().filter(|(line, _)| line.contains(words)).count();
        assert_eq!(["GetTime(", "keeps calling GetTime", "Quit()"].map(told), [3, 1, 10]);
    }
}
