//! How text is set, once an element, its text style and its style have had their say.

use std::collections::BTreeMap;

use quoin_formats::{
    Color, Effects, Element, Font, Manifest, Overflow, Raster, TextAlign, TextPart, VerticalAlign,
};
use quoin_text::internal::Setting;

use crate::messages::FormattedText;

/// How text is set and drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextLook<'a> {
    /// A font group; the first by name if absent.
    pub group: Option<&'a str>,
    /// The family to try first.
    pub family: Option<&'a str>,
    /// A style name; the most regular one if absent.
    pub style: Option<&'a str>,
    /// Values for the axes of a variable font.
    pub axes: Option<&'a BTreeMap<String, f32>>,
    /// OpenType features.
    pub features: Option<&'a BTreeMap<String, u32>>,
    /// Units per em.
    pub size: f32,
    /// What the glyphs' width and height are multiplied by.
    pub scale: [f32; 2],
    /// How glyphs are stored.
    pub raster: Raster,
    /// The distance between baselines in ems; the fonts' own if absent.
    pub line_height: Option<f32>,
    /// Added between letters.
    pub letter_spacing: f32,
    /// The colour.
    pub color: Color,
    /// Multiplies the colour, and those of the effects.
    pub tint: Color,
    /// Outline, glow, shadow and the like.
    pub effects: Option<&'a Effects>,
    /// Where lines sit horizontally; at their start if absent.
    pub align: Option<TextAlign>,
    /// Where the paragraph sits vertically; at the top if absent.
    pub vertical_align: Option<VerticalAlign>,
    /// Whether long lines break.
    pub wrap: bool,
    /// What becomes of text that does not fit.
    pub overflow: Overflow,
    /// The most lines that it takes.
    pub max_lines: Option<u8>,
    /// The least size that it shrinks to; half its size if absent.
    pub min_size: Option<f32>,
    /// The element's formatted text. Its spans apply when that very text is set.
    pub(crate) formatted: Option<&'a FormattedText>,
}

/// The first group, family and style that some fonts name. A typeface names a whole face, so it ends the search.
pub(crate) fn face_among<'a>(fonts: impl IntoIterator<Item = &'a Font>) -> [Option<&'a str>; 3] {
    let mut found = [None; 3];
    let mut take = |names: [&'a Option<String>; 3]| {
        found = std::array::from_fn(|index| found[index].or(names[index].as_deref()));
    };
    for font in fonts {
        take([&font.group, &font.family, &font.style]);
        if let Some(typeface) = &font.typeface {
            take([&typeface.group, &typeface.family, &typeface.style]);
            break;
        }
    }
    found
}

impl<'a> TextLook<'a> {
    /// White text of this size, in the most regular style of the first font group.
    pub fn new(size: f32) -> Self {
        Self {
            group: None,
            family: None,
            style: None,
            axes: None,
            features: None,
            size,
            scale: [1.0; 2],
            raster: Raster::default(),
            line_height: None,
            letter_spacing: 0.0,
            color: Color::WHITE,
            tint: Color::WHITE,
            effects: None,
            align: None,
            vertical_align: None,
            wrap: true,
            overflow: Overflow::Visible,
            max_lines: None,
            min_size: None,
            formatted: None,
        }
    }

    /// What an element sets, over what a text part of its style sets. Each lies over its own text style.
    pub(crate) fn of(manifest: &'a Manifest, element: &'a Element, part: Option<&'a TextPart>) -> Self {
        let named = |name: &Option<String>| {
            manifest.text_styles.get(name.as_ref()?).map(|style| (&style.font, style.color))
        };
        let sources = [
            Some((&*element.font, element.color)),
            named(&element.text_style),
            part.map(|part| (&part.font, part.color)),
            part.and_then(|part| named(&part.text_style)),
        ];
        let fonts = || sources.into_iter().flatten().map(|(font, _)| font);
        let [group, family, style] = face_among(fonts());
        Self {
            group,
            family,
            style,
            axes: fonts().map(|font| &font.axes).find(|axes| !axes.is_empty()),
            features: fonts().map(|font| &font.features).find(|features| !features.is_empty()),
            size: fonts().find_map(|font| font.size).unwrap_or(Font::DEFAULT_SIZE),
            scale: fonts().find_map(|font| font.scale).unwrap_or([1.0; 2]),
            raster: fonts().find_map(|font| font.raster).unwrap_or_default(),
            line_height: fonts().find_map(|font| font.line_height),
            letter_spacing: fonts().find_map(|font| font.letter_spacing).unwrap_or(0.0),
            color: sources.into_iter().flatten().find_map(|(_, color)| color).unwrap_or(Color::WHITE),
            tint: Color::WHITE,
            effects: fonts().find_map(|font| font.effects.as_deref()),
            align: element.align.or(part.and_then(|part| part.align)),
            vertical_align: element.vertical_align.or(part.and_then(|part| part.vertical_align)),
            wrap: element.wrap.unwrap_or(true),
            overflow: element.overflow,
            max_lines: element.max_lines,
            min_size: fonts().find_map(|font| font.min_size),
            formatted: None,
        }
    }

    /// Each axis that is moved, with its value.
    pub(crate) fn moved_axes(&self) -> impl Iterator<Item = (&'a str, f32)> + Clone + use<'a> {
        self.axes.into_iter().flatten().map(|(tag, value)| (tag.as_str(), *value))
    }

    /// The em's width and height.
    pub(crate) fn em(&self) -> [f32; 2] {
        self.scale.map(|scale| scale * self.size)
    }

    pub(crate) fn setting(&self, width: f32) -> Setting {
        let mut setting = Setting::new(self.em()[1]).within(if self.wrap { width } else { f32::INFINITY });
        (setting.line_height, setting.letter_spacing) = (self.line_height, self.letter_spacing);
        setting.stretch = self.scale[0] / self.scale[1];
        setting
    }
}
