//! The GPU's copy of a draw list: tables or plain triangles, and the pool's pages.

use std::ops::Range;

use quoin_draw::internal::{Command, array_layers, frame_of};
use quoin_ui::{
    DrawList,
    plain::{Data, Triangles, Vertex},
};
use wgpu::{BindingResource, BufferUsages, TextureUsages};

use crate::{
    Submission, Uploads,
    gpu::{Gpu, SyncedBuffer, bind, largest_buffer, texture},
    pages::SharedPages,
};

/// Texels in a row of a data texture, as `plain.wgsl` has it, and the bytes of each.
const DATA_WIDTH: u32 = 1024;
const DATA_TEXEL: usize = 16;
const TRIANGLES: [u32; 6] = [0, 1, 2, 2, 1, 3];
const EDGES: [u32; 10] = [0, 1, 1, 3, 3, 2, 2, 0, 1, 2];

enum Geometry {
    /// Specs, clips, the order list, quads, brushes and placements; then the indirect commands.
    Tables([SyncedBuffer; 6], SyncedBuffer),
    /// With the vertices, and the textures of specs and clips.
    Triangles(Box<Triangles>, SyncedBuffer, [wgpu::TextureView; 2]),
}

pub(crate) struct Store {
    geometry: Geometry,
    pub pages: SharedPages,
    /// The arrays as of the last list.
    page_views: [wgpu::TextureView; 3],
    pub sampler: wgpu::Sampler,
    /// Two triangles for each quad, and for the wireframe their five edges. They depend on the count alone.
    indices: [SyncedBuffer; 2],
    bindings: Option<wgpu::BindGroup>,
}

impl Store {
    pub(crate) fn new(device: &wgpu::Device, submission: Submission) -> Self {
        let geometry = if submission == Submission::Triangles {
            Geometry::Triangles(
                Box::default(),
                SyncedBuffer::new(device, BufferUsages::VERTEX),
                [1, 1].map(|rows| data_texture(device, rows)),
            )
        } else {
            let indirect = if submission == Submission::Indirect {
                BufferUsages::INDIRECT
            } else {
                BufferUsages::empty()
            };
            Geometry::Tables(
                std::array::from_fn(|_| SyncedBuffer::new(device, BufferUsages::STORAGE)),
                SyncedBuffer::new(device, indirect),
            )
        };
        let (mag_filter, min_filter) = (wgpu::FilterMode::Linear, wgpu::FilterMode::Linear);
        let pages = SharedPages::new(device);
        Self {
            geometry,
            page_views: pages.views(),
            pages,
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter,
                min_filter,
                ..Default::default()
            }),
            indices: std::array::from_fn(|_| SyncedBuffer::new(device, BufferUsages::INDEX)),
            bindings: None,
        }
    }

    /// Whether the device's limits allow a list. wgpu would panic on one that they do not.
    pub(crate) fn can_hold(&self, device: &wgpu::Device, list: DrawList<'_>) -> bool {
        let (frame, limits) = (frame_of(&list), device.limits());
        let per_quad = if matches!(self.geometry, Geometry::Triangles(..)) {
            size_of::<[Vertex; 4]>()
        } else {
            size_of_val(&EDGES)
        };
        let tables = [frame.quads, frame.specs, frame.brushes, frame.placements, frame.clips]
            .map(|data| data.bytes.len());
        let rows =
            frame.specs.bytes.len().max(frame.clips.bytes.len()).div_ceil(DATA_WIDTH as usize * DATA_TEXEL);
        let sides = list
            .passes()
            .iter()
            .flat_map(|pass| pass.sheet)
            .flatten()
            .chain([frame.pool.page_size(), rows as u32]);
        tables
            .into_iter()
            .chain([frame.order.bytes.len() / 4 * per_quad])
            .all(|bytes| bytes as u64 <= largest_buffer(device))
            && sides.max() <= Some(limits.max_texture_dimension_2d)
            && frame
                .pool
                .pages()
                .iter()
                .all(|page| array_layers(page.layer() + 1) <= limits.max_texture_array_layers)
    }

    pub(crate) fn follow(
        &mut self,
        gpu: Gpu<'_>,
        list: DrawList<'_>,
        everything: bool,
        is_indirect: bool,
        sent: &mut Uploads,
    ) {
        let frame = frame_of(&list);
        let before = self.identity();
        match &mut self.geometry {
            Geometry::Tables([specs, clips, order, quads, brushes, placements], commands) => {
                let follow = |buffer: &mut SyncedBuffer, data| buffer.follow(gpu, data, everything);
                sent.specs += follow(specs, frame.specs);
                sent.placements += follow(clips, frame.clips) + follow(placements, frame.placements);
                sent.geometry += follow(quads, frame.quads) + follow(brushes, frame.brushes);
                sent.order +=
                    if is_indirect { follow(commands, frame.commands) } else { follow(order, frame.order) };
                let quads =
                    if is_indirect { frame.quads.bytes.len() / 32 } else { frame.order.bytes.len() / 4 };
                sent.geometry += repeat(&mut self.indices[0], gpu, &TRIANGLES, quads);
            }
            Geometry::Triangles(triangles, vertices, [specs, clips]) => {
                if everything {
                    **triangles = Triangles::default();
                }
                triangles.update(list);
                sent.geometry += vertices.follow(gpu, triangles.vertices(), false);
                sent.geometry += self.indices[0].follow(gpu, triangles.indices(), false);
                sent.specs += follow_texture(specs, gpu, triangles.specs(list));
                sent.placements += follow_texture(clips, gpu, triangles.clips(list));
            }
        }
        sent.texels += self.pages.follow(gpu, frame);
        self.page_views = self.pages.views();
        if before != self.identity() {
            self.bindings = None;
        }
    }

    /// What the bind group refers to.
    fn identity(&self) -> impl PartialEq + use<> {
        let (buffers, views) = match &self.geometry {
            Geometry::Tables(tables, _) => (Some(tables.each_ref().map(|table| table.0.size())), None),
            Geometry::Triangles(.., data) => (None, Some(data.clone())),
        };
        (buffers, views, self.page_views.clone())
    }

    pub(crate) fn bind(&mut self, device: &wgpu::Device, layout: &wgpu::BindGroupLayout) {
        self.bindings.get_or_insert_with(|| {
            let mut resources: Vec<_> = self.page_views.iter().map(BindingResource::TextureView).collect();
            resources.push(BindingResource::Sampler(&self.sampler));
            match &self.geometry {
                Geometry::Tables(tables, _) => {
                    resources.extend(tables.iter().map(|table| table.0.as_entire_binding()))
                }
                Geometry::Triangles(.., data) => {
                    resources.extend(data.iter().map(BindingResource::TextureView))
                }
            }
            bind(device, layout, resources)
        });
    }

    pub(crate) fn prepare_edges(&mut self, gpu: Gpu<'_>, list: DrawList<'_>) {
        repeat(&mut self.indices[1], gpu, &EDGES, frame_of(&list).order.bytes.len() / 4);
    }

    pub(crate) fn enter(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_bind_group(0, self.bindings.as_ref(), &[]);
    }

    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass<'_>, what: &Draw) {
        pass.set_index_buffer(
            self.indices[usize::from(matches!(what, Draw::Edges(_)))].0.slice(..),
            wgpu::IndexFormat::Uint32,
        );
        if let Geometry::Triangles(_, vertices, _) = &self.geometry {
            pass.set_vertex_buffer(0, vertices.0.slice(..));
        }
        match (what, &self.geometry) {
            (Draw::Commands(range), Geometry::Tables(_, commands)) => {
                let offset = u64::from(range.start) * size_of::<Command>() as u64;
                pass.multi_draw_indexed_indirect(&commands.0, offset, range.len() as u32);
            }
            (Draw::Edges(range), _) => pass.draw_indexed(range.start / 6 * 10..range.end / 6 * 10, 0, 0..1),
            (Draw::Indices(range) | Draw::Commands(range), _) => pass.draw_indexed(range.clone(), 0, 0..1),
        }
    }
}

/// The geometry of one draw call.
pub(crate) enum Draw {
    Indices(Range<u32>),
    /// The edges of those.
    Edges(Range<u32>),
    Commands(Range<u32>),
}

/// Makes an index buffer hold a pattern for at least this many quads. Returns the bytes that took.
fn repeat(buffer: &mut SyncedBuffer, gpu: Gpu<'_>, pattern: &[u32], quads: usize) -> usize {
    // A new buffer is smaller than this, so that it is never taken for a full one.
    if !buffer.fit(gpu.device, quads.max(64) * size_of_val(pattern)) {
        return 0;
    }
    let mut indices = vec![0; buffer.0.size() as usize / size_of_val(pattern) * pattern.len()];
    for (quad, indices) in (0..).zip(indices.chunks_exact_mut(pattern.len())) {
        indices.iter_mut().zip(pattern).for_each(|(index, corner)| *index = quad * 4 + corner);
    }
    buffer.set(gpu, bytemuck::cast_slice(&indices))
}

fn data_texture(device: &wgpu::Device, rows: u32) -> wgpu::TextureView {
    texture(
        device,
        [DATA_WIDTH, rows, 1],
        wgpu::TextureFormat::Rgba32Uint,
        TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
    )
}

fn follow_texture(view: &mut wgpu::TextureView, gpu: Gpu<'_>, data: Data<'_>) -> usize {
    let row = DATA_WIDTH as usize * DATA_TEXEL;
    let (rows, whole) = (data.bytes.len().div_ceil(row) as u32, 0..data.bytes.len());
    let is_outgrown = rows > view.texture().height();
    if is_outgrown {
        *view = data_texture(
            gpu.device,
            rows.next_power_of_two().min(gpu.device.limits().max_texture_dimension_2d),
        );
    }
    let mut sent = 0;
    for Range { mut start, end } in
        if is_outgrown { std::slice::from_ref(&whole) } else { data.changes }.iter().cloned()
    {
        while start < end {
            let bytes = &data.bytes[start..end.min((start / row + 1) * row)];
            let origin =
                wgpu::Origin3d { x: (start % row / DATA_TEXEL) as u32, y: (start / row) as u32, z: 0 };
            let size = wgpu::Extent3d { width: (bytes.len() / DATA_TEXEL) as u32, ..Default::default() };
            gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo { origin, ..view.texture().as_image_copy() },
                bytes,
                Default::default(),
                size,
            );
            (start, sent) = (start + bytes.len(), sent + bytes.len());
        }
    }
    sent
}
