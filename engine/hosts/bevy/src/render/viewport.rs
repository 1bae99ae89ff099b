//! A UI on a camera that has only a part of its target, as in split screen.
//!
//! The renderer counts pixels from its target's corner, so such a UI is drawn into a texture of its own first.

use bevy::prelude::*;
use quoin_wgpu::wgpu;

pub(super) struct Inset {
    pub view: wgpu::TextureView,
    device: wgpu::Device,
    size: UVec2,
    pipeline: wgpu::RenderPipeline,
    bind_group: wgpu::BindGroup,
}

impl Inset {
    pub(super) fn new(device: &wgpu::Device, format: wgpu::TextureFormat, size: UVec2) -> Self {
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("quoin"),
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        let view = texture.create_view(&default());
        let module = &device.create_shader_module(wgpu::include_wgsl!("viewport.wgsl"));
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let targets = &[Some(wgpu::ColorTargetState { blend, ..format.into() })];
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("quoin"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: default(),
                buffers: &[],
            },
            primitive: default(),
            depth_stencil: None,
            multisample: default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: default(),
                targets,
            }),
            multiview_mask: None,
            cache: None,
        });
        let bind_group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("quoin"),
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry {
                binding: 0,
                resource: wgpu::BindingResource::TextureView(&view),
            }],
        });
        Self { view, device: device.clone(), size, pipeline, bind_group }
    }

    pub(super) fn suits(&self, device: &wgpu::Device, size: UVec2) -> bool {
        self.device == *device && self.size == size
    }

    pub(super) fn lay_over(&self, pass: &mut wgpu::RenderPass<'_>, corner: UVec2) {
        pass.set_viewport(corner.x as f32, corner.y as f32, self.size.x as f32, self.size.y as f32, 0.0, 1.0);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bind_group, &[]);
        pass.draw(0..3, 0..1);
    }
}
