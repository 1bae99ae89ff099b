//! A debug console, drawn with no elements.

use quoin_ui::{
    Matrix, Rect, Sketch, TextLook, Ui,
    formats::{Border, Color, Effects, Paint, Raster, Sides, make},
};

const SHOWN_LINES: usize = 8;
const MARGIN: f32 = 12.0;
const HELP: &str = "Commands: open SCREEN, locale TAG, defragment, lose (the graphics device)";

pub struct Console {
    pub sketch: Sketch,
    pub is_open: bool,
    pub typed: String,
    lines: Vec<String>,
}

impl Console {
    /// It borrows the bundle's fonts. `Sketch::load_font` would give it one of its own.
    pub fn new(sketch: Sketch) -> Self {
        Self { sketch, is_open: false, typed: String::new(), lines: vec![HELP.into()] }
    }

    pub fn log(&mut self, line: String) {
        println!("{line}");
        self.lines.push(line);
        self.lines.drain(..self.lines.len().saturating_sub(SHOWN_LINES));
    }

    /// Carries out what was typed. Returns whether that was to lose the device.
    pub fn submit(&mut self, ui: &mut Ui) -> bool {
        let line = std::mem::take(&mut self.typed);
        self.log(format!("> {line}"));
        let outcome = match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["open", screen] => ui.open(screen).map_err(|error| error.to_string()),
            ["locale", locale] => ui.set_locale(locale).map_err(|error| error.to_string()),
            ["defragment"] => {
                ui.defragment_pool_gradually(1 << 14);
                Ok(())
            }
            ["lose"] => return true,
            _ => Err(HELP.into()),
        };
        outcome.err().into_iter().for_each(|error| self.log(error));
        false
    }

    pub fn draw(&mut self, size: [u32; 2], ui: &Ui, seconds: f32) {
        self.sketch.begin(size);
        if !self.is_open {
            return;
        }
        let outlined = make!(Effects {
            outline: Some(make!(Border { width: 1.5, color: Color::BLACK, ..Border::default() })),
            ..Effects::default()
        });
        let mut look = TextLook::new(16.0);
        look.effects = Some(&outlined);
        let prompt = self.sketch.lay_out(&format!("> {}", self.typed), &look, f32::INFINITY);
        let (step, width) = ((prompt.ascent + prompt.descent + prompt.line_gap).ceil(), size[0] as f32);

        let backdrop = Rect::new(0.0, 0.0, width, 2.0 * MARGIN + step * (SHOWN_LINES + 1) as f32);
        let shade = Paint::Solid(Color([4, 6, 16, 170]));
        self.sketch.draw(Matrix::IDENTITY, |canvas| {
            canvas.fill(backdrop, &shade, Sides::default(), None, Color::WHITE)
        });
        let row = |up: usize| Matrix::translation([MARGIN, MARGIN + step * (SHOWN_LINES - up) as f32]);
        for (up, line) in (1..).zip(self.lines.iter().rev()) {
            self.sketch
                .draw(row(up), |canvas| canvas.draw_text(Rect::new(0.0, 0.0, width, step), line, &look));
        }
        look.color = Color([255, 224, 163, 255]);
        self.sketch.draw(row(0), |canvas| {
            canvas.draw_glyphs(&prompt, &look);
            if seconds.fract() < 0.6 {
                let caret = Rect::new(prompt.size[0] + 1.0, 0.0, 2.0, step);
                canvas.fill(caret, &Paint::Solid(look.color), Sides::default(), None, Color::WHITE);
            }
        });

        // Any matrix will do, and a field stays sharp under it.
        let stats = ui.stats();
        (look.size, look.raster) = (22.0, Raster::Mtsdf);
        let badge = self.sketch.lay_out(
            &format!("{} draw calls\n{} quads", stats.draw_calls, stats.quads),
            &look,
            f32::INFINITY,
        );
        let swing = Matrix::translation([-badge.size[0] / 2.0, 0.0])
            .then(Matrix::rotation(6.0 * (2.0 * seconds).sin()));
        let hung = swing.then(Matrix::translation([width - badge.size[0] / 2.0 - 2.0 * MARGIN, MARGIN]));
        self.sketch.draw(hung, |canvas| canvas.draw_glyphs(&badge, &look));
    }
}
