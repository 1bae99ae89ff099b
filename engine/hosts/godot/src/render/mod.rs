//! Draws a list with Godot's own canvas, and so in each of its renderers.
//!
//! The vertex stage reads the same tables as the wgpu renderer's, so a moved element costs one placement here too.

mod pages;
mod server;
mod shaders;
mod tables;

use std::collections::HashMap;

use godot::{
    classes::{RenderingServer, Texture2D},
    prelude::*,
};
use quoin_draw::internal::{Cursor, News, frame_of};
use quoin_ui::{
    DrawList,
    plain::{Batch, Blur, Pass, Texture},
};

use self::{
    pages::Pages,
    server::{Draws, Meshes, Owned, Surface, new_item, rect},
    shaders::{Shaders, steps},
    tables::Tables,
};

/// A sheet grows in steps of this many pixels.
const SHEET_STEP: u32 = 256;

/// Where the last pass is drawn.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Target {
    pub viewport: Rid,
    /// From the UI's pixels to the control's units.
    pub transform: Transform2D,
    pub is_linear: bool,
}

/// All that the canvas items were made from, beside the textures.
#[derive(PartialEq)]
struct Plan {
    passes: Vec<Pass>,
    batches: Vec<Batch>,
    blurs: Vec<Blur>,
    size: [u32; 2],
    target: Target,
}

struct Slot {
    texture: Gd<Texture2D>,
    is_premultiplied: bool,
}

/// What draw calls are made with.
#[derive(Default)]
struct Resources {
    tables: Tables,
    pages: Pages,
    shaders: Shaders,
    meshes: Meshes,
    slots: HashMap<String, Slot>,
}

pub(crate) struct Renderer {
    draws: Draws,
    /// The item that those lie under, which cuts them to the control.
    root: Owned,
    /// In the order in which they are drawn: a sheet, or with blurs that and one more for each axis.
    surfaces: Vec<Surface>,
    resources: Resources,
    cursor: Cursor,
    sheet_revision: u64,
    plan: Option<Plan>,
}

impl Renderer {
    pub(crate) fn new(control: Rid) -> Self {
        let root = new_item(control);
        let mut server = RenderingServer::singleton();
        server.canvas_item_set_clip(root.0, true);
        // The control's children are drawn over it.
        server.canvas_item_set_draw_behind_parent(root.0, true);
        Self {
            draws: Draws::new(root.0),
            root,
            surfaces: Vec::new(),
            resources: Resources::default(),
            cursor: Cursor::default(),
            sheet_revision: 0,
            plan: None,
        }
    }

    pub(crate) fn set_texture(
        &mut self,
        slot: String,
        texture: Option<Gd<Texture2D>>,
        is_premultiplied: bool,
    ) {
        match texture {
            Some(texture) => self.resources.slots.insert(slot, Slot { texture, is_premultiplied }),
            None => self.resources.slots.remove(&slot),
        };
        self.plan = None;
    }

    pub(crate) fn register_material(&mut self, name: &str, code: &str) -> bool {
        self.plan = None;
        self.resources.shaders.register_material(name, code)
    }

    pub(crate) fn draw(&mut self, list: DrawList<'_>, target: Target) {
        let frame = frame_of(&list);
        let news = self.cursor.advance(frame.identity, frame.revision);
        let has_new_tables = news != News::Nothing && self.resources.tables.follow(frame, news);
        let has_new_pages = self.resources.pages.follow(frame);
        let is_planned = |plan: &Plan| {
            (&plan.passes[..], &plan.batches[..], &plan.blurs[..])
                == (list.passes(), list.batches(), list.blurs())
                && (plan.size, plan.target) == (list.target_size(), target)
        };
        let is_replanned = has_new_tables || has_new_pages || !self.plan.as_ref().is_some_and(is_planned);
        if is_replanned {
            self.make_draws(list, target);
            let (passes, batches, blurs) =
                (list.passes().to_vec(), list.batches().to_vec(), list.blurs().to_vec());
            self.plan = Some(Plan { passes, batches, blurs, size: list.target_size(), target });
        }

        if list.batches().iter().any(|batch| batch.material.is_some()) {
            let all = self.surfaces.iter_mut().map(|surface| &mut surface.draws).chain([&mut self.draws]);
            all.flat_map(|draws| &mut draws.list)
                .for_each(|draw| _ = draw.set("quoin_seconds", list.seconds()));
        }
        let on_sheets = list.passes().last().map_or(&[][..], |last| &list.batches()[..last.batches.start]);
        let is_live =
            |batch: &Batch| batch.material.is_some() || matches!(batch.texture, Some(Texture::Slot(_)));
        let has_new_sheets =
            std::mem::replace(&mut self.sheet_revision, frame.sheet_revision) != frame.sheet_revision;
        if is_replanned || has_new_sheets || on_sheets.iter().any(is_live) {
            self.surfaces.iter().for_each(Surface::redraw);
        }
    }

    fn make_draws(&mut self, list: DrawList<'_>, target: Target) {
        let mut server = RenderingServer::singleton();
        let surfaces_for = |pass: &Pass| pass.sheet.map_or(0, |_| if pass.blurs.is_empty() { 1 } else { 3 });
        self.surfaces.resize_with(list.passes().iter().map(surfaces_for).sum(), Surface::new);
        // Godot draws a viewport before its parent.
        let parents = self.surfaces.iter().skip(1).map(|surface| surface.viewport.0).chain([target.viewport]);
        for (surface, parent) in self.surfaces.iter().zip(parents) {
            server.viewport_set_parent_viewport(surface.viewport.0, parent);
        }
        server.canvas_item_set_transform(self.root.0, target.transform);
        server
            .canvas_item_set_custom_rect_ex(self.root.0, true)
            .rect(rect([0; 2], list.target_size()))
            .done();

        let (mut sheets, mut free) = (Vec::new(), &mut self.surfaces[..]);
        for pass in list.passes() {
            let batches = &list.batches()[pass.batches.clone()];
            let Some(size) = pass.sheet.map(|size| size.map(|side| side.next_multiple_of(SHEET_STEP))) else {
                self.resources.add_batches(
                    &mut self.draws,
                    batches,
                    (list.target_size(), target.is_linear),
                    &sheets,
                );
                continue;
            };
            let own;
            (own, free) = free.split_at_mut(surfaces_for(pass));
            own.iter().for_each(|surface| {
                server.viewport_set_size(surface.viewport.0, size[0] as i32, size[1] as i32)
            });
            self.resources.add_batches(&mut own[0].draws, batches, (size, false), &sheets);
            if let [sheet, across, down] = own {
                self.resources.add_blurs([sheet, across, down], &list.blurs()[pass.blurs.clone()], size);
            }
            sheets.extend(own.last().map(Surface::texture));
        }
        self.surfaces.iter_mut().for_each(|surface| surface.draws.finish());
        self.draws.finish();
    }
}

impl Resources {
    fn add_batches(
        &mut self,
        draws: &mut Draws,
        batches: &[Batch],
        (size, is_linear): ([u32; 2], bool),
        sheets: &[Rid],
    ) {
        let ([single, color, blocks], (starts, more_starts)) = (self.pages.textures(), self.tables.starts());
        for batch in batches {
            let (texture, is_premultiplied) = match &batch.texture {
                Some(Texture::Sheet(pass)) => (sheets[*pass].to_variant(), true),
                Some(Texture::Slot(name)) if let Some(slot) = self.slots.get(&**name) => {
                    (slot.texture.to_variant(), slot.is_premultiplied)
                }
                _ => (Variant::nil(), true),
            };
            let quads = batch.indices.start / 6..batch.indices.end / 6;
            for step in steps(batch.blend) {
                let draw = draws.next(&self.shaders.quad(*step, batch.material.as_deref()), size);
                draw.set("table_words", self.tables.array.clone())
                    .set("table_starts", starts)
                    .set("more_table_starts", more_starts);
                draw.set("single_pages", single.clone())
                    .set("color_pages", color.clone())
                    .set("block_pages", blocks.clone());
                draw.set("batch_texture", texture.clone()).set("has_straight_alpha", !is_premultiplied);
                draw.set("first_quad", quads.start)
                    .set("quad_count", quads.len() as u32)
                    .set("is_linear_target", is_linear);
                RenderingServer::singleton()
                    .canvas_item_add_mesh(draw.item.0, self.meshes.with_quads(quads.len() as u32));
            }
        }
    }

    /// The last surface gets a copy of the sheet, with the blurred rectangles over that.
    fn add_blurs(&mut self, [sheet, across, down]: [&mut Surface; 3], blurs: &[Blur], size: [u32; 2]) {
        let (shader, sheet, blurred_across) = (self.shaders.blur(), sheet.texture(), across.texture());
        let add = |into: &mut Surface, from: Rid, area: Rect2, axis: Vector2, deviation: f32| {
            let corners = Vector4::new(area.position.x, area.position.y, area.end().x, area.end().y);
            let draw = into.draws.next(&shader, size);
            draw.set("sheet", from).set("corners", corners).set("axis", axis).set("deviation", deviation);
            RenderingServer::singleton().canvas_item_add_rect(draw.item.0, area, Color::WHITE);
        };
        add(down, sheet, rect([0; 2], size), Vector2::ZERO, 0.0);
        for blur in blurs {
            add(across, sheet, rect(blur.origin, blur.size), Vector2::RIGHT, blur.deviation);
            add(down, blurred_across, rect(blur.origin, blur.size), Vector2::DOWN, blur.deviation);
        }
    }
}
