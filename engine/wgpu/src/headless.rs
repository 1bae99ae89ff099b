use std::sync::{
    Arc, Mutex,
    atomic::{AtomicBool, Ordering},
};

use quoin_draw::internal::frame_of;
use quoin_ui::{
    DrawList,
    formats::{Channels, Picture},
};
use wgpu::TextureUsages;

use crate::{
    DepthPrepass, Error, Renderer, Submission, Target, device,
    gpu::{begin_pass, texture},
    simple::SimpleRenderer,
};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// Draws to pictures, with no window. It opens another device if its own is lost.
pub struct Headless {
    instance: wgpu::Instance,
    target: Target,
    adapter: wgpu::AdapterInfo,
    device: wgpu::Device,
    queue: wgpu::Queue,
    is_lost: Arc<AtomicBool>,
    /// The first error since the last capture. Without a handler, wgpu would panic.
    error: Arc<Mutex<Option<String>>>,
    renderer: Renderer,
    draw_calls: u32,
}

impl Headless {
    /// Opens the best adapter. The variable `WGPU_BACKEND` narrows the choice.
    pub fn new() -> Result<Self, Error> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        headless_on(&instance, Submission::default(), DepthPrepass::default())
    }

    /// The adapter's name and driver.
    pub fn adapter(&self) -> &wgpu::AdapterInfo {
        &self.adapter
    }

    /// The device and its queue, for making a slot's texture.
    pub fn device(&self) -> (&wgpu::Device, &wgpu::Queue) {
        (&self.device, &self.queue)
    }

    /// The renderer, for its counters, materials and slots.
    pub fn renderer(&mut self) -> &mut Renderer {
        &mut self.renderer
    }

    /// The draw calls that the last capture made.
    pub fn draw_calls(&self) -> u32 {
        self.draw_calls
    }

    /// Draws a list over transparent black. The picture's colour is premultiplied.
    pub fn capture(&mut self, list: DrawList<'_>) -> Result<Picture, Error> {
        capture_over(self, list, wgpu::Color::TRANSPARENT)
    }

    fn failed(&self, cause: impl Into<String>) -> Error {
        Error::Adapter { adapter: self.adapter.name.clone(), cause: cause.into() }
    }
}

/// Opens the best adapter of an instance. For plain triangles, it keeps to WebGL2's limits.
pub fn headless_on(
    instance: &wgpu::Instance,
    submission: Submission,
    depth_prepass: DepthPrepass,
) -> Result<Headless, Error> {
    let depth_format = (depth_prepass != DepthPrepass::Never).then_some(wgpu::TextureFormat::Depth24Plus);
    headless_with_target(instance, Target { depth_format, submission, depth_prepass, ..FORMAT.into() })
}

/// The same for a target of 8-bit RGBA, with one sample to a pixel.
pub fn headless_with_target(instance: &wgpu::Instance, target: Target) -> Result<Headless, Error> {
    let (adapter, device, queue) = device::open(instance, None, target.submission == Submission::Triangles)?;
    let is_lost = Arc::<AtomicBool>::default();
    let flag = is_lost.clone();
    device.set_device_lost_callback(move |_, _| flag.store(true, Ordering::Relaxed));
    let error = Arc::<Mutex<Option<String>>>::default();
    let noted = error.clone();
    device.on_uncaptured_error(Arc::new(move |error| {
        if let Ok(mut first) = noted.lock() {
            first.get_or_insert_with(|| error.to_string());
        }
    }));
    let (instance, renderer) = (instance.clone(), Renderer::new(&device, target));
    Ok(Headless {
        instance,
        target,
        adapter: adapter.get_info(),
        device,
        queue,
        is_lost,
        error,
        renderer,
        draw_calls: 0,
    })
}

/// The same over a colour, which stands for a game's picture.
pub fn capture_over(
    headless: &mut Headless,
    list: DrawList<'_>,
    beneath: wgpu::Color,
) -> Result<Picture, Error> {
    capture_with(headless, list, beneath, None)
}

/// Draws a list over transparent black through simple triangles. The target has to have no depth.
pub fn capture_simple(
    headless: &mut Headless,
    renderer: &mut SimpleRenderer,
    list: DrawList<'_>,
) -> Result<Picture, Error> {
    capture_with(headless, list, wgpu::Color::TRANSPARENT, Some(renderer))
}

fn capture_with(
    headless: &mut Headless,
    list: DrawList<'_>,
    beneath: wgpu::Color,
    simple: Option<&mut SimpleRenderer>,
) -> Result<Picture, Error> {
    // A loss is reported when the device is next polled.
    _ = headless.device.poll(wgpu::PollType::Poll);
    if headless.is_lost.load(Ordering::Relaxed) {
        let mut fresh = headless_with_target(&headless.instance, headless.target)?;
        std::mem::swap(&mut fresh.renderer, &mut headless.renderer);
        *headless = fresh;
    }
    let [width, height] = list.target_size().map(|side| side.max(1));
    let (limits, page) = (headless.device.limits(), frame_of(&list).pool.page_size());
    let row_bytes = (u64::from(width) * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT.into());
    let size = row_bytes * u64::from(height);
    if width.max(height).max(page) > limits.max_texture_dimension_2d || size > limits.max_buffer_size {
        let most = limits.max_texture_dimension_2d;
        return Err(headless
            .failed(format!("takes {most} pixels a side, not {width} x {height} with pages of {page}")));
    }
    let surface = |format, usage| {
        texture(&headless.device, [width, height, 1], format, TextureUsages::RENDER_ATTACHMENT | usage)
    };
    let view = surface(headless.target.format, TextureUsages::COPY_SRC);
    let (texture, depth) =
        (view.texture(), headless.target.depth_format.map(|format| surface(format, TextureUsages::empty())));
    let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
    let buffer = headless.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size,
        usage,
        mapped_at_creation: false,
    });

    let mut encoder = headless.device.create_command_encoder(&Default::default());
    let mut pass = begin_pass(&mut encoder, &view, Some(beneath), depth.as_ref());
    if let Some(simple) = simple {
        simple.prepare(&headless.device, &headless.queue, list);
        headless.draw_calls = simple.draw(&mut pass);
    } else {
        headless.renderer.prepare(&headless.device, &headless.queue, list);
        headless.draw_calls = headless.renderer.draw(&mut pass);
        if headless.draw_calls == 0 && !list.batches().is_empty() {
            return Err(headless.failed("has no buffer or texture large enough for this screen"));
        }
    }
    drop(pass);
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes as u32), ..Default::default() };
    let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
    encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
    headless.queue.submit([encoder.finish()]);

    if let Some(error) = headless.error.lock().ok().and_then(|mut first| first.take()) {
        return Err(headless.failed(format!("failed ({})", error.trim())));
    }

    // A failure to map shows when the range is asked for.
    buffer.map_async(wgpu::MapMode::Read, .., |_| {});
    headless
        .device
        .poll(wgpu::PollType::wait_indefinitely())
        .map_err(|error| headless.failed(format!("stopped ({error})")))?;
    let mapped =
        buffer.get_mapped_range(..).map_err(|error| headless.failed(format!("gave no picture ({error})")))?;
    let mut picture = Picture::blank([width, height], Channels::Four);
    for (row, padded) in
        picture.pixels_mut().chunks_mut(width as usize * 4).zip(mapped.chunks(row_bytes as usize))
    {
        row.copy_from_slice(&padded[..row.len()]);
    }
    Ok(picture)
}
