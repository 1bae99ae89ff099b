//! What keys and buttons do to the glyph, or to the selected part of it.

use egui::{Event, Key, Modifiers, Ui};
use quoin_edit::{
    Edit,
    pixel_fonts::{
        drawing::{self, Area, Place},
        redraw,
    },
};
use quoin_formats::internal::{INK, Pixels};

use super::{Draw, TOOLS, Tool, characters::listed};
use crate::fonts::pixel_source::PixelSource;

pub enum Order {
    Use(Tool),
    Shift(Place),
    /// Along this axis.
    Mirror(usize),
    Clear,
    SelectAll,
    Deselect,
    Copy,
    Paste(String),
    /// Goes this many characters on in the list.
    Step(isize),
}

/// The text that went to the clipboard, and the pixels that it stands for, which keep their place.
pub struct Copied {
    text: String,
    pixels: Pixels,
}

fn order_of_key(key: Key, modifiers: Modifiers) -> Option<Order> {
    if modifiers.matches_exact(Modifiers::SHIFT) {
        return [Key::H, Key::V].iter().position(|own| *own == key).map(Order::Mirror);
    }
    if !modifiers.is_none() {
        return (modifiers.matches_exact(Modifiers::COMMAND) && key == Key::A).then_some(Order::SelectAll);
    }
    Some(match key {
        Key::ArrowLeft => Order::Shift([-1, 0]),
        Key::ArrowRight => Order::Shift([1, 0]),
        Key::ArrowUp => Order::Shift([0, -1]),
        Key::ArrowDown => Order::Shift([0, 1]),
        Key::Delete | Key::Backspace => Order::Clear,
        Key::Escape => Order::Deselect,
        Key::Comma | Key::PageUp => Order::Step(-1),
        Key::Period | Key::PageDown => Order::Step(1),
        _ => Order::Use(TOOLS.iter().find(|(.., own)| *own == key)?.0),
    })
}

impl Draw {
    /// Takes its keys out of this frame's input, before the editor's own shortcuts see them.
    pub fn take_keys(&mut self, context: &egui::Context) {
        let take = |event: &Event| {
            let before = self.orders.len();
            match event {
                Event::Copy => self.orders.push(Order::Copy),
                Event::Cut => self.orders.extend([Order::Copy, Order::Clear]),
                Event::Paste(text) => self.orders.push(Order::Paste(text.clone())),
                Event::Key { key, pressed: true, modifiers, .. } => {
                    self.orders.extend(order_of_key(*key, *modifiers))
                }
                _ => {}
            }
            self.orders.len() == before
        };
        context.input_mut(|input| input.events.retain(take));
    }

    pub(super) fn carry_out(&mut self, ui: &Ui, order: Order, source: &PixelSource) -> Option<Edit> {
        let (font, character) = (&*source.font, self.character);
        let pixels = font.pixels(character);
        let area = self.selection.or(Area::around(&pixels));
        let is_composed = font.glyphs.get(&character).is_some_and(|glyph| !glyph.parts.is_empty());
        let redrawn =
            |label, pixels: Pixels| Some(source.changed(label, |font| redraw(font, character, &pixels)));
        match order {
            Order::Use(tool) => self.tool = tool,
            Order::SelectAll => self.selection = Area::around(&pixels),
            Order::Deselect => self.selection = None,
            Order::Step(steps) => {
                let all = listed(font, character);
                let index = all.iter().position(|own| *own == character)?;
                self.choose(*all.get(index.checked_add_signed(steps)?)?);
            }
            Order::Copy => {
                let [pixels, _] = area?.split(&pixels);
                let text = pixels.rows().1.join("\n");
                ui.copy_text(text.clone());
                self.copied = Some(Copied { text, pixels });
            }
            Order::Shift(by) if is_composed => {
                return Some(source.changed("Shift accent", |font| {
                    let offset = &mut font.glyphs.entry(character).or_default().offset;
                    *offset = [offset[0] + by[0], offset[1] + by[1]];
                }));
            }
            _ if is_composed => {}
            Order::Shift(by) => {
                self.selection = self.selection.map(|selection| selection.shifted(by));
                return redrawn("Shift pixels", drawing::shifted(&pixels, area?, by));
            }
            Order::Mirror(axis) => return redrawn("Mirror pixels", drawing::mirrored(&pixels, area?, axis)),
            Order::Clear => {
                let [_, rest] = area?.split(&pixels);
                return redrawn("Erase pixels", rest);
            }
            Order::Paste(text) => {
                let is_known = |sign: char| font.colors.contains_key(&sign);
                let pasted = self.pasted(&text)?;
                let mut pixels = pixels;
                pixels.paste(
                    &pasted.iter().map(|(at, sign)| (at, if is_known(sign) { sign } else { INK })).collect(),
                );
                self.selection = Area::around(&pasted);
                return redrawn("Paste pixels", pixels);
            }
        }
        None
    }

    /// What was copied here, or else rows of `#` and `.` from anywhere, which stand on the baseline.
    fn pasted(&self, text: &str) -> Option<Pixels> {
        let rows: Vec<_> = text.lines().collect();
        match &self.copied {
            Some(copied) if copied.text.lines().eq(text.lines()) => Some(copied.pixels.clone()),
            _ if rows.iter().flat_map(|row| row.chars()).all(|sign| "#. ".contains(sign)) => {
                Some(Pixels::of_rows([0, -(rows.len() as i32)], &rows))
            }
            _ => None,
        }
    }
}
