//! Text layers.

use glam::{Affine2, Vec2, Vec3};
use quoin_formats::{FileError, internal::limits};
use serde_json::{Value, json};

use super::{
    Converter,
    descriptor::{self, items, number},
    effects::{Effect, Kind},
    file::Layer,
    item::{Content, Item},
    raster::Area,
    reader::{Read, Reader},
    text_effects::color_at,
};
use crate::design::{Capitals, Node, Paragraph, Run, Script, WantedFont, fraction, offset, pixels};

/// How far below the top of its box Photoshop puts a first baseline, in ems: about the height of a "d".
const FIRST_BASELINE: f32 = 0.73;

struct Type {
    /// From the text's own space, whose origin is on the first baseline or at the corner of its box.
    transform: Affine2,
    settings: Value,
    warp: Value,
}

impl Type {
    fn read(mut block: Reader<'_>) -> Read<Self> {
        block.u16()?;
        let mut numbers = [0.0; 6];
        for own in &mut numbers {
            *own = number(&block.f64()?.into(), 0.0);
        }
        let settings = block.u16().and_then(|_| descriptor::read(&mut block))?;
        let warp = block.u16().and_then(|_| descriptor::read(&mut block))?;
        Ok(Self { transform: Affine2::from_cols_array(&numbers), settings, warp })
    }

    fn engine(&self) -> &Value {
        &self.settings["EngineData"]["EngineDict"]
    }

    /// A setting of a run of letters, or else of the document's usual ones.
    fn style<'a>(&'a self, run: &'a Value, name: &str) -> &'a Value {
        let usual = &self.settings["EngineData"]["ResourceDict"]["StyleSheetSet"][0]["StyleSheetData"];
        run["StyleSheet"]["StyleSheetData"].get(name).unwrap_or(&usual[name])
    }

    fn paragraph(&self, name: &str) -> &Value {
        &self.engine()["ParagraphRun"]["RunArray"][0]["ParagraphSheet"]["Properties"][name]
    }

    fn style_runs(&self) -> &[Value] {
        items(&self.engine()["StyleRun"]["RunArray"])
    }

    /// What its lengths are multiplied by, across and down.
    fn scale(&self) -> Vec2 {
        Vec2::new(self.transform.matrix2.x_axis.length(), self.transform.matrix2.y_axis.length())
    }

    /// Why it cannot be a text element.
    fn obstacle(&self) -> Option<&'static str> {
        let matrix = self.transform.matrix2;
        if self.style_runs().is_empty() {
            Some("its settings cannot be read")
        } else if self.warp["warpStyle"].as_str().is_some_and(|style| style != "warpNone") {
            Some("it is warped")
        } else if self.settings["Ornt"] == "Vrtc" {
            Some("it runs vertically")
        } else if matrix.determinant() < 1e-6
            || matrix.x_axis.normalize().dot(matrix.y_axis.normalize()).abs() > 0.02
        {
            Some("it is skewed or flipped")
        } else {
            None
        }
    }
}

/// `MyriadPro-BoldIt` as the family `Myriad Pro` and the style `BoldItalic`.
fn wanted_font(postscript: &str) -> WantedFont {
    let (family, style) = postscript.split_once('-').unwrap_or((postscript, "Regular"));
    let mut spaced = String::new();
    for letter in family.trim_end_matches("MT").trim_end_matches("PS").chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    let style = style.trim_end_matches("MT");
    let style =
        style.strip_suffix("It").map_or_else(|| style.to_owned(), |upright| format!("{upright}Italic"));
    WantedFont {
        family: if spaced.is_empty() { "Inter".into() } else { spaced },
        style,
        postscript: postscript.to_owned(),
    }
}

impl Converter<'_> {
    /// Makes an item a text. The inner error says why it has to stay a picture.
    pub(super) fn text(
        &mut self,
        item: &mut Item,
        layer: &Layer<'_>,
        effects: &[Effect],
    ) -> Result<Result<(), &'static str>, FileError> {
        let Some(Ok(text)) = layer.block(b"TySh").map(Type::read) else {
            return Ok(Err("its settings cannot be read"));
        };
        if let Some(obstacle) = text.obstacle() {
            return Ok(Err(obstacle));
        }
        let fill = if effects.is_empty() { 1.0 } else { layer.fill };
        let Some(paragraph) = self.paragraph(&text, effects, fill)? else {
            return Ok(Err("its settings cannot be read"));
        };
        if paragraph.unknown_icons() > 0 {
            return Ok(Err("the font of its icons is not installed"));
        }
        paragraph.write(&mut item.node, &mut self.fonts, &mut self.project);
        self.text_effects(&mut item.node, layer, effects, paragraph.base().size);
        let [corner, size] = self.place_text(&mut item.node, &text, &paragraph, layer.area);
        item.node.set("layout.x", offset(corner.x));
        item.node.set("layout.y", offset(corner.y));
        item.area = Area::new(
            corner.to_array().map(|edge| edge.floor() as i32),
            (corner + size).to_array().map(|edge| edge.ceil() as i32),
        );
        item.content = Content::Text;
        Ok(Ok(()))
    }

    fn paragraph(
        &mut self,
        text: &Type,
        effects: &[Effect],
        fill: f32,
    ) -> Result<Option<Paragraph>, FileError> {
        let words = text.engine()["Editor"]["Text"].as_str().unwrap_or_default();
        let units: Vec<_> = words.strip_suffix('\r').unwrap_or(words).encode_utf16().collect();
        let mut rest = &units[..];
        let mut runs = Vec::new();
        for (settings, length) in
            text.style_runs().iter().zip(items(&text.engine()["StyleRun"]["RunLengthArray"]))
        {
            let style = |name| text.style(settings, name);
            let font =
                &text.settings["EngineData"]["ResourceDict"]["FontSet"][number(style("Font"), 0.0) as usize];
            let typeface = self
                .fonts
                .find(&wanted_font(font["Name"].as_str().unwrap_or_default()), &mut self.project)?;
            // Alpha comes first, and then a grey, or red, green and blue.
            let values = items(&style("FillColor")["Values"]);
            let own = Vec3::from([1, 2, 3].map(|channel| {
                values.get(channel).or(values.get(1)).map_or(0.0, |value| number(value, 0.0))
            }));
            let overlays = effects.iter().filter(|effect| effect.kind == Kind::Overlay);
            let color = overlays
                .fold(own.extend(fill), |under, effect| super::raster::over(color_at(effect, 0.0), under));
            let size = number(style("FontSize"), 12.0) * text.scale().y * number(style("VerticalScale"), 1.0);

            let mut run = Run::new(typeface, size, self.spelled(color));
            let own = rest.split_off(..rest.len().min(number(length, 0.0) as usize)).unwrap_or_default();
            run.text = String::from_utf16_lossy(own).replace(['\r', '\u{3}'], "\n");
            run.letter_spacing = number(style("Tracking"), 0.0) / 1000.0 * run.size;
            run.capitals = [Capitals::AsWritten, Capitals::Small, Capitals::All]
                [(number(style("FontCaps"), 0.0) as usize).min(2)];
            run.script = [Script::Normal, Script::Super, Script::Sub]
                [(number(style("FontBaseline"), 0.0) as usize).min(2)];
            run.is_emboldened = *style("FauxBold") == true;
            run.is_slanted = *style("FauxItalic") == true;
            run.is_underlined = *style("Underline") == true;
            run.is_struck = *style("Strikethrough") == true;
            runs.push(run);
        }
        let mut runs = runs.into_iter();
        Ok(runs.next().map(|first| Paragraph::new(first, runs)))
    }

    /// Sizes and turns a text's node, and returns its corner and its size before the turn.
    fn place_text(&mut self, node: &mut Node, text: &Type, paragraph: &Paragraph, ink: Area) -> [Vec2; 2] {
        let (base, scale, first) = (paragraph.base(), text.scale(), &text.style_runs()[0]);
        let auto = number(text.paragraph("AutoLeading"), 1.2);
        let leading = number(text.style(first, "Leading"), 0.0) * scale.y / base.size;
        let line_height =
            (if *text.style(first, "AutoLeading") == false && leading > 0.0 { leading } else { auto })
                .clamp(0.1, 100.0);
        node.set("font.line_height", fraction(line_height));
        let stretch = scale.x * number(text.style(first, "HorizontalScale"), 1.0)
            / (scale.y * number(text.style(first, "VerticalScale"), 1.0));
        if (stretch - 1.0).abs() > 0.01 {
            node.set("font.scale", json!([fraction(stretch.clamp(0.05, 16.0)), 1]));
        }
        let (align, share) = match number(text.paragraph("Justification"), 0.0) as i32 {
            0 => ("", 0.0),
            1 => ("end", 1.0),
            2 => ("center", 0.5),
            _ => ("justify", 0.0),
        };
        node.fields.extend((!align.is_empty()).then(|| ("align".into(), align.into())));

        let lines = paragraph.lines(&mut self.shaper, f32::INFINITY);
        let metrics = base.typeface.face.metrics();
        let first_size = paragraph
            .runs()
            .iter()
            .take_while(|run| !run.text.starts_with('\n'))
            .map(|run| run.size)
            .fold(paragraph.runs()[0].size, f32::max);
        let baseline = first_size * (line_height + metrics.ascent - metrics.descent) / 2.0;
        let shift = number(text.style(first, "BaselineShift"), 0.0) * scale.y;
        let shape = &text.engine()["Rendered"]["Shapes"]["Children"][0]["Cookie"]["Photoshop"];
        let (corner, size) = if let [left, top, right, bottom] = items(&shape["BoxBounds"]) {
            let [least, most] = [[left, top], [right, bottom]]
                .map(|corner| Vec2::from(corner.map(|edge| number(edge, 0.0))) * scale);
            let size = (most - least).max(Vec2::new(1.0, line_height * first_size));
            node.set("layout.width", pixels(size.x));
            node.set("layout.height", pixels(size.y));
            (least + Vec2::Y * (FIRST_BASELINE * first_size - baseline - shift), size)
        } else {
            let bounds = &text.settings["bounds"];
            let stored = (number(&bounds["Rght"], 0.0) - number(&bounds["Left"], 0.0)) * scale.x;
            let stored = if stored > 0.0 { stored } else { ink.size()[0] as f32 + 2.0 };
            let width = if paragraph.is_missing_a_font() { stored } else { (lines.size[0] * stretch).ceil() };
            node.set("wrap", false);
            if share > 0.0 || paragraph.is_missing_a_font() {
                node.set("layout.width", pixels(width));
            }
            (
                Vec2::new(-share * width, -baseline - shift),
                Vec2::new(width, lines.lines.len() as f32 * line_height * first_size),
            )
        };
        if paragraph.is_missing_a_font() {
            node.set("overflow", "shrink");
        }
        let angle = text.transform.matrix2.x_axis.to_angle();
        if angle.abs() > 1e-3 {
            node.set("transform.rotate", offset(angle.to_degrees()));
            node.set("transform.pivot", json!([0, 0]));
        }
        let bound = Vec2::splat(limits::COORDINATE / 4.0);
        [text.transform.translation + Vec2::from_angle(angle).rotate(corner), size]
            .map(|point| point.clamp(-bound, bound))
    }
}
