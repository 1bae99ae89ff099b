//! The scene as it is drawn with no sheets: what is in a group goes straight to the target.

use std::{ops::Range, sync::Arc};

use quoin_formats::{Blend, Color};

use super::Scene;
use crate::gpu::{Clip, Placement};

/// An item, with what the groups around it would have done to its picture.
pub(crate) struct FlatItem {
    /// Its part of the quad table.
    pub quads: Range<usize>,
    pub version: u32,
    pub placement: Placement,
    /// The tint of those groups.
    pub tint: [u8; 4],
    pub blend: Blend,
    pub adds: bool,
    /// The slot that it shows, or 0.
    pub slot: u16,
}

impl Scene {
    /// A number that changes whenever [`Self::flat_order`] may have.
    pub(crate) fn arrangement_revision(&self) -> u64 {
        self.arrangement.revision
    }

    /// The items that have something to draw, back to front.
    pub(crate) fn flat_order(&self) -> impl Iterator<Item = u32> {
        let is_drawn =
            |id: &u32| self.items[*id as usize].shows == 0 && self.has_ink(*id) && self.is_in_view(*id);
        self.sequence.iter().copied().filter(is_drawn)
    }

    pub(crate) fn flat_item(&self, id: u32) -> FlatItem {
        let (item, placement) = (&self.items[id as usize], self.placement(id));
        let mut flat = FlatItem {
            quads: item.slot.start as usize..(item.slot.start + item.slot.used) as usize,
            version: item.version,
            placement,
            tint: [255; 4],
            blend: item.pipeline.blend,
            adds: false,
            slot: item.texture,
        };
        let mut group = placement.group;
        while let Some(picture) = (group != 0).then(|| self.arrangement.picture_of(group)).flatten() {
            let outer = self.placement(picture);
            // A hole in a group would become a hole in the game's picture.
            let is_hole = flat.blend == Blend::Erase;
            flat.tint = if is_hole { [0; 4] } else { Color(flat.tint).tinted(Color(outer.tint)).0 };
            flat.adds |= outer.flags & Placement::ADDS != 0;
            if flat.blend == Blend::Normal {
                flat.blend = self.items[picture as usize].pipeline.blend;
            }
            group = outer.group;
        }
        flat
    }

    /// A clip, then each around it. In place of a group's own record come those of its picture.
    pub(crate) fn flat_clips(&self, mut index: u32) -> impl Iterator<Item = &Clip> {
        std::iter::from_fn(move || {
            while let Some(picture) = self.arrangement.picture_of(index) {
                index = self.placement(picture).clip;
            }
            let clip = (index != 0).then(|| &self.clips[index as usize])?;
            index = clip.parent;
            Some(clip)
        })
    }

    /// The item that a placement belongs to, which is another for a part.
    pub(crate) fn item_of(&self, mut id: u32) -> u32 {
        while self.placements[id as usize].flags & Placement::PART != 0 {
            id = self.placements[id as usize].base;
        }
        id
    }

    /// Whether other items move or fade with this one.
    pub(crate) fn carries_others(&self, id: u32) -> bool {
        let item = &self.items[id as usize];
        item.has_riders || item.shows != 0
    }

    pub(crate) fn slot_name(&self, number: u16) -> Option<Arc<str>> {
        self.names.get(number)
    }
}
