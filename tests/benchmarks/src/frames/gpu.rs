use anyhow::Result;

pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
pub const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth24Plus;

/// The one device that every contender uses.
pub struct Gpu {
    pub name: String,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

/// A colour texture, and perhaps a depth texture.
pub struct Surface(wgpu::TextureView, Option<wgpu::TextureView>);

impl Gpu {
    pub fn new() -> Result<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let (adapter, device, queue) = quoin_wgpu::request_device(&instance, None)?;
        let wgpu::AdapterInfo { name, backend, driver_info, .. } = adapter.get_info();
        Ok(Self { name: format!("{name}, {backend}, {driver_info}"), device, queue })
    }

    /// Sends what was uploaded, and waits for it.
    pub fn flush(&self) {
        self.queue.submit([]);
        self.device.poll(wgpu::PollType::wait_indefinitely()).expect("the device keeps working");
    }

    pub fn surface(&self, [width, height]: [u32; 2], has_depth: bool) -> Surface {
        let view = |format| {
            let descriptor = wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
                view_formats: &[],
            };
            self.device.create_texture(&descriptor).create_view(&Default::default())
        };
        Surface(view(FORMAT), has_depth.then(|| view(DEPTH)))
    }

    /// The milliseconds from the start of a pass until the adapter has finished it.
    pub fn time_pass(
        &self,
        Surface(view, depth): &Surface,
        draw: impl FnOnce(&mut wgpu::RenderPass<'static>),
    ) -> f64 {
        super::time(|| {
            let mut encoder = self.device.create_command_encoder(&Default::default());
            let depth_ops =
                Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Discard });
            let pass =
                encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                    color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                        view,
                        depth_slice: None,
                        resolve_target: None,
                        ops: Default::default(),
                    })],
                    depth_stencil_attachment: depth.as_ref().map(|view| {
                        wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
                    }),
                    ..Default::default()
                });
            draw(&mut pass.forget_lifetime());
            self.queue.submit([encoder.finish()]);
            self.device.poll(wgpu::PollType::wait_indefinitely()).expect("the device keeps working");
        })
    }
}
