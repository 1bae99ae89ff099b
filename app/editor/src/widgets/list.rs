//! Rows of lists and trees.

use egui::{Color32, Rect, Response, Role, Sense, Ui, UiBuilder, WidgetInfo, vec2};

use super::{Entry, Icon, control, text_in};
use crate::theme::{self, Palette};

#[derive(Default)]
pub struct ListRow<'a> {
    pub label: &'a str,
    pub icon: Option<Icon>,
    pub icon_color: Option<Color32>,
    /// Quiet words at the right.
    pub detail: &'a str,
    pub indent: f32,
    /// Room at the right for what the caller draws there.
    pub reserved: f32,
    pub is_selected: bool,
    pub is_faded: bool,
    pub is_draggable: bool,
}

impl<'a> ListRow<'a> {
    pub fn new(label: &'a str) -> Self {
        Self { label, ..Self::default() }
    }

    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Where the label goes in a row.
    pub fn label_rect(&self, row: Rect) -> Rect {
        let left = row.left() + theme::MARGIN + self.indent + if self.icon.is_some() { 24.0 } else { 0.0 };
        row.with_min_x(left).with_max_x(row.right() - theme::MARGIN - self.reserved)
    }

    pub fn show(&self, ui: &mut Ui) -> Response {
        let response = control(ui, if self.is_draggable { Sense::CLICK | Sense::DRAG } else { Sense::CLICK });
        self.paint(ui, response.rect, response.contains_pointer());
        let name = || format!("{}  {}", self.label, self.detail).trim_end().to_owned();
        response.widget_info(|| WidgetInfo::selected(Role::ListItem, true, self.is_selected, name()));
        response
    }

    pub fn paint(&self, ui: &Ui, rect: Rect, is_hovered: bool) {
        let (palette, painter, mut label) = (Palette::of(ui), ui.painter(), self.label_rect(rect));
        if self.is_selected || is_hovered {
            let fill = if self.is_selected { palette.selected } else { palette.field };
            painter.rect_filled(rect.shrink2(vec2(theme::TIGHT + 2.0, 0.0)), theme::RADIUS, fill);
        }
        let fade = |color: Color32| color.gamma_multiply(if self.is_faded { 0.45 } else { 1.0 });
        if let Some(icon) = self.icon {
            let ink = self.icon_color.unwrap_or(if self.is_selected { palette.text } else { palette.weak });
            icon.paint(painter, label.left_center() - vec2(16.0, 0.0), fade(ink));
        }
        if !self.detail.is_empty() {
            let detail = painter.text(
                label.right_center(),
                egui::Align2::RIGHT_CENTER,
                self.detail,
                theme::small(),
                palette.weak,
            );
            label.max.x = detail.left() - theme::GAP;
        }
        text_in(painter, label, self.label, theme::body(), fade(palette.text));
    }
}

/// A row that names those after it.
pub fn subheading(ui: &mut Ui, title: &str) {
    let rect = control(ui, Sense::hover()).rect.shrink2(vec2(theme::MARGIN, 0.0));
    text_in(ui.painter(), rect.translate(vec2(0.0, 3.0)), title, theme::small(), Palette::of(ui).weak);
}

/// A row that shows a part of a whole, in figures and as a bar.
pub fn share_row(ui: &mut Ui, row: ListRow<'_>, [part, whole]: [usize; 2], color: Color32) -> Response {
    const BAR: f32 = 40.0;
    let response =
        ListRow { detail: &format!("{part} / {whole}"), reserved: BAR + theme::GAP, ..row }.show(ui);
    let bar =
        Rect::from_min_size(response.rect.right_center() - vec2(theme::MARGIN + BAR, 2.0), vec2(BAR, 4.0));
    super::meter(ui.painter(), bar, part as f32 / whole.max(1) as f32, color);
    response
}

/// Which row of a list is being renamed in place.
#[derive(Default)]
pub struct Renaming {
    key: Option<String>,
    is_new: bool,
}

impl Renaming {
    pub fn start(&mut self, key: &str) {
        *self = Self { key: Some(key.to_owned()), is_new: true };
    }

    pub fn is_on(&self, key: &str) -> bool {
        self.key.as_deref() == Some(key)
    }

    pub fn is_starting(&self, key: &str) -> bool {
        self.is_new && self.is_on(key)
    }

    /// Covers the row's label with a field if it is the one, and gives the new name.
    pub fn show(&mut self, ui: &mut Ui, key: &str, row: &ListRow<'_>, rect: Rect) -> Option<String> {
        let field = rect.with_min_x(row.label_rect(rect).left() - 7.0).with_max_x(rect.right() - 6.0);
        self.cover(ui, key, row.label, field)
    }

    /// The same over any rectangle.
    pub fn cover(&mut self, ui: &mut Ui, key: &str, name: &str, field: Rect) -> Option<String> {
        self.key.as_ref().filter(|renamed| *renamed == key)?;
        let mut ui =
            ui.new_child(UiBuilder::new().scope_id(egui::Id::unique("renaming").with(key)).max_rect(field));
        let entry =
            Entry { takes_focus: std::mem::take(&mut self.is_new), name: "New name", ..Entry::new(name, "") }
                .show(&mut ui);
        self.key.take_if(|_| !ui.memory(|memory| memory.has_focus(entry.response.id)));
        entry.committed.map(|name| name.trim().to_owned())
    }
}
