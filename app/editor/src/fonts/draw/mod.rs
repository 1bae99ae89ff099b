//! The Draw tab: one glyph of a pixel font on a grid, the font's characters above it and a sentence below.

mod canvas;
mod characters;
mod orders;
mod side;

use egui::{Panel, Rect, Ui, UiBuilder, vec2};
use quoin_edit::pixel_fonts::{drawing::Area, is_mark};
use quoin_formats::{
    TextAlign,
    internal::{INK, PixelFont},
    make,
};

use self::{
    canvas::Stroke,
    orders::{Copied, Order},
};
use super::{Stage, pixel_source::PixelSource, subject::Shown};
use crate::{
    action::Actions,
    theme::{self, Palette},
    widgets::{self, Icon, icon},
};

const SENTENCE: &str = "SCORE 0123456789  Ravens vex a hazy fjord";
const SENTENCE_HEIGHT: f32 = 124.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Tool {
    Pencil,
    Eraser,
    Fill,
    Line,
    Select,
    Eyedropper,
}

const TOOLS: [(Tool, Icon, &str, egui::Key); 6] = [
    (Tool::Pencil, icon::PENCIL, "Pencil", egui::Key::B),
    (Tool::Eraser, icon::ERASER, "Eraser", egui::Key::E),
    (Tool::Fill, icon::BUCKET, "Fill", egui::Key::G),
    (Tool::Line, icon::SEGMENT, "Line", egui::Key::L),
    (Tool::Select, icon::GROUP, "Select", egui::Key::M),
    (Tool::Eyedropper, icon::EYEDROPPER, "Pick a colour", egui::Key::I),
];

pub struct Draw {
    character: char,
    tool: Tool,
    /// What the pencil draws with.
    sign: char,
    /// The character that shows faintly beneath.
    onion: Option<char>,
    selection: Option<Area>,
    stroke: Option<Stroke>,
    copied: Option<Copied>,
    /// What keys and buttons have asked for in this frame.
    orders: Vec<Order>,
    /// The character that the list last scrolled to.
    revealed: Option<char>,
}

impl Default for Draw {
    fn default() -> Self {
        Self {
            character: 'A',
            tool: Tool::Pencil,
            sign: INK,
            onion: None,
            selection: None,
            stroke: None,
            copied: None,
            orders: Vec::new(),
            revealed: None,
        }
    }
}

impl Draw {
    /// What the pencil draws with. Undo may have taken its colour away.
    fn sign_in(&self, font: &PixelFont) -> char {
        if font.colors.contains_key(&self.sign) { self.sign } else { INK }
    }

    fn choose(&mut self, character: char) {
        self.character = character;
        self.selection = None;
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        shown: &Shown<'_>,
        source: &PixelSource,
        sample: &str,
        stage: &mut Stage,
        actions: &mut Actions,
    ) {
        let above = Panel::top("characters").default_size(150.0).size_range(60.0..=420.0).resizable(true);
        widgets::panel(ui, above, |ui| self.characters(ui, &source.font));
        let text = if sample.is_empty() { self.usual_sentence(&source.font) } else { sample.to_owned() };
        let below = Panel::bottom("sentence").exact_size(SENTENCE_HEIGHT).resizable(false);
        widgets::panel(ui, below, |ui| sentence(ui, shown, source, &text, stage));
        let rail = Panel::left("pixel tools").exact_size(theme::BAR).resizable(false);
        widgets::panel(ui, rail, |ui| self.rail(ui));
        self.canvas(ui, source, actions);
        for order in std::mem::take(&mut self.orders) {
            actions.extend(self.carry_out(ui, order, source));
            ui.request_repaint();
        }
    }

    /// The glyph between others, and then what the font has of a sentence.
    fn usual_sentence(&self, font: &PixelFont) -> String {
        let own =
            if is_mark(self.character) { format!("o{}", self.character) } else { self.character.into() };
        let text = format!("{own}{own} H{own}O n{own}o  {SENTENCE}");
        text.chars().filter(|character| font.glyphs.contains_key(character)).collect()
    }

    fn rail(&mut self, ui: &mut Ui) {
        let room = ui.max_rect().shrink2(vec2((theme::BAR - theme::ROW) / 2.0, theme::GAP));
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(room));
        ui.spacing_mut().item_spacing.y = 2.0;
        for (tool, icon, name, key) in TOOLS {
            if widgets::icon_button(ui, icon, &format!("{name}   {}", key.name()), self.tool == tool)
                .clicked()
            {
                self.orders.push(Order::Use(tool));
            }
        }
        ui.add_space(theme::GAP);
        let buttons = [
            (icon::FLIP_ACROSS, "Mirror left to right   Shift+H", Order::Mirror(0)),
            (icon::FLIP_DOWN, "Mirror top to bottom   Shift+V", Order::Mirror(1)),
            (icon::LEFTWARD, "Shift left   Left", Order::Shift([-1, 0])),
            (icon::RIGHTWARD, "Shift right   Right", Order::Shift([1, 0])),
            (icon::RAISE, "Shift up   Up", Order::Shift([0, -1])),
            (icon::LOWER, "Shift down   Down", Order::Shift([0, 1])),
        ];
        for (icon, tooltip, order) in buttons {
            if widgets::icon_button(ui, icon, tooltip, false).clicked() {
                self.orders.push(order);
            }
        }
    }
}

/// As the engine draws it: magnified, and at its own size.
fn sentence(ui: &mut Ui, shown: &Shown<'_>, source: &PixelSource, text: &str, stage: &mut Stage) {
    let room = ui.max_rect().shrink(theme::MARGIN);
    let (size, line) = (source.font.size as f32, (source.font.ascent + source.font.descent).max(1) as f32);
    let mut top = room.top();
    for times in [(64.0 / line).floor().clamp(2.0, 4.0), 1.0] {
        if times > 1.0 && (times + 1.0) * line > room.height() {
            continue;
        }
        let plain = shown.plain(text, size * times, Palette::of(ui).text);
        let element = make!(quoin_formats::Element { align: Some(TextAlign::Left), ..plain });
        let place =
            Rect::from_min_size(egui::pos2(room.left(), top).round(), vec2(room.width(), line * times));
        stage.put(ui, format!("sentence {times}"), place, element);
        top = place.bottom() + theme::GAP;
    }
}
