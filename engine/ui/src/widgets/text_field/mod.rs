//! A text field. Its value is its text.

mod caret;
mod editing;
mod number;
mod view;

use quoin_formats::{Element, Trigger, make};

use self::{caret::Caret, editing::Editing, number::is_number_field, view::View};
use super::{is_same, with_memory};
use crate::{
    Canvas, Cell, Context, Direction, ElementId, Error, Key, Modifiers, Painter, Role, Setting, Signal,
    Template, Ui, Value, WidgetInfo, graphemes,
};

const LEAST_WIDTH: f32 = 240.0;
const BLINK_SECONDS: f32 = 0.53;

#[derive(Default)]
struct State {
    editing: Editing,
    /// The element's value when it was last seen.
    value: Value,
    /// What an input method shows at the caret, and its own caret in that.
    composition: (String, usize),
    /// How far the text is scrolled.
    shift: [f32; 2],
    /// Whether a wheel or a finger has scrolled it since the caret last moved.
    is_scrolled_by_hand: bool,
    /// Whether the player has changed it since it was last submitted or left.
    is_edited: bool,
    has_focus: bool,
    /// Seconds since the caret last moved.
    idle: f32,
}

impl State {
    fn shows_caret(&self) -> bool {
        self.has_focus && self.idle % (2.0 * BLINK_SECONDS) < BLINK_SECONDS
    }

    /// Takes up a value that the game or the data has set.
    fn follow(&mut self, ui: &Ui, element: &Element) {
        // A number may be half typed.
        if self.has_focus && is_same(&self.value, &element.value) {
            return;
        }
        self.value.clone_from(&element.value);
        let text = text_of(ui, &self.value);
        // The input method will send all of its text again, so a value that only echoes that must not keep it too.
        let composed = self.composition.0.to_lowercase();
        if composed.is_empty() || !text.to_lowercase().contains(&composed) {
            self.composition = Default::default();
            self.editing.reset(&text, self.has_focus);
        }
    }

    /// The value for what it shows, with any text that is still being composed.
    fn shown_value(&self, ui: &Ui, element: &Element, is_final: bool) -> Value {
        let composed = self.accepted(ui, element, &self.composition.0);
        let text = if composed.is_empty() { self.editing.text.clone() } else { self.editing.with(&composed) };
        if is_number_field(element) {
            number::value_of(ui, &text, &element.widget, is_final)
        } else {
            text.into()
        }
    }

    /// As much of a text as the field takes. A number field takes none that would make it no number.
    fn accepted(&self, ui: &Ui, element: &Element, text: &str) -> String {
        let accepted = self.editing.accepted(text, &element.widget);
        let is_refused = element.widget.read_only
            || (is_number_field(element) && ui.typed_number(&self.editing.with(&accepted)).is_none());
        if is_refused { String::new() } else { accepted }
    }

    fn type_in(&mut self, ui: &Ui, element: &Element, text: &str) {
        let accepted = self.accepted(ui, element, text);
        self.editing.insert(&accepted);
    }

    /// Scrolls a field of several lines, and returns whether there was any way to go.
    fn scroll(&mut self, ui: &mut Ui, id: ElementId, by: f32) -> Result<bool, Error> {
        let (overflow, before) = (self.view(ui, id)?.overflow(), self.shift[1]);
        self.shift[1] = (before + by).clamp(0.0, overflow);
        self.is_scrolled_by_hand |= self.shift[1] != before;
        Ok(self.shift[1] != before)
    }

    fn view(&self, ui: &mut Ui, id: ElementId) -> Result<View, Error> {
        ui.with_context(id, |context, size| View::new(context, size, &self.editing.text))
    }

    /// Returns whether there was anywhere to go.
    fn step(&mut self, cells: &[Cell], direction: Direction, selects: bool) -> bool {
        let selection = self.editing.selection();
        let next = if !selects && !selection.is_empty() && direction.axis() == 0 {
            let ends = [Caret::before(selection.start), Caret::after(selection.end)];
            let along = |caret: &Caret| caret.place(cells).map_or((0, 0.0), |(cell, x)| (cell.line, x));
            ends.into_iter()
                .reduce(|a, b| if (along(&a) < along(&b)) == (direction == Direction::Left) { a } else { b })
        } else {
            self.editing.caret.stepped(cells, direction)
        };
        next.map(|caret| self.editing.move_to(caret, selects)).is_some()
    }

    fn key(&mut self, ui: &mut Ui, id: ElementId, key: Key, held: Modifiers) -> Result<bool, Error> {
        let (view, element) = (self.view(ui, id)?, ui.element(id)?);
        let (is_secret, is_read_only, editing) =
            (element.widget.password, element.widget.read_only, &mut self.editing);
        let cell = editing.caret.place(&view.cells).map(|(cell, _)| cell);
        match key {
            Key::Arrow(direction) if held.word && direction.axis() == 0 => {
                let is_forward =
                    (direction == Direction::Right) != cell.is_some_and(|cell| cell.right_to_left);
                editing.move_to(Caret::after(editing.word_edge(is_forward, is_secret)), held.shift);
            }
            Key::Arrow(direction) => {
                return Ok(self.step(&view.cells, direction, held.shift) || direction.axis() == 0);
            }
            Key::Home | Key::End => {
                let line = cell
                    .filter(|_| !held.command)
                    .map_or(0..editing.text.len(), |cell| caret::line_text(&view.cells, cell.line));
                editing.move_to(
                    if key == Key::Home { Caret::before(line.start) } else { Caret::after(line.end) },
                    held.shift,
                );
            }
            Key::Backspace | Key::Delete | Key::Character('z' | 'y') if is_read_only => {}
            Key::Backspace | Key::Delete => editing.delete(key == Key::Delete, held.word, is_secret),
            Key::Enter => self.type_in(ui, element, "\n"),
            Key::Character('a') if held.command => editing.select(0..editing.text.len()),
            Key::Character(letter @ ('z' | 'y')) if held.command => {
                editing.travel(letter == 'y' || held.shift)
            }
            Key::Character(letter @ ('c' | 'x'))
                if held.command && !is_secret && !editing.selection().is_empty() =>
            {
                ui.copy(editing.text[editing.selection()].to_owned());
                if letter == 'x' && !is_read_only {
                    editing.delete(false, false, false);
                }
            }
            // What they type comes as text.
            Key::Character(_) | Key::Space | Key::Shift | Key::Control | Key::Alt | Key::CapsLock => {}
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn respond(&mut self, ui: &mut Ui, id: ElementId, signal: Signal<'_>) -> Result<bool, Error> {
        let element = ui.element(id)?;
        let widget = &element.widget;
        let is_secret = widget.password;
        match signal {
            Signal::Focus(has_focus) => {
                let (composed, _) = std::mem::take(&mut self.composition);
                self.type_in(ui, element, &composed);
                self.has_focus = has_focus;
                let end = self.editing.text.len();
                self.editing.select(if has_focus && !widget.multiline { 0..end } else { end..end });
            }
            Signal::Text(text) => {
                self.composition = Default::default();
                self.type_in(ui, element, text);
            }
            Signal::Compose(..) | Signal::Activate if widget.read_only => {}
            Signal::Compose(text, caret) => {
                if !text.is_empty() && !self.editing.selection().is_empty() {
                    self.editing.delete(false, false, false);
                }
                self.composition = (text.to_owned(), text.floor_char_boundary(caret));
            }
            Signal::Scroll { by: [_, down], .. } if widget.multiline && down.is_finite() => {
                return self.scroll(ui, id, down);
            }
            Signal::Grab(1) if widget.multiline => return Ok(self.view(ui, id)?.overflow() > 0.0),
            // The input method has the keys.
            Signal::Key(..) | Signal::Step(_) | Signal::Press { .. } | Signal::Drag(_)
                if !self.composition.0.is_empty() => {}
            Signal::Key(key, held) => return self.key(ui, id, key, held),
            Signal::Step(direction) => {
                return self.view(ui, id).map(|view| self.step(&view.cells, direction, false));
            }
            Signal::Press { at, .. } | Signal::Drag(at) => {
                let view = self.view(ui, id)?;
                let caret = Caret::nearest(
                    &view.cells,
                    [0, 1].map(|axis| at[axis] - view.corner[axis] + self.shift[axis]),
                );
                match signal {
                    Signal::Press { modifiers, .. } if modifiers.shift => self.editing.move_to(caret, true),
                    Signal::Press { count: 2, .. } if !is_secret => self.editing.select_word(caret.at),
                    Signal::Press { count: 2.., .. } => self.editing.select(0..self.editing.text.len()),
                    _ => self.editing.move_to(caret, matches!(signal, Signal::Drag(_))),
                }
            }
            Signal::Activate => ui.request_keyboard(id),
            _ => return Ok(signal == Signal::Changed),
        }
        Ok(true)
    }
}

fn text_of(ui: &Ui, value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => ui.number_to_edit(number),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

/// Its areas are `selection`, `composition`, `caret` and `placeholder`.
pub(super) struct TextField;

/// What follows from a signal. It is carried out once the field is whole again, since a trigger may move the focus.
struct Outcome {
    is_taken: bool,
    value: Option<Value>,
    submits: bool,
}

impl TextField {
    fn respond(state: &mut State, ui: &mut Ui, id: ElementId, signal: Signal<'_>) -> Result<Outcome, Error> {
        let element = ui.element(id)?;
        state.follow(ui, element);
        let (revision, composed, showed_caret) =
            (state.editing.revision, state.composition.0.clone(), state.shows_caret());
        let submits = matches!(signal, Signal::Key(Key::Enter, held) if !element.widget.multiline || held.command)
            && composed.is_empty();
        let is_taken = submits || state.respond(ui, id, signal)?;

        state.idle = if let Signal::Tick(seconds) = signal { state.idle + seconds } else { 0.0 };
        if is_taken
            && !matches!(
                signal,
                Signal::Scroll { .. } | Signal::Grab(_) | Signal::Changed | Signal::Key(Key::Shift, _)
            )
        {
            state.is_scrolled_by_hand = false;
        }
        if state.has_focus {
            ui.request_tick(id);
        }
        if is_taken || state.shows_caret() != showed_caret {
            ui.repaint(id);
        }
        let element = ui.element(id)?;
        state.is_edited |= state.editing.revision != revision;
        let is_final = (submits || signal == Signal::Focus(false))
            && std::mem::take(&mut state.is_edited)
            && is_number_field(element);
        let has_changed = state.editing.revision != revision || state.composition.0 != composed;
        let value = (has_changed || is_final).then(|| state.shown_value(ui, element, is_final));
        if let Some(value) = &value {
            state.value.clone_from(value);
            if is_final {
                state.editing.reset(&text_of(ui, value), false);
            }
        }
        Ok(Outcome { is_taken, value, submits })
    }
}

impl Painter for TextField {
    fn info(&self) -> &WidgetInfo {
        const SETTINGS: &[Setting] = &[
            Setting::new("value").or("Empty"),
            Setting::new("widget.placeholder"),
            Setting::new("widget.max_length").or("Any number of letters"),
            Setting::new("widget.password"),
            Setting::new("widget.multiline"),
            Setting::new("widget.read_only"),
            Setting::new("widget.allowed").or("Any, or such as a-z0-9_"),
            Setting::new("widget.number"),
            Setting::new("widget.min").or("0, once there is a max"),
            Setting::new("widget.max").or("No limit"),
            Setting::new("widget.step").or("Any number"),
        ];
        const TEMPLATES: &[Template] = &[Template::new(
            "Text field",
            r#"{ "id": "text_field", "kind": "text_field", "widget": { "placeholder": "Type here" } }"#,
        )];
        static INFO: WidgetInfo = make!(WidgetInfo {
            settings: SETTINGS,
            templates: TEMPLATES,
            drags_along: |_| [true, false],
            has_dynamic_text: true,
            ..WidgetInfo::titled("Text field")
        });
        &INFO
    }

    fn role(&self) -> Role {
        Role::Field
    }

    fn style(&self, _: &Element) -> Option<&str> {
        Some("@text_field")
    }

    /// What is typed does not change its size.
    fn measure(&self, context: &mut Context<'_>, _: [f32; 2]) -> [f32; 2] {
        let lines = if context.element().widget.multiline { "\n\n" } else { "" };
        [LEAST_WIDTH, context.measure_label(lines, f32::INFINITY)[1]]
    }

    fn paint(&self, canvas: &mut Canvas<'_>) {
        let mut state: State = canvas.memory().map(std::mem::take).unwrap_or_default();
        view::paint(canvas, &mut state);
        canvas.memory().map(|kept| *kept = state).unwrap_or_default();
    }

    fn handle(&self, ui: &mut Ui, id: ElementId, signal: Signal<'_>) -> bool {
        let Ok(outcome) = with_memory(ui, id, |state, ui| Self::respond(state, ui, id, signal)) else {
            return false;
        };
        if let Some(value) = outcome.value {
            _ = ui.change_value(id, value);
        }
        if outcome.submits {
            ui.fire(id, Trigger::Submit);
        }
        outcome.is_taken
    }
}

/// The bytes of a field's value that are selected.
pub(crate) fn text_selection(ui: &mut Ui, id: ElementId) -> Result<std::ops::Range<usize>, Error> {
    Ok(ui.memory::<State>(id)?.editing.selection())
}

/// Selects some bytes of a field's value. An end that is not between two letters moves on to the next such place.
pub(crate) fn select_text(ui: &mut Ui, id: ElementId, bytes: std::ops::Range<usize>) -> Result<(), Error> {
    let editing = &mut ui.memory::<State>(id)?.editing;
    let [start, end] = [bytes.start, bytes.end]
        .map(|at| graphemes(&editing.text).find(|bound| *bound >= at).unwrap_or(editing.text.len()));
    editing.select(start..end);
    ui.repaint(id);
    Ok(())
}
