//! Makes an element of each layer. An instance comes out with its component's elements written out inside it.

use glam::Vec2;
use serde_json::Value as Json;

use super::{
    Converter,
    auto_layout::{fills, flows},
    layer::Layer,
    placement::{self, SIZES, Space, unturned},
};
use crate::design::{Node, fraction, pixels};

/// What only helps to make a design, and is no part of it.
pub fn is_aside(kind: &str) -> bool {
    matches!(kind, "SLICE" | "WIDGET" | "STICKY" | "CONNECTOR" | "STAMP" | "HIGHLIGHT" | "WASHI_TAPE")
}

impl<'a> Converter<'a> {
    /// A layer's element, with its size but no place. `space` is the one that it gives its own layers.
    pub(super) fn element(&mut self, layer: &Layer<'a>, space: Space) -> Node {
        let mut node = Node::new(layer.id);
        node.set("name", layer.name());
        for (axis, bound) in ["WIDTH", "HEIGHT"].into_iter().enumerate() {
            node.set(
                SIZES[axis],
                self.token_for(layer, bound, layer.size[axis]).unwrap_or_else(|| pixels(layer.size[axis])),
            );
        }
        for (field, paths) in [
            ("minSize", ["layout.min_width", "layout.min_height"]),
            ("maxSize", ["layout.max_width", "layout.max_height"]),
        ] {
            for (path, (_, bound)) in paths.into_iter().zip(layer.get(field).get("value").fields()) {
                bound
                    .number()
                    .filter(|bound| *bound > 0.0)
                    .into_iter()
                    .for_each(|bound| node.set(path, pixels(bound * layer.scale)));
            }
        }
        node.main = layer.main;
        match layer.kind {
            "TEXT" => self.text(&mut node, layer),
            _ if layer.is_group() || layer.is_frame() => self.container(&mut node, layer, space),
            _ if layer.is_rectangle() => _ = self.box_look(&mut node, layer),
            "VECTOR" | "STAR" | "LINE" | "ELLIPSE" | "REGULAR_POLYGON" | "BOOLEAN_OPERATION" => {
                self.shape(&mut node, layer)
            }
            kind if is_aside(kind) => {}
            kind => self.lose(layer, format!("a layer of the type {kind} is left empty")),
        }
        if layer.kind == "INSTANCE" && layer.main.is_none() {
            self.lose(layer, "its component is not in the file, so it is left empty");
        }
        self.compositing(&mut node, layer);
        self.links(&mut node, layer);
        node
    }

    fn container(&mut self, node: &mut Node, layer: &Layer<'a>, space: Space) {
        let over = if layer.is_group() { self.group_look(node, layer) } else { self.box_look(node, layer) };
        if layer.is_frame()
            && layer.kind != "SECTION"
            && !layer.is_on("frameMaskDisabled")
            && !layer.children.is_empty()
        {
            node.set("clip", true);
        }
        if !matches!(layer.text("scrollDirection"), "" | "NONE") && !layer.children.is_empty() {
            node.set("kind", "scroll");
        }
        let children = match layer.stack_mode() {
            Some(_) => self.stacked_children(node, layer),
            None => self.free_children(&layer.children, space, Vec2::ZERO),
        };
        node.children.extend(children.into_iter().chain(over));
    }

    /// The element of a layer that lies in another.
    pub(super) fn child(&mut self, layer: &Layer<'a>, space: Space) -> Node {
        let mut node = self.element(layer, if layer.is_group() { space } else { Space::frame(layer.size) });
        if layer.kind == "SYMBOL" {
            node.main = Some(layer.source);
        }
        if !placement::turn(&mut node, layer) {
            self.lose(layer, "its skew is left out");
        }
        let bound = layer.binding("VISIBLE");
        let is_visible = self.variables.literal(bound, &layer.modes).and_then(|value| value.as_bool());
        if let Some(path) = self.variables.path(bound, &layer.modes) {
            node.set("bind.visible", path);
        } else if !is_visible.unwrap_or(layer.is_visible()) {
            node.set("visibility", "collapsed");
        }
        node
    }

    /// `origin` is where the space starts, in the terms of the layers.
    fn free_children(&mut self, layers: &[Layer<'a>], space: Space, origin: Vec2) -> Vec<Node> {
        let mut nodes = Vec::new();
        // A mask cuts the layers in front of it, up to the next mask.
        for run in layers.chunk_by(|_, next| !is_mask(next)) {
            match run {
                [mask, masked @ ..] if is_mask(mask) => {
                    let mut node = self.mask(mask);
                    space.place(&mut node, mask, mask.bounds(), false);
                    node.children = self.free_children(
                        masked,
                        space.inside(mask, mask.bounds()).with_layers_at(mask.bounds()[0]),
                        mask.bounds()[0],
                    );
                    nodes.push(node);
                }
                _ => nodes.extend(run.iter().filter(|layer| !is_aside(layer.kind)).map(|layer| {
                    let corners = unturned(layer).map(|corner| corner - origin);
                    let mut node = self.child(layer, space.inside(layer, unturned(layer)));
                    space.place(&mut node, layer, corners, false);
                    node
                })),
            }
        }
        nodes
    }

    fn stacked_children(&mut self, node: &mut Node, frame: &Layer<'a>) -> Vec<Node> {
        let space = Space::frame(frame.size);
        let mut children = Vec::new();
        for layer in &frame.children {
            let inner = if flows(layer) {
                Space::stacked_group(layer.size, fills(frame, layer))
            } else {
                space.inside(layer, unturned(layer))
            };
            let mut child = self.child(layer, inner);
            if is_mask(layer) {
                self.lose(layer, "a mask in auto layout cuts nothing");
                child.set("visibility", "hidden");
            }
            children.push(child);
        }
        let is_stacked = self.stack(node, frame, &mut children);
        if !is_stacked {
            self.lose(
                frame,
                "its grid has gaps, row spans or unequal shares, so its layers are placed freely",
            );
        }
        for (layer, child) in
            frame.children.iter().zip(&mut children).filter(|(layer, _)| !is_stacked || !flows(layer))
        {
            space.place(child, layer, unturned(layer), is_stacked);
        }
        children
    }

    /// Opacity, blending and blur, which apply to a layer with all that it holds.
    fn compositing(&mut self, node: &mut Node, layer: &Layer<'a>) {
        let opacity = layer.get("opacity").number().unwrap_or(1.0).clamp(0.0, 1.0);
        if opacity < 1.0 {
            node.set("opacity", fraction(opacity));
        }
        let blend = self.blend(layer, layer.text("blendMode"));
        blend.into_iter().for_each(|blend| node.set("blend", blend));
        if (opacity < 1.0 || blend.is_some()) && overlaps_itself(layer) {
            node.set("group", true);
        }
        for effect in layer.shown("effects") {
            match effect.get("type").text() {
                "DROP_SHADOW" | "INNER_SHADOW" => {}
                "FOREGROUND_BLUR" => node.set_unless_zero("blur", self.blur(layer, effect)),
                kind => self.lose(layer, format!("its {} is left out", in_words(kind))),
            }
        }
    }

    /// The nearest that there is to one of Figma's blend modes.
    pub(super) fn blend(&mut self, layer: &Layer<'a>, mode: &str) -> Option<&'static str> {
        let (blend, is_exact) = match mode {
            "" | "PASS_THROUGH" | "NORMAL" => (None, true),
            "MULTIPLY" => (Some("multiply"), true),
            "SCREEN" => (Some("screen"), true),
            "LINEAR_DODGE" => (Some("add"), true),
            "DARKEN" | "LINEAR_BURN" | "COLOR_BURN" => (Some("multiply"), false),
            "LIGHTEN" | "COLOR_DODGE" => (Some("screen"), false),
            _ => (None, false),
        };
        if !is_exact {
            self.lose(
                layer,
                format!("its blend mode {} is drawn as {}", in_words(mode), blend.unwrap_or("normal")),
            );
        }
        blend
    }

    /// The token that a number is bound to, if that has this value.
    pub(super) fn token_for(&self, layer: &Layer<'a>, bound: &str, number: f32) -> Option<Json> {
        let value = self.variables.literal(layer.binding(bound), &layer.modes)?.as_f64()?;
        let is_same = value >= 0.0 && (value as f32 - number).abs() < 0.01;
        is_same.then(|| self.variables.token(layer.binding(bound), &layer.modes)).flatten()
    }

    /// A length that a variable may give, and its spelling.
    pub(super) fn length(&self, layer: &Layer<'a>, field: &str, bound: &str) -> (f32, Json) {
        let variable =
            self.variables.literal(layer.binding(bound), &layer.modes).and_then(|value| value.as_f64());
        // What a component stores is for the default modes.
        let is_default = |value: f64| (value as f32 - layer.number(field)).abs() < 0.01;
        let follows = self
            .variables
            .literal(layer.binding(bound), &Default::default())
            .and_then(|value| value.as_f64())
            .is_some_and(is_default);
        let length =
            variable.filter(|_| follows).map_or(layer.length(field), |value| value as f32 * layer.scale);
        (length, self.token_for(layer, bound, length).unwrap_or_else(|| pixels(length)))
    }
}

pub fn is_mask(layer: &Layer<'_>) -> bool {
    layer.is_on("mask") && layer.is_visible()
}

/// `BACKGROUND_BLUR` as `background blur`.
pub fn in_words(name: &str) -> String {
    name.to_lowercase().replace('_', " ")
}

/// Whether fading a layer's parts one by one would show one through another.
fn overlaps_itself(layer: &Layer<'_>) -> bool {
    const MOST_COMPARED: usize = 64;
    let shown: Vec<_> = layer
        .children
        .iter()
        .filter(|child| child.is_visible() && layer.kind != "BOOLEAN_OPERATION")
        .collect();
    let fills = layer.shown("fillPaints").len();
    let overlap = |a: &Layer<'_>, b: &Layer<'_>| {
        a.bounds()[0].max(b.bounds()[0]).cmplt(a.bounds()[1].min(b.bounds()[1])).all()
    };
    fills > 1
        || (fills > 0 && !shown.is_empty())
        || shown.len() > MOST_COMPARED
        || shown.iter().enumerate().any(|(index, child)| {
            overlaps_itself(child) || shown[..index].iter().any(|other| overlap(child, other))
        })
}
