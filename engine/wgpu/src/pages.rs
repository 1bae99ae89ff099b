//! The pool's pages as texture arrays.

use quoin_draw::internal::{Area, Frame};
use quoin_ui::{formats::Channels, plain::PageUpdate};
use wgpu::TextureUsages;

use crate::gpu::{Gpu, texture};

/// The array for pages with the same channels.
pub(crate) struct Pages {
    channels: Channels,
    pub view: wgpu::TextureView,
}

impl Pages {
    pub(crate) fn empty(device: &wgpu::Device, channels: Channels) -> Self {
        Self::new(device, channels, 1, 2)
    }

    fn new(device: &wgpu::Device, channels: Channels, side: u32, layers: u32) -> Self {
        let format = match channels {
            Channels::One => wgpu::TextureFormat::R8Unorm,
            Channels::Four => wgpu::TextureFormat::Rgba8Unorm,
        };
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST | TextureUsages::COPY_SRC;
        Self { channels, view: texture(device, [side, side, layers], format, usage) }
    }

    /// Uploads what changed, or everything, and returns the bytes that took. An array that grows or shrinks
    /// takes over the layers of the old one on the GPU.
    pub(crate) fn follow(&mut self, gpu: Gpu<'_>, frame: &Frame<'_>, mut everything: bool) -> usize {
        let (pages, side) = (frame.pool.pages(), frame.pool.page_size());
        let own = || pages.iter().filter(|page| page.picture().channels() == self.channels);
        // On GL, one layer would be taken for a plain texture, and a multiple of six for a cube map.
        let Some(layers) = own().map(|page| (page.layer() + 1).next_power_of_two().max(2)).max() else {
            if self.view.texture().width() > 1 {
                *self = Self::empty(gpu.device, self.channels);
            }
            return 0;
        };
        let old = self.view.texture().clone();
        let is_oversized = layers < old.depth_or_array_layers() && !frame.pool.is_defragmenting();
        if old.width() != side || layers > old.depth_or_array_layers() || is_oversized {
            let new = Self::new(gpu.device, self.channels, side, layers);
            everything |= old.width() != side;
            if !everything {
                let mut encoder = gpu.device.create_command_encoder(&Default::default());
                for page in own().filter(|page| page.layer() < old.depth_or_array_layers()) {
                    let [from, to] = [&old, new.view.texture()]
                        .map(|texture| place(texture, page.written(), page.layer()));
                    encoder.copy_texture_to_texture(from, to, extent(page.written()));
                }
                gpu.queue.submit([encoder.finish()]);
            }
            *self = new;
        }

        let write = |PageUpdate { page, layer, origin, size, .. }: PageUpdate<'_>| {
            let (texel, [x, y], area) = (self.channels as u32, origin, Area { origin, size });
            let layout = wgpu::TexelCopyBufferLayout {
                offset: u64::from((y * side + x) * texel),
                bytes_per_row: Some(side * texel),
                rows_per_image: None,
            };
            gpu.queue.write_texture(
                place(self.view.texture(), area, layer),
                page.pixels(),
                layout,
                extent(area),
            );
            area.texels() as usize * texel as usize
        };
        frame
            .page_updates(everything)
            .filter(|update| update.page.channels() == self.channels)
            .map(write)
            .sum()
    }
}

fn place(
    texture: &wgpu::Texture,
    Area { origin: [x, y], .. }: Area,
    layer: u32,
) -> wgpu::TexelCopyTextureInfo<'_> {
    wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z: layer }, ..texture.as_image_copy() }
}

fn extent(Area { size: [width, height], .. }: Area) -> wgpu::Extent3d {
    wgpu::Extent3d { width, height, depth_or_array_layers: 1 }
}
