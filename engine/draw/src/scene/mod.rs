//! The tables that a frame is drawn from.
//!
//! An item is one placement and one slot of quads: an element, a group's picture, or one drawing of a sketch.
//! The order list names every quad to draw, so a change of structure rewrites it alone, and a repaint that fits
//! its slot does not touch it.

mod arrange;
pub(crate) mod batch;
mod clips;
mod flat;
mod geometry;
mod list;
mod names;
mod order;

use std::ops::Range;

use glam::Vec2;
use quoin_formats::Blend;
use rustc_hash::FxHashMap;

use self::{arrange::Arrangement, geometry::Slot, names::Names};
pub use self::{
    clips::Clips,
    geometry::{Drawing, Geometry},
    list::{DrawList, commands_of, frame_of, occluders_of},
};
pub(crate) use self::{flat::FlatItem, geometry::capacity_for};
use crate::{
    bounds::Bounds,
    cursor::{Cursor, new_identity},
    gpu::{self, Placement},
    pool::Entries,
    table::Table,
};

/// Pixels that smoothing and snapping may add around an item's ink.
const SMOOTHING: f32 = 1.0;

/// What items need in common to share a draw call, beside a texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pipeline {
    /// As [`Scene::intern`] numbers it.
    pub material: u16,
    pub blend: Blend,
}

#[derive(Clone, Default)]
struct Item {
    slot: Slot,
    /// Its part of the order list, as of the last time that it was drawn.
    first_rank: u32,
    ranks: u32,
    /// In its own space: its ink, the same with that of all that ever rode on it, and its opaque part.
    ink: Bounds,
    reach: Bounds,
    solid: Bounds,
    /// In the target: the bounds that batching last worked with.
    claimed: Bounds,
    /// Counts the times that it was painted.
    version: u32,
    /// The node that it belongs to.
    owner: u32,
    /// The group whose picture it is, or 0.
    shows: u32,
    pipeline: Pipeline,
    texture: u16,
    is_in_view: bool,
    has_riders: bool,
    has_parts: bool,
    has_triangles: bool,
    /// Whether its quads were given up while it was out of sight.
    is_dropped: bool,
}

pub struct Scene {
    identity: u64,
    revision: u64,
    sheet_revision: u64,
    /// An item's placement has its index. Index 0 stands for "none".
    items: Vec<Item>,
    placements: Table<Placement>,
    vacant: Vec<u32>,
    parts: FxHashMap<u32, Vec<u32>>,
    pub geometry: Geometry,
    pub clips: Clips,
    names: Names,
    /// The items that are shown, back to front. A group's picture follows what is in the group.
    sequence: Vec<u32>,
    arrangement: Arrangement,
    needs_arranging: bool,
    dropped: usize,
    /// Whether something may have gone out of sight since this was last taken.
    pub has_departures: bool,
    /// The revision of the pool that its own last one drew from, and the specs that changed with that.
    pool_cursor: Cursor,
    spec_changes: Vec<Range<usize>>,
}

impl Default for Scene {
    fn default() -> Self {
        let mut placements = Table::default();
        placements.resize(1);
        Self {
            identity: new_identity(),
            revision: 0,
            sheet_revision: 0,
            items: vec![Item::default()],
            placements,
            vacant: Vec::new(),
            parts: FxHashMap::default(),
            geometry: Geometry::default(),
            clips: Clips::default(),
            names: Names::default(),
            sequence: Vec::new(),
            arrangement: Arrangement::default(),
            needs_arranging: true,
            dropped: 0,
            has_departures: false,
            pool_cursor: Cursor::default(),
            spec_changes: Vec::new(),
        }
    }
}

impl Scene {
    /// The number of a material's or a slot's name. It is never 0, and it must be given to an item before the
    /// next is asked for.
    pub fn intern(&mut self, name: &str) -> u16 {
        self.names.number(name, self.items.iter().flat_map(|item| [item.pipeline.material, item.texture]))
    }

    /// Makes room for this many items in all.
    pub fn reserve(&mut self, count: usize) {
        if count > 2 * self.items.capacity() {
            self.items.reserve_exact(count + count / 128 - self.items.len());
        }
    }

    pub fn add_item(&mut self, owner: u32) -> u32 {
        let id = self.vacant.pop().unwrap_or_else(|| {
            self.items.push(Item::default());
            self.placements.resize(self.items.len());
            self.items.len() as u32 - 1
        });
        self.items[id as usize].owner = owner;
        id
    }

    /// Frees an item, unless it is 0. It must be out of the sequence by the next arranging.
    pub fn remove_item(&mut self, id: u32, entries: &mut Entries) {
        if id != 0 {
            self.empty(id, entries);
            let item = &mut self.items[id as usize];
            self.dropped -= usize::from(item.is_dropped);
            *item = Item { version: item.version, ..Item::default() };
            self.placements.set(id as usize, Placement::default());
            self.vacant.push(id);
        }
    }

    /// Lets go of all that it holds in a pool which others go on using.
    pub fn release_entries(mut self, entries: &mut Entries) {
        for id in 1..self.items.len() as u32 {
            self.empty(id, entries);
        }
        self.clips.free_all();
        self.clips.release_masks(entries);
    }

    fn empty(&mut self, id: u32, entries: &mut Entries) {
        let item = &mut self.items[id as usize];
        self.arrangement.quads_before.take();
        self.needs_arranging |= self.geometry.fill(&mut item.slot, &[], entries);
        if std::mem::take(&mut item.has_parts) {
            self.vacant.extend(self.parts.remove(&id).into_iter().flatten());
        }
    }

    #[inline]
    pub fn has_ink(&self, id: u32) -> bool {
        self.items[id as usize].slot.used > 0
    }

    /// Whether an item covers all of a rectangle of this size, in its own space, with opaque colour.
    pub fn covers(&self, id: u32, size: [f32; 2]) -> bool {
        self.items[id as usize].solid.contains(Bounds { min: Vec2::ZERO, max: size.into() })
    }

    /// The specs of an item's quads.
    pub fn specs_of(&self, id: u32) -> impl Iterator<Item = u32> {
        let Slot { start, used, .. } = self.items[id as usize].slot;
        let quads = self.geometry.quads[start as usize..][..used as usize].iter();
        quads.filter(|quad| quad.placement != gpu::Quad::TAIL).map(|quad| quad.spec)
    }

    /// As it was set, and so perhaps relative to a base.
    #[inline]
    pub fn own_placement(&self, id: u32) -> &Placement {
        &self.placements[id as usize]
    }

    /// In pixels of the target.
    pub fn placement(&self, id: u32) -> Placement {
        self.placements[id as usize].resolved(&self.placements)
    }

    #[inline]
    pub fn place(&mut self, id: u32, placement: Placement, pipeline: Pipeline) {
        let old = &self.placements[id as usize];
        let is_reparented = (old.base, old.group) != (placement.base, placement.group);
        let is_restyled = std::mem::replace(&mut self.items[id as usize].pipeline, pipeline) != pipeline;
        self.needs_arranging |= is_reparented || is_restyled;
        if self.placements.set(id as usize, placement) {
            self.touch(id);
        }
        self.cull(id);
    }

    /// The placement of an item's next part, which its last drawing may have left for it.
    pub fn place_part(&mut self, drawing: &mut Drawing, placement: Placement) -> u32 {
        let kept = self.parts.get(&placement.base).and_then(|parts| parts.get(drawing.parts.len())).copied();
        let id = kept.unwrap_or_else(|| self.add_item(0));
        self.placements.set(id as usize, placement);
        drawing.parts.push(id);
        id
    }

    pub fn set_drawing(&mut self, id: u32, drawing: &mut Drawing, entries: &mut Entries) {
        let item = &mut self.items[id as usize];
        item.version = item.version.wrapping_add(1);
        if item.slot.used as usize != drawing.quads.len() || item.has_triangles || drawing.has_triangles {
            self.arrangement.quads_before.take();
        }
        self.needs_arranging |= self.geometry.fill(&mut item.slot, &drawing.quads, entries);
        self.needs_arranging |= item.ranks > 0 && item.slot.used > item.ranks;
        self.needs_arranging |= std::mem::replace(&mut item.texture, drawing.texture) != drawing.texture;
        self.dropped -= usize::from(std::mem::take(&mut item.is_dropped));
        (item.ink, item.solid, item.has_triangles) = (drawing.ink, drawing.solid, drawing.has_triangles);
        item.reach = if item.has_riders { item.reach.union(item.ink) } else { item.ink };
        if item.has_parts || !drawing.parts.is_empty() {
            let parts = self.parts.entry(id).or_default();
            self.vacant.extend(parts.iter().skip(drawing.parts.len()));
            parts.clone_from(&drawing.parts);
            item.has_parts = true;
        }
        drawing.borrowed.drain(..).for_each(|spec| entries.release(spec));
        self.touch(id);
        self.cull(id);
    }

    /// Notes that an item looks different, which matters to a group that holds it.
    #[inline]
    pub fn touch(&mut self, id: u32) {
        if self.arrangement.has_groups() && self.placement(id).group != 0 {
            self.sheet_revision += 1;
        }
    }

    /// What an item with this placement may colour in the target.
    fn bounds_in_target(&self, local: Bounds, placement: &Placement) -> Bounds {
        let owns_clip = placement.flags & Placement::OWNS_CLIP != 0;
        let clip = if owns_clip { self.clips[placement.clip as usize].parent } else { placement.clip };
        local.transformed(&placement.matrix()).grown(SMOOTHING).intersection(self.clips.visible(clip))
    }

    #[inline]
    fn cull(&mut self, id: u32) {
        let (item, placement) = (&self.items[id as usize], &self.placements[id as usize]);
        if placement.base != 0 {
            let (base, ink) = (placement.base, item.ink.transformed(&placement.matrix()));
            let root = &mut self.items[base as usize];
            (root.has_riders, root.reach) = (true, root.reach.union(ink));
            return self.cull(base);
        }
        if item.shows != 0 {
            return;
        }
        let bounds = self.bounds_in_target(item.reach, placement);
        let is_in_view = !bounds.is_empty() && placement.tint[3] > 0;
        let has_outgrown = || item.has_riders || !item.claimed.contains(bounds);
        self.needs_arranging |=
            is_in_view != item.is_in_view || (is_in_view && self.arrangement.is_mixed && has_outgrown());
        self.has_departures |=
            std::mem::replace(&mut self.items[id as usize].is_in_view, is_in_view) && !is_in_view;
    }

    /// Whether an item, or the one that it rides on, reaches into the target.
    pub fn is_in_view(&self, id: u32) -> bool {
        let base = self.placements[id as usize].base;
        self.items[if base == 0 { id } else { base } as usize].is_in_view
    }

    pub fn set_sequence(&mut self, items: impl IntoIterator<Item = u32>) {
        self.sequence.clear();
        self.sequence.extend(items);
        (self.needs_arranging, self.has_departures) = (true, true);
    }

    pub fn set_target(&mut self, size: [u32; 2]) {
        self.clips.set_target(Bounds { min: Vec2::ZERO, max: size.map(|side| side as f32).into() });
    }

    /// Gives up an item's quads, and so its pool entries, until it is next in view.
    pub fn drop_drawing(&mut self, id: u32, entries: &mut Entries) {
        if self.specs_of(id).any(|spec| spec != 0) {
            self.empty(id, entries);
            self.items[id as usize].is_dropped = true;
            self.dropped += 1;
        }
    }

    /// The owners of the dropped drawings that have come into view.
    pub fn returning(&self) -> Vec<u32> {
        let sequence = if self.dropped > 0 && self.needs_arranging { &self.sequence[..] } else { &[] };
        let back = sequence.iter().filter(|id| self.items[**id as usize].is_dropped && self.is_in_view(**id));
        back.map(|id| self.items[*id as usize].owner).collect()
    }
}
