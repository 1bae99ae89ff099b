//! Beside the grid: the chosen glyph with its metrics and overrides, and how much of each script is covered.

use egui::{Align2, Rect, Sense, StrokeKind, Ui, UiBuilder, pos2, vec2};
use quoin_bake::internal::parse_character;
use quoin_edit::Edit;
use quoin_formats::{
    Raster, TextAlign,
    internal::{GlyphRecipe, limits::EMS},
    make,
};
use quoin_text::internal::{Lines, Setting, Shaper, chain_faces, face_for};

use super::{Glyphs, Shown, Stage};
use crate::{
    action::{Action, Actions, Request},
    form::section,
    theme::{self, Palette},
    widgets::{self, Entry, ListRow, Number, icon},
};

/// Lengths are shown in thousandths of an em, as type designers give them.
const UNITS: f32 = 1000.0;
const PICTURE_HEIGHT: f32 = 190.0;

fn units(label: &str) -> Number<'_> {
    Number::new(label).range(-EMS * UNITS..=EMS * UNITS).step(5.0)
}

impl Glyphs {
    pub fn details(&mut self, ui: &mut Ui, shown: &Shown<'_>, stage: &mut Stage, actions: &mut Actions) {
        self.follow(shown.chain());
        self.show_new_image(shown);
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if let Some(character) = self.chosen {
                let mut glyph = Glyph { character, shown, actions };
                ui.push_id(character, |ui| {
                    widgets::rows(ui, "metrics", |ui| glyph.metrics(ui, self.partner, stage));
                    widgets::rows(ui, "changes", |ui| glyph.changes(ui));
                    widgets::rows(ui, "kerning", |ui| glyph.kerning(ui, &mut self.partner));
                    widgets::rule(ui);
                });
            }
            self.scripts(ui);
        });
    }

    fn scripts(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 0.0;
        widgets::heading(ui, "Coverage by script", |ui| _ = ui.weak("of Unicode "));
        for coverage in &self.coverage {
            let is_chosen = self.script == Some(coverage.script);
            let counts = [coverage.found.len(), coverage.in_unicode()];
            if widgets::share_row(
                ui,
                ListRow { is_selected: is_chosen, ..ListRow::new(coverage.script) },
                counts,
                Palette::of(ui).accent,
            )
            .clicked()
            {
                self.script = (!is_chosen).then_some(coverage.script);
            }
        }
    }
}

struct Glyph<'a> {
    character: char,
    shown: &'a Shown<'a>,
    actions: &'a mut Actions,
}

impl Glyph<'_> {
    /// The face that draws a character, and its glyph there.
    fn find(&self, character: char) -> Option<(&quoin_text::internal::Face, u16)> {
        face_for(self.shown.chain(), character).map(|(face, id)| (&chain_faces(self.shown.chain())[face], id))
    }

    /// Set as the engine sets it, at an em of 1.
    fn set(&self, text: &str) -> Lines {
        let (mut shaper, mut lines) = (Shaper::default(), Lines::default());
        let paragraph = shaper.shape(text, self.shown.chain(), &self.shown.shaping());
        shaper.break_lines(&paragraph, &Setting::new(1.0), &mut lines);
        lines
    }

    /// The bounds of a glyph's ink from its pen, in ems.
    fn ink(&self, face: &quoin_text::internal::Face, id: u16) -> Option<Rect> {
        const SIZE: f32 = 64.0;
        let [left, top, right, bottom] =
            face.draw(id, &GlyphRecipe::new(Raster::Bitmap, [SIZE; 2], 0.0)).ok()??.ink;
        Some(Rect::from_min_max(pos2(left, top), pos2(right, bottom)) / SIZE)
    }

    fn metrics(&mut self, ui: &mut Ui, partner: Option<char>, stage: &mut Stage) -> bool {
        let Some((face, id)) = self.find(self.character).map(|(face, id)| (face.clone(), id)) else {
            return false;
        };
        widgets::heading(ui, &format!("U+{:04X}", u32::from(self.character)), |ui| {
            if ui.button("Copy").on_hover_text("Copy the character, to paste into a text").clicked() {
                ui.copy_text(self.character.into());
            }
            ui.add_space(theme::TIGHT);
            if ui.button("Find in atlas").clicked() {
                self.actions.push(Action::ShowInAtlas(format!("U+{:04X}", u32::from(self.character))));
            }
        });
        self.picture(ui, [self.character].into_iter().chain(partner).collect(), stage);
        let whole = |ems: f32| (ems * UNITS).round() + 0.0;
        let advance = face.advance(id, self.shown.size());
        widgets::fact(ui, "From", &format!("{face:?}, glyph {id}"));
        widgets::fact(ui, "Advance", &format!("{} thousandths of an em", whole(advance)));
        if let Some(ink) = self.ink(&face, id) {
            widgets::fact(
                ui,
                "Bounds",
                &format!("{} × {}, top at {}", whole(ink.width()), whole(ink.height()), whole(-ink.top())),
            );
            widgets::fact(
                ui,
                "Bearings",
                &format!("{} left, {} right", whole(ink.left()), whole(advance - ink.right())),
            );
        }
        if let Some([origin, advance]) = face.vertical_metrics(id) {
            widgets::fact(ui, "Vertical", &format!("advance {}, from {}", whole(advance), whole(origin)));
        }
        true
    }

    /// The text between its ascent and descent, with the pen's start and end and the box of each glyph's ink.
    fn picture(&self, ui: &mut Ui, text: String, stage: &mut Stage) {
        let (_, plate) = ui.allocate_space(vec2(ui.available_width(), PICTURE_HEIGHT));
        let (plate, lines, palette) =
            (plate.shrink2(vec2(theme::MARGIN, 0.0)), self.set(&text), Palette::of(ui));
        let mut ui = ui.new_child(UiBuilder::new().max_rect(plate));
        ui.shrink_clip_rect(plate);
        ui.painter().rect_filled(plate, theme::RADIUS, palette.canvas);
        let Some(line) = lines.lines.first() else { return };
        let size = ((plate.size() - vec2(80.0, 24.0)) / vec2(line.width.max(1.0), lines.size[1].max(1.0)))
            .min_elem()
            .floor()
            .max(1.0);
        let corner = (plate.center() - vec2(line.width, lines.size[1]) * size / 2.0).round();
        let (painter, faint) = (ui.painter(), palette.weak.gamma_multiply(0.35));
        for (name, depth, color) in
            [("Top", 0.0, faint), ("Base", line.baseline, palette.accent), ("Bottom", lines.size[1], faint)]
        {
            let y = (corner.y + depth * size).round() + 0.5;
            painter.hline(plate.x_range(), y, (1.0, color));
            painter.text(
                pos2(plate.left() + theme::TIGHT, y),
                Align2::LEFT_BOTTOM,
                name,
                egui::FontId::proportional(9.5),
                palette.weak,
            );
        }
        for x in [0.0, line.width] {
            painter.vline((corner.x + x * size).round() + 0.5, plate.y_range(), (1.0, faint));
        }
        for glyph in &lines.glyphs {
            if let Some(ink) = self.ink(&chain_faces(self.shown.chain())[usize::from(glyph.face)], glyph.id) {
                let rect = (ink.translate(glyph.position.into()) * size).translate(corner.to_vec2());
                painter.rect_stroke(rect, 0, (1.0, palette.warning.gamma_multiply(0.5)), StrokeKind::Outside);
            }
        }
        let element = make!(quoin_formats::Element {
            align: Some(TextAlign::Left),
            ..self.shown.plain(&text, size, palette.text)
        });
        stage.put(&ui, "chosen".into(), Rect::from_min_size(corner, plate.size()), element);
    }

    fn changes(&mut self, ui: &mut Ui) -> bool {
        let group = &self.shown.group;
        let before = self.shown.settings().glyphs.get(&self.character).cloned().unwrap_or_default();
        let mut glyph = before.clone();
        section(ui, "Changes", |ui| {
            if before != Default::default()
                && widgets::icon_button(ui, icon::RESET, "Reset all changes", false).clicked()
            {
                glyph = Default::default();
            }
            ui.weak(format!("in every style of {group} "));
        });
        for (axis, mut cell) in widgets::row::<2>(ui, "Offset").into_iter().enumerate() {
            let moved = units(["X", "Y"][axis]).show(&mut cell, Some(before.offset[axis] * UNITS));
            moved.iter().for_each(|moved| glyph.offset[axis] = moved / UNITS);
        }
        let own = self
            .find(self.character)
            .map_or(0.0, |(face, id)| (face.advance(id, self.shown.size()) * UNITS).round());
        let ([mut advance, mut height], hint) = (widgets::row(ui, "Advance"), own.to_string());
        let typed =
            units("").absent(&hint, own).show_optional(&mut advance, before.advance.map(|ems| ems * UNITS));
        typed.iter().for_each(|typed| glyph.advance = typed.map(|units| units / UNITS));
        if before.image.is_some() {
            let number = units("Height").range(50.0..=EMS * UNITS).absent("1000", UNITS);
            let typed = number.show_optional(&mut height, before.height.map(|ems| ems * UNITS));
            typed.iter().for_each(|typed| glyph.height = typed.map(|units| units / UNITS));
        }
        let [mut cell] = widgets::row(ui, "Image");
        let (mut file, mut remove) = widgets::split(&mut cell, theme::ROW);
        let label = before
            .image
            .as_deref()
            .map_or("Replace with an image…", |path| path.trim_start_matches("images/"));
        if widgets::wide_button(&mut file, label).clicked() {
            self.actions.push(Request::AskForGlyphImages(group.clone(), Some(self.character)));
        }
        if before.image.is_some()
            && widgets::icon_button(&mut remove, icon::MINUS, "Remove the image", false).clicked()
        {
            (glyph.image, glyph.height, glyph.tinted) = (None, None, false);
        }
        if before.image.is_some() {
            let [mut cell] = widgets::row(ui, "");
            glyph.tinted =
                widgets::check(&mut cell, "In the text's colour", before.tinted).unwrap_or(glyph.tinted);
        }
        widgets::note(ui, "In thousandths of an em, with Y down.");
        if glyph != before {
            // One that changes nothing is removed.
            let glyph = (glyph != Default::default()).then_some(glyph);
            let path = ["fonts", group, "glyphs", &self.character.to_string()];
            self.actions.push(Edit::setting(&path, glyph).named("Change glyph"));
        }
        true
    }

    /// The pairs that start with this character and were changed, and the one that is being looked at.
    fn kerning(&mut self, ui: &mut Ui, partner: &mut Option<char>) -> bool {
        section(ui, "Kerning", |ui| _ = ui.weak("in every style "));
        let pair_of =
            |(text, ems): (&String, &f32)| Some((text.chars().collect::<Vec<_>>().try_into().ok()?, *ems));
        let changed: std::collections::BTreeMap<[char; 2], f32> =
            self.shown.settings().kerning.iter().filter_map(pair_of).collect();
        let mut seconds: Vec<_> = changed
            .keys()
            .filter(|[first, _]| *first == self.character)
            .map(|[_, second]| *second)
            .chain(*partner)
            .collect();
        seconds.sort_unstable();
        seconds.dedup();
        for second in seconds {
            let pair = [self.character, second];
            ui.push_id(pair, |ui| {
                let top = ui.cursor().min;
                let [mut cell] = widgets::row(ui, &format!("{}  {}", pair[0], pair[1]));
                let (mut amount, mut remove) = widgets::split(&mut cell, theme::ROW);
                let own = (crate::fonts::own_kerning(self.shown.chain(), pair) * UNITS).round() + 0.0;
                let hint = format!("{own}, the font's own");
                let mut new = units("")
                    .absent(&hint, own)
                    .show_optional(&mut amount, changed.get(&pair).map(|ems| ems * UNITS));
                if changed.contains_key(&pair)
                    && widgets::icon_button(&mut remove, icon::RESET, "Reset to the font's value", false)
                        .clicked()
                {
                    new = Some(None);
                }
                let row = ui.interact(
                    Rect::from_min_max(top, cell.max_rect().max),
                    ui.scope_id().with("row"),
                    Sense::hover(),
                );
                if new.is_some()
                    || row.contains_pointer() && ui.input(|input| input.pointer.primary_pressed())
                {
                    *partner = Some(pair[1]);
                }
                if let Some(new) = new {
                    let path = ["fonts", &self.shown.group, "kerning", &String::from_iter(pair)];
                    let ems = new.map(|units| quoin_formats::internal::number_value(units / UNITS));
                    self.actions.push(Edit::setting(&path, ems).named("Change kerning"));
                }
            });
        }
        let [mut cell] = widgets::row(ui, "Next");
        if let Some(typed) = Entry::new("", "Type the character after it").show(&mut cell).committed {
            *partner = parse_character(typed.trim()).or(typed.chars().last());
            ui.request_repaint();
        }
        true
    }
}
