//! Vectors, masks and whatever else needs a picture: as a shape of Quoin's own where it can be one, or else as an SVG.

use glam::{Affine2, Vec2};
use quoin_formats::internal::NameKind;
use serde_json::json;

use super::{
    Converter,
    boxes::effects_of,
    kiwi::Value,
    layer::Layer,
    paints::is_solid,
    placement::{SIZES, is_upright},
    svg::Drawing,
};
use crate::{
    design::{Node, fraction, offset, pixels, sides},
    names::snake_case,
};

/// A polygon with more corners is easier to handle as a picture.
const MOST_CORNERS: usize = 32;

fn has_shadows(layer: &Layer<'_>) -> bool {
    ["DROP_SHADOW", "INNER_SHADOW"].iter().any(|kind| !effects_of(layer, kind).is_empty())
}

fn is_whole_ellipse(layer: &Layer<'_>) -> bool {
    let [start, end, hole] =
        ["startingAngle", "endingAngle", "innerRadius"].map(|field| layer.get("arcData").get(field).number());
    layer.kind == "ELLIPSE"
        && hole.unwrap_or(0.0) == 0.0
        && end.is_none_or(|end| (end - start.unwrap_or(0.0)).abs() > std::f32::consts::TAU - 0.01)
}

/// How far a drawing reaches past a box of this size, in whole pixels: at the top, right, bottom and left.
fn overhang(drawing: &Drawing, size: Vec2) -> [f32; 4] {
    let [least, most] = drawing.bounds;
    [-least.y, most.x - size.x, most.y - size.y, -least.x]
        .map(|reach| if reach > 0.05 { reach.ceil() } else { 0.0 })
}

impl<'a> Converter<'a> {
    pub(super) fn shape(&mut self, node: &mut Node, layer: &Layer<'a>) {
        let (fills, strokes) = (layer.shown("fillPaints"), layer.strokes());
        let is_plain = fills.len() <= 1
            && !has_shadows(layer)
            && fills.iter().all(|paint| matches!(paint.get("blendMode").text(), "" | "NORMAL"));
        let has_inner_border = matches!(strokes[..], [only] if is_solid(only))
            && layer.stroke_outside() == 0.0
            && layer.get("dashPattern").items().next().is_none();
        let fill = fills.first().filter(|_| is_plain).and_then(|paint| self.fill(layer, *paint));
        if is_whole_ellipse(layer)
            && is_plain
            && (strokes.is_empty() || has_inner_border)
            && fill.is_some() == (fills.len() == 1)
        {
            node.set("kind", "ellipse");
            fill.into_iter().for_each(|fill| node.set("fill", fill));
            for paint in strokes {
                let color = self.styled_color(layer, "strokePaints", paint);
                node.set("border", json!({ "width": pixels(layer.stroke_widths()[0]), "color": color }));
            }
        } else if is_whole_ellipse(layer) && (layer.size.x - layer.size.y).abs() < 0.01 {
            self.box_look(node, layer);
        } else if let Some(fill) =
            fill.filter(|_| strokes.is_empty() && matches!(layer.kind, "STAR" | "REGULAR_POLYGON"))
            && let [region] = &self.fill_regions(layer)[..]
            && let Some(corners) = region.outline.polygon().filter(|corners| corners.len() <= MOST_CORNERS)
        {
            let in_fractions =
                |corner: &Vec2| json!((*corner / layer.size.max(Vec2::splat(0.01))).to_array().map(fraction));
            node.set("kind", "polygon");
            node.set("points", corners.iter().map(in_fractions).collect::<Vec<_>>());
            node.set("fill", fill);
        } else {
            self.picture(node, layer);
        }
    }

    /// A shape in one colour is drawn white and tinted, so that its colour can be a token or an override.
    pub(super) fn picture(&mut self, node: &mut Node, layer: &Layer<'a>) {
        let regions = self.fill_regions(layer);
        let fills = regions.iter().flat_map(|region| &region.paints).map(|paint| ("fillPaints", *paint));
        let paints: Vec<_> =
            fills.chain(layer.strokes().into_iter().map(|paint| ("strokePaints", paint))).collect();
        if regions.is_empty() && layer.kind == "BOOLEAN_OPERATION" && !layer.shown("fillPaints").is_empty() {
            self.lose(layer, "the file has no outline for it, so its fill is left out");
        }
        let Some(&(field, first)) = paints.first() else { return };
        let has_one_color = paints
            .iter()
            .all(|(_, paint)| is_solid(*paint) && self.color(layer, *paint) == self.color(layer, first));
        let mut drawing = Drawing::new();
        drawing.is_white = has_one_color
            && !has_shadows(layer)
            && (paints.len() == 1 || self.color(layer, first).0[3] == 255);

        // Where only its size differs from its component's, a shape shares that one's picture.
        let source = self.document.entries[layer.source].record;
        let mut drawn = layer.with(Value::ABSENT);
        if layer.kind == "VECTOR"
            && layer.strokes().is_empty()
            && !has_shadows(layer)
            && source.get("fillGeometry").items().next().is_some()
        {
            ["size", "fillGeometry"].into_iter().for_each(|field| drawn.set(field, source.get(field)));
            drawn.read_geometry();
        }
        let content = self.draw(&mut drawing, &drawn, Affine2::IDENTITY, false);
        let reach = overhang(&drawing, drawn.size);
        let Some(path) = self.store_drawing(&drawing, &content, &drawn, reach) else { return };

        // A stroke or a shadow reaches past the layer's rectangle, which the element has to keep.
        let mut inner = (reach != [0.0; 4]).then(|| node.cover("Picture", reach));
        let holder = inner.as_mut().unwrap_or(node);
        holder.set("kind", "image");
        holder.set("image", path);
        holder.set("snap", false);
        if drawing.is_white {
            holder.set("tint", self.styled_color(layer, field, first));
            self.blend(layer, first.get("blendMode").text())
                .into_iter()
                .for_each(|blend| holder.set("blend", blend));
        }
        node.children.extend(inner);
    }

    /// The look of a box that no parts can draw.
    pub(super) fn drawn_box(&mut self, node: &mut Node, layer: &Layer<'a>) {
        let mut drawing = Drawing::new();
        let content = self.draw(&mut drawing, layer, Affine2::IDENTITY, false);
        self.put_behind(node, layer, &drawing, &content);
    }

    /// A group draws nothing itself, but it may cast the shadow of all that it holds.
    pub(super) fn group_look(&mut self, node: &mut Node, layer: &Layer<'a>) -> Vec<Node> {
        if !effects_of(layer, "INNER_SHADOW").is_empty() {
            self.lose(layer, "the inner shadow of a group is left out");
        }
        self.shadow_of_contents(node, layer);
        Vec::new()
    }

    /// The drop shadow of a layer that has no fill is that of the layers in it.
    pub(super) fn shadow_of_contents(&mut self, node: &mut Node, layer: &Layer<'a>) {
        if !effects_of(layer, "DROP_SHADOW").is_empty() {
            let mut drawing = Drawing::new();
            drawing.is_shadow_only = true;
            let content = self.draw(&mut drawing, layer, Affine2::IDENTITY, true);
            self.put_behind(node, layer, &drawing, &content);
        }
    }

    fn put_behind(&mut self, node: &mut Node, layer: &Layer<'a>, drawing: &Drawing, content: &str) {
        let reach = overhang(drawing, layer.size);
        match self.store_drawing(drawing, content, layer, reach) {
            Some(path) if reach == [0.0; 4] => node.set("image", path),
            Some(path) => {
                let part =
                    json!({ "image": { "file": path, "inset": sides(reach.map(|reach| offset(-reach))) } });
                self.give_style(node, layer, json!([part]));
            }
            None => {}
        }
    }

    /// An element that cuts its children as a mask does. It has the upright box around the mask.
    pub(super) fn mask(&mut self, layer: &Layer<'a>) -> Node {
        let mut node = Node::new(layer.id);
        node.set("name", layer.name());
        let [least, most] = layer.bounds();
        SIZES
            .into_iter()
            .zip((most - least).to_array())
            .for_each(|(path, length)| node.set(path, pixels(length)));
        let kind = if layer.is_on("maskIsOutline") { "OUTLINE" } else { layer.text("maskType") };
        let is_opaque = layer
            .shown("fillPaints")
            .iter()
            .any(|paint| is_solid(*paint) && self.color(layer, *paint).0[3] == 255);
        let is_box = layer.is_rectangle()
            || layer.is_frame()
            || (is_whole_ellipse(layer) && layer.size.x == layer.size.y);
        if is_box && is_upright(layer) && (kind == "OUTLINE" || (is_opaque && kind != "LUMINANCE")) {
            node.set("clip", true);
            node.set_unless_zero("radius", self.corners(layer).spelled);
            return node;
        }
        let mut drawing = Drawing::new();
        drawing.is_white = kind == "OUTLINE";
        let mut content =
            self.draw(&mut drawing, layer, Affine2::from_translation(-least) * layer.transform, true);
        if kind == "LUMINANCE" {
            content = drawing.masked(&Drawing::white_everywhere(), &content);
        }
        let mut upright = layer.with(Value::ABSENT);
        upright.size = most - least;
        match self.store_drawing(&drawing, &content, &upright, [0.0; 4]) {
            Some(path) => node.set("mask", path),
            None => node.set("visibility", "hidden"),
        }
        node
    }

    /// Writes a drawing of a layer, unless it is empty or its like is there, and returns its path.
    fn store_drawing(
        &mut self,
        drawing: &Drawing,
        content: &str,
        layer: &Layer<'a>,
        reach: [f32; 4],
    ) -> Option<String> {
        let [top, right, bottom, left] = reach;
        let corners = [Vec2::new(-left, -top), layer.size + Vec2::new(right, bottom)];
        if content.is_empty() || (corners[1] - corners[0]).min_element() < 0.01 {
            return None;
        }
        let svg = drawing.finish(content, corners);
        let digest = format!("{:032x}", xxhash_rust::xxh3::xxh3_128(svg.as_bytes()));
        if !self.files.contains_key(&digest) {
            let stem = self.project.unused_name(&self.folder, &snake_case(self.telling_name(layer)));
            let path = format!("{}/{stem}.svg", self.folder);
            self.project.put(path.clone(), svg);
            // The instances of one layer may each have a picture of their own.
            let identity = self.project.unused_name("drawings", &layer.id.to_string());
            self.project.identify(NameKind::Image, &path, identity);
            self.files.insert(digest.clone(), path);
        }
        self.files.get(&digest).cloned()
    }

    /// A layer's name, or its parent's if it has only the one that Figma gave it.
    fn telling_name(&self, layer: &Layer<'a>) -> &'a str {
        let parent =
            self.document.entries[layer.source].parent.map(|parent| self.document.entries[parent].name);
        let is_generic = ["Vector", "Union", "Subtract", "Path", "Shape", "Icon"]
            .iter()
            .any(|name| layer.name().starts_with(name));
        parent.filter(|_| is_generic).unwrap_or(layer.name())
    }
}
