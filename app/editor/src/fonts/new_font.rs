//! The dialog that starts a pixel font: from nothing, from another font or from a sheet.

use egui::{Context, Rect, RichText, Sense, TextureHandle, Ui, emath::GuiRounding, vec2};
use quoin_bake::{Characters, internal::resolve_characters};
use quoin_edit::{Document, Edit, pixel_fonts::rasterised, unused_name};
use quoin_formats::{
    FileError,
    internal::{PixelFont, SheetLayout},
};
use quoin_text::{
    Chain,
    internal::{chain_faces, natural_size, new_chain, open_face, read_sheet},
};

use super::pixel_source::paint_pixels;
use crate::{
    action::{Action, Actions, Request, Sheet},
    job::Job,
    memo::Memo,
    theme::{self, Palette},
    widgets::{self, Entry, Number},
};

const SAMPLE: &str = "Score 0123 Ravens vex";
const LARGEST: f32 = 256.0;

#[derive(Clone)]
pub enum Start {
    Nothing,
    Font(Chain),
    Sheet(Sheet),
}

#[derive(Clone, PartialEq)]
struct Choices {
    name: String,
    size: i32,
    /// Presets and ranges.
    characters: String,
    layout: SheetLayout,
}

pub struct NewFont {
    start: Start,
    choices: Choices,
    /// A few letters, or why there would be no font.
    preview: Memo<Choices, Result<PixelFont, FileError>>,
    sheet: Option<TextureHandle>,
    making: Option<Job<Result<PixelFont, FileError>>>,
    failure: Option<String>,
}

/// The ways to start a font, as a menu's items. `lead` is the font on show.
pub fn menu(ui: &mut Ui, lead: Option<&Chain>, actions: &mut Actions) -> Option<NewFont> {
    widgets::style_menu(ui);
    let mut start = ui.button("Draw a pixel font…").clicked().then_some(Start::Nothing);
    if let Some(chain) =
        lead.filter(|chain| ui.button(format!("Pixel font from {:?}…", chain_faces(chain)[0])).clicked())
    {
        start = Some(Start::Font(chain.clone()));
    }
    actions.extend(ui.button("Pixel font from a sheet…").clicked().then_some(Request::AskForSheet));
    actions.extend(
        ui.button("Font from pictures or SVG icons…").clicked().then_some(Request::AskForPictureFont),
    );
    start.map(NewFont::new)
}

/// The font, with all its characters or only with those of a sample.
fn made(start: &Start, choices: &Choices, sample: Option<&str>) -> Result<PixelFont, FileError> {
    let Choices { name, size, characters, layout } = choices;
    let (chain, size, characters) = match start {
        Start::Nothing => return Ok(PixelFont::new(name, *size)),
        Start::Font(chain) => (chain.clone(), *size, characters.as_str()),
        Start::Sheet(sheet) => {
            let file = read_sheet(&sheet.name, sheet.bytes.clone(), layout)?;
            (new_chain(open_face(&file, &file.faces()[0])?, []), layout.cell[1] as i32, "all")
        }
    };
    let wanted = Characters::parse(characters).map_err(|cause| FileError::new("Characters", cause))?;
    let characters =
        sample.map_or_else(|| resolve_characters(&wanted, &chain), |sample| sample.chars().collect());
    rasterised(&chain, name, size, &characters)
}

impl NewFont {
    pub fn new(start: Start) -> Self {
        let layout = SheetLayout { cell: [8, 8], order: (' '..='~').collect(), is_proportional: false };
        let mut choices =
            Choices { name: "Pixel".to_owned(), size: 8, characters: "ascii".to_owned(), layout };
        match &start {
            Start::Nothing => {}
            Start::Font(chain) => {
                choices.name = format!("{} Pixel", chain_faces(chain)[0].info().family);
                choices.size = natural_size(chain).unwrap_or(16.0) as i32;
                if natural_size(chain).is_some() {
                    choices.characters = "all".to_owned();
                }
            }
            Start::Sheet(sheet) => {
                choices.name = sheet.name.rsplit_once('.').map_or(&*sheet.name, |(stem, _)| stem).to_owned();
                // Most sheets are ASCII, in six rows of sixteen.
                let [width, height] = sheet.picture.size();
                if width % 16 == 0 && height % 6 == 0 {
                    choices.layout.cell = [width / 16, height / 6];
                }
            }
        }
        Self { start, choices, preview: Memo::default(), sheet: None, making: None, failure: None }
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, context: &Context, document: &Document, actions: &mut Actions) -> bool {
        if let Some(made) = self.making.as_ref().and_then(Job::finished) {
            self.making = None;
            match made.and_then(|made| made.map_err(|error| error.to_string())) {
                Ok(font) => {
                    let is_taken = |name: &str| document.project().manifest.fonts.contains_key(name);
                    let group = unused_name(&crate::files::file_name(&font.family), is_taken);
                    actions.push(Edit::AddPixelFont { group: group.clone(), font: Box::new(font) });
                    actions.push(Action::ShowFontGroup(group));
                    return false;
                }
                Err(cause) => self.failure = Some(cause),
            }
        }
        let shown = widgets::modal(context, "new font").show(context, |ui| {
            ui.set_width(520.0);
            ui.spacing_mut().item_spacing.y = theme::GAP;
            ui.heading("New pixel font");
            self.fields(ui);
            self.sample(ui);
            if let Some(failure) = &self.failure {
                ui.label(RichText::new(failure).color(Palette::of(ui).error));
            }
            widgets::dialog_buttons(
                ui,
                &[if self.making.is_some() { "Working…" } else { "Create" }, "Cancel"],
            )
        });
        if shown.inner == Some(0) && self.making.is_none() {
            let (start, choices) = (self.start.clone(), self.choices.clone());
            self.making = Some(Job::spawn(context, move || made(&start, &choices, None)));
        }
        !shown.should_close() && shown.inner != Some(1)
    }

    fn fields(&mut self, ui: &mut Ui) {
        let Choices { name, size, characters, layout } = &mut self.choices;
        let [mut cell] = widgets::row(ui, "Name");
        let typed = Entry::new(name, "").show(&mut cell).committed;
        typed
            .iter()
            .map(|typed| typed.trim())
            .filter(|typed| !typed.is_empty())
            .for_each(|typed| *name = typed.to_owned());
        let pixels = |label| Number::new(label).range(1.0..=LARGEST);
        let Start::Sheet(sheet) = &self.start else {
            let [mut cell, _] = widgets::row(ui, "Size");
            *size = pixels("")
                .unit(" px")
                .show(&mut cell, Some(*size as f32))
                .map_or(*size, |typed| typed as i32);
            if matches!(self.start, Start::Font(_)) {
                widgets::live_text(
                    &mut widgets::row::<1>(ui, "Characters")[0],
                    characters,
                    "ascii, latin1, U+20AC",
                    None,
                );
            }
            return;
        };
        for (axis, mut cell) in widgets::row::<2>(ui, "Cell").into_iter().enumerate() {
            let typed = pixels(["W", "H"][axis]).show(&mut cell, Some(layout.cell[axis] as f32));
            layout.cell[axis] = typed.map_or(layout.cell[axis], |typed| typed as u32);
        }
        widgets::live_text(
            &mut widgets::row::<1>(ui, "Order")[0],
            &mut layout.order,
            "The cells' characters, row by row",
            None,
        );
        let [mut cell] = widgets::row(ui, "");
        layout.is_proportional =
            widgets::check(&mut cell, "Each glyph as wide as its ink", layout.is_proportional)
                .unwrap_or(layout.is_proportional);
        let texture = self
            .sheet
            .get_or_insert_with(|| widgets::page_texture(ui, widgets::page_image(ui, &sheet.picture)));
        paint_sheet(ui, texture, sheet.picture.size(), layout.cell);
    }

    fn sample(&mut self, ui: &mut Ui) {
        let sample: String = match &self.start {
            Start::Nothing => return,
            Start::Font(chain) => widgets::sample_for(&chain_faces(chain)[0], SAMPLE),
            Start::Sheet(_) if SAMPLE.chars().all(|letter| self.choices.layout.order.contains(letter)) => {
                SAMPLE.to_owned()
            }
            Start::Sheet(_) => self.choices.layout.order.chars().take(SAMPLE.len()).collect(),
        };
        let font = match self
            .preview
            .get(self.choices.clone(), || made(&self.start, &self.choices, Some(&sample)))
        {
            Ok(font) => font,
            Err(error) => {
                self.failure = None;
                ui.label(RichText::new(error.to_string()).color(Palette::of(ui).error));
                return;
            }
        };
        let (plate, _) = ui.allocate_exact_size(vec2(ui.available_width(), 72.0), Sense::hover());
        let (painter, side) = (ui.painter_at(plate), (48.0 / font.size as f32).floor().max(1.0));
        painter.rect_filled(plate, theme::RADIUS, Palette::of(ui).canvas);
        let drop = (font.ascent - font.descent) as f32 / 2.0 * side;
        let mut pen =
            (plate.left_center() + vec2(theme::MARGIN, drop)).round_to_pixels(ui.pixels_per_point());
        for character in sample.chars() {
            paint_pixels(&painter, font, &font.pixels(character), pen, side, 1.0);
            pen.x += font.advance(character).unwrap_or(0) as f32 * side;
        }
    }
}

/// The sheet, with the lines between its cells.
fn paint_sheet(ui: &mut Ui, texture: &TextureHandle, size: [u32; 2], cell: [u32; 2]) {
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), 200.0), Sense::hover());
    let whole = egui::Vec2::from(size.map(|side| side as f32));
    let fitted = (room.size() / whole).min_elem();
    let zoom = if fitted >= 1.0 { fitted.floor() } else { fitted };
    let rect = Rect::from_center_size(room.center(), whole * zoom).round_to_pixels(ui.pixels_per_point());
    widgets::checkerboard(ui.painter(), rect, 6.0);
    widgets::picture(ui.painter(), texture.id(), rect);
    let stroke = (1.0, Palette::of(ui).accent.gamma_multiply(0.7));
    for x in (0..=size[0]).step_by(cell[0] as usize) {
        ui.painter().vline(rect.left() + x as f32 * zoom, rect.y_range(), stroke);
    }
    for y in (0..=size[1]).step_by(cell[1] as usize) {
        ui.painter().hline(rect.x_range(), rect.top() + y as f32 * zoom, stroke);
    }
}
