use std::{collections::BTreeMap, sync::Arc};

use quoin_draw::internal::{Cursor, News, frame_of};
use quoin_ui::{DrawList, plain::Texture};

use crate::{Diagnostic, Error, Submission, Target, Uploads, gpu::Gpu, plan::Plan};

/// Keeps a copy of one draw list on the GPU, and draws it.
pub struct Renderer {
    device: wgpu::Device,
    wanted: Target,
    /// Their text, for building them again on another device.
    materials: BTreeMap<Arc<str>, String>,
    diagnostic: Option<Diagnostic>,
    plan: Plan,
    /// The identity and revision of the list that the GPU holds, and the revision of its sheets.
    held: Cursor,
    sheet_revision: Option<u64>,
    /// Whether a material or a slot has changed since the last frame.
    is_restyled: bool,
    uploads: Uploads,
    offscreen_calls: u32,
}

impl Renderer {
    /// Prepares to draw into passes with these formats.
    pub fn new(device: &wgpu::Device, target: impl Into<Target>) -> Self {
        let wanted = target.into();
        Self {
            device: device.clone(),
            wanted,
            materials: BTreeMap::new(),
            diagnostic: None,
            plan: Plan::new(device, wanted),
            held: Cursor::default(),
            sheet_revision: None,
            is_restyled: false,
            uploads: Uploads::default(),
            offscreen_calls: 0,
        }
    }

    /// Another renderer with this one's textures, for another of some [`SharedUis`](quoin_ui::SharedUis). Update all of
    /// those before you prepare any. Materials and slots are its own.
    #[must_use]
    pub fn sibling(&self) -> Self {
        let mut sibling = Self::new(&self.device, self.wanted);
        sibling.plan.store.pages = self.plan.store.pages.clone();
        sibling
    }

    /// The way of submitting that the device allowed.
    pub fn submission(&self) -> Submission {
        self.plan.target.submission
    }

    /// Whether its device was opened with `Features::TEXTURE_COMPRESSION_BC`, as [`request_device`](crate::request_device)
    /// does where it can. Pass this to [`Ui::set_bc7`](quoin_ui::Ui::set_bc7).
    pub fn draws_bc7(&self) -> bool {
        crate::pages::has_bc7(&self.device)
    }

    /// The bytes of the texture arrays that hold the pool's pages.
    pub fn page_bytes(&self) -> u64 {
        self.plan.store.pages.bytes()
    }

    /// Gives a material its WGSL, which has to define `fn material_v1(surface: Surface) -> vec4f`.
    /// `docs/hosts/extending.md` says what a `Surface` holds. Until a name has some, its elements draw as if they had no material.
    pub fn register_material(&mut self, name: &str, wgsl: &str) -> Result<(), Error> {
        if self.materials.get(name).is_some_and(|known| known == wgsl) {
            return Ok(());
        }
        let name: Arc<str> = name.into();
        let added = self.plan.pipelines.add_material(&self.device, &name, wgsl);
        added.map_err(|error| Error::Material { name: name.to_string(), cause: error.to_string() })?;
        self.materials.insert(name, wgsl.to_owned());
        self.is_restyled = true;
        Ok(())
    }

    /// Fills a slot with a filterable 2D texture whose colour is premultiplied, or empties it. A slot inside a
    /// group, and any slot under [`Target::blends_as_designed`], is read during [`Self::prepare`], so submit what
    /// draws into it before that.
    pub fn set_texture(&mut self, slot: &str, view: Option<&wgpu::TextureView>) {
        let old = match view {
            Some(view) => self.plan.slots.insert(slot.into(), view.clone()),
            None => self.plan.slots.remove(slot),
        };
        self.is_restyled |= old.as_ref() != view;
    }

    /// The materials and slots that a list names and this renderer has not been given, perhaps more than once.
    pub fn missing<'a>(&self, list: DrawList<'a>) -> impl Iterator<Item = &'a str> {
        list.batches().iter().flat_map(|batch| {
            let slot = if let Some(Texture::Slot(name)) = &batch.texture { Some(name) } else { None };
            let material = batch.material.as_ref().filter(|name| !self.materials.contains_key(*name));
            material
                .into_iter()
                .chain(slot.filter(|name| !self.plan.slots.contains_key(*name)))
                .map(|name| &**name)
        })
    }

    /// Shows how the picture is drawn, or with `None` the picture itself.
    pub fn set_diagnostic(&mut self, diagnostic: Option<Diagnostic>) {
        let old = std::mem::replace(&mut self.diagnostic, diagnostic);
        self.is_restyled |= old != diagnostic;
        if self.plan.is_indirect(old) != self.plan.is_indirect(diagnostic) {
            self.held = Cursor::default();
        }
    }

    /// Starts again on a device, as after the old one was lost. Materials come along, and slots are emptied.
    ///
    /// [`Self::prepare`] does this by itself when it is given another device. wgpu can tell devices apart only
    /// within one `Instance`, so call it if you make a new one of those too.
    pub fn rebuild(&mut self, device: &wgpu::Device) {
        let old = std::mem::replace(self, Self::new(device, self.wanted));
        self.diagnostic = old.diagnostic;
        for (name, wgsl) in old.materials {
            // One that this device refuses draws as none does, and is kept for the next.
            _ = self.plan.pipelines.add_material(device, &name, &wgsl);
            self.materials.insert(name, wgsl);
        }
    }

    /// Uploads what has changed since the last list, and draws any groups that have. A list that skips a revision, or
    /// comes from another UI, is uploaded whole. Returns false if the picture is sure to be the same as before.
    pub fn prepare(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, list: DrawList<'_>) -> bool {
        if *device != self.device {
            self.rebuild(device);
        }
        let (gpu, frame, is_restyled) =
            (Gpu { device, queue }, frame_of(&list), std::mem::take(&mut self.is_restyled));
        (self.uploads, self.offscreen_calls) = Default::default();
        let news = self.held.advance(frame.identity, frame.revision);
        let is_new = news != News::Nothing;
        if is_new {
            if !self.plan.store.can_hold(device, list) {
                // `Headless` reports this case; a game sees no draw call.
                self.plan.clear();
                self.held = Cursor::default();
                return true;
            }
            let everything = news == News::Everything;
            self.sheet_revision.take_if(|_| everything);
            let is_indirect = self.plan.is_indirect(self.diagnostic);
            self.plan.store.follow(gpu, list, everything, is_indirect, &mut self.uploads);
        }
        if is_new || is_restyled {
            self.plan.follow(gpu, list, self.diagnostic, &mut self.uploads);
        }
        let has_new_views = self.plan.set_views(gpu, list, &mut self.uploads);
        if self.sheet_revision.replace(frame.sheet_revision) != self.sheet_revision
            || has_new_views
            || is_restyled
        {
            self.offscreen_calls = self.plan.draw_sheets(gpu);
        }
        let has_changed = is_new || is_restyled || self.uploads.total() > 0 || self.plan.shows_slots();
        if has_changed {
            self.offscreen_calls += self.plan.draw_layer(gpu, list.target_size());
        }
        has_changed
    }

    /// Draws the list that was last prepared. Returns the frame's draw calls, with those that preparing made.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) -> u32 {
        self.offscreen_calls + self.plan.draw(pass)
    }

    /// What the last [`Self::prepare`] sent to the GPU.
    pub fn uploads(&self) -> Uploads {
        self.uploads
    }
}
