//! Sizes past which input is refused before any work is spent on it.

/// Levels of elements in one screen, counting the root.
pub const NESTING: usize = 64;
/// Elements in one screen.
pub const ELEMENTS: usize = 1_000_000;
/// Levels of tags in XML. An imported frame takes one, and its visuals a few more.
pub const XML_NESTING: usize = 2 * NESTING;
/// Tags, texts and comments in XML.
pub const XML_NODES: u32 = 4_000_000;
/// Bytes in one file, and in a screen with its instances written out.
pub const FILE_BYTES: u64 = 256 << 20;
/// Bytes in an archive once unpacked.
pub const UNPACKED_BYTES: u64 = 2 << 30;
/// Pixels along one side of an image.
pub const IMAGE_SIDE: u32 = 16_384;
/// Texels along one side of an atlas page.
pub const PAGE_SIDE: u32 = 8_192;
/// Pixels per em.
pub const FONT_SIZE: f32 = 2_048.0;
/// The magnitude of any coordinate or length. `f32` still resolves a sixteenth of a pixel here.
pub const COORDINATE: f32 = 1_000_000.0;
/// Points of one polygon or line.
pub const POINTS: usize = 10_000;
/// Columns in one grid.
pub const GRID_COLUMNS: usize = 1_000;
/// Pixels that a text effect or a blur may reach.
pub const EFFECT: f32 = 256.0;
/// The magnitude of a glyph's scale, and of a change to it in ems.
pub const EMS: f32 = 16.0;
/// Multiples of the reference size at which glyphs may be baked.
pub const SCALES: std::ops::RangeInclusive<f32> = 0.1..=8.0;
/// Values that the repeats of one set of sample data come to, or the tokens of one file add. Each 64 bytes of a text
/// count as one more.
pub const REPEATED_VALUES: usize = 2_000_000;
/// Values in one token, counted likewise, once those that it names are put in.
pub const TOKEN_VALUES: usize = 1_024;
/// Columns of `strings.csv`, beside the key's.
pub const STRING_COLUMNS: usize = 1_000;
/// Glyphs in a ready-made atlas.
pub const ATLAS_GLYPHS: usize = u16::MAX as usize - 1;
/// Kerning pairs in a ready-made atlas.
pub const KERNING_PAIRS: usize = 4_000_000;
/// Bytes of memory that one script may hold.
pub const SCRIPT_BYTES: usize = 64 << 20;
/// Instructions that one script may run in a frame.
pub const SCRIPT_INSTRUCTIONS: u64 = 5_000_000;
/// Texels in the pages of a ready-made atlas, and in its glyphs, which may overlap.
pub const ATLAS_TEXELS: u64 = 1 << 28;
/// Frames in one flipbook, and pictures in one file.
pub const FRAMES: usize = 10_000;
/// Texels in all the pictures of one file.
pub const IMAGE_TEXELS: u64 = IMAGE_SIDE as u64 * IMAGE_SIDE as u64;
/// Particles that one emitter has at a time.
pub const PARTICLES: usize = 1_000;
/// Values, signs and functions in one formula.
pub const FORMULA_PARTS: usize = 256;
/// Layers in the lettering of one text style.
pub const LETTERING_LAYERS: usize = 64;
/// Pixels that a glyph of a pixel font may reach from its pen, and in the font's size.
pub const PIXEL_GLYPH: i32 = 512;
/// Pixels in all the glyphs of a pixel font.
pub const PIXEL_FONT_TEXELS: u64 = 1 << 25;
