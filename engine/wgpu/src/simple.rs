//! Draws simple triangles as any engine would, so that the editor and `quoin render` can show what such a host gets.

use quoin_ui::{
    DrawList,
    formats::Blend,
    simple::{Mesh, Texture, Textures, Upload, Vertex},
};
use wgpu::{BindingResource, BufferUsages, ShaderStages, TextureFormat, TextureUsages};

use crate::{
    Uploads,
    gpu::{Gpu, SyncedBuffer, bind, texture},
    pipelines::{SAMPLER, Stage, bind_group_layout, blend_state, filtered, pipeline_layout},
};

/// For a target of 8-bit RGBA that does not convert to sRGB. It leaves a game's own textures out.
pub struct SimpleRenderer {
    mesh: Mesh,
    pictures: Textures,
    layout: wgpu::BindGroupLayout,
    module: wgpu::ShaderModule,
    pipelines: Vec<(Blend, wgpu::RenderPipeline)>,
    textures: Vec<(wgpu::TextureView, wgpu::BindGroup)>,
    vertices: SyncedBuffer,
    indices: SyncedBuffer,
    target_size: SyncedBuffer,
}

impl SimpleRenderer {
    /// One with nothing to draw yet.
    pub fn new(device: &wgpu::Device) -> Self {
        let uniform = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let entries = [filtered(wgpu::TextureViewDimension::D2), SAMPLER, uniform];
        Self {
            mesh: Mesh::default(),
            pictures: Textures::default(),
            layout: bind_group_layout(device, &entries.map(|entry| (entry, ShaderStages::VERTEX_FRAGMENT))),
            module: device.create_shader_module(wgpu::include_wgsl!("shaders/simple.wgsl")),
            pipelines: Vec::new(),
            textures: Vec::new(),
            vertices: SyncedBuffer::new(device, BufferUsages::VERTEX),
            indices: SyncedBuffer::new(device, BufferUsages::INDEX),
            target_size: SyncedBuffer::new(device, BufferUsages::UNIFORM),
        }
    }

    /// Returns what it uploaded, if the picture has changed.
    pub fn prepare(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        list: DrawList<'_>,
    ) -> Option<Uploads> {
        if !self.mesh.update(list, &mut self.pictures) {
            return None;
        }
        let (gpu, [width, height]) = (Gpu { device, queue }, list.target_size());
        let mut sent = Uploads {
            geometry: self.vertices.follow(gpu, self.mesh.vertex_data(), false),
            order: self.indices.follow(gpu, self.mesh.index_data(), false),
            placements: self.target_size.set(gpu, bytemuck::cast_slice(&[width as f32, height as f32])),
            ..Uploads::default()
        };
        for upload in self.pictures.take_uploads(false) {
            if upload.texture as usize == self.textures.len() {
                self.textures.push(new_texture(device, &self.layout, &self.target_size.0, &upload));
            }
            sent.texels += write(queue, self.textures[upload.texture as usize].0.texture(), &upload);
        }
        for call in self.mesh.calls() {
            if self.pipelines.iter().all(|(blend, _)| *blend != call.blend) {
                self.pipelines.push((call.blend, self.pipeline(device, call.blend)));
            }
        }
        Some(sent)
    }

    /// Returns how many draw calls that took.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) -> u32 {
        pass.set_vertex_buffer(0, self.vertices.0.slice(..));
        pass.set_index_buffer(self.indices.0.slice(..), wgpu::IndexFormat::Uint32);
        for call in self.mesh.calls() {
            let pipeline = self.pipelines.iter().find(|(blend, _)| *blend == call.blend);
            if let (Texture::Pooled(texture), Some((_, pipeline))) = (&call.texture, pipeline) {
                pass.set_pipeline(pipeline);
                pass.set_bind_group(0, &self.textures[*texture as usize].1, &[]);
                pass.draw_indexed(call.indices.clone(), 0, 0..1);
            }
        }
        self.mesh.calls().len() as u32
    }

    fn pipeline(&self, device: &wgpu::Device, blend: Blend) -> wgpu::RenderPipeline {
        let vertices = wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Unorm8x4, 2 => Float32x2],
        };
        let target = wgpu::ColorTargetState {
            blend: Some(blend_state(blend, Stage::Target)),
            ..TextureFormat::Rgba8Unorm.into()
        };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("quoin simple"),
            layout: Some(&pipeline_layout(device, &[Some(&self.layout)])),
            vertex: wgpu::VertexState {
                module: &self.module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[Some(vertices)],
            },
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module: &self.module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(target)],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

fn new_texture(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    target_size: &wgpu::Buffer,
    upload: &Upload<'_>,
) -> (wgpu::TextureView, wgpu::BindGroup) {
    let [width, height] = upload.picture.size();
    let view = texture(
        device,
        [width, height, 1],
        TextureFormat::Rgba8Unorm,
        TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
    );
    let filter = if upload.is_nearest { wgpu::FilterMode::Nearest } else { wgpu::FilterMode::Linear };
    let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: filter,
        min_filter: filter,
        ..Default::default()
    });
    let bindings = bind(
        device,
        layout,
        [
            BindingResource::TextureView(&view),
            BindingResource::Sampler(&sampler),
            target_size.as_entire_binding(),
        ],
    );
    (view, bindings)
}

/// Returns the bytes that it sent.
fn write(queue: &wgpu::Queue, texture: &wgpu::Texture, upload: &Upload<'_>) -> usize {
    let ([x, y], [width, height], row) = (upload.origin, upload.size, 4 * upload.picture.size()[0]);
    queue.write_texture(
        wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z: 0 }, ..texture.as_image_copy() },
        upload.picture.pixels(),
        wgpu::TexelCopyBufferLayout {
            offset: u64::from(y * row + 4 * x),
            bytes_per_row: Some(row),
            rows_per_image: None,
        },
        wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
    );
    4 * (width * height) as usize
}
