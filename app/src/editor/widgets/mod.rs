//! The controls that panels are built from. Each fills the width that it is given, takes a value,
//! and returns the new one if the user changed it.

mod arithmetic;
mod chips;
mod color;
mod entry;
pub mod icon;
mod list;
mod pan_zoom;
mod picker;
mod slider;
mod specimens;

use egui::{
    Align, Align2, Color32, FontId, Layout, Painter, Rect, Response, Role, Sense, Ui, UiBuilder, WidgetInfo,
    vec2,
};

pub use self::{
    chips::{Chip, chips},
    color::color,
    entry::{Entry, Number, focus_and_select, live_text, number_text},
    icon::Icon,
    list::{ListRow, Renaming, share_row, subheading},
    pan_zoom::{PanZoom, checkerboard, page_image, page_texture},
    picker::{Picker, dropdown, matches},
    slider::slider,
    specimens::{Specimens, can_spell, sample_for},
};
use super::theme::{self, Palette};

const LABEL_WIDTH: f32 = 68.0;

pub fn panel(ui: &mut Ui, panel: egui::Panel, contents: impl FnOnce(&mut Ui)) {
    panel.frame(egui::Frame::NONE.fill(Palette::of(ui).panel)).show(ui, |ui| {
        ui.take_available_space();
        contents(ui);
    });
}

/// A title, with buttons at its right.
pub fn heading(ui: &mut Ui, title: &str, buttons: impl FnOnce(&mut Ui)) {
    let (rect, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), theme::BAR - theme::TIGHT), Sense::hover());
    let inner = rect.with_min_x(rect.left() + theme::MARGIN).with_max_x(rect.right() - theme::GAP);
    let mut right = ui.new_child(
        UiBuilder::new().id_salt(title).max_rect(inner).layout(Layout::right_to_left(Align::Center)),
    );
    right.spacing_mut().item_spacing.x = 0.0;
    buttons(&mut right);
    let room = inner.with_max_x(right.min_rect().left());
    text_in(ui.painter(), room, title, theme::strong(12.5), Palette::of(ui).text);
}

/// Quiet words at the right of a heading.
pub fn aside(ui: &mut Ui, text: &str) {
    ui.add_space(theme::TIGHT);
    ui.weak(text);
}

/// A line across the panel.
pub fn rule(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 1.0), Sense::hover());
    ui.painter().rect_filled(rect, 0, Palette::of(ui).line);
}

/// Indents by the panel's margin.
pub fn inset<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    egui::Frame::NONE.inner_margin(vec2(theme::MARGIN, 0.0)).show(ui, contents).inner
}

/// A part of a panel of properties. `contents` returns whether it has rows, which get a margin below.
pub fn rows(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> bool) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let has_rows = ui.push_id(name, |ui| {
        ui.spacing_mut().item_spacing.y = theme::TIGHT;
        contents(ui)
    });
    ui.add_space(if has_rows.inner { theme::MARGIN } else { 0.0 });
}

/// A value that is only read.
pub fn fact(ui: &mut Ui, label: &str, value: &str) {
    let [cell] = row(ui, label);
    text_in(cell.painter(), cell.max_rect(), value, theme::body(), Palette::of(ui).text);
}

/// Quiet words across the panel.
pub fn note(ui: &mut Ui, text: impl Into<String>) {
    inset(ui, |ui| ui.weak(text.into()));
}

/// A property's label, and `N` cells of equal width that line up with those of other rows.
pub fn row<const N: usize>(ui: &mut Ui, label: &str) -> [Ui; N] {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW), Sense::hover());
    let rect = rect.shrink2(vec2(theme::MARGIN, 0.0));
    let (name, cells) = rect.split_left_right_at_x(rect.left() + LABEL_WIDTH);
    text_in(ui.painter(), name, label, theme::body(), Palette::of(ui).weak);
    let step = (cells.width() + theme::TIGHT) / N as f32;
    std::array::from_fn(|index| {
        let [left, next] = [index, index + 1].map(|index| (cells.left() + step * index as f32).round());
        let cell = Rect::from_x_y_ranges(left..=next - theme::TIGHT, cells.y_range());
        let cell = ui.new_child(UiBuilder::new().id_salt((response.id, index)).max_rect(cell));
        if index == 0 {
            // A number with no label of its own is scrubbed by the row's.
            ui.data_mut(|data| data.insert_temp(cell.scope_id(), name));
        }
        cell
    })
}

/// Cuts `width` off the right of a cell.
pub fn split(cell: &mut Ui, width: f32) -> (Ui, Ui) {
    let (left, right) = cell.max_rect().split_left_right_at_x(cell.max_rect().right() - width);
    let mut part = |name, rect| cell.new_child(UiBuilder::new().id_salt(name).max_rect(rect));
    (part("left", left.with_max_x(left.right() - theme::TIGHT)), part("right", right))
}

/// One line from the left of `rect`, cut short if it is too long. Returns its width.
pub fn text_in(painter: &Painter, rect: Rect, text: &str, font: FontId, color: Color32) -> f32 {
    let mut job = egui::text::LayoutJob::simple_singleline(text.to_owned(), font, color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width().max(0.0));
    let galley = painter.layout_job(job);
    let size = galley.size();
    painter.galley(rect.left_center() - vec2(0.0, size.y / 2.0), galley, color);
    size.x
}

/// Takes a row's height and the whole width.
fn control(ui: &mut Ui, sense: Sense) -> Response {
    ui.allocate_response(vec2(ui.available_width(), theme::ROW), sense)
}

fn paint_plate(ui: &Ui, rect: Rect, is_hovered: bool, has_focus: bool) {
    let palette = Palette::of(ui);
    let edge = if has_focus {
        palette.accent
    } else if is_hovered {
        palette.hover
    } else {
        palette.field
    };
    ui.painter().rect(rect, theme::RADIUS, palette.field, (1.0, edge), egui::StrokeKind::Inside);
}

pub fn icon_button(ui: &mut Ui, icon: Icon, tooltip: &str, is_on: bool) -> Response {
    let response = ui.allocate_response(vec2(theme::ROW, theme::ROW), Sense::CLICK);
    let palette = Palette::of(ui);
    let (fill, ink) = match (is_on, response.hovered()) {
        (true, _) => (palette.accent, Color32::WHITE),
        (false, true) => (palette.hover, palette.text),
        (false, false) => (Color32::TRANSPARENT, palette.weak),
    };
    ui.painter().rect_filled(response.rect, theme::RADIUS, fill);
    icon.paint(ui.painter(), response.rect.center(), ink);
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_on, tooltip));
    response.on_hover_text(tooltip)
}

pub fn primary_button(ui: &mut Ui, label: &str) -> Response {
    let text = egui::RichText::new(label).font(theme::strong(12.5)).color(Color32::WHITE);
    let response =
        ui.add(egui::Button::new(text).fill(Palette::of(ui).accent).min_size(vec2(72.0, theme::ROW)));
    if response.hovered() {
        ui.painter().rect_filled(response.rect, theme::RADIUS, Color32::from_white_alpha(20));
    }
    response
}

pub fn wide_button(ui: &mut Ui, label: &str) -> Response {
    ui.add_sized(vec2(ui.available_width(), theme::ROW), egui::Button::new(label).truncate())
}

/// What a segment shows.
#[derive(Clone, Copy)]
pub enum Face {
    Text(&'static str),
    /// With its tooltip.
    Icon(Icon, &'static str),
}

/// A few choices side by side.
pub fn segments<T: Clone + PartialEq>(ui: &mut Ui, current: Option<&T>, choices: &[(T, Face)]) -> Option<T> {
    let (whole, palette) = (control(ui, Sense::hover()), Palette::of(ui));
    ui.painter().rect_filled(whole.rect, theme::RADIUS, palette.field);
    let size = vec2(whole.rect.width() / choices.len() as f32, whole.rect.height());
    let mut chosen = None;
    for (index, (value, face)) in choices.iter().enumerate() {
        let rect = Rect::from_min_size(whole.rect.min + vec2(size.x * index as f32, 0.0), size);
        let (response, is_current) =
            (ui.interact(rect, whole.id.with(index), Sense::CLICK), current == Some(value));
        if is_current {
            ui.painter().rect_filled(rect.shrink(2.0), theme::RADIUS - 1, palette.selected);
        }
        let ink = if is_current || response.hovered() { palette.text } else { palette.weak };
        let (Face::Text(label) | Face::Icon(_, label)) = *face;
        response.widget_info(|| WidgetInfo::selected(Role::RadioButton, ui.is_enabled(), is_current, label));
        chosen = chosen.or((response.clicked() && !is_current).then(|| value.clone()));
        match face {
            Face::Text(_) => {
                _ = ui.painter().text(rect.center(), Align2::CENTER_CENTER, label, theme::body(), ink)
            }
            Face::Icon(icon, _) => {
                icon.paint(ui.painter(), rect.center(), ink);
                response.on_hover_text(label);
            }
        }
    }
    chosen
}

pub fn check(ui: &mut Ui, label: &str, is_on: bool) -> Option<bool> {
    let (response, palette) = (control(ui, Sense::CLICK), Palette::of(ui));
    let mark = Rect::from_center_size(response.rect.left_center() + vec2(8.0, 0.0), vec2(16.0, 16.0));
    let fill = if is_on {
        palette.accent
    } else if response.hovered() {
        palette.hover
    } else {
        palette.field
    };
    let edge = if is_on { fill } else { palette.weak.gamma_multiply(0.4) };
    ui.painter().rect(mark, 4, fill, (1.0, edge), egui::StrokeKind::Inside);
    if is_on {
        icon::CHECK.paint(ui.painter(), mark.center(), Color32::WHITE);
    }
    text_in(ui.painter(), response.rect.with_min_x(mark.right() + 6.0), label, theme::body(), palette.text);
    response.widget_info(|| WidgetInfo::selected(Role::CheckBox, ui.is_enabled(), is_on, label));
    response.clicked().then_some(!is_on)
}

/// The whole of a texture, in its own colours.
pub fn picture(painter: &Painter, texture: egui::TextureId, rect: Rect) {
    painter.image(texture, rect, Rect::from_min_size(egui::Pos2::ZERO, vec2(1.0, 1.0)), Color32::WHITE);
}

/// A thin bar, filled from 0 to 1.
pub fn meter(painter: &Painter, rect: Rect, share: f32, color: Color32) {
    painter.rect_filled(rect, 2, Palette::of(painter.ctx()).hover);
    painter.rect_filled(rect.with_max_x(rect.left() + rect.width() * share), 2, color);
}

pub fn progress(ui: &mut Ui, progress: &quoin_bake::Progress) {
    let (rect, _) = ui.allocate_exact_size(vec2(140.0, theme::TIGHT), Sense::hover());
    meter(ui.painter(), rect, progress.fraction(), Palette::of(ui).accent);
    ui.request_repaint_after_secs(0.05);
}

pub fn style_menu(ui: &mut Ui) {
    ui.set_min_width(200.0);
    let spacing = ui.spacing_mut();
    (spacing.item_spacing, spacing.button_padding) = (vec2(theme::GAP, 0.0), vec2(theme::GAP, theme::TIGHT));
}

/// Says, in the middle of an empty place, what would fill it.
pub fn empty_state(ui: &mut Ui, title: &str, help: &str, button: impl FnOnce(&mut Ui)) {
    let room = ui.available_rect_before_wrap();
    let rect =
        Rect::from_center_size(room.center(), vec2((room.width() - 2.0 * theme::MARGIN).min(380.0), 110.0));
    let mut ui =
        ui.new_child(UiBuilder::new().id_salt(title).max_rect(rect).layout(Layout::top_down(Align::Center)));
    ui.spacing_mut().item_spacing.y = theme::GAP;
    ui.heading(title);
    ui.weak(help);
    button(&mut ui);
}

/// A label, perhaps after a colour, and a value at the right.
pub fn figure(ui: &mut Ui, key: Option<Color32>, label: &str, value: impl ToString) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW), Sense::hover());
    let (palette, mut rect) = (Palette::of(ui), rect.shrink2(vec2(theme::MARGIN, 0.0)));
    if let Some(color) = key {
        ui.painter().rect_filled(
            Rect::from_center_size(rect.left_center() + vec2(5.0, 0.0), vec2(10.0, 10.0)),
            2,
            color,
        );
        rect.min.x += 18.0;
    }
    let value =
        ui.painter().text(rect.right_center(), Align2::RIGHT_CENTER, value, theme::body(), palette.text);
    text_in(ui.painter(), rect.with_max_x(value.left() - theme::GAP), label, theme::body(), palette.weak);
    response
}

/// A colour and what it stands for, in a row that runs from the right.
pub fn swatch(ui: &mut Ui, color: Color32, meaning: String) {
    ui.label(meaning);
    ui.add_space(theme::TIGHT);
    let (rect, _) = ui.allocate_exact_size(vec2(10.0, 10.0), Sense::hover());
    ui.painter().rect_filled(rect, 2, color);
    ui.add_space(theme::MARGIN);
}
