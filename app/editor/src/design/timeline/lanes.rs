//! The ruler, and a lane of keys for each track.

use egui::{Align2, CursorIcon, Pos2, Rangef, Rect, Sense, Shape, Ui, pos2, vec2};
use quoin_edit::{
    Document, Edit, Playhead,
    animations::{self, length},
};
use quoin_formats::{Animation, Track, internal::Property};

use super::{Timeline, change_key, seek};
use crate::{
    action::{Action, Actions},
    design::viewport::round_step,
    theme::{self, Palette},
    widgets::{self, ListRow, number_text},
};

const NAMES_WIDTH: f32 = 168.0;
const RULER: f32 = 24.0;

/// Between seconds and points of the window.
#[derive(Clone, Copy)]
struct Scale {
    across: Rangef,
    span: f32,
}

impl Scale {
    fn x(self, seconds: f32) -> f32 {
        egui::remap(seconds, 0.0..=self.span, self.across)
    }

    /// To the hundredth.
    fn seconds(self, x: f32) -> f32 {
        (egui::remap(x, self.across, 0.0..=self.span).max(0.0) * 100.0).round() / 100.0
    }
}

impl Timeline {
    pub(super) fn lanes(
        &mut self,
        ui: &mut Ui,
        document: &Document,
        playhead: &Playhead,
        animation: &Animation,
        actions: &mut Actions,
    ) {
        if !ui.input(|input| input.pointer.any_down()) || self.span == 0.0 {
            self.span = (length(animation).max(playhead.seconds) * 1.25 * 2.0).ceil().max(2.0) / 2.0;
        }
        let (whole, palette) = (ui.available_rect_before_wrap(), Palette::of(ui));
        let lanes = whole.with_min_x(whole.left() + NAMES_WIDTH);
        let scale = Scale { across: lanes.x_range().shrink(14.0), span: self.span };
        ui.painter().rect_filled(lanes, 0, palette.canvas);
        let scrub = ui.interact(lanes, ui.scope_id().with("playhead"), Sense::CLICK | Sense::DRAG);
        scrub.widget_info(|| egui::WidgetInfo::slider(true, playhead.seconds.into(), "Playhead"));
        if let Some(pointer) = scrub.interact_pointer_pos() {
            let mut keys = animation.tracks.iter().flat_map(|track| &track.keys).map(|key| key.at);
            let near = keys.find(|at| (scale.x(*at) - pointer.x).abs() < 4.0);
            (self.playing_since, self.selected) = (None, None);
            actions.extend(
                Some(near.unwrap_or(scale.seconds(pointer.x)))
                    .filter(|seconds| *seconds != playhead.seconds)
                    .map(|seconds| seek(playhead, seconds)),
            );
        }
        let step = round_step(self.span * 48.0 / scale.across.span().max(48.0));
        for seconds in
            (0..).map(|index| index as f32 * step).take_while(|seconds| *seconds <= self.span + 1e-4)
        {
            ui.painter().vline(
                scale.x(seconds),
                lanes.top() + RULER - 4.0..=lanes.bottom(),
                (1.0, palette.line),
            );
            ui.painter().text(
                pos2(scale.x(seconds), lanes.top() + 11.0),
                Align2::CENTER_CENTER,
                number_text(seconds),
                theme::small(),
                palette.weak,
            );
        }
        ui.add_space(RULER);
        egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            for (index, track) in animation.tracks.iter().enumerate() {
                let rect = Rect::from_min_size(ui.cursor().min, vec2(whole.width(), theme::ROW));
                name(ui, document, playhead, index, track, actions);
                self.keys(ui, document, playhead, (index, track), scale, rect.center().y, actions);
            }
        });
        if animation.tracks.is_empty() {
            let hint = ui.painter().layout(
                "Select an element and move, turn or fade it. Each change becomes a key.".into(),
                theme::body(),
                palette.weak,
                NAMES_WIDTH - 24.0,
            );
            ui.painter().galley(whole.min + vec2(theme::MARGIN, RULER), hint, palette.weak);
        }
        let head = pos2(scale.x(playhead.seconds).min(lanes.right()), lanes.top() + RULER - 3.0);
        ui.painter().vline(head.x, head.y..=lanes.bottom(), (1.5, palette.guide));
        ui.painter().add(Shape::convex_polygon(
            vec![head + vec2(-5.0, -4.0), head + vec2(5.0, -4.0), head + vec2(0.0, 3.0)],
            palette.guide,
            egui::Stroke::NONE,
        ));
    }

    #[expect(
        clippy::too_many_arguments,
        reason = "each is needed once, and they have nothing else in common"
    )]
    fn keys(
        &mut self,
        ui: &Ui,
        document: &Document,
        playhead: &Playhead,
        (index, track): (usize, &Track),
        scale: Scale,
        y: f32,
        actions: &mut Actions,
    ) {
        let palette = Palette::of(ui);
        if let [first, .., last] = &track.keys[..] {
            ui.painter().hline(scale.x(first.at)..=scale.x(last.at), y, (4.0, palette.selected));
        }
        for (place, key) in track.keys.iter().enumerate().map(|(number, key)| ([index, number], key)) {
            let center = pos2(scale.x(key.at), y);
            let response = ui.interact(
                Rect::from_center_size(center, vec2(14.0, 20.0)),
                ui.scope_id().with(place),
                Sense::CLICK | Sense::DRAG,
            );
            response.widget_info(|| {
                egui::WidgetInfo::labeled(
                    egui::Role::Button,
                    true,
                    format!("Key {} of {}", place[1] + 1, track.property),
                )
            });
            let response = response.on_hover_cursor(CursorIcon::ResizeHorizontal);
            if response.is_pointer_button_down_on() || response.secondary_clicked() {
                (self.selected, self.playing_since) = (Some((place, document.selection().to_vec())), None);
                let at = response
                    .interact_pointer_pos()
                    .filter(|_| response.dragged())
                    .map_or(key.at, |pointer| scale.seconds(pointer.x));
                actions.extend(
                    (at != key.at && response.drag_delta().x != 0.0)
                        .then(|| change_key(document, playhead, place, move |key| key.at = at)),
                );
                actions.extend((playhead.seconds != key.at).then(|| seek(playhead, key.at)));
            }
            response.context_menu(|ui| {
                widgets::style_menu(ui);
                let label = if key.value.is_some() {
                    "Take the value from when it starts"
                } else {
                    "Give it a value of its own"
                };
                let own = document
                    .outline()
                    .element(track.element.as_ref().unwrap_or(&playhead.owner))
                    .and_then(|element| element.get(&track.property).ok());
                actions.extend(ui.button(label).clicked().then(|| {
                    change_key(document, playhead, place, |key| {
                        key.value = own.filter(|_| key.value.is_none())
                    })
                }));
                actions.extend(ui.button("Delete").clicked().then(|| self.delete_key(document)).flatten());
            });
            let is_selected = self.selected.as_ref().is_some_and(|(selected, _)| *selected == place);
            diamond(
                ui,
                center,
                if is_selected {
                    palette.accent
                } else if response.hovered() {
                    palette.text
                } else {
                    palette.weak
                },
            );
        }
    }
}

fn diamond(ui: &Ui, center: Pos2, color: egui::Color32) {
    let corners =
        [vec2(0.0, -6.0), vec2(6.0, 0.0), vec2(0.0, 6.0), vec2(-6.0, 0.0)].map(|corner| center + corner);
    ui.painter().add(Shape::convex_polygon(corners.into(), color, (1.0, Palette::of(ui).canvas)));
}

/// An anchor's offset goes by its edge.
fn short_name(property: &str) -> &str {
    let own = property.trim_start_matches("layout.");
    own.strip_prefix("anchors.").map_or(own, |anchor| anchor.trim_end_matches(".offset"))
}

fn name(
    ui: &mut Ui,
    document: &Document,
    playhead: &Playhead,
    index: usize,
    track: &Track,
    actions: &mut Actions,
) {
    let id = track.element.as_ref().unwrap_or(&playhead.owner);
    let property = match Property::named(&track.property) {
        Some(property) if !property.path.starts_with("layout.anchors") => property.label,
        _ => short_name(&track.property),
    };
    let name = document.outline().element(id).map_or(id.as_str(), |element| element.name());
    let row =
        ListRow { detail: property, is_selected: document.selection().contains(id), ..ListRow::new(name) };
    let response = ui.allocate_ui(vec2(NAMES_WIDTH, theme::ROW), |ui| row.show(ui)).inner;
    actions.extend(response.clicked().then(|| Action::Select(vec![id.clone()])));
    response.context_menu(|ui| {
        widgets::style_menu(ui);
        actions.extend(ui.button("Add a key at the playhead").clicked().then(|| Edit::AddKey {
            target: document.target(std::slice::from_ref(id)),
            property: track.property.clone(),
        }));
        actions.extend(ui.button("Delete the track").clicked().then(|| {
            animations::changed(document, playhead, |animation| _ = animation.tracks.remove(index))
                .named("Delete track")
        }));
    });
}
