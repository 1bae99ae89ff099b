//! Draws layers as SVG, from the outlines that Figma stores.

use std::{f32::consts::TAU, fmt::Write};

use base64::{Engine, engine::general_purpose::STANDARD};
use glam::{Affine2, Vec2};
use quoin_formats::{Color, internal::Ramp};

use super::{
    Converter,
    boxes::effects_of,
    elements::in_words,
    kiwi::Value,
    layer::{Layer, bounds_of, matrix},
    outline::{Outline, short},
    paints::opacity_of,
};

/// Slices of an angular gradient, which SVG lacks.
const WEDGES: usize = 120;
/// A rectangle that covers any drawing.
const EVERYWHERE: &str = r#"x="-20000" y="-20000" width="40000" height="40000""#;

/// An outline, how it is filled, and its paints.
pub struct Region<'a> {
    pub outline: Outline,
    pub is_even_odd: bool,
    pub paints: Vec<Value<'a>>,
}

impl Region<'_> {
    fn path(&self, attributes: &str) -> String {
        let rule = if self.is_even_odd { r#" fill-rule="evenodd" clip-rule="evenodd""# } else { "" };
        format!(r#"<path d="{}"{rule}{attributes}/>"#, self.outline.spelled())
    }
}

/// An SVG while it is written. It holds no words of the user's.
pub struct Drawing {
    definitions: String,
    count: usize,
    /// The corners of a box around all that is drawn.
    pub bounds: [Vec2; 2],
    /// Whether every paint is drawn white, for a tint to colour or for a mask to go by.
    pub is_white: bool,
    /// Whether what is drawn is only the shadows.
    pub is_shadow_only: bool,
}

fn spelled(transform: Affine2) -> String {
    let numbers = transform.to_cols_array().map(|number| ((number * 1e5).round() / 1e5 + 0.0).to_string());
    format!("matrix({})", numbers.join(" "))
}

fn colored(attribute: &str, opacity: &str, color: Color) -> String {
    let Color([red, green, blue, alpha]) = color;
    let faded = if alpha == 255 {
        String::new()
    } else {
        format!(r#" {opacity}="{}""#, short(f32::from(alpha) / 255.0))
    };
    format!(r#" {attribute}="{}"{faded}"#, Color([red, green, blue, 255]))
}

impl Drawing {
    pub fn new() -> Self {
        Self {
            definitions: String::new(),
            count: 0,
            bounds: bounds_of([]),
            is_white: false,
            is_shadow_only: false,
        }
    }

    /// Returns the reference to it.
    pub fn define(&mut self, tag: &str, attributes: &str, content: &str) -> String {
        self.count += 1;
        _ = write!(self.definitions, r#"<{tag} id="d{}"{attributes}>{content}</{tag}>"#, self.count);
        format!("url(#d{})", self.count)
    }

    /// `content`, where the brightness of `mask` lets it through.
    pub fn masked(&mut self, content: &str, mask: &str) -> String {
        let mask = self.define("mask", &format!(r#" maskUnits="userSpaceOnUse" {EVERYWHERE}"#), mask);
        format!(r#"<g mask="{mask}">{content}</g>"#)
    }

    pub fn white_everywhere() -> String {
        format!(r##"<rect {EVERYWHERE} fill="#ffffff"/>"##)
    }

    fn clipped(&mut self, content: &str, paths: &str) -> String {
        format!(r#"<g clip-path="{}">{content}</g>"#, self.define("clipPath", "", paths))
    }

    /// The file, showing the box between two corners.
    pub fn finish(&self, content: &str, [least, most]: [Vec2; 2]) -> String {
        let [x, y, width, height] = [least.x, least.y, most.x - least.x, most.y - least.y].map(short);
        let definitions = if self.definitions.is_empty() {
            String::new()
        } else {
            format!("<defs>{}</defs>", self.definitions)
        };
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" viewBox=\"{x} {y} {width} {height}\" \
             preserveAspectRatio=\"none\">{definitions}{content}</svg>\n",
            width.round().clamp(1.0, 16_384.0),
            height.round().clamp(1.0, 16_384.0),
        )
    }
}

impl<'a> Converter<'a> {
    /// The regions of a layer's `fillGeometry` or `strokeGeometry`.
    fn stored_regions(&self, layer: &Layer<'a>, field: &str, paints: &[Value<'a>]) -> Vec<Region<'a>> {
        let region = |path: Value<'a>| {
            let mut styles = layer.get("vectorData").get("styleOverrideTable").items();
            let style = styles.find(|style| {
                field == "fillGeometry" && style.get("styleID").whole() == path.get("styleID").whole()
            });
            let own = style
                .filter(|style| style.get("fillPaints").is_present())
                .map(|style| layer.with(style).shown("fillPaints"));
            Some(Region {
                outline: Outline::read(self.document.blob(path.get("commandsBlob"))?),
                is_even_odd: path.get("windingRule").text() == "ODD",
                paints: own.unwrap_or_else(|| paints.to_vec()),
            })
        };
        layer.get(field).items().filter_map(region).collect()
    }

    pub(super) fn fill_regions(&self, layer: &Layer<'a>) -> Vec<Region<'a>> {
        let paints = layer.shown("fillPaints");
        let stored = self.stored_regions(layer, "fillGeometry", &paints);
        let outline = match layer.kind {
            "TEXT" => self.glyph_outlines(layer),
            _ if !stored.is_empty() => return stored,
            "ELLIPSE" => Outline::rounded(layer.size, [layer.size / 2.0; 4]),
            _ if layer.is_frame() || layer.is_rectangle() => Outline::rounded(
                layer.size,
                self.corners(layer)
                    .radii
                    .map(|radius| Vec2::splat(radius.min(layer.size.min_element() / 2.0))),
            ),
            _ => return Vec::new(),
        };
        vec![Region { outline, is_even_odd: false, paints }]
    }

    /// Each glyph is stored in ems, with y up.
    fn glyph_outlines(&self, layer: &Layer<'a>) -> Outline {
        let mut all = Outline::default();
        for glyph in layer.text_layout().get("glyphs").items() {
            let pen = Vec2::from(glyph.get("position").numbers().unwrap_or_default());
            let scale = Vec2::new(1.0, -1.0) * glyph.get("fontSize").number().unwrap_or(0.0);
            all.append(
                Outline::read(self.document.blob(glyph.get("commandsBlob")).unwrap_or_default())
                    .mapped(|point| pen + point * scale),
            );
        }
        all
    }

    /// A layer with its shadows, and if asked with the layers in it. `place` takes its points to the drawing's.
    pub(super) fn draw(
        &mut self,
        drawing: &mut Drawing,
        layer: &Layer<'a>,
        place: Affine2,
        with_children: bool,
    ) -> String {
        let outer = std::mem::replace(&mut drawing.bounds, bounds_of([]));
        let is_shadow_only = std::mem::take(&mut drawing.is_shadow_only);
        let fills = self.fill_regions(layer);
        let mut content = self.painted(drawing, layer, &fills);
        for child in layer
            .children
            .iter()
            .filter(|child| with_children && child.is_visible() && layer.kind != "BOOLEAN_OPERATION")
        {
            let opacity = short(child.get("opacity").number().unwrap_or(1.0));
            let inner = self.draw(drawing, child, child.transform, true);
            _ = write!(content, r#"<g opacity="{opacity}">{inner}</g>"#);
        }
        content += &self.stroked(drawing, layer, &fills);
        let content = self.with_shadows(drawing, layer, content, is_shadow_only);

        let [least, most] = drawing.bounds;
        let corners = [least, most, Vec2::new(least.x, most.y), Vec2::new(most.x, least.y)];
        let own =
            corners.into_iter().filter(|_| least.x <= most.x).map(|corner| place.transform_point2(corner));
        drawing.bounds = bounds_of(own.chain(outer.into_iter().filter(|_| outer[0].x <= outer[1].x)));
        if place == Affine2::IDENTITY {
            content
        } else {
            format!(r#"<g transform="{}">{content}</g>"#, spelled(place))
        }
    }

    /// Figma stores a stroke that lies inside or outside at twice its width, for the shape to cut.
    fn stroked(&mut self, drawing: &mut Drawing, layer: &Layer<'a>, fills: &[Region<'a>]) -> String {
        let paints = layer.strokes();
        if paints.is_empty() {
            return String::new();
        }
        let before = drawing.bounds;
        let regions = self.stored_regions(layer, "strokeGeometry", &paints);
        if regions.is_empty() {
            self.lose(layer, "the file has no outline for its stroke, so that is left out");
        }
        let content = self.painted(drawing, layer, &regions);
        let shape: String = fills.iter().map(|region| region.path("")).collect();
        match layer.text("strokeAlign") {
            _ if fills.is_empty() => content,
            "INSIDE" => {
                drawing.bounds = bounds_of(
                    fills
                        .iter()
                        .flat_map(|region| region.outline.bounds())
                        .chain(before.into_iter().filter(|_| before[0].x <= before[1].x)),
                );
                drawing.clipped(&content, &shape)
            }
            "OUTSIDE" => drawing.masked(&content, &(Drawing::white_everywhere() + &shape)),
            _ => content,
        }
    }

    fn painted(&mut self, drawing: &mut Drawing, layer: &Layer<'a>, regions: &[Region<'a>]) -> String {
        let mut content = String::new();
        for region in regions.iter().filter(|region| !region.paints.is_empty()) {
            let [least, most] = region.outline.bounds();
            drawing.bounds = [drawing.bounds[0].min(least), drawing.bounds[1].max(most)];
            for &paint in &region.paints {
                let one = self.paint(drawing, layer, region, paint);
                match paint.get("blendMode").text() {
                    "" | "NORMAL" | "PASS_THROUGH" | "LINEAR_BURN" | "LINEAR_DODGE" => content += &one,
                    mode => {
                        let mode: String =
                            mode.chars()
                                .map(|letter| {
                                    if letter.is_ascii_alphabetic() {
                                        letter.to_ascii_lowercase()
                                    } else {
                                        '-'
                                    }
                                })
                                .collect();
                        _ = write!(content, r#"<g style="mix-blend-mode:{mode}">{one}</g>"#);
                    }
                }
            }
        }
        content
    }

    fn paint(
        &mut self,
        drawing: &mut Drawing,
        layer: &Layer<'a>,
        region: &Region<'a>,
        paint: Value<'a>,
    ) -> String {
        let kind = paint.get("type").text();
        if drawing.is_white || kind == "SOLID" {
            let color = if drawing.is_white { Color::WHITE } else { self.color(layer, paint) };
            return region.path(&colored("fill", "fill-opacity", color));
        }
        let size = layer.size.max(Vec2::splat(0.01));
        let from_gradient = Affine2::from_scale(size) * matrix(paint.get("transform")).inverse();
        let stops = self.stops(layer, paint);
        let mut gradient = |tag: &str, geometry: &str, transform: Affine2| {
            let stop = |(at, color): &(f32, Color)| {
                format!(r#"<stop offset="{}"{}/>"#, short(*at), colored("stop-color", "stop-opacity", *color))
            };
            let attributes = format!(
                r#" gradientUnits="userSpaceOnUse" {geometry} gradientTransform="{}""#,
                spelled(transform)
            );
            format!(
                r#" fill="{}""#,
                drawing.define(tag, &attributes, &stops.iter().map(stop).collect::<String>())
            )
        };
        // The gradients that SVG lacks are put together around the centre of their own space.
        let around = spelled(from_gradient * Affine2::from_translation(Vec2::splat(0.5)));
        let content = match kind {
            _ if kind.starts_with("GRADIENT") && !from_gradient.is_finite() => {
                return region.path(&colored("fill", "fill-opacity", stops[0].1));
            }
            "GRADIENT_LINEAR" => {
                return region.path(&gradient("linearGradient", r#"x1="0" x2="1""#, from_gradient));
            }
            "GRADIENT_RADIAL" => {
                return region.path(&gradient(
                    "radialGradient",
                    r#"cx="0.5" cy="0.5" r="0.5""#,
                    from_gradient,
                ));
            }
            "GRADIENT_DIAMOND" => {
                let fill =
                    gradient("linearGradient", r#"x1="0" y1="0" x2="0.25" y2="0.25""#, Affine2::IDENTITY);
                let quarter =
                    |turn| format!(r#"<rect width="50" height="50" transform="rotate({turn})"{fill}/>"#);
                format!(
                    r#"<g transform="{around}" shape-rendering="crispEdges">{}</g>"#,
                    [0, 90, 180, 270].map(quarter).concat()
                )
            }
            "GRADIENT_ANGULAR" => {
                format!(r#"<g transform="{around}" shape-rendering="crispEdges">{}</g>"#, wedges(&stops))
            }
            "IMAGE" => self.embedded_image(drawing, layer, paint),
            _ => {
                self.lose(layer, format!("its {} fill is left out", in_words(kind)));
                return String::new();
            }
        };
        drawing.clipped(&content, &region.path(""))
    }

    fn embedded_image(&mut self, drawing: &mut Drawing, layer: &Layer<'a>, paint: Value<'a>) -> String {
        let Some(image) = self.image(layer, paint) else { return String::new() };
        self.note_filters(layer, paint);
        let turn = Affine2::from_angle(paint.get("rotation").number().unwrap_or(0.0).to_radians());
        let ratios = layer.size / turn.transform_vector2(image.size).abs().max(Vec2::ONE);
        let centred = |scale: f32| {
            Affine2::from_translation(layer.size / 2.0)
                * turn
                * Affine2::from_scale(Vec2::splat(scale))
                * Affine2::from_translation(-image.size / 2.0)
        };
        let mode = paint.get("imageScaleMode").text();
        let place = match mode {
            "FILL" => centred(ratios.max_element()),
            "FIT" => centred(ratios.min_element()),
            "TILE" => {
                turn * Affine2::from_scale(Vec2::splat(
                    paint.get("scale").number().unwrap_or(1.0) * layer.scale,
                ))
            }
            _ => {
                Affine2::from_scale(layer.size)
                    * matrix(paint.get("transform")).inverse()
                    * Affine2::from_scale(image.size.recip())
            }
        };
        let media = if image.extension == "jpg" { "jpeg" } else { image.extension };
        let size = format!(r#" width="{}" height="{}""#, image.size.x, image.size.y);
        let picture =
            format!(r#"<image{size} href="data:image/{media};base64,{}"/>"#, STANDARD.encode(&image.bytes));
        let (place, opacity) =
            (spelled(if place.is_finite() { place } else { Affine2::IDENTITY }), short(opacity_of(paint)));
        if mode == "TILE" {
            let pattern = drawing.define(
                "pattern",
                &format!(r#"{size} patternUnits="userSpaceOnUse" patternTransform="{place}""#),
                &picture,
            );
            return format!(r#"<rect {EVERYWHERE} fill="{pattern}" opacity="{opacity}"/>"#);
        }
        format!(r#"<g transform="{place}" opacity="{opacity}">{picture}</g>"#)
    }

    /// Puts a layer's drop shadows behind what it has drawn, and its inner ones over that.
    fn with_shadows(
        &mut self,
        drawing: &mut Drawing,
        layer: &Layer<'a>,
        content: String,
        is_shadow_only: bool,
    ) -> String {
        let [outer, inner] = ["DROP_SHADOW", "INNER_SHADOW"].map(|kind| effects_of(layer, kind));
        let [least, most] = drawing.bounds;
        if (outer.is_empty() && inner.is_empty()) || least.x > most.x {
            return content;
        }
        let mut filter = String::new();
        let mut margin = 0.0_f32;
        let mut merged = [String::new(), String::new()];
        let shadows =
            outer.iter().map(|effect| (effect, false)).chain(inner.iter().map(|effect| (effect, true)));
        for (index, (&effect, is_inner)) in shadows.enumerate() {
            let length =
                |field| (effect.get(field).number().unwrap_or(0.0) * layer.scale).clamp(-1000.0, 1000.0);
            let shift = (Vec2::from(effect.get("offset").numbers().unwrap_or_default()) * layer.scale)
                .clamp_length_max(1000.0);
            let (deviation, spread) = (length("radius").max(0.0) / 2.0, length("spread"));
            let reach = 3.0 * deviation + spread.max(0.0);
            margin = margin.max(reach + shift.abs().max_element());
            if !is_inner {
                drawing.bounds = [
                    drawing.bounds[0].min(least + shift - reach),
                    drawing.bounds[1].max(most + shift + reach),
                ];
            }
            _ = write!(
                filter,
                r#"<feOffset in="SourceAlpha" dx="{}" dy="{}"/>"#,
                short(shift.x),
                short(shift.y)
            );
            if spread != 0.0 {
                let operator = if (spread > 0.0) == is_inner { "erode" } else { "dilate" };
                _ = write!(
                    filter,
                    r#"<feMorphology operator="{operator}" radius="{}"/>"#,
                    short(spread.abs())
                );
            }
            _ = write!(filter, r#"<feGaussianBlur stdDeviation="{}" result="cast"/>"#, short(deviation));
            if is_inner {
                filter += r#"<feComposite in="SourceAlpha" in2="cast" operator="out" result="cast"/>"#;
            } else if effect.get("showShadowBehindNode").switch() == Some(false) {
                filter += r#"<feComposite in="cast" in2="SourceAlpha" operator="out" result="cast"/>"#;
            }
            let color = colored("flood-color", "flood-opacity", self.color(layer, effect));
            _ = write!(
                filter,
                r#"<feFlood{color}/><feComposite in2="cast" operator="in" result="s{index}"/>"#
            );
            _ = write!(merged[usize::from(is_inner)], r#"<feMergeNode in="s{index}"/>"#);
        }
        let [behind, over] = merged;
        let rest = if is_shadow_only {
            String::new()
        } else {
            format!(r#"<feMergeNode in="SourceGraphic"/>{over}"#)
        };
        _ = write!(filter, "<feMerge>{behind}{rest}</feMerge>");
        let [x, y, width, height] = [
            least.x - margin,
            least.y - margin,
            most.x - least.x + 2.0 * margin,
            most.y - least.y + 2.0 * margin,
        ]
        .map(short);
        let region = format!(
            r#" filterUnits="userSpaceOnUse" color-interpolation-filters="sRGB" x="{x}" y="{y}" width="{width}" height="{height}""#
        );
        format!(r#"<g filter="{}">{content}</g>"#, drawing.define("filter", &region, &filter))
    }
}

/// An angular gradient as slices around the origin, clockwise from the right.
fn wedges(stops: &[(f32, Color)]) -> String {
    let channels = |color: Color| color.0.map(|channel| f32::from(channel) / 255.0);
    // The last colour runs on into the first.
    let [first, last] = [stops[0], stops[stops.len() - 1]];
    let around =
        [(last.0 - 1.0, last.1)].into_iter().chain(stops.iter().copied()).chain([(first.0 + 1.0, first.1)]);
    let ramp = Ramp::new(around.map(|(at, color)| (at, channels(color))));
    let wedge = |index: usize| {
        let [from, to] =
            [index, index + 1].map(|edge| Vec2::from_angle(TAU * edge as f32 / WEDGES as f32) * 50.0);
        let color = crate::design::color(ramp.at((index as f32 + 0.5) / WEDGES as f32));
        let [a, b, c, d] = [from.x, from.y, to.x, to.y].map(short);
        format!(r#"<path d="M0 0L{a} {b}L{c} {d}Z"{}/>"#, colored("fill", "fill-opacity", color))
    };
    (0..WEDGES).map(wedge).collect()
}
