//! The texture in which the UI is blended in gamma space, before it is laid over a target that takes linear light.

use wgpu::{BindingResource, ShaderStages};

use crate::{
    Target,
    gpu::bind,
    pipelines::{SAMPLER, bind_group_layout, depth_state, filtered, pipeline_layout},
    sheets::surface,
};

pub(crate) struct Layer {
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::RenderPipeline,
    /// The texture and the bindings that read it, once a list has given the size.
    picture: Option<(wgpu::TextureView, wgpu::BindGroup)>,
}

impl Layer {
    pub(crate) fn new(device: &wgpu::Device, target: &Target) -> Self {
        let entries = [filtered(wgpu::TextureViewDimension::D2), SAMPLER];
        let layout = bind_group_layout(device, &entries.map(|entry| (entry, ShaderStages::FRAGMENT)));
        let module = device.create_shader_module(wgpu::include_wgsl!("shaders/layer.wgsl"));
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("quoin layer"),
            layout: Some(&pipeline_layout(device, &[Some(&layout)])),
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: Default::default(),
            depth_stencil: target
                .depth_format
                .map(|format| depth_state(format, false, wgpu::CompareFunction::Always)),
            multisample: wgpu::MultisampleState { count: target.sample_count, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                    ..target.format.into()
                })],
            }),
            multiview_mask: None,
            cache: None,
        });
        Self { layout, pipeline, picture: None }
    }

    /// The texture to draw the UI in.
    pub(crate) fn view(
        &mut self,
        device: &wgpu::Device,
        size: [u32; 2],
        sampler: &wgpu::Sampler,
    ) -> wgpu::TextureView {
        let size = size.map(|side| side.clamp(1, device.limits().max_texture_dimension_2d));
        self.picture.take_if(|(view, _)| [view.texture().width(), view.texture().height()] != size);
        let (view, _) = self.picture.get_or_insert_with(|| {
            let view = surface(device, size);
            let resources = [BindingResource::TextureView(&view), BindingResource::Sampler(sampler)];
            let bindings = bind(device, &self.layout, resources);
            (view, bindings)
        });
        view.clone()
    }

    /// Returns how many draw calls that took.
    pub(crate) fn draw(&self, into: &mut wgpu::RenderPass<'_>) -> u32 {
        let Some((_, bindings)) = &self.picture else { return 0 };
        into.set_pipeline(&self.pipeline);
        into.set_bind_group(0, bindings, &[]);
        into.draw(0..3, 0..1);
        1
    }
}
