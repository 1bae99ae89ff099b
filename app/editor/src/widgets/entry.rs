//! Fields that are typed in.

use std::ops::RangeInclusive;

use egui::{
    Align2, CursorIcon, Id, Key, Modifiers, Rect, Response, Sense, TextEdit, Ui, UiBuilder,
    text::{CCursor, CCursorRange},
    vec2,
};
use quoin_formats::internal::limits::COORDINATE;

use super::{Icon, arithmetic, control, label_of, paint_plate};
use crate::theme::{self, Palette};

const PADDING: f32 = 7.0;

pub fn focus_and_select(context: &egui::Context, id: Id, text: &str) {
    let mut state = TextEdit::load_state(context, id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    TextEdit::store_state(context, id, state);
    context.memory_mut(|memory| memory.request_focus(id));
    context.request_repaint();
}

/// `name` tells it from the others in its row.
fn line_in(ui: &mut Ui, rect: Rect, id: Id, text: &mut String, hint: &str, name: &str) -> Response {
    let edit = TextEdit::singleline(text)
        .id(id)
        .hint_text(hint)
        .frame(egui::Frame::NONE)
        .align(Align2::LEFT_CENTER)
        .desired_width(rect.width())
        .min_size(rect.size());
    let response = ui.new_child(UiBuilder::new().id_salt(id).max_rect(rect)).add(edit);
    let label = format!("{} {name}", label_of(ui));
    ui.accesskit_node_builder(id, |node| {
        node.set_label(
            [label.trim(), hint, "Text"].into_iter().find(|label| !label.is_empty()).unwrap_or_default(),
        );
    });
    response
}

/// A field whose text counts as it is typed, as a search does.
pub fn live_text(ui: &mut Ui, text: &mut String, hint: &str, icon: Option<Icon>) -> Response {
    let plate = control(ui, Sense::hover());
    let (id, mut inner) = (plate.id.with("text"), plate.rect.shrink2(vec2(PADDING, 0.0)));
    paint_plate(ui, plate.rect, plate.contains_pointer(), ui.memory(|memory| memory.has_focus(id)));
    if let Some(icon) = icon {
        icon.paint(ui.painter(), inner.left_center() + vec2(7.0, 0.0), Palette::of(ui).weak);
        inner.min.x += 20.0;
    }
    line_in(ui, inner, id, text, hint, "")
}

/// A field that commits when it is left, and that Escape leaves as it was.
#[derive(Default)]
pub struct Entry<'a> {
    pub text: &'a str,
    pub hint: &'a str,
    /// Room at the left and right for what the caller draws there.
    pub margins: [f32; 2],
    pub takes_focus: bool,
    /// For screen readers, after its row's label.
    pub name: &'a str,
}

pub struct EntryOutput {
    pub committed: Option<String>,
    pub rect: Rect,
    pub response: Response,
}

/// What has been typed, and what the field held before.
#[derive(Clone, Default)]
struct Typing {
    text: String,
    original: String,
}

impl<'a> Entry<'a> {
    pub fn new(text: &'a str, hint: &'a str) -> Self {
        Self { text, hint, ..Self::default() }
    }

    pub fn show(self, ui: &mut Ui) -> EntryOutput {
        let plate = control(ui, Sense::hover());
        let id = plate.id.with("text");
        // A value that changes under the caret, as an arrow key makes it, replaces what was typed.
        let kept = ui.data(|data| data.get_temp::<Typing>(id)).filter(|typing| typing.original == self.text);
        if self.takes_focus || kept.is_none() && ui.memory(|memory| memory.has_focus(id)) {
            focus_and_select(ui, id, self.text);
        }
        let mut typing =
            kept.unwrap_or_else(|| Typing { text: self.text.into(), original: self.text.into() });
        paint_plate(ui, plate.rect, plate.contains_pointer(), ui.memory(|memory| memory.has_focus(id)));
        let [left, right] = self.margins.map(|margin| margin.max(PADDING));
        let inner = plate.rect.with_min_x(plate.rect.left() + left).with_max_x(plate.rect.right() - right);
        let response = line_in(ui, inner, id, &mut typing.text, self.hint, self.name);
        if response.gained_focus() {
            if !ui.clip_rect().y_range().contains(plate.rect.center().y) {
                response.scroll_to_me(None);
            }
            focus_and_select(ui, id, &typing.text);
        }
        let mut committed = None;
        if ui.memory(|memory| memory.has_focus(id)) {
            ui.data_mut(|data| data.insert_temp(id, typing));
        } else {
            ui.data_mut(|data| data.remove::<Typing>(id));
            let is_cancelled = ui.input(|input| input.key_pressed(Key::Escape));
            committed =
                (response.lost_focus() && !is_cancelled && typing.text != self.text).then_some(typing.text);
        }
        EntryOutput { committed, rect: plate.rect, response }
    }
}

/// With at most two decimals, and none that are zero.
pub fn number_text(value: f32) -> String {
    ((value * 100.0).round() / 100.0 + 0.0).to_string()
}

/// A number that can be typed as a sum, stepped with the arrow keys, or scrubbed by its label.
#[derive(Clone)]
pub struct Number<'a> {
    label: &'a str,
    range: RangeInclusive<f32>,
    step: f32,
    /// What an empty field stands for: the words to show, and where scrubbing starts.
    absent: (&'a str, Option<f32>),
    unit: &'a str,
}

impl<'a> Number<'a> {
    pub fn new(label: &'a str) -> Self {
        Self { label, range: -COORDINATE..=COORDINATE, step: 1.0, absent: ("", None), unit: "" }
    }

    /// One that is never negative.
    pub fn size(label: &'a str) -> Self {
        Self::new(label).range(0.0..=COORDINATE)
    }

    pub fn range(self, range: RangeInclusive<f32>) -> Self {
        Self { range, ..self }
    }

    pub fn step(self, step: f32) -> Self {
        Self { step, ..self }
    }

    pub fn absent(self, hint: &'a str, value: f32) -> Self {
        Self { absent: (hint, Some(value)), ..self }
    }

    /// With no value it stands for several that differ, and has none to step from.
    pub fn or_mixed(self) -> Self {
        Self { absent: ("Mixed", None), ..self }
    }

    pub fn unit(self, unit: &'a str) -> Self {
        Self { unit, ..self }
    }

    pub fn show(&self, ui: &mut Ui, value: Option<f32>) -> Option<f32> {
        self.show_optional(ui, value).flatten()
    }

    /// Shows `value`, and writes a change to it.
    pub fn edit(&self, ui: &mut Ui, value: &mut f32) {
        *value = self.show(ui, Some(*value)).unwrap_or(*value);
    }

    /// Clearing the field gives `Some(None)`.
    pub fn show_optional(&self, ui: &mut Ui, value: Option<f32>) -> Option<Option<f32>> {
        match self.show_with_words(ui, value)? {
            Ok(number) => Some(Some(number)),
            Err(words) => words.is_empty().then_some(None),
        }
    }

    /// What was typed comes back as it is if it is no sum.
    pub fn show_with_words(&self, ui: &mut Ui, value: Option<f32>) -> Option<Result<f32, String>> {
        let palette = Palette::of(ui);
        let text = value.map(|value| number_text(value) + self.unit).unwrap_or_default();
        let label = ui.painter().layout_no_wrap(self.label.into(), theme::small(), palette.weak);
        let margin = if self.label.is_empty() { PADDING } else { label.size().x.max(9.0) + PADDING + 5.0 };
        let entry =
            Entry { margins: [margin, 0.0], name: self.label, ..Entry::new(&text, self.absent.0) }.show(ui);
        let mut handle = entry.rect.with_max_x(entry.rect.left() + margin);
        let place = Align2::LEFT_CENTER.anchor_size(handle.left_center() + vec2(PADDING, 0.0), label.size());
        ui.painter().galley(place.min, label, palette.weak);

        if let Some(name) =
            ui.data(|data| data.get_temp::<Rect>(ui.scope_id())).filter(|_| self.label.is_empty())
        {
            handle.min.x = name.left();
        }
        let now = value.or(self.absent.1);
        let step = self.step * if ui.input(|input| input.modifiers.shift) { 10.0 } else { 1.0 };
        let scrub = ui
            .interact(handle, entry.response.id.with("scrub"), Sense::DRAG)
            .on_hover_cursor(CursorIcon::ResizeHorizontal);
        if scrub.drag_started() {
            ui.data_mut(|data| data.insert_temp(scrub.id, now));
        }
        let new = if let Some(typed) = entry.committed {
            let number =
                arithmetic::evaluate(typed.trim().trim_end_matches(self.unit).trim_end_matches("px"));
            let Some(number) = number else { return Some(Err(typed.trim().to_owned())) };
            number
        } else if let Some(moved) = scrub.total_drag_delta().filter(|_| scrub.drag_delta().x != 0.0) {
            ui.data(|data| data.get_temp::<Option<f32>>(scrub.id))?? + (moved.x / 2.0).round() * step
        } else if entry.response.has_focus() {
            let presses =
                |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as f32;
            now? + Some(presses(Key::ArrowUp) - presses(Key::ArrowDown)).filter(|steps| *steps != 0.0)? * step
        } else {
            return None;
        };
        Some(Ok(((new * 1000.0).round() / 1000.0).clamp(*self.range.start(), *self.range.end())))
    }
}
