//! The Spacing tab: a text whose letters are dragged to kern them, or to give them room.

mod side;

use std::collections::BTreeMap;

use egui::{Align2, CursorIcon, Key, Modifiers, Rect, Response, Sense, Ui, UiBuilder, pos2, vec2};
use quoin_edit::{Edit, spacing::Spaced};
use quoin_formats::{Element, TextAlign, make};
use quoin_text::{
    Chain,
    internal::{Lines, Setting, Shaper, Shaping, chain_faces, full_name, natural_size},
};

use super::{Stage, kerning_of, pixel_source::PixelSource, subject::Shown};
use crate::{
    action::Actions,
    memo::Memo,
    theme::{self, Palette},
    widgets::{self, Face},
};

const SAMPLE: &str = "AVATAR Type Wave To, 1470 LT r. Yo P.";
const MARGIN: f32 = 32.0;
const SIZE: f32 = 96.0;
/// Room under each line, for the amounts.
const AMOUNTS_HEIGHT: f32 = 40.0;
/// A ligature has no pair inside it to drag.
const LIGATURES: [&str; 3] = ["liga", "clig", "calt"];

#[derive(Clone, Copy, Default, PartialEq)]
enum Mode {
    #[default]
    Kerning,
    Room,
}

/// A letter of the text.
#[derive(Clone, Copy)]
struct Letter {
    /// Where it starts in the text.
    at: usize,
    character: char,
    previous: Option<char>,
    /// What is added between the two, in ems.
    kerning: f32,
    /// From the corner of the text.
    rect: Rect,
    is_right_to_left: bool,
}

impl Letter {
    fn pair(&self) -> Option<[char; 2]> {
        Some([self.previous?, self.character])
    }
}

/// The text, broken into lines.
#[derive(Default)]
struct Sheet {
    lines: Vec<(String, Rect)>,
    letters: Vec<Letter>,
}

/// A drag that is going on.
struct Drag {
    before: Spaced,
    letter: Letter,
    /// The side that gets room: 0 is the left.
    side: usize,
    /// Where it began. egui would not count the first few points, which are what kerning is made of.
    start: f32,
    /// The whole units that have been stored.
    moved: f32,
}

#[derive(Default)]
pub struct SpacingTab {
    mode: Mode,
    /// Where the chosen letter starts in the text.
    chosen: Option<usize>,
    letter: Option<Letter>,
    drag: Option<Drag>,
    /// By the document's revision, the face, the text and the width.
    sheet: Memo<(u64, u32, String, u32), Sheet>,
}

/// What spaces the style that leads the subject.
pub fn spaced(shown: &Shown<'_>, source: Option<&PixelSource>) -> Spaced {
    if let Some(PixelSource { file, font }) = source.cloned() {
        return Spaced::Pixels { file, font };
    }
    let name = full_name(&chain_faces(shown.chain())[0]);
    let spacing = shown.settings().spacing.get(&name).cloned().unwrap_or_default();
    Spaced::Style { group: shown.group.clone(), name, spacing }
}

pub fn text_of(sample: &str) -> &str {
    if sample.is_empty() { SAMPLE } else { sample }
}

/// Pixel art is shown at a whole multiple of its size.
fn size_for(chain: &Chain) -> f32 {
    natural_size(chain).map_or(SIZE, |own| own * (SIZE / own).round().max(1.0))
}

fn shaping_for(shown: &Shown<'_>, size: f32) -> Shaping {
    let mut shaping = shown.shaping();
    shaping.set_size(shown.chain(), size);
    LIGATURES.iter().for_each(|tag| shaping.set_feature(tag, 0));
    shaping
}

impl Sheet {
    fn of(shown: &Shown<'_>, text: &str, size: f32, width: f32) -> Self {
        let (mut shaper, mut lines, mut sheet) = (Shaper::default(), Lines::default(), Self::default());
        let paragraph = shaper.shape(text, shown.chain(), &shaping_for(shown, size));
        let setting = Setting::new(size).within(width);
        shaper.break_lines(&paragraph, &setting, &mut lines);
        let mut top = 0.0;
        for line in &lines.lines {
            let height = (line.extent[1] - line.extent[0]).ceil();
            sheet.lines.push((
                text[line.text.clone()].trim_end().to_owned(),
                Rect::from_min_size(pos2(0.0, top), vec2(width, height)),
            ));
            // Other fonts' letters are spaced in their own styles.
            for glyph in lines.glyphs[line.glyphs.clone()]
                .iter()
                .filter(|glyph| glyph.face == 0 && glyph.advance != 0.0)
            {
                let at = glyph.cluster as usize;
                let Some(character) = text[at..].chars().next() else { continue };
                let previous = text[line.text.start.min(at)..at].chars().next_back();
                sheet.letters.push(Letter {
                    at,
                    character,
                    previous,
                    kerning: previous
                        .map_or(0.0, |previous| kerning_of(shown.chain(), [previous, character])),
                    rect: Rect::from_min_size(pos2(glyph.position[0], top), vec2(glyph.advance, height)),
                    is_right_to_left: glyph.right_to_left,
                });
            }
            top += height + AMOUNTS_HEIGHT;
        }
        sheet
    }
}

impl SpacingTab {
    pub fn tools(&mut self, ui: &mut Ui) {
        let modes = [(Mode::Kerning, Face::Text("Kerning")), (Mode::Room, Face::Text("Bearings"))];
        self.mode =
            super::tool(ui, 140.0, |ui| widgets::segments(ui, Some(&self.mode), &modes)).unwrap_or(self.mode);
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        shown: &Shown<'_>,
        spaced: &Spaced,
        sample: &str,
        stage: &mut Stage,
        actions: &mut Actions,
    ) {
        let (room, size, text) = (ui.available_rect_before_wrap(), size_for(shown.chain()), text_of(sample));
        let width = (room.width() - 2.0 * MARGIN).max(size);
        let key =
            (shown.document.revision(), chain_faces(shown.chain())[0].id(), text.to_owned(), width as u32);
        let sheet = self.sheet.get(key, || Sheet::of(shown, text, size, width));
        let (lines, letters) = (sheet.lines.clone(), sheet.letters.clone());
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(room));
        ui.set_clip_rect(room);
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let height = lines.last().map_or(0.0, |(_, rect)| rect.bottom()) + 2.0 * MARGIN + AMOUNTS_HEIGHT;
            let view = ui
                .allocate_response(vec2(room.width(), height.max(room.height())), Sense::CLICK | Sense::DRAG);
            let corner = (view.rect.min + vec2(MARGIN, MARGIN)).round().to_vec2();
            let letters: Vec<_> = letters
                .into_iter()
                .map(|letter| Letter { rect: letter.rect.translate(corner), ..letter })
                .collect();
            actions.extend(self.follow_pointer(ui, &view, &letters, spaced, size));
            let letter = letters.iter().find(|letter| Some(letter.at) == self.chosen).copied();
            if std::mem::replace(&mut self.letter, letter).map(|old| (old.at, old.kerning))
                != letter.map(|new| (new.at, new.kerning))
            {
                ui.request_repaint();
            }
            actions.extend(self.follow_keys(ui, spaced));
            letters.iter().for_each(|letter| self.paint(ui, &view, letter, spaced));
            for (index, (line, rect)) in lines.into_iter().enumerate() {
                let mut element = make!(Element {
                    align: Some(TextAlign::Left),
                    ..shown.plain(&line, size, Palette::of(ui).text)
                });
                element.font.features.extend(BTreeMap::from(LIGATURES.map(|tag| (tag.to_owned(), 0))));
                stage.put(ui, format!("line {index}"), rect.translate(corner), element);
            }
        });
    }

    fn follow_pointer(
        &mut self,
        ui: &Ui,
        view: &Response,
        letters: &[Letter],
        spaced: &Spaced,
        size: f32,
    ) -> Option<Edit> {
        let (press, is_exception) = ui.input(|input| {
            let pointer = &input.pointer;
            (
                pointer.press_origin().or(pointer.interact_pos()).filter(|_| pointer.primary_pressed()),
                input.modifiers.alt,
            )
        });
        if view.interact_pointer_pos().is_none() {
            self.drag = None;
        } else if let Some(press) = press {
            let letter = letters.iter().rfind(|letter| letter.rect.contains(press));
            self.chosen = letter.map(|letter| letter.at);
            self.drag = letter.map(|letter| Drag {
                before: spaced.clone(),
                letter: *letter,
                side: usize::from(press.x > letter.rect.center().x),
                start: press.x,
                moved: 0.0,
            });
        }
        let drag = self.drag.as_mut()?;
        let moved = ((view.interact_pointer_pos()?.x - drag.start) / size * spaced.units_per_em()).round();
        let has_moved = std::mem::replace(&mut drag.moved, moved) != moved;
        has_moved.then(|| {
            moved_letter(drag.before.clone(), &drag.letter, self.mode, drag.side, moved, is_exception)
        })?
    }

    /// The arrows move the chosen letter by a pixel, or by five thousandths of an em.
    fn follow_keys(&self, ui: &Ui, spaced: &Spaced) -> Option<Edit> {
        let letter = self.letter.filter(|_| ui.memory(|memory| memory.focused().is_none()))?;
        let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as f32;
        let step = if matches!(spaced, Spaced::Pixels { .. }) { 1.0 } else { 5.0 };
        let moved = step * (presses(Key::ArrowRight) - presses(Key::ArrowLeft));
        (moved != 0.0).then(|| moved_letter(spaced.clone(), &letter, self.mode, 0, moved, false))?
    }

    fn paint(&self, ui: &Ui, view: &Response, letter: &Letter, spaced: &Spaced) {
        let (painter, palette, rect) = (ui.painter(), Palette::of(ui), letter.rect);
        let is_hovered =
            self.drag.is_none() && view.hover_pos().is_some_and(|pointer| rect.contains(pointer));
        ui.interact(rect, view.id.with(letter.at), Sense::hover()).widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::Label, true, format!("Letter {}", letter.character))
        });
        if Some(letter.at) == self.chosen || is_hovered {
            painter.rect_filled(
                rect,
                0,
                if Some(letter.at) == self.chosen { palette.selected } else { palette.field },
            );
        }
        if is_hovered {
            ui.set_cursor_icon(CursorIcon::ResizeHorizontal);
        }
        let start = if letter.is_right_to_left { rect.right() } else { rect.left() };
        painter.vline(
            start.round() + 0.5,
            rect.bottom() - 6.0..=rect.bottom() + 4.0,
            (1.0, palette.weak.gamma_multiply(0.5)),
        );
        let write = |x: f32, anchor, amount: f32, color| {
            painter.text(pos2(x, rect.bottom() + theme::GAP), anchor, amount + 0.0, theme::small(), color);
        };
        match (self.mode, letter.pair()) {
            (Mode::Room, _) => {
                let [left, right] = spaced.room(letter.character);
                write(rect.left() + 3.0, Align2::LEFT_TOP, left, palette.weak);
                write(rect.right() - 3.0, Align2::RIGHT_TOP, right, palette.weak);
            }
            (Mode::Kerning, Some(pair)) => {
                let (amount, is_own) = (
                    (letter.kerning * spaced.units_per_em()).round(),
                    spaced.amount(&spaced.sides_of(pair)).is_some(),
                );
                if amount != 0.0 || is_own {
                    write(
                        start,
                        Align2::CENTER_TOP,
                        amount,
                        if is_own { palette.accent } else { palette.weak },
                    );
                }
            }
            (Mode::Kerning, None) => {}
        }
    }
}

/// The edit that moves a letter, or one of its sides, to the right. An exception kerns the two characters, and not
/// their classes.
fn moved_letter(
    mut spaced: Spaced,
    letter: &Letter,
    mode: Mode,
    side: usize,
    units: f32,
    is_exception: bool,
) -> Option<Edit> {
    if mode == Mode::Room {
        spaced.widen(letter.character, side, units);
        return Some(spaced.into_edit().named("Change spacing"));
    }
    let pair = letter.pair()?;
    let sides = if is_exception { pair.map(String::from) } else { spaced.sides_of(pair) };
    let amount =
        letter.kerning * spaced.units_per_em() + if letter.is_right_to_left { -units } else { units };
    spaced.set_amount(&sides, Some(amount));
    Some(spaced.into_edit().named("Change kerning"))
}
