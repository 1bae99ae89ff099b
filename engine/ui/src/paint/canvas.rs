use std::ops::{Deref, DerefMut};

use glam::{Mat3, Vec2};
use quoin_draw::{
    Rect,
    internal::{Bounds, Brush, Drawing, Placement, Quad, Scene},
};

use crate::{handle::ElementId, matrix::Matrix, paint::Context, resources::HitMask};

/// What a canvas is for.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    pub item: u32,
    pub size: [f32; 2],
    /// What transforms scale it by, for choosing the size of an image.
    pub magnification: [f32; 2],
    /// The element whose flipbooks run. With none, they show their first frames.
    pub playing_in: Option<ElementId>,
    pub z: i32,
    pub seconds: f64,
    pub reduces_motion: bool,
}

/// What a painter draws on, in its element's own space: y down from the top left corner, before any
/// transform. Moving, fading or clipping the element needs no new painting. All that is drawn here joins
/// the screen's one batch.
pub struct Canvas<'a> {
    pub(super) context: Context<'a>,
    pub(super) site: Site,
    pub(super) scene: &'a mut Scene,
    pub(super) drawing: &'a mut Drawing,
    /// The element's, or that of the part being drawn.
    pub(super) placement: u32,
    pub(super) element_from_part: Mat3,
    /// Where the links of its text lie, each with its target, and where its caret does.
    pub(crate) links: Vec<(Rect, String)>,
    pub(crate) caret: Option<Rect>,
    pub(crate) hit_masks: Vec<HitMask>,
}

impl<'a> Deref for Canvas<'a> {
    type Target = Context<'a>;

    fn deref(&self) -> &Context<'a> {
        &self.context
    }
}

impl DerefMut for Canvas<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.context
    }
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(
        context: Context<'a>,
        site: Site,
        scene: &'a mut Scene,
        drawing: &'a mut Drawing,
    ) -> Self {
        drawing.clear();
        Self {
            context,
            site,
            scene,
            drawing,
            placement: site.item,
            element_from_part: Mat3::IDENTITY,
            links: Vec::new(),
            caret: None,
            hit_masks: Vec::new(),
        }
    }

    /// The element's rectangle.
    pub fn bounds(&self) -> Rect {
        Rect { origin: [0.0; 2], size: self.site.size }
    }

    /// Whether the screen is shown as it is designed, as in the editor, so that no time passes.
    pub fn is_still(&self) -> bool {
        self.site.playing_in.is_none()
    }

    /// Whether the player has asked for less movement.
    pub fn reduces_motion(&self) -> bool {
        self.site.reduces_motion
    }

    /// The time on the element's clock. A painter that asks is called again when that moves.
    pub fn seconds(&mut self) -> f64 {
        self.drawing.reads_time = true;
        self.site.seconds
    }

    /// From the element's space to the screen's, in reference pixels. A painter that asks for this,
    /// [`Self::view_projection`], [`Self::z`] or [`Self::clip`] is called again when the element is next placed.
    pub fn world(&mut self) -> Matrix {
        Matrix(self.view.target_from_layout().inverse() * self.resolved().matrix())
    }

    /// From the screen's space to the GPU's clip space.
    pub fn view_projection(&mut self) -> Matrix {
        self.drawing.reads_place = true;
        let scale = Vec2::new(2.0, -2.0) / Vec2::from(self.view.target.map(|side| side.max(1) as f32));
        Matrix(
            Mat3::from_scale_angle_translation(scale, 0.0, Vec2::new(-1.0, 1.0))
                * self.view.target_from_layout(),
        )
    }

    /// The sum of the element's `z` and its ancestors', up to the group that it is in.
    pub fn z(&mut self) -> i32 {
        self.drawing.reads_place = true;
        self.site.z
    }

    /// A rectangle of the element's space outside which nothing can be seen, for clips and the screen's edge.
    pub fn clip(&mut self) -> Rect {
        let placement = self.resolved();
        let local_from_target = Some(placement.matrix())
            .filter(|matrix| matrix.determinant() != 0.0)
            .map(|matrix| matrix.inverse());
        local_from_target
            .map(|matrix| self.scene.clips.visible(placement.clip).transformed(&matrix).rect())
            .unwrap_or_default()
    }

    fn resolved(&mut self) -> Placement {
        self.drawing.reads_place = true;
        self.scene.placement(self.site.item)
    }

    /// Says where the caret of a field is, so that an input method can open its window beside it.
    pub fn set_caret(&mut self, rect: Rect) {
        self.caret = Some(rect);
    }

    /// Has `paint` draw under a matrix.
    pub fn transformed(&mut self, matrix: Matrix, paint: impl FnOnce(&mut Self)) {
        let outer = (
            self.placement,
            self.element_from_part,
            std::mem::take(&mut self.drawing.ink),
            self.drawing.solid,
        );
        self.element_from_part *= matrix.0;
        let snaps = if Matrix(self.element_from_part).is_upright(1.0) { Placement::SNAPS } else { 0 };
        let placement = Placement {
            target_from_local: self.element_from_part.to_cols_array(),
            tint: [255; 4],
            flags: Placement::PART | snaps,
            base: self.site.item,
            ..Placement::default()
        };
        self.placement = self.scene.place_part(self.drawing, placement);
        paint(self);
        let ink = outer.2.union(self.drawing.ink.transformed(&matrix.0));
        (self.placement, self.element_from_part, self.drawing.ink, self.drawing.solid) =
            (outer.0, outer.1, ink, outer.3);
    }

    /// Adds a quad whose spec is already held for it. Its colour reaches `margin` past `rect`.
    pub(super) fn push(
        &mut self,
        rect: Bounds,
        margin: f32,
        color: [u8; 4],
        spec: u32,
        brush: Option<Brush>,
    ) {
        let brush = brush.map_or(0, |brush| self.scene.geometry.hold_brush(brush, 1));
        self.drawing.ink = self.drawing.ink.union(rect.grown(margin));
        self.drawing.quads.push(Quad { rect: rect.corners(), color, spec, brush, placement: self.placement });
    }

    /// Notes that a rounded box was covered with opaque colour.
    pub(super) fn note_solid(&mut self, rect: Rect, radius: [f32; 4]) {
        let solid = Bounds::from(rect).within_corners(radius);
        if solid.area() > self.drawing.solid.area() {
            self.drawing.solid = solid;
        }
    }
}

pub(super) fn has_area(rect: Rect) -> bool {
    rect.size[0] > 0.0 && rect.size[1] > 0.0
}
