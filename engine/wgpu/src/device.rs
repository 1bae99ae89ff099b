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
    #[non_exhaustive]
    Adapter {
        /// Its name.
        adapter: String,
        /// What it could not do.
        cause: String,
    },
    /// A material's WGSL was refused.
    #[error(
        "the material {name:?} has to be valid WGSL that defines `fn material_v1(surface: Surface) -> vec4f`: {cause}"
    )]
    #[non_exhaustive]
    Material {
        /// Its name.
        name: String,
        /// The compiler's message, with the line.
        cause: String,
    },
}

/// Opens the best adapter for a surface, or for none, with every limit that it offers.
///
/// wgpu's default limits have no storage buffers on OpenGL, and the quickest ways to submit need them.
pub fn request_device(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface<'_>>,
) -> Result<(wgpu::Adapter, wgpu::Device, wgpu::Queue), Error> {
    open(instance, surface, false)
}

pub(crate) fn open(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface<'_>>,
    is_like_webgl: bool,
) -> Result<(wgpu::Adapter, wgpu::Device, wgpu::Queue), Error> {
    let options = wgpu::RequestAdapterOptions { compatible_surface: surface, ..Default::default() };
    let adapter = pollster::block_on(instance.request_adapter(&options)).map_err(|_| Error::NoAdapter)?;
    let (info, abilities) = (adapter.get_info(), adapter.get_downlevel_capabilities().flags);
    let failed = |cause: String| Error::Adapter { adapter: info.name.clone(), cause };
    // wgpu takes compute shaders as the sign that GLSL can bind its own textures, and then nothing is drawn.
    // NVIDIA's driver gives it such a context.
    if is_old_opengl(&info) && abilities.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS) {
        let version = &info.driver_info;
        return Err(failed(format!(
            "offers OpenGL {version}, on which wgpu cannot draw; use its Vulkan driver"
        )));
    }
    // Otherwise textures share blocks of 128 MiB, each of which stays for as long as any texture in it.
    let mut wanted =
        wgpu::DeviceDescriptor { memory_hints: wgpu::MemoryHints::MemoryUsage, ..Default::default() };
    if is_like_webgl {
        wanted.required_limits = wgpu::Limits::downlevel_webgl2_defaults();
    } else if abilities.contains(wgpu::DownlevelFlags::VERTEX_STORAGE) && !is_old_opengl(&info) {
        wanted.required_limits = adapter.limits();
        wanted.required_features = adapter.features() & wgpu::Features::INDIRECT_FIRST_INSTANCE;
    } else {
        wanted.required_limits = wgpu::Limits { max_storage_buffers_per_shader_stage: 0, ..adapter.limits() };
    }
    if !is_like_webgl {
        wanted.required_features |= adapter.features() & wgpu::Features::TEXTURE_COMPRESSION_BC;
    }
    let (device, queue) = pollster::block_on(adapter.request_device(&wanted))
        .map_err(|error| failed(format!("could not be opened ({error})")))?;
    Ok((adapter, device, queue))
}

/// OpenGL before 4.2 may have later features as extensions. wgpu then reports them, but writes GLSL that cannot use them.
fn is_old_opengl(adapter: &wgpu::AdapterInfo) -> bool {
    adapter.backend == wgpu::Backend::Gl
        && ["3.", "4.0", "4.1"].iter().any(|old| adapter.driver_info.starts_with(old))
}
