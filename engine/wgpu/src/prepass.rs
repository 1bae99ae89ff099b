//! The depth pre-pass: whether a frame takes one, and its boxes.

use quoin_draw::internal::{Occluder, frame_of, occluders_of};
use quoin_ui::DrawList;

use crate::{
    DepthPrepass, Target,
    gpu::{Gpu, SyncedBuffer},
};

/// Times that opaque boxes have to cover the target before hiding what is under them pays.
const WORTHWHILE_COVER: f32 = 1.25;
/// Quads that the shader's depth step tells apart.
const MOST_QUADS: usize = 1 << 20;

pub(crate) struct Prepass {
    buffer: SyncedBuffer,
    held: Vec<Occluder>,
    found: Vec<Occluder>,
}

impl Prepass {
    pub(crate) fn new(device: &wgpu::Device) -> Self {
        Self {
            buffer: SyncedBuffer::new(device, wgpu::BufferUsages::VERTEX),
            held: Vec::new(),
            found: Vec::new(),
        }
    }

    pub(crate) fn is_on(&self) -> bool {
        !self.held.is_empty()
    }

    /// Decides for a list, and returns the bytes that it uploaded.
    pub(crate) fn follow(
        &mut self,
        gpu: Gpu<'_>,
        list: DrawList<'_>,
        target: &Target,
        is_allowed: bool,
    ) -> usize {
        let has_depth = target
            .depth_format
            .is_some_and(|format| format.has_depth_aspect() && format != wgpu::TextureFormat::Depth16Unorm);
        self.found.clear();
        if is_allowed
            && has_depth
            && target.depth_prepass != DepthPrepass::Never
            && frame_of(&list).order.bytes.len() / 4 < MOST_QUADS
        {
            self.found.extend(occluders_of(&list));
        }
        let covered: f32 =
            self.found.iter().map(|Occluder { rect, .. }| (rect[2] - rect[0]) * (rect[3] - rect[1])).sum();
        let [width, height] = list.target_size();
        if target.depth_prepass == DepthPrepass::Auto
            && covered < WORTHWHILE_COVER * width as f32 * height as f32
        {
            self.found.clear();
        }
        std::mem::swap(&mut self.held, &mut self.found);
        if self.held == self.found { 0 } else { self.buffer.set(gpu, bytemuck::cast_slice(&self.held)) }
    }

    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_vertex_buffer(0, self.buffer.0.slice(..));
        pass.draw(0..4, 0..self.held.len() as u32);
    }
}
