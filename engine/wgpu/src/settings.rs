/// The render pass that the UI is drawn in, and how it is drawn there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Target {
    /// The colour format.
    pub format: wgpu::TextureFormat,
    /// Whether UI over UI blends as in the editor on a format that holds linear light: an sRGB or a float one.
    /// The UI is then drawn to a texture of the target's size whenever it changes, with no depth pre-pass, and that
    /// is laid over the game's picture. It is on by default, and costs nothing on other formats.
    pub blends_as_designed: bool,
    /// The format of the pass's depth attachment, if it has one. Only the pre-pass touches that.
    pub depth_format: Option<wgpu::TextureFormat>,
    /// Samples per pixel.
    pub sample_count: u32,
    /// How draws reach the GPU. A device that lacks what this needs gets the next best.
    pub submission: Submission,
    /// When to skip what opaque boxes hide.
    pub depth_prepass: DepthPrepass,
}

impl Target {
    pub(crate) fn needs_layer(&self) -> bool {
        self.blends_as_designed && crate::pipelines::is_linear(self.format)
    }
}

impl From<wgpu::TextureFormat> for Target {
    fn from(format: wgpu::TextureFormat) -> Self {
        Self {
            format,
            blends_as_designed: true,
            depth_format: None,
            sample_count: 1,
            submission: Submission::default(),
            depth_prepass: DepthPrepass::default(),
        }
    }
}

/// A way to submit a draw list. Each gives the same picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Submission {
    /// One plain draw for each batch, whose vertex stage reads the tables from six storage buffers.
    #[default]
    Tables,
    /// One multi-draw-indirect call for each batch, with a draw for each element and no order list. It needs
    /// `Features::INDIRECT_FIRST_INSTANCE`, and is a loop on the CPU under Metal and OpenGL.
    Indirect,
    /// Indexed triangles that are made on the CPU. It works within WebGL2's limits, and uploads the vertices of
    /// whatever moves.
    Triangles,
}

impl Submission {
    pub(crate) fn on(self, device: &wgpu::Device) -> Self {
        match self {
            _ if device.limits().max_storage_buffers_per_shader_stage < 6 => Self::Triangles,
            Self::Indirect if !device.features().contains(wgpu::Features::INDIRECT_FIRST_INSTANCE) => {
                Self::Tables
            }
            wanted => wanted,
        }
    }
}

/// When to draw the depth of opaque boxes first, so that what they hide is not shaded. That takes one more draw
/// call, and a depth attachment of 24 bits or more which the pass has cleared to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DepthPrepass {
    /// Never. The depth attachment is neither tested nor written.
    #[default]
    Never,
    /// In frames whose opaque boxes would cover the target one and a quarter times.
    Auto,
    /// In every frame that has an opaque box.
    Always,
}

/// Something to show in place of the plain picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Diagnostic {
    /// Each draw call of the last pass in a hue of its own.
    Batches,
    /// A faint colour, added for each time that a pixel is shaded.
    Overdraw,
    /// The edges of every triangle, in the hue of its draw call, over the picture.
    Wireframe,
}

/// Red, green and blue. Red is full after four layers, green after eight, and blue after sixteen.
pub const OVERDRAW_HEAT: [u8; 3] = [64, 32, 16];

/// The red, green and blue of the last pass's draw call with this index.
pub fn batch_hue(call: usize) -> [u8; 3] {
    const HUES: [[u8; 3]; 8] = [
        [90, 170, 255],
        [255, 160, 60],
        [90, 230, 140],
        [255, 100, 170],
        [250, 230, 80],
        [180, 130, 255],
        [70, 230, 230],
        [255, 90, 80],
    ];
    HUES[call % HUES.len()]
}

/// The bytes that one frame sent to the GPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Uploads {
    /// Quads, triangles and their brushes; or plain vertices and indices.
    pub geometry: usize,
    /// The order list, or the indirect commands.
    pub order: usize,
    /// Transforms, tints and clips, with the target's size, the clock and the pre-pass's boxes.
    pub placements: usize,
    /// Where the pool's entries are.
    pub specs: usize,
    /// The pool's pages.
    pub texels: usize,
}

impl Uploads {
    /// All of them.
    pub fn total(&self) -> usize {
        self.geometry + self.order + self.placements + self.specs + self.texels
    }
}
