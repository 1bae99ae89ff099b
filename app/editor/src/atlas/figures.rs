//! The pages' figures, with what they mean.

use egui::{Color32, Sense, Ui, vec2};
use indicatif::{HumanBytes, HumanCount};

use super::{
    canvas::{FREE, GUTTERS, LARGEST_FREE, USED, WASTE},
    history::Totals,
    sources::Snapshot,
};
use crate::{form::section, theme, widgets};

/// A colour, a name, its texels, and what it means.
type Part = (Color32, &'static str, fn(Totals) -> u64, &'static str);

pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

pub fn show(ui: &mut Ui, snapshot: &Snapshot) {
    let (now, before) = (Totals::of(&snapshot.pages), snapshot.before.as_deref().map(Totals::of));
    if now.pages == 0 {
        return;
    }
    // After defragmenting, each figure follows the one that it was.
    let value = |figure: &dyn Fn(Totals) -> String| match before.map(figure).filter(|old| *old != figure(now))
    {
        Some(old) => format!("{old}  →  {}", figure(now)),
        None => figure(now),
    };
    ui.spacing_mut().item_spacing.y = 0.0;
    section(ui, "Space", |ui| widgets::aside(ui, "in texels"));
    let parts: [Part; 4] = [
        (USED, "Used", |totals| totals.used, "Covered by glyphs and images"),
        (GUTTERS, "Gutters", |totals| totals.gutters, "The one texel that keeps each entry from the next"),
        (
            WASTE,
            "Waste",
            |totals| totals.waste,
            "Free scraps too small for three quarters of their page's entries",
        ),
        (
            FREE,
            "Usable",
            |totals| totals.free - totals.waste,
            "The rest of the free space. On the pages, the greener it is, the more entries would fit.",
        ),
    ];
    widgets::inset(ui, |ui| {
        let (mut bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), theme::GAP), Sense::hover());
        let scale = bar.width() / now.texels() as f32;
        for (color, _, texels, _) in parts {
            let (part, rest) = bar.split_left_right_at_x(bar.left() + scale * texels(now) as f32);
            ui.painter().rect_filled(part, 0, color);
            bar = rest;
        }
    });
    ui.add_space(theme::GAP);
    for (color, label, texels, meaning) in parts {
        widgets::figure(ui, Some(color), label, value(&|totals| HumanCount(texels(totals)).to_string()))
            .on_hover_text(meaning);
    }
    ui.add_space(theme::GAP);
    section(ui, "Figures", |_| {});
    widgets::figure(ui, Some(USED), "Occupancy", value(&|totals| percent(totals.occupancy())))
        .on_hover_text("The share of the pages that glyphs and images cover");
    widgets::figure(ui, Some(LARGEST_FREE), "Fragmentation", value(&|totals| percent(totals.fragmentation())))
        .on_hover_text("The share of the free space that lies outside its page's largest free rectangle, which is outlined in this colour");
    widgets::figure(ui, None, "Pages", value(&|totals| totals.pages.to_string()));
    widgets::figure(ui, None, "Memory", value(&|totals| HumanBytes(totals.bytes).to_string()));
    widgets::figure(ui, None, "Entries", HumanCount(now.entries as u64));
    ui.add_space(theme::GAP);
}
