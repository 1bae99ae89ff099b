//! Occupancy and fragmentation over time, above the memory that the pages took.

use egui::{Align2, Color32, Rect, Sense, Shape, Ui, pos2, vec2};
use indicatif::HumanBytes;

use super::{
    canvas::{LARGEST_FREE, USED},
    figures::percent,
    history::{History, Sample},
};
use crate::{
    theme::{self, Palette},
    widgets,
};

const AXIS: f32 = 36.0;

fn clock(seconds: f64) -> String {
    format!("{}:{:02}", seconds as u64 / 60, seconds as u64 % 60)
}

/// `hint` says how an empty chart fills.
pub fn show(ui: &mut Ui, history: &History, hint: &str) {
    let (palette, samples) = (Palette::of(ui), &history.samples[..]);
    let whole = ui.available_rect_before_wrap();
    let plot = Rect::from_min_max(
        whole.min + vec2(theme::MARGIN + AXIS, theme::BAR),
        whole.max - vec2(theme::MARGIN, theme::ROW),
    );
    let end = samples.last().map_or(0.0, |last| last.seconds).max(10.0).max(history.length) * 1.02;
    let held_until =
        samples.last().map_or(0.0, |last| if last.seconds < history.length { last.seconds } else { end });
    let x = |seconds: f64| egui::lerp(plot.x_range(), (seconds / end) as f32);
    let y = |share: f64| plot.bottom() - plot.height() * share as f32;
    let pointer = ui.interact(plot, ui.scope_id().with("plot"), Sense::hover()).hover_pos();
    let pointed = pointer.and_then(|pointer| samples.iter().rfind(|sample| x(sample.seconds) <= pointer.x));

    let memory = palette.weak.gamma_multiply(0.1);
    widgets::heading(ui, "Over time", |ui| {
        ui.add_space(theme::TIGHT);
        let Some(Sample { totals, seconds, .. }) = pointed.or(samples.last()) else { return };

        let keys = [
            (palette.weak.gamma_multiply(0.4), format!("Memory {}", HumanBytes(totals.bytes))),
            (LARGEST_FREE, format!("Fragmentation {}", percent(totals.fragmentation()))),
            (USED, format!("Occupancy {}", percent(totals.occupancy()))),
        ];
        keys.into_iter().for_each(|(color, text)| widgets::swatch(ui, color, text));
        ui.weak(format!("At {}", clock(*seconds)));
    });
    let painter = ui.painter_at(whole);
    for share in [0.0, 0.5, 1.0] {
        painter.hline(plot.x_range(), y(share), (1.0, palette.line));
        painter.text(
            pos2(plot.left() - theme::GAP, y(share)),
            Align2::RIGHT_CENTER,
            format!("{}%", 100.0 * share),
            theme::small(),
            palette.weak,
        );
    }
    if samples.len() < 2 {
        painter.text(
            pos2(plot.center().x, y(0.75)),
            Align2::CENTER_CENTER,
            hint,
            theme::body(),
            palette.weak,
        );
    }
    let step = [1.0, 5.0, 10.0, 30.0, 60.0, 300.0, 600.0, 1800.0]
        .into_iter()
        .find(|step| end / step <= 8.0)
        .unwrap_or((end / 28_800.0).ceil() * 3600.0);
    for seconds in
        (0..=(end / step) as u32).map(|tick| f64::from(tick) * step).filter(|_| !samples.is_empty())
    {
        painter.text(
            pos2(x(seconds), plot.bottom() + theme::TIGHT),
            Align2::CENTER_TOP,
            clock(seconds),
            theme::small(),
            palette.weak,
        );
    }

    // Each sample holds until the next.
    let spans = || samples.iter().zip(samples.iter().skip(1).map(|next| next.seconds).chain([held_until]));
    let most = samples.iter().map(|sample| sample.totals.bytes).max().unwrap_or(0).max(1);
    let mut bars = egui::Mesh::default();
    for (Sample { seconds, totals, is_defragmented }, until) in spans() {
        bars.add_colored_rect(
            Rect::from_x_y_ranges(
                x(*seconds)..=x(until),
                y(totals.bytes as f64 / most as f64)..=plot.bottom(),
            ),
            memory,
        );
        if *is_defragmented {
            painter.extend(Shape::dashed_line(
                &[pos2(x(*seconds), plot.top()), pos2(x(*seconds), plot.bottom())],
                (1.0, palette.weak),
                3.0,
                3.0,
            ));
        }
    }
    painter.add(bars);
    let line = |color: Color32, share: fn(&Sample) -> f64| {
        let points = spans()
            .flat_map(|(sample, until)| [sample.seconds, until].map(|at| pos2(x(at), y(share(sample)))));
        let mut points: Vec<_> = points.collect();
        points.dedup_by(|a, b| a.distance(*b) < 1.0);
        painter.add(Shape::line(points, (1.5, color)));
    };
    line(LARGEST_FREE, |sample| sample.totals.fragmentation());
    line(USED, |sample| sample.totals.occupancy());
    if let Some(pointer) = pointer.filter(|_| pointed.is_some()) {
        painter.vline(pointer.x, plot.y_range(), (1.0, palette.text));
    }
}
