//! Texture space for Quoin: the live [`Pool`], the export [packer](pack) and the [`Survey`] that
//! says how well either uses its pages.
//!
//! This crate is internal, and may change in any release.
//!
//! ```
//! use quoin_atlas::Pool;
//! use quoin_formats::{Channels, Picture};
//!
//! let mut pool = Pool::new(256);
//! let entry = pool.insert(&Picture::blank([127, 255], Channels::One).into())?;
//! assert_eq!(pool.region(entry).size, [127, 255]);
//! assert_eq!(pool.survey(0).largest_free.size, [128, 256]);
//! # Ok::<(), quoin_atlas::TooLarge>(())
//! ```

#![doc(hidden)]

mod packer;
mod pool;
mod survey;
mod tiles;
mod usability;

pub use packer::{Packing, pack, pack_tightly, pack_with};
pub use pool::{EntryId, Layout, Page, PageFormat, Pool, Texels, array_layers};
pub use survey::{Area, Survey};
pub use tiles::{Piece, tiles};

/// Texels left empty to the right of and below each entry, so that filtering reads no neighbour.
pub const GUTTER: u32 = 1;

/// Something that does not fit on an empty page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("is {} x {} texels, larger than a page of {page_size}", size[0], size[1])]
#[non_exhaustive]
pub struct TooLarge {
    /// Its position among the sizes given to a packer, or 0.
    pub index: usize,
    /// Its width and height.
    pub size: [u32; 2],
    /// The side of a page.
    pub page_size: u32,
}

#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases: 48, rng_seed, failure_persistence: None, ..Default::default() }
}
