//! Drawing a pixel font, spacing and kerning, and lettering.

use quoin_formats::{
    Channels, LetteringKind, Picture,
    internal::{PixelFont, Pixels},
};

use super::*;

const FILE: &str = "fonts/Pixel-Regular.pixelfont";

impl Desk {
    /// With a new font of 8 pixels open at its A.
    fn drawing() -> Self {
        let mut desk = Self::blank();
        desk.start_font("Draw a pixel font…");
        desk.create_font();
        desk
    }

    fn start_font(&mut self, way: &str) {
        self.press(COMMAND, Key::Num4);
        self.click("Families");
        self.click("New font…");
        self.click(way);
    }

    fn create_font(&mut self) {
        let groups = self.project().manifest.fonts.len();
        self.click("Create");
        self.wait_until("the font is made", |desk| desk.project().manifest.fonts.len() > groups);
        self.settle();
    }

    fn font_in(&self, file: &str) -> PixelFont {
        PixelFont::read(file, &self.project().assets[file]).unwrap()
    }

    fn font(&self) -> PixelFont {
        self.font_in(FILE)
    }

    /// The middle of a pixel, from the pen. The grid of such a font starts at -2, -9 and has 12 rows.
    fn pixel(&self, [x, y]: [i32; 2]) -> Pos2 {
        let grid = self.control("Glyph").rect();
        grid.min + vec2(x as f32 + 2.5, y as f32 + 9.5) * grid.height() / 12.0
    }

    fn stroke(&mut self, from: [i32; 2], to: [i32; 2]) {
        self.drag_between(self.pixel(from), self.pixel(to));
    }

    #[track_caller]
    fn assert_glyph(&self, character: char, offset: [i32; 2], rows: &[&str]) {
        assert_eq!(self.font().pixels(character).rows(), Pixels::of_rows(offset, rows).rows());
    }

    fn drag_letter(&mut self, letter: char, by: f32) {
        let from = self.0.query_all_by_label(&format!("Letter {letter}")).last().unwrap().rect().center()
            + vec2(2.0, 0.0);
        self.drag_between(from, from + vec2(by, 0.0));
    }

    fn export_font(&mut self, path: &Path) {
        self.wait_until("it is baked", |desk| desk.says(" ms"));
        self.click("Export font…");
        self.enter(path.to_str().unwrap());
        self.wait_until("it is written", |_| path.exists());
    }
}

#[test]
fn each_tool_draws_in_one_step_that_can_be_undone() {
    let mut desk = Desk::drawing();
    desk.stroke([0, -4], [0, -1]);
    desk.press(NONE, Key::L);
    desk.stroke([0, -4], [3, -1]);
    desk.stroke([0, -1], [3, -1]);
    desk.assert_glyph('A', [0, -4], &["#", "##", "#.#", "####"]);
    assert_eq!(desk.font().advance('A'), Some(5));

    desk.click("Add a colour");
    desk.press(NONE, Key::G);
    desk.stroke([1, -2], [1, -2]);
    desk.press(NONE, Key::E);
    desk.stroke([0, -4], [0, -4]);
    desk.press(SHIFT, Key::H);
    desk.assert_glyph('A', [0, -3], &["..##", ".#a#", "####"]);

    desk.press(NONE, Key::M);
    desk.stroke([2, -3], [3, -3]);
    desk.stroke([2, -3], [1, -4]);
    desk.press(NONE, Key::ArrowLeft);
    desk.assert_glyph('A', [0, -4], &["##", "", ".#a#", "####"]);
    let draw = "Draw pixels";
    assert_eq!(
        desk.steps(),
        [
            "Add font",
            draw,
            draw,
            draw,
            "Add colour",
            draw,
            draw,
            "Mirror pixels",
            "Move pixels",
            "Shift pixels"
        ]
    );
    (0..8).for_each(|_| desk.press(COMMAND, Key::Z));
    desk.assert_glyph('A', [0, -4], &["#"; 4]);
}

#[test]
fn a_copy_keeps_its_place_and_a_composed_letter_follows_its_base() {
    let mut desk = Desk::drawing();
    desk.stroke([0, -2], [2, -2]);
    desk.send(Event::Copy);
    desk.press(NONE, Key::Period);
    desk.send(Event::Paste("###".into()));
    desk.assert_glyph('B', [0, -2], &["###"]);

    desk.click("Accent: acute");
    desk.stroke([5, -7], [5, -7]);
    desk.click("Compose accented letters");
    desk.click("A");
    desk.stroke([1, -3], [1, -3]);
    desk.assert_glyph('Á', [0, -5], &[".#", "", ".#", "###"]);
    desk.fill_in("Go to", "Á");
    desk.press(NONE, Key::ArrowRight);
    desk.stroke([0, 0], [3, 0]);
    desk.assert_glyph('Á', [0, -5], &["..#", "", ".#", "###"]);
}

#[test]
fn a_font_is_drawn_kerned_used_for_the_score_and_exported() {
    let (mut desk, folder) = (Desk::drawing(), tempfile::tempdir().unwrap());
    desk.click("1");
    desk.stroke([0, -5], [0, -1]);
    desk.click("7");
    desk.stroke([0, -5], [3, -5]);
    desk.stroke([3, -5], [1, -1]);
    desk.click("Spacing");
    desk.fill_in("Type your own sample", "71");
    // The text is shown at twelve times its size.
    desk.drag_letter('1', -12.0);
    assert_eq!(desk.font().kerning_pairs(), [(['7', '1'], -1.0)].into());

    let score = serde_json::json!({ "group": "pixel", "family": "Pixel", "style": "Regular", "size": 16 });
    desk.act(desk.document().target(&["title".into()]).set_many([("text", "717".into()), ("font", score)]));
    assert_eq!(desk.rect("title")[2], 2.0 * (5.0 - 1.0 + 2.0 + 5.0));
    desk.click("Draw");
    desk.fill_in("Family", "Score");
    assert_eq!(
        (desk.element("title").font.family.as_deref(), desk.document().engine.problems()),
        (Some("Score"), vec![])
    );

    desk.click("Bake");
    desk.export_font(&folder.path().join("score.fnt"));
    assert!(
        std::fs::read_to_string(folder.path().join("score.fnt"))
            .unwrap()
            .contains("kerning first=55 second=49 amount=-1")
    );
    desk.click("Format");
    desk.click("TrueType, of pixels");
    desk.wait_until("it has no pages", |desk| desk.says("has no pages"));
    desk.export_font(&folder.path().join("score.ttf"));
    let file = quoin_common::font_search::open(&folder.path().join("score.ttf")).unwrap();
    assert_eq!(file.faces()[0].family, "Score");
}

#[test]
fn a_font_starts_from_another_from_a_sheet_or_from_pictures() {
    let (mut desk, folder) = (Desk::blank(), tempfile::tempdir().unwrap());
    desk.start_font("Pixel font from Inter Regular…");
    desk.create_font();
    let font = desk.font_in("fonts/InterPixel-Regular.pixelfont");
    assert_eq!((font.glyphs.len(), font.size, font.cap_height), (95, 16, 12));
    assert!(font.kerning_pairs()[&['A', 'V']] < 0.0);

    let (mut sheet, digits) = (Picture::blank([96, 48], Channels::Four), folder.path().join("digits"));
    sheet.fill([7, 1], [1, 6], [255; 4]);
    std::fs::create_dir(&digits).unwrap();
    std::fs::write(digits.join("7.png"), sheet.to_png()).unwrap();
    desk.start_font("Pixel font from a sheet…");
    desk.enter(digits.join("7.png").to_str().unwrap());
    desk.wait_until("the sheet is read", |desk| desk.says("New pixel font"));
    desk.create_font();
    assert_eq!(desk.font_in("fonts/7-Regular.pixelfont").pixels('!'), Pixels::of_rows([1, -6], &["#"; 6]));

    desk.start_font("Font from pictures or SVG icons…");
    desk.enter(digits.to_str().unwrap());
    desk.wait_until("the group is made", |desk| desk.project().manifest.fonts.contains_key("digits"));
    let group = &desk.project().manifest.fonts["digits"];
    assert_eq!((group.files.len(), group.glyphs[&'7'].image.as_deref()), (0, Some("images/digits/7.png")));
    ["Families", "Specimen", "Glyphs", "Draw", "Spacing"].into_iter().for_each(|tab| desk.click(tab));
    assert_eq!(desk.document().engine.problems(), []);
    desk.press(COMMAND, Key::Num1);
    desk.select(&["title"]);
    desk.press(COMMAND, Key::T);
    desk.enter("digits");
    assert_eq!(desk.element("title").font.group.as_deref(), Some("digits"));
}

#[test]
fn dragging_kerns_a_class_in_one_style_and_alt_makes_an_exception() {
    let mut desk = Desk::blank();
    desk.press(COMMAND, Key::Num4);
    desk.click("Spacing");
    desk.fill_in("Type your own sample", "Ho He");
    desk.fill_in("Name, as round", "round");
    desk.fill_in("Letters, as oec", "oe");
    // A thousandth of an em is 0.096 points.
    desk.drag_letter('o', -9.6);
    desk.hold(ALT);
    desk.drag_letter('e', 4.8);
    desk.click("Bearings");
    desk.drag_letter('o', 9.6);
    let kerning =
        serde_json::json!({ "classes": { "round": "oe" }, "pairs": { "H": { "@round": -0.1, "e": -0.05 } } });
    let wanted =
        serde_json::json!({ "Inter Regular": { "bearings": { "o": [0, 0.1] }, "kerning": kerning } });
    assert_eq!(desk.project().manifest.fonts["body"].spacing, serde_json::from_value(wanted).unwrap());
    assert_eq!(desk.steps(), ["Change spacing", "Change kerning", "Change kerning", "Change spacing"]);
}

#[test]
fn lettering_starts_from_a_preset_and_its_layers_are_changed_and_reordered() {
    use LetteringKind::{Fill, Glow, Stroke};
    let mut desk = Desk::blank();
    let layers = |desk: &Desk| desk.project().manifest.fonts["body"].bake.look.lettering.clone();
    desk.press(COMMAND, Key::Num4);
    desk.click("Specimen");
    desk.click("Preset Damage");
    desk.click("Add a layer");
    desk.click("Glow");
    desk.click("Bring the layer forward");
    desk.fill_in("Spread Blur", "7");
    desk.click("Radial");
    assert_eq!(layers(&desk).iter().map(|layer| layer.kind).collect::<Vec<_>>(), [Stroke, Glow, Fill]);
    assert!(
        layers(&desk)[1].blur == 7.0
            && matches!(layers(&desk)[1].paint, Some(quoin_formats::Paint::Gradient(_)))
    );
    desk.click("Save as text style");
    desk.enter("hit");
    desk.click("Remove the layer");
    assert_eq!(desk.project().manifest.text_styles["hit"].lettering.len(), 2);
}
