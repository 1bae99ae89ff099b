//! Works through the layers from the back, and makes of each an item that Quoin can draw.
//!
//! It keeps a picture of all that lies behind. A blend that Quoin lacks is flattened against that, so the layer looks right
//! where it is.

use quoin_formats::FileError;

use super::{
    Converter,
    blend::Blend,
    descriptor::number,
    effects::{self, Effect},
    file::Layer,
    item::{Content, Doubt, Item, flatten, has_blend},
    paint::{self, Paint},
    raster::{Area, Raster, faded, over, premultiplied},
};
use crate::design::Node;

/// Pixels in all the pictures that are made of one file's layers.
const MOST_PIXELS: usize = 1 << 29;
const ADJUSTMENTS: [&[u8; 4]; 17] = [
    b"brit", b"levl", b"curv", b"expA", b"vibA", b"hue ", b"hue2", b"blnc", b"blwh", b"phfl", b"mixr",
    b"clrL", b"nvrt", b"post", b"thrs", b"grdm", b"selc",
];

pub fn is_adjustment(layer: &Layer<'_>) -> bool {
    ADJUSTMENTS.iter().any(|key| layer.block(key).is_some())
}

/// The block with the paint of a fill layer or a shape, and the bytes before its settings.
fn fill_of(layer: &Layer<'_>) -> Option<(&'static [u8; 4], usize)> {
    [(b"SoCo", 0), (b"GdFl", 0), (b"PtFl", 0), (b"vscg", 4)]
        .into_iter()
        .find(|(key, _)| layer.block(key).is_some())
}

/// Whether a layer's pixels have to be made from its paint. Those that a shape stores are cut to a hard outline.
fn is_generated(layer: &Layer<'_>) -> bool {
    let outline = layer.softness[1];
    fill_of(layer).is_some() && (layer.area.count() == 0 || outline.density < 1.0 || outline.feather > 0.0)
}

/// Whether an element with the twin of a blend mode would look as the layer does.
fn twin_serves(blend: &Blend, picture: &Raster, opacity: f32, backdrop: &Raster) -> bool {
    let (mut inked, mut wrong) = (0, 0);
    for point in picture.area.intersection(backdrop.area).points() {
        let (own, back) = (faded(picture.at(point), opacity), backdrop.at(point));
        let wanted = premultiplied(over(blend.flattened(own, back), back));
        inked += usize::from(own.w > 0.0);
        wrong += usize::from(!blend.by_twin(own, back).extend(back.w).abs_diff_eq(wanted, 0.02));
    }
    50 * wrong <= inked
}

/// Whether nearly all of a picture is either opaque or not there.
fn has_hard_edges(picture: &Raster) -> bool {
    let count =
        |is_counted: fn(u8) -> bool| picture.pixels.iter().filter(|pixel| is_counted(pixel[3])).count();
    10 * count(|alpha| (1..250).contains(&alpha)) <= count(|alpha| alpha > 0)
}

/// What the layers of a group are drawn over.
pub struct Backdrop {
    pub picture: Raster,
    /// Whether an element can blend with it, as it cannot across a group that fades.
    pub takes_blends: bool,
}

impl Converter<'_> {
    pub(super) fn items(
        &mut self,
        layers: &[Layer<'_>],
        backdrop: &mut Backdrop,
    ) -> Result<Vec<Item>, FileError> {
        let mut items = Vec::<Item>::new();
        for run in layers.chunk_by(|_, next| next.is_clipped) {
            self.done += run.len();
            self.input.step(self.done, 2 * self.file.layer_count)?;
            let (adjustments, others): (Vec<_>, Vec<_>) = run.iter().partition(|layer| is_adjustment(layer));
            let first = if is_adjustment(&run[0]) { 0 } else { items.len() };
            if let [base, clipped @ ..] = &others[..] {
                let before = self.adjustments;
                let new = self.clipping_group(base, clipped, backdrop)?;
                // An adjustment in a group that passes through reaches the layers behind that too.
                if self.adjustments > before {
                    items.iter_mut().for_each(|item| item.doubt_all(Doubt::Adjusted));
                }
                items.extend(new);
            }
            for layer in adjustments.into_iter().filter(|layer| !layer.is_hidden && !run[0].is_hidden) {
                self.lose(
                    layer,
                    "an adjustment layer is flattened into the pictures under it, and leaves text as it is",
                );
                items[first..].iter_mut().for_each(|item| item.doubt_all(Doubt::Adjusted));
                self.adjustments += usize::from(is_adjustment(&run[0]));
            }
        }
        Ok(items)
    }

    /// The items of a layer and of those that are clipped to it.
    fn clipping_group(
        &mut self,
        base: &Layer<'_>,
        clipped: &[&Layer<'_>],
        backdrop: &mut Backdrop,
    ) -> Result<Vec<Item>, FileError> {
        let effects = self.effects(base)?;
        let blend = Blend::of_layer(base.blend);
        let is_cut = clipped.iter().any(|layer| !layer.is_hidden);
        let has_inner_effects = effects.iter().any(|effect| !effect.kind.is_behind());
        let mut items = Vec::new();
        let (shape, is_apart) = if let Some(children) = &base.children
            && !has_inner_effects
            && (blend.is_normal()
                || (!is_cut && effects.is_empty() && backdrop.takes_blends && blend.twin().is_some()))
        {
            (self.group(base, children, &effects, backdrop, &mut items)?, true)
        } else {
            let mut content = self.content(base)?;
            let is_plain = blend.is_normal() && base.opacity * base.fill == 1.0 && !has_inner_effects;
            let is_apart = clipped.is_empty() || (is_plain && has_hard_edges(&content));
            let shape = if is_apart && !clipped.is_empty() { content.clone() } else { Raster::default() };
            let mut doubt = Doubt::None;
            for layer in clipped.iter().filter(|layer| !is_apart && !layer.is_hidden) {
                self.lose(layer, format!("it is flattened into {:?}, which it is clipped to", base.name));
                let mut opaque = Backdrop { picture: content.clone(), takes_blends: false };
                opaque.picture.pixels.iter_mut().for_each(|pixel| pixel[3] = 255);
                let (own, effects) = (self.content(layer)?, self.effects(layer)?);
                let item = self.picture(layer, own, &effects, None, &mut opaque)?;
                content.change(item.area, |point, own| opaque.picture.at(point).with_w(own.w));
                doubt = if item.doubt > doubt { item.doubt } else { doubt };
            }
            let mut item = self.leaf(base, content, &effects, is_cut && !is_apart, backdrop)?;
            item.doubt_all(doubt);
            items.push(item);
            (shape, is_apart)
        };
        for layer in clipped.iter().filter(|_| is_apart) {
            let (content, effects) = (self.content(layer)?, self.effects(layer)?);
            let is_whole =
                content.area.points().all(|point| content.at(point).w == 0.0 || shape.at(point).w > 0.98);
            let mut hidden = Backdrop { picture: Raster::default(), takes_blends: false };
            let backdrop = if base.is_hidden { &mut hidden } else { &mut *backdrop };
            let mut item = match is_whole && effects.is_empty() {
                true => self.leaf(layer, content, &effects, false, backdrop)?,
                false => self.picture(layer, content, &effects, Some(&shape), backdrop)?,
            };
            item.is_hidden |= base.is_hidden;
            if base.children.is_some() {
                item.doubt_all(Doubt::Drawn);
            }
            items.push(item);
        }
        Ok(items)
    }

    fn effects(&self, layer: &Layer<'_>) -> Result<Vec<Effect>, FileError> {
        effects::of(layer, self.file.light).map_err(|damage| self.damaged(layer, damage))
    }

    /// Counts pixels that are about to be made.
    fn spend(&mut self, area: Area) -> Result<(), FileError> {
        self.pixels = self.pixels.saturating_add(area.count());
        if self.pixels > MOST_PIXELS {
            return Err(self
                .input
                .error(format!("its layers come to more than {MOST_PIXELS} pixels, which is the limit")));
        }
        Ok(())
    }

    /// A layer's own pixels under its masks. A group's are its layers, flattened.
    fn content(&mut self, layer: &Layer<'_>) -> Result<Raster, FileError> {
        let header = self.file.header;
        let mut pixels = layer.pixels(header).map_err(|damage| self.damaged(layer, damage))?;
        let is_cut = fill_of(layer).is_some() && !is_generated(layer);
        if let Some(children) = &layer.children {
            self.lose(
                layer,
                "the group is flattened into one picture, for its blend mode, effects or clipping",
            );
            let area = self.extent(children)?;
            self.spend(area)?;
            let mut inner = Backdrop { picture: Raster::blank(area), takes_blends: false };
            let warnings = std::mem::replace(&mut self.is_flattening, true);
            self.items(children, &mut inner)?;
            self.is_flattening = warnings;
            pixels = inner.picture;
        } else if let Some((key, skipped)) = fill_of(layer).filter(|_| !is_cut) {
            self.spend(header.canvas)?;
            let settings = layer
                .settings(key, skipped)
                .map_err(|damage| self.damaged(layer, damage))?
                .unwrap_or_default();
            let paint = Paint::read(&settings, header.canvas).unwrap_or(Paint::UNKNOWN);
            pixels = Raster::of(header.canvas, |point| paint.at(point));
        }
        if let Some(mask) =
            layer.coverage(header, pixels.area, !is_cut).map_err(|damage| self.damaged(layer, damage))?
        {
            pixels.change(pixels.area, |point, own| faded(own, mask.at(point)));
        }
        Ok(pixels.trimmed())
    }

    /// The part of the canvas that some layers may draw in.
    fn extent(&self, layers: &[Layer<'_>]) -> Result<Area, FileError> {
        let canvas = self.file.header.canvas;
        let mut area = Area::default();
        for layer in layers {
            let own = match &layer.children {
                Some(children) => self.extent(children)?,
                None if is_generated(layer) => canvas,
                None => layer.area,
            };
            area = area.union(own.grown(effects::reach(&self.effects(layer)?)));
        }
        Ok(area.intersection(canvas))
    }

    /// A text if the layer can stay one, or else a picture.
    fn leaf(
        &mut self,
        layer: &Layer<'_>,
        content: Raster,
        effects: &[Effect],
        has_others: bool,
        backdrop: &mut Backdrop,
    ) -> Result<Item, FileError> {
        let mut item = self.picture(layer, content, effects, None, backdrop)?;
        if layer.block(b"TySh").is_none() || self.is_flattening {
            return Ok(item);
        }
        let blend = Blend::of_layer(layer.blend);
        let obstacle = match () {
            () if has_others => Some("other layers are clipped to it"),
            () if layer.mask.is_some_and(|mask| mask.area.count() > 0) || layer.vector_mask().is_some() => {
                Some("it has a mask")
            }
            () => self.text(&mut item, layer, effects)?.err(),
        };
        if let Some(obstacle) = obstacle {
            self.lose(layer, format!("its text is a picture, since {obstacle}"));
        } else if !blend.is_normal() && item.blend.is_none() {
            item.blend = blend.twin().filter(|_| backdrop.takes_blends);
        }
        Ok(item)
    }

    /// `shape` is what the layer is clipped to.
    fn picture(
        &mut self,
        layer: &Layer<'_>,
        content: Raster,
        effects: &[Effect],
        shape: Option<&Raster>,
        backdrop: &mut Backdrop,
    ) -> Result<Item, FileError> {
        self.spend(content.area.grown(effects::reach(effects)))?;
        let mut blend = Blend::of_layer(layer.blend);
        let is_flattened = !blend.is_normal();
        let mut item = Item {
            opacity: layer.opacity,
            is_hidden: layer.is_hidden,
            ..Item::new(self.node(layer), Raster::default())
        };
        let mut picture = if effects.is_empty() {
            item.opacity *= layer.fill;
            content
        } else {
            item.doubt = Doubt::Drawn;
            effects::draw(
                &content,
                layer.fill,
                std::mem::replace(&mut blend, Blend::normal()),
                effects,
                &backdrop.picture,
            )
        };
        if let Some(shape) = shape {
            picture.change(picture.area, |point, own| faded(own, shape.at(point).w));
        }
        item.blend = blend.twin().filter(|_| {
            backdrop.takes_blends && twin_serves(blend, &picture, item.opacity, &backdrop.picture)
        });
        if item.blend.is_none() && !blend.is_normal() {
            picture.change(picture.area, |point, own| blend.flattened(own, backdrop.picture.at(point)));
            blend = Blend::normal();
        }
        if is_flattened && item.blend.is_none() {
            item.doubt = Doubt::Drawn;
            if layer.block(b"TySh").is_none() || Blend::of_layer(layer.blend).twin().is_none() {
                self.lose(layer, format!("its blend mode {} is flattened into its picture, so it suits only what is behind it now", Blend::of_layer(layer.blend).2));
            }
        }
        let is_plain_fill =
            layer.block(b"SoCo").is_some() && layer.vector_mask().is_none() && self.file.header.depth != 32;
        if is_generated(layer) && !is_plain_fill {
            item.doubt = Doubt::Drawn;
        }
        let is_pattern = layer.block(b"PtFl").is_some() && is_generated(layer);
        if layer.has_blend_ranges
            || layer.byte(b"knko").is_some_and(|knockout| knockout > 0)
            || layer.block(b"brst").is_some_and(|channels| !channels.rest().is_empty())
            || is_pattern
        {
            self.lose(layer, "its pattern or its advanced blending is taken from the stored composite, where the layer shows");
            item.doubt = Doubt::Drawn;
        }
        item.draw_on(&mut backdrop.picture, blend, &picture);
        item.picture = picture.trimmed();
        item.area = item.picture.area;
        Ok(item)
    }

    /// Adds a group's item, after one for any shadow of it. Returns the group as a picture, if anything needs that.
    fn group(
        &mut self,
        layer: &Layer<'_>,
        children: &[Layer<'_>],
        effects: &[Effect],
        backdrop: &mut Backdrop,
        items: &mut Vec<Item>,
    ) -> Result<Raster, FileError> {
        let mut item = Item {
            opacity: layer.opacity * layer.fill,
            is_hidden: layer.is_hidden,
            ..Item::new(self.node(layer), Raster::default())
        };
        let artboard = layer.settings(b"artb", 0).map_err(|damage| self.damaged(layer, damage))?;
        let mut area = self.extent(children)?;
        let mut background = glam::Vec4::ZERO;
        if let Some(artboard) = &artboard {
            let [left, top, right, bottom] = ["Left", "Top", "Rght", "Btom"]
                .map(|edge| number(&artboard["artboardRect"][edge], 0.0) as i32);
            area = Area::new([left, top], [right, bottom]).intersection(self.file.header.canvas);
            background = match number(&artboard["artboardBackgroundType"], 1.0) as i32 {
                1 => glam::Vec4::ONE,
                2 => glam::Vec4::W,
                4 => paint::color(&artboard["Clr"]).extend(1.0),
                _ => glam::Vec4::ZERO,
            };
            item.node.set("clip", true);
            item.node.fields.extend((background.w > 0.0).then(|| ("fill".into(), self.spelled(background))));
        }
        item.mask =
            layer.coverage(self.file.header, area, true).map_err(|damage| self.damaged(layer, damage))?;
        item.mask.take_if(|mask| mask.values.iter().all(|value| *value > 0.998));

        // Its layers blend with what is behind it if it passes through, and else only with one another.
        let passes_through = layer.blend == *b"pass" && artboard.is_none();
        let is_faded = item.opacity < 1.0 || item.mask.is_some();
        let picture =
            if passes_through { backdrop.picture.cropped(area) } else { Raster::of(area, |_| background) };
        let takes_blends = self.keeps_blends && (!passes_through || (backdrop.takes_blends && !is_faded));
        let adjustments = self.adjustments;
        let mut inner = Backdrop { picture, takes_blends };
        let mut inside = self.items(children, &mut inner)?;
        if passes_through && is_faded {
            inside.iter_mut().for_each(|item| item.doubt_all(Doubt::Drawn));
        }
        if !passes_through || layer.is_hidden {
            self.adjustments = adjustments;
        }
        item.area = if artboard.is_some() || item.mask.is_some() {
            area
        } else {
            inside.iter().fold(Area::default(), |all, item| all.union(item.area))
        };

        let mut own = if passes_through { flatten(&inside, area) } else { inner.picture.clone() };
        if let Some(mask) = &item.mask {
            own.change(area, |point, own| faded(own, mask.at(point)));
        }
        if !effects.is_empty() {
            let mut shadow = Item {
                opacity: layer.opacity,
                is_hidden: layer.is_hidden,
                ..Item::new(Node::new(format!("{}_effects", item.node.id)), Raster::default())
            };
            self.spend(area.grown(effects::reach(effects)))?;
            shadow.picture = effects::draw(&own, 0.0, Blend::normal(), effects, &backdrop.picture).trimmed();
            shadow.area = shadow.picture.area;
            shadow.node.set("name", format!("{} effects", layer.name));
            shadow.draw_on(&mut backdrop.picture, Blend::normal(), &shadow.picture);
            items.push(shadow);
        }
        let blend = Blend::of_layer(layer.blend);
        item.blend = blend.twin();
        if passes_through && !is_faded && effects.is_empty() && !item.is_hidden {
            backdrop.picture.change(area, |point, _| inner.picture.at(point));
        } else {
            item.draw_on(&mut backdrop.picture, blend, &own);
        }
        let has_blends = inside.iter().any(has_blend);
        if (!passes_through && has_blends)
            || ((is_faded || item.blend.is_some())
                && (inside.len() > 1 || inside.iter().any(|item| matches!(item.content, Content::Group(_)))))
        {
            item.node.set("group", true);
        }
        item.content = Content::Group(inside);
        items.push(item);
        Ok(own)
    }
}
