//! The ruler, and a lane of keys for each track.

use egui::{Align2, CursorIcon, Pos2, Rangef, Rect, Response, Sense, Shape, StrokeKind, Ui, pos2, vec2};
use quoin_edit::{
    Document, Edit, Playhead,
    animations::{self, length},
    keys::{self, KeyId, Keys},
};
use quoin_formats::{Animation, Easing, Track, internal::Property};

use super::{Open, Timeline, seek, selection::Hold};
use crate::{
    action::{Action, Actions},
    command::Command,
    design::viewport::round_step,
    theme::{self, Palette},
    widgets::{self, ListRow, number_text},
};

const NAMES_WIDTH: f32 = 168.0;
const RULER: f32 = 24.0;
/// From the outermost selected keys to the handles that stretch them.
const BESIDE: f32 = 12.0;

/// Between seconds and points of the window.
#[derive(Clone, Copy)]
pub struct Scale {
    across: Rangef,
    span: f32,
}

impl Scale {
    fn x(self, seconds: f32) -> f32 {
        egui::remap(seconds, 0.0..=self.span, self.across)
    }

    /// The seconds that some points stand for, to the hundredth.
    pub fn length(self, points: f32) -> f32 {
        (points / self.across.span().max(1.0) * self.span * 100.0).round() / 100.0
    }

    /// The time at a place, or that of a key beside it.
    fn seconds(self, x: f32, animation: &Animation) -> f32 {
        let near = keys::all(animation).map(|(_, key)| key.at).find(|at| (self.x(*at) - x).abs() < 4.0);
        near.unwrap_or(self.length(x - self.across.min).max(0.0))
    }
}

/// Whether the button went down on it in this frame.
fn was_pressed(response: &Response) -> bool {
    (response.is_pointer_button_down_on() || response.clicked())
        && response.ctx.input(|input| input.pointer.primary_pressed())
}

fn extends(ui: &Ui) -> bool {
    ui.input(|input| input.modifiers.shift || input.modifiers.command)
}

impl Timeline {
    pub(super) fn lanes(&mut self, ui: &mut Ui, open: Open<'_>, actions: &mut Actions) {
        let Open { document, playhead, animation } = open;
        // The scale stays while it still suits, so that keys stay where they were put.
        let needed = length(animation).max(playhead.seconds);
        let suits = (self.span / 3.0..self.span).contains(&needed);
        if !suits && !ui.input(|input| input.pointer.any_down()) || self.span == 0.0 {
            self.span = (needed * 1.25 * 2.0).ceil().max(2.0) / 2.0;
        }
        let (whole, palette) = (ui.available_rect_before_wrap(), Palette::of(ui));
        let lanes = whole.with_min_x(whole.left() + NAMES_WIDTH);
        let scale = Scale { across: lanes.x_range().shrink(BESIDE + 8.0), span: self.span };
        ui.painter().rect_filled(lanes, 0, palette.canvas);
        self.ruler(ui, lanes, scale, open, actions);
        ui.add_space(RULER);

        egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            let top = ui.cursor().top();
            let row_y = |index: usize| top + (index as f32 + 0.5) * theme::ROW;
            self.background(ui, lanes.with_min_y(lanes.top() + RULER), scale, open, actions);
            for (index, track) in animation.tracks.iter().enumerate() {
                if !ui.clip_rect().y_range().expand(theme::ROW).contains(row_y(index)) {
                    ui.add_space(theme::ROW);
                    continue;
                }
                self.name(ui, open, index, actions);
                self.curves(ui, track, scale, row_y(index));
                self.keys(ui, open, index, scale, row_y(index), actions);
            }
            let places = || {
                let tracks = animation.tracks.iter().enumerate();
                tracks.flat_map(|(index, track)| {
                    track
                        .keys
                        .iter()
                        .map(move |key| (KeyId::of(track, key), pos2(scale.x(key.at), row_y(index))))
                })
            };
            if self.selected.len() > 1 && self.drag.as_ref().is_none_or(|drag| drag.band().is_none()) {
                let selected =
                    places().filter(|(key, _)| self.selected.contains(key)).map(|(_, place)| place);
                let around = Rect::from_points(&selected.collect::<Vec<_>>());
                self.stretch_handles(ui, around, animation);
            }
            let within = |band: Rect| {
                places().filter(|(_, at)| band.expand(4.0).contains(*at)).map(|(key, _)| key).collect()
            };
            self.advance_drag(ui, scale, document, within, actions);
            if let Some(band) = self.drag.as_ref().and_then(|drag| drag.band()) {
                let fill = palette.accent.gamma_multiply(0.12);
                ui.painter().rect(band.intersect(lanes), 0, fill, (1.0, palette.accent), StrokeKind::Inside);
            }
        });
        if animation.tracks.is_empty() {
            let words = "Select an element and move, rotate or fade it. Each change becomes a key.";
            let hint = ui.painter().layout(words.into(), theme::body(), palette.weak, NAMES_WIDTH - 24.0);
            ui.painter().galley(whole.min + vec2(theme::MARGIN, RULER), hint, palette.weak);
        }
        let head = pos2(scale.x(playhead.seconds).min(lanes.right()), lanes.top() + RULER - 3.0);
        ui.painter().vline(head.x, head.y..=lanes.bottom(), (1.5, palette.guide));
        let arrow = vec![head + vec2(-5.0, -4.0), head + vec2(5.0, -4.0), head + vec2(0.0, 3.0)];
        ui.painter().add(Shape::convex_polygon(arrow, palette.guide, egui::Stroke::NONE));
    }

    /// Dragging along it moves the playhead.
    fn ruler(&mut self, ui: &Ui, lanes: Rect, scale: Scale, open: Open<'_>, actions: &mut Actions) {
        let (palette, strip) = (Palette::of(ui), lanes.with_max_y(lanes.top() + RULER));
        let scrub = ui.interact(strip, ui.scope_id().with("playhead"), Sense::CLICK | Sense::DRAG);
        scrub.widget_info(|| egui::WidgetInfo::slider(true, open.playhead.seconds.into(), "Playhead"));
        if let Some(pointer) = scrub.interact_pointer_pos() {
            self.playing_since = None;
            let seconds = scale.seconds(pointer.x, open.animation);
            actions.extend((seconds != open.playhead.seconds).then(|| seek(open.playhead, seconds)));
        }
        ui.painter().rect_filled(strip, 0, palette.panel);
        let step = round_step(self.span * 48.0 / scale.across.span().max(48.0));
        for seconds in
            (0..).map(|index| index as f32 * step).take_while(|seconds| *seconds <= self.span + 1e-4)
        {
            ui.painter().vline(scale.x(seconds), strip.bottom() - 4.0..=lanes.bottom(), (1.0, palette.line));
            let place = pos2(scale.x(seconds), strip.top() + 11.0);
            ui.painter().text(
                place,
                Align2::CENTER_CENTER,
                number_text(seconds),
                theme::small(),
                palette.weak,
            );
        }
    }

    /// A drag over it selects keys, and a click moves the playhead.
    fn background(&mut self, ui: &Ui, rect: Rect, scale: Scale, open: Open<'_>, actions: &mut Actions) {
        let response = ui.interact(rect, ui.scope_id().with("lanes"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Lanes"));
        if was_pressed(&response) {
            if !extends(ui) {
                self.selected.clear();
            }
            self.start_drag(ui, Hold::Marquee, open.animation);
        }
        let click = response.interact_pointer_pos().filter(|_| response.clicked());
        actions.extend(click.map(|click| seek(open.playhead, scale.seconds(click.x, open.animation))));
        response.context_menu(|ui| {
            widgets::style_menu(ui);
            actions.extend(ui.button("Paste keys at the playhead").clicked().then_some(Command::Paste));
        });
    }

    /// The bar between two keys shows their easing. A click picks the later key, which holds that.
    fn curves(&mut self, ui: &Ui, track: &Track, scale: Scale, y: f32) {
        let palette = Palette::of(ui);
        for (index, pair) in track.keys.windows(2).enumerate() {
            let (bar, id) = (
                Rect::from_x_y_ranges(scale.x(pair[0].at)..=scale.x(pair[1].at), y - 7.0..=y + 7.0),
                KeyId::of(track, &pair[1]),
            );
            let response = ui.interact(
                bar,
                ui.scope_id().with(("curve", &id.element, &id.property, index)),
                Sense::CLICK,
            );
            response.widget_info(|| {
                egui::WidgetInfo::labeled(
                    egui::Role::Button,
                    true,
                    format!("Curve {} of {}", index + 1, track.property),
                )
            });
            let is_lit = response.hovered() || self.selected.contains(&id);
            ui.painter().rect_filled(bar, 3, if is_lit { palette.selected } else { palette.field });
            if bar.width() > 28.0 {
                let ink =
                    if pair[1].easing == Easing::Linear && !is_lit { palette.hover } else { palette.weak };
                widgets::curve(&ui.painter_at(bar), bar.shrink2(vec2(8.0, 2.5)), pair[1].easing, ink);
            }
            if response.clicked() {
                self.selected.retain(|_| extends(ui));
                self.selected.insert(id);
            }
        }
    }

    fn keys(&mut self, ui: &Ui, open: Open<'_>, index: usize, scale: Scale, y: f32, actions: &mut Actions) {
        let (palette, track) = (Palette::of(ui), &open.animation.tracks[index]);
        for (number, key) in track.keys.iter().enumerate() {
            let (center, id) = (pos2(scale.x(key.at), y), KeyId::of(track, key));
            let area = Rect::from_center_size(center, vec2(14.0, 20.0));
            let response = ui.interact(area, ui.scope_id().with([index, number]), Sense::CLICK | Sense::DRAG);
            response.widget_info(|| {
                egui::WidgetInfo::labeled(
                    egui::Role::Button,
                    true,
                    format!("Key {} of {}", number + 1, track.property),
                )
            });
            let (was_pressed, was_selected) = (was_pressed(&response), self.selected.contains(&id));
            if was_pressed && extends(ui) {
                self.selected = &self.selected ^ &Keys::from([id.clone()]);
            } else if (was_pressed || response.secondary_clicked()) && !was_selected
                || response.clicked() && !extends(ui)
            {
                self.selected = [id.clone()].into();
            }
            if was_pressed && self.selected.contains(&id) {
                self.start_drag(ui, Hold::Keys, open.animation);
            }
            let is_alone = self.selected.len() == 1 && self.selected.contains(&id);
            let is_held = response.is_pointer_button_down_on() || response.clicked();
            actions.extend(
                (is_alone && is_held && open.playhead.seconds != key.at).then(|| seek(open.playhead, key.at)),
            );
            response.context_menu(|ui| self.key_menu(ui, open, track, key.value.is_some(), actions));
            let color = match self.selected.contains(&id) {
                true => palette.accent,
                false if response.hovered() => palette.text,
                false => palette.weak,
            };
            diamond(ui, center, color);
            response.on_hover_cursor(CursorIcon::ResizeHorizontal);
        }
    }

    fn key_menu(
        &mut self,
        ui: &mut Ui,
        open: Open<'_>,
        track: &Track,
        has_value: bool,
        actions: &mut Actions,
    ) {
        let Open { document, playhead, .. } = open;
        widgets::style_menu(ui);
        for command in [Command::Cut, Command::Copy, Command::Delete] {
            if ui.button(command.label()).clicked() {
                self.takes(ui, command, document, actions);
            }
        }
        let label = if has_value { "Start from the current value" } else { "Use a fixed value" };
        if self.selected.len() == 1 && ui.button(label).clicked() {
            let element = document.outline().element(track.element.as_ref().unwrap_or(&playhead.owner));
            let own = element.and_then(|element| element.get(&track.property).ok()).filter(|_| !has_value);
            actions.extend(self.change_each(document, |key| key.value.clone_from(&own)));
        }
    }

    /// A box around the selected keys, whose sides stretch them in time.
    fn stretch_handles(&mut self, ui: &Ui, around: Rect, animation: &Animation) {
        let (accent, outline) =
            (Palette::of(ui).accent, around.expand2(vec2(BESIDE, theme::ROW / 2.0 - 2.0)));
        if !around.width().is_normal() {
            return;
        }
        ui.painter().rect_stroke(outline, 4, (1.0, accent.gamma_multiply(0.7)), StrokeKind::Middle);
        for (end, x) in [outline.left(), outline.right()].into_iter().enumerate() {
            let grip = Rect::from_x_y_ranges(x - 4.5..=x + 4.5, outline.y_range());
            let response = ui.interact(grip, ui.scope_id().with(("stretch", end)), Sense::DRAG);
            let name = ["Stretch from the start", "Stretch from the end"][end];
            response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Slider, true, name));
            ui.painter().rect_filled(grip.shrink2(vec2(2.5, 3.0)), 2, accent);
            if was_pressed(&response) {
                self.start_drag(ui, Hold::End(end), animation);
            }
            response
                .on_hover_cursor(CursorIcon::ResizeColumn)
                .on_hover_text("Drag to stretch the keys in time");
        }
    }

    fn name(
        &mut self,
        ui: &mut Ui,
        Open { document, playhead, animation }: Open<'_>,
        index: usize,
        actions: &mut Actions,
    ) {
        let track = &animation.tracks[index];
        let id = track.element.as_ref().unwrap_or(&playhead.owner);
        let name = document.outline().element(id).map_or(id.as_str(), |element| element.name());
        let row = ListRow {
            detail: short_name(&track.property),
            is_selected: document.selection().contains(id),
            ..ListRow::new(name)
        };
        let response = ui.allocate_ui(vec2(NAMES_WIDTH, theme::ROW), |ui| row.show(ui)).inner;
        actions.extend(response.clicked().then(|| Action::Select(vec![id.clone()])));
        response.context_menu(|ui| {
            widgets::style_menu(ui);
            if ui.button("Select its keys").clicked() {
                self.selected = track.keys.iter().map(|key| KeyId::of(track, key)).collect();
            }
            track_menu(ui, document, playhead, (index, track), actions);
        });
    }
}

fn track_menu(
    ui: &mut Ui,
    document: &Document,
    playhead: &Playhead,
    (index, track): (usize, &Track),
    actions: &mut Actions,
) {
    if ui.button("Add a key at the playhead").clicked() {
        let id = track.element.as_ref().unwrap_or(&playhead.owner);
        actions.push(Edit::AddKey {
            target: document.target(std::slice::from_ref(id)),
            property: track.property.clone(),
        });
    }
    if ui.button("Delete the track").clicked() {
        actions.push(
            animations::changed(document, playhead, |animation| _ = animation.tracks.remove(index))
                .named("Delete track"),
        );
    }
}

fn diamond(ui: &Ui, center: Pos2, color: egui::Color32) {
    let corners =
        [vec2(0.0, -6.0), vec2(6.0, 0.0), vec2(0.0, 6.0), vec2(-6.0, 0.0)].map(|corner| center + corner);
    ui.painter().add(Shape::convex_polygon(corners.into(), color, (1.0, Palette::of(ui).canvas)));
}

/// An anchor's offset goes by its edge.
fn short_name(path: &str) -> &str {
    match path.strip_prefix("layout.anchors.") {
        Some(anchor) => anchor.trim_end_matches(".offset"),
        None => Property::named(path).map_or(path.trim_start_matches("layout."), |property| property.label),
    }
}
