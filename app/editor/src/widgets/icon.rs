//! The icon set, drawn as strokes on a grid of 16, so that it is sharp at any scale.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, emath::GuiRounding, vec2};

/// Marks between semicolons, each a letter and its numbers. `L` is a line through points and `P` a
/// closed one; `R` is a rectangle between two corners and `S` a solid one; `O` is a circle.
#[derive(Clone, Copy)]
pub struct Icon(&'static str);

pub const QUOIN: Icon = Icon("S 1 1 15 5; S 1 6 9 10; S 1 11 15 15");
pub const SELECT: Icon = Icon("P 3.5 2.5 13 8 8.5 9 6 13.5");
pub const HAND: Icon = Icon(
    "L 5.5 9 5.5 3.5; L 8 7.5 8 2; L 10.5 7.5 10.5 3; L 13 5 13 10 11.5 13 9.5 14 7 14 5 12.5 2.5 8.5 3.5 7.5 5.5 9.5",
);
pub const FRAME: Icon = Icon("L 4.5 2 4.5 14; L 11.5 2 11.5 14; L 2 4.5 14 4.5; L 2 11.5 14 11.5");
pub const GROUP: Icon = Icon(
    "L 2.5 5 2.5 2.5 5 2.5; L 11 2.5 13.5 2.5 13.5 5; L 13.5 11 13.5 13.5 11 13.5; L 5 13.5 2.5 13.5 2.5 11; L 7 2.5 9 2.5; L 7 13.5 9 13.5; L 2.5 7 2.5 9; L 13.5 7 13.5 9",
);
pub const LOCK: Icon = Icon("S 4 8 12 14; L 5.5 8 5.5 5 7 3.5 9 3.5 10.5 5 10.5 8");
pub const LOCK_OPEN: Icon = Icon("R 3 8 11 14; L 8.5 8 8.5 4.5 10 3 12 3 13.5 4.5 13.5 6");
pub const STYLE: Icon = Icon("O 5 5 2; O 11 5 2; O 5 11 2; O 11 11 2");
pub const TOKEN: Icon = Icon("P 8 2.5 12.8 5.2 12.8 10.8 8 13.5 3.2 10.8 3.2 5.2; S 7 7 9 9");
pub const DATA: Icon = Icon(
    "L 6 2.5 4.5 3.5 4.5 7 3 8 4.5 9 4.5 12.5 6 13.5; L 10 2.5 11.5 3.5 11.5 7 13 8 11.5 9 11.5 12.5 10 13.5",
);
pub const KEY: Icon = Icon("P 8 4 12 8 8 12 4 8; L 1 8 4 8; L 12 8 15 8");
pub const RECORD: Icon = Icon("O 8 8 5.5; S 6 6 10 10");
pub const PAUSE: Icon = Icon("S 4 3 7 13; S 9 3 12 13");
pub const PENCIL: Icon = Icon("P 3 13 3.5 10 11 2.5 13.5 5 6 12.5");
pub const ERASER: Icon = Icon("P 2.5 10 9.5 3 14 7.5 8 13.5 6 13.5; L 5.5 7 10 11.5; L 8 13.5 14 13.5");
pub const BUCKET: Icon = Icon("P 2 8.5 7 3.5 12 8.5 7 13.5; L 2 8.5 12 8.5; L 7 3.5 5 1.5; S 13 10 15 14");
pub const FLIP_ACROSS: Icon = Icon("L 8.5 2 8.5 14; P 6 4.5 6 12.5 2 12.5; P 11 4.5 11 12.5 15 12.5");
pub const FLIP_DOWN: Icon = Icon("L 2 8.5 14 8.5; P 4.5 6 12.5 6 12.5 2; P 4.5 11 12.5 11 12.5 15");
pub const LEFTWARD: Icon = Icon("L 13 8.5 3.5 8.5; L 7.5 4.5 3.5 8.5 7.5 12.5");
pub const RIGHTWARD: Icon = Icon("L 3 8.5 12.5 8.5; L 8.5 4.5 12.5 8.5 8.5 12.5");
pub const MORE: Icon = Icon("S 2 7 4 9; S 7 7 9 9; S 12 7 14 9");
pub const SPREAD_DOWN: Icon = Icon("L 2 2.5 14 2.5; L 2 13.5 14 13.5; S 6 4 10 7; S 6 9 10 12");
pub const ANCHOR: Icon = Icon("R 5 5 11 11; L 8 1 8 5; L 1 8 5 8; L 11 8 15 8; L 8 11 8 15");
pub const BOX: Icon = Icon("R 2 2 14 14");
pub const TEXT: Icon = Icon("L 3.5 5 3.5 3.5 13.5 3.5 13.5 5; L 8.5 3.5 8.5 13.5; L 6 13.5 11 13.5");
pub const IMAGE: Icon = Icon("R 2 2 14 14; L 2.5 12 6.5 8 9 10.5 10.5 9 13.5 12; O 10.5 5.5 0.8");
pub const BUTTON: Icon = Icon("R 1 4 15 13; L 5 8.5 11 8.5");
pub const SCREEN: Icon = Icon("R 1 3 15 12; L 5 14.5 11 14.5");
pub const COMPONENT: Icon =
    Icon("P 8 1.5 14.5 8 8 14.5 1.5 8; L 4.75 4.75 11.25 11.25; L 11.25 4.75 4.75 11.25");
pub const INSTANCE: Icon = Icon("P 8 2 14 8 8 14 2 8");
pub const WIDGET: Icon =
    Icon("L 2 5.5 8 5.5; O 10 5.5 2; L 12 5.5 14 5.5; L 2 11.5 4 11.5; O 6 11.5 2; L 8 11.5 14 11.5");
pub const ROW: Icon = Icon("R 2 3 7 13; R 9 3 14 13");
pub const COLUMN: Icon = Icon("R 3 2 13 7; R 3 9 13 14");
pub const GRID: Icon = Icon("R 2 2 7 7; R 9 2 14 7; R 2 9 7 14; R 9 9 14 14");
pub const FREE: Icon = Icon("R 2 2 8 8; R 9 9 14 14");
pub const PLAY: Icon = Icon("P 4.5 2.5 13.5 8 4.5 13.5");
pub const PLUS: Icon = Icon("L 3 8.5 14 8.5; L 8.5 3 8.5 14");
pub const MINUS: Icon = Icon("L 3 8.5 14 8.5");
pub const CROSS: Icon = Icon("L 4 4 12 12; L 12 4 4 12");
pub const SOLID: Icon = Icon("S 2 2 14 14");
pub const SAVE: Icon = Icon("L 8.5 2 8.5 10; L 5.5 7 8.5 10 11.5 7; L 2.5 10 2.5 13.5 14.5 13.5 14.5 10");
pub const POLYGON: Icon = Icon("P 8 2 14 6.5 11.5 13.5 4.5 13.5 2 6.5");
pub const LINE: Icon = Icon("L 2 12 6 5 10 11 14 3");
pub const ELLIPSE: Icon = Icon("O 8 8 5.8");
pub const SEGMENT: Icon = Icon("L 2.5 13.5 13.5 2.5");
pub const PEN: Icon =
    Icon("P 2.5 2.5 10 4.5 11.5 9 9 11.5 4.5 10; L 2.5 2.5 6.5 6.5; O 7.3 7.3 1; L 10.5 14 14 10.5");
pub const SCALE: Icon = Icon("R 2 8 8 14; L 9 7 13.5 2.5; L 9 2.5 13.5 2.5 13.5 7");
pub const GRADIENT: Icon = Icon("R 2 2 14 14; S 3 3 6 13; L 7.5 3 7.5 13; L 10.5 5 10.5 6; L 10.5 9 10.5 11");
pub const EYEDROPPER: Icon =
    Icon("P 2.5 13.5 3 11 8.5 5.5 10.5 7.5 5 13; L 7.5 4.5 11.5 8.5; P 9.5 5 12 2.5 13.5 4 11 6.5");
pub const SCRIPT: Icon = Icon("L 5.5 4.5 2 8 5.5 11.5; L 10.5 4.5 14 8 10.5 11.5");
pub const FLOW: Icon = Icon("R 1 2 7 7; R 9 9 15 14; L 4 7 4 11.5 8 11.5");
pub const RESET: Icon = Icon("L 6 2.5 3 5.5 6 8.5; L 3 5.5 10 5.5 12.5 7 13.5 9.5 12.5 12 10 13.5 5 13.5");
pub const CHECK: Icon = Icon("L 4.5 8.5 7 11 11.5 5.5");
pub const DOWN: Icon = Icon("L 5 6.5 8 9.5 11 6.5");
pub const RIGHT: Icon = Icon("L 6.5 5 9.5 8 6.5 11");
pub const RAISE: Icon = Icon("L 8.5 13 8.5 3.5; L 4.5 7.5 8.5 3.5 12.5 7.5");
pub const LOWER: Icon = Icon("L 8.5 3 8.5 12.5; L 4.5 8.5 8.5 12.5 12.5 8.5");
pub const EYE: Icon = Icon("P 1.5 8 4 5 8 3.8 12 5 14.5 8 12 11 8 12.2 4 11; O 8 8 1.6");
pub const EYE_SHUT: Icon =
    Icon("L 1.5 7 4 9.5 8 10.5 12 9.5 14.5 7; L 4 9.5 3 12; L 8 10.5 8 13; L 12 9.5 13 12");
pub const SEARCH: Icon = Icon("O 7 7 4; L 10 10 13.5 13.5");
pub const FOLDER: Icon = Icon("P 2.5 3.5 6.5 3.5 8 5.5 13.5 5.5 13.5 12.5 2.5 12.5");
pub const FONT: Icon = Icon("L 3 13.5 8 2.5 13 13.5; L 5 9.5 11 9.5");
pub const WARNING: Icon = Icon("P 8.5 2 15 13.5 2 13.5; L 8.5 6 8.5 10; S 8 11 9 12");
pub const LEFT_LINES: Icon = Icon("L 2 4.5 14 4.5; L 2 8.5 9 8.5; L 2 12.5 12 12.5");
pub const CENTER_LINES: Icon = Icon("L 2 4.5 14 4.5; L 5 8.5 11 8.5; L 3 12.5 13 12.5");
pub const RIGHT_LINES: Icon = Icon("L 2 4.5 14 4.5; L 7 8.5 14 8.5; L 4 12.5 14 12.5");
pub const FULL_LINES: Icon = Icon("L 2 4.5 14 4.5; L 2 8.5 14 8.5; L 2 12.5 9 12.5");
pub const TO_LEFT: Icon = Icon("L 2.5 2 2.5 14; S 5 6 13 10");
pub const TO_CENTER: Icon = Icon("L 8.5 2 8.5 14; S 4 6 13 10");
pub const TO_RIGHT: Icon = Icon("L 13.5 2 13.5 14; S 3 6 11 10");
pub const TO_TOP: Icon = Icon("L 2 2.5 14 2.5; S 6 5 10 13");
pub const TO_MIDDLE: Icon = Icon("L 2 8.5 14 8.5; S 6 4 10 13");
pub const TO_BOTTOM: Icon = Icon("L 2 13.5 14 13.5; S 6 3 10 11");
pub const SPREAD: Icon = Icon("L 2.5 2 2.5 14; L 13.5 2 13.5 14; S 4 6 7 10; S 9 6 12 10");
pub const CORNERS: Icon = Icon(
    "L 2.5 6 2.5 2.5 6 2.5; L 10 2.5 13.5 2.5 13.5 6; L 13.5 10 13.5 13.5 10 13.5; L 6 13.5 2.5 13.5 2.5 10",
);

impl Icon {
    pub fn paint(self, painter: &Painter, center: Pos2, color: Color32) {
        let (corner, stroke) =
            ((center - vec2(8.0, 8.0)).round_to_pixels(painter.pixels_per_point()), Stroke::new(1.0, color));
        for mark in self.0.split("; ") {
            let numbers: Vec<f32> =
                mark[2..].split(' ').map(|number| number.parse().expect("icons hold numbers")).collect();
            let points: Vec<_> = numbers.as_chunks().0.iter().map(|[x, y]| corner + vec2(*x, *y)).collect();
            painter.add(match &mark[..1] {
                "L" => Shape::line(points, stroke),
                "P" => Shape::closed_line(points, stroke),
                "R" => Shape::rect_stroke(Rect::from_points(&points), 2, stroke, StrokeKind::Inside),
                "S" => Shape::rect_filled(Rect::from_points(&points), 1, color),
                _ => Shape::circle_stroke(points[0], numbers[2], stroke),
            });
        }
    }
}
