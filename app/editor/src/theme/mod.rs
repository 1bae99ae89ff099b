//! The editor's colours, spacing and fonts.

mod fallback;

use std::sync::Arc;

use egui::{
    Color32, FontData, FontFamily, FontId, Stroke, TextStyle, Theme,
    epaint::text::{FontInsert, FontPriority, InsertFontFamily},
    vec2,
};
use quoin_import::showcase_file;

use super::preferences::{self, Preferences};

/// The spacing scale.
pub const TIGHT: f32 = 4.0;
pub const GAP: f32 = 8.0;
pub const MARGIN: f32 = 12.0;
/// The height of a field, a button or a row of a list.
pub const ROW: f32 = 26.0;
/// The height of the top bar and of a panel's heading.
pub const BAR: f32 = 40.0;
pub const RADIUS: u8 = 5;

pub struct Palette {
    pub panel: Color32,
    pub canvas: Color32,
    pub field: Color32,
    pub hover: Color32,
    pub line: Color32,
    pub text: Color32,
    pub weak: Color32,
    pub accent: Color32,
    /// Behind what is selected.
    pub selected: Color32,
    /// Components, instances and overrides.
    pub component: Color32,
    /// Snapping, measuring and guides.
    pub guide: Color32,
    /// What comes from the data.
    pub data: Color32,
    pub warning: Color32,
    pub error: Color32,
    /// The two squares that stand for transparency.
    pub checks: [Color32; 2],
}

const fn rgb(value: u32) -> Color32 {
    let [_, red, green, blue] = value.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

const DARK: Palette = Palette {
    panel: rgb(0x202227),
    canvas: rgb(0x141519),
    field: rgb(0x2c2f36),
    hover: rgb(0x383c45),
    line: rgb(0x33363e),
    text: rgb(0xe8eaee),
    weak: rgb(0x9aa0ab),
    accent: rgb(0x3d8bfd),
    selected: rgb(0x2b4470),
    component: rgb(0xb48cff),
    guide: rgb(0xf24e6e),
    data: rgb(0x4fd1a1),
    warning: rgb(0xf2b84b),
    error: rgb(0xff7369),
    checks: [rgb(0x25272d), rgb(0x2e3138)],
};

const LIGHT: Palette = Palette {
    panel: rgb(0xffffff),
    canvas: rgb(0xeceef1),
    field: rgb(0xf1f2f5),
    hover: rgb(0xe2e5ea),
    line: rgb(0xdfe2e7),
    text: rgb(0x1c1e23),
    weak: rgb(0x666d79),
    accent: rgb(0x1a73f0),
    selected: rgb(0xd6e6ff),
    component: rgb(0x8039f0),
    guide: rgb(0xe8304f),
    data: rgb(0x0b8560),
    warning: rgb(0xa86a00),
    error: rgb(0xd2322a),
    checks: [rgb(0x8f949d), rgb(0x9ca1aa)],
};

impl Palette {
    pub fn of(context: &egui::Context) -> &'static Self {
        if context.theme() == Theme::Dark { &DARK } else { &LIGHT }
    }
}

pub fn body() -> FontId {
    FontId::proportional(12.5)
}

pub fn small() -> FontId {
    FontId::proportional(11.0)
}

pub fn strong(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("strong".into()))
}

pub fn install(context: &egui::Context) {
    for (file, family) in [
        ("fonts/Inter-Regular.otf", FontFamily::Proportional),
        ("fonts/Inter-SemiBold.otf", strong(1.0).family),
    ] {
        let data = FontData::from_static(showcase_file(file).contents());
        context.add_font(FontInsert::new(
            file,
            data,
            vec![InsertFontFamily { family, priority: FontPriority::Highest }],
        ));
    }
    context.add_font_provider(Arc::new(fallback::provider(context.clone())));
    context.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // A field must commit before the press that leaves it can change the selection.
        options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses;
    });
    context.style_mut_of(Theme::Dark, |style| restyle(style, &DARK));
    context.style_mut_of(Theme::Light, |style| restyle(style, &LIGHT));
}

/// Applies the theme and the scale that the user has chosen.
pub fn apply_theme(context: &egui::Context, preferences: &Preferences) {
    context.set_theme(match preferences.theme {
        preferences::Theme::System => egui::ThemePreference::System,
        preferences::Theme::Light => egui::ThemePreference::Light,
        preferences::Theme::Dark => egui::ThemePreference::Dark,
    });
    let chosen = preferences.scale.map(|scale| scale.clamp(0.75, 2.0));
    context.set_zoom_factor(chosen.or(preferences.scale_to_fit).unwrap_or(1.0));
}

fn restyle(style: &mut egui::Style, palette: &Palette) {
    style.text_styles.extend([
        (TextStyle::Body, body()),
        (TextStyle::Button, body()),
        (TextStyle::Small, small()),
        (TextStyle::Heading, strong(15.0)),
    ]);
    style.interaction.selectable_labels = false;
    style.animation_time = 0.0;
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(GAP, TIGHT);
    spacing.button_padding = vec2(GAP + 2.0, TIGHT);
    spacing.interact_size = vec2(ROW, ROW);
    spacing.menu_margin = (TIGHT + 2.0).into();
    spacing.scroll = egui::style::ScrollStyle::floating();
    spacing.scroll.dormant_handle_opacity = 0.25;

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill) = (palette.panel, palette.panel);
    (visuals.extreme_bg_color, visuals.text_edit_bg_color) = (palette.field, Some(palette.field));
    (visuals.weak_text_color, visuals.warn_fg_color) = (Some(palette.weak), palette.warning);
    visuals.error_fg_color = palette.error;
    visuals.window_stroke = Stroke::new(1.0, palette.line);
    (visuals.window_corner_radius, visuals.menu_corner_radius) = (10.into(), 8.into());
    visuals.popup_shadow =
        egui::Shadow { offset: [0, 6], blur: 20, spread: 0, color: Color32::from_black_alpha(70) };
    visuals.selection.bg_fill = palette.selected;
    visuals.selection.stroke = Stroke::new(1.0, palette.text);
    // A blinking caret would keep an idle editor drawing.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke = Stroke::new(1.5, palette.accent);
    let widgets = &mut visuals.widgets;
    for (widget, fill) in [
        (&mut widgets.noninteractive, palette.panel),
        (&mut widgets.inactive, palette.field),
        (&mut widgets.hovered, palette.hover),
        (&mut widgets.active, palette.hover),
        (&mut widgets.open, palette.hover),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, Stroke::NONE);
        (widget.fg_stroke, widget.corner_radius) = (Stroke::new(1.0, palette.text), RADIUS.into());
        widget.expansion = 0.0;
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, palette.line);
}
