//! The element tree, back to front.

use std::collections::HashSet;

use egui::{Key, Popup, Rect, Response, Sense, Ui, UiBuilder, vec2};
use quoin_formats::Visibility;

use super::tool::{Tool, icon_of};
use crate::editor::{
    action::{Action, Actions},
    command::{Command, Workspace},
    document::Document,
    edit::{self, Edit, tree::Slot},
    outline::{Outline, Row},
    theme::{self, Palette},
    widgets::{self, ListRow, Renaming, icon},
};

const INDENT: f32 = 14.0;
/// How near the list's end a drag has to be to scroll it.
const SCROLL_ZONE: f32 = 20.0;

#[derive(Default)]
pub struct Tree {
    /// The elements whose children show, besides the root.
    expanded: HashSet<String>,
    renaming: Renaming,
    /// The selection that was last brought into view.
    revealed: Vec<String>,
    /// The row that the button went down on, until that becomes a drag.
    pressed: Option<String>,
    is_dragging: bool,
    scrolled: Option<egui::Rangef>,
}

impl Tree {
    pub fn rename(&mut self, id: &str) {
        self.renaming.start(id);
        self.revealed.clear();
    }

    pub fn show(&mut self, ui: &mut Ui, document: &Document, actions: &mut Actions) {
        widgets::heading(ui, "Elements", |ui| {
            ui.add_enabled_ui(document.screen().is_some(), |ui| {
                Popup::menu(&widgets::icon_button(ui, icon::PLUS, "Add an element", false))
                    .show(|ui| add_menu(ui, document, actions));
            });
        });
        let outline = document.outline();
        let is_new_selection = self.revealed != document.selection();
        if is_new_selection {
            self.revealed = document.selection().to_vec();
            let ancestors = self.revealed.iter().flat_map(|id| outline.lineage(id).skip(1));
            self.expanded.extend(ancestors.map(|row| row.id.clone()));
        }
        let rows = self.visible_rows(outline);
        let mut scroll = egui::ScrollArea::vertical().id_salt("elements").auto_shrink(false);
        let newest = self.revealed.last().filter(|_| is_new_selection);
        if let Some(top) =
            newest.and_then(|id| rows.iter().position(|row| row.id == *id)).map(|at| at as f32 * theme::ROW)
        {
            let shown = self.scrolled.unwrap_or(egui::Rangef::new(0.0, ui.available_height()));
            if top < shown.min || top + theme::ROW > shown.max {
                scroll = scroll.vertical_scroll_offset((top - shown.span() / 2.0).max(0.0));
            }
        }
        self.is_dragging &= !ui.input(|input| input.key_pressed(Key::Escape));
        let output = scroll.show_rows(ui, theme::ROW, rows.len(), |ui, range| {
            range.for_each(|index| self.row(ui, &rows, index, document, actions));
            self.scroll_while_dragging(ui);
        });
        self.scrolled = Some(
            (output.state.clamped_offset().y..=output.state.clamped_offset().y + output.inner_rect.height())
                .into(),
        );
        if !ui.input(|input| input.pointer.primary_down()) {
            self.pressed = None;
            // What was dropped may now be inside something that is folded.
            std::mem::take(&mut self.is_dragging).then(|| self.revealed.clear());
        }
    }

    fn is_open(&self, row: &Row) -> bool {
        row.depth == 0 || self.expanded.contains(&row.id)
    }

    fn visible_rows<'a>(&self, outline: &'a Outline) -> Vec<&'a Row> {
        let rows = outline.rows();
        let next = |index: &usize| {
            Some(if self.is_open(&rows[*index]) { index + 1 } else { rows[*index].end })
                .filter(|next| *next < rows.len())
        };
        std::iter::successors((!rows.is_empty()).then_some(0), next).map(|index| &rows[index]).collect()
    }

    fn row(&mut self, ui: &mut Ui, rows: &[&Row], index: usize, document: &Document, actions: &mut Actions) {
        let (row, selection) = (rows[index], document.selection());
        let Some(element) = document.outline().element(&row.id) else { return };
        let list_row = ListRow {
            indent: row.depth as f32 * INDENT,
            reserved: 16.0,
            is_selected: selection.contains(&row.id),
            is_faded: document.placed(&row.id).is_some_and(|placed| !placed.shown),
            is_draggable: row.depth > 0,
            ..ListRow::new(element.name()).icon(if row.depth == 0 { icon::SCREEN } else { icon_of(element) })
        };
        let response = ui.push_id(&row.id, |ui| list_row.show(ui)).inner;
        let label = list_row.label_rect(response.rect);
        if row.depth > 0 && !element.children.is_empty() {
            self.arrow(
                ui,
                row,
                Rect::from_center_size(label.left_center() - vec2(31.0, 0.0), vec2(16.0, theme::ROW)),
            );
        }
        if !self.is_dragging && (response.contains_pointer() || element.visibility != Visibility::Visible) {
            eye(ui, &row.id, element.visibility, response.rect, actions);
        }
        if let Some(name) = self.renaming.show(ui, &row.id, &list_row, response.rect) {
            let name = Some(name).filter(|name| !name.is_empty() && *name != row.id);
            actions.push(Edit::elements("Rename", std::slice::from_ref(&row.id), move |element| {
                element.name.clone_from(&name)
            }));
        }

        // egui starts no drag if the pointer's first move already leaves the row.
        let starts_drag = row.depth > 0
            && !self.is_dragging
            && ui.input(|input| input.pointer.primary_down() && input.pointer.is_decidedly_dragging())
            && self.pressed.take_if(|id| *id == row.id).is_some();
        if response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_pressed()) {
            self.pressed = Some(row.id.clone());
        }
        let takes_selection = (starts_drag || response.secondary_clicked()) && !list_row.is_selected;
        if response.clicked() || takes_selection {
            actions.push(Action::Select(clicked_selection(ui, rows, index, selection)));
        }
        if response.double_clicked() {
            self.renaming.start(&row.id);
        }
        self.is_dragging |= starts_drag;
        if self.is_dragging {
            let has_open_children = self.is_open(row) && !element.children.is_empty();
            drop_on(ui, &response, label, row, has_open_children, document, actions);
        }
        response.context_menu(|ui| context_menu(ui, document, actions));
    }

    fn arrow(&mut self, ui: &Ui, row: &Row, rect: Rect) {
        let arrow = if self.is_open(row) { icon::DOWN } else { icon::RIGHT };
        arrow.paint(ui.painter(), rect.center(), Palette::of(ui).weak);
        if ui.interact(rect, egui::Id::unique("arrow").with(&row.id), Sense::CLICK).clicked()
            && !self.expanded.remove(&row.id)
        {
            self.expanded.insert(row.id.clone());
        }
    }

    fn scroll_while_dragging(&self, ui: &Ui) {
        let Some(pointer) = ui.pointer_latest_pos().filter(|_| self.is_dragging) else { return };
        let calm = ui.clip_rect().y_range().shrink(SCROLL_ZONE);
        let speed = (calm.clamp(pointer.y) - pointer.y).clamp(-SCROLL_ZONE, SCROLL_ZONE);
        if speed != 0.0 {
            ui.scroll_with_delta(vec2(0.0, speed / 2.0));
            ui.request_repaint();
        }
    }
}

fn eye(ui: &mut Ui, id: &String, visibility: Visibility, row: Rect, actions: &mut Actions) {
    let (eye, label, next) = match visibility {
        Visibility::Visible => (icon::EYE, "Hide", Visibility::Hidden),
        _ => (icon::EYE_SHUT, "Show", Visibility::Visible),
    };
    let rect = row.with_min_x(row.right() - theme::ROW - 6.0);
    let mut ui = ui.new_child(UiBuilder::new().scope_id(egui::Id::unique("eye").with(id)).max_rect(rect));
    if widgets::icon_button(&mut ui, eye, label, false).clicked() {
        actions
            .push(Edit::elements(label, std::slice::from_ref(id), move |element| element.visibility = next));
    }
}

/// Shift takes the rows up to the clicked one, and Ctrl adds or removes it.
fn clicked_selection(ui: &Ui, rows: &[&Row], index: usize, selection: &[String]) -> Vec<String> {
    let (id, modifiers) = (&rows[index].id, ui.input(|input| input.modifiers));
    match selection.first().and_then(|first| rows.iter().position(|row| row.id == *first)) {
        Some(first) if modifiers.shift && first <= index => {
            rows[first..=index].iter().map(|row| row.id.clone()).collect()
        }
        Some(first) if modifiers.shift => {
            rows[index..=first].iter().rev().map(|row| row.id.clone()).collect()
        }
        _ if modifiers.command => toggled(selection, id),
        _ => vec![id.clone()],
    }
}

pub fn toggled(selection: &[String], id: &String) -> Vec<String> {
    let added = (!selection.contains(id)).then_some(id);
    selection.iter().filter(|other| *other != id).chain(added).cloned().collect()
}

/// Near a row's top or bottom, a drop goes beside it, and in its middle, into it.
fn drop_on(
    ui: &Ui,
    response: &Response,
    label: Rect,
    row: &Row,
    has_open_children: bool,
    document: &Document,
    actions: &mut Actions,
) {
    let (outline, rect) = (document.outline(), response.rect);
    let Some(pointer) =
        ui.pointer_latest_pos().filter(|pointer| rect.intersect(ui.clip_rect()).contains(*pointer))
    else {
        return;
    };
    if pointer.y == rect.bottom() || document.selection().iter().any(|id| outline.is_within(&row.id, id)) {
        return;
    }
    let (stroke, share) = ((2.0, Palette::of(ui).accent), (pointer.y - rect.top()) / rect.height());
    let line = |indent: f32, y: f32| {
        ui.painter().hline(label.left() - 24.0 + indent..=rect.right() - 6.0, y, stroke)
    };
    let (parent, index) = match outline.parent(&row.id) {
        Some(parent) if share < 0.3 => {
            line(0.0, rect.top());
            (parent.id.clone(), row.index)
        }
        _ if share > 0.7 && has_open_children => {
            line(INDENT, rect.bottom());
            (row.id.clone(), 0)
        }
        Some(parent) if share > 0.7 => {
            line(0.0, rect.bottom());
            (parent.id.clone(), row.index + 1)
        }
        _ => {
            ui.painter().rect_stroke(
                rect.shrink2(vec2(6.0, 0.0)),
                theme::RADIUS,
                stroke,
                egui::StrokeKind::Inside,
            );
            (row.id.clone(), outline.element(&row.id).map_or(0, |element| element.children.len()))
        }
    };
    if ui.input(|input| input.pointer.primary_released()) {
        actions.push(edit::tree::relocate(document.selection(), Slot { parent, index }));
    }
}

pub fn context_menu(ui: &mut Ui, document: &Document, actions: &mut Actions) {
    widgets::style_menu(ui);
    ui.menu_button("Add", |ui| add_menu(ui, document, actions));
    for group in [
        &[Command::Duplicate, Command::Rename, Command::Delete][..],
        &[Command::BringForward, Command::SendBackward],
    ] {
        ui.separator();
        group.iter().for_each(|command| command.menu_item(ui, document, Workspace::Design, actions));
    }
}

/// Adds into the selected box, or else after the selected element.
fn add_menu(ui: &mut Ui, document: &Document, actions: &mut Actions) {
    widgets::style_menu(ui);
    let outline = document.outline();
    let Some(selected) = document.selected().or(outline.root()) else { return };
    let slot = match outline.parent(&selected.id).zip(outline.row(&selected.id)) {
        Some((parent, row)) if selected.kind() != "box" => {
            Slot { parent: parent.id.clone(), index: row.index + 1 }
        }
        _ => Slot { parent: selected.id.clone(), index: selected.children.len() },
    };
    for tool in &Tool::ALL[1..] {
        if ui.button(tool.name()).clicked() {
            actions.push(edit::tree::add(slot.clone(), tool.element(document.project())));
        }
    }
}
