use quoin_ui::{
    DrawList,
    formats::{Channels, Picture},
};

use crate::Renderer;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// Why nothing could be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The machine has no Vulkan, Metal, DirectX 12 or OpenGL driver that works.
    #[error(
        "no graphics adapter was found; install a driver, or a software one \
         (on Debian and Ubuntu: apt install mesa-vulkan-drivers libvulkan1)"
    )]
    NoAdapter,
    /// The adapter could not do what was asked.
    #[error("the graphics adapter {adapter:?} {cause}")]
    Adapter {
        /// Its name.
        adapter: String,
        /// What it could not do.
        cause: String,
    },
}

/// Opens the best adapter for a surface, or for none, with every limit that it offers.
///
/// wgpu's default limits have no storage buffers on OpenGL, and the renderer needs them.
pub fn request_device(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface<'_>>,
) -> Result<(wgpu::Adapter, wgpu::Device, wgpu::Queue), Error> {
    let options = wgpu::RequestAdapterOptions { compatible_surface: surface, ..Default::default() };
    let adapter = pollster::block_on(instance.request_adapter(&options)).map_err(|_| Error::NoAdapter)?;
    let failed = |cause: String| Error::Adapter { adapter: adapter.get_info().name, cause };
    if !adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::VERTEX_STORAGE) {
        return Err(failed("has no storage buffers in vertex shaders; update its driver".into()));
    }
    let wanted = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&wanted))
        .map_err(|error| failed(format!("could not be opened ({error})")))?;
    Ok((adapter, device, queue))
}

/// Draws to pictures, with no window.
pub struct Headless {
    adapter: wgpu::AdapterInfo,
    device: wgpu::Device,
    queue: wgpu::Queue,
    renderer: Renderer,
    draw_calls: u32,
}

impl Headless {
    /// Opens the best adapter. The variable `WGPU_BACKEND` narrows the choice.
    pub fn new() -> Result<Self, Error> {
        Self::on(&wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env()))
    }

    /// Opens the best adapter of an instance.
    pub fn on(instance: &wgpu::Instance) -> Result<Self, Error> {
        let (adapter, device, queue) = request_device(instance, None)?;
        Ok(Self {
            adapter: adapter.get_info(),
            renderer: Renderer::new(&device, FORMAT),
            device,
            queue,
            draw_calls: 0,
        })
    }

    /// The renderer, for its counters.
    pub fn renderer(&self) -> &Renderer {
        &self.renderer
    }

    /// The draw calls that the last capture made.
    pub fn draw_calls(&self) -> u32 {
        self.draw_calls
    }

    /// Draws a list over transparent black. The picture's colour is premultiplied.
    pub fn capture(&mut self, list: DrawList<'_>) -> Result<Picture, Error> {
        let [width, height] = list.target_size().map(|side| side.max(1));
        let (limits, page) = (self.device.limits(), list.frame().pool.page_size());
        let row_bytes = (u64::from(width) * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT.into());
        let size = row_bytes * u64::from(height);
        if width.max(height).max(page) > limits.max_texture_dimension_2d || size > limits.max_buffer_size {
            let most = limits.max_texture_dimension_2d;
            return Err(self
                .failed(format!("takes {most} pixels a side, not {width} x {height} with pages of {page}")));
        }
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("quoin capture"),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        });

        self.renderer.prepare(&self.device, &self.queue, list);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.draw_calls = self.renderer.draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &texture.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        }));
        if self.draw_calls == 0 && !list.frame().tables[0].bytes.is_empty() {
            return Err(self.failed("has no buffer large enough for this screen"));
        }
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes as u32), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        self.queue.submit([encoder.finish()]);

        // A failure to map shows when the range is asked for.
        buffer.map_async(wgpu::MapMode::Read, .., |_| {});
        self.device
            .poll(wgpu::PollType::wait_indefinitely())
            .map_err(|error| self.failed(format!("stopped ({error})")))?;
        let mapped =
            buffer.get_mapped_range(..).map_err(|error| self.failed(format!("gave no picture ({error})")))?;
        let mut picture = Picture::blank([width, height], Channels::Four);
        for (row, padded) in
            picture.pixels_mut().chunks_mut(width as usize * 4).zip(mapped.chunks(row_bytes as usize))
        {
            row.copy_from_slice(&padded[..row.len()]);
        }
        Ok(picture)
    }

    fn failed(&self, cause: impl Into<String>) -> Error {
        Error::Adapter { adapter: self.adapter.name.clone(), cause: cause.into() }
    }
}
