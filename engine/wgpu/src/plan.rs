//! Everything that lives on one device, and the draw calls of the list that it holds.

use std::{collections::HashMap, sync::Arc};

use quoin_draw::internal::commands_of;
use quoin_ui::{
    DrawList,
    formats::Blend,
    plain::{Batch, Texture},
};
use wgpu::BindingResource;

use crate::{
    Diagnostic, Submission, Target, Uploads,
    gpu::{Gpu, SyncedBuffer, begin_pass, bind, texture},
    internal::{OVERDRAW_HEAT, batch_hue},
    layer::Layer,
    pipelines::{Key, Pipelines, Stage, is_linear},
    prepass::Prepass,
    sheets::{Blurrer, Sheet},
    store::{Draw, Store},
};

struct Call {
    pipeline: wgpu::RenderPipeline,
    texture: wgpu::BindGroup,
    /// `None` for the pre-pass.
    draw: Option<Draw>,
}

struct Pass {
    sheet: Option<Sheet>,
    /// The size and the clock, as the GPU has them.
    values: [f32; 3],
    uniform: SyncedBuffer,
    bindings: wgpu::BindGroup,
    calls: Vec<Call>,
    /// Whether a call has a material, and whether one shows a slot.
    reads_clock: bool,
    shows_slot: bool,
}

pub(crate) struct Plan {
    pub target: Target,
    pub pipelines: Pipelines,
    pub store: Store,
    pub slots: HashMap<Arc<str>, wgpu::TextureView>,
    blank: wgpu::TextureView,
    /// By texture and hue: those of this list, and of the one before.
    bindings: [HashMap<(wgpu::TextureView, [u8; 3]), wgpu::BindGroup>; 2],
    prepass: Prepass,
    blurrer: Option<Blurrer>,
    passes: Vec<Pass>,
    layer: Option<Layer>,
    /// While the last pass goes to the layer: those of its calls that also act on the game's picture.
    beneath_layer: Option<Vec<Call>>,
}

impl Plan {
    pub(crate) fn new(device: &wgpu::Device, target: Target) -> Self {
        let target = Target { submission: target.submission.on(device), ..target };
        Self {
            target,
            pipelines: Pipelines::new(device, target),
            store: Store::new(device, target.submission),
            slots: HashMap::new(),
            blank: texture(
                device,
                [1; 3],
                wgpu::TextureFormat::Rgba8Unorm,
                wgpu::TextureUsages::TEXTURE_BINDING,
            ),
            bindings: Default::default(),
            prepass: Prepass::new(device),
            blurrer: None,
            passes: Vec::new(),
            layer: target.needs_layer().then(|| Layer::new(device, &target)),
            beneath_layer: None,
        }
    }

    /// The inspector's views go by the order list.
    pub(crate) fn is_indirect(&self, diagnostic: Option<Diagnostic>) -> bool {
        self.target.submission == Submission::Indirect && diagnostic.is_none()
    }

    pub(crate) fn clear(&mut self) {
        self.passes.clear();
    }

    /// Finds the pipeline and bindings of each draw call.
    pub(crate) fn follow(
        &mut self,
        gpu: Gpu<'_>,
        list: DrawList<'_>,
        diagnostic: Option<Diagnostic>,
        sent: &mut Uploads,
    ) {
        let device = gpu.device;
        self.store.bind(device, &self.pipelines.layouts[0]);
        let is_layered = self.layer.is_some() && diagnostic.is_none();
        self.beneath_layer = None;
        sent.placements += self.prepass.follow(gpu, list, &self.target, diagnostic.is_none() && !is_layered);
        self.bindings.swap(0, 1);
        self.passes.truncate(list.passes().len());
        for (index, wanted) in list.passes().iter().enumerate() {
            if index == self.passes.len() {
                let uniform = SyncedBuffer::new(device, wgpu::BufferUsages::UNIFORM);
                let bindings = bind(device, &self.pipelines.layouts[1], [uniform.0.as_entire_binding()]);
                self.passes.push(Pass {
                    sheet: None,
                    values: [0.0; 3],
                    uniform,
                    bindings,
                    calls: Vec::new(),
                    reads_clock: false,
                    shows_slot: false,
                });
            }
            let (pass, batches) = (&mut self.passes[index], &list.batches()[wanted.batches.clone()]);
            let kept = pass.sheet.take();
            pass.sheet = wanted.sheet.map(|size| {
                kept.filter(|sheet| sheet.suits(size)).unwrap_or_else(|| Sheet::new(device, size))
            });
            if let Some(sheet) = &mut pass.sheet {
                sent.placements += sheet.set_blurs(
                    gpu,
                    &list.blurs()[wanted.blurs.clone()],
                    &mut self.blurrer,
                    &self.store.sampler,
                );
            }
            pass.reads_clock = batches.iter().any(|batch| batch.material.is_some());
            pass.shows_slot = batches.iter().any(|batch| matches!(batch.texture, Some(Texture::Slot(_))));

            let mut calls = std::mem::take(&mut pass.calls);
            calls.clear();
            let stages: &[Stage] = match diagnostic {
                _ if wanted.sheet.is_some() => &[Stage::Sheet],
                Some(Diagnostic::Wireframe) => {
                    self.store.prepare_edges(gpu, list);
                    &[Stage::Target, Stage::Inspected(Diagnostic::Wireframe)]
                }
                Some(other) => &[Stage::Inspected(other)],
                None if is_layered => &[Stage::Layer],
                None if self.prepass.is_on() => &[Stage::Prepass, Stage::BehindDepth],
                None => &[Stage::Target],
            };
            for &stage in stages {
                let batches =
                    batches.iter().enumerate().take(if stage == Stage::Prepass { 1 } else { usize::MAX });
                calls.extend(batches.map(|(number, batch)| {
                    self.call(gpu, batch, number, stage, self.is_indirect(diagnostic))
                }));
            }
            self.passes[index].calls = calls;
            if stages == [Stage::Layer] {
                let is_indirect = self.is_indirect(diagnostic);
                let blending =
                    batches.iter().filter(|batch| !matches!(batch.blend, Blend::Normal | Blend::Add));
                let calls = blending.map(|batch| self.call(gpu, batch, 0, Stage::BeneathLayer, is_indirect));
                self.beneath_layer = Some(calls.collect());
            }
        }
        self.bindings[1].clear();
    }

    fn call(&mut self, gpu: Gpu<'_>, batch: &Batch, number: usize, stage: Stage, is_indirect: bool) -> Call {
        let key = match stage {
            Stage::Prepass | Stage::Inspected(_) => {
                Key { material: None, blend: Blend::Normal, stage, is_indirect: false }
            }
            _ => Key { material: batch.material.clone(), blend: batch.blend, stage, is_indirect },
        };
        let view = match &batch.texture {
            Some(Texture::Slot(name)) => self.slots.get(name),
            Some(Texture::Sheet(pass)) => self.passes[*pass].sheet.as_ref().map(|sheet| &sheet.view),
            _ => None,
        };
        let hue = match stage {
            Stage::Inspected(Diagnostic::Overdraw) => OVERDRAW_HEAT,
            Stage::Inspected(_) => batch_hue(number),
            _ => [0; 3],
        };
        let [now, before] = &mut self.bindings;
        let texture =
            now.entry((view.unwrap_or(&self.blank).clone(), hue)).or_insert_with_key(|key @ (view, _)| {
                before.remove(key).unwrap_or_else(|| {
                    let ([red, green, blue], format) =
                        (hue.map(|value| f32::from(value) / 255.0), view.texture().format());
                    let contents = [red, green, blue, f32::from(is_linear(format))];
                    // Not `create_buffer_init`, which panics on a lost device.
                    let mut values = SyncedBuffer::new(gpu.device, wgpu::BufferUsages::UNIFORM);
                    values.set(gpu, bytemuck::bytes_of(&contents));
                    bind(
                        gpu.device,
                        &self.pipelines.layouts[2],
                        [BindingResource::TextureView(view), values.0.as_entire_binding()],
                    )
                })
            });
        let draw = match stage {
            Stage::Prepass => None,
            Stage::Inspected(Diagnostic::Wireframe) => Some(Draw::Edges(batch.indices.clone())),
            _ if is_indirect => Some(Draw::Commands(commands_of(batch))),
            _ => Some(Draw::Indices(batch.indices.clone())),
        };
        Call { texture: texture.clone(), pipeline: self.pipelines.get(gpu.device, key), draw }
    }

    /// Gives each pass its size and the time. Returns whether a sheet has to be drawn again for that, or for a
    /// game's texture that may have changed.
    pub(crate) fn set_views(&mut self, gpu: Gpu<'_>, list: DrawList<'_>, sent: &mut Uploads) -> bool {
        let mut is_stale = false;
        for pass in &mut self.passes {
            let [width, height] = pass.sheet.as_ref().map_or(list.target_size(), Sheet::size);
            let values = [width as f32, height as f32, if pass.reads_clock { list.seconds() } else { 0.0 }];
            let has_changed = std::mem::replace(&mut pass.values, values) != values;
            if has_changed {
                sent.placements += pass.uniform.set(gpu, bytemuck::bytes_of(&values));
            }
            is_stale |= pass.sheet.is_some() && (has_changed || pass.shows_slot);
        }
        is_stale
    }

    pub(crate) fn shows_slots(&self) -> bool {
        !self.slots.is_empty() && self.passes.iter().any(|pass| pass.shows_slot)
    }

    /// Draws every group, and returns how many draw calls that took.
    pub(crate) fn draw_sheets(&self, gpu: Gpu<'_>) -> u32 {
        if self.passes.len() < 2 {
            return 0;
        }
        let (mut encoder, mut calls) = (gpu.device.create_command_encoder(&Default::default()), 0);
        for (pass, sheet) in self.passes.iter().filter_map(|pass| Some((pass, pass.sheet.as_ref()?))) {
            calls += self.draw_calls(
                pass,
                &pass.calls,
                &mut begin_pass(&mut encoder, &sheet.view, Some(wgpu::Color::TRANSPARENT), None),
            );
            calls += sheet.blur(&mut encoder, self.blurrer.as_ref());
        }
        gpu.queue.submit([encoder.finish()]);
        calls
    }

    /// Draws the UI into the layer if it goes there, and returns how many draw calls that took.
    pub(crate) fn draw_layer(&mut self, gpu: Gpu<'_>, size: [u32; 2]) -> u32 {
        let (Some(layer), Some(_), Some(pass)) = (&mut self.layer, &self.beneath_layer, self.passes.last())
        else {
            return 0;
        };
        if pass.calls.is_empty() {
            return 0;
        }
        let view = layer.view(gpu.device, size, &self.store.sampler);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let calls = self.draw_calls(
            pass,
            &pass.calls,
            &mut begin_pass(&mut encoder, &view, Some(wgpu::Color::TRANSPARENT), None),
        );
        gpu.queue.submit([encoder.finish()]);
        calls
    }

    pub(crate) fn draw(&self, into: &mut wgpu::RenderPass<'_>) -> u32 {
        let Some(pass) = self.passes.last().filter(|pass| !pass.calls.is_empty()) else { return 0 };
        match (&self.layer, &self.beneath_layer) {
            (Some(layer), Some(beneath)) => self.draw_calls(pass, beneath, into) + layer.draw(into),
            _ => self.draw_calls(pass, &pass.calls, into),
        }
    }

    fn draw_calls(&self, pass: &Pass, calls: &[Call], into: &mut wgpu::RenderPass<'_>) -> u32 {
        self.store.enter(into);
        into.set_bind_group(1, &pass.bindings, &[]);
        for Call { pipeline, texture, draw } in calls {
            into.set_pipeline(pipeline);
            into.set_bind_group(2, texture, &[]);
            match draw {
                Some(draw) => self.store.draw(into, draw),
                None => self.prepass.draw(into),
            }
        }
        calls.len() as u32
    }
}
