//! The game's own drawing: a night sea, in one shader.

pub struct Scene {
    pipeline: wgpu::RenderPipeline,
    bindings: wgpu::BindGroup,
    values: wgpu::Buffer,
}

impl Scene {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let module = device.create_shader_module(wgpu::include_wgsl!("sea.wgsl"));
        let pipeline = pipeline(device, &module, format, None);
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let values = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: 16,
            usage,
            mapped_at_creation: false,
        });
        let bindings = bind(device, &pipeline, &values);
        Self { pipeline, bindings, values }
    }

    pub fn prepare(&self, queue: &wgpu::Queue, size: wgpu::Extent3d, seconds: f32, lamp: f32) {
        let values = [size.width as f32, size.height as f32, seconds, lamp].map(f32::to_le_bytes);
        queue.write_buffer(&self.values, 0, values.as_flattened());
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.draw(0..3, 0..1);
    }
}

/// A pipeline for a module's two entry points. A solid has corners, a depth format and a count of samples.
pub fn pipeline(
    device: &wgpu::Device,
    module: &wgpu::ShaderModule,
    format: wgpu::TextureFormat,
    solid: Option<(wgpu::VertexBufferLayout<'_>, wgpu::TextureFormat, u32)>,
) -> wgpu::RenderPipeline {
    let buffers = Vec::from_iter(solid.as_ref().map(|(corners, ..)| Some(corners.clone())));
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &buffers,
        },
        primitive: Default::default(),
        depth_stencil: solid.as_ref().map(|(_, format, _)| wgpu::DepthStencilState {
            format: *format,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState {
            count: solid.map_or(1, |(.., samples)| samples),
            ..Default::default()
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(format.into())],
        }),
        multiview_mask: None,
        cache: None,
    })
}

/// Binds a pipeline's one uniform.
pub fn bind(
    device: &wgpu::Device,
    pipeline: &wgpu::RenderPipeline,
    uniform: &wgpu::Buffer,
) -> wgpu::BindGroup {
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &[wgpu::BindGroupEntry { binding: 0, resource: uniform.as_entire_binding() }],
    })
}
