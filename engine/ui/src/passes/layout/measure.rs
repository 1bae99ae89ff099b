//! How large a node's content is, padding included. Answers are cached until the content changes.

use quoin_formats::{Edge, Flow, Length, Project, Sides, internal::is_unset};

use super::{flow, length};
use crate::{
    handle::NodeId,
    paint::{Context, Subject},
    painter::Painters,
    resources::Resources,
    tree::{Measured, Tree},
    view::View,
};

/// The two widths that content has of its own.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extreme {
    /// With every line broken that can be.
    Least,
    /// With none broken.
    Natural,
}

pub(super) struct Measurer<'a> {
    pub tree: &'a mut Tree,
    pub view: &'a View,
    pub project: &'a Project,
    pub painters: &'a Painters,
    pub resources: &'a mut Resources,
}

impl Measurer<'_> {
    pub(super) fn clamp(&self, id: NodeId, axis: usize, size: f32) -> f32 {
        let layout = &self.tree[id].element.layout;
        let bounds = [[layout.min_width, layout.max_width], [layout.min_height, layout.max_height]][axis];
        let [min, max] = bounds.map(|bound| bound.map(|bound| bound * self.view.factor(axis)));
        size.min(max.unwrap_or(f32::MAX)).max(min.unwrap_or(0.0))
    }

    /// A node's margins before it and after it along an axis.
    #[inline]
    pub(super) fn margins(&self, id: NodeId, axis: usize) -> [f32; 2] {
        let margin = &self.tree[id].element.layout.margin;
        if is_unset(margin) {
            return [0.0; 2];
        }
        let Sides([top, right, bottom, left]) = self.view.stretched(**margin);
        [[left, right], [top, bottom]][axis]
    }

    /// Whether a node's width may follow from a height that layout gives it: that of an image, of a box with an aspect,
    /// or of a column that wraps.
    pub(super) fn follows_height(&self, id: NodeId) -> bool {
        let element = &self.tree[id].element;
        let layout = &element.layout;
        layout.width == Length::Hug
            && !matches!(layout.height, Length::Pixels(_))
            && (layout.aspect.is_some()
                || (layout.flow == Flow::Column && layout.wrap)
                || element.kind() == "image")
            && self.has_definite_height(id)
    }

    /// Whether a node's height does not depend on its content.
    fn has_definite_height(&self, id: NodeId) -> bool {
        let (layout, Some(parent)) = (&self.tree[id].element.layout, self.tree[id].parent) else {
            return true;
        };
        match layout.height {
            _ if layout.anchor(Edge::Top).is_some() && layout.anchor(Edge::Bottom).is_some() => true,
            Length::Pixels(_) => true,
            Length::Hug => false,
            _ => self.has_definite_height(parent),
        }
    }

    /// The height that a node's content has to suit, if one is known: its own in pixels, or the last that it was given.
    pub(super) fn given_height(&self, id: NodeId) -> Option<f32> {
        match self.tree[id].element.layout.height {
            Length::Pixels(pixels) => Some(self.clamp(id, 1, pixels)),
            _ if self.follows_height(id) => {
                Some(self.tree[id].layout.world.size[1]).filter(|height| *height > 0.0)
            }
            _ => None,
        }
    }

    /// What a width or a height would come to if a node had it now, in the terms of its element.
    pub(super) fn in_pixels(&mut self, id: NodeId, axis: usize, wanted: Length) -> f32 {
        let Some(parent) = self.tree[id].parent else { return 0.0 };
        let (own, holder) = (&self.tree[id], &self.tree[parent]);
        let flow = &holder.element.layout;
        let Sides([top, right, bottom, left]) = self.view.stretched(flow.padding);
        let padding = if own.layout.in_flow { [left + right, top + bottom][axis] } else { 0.0 };
        let room = holder.layout.local.size[axis] - padding;
        let is_along_flow = own.layout.in_flow && flow.flow == [Flow::Row, Flow::Column][axis];
        let size = match wanted {
            Length::Pixels(pixels) => return pixels,
            Length::Percent(percent) => room * percent / 100.0,
            Length::Fill if is_along_flow => {
                let (mut left, weight) = (room, own.element.layout.weight.unwrap_or(1.0));
                let mut weights = weight;
                for &other in
                    holder.children.iter().filter(|other| **other != id && self.tree[**other].layout.in_flow)
                {
                    let layout = &self.tree[other].element.layout;
                    left -= flow.gap * self.view.factor(axis) + self.margins(other, axis).iter().sum::<f32>();
                    if length(layout, axis) == Length::Fill {
                        weights += layout.weight.unwrap_or(1.0);
                    } else {
                        left -= self.tree[other].layout.local.size[axis];
                    }
                }
                left * weight / weights.max(1e-6)
            }
            Length::Fill if own.layout.in_flow => room,
            Length::Fill => room - own.layout.local.origin[axis],
            _ if axis == 0 => self.natural_width(id),
            _ => self.content_height(id, own.layout.local.size[0]),
        };
        self.clamp(id, axis, size) / self.view.factor(axis)
    }

    pub(super) fn natural_width(&mut self, id: NodeId) -> f32 {
        self.content_width(id, Extreme::Natural)
    }

    /// The width that a node asks of its parent.
    pub(super) fn asked_width(&mut self, id: NodeId, extreme: Extreme) -> f32 {
        let width = match self.tree[id].element.layout.width {
            Length::Pixels(pixels) => pixels * self.view.stretch,
            Length::Percent(_) => 0.0,
            _ => self.content_width(id, extreme),
        };
        self.clamp(id, 0, width)
    }

    pub(super) fn content_width(&mut self, id: NodeId, extreme: Extreme) -> f32 {
        if let Some(width) = self.tree[id].layout.widths[extreme as usize] {
            return width;
        }
        let layout = &self.tree[id].element.layout;
        let width = match (layout.aspect, self.given_height(id), layout.flow) {
            (Some(aspect), Some(height), _) => height * aspect,
            (.., flow) => {
                let [own, height] =
                    self.own_size(id, if extreme == Extreme::Least { 0.0 } else { f32::INFINITY });
                // A leaf that gets the width it asks for is as high as it just said.
                if extreme == Extreme::Natural && self.tree[id].children.is_empty() {
                    self.tree[id].layout.heights[0] = Measured([own, height]);
                }
                own.max(match flow {
                    Flow::Free => self.free_extent(id, 0, |this, child| this.asked_width(child, extreme)),
                    _ => flow::width(self, id, extreme),
                })
            }
        };
        self.tree[id].layout.widths[extreme as usize] = Some(width);
        width
    }

    pub(super) fn content_height(&mut self, id: NodeId, width: f32) -> f32 {
        let (layout, known) = (&self.tree[id].element.layout, self.tree[id].layout.heights);
        if let Some(aspect) = layout.aspect {
            return width / aspect;
        }
        if let Some(Measured([_, height])) = known.into_iter().find(|Measured([at, _])| *at == width) {
            return height;
        }
        let children = match layout.flow {
            Flow::Free => self.free_extent(id, 1, |this, child| this.free_height(child, width)),
            _ => flow::height(self, id, width),
        };
        let height = self.own_size(id, width)[1].max(children);
        self.tree[id].layout.heights = [Measured([width, height]), known[0]];
        height
    }

    /// The height of a freely placed child in a parent of this width.
    fn free_height(&mut self, id: NodeId, parent_width: f32) -> f32 {
        let layout = &self.tree[id].element.layout;
        let height = match (length(layout, 1), length(layout, 0)) {
            (Length::Pixels(pixels), _) => pixels,
            (Length::Percent(_), _) => 0.0,
            (_, width) => {
                let width = match width {
                    Length::Percent(percent) => parent_width * percent / 100.0,
                    Length::Fill => {
                        parent_width - layout.x * self.view.stretch - self.margins(id, 0).iter().sum::<f32>()
                    }
                    _ => self.asked_width(id, Extreme::Natural),
                };
                self.content_height(id, self.clamp(id, 0, width))
            }
        };
        self.clamp(id, 1, height)
    }

    /// How far freely placed children reach.
    fn free_extent(&mut self, id: NodeId, axis: usize, size: impl Fn(&mut Self, NodeId) -> f32) -> f32 {
        let mut extent = 0.0_f32;
        for index in 0..self.tree[id].children.len() {
            let child = self.tree[id].children[index];
            let layout = &self.tree[child].element.layout;
            if !self.tree[child].layout.collapsed && !layout.is_anchored() {
                let start = [layout.x, layout.y][axis] * self.view.factor(axis);
                extent =
                    extent.max(start + size(self, child) + self.margins(child, axis).iter().sum::<f32>());
            }
        }
        extent
    }

    /// What the node's painter asks for, at a width that is infinite for "any" and 0 for "the least".
    fn own_size(&mut self, id: NodeId, width: f32) -> [f32; 2] {
        let given = self.given_height(id);
        let node = &mut self.tree[id];
        let Sides([top, right, bottom, left]) = self.view.stretched(node.element.layout.padding);
        let height = given.map_or(f32::INFINITY, |height| (height - top - bottom).max(0.0));
        let painter = self.painters.get(node.element.kind()).unwrap_or(self.painters.plain());
        // Painting finds the same problems, and reports them.
        let mut causes = Vec::new();
        let mut context =
            Context::new(Subject::of(node, true), self.view, self.project, self.resources, &mut causes);
        let [width, height] = painter.measure(&mut context, [(width - left - right).max(0.0), height]);
        [width + left + right, height + top + bottom]
    }
}
