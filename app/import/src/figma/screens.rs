//! Each top-level frame becomes a screen.

use std::collections::HashMap;

use glam::Vec2;
use quoin_formats::internal::{NameKind, limits};
use serde_json::{Value as Json, json};

use super::{
    Converter,
    elements::is_aside,
    layer::{Layer, bounds_of},
    links::{entrance, interactions},
    placement::{SIZES, Space, unturned},
};
use crate::{
    design::{Node, anchor},
    names::snake_case,
};

pub struct Screen {
    pub name: String,
    /// Whether it has a link that goes back.
    pub goes_back: bool,
    is_overlay: bool,
    entrance: Option<(&'static str, Json)>,
}

/// What lies directly on a page, or in its sections.
#[derive(Default)]
pub struct TopLevel {
    pub frames: Vec<usize>,
    /// Each page, with its shapes and texts that are in no frame.
    pub loose: Vec<(usize, Vec<usize>)>,
}

impl<'a> Converter<'a> {
    pub(super) fn top_level(&self) -> TopLevel {
        let entries = &self.document.entries;
        let mut found = TopLevel::default();
        for page in self.document.pages() {
            let mut loose = Vec::new();
            let mut pending: Vec<_> = entries[page].children.iter().rev().copied().collect();
            while let Some(node) = pending.pop() {
                match entries[node].kind {
                    "SECTION" => pending.extend(entries[node].children.iter().rev()),
                    kind if kind == "SYMBOL" || entries[node].is_variant_set || is_aside(kind) => {}
                    "FRAME" | "GROUP" | "INSTANCE" => found.frames.push(node),
                    _ => loose.push(node),
                }
            }
            found.loose.extend((!loose.is_empty()).then_some((page, loose)));
        }
        found
    }

    /// Names the screens, and finds how the prototype reaches each.
    pub(super) fn name_screens(&mut self, frames: &[usize]) {
        let entries = &self.document.entries;
        for &frame in frames {
            let name = self.project.unused_name("screens", &snake_case(entries[frame].name));
            self.project.identify(NameKind::Screen, &name, entries[frame].id);
            self.screens.insert(frame, Screen { name, goes_back: false, is_overlay: false, entrance: None });
        }
        for (node, entry) in entries.iter().enumerate() {
            for (_, action) in interactions(entry.record.get("prototypeInteractions")) {
                if action.get("connectionType").text() == "BACK" {
                    let mut holders =
                        std::iter::successors(Some(node), |node| entries[*node].parent).take(limits::NESTING);
                    // A link in a component may be on any screen.
                    let own = holders.find(|holder| self.screens.contains_key(holder));
                    let screens =
                        self.screens.iter_mut().filter(|(frame, _)| own.is_none_or(|own| own == **frame));
                    screens.for_each(|(_, screen)| screen.goes_back = true);
                }
                let target = self.document.referred(action.get("transitionNodeID"));
                if let Some(screen) = target.and_then(|target| self.screens.get_mut(&target)) {
                    screen.is_overlay |= matches!(action.get("navigationType").text(), "OVERLAY" | "SWAP");
                    screen.entrance = screen.entrance.take().or(entrance(action));
                }
            }
        }
    }

    /// The size that covers most of the design, counting each frame that has it.
    pub(super) fn usual_size(&self, frames: &[usize]) -> Option<[u32; 2]> {
        let mut counts = HashMap::<[u32; 2], u64>::new();
        for &frame in frames {
            let size = self.document.entries[frame].record.get("size").numbers::<2>().unwrap_or_default();
            *counts
                .entry(size.map(|side| (side.round() as u32).clamp(1, limits::IMAGE_SIDE)))
                .or_default() += 1;
        }
        let weight = |([width, height], count): &([u32; 2], u64)| {
            (count * count * u64::from(*width.min(height)), *width, *height)
        };
        counts.into_iter().max_by_key(weight).map(|(size, _)| size)
    }

    /// A frame of the reference size is the root, and so fills any display. Another keeps its size inside a root.
    pub(super) fn screen(&mut self, frame: usize, reference: Vec2) -> Option<()> {
        let layer = self.layer(frame)?;
        let mut expanded = self.element(&layer, Space::frame(layer.size));
        let is_root = layer.size.abs_diff_eq(reference, 0.51);
        let screen = &self.screens[&frame];
        if let Some((entrance, seconds)) = screen.entrance.clone() {
            expanded.set("motion.enter", entrance);
            expanded.set("motion.seconds", seconds);
        }
        let (name, is_overlay) = (screen.name.clone(), screen.is_overlay);
        let mut root = Node::new("screen");
        if is_root {
            SIZES.iter().for_each(|size| expanded.set(size, "fill"));
        } else if is_overlay {
            self.place_overlay(&mut root, &mut expanded, &layer);
        }
        let mut node = self.written(&mut expanded);
        if is_root && layer.main.is_none() {
            SIZES.iter().for_each(|size| _ = node.fields.remove(*size));
            root = node;
        } else {
            root.children.push(node);
        }
        self.project.put(format!("screens/{name}.json"), root.to_json().to_string());
        Some(())
    }

    fn place_overlay(&mut self, root: &mut Node, node: &mut Node, layer: &Layer<'a>) {
        let position = layer.text("overlayPositionType");
        let across =
            [("LEFT", "left"), ("RIGHT", "right")].into_iter().find(|(side, _)| position.ends_with(side));
        let down =
            [("TOP", "top"), ("BOTTOM", "bottom")].into_iter().find(|(side, _)| position.starts_with(side));
        let edges = [across.map_or("center_x", |(_, edge)| edge), down.map_or("center_y", |(_, edge)| edge)];
        node.set("layout.anchors", edges.into_iter().map(|edge| (edge, anchor(0.0))).collect::<Json>());

        let mut scrim = root.cover("Backdrop", [0.0; 4]);
        let background = layer.get("overlayBackgroundAppearance");
        if background.get("backgroundType").text() == "SOLID_COLOR" {
            scrim.set(
                "fill",
                self.variables
                    .in_srgb(background.get("backgroundColor").numbers().unwrap_or_default())
                    .to_string(),
            );
        }
        if layer.text("overlayBackgroundInteraction") == "CLOSE_ON_CLICK_OUTSIDE" {
            scrim.set("on", json!({ "click": ["close"] }));
        }
        if scrim.fields.contains_key("fill") || scrim.fields.contains_key("on") {
            root.children.push(scrim);
        }
    }

    /// A screen of layers that no frame holds, each where it lies among the others. Returns its size.
    pub(super) fn collage(&mut self, name: &str, nodes: &[usize]) -> Option<Vec2> {
        let layers = nodes.iter().map(|node| self.layer(*node)).collect::<Option<Vec<_>>>()?;
        let [least, most] = bounds_of(layers.iter().flat_map(Layer::bounds));
        let mut root = Node::new("screen");
        for layer in &layers {
            let mut node = self.child(layer, Space::frame(layer.size));
            let corner = unturned(layer)[0] - least;
            node.set_unless_zero("layout.x", crate::design::offset(corner.x));
            node.set_unless_zero("layout.y", crate::design::offset(corner.y));
            root.children.push(self.written(&mut node));
        }
        self.project.put(format!("screens/{name}.json"), root.to_json().to_string());
        Some(most - least)
    }
}
