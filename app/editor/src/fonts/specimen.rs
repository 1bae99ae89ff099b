//! The subject as the engine draws it: at its own size, in each kind, and in a waterfall of sizes.

use egui::{Align2, Color32, Rect, Sense, Ui, UiBuilder, vec2};
use quoin_formats::{Element, Raster, TextAlign, VerticalAlign, internal::effect_reach};
use quoin_text::internal::chain_faces;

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

    pub fn show(&self, ui: &mut Ui, shown: &Shown<'_>, sample: &str, stage: &mut Stage) {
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
        egui::ScrollArea::vertical().auto_shrink(false).show(&mut ui, |ui| {
            egui::Frame::NONE.inner_margin(vec2(MARGIN, theme::MARGIN)).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = theme::GAP;
                sheet.paragraph(ui);
                // Ready-made glyphs are of one kind, whichever is asked for.
                if !chain_faces(shown.chain())[0].is_pixel_art() {
                    sheet.kinds(ui);
                }
                sheet.waterfall(ui);
            });
        });
    }
}

impl Sheet<'_> {
    fn ink(&self, opacity: f32) -> Color32 {
        if self.backdrop == Backdrop::Light { Color32::BLACK } else { Color32::WHITE }.gamma_multiply(opacity)
    }

    /// Plain text with no colour of its own stays legible on the light backdrop.
    fn element(&self, text: &str, size: f32) -> Element {
        let mut element = self.shown.text(text, size);
        if self.backdrop == Backdrop::Light && element.font.effects.is_none() {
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
        for size in SIZES {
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
