//! Sizes past which input is refused before any work is spent on it.

/// Levels of elements in one screen, counting the root.
pub const NESTING: usize = 64;
/// Elements in one screen.
pub const ELEMENTS: usize = 1_000_000;
/// Bytes in one file.
pub const FILE_BYTES: u64 = 256 << 20;
/// Bytes in an archive once unpacked, and in a bundle's pages once decoded.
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
