//! What the project is held to, and what has been silenced.

use egui::Ui;
use quoin_edit::Edit;
use quoin_formats::{Checks, Manifest};

use crate::{
    action::Actions,
    form::section,
    theme::{self, Palette},
    widgets::{self, Entry, Number},
};

pub fn show(ui: &mut Ui, manifest: &Manifest, actions: &mut Actions) -> bool {
    let mut checks = manifest.checks.clone();
    section(ui, "Checks", |_| {});
    let usual = Checks::default();
    let mut limit = |label: &str, number: Number<'_>, value: Option<f32>, usual: f32| {
        let ([mut cell, _], hint) = (widgets::row(ui, label), widgets::number_text(usual));
        number.absent(&hint, usual).show_optional(&mut cell, value).unwrap_or(value)
    };
    checks.min_contrast = limit(
        "Contrast",
        Number::new("").range(1.0..=21.0).step(0.1),
        checks.min_contrast,
        usual.min_contrast(),
    );
    let calls = checks.max_draw_calls.map(|calls| calls as f32);
    checks.max_draw_calls =
        limit("Draw calls", Number::size(""), calls, usual.max_draw_calls() as f32).map(|calls| calls as u32);
    checks.max_texture_mib =
        limit("Textures", Number::size("MiB"), checks.max_texture_mib, usual.max_texture_mib());
    let label = "The game draws simple triangles";
    checks.simple_host = widgets::check(&mut widgets::full_row(ui, ""), label, checks.simple_host)
        .unwrap_or(checks.simple_host);
    let typed = Entry::new(&checks.off.join(", "), "Such as unreachable, contrast")
        .show(&mut widgets::row::<1>(ui, "Disabled rules")[0])
        .committed;
    typed.into_iter().for_each(|typed| checks.off = crate::form::list(&typed));

    (!checks.silenced.is_empty()).then(|| widgets::subheading(ui, "Ignored"));
    checks.silenced.retain(|screen, elements| {
        elements.retain(|element, rules| {
            let (row, is_removed) = widgets::removable_row(ui, true);
            let label = format!("{screen} › {element}: {}", rules.join(", "));
            widgets::text_in(row.painter(), row.max_rect(), &label, theme::body(), Palette::of(&row).text);
            !is_removed
        });
        !elements.is_empty()
    });
    actions.extend(
        (checks != manifest.checks).then(|| Edit::setting(&["checks"], checks).named("Change checks")),
    );
    true
}
