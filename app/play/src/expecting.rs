//! Holds a running UI to an expectation.

use quoin_formats::{Text, internal::no_such};
use quoin_ui::{
    ElementId, Event, Ui, Value,
    internal::{read_source, seen_property},
};

use crate::{Expectation, pointing};

/// Numbers pass through single precision.
const ROUNDING: f64 = 1e-6;

/// What the game has heard since the last input.
#[derive(Clone, Debug, Default)]
pub(crate) struct Heard {
    pub clicks: Vec<String>,
    /// Each function with its arguments. An action gives none.
    pub calls: Vec<(String, Vec<Value>)>,
    pub sounds: Vec<String>,
}

impl Heard {
    pub fn note(&mut self, event: &Event) {
        match event {
            Event::Clicked { name, .. } => self.clicks.push(name.clone()),
            Event::Call { function, .. } => self.calls.push((function.clone(), Vec::new())),
            Event::Sound { name, .. } => self.sounds.push(name.clone()),
            _ => {}
        }
    }
}

/// Fails for an expectation that nothing could make false, or that lacks what its fields are about.
pub(crate) fn validate(expectation: &Expectation) -> Result<(), String> {
    let Expectation { element, visible, text, focused, disabled, properties, call, with, within, .. } =
        expectation;
    let is_about_more = text.is_some() || focused.is_some() || disabled.is_some() || !properties.is_empty();
    let mistake = if element.is_none() && (visible.is_some() || is_about_more) {
        "it has to name an \"element\""
    } else if with.is_some() && call.is_none() {
        "\"with\" has to go with a \"call\""
    } else if text.as_ref().is_some_and(|text| !text.is_string() && !text["key"].is_string()) {
        "\"text\" is either words in quotes, or { \"key\": KEY }"
    } else if *expectation == (Expectation { within: *within, ..Expectation::default() }) {
        "it expects nothing"
    } else {
        return Ok(());
    };
    Err(mistake.into())
}

fn is_alike(found: &Value, wanted: &Value, within: f64) -> bool {
    match (found, wanted) {
        (Value::Array(found), Value::Array(wanted)) => {
            found.len() == wanted.len() && found.iter().zip(wanted).all(|(a, b)| is_alike(a, b, within))
        }
        (Value::Object(found), Value::Object(wanted)) => {
            let has = |(name, wanted)| {
                found.get::<String>(name).is_some_and(|found| is_alike(found, wanted, within))
            };
            found.len() == wanted.len() && wanted.iter().all(has)
        }
        _ => match found.as_f64().zip(wanted.as_f64()) {
            Some((found, wanted)) if wanted.fract() == 0.0 && found.fract() == 0.0 => {
                (found - wanted).abs() <= within
            }
            Some((found, wanted)) => (found - wanted).abs() <= within + ROUNDING * wanted.abs().max(1.0),
            None => found == wanted,
        },
    }
}

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise()) }
}

fn listed<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    let names: std::collections::BTreeSet<_> = names.into_iter().map(String::as_str).collect();
    if names.is_empty() { "none".into() } else { Vec::from_iter(names).join(", ") }
}

/// Says what is so instead, unless the expectation holds now. Literal texts count only `in_own_locale`.
pub(crate) fn check(
    ui: &mut Ui,
    heard: &Heard,
    wanted: &Expectation,
    in_own_locale: bool,
) -> Result<(), String> {
    let within = wanted.within.unwrap_or(0.0);
    if let Some(screen) = &wanted.screen {
        let known = &ui.project().screens;
        require(known.contains_key(screen), || {
            no_such("screen", screen, known.keys().map(String::as_str)).to_string()
        })?;
        require(ui.screen() == Some(screen), || {
            format!("the screen is {}", ui.screen().unwrap_or_default())
        })?;
    }
    if let Some(name) = &wanted.element {
        check_element(ui, name, wanted, in_own_locale)?;
    }
    for (path, value) in &wanted.data {
        let found = ui.data(path).cloned().or_else(|| read_source(ui, None, path));
        let found = found.ok_or_else(|| format!("the data has no {path}"))?;
        require(is_alike(&found, value, within), || format!("{path} is {:.200}", found.to_string()))?;
    }
    if let Some(name) = &wanted.clicked {
        require(heard.clicks.contains(name), || {
            format!("the clicks since the last input: {}", listed(&heard.clicks))
        })?;
    }
    if let Some(name) = &wanted.sound {
        require(heard.sounds.contains(name), || {
            format!("the sounds since the last input: {}", listed(&heard.sounds))
        })?;
    }
    if let Some(function) = &wanted.call {
        let calls = heard.calls.iter().filter(|(name, _)| name == function);
        let given: Vec<_> = calls.map(|(_, arguments)| Value::from(arguments.clone())).collect();
        let others = || {
            format!("the calls since the last input: {}", listed(heard.calls.iter().map(|(name, _)| name)))
        };
        let last = given.last().ok_or_else(others)?;
        let fits =
            |given: &Value| wanted.with.clone().is_none_or(|with| is_alike(given, &with.into(), within));
        require(given.iter().any(fits), || format!("{function} was called with {:.200}", last.to_string()))?;
    }
    Ok(())
}

fn check_element(ui: &mut Ui, name: &str, wanted: &Expectation, in_own_locale: bool) -> Result<(), String> {
    let is_wanted_visible = wanted.visible.unwrap_or(true);
    let element = match pointing::find(ui, name) {
        Ok(element) => element,
        // A row that was removed, or a screen that was closed, is hidden. A misspelt id would always be.
        Err(_) if !is_wanted_visible && could_exist(ui, name) => return Ok(()),
        Err(missing) => return Err(missing),
    };
    let (is_shown, is_in_view) = (pointing::is_shown(ui, element), pointing::is_within_reach(ui, element));
    require((is_shown && is_in_view) == is_wanted_visible, || match (is_shown, is_in_view) {
        (false, _) => format!("{name} is hidden"),
        (true, false) => format!("{name} lies outside the display"),
        (true, true) => format!("{name} is visible"),
    })?;
    if let Some(text) = &wanted.text {
        let (key, words) = (key_of(ui, element), words_of(ui, element));
        let holds = match text["key"].as_str() {
            Some(wanted) => key.as_deref() == Some(wanted),
            None => !in_own_locale || *text == words,
        };
        let source = key.map(|key| format!(", the string {key}")).unwrap_or_default();
        require(holds, || format!("{name} shows {words:?}{source}"))?;
    }
    require(wanted.focused.is_none_or(|wanted| wanted == (ui.focused() == Some(element))), || {
        format!(
            "the focus is on {}",
            ui.focused().map_or("nothing".into(), |other| pointing::id_of(ui, other))
        )
    })?;
    let is_disabled = pointing::is_disabled(ui, element);
    require(wanted.disabled.is_none_or(|wanted| wanted == is_disabled), || {
        format!("{name} is {}", if is_disabled { "disabled" } else { "enabled" })
    })?;
    wanted.properties.iter().try_for_each(|(path, value)| {
        let found = seen_property(ui, element, path).map_err(|error| error.to_string())?;
        require(is_alike(&found, value, wanted.within.unwrap_or(0.0)), || {
            format!("{name} has {path} {found}")
        })
    })
}

/// Whether a screen or a component has such an element, or the runtime or a script may make one.
fn could_exist(ui: &Ui, name: &str) -> bool {
    let (project, last_step) = (ui.project(), name.rsplit('/').next().unwrap_or(name));
    let is_in_script = |(path, bytes): (&String, &quoin_formats::Bytes)| {
        quoin_formats::internal::is_script(path) && String::from_utf8_lossy(bytes).contains(last_step)
    };
    name.contains('@')
        || project.elements().any(|element| element.id == last_step || element.name() == name)
        || project.assets.iter().any(is_in_script)
}

/// The element itself if it has a text, and otherwise those inside it that show one.
fn texts_in(ui: &Ui, element: ElementId) -> Vec<quoin_ui::Placed<'_>> {
    let has_text =
        |placed: &quoin_ui::Placed<'_>| placed.shown && placed.text.is_some_and(|text| !text.is_empty());
    let own = ui.placed(element).filter(has_text);
    let inner = || ui.descendants(element).filter_map(|inner| ui.placed(inner)).filter(has_text).collect();
    own.map_or_else(inner, |own| vec![own])
}

/// What an element shows, without the marks that only serve to draw it.
pub(crate) fn words_of(ui: &Ui, element: ElementId) -> String {
    let texts: Vec<_> = texts_in(ui, element).iter().filter_map(|placed| placed.text).collect();
    texts.join(" ").replace(['\u{2068}', '\u{2069}', '\u{fffc}'], "")
}

/// The row of `strings.csv` that an element shows, if it shows just one.
pub(crate) fn key_of(ui: &Ui, element: ElementId) -> Option<String> {
    let [only] = texts_in(ui, element)[..] else { return None };
    match (only.element.bind.get("text"), &only.element.text) {
        (Some(source), _) => Some(read_source(ui, Some(only.id), source)?["key"].as_str()?.to_owned()),
        (None, Some(Text::Key(key))) => Some(key.key.clone()),
        _ => None,
    }
}
