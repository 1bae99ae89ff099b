//! The expectations that hold now, for a designer to choose from.

use quoin_ui::{ElementId, Role, Ui, Value, internal::seen_property, json};

use crate::{Expectation, Recorder, expecting, pointing};

/// A slider's thumb lands a little elsewhere on another display, by up to this share of its range.
const SLIDER_TOLERANCE: f64 = 0.02;
const MOST_HIDDEN: usize = 8;

/// What can be expected of the element at a pixel, and that element.
pub fn expectations_at(ui: &Ui, pixel: [f32; 2]) -> Option<(ElementId, Vec<Expectation>)> {
    let reached = pointing::element_at(ui, pixel)?;
    // A label lets clicks through to its panel, but is what the designer points at.
    let label = ui.elements_at(pixel).find(|placed| placed.text.is_some_and(|text| !text.is_empty()));
    let label =
        label.map(|placed| placed.id).filter(|label| ui.lineage(*label).any(|holder| holder == reached));
    let is_control = pointing::is_control(ui, reached);
    let element = if is_control { reached } else { label.unwrap_or(reached) };
    let own = ui.element(element).ok()?;
    let about =
        |element| Expectation { element: Some(pointing::id_of(ui, element)), ..Expectation::default() };

    let mut all = vec![about(element)];
    let speaker = label.unwrap_or(element);
    if ui.role_of(speaker) != Role::Field && (label.is_some() || is_control) {
        let words = Some(expecting::words_of(ui, speaker)).filter(|words| !words.is_empty());
        let texts = expecting::key_of(ui, speaker)
            .map(|key| json!({ "key": key }))
            .into_iter()
            .chain(words.map(Value::from));
        all.extend(texts.map(|text| Expectation { text: Some(text), ..about(speaker) }));
    }
    let within = (own.kind() == "slider")
        .then(|| (own.widget.max.unwrap_or(1.0) - own.widget.min).abs() * SLIDER_TOLERANCE);
    for path in ["value", "state", "image"] {
        if let Some(value) = seen_property(ui, element, path).ok().filter(|value| !value.is_null()) {
            let (value, within) = roughly(&value, within);
            all.push(Expectation { properties: [(path.to_owned(), value)].into(), within, ..about(element) });
        }
    }
    if is_control {
        all.push(Expectation { focused: Some(ui.focused() == Some(element)), ..about(element) });
        all.push(Expectation { disabled: Some(pointing::is_disabled(ui, element)), ..about(element) });
    }
    let mut paths: Vec<String> =
        [element, speaker].into_iter().flat_map(|element| bound_paths(ui, element)).collect();
    paths.sort();
    paths.dedup();
    for path in paths {
        if let Some(value) = ui.data(&path).filter(|value| !value.is_array() && !value.is_object()) {
            let (value, within) = roughly(value, within);
            all.push(Expectation { data: [(path, value)].into(), within, ..Expectation::default() });
        }
    }
    Some((element, all))
}

/// A value with its tolerance, if it is a number that has one. It loses the digits that mean nothing beside that.
fn roughly(value: &Value, within: Option<f64>) -> (Value, Option<f64>) {
    let Some((number, within)) = value.as_f64().zip(within.filter(|within| *within > 0.0)) else {
        return (value.clone(), None);
    };
    let scale = 10_f64.powf((2.0 / within).log10().ceil());
    (json!((number * scale).round() / scale), Some(within))
}

/// The words in an element's bindings and placeholders that may be paths into the data.
fn bound_paths(ui: &Ui, element: ElementId) -> Vec<String> {
    let Ok(own) = ui.element(element) else { return Vec::new() };
    let placeholders = json!(own.text)["values"].as_object().cloned().unwrap_or_default();
    let sources =
        own.bind.values().map(String::as_str).chain(placeholders.values().filter_map(Value::as_str));
    let words = sources.flat_map(|source| {
        source.split(|letter: char| !letter.is_alphanumeric() && !"._@$".contains(letter))
    });
    words.filter(|word| !word.is_empty() && !word.starts_with(['@', '$'])).map(str::to_owned).collect()
}

impl Recorder {
    /// What can be expected that has no place to point at: the screen, what the game heard, and what has gone.
    pub fn other_expectations(&self, ui: &Ui) -> Vec<Expectation> {
        let none = Expectation::default;
        let mut all =
            Vec::from_iter(ui.screen().map(|screen| Expectation { screen: Some(screen.into()), ..none() }));
        for (function, arguments) in &self.heard.calls {
            let with = Some(arguments.clone()).filter(|arguments| !arguments.is_empty());
            all.push(Expectation { call: Some(function.clone()), with, ..none() });
        }
        all.extend(
            self.heard.clicks.iter().map(|name| Expectation { clicked: Some(name.clone()), ..none() }),
        );
        all.extend(self.heard.sounds.iter().map(|name| Expectation { sound: Some(name.clone()), ..none() }));
        let is_shown = |id: &str| ui.by_id(id).is_some_and(|element| pointing::is_shown(ui, element));
        let gone = self.shown_before.iter().filter(|(id, parent)| !is_shown(id) && is_shown(parent));
        let hidden = |(id, _): &(String, String)| Expectation {
            element: Some(id.clone()),
            visible: Some(false),
            ..none()
        };
        all.extend(gone.take(MOST_HIDDEN).map(hidden));
        all.dedup();
        all
    }
}
