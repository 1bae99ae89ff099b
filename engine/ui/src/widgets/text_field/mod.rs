//! A text field. Its value is its text.

mod caret;
mod editing;
mod view;

use quoin_formats::{Element, Trigger, make};

use self::{caret::Caret, editing::Editing, view::View};
use crate::{
    Canvas, Cell, Context, Direction, ElementId, Error, Key, Modifiers, Painter, Role, Setting, Signal,
    Template, Ui, Value, WidgetInfo,
};

const LEAST_WIDTH: f32 = 240.0;
const BLINK_SECONDS: f32 = 0.53;

#[derive(Default)]
struct State {
    editing: Editing,
    /// The element's value when it was last seen. One that is a number stays a number.
    value: Value,
    /// What an input method shows at the caret, and its own caret in that.
    composition: (String, usize),
    /// How far the text is scrolled.
    shift: [f32; 2],
    has_focus: bool,
    /// Seconds since the caret last moved.
    idle: f32,
}

impl State {
    fn shows_caret(&self) -> bool {
        self.has_focus && self.idle % (2.0 * BLINK_SECONDS) < BLINK_SECONDS
    }

    /// Takes up a value that the game or the data has set.
    fn follow(&mut self, element: &Element) {
        // A number may be half typed.
        if self.has_focus && super::is_same(&self.value, &element.value) {
            return;
        }
        self.value.clone_from(&element.value);
        match &*element.value {
            Value::String(text) => self.editing.reset(text),
            Value::Null => self.editing.reset(""),
            other => self.editing.reset(&other.to_string()),
        }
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
        let (view, widget) = (self.view(ui, id)?, &ui.element(id)?.widget);
        let (is_secret, editing) = (widget.password, &mut self.editing);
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
            Key::Backspace | Key::Delete => editing.delete(key == Key::Delete, held.word, is_secret),
            Key::Enter => editing.insert("\n", widget),
            Key::Character('a') if held.command => editing.select(0..editing.text.len()),
            Key::Character(letter @ ('z' | 'y')) if held.command => {
                editing.travel(letter == 'y' || held.shift)
            }
            Key::Character(letter @ ('c' | 'x'))
                if held.command && !is_secret && !editing.selection().is_empty() =>
            {
                ui.copy(editing.text[editing.selection()].to_owned());
                if letter == 'x' {
                    editing.delete(false, false, false);
                }
            }
            // What they type comes as text.
            Key::Character(_) | Key::Space => {}
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn respond(&mut self, ui: &mut Ui, id: ElementId, signal: Signal<'_>) -> Result<bool, Error> {
        let widget = &ui.element(id)?.widget;
        let is_secret = widget.password;
        match signal {
            Signal::Focus(has_focus) => {
                (self.has_focus, self.composition) = (has_focus, Default::default());
                let end = self.editing.text.len();
                self.editing.select(if has_focus && !widget.multiline { 0..end } else { end..end });
            }
            Signal::Text(text) => {
                self.composition = Default::default();
                self.editing.insert(text, widget);
            }
            Signal::Compose(text, caret) => {
                if !text.is_empty() && !self.editing.selection().is_empty() {
                    self.editing.delete(false, false, false);
                }
                self.composition = (text.to_owned(), text.floor_char_boundary(caret));
            }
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

/// Its areas are `selection`, `composition`, `caret` and `placeholder`.
pub(super) struct TextField;

impl TextField {
    fn respond(ui: &mut Ui, id: ElementId, signal: Signal<'_>) -> Result<bool, Error> {
        let mut state: State = std::mem::take(ui.memory(id)?);
        state.follow(ui.element(id)?);
        let (before, showed_caret) = (state.editing.revision, state.shows_caret());
        let is_taken = state.respond(ui, id, signal);
        state.idle = if let Signal::Tick(seconds) = signal { state.idle + seconds } else { 0.0 };
        if state.has_focus {
            ui.request_tick(id);
        }
        if is_taken == Ok(true) || state.shows_caret() != showed_caret {
            ui.repaint(id);
        }
        let typed = Some(&state.editing.text).filter(|_| state.editing.revision != before);
        let edited = typed.and_then(|text| {
            if state.value.is_number() {
                text.trim().parse().ok().map(Value::Number)
            } else {
                Some(text.as_str().into())
            }
        });
        edited.iter().for_each(|value| state.value = value.clone());
        *ui.memory(id)? = state;
        edited.map_or(Ok(()), |value| ui.change_value(id, value))?;
        is_taken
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
        ];
        const TEMPLATES: &[Template] = &[Template::new(
            "Text field",
            r#"{ "id": "text_field", "kind": "text_field", "widget": { "placeholder": "Type here" } }"#,
        )];
        static INFO: WidgetInfo = make!(WidgetInfo {
            settings: SETTINGS,
            templates: TEMPLATES,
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
        state.follow(canvas.element());
        view::paint(canvas, &mut state);
        canvas.memory().map(|kept| *kept = state).unwrap_or_default();
    }

    fn handle(&self, ui: &mut Ui, id: ElementId, signal: Signal<'_>) -> bool {
        // The trigger may move the focus, which the field has to be whole to hear of.
        if let Signal::Key(Key::Enter, held) = signal
            && ui.element(id).is_ok_and(|element| !element.widget.multiline || held.command)
            && ui.memory::<State>(id).is_ok_and(|state| state.composition.0.is_empty())
        {
            ui.fire(id, Trigger::Submit);
            return true;
        }
        Self::respond(ui, id, signal).unwrap_or(false)
    }
}
