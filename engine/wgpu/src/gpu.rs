//! The few things that this crate asks of a device, each spelled once.

use quoin_ui::plain::Data;
use wgpu::{BufferUsages, TextureUsages};

/// Every binding must hold at least one record, even of an empty table.
const SMALLEST_BUFFER: u64 = 256;

#[derive(Clone, Copy)]
pub(crate) struct Gpu<'a> {
    pub device: &'a wgpu::Device,
    pub queue: &'a wgpu::Queue,
}

/// A buffer that follows some bytes on the CPU.
pub(crate) struct SyncedBuffer(pub wgpu::Buffer);

impl SyncedBuffer {
    pub(crate) fn new(device: &wgpu::Device, usage: BufferUsages) -> Self {
        Self::sized(device, usage, SMALLEST_BUFFER)
    }

    fn sized(device: &wgpu::Device, usage: BufferUsages, size: u64) -> Self {
        let usage = usage | BufferUsages::COPY_DST;
        Self(device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("quoin"),
            size,
            usage,
            mapped_at_creation: false,
        }))
    }

    /// Makes room for this many bytes, and returns whether that took a new, empty buffer.
    pub(crate) fn fit(&mut self, device: &wgpu::Device, bytes: usize) -> bool {
        let is_outgrown = bytes as u64 > self.0.size();
        if is_outgrown {
            let roomy = (bytes + bytes / 4).next_multiple_of(SMALLEST_BUFFER as usize) as u64;
            *self = Self::sized(device, self.0.usage(), roomy.min(largest_buffer(device) & !3));
        }
        is_outgrown
    }

    /// Uploads the changes, or everything, and returns the bytes that took.
    pub(crate) fn follow(&mut self, gpu: Gpu<'_>, data: Data<'_>, everything: bool) -> usize {
        if self.fit(gpu.device, data.bytes.len()) || everything {
            return self.set(gpu, data.bytes);
        }
        let write = |range: &std::ops::Range<usize>| {
            gpu.queue.write_buffer(&self.0, range.start as u64, &data.bytes[range.clone()]);
            range.len()
        };
        data.changes.iter().map(write).sum()
    }

    pub(crate) fn set(&mut self, gpu: Gpu<'_>, bytes: &[u8]) -> usize {
        self.fit(gpu.device, bytes.len());
        if !bytes.is_empty() {
            gpu.queue.write_buffer(&self.0, 0, bytes);
        }
        bytes.len()
    }
}

pub(crate) fn largest_buffer(device: &wgpu::Device) -> u64 {
    let limits = device.limits();
    match limits.max_storage_buffer_binding_size {
        0 => limits.max_buffer_size,
        bound => bound.min(limits.max_buffer_size),
    }
}

/// With more than one layer, it is viewed as an array.
pub(crate) fn texture(
    device: &wgpu::Device,
    [width, height, layers]: [u32; 3],
    format: wgpu::TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("quoin"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: layers },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

pub(crate) fn bind<'a>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entries: Vec<_> =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some("quoin"), layout, entries: &entries })
}

/// A pass over a colour texture, which is first cleared to `background` if there is one. A depth texture is cleared to 1.
pub(crate) fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    background: Option<wgpu::Color>,
    depth: Option<&wgpu::TextureView>,
) -> wgpu::RenderPass<'a> {
    let load = background.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear);
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Discard });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops,
        })],
        depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops,
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
