//! A number between two ends.

use std::ops::RangeInclusive;

use egui::{Color32, Sense, Ui, WidgetInfo, pos2, vec2};

use super::{control, meter};
use crate::theme::Palette;

const KNOB: f32 = 6.0;

pub fn slider(ui: &mut Ui, label: &str, value: f32, range: RangeInclusive<f32>, step: f32) -> Option<f32> {
    let (response, palette) = (control(ui, Sense::CLICK | Sense::DRAG), Palette::of(ui));
    let track = response.rect.shrink2(vec2(KNOB, response.rect.height() / 2.0 - 2.0));
    let share = egui::remap_clamp(value, range.clone(), 0.0..=1.0);
    meter(ui.painter(), track, share, palette.accent);
    let knob = pos2(egui::lerp(track.x_range(), share), track.center().y);
    let radius = KNOB + f32::from(response.hovered() || response.dragged());
    ui.painter().circle(knob, radius, Color32::WHITE, (1.0, palette.weak));
    response.widget_info(|| WidgetInfo::slider(ui.is_enabled(), value.into(), label));
    let picked = egui::remap_clamp(response.interact_pointer_pos()?.x, track.x_range(), range.clone());
    Some(((picked / step).round() * step).clamp(*range.start(), *range.end())).filter(|new| *new != value)
}
