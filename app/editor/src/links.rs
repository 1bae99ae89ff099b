//! What ties a field to something else: the mark and the menu for its token, its data, its override and its keys.

use egui::{Popup, PopupCloseBehavior, Rect, RectAlign, Sense, Ui, vec2};
use quoin_edit::{Document, Edit};
use quoin_formats::internal::{Tokens, kit};
use quoin_ui::Value;

use super::{
    action::Actions,
    theme::{self, Palette},
    values::Named,
    widgets::{self, Entry, Icon, ListRow, icon},
};

#[derive(Default)]
pub struct Link<'a> {
    /// A token with its `$`, or a path into the data. It covers the field.
    pub source: Option<&'a str>,
    pub value: Option<&'a Value>,
    pub is_overridden: bool,
    pub is_animated: bool,
    /// Whether a button shows under the pointer. A right click opens the menu in any case.
    pub has_button: bool,
    /// Opens the menu as a click would.
    pub opens: bool,
}

impl Link<'_> {
    /// Goes over the control that fills `cell`.
    pub fn show(&self, cell: &mut Ui, menu: impl FnOnce(&mut Ui)) {
        let (rect, palette) = (
            Rect::from_min_size(cell.max_rect().min, vec2(cell.max_rect().width(), theme::ROW)),
            Palette::of(cell),
        );
        let (is_hovered, knob) = (
            cell.rect_contains_pointer(rect),
            rect.with_min_x(rect.right() - if self.has_button { 20.0 } else { 0.0 }),
        );
        let button = cell.interact(
            if self.source.is_some() { rect } else { knob },
            cell.scope_id().with("link"),
            Sense::CLICK,
        );
        let (popup, name) = (Popup::default_response_id(&button), widgets::label_of(cell));
        button.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::Button, cell.is_enabled(), format!("Link {name}"))
        });
        if let Some(source) = self.source {
            let (token, mark) = (source.strip_prefix('$'), rect.left_center() + vec2(theme::ROW / 2.0, 0.0));
            let ink = if token.is_some() { palette.accent } else { palette.data };
            cell.painter().rect_filled(
                rect,
                theme::RADIUS,
                palette.field.lerp_to_gamma(ink, if is_hovered { 0.3 } else { 0.18 }),
            );
            match self.value.and_then(widgets::color_of).filter(|_| token.is_some()) {
                Some(color) => {
                    _ = cell.painter().circle(
                        mark,
                        7.0,
                        widgets::paint(color),
                        (1.0, palette.weak.gamma_multiply(0.5)),
                    )
                }
                None => {
                    if token.is_some() { icon::TOKEN } else { icon::DATA }.paint(cell.painter(), mark, ink)
                }
            }
            widgets::text_in(
                cell.painter(),
                rect.with_min_x(rect.left() + theme::ROW).with_max_x(rect.right() - 2.0),
                token.unwrap_or(source),
                theme::body(),
                palette.text,
            );
        } else if self.has_button && (is_hovered || Popup::is_id_open(cell, popup)) {
            cell.painter().rect_filled(knob.shrink(2.0), theme::RADIUS, palette.field);
            icon::TOKEN.paint(
                cell.painter(),
                knob.center() - vec2(1.0, 0.0),
                if button.hovered() { palette.text } else { palette.weak },
            );
        }
        for (is_on, color) in [(self.is_overridden, palette.component), (self.is_animated, palette.guide)] {
            is_on.then(|| {
                cell.painter().circle(rect.left_top() + vec2(1.0, 1.0), 3.5, color, (1.0, palette.panel))
            });
        }
        if self.opens
            || is_hovered && cell.is_enabled() && cell.input(|input| input.pointer.secondary_clicked())
        {
            Popup::open_id(cell, popup);
            return cell.request_repaint();
        }
        let value = self.value.map(widgets::spell).unwrap_or_default();
        let button = button.on_hover_text(
            self.source
                .map_or("Use a token, or bind to the data".into(), |source| format!("{source}   {value}")),
        );
        let frame = egui::Frame::menu(cell.style()).inner_margin(vec2(0.0, 6.0));
        let popup = Popup::from_toggle_button_response(&button)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        popup.anchor(rect).frame(frame).align(RectAlign::BOTTOM_END).gap(theme::TIGHT).show(|ui| {
            ui.set_width(280.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            menu(ui);
        });
    }
}

/// An entry of the menu. Returns whether it was chosen.
pub fn item(ui: &mut Ui, icon: Icon, label: &str) -> bool {
    let is_chosen = ListRow::new(label).icon(icon).show(ui).clicked();
    is_chosen.then(|| ui.close()).is_some()
}

/// Names, each with its value. Returns the index of the one that was clicked.
pub fn value_list(
    ui: &mut Ui,
    title: &str,
    choices: &[(String, Value)],
    is_marked: impl Fn(usize) -> bool,
) -> Option<usize> {
    let (mut chosen, height) = (None, theme::ROW * (choices.len() as f32).min(6.5));
    let list = egui::ScrollArea::vertical().id_salt(title).max_height(height).min_scrolled_height(height);
    list.show_rows(ui, theme::ROW, choices.len(), |ui, range| {
        for (index, (name, value)) in range.clone().zip(&choices[range]) {
            let color = widgets::color_of(value);
            let detail: String = match value {
                Value::Array(_) => "list".into(),
                Value::Object(_) => String::new(),
                _ => widgets::spell(value).trim_start_matches("images/").chars().take(14).collect(),
            };
            let indent = if color.is_some() { 22.0 } else { 0.0 };
            let response =
                ListRow { detail: &detail, indent, is_selected: is_marked(index), ..ListRow::new(name) }
                    .show(ui);
            if let Some(color) = color {
                let centre = response.rect.left_center() + vec2(20.0, 0.0);
                ui.painter().circle(centre, 7.0, widgets::paint(color), (1.0, Palette::of(ui).hover));
            }
            chosen = chosen.or(response.clicked().then_some(index));
        }
    });
    chosen
}

/// A list with a field under it. Returns the name that was clicked, or else that was typed.
fn choose(
    ui: &mut Ui,
    title: &str,
    hint: &str,
    choices: &[(String, Value)],
    current: Option<&str>,
) -> Option<Result<String, String>> {
    widgets::subheading(ui, title);
    let chosen = value_list(ui, title, choices, |index| current == Some(&choices[index].0))
        .map(|index| Ok(choices[index].0.clone()));
    ui.add_space(theme::TIGHT);
    let typed = Entry::new("", hint)
        .show(&mut widgets::full_row(ui, hint))
        .committed
        .filter(|_| ui.input(|input| input.key_pressed(egui::Key::Enter)));
    ui.add_space(theme::TIGHT);
    chosen.or(typed.map(|typed| Err(typed.trim().to_owned()))).inspect(|_| ui.close())
}

/// The project's own, and then the rest of the widget kit's.
pub fn token_names(document: &Document) -> Vec<String> {
    let own = &document.project().manifest.tokens;
    own.keys().chain(kit::tokens().keys().filter(|name| !own.contains_key(*name))).cloned().collect()
}

/// The tokens that could stand for a value, and a field that makes it one. `set` gives the field a token or a plain value.
pub fn token_menu(
    ui: &mut Ui,
    document: &Document,
    value: &Value,
    source: Option<&str>,
    actions: &mut Actions,
    set: impl Fn(Value) -> Edit,
) {
    let (project, current) = (document.project(), source.and_then(|source| source.strip_prefix('$')));
    if current.is_some() && item(ui, icon::CROSS, "Detach from the token") {
        actions.push(set(value.clone()));
    }
    let tokens = Tokens::of(&project.manifest, document.engine.theme());
    let is_alike = |other: &Value| {
        widgets::is_alike(other, value) && Named::of(project, other) == Named::of(project, value)
    };
    let alike: Vec<_> = token_names(document)
        .into_iter()
        .filter_map(|name| Some((name.clone(), tokens.get(&name).ok().filter(is_alike)?)))
        .collect();
    match choose(ui, "Tokens", "Name a new token for this value", &alike, current) {
        Some(Ok(name)) => actions.push(set(format!("${name}").into())),
        Some(Err(name)) => {
            let token = format!("${name}");
            actions.push(Edit::AddToken { name, value: value.clone() }.and(set(token.into())));
        }
        None => {}
    }
}
