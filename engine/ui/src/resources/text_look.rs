//! How text is set, once an element, its text style and its style have had their say.

use std::collections::BTreeMap;

use quoin_formats::{
    Color, Effects, Element, Font, Hinting, Manifest, Overflow, Raster, TextAlign, TextPart, TextStyle,
    VerticalAlign, internal::Emphasis,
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
    /// How bitmaps are fitted to the pixels; the project's setting if absent.
    pub hinting: Option<Hinting>,
    /// Which of a colour font's palettes it has.
    pub palette: u8,
    /// Where tabs end, from the start of the line.
    pub tab_stops: &'a [f32],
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
    /// A text style of the project, whose lettering takes the place of `effects`.
    pub lettering: Option<&'a str>,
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
    /// What markup adds to its style.
    pub(crate) emphasis: Emphasis,
    /// The element's formatted text. Its spans apply when that very text is set.
    pub(crate) formatted: Option<&'a FormattedText>,
}

/// The first group, family and style that some fonts name. A typeface names a whole face, so it ends the search.
fn face_among<'a>(fonts: impl IntoIterator<Item = &'a Font>) -> [Option<&'a str>; 3] {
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

fn shows_lettering(style: &TextStyle) -> bool {
    style.lettering.iter().any(|layer| !layer.hidden)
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
            hinting: None,
            palette: 0,
            tab_stops: &[],
            line_height: None,
            letter_spacing: 0.0,
            color: Color::WHITE,
            tint: Color::WHITE,
            effects: None,
            lettering: None,
            align: None,
            vertical_align: None,
            wrap: true,
            overflow: Overflow::Visible,
            max_lines: None,
            min_size: None,
            emphasis: Emphasis::default(),
            formatted: None,
        }
    }

    /// What an element sets, over what a text part of its style sets. Each lies over its own text style.
    pub(crate) fn of(manifest: &'a Manifest, element: &'a Element, part: Option<&'a TextPart>) -> Self {
        let named = |name: &Option<String>| {
            let (name, style) = manifest.text_styles.get_key_value(name.as_ref()?)?;
            Some((&style.font, style.color, shows_lettering(style).then_some(name.as_str())))
        };
        let sources = [
            Some((&*element.font, element.color, None)),
            named(&element.text_style),
            part.map(|part| (&part.font, part.color, None)),
            part.and_then(|part| named(&part.text_style)),
        ];
        let sources = || sources.into_iter().flatten();
        let fonts = || sources().map(|(font, ..)| font);
        let decorated = sources().find(|(font, _, lettering)| font.effects.is_some() || lettering.is_some());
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
            hinting: fonts().find_map(|font| font.hinting),
            palette: fonts().find_map(|font| font.palette).unwrap_or(0),
            tab_stops: fonts()
                .map(|font| &font.tab_stops[..])
                .find(|stops| !stops.is_empty())
                .unwrap_or_default(),
            line_height: fonts().find_map(|font| font.line_height),
            letter_spacing: fonts().find_map(|font| font.letter_spacing).unwrap_or(0.0),
            color: sources().find_map(|(_, color, _)| color).unwrap_or(Color::WHITE),
            tint: Color::WHITE,
            effects: decorated.and_then(|(font, ..)| font.effects.as_deref()),
            lettering: decorated.and_then(|(.., lettering)| lettering),
            align: element.align.or(part.and_then(|part| part.align)),
            vertical_align: element.vertical_align.or(part.and_then(|part| part.vertical_align)),
            wrap: element.wrap.unwrap_or(true),
            overflow: element.overflow,
            max_lines: element.max_lines,
            min_size: fonts().find_map(|font| font.min_size),
            emphasis: Emphasis::default(),
            formatted: None,
        }
    }

    /// Lays what a text style says of letters over it, for a span of markup.
    pub(crate) fn take_style(&mut self, name: &'a str, style: &'a TextStyle) {
        let font = &style.font;
        let face @ [group, family, style_name] = face_among([font]);
        if face != [None; 3] {
            self.group = group.or(self.group);
            (self.family, self.style, self.axes) = (family, style_name, Some(&font.axes));
        }
        self.size = font.size.unwrap_or(self.size);
        self.raster = font.raster.unwrap_or(self.raster);
        self.hinting = font.hinting.or(self.hinting);
        self.palette = font.palette.unwrap_or(self.palette);
        self.color = style.color.unwrap_or(self.color);
        if font.effects.is_some() || shows_lettering(style) {
            self.effects = font.effects.as_deref();
            self.lettering = shows_lettering(style).then_some(name);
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

    pub(crate) fn setting(&self, width: f32) -> Setting<'a> {
        let mut setting = Setting::new(self.em()[1]).within(if self.wrap { width } else { f32::INFINITY });
        (setting.line_height, setting.letter_spacing) = (self.line_height, self.letter_spacing);
        (setting.stretch, setting.tab_stops) = (self.scale[0] / self.scale[1], self.tab_stops);
        setting
    }
}
