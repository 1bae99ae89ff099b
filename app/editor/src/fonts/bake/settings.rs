//! A group's bake settings.

use egui::Ui;
use quoin_bake::Characters;
use quoin_edit::Edit;
use quoin_formats::{
    BakeSettings, Channels, FontFormat, Raster,
    internal::{is_bmfont, limits, raster_channels},
};

use super::Shown;
use crate::{
    action::{Actions, Request},
    form::section,
    notice::Notice,
    text_style::KINDS,
    widgets::{self, Chip, Entry, Number, number_text},
};

const FORMATS: [(FontFormat, &str); 7] = [
    (FontFormat::Bmfont, "BMFont text"),
    (FontFormat::BmfontXml, "BMFont XML"),
    (FontFormat::BmfontBinary, "BMFont binary"),
    (FontFormat::BmfontJson, "BMFont JSON"),
    (FontFormat::MsdfJson, "msdf-atlas JSON"),
    (FontFormat::Sdfont, "SDFont PNG and TXT"),
    (FontFormat::Ttf, "TrueType, of pixels"),
];
const PAGE_SIZES: [(Option<u32>, &str); 7] = [
    (None, "Smallest that fits"),
    (Some(256), "256 × 256"),
    (Some(512), "512 × 512"),
    (Some(1024), "1024 × 1024"),
    (Some(2048), "2048 × 2048"),
    (Some(4096), "4096 × 4096"),
    (Some(8192), "8192 × 8192"),
];
/// Laying out a longer text in a field would slow every frame.
const LONGEST_SHOWN: usize = 2000;

pub fn show(ui: &mut Ui, shown: &Shown<'_>, actions: &mut Actions) {
    let mut settings = shown.settings().bake.clone();
    widgets::rows(ui, "glyphs", |ui| glyphs(ui, shown, &mut settings));
    widgets::rows(ui, "pages", |ui| {
        settings.format != FontFormat::Ttf && pages(ui, &shown.settings().bake, &mut settings)
    });
    widgets::rows(ui, "characters", |ui| characters(ui, &shown.group, &mut settings, actions));
    if settings != shown.settings().bake {
        actions.push(Edit::setting(&["fonts", &shown.group, "bake"], settings).named("Change bake settings"));
    }
}

fn glyphs(ui: &mut Ui, shown: &Shown<'_>, settings: &mut BakeSettings) -> bool {
    let more =
        if shown.chains.len() > 1 { format!(" and {} more", shown.chains.len() - 1) } else { String::new() };
    widgets::heading(ui, &(shown.title() + &more), |ui| _ = ui.weak("as in Specimen "));
    let [mut cell] = widgets::row(ui, "Format");
    if let Some(format) = widgets::dropdown(&mut cell, Some(&settings.format), &FORMATS) {
        settings.format = format;
        settings.kind = match format {
            FontFormat::Sdfont => Raster::Sdf,
            FontFormat::Ttf => Raster::default(),
            _ => settings.kind,
        };
        settings.pack_channels &= can_pack(settings);
    }
    let kinds: Vec<_> = KINDS
        .into_iter()
        .filter(|(kind, _)| settings.format != FontFormat::Sdfont || *kind == Raster::Sdf)
        .collect();
    if settings.format != FontFormat::Ttf {
        let [mut cell] = widgets::row(ui, "Type");
        settings.kind = widgets::dropdown(&mut cell, Some(&settings.kind), &kinds).unwrap_or(settings.kind);
    }
    let [mut size, mut range] = widgets::row(ui, "Size");
    settings.size = Number::new("")
        .range(1.0..=limits::FONT_SIZE)
        .show(&mut size, Some(shown.baked_size()))
        .or(settings.size);
    if settings.kind.is_field() {
        let number = Number::new("Range").range(1.0..=2.0 * limits::EFFECT);
        settings.range = number.show(&mut range, Some(settings.range())).or(settings.range);
    }
    if shown.style.font.effects.is_some() && shown.size() != shown.baked_size() {
        widgets::note(
            ui,
            format!("The effects were set for {} px, and keep their proportions.", number_text(shown.size())),
        );
    }
    true
}

fn can_pack(settings: &BakeSettings) -> bool {
    is_bmfont(settings.format) && raster_channels(settings.kind) == Channels::One
}

fn pages(ui: &mut Ui, before: &BakeSettings, settings: &mut BakeSettings) -> bool {
    section(ui, "Pages", |_| {});
    let [mut cell] = widgets::row(ui, "Pages");
    let own = settings
        .page_size
        .map(|side| format!("{side} × {side}"))
        .filter(|own| PAGE_SIZES.iter().all(|(_, known)| known != own));
    let sizes: Vec<_> =
        PAGE_SIZES.into_iter().chain(own.as_deref().map(|own| (settings.page_size, own))).collect();
    settings.page_size =
        widgets::dropdown(&mut cell, Some(&settings.page_size), &sizes).unwrap_or(settings.page_size);
    let [mut padding, mut gap] = widgets::row(ui, "Padding");
    let typed = Number::new("").range(0.0..=255.0).show(&mut padding, Some(settings.padding.into()));
    settings.padding = typed.map_or(settings.padding, |typed| typed as u8);
    let typed = Number::new("Gap")
        .range(0.0..=255.0)
        .absent("Auto", 1.0)
        .show_optional(&mut gap, settings.gap.map(f32::from));
    settings.gap = typed.map_or(settings.gap, |typed| typed.map(|typed| typed as u8));
    for (label, is_on) in [
        ("Equal cells, in a grid", &mut settings.equal_cells),
        ("Sides are powers of two", &mut settings.power_of_two),
    ] {
        *is_on = widgets::check(&mut widgets::row::<1>(ui, "")[0], label, *is_on).unwrap_or(*is_on);
    }
    let ([mut packed], can_pack) = (widgets::row(ui, ""), can_pack(settings));
    // Only a new format or kind turns it off: looking at a file that asks for the impossible is no edit.
    let is_packed = settings.pack_channels
        && (can_pack || (settings.format, settings.kind) == (before.format, before.kind));
    let check = packed.add_enabled_ui(can_pack || is_packed, |ui| widgets::check(ui, "Pack RGBA", is_packed));
    check.response.on_hover_text("Four pages of one channel in each texture");
    settings.pack_channels = check.inner.unwrap_or(is_packed);
    true
}

fn characters(ui: &mut Ui, group: &str, settings: &mut BakeSettings, actions: &mut Actions) -> bool {
    section(ui, "Characters", |_| {});
    let spec = settings.chars().to_owned();
    let is_preset = |item: &&str| Characters::presets().any(|preset| preset == *item);
    let (mut presets, ranges): (Vec<_>, Vec<_>) =
        spec.split(',').map(str::trim).filter(|item| !item.is_empty()).partition(is_preset);
    let chips: Vec<_> = Characters::presets()
        .map(|label| Chip { label, tooltip: None, is_on: presets.contains(&label) })
        .collect();
    let (mut ranges, mut is_changed) = (ranges.join(", "), false);
    if let Some(Chip { label, is_on, .. }) = widgets::chips(ui, &chips).map(|index| &chips[index]) {
        presets.retain(|preset| preset != label);
        presets.extend((!is_on).then_some(label));
        is_changed = true;
    }
    let [mut cell] = widgets::row(ui, "Ranges");
    if let Some(typed) = Entry::new(&ranges, "U+20AC, U+4E00-U+59B7").show(&mut cell).committed {
        match Characters::parse(&typed) {
            Ok(_) => (ranges, is_changed) = (typed, true),
            Err(cause) => actions.push(Notice::failure(cause)),
        }
    }
    if is_changed {
        settings.chars = Some(
            presets
                .into_iter()
                .chain(Some(ranges.trim()).filter(|ranges| !ranges.is_empty()))
                .collect::<Vec<_>>()
                .join(", "),
        );
    }
    let [mut cell] = widgets::row(ui, "Text");
    let (mut field, mut file) = widgets::split(&mut cell, 52.0);
    if settings.text.len() <= LONGEST_SHOWN {
        Entry::new(&settings.text, "Characters to add")
            .show(&mut field)
            .committed
            .into_iter()
            .for_each(|text| settings.text = text);
    } else if widgets::wide_button(&mut field, &format!("Clear {} characters", settings.text.chars().count()))
        .clicked()
    {
        settings.text.clear();
    }
    if widgets::wide_button(&mut file, "File…").on_hover_text("Add the characters of text files").clicked()
    {
        actions.push(Request::AskForCharacters(group.to_owned()));
    }
    let [mut cell] = widgets::row(ui, "");
    settings.project_text = widgets::check(&mut cell, "Add the project's own text", settings.project_text)
        .unwrap_or(settings.project_text);
    true
}
