//! Keeps the triangles from frame to frame, and makes again only those of items that have changed.

use std::hash::BuildHasher;

use glam::{Mat3, Vec2};
use quoin_formats::Blend;
use rustc_hash::FxBuildHasher;

use super::{
    Call, Textures, Vertex,
    layout::{Order, Run, Slot, Vertices},
    tessellator::{Motion, Outcome, Tessellator},
};
use crate::{
    DrawList,
    bounds::Bounds,
    cursor::{Cursor, News},
    gpu::{Placement, Quad},
    internal::frame_of,
    plain::Data,
    scene::FlatItem,
};

/// Pixels that an item may move or grow by, among calls of several kinds, before all are batched again.
const CLAIMED_MARGIN: f32 = 1.0;

/// Updates for which an item has to keep still before it is made again at its best.
const REST: u64 = 8;

/// What the mesh holds for one item of the scene.
#[derive(Default)]
struct Entry {
    /// A digest of all that its vertices were made from, but for its origin. `None` while it is not drawn.
    digest: Option<u64>,
    matrix: Mat3,
    /// The update in which that last changed; 0 if it never has.
    moved_at: u64,
    outcome: Outcome,
    slot: Slot,
    blend: Blend,
    /// The bounds that batching last worked with.
    claimed: Bounds,
    is_listed: bool,
}

/// A draw list as simple triangles.
#[derive(Default)]
pub struct Mesh {
    cursor: Cursor,
    arrangement_revision: u64,
    target: [u32; 2],
    /// By item.
    entries: Vec<Entry>,
    /// The items that are drawn, back to front.
    drawn: Vec<u32>,
    vertices: Vertices,
    order: Order,
    needs_arranging: bool,
    updates: u64,
    /// The items that were made while they moved.
    drafts: Vec<u32>,
    scratch: Vec<[Vertex; 4]>,
}

impl Mesh {
    /// Catches up with a list, and returns whether anything has changed. Give it the same `textures` each time.
    pub fn update(&mut self, list: DrawList<'_>, textures: &mut Textures) -> bool {
        let frame = frame_of(&list);
        let mut news = self.cursor.advance(frame.identity, frame.revision);
        if std::mem::replace(&mut self.target, list.target_size()) != list.target_size() {
            news = News::Everything;
        }
        if news == News::Everything {
            *self =
                Self { cursor: self.cursor, target: self.target, needs_arranging: true, ..Self::default() };
            textures.open_first();
        }
        self.updates += 1;
        if news != News::Nothing || !self.drafts.is_empty() {
            self.follow(list, textures, news);
        }
        let has_changed = self.needs_arranging || self.vertices.table.has_changes();
        if std::mem::take(&mut self.needs_arranging) {
            self.arrange(list);
        }
        self.vertices.table.publish();
        self.order.indices.publish();
        has_changed
    }

    /// Every vertex. Some are spare, and belong to triangles with no area or to none.
    pub fn vertices(&self) -> &[Vertex] {
        self.vertices.table.as_flattened()
    }

    /// Three to a triangle. Triangles wind both ways, so draw with no culling.
    pub fn indices(&self) -> &[u32] {
        self.order.indices.as_flattened()
    }

    /// The vertices as bytes, and which of those the last update changed.
    pub fn vertex_data(&self) -> Data<'_> {
        self.vertices.table.view()
    }

    /// The same for the indices.
    pub fn index_data(&self) -> Data<'_> {
        self.order.indices.view()
    }

    /// What to draw, in order.
    pub fn calls(&self) -> &[Call] {
        &self.order.calls
    }

    fn follow(&mut self, list: DrawList<'_>, textures: &mut Textures, news: News) {
        let revision = list.scene.arrangement_revision();
        let is_rearranged = std::mem::replace(&mut self.arrangement_revision, revision) != revision;
        let suspects = if is_rearranged || news == News::Everything {
            self.list_items(list);
            None
        } else if news == News::Changes {
            changed_items(list)
        } else {
            Some(Vec::new())
        };
        let mut scratch = std::mem::take(&mut self.scratch);
        let mut tessellator = Tessellator::new(list, textures, &mut scratch);
        for id in
            suspects.unwrap_or_else(|| self.drawn.clone()).into_iter().chain(std::mem::take(&mut self.drafts))
        {
            if self.entries.get(id as usize).is_some_and(|entry| entry.is_listed) {
                self.refresh(id, &mut tessellator);
            }
        }
        self.scratch = scratch;
        self.drafts.sort_unstable();
        self.drafts.dedup();
    }

    /// Finds what is drawn now, and lets go of the rest.
    fn list_items(&mut self, list: DrawList<'_>) {
        let before = std::mem::replace(&mut self.drawn, list.scene.flat_order().collect());
        if before == self.drawn {
            return;
        }
        self.needs_arranging = true;
        let count = self.drawn.iter().max().map_or(0, |last| *last as usize + 1);
        self.entries.resize_with(self.entries.len().max(count), Entry::default);
        before.iter().for_each(|id| self.entries[*id as usize].is_listed = false);
        self.drawn.iter().for_each(|id| self.entries[*id as usize].is_listed = true);
        for id in before {
            let entry = &mut self.entries[id as usize];
            if !entry.is_listed {
                self.vertices.fill(&mut std::mem::take(entry).slot, &[]);
            }
        }
    }

    fn refresh(&mut self, id: u32, tessellator: &mut Tessellator<'_>) {
        let (item, entry) = (tessellator.list.scene.flat_item(id), &mut self.entries[id as usize]);
        let clipping = tessellator.enter_clip(item.placement.clip);
        let (digest, matrix) = (digest_of(&item, clipping.digest), item.placement.matrix());
        if entry.digest.is_some() && entry.matrix != matrix {
            entry.moved_at = self.updates;
        }
        let is_moving = entry.moved_at > 0 && self.updates < entry.moved_at + REST;
        let is_alike = entry.digest == Some(digest) && (is_moving || !entry.outcome.is_draft);
        if is_alike && entry.matrix == matrix {
            return self.drafts.extend(entry.outcome.is_draft.then_some(id));
        }
        let shift = if is_alike { shift_of(entry, &matrix) } else { None };
        if let Some(shift) =
            shift.filter(|shift| clipping.untouched.contains(entry.outcome.bounds.shifted(*shift)))
        {
            entry.outcome.bounds = entry.outcome.bounds.shifted(shift);
            if shift != Vec2::ZERO {
                let quads = entry.slot.start as usize..(entry.slot.start + entry.slot.used) as usize;
                for vertex in self.vertices.table.edit(quads).as_flattened_mut() {
                    vertex.position = (Vec2::from(vertex.position) + shift).into();
                }
            }
        } else {
            tessellator.is_moving = is_moving;
            let outcome = tessellator.run(id, &item);
            self.needs_arranging |= self.vertices.fill(&mut entry.slot, tessellator.quads);
            self.needs_arranging |= outcome.runs != entry.outcome.runs || item.blend != entry.blend;
            // A slot's number may have passed to another name.
            self.needs_arranging |= item.slot != 0 && !is_alike;
            (entry.outcome, entry.blend) = (outcome, item.blend);
        }
        (entry.digest, entry.matrix) = (Some(digest), matrix);
        self.drafts.extend(entry.outcome.is_draft.then_some(id));
        self.needs_arranging |= self.order.is_mixed && !entry.claimed.contains(entry.outcome.bounds);
    }

    fn arrange(&mut self, list: DrawList<'_>) {
        let mut runs = Vec::with_capacity(self.drawn.len());
        for id in &self.drawn {
            let Entry { outcome, slot, blend, claimed, .. } = &mut self.entries[*id as usize];
            *claimed = outcome.bounds.grown(CLAIMED_MARGIN);
            for (index, (first, need)) in outcome.runs.iter().enumerate() {
                let end = outcome.runs.get(index + 1).map_or(slot.capacity, |(next, _)| *next);
                runs.push(Run {
                    quads: slot.start + first..slot.start + end,
                    need: *need,
                    blend: *blend,
                    bounds: *claimed,
                });
            }
        }
        self.order.arrange(&runs, list);
    }
}

/// The items whose quads or placements may have changed. `None` if a change may reach any of them.
fn changed_items(list: DrawList<'_>) -> Option<Vec<u32>> {
    let (frame, scene) = (frame_of(&list), list.scene);
    if !frame.clips.changes.is_empty() {
        return None;
    }
    let records = |data: Data<'_>, size: usize| -> Vec<_> {
        data.changes.iter().map(|bytes| bytes.start / size..bytes.end.div_ceil(size)).collect()
    };
    let mut items = Vec::new();
    for id in records(frame.placements, size_of::<Placement>()).into_iter().flatten() {
        if scene.carries_others(id as u32) {
            return None;
        }
        items.push(scene.item_of(id as u32));
    }
    let quads: &[Quad] = bytemuck::cast_slice(frame.quads.bytes);
    for changed in records(frame.quads, size_of::<Quad>()) {
        // Quads that were emptied, and a triangle's second record, are known by those before them.
        let quads = quads[changed.start.saturating_sub(2)..changed.end]
            .iter()
            .filter(|quad| quad.placement != Quad::TAIL);
        items.extend(quads.map(|quad| scene.item_of(quad.placement & !Quad::TRIANGLE)));
    }
    items.dedup();
    Some(items)
}

fn digest_of(item: &FlatItem, clipping: u64) -> u64 {
    let mut placement = item.placement;
    placement.target_from_local[6..8].fill(0.0);
    let words: [u32; 14] = bytemuck::cast(placement);
    FxBuildHasher.hash_one((words, item.version, item.tint, item.blend, item.adds, clipping))
}

/// How far an item's vertices go when only its origin has moved, if they all go alike.
fn shift_of(entry: &Entry, matrix: &Mat3) -> Option<Vec2> {
    let [before, origin] = [&entry.matrix, matrix].map(|matrix| matrix.z_axis.truncate());
    if entry.outcome.is_fixed || matrix.row(2) != glam::Vec3::Z {
        return None;
    }
    let (shift, snapped) = (origin - before, |origin: Vec2| (origin + Placement::SNAP_BIAS).floor());
    match entry.outcome.motion {
        Motion::Exactly => Some(shift),
        Motion::WithSnappedOrigin => Some(snapped(origin) - snapped(before)),
        Motion::Unevenly => (shift == shift.round()).then_some(shift),
    }
}
