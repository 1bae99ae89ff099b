//! The pool's pages as texture arrays.

use quoin_ui::{
    formats::Channels,
    gpu::{Area, Frame, Pool},
};

/// The array for pages with the same channels.
pub(crate) struct Pages {
    channels: Channels,
    texture: wgpu::Texture,
    pub view: wgpu::TextureView,
}

impl Pages {
    pub(crate) fn empty(device: &wgpu::Device, channels: Channels) -> Self {
        Self::new(device, channels, 1, 2)
    }

    fn new(device: &wgpu::Device, channels: Channels, side: u32, layers: u32) -> Self {
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("quoin pages"),
            size: wgpu::Extent3d { width: side, height: side, depth_or_array_layers: layers },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: match channels {
                Channels::One => wgpu::TextureFormat::R8Unorm,
                Channels::Four => wgpu::TextureFormat::Rgba8Unorm,
            },
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        });
        let dimension = Some(wgpu::TextureViewDimension::D2Array);
        let view = texture.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() });
        Self { channels, texture, view }
    }

    /// Makes room for the pool's pages, and returns whether that took a new, empty texture.
    pub(crate) fn fit(&mut self, device: &wgpu::Device, pool: &Pool) -> bool {
        let count =
            pool.pages().iter().filter(|page| page.picture().channels() == self.channels).count() as u32;
        if count == 0
            || (self.texture.width() == pool.page_size() && count <= self.texture.depth_or_array_layers())
        {
            return false;
        }
        // On GL, one layer would be taken for a plain texture, and a multiple of six for a cube map.
        let layers = count.next_power_of_two().clamp(2, device.limits().max_texture_array_layers);
        *self = Self::new(device, self.channels, pool.page_size(), layers);
        true
    }

    /// Uploads what changed, or everything, and returns the bytes that took.
    pub(crate) fn upload(&self, queue: &wgpu::Queue, frame: &Frame<'_>, everything: bool) -> usize {
        let pages = frame.pool.pages();
        let mut bytes = 0;
        let mut write = |index: usize, Area { origin: [x, y], size: [width, height] }: Area| {
            let (page, picture) = (&pages[index], pages[index].picture());
            if picture.channels() != self.channels || page.layer() >= self.texture.depth_or_array_layers() {
                return;
            }
            let (texel, side) = (self.channels as u32, picture.size()[0]);
            let origin = wgpu::Origin3d { x, y, z: page.layer() };
            queue.write_texture(
                wgpu::TexelCopyTextureInfo { origin, ..self.texture.as_image_copy() },
                picture.pixels(),
                wgpu::TexelCopyBufferLayout {
                    offset: u64::from((y * side + x) * texel),
                    bytes_per_row: Some(side * texel),
                    rows_per_image: None,
                },
                wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            );
            bytes += (width * height * texel) as usize;
        };
        if everything {
            pages.iter().enumerate().for_each(|(index, page)| write(index, page.written()));
        } else {
            frame.page_changes.iter().for_each(|(index, area)| write(*index, *area));
        }
        bytes
    }
}
