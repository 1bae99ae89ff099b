//! Turns the sequence into passes, batches and the order list.
//!
//! Groups that nest equally deep are packed on one sheet and drawn in one pass, so that their contents batch
//! together, and so do their pictures.

use std::sync::OnceLock;

use glam::{Mat3, Vec2};
use rustc_hash::FxHashMap;

use super::{
    Bounds, Scene, Table,
    batch::{Batcher, Candidate, Opened, TextureKey},
};
use crate::{
    gpu::{Brush, Clip, Command, Quad},
    plain::{Batch, Blur, Pass, Texture},
    pool::Entries,
};

/// The side of a sheet, unless a group is larger. WebGL2 promises no more.
const SHEET_SIDE: u32 = 2048;
/// Groups take room in steps of this, so that one which moves keeps its place.
const SHEET_STEP: u32 = 16;
/// Sheets come after every slot among the batcher's textures.
const FIRST_SHEET: TextureKey = 1 << 16;
/// Standard deviations past which a blur leaves nothing.
const BLUR_REACH: f32 = 3.0;
/// In pixels. Magnified further, a blur would need a sheet larger than any adapter has.
const WIDEST_DEVIATION: f32 = 340.0;

#[derive(Clone, Copy, Default)]
struct Group {
    /// The item that shows it.
    picture: u32,
    /// In pixels.
    deviation: f32,
    /// In the target.
    bounds: Bounds,
    /// How many levels of groups lie inside it.
    height: u32,
    sheet: u32,
    shift: Vec2,
}

#[derive(Default)]
pub(super) struct Arrangement {
    pub order: Table<u32>,
    pub commands: Table<Command>,
    /// The items that are drawn, in the order of `commands`.
    pub drawn: Vec<u32>,
    /// How many quads are drawn before each of those items, and then in all. It is counted when it is first asked for.
    pub quads_before: OnceLock<Vec<u32>>,
    pub passes: Vec<Pass>,
    pub batches: Vec<Batch>,
    pub blurs: Vec<Blur>,
    /// The picture that each blur is for.
    pub blurred: Vec<u32>,
    /// For each batch, the item that opened it and the one that it lies over.
    pub causes: Vec<(u32, Option<u32>)>,
    /// Whether the order depends on where items are.
    pub is_mixed: bool,
    pub is_unpublished: bool,
    /// Counts the times that it was made.
    pub revision: u64,
    /// By clip record.
    groups: FxHashMap<u32, Group>,
    scratch: Scratch,
}

#[derive(Default)]
struct Scratch {
    batcher: Batcher,
    /// Each item in view, with the group that it lies in.
    in_view: Vec<(u32, u32)>,
    by_pass: Vec<Vec<(u32, Vec2)>>,
    candidates: Vec<Candidate>,
    starts: Vec<u32>,
    ranks: Vec<u32>,
    /// How many of the drawn items are in a batch so far.
    commands: usize,
}

impl Arrangement {
    pub(super) fn has_groups(&self) -> bool {
        !self.groups.is_empty()
    }

    /// The item that shows the group with this clip record.
    pub(super) fn picture_of(&self, record: u32) -> Option<u32> {
        Some(self.groups.get(&record)?.picture)
    }
}

impl Scene {
    /// Makes `picture` the item that shows a group. `record` is 0 for a new one.
    pub fn set_group(&mut self, record: &mut u32, picture: u32, deviation: f32, visible: Bounds) {
        let deviation = deviation.min(WIDEST_DEVIATION);
        self.clips.reserve(record, visible.grown((deviation * BLUR_REACH).ceil()));
        self.items[picture as usize].shows = *record;
        let group = self.arrangement.groups.entry(*record).or_default();
        group.picture = picture;
        self.needs_arranging |= std::mem::replace(&mut group.deviation, deviation) != deviation;
    }

    pub fn remove_group(&mut self, record: &mut u32) {
        self.arrangement.groups.remove(record);
        self.clips.free(record);
    }

    /// Brings the order list up to date.
    pub fn arrange(&mut self, entries: &mut Entries) {
        self.clips.release_masks(entries);
        if !self.needs_arranging {
            return;
        }
        let mut scratch = std::mem::take(&mut self.arrangement.scratch);
        let Arrangement { drawn, passes, batches, blurs, blurred, causes, is_unpublished, .. } =
            &mut self.arrangement;
        drawn.clear();
        passes.clear();
        batches.clear();
        blurs.clear();
        blurred.clear();
        causes.clear();
        scratch.commands = 0;
        *is_unpublished = true;

        match self.find_in_view(&mut scratch.in_view) {
            Some(only) => {
                self.arrangement.drawn.extend(scratch.in_view.iter().map(|(id, _)| id));
                self.arrangement.passes.push(Pass::default());
                if let Some(&(first, _)) = scratch.in_view.first() {
                    self.add_batch(only, (first, None), scratch.in_view.len(), &mut scratch);
                }
            }
            None => {
                self.measure_groups(&mut scratch.in_view);
                self.pack_groups(&scratch.in_view, entries);
                self.batch_passes(&mut scratch);
            }
        }
        self.write_order(&mut scratch.ranks);
        self.arrangement.scratch = scratch;
        self.arrangement.quads_before.take();
        self.arrangement.revision += 1;
        self.sheet_revision += 1;
        self.needs_arranging = false;
    }

    /// Lists what there is to draw. Returns the one batch that suits it all, if there is one.
    fn find_in_view(&mut self, in_view: &mut Vec<(u32, u32)>) -> Option<Opened> {
        in_view.clear();
        let (mut pipeline, mut texture, mut is_mixed) = (None, 0, false);
        for &id in &self.sequence {
            let item = &self.items[id as usize];
            if item.shows != 0 || (item.slot.used > 0 && self.is_in_view(id)) {
                in_view.push((id, 0));
                is_mixed |= item.shows != 0 || *pipeline.get_or_insert(item.pipeline) != item.pipeline;
                is_mixed |= item.texture != 0 && texture != 0 && item.texture != texture;
                texture = texture.max(item.texture);
            }
        }
        self.arrangement.is_mixed = is_mixed;
        (!is_mixed).then(|| Opened {
            pipeline: pipeline.unwrap_or_default(),
            texture: texture.into(),
            first: 0,
            over: None,
        })
    }

    /// Finds the bounds of each item and group, and leaves out what has none.
    fn measure_groups(&mut self, in_view: &mut Vec<(u32, u32)>) {
        self.arrangement
            .groups
            .values_mut()
            .for_each(|group| (group.bounds, group.height) = (Bounds::NOTHING, 0));
        in_view.retain_mut(|(id, within)| {
            let (item, placement) = (&self.items[*id as usize], self.placement(*id));
            let (bounds, height) = match self.arrangement.groups.get_mut(&item.shows) {
                None => (self.bounds_in_target(item.ink, &placement), 0),
                Some(group) => {
                    let Bounds { min, max } = group
                        .bounds
                        .grown(group.deviation * BLUR_REACH)
                        .intersection(self.clips.visible(item.shows));
                    group.bounds = Bounds { min: min.floor(), max: max.ceil() };
                    (group.bounds, group.height + 1)
                }
            };
            (self.items[*id as usize].claimed, *within) = (bounds, placement.group);
            if let Some(outer) = self.arrangement.groups.get_mut(within).filter(|_| !bounds.is_empty()) {
                (outer.bounds, outer.height) = (outer.bounds.union(bounds), outer.height.max(height));
            }
            !bounds.is_empty()
        });
    }

    /// Gives each group its place on a sheet, and its picture a quad that shows that place.
    fn pack_groups(&mut self, in_view: &[(u32, u32)], entries: &mut Entries) {
        let group_of = |(id, _): &(u32, u32)| {
            Some((*self.arrangement.groups.get(&self.items[*id as usize].shows)?, *id))
        };
        let mut pictures: Vec<_> = in_view.iter().filter_map(group_of).collect();
        pictures.sort_by_key(|(group, _)| group.height);
        for level in pictures.chunk_by(|a, b| a.0.height == b.0.height) {
            let room = |group: &Group| {
                group.bounds.size().to_array().map(|side| {
                    (side as u32 + quoin_atlas::GUTTER).next_multiple_of(SHEET_STEP) - quoin_atlas::GUTTER
                })
            };
            let sizes: Vec<_> = level.iter().map(|(group, _)| room(group)).collect();
            let side = sizes.iter().flatten().fold(SHEET_SIDE, |most, side| most.max(*side));
            let packing = quoin_atlas::pack(&sizes, side).expect("a sheet is as large as the largest group");
            let mut placed: Vec<_> = level.iter().zip(packing.regions).collect();
            placed.sort_by_key(|(_, region)| region.page);
            for (size, sheet) in packing.extents.into_iter().zip(placed.chunk_by(|a, b| a.1.page == b.1.page))
            {
                let first_blur = self.arrangement.blurs.len();
                sheet.iter().for_each(|((group, picture), region)| {
                    self.put_group_on_sheet(*group, *picture, region.origin, entries)
                });
                let blurs = first_blur..self.arrangement.blurs.len();
                self.arrangement.passes.push(Pass { sheet: Some(size), batches: 0..0, blurs });
            }
        }
        self.arrangement.passes.push(Pass::default());
    }

    /// Puts a group at `origin` on the sheet of the next pass.
    fn put_group_on_sheet(&mut self, group: Group, picture: u32, origin: [u32; 2], entries: &mut Entries) {
        let (item, Group { bounds, deviation, .. }) = (&mut self.items[picture as usize], group);
        let corner = Vec2::from(origin.map(|at| at as f32));
        let (sheet, shift) = (self.arrangement.passes.len() as u32, corner - bounds.min);
        self.arrangement.groups.insert(item.shows, Group { sheet, shift, ..group });
        let record = Clip::new(Mat3::from_translation(-bounds.min), bounds.size().into(), 0, Clip::BOX);
        self.clips.table.set(item.shows as usize, Clip { sweep: shift.into(), ..record });

        let brush = Brush {
            kind: Brush::SHEET,
            source: Bounds::shifted(bounds, shift).corners(),
            ..Brush::default()
        };
        let brush = self.geometry.hold_brush(brush, 1);
        let quad = Quad { rect: bounds.corners(), color: [255; 4], spec: 0, brush, placement: picture };
        self.geometry.fill(&mut item.slot, &[quad], entries);
        if deviation > 0.0 {
            self.arrangement.blurred.push(picture);
            self.arrangement.blurs.push(Blur {
                origin,
                size: bounds.size().to_array().map(|side| side as u32),
                deviation,
            });
        }
    }

    fn batch_passes(&mut self, scratch: &mut Scratch) {
        let (mut by_pass, last) = (std::mem::take(&mut scratch.by_pass), self.arrangement.passes.len() - 1);
        by_pass.resize_with(last + 1, Vec::new);
        by_pass.iter_mut().for_each(Vec::clear);
        for (id, within) in &scratch.in_view {
            match self.arrangement.groups.get(within) {
                None => by_pass[last].push((*id, Vec2::ZERO)),
                Some(group) if !group.bounds.is_empty() => {
                    by_pass[group.sheet as usize].push((*id, group.shift))
                }
                Some(_) => {}
            }
        }
        for (pass, members) in by_pass.iter().enumerate() {
            scratch.candidates.clear();
            scratch.candidates.extend(members.iter().map(|(id, shift)| {
                let item = &self.items[*id as usize];
                let sheet = self.arrangement.groups.get(&item.shows).map(|group| FIRST_SHEET + group.sheet);
                Candidate {
                    bounds: item.claimed.shifted(*shift),
                    pipeline: item.pipeline,
                    texture: sheet.unwrap_or(item.texture.into()),
                }
            }));
            scratch.batcher.run(&scratch.candidates);
            self.sort_by_batch(members, scratch);
            for batch in 0..scratch.batcher.batches.len() {
                let (opened, item_of) =
                    (scratch.batcher.batches[batch], |index: u32| members[index as usize].0);
                let count = scratch.starts[batch] as usize - scratch.commands;
                self.add_batch(opened, (item_of(opened.first), opened.over.map(item_of)), count, scratch);
            }
            let end = self.arrangement.batches.len();
            self.arrangement.passes[pass].batches = end - scratch.batcher.batches.len()..end;
        }
        scratch.by_pass = by_pass;
    }

    /// Adds a pass's items to those drawn, batch by batch, and leaves in `starts` where each batch ends.
    fn sort_by_batch(&mut self, members: &[(u32, Vec2)], Scratch { batcher, starts, .. }: &mut Scratch) {
        let drawn = &mut self.arrangement.drawn;
        starts.clear();
        starts.resize(batcher.batches.len(), 0);
        batcher.chosen.iter().for_each(|batch| starts[*batch as usize] += 1);
        let mut next = drawn.len() as u32;
        starts.iter_mut().for_each(|count| next += std::mem::replace(count, next));
        drawn.resize(next as usize, 0);
        for ((id, _), batch) in members.iter().zip(&batcher.chosen) {
            drawn[starts[*batch as usize] as usize] = *id;
            starts[*batch as usize] += 1;
        }
    }

    /// Makes a batch of the next `count` items that are drawn. It gets its indices when the order is written.
    fn add_batch(&mut self, opened: Opened, cause: (u32, Option<u32>), count: usize, scratch: &mut Scratch) {
        let arrangement = &mut self.arrangement;
        let first_command = scratch.commands;
        scratch.commands += count;
        let name = |index: u16| self.names.get(index);
        arrangement.causes.push(cause);
        arrangement.batches.push(Batch {
            indices: 0..0,
            material: name(opened.pipeline.material),
            blend: opened.pipeline.blend,
            texture: match opened.texture.checked_sub(FIRST_SHEET) {
                Some(pass) => Some(Texture::Sheet(pass as usize)),
                None => name(opened.texture as u16).map(Texture::Slot),
            },
            commands: first_command as u32..scratch.commands as u32,
        });
        if !arrangement.is_mixed {
            arrangement.passes[0].batches = 0..1;
        }
    }
}
