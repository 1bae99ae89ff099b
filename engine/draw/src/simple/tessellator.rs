//! Turns one item's quads into textured ones with plain corners.

use std::sync::Arc;

use glam::{Mat3, Vec2, Vec3, Vec4};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{
    Textures, Vertex,
    boxes::SHADOW_REACH,
    clipping::Clipping,
    polygon::{Corner, Edge, Polygon, bounds_of, cut, cut_smoothly},
    shading::{pack, pixel_at, unpack},
    textures::Placed,
};
use crate::{
    DrawList,
    bounds::Bounds,
    gpu::{Brush, Placement, Spec},
    internal::frame_of,
    plain::vertex::Tables,
    scene::FlatItem,
};

/// What has a smaller w lies at the eye, or behind it.
const NEAREST: f32 = 1e-3;
/// Pixels by which a texture may slip in a triangle that is seen in perspective, and how often one is halved for that.
const PERSPECTIVE_TOLERANCE: f32 = 0.15;
const MOST_HALVINGS: u32 = 14;

/// What a polygon samples.
#[derive(Clone)]
pub(super) enum Source {
    White,
    Picture(Arc<Placed>),
    /// The item's slot, in which a texel is the whole texture.
    Slot,
}

/// What a run of quads needs of a draw call.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Need {
    AnyTexture,
    Texture(u32),
    Slot(u16),
}

/// A stretch of a shape along one axis, and the texels that it shows.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub points: [f32; 2],
    pub texels: [f32; 2],
}

impl Span {
    /// Where it touches an end of its shape, it goes on under the smooth edge.
    pub(super) fn reach_past(&mut self, length: f32, by: f32) {
        let density = (self.texels[1] - self.texels[0]) / (self.points[1] - self.points[0]);
        let texels = (by * density).min(0.5);
        if self.points[0] <= 0.0 {
            (self.points[0], self.texels[0]) = (self.points[0] - by, self.texels[0] - texels);
        }
        if self.points[1] >= length - 1e-3 {
            (self.points[1], self.texels[1]) = (self.points[1] + by, self.texels[1] + texels);
        }
    }
}

/// A rectangle of a shape.
pub(super) struct Patch<'a> {
    /// From the shape's points to the target.
    pub matrix: &'a Mat3,
    pub across: Span,
    pub down: Span,
    pub source: &'a Source,
    pub color: &'a dyn Fn(Vec2) -> Vec4,
    /// The shape's own outline, unless its picture has that.
    pub edges: &'a [Edge],
}

/// How an item's vertices follow a move by part of a pixel.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Motion {
    #[default]
    Exactly,
    /// It snaps as one: it is text, or its edges are whole pixels from its origin.
    WithSnappedOrigin,
    /// Each edge snaps by itself.
    Unevenly,
}

/// What an item comes to, beside its vertices.
#[derive(Default)]
pub(super) struct Outcome {
    /// The first quad of each run, and what that needs.
    pub runs: SmallVec<[(u32, Need); 1]>,
    pub pictures: SmallVec<[Arc<Placed>; 1]>,
    pub bounds: Bounds,
    pub motion: Motion,
    /// Whether its vertices hold only where it is now, as when a clip has cut them.
    pub is_fixed: bool,
    /// Whether it would look better if it were made again at rest.
    pub is_draft: bool,
}

pub(super) struct Tessellator<'a> {
    pub list: DrawList<'a>,
    pub tables: Tables<'a>,
    pub textures: &'a mut Textures,
    /// The quads of the last item, with their corners in turn.
    pub quads: &'a mut Vec<[Vertex; 4]>,
    /// Whether the item at hand has just moved, and so is likely to again.
    pub is_moving: bool,
    clippings: FxHashMap<u32, Arc<Clipping>>,
    outcome: Outcome,
    /// These hold for the quad at hand.
    clipping: Arc<Clipping>,
    clip: u32,
    tint: Vec4,
    adds: bool,
    slot: u16,
}

impl<'a> Tessellator<'a> {
    pub(super) fn new(
        list: DrawList<'a>,
        textures: &'a mut Textures,
        quads: &'a mut Vec<[Vertex; 4]>,
    ) -> Self {
        let clipping = Arc::new(Clipping::new(list, 0));
        Self {
            list,
            tables: Tables::of(frame_of(&list)),
            textures,
            quads,
            clippings: FxHashMap::from_iter([(0, clipping.clone())]),
            is_moving: false,
            outcome: Outcome::default(),
            clipping,
            clip: 0,
            tint: Vec4::ONE,
            adds: false,
            slot: 0,
        }
    }

    /// Makes a clip record the one that cuts what follows.
    pub(super) fn enter_clip(&mut self, clip: u32) -> &Clipping {
        if std::mem::replace(&mut self.clip, clip) != clip {
            let found =
                self.clippings.entry(clip).or_insert_with(|| Arc::new(Clipping::new(self.list, clip)));
            self.clipping = found.clone();
        }
        &self.clipping
    }

    pub(super) fn opacity(&self) -> f32 {
        self.tint.w
    }

    pub(super) fn mark_as_draft(&mut self) {
        self.outcome.is_draft = true;
    }

    pub(super) fn forbid_shifting(&mut self) {
        self.outcome.is_fixed = true;
    }

    /// The part of a shape that may show.
    pub(super) fn visible_part(&mut self, target_from_point: &Mat3) -> Bounds {
        self.forbid_shifting();
        self.clipping.visible.transformed(&target_from_point.inverse())
    }

    pub(super) fn run(&mut self, id: u32, item: &FlatItem) -> Outcome {
        self.quads.clear();
        self.slot = item.slot;
        let mut motion = None;
        for index in item.quads.clone().filter(|_| item.tint != [0; 4]) {
            let quad = &self.tables.quads[index];
            let Some(placement) = self.tables.placement_of(quad) else { continue };
            let brush = &self.tables.brushes[quad.brush as usize];
            let is_glyph = self.tables.specs[quad.spec as usize].kind >= Spec::COVERAGE;
            // An element's own clip cuts its text, and not its box or its shadow.
            let is_outside = placement.flags & Placement::OWNS_CLIP != 0 && !is_glyph;
            self.enter_clip(if is_outside {
                self.list.scene.clips[placement.clip as usize].parent
            } else {
                placement.clip
            });
            self.adds = item.adds || placement.flags & Placement::ADDS != 0;
            self.tint = unpack(item.tint);

            let mut own_motion = Motion::Exactly;
            if quad.is_triangle() {
                let pixel = pixel_at(&placement.matrix(), Vec2::new(quad.rect[0], quad.rect[1]));
                self.triangle(&self.tables.triangle(index, &placement), brush, pixel);
            } else {
                self.tint *= unpack(placement.tint);
                let shape = self.tables.shape(quad, &placement);
                if shape.is_snapped {
                    let is_whole = |edge: &f32| (edge * placement.target_from_local[0]).fract() == 0.0;
                    let snaps_as_one =
                        is_glyph || (brush.kind != Brush::SHADOW && quad.rect.iter().all(is_whole));
                    own_motion = if snaps_as_one && quad.placement == id {
                        Motion::WithSnappedOrigin
                    } else {
                        Motion::Unevenly
                    };
                }
                let reach =
                    if brush.kind == Brush::SHADOW { SHADOW_REACH * shape.shared.size[2] } else { 0.0 };
                let bounds =
                    Bounds { min: shape.start, max: shape.end }.grown(reach).transformed(&shape.matrix);
                // What is out of sight gets no picture.
                if bounds.grown(1.0).intersection(self.clipping.visible).is_empty() {
                    self.forbid_shifting();
                } else if is_glyph {
                    self.glyph(&shape, quad.brush != 0);
                } else if brush.kind == Brush::SHADOW {
                    self.shadow(&shape);
                } else {
                    self.filled_box(&shape, brush);
                }
            }
            motion = Some(if motion.is_none_or(|known| known == own_motion) {
                own_motion
            } else {
                Motion::Unevenly
            });
        }
        Outcome { motion: motion.unwrap_or_default(), ..std::mem::take(&mut self.outcome) }
    }

    #[inline]
    pub(super) fn patch(&mut self, Patch { matrix, across, down, source, color, edges }: &Patch<'_>) {
        let corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(column, row)| {
            let point = Vec2::new(across.points[column], down.points[row]);
            let texel = Vec2::new(across.texels[column], down.texels[row]);
            Corner { position: **matrix * point.extend(1.0), texel, color: color(point) }
        });
        let is_flat = corners.iter().all(|corner| corner.position.z == 1.0);
        if is_flat
            && edges.is_empty()
            && self
                .clipping
                .untouched
                .contains(Bounds::around(corners.map(|corner| corner.position.truncate())))
        {
            self.start_run(source);
            self.push(corners.each_ref(), source);
        } else {
            self.polygon(Polygon::from_slice(&corners), source, edges);
        }
    }

    /// Draws a convex polygon within its shape's outline and its clips.
    pub(super) fn polygon(&mut self, mut polygon: Polygon, source: &Source, edges: &[Edge]) {
        cut(&mut polygon, Vec3::new(0.0, 0.0, 1.0));
        for corner in &mut polygon {
            corner.position.z = corner.position.z.max(NEAREST);
        }
        if polygon.is_empty() || !polygon.iter().all(|corner| corner.position.is_finite()) {
            return;
        }
        let is_untouched = self.clipping.untouched.contains(bounds_of(&polygon));
        if is_untouched && edges.is_empty() {
            return self.emit(&polygon, source);
        }
        self.outcome.is_fixed |= !is_untouched;
        let clipping = self.clipping.clone();
        let masked = (!clipping.masks.is_empty())
            .then(|| self.apply_masks(&mut polygon, source, &clipping.masks, clipping.visible));
        let source = masked.as_ref().unwrap_or(source);
        let mut parts = Vec::new();
        cut_smoothly(polygon, edges, &mut parts);
        for part in parts {
            if is_untouched {
                self.emit(&part, source);
            } else {
                clipping.cut(part).iter().for_each(|part| self.emit(part, source));
            }
        }
    }

    fn start_run(&mut self, source: &Source) {
        let need = match source {
            Source::White => Need::AnyTexture,
            Source::Slot => Need::Slot(self.slot),
            Source::Picture(picture) => {
                if self.outcome.pictures.last().is_none_or(|last| !Arc::ptr_eq(last, picture)) {
                    self.outcome.pictures.push(picture.clone());
                }
                Need::Texture(picture.texture)
            }
        };
        match (self.outcome.runs.last_mut(), need) {
            (Some((_, Need::Texture(_))), Need::AnyTexture) => {}
            (Some((_, last @ Need::AnyTexture)), Need::Texture(_)) => *last = need,
            (Some((_, last)), _) if *last == need => {}
            _ => self.outcome.runs.push((self.quads.len() as u32, need)),
        }
    }

    fn emit(&mut self, polygon: &[Corner], source: &Source) {
        self.start_run(source);
        let is_plain =
            matches!(source, Source::White) && polygon.iter().all(|corner| corner.color == polygon[0].color);
        let is_true = |from: &Corner| polygon.iter().all(|to| slip(from, to) <= PERSPECTIVE_TOLERANCE);
        if is_plain || polygon.iter().all(is_true) {
            for index in (1..polygon.len().saturating_sub(1)).step_by(2) {
                let last = (index + 2).min(polygon.len() - 1);
                self.push([0, index, index + 1, last].map(|corner| &polygon[corner]), source);
            }
        } else {
            for index in 2..polygon.len() {
                self.push_in_perspective(
                    [polygon[0], polygon[index - 1], polygon[index]],
                    source,
                    MOST_HALVINGS,
                );
            }
        }
    }

    /// A host maps textures with no perspective, so a triangle is halved until that is near enough.
    fn push_in_perspective(&mut self, mut corners: [Corner; 3], source: &Source, halvings: u32) {
        let slips = [0, 1, 2].map(|side| slip(&corners[side], &corners[(side + 1) % 3]));
        let worst = (0..3).max_by(|a, b| slips[*a].total_cmp(&slips[*b])).unwrap_or(0);
        corners.rotate_left(worst);
        let [from, to, opposite] = corners;
        let middle = from.toward(&to, from.position.z / (from.position.z + to.position.z));
        let is_last = |a: &Corner| slip(a, &middle) <= PERSPECTIVE_TOLERANCE;
        let is_settled = slips[(worst + 1) % 3].max(slips[(worst + 2) % 3]) <= PERSPECTIVE_TOLERANCE;
        if slips[worst] <= PERSPECTIVE_TOLERANCE || halvings == 0 {
            self.push([&from, &to, &opposite, &opposite], source);
        } else if is_settled && corners.iter().all(is_last) {
            self.push([&middle, &to, &opposite, &from], source);
        } else {
            self.push_in_perspective([from, middle, opposite], source, halvings - 1);
            self.push_in_perspective([middle, to, opposite], source, halvings - 1);
        }
    }

    #[inline]
    fn push(&mut self, corners: [&Corner; 4], source: &Source) {
        // A smooth edge may reach past its picture's border.
        let uv = |texel: Vec2| match source {
            Source::White => Textures::white_uv(),
            Source::Picture(picture) => {
                (picture.origin + texel.max(Vec2::splat(-0.5)).min(picture.size + 0.5)) / picture.side
            }
            Source::Slot => texel.max(Vec2::ZERO).min(Vec2::ONE),
        };
        // With no alpha, premultiplied colour is added.
        let tint = if self.adds { self.tint.with_w(0.0) } else { self.tint };
        let pixels = corners.map(Corner::pixel);
        self.outcome.bounds = self.outcome.bounds.union(Bounds::around(pixels));
        self.quads.push(std::array::from_fn(|index| Vertex {
            position: pixels[index].into(),
            color: pack(corners[index].color * tint),
            uv: uv(corners[index].texel).into(),
        }));
    }
}

/// Pixels between where the middle of a side is seen, and the middle of what is seen.
fn slip(from: &Corner, to: &Corner) -> f32 {
    let (near, far) = (from.position.z, to.position.z);
    from.pixel().distance(to.pixel()) * (near - far).abs() / (2.0 * (near + far))
}
