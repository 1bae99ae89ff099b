//! Paints: colours, gradients and images.

use glam::{Affine2, FloatExt, Vec2};
use quoin_formats::{
    Bytes, Color, Picture,
    internal::{NameKind, limits},
};
use serde_json::{Value as Json, json};

use super::{
    Converter,
    kiwi::Value,
    layer::{Layer, matrix},
};
use crate::{
    design::{Fields, fraction, nested, pixels},
    names::snake_case,
};

/// An image of the file that can be decoded.
#[derive(Clone)]
pub struct Image {
    pub bytes: Bytes,
    pub extension: &'static str,
    pub size: Vec2,
    hash: String,
}

pub fn is_solid(paint: Value<'_>) -> bool {
    paint.get("type").text() == "SOLID"
}

pub fn opacity_of(paint: Value<'_>) -> f32 {
    paint.get("opacity").number().unwrap_or(1.0).clamp(0.0, 1.0)
}

fn faded(Color([red, green, blue, alpha]): Color, opacity: f32) -> Color {
    Color([red, green, blue, (f32::from(alpha) * opacity).round() as u8])
}

/// Figma mixes colours apart from their alpha, and we weigh them by it. Stops between make up the difference.
fn with_straight_mixes(stops: &[(f32, Color)]) -> Vec<(f32, Color)> {
    let mut all = vec![stops[0]];
    for &[(start, Color(from)), (end, Color(to))] in stops.array_windows() {
        let differs = from[3] != to[3] && from[..3] != to[..3];
        for share in [0.25, 0.5, 0.75].into_iter().filter(|_| differs) {
            let mixed = |channel: usize| {
                FloatExt::lerp(f32::from(from[channel]), to[channel].into(), share).round() as u8
            };
            all.push((FloatExt::lerp(start, end, share), Color(std::array::from_fn(mixed))));
        }
        all.push((end, Color(to)));
    }
    all
}

/// Images end in the start of their hash, so a paste finds one that an import has brought.
pub fn hash_suffix(hash: &str) -> String {
    format!("_{hash:.8}")
}

impl<'a> Converter<'a> {
    /// The colour of a solid paint, an effect or a gradient's stop, in the layer's modes.
    pub(super) fn color(&self, layer: &Layer<'a>, paint: Value<'a>) -> Color {
        let stored = || {
            faded(self.variables.in_srgb(paint.get("color").numbers().unwrap_or_default()), opacity_of(paint))
        };
        self.variables.color(paint.get("colorVar.value"), &layer.modes).unwrap_or_else(stored)
    }

    /// The same, as its token if it has one.
    pub(super) fn spelled_color(&self, layer: &Layer<'a>, paint: Value<'a>) -> Json {
        let alias = paint.get("colorVar.value");
        let token =
            self.variables.color(alias, &layer.modes).and_then(|_| self.variables.token(alias, &layer.modes));
        token.unwrap_or_else(|| self.color(layer, paint).to_string().into())
    }

    /// The same for one of the paints in a field, which a style may give.
    pub(super) fn styled_color(&mut self, layer: &Layer<'a>, field: &str, paint: Value<'a>) -> Json {
        let color = self.spelled_color(layer, paint);
        let style = layer.style(field, self.document).filter(|_| layer.shown(field).len() == 1);
        style.and_then(|style| self.style_token(style, &color)).unwrap_or(color)
    }

    /// The token for a style, which is made when it is first used. There is none for a use that has another value.
    pub(super) fn style_token(&mut self, style: usize, value: &Json) -> Option<Json> {
        let entry = &self.document.entries[style];
        let name = self.style_names.entry(style).or_insert_with(|| {
            let name = self.project.unused_name("tokens", &snake_case(entry.name));
            self.project.manifest["tokens"][&name] = value.clone();
            self.project.identify(NameKind::Token, &name, entry.id);
            name
        });
        (self.project.manifest["tokens"].get(&*name) == Some(value)).then(|| format!("${name}").into())
    }

    /// Where each colour of a gradient lies, in order. There is at least one.
    pub(super) fn stops(&self, layer: &Layer<'a>, paint: Value<'a>) -> Vec<(f32, Color)> {
        let stops =
            paint.get("stopsVar").items().next().map_or(paint.get("stops"), |_| paint.get("stopsVar"));
        let read = |stop: Value<'a>| {
            (
                stop.get("position").number().unwrap_or(0.0).clamp(0.0, 1.0),
                faded(self.color(layer, stop), opacity_of(paint)),
            )
        };
        let mut stops: Vec<_> = stops.items().map(read).collect();
        stops.sort_by(|a, b| a.0.total_cmp(&b.0));
        stops.resize(stops.len().max(1), Default::default());
        stops
    }

    /// A paint as an element's `fill`, if it can be one.
    pub(super) fn fill(&mut self, layer: &Layer<'a>, paint: Value<'a>) -> Option<Json> {
        if is_solid(paint) {
            return Some(self.styled_color(layer, "fillPaints", paint));
        }
        let gradient = self.gradient(layer, paint)?;
        // A slanted gradient's ends depend on its layer's shape, so a token could not serve every layer.
        let style = layer
            .style("fillPaints", self.document)
            .filter(|_| layer.shown("fillPaints").len() == 1 && gradient.get("angle").is_some());
        Some(style.and_then(|style| self.style_token(style, &gradient)).unwrap_or(gradient))
    }

    /// A paint as a gradient, if it is one that Quoin has.
    pub(super) fn gradient(&self, layer: &Layer<'a>, paint: Value<'a>) -> Option<Json> {
        let mut gradient = gradient_geometry(
            paint.get("type").text(),
            matrix(paint.get("transform")),
            layer.size.max(Vec2::ONE),
        )?;
        let stops = with_straight_mixes(&self.stops(layer, paint));
        let last = stops.len() - 1;
        gradient["from"] = stops[0].1.to_string().into();
        gradient["to"] = stops[last].1.to_string().into();
        let between = stops
            .iter()
            .enumerate()
            .filter(|(index, (at, _))| ![(0, 0.0), (last, 1.0)].contains(&(*index, *at)));
        gradient["stops"] =
            between.map(|(_, (at, color))| json!({ "at": fraction(*at), "color": color })).collect();
        Some(gradient)
    }

    /// The picture of an image paint. One that cannot be had is listed.
    pub(super) fn image(&mut self, layer: &Layer<'a>, paint: Value<'a>) -> Option<Image> {
        let hash: String = paint.get("image.hash").bytes().iter().map(|byte| format!("{byte:02x}")).collect();
        if !self.images.contains_key(&hash) {
            let image = self.read_image(&hash, paint);
            self.images.insert(hash.clone(), image);
        }
        self.images[&hash].clone().map_err(|cause| self.lose(layer, cause)).ok()
    }

    fn read_image(&self, hash: &str, paint: Value<'a>) -> Result<Image, String> {
        let in_archive = self.archive.and_then(|archive| archive.read(&format!("images/{hash}")).ok());
        let in_message =
            || self.document.blob(paint.get("image.dataBlob")).map(|bytes| Bytes::new(bytes.to_vec()));
        let in_project = || {
            let suffix = hash_suffix(hash) + ".";
            self.input
                .project?
                .assets
                .iter()
                .find(|(path, _)| !hash.is_empty() && path.contains(&suffix))
                .map(|(_, bytes)| bytes.clone())
        };
        let bytes = in_archive.or_else(in_message).or_else(in_project).ok_or(match self.archive {
            Some(_) => "its image is not in the file",
            None => "Figma did not hand over its image; import the saved .fig file for that",
        })?;
        let signatures: [(&[u8], _); 4] =
            [(b"\x89PNG", "png"), (b"\xff\xd8", "jpg"), (b"GIF8", "gif"), (b"RIFF", "webp")];
        let (_, extension) = signatures
            .into_iter()
            .find(|(start, _)| bytes.starts_with(start))
            .ok_or("its image is no PNG, JPEG, GIF or WebP")?;
        let picture = Picture::decode(&format!("image.{extension}"), &bytes)
            .map_err(|error| format!("its image is left out: {}", error.cause))?;
        Ok(Image {
            bytes,
            extension,
            size: Vec2::from(picture.size().map(|side| side as f32)),
            hash: hash.to_owned(),
        })
    }

    /// Copies an image into the project, once for each density, and returns its path.
    fn image_path(&mut self, image: &Image, name: &str, density: Option<Json>) -> String {
        let identity = format!(
            "{}{}",
            image.hash,
            density.as_ref().map(|density| format!(" at {density}")).unwrap_or_default()
        );
        if let Some(path) = self.files.get(&identity) {
            return path.clone();
        }
        let stem = format!("{:.40}{}", snake_case(name), hash_suffix(&image.hash));
        let path =
            format!("{}/{}.{}", self.folder, self.project.unused_name(&self.folder, &stem), image.extension);
        self.project.put(path.clone(), image.bytes.clone());
        self.project.identify(NameKind::Image, &path, &identity);
        if let Some(density) = density {
            self.project.manifest["images"][&path]["density"] = density;
        }
        self.files.insert(identity, path.clone());
        path
    }

    /// The `image`, `fit` and `tint` that draw an image paint, unless it is turned, or cropped past its edge.
    pub(super) fn image_fields(
        &mut self,
        layer: &Layer<'a>,
        paint: Value<'a>,
        image: &Image,
    ) -> Option<Fields> {
        let mode = paint.get("imageScaleMode").text();
        let crop = if mode == "STRETCH" { matrix(paint.get("transform")) } else { Affine2::IDENTITY };
        let [least, most] =
            [Vec2::ZERO, Vec2::ONE].map(|corner| (crop.transform_point2(corner) * image.size).round());
        let is_straight = crop.matrix2.x_axis.y.abs() + crop.matrix2.y_axis.x.abs() < 1e-4
            && paint.get("rotation").number().unwrap_or(0.0) == 0.0;
        if !is_straight
            || least.min_element() < 0.0
            || most.cmpgt(image.size).any()
            || most.cmple(least).any()
        {
            return None;
        }
        let scale = paint.get("scale").number().unwrap_or(1.0) * layer.scale;
        let density =
            (mode == "TILE" && scale != 1.0).then(|| fraction(scale.recip().clamp(1.0 / 16.0, 16.0)));
        let mut path = self.image_path(image, layer.name(), density);
        if [least, most] != [Vec2::ZERO, image.size] {
            let rect = [least.x, least.y, most.x - least.x, most.y - least.y].map(|length| length as u32);
            let region = format!("crop_{}", rect.map(|length| length.to_string()).join("_"));
            self.project.manifest["images"][&path]["regions"][&region] = json!({ "rect": rect });
            path += &format!("#{region}");
        }
        let mut fields = Fields::from([("image".into(), path.into())]);
        let fit = [("FILL", "cover"), ("FIT", "contain"), ("TILE", "tile")]
            .into_iter()
            .find(|(own, _)| *own == mode);
        fields.extend(fit.map(|(_, fit)| ("fit".into(), fit.into())));
        if opacity_of(paint) < 1.0 {
            fields.insert("tint".into(), faded(Color::WHITE, opacity_of(paint)).to_string().into());
        }
        Some(fields)
    }

    /// How far an effect fades. Figma's radius is what CSS calls a shadow's blur, as ours is.
    pub(super) fn blur(&self, layer: &Layer<'a>, effect: Value<'a>) -> Json {
        pixels((effect.get("radius").number().unwrap_or(0.0) * layer.scale).min(limits::EFFECT))
    }

    /// A drop shadow as ours is spelled, without its spread.
    pub(super) fn shadow(&self, layer: &Layer<'a>, effect: Value<'a>) -> Json {
        let shift = effect.get("offset").numbers::<2>().unwrap_or_default();
        let shift = shift.map(|length| {
            crate::design::offset((length * layer.scale).clamp(-limits::EFFECT, limits::EFFECT))
        });
        let fields = [
            ("color", self.spelled_color(layer, effect)),
            ("blur", self.blur(layer, effect)),
            ("offset", shift.to_vec().into()),
        ];
        nested(&fields.map(|(name, value)| (name.to_owned(), value)).into())
    }
}

/// A gradient's shape and ends. `transform` takes fractions of the layer to a space where it runs from the middle of the
/// left side to the right, or outward from the centre.
fn gradient_geometry(kind: &str, transform: Affine2, size: Vec2) -> Option<Json> {
    let inverse = Some(transform.inverse()).filter(|inverse| inverse.is_finite())?;
    let spelled = |point: Vec2| point.to_array().map(fraction);
    let [left, centre, right] = [0.0, 0.5, 1.0].map(|along| inverse.transform_point2(Vec2::new(along, 0.5)));
    let [across, down] = [inverse.matrix2.x_axis, inverse.matrix2.y_axis];
    match kind {
        "GRADIENT_LINEAR" => {
            let slope = transform.matrix2.row(0);
            let at_centre = transform.transform_point2(Vec2::splat(0.5)).x;
            if (slope.abs().max_element() - 1.0).abs() + slope.abs().min_element() + (at_centre - 0.5).abs()
                < 2e-3
            {
                return Some(json!({ "angle": slope.to_angle().to_degrees().round().rem_euclid(360.0) }));
            }
            // Our lines of one colour are square to the gradient in pixels, and Figma's need not be.
            let slope = slope / size;
            Some(
                json!({ "start": spelled(left), "end": spelled(left + slope / slope.length_squared() / size) }),
            )
        }
        "GRADIENT_RADIAL" if (across.length() - down.length()).abs() + across.dot(down).abs() < 0.02 => {
            let is_usual = centre.abs_diff_eq(Vec2::splat(0.5), 2e-3) && (across.length() - 1.0).abs() < 2e-3;
            Some(if is_usual {
                json!({ "shape": "radial" })
            } else {
                json!({ "shape": "radial", "start": spelled(centre), "end": spelled(right) })
            })
        }
        "GRADIENT_ANGULAR" if inverse.matrix2.determinant() > 0.0 && (size.x - size.y).abs() < 1.0 => {
            Some(json!({ "shape": "conic", "start": spelled(centre), "end": spelled(right) }))
        }
        _ => None,
    }
}
