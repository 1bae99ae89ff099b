//! The pool's pages as texture arrays.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use quoin_draw::internal::{Area, Cursor, Frame, News, Page, PageFormat, array_layers};
use wgpu::TextureUsages;

use crate::gpu::{Gpu, texture};

/// The arrays of one pool. Renderers whose UIs share that can share these.
#[derive(Clone)]
pub(crate) struct SharedPages(Arc<Mutex<([Pages; 3], Cursor)>>);

impl SharedPages {
    pub(crate) fn new(device: &wgpu::Device) -> Self {
        Self(Arc::new(Mutex::new((
            PageFormat::ALL.map(|format| Pages::empty(device, format)),
            Cursor::default(),
        ))))
    }

    fn lock(&self) -> MutexGuard<'_, ([Pages; 3], Cursor)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns the bytes that it uploaded.
    pub(crate) fn follow(&self, gpu: Gpu<'_>, frame: &Frame<'_>) -> usize {
        let (arrays, cursor) = &mut *self.lock();
        let news = cursor.advance(frame.pool_identity, frame.pool_revision);
        arrays.iter_mut().map(|pages| pages.follow(gpu, frame, news)).sum()
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.lock().0.iter().map(Pages::bytes).sum()
    }

    pub(crate) fn views(&self) -> [wgpu::TextureView; 3] {
        self.lock().0.each_ref().map(|pages| pages.view.clone())
    }
}

/// The array for pages of one format.
struct Pages {
    format: PageFormat,
    view: wgpu::TextureView,
}

pub(crate) fn has_bc7(device: &wgpu::Device) -> bool {
    device.features().contains(wgpu::Features::TEXTURE_COMPRESSION_BC)
}

impl Pages {
    /// It is never sampled, so its own format does not matter.
    fn empty(device: &wgpu::Device, format: PageFormat) -> Self {
        Self { format, ..Self::new(device, PageFormat::Single, 1, 2) }
    }

    fn new(device: &wgpu::Device, format: PageFormat, side: u32, layers: u32) -> Self {
        let stored = match format {
            PageFormat::Single => wgpu::TextureFormat::R8Unorm,
            PageFormat::Color => wgpu::TextureFormat::Rgba8Unorm,
            PageFormat::Blocks => wgpu::TextureFormat::Bc7RgbaUnorm,
        };
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST | TextureUsages::COPY_SRC;
        Self { format, view: texture(device, [side, side, layers], stored, usage) }
    }

    /// The bytes that the array takes.
    fn bytes(&self) -> u64 {
        let size = self.view.texture().size();
        let texels = u64::from(size.width) * u64::from(size.height) * u64::from(size.depth_or_array_layers);
        if size.width > 1 { texels * self.format.texel_bytes() } else { 0 }
    }

    /// Uploads what changed, or everything, and returns the bytes that took. An array that grows or shrinks
    /// takes over the layers of the old one on the GPU.
    fn follow(&mut self, gpu: Gpu<'_>, frame: &Frame<'_>, mut news: News) -> usize {
        let side = self.format.side(frame.pool.page_size());
        let own = || frame.pool.pages().iter().filter(|page| page.format() == self.format);
        let layers = array_layers(frame.pool.layer_count(self.format));
        if layers == 0 || (self.format == PageFormat::Blocks && !has_bc7(gpu.device)) {
            if self.view.texture().width() > 1 {
                *self = Self::empty(gpu.device, self.format);
            }
            return 0;
        }
        let old = self.view.texture().clone();
        let is_oversized = layers < old.depth_or_array_layers() && !frame.pool.is_defragmenting();
        if old.width() != side || layers > old.depth_or_array_layers() || is_oversized {
            let new = Self::new(gpu.device, self.format, side, layers);
            // OpenGL cannot copy between compressed textures.
            if old.width() != side || self.format == PageFormat::Blocks {
                news = News::Everything;
            }
            if news != News::Everything {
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

        let write = |(page, area): (&Page, Area)| {
            let [x, y] = area.origin;
            // A row of blocks is four texels high, and a texel takes one byte of it.
            let across = if self.format == PageFormat::Blocks { 4 } else { self.format.texel_bytes() as u32 };
            let layout = wgpu::TexelCopyBufferLayout {
                offset: u64::from(y * side) * self.format.texel_bytes() + u64::from(x * across),
                bytes_per_row: Some(side * across),
                rows_per_image: None,
            };
            let to = place(self.view.texture(), area, page.layer());
            gpu.queue.write_texture(to, page.texels().bytes(), layout, extent(area));
            (area.texels() * self.format.texel_bytes()) as usize
        };
        frame.page_changes(news).filter(|(page, _)| page.format() == self.format).map(write).sum()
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
