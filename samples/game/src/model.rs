//! A boat that turns, drawn by the game into a texture which the UI shows in its slot `model`.

use glam::{Mat4, Vec3};
use wgpu::{TextureFormat, TextureUsages, util::DeviceExt};

const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
const DEPTH: TextureFormat = TextureFormat::Depth24Plus;
const SAMPLES: u32 = 4;

pub struct Model {
    pipeline: wgpu::RenderPipeline,
    bindings: wgpu::BindGroup,
    matrices: wgpu::Buffer,
    vertices: wgpu::Buffer,
    /// The samples, their depth, and the picture that they resolve to.
    surfaces: Option<[wgpu::TextureView; 3]>,
}

/// Each triangle's corners, each with its colour.
fn boat() -> Vec<[f32; 6]> {
    let (wood, deck, sail) = ([0.72, 0.36, 0.22], [0.93, 0.72, 0.45], [1.0, 0.96, 0.88]);
    let mut triangles = vec![
        ([[-0.08, 0.2, 0.0], [-0.08, 1.6, 0.0], [-0.95, 0.25, 0.25]], sail),
        ([[0.08, 0.2, 0.0], [0.05, 1.4, 0.0], [1.05, 0.18, 0.12]], [1.0, 0.6, 0.45]),
    ];
    for side in [-1.0, 1.0] {
        let rail = [[-1.0, 0.05, 0.0], [-1.0, 0.05, 0.3 * side], [0.2, 0.0, 0.45 * side], [1.25, 0.12, 0.0]];
        let keel = [[-0.8, -0.4, 0.0], [0.6, -0.42, 0.0]];
        triangles.extend(
            rail.windows(2).map(|edge| ([edge[0], edge[1], keel[usize::from(edge[1][0] > 0.0)]], wood)),
        );
        triangles.extend(rail.windows(2).map(|edge| ([edge[0], edge[1], [0.0; 3]], deck)));
        triangles.push(([rail[1], keel[0], keel[1]], wood));
        triangles.extend(
            [-0.04, 0.04].map(|x| ([[x, 0.0, 0.0], [0.0, 0.0, 0.04 * side], [0.0, 1.75, 0.0]], wood)),
        );
    }
    triangles
        .into_iter()
        .flat_map(|(corners, [r, g, b])| corners.map(|[x, y, z]| [x, y, z, r, g, b]))
        .collect()
}

fn bytes_of(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

impl Model {
    pub fn new(device: &wgpu::Device) -> Self {
        let module = device.create_shader_module(wgpu::include_wgsl!("model.wgsl"));
        let attributes = &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3];
        let corners = wgpu::VertexBufferLayout {
            array_stride: 24,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes,
        };
        let pipeline = crate::scene::pipeline(device, &module, FORMAT, Some((corners, DEPTH, SAMPLES)));
        let buffer = |values: &[f32], usage| {
            device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: None,
                contents: &bytes_of(values),
                usage,
            })
        };
        let matrices = buffer(&[0.0; 32], wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST);
        let bindings = crate::scene::bind(device, &pipeline, &matrices);
        Self {
            pipeline,
            bindings,
            matrices,
            vertices: buffer(boat().as_flattened(), wgpu::BufferUsages::VERTEX),
            surfaces: None,
        }
    }

    /// Draws it at a size in pixels, and returns the picture.
    pub fn draw(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        [width, height]: [u32; 2],
        seconds: f32,
    ) -> &wgpu::TextureView {
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
        self.surfaces.take_if(|[samples, ..]| samples.texture().size() != size);
        let [samples, depth, picture] = self.surfaces.get_or_insert_with(|| {
            [(FORMAT, SAMPLES), (DEPTH, SAMPLES), (FORMAT, 1)].map(|(format, sample_count)| {
                let read =
                    if sample_count == 1 { TextureUsages::TEXTURE_BINDING } else { TextureUsages::empty() };
                let descriptor = wgpu::TextureDescriptor {
                    label: Some("model"),
                    size,
                    mip_level_count: 1,
                    sample_count,
                    dimension: wgpu::TextureDimension::D2,
                    format,
                    usage: TextureUsages::RENDER_ATTACHMENT | read,
                    view_formats: &[],
                };
                device.create_texture(&descriptor).create_view(&Default::default())
            })
        });
        let world = Mat4::from_rotation_y(seconds) * Mat4::from_rotation_x(0.08 * (2.0 * seconds).sin());
        let view =
            glam::camera::rh::view::look_at_mat4(Vec3::new(0.0, 1.8, 4.2), Vec3::new(0.0, 0.6, 0.0), Vec3::Y);
        let projection =
            glam::camera::rh::proj::directx::perspective(0.6, width as f32 / height as f32, 0.5, 10.0);
        queue.write_buffer(
            &self.matrices,
            0,
            &bytes_of([projection * view * world, world].map(|matrix| matrix.to_cols_array()).as_flattened()),
        );

        let mut encoder = device.create_command_encoder(&Default::default());
        let depth_ops =
            Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Discard });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: samples,
                depth_slice: None,
                resolve_target: Some(picture),
                ops: wgpu::Operations::default(),
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: depth,
                depth_ops,
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.draw(0..self.vertices.size() as u32 / 24, 0..1);
        drop(pass);
        queue.submit([encoder.finish()]);
        picture
    }
}
