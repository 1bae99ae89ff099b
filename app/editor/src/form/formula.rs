//! Builds a binding from a list of fields, with completion and its value in sight.

use std::ops::Range;

use egui::{
    Key, Modifiers, TextEdit, Ui,
    text::{CCursor, CCursorRange},
};
use quoin_edit::{Document, Edit, NameKind, data};
use quoin_formats::internal::{Property, ValueKind};
use quoin_ui::{Value, internal::evaluate};

use crate::{
    links,
    theme::{self, Palette},
    values::Named,
    widgets::{self, Chip, icon},
};

const OPERATORS: [(&str, &str); 10] = [
    ("+", " + "),
    ("−", " - "),
    ("×", " * "),
    ("÷", " / "),
    ("<", " < "),
    (">", " > "),
    ("=", " == "),
    ("and", " and "),
    ("or", " or "),
    ("if…else", " ? 1 : 0"),
];
const FUNCTIONS: [&str; 9] = ["min(", "max(", "clamp(", "abs(", "floor(", "ceil(", "round(", "lerp(", "has("];
/// How a text can show a number: the label, and what follows the value in its placeholder.
const FORMATS: [(&str, &str); 5] = [
    ("1,234", "number, integer"),
    ("50%", "number, percent"),
    ("0:07", "duration"),
    ("1.2K", "number, compact"),
    ("1.50", "number, .00"),
];

/// What is being bound.
pub struct Formula<'a> {
    pub document: &'a Document,
    pub element: &'a str,
    /// The binding that it has.
    pub source: Option<&'a str>,
    /// What it is now. Fields like it come first, and a new field starts as it.
    pub value: &'a Value,
    pub is_text: bool,
}

/// A binding to make.
struct Bound {
    source: String,
    /// The paths in it that the data lacks.
    new_fields: Vec<String>,
}

#[derive(Clone, Default)]
struct Draft {
    text: String,
    /// Among the fields on offer, once an arrow key has been pressed.
    highlighted: Option<usize>,
    /// The pass in which it was last shown. A menu that opens again starts afresh.
    pass: u64,
}

/// The bytes of the name that ends at the caret.
fn word_before(text: &str, caret: usize) -> Range<usize> {
    let is_in_name = |letter: char| letter.is_alphanumeric() || "_.@".contains(letter);
    text[..caret].trim_end_matches(is_in_name).len()..caret
}

/// A formula as a text that shows it in a format, in place of any that it had.
fn formatted(source: &str, format: &str) -> String {
    let inner = source
        .trim()
        .strip_prefix('{')
        .and_then(|inner| inner.strip_suffix('}'))
        .filter(|inner| !inner.contains('{'));
    let bare = inner.map(|inner| {
        FORMATS.iter().find_map(|(_, old)| inner.strip_suffix(old)?.strip_suffix(", ")).unwrap_or(inner)
    });
    format!("{{{}, {format}}}", bare.unwrap_or(source.trim()))
}

impl Formula<'_> {
    fn evaluate(&self, source: &str) -> Result<Value, String> {
        evaluate(&self.document.engine, self.document.placed(self.element).map(|placed| placed.id), source)
    }

    /// The names in a formula that are neither fields nor functions.
    fn unknown_names(&self, source: &str) -> Vec<String> {
        let mut names = Vec::new();
        let code = source.split(['\'', '"']).step_by(2).filter(|_| !source.contains(['{', '$']));
        for word in code
            .flat_map(|code| code.split(|letter: char| !(letter.is_alphanumeric() || "_.@".contains(letter))))
        {
            let is_reserved = ["and", "or", "not"].contains(&word) || source.contains(&format!("{word}("));
            if !is_reserved
                && data::is_path(word)
                && self.evaluate(word).is_err()
                && !names.iter().any(|known| known == word)
            {
                names.push(word.to_owned());
            }
        }
        names
    }

    /// The fields and functions whose names hold a word.
    fn offers(&self, word: &str) -> Vec<(String, Value)> {
        let mut offers = data::fields(self.document, self.element);
        let suits = |other: &Value| {
            if self.is_text || self.value.is_null() {
                !other.is_array()
            } else {
                widgets::is_alike(other, self.value)
            }
        };
        offers.sort_by_key(|(_, other)| !suits(other));
        if !word.is_empty() {
            let settings = ["@index", "@number", "@locale", "@theme", "@device", "@gamepad"].into_iter();
            offers.extend(settings.filter_map(|name| Some((name.to_owned(), self.evaluate(name).ok()?))));
            offers.extend(
                FUNCTIONS
                    .iter()
                    .filter(|name| name.starts_with(word))
                    .map(|name| ((*name).to_owned(), Value::Null)),
            );
            offers.retain(|(name, _)| widgets::matches(word, name));
            offers.sort_by_key(|(name, _)| !name.starts_with(word));
        }
        offers
    }

    /// The edit that binds or unbinds a key of the selection's `bind`.
    pub fn edit(&self, ui: &mut Ui, key: &str) -> Option<Edit> {
        let target = || self.document.selected_target();
        let bound = self.show(ui).map(|Bound { source, new_fields }| {
            let bind = target().bind(key, Some(source.clone()));
            let new_field = |path: &str, value| data::new_field(self.document, self.element, path, value);
            if new_fields != [source.clone()] {
                // What a formula works with is most often a number.
                return new_fields.iter().map(|path| new_field(path, 100.into())).fold(bind, Edit::and);
            }
            let takes_image =
                Property::named(key).is_some_and(|row| row.kind == ValueKind::Reference(NameKind::Image));
            let first = match self.value {
                Value::Null if takes_image => Named::Image.first(self.document).unwrap_or_default(),
                Value::Array(_) if key == "items" => {
                    serde_json::json!({ "$repeat": 20, "of": [{ "id": "$number" }] })
                }
                other => other.clone(),
            };
            bind.and(new_field(&source, first))
        });
        let unbinds =
            ui.add_enabled_ui(self.source.is_some(), |ui| links::item(ui, icon::CROSS, "Unbind")).inner;
        bound.or(unbinds.then(|| target().bind(key, None)))
    }

    /// A click that leaves a whole formula binds it at once. Enter binds what was typed, and closes the menu.
    fn show(&self, ui: &mut Ui) -> Option<Bound> {
        let (id, pass) = (ui.scope_id().with("formula"), ui.ctx().cumulative_pass_nr());
        let kept = ui.data(|data| data.get_temp::<Draft>(id)).filter(|draft| draft.pass + 1 >= pass);
        let is_new = kept.is_none();
        let mut draft = kept
            .unwrap_or_else(|| Draft { text: self.source.unwrap_or_default().into(), ..Draft::default() });
        let mut state = TextEdit::load_state(ui, id).unwrap_or_default();
        let caret =
            state.cursor.char_range().filter(|_| !is_new).map_or(usize::MAX, |range| range.primary.index.0);
        let caret = draft.text.char_indices().nth(caret).map_or(draft.text.len(), |(at, _)| at);
        let word = word_before(&draft.text, caret);
        // A name that is whole is replaced by the next one that is picked.
        let is_whole = self.evaluate(&draft.text[word.clone()]).is_ok();
        let offers = self.offers(if is_whole { "" } else { &draft.text[word.clone()] });

        let has_focus = ui.memory(|memory| memory.has_focus(id));
        let pressed = |key| has_focus && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let last = offers.len().checked_sub(1);
        if pressed(Key::ArrowDown) {
            draft.highlighted = last.map(|last| draft.highlighted.map_or(0, |index| last.min(index + 1)));
        } else if pressed(Key::ArrowUp) {
            draft.highlighted = draft.highlighted.and_then(|index| index.checked_sub(1));
        }
        let (is_entered, is_tabbed) = (pressed(Key::Enter), pressed(Key::Tab));
        let completed =
            draft.highlighted.filter(|_| is_entered || is_tabbed).or((is_tabbed && !is_whole).then_some(0));

        widgets::subheading(ui, "Bind to data");
        if field(ui, id, &mut draft.text) {
            draft.highlighted = None;
            ui.request_repaint();
        }
        let outcome = self.evaluate(&draft.text);
        let lacks_data =
            self.waits_for_data(&outcome) || outcome.is_err() && data::is_path(draft.text.trim());
        let new_fields = if lacks_data { self.unknown_names(&draft.text) } else { Vec::new() };
        readout(ui, &draft.text, &outcome, &new_fields);
        let mut inserted = chip_row(ui, &OPERATORS).map(|sign| (caret..caret, sign.to_owned()));
        let is_number = outcome.as_ref().is_ok_and(Value::is_number)
            || draft.text.starts_with('{') && draft.text.ends_with('}');
        if self.is_text {
            ui.add_space(theme::TIGHT);
            let format = ui.add_enabled_ui(is_number, |ui| chip_row(ui, &FORMATS)).inner;
            inserted =
                inserted.or(format.map(|format| (0..draft.text.len(), formatted(&draft.text, format))));
        }
        ui.add_space(theme::TIGHT);
        let is_marked =
            |index: usize| draft.highlighted.map_or(offers[index].0 == draft.text, |own| own == index);
        let picked = links::value_list(ui, "fields", &offers, is_marked).or(completed);
        inserted = inserted.or(picked.and_then(|index| Some((word, offers.get(index)?.0.clone()))));

        let mut bound = None;
        let mut new_caret = is_new.then_some(draft.text.len());
        if let Some((place, text)) = inserted.filter(|(place, _)| draft.text.get(place.clone()).is_some()) {
            draft.text.replace_range(place.clone(), &text);
            (new_caret, draft.highlighted) = (Some(place.start + text.len()), None);
            bound = self
                .evaluate(&draft.text)
                .is_ok()
                .then(|| Bound { source: draft.text.trim().into(), new_fields: Vec::new() });
        } else if is_entered && !draft.text.trim().is_empty() && (outcome.is_ok() || lacks_data) {
            bound = Some(Bound { source: draft.text.trim().into(), new_fields });
            ui.close();
        }
        if let Some(caret) = new_caret {
            state
                .cursor
                .set_char_range(Some(CCursorRange::one(CCursor::new(draft.text[..caret].chars().count()))));
            TextEdit::store_state(ui, id, state);
            ui.request_repaint();
        }
        // It takes the focus from the field that was right-clicked, but not from another in its menu.
        let focused = ui.memory(|memory| memory.focused()).and_then(|id| ui.read_response(id));
        if !ui.is_sizing_pass()
            && focused.is_none_or(|focused| focused.layer_id != ui.layer_id())
            && !ui.input(|input| input.pointer.any_down())
        {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        ui.data_mut(|data| data.insert_temp(id, Draft { pass, ..draft }));
        bound
    }

    /// A formula may be written before its fields are, or for an item that the editor has no row of.
    fn waits_for_data(&self, outcome: &Result<Value, String>) -> bool {
        outcome
            .as_ref()
            .is_err_and(|cause| cause.starts_with("the data has no") || cause.contains("only in a row"))
    }
}

/// Returns whether the text changed.
fn field(ui: &mut Ui, id: egui::Id, text: &mut String) -> bool {
    let edit = TextEdit::singleline(text)
        .id(id)
        .lock_focus(true)
        .hint_text("Pick a field, or type a formula or a new name");
    let response = widgets::inset(ui, |ui| {
        ui.add(edit.desired_width(f32::INFINITY).margin(egui::vec2(7.0, theme::TIGHT + 1.0)))
    });
    ui.accesskit_node_builder(id, |node| node.set_label("Formula"));
    response.changed()
}

/// It has the same height whatever it says, so that nothing under it moves.
fn readout(ui: &mut Ui, text: &str, outcome: &Result<Value, String>, new_fields: &[String]) {
    let palette = Palette::of(ui);
    let (words, color) = match outcome {
        _ if text.trim().is_empty() => ("Tab completes a name.".to_owned(), palette.weak),
        Ok(Value::Array(items)) if items.len() > 4 => (format!("= a list of {}", items.len()), palette.data),
        Ok(value) => (
            format!(
                "= {}",
                value.as_f64().map_or_else(
                    || widgets::spell(value),
                    |number| ((number * 1e3).round() / 1e3).to_string()
                )
            ),
            palette.data,
        ),
        Err(_) if !new_fields.is_empty() => {
            (format!("Enter adds {} to the sample data.", new_fields.join(", ")), palette.weak)
        }
        Err(cause) => (cause.trim_start_matches("its ").to_owned(), palette.warning),
    };
    let cell = widgets::full_row(ui, "");
    widgets::text_in(cell.painter(), cell.max_rect(), &words, theme::body(), color);
    let response = cell.interact(cell.max_rect(), cell.scope_id().with("value"), egui::Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &words));
    response.on_hover_text(words);
}

fn chip_row(ui: &mut Ui, choices: &[(&str, &'static str)]) -> Option<&'static str> {
    let chips: Vec<_> =
        choices.iter().map(|(label, _)| Chip { label, tooltip: None, is_on: false }).collect();
    widgets::chips(ui, &chips).map(|index| choices[index].1)
}
