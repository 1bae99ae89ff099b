//! What tools ask of a running UI: where things are, and what it all cost.

use std::sync::Arc;

use glam::Vec2;
use quoin_draw::{Rect, internal::commands_of, plain::Texture};
use quoin_formats::{Blend, Element};

use crate::{
    handle::{ElementId, NodeId},
    matrix::Matrix,
    ui::Ui,
};

/// Counts for the last update, and totals of work since the UI was made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Draw calls that the screen takes.
    pub draw_calls: u32,
    /// Quads and triangles that it draws.
    pub quads: u32,
    /// Glyphs made from outlines, as opposed to found in the pool or the bundle.
    pub glyphs_rasterised: u64,
    /// Entries that the pool gave up for want of room.
    pub entries_evicted: u64,
    /// Runs of text that went through the shaper.
    pub runs_shaped: u64,
    /// Times that an element was resolved along an axis.
    pub layout_steps: u64,
    /// Times that an element's placement was worked out.
    pub elements_placed: u64,
    /// Times that a painter was called.
    pub elements_painted: u64,
}

/// An element as the last update left it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Placed<'a> {
    /// Its handle.
    pub id: ElementId,
    /// Its data, with the game's changes.
    pub element: &'a Element,
    /// Its rectangle in the root's space, before any transform, scrolling or mirroring.
    pub rect: Rect,
    /// What it says in the current locale.
    pub text: Option<&'a str>,
    /// Whether it and all its ancestors are visible.
    pub shown: bool,
    /// Whether left and right swap inside it.
    pub is_mirrored: bool,
    target_from_local: Matrix,
}

impl Placed<'_> {
    /// Where a point of the element's own space lands in the target, in pixels.
    pub fn to_target(&self, local: [f32; 2]) -> [f32; 2] {
        self.target_from_local.apply(local)
    }

    /// The point of the element's own space under a pixel of the target.
    pub fn to_local(&self, pixel: [f32; 2]) -> Option<[f32; 2]> {
        let Matrix(matrix) = self.target_from_local;
        (matrix.determinant() != 0.0).then(|| Matrix(matrix.inverse()).apply(pixel))
    }

    /// Its corners in the target, clockwise from its top left.
    pub fn corners(&self) -> [[f32; 2]; 4] {
        let [width, height] = self.rect.size;
        [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]].map(|corner| self.to_target(corner))
    }

    /// The upright rectangle around its corners.
    pub fn bounds(&self) -> Rect {
        let [min, max] =
            [Vec2::min, Vec2::max].map(|pick| self.corners().map(Vec2::from).into_iter().reduce(pick));
        let (min, max) = (min.unwrap_or_default(), max.unwrap_or_default());
        Rect { origin: min.into(), size: (max - min).into() }
    }
}

/// One draw call of a frame.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawCall {
    /// What sets it apart from the others.
    pub reason: Reason,
    /// The first element or group that needed it.
    pub element: ElementId,
    /// The element that this one lies over, and which kept it out of an earlier call of the same kind.
    pub over: Option<ElementId>,
    /// Quads and triangles that it draws.
    pub quads: u32,
    /// Whether it draws into the pictures of groups.
    pub is_offscreen: bool,
}

/// What a draw call is there for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reason {
    /// It is the one that every screen takes.
    Screen,
    /// It draws with this material.
    Material(Arc<str>),
    /// It blends in this mode.
    Blend(Blend),
    /// It shows this slot, and the calls before it show other textures.
    Texture(Arc<str>),
    /// It draws the contents of groups.
    Groups,
    /// It shows the pictures of groups, and the calls before it show other textures.
    GroupPicture,
    /// It blurs groups along one axis.
    Blur,
    /// It goes back to plain drawing after a call of another kind.
    Plain,
}

impl Ui {
    /// One element, unless it is gone.
    pub fn placed(&self, id: ElementId) -> Option<Placed<'_>> {
        self.tree.resolve(id).map(|node| self.describe(node))
    }

    /// Every element of the open screens, parents first.
    pub fn elements(&self) -> impl Iterator<Item = Placed<'_>> {
        self.tree.walk().map(|node| self.describe(node))
    }

    /// The shown elements under a pixel of the target, front to back.
    pub fn elements_at(&self, pixel: [f32; 2]) -> impl Iterator<Item = Placed<'_>> {
        self.nodes_at(pixel.into()).map(|node| self.describe(node))
    }

    pub(crate) fn describe(&self, id: NodeId) -> Placed<'_> {
        let node = &self.tree[id];
        Placed {
            id: self.tree.handle(id),
            element: node.element.whole(),
            rect: node.layout.world,
            text: node.text(),
            is_mirrored: node.is_mirrored,
            shown: node.shown,
            target_from_local: Matrix(self.graphics.scene.placement(node.scene_ids.item).matrix()),
        }
    }

    /// Each draw call of the last update, in order, with what it is there for.
    pub fn draw_calls(&self) -> impl Iterator<Item = DrawCall> {
        let element = |owner: u32| self.tree.handle(NodeId(owner));
        self.graphics.scene.passes().iter().flat_map(move |pass| {
            let is_offscreen = pass.sheet.is_some();
            let batches = pass.batches.clone().map(move |index| {
                let (batch, first, over) = self.graphics.scene.batch(index);
                let reason = match (&batch.material, batch.blend, &batch.texture, over) {
                    (Some(material), ..) => Reason::Material(material.clone()),
                    (_, blend, ..) if blend != Blend::Normal => Reason::Blend(blend),
                    _ if index == pass.batches.start && is_offscreen => Reason::Groups,
                    _ if index == pass.batches.start => Reason::Screen,
                    (.., Some(Texture::Slot(slot)), None)
                        if self.tree[NodeId(first)].scene_ids.group == 0 =>
                    {
                        Reason::Texture(slot.clone())
                    }
                    (.., Some(Texture::Sheet(_)), None) => Reason::GroupPicture,
                    _ => Reason::Plain,
                };
                let quads = self.graphics.scene.quads_in(commands_of(batch));
                let group =
                    self.tree.lineage(NodeId(first)).find(|node| self.tree[*node].scene_ids.group != 0);
                let first = group.filter(|_| reason == Reason::Groups).map_or(first, |group| group.0);
                DrawCall { reason, element: element(first), over: over.map(element), quads, is_offscreen }
            });
            let blurs = (0..if pass.blurs.is_empty() { 0 } else { 2 }).map(move |_| {
                let element = element(self.graphics.scene.blurred(pass.blurs.start));
                DrawCall {
                    reason: Reason::Blur,
                    element,
                    over: None,
                    quads: pass.blurs.len() as u32,
                    is_offscreen,
                }
            });
            batches.chain(blurs)
        })
    }

    /// What the screen costs.
    pub fn stats(&self) -> Stats {
        let (draw_calls, quads) =
            self.draw_calls().fold((0, 0), |(calls, quads), call| (calls + 1, quads + call.quads));
        Stats {
            draw_calls,
            quads,
            entries_evicted: self.graphics.resources.entries.evicted,
            glyphs_rasterised: self.graphics.resources.entries.glyphs_rasterised,
            runs_shaped: self.graphics.resources.shaper.runs_shaped(),
            layout_steps: self.layout.steps,
            elements_placed: self.graphics.elements_placed,
            elements_painted: self.graphics.elements_painted,
        }
    }
}
