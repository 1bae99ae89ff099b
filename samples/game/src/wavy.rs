//! A kind of element of the game's own: text whose letters ride a wave.

use quoin_ui::{Canvas, Context, Painter};

/// Reads `height` in pixels and `speed` in radians a second from the element's `data`.
pub struct WavyText;

impl Painter for WavyText {
    fn measure(&self, context: &mut Context<'_>, room: [f32; 2]) -> [f32; 2] {
        let (text, look) = (context.text().unwrap_or_default(), context.text_look(None));
        context.measure_text(text, &look, room[0])
    }

    fn paint(&self, canvas: &mut Canvas<'_>) {
        let data = &canvas.element().data;
        let (height, speed) = (data.get("height").unwrap_or(6.0_f32), data.get("speed").unwrap_or(3.0_f64));
        let (text, look, width) =
            (canvas.text().unwrap_or_default(), canvas.text_look(None), canvas.bounds().size[0]);
        let mut layout = canvas.lay_out(text, &look, width);
        // Asking for the time is what has the painter called on every frame.
        let phase = (canvas.seconds() * speed % std::f64::consts::TAU) as f32;
        for glyph in &mut layout.glyphs {
            let (rise, slope) = (glyph.pen[0] / look.size - phase).sin_cos();
            glyph.pen[1] += height * rise;
            glyph.rotate = (slope * height / look.size).atan().to_degrees();
        }
        canvas.draw_glyphs(&layout, &look);
    }
}
