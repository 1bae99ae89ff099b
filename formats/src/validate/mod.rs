//! Checks that the types alone cannot make: ranges, unique ids, limits and unknown fields.

mod behavior;
mod style;

use std::{collections::HashSet, ops::RangeInclusive};

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    Anchor, Anchors, BakeSettings, Border, BundleSettings, Columns, Edge, Effects, Element, FileError, Font,
    FontGroup, FontOptions, FontSource, GlyphOverride, Gradient, GradientStop, Layout, Length, Light,
    Manifest, Material, Paint, Shadow, StringKey, Sweep, Text, TextStyle, Transform, Unknown, limits,
    nearest_name, source::check_path,
};

const SIGNED: RangeInclusive<f32> = -limits::COORDINATE..=limits::COORDINATE;
const SIZE: RangeInclusive<f32> = 0.0..=limits::COORDINATE;
const POSITIVE: RangeInclusive<f32> = 0.001..=limits::COORDINATE;

type Checked = Result<(), FileError>;

/// Checks one file. Errors stop it; warnings collect.
pub(crate) struct Validator<'a> {
    file: &'a str,
    /// The element or section being checked, with its separator.
    within: String,
    warnings: &'a mut Vec<FileError>,
}

impl<'a> Validator<'a> {
    pub(crate) fn new(file: &'a str, warnings: &'a mut Vec<FileError>) -> Self {
        Self { file, within: String::new(), warnings }
    }

    fn problem(&self, field: &str, cause: impl std::fmt::Display) -> FileError {
        FileError::new(self.file, cause).at(format!("{}{field}", self.within).trim_end_matches([',', ' ']))
    }

    fn numbers(
        &self,
        field: &str,
        values: impl IntoIterator<Item = f32>,
        range: RangeInclusive<f32>,
    ) -> Checked {
        match values.into_iter().find(|value| !range.contains(value)) {
            None => Ok(()),
            Some(value) => {
                Err(self.problem(field, format!("{value} is outside {} to {}", range.start(), range.end())))
            }
        }
    }

    fn path(&self, field: &str, path: &str) -> Checked {
        check_path(path).map_err(|error| self.problem(field, format!("{path:?}: {}", error.cause)))
    }

    fn unknown<T: JsonSchema>(&mut self, field: &str, unknown: &Unknown) {
        for name in unknown.names().filter(|name| *name != "$schema") {
            let schema = schemars::schema_for!(T);
            let known = schema
                .get("properties")
                .or(schema.pointer("/anyOf/1/properties"))
                .and_then(|fields| fields.as_object());
            let hint =
                nearest_name(name, known.into_iter().flat_map(|fields| fields.keys()).map(String::as_str))
                    .map_or(String::new(), |nearest| format!("; did you mean {nearest:?}?"));
            self.warnings
                .push(self.problem(field, format!("unknown field {name:?} is kept but has no effect{hint}")));
        }
    }

    pub(crate) fn manifest(&mut self, manifest: &Manifest) -> Checked {
        self.unknown::<Manifest>("", &manifest.unknown);
        let sides = manifest.reference_size.map(|side| side as f32);
        self.numbers("reference_size", sides, 1.0..=limits::IMAGE_SIDE as f32)?;
        for display in &manifest.displays {
            self.unknown::<crate::Display>("displays", &display.unknown);
            self.numbers(
                "displays, size",
                display.size.map(|side| side as f32),
                1.0..=limits::IMAGE_SIDE as f32,
            )?;
            self.numbers("displays, margin", [display.margin], 0.0..=40.0)?;
            self.numbers("displays, min_text", [display.min_text], 0.0..=limits::FONT_SIZE)?;
        }
        self.unknown::<crate::Checks>("checks", &manifest.checks.unknown);
        self.numbers("checks.min_contrast", manifest.checks.min_contrast, 1.0..=21.0)?;
        self.numbers("checks.max_texture_mib", manifest.checks.max_texture_mib, 0.0..=1e6)?;
        self.numbers("page_size", [manifest.page_size() as f32], 256.0..=limits::PAGE_SIDE as f32)?;
        if manifest.locales.is_empty() || manifest.locales.iter().any(|locale| locale.trim().is_empty()) {
            return Err(self.problem("locales", "needs one or more language tags, such as [\"en\"]"));
        }
        for (name, group) in &manifest.fonts {
            self.within = format!("font group {name:?}, ");
            self.font_group(group)?;
        }
        for (name, style) in &manifest.text_styles {
            self.within = format!("text style {name:?}, ");
            self.unknown::<TextStyle>("", &style.unknown);
            self.font(&style.font)?;
        }
        for (theme, tokens) in [("", &manifest.tokens)]
            .into_iter()
            .chain(manifest.themes.iter().map(|(name, tokens)| (name.as_str(), tokens)))
        {
            self.within = if theme.is_empty() { String::new() } else { format!("theme {theme:?}, ") };
            for name in tokens.keys() {
                let place = format!("token {name:?}");
                manifest.tokens_in(Some(theme)).get(name).map_err(|cause| self.problem(&place, cause))?;
                if let Err(cause) = manifest.tokens_in(None).get(name) {
                    self.warnings.push(self.problem(&place, format!("it changes nothing: {cause}")));
                }
            }
        }
        Ok(())
    }

    fn font_group(&mut self, group: &FontGroup) -> Checked {
        self.unknown::<FontGroup>("", &group.unknown);
        for source in &group.files {
            self.path("files", source.file())?;
            if let FontSource::Options(options) = source {
                self.unknown::<FontOptions>("files", &options.unknown);
            }
        }
        for (character, glyph) in &group.glyphs {
            let field = format!("glyphs.{character}");
            self.unknown::<GlyphOverride>(&field, &glyph.unknown);
            glyph.image.iter().try_for_each(|image| self.path(&field, image))?;
            self.numbers(&field, glyph.offset.into_iter().chain(glyph.advance), -limits::EMS..=limits::EMS)?;
            self.numbers(&field, glyph.height, 0.01..=limits::EMS)?;
        }
        if let Some(pair) = group.kerning.keys().find(|pair| pair.chars().count() != 2) {
            return Err(self.problem("kerning", format!("{pair:?} is not two characters")));
        }
        self.numbers("kerning", group.kerning.values().copied(), -limits::EMS..=limits::EMS)?;
        self.numbers("field_size", group.field_size, 8.0..=256.0)?;
        self.unknown::<BundleSettings>("bundle", &group.bundle.unknown);
        self.numbers("bundle.scales", group.bundle.scales.iter().copied(), limits::SCALES)?;
        self.unknown::<BakeSettings>("bake", &group.bake.unknown);
        self.unknown::<TextStyle>("bake.look", &group.bake.look.unknown);
        group.bake.others.iter().chain([&group.bake.look.font]).try_for_each(|font| self.font(font))?;
        self.numbers("bake.size", group.bake.size, 1.0..=limits::FONT_SIZE)?;
        self.numbers("bake.range", group.bake.range, 1.0..=2.0 * limits::EFFECT)?;
        self.numbers(
            "bake.page_size",
            group.bake.page_size.map(|side| side as f32),
            1.0..=limits::PAGE_SIDE as f32,
        )
    }

    pub(crate) fn screen(&mut self, root: &Element) -> Checked {
        let mut ids = HashSet::new();
        let mut pending = vec![(root, 1)];
        while let Some((element, depth)) = pending.pop() {
            self.within = format!("element {:?}, ", element.id);
            if element.id.is_empty() || element.id.starts_with('@') || element.id.contains('/') {
                return Err(
                    self.problem("id", "an id is not empty, has no \"/\" and does not start with \"@\"")
                );
            }
            if !ids.insert(element.id.as_str()) {
                return Err(self.problem("id", "another element has the same id; give one of them a new one"));
            }
            if ids.len() > limits::ELEMENTS {
                return Err(self.problem("", format!("is past the limit of {} elements", limits::ELEMENTS)));
            }
            if depth > limits::NESTING {
                return Err(
                    self.problem("", format!("is {depth} levels deep; the limit is {}", limits::NESTING))
                );
            }
            self.element(element)?;
            pending.extend(element.children.iter().rev().map(|child| (&**child, depth + 1)));
        }
        Ok(())
    }

    pub(crate) fn element(&mut self, element: &Element) -> Checked {
        self.unknown::<Element>("", &element.unknown);
        self.layout(&element.layout)?;
        self.transform(&element.transform)?;
        self.compositing(element)?;
        self.behavior(element)?;
        self.numbers("points", element.points.iter().flatten().copied(), SIGNED)?;
        if element.points.len() > limits::POINTS {
            return Err(self.problem(
                "points",
                format!("there are {}; the limit is {}", element.points.len(), limits::POINTS),
            ));
        }
        self.numbers("radius", element.radius.0, SIZE)?;
        self.numbers("slice", element.slice.0, SIZE)?;
        element.image.iter().try_for_each(|image| self.path("image", image))?;
        element.fill.iter().try_for_each(|paint| self.paint("fill", paint))?;
        element.border.iter().try_for_each(|border| self.border(border))?;
        element.shadow.iter().try_for_each(|shadow| self.shadow::<Shadow>(shadow))?;
        if let Some(Text::Key(key)) = &element.text {
            self.unknown::<StringKey>("text", &key.unknown);
        }
        self.font(&element.font)
    }

    fn compositing(&mut self, element: &Element) -> Checked {
        self.numbers("opacity", element.opacity, 0.0..=1.0)?;
        self.numbers("blur", [element.blur], 0.0..=limits::EFFECT)?;
        if let Some(sweep) = &element.sweep {
            self.unknown::<Sweep>("sweep", &sweep.unknown);
            self.numbers("sweep.amount", [sweep.amount], -1.0..=1.0)?;
            self.numbers("sweep.start", [sweep.start], SIGNED)?;
        }
        if let Some(material) = &element.material {
            self.unknown::<Material>("material", &material.unknown);
            self.numbers("material.values", material.values, SIGNED)?;
        }
        element.mask.iter().try_for_each(|mask| self.path("mask", mask))
    }

    fn layout(&mut self, layout: &Layout) -> Checked {
        let number = |length: &Length| match *length {
            Length::Pixels(value) | Length::Percent(value) => Some(value),
            Length::Hug | Length::Fill => None,
        };
        self.unknown::<Layout>("layout", &layout.unknown);
        self.numbers("layout.x", [layout.x], SIGNED)?;
        self.numbers("layout.y", [layout.y], SIGNED)?;
        for (field, value) in [
            ("layout.width", number(&layout.width)),
            ("layout.height", number(&layout.height)),
            ("layout.min_width", layout.min_width),
            ("layout.max_width", layout.max_width),
            ("layout.min_height", layout.min_height),
            ("layout.max_height", layout.max_height),
            ("layout.gap", Some(layout.gap)),
            ("layout.line_gap", layout.line_gap),
        ] {
            self.numbers(field, value, SIZE)?;
        }
        self.numbers("layout.padding", layout.padding.0, SIZE)?;
        self.numbers("layout.aspect", layout.aspect, POSITIVE)?;
        self.numbers("layout.columns", [layout.columns.count() as f32], 1.0..=limits::GRID_COLUMNS as f32)?;
        self.numbers("layout.span", layout.span.map(f32::from), 1.0..=limits::GRID_COLUMNS as f32)?;
        if let Columns::Widths(widths) = &layout.columns {
            self.numbers("layout.columns", widths.iter().filter_map(number), SIZE)?;
        }
        if let Some(anchors) = &layout.anchors {
            self.unknown::<Anchors>("layout.anchors", &anchors.unknown);
        }
        for (edge, anchor) in Edge::ALL.into_iter().filter_map(|edge| Some((edge, layout.anchor(edge)?))) {
            let field = format!("layout.anchors.{}", edge.name());
            self.unknown::<Anchor>(&field, &anchor.unknown);
            self.numbers(&field, [anchor.offset], SIGNED)?;
            if anchor.edge.is_some_and(|target| target.axis() != edge.axis()) {
                let choices = Edge::along(edge.axis()).map(Edge::name).join(", ");
                return Err(
                    self.problem(&field, format!("its edge is on the other axis; use one of {choices}"))
                );
            }
        }
        Ok(())
    }

    fn transform(&mut self, transform: &Transform) -> Checked {
        self.unknown::<Transform>("transform", &transform.unknown);
        self.numbers("transform.translate", transform.translate, SIGNED)?;
        self.numbers("transform.scale", transform.scale.into_iter().flatten(), SIGNED)?;
        self.numbers("transform.rotate", [transform.rotate], SIGNED)?;
        self.numbers("transform.tilt", transform.tilt, SIGNED)?;
        self.numbers("transform.perspective", transform.perspective, 1.0..=limits::COORDINATE)?;
        self.numbers("transform.pivot", transform.pivot.into_iter().flatten(), SIGNED)
    }

    fn paint(&mut self, field: &str, paint: &Paint) -> Checked {
        let Paint::Gradient(gradient) = paint else { return Ok(()) };
        self.unknown::<Gradient>(field, &gradient.unknown);
        gradient.stops.iter().for_each(|stop| self.unknown::<GradientStop>(field, &stop.unknown));
        self.numbers(&format!("{field}.stops"), gradient.stops.iter().map(|stop| stop.at), 0.0..=1.0)?;
        self.numbers(field, [gradient.angle], SIGNED)
    }

    fn border(&mut self, border: &Border) -> Checked {
        self.unknown::<Border>("border", &border.unknown);
        self.numbers("border.width", [border.width], SIZE)
    }

    fn shadow<T: JsonSchema>(&mut self, shadow: &Shadow) -> Checked {
        self.unknown::<T>("shadow", &shadow.unknown);
        self.numbers("shadow.blur", [shadow.blur], SIZE)?;
        self.numbers("shadow.offset", shadow.offset, SIGNED)
    }

    fn font(&mut self, font: &Font) -> Checked {
        self.unknown::<Font>("font", &font.unknown);
        self.numbers("font.size", font.size.into_iter().chain(font.min_size), 1.0..=limits::FONT_SIZE)?;
        self.numbers("font.line_height", font.line_height, 0.0..=100.0)?;
        self.numbers("font.letter_spacing", font.letter_spacing, SIGNED)?;
        self.numbers("font.scale", font.scale.into_iter().flatten(), 0.05..=limits::EMS)?;
        self.numbers("font.axes", font.axes.values().copied(), SIGNED)?;
        if let Some(tag) = font.features.keys().find(|tag| tag.len() != 4 || !tag.is_ascii()) {
            return Err(self.problem(
                "font.features",
                format!("{tag:?} is not a tag of four letters, such as \"tnum\""),
            ));
        }
        font.effects.iter().try_for_each(|effects| self.effects(effects))
    }

    fn effects(&mut self, effects: &Effects) -> Checked {
        self.unknown::<Effects>("font.effects", &effects.unknown);
        effects.outline.iter().chain(&effects.glow).try_for_each(|band| self.border(band))?;
        effects.shadow.iter().try_for_each(|shadow| self.shadow::<Shadow>(shadow))?;
        let widths = effects.outline.iter().chain(&effects.glow).map(|band| band.width);
        let blurs = effects.shadow.iter().map(|shadow| shadow.blur).chain([effects.softness]);
        self.numbers("font.effects", widths.chain(blurs).chain(effects.hollow), 0.0..=limits::EFFECT)?;
        let shifts = effects.shadow.iter().flat_map(|shadow| shadow.offset).chain([effects.weight]);
        self.numbers("font.effects", shifts, -limits::EFFECT..=limits::EFFECT)?;
        let Some(light) = &effects.light else { return Ok(()) };
        self.unknown::<Light>("font.effects.light", &light.unknown);
        self.numbers("font.effects.light.position", light.position, SIGNED)?;
        self.numbers("font.effects.light.height", [light.height], 1.0..=limits::COORDINATE)?;
        self.numbers("font.effects.light.ambient", [light.ambient], 0.0..=1.0)?;
        self.numbers("font.effects.light.bevel", [light.bevel], 0.0..=limits::EFFECT)
    }
}

/// Counts a file's elements before they are read, since each then takes hundreds of bytes.
pub(crate) fn check_element_count(file: &str, bytes: &[u8]) -> Checked {
    #[derive(Deserialize)]
    #[serde(from = "Shape")]
    struct Count(u32);
    #[derive(Deserialize)]
    struct Shape {
        #[serde(default)]
        children: Vec<Count>,
    }
    impl From<Shape> for Count {
        fn from(shape: Shape) -> Self {
            Self(1 + shape.children.iter().map(|child| child.0).sum::<u32>())
        }
    }
    // A file that is too short to hold so many, or that does not parse, is left to the real reading.
    let count = (bytes.len() > 8 * limits::ELEMENTS).then(|| crate::json::read::<Count>(file, bytes).ok());
    match count.flatten() {
        Some(Count(count)) if count as usize > limits::ELEMENTS => {
            Err(FileError::new(file, format!("has {count} elements; the limit is {}", limits::ELEMENTS)))
        }
        _ => Ok(()),
    }
}

/// What is made in code is held to the same as what is read, though unknown fields pass.
fn in_code(check: impl FnOnce(&mut Validator<'_>) -> Checked) -> Result<(), String> {
    check(&mut Validator::new("", &mut Vec::new()))
        .map_err(|error| format!("{}: {}", error.place, error.cause))
}

impl Element {
    /// Fails if one of its own fields holds what a file could not.
    #[doc(hidden)]
    pub fn validate(&self) -> Result<(), String> {
        in_code(|validator| validator.element(self))
    }
}

impl crate::Style {
    /// Fails if it holds what a file could not.
    #[doc(hidden)]
    pub fn validate(&self) -> Result<(), String> {
        in_code(|validator| validator.style(self))
    }
}
