//! Choosing one of many.

use egui::{
    Key, Modifiers, Popup, PopupCloseBehavior, Rect, RectAlign, Response, Role, Sense, Ui, WidgetInfo, vec2,
};

use super::{ListRow, control, focus_and_select, icon, live_text, paint_plate, text_in};
use crate::theme::{self, Palette};

/// Lists longer than this get a search field.
const SHORT_LIST: usize = 8;

/// A button that shows the current choice, and opens a list.
#[derive(Default)]
pub struct Picker<'a> {
    pub shown: &'a str,
    /// For screen readers, if its row has no label.
    pub name: &'a str,
    /// In the search field.
    pub hint: &'a str,
    /// Whether what it shows is a default, or mixed, and not a choice that was made.
    pub is_implied: bool,
    /// Opens the list as a click would.
    pub opens: bool,
    /// Room at the right of each row for a preview.
    pub preview_width: f32,
}

#[derive(Clone, Default)]
struct Search {
    words: String,
    /// Among the matches.
    highlighted: usize,
}

impl Picker<'_> {
    /// `choices` is called only while the list is open, and gives each choice with its label.
    pub fn show<T: PartialEq>(
        &self,
        ui: &mut Ui,
        current: Option<&T>,
        choices: impl FnOnce() -> Vec<(T, String)>,
        preview: impl FnMut(&Ui, Rect, &T),
    ) -> Option<T> {
        let button = self.button(ui);
        self.show_from(ui, &button, current, choices, preview)
    }

    /// The same from a button of the caller's.
    pub fn show_from<T: PartialEq>(
        &self,
        ui: &Ui,
        button: &Response,
        current: Option<&T>,
        choices: impl FnOnce() -> Vec<(T, String)>,
        preview: impl FnMut(&Ui, Rect, &T),
    ) -> Option<T> {
        let id = Popup::default_response_id(button);
        if self.opens {
            Popup::open_id(ui, id);
        }
        if self.opens || button.clicked() {
            Self::forget(ui, id);
        }
        let width = button.rect.width().max(200.0) + self.preview_width;
        let popup = Popup::from_toggle_button_response(button)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
            .frame(egui::Frame::menu(ui.style()).inner_margin(vec2(0.0, 6.0)))
            .align(RectAlign::BOTTOM_END)
            .gap(theme::TIGHT);
        let chosen = popup.show(|ui| {
            ui.set_width(width);
            self.list(ui, id, current, choices(), preview)
        });
        chosen?.inner.inspect(|_| Popup::close_id(ui, id))
    }

    fn button(&self, ui: &mut Ui) -> Response {
        let (response, palette) = (control(ui, Sense::click()), Palette::of(ui));
        paint_plate(
            ui,
            response.rect,
            response.hovered(),
            response.has_focus() || Popup::is_id_open(ui, Popup::default_response_id(&response)),
        );
        let (label, arrow) = response.rect.split_left_right_at_x(response.rect.right() - 20.0);
        let ink = if self.is_implied { palette.weak } else { palette.text };
        text_in(ui.painter(), label.with_min_x(label.left() + 7.0), self.shown, theme::body(), ink);
        icon::DOWN.paint(ui.painter(), arrow.center() - vec2(2.0, 0.0), palette.weak);
        let label = super::label_of(ui);
        let name =
            [self.name, &label, self.shown].into_iter().find(|name| !name.is_empty()).unwrap_or("Choose");
        response.widget_info(|| WidgetInfo {
            current_text_value: Some(self.shown.into()),
            ..WidgetInfo::labeled(Role::ComboBox, ui.is_enabled(), name)
        });
        response
    }

    /// The list of this id starts afresh when it is next shown.
    pub fn forget(context: &egui::Context, id: egui::Id) {
        context.data_mut(|data| data.remove::<Search>(id));
    }

    pub fn list<T: PartialEq>(
        &self,
        ui: &mut Ui,
        id: egui::Id,
        current: Option<&T>,
        mut choices: Vec<(T, String)>,
        mut preview: impl FnMut(&Ui, Rect, &T),
    ) -> Option<T> {
        let kept = ui.data(|data| data.get_temp::<Search>(id));
        let is_new = kept.is_none();
        let first = || choices.iter().position(|(value, _)| Some(value) == current).unwrap_or(0);
        let mut search = kept.unwrap_or_else(|| Search { words: String::new(), highlighted: first() });
        let before = search.highlighted;
        let pressed = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let (down, up, is_confirmed) =
            (pressed(Key::ArrowDown), pressed(Key::ArrowUp), pressed(Key::Enter) > 0 && !is_new);
        let height = theme::ROW * choices.len().min(12) as f32;
        if choices.len() > SHORT_LIST {
            let field = egui::Frame::NONE.inner_margin(vec2(6.0, 0.0));
            let field = field
                .show(ui, |ui| {
                    live_text(
                        ui,
                        &mut search.words,
                        if self.hint.is_empty() { "Search" } else { self.hint },
                        Some(icon::SEARCH),
                    )
                })
                .inner;
            if !field.has_focus() && !ui.is_sizing_pass() {
                focus_and_select(ui, field.id, "");
            }
            search.highlighted *= usize::from(!field.changed());
            ui.add_space(2.0);
        }
        choices.retain(|(_, label)| matches(&search.words, label));
        if !search.words.is_empty() {
            // "Heavy" goes before "Heavy Italic".
            let words = search.words.to_lowercase();
            choices.sort_by_cached_key(|(_, label)| {
                (!label.to_lowercase().starts_with(&words), label.split_whitespace().count())
            });
        }
        search.highlighted =
            (search.highlighted + down).saturating_sub(up).min(choices.len().saturating_sub(1));

        ui.spacing_mut().item_spacing.y = 0.0;
        let mut scroll =
            egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false);
        if is_new || before != search.highlighted {
            scroll = scroll.vertical_scroll_offset(
                (theme::ROW * (search.highlighted as f32 + 0.5) - height / 2.0).max(0.0),
            );
        }
        let mut chosen = (is_confirmed && !choices.is_empty()).then_some(search.highlighted);
        scroll.show_rows(ui, theme::ROW, choices.len(), |ui, range| {
            for (index, (value, label)) in range.clone().zip(&choices[range]) {
                let row = ListRow {
                    is_selected: index == search.highlighted,
                    reserved: self.preview_width,
                    ..ListRow::new(label)
                };
                let response = row.show(ui);
                preview(
                    ui,
                    response
                        .rect
                        .shrink2(vec2(theme::MARGIN, 0.0))
                        .with_min_x(row.label_rect(response.rect).right()),
                    value,
                );
                chosen = chosen.or(response.clicked().then_some(index));
            }
            if choices.is_empty() {
                ListRow { is_faded: true, ..ListRow::new("Nothing matches") }.show(ui);
            }
        });
        ui.data_mut(|data| data.insert_temp(id, search));
        chosen.map(|index| choices.swap_remove(index).0)
    }
}

/// Whether `label` holds each of the words, in any case.
pub fn matches(words: &str, label: &str) -> bool {
    let label = label.to_lowercase();
    words.to_lowercase().split_whitespace().all(|word| label.contains(word))
}

/// A picker of fixed choices. With no current one it says "Mixed".
pub fn dropdown<T: Clone + PartialEq>(ui: &mut Ui, current: Option<&T>, choices: &[(T, &str)]) -> Option<T> {
    let label = choices.iter().find(|(value, _)| Some(value) == current).map(|(_, label)| *label);
    let owned = || choices.iter().map(|(value, label)| (value.clone(), (*label).to_owned())).collect();
    let picker = Picker { shown: label.unwrap_or("Mixed"), is_implied: label.is_none(), ..Picker::default() };
    picker.show(ui, current, owned, |_, _, _| {})
}
