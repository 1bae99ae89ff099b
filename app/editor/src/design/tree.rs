//! The element tree, back to front.

use std::{
    collections::{BTreeSet, HashSet},
    sync::Arc,
};

use egui::{Key, Popup, Rect, Response, Sense, Ui, UiBuilder, vec2};
use quoin_edit::{Document, Edit, Outline, Row, Slot};
use quoin_formats::{Element, Visibility};

use super::catalog;
use crate::{
    action::{Action, Actions},
    command::{Command, Workspace},
    memo::Memo,
    theme::{self, Palette},
    tool::icon_of,
    widgets::{self, ListRow, Renaming, icon},
};

/// From a row's arrow to its label.
const ARROW: egui::Vec2 = vec2(31.0, 0.0);
const INDENT: f32 = 14.0;
/// How near the list's end a drag has to be to scroll it.
const SCROLL_ZONE: f32 = 20.0;

#[derive(Default)]
pub struct Tree {
    /// The elements whose children show, besides the root.
    expanded: HashSet<String>,
    /// Counts changes to that.
    folds: u64,
    filter: Option<String>,
    pub wants_search: bool,
    /// Positions in the outline.
    visible: Memo<(u64, u64, Option<String>), Arc<[usize]>>,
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
            ui.add_enabled_ui(document.tree().is_some(), |ui| {
                Popup::menu(&widgets::icon_button(ui, icon::PLUS, "Add an element", false))
                    .show(|ui| catalog::menu(ui, document, actions));
                if widgets::icon_button(ui, icon::SEARCH, &Command::Find.tooltip(ui), self.filter.is_some())
                    .clicked()
                {
                    self.wants_search = self.filter.take().is_none();
                }
            });
        });
        self.search(ui);
        let outline = document.outline();
        let is_new_selection = self.revealed != document.selection();
        if is_new_selection {
            self.revealed = document.selection().to_vec();
            let ancestors = self.revealed.iter().flat_map(|id| outline.lineage(id).skip(1));
            self.expanded.extend(ancestors.map(|row| row.id.clone()));
            self.folds += 1;
        }
        // A filter reads the elements' names, which are not among the rows.
        let revision = if self.filter.is_some() { document.revision() } else { outline.revision() };
        let mut visible = std::mem::take(&mut self.visible);
        let rows =
            visible.get((revision, self.folds, self.filter.clone()), || self.visible_rows(outline)).clone();
        self.visible = visible;
        let mut scroll = egui::ScrollArea::vertical().id_salt("elements").auto_shrink(false);
        let newest = self.revealed.last().filter(|_| is_new_selection);
        if let Some(top) = newest
            .and_then(|id| rows.binary_search(&outline.position(id)?).ok())
            .map(|at| at as f32 * theme::ROW)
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

    /// While there is a filter: the rows that match it, under those that hold them.
    fn visible_rows(&self, outline: &Outline) -> Arc<[usize]> {
        let (rows, words) = (outline.rows(), self.filter.as_deref().unwrap_or_default().trim());
        if words.is_empty() {
            let next = |index: &usize| {
                Some(if self.is_open(&rows[*index]) { index + 1 } else { rows[*index].end })
                    .filter(|next| *next < rows.len())
            };
            return std::iter::successors((!rows.is_empty()).then_some(0), next).collect();
        }
        let is_match = |row: &&Row| {
            outline.element(&row.id).is_some_and(|element| {
                widgets::matches(words, &format!("{} {}", element.name(), element.kind()))
            })
        };
        let around = rows
            .iter()
            .filter(is_match)
            .flat_map(|row| outline.lineage(&row.id))
            .filter_map(|row| outline.position(&row.id));
        around.collect::<BTreeSet<_>>().into_iter().collect()
    }

    fn search(&mut self, ui: &mut Ui) {
        let takes_focus = std::mem::take(&mut self.wants_search);
        let Some(words) =
            (if takes_focus { Some(self.filter.get_or_insert_default()) } else { self.filter.as_mut() })
        else {
            return;
        };
        let field = widgets::inset(ui, |ui| {
            widgets::live_text(ui, words, "Filter by name or type", Some(icon::SEARCH))
        });
        takes_focus.then(|| widgets::focus_and_select(ui, field.id, words));
        ui.add_space(theme::TIGHT);
        self.filter.take_if(|words| {
            field.lost_focus() && (words.is_empty() || ui.input(|input| input.key_pressed(Key::Escape)))
        });
    }

    fn row(&mut self, ui: &mut Ui, rows: &[usize], index: usize, document: &Document, actions: &mut Actions) {
        let (row, selection) = (&document.outline().rows()[rows[index]], document.selection());
        let Some((own, element)) = document.outline().element(&row.id).zip(document.resolved(&row.id)) else {
            return;
        };
        let (has_children, is_marked) = (
            row.end > rows[index] + 1,
            element.visibility != Visibility::Visible || document.aids().locked.contains(&row.id),
        );
        let top = if document.is_component() { icon::COMPONENT } else { icon::SCREEN };
        let icon = if row.depth == 0 { top } else { icon_of(if row.is_inner { element } else { own }) };
        let is_hovered = ui.rect_contains_pointer(Rect::from_min_size(
            ui.cursor().min,
            vec2(ui.available_width(), theme::ROW),
        ));
        let list_row = ListRow {
            indent: row.depth as f32 * INDENT,
            reserved: if is_marked || is_hovered { 40.0 } else { 0.0 },
            icon_color: (row.inherited.is_some() || row.depth == 0 && document.is_component())
                .then_some(Palette::of(ui).component),
            is_selected: selection.contains(&row.id),
            is_faded: document.placed(&row.id).is_some_and(|placed| !placed.shown),
            is_draggable: row.depth > 0 && !row.is_inner,
            ..ListRow::new(if row.is_inner { element } else { own }.name()).icon(icon)
        };
        // During a drag that began elsewhere a plain row is only a picture, which costs less than a control.
        let is_busy = ui.input(|input| {
            input.pointer.is_decidedly_dragging()
                && input.pointer.press_origin().is_some_and(|origin| !ui.clip_rect().contains(origin))
        });
        if is_busy && !(is_marked || row.is_inner || self.is_dragging || self.renaming.is_on(&row.id)) {
            let (_, rect) = ui.allocate_space(vec2(ui.available_width(), theme::ROW));
            list_row.paint(ui, rect, false);
            if row.depth > 0 && has_children {
                self.paint_arrow(ui, row, list_row.label_rect(rect).left_center() - ARROW);
            }
            return;
        }
        let response = ui.push_id(&row.id, |ui| list_row.show(ui)).inner;
        let label = list_row.label_rect(response.rect);
        if row.is_inner && !quoin_edit::overrides::of(document, &row.id).is_empty() {
            ui.painter().circle_filled(
                response.rect.left_center() + vec2(11.0, 0.0),
                2.5,
                Palette::of(ui).component,
            );
        }
        if row.depth > 0 && has_children {
            self.arrow(ui, row, Rect::from_center_size(label.left_center() - ARROW, vec2(16.0, theme::ROW)));
        }
        if !self.is_dragging && row.depth > 0 {
            switches(ui, element, &row.id, &response, document, actions);
        }
        if let Some(name) = self.renaming.show(ui, &row.id, &list_row, response.rect) {
            let name = Some(name).filter(|name| !name.is_empty() && *name != row.id);
            actions.push(document.target(std::slice::from_ref(&row.id)).set("name", name).named("Rename"));
        }

        // egui starts no drag if the pointer's first move already leaves the row.
        let starts_drag = list_row.is_draggable
            && !self.is_dragging
            && ui.input(|input| input.pointer.primary_down() && input.pointer.is_decidedly_dragging())
            && self.pressed.take_if(|id| *id == row.id).is_some();
        if response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_pressed()) {
            self.pressed = Some(row.id.clone());
        }
        let takes_selection = (starts_drag || response.secondary_clicked()) && !list_row.is_selected;
        if response.clicked() || takes_selection {
            actions.push(Action::Select(clicked_selection(ui, rows, index, document)));
        }
        if response.double_clicked() {
            self.renaming.start(&row.id);
        }
        self.is_dragging |= starts_drag;
        if self.is_dragging {
            let has_open_children = self.is_open(row) && has_children;
            drop_on(ui, &response, label, row, has_open_children, document, actions);
        }
        response.context_menu(|ui| context_menu(ui, document, actions));
    }

    fn paint_arrow(&self, ui: &Ui, row: &Row, center: egui::Pos2) {
        let arrow = if self.is_open(row) { icon::DOWN } else { icon::RIGHT };
        arrow.paint(ui.painter(), center, Palette::of(ui).weak);
    }

    fn arrow(&mut self, ui: &Ui, row: &Row, rect: Rect) {
        self.paint_arrow(ui, row, rect.center());
        if ui.interact(rect, egui::Id::unique("arrow").with(&row.id), Sense::CLICK).clicked() {
            self.folds += 1;
            (!self.expanded.remove(&row.id)).then(|| self.expanded.insert(row.id.clone()));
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

/// The eye and the lock show under the pointer, and while they are shut.
fn switches(
    ui: &mut Ui,
    element: &Element,
    id: &str,
    row: &Response,
    document: &Document,
    actions: &mut Actions,
) {
    let (is_shown, is_locked) =
        (element.visibility == Visibility::Visible, document.aids().locked.contains(id));
    let mut switch = |place: f32, is_shut: bool, icon, label: &str| {
        let rect = Rect::from_min_size(row.rect.right_top() - vec2(place, 0.0), vec2(theme::ROW, theme::ROW));
        let mut ui =
            ui.new_child(UiBuilder::new().scope_id(egui::Id::unique(id).with(place as u8)).max_rect(rect));
        (is_shut || row.contains_pointer()) && widgets::icon_button(&mut ui, icon, label, false).clicked()
    };
    let (padlock, verb) = if is_locked { (icon::LOCK, "Unlock") } else { (icon::LOCK_OPEN, "Lock") };
    actions.extend(switch(54.0, is_locked, padlock, verb).then(|| lock(vec![id.into()], !is_locked)));
    let (eye, verb) = if is_shown { (icon::EYE, "Hide") } else { (icon::EYE_SHUT, "Show") };
    if switch(32.0, !is_shown, eye, verb) {
        actions.push(show_or_hide(document.target(&[id.into()]), !is_shown));
    }
}

pub fn show_or_hide(target: quoin_edit::Target, shows: bool) -> Edit {
    if shows {
        target.set("visibility", "visible").named("Show")
    } else {
        target.set("visibility", "hidden").named("Hide")
    }
}

/// Shift takes the rows up to the clicked one, and Ctrl adds or removes it.
fn clicked_selection(ui: &Ui, rows: &[usize], index: usize, document: &Document) -> Vec<String> {
    let (outline, selection, modifiers) =
        (document.outline(), document.selection(), ui.input(|input| input.modifiers));
    let id = |row: &usize| outline.rows()[*row].id.clone();
    match selection.first().and_then(|first| rows.binary_search(&outline.position(first)?).ok()) {
        Some(first) if modifiers.shift && first <= index => rows[first..=index].iter().map(id).collect(),
        Some(first) if modifiers.shift => rows[index..=first].iter().rev().map(id).collect(),
        _ if modifiers.command => toggled(selection, &id(&rows[index])),
        _ => vec![id(&rows[index])],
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
    if pointer.y == rect.bottom()
        || row.is_inner
        || document.selection().iter().any(|id| outline.is_within(&row.id, id))
    {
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
        actions.push(Edit::Move {
            target: document.selected_target(),
            slot: Slot { parent, index },
            by: [0.0; 2],
        });
    }
}

pub fn lock(ids: Vec<String>, locks: bool) -> Action {
    Action::aid(move |aids| {
        ids.into_iter()
            .for_each(|id| _ = if locks { aids.locked.insert(id) } else { aids.locked.remove(&id) })
    })
}

pub fn context_menu(ui: &mut Ui, document: &Document, actions: &mut Actions) {
    use Command::*;
    widgets::style_menu(ui);
    ui.menu_button("Add", |ui| catalog::menu(ui, document, actions));
    let of_component: &[_] = if Detach.is_available(document, Workspace::Design) {
        &[EditComponent, ResetOverrides, Detach]
    } else {
        &[MakeComponent]
    };
    for group in [
        &[Cut, Copy, Paste, Duplicate, Rename, Delete],
        &[Group, Ungroup, Stack, ToFront, ToBack][..],
        of_component,
        &[Hide, Lock],
    ] {
        ui.separator();
        group.iter().for_each(|command| command.menu_item(ui, document, Workspace::Design, false, actions));
    }
}
