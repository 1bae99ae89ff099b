//! The JSON of msdf-atlas-gen. Its plane is in ems, and both kinds of bounds end at texels' centres.

use serde::{Deserialize, Serialize};

use super::{AtlasFont, AtlasGlyph, region_around};
use crate::{FileError, Raster, internal::Region, json};

#[derive(Serialize, Deserialize)]
#[serde(expecting = "an msdf-atlas file: an object with \"atlas\", \"metrics\" and \"glyphs\"")]
struct File {
    atlas: Atlas,
    #[serde(default)]
    name: String,
    metrics: Option<Metrics>,
    #[serde(default)]
    glyphs: Vec<Glyph>,
    #[serde(default)]
    kerning: Vec<Kerning>,
    /// Where several fonts share the page.
    #[serde(default, skip_serializing)]
    variants: Vec<Variant>,
}

#[derive(Deserialize)]
struct Variant {
    name: Option<String>,
    metrics: Metrics,
    glyphs: Vec<Glyph>,
    #[serde(default)]
    kerning: Vec<Kerning>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Atlas {
    #[serde(rename = "type")]
    kind: Kind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    distance_range: Option<f32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    distance_range_middle: Option<f32>,
    size: f32,
    width: u32,
    height: u32,
    #[serde(default)]
    y_origin: Origin,
    /// Quoin's own, for a page that several fonts share. Without it, the page has the name of this file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    page: Option<String>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Softmask,
    Hardmask,
    #[serde(alias = "psdf")]
    Sdf,
    Msdf,
    Mtsdf,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Origin {
    #[default]
    Bottom,
    Top,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Metrics {
    em_size: f32,
    line_height: f32,
    ascender: f32,
    descender: f32,
    #[serde(default)]
    underline_y: f32,
    #[serde(default)]
    underline_thickness: f32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Glyph {
    unicode: u32,
    advance: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    plane_bounds: Option<Bounds>,
    #[serde(skip_serializing_if = "Option::is_none")]
    atlas_bounds: Option<Bounds>,
    /// These two are Quoin's own, for fonts that have vertical metrics.
    #[serde(skip_serializing_if = "Option::is_none")]
    vertical_origin: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    vertical_advance: Option<f32>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Bounds {
    left: f32,
    bottom: f32,
    right: f32,
    top: f32,
}

#[derive(Serialize, Deserialize)]
struct Kerning {
    unicode1: u32,
    unicode2: u32,
    advance: f32,
}

/// Each font that shares the page.
pub(super) fn read(file: &str, bytes: &[u8], page: String) -> Result<Vec<AtlasFont>, FileError> {
    let File { atlas, name, metrics, glyphs, kerning, mut variants } = json::read(file, bytes)?;
    for (index, variant) in variants.iter_mut().enumerate() {
        variant.name.get_or_insert_with(|| format!("Font {}", index + 1));
    }
    if variants.is_empty() {
        let metrics = metrics.ok_or_else(|| FileError::new(file, "it has no \"metrics\""))?;
        variants.push(Variant { name: None, metrics, glyphs, kerning });
    }
    if atlas.distance_range_middle.is_some_and(|middle| middle != 0.0) {
        return Err(FileError::new(file, "its range is not centred on the edge; bake it without -apxrange")
            .at("atlas.distanceRangeMiddle"));
    }
    let page = atlas.page.clone().unwrap_or(page);
    let font =
        |variant| AtlasFont { name: name.clone(), pages: vec![page.clone()], ..font_of(&atlas, variant) };
    Ok(variants.into_iter().map(font).collect())
}

fn font_of(atlas: &Atlas, Variant { name, metrics, glyphs, kerning }: Variant) -> AtlasFont {
    let (scale, page_size) = (atlas.size, [atlas.width, atlas.height]);
    let down = if atlas.y_origin == Origin::Top { scale } else { -scale };
    let row = |y: f32| if atlas.y_origin == Origin::Top { y } else { atlas.height as f32 - y };
    let glyph = |glyph: Glyph| {
        let mut read = AtlasGlyph {
            character: char::from_u32(glyph.unicode)?,
            advance: glyph.advance * scale,
            ..AtlasGlyph::default()
        };
        read.vertical = glyph
            .vertical_origin
            .zip(glyph.vertical_advance)
            .map(|(origin, advance)| [-origin * down, advance * scale]);
        if let Some((plane, texels)) = glyph.plane_bounds.zip(glyph.atlas_bounds) {
            let (region, inset) =
                region_around([texels.left, row(texels.top), texels.right, row(texels.bottom)], page_size);
            (read.region, read.offset) =
                (region, [plane.left * scale - inset[0], plane.top * down - inset[1]]);
        }
        Some(read)
    };
    let pair = |pair: Kerning| {
        Some(([char::from_u32(pair.unicode1)?, char::from_u32(pair.unicode2)?], pair.advance * scale))
    };
    AtlasFont {
        variant: name,
        kind: Raster::ALL[atlas.kind as usize],
        size: scale * metrics.em_size,
        range: atlas.distance_range.unwrap_or(0.0),
        ascent: -metrics.ascender * down,
        descent: metrics.descender * down,
        line_height: metrics.line_height * scale,
        underline: [metrics.underline_y * down, metrics.underline_thickness * scale],
        page_size,
        glyphs: glyphs.into_iter().filter_map(glyph).collect(),
        kerning: kerning.into_iter().filter_map(pair).collect(),
        ..AtlasFont::default()
    }
}

pub(super) fn write(font: &AtlasFont) -> Vec<u8> {
    let (em, [width, height]) = (|length: f32| length / font.size, font.page_size);
    let bounds = |[left, top]: [f32; 2],
                  Region { size, .. }: Region,
                  x: &dyn Fn(f32) -> f32,
                  y: &dyn Fn(f32) -> f32| Bounds {
        left: x(left + 0.5),
        bottom: y(top + size[1] as f32 - 0.5),
        right: x(left + size[0] as f32 - 0.5),
        top: y(top + 0.5),
    };
    let glyph = |glyph: &AtlasGlyph| Glyph {
        unicode: glyph.character.into(),
        advance: em(glyph.advance),
        plane_bounds: glyph.region.map(|region| bounds(glyph.offset, region, &em, &|y| em(-y))),
        atlas_bounds: glyph.region.map(|region| {
            bounds(region.origin.map(|texel| texel as f32), region, &|x| x, &|y| height as f32 - y)
        }),
        vertical_origin: glyph.vertical.map(|[origin, _]| em(origin)),
        vertical_advance: glyph.vertical.map(|[_, advance]| em(advance)),
    };
    let pair = |([first, second], amount): &([char; 2], f32)| Kerning {
        unicode1: (*first).into(),
        unicode2: (*second).into(),
        advance: em(*amount),
    };
    let file = File {
        atlas: Atlas {
            kind: [Kind::Softmask, Kind::Hardmask, Kind::Sdf, Kind::Msdf, Kind::Mtsdf][font.kind as usize],
            distance_range: font.kind.is_field().then_some(font.range),
            distance_range_middle: font.kind.is_field().then_some(0.0),
            size: font.size,
            width,
            height,
            y_origin: Origin::Bottom,
            page: font.pages.first().cloned(),
        },
        name: font.name.clone(),
        metrics: Some(Metrics {
            em_size: 1.0,
            line_height: em(font.line_height),
            ascender: em(font.ascent),
            descender: em(-font.descent),
            underline_y: em(-font.underline[0]),
            underline_thickness: em(font.underline[1]),
        }),
        glyphs: font.glyphs.iter().map(glyph).collect(),
        kerning: font.kerning.iter().map(pair).collect(),
        variants: Vec::new(),
    };
    let mut out = Vec::new();
    let mut writer = serde_json::Serializer::with_formatter(&mut out, WholeNumbers);
    file.serialize(&mut writer).expect("it has only string keys");
    out.push(b'\n');
    out
}

/// Writes 32 and not 32.0, as msdf-atlas-gen does. Some of its loaders read the size as an integer.
struct WholeNumbers;

impl serde_json::ser::Formatter for WholeNumbers {
    fn write_f32<W: ?Sized + std::io::Write>(&mut self, writer: &mut W, value: f32) -> std::io::Result<()> {
        match value as i32 {
            whole if whole as f32 == value => self.write_i32(writer, whole),
            _ => serde_json::ser::CompactFormatter.write_f32(writer, value),
        }
    }
}
