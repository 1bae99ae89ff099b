//! The depth pre-pass: whether a frame takes one, and its boxes.

use quoin_ui::{DrawList, gpu::Occluder};

use crate::{
    DepthPrepass, Target,
    link::{Link, Mirror},
};

/// Times that opaque boxes have to cover the target before hiding what is under them pays.
const WORTHWHILE_COVER: f32 = 1.25;
/// Quads that the shader's depth step tells apart.
const MOST_QUADS: usize = 1 << 20;

pub(crate) struct Prepass {
    buffer: Mirror,
    held: Vec<Occluder>,
    found: Vec<Occluder>,
}

impl Prepass {
    pub(crate) fn new(device: &wgpu::Device) -> Self {
        Self { buffer: Mirror::new(device, wgpu::BufferUsages::VERTEX), held: Vec::new(), found: Vec::new() }
    }

    pub(crate) fn is_on(&self) -> bool {
        !self.held.is_empty()
    }

    /// Decides for a list, and returns the bytes that it uploaded.
    pub(crate) fn follow(
        &mut self,
        link: Link<'_>,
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
            && list.frame().order.bytes.len() / 4 < MOST_QUADS
        {
            self.found.extend(list.occluders());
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
        if self.held == self.found { 0 } else { self.buffer.set(link, bytemuck::cast_slice(&self.held)) }
    }

    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_vertex_buffer(0, self.buffer.0.slice(..));
        pass.draw(0..4, 0..self.held.len() as u32);
    }
}
