//! The textures that groups are drawn into, and their blur.

use quoin_ui::plain::Blur;
use wgpu::{BindingResource, BufferUsages, ShaderStages, TextureUsages};

use crate::{
    gpu::{Gpu, SyncedBuffer, begin_pass, bind, texture},
    pipelines::{SAMPLER, bind_group_layout, filtered, pipeline_layout},
};

pub(crate) const SHEET_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// A sheet grows in steps of this many pixels.
const STEP: u32 = 256;

pub(crate) struct Sheet {
    pub view: wgpu::TextureView,
    /// Where a blur rests between its two axes, the bindings for reading the sheet and that, and its rectangles.
    blur: Option<(wgpu::TextureView, [wgpu::BindGroup; 2], SyncedBuffer)>,
    blurs: Vec<Blur>,
}

impl Sheet {
    pub(crate) fn new(device: &wgpu::Device, size: [u32; 2]) -> Self {
        let size = size.map(|side| side.next_multiple_of(STEP).min(device.limits().max_texture_dimension_2d));
        Self { view: surface(device, size), blur: None, blurs: Vec::new() }
    }

    pub(crate) fn size(&self) -> [u32; 2] {
        [self.view.texture().width(), self.view.texture().height()]
    }

    /// Whether it is large enough, and not wastefully so.
    pub(crate) fn suits(&self, size: [u32; 2]) -> bool {
        (0..2).all(|axis| (size[axis]..=2 * size[axis] + STEP).contains(&self.size()[axis]))
    }

    /// Returns the bytes that it uploaded.
    pub(crate) fn set_blurs(
        &mut self,
        gpu: Gpu<'_>,
        blurs: &[Blur],
        blurrer: &mut Option<Blurrer>,
        sampler: &wgpu::Sampler,
    ) -> usize {
        if self.blurs == blurs {
            return 0;
        }
        blurs.clone_into(&mut self.blurs);
        let (blurrer, size) = (blurrer.get_or_insert_with(|| Blurrer::new(gpu.device)), self.size());
        let (.., rectangles) = self.blur.get_or_insert_with(|| {
            let spare = surface(gpu.device, size);
            let read = |view| {
                bind(
                    gpu.device,
                    &blurrer.layout,
                    [BindingResource::TextureView(view), BindingResource::Sampler(sampler)],
                )
            };
            let bindings = [&self.view, &spare].map(read);
            (spare, bindings, SyncedBuffer::new(gpu.device, BufferUsages::VERTEX))
        });
        let record = |&Blur { origin: [x, y], size: [width, height], deviation, .. }: &Blur| {
            [x as f32, y as f32, (x + width) as f32, (y + height) as f32, deviation]
        };
        rectangles.set(gpu, bytemuck::cast_slice(&blurs.iter().map(record).collect::<Vec<_>>()))
    }

    /// Returns how many draw calls that took.
    pub(crate) fn blur(&self, encoder: &mut wgpu::CommandEncoder, blurrer: Option<&Blurrer>) -> u32 {
        let (Some((spare, bindings, rectangles)), Some(blurrer), 1..) =
            (&self.blur, blurrer, self.blurs.len())
        else {
            return 0;
        };
        for (axis, into) in [spare, &self.view].into_iter().enumerate() {
            let mut pass = begin_pass(encoder, into, None, None);
            pass.set_pipeline(&blurrer.pipeline);
            pass.set_bind_group(0, &bindings[axis], &[]);
            pass.set_vertex_buffer(0, rectangles.0.slice(..));
            pass.draw(4 * axis as u32..4 * axis as u32 + 4, 0..self.blurs.len() as u32);
        }
        2
    }
}

pub(crate) fn surface(device: &wgpu::Device, [width, height]: [u32; 2]) -> wgpu::TextureView {
    texture(
        device,
        [width, height, 1],
        SHEET_FORMAT,
        TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
    )
}

pub(crate) struct Blurrer {
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::RenderPipeline,
}

impl Blurrer {
    fn new(device: &wgpu::Device) -> Self {
        let entries = [
            (filtered(wgpu::TextureViewDimension::D2), ShaderStages::VERTEX_FRAGMENT),
            (SAMPLER, ShaderStages::FRAGMENT),
        ];
        let (layout, module) = (
            bind_group_layout(device, &entries),
            device.create_shader_module(wgpu::include_wgsl!("shaders/blur.wgsl")),
        );
        let attributes = &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32];
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("quoin blur"),
            layout: Some(&pipeline_layout(device, &[Some(&layout)])),
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[Some(wgpu::VertexBufferLayout {
                    array_stride: 20,
                    step_mode: wgpu::VertexStepMode::Instance,
                    attributes,
                })],
            },
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(SHEET_FORMAT.into())],
            }),
            multiview_mask: None,
            cache: None,
        });
        Self { layout, pipeline }
    }
}
