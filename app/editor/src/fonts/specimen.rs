//! The subject as the engine draws it: at its own size, in each kind, with each lettering preset, and in a waterfall of sizes.

use egui::{Align2, Color32, Rect, Sense, Ui, UiBuilder, vec2};
use quoin_bake::internal::{lettering_presets, with_preset};
use quoin_formats::{Element, Raster, TextAlign, TextStyle, VerticalAlign, internal::effect_reach};
use quoin_text::internal::{chain_faces, natural_size};

use super::{Stage, subject::Shown};
use crate::{
    text_style::KINDS,
    theme::{self, Palette},
    widgets::{self, Face, number_text},
};

const SIZES: [f32; 10] = [10.0, 12.0, 14.0, 16.0, 20.0, 24.0, 32.0, 48.0, 72.0, 128.0];
const MARGIN: f32 = 28.0;
/// The kinds are compared at the size at which the engine makes fields, so each has the same texels to work with.
const KIND_SIZE: f32 = 48.0;
const MAGNIFIED: f32 = 4.0;
const PRESET_CELL: egui::Vec2 = vec2(150.0, 84.0);
const PRESET_SIZE: f32 = 40.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Backdrop {
    #[default]
    Dark,
    Grey,
    Light,
}

#[derive(Default)]
pub struct Specimen {
    backdrop: Backdrop,
}

struct Sheet<'a> {
    shown: &'a Shown<'a>,
    stage: &'a mut Stage,
    text: String,
    backdrop: Backdrop,
}

impl Specimen {
    pub fn tools(&mut self, ui: &mut Ui) {
        let choices = [(Backdrop::Dark, "Dark"), (Backdrop::Grey, "Grey"), (Backdrop::Light, "Light")]
            .map(|(backdrop, name)| (backdrop, Face::Text(name)));
        self.backdrop = super::tool(ui, 150.0, |ui| widgets::segments(ui, Some(&self.backdrop), &choices))
            .unwrap_or(self.backdrop);
    }

    /// Returns the subject's style with a preset, if one was clicked.
    pub fn show(&self, ui: &mut Ui, shown: &Shown<'_>, sample: &str, stage: &mut Stage) -> Option<TextStyle> {
        let fill = [
            Color32::from_rgb(24, 27, 35),
            Color32::from_rgb(92, 101, 118),
            Color32::from_rgb(240, 238, 232),
        ];
        let room = ui.available_rect_before_wrap();
        ui.painter().rect_filled(room, 0, fill[self.backdrop as usize]);
        let text = if sample.is_empty() {
            widgets::sample_for(&chain_faces(shown.chain())[0], super::families::SAMPLE)
        } else {
            sample.to_owned()
        };
        let mut sheet = Sheet { shown, stage, text, backdrop: self.backdrop };
        let mut ui = ui.new_child(UiBuilder::new().max_rect(room));
        ui.set_clip_rect(room);
        let mut chosen = None;
        egui::ScrollArea::vertical().auto_shrink(false).show(&mut ui, |ui| {
            egui::Frame::NONE.inner_margin(vec2(MARGIN, theme::MARGIN)).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = theme::GAP;
                sheet.paragraph(ui);
                chosen = sheet.presets(ui);
                // Ready-made glyphs and lettering are of one kind, whichever is asked for.
                if !chain_faces(shown.chain())[0].is_pixel_art() && !shown.is_lettered() {
                    sheet.kinds(ui);
                }
                sheet.waterfall(ui);
            });
        });
        chosen
    }
}

impl Sheet<'_> {
    fn ink(&self, opacity: f32) -> Color32 {
        if self.backdrop == Backdrop::Light { Color32::BLACK } else { Color32::WHITE }.gamma_multiply(opacity)
    }

    /// Plain text with no colour of its own stays legible on the light backdrop.
    fn element(&self, text: &str, size: f32) -> Element {
        let mut element = self.shown.text(text, size);
        if self.backdrop == Backdrop::Light && element.font.effects.is_none() && !self.shown.is_lettered() {
            element.color.get_or_insert(quoin_formats::Color([0, 0, 0, 255]));
        }
        element
    }

    fn caption(&self, ui: &mut Ui, text: &str) {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW), Sense::hover());
        let width = widgets::text_in(ui.painter(), rect, text, theme::small(), self.ink(0.6));
        ui.painter().hline(
            rect.left() + width + theme::MARGIN..=rect.right(),
            rect.center().y.round() + 0.5,
            (1.0, self.ink(0.1)),
        );
    }

    fn paragraph(&mut self, ui: &mut Ui) {
        let (size, face) = (self.shown.size(), &chain_faces(self.shown.chain())[0]);
        self.caption(ui, &format!("{face:?}  ·  {} px", number_text(size)));
        let height = self.stage.flow(
            ui,
            "paragraph".into(),
            ui.cursor().min,
            ui.available_width(),
            self.element(&self.text, size),
        );
        ui.allocate_space(vec2(0.0, height.ceil() + theme::GAP));
        if let Some(problem) = self.stage.problems("paragraph").first() {
            let frame = egui::Frame::popup(ui.style()).shadow(egui::Shadow::NONE);
            frame.show(ui, |ui| ui.colored_label(Palette::of(ui).warning, format!("This text: {problem}")));
        }
    }

    fn presets(&mut self, ui: &mut Ui) -> Option<TextStyle> {
        self.caption(ui, "Lettering presets  ·  click one to use it");
        let (presets, chain) = (lettering_presets(), self.shown.chain());
        let columns = ((ui.available_width() / PRESET_CELL.x) as usize).max(1);
        let step = vec2((ui.available_width() + theme::GAP) / columns as f32, PRESET_CELL.y);
        let (_, room) =
            ui.allocate_space(vec2(ui.available_width(), step.y * presets.len().div_ceil(columns) as f32));
        let size = natural_size(chain)
            .map_or(PRESET_SIZE, |own| own * (PRESET_SIZE / own).floor().max(1.0))
            .min(1.5 * PRESET_SIZE);
        let word: String = self.text.chars().filter(|letter| !letter.is_whitespace()).take(3).collect();
        let mut small = self.shown.style.clone();
        small.font.size = Some(size);
        let mut chosen = None;
        for (index, preset) in presets.iter().enumerate() {
            let corner = room.min + step * vec2((index % columns) as f32, (index / columns) as f32);
            let cell = Rect::from_min_size(corner.round(), (step - vec2(theme::GAP, theme::GAP)).round());
            let (name, title) = (format!("preset {}", preset.name), crate::form::titled(&preset.name));
            let response = ui.interact(cell, ui.scope_id().with(&name), Sense::CLICK);
            response.widget_info(|| {
                egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Preset {title}"))
            });
            ui.painter().rect_filled(
                cell,
                theme::RADIUS,
                self.ink(if response.hovered() { 0.22 } else { 0.14 }),
            );
            ui.painter().text(
                cell.min + vec2(theme::GAP, theme::TIGHT),
                Align2::LEFT_TOP,
                &title,
                theme::small(),
                self.ink(0.6),
            );
            let mut element = self.shown.plain(&word, size, Color32::WHITE);
            *element.text_style = Some(name.clone());
            (element.align, element.vertical_align) = (Some(TextAlign::Center), Some(VerticalAlign::Center));
            self.stage.offer_text_style(name.clone(), with_preset(&small, preset));
            self.stage.put(ui, name, cell.with_min_y(cell.top() + theme::MARGIN), element);
            if response.on_hover_text_at_pointer(&preset.purpose).clicked() {
                chosen = Some(with_preset(&self.shown.style, preset));
            }
        }
        chosen
    }

    fn kinds(&mut self, ui: &mut Ui) {
        let reach =
            self.element("", KIND_SIZE).font.effects.as_ref().map_or(0.0, |effects| effect_reach(effects));
        let room = (ui.available_width() / KINDS.len() as f32 - theme::GAP).min(4.0 * KIND_SIZE);
        let magnified =
            (2.0 * room / (0.7 * KIND_SIZE + 2.0 * reach)).floor().clamp(2.0, 2.0 * MAGNIFIED) / 2.0;
        self.caption(ui, &format!("Kinds  ·  made at {KIND_SIZE} px and magnified {magnified} times"));
        let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 4.6 * KIND_SIZE), Sense::hover());
        let letter = self.text.chars().find(|letter| !letter.is_whitespace()).unwrap_or('A').to_string();
        let step = (row.width() + theme::GAP) / KINDS.len() as f32;
        for (index, (kind, name)) in KINDS.into_iter().enumerate() {
            let cell = Rect::from_min_size(
                (row.min + vec2(step * index as f32, 0.0)).round(),
                vec2(step - theme::GAP, row.height()).round(),
            );
            let mut element = self.element(&letter, KIND_SIZE);
            (element.font.raster, element.transform.scale) = (Some(kind), Some([magnified; 2]));
            (element.align, element.vertical_align) = (Some(TextAlign::Center), Some(VerticalAlign::Center));
            let mut ui = ui.new_child(UiBuilder::new().id_salt(name).max_rect(cell));
            ui.shrink_clip_rect(cell);
            ui.painter().rect_filled(cell, theme::RADIUS, self.ink(0.04));
            self.stage.put(&ui, name.into(), cell, element);
            ui.painter().text(
                cell.min + vec2(theme::GAP, theme::GAP),
                Align2::LEFT_TOP,
                name,
                theme::small(),
                self.ink(0.6),
            );
            ui.allocate_rect(cell, Sense::hover()).on_hover_text_at_pointer(advice(kind));
        }
    }

    fn waterfall(&mut self, ui: &mut Ui) {
        const LABEL: f32 = 36.0;
        self.caption(ui, "Sizes");
        // Pixel art is only shown at whole multiples of its size.
        let multiples = natural_size(self.shown.chain())
            .map(|own| [1.0, 2.0, 3.0, 4.0, 6.0, 8.0].map(|times| own * times));
        let sizes = multiples.as_ref().map_or(&SIZES[..], |multiples| multiples);
        for (_, &size) in
            sizes.iter().enumerate().filter(|(index, size)| *index == 0 || **size <= SIZES[SIZES.len() - 1])
        {
            let (corner, mut element) = (ui.cursor().min, self.element(&self.text, size));
            (element.wrap, element.align) = (Some(false), Some(TextAlign::Left));
            let height = self.stage.flow(
                ui,
                format!("size {size}"),
                corner + vec2(LABEL, 0.0),
                ui.available_width() - LABEL,
                element,
            );
            let (_, rect) = ui.allocate_space(vec2(LABEL, height.ceil()));
            ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, size, theme::small(), self.ink(0.6));
        }
    }
}

fn advice(kind: Raster) -> &'static str {
    match kind {
        Raster::Mono => "Every pixel wholly in or out, for pixel fonts.",
        Raster::Sdf => "One set of glyphs for every size, in one channel. Corners round off.",
        Raster::Msdf => "Three channels keep corners sharp at any size.",
        Raster::Mtsdf => "Sharp corners, and round outlines and glows.",
        _ => "The sharpest at the size that it is made for. Each size takes its own glyphs.",
    }
}
