//! The grid: its guides, and what the pointer draws on it.

use egui::{
    Align2, CursorIcon, Painter, PointerButton, Pos2, Rect, Response, Sense, StrokeKind, Ui,
    emath::GuiRounding, pos2, vec2,
};
use quoin_edit::pixel_fonts::{
    drawing::{self, Area, Place},
    is_mark, redraw,
};
use quoin_formats::internal::{PixelFont, Pixels, limits};

use super::{Draw, Tool};
use crate::{
    action::Actions,
    fonts::pixel_source::{PixelSource, paint_pixels},
    theme::{self, Palette},
};

/// Room around the grid, for the guides' names and the advance's handle.
const MARGINS: egui::Vec2 = vec2(72.0, 30.0);
const LARGEST_SIDE: f32 = 44.0;
/// A font with more glyphs takes too long to store after each pixel, so its strokes are stored as they end.
const MOST_LIVE_GLYPHS: usize = 2000;

/// A press of the pointer that is going on.
pub struct Stroke {
    /// The font as it was, from which the grid and the advance are worked out.
    before: PixelSource,
    start: Place,
    last: Place,
    /// The glyph so far, and what the project has of it.
    pixels: Pixels,
    stored: Pixels,
    /// With no sign, it erases.
    sign: Option<char>,
    /// The selection that it moves.
    moved: Option<Area>,
}

/// Where a glyph's pixels lie in the window.
struct Grid {
    area: Area,
    pen: Pos2,
    side: f32,
}

impl Grid {
    /// It holds the em, the glyph and its advance, with room to draw past them.
    fn fitted(ui: &Ui, room: Rect, font: &PixelFont, character: char) -> Self {
        let spare = (font.size / 6).max(2);
        let width = font.size.max(font.advance(character).unwrap_or(0));
        let mut area =
            Area { first: [-spare, -font.ascent - spare], end: [width + spare, font.descent + spare] };
        if let Some(ink) = Area::around(&font.pixels(character)) {
            area.first = [0, 1].map(|axis| area.first[axis].min(ink.first[axis]));
            area.end = [0, 1].map(|axis| area.end[axis].max(ink.end[axis]));
        }
        let [first, end] = [area.first, area.end].map(|[x, y]| vec2(x as f32, y as f32));
        let side =
            ((room.size() - 2.0 * MARGINS) / (end - first)).min_elem().floor().clamp(1.0, LARGEST_SIDE);
        let pen = (room.center() - (first + end) / 2.0 * side).round_to_pixels(ui.pixels_per_point());
        Self { area, pen, side }
    }

    fn corner(&self, [x, y]: Place) -> Pos2 {
        self.pen + vec2(x as f32, y as f32) * self.side
    }

    fn rect(&self, area: Area) -> Rect {
        Rect::from_min_max(self.corner(area.first), self.corner(area.end))
    }

    fn place(&self, point: Pos2) -> Place {
        <[f32; 2]>::from(((point - self.pen) / self.side).floor()).map(|side| side as i32)
    }

    fn paint_lines(&self, painter: &Painter) {
        let (whole, stroke) =
            (self.rect(self.area), (1.0, Palette::of(painter.ctx()).weak.gamma_multiply(0.16)));
        if self.side >= 5.0 {
            for x in self.area.first[0]..=self.area.end[0] {
                painter.vline(self.corner([x, 0]).x + 0.5, whole.y_range(), stroke);
            }
            for y in self.area.first[1]..=self.area.end[1] {
                painter.hline(whole.x_range(), self.corner([0, y]).y + 0.5, stroke);
            }
        }
    }

    fn paint_guides(&self, painter: &Painter, font: &PixelFont) {
        let (palette, whole) = (Palette::of(painter.ctx()), self.rect(self.area));
        let guides = [
            ("Baseline", 0, palette.accent),
            ("Capitals", -font.cap_height, palette.data),
            ("x-height", -font.x_height, palette.data),
            ("Ascent", -font.ascent, palette.weak),
            ("Descent", font.descent, palette.weak),
        ];
        let mut named: Vec<f32> = Vec::new();
        for (name, depth, color) in guides {
            let y = self.corner([0, depth]).y + 0.5;
            painter.hline(whole.left() - theme::TIGHT..=whole.right(), y, (1.0, color.gamma_multiply(0.75)));
            if named.iter().all(|other| (other - y).abs() > 11.0) {
                painter.text(
                    pos2(whole.left() - theme::GAP, y),
                    Align2::RIGHT_CENTER,
                    name,
                    theme::small(),
                    color,
                );
                named.push(y);
            }
        }
        painter.vline(self.pen.x + 0.5, whole.y_range(), (1.0, palette.weak.gamma_multiply(0.75)));
    }
}

impl Draw {
    pub(super) fn canvas(&mut self, ui: &mut Ui, source: &PixelSource, actions: &mut Actions) {
        let room = ui.available_rect_before_wrap();
        let view = ui.interact(room, ui.scope_id().with("glyph"), Sense::CLICK | Sense::DRAG);
        let steady = self.stroke.as_ref().map_or(source, |stroke| &stroke.before);
        let grid = Grid::fitted(ui, room, &steady.font, self.character);
        let (font, whole) = (&*source.font, grid.rect(grid.area));
        // The node is the grid's, so that a screen reader finds the pixels where they are.
        ui.interact(whole, view.id.with("grid"), Sense::hover())
            .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Glyph"));
        let is_composed = font.glyphs.get(&self.character).is_some_and(|glyph| !glyph.parts.is_empty());
        if !is_composed {
            self.follow_pointer(ui, &view, &grid, source, actions);
        }

        let (painter, palette) = (ui.painter_at(room), Palette::of(ui));
        painter.rect_filled(whole, 0, palette.panel);
        if let Some(onion) = self.onion {
            paint_pixels(&painter, font, &font.pixels(onion), grid.pen, grid.side, 0.2);
        }
        let pixels =
            self.stroke.as_ref().map_or_else(|| font.pixels(self.character), |stroke| stroke.pixels.clone());
        paint_pixels(&painter, font, &pixels, grid.pen, grid.side, if is_composed { 0.6 } else { 1.0 });
        grid.paint_lines(&painter);
        grid.paint_guides(&painter, font);
        if let Some(selection) = self.selection {
            painter.rect(
                grid.rect(selection),
                0,
                palette.accent.gamma_multiply(0.15),
                (1.5, palette.accent),
                StrokeKind::Outside,
            );
        }
        if let Some(at) = view.hover_pos().map(|point| grid.place(point)).filter(|at| grid.area.contains(*at))
        {
            ui.set_cursor_icon(if is_composed { CursorIcon::NotAllowed } else { CursorIcon::Crosshair });
            painter.rect_stroke(
                grid.rect(Area::between(at, at)),
                0,
                (1.0, palette.accent),
                StrokeKind::Inside,
            );
        }
        if !is_mark(self.character) {
            self.advance_handle(ui, &painter, &grid, source, actions);
        }
    }

    fn follow_pointer(
        &mut self,
        ui: &Ui,
        view: &Response,
        grid: &Grid,
        source: &PixelSource,
        actions: &mut Actions,
    ) {
        let (pressed_at, erases) = ui.input(|input| {
            let pointer = &input.pointer;
            let erases = pointer.button_pressed(PointerButton::Secondary);
            let is_new = erases || pointer.primary_pressed();
            (pointer.press_origin().or(pointer.interact_pos()).filter(|_| is_new), erases)
        });
        let Some(pointer) = view.interact_pointer_pos() else {
            self.stroke = None;
            return;
        };
        if let Some(start) = pressed_at.map(|point| grid.place(point)) {
            self.stroke = grid.area.contains(start).then(|| self.begun(source, start, erases));
            self.selection.take_if(|_| self.stroke.is_none());
        }
        let Some(mut stroke) = self.stroke.take() else { return };
        let at = grid.place(pointer);
        self.extend(
            &mut stroke,
            [0, 1].map(|axis| at[axis].clamp(grid.area.first[axis], grid.area.end[axis] - 1)),
            grid.area,
        );
        let goes_on = ui.input(|input| input.pointer.any_down());
        if stroke.pixels != stroke.stored && (!goes_on || source.font.glyphs.len() <= MOST_LIVE_GLYPHS) {
            let label = if self.tool == Tool::Select { "Move pixels" } else { "Draw pixels" };
            actions.push(stroke.before.changed(label, |font| redraw(font, self.character, &stroke.pixels)));
            stroke.stored.clone_from(&stroke.pixels);
        }
        self.stroke = goes_on.then_some(stroke);
    }

    fn begun(&self, source: &PixelSource, start: Place, erases: bool) -> Stroke {
        let pixels = source.font.pixels(self.character);
        Stroke {
            before: source.clone(),
            start,
            last: start,
            stored: pixels.clone(),
            pixels,
            sign: (!erases && self.tool != Tool::Eraser).then(|| self.sign_in(&source.font)),
            moved: self.selection.filter(|selection| selection.contains(start)),
        }
    }

    /// Takes a stroke on to a pixel.
    fn extend(&mut self, stroke: &mut Stroke, at: Place, whole: Area) {
        let original = || stroke.before.font.pixels(self.character);
        match (self.tool, stroke.moved) {
            (Tool::Pencil | Tool::Eraser, _) => {
                drawing::line(&mut stroke.pixels, stroke.last, at, stroke.sign)
            }
            (Tool::Line, _) => {
                stroke.pixels = original();
                drawing::line(&mut stroke.pixels, stroke.start, at, stroke.sign);
            }
            (Tool::Fill, selection) => {
                drawing::fill(&mut stroke.pixels, stroke.start, stroke.sign, selection.unwrap_or(whole))
            }
            (Tool::Eyedropper, _) => self.sign = stroke.pixels.get(at).unwrap_or(self.sign),
            (Tool::Select, None) => self.selection = Some(Area::between(stroke.start, at)),
            (Tool::Select, Some(selection)) => {
                let by = [0, 1].map(|axis| at[axis] - stroke.start[axis]);
                stroke.pixels = drawing::shifted(&original(), selection, by);
                self.selection = Some(selection.shifted(by));
            }
        }
        stroke.last = at;
    }

    /// The line where the next letter starts, with a handle below the grid.
    fn advance_handle(
        &self,
        ui: &Ui,
        painter: &Painter,
        grid: &Grid,
        source: &PixelSource,
        actions: &mut Actions,
    ) {
        let Some(advance) = source.font.advance(self.character) else { return };
        let (whole, color) = (grid.rect(grid.area), Palette::of(ui).warning);
        let x = grid.corner([advance, 0]).x + 0.5;
        let handle = Rect::from_center_size(pos2(x, whole.bottom() + 13.0), vec2(76.0, 18.0));
        painter.vline(x, whole.top()..=handle.top(), (1.0, color));
        painter.rect_filled(handle, theme::RADIUS, color.gamma_multiply(0.2));
        painter.text(
            handle.center(),
            Align2::CENTER_CENTER,
            format!("Advance {advance}"),
            theme::small(),
            color,
        );
        let response = ui
            .interact(handle, ui.scope_id().with("advance"), Sense::DRAG)
            .on_hover_cursor(CursorIcon::ResizeHorizontal);
        if response.drag_started() {
            ui.data_mut(|data| data.insert_temp(response.id, (advance, grid.side)));
        }
        let began = ui.data(|data| data.get_temp::<(i32, f32)>(response.id));
        if let Some(((first, side), moved)) = began.zip(response.total_drag_delta()) {
            let wanted = (first + (moved.x / side).round() as i32).clamp(0, limits::PIXEL_GLYPH);
            actions.extend((wanted != advance).then(|| self.with_advance(source, wanted)));
        }
    }
}
