//! How a field shows its text.

use std::ops::Range;

use quoin_formats::{Overflow, Part, Sides, TextPart, VerticalAlign};

use super::{Caret, State};
use crate::{Canvas, Cell, Context, Rect, TextLook, graphemes};

const DOT: &str = "•";
/// Ems that a letter may reach out of the frame and still be drawn.
const OVERHANG: f32 = 0.5;

/// A text as it is set in a field, before any scrolling.
pub(super) struct View {
    /// Dots, for a password.
    shown: String,
    /// Their bytes are those of the real text.
    pub cells: Vec<Cell>,
    frame: Rect,
    /// Where the text's top left corner lies.
    pub corner: [f32; 2],
}

fn look<'a>(context: &mut Context<'a>, part: Option<&'a TextPart>) -> TextLook<'a> {
    let mut look = context.text_look(part);
    (look.wrap, look.overflow) = (context.element().widget.multiline, Overflow::Visible);
    look
}

impl View {
    pub(super) fn new(context: &mut Context<'_>, size: [f32; 2], text: &str) -> Self {
        let (element, inset) =
            (context.element(), context.label().map_or(Sides::default(), |part| part.inset));
        let frame = Rect { origin: [0.0; 2], size }
            .inset(context.sides(element.layout.padding))
            .inset(context.sides(inset));
        let (look, letters) = (look(context, context.label()), graphemes(text).collect::<Vec<_>>());
        let shown = if element.widget.password { DOT.repeat(letters.len() - 1) } else { text.to_owned() };
        let mut cells = context.cells(&shown, &look, frame.size[0]);
        for cell in cells.iter_mut().filter(|_| element.widget.password) {
            cell.text = letters[cell.text.start / DOT.len()]..letters[cell.text.end / DOT.len()];
        }
        let spare = frame.size[1] - cells.last().map_or(0.0, |cell| cell.down[1]);
        let above = match (element.widget.multiline, element.vertical_align) {
            (false, _) => spare / 2.0,
            (true, Some(VerticalAlign::Center)) => spare.max(0.0) / 2.0,
            (true, Some(VerticalAlign::Bottom)) => spare.max(0.0),
            (true, _) => 0.0,
        };
        Self { shown, cells, frame, corner: [frame.origin[0], frame.origin[1] + above] }
    }

    /// How much higher the text is than its frame.
    pub(super) fn overflow(&self) -> f32 {
        (self.cells.last().map_or(0.0, |cell| cell.down[1]) - self.frame.size[1]).max(0.0)
    }

    /// The scrolling nearest to `shift` that shows the caret, and no more empty room than it must.
    fn shift(&self, shift: [f32; 2], caret: Option<(&Cell, f32)>, is_multiline: bool) -> [f32; 2] {
        let along = |axis: usize, edges: fn(&Cell) -> [f32; 2], caret: Option<[f32; 2]>| {
            let (room, all) = (self.frame.size[axis], self.cells.iter().flat_map(edges));
            let (least, most) =
                all.fold((0.0_f32, room), |(least, most), edge| (least.min(edge), most.max(edge)));
            caret
                .map_or(0.0, |[start, end]| shift[axis].max(end - room).min(start))
                .min(most - room)
                .max(least)
        };
        match is_multiline {
            true => [0.0, along(1, |cell| cell.down, caret.map(|(cell, _)| cell.down))],
            false => [along(0, |cell| cell.across, caret.map(|(_, x)| [x; 2])), 0.0],
        }
    }

    /// The rectangles that some bytes cover, from the text's corner. Mixed directions may split them on one line.
    fn covered(&self, bytes: &Range<usize>) -> Vec<Rect> {
        let is_in = |cell: &Cell| !bytes.is_empty() && bytes.contains(&cell.text.start);
        let runs =
            self.cells.chunk_by(|a, b| a.line == b.line && is_in(a) == is_in(b)).filter(|run| is_in(&run[0]));
        runs.map(|run| rect(&run[0], [run[0].across[0], run[run.len() - 1].across[1]])).collect()
    }
}

fn rect(cell: &Cell, [left, right]: [f32; 2]) -> Rect {
    Rect::new(left, cell.down[0], right - left, cell.down[1] - cell.down[0])
}

pub(super) fn paint(canvas: &mut Canvas<'_>, state: &mut State) {
    let (State { editing, composition: (composed, inside), .. }, mut text) =
        (&*state, state.editing.text.clone());
    text.insert_str(editing.caret.at, composed);
    let size = canvas.bounds().size;
    let view = View::new(canvas, size, &text);
    let caret = if composed.is_empty() { editing.caret } else { Caret::after(editing.caret.at + inside) };
    let caret = caret.place(&view.cells).filter(|_| state.has_focus);
    let shift = match state.is_scrolled_by_hand {
        true => [0.0, state.shift[1].min(view.overflow())],
        false => view.shift(state.shift, caret, canvas.element().widget.multiline),
    };
    let corner = [0, 1].map(|axis| view.corner[axis] - shift[axis]);
    let window = view.frame.inset(Sides::all(-1.0));
    let seen = |rect: Rect| {
        Rect { origin: [0, 1].map(|axis| corner[axis] + rect.origin[axis]), ..rect }.within(window)
    };
    let caret = caret.and_then(|(cell, x)| seen(rect(cell, [x; 2])));
    caret.into_iter().for_each(|caret| canvas.set_caret(caret));

    canvas.draw_look_with(|canvas, drawn| {
        let areas = match (drawn.area.as_deref(), &drawn.part) {
            // It stands where the first line will.
            (Some("placeholder"), Part::Text(part))
                if text.is_empty() && canvas.element().widget.multiline =>
            {
                let mut look = canvas.text_look(Some(part));
                (look.color, look.tint) = (part.color.unwrap_or(look.color), drawn.tint);
                look.vertical_align = canvas.element().vertical_align;
                canvas.draw_text(view.frame, canvas.placeholder().unwrap_or_default(), &look);
                Vec::new()
            }
            (Some("placeholder"), _) => return !text.is_empty(),
            (Some("selection"), _) => {
                view.covered(&editing.selection()).into_iter().filter_map(seen).collect()
            }
            (Some("composition"), _) => view
                .covered(&(editing.caret.at..editing.caret.at + composed.len()))
                .into_iter()
                .filter_map(seen)
                .collect(),
            (Some("caret"), _) => {
                Vec::from_iter(caret.filter(|_| state.shows_caret() && editing.selection().is_empty()))
            }
            (None, Part::Text(part)) => {
                let mut look = look(canvas, Some(part));
                look.tint = drawn.tint;
                let mut layout = canvas.lay_out(&view.shown, &look, view.frame.size[0]);
                let room = view.frame.inset(Sides::all(-OVERHANG * look.size));
                layout.glyphs.retain_mut(|glyph| {
                    glyph.pen = [0, 1].map(|axis| glyph.pen[axis] + corner[axis]);
                    let ink = Rect {
                        origin: [0, 1].map(|axis| glyph.pen[axis] + glyph.ink.origin[axis]),
                        ..glyph.ink
                    };
                    room.contains(ink.origin) && room.contains([ink.end(0), ink.end(1)])
                });
                canvas.draw_glyphs(&layout, &look);
                Vec::new()
            }
            _ => return false,
        };
        areas.into_iter().for_each(|area| canvas.draw_part(drawn, area));
        true
    });
    state.shift = shift;
}
