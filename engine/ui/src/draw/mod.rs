//! The tables that a frame is drawn from.
//!
//! Each element owns a slot of quads and one placement. The order list names every quad to draw, so a
//! change of structure rewrites it alone, and a repaint that fits its slot does not touch it.

pub mod gpu;
mod table;

use std::sync::atomic::{AtomicU64, Ordering};

use quoin_atlas::Area;
use quoin_formats::Visibility;
use rustc_hash::FxHashMap;

use self::gpu::{Brush, Clip, Frame, Placement, Quad};
pub(crate) use self::table::Table;
use crate::{
    resources::Entries,
    tree::{NodeId, Tree},
};

/// What a renderer draws. It knows what changed since the one before, so that only that is uploaded.
#[derive(Clone, Copy)]
pub struct DrawList<'a>(Frame<'a>);

impl<'a> DrawList<'a> {
    /// The size in pixels of the target that it was made for.
    pub fn target_size(&self) -> [u32; 2] {
        self.0.target
    }

    #[doc(hidden)]
    pub fn frame(&self) -> &Frame<'a> {
        &self.0
    }
}

/// An element's part of the quad table. Quads past `used` have no area.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Slot {
    start: u32,
    pub used: u32,
    capacity: u32,
}

/// Rounds up to one of a few sizes, which leaves text room to change and lets slots be reused.
fn capacity_for(quads: u32) -> u32 {
    if quads <= 2 { quads } else { quads.next_multiple_of((quads.next_power_of_two() / 8).max(4)) }
}

#[derive(Default)]
struct Brushes {
    table: Table<Brush>,
    users: Vec<u32>,
    by_value: FxHashMap<[u32; 16], u32>,
    vacant: Vec<u32>,
}

pub(crate) struct Scene {
    identity: u64,
    revision: u64,
    order: Table<u32>,
    quads: Table<Quad>,
    vacant_slots: FxHashMap<u32, Vec<u32>>,
    brushes: Brushes,
    placements: Table<Placement>,
    clips: Table<Clip>,
    vacant_clips: Vec<u32>,
    page_changes: Vec<(usize, Area)>,
    /// The nodes that are shown, back to front.
    pub nodes: Vec<NodeId>,
    /// The quads of those nodes.
    pub quads_drawn: u32,
    slots_moved: bool,
}

impl Default for Scene {
    fn default() -> Self {
        static NEXT_IDENTITY: AtomicU64 = AtomicU64::new(1);
        let mut scene = Self {
            identity: NEXT_IDENTITY.fetch_add(1, Ordering::Relaxed),
            revision: 0,
            order: Table::default(),
            quads: Table::default(),
            vacant_slots: FxHashMap::default(),
            brushes: Brushes::default(),
            placements: Table::default(),
            clips: Table::default(),
            vacant_clips: Vec::new(),
            page_changes: Vec::new(),
            nodes: Vec::new(),
            quads_drawn: 0,
            slots_moved: false,
        };
        // Index 0 of each stands for "none".
        scene.clips.resize(1);
        scene.brushes.table.resize(1);
        scene.brushes.users.push(0);
        scene
    }
}

impl Scene {
    pub(crate) fn placement(&self, node: NodeId) -> Placement {
        self.placements.get(node.index()).copied().unwrap_or_default()
    }

    pub(crate) fn set_placement(&mut self, node: NodeId, placement: Placement) {
        self.placements.set(node.index(), placement);
    }

    pub(crate) fn clip(&self, index: u32) -> Option<&Clip> {
        self.clips.get(index as usize).filter(|_| index != 0)
    }

    /// Writes or frees the clip at `index`, which is 0 for a node that has none yet.
    pub(crate) fn set_clip(&mut self, index: &mut u32, clip: Option<Clip>) {
        match clip {
            Some(clip) => {
                if *index == 0 {
                    *index = self.vacant_clips.pop().unwrap_or(self.clips.len() as u32);
                }
                self.clips.set(*index as usize, clip);
            }
            None if *index != 0 => self.vacant_clips.push(std::mem::take(index)),
            None => {}
        }
    }

    /// The index of a brush, held for one quad until that quad is replaced.
    pub(crate) fn hold_brush(&mut self, brush: Brush) -> u32 {
        let Brushes { table, users, by_value, vacant } = &mut self.brushes;
        let index = *by_value.entry(bytemuck::cast(brush)).or_insert_with(|| {
            let index = vacant.pop().unwrap_or(table.len() as u32);
            table.set(index as usize, brush);
            users.resize(table.len(), 0);
            index
        });
        users[index as usize] += 1;
        index
    }

    /// Puts `quads` in a slot, and lets go of the brushes and pool entries of those that were there.
    pub(crate) fn set_geometry(&mut self, slot: &mut Slot, quads: &[Quad], entries: &mut Entries) {
        let Brushes { table, users, by_value, vacant } = &mut self.brushes;
        for old in &self.quads[slot.start as usize..][..slot.used as usize] {
            entries.release(old.spec);
            if old.brush != 0 {
                users[old.brush as usize] -= 1;
                if users[old.brush as usize] == 0 {
                    by_value.remove(&bytemuck::cast::<_, [u32; 16]>(table[old.brush as usize]));
                    vacant.push(old.brush);
                }
            }
        }

        let used = quads.len() as u32;
        let mut written = slot.used.max(used);
        if used > slot.capacity || used * 4 < slot.capacity {
            if slot.capacity > 0 {
                self.vacant_slots.entry(slot.capacity).or_default().push(slot.start);
            }
            slot.capacity = capacity_for(used);
            let reused = self.vacant_slots.get_mut(&slot.capacity).and_then(Vec::pop);
            slot.start = reused.unwrap_or(self.quads.len() as u32);
            self.quads.resize(self.quads.len().max((slot.start + slot.capacity) as usize));
            written = slot.capacity;
            self.slots_moved = true;
        }
        // Only shown nodes are painted. Whatever else comes here is followed by a new count.
        self.quads_drawn = (self.quads_drawn + used).saturating_sub(slot.used);
        slot.used = used;
        for index in 0..written as usize {
            self.quads.set(slot.start as usize + index, quads.get(index).copied().unwrap_or_default());
        }
    }

    /// Finds which nodes are shown and sorts them. One that appears is painted if it is out of date.
    pub(crate) fn sort_nodes(&mut self, tree: &mut Tree) {
        let mut depths = Vec::with_capacity(self.nodes.len());
        let mut pending = Vec::from_iter(tree.root.map(|root| (root, 0, true)));
        while let Some((id, z, parent_shown)) = pending.pop() {
            let node = &mut tree[id];
            let z = z + i32::from(node.element.z);
            let shown = parent_shown && node.element.visibility == Visibility::Visible;
            pending.extend(node.children.iter().rev().map(|child| (*child, z, shown)));
            if !std::mem::replace(&mut node.shown, shown) && shown && node.needs_painting {
                tree.pending.paint.push(id);
            }
            depths.extend(shown.then_some((z, id)));
        }
        depths.sort_by_key(|(z, _)| *z);
        self.nodes.clear();
        self.nodes.extend(depths.into_iter().map(|(_, id)| id));
        self.slots_moved = true;
    }

    pub(crate) fn write_order(&mut self, tree: &Tree) {
        if std::mem::take(&mut self.slots_moved) {
            let slots = || self.nodes.iter().map(|node| tree[*node].geometry);
            self.quads_drawn = slots().map(|slot| slot.used).sum();
            self.order.resize(slots().map(|slot| slot.capacity as usize).sum());
            for (position, quad) in
                slots().flat_map(|slot| slot.start..slot.start + slot.capacity).enumerate()
            {
                self.order.set(position, quad);
            }
        }
    }

    pub(crate) fn publish<'a>(&'a mut self, entries: &'a mut Entries, target: [u32; 2]) -> DrawList<'a> {
        let (specs, pool) = entries.tables();
        macro_rules! each_table {
            ($method:ident) => {
                [
                    self.order.$method(),
                    self.quads.$method(),
                    specs.$method(),
                    self.brushes.table.$method(),
                    self.placements.$method(),
                    self.clips.$method(),
                ]
            };
        }
        if each_table!(has_changes).contains(&true)
            || pool.pages().iter().any(|page| !page.changes().is_empty())
        {
            self.revision += 1;
            each_table!(publish);
            self.page_changes.clear();
            for (index, page) in pool.pages().iter().enumerate() {
                self.page_changes.extend(page.changes().iter().map(|area| (index, *area)));
            }
            pool.forget_changes();
        }
        DrawList(Frame {
            identity: self.identity,
            revision: self.revision,
            target,
            tables: each_table!(view),
            pool,
            page_changes: &self.page_changes,
        })
    }
}
