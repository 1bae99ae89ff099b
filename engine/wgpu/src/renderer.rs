use quoin_ui::{DrawList, formats::Channels, gpu::Frame};
use wgpu::{BufferUsages, ShaderStages, util::DeviceExt};

use crate::pages::Pages;

const TABLES: usize = 6;
const CLIP_TABLE: usize = 5;
/// Every binding must hold at least one record, even of an empty table.
const SMALLEST_BUFFER: u64 = 256;

/// The render pass that the UI is drawn in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Target {
    /// The colour format. On an sRGB one, opaque colours are as designed, and translucent ones blend
    /// in linear light, so they look lighter than in the editor.
    pub format: wgpu::TextureFormat,
    /// The format of the pass's depth attachment, if it has one. The UI neither tests nor writes it.
    pub depth_format: Option<wgpu::TextureFormat>,
    /// Samples per pixel.
    pub sample_count: u32,
}

impl From<wgpu::TextureFormat> for Target {
    fn from(format: wgpu::TextureFormat) -> Self {
        Self { format, depth_format: None, sample_count: 1 }
    }
}

/// Keeps a copy of one UI's tables on the GPU, and draws them in one call.
pub struct Renderer {
    pipeline: wgpu::RenderPipeline,
    layout: wgpu::BindGroupLayout,
    bindings: Option<wgpu::BindGroup>,
    view: wgpu::Buffer,
    tables: [wgpu::Buffer; TABLES],
    pages: [Pages; 2],
    sampler: wgpu::Sampler,
    /// Two triangles for each quad. They depend on the count alone.
    indices: wgpu::Buffer,
    quads: u32,
    /// The identity and revision of the list that the GPU holds.
    held: Option<(u64, u64)>,
    target: [u32; 2],
    bytes_uploaded: usize,
}

impl Renderer {
    /// Builds the pipeline. The device needs storage buffers in both shader stages, as
    /// [`request_device`](crate::request_device) arranges.
    pub fn new(device: &wgpu::Device, target: impl Into<Target>) -> Self {
        let layout = bind_group_layout(device);
        let (mag_filter, min_filter) = (wgpu::FilterMode::Linear, wgpu::FilterMode::Linear);
        Self {
            pipeline: pipeline(device, &layout, target.into()),
            layout,
            bindings: None,
            view: buffer(device, SMALLEST_BUFFER, BufferUsages::UNIFORM),
            tables: std::array::from_fn(|_| buffer(device, SMALLEST_BUFFER, BufferUsages::STORAGE)),
            pages: [Channels::One, Channels::Four].map(|channels| Pages::empty(device, channels)),
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter,
                min_filter,
                ..Default::default()
            }),
            indices: indices(device, 1),
            quads: 0,
            held: None,
            target: [0; 2],
            bytes_uploaded: 0,
        }
    }

    /// Uploads what has changed since the last list. A list that skips a revision, or comes from
    /// another UI, is uploaded whole. Returns false if the picture is sure to be the same as before.
    pub fn prepare(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, list: DrawList<'_>) -> bool {
        let frame = list.frame();
        self.bytes_uploaded = 0;
        if std::mem::replace(&mut self.target, frame.target) != frame.target {
            let size = frame.target.map(|side| side as f32);
            queue.write_buffer(&self.view, 0, bytemuck::bytes_of(&size));
            self.bytes_uploaded += size_of_val(&size);
        }
        match self.held.replace((frame.identity, frame.revision)) {
            Some(held) if held == (frame.identity, frame.revision) => return self.bytes_uploaded > 0,
            held => self.upload(
                device,
                queue,
                frame,
                held != Some((frame.identity, frame.revision.wrapping_sub(1))),
            ),
        }
        true
    }

    /// Draws the list that was last prepared, and returns how many draw calls that took.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) -> u32 {
        let Some(bindings) = self.bindings.as_ref().filter(|_| self.quads > 0) else { return 0 };
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, bindings, &[]);
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..self.quads * 6, 0, 0..1);
        1
    }

    /// The bytes that the last [`Self::prepare`] sent to the GPU.
    pub fn bytes_uploaded(&self) -> usize {
        self.bytes_uploaded
    }

    fn upload(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, frame: &Frame<'_>, everything: bool) {
        let limits = device.limits();
        let largest = limits.max_buffer_size.min(limits.max_storage_buffer_binding_size);
        self.quads = (frame.tables[0].bytes.len() / size_of::<u32>()) as u32;
        if frame.tables.iter().any(|table| table.bytes.len() as u64 > largest)
            || frame.pool.page_size() > limits.max_texture_dimension_2d
        {
            // wgpu would panic. `Headless` reports this case; a game sees no draw call.
            (self.quads, self.held) = (0, None);
            return;
        }

        for (held, table) in self.tables.iter_mut().zip(&frame.tables) {
            let is_outgrown = table.bytes.len() as u64 > held.size();
            if is_outgrown {
                let size = (table.bytes.len() as u64).next_power_of_two().min(largest);
                (*held, self.bindings) = (buffer(device, size, BufferUsages::STORAGE), None);
            }
            let whole = 0..table.bytes.len();
            for range in if everything || is_outgrown { std::slice::from_ref(&whole) } else { table.changes }
            {
                queue.write_buffer(held, range.start as u64, &table.bytes[range.clone()]);
                self.bytes_uploaded += range.len();
            }
        }
        for pages in &mut self.pages {
            let is_new = pages.fit(device, frame.pool);
            self.bindings.take_if(|_| is_new);
            self.bytes_uploaded += pages.upload(queue, frame, everything || is_new);
        }
        if u64::from(self.quads) * size_of::<[u32; 6]>() as u64 > self.indices.size() {
            self.indices = indices(device, self.quads + self.quads / 4);
            self.bytes_uploaded += self.indices.size() as usize;
        }
        if self.bindings.is_none() {
            self.bindings = Some(self.bind(device));
        }
    }

    fn bind(&self, device: &wgpu::Device) -> wgpu::BindGroup {
        let buffers = self.tables.iter().chain([&self.view]).map(wgpu::Buffer::as_entire_binding);
        let textures = self.pages.iter().map(|pages| wgpu::BindingResource::TextureView(&pages.view));
        let resources = buffers.chain(textures).chain([wgpu::BindingResource::Sampler(&self.sampler)]);
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("quoin"),
            layout: &self.layout,
            entries: &entries,
        })
    }
}

fn buffer(device: &wgpu::Device, size: u64, usage: BufferUsages) -> wgpu::Buffer {
    let usage = usage | BufferUsages::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("quoin table"),
        size,
        usage,
        mapped_at_creation: false,
    })
}

fn indices(device: &wgpu::Device, quads: u32) -> wgpu::Buffer {
    let indices: Vec<_> = (0..quads).map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| quad * 4 + corner)).collect();
    device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: Some("quoin indices"),
        contents: bytemuck::cast_slice(&indices),
        usage: BufferUsages::INDEX,
    })
}

fn bind_group_layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let buffer = |ty| wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
    let table = buffer(wgpu::BufferBindingType::Storage { read_only: true });
    let pages = wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: true },
        view_dimension: wgpu::TextureViewDimension::D2Array,
        multisampled: false,
    };
    let tables = (0..TABLES).map(|index| match index {
        CLIP_TABLE => (table, ShaderStages::FRAGMENT),
        _ => (table, ShaderStages::VERTEX),
    });
    let rest = [
        (buffer(wgpu::BufferBindingType::Uniform), ShaderStages::VERTEX),
        (pages, ShaderStages::FRAGMENT),
        (pages, ShaderStages::FRAGMENT),
        (wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering), ShaderStages::FRAGMENT),
    ];
    let entries: Vec<_> = (0..)
        .zip(tables.chain(rest))
        .map(|(binding, (ty, visibility))| wgpu::BindGroupLayoutEntry {
            binding,
            visibility,
            ty,
            count: None,
        })
        .collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some("quoin"),
        entries: &entries,
    })
}

fn pipeline(device: &wgpu::Device, bindings: &wgpu::BindGroupLayout, target: Target) -> wgpu::RenderPipeline {
    let source =
        concat!(include_str!("vertex.wgsl"), include_str!("glyph.wgsl"), include_str!("fragment.wgsl"));
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some("quoin"),
        source: wgpu::ShaderSource::Wgsl(source.into()),
    });
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: Some("quoin"),
        bind_group_layouts: &[Some(bindings)],
        immediate_size: 0,
    });
    let is_linear = target.format.is_srgb()
        || matches!(target.format, wgpu::TextureFormat::Rgba16Float | wgpu::TextureFormat::Rg11b10Ufloat);
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("quoin"),
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module: &module,
            entry_point: Some("vertex"),
            compilation_options: Default::default(),
            buffers: &[],
        },
        primitive: wgpu::PrimitiveState::default(),
        depth_stencil: target.depth_format.map(|format| wgpu::DepthStencilState {
            format,
            depth_write_enabled: Some(false),
            depth_compare: Some(wgpu::CompareFunction::Always),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState { count: target.sample_count, ..Default::default() },
        fragment: Some(wgpu::FragmentState {
            module: &module,
            entry_point: Some(if is_linear { "fragment_linear" } else { "fragment_gamma" }),
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState {
                format: target.format,
                blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                write_mask: wgpu::ColorWrites::ALL,
            })],
        }),
        multiview_mask: None,
        cache: None,
    })
}
