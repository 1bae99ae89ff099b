//! Beside the grid: the glyph's own settings, the colours, the accents and the font's metrics.

use egui::{Sense, StrokeKind, Ui, vec2};
use quoin_bake::internal::parse_character;
use quoin_edit::{
    Edit,
    pixel_fonts::{compose_accents, is_mark},
};
use quoin_formats::{
    Color,
    internal::{INK, PixelFont, count, limits::PIXEL_GLYPH},
};

use super::{Draw, characters::title};
use crate::{
    action::Actions,
    fonts::pixel_source::{PixelSource, color_of_sign},
    form::section,
    notice::Notice,
    theme::{self, Palette},
    widgets::{self, Entry, Number, icon},
};

/// What new colours start as, in turn.
const NEW_COLORS: [[u8; 4]; 4] =
    [[0, 0, 0, 255], [255, 200, 60, 255], [220, 60, 60, 255], [70, 140, 230, 255]];

fn typed_character(typed: &str) -> Option<char> {
    parse_character(typed.trim()).or(typed.chars().last()).filter(|character| !character.is_control())
}

fn length(label: &str) -> Number<'_> {
    Number::new(label).range(0.0..=PIXEL_GLYPH as f32)
}

impl Draw {
    pub fn side(&mut self, ui: &mut Ui, source: &PixelSource, actions: &mut Actions) {
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            widgets::rows(ui, "glyph", |ui| self.glyph(ui, source, actions));
            widgets::rows(ui, "colors", |ui| self.colors(ui, source, actions));
            widgets::rows(ui, "accents", |ui| accents(ui, source, actions));
            widgets::rows(ui, "font", |ui| metrics(ui, source, actions));
        });
    }

    pub(super) fn with_advance(&self, source: &PixelSource, advance: i32) -> Edit {
        let more = advance - source.font.advance(self.character).unwrap_or(0);
        source
            .changed("Change advance", |font| font.glyphs.entry(self.character).or_default().advance += more)
    }

    fn glyph(&mut self, ui: &mut Ui, source: &PixelSource, actions: &mut Actions) -> bool {
        let (font, character) = (&*source.font, self.character);
        let glyph = font.glyphs.get(&character);
        widgets::heading(ui, &title(character), |ui| {
            if glyph.is_some()
                && widgets::icon_button(ui, icon::MINUS, "Remove from the font", false).clicked()
            {
                actions.push(source.changed("Remove glyph", |font| font.remove(character)));
            }
        });
        let [mut cell] = widgets::row(ui, "Go to");
        if let Some(typed) = Entry::new("", "A character, or U+20AC").show(&mut cell).committed {
            self.choose(typed_character(&typed).unwrap_or(character));
            ui.request_repaint();
        }
        let [mut cell] = widgets::row(ui, "Beneath");
        let beneath = self.onion.map(String::from).unwrap_or_default();
        if let Some(typed) = Entry::new(&beneath, "A character to trace").show(&mut cell).committed {
            self.onion = typed_character(&typed);
        }
        if is_mark(character) {
            widgets::note(ui, "Draw it anywhere. It is centred on each letter that has it.");
            return true;
        }
        let [mut cell, _] = widgets::row(ui, "Advance");
        let typed = length("")
            .absent("0", 0.0)
            .show(&mut cell, font.advance(character).map(|advance| advance as f32));
        actions.extend(typed.map(|advance| self.with_advance(source, advance.round() as i32)));
        if let Some(glyph) = glyph.filter(|glyph| !glyph.parts.is_empty()) {
            let parts: Vec<_> = glyph.parts.chars().map(|part| title(part).replace("  ·  ", " ")).collect();
            widgets::note(
                ui,
                format!("It follows its parts: {}. The arrow keys shift the accent.", parts.join(", ")),
            );
            if widgets::wide_button(&mut widgets::full_row(ui, ""), "Detach, to draw it by hand").clicked() {
                actions.push(
                    source
                        .changed("Detach glyph", |font| font.set_pixels(character, &font.pixels(character))),
                );
            }
        }
        true
    }

    fn colors(&mut self, ui: &mut Ui, source: &PixelSource, actions: &mut Actions) -> bool {
        let font = &*source.font;
        section(ui, "Colours", |ui| {
            if widgets::icon_button(ui, icon::PLUS, "Add a colour", false).clicked() {
                actions.push(
                    source.changed("Add colour", |font| self.sign = add_color(font).unwrap_or(self.sign)),
                );
            }
        });
        widgets::inset(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(theme::TIGHT, theme::TIGHT);
            ui.horizontal_wrapped(|ui| {
                for sign in [INK].into_iter().chain(font.colors.keys().copied()) {
                    if swatch(ui, font, sign, sign == self.sign_in(font)) {
                        self.sign = sign;
                    }
                }
            });
        });
        let Some(color) = font.colors.get(&self.sign) else {
            widgets::note(ui, "Pixels in this colour take that of the text.");
            return true;
        };
        let (sign, [mut cell]) = (self.sign, widgets::row(ui, "Colour"));
        let (mut field, mut remove) = widgets::split(&mut cell, theme::ROW);
        if let Some(color) = widgets::color(&mut field, Some(*color), "").flatten() {
            actions.push(source.changed("Change colour", |font| _ = font.colors.insert(sign, color)));
        }
        if widgets::icon_button(
            &mut remove,
            icon::MINUS,
            "Remove it, and give its pixels the text's colour",
            false,
        )
        .clicked()
        {
            actions.push(source.changed("Remove colour", |font| {
                font.colors.remove(&sign);
                for row in font.glyphs.values_mut().flat_map(|glyph| &mut glyph.pixels) {
                    *row = row.replace(sign, &INK.to_string());
                }
            }));
        }
        true
    }
}

fn add_color(font: &mut PixelFont) -> Option<char> {
    let greys = (1..=254).map(|grey| [grey, grey, grey, 255]);
    let mut colors = NEW_COLORS.into_iter().chain(greys).map(Color);
    font.sign_for(colors.find(|color| font.colors.values().all(|known| known != color))?)
}

/// Returns whether it was clicked.
fn swatch(ui: &mut Ui, font: &PixelFont, sign: char, is_chosen: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(22.0, 22.0), Sense::CLICK);
    let palette = Palette::of(ui);
    let edge = if is_chosen { (2.0, palette.accent) } else { (1.0, palette.weak.gamma_multiply(0.4)) };
    widgets::checkerboard(ui.painter(), rect.shrink(2.0), 4.0);
    ui.painter().rect(rect, 3, color_of_sign(ui, font, sign), edge, StrokeKind::Inside);
    let name = if sign == INK {
        "The text's colour".to_owned()
    } else {
        font.color_of(sign).to_string().to_uppercase()
    };
    response.widget_info(|| egui::WidgetInfo::selected(egui::Role::Button, true, is_chosen, &name));
    response.on_hover_text(name).clicked()
}

fn accents(ui: &mut Ui, source: &PixelSource, actions: &mut Actions) -> bool {
    section(ui, "Accents", |_| {});
    widgets::note(ui, "Draw each accent once, after ~ in the list. Composed letters follow their parts.");
    if widgets::wide_button(&mut widgets::full_row(ui, ""), "Compose accented letters").clicked() {
        let mut added = Vec::new();
        let edit = source.changed("Compose accented letters", |font| added = compose_accents(font));
        if added.is_empty() {
            actions
                .push(Notice::failure("There is nothing new to compose. Draw a letter and an accent first."));
        } else {
            actions.push(edit);
            actions.push(Notice::done(format!("Composed {}", count(added.len(), "letter"))));
        }
    }
    true
}

fn metrics(ui: &mut Ui, source: &PixelSource, actions: &mut Actions) -> bool {
    /// Its label, its value, and where a font has it.
    type Field = (&'static str, i32, fn(&mut PixelFont) -> &mut i32);
    let font = &*source.font;
    section(ui, "Font", |ui| widgets::aside(ui, &format!("{} ", count(font.glyphs.len(), "glyph"))));
    for (label, name) in [("Family", &font.family), ("Style", &font.style)] {
        let [mut cell] = widgets::row(ui, label);
        if let Some(typed) =
            Entry::new(name, "").show(&mut cell).committed.filter(|typed| !typed.trim().is_empty())
        {
            let rename = |font: &mut PixelFont| {
                *if label == "Family" { &mut font.family } else { &mut font.style } = typed.trim().to_owned()
            };
            actions.push(source.changed("Rename font", rename));
        }
    }
    let rows: [(&str, [Field; 2]); 3] = [
        (
            "Size",
            [("Em", font.size, |font| &mut font.size), ("Gap", font.line_gap, |font| &mut font.line_gap)],
        ),
        (
            "Line",
            [
                ("Ascent", font.ascent, |font| &mut font.ascent),
                ("Descent", font.descent, |font| &mut font.descent),
            ],
        ),
        (
            "Guides",
            [
                ("Caps", font.cap_height, |font| &mut font.cap_height),
                ("x", font.x_height, |font| &mut font.x_height),
            ],
        ),
    ];
    for (label, fields) in rows {
        for (mut cell, (name, value, field)) in widgets::row::<2>(ui, label).into_iter().zip(fields) {
            let typed = length(name).show(&mut cell, Some(value as f32));
            actions.extend(
                typed.map(|typed| {
                    source.changed("Change metrics", |font| *field(font) = typed.round() as i32)
                }),
            );
        }
    }
    widgets::note(ui, format!("In pixels. Stored in {}", source.file));
    true
}
