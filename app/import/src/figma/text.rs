//! Text layers, and text styles.

use quoin_formats::internal::NameKind;
use serde_json::{Map, Value as Json, json};

use super::{Converter, kiwi::Value, layer::Layer, paints::is_solid, placement::SIZES};
use crate::{
    design::{Capitals, Fields, Node, Paragraph, Run, Script, WantedFont, fraction, nested, offset, pixels},
    names::snake_case,
};

/// Each field that turns on OpenType features, with the value at which it does, and their tags.
const FEATURES: [(&str, &str, &str); 6] = [
    ("fontVariantNumericSpacing", "TABULAR", "tnum"),
    ("fontVariantNumericSpacing", "PROPORTIONAL", "pnum"),
    ("fontVariantNumericFigure", "OLDSTYLE", "onum"),
    ("fontVariantNumericFigure", "LINING", "lnum"),
    ("fontVariantNumericFraction", "DIAGONAL", "frac"),
    ("fontVariantNumericFraction", "STACKED", "afrc"),
];

/// A length that Figma gives in pixels, in percent of something, or as a multiple of the font's size.
fn in_pixels(number: Value<'_>, size: f32, hundred_percent: f32, scale: f32) -> Option<f32> {
    let value = number.get("value").number()?;
    Some(match number.get("units").text() {
        "PIXELS" => value * scale,
        "PERCENT" => value / 100.0 * hundred_percent,
        _ => value * size,
    })
}

/// The words as they show. Capitals stay a look, so that a translation gets them too.
fn in_case(text: &str, case: &str, starts_word: bool) -> String {
    let mut is_start = starts_word;
    let mut titled = |letter: char| match std::mem::replace(&mut is_start, letter.is_whitespace()) {
        true => letter.to_uppercase().to_string(),
        false => letter.to_string(),
    };
    match case {
        "LOWER" => text.to_lowercase(),
        "TITLE" => text.chars().map(&mut titled).collect(),
        _ => text.to_owned(),
    }
}

impl<'a> Converter<'a> {
    pub(super) fn text(&mut self, node: &mut Node, layer: &Layer<'a>) {
        let Some(mut paragraph) = self.paragraph(layer) else { return };
        let unknown = paragraph.unknown_icons();
        if unknown > 0
            && paragraph
                .runs()
                .iter()
                .flat_map(|run| run.text.split_whitespace())
                .flat_map(str::chars)
                .count()
                == unknown
        {
            self.lose(layer, "its icons are a picture, since their font is not installed");
            return self.picture(node, layer);
        } else if unknown > 0 {
            self.lose(layer, "the icons among its words are left out, since their font is not installed");
            paragraph.drop_unknown_icons();
        }
        let line_count = layer.text_layout().get("baselines").items().count().max(1);
        let mut line_height = self.line_height(layer, paragraph.base());
        let hugs = self.fit_text(node, layer, &mut paragraph, line_count, &mut line_height);
        (0..2).filter(|axis| hugs[*axis]).for_each(|axis| _ = node.fields.remove(SIZES[axis]));
        paragraph.write(node, &mut self.fonts, &mut self.project);
        node.set("font.line_height", fraction(line_height.clamp(0.0, 100.0)));
        if let Some(token) = self.token_for(layer, "FONT_SIZE", paragraph.base().size) {
            node.set("font.size", token);
        }
        self.opentype(node, layer, paragraph.base());
        self.text_effects(node, layer, paragraph.base().size);
        if !node.fields.contains_key("text_style") {
            self.text_style(node, layer);
        }

        let aligns = [("CENTER", "center"), ("RIGHT", "end"), ("JUSTIFIED", "justify"), ("BOTTOM", "bottom")];
        for (field, path) in [("textAlignHorizontal", "align"), ("textAlignVertical", "vertical_align")] {
            aligns
                .iter()
                .filter(|(own, _)| *own == layer.text(field))
                .for_each(|(_, align)| node.set(path, *align));
        }
        if layer.text("leadingTrim") == "CAP_HEIGHT" {
            node.set("vertical_align", "center");
        }
        if layer.text("textTruncation") == "ENDING" {
            node.fields.entry("overflow".into()).or_insert("ellipsis".into());
            node.set_unless_zero("max_lines", (layer.number("maxLines") as u8).into());
        }
        if let Some(path) = self.variables.path(layer.binding("TEXT_DATA"), &layer.modes) {
            node.set("bind.text", path);
        }
        if layer.number("paragraphIndent") > 0.0 || (layer.number("paragraphSpacing") > 0.0 && line_count > 1)
        {
            self.lose(layer, "the indent and the spacing of its paragraphs are left out");
        }
    }

    fn paragraph(&mut self, layer: &Layer<'a>) -> Option<Paragraph> {
        let data = layer.get("textData");
        let bound = self.variables.words(layer.binding("TEXT_DATA"), &layer.modes);
        let text = bound.as_deref().unwrap_or(data.get("characters").text());
        let styles: Vec<_> =
            data.get("characterStyleIDs").items().map(|id| id.whole().unwrap_or(0)).collect();
        let is_by_utf16 = styles.len() > text.chars().count();
        let mut lines = data.get("lines").items();

        // Stretches of one style, with the marks of lists written out.
        let mut stretches = Vec::<(u32, String)>::new();
        let (mut position, mut starts_line, mut number) = (0, true, 0);
        for letter in text.chars() {
            let style = styles.get(position).copied().unwrap_or(0);
            position += if is_by_utf16 { letter.len_utf16() } else { 1 };
            if stretches.last().is_none_or(|(own, _)| *own != style) {
                stretches.push((style, String::new()));
            }
            let words = &mut stretches.last_mut()?.1;
            if std::mem::replace(&mut starts_line, letter == '\n') {
                let kind = lines.next().map_or("", |line| line.get("lineType").text());
                number = if kind == "ORDERED_LIST" { number + 1 } else { 0 };
                *words += &match kind {
                    "ORDERED_LIST" => format!(" {number}. "),
                    "UNORDERED_LIST" => "  •  ".to_owned(),
                    _ => String::new(),
                };
            }
            words.push(if matches!(letter, '\u{2028}' | '\u{2029}' | '\r') { '\n' } else { letter });
        }
        stretches.resize(stretches.len().max(1), Default::default());

        let table: Vec<_> = data
            .get("styleOverrideTable")
            .items()
            .map(|style| (style.get("styleID").whole(), style))
            .collect();
        let mut runs = Vec::<Run>::new();
        for (id, words) in stretches {
            let style =
                table.iter().find(|(own, _)| *own == Some(id)).map_or(Value::ABSENT, |(_, style)| *style);
            let mut styled = layer.with(style);
            if style.get("fillPaints").is_present() {
                styled.retain(|name| {
                    !matches!(name, "styleIdForFill" | "inheritFillStyleID") || style.get(name).is_present()
                });
            }
            let starts_word = runs.last().is_none_or(|run| run.text.ends_with(char::is_whitespace));
            runs.push(Run {
                text: in_case(&words, styled.text("textCase"), starts_word),
                ..self.run(&styled)?
            });
        }
        let mut runs = runs.into_iter();
        Some(Paragraph::new(runs.next()?, runs))
    }

    /// How a layer sets its letters.
    fn run(&mut self, layer: &Layer<'a>) -> Option<Run> {
        let [family, style, postscript] =
            ["family", "style", "postscript"].map(|field| layer.get("fontName").get(field).text().to_owned());
        let wanted = if family.is_empty() {
            WantedFont { family: "Inter".into(), style: "Regular".into(), postscript }
        } else {
            WantedFont { family, style, postscript }
        };
        let typeface = self
            .fonts
            .find(&wanted, &mut self.project)
            .map_err(|error| self.failure.get_or_insert(error))
            .ok()?;
        let color = match layer.shown("fillPaints").last() {
            Some(paint) if is_solid(*paint) => self.styled_color(layer, "fillPaints", *paint),
            Some(paint) if paint.get("type").text().starts_with("GRADIENT") => {
                self.stops(layer, *paint)[0].1.to_string().into()
            }
            Some(_) => "#000000".into(),
            None => "#00000000".into(),
        };
        let mut run = Run::new(typeface, layer.get("fontSize").number().unwrap_or(12.0) * layer.scale, color);
        run.letter_spacing =
            in_pixels(layer.get("letterSpacing"), run.size, run.size, layer.scale).unwrap_or(0.0);
        run.capitals = match (layer.text("textCase"), layer.text("fontVariantCaps")) {
            ("UPPER", _) => Capitals::All,
            ("SMALL_CAPS" | "SMALL_CAPS_FORCED", _) | (_, "SMALL" | "ALL_SMALL") => Capitals::Small,
            _ => Capitals::AsWritten,
        };
        run.script = match layer.text("fontVariantPosition") {
            "SUPER" => Script::Super,
            "SUB" => Script::Sub,
            _ => Script::Normal,
        };
        run.is_slanted = wanted.style.contains("Italic") && !run.typeface.face.info().italic;
        run.is_underlined = layer.text("textDecoration") == "UNDERLINE";
        run.is_struck = layer.text("textDecoration") == "STRIKETHROUGH";
        run.link = Some(layer.get("hyperlink").get("url").text().to_owned()).filter(|url| !url.is_empty());
        Some(run)
    }

    /// In ems. Figma rounds it to whole pixels, and its "Auto" is 100% of the font's own.
    fn line_height(&self, layer: &Layer<'a>, run: &Run) -> f32 {
        let metrics = run.typeface.face.metrics();
        let stored = layer
            .text_layout()
            .get("fontMetaData")
            .items()
            .next()
            .and_then(|font| font.get("fontLineHeight").number());
        let auto = stored.unwrap_or(metrics.ascent + metrics.descent + metrics.line_gap) * run.size;
        let height = in_pixels(layer.get("lineHeight"), run.size, auto, layer.scale).unwrap_or(auto);
        (if layer.scale == 1.0 { height.round() } else { height }) / run.size
    }

    /// Makes the text come to the size that Figma stored. Returns whether it hugs across, and whether down.
    fn fit_text(
        &mut self,
        node: &mut Node,
        layer: &Layer<'a>,
        paragraph: &mut Paragraph,
        line_count: usize,
        line_height: &mut f32,
    ) -> [bool; 2] {
        let resize = layer.text("textAutoResize");
        let [hugs_width, hugs_height] =
            [resize == "WIDTH_AND_HEIGHT", matches!(resize, "WIDTH_AND_HEIGHT" | "HEIGHT")];
        let size = paragraph.base().size;
        let is_wrapped_at_most = layer
            .get("maxSize")
            .get("value.x")
            .number()
            .is_some_and(|most| most > 0.0 && most <= layer.size.x + 0.5);
        if hugs_width && !is_wrapped_at_most {
            node.set("wrap", false);
        }
        let is_uniform = paragraph.runs().iter().all(|run| run.size == size);
        let stored_height = layer.size.y / line_count as f32 / size;
        if hugs_height
            && is_uniform
            && layer.text("leadingTrim") != "CAP_HEIGHT"
            && (stored_height - *line_height).abs() * size < 1.5
        {
            *line_height = stored_height;
        }
        if paragraph.is_missing_a_font() {
            // Text that fitted its box in Figma is made to fit with the stand-in too.
            if line_count as f32 * *line_height * size <= layer.size.y + 0.01 {
                node.set("overflow", "shrink");
            }
            return [false; 2];
        }
        if !paragraph.base().typeface.is_original {
            return [hugs_width, hugs_height];
        }

        let mut fits_width = hugs_width && !is_wrapped_at_most;
        if fits_width {
            // Figma rounds a width up. More than that is another version of the font, which spacing makes up for.
            let lines = paragraph.lines(&mut self.shaper, f32::INFINITY);
            let spare = layer.size.x - lines.size[0];
            let letters = lines.lines.iter().map(|line| line.glyphs.len()).max().unwrap_or(0) as f32;
            let spacing = ((spare - 0.5) / letters * 100.0).round() / 100.0;
            if !(-0.1..1.1).contains(&spare) && spacing.abs() < 0.03 * size {
                paragraph.add_letter_spacing(spacing);
            }
            let spare = layer.size.x - paragraph.lines(&mut self.shaper, f32::INFINITY).size[0];
            fits_width = (-0.5..2.0).contains(&spare)
                || layer
                    .get("minSize")
                    .get("value.x")
                    .number()
                    .is_some_and(|least| least >= layer.size.x - 0.5);
            if (0.1..2.0).contains(&spare) {
                node.set("layout.padding", json!([0, pixels(spare), 0, 0]));
            }
        }
        let width = if hugs_width && !is_wrapped_at_most { f32::INFINITY } else { layer.size.x };
        let mut lines = paragraph.lines(&mut self.shaper, width).lines.len().max(1);
        if layer.text("textTruncation") == "ENDING" && layer.number("maxLines") >= 1.0 {
            lines = lines.min(layer.number("maxLines") as usize);
        }
        let fits_height =
            hugs_height && is_uniform && (lines as f32 * *line_height * size - layer.size.y).abs() <= 0.5;
        [fits_width, fits_height]
    }

    fn opentype(&mut self, node: &mut Node, layer: &Layer<'a>, run: &Run) {
        let mut features = Map::new();
        features.extend(
            FEATURES
                .iter()
                .filter(|(field, value, _)| layer.text(field) == *value)
                .map(|(.., tag)| ((*tag).into(), 1.into())),
        );
        for (field, tag, usual) in [
            ("fontVariantCommonLigatures", "liga", true),
            ("fontVariantContextualLigatures", "calt", true),
            ("fontVariantDiscretionaryLigatures", "dlig", false),
            ("fontVariantSlashedZero", "zero", false),
        ] {
            features.extend(
                layer
                    .get(field)
                    .switch()
                    .filter(|is_on| *is_on != usual)
                    .map(|is_on| (tag.into(), u8::from(is_on).into())),
            );
        }
        for (field, value) in [("toggledOnOTFeatures", 1), ("toggledOffOTFeatures", 0)] {
            let tags = layer.get(field).items().map(|tag| tag.text().to_lowercase());
            features
                .extend(tags.filter(|tag| tag.len() == 4 && tag.is_ascii()).map(|tag| (tag, value.into())));
        }
        let axis = |variation: Value<'_>| {
            let tag = variation.get("axisTag").whole()?.to_be_bytes();
            let known = run.typeface.face.info().axes.iter().find(|axis| axis.tag.as_bytes() == tag)?;
            Some((known.tag.clone(), offset(variation.get("value").number()?)))
        };
        let axes: Map<_, _> = layer.get("fontVariations").items().filter_map(axis).collect();
        for (path, values) in [("font.features", features), ("font.axes", axes)]
            .into_iter()
            .filter(|(_, values)| !values.is_empty())
        {
            node.set(path, values);
        }
    }

    /// Has a node take from its layer's text style whatever it shares with that.
    fn text_style(&mut self, node: &mut Node, layer: &Layer<'a>) {
        let Some(style) =
            self.document.referred(layer.get("styleIdForText").or(layer.get("inheritTextStyleID")))
        else {
            return;
        };
        let Some((name, fields)) = self.text_style_at(style) else { return };
        if fields.contains_key("font.letter_spacing") {
            node.fields.entry("font.letter_spacing".into()).or_insert(0.into());
        }
        let has_same_face =
            ["font.group", "font.style"].iter().all(|path| node.fields.get(*path) == fields.get(*path));
        let is_shared = |path: &str, value: &Json| match (fields.get(path), value.as_f64()) {
            _ if matches!(path, "font.group" | "font.style") => has_same_face,
            (Some(own), Some(number)) => own.as_f64().is_some_and(|own| (number - own).abs() < 2e-4),
            (own, _) => own == Some(value),
        };
        node.fields.retain(|path, value| !is_shared(path, value));
        node.set("text_style", name);
    }

    /// The name and the fields of the text style at a node, which is written when it is first asked for.
    pub(super) fn text_style_at(&mut self, style: usize) -> Option<(String, Fields)> {
        if !self.text_styles.contains_key(&style) {
            let entry = &self.document.entries[style];
            let mut layer = Layer::default().with(entry.record);
            layer.scale = 1.0;
            let run = self.run(&layer)?;
            let mut node = Node::default();
            node.set("font.group", run.typeface.group.as_str());
            node.set("font.style", run.typeface.face.info().style.as_str());
            node.set(
                "font.size",
                self.token_for(&layer, "FONT_SIZE", run.size).unwrap_or_else(|| pixels(run.size)),
            );
            node.set("font.line_height", fraction(self.line_height(&layer, &run).clamp(0.0, 100.0)));
            node.set_unless_zero("font.letter_spacing", offset(run.letter_spacing));
            let name = self.project.unused_name("text_styles", &snake_case(entry.name));
            self.project.manifest["text_styles"][&name] = nested(&node.fields);
            self.project.identify(NameKind::TextStyle, &name, entry.id);
            self.text_styles.insert(style, (name, node.fields));
        }
        self.text_styles.get(&style).cloned()
    }
}
