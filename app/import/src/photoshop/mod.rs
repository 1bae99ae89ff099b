//! Turns a Photoshop document into a project with one screen. docs/designing/photoshop.md says what becomes of each thing.
//!
//! `file` reads the layers, `compose` makes an item of each, and `correction` holds those to the stored composite.

mod blend;
mod channels;
mod compose;
mod correction;
mod descriptor;
mod effects;
mod file;
mod item;
mod masks;
mod paint;
mod raster;
mod reader;
mod text;
mod text_effects;

use std::fmt::Display;

use glam::Vec2;
use quoin_formats::{
    Channels, Color, FileError, Picture,
    internal::{NameKind, check_not_lfs_pointer, check_sides, limits, with_profile},
};
use quoin_text::internal::Shaper;
use serde_json::{Value, json};

use self::{
    compose::{Backdrop, is_adjustment},
    correction::Held,
    file::{File, Layer, Mode},
    item::{Content, Item},
    raster::{Raster, Rgba, packed},
    reader::Damage,
};
use crate::{
    Imported, Importer, Input, ProjectBuilder,
    design::{Fonts, Node, fraction, offset},
    names::{file_name, snake_case},
};

pub struct Photoshop;

impl Importer for Photoshop {
    fn title(&self) -> &'static str {
        "a Photoshop document"
    }

    fn accepts(&self) -> &'static str {
        "a .psd or .psb file"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["psd", "psb"]
    }

    fn import(&self, input: Input<'_>) -> Result<Imported, FileError> {
        let size = input.path.metadata().map_err(|error| input.error(error))?.len();
        if size > limits::UNPACKED_BYTES {
            return Err(input.error(format!("has {size} bytes; the limit is {}", limits::UNPACKED_BYTES)));
        }
        let bytes = std::fs::read(input.path).map_err(|error| input.error(error))?;
        check_not_lfs_pointer(&input.path.display().to_string(), &bytes)?;
        let file = File::read(&bytes).map_err(|damage| located(input, damage))?;
        Converter::new(input, &file).convert()
    }
}

fn located(input: Input<'_>, Damage { at, cause }: Damage) -> FileError {
    if at == 0 { input.error(cause) } else { input.error(cause).at(format!("byte {at}")) }
}

fn has_adjustment(layers: &[Layer<'_>]) -> bool {
    layers.iter().any(|layer| {
        !layer.is_hidden && (is_adjustment(layer) || layer.children.as_deref().is_some_and(has_adjustment))
    })
}

/// What the import has gathered so far.
struct Converter<'a> {
    input: Input<'a>,
    file: &'a File<'a>,
    project: ProjectBuilder,
    fonts: Fonts<'a>,
    shaper: Shaper,
    /// The screen's name, which its folder of pictures has too.
    name: String,
    /// Whether elements may blend. Under an adjustment they may not, since their pictures take its colours.
    keeps_blends: bool,
    /// Whether the layers at hand go into one picture, so that nothing of them needs listing.
    is_flattening: bool,
    /// How many adjustment layers have reached what is behind them.
    adjustments: usize,
    /// Layers that have been gone through, and pixels that have been made.
    done: usize,
    pixels: usize,
}

impl<'a> Converter<'a> {
    fn new(input: Input<'a>, file: &'a File<'a>) -> Self {
        Self {
            input,
            file,
            project: ProjectBuilder::new(input.path),
            fonts: Fonts::new(input),
            shaper: Shaper::default(),
            name: file_name(&snake_case(&input.path.file_stem().unwrap_or_default().to_string_lossy())),
            keeps_blends: !has_adjustment(&file.layers),
            is_flattening: false,
            adjustments: 0,
            done: 0,
            pixels: 0,
        }
    }

    fn convert(mut self) -> Result<Imported, FileError> {
        let file = self.file;
        self.input.step(0, 1)?;
        let stored = file.composite().map_err(|damage| located(self.input, damage))?;
        let items = if file.layers.is_empty() {
            let mut node = Node::new("background");
            node.set("name", "Background");
            vec![Item::new(node, without_white(stored).trimmed())]
        } else {
            let mut backdrop =
                Backdrop { picture: Raster::blank(stored.area), takes_blends: self.keeps_blends };
            let mut items = self.items(&file.layers, &mut backdrop)?;
            let held =
                file.has_real_composite.then(|| correction::correct(&mut items, &backdrop.picture, &stored));
            let cause = match held {
                Some(Held::Differing(share)) if share > 0.01 => {
                    Some(format!("{:.0}% of its pixels differ from the picture that it stores of itself", 100.0 * share))
                }
                Some(Held::Differing(_)) => None,
                _ if self.keeps_blends => None,
                _ => Some("stores no picture of itself, so its adjustment layers are left out; save it with Maximize Compatibility".into()),
            };
            cause.into_iter().for_each(|cause| self.project.warn(self.input.error(cause)));
            items
        };

        let mut root = Node::new("root");
        self.done = file.layer_count;
        root.children =
            items.into_iter().map(|item| self.element(item, Vec2::ZERO)).collect::<Result<_, _>>()?;
        self.project.put(format!("screens/{}.json", self.name), root.to_json().to_string());
        self.project.identify(NameKind::Screen, &self.name, "document");
        self.project.manifest["reference_size"] = json!(file.header.canvas.size());
        self.fonts.finish(&mut self.project)?;
        self.project.finish()
    }

    /// A layer's id stays with it from one version of the file to the next. Without one, its name has to serve.
    fn node(&mut self, layer: &Layer<'_>) -> Node {
        let id =
            layer.id.map_or_else(|| format!("layer_{}", snake_case(&layer.name)), |id| format!("layer_{id}"));
        let mut node = Node::new(self.project.unused_name("ids", &id));
        node.set("name", layer.name.as_str());
        node
    }

    /// `origin` is its parent's corner in the document.
    fn element(&mut self, item: Item, origin: Vec2) -> Result<Node, FileError> {
        self.done += 1;
        self.input.step(self.done, 2 * self.file.layer_count)?;
        let Item { mut node, content, picture, area, opacity, blend, is_hidden, mask, .. } = item;
        let corner = if area.count() == 0 { origin } else { Vec2::from(area.least.map(|edge| edge as f32)) };
        if let Content::Text = content {
            for (path, origin) in ["layout.x", "layout.y"].into_iter().zip(origin.to_array()) {
                let own = node.fields.remove(path).and_then(|own| own.as_f64()).unwrap_or_default();
                node.set_unless_zero(path, offset(own as f32 - origin));
            }
        } else {
            node.place((corner - origin).into(), area.size().map(|side| side as f32));
        }
        match (content, picture.pixels.first()) {
            (Content::Group(items), _) => {
                node.children =
                    items.into_iter().map(|item| self.element(item, corner)).collect::<Result<_, _>>()?;
            }
            (Content::Picture, Some(first)) if picture.pixels.iter().all(|pixel| pixel == first) => {
                node.set("fill", self.spelled(raster::unpacked(*first)));
            }
            (Content::Picture, Some(_)) => {
                let path = self.store(&node, "", self.in_srgb(&picture)?);
                node.set("kind", "image");
                node.set("image", path);
            }
            _ => {}
        }
        if let Some(mask) = mask.filter(|_| area.count() > 0) {
            let path = self.store(
                &node,
                " mask",
                as_picture(&Raster::of(area, |point| Rgba::ONE.with_w(mask.at(point)))),
            );
            node.set("mask", path);
        }
        if opacity < 1.0 {
            node.set("opacity", fraction(opacity));
        }
        node.fields.extend(blend.map(|blend| ("blend".into(), blend.into())));
        node.fields.extend(is_hidden.then(|| ("visibility".into(), "collapsed".into())));
        Ok(node)
    }

    fn in_srgb(&self, raster: &Raster) -> Result<Picture, FileError> {
        let file = self.input.path.display().to_string();
        check_sides(&file, raster.area.size().map(|side| side as u32), limits::IMAGE_SIDE)?;
        // Floats have been encoded as sRGB already, and their profile is for linear light.
        let profile = self.file.profile.filter(|_| self.file.header.depth != 32);
        let mut picture = as_picture(raster);
        if self.file.header.mode != Mode::Grey {
            return with_profile(&file, picture, profile);
        }
        // A profile for greys takes a picture of one channel.
        let mut greys = Picture::blank([256, 1], Channels::One);
        greys.pixels_mut().iter_mut().zip(0..=255).for_each(|(pixel, grey)| *pixel = grey);
        let greys = with_profile(&file, greys, profile)?;
        let step = greys.pixels().len() / 256;
        for channel in picture.pixels_mut().chunks_mut(4).flat_map(|pixel| &mut pixel[..3]) {
            *channel = greys.pixels()[step * usize::from(*channel)];
        }
        Ok(picture)
    }

    /// A colour of the document's, as a file spells it.
    fn spelled(&self, color: Rgba) -> Value {
        let dot = Raster::of(raster::Area::new([0, 0], [1, 1]), |_| color);
        // A profile that cannot be used is reported with the first picture.
        let converted = self.in_srgb(&dot).ok().and_then(|picture| picture.pixels().first_chunk().copied());
        Color(converted.unwrap_or(packed(color))).to_string().into()
    }

    /// Writes a picture of a node's, and returns its path.
    fn store(&mut self, node: &Node, suffix: &str, picture: Picture) -> String {
        let folder = format!("images/{}", self.name);
        let name = node.fields.get("name").and_then(Value::as_str).unwrap_or_default();
        let path = format!(
            "{folder}/{}.png",
            self.project.unused_name(&folder, &snake_case(&format!("{name}{suffix}")))
        );
        self.project.put(path.clone(), picture.to_png());
        self.project.identify(NameKind::Image, &path, format!("{}{suffix}", node.id));
        path
    }

    /// Lists something that could not be kept as it is.
    fn lose(&mut self, layer: &Layer<'_>, cause: impl Display) {
        if !self.is_flattening {
            self.project.warn(self.input.error(cause).at(format!("layer {:?}", layer.name)));
        }
    }

    fn damaged(&self, layer: &Layer<'_>, Damage { at, cause }: Damage) -> FileError {
        self.input.error(cause).at(format!("layer {:?}, byte {at}", layer.name))
    }
}

fn as_picture(raster: &Raster) -> Picture {
    let mut picture = Picture::blank(raster.area.size().map(|side| side as u32), Channels::Four);
    picture.pixels_mut().copy_from_slice(raster.pixels.as_flattened());
    picture
}

/// A composite with its own colours, in place of those that it has over white.
fn without_white(mut composite: Raster) -> Raster {
    composite.change(composite.area, |_, own| {
        raster::unpremultiplied((own.truncate() - (1.0 - own.w)).extend(own.w))
    });
    composite
}
