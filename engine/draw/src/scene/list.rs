//! What a renderer and an inspector see of the scene.

use glam::Vec2;
use quoin_formats::Blend;

use super::{Bounds, Scene};
use crate::{
    bounds::is_axis_aligned,
    cursor::News,
    gpu::{Clip, Frame, Occluder, Placement},
    plain::{Batch, Blur, Data, Pass},
    pool::Entries,
};

/// Pixels under which an opaque part hides too little to be worth drawing twice.
const SMALLEST_OCCLUDER: f32 = 48.0 * 48.0;

/// What a renderer draws. It knows what changed since the one before, so that only that is uploaded.
#[derive(Clone, Copy)]
pub struct DrawList<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) entries: &'a Entries,
    frame: Frame<'a>,
    target: [u32; 2],
    seconds: f32,
}

impl<'a> DrawList<'a> {
    /// The size in pixels of the target that it was made for.
    pub fn target_size(&self) -> [u32; 2] {
        self.target
    }

    /// The clock that materials read.
    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    /// What to draw into, in order. The last is the target, and is the only one if the screen has no group.
    pub fn passes(&self) -> &'a [Pass] {
        &self.scene.arrangement.passes
    }

    /// The draw calls of all the passes.
    pub fn batches(&self) -> &'a [Batch] {
        &self.scene.arrangement.batches
    }

    /// The blurs of all the passes.
    pub fn blurs(&self) -> &'a [Blur] {
        &self.scene.arrangement.blurs
    }
}

/// The indirect commands that draw a batch.
pub fn commands_of(batch: &Batch) -> std::ops::Range<u32> {
    batch.commands.clone()
}

/// The tables of a list.
pub fn frame_of<'a, 'b>(list: &'b DrawList<'a>) -> &'b Frame<'a> {
    &list.frame
}

/// The opaque parts of the last pass, front to back.
pub fn occluders_of<'a>(list: &DrawList<'a>) -> impl Iterator<Item = Occluder> + use<'a> {
    let (scene, batches) = (list.scene, list.batches());
    let batches = list.passes().last().into_iter().flat_map(move |pass| &batches[pass.batches.clone()]);
    let plain = batches.filter(|batch| batch.material.is_none() && batch.blend == Blend::Normal);
    plain.flat_map(|batch| batch.commands.clone()).rev().filter_map(move |index| {
        let rect = scene.opaque_part(scene.arrangement.drawn[index as usize])?.corners();
        Some(Occluder { rect, rank: scene.arrangement.commands[index as usize].rank })
    })
}

impl Scene {
    pub fn publish<'a>(
        &'a mut self,
        entries: &'a mut Entries,
        target: [u32; 2],
        seconds: f32,
    ) -> DrawList<'a> {
        let pool_revision = entries.publish();
        let entries = &*entries;
        let (specs, page_changes) = entries.published();
        let pool_news = self.pool_cursor.advance(entries.identity(), pool_revision);
        macro_rules! each_table {
            ($method:ident) => {
                [
                    self.arrangement.order.$method(),
                    self.arrangement.commands.$method(),
                    self.geometry.quads.$method(),
                    self.geometry.brushes.$method(),
                    self.placements.$method(),
                    self.clips.table.$method(),
                ]
            };
        }
        if std::mem::take(&mut self.arrangement.is_unpublished)
            || pool_news != News::Nothing
            || each_table!(has_changes).contains(&true)
        {
            self.revision += 1;
            each_table!(publish);
            self.spec_changes.clear();
            match pool_news {
                News::Nothing => {}
                News::Changes => self.spec_changes.extend_from_slice(specs.view().changes),
                News::Everything => self.spec_changes.push(0..specs.view().bytes.len()),
            }
        }

        let [order, commands, quads, brushes, placements, clips] = each_table!(view);
        let frame = Frame {
            identity: self.identity,
            revision: self.revision,
            sheet_revision: self.sheet_revision,
            order,
            commands,
            quads,
            specs: Data { changes: &self.spec_changes, ..specs.view() },
            brushes,
            placements,
            clips,
            pool: entries.pool(),
            pool_identity: entries.identity(),
            pool_revision,
            page_changes,
        };
        DrawList { scene: self, entries, frame, target, seconds }
    }

    fn opaque_part(&self, id: u32) -> Option<Bounds> {
        let solid = self.items[id as usize].solid;
        let placement = (!solid.is_empty()).then(|| self.placement(id))?;
        if !is_axis_aligned(&placement.matrix())
            || placement.tint[3] < 255
            || placement.flags & Placement::ADDS != 0
        {
            return None;
        }
        let mut part = solid.transformed(&placement.matrix());
        for clip in self.clips.chain(placement.clip) {
            let matrix = clip.local_from_target();
            if clip.mask != 0 || clip.flags & Clip::SWEEP != 0 || !is_axis_aligned(&matrix) {
                return None;
            }
            if clip.flags & Clip::BOX != 0 {
                let inside = Bounds { min: Vec2::ZERO, max: clip.size.into() }.within_corners(clip.radius);
                part = part.intersection(inside.transformed(&matrix.inverse()));
            }
        }
        // Snapping moves an edge by up to half a pixel, and smoothing reaches another half inside it.
        Some(part.grown(-1.0).intersection(self.clips.visible(0)))
            .filter(|part| part.area() >= SMALLEST_OCCLUDER)
    }

    pub fn passes(&self) -> &[Pass] {
        &self.arrangement.passes
    }

    /// A batch, with the owners of the item that opened it and of the one that kept that from an earlier batch.
    pub fn batch(&self, index: usize) -> (&Batch, u32, Option<u32>) {
        let ((first, over), owner) =
            (self.arrangement.causes[index], |id: u32| self.items[id as usize].owner);
        (&self.arrangement.batches[index], owner(first), over.map(owner))
    }

    /// The owner of the group that a blur is for.
    pub fn blurred(&self, index: usize) -> u32 {
        self.items[self.arrangement.blurred[index] as usize].owner
    }

    /// How many quads and triangles some of the commands draw.
    pub fn quads_in(&self, commands: std::ops::Range<u32>) -> u32 {
        let before = self.arrangement.quads_before.get_or_init(|| {
            let mut before = vec![0];
            let mut total = 0;
            for id in &self.arrangement.drawn {
                let item = &self.items[*id as usize];
                total += if item.has_triangles { self.specs_of(*id).count() as u32 } else { item.slot.used };
                before.push(total);
            }
            before
        });
        before[commands.end as usize] - before[commands.start as usize]
    }
}
