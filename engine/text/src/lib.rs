//! Text for Quoin: faces by their real style names, fallback, shaping, lines and glyph images.
//!
//! This crate is internal: only what `quoin-ui` and `quoin-bake` re-export stays the same between releases.
//!
//! A [`FontFile`] lists its faces. A `FontGroup` orders families and turns a style name into a
//! [`Chain`] of fallbacks. A `Shaper` makes a `Paragraph` from a string and breaks it into `Lines`.
//!
//! ```
//! use quoin_text::{FontFile, internal::{FontGroup, Lines, Setting, Shaper, Shaping}};
//!
//! # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../samples/showcase/fonts/Inter-SemiBold.otf");
//! let mut group = FontGroup::default();
//! group.add(&FontFile::read("Inter", quoin_formats::internal::read_file(path.as_ref())?)?, None)?;
//! let chain = group.chain(None, Some("semibold"), [])?;
//!
//! let (mut shaper, mut lines) = (Shaper::default(), Lines::default());
//! let paragraph = shaper.shape("Press any key", &chain, &Shaping::default());
//! shaper.break_lines(&paragraph, &Setting::new(24.0).within(130.0), &mut lines);
//! assert_eq!(lines.lines.len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arabic;
mod atlas_file;
mod cells;
mod chain;
mod choice;
mod face;
mod field;
mod file;
mod font;
mod group;
mod itemize;
mod lettering;
mod lines;
mod outline;
mod overrides;
mod paragraph;
mod polygons;
mod raster;
mod run;
mod span;
mod sprite;
mod sprite_face;
mod typeface;

pub use cells::Cell;
pub use chain::Chain;
pub use choice::Choice;
pub use file::{Axis, FaceInfo, FontFile};
pub use group::FontError;
pub use itemize::graphemes;

/// What Quoin's own crates share. None of it is promised to games.
#[doc(hidden)]
pub mod internal {
    pub use crate::{
        atlas_file::{font_of_icons, font_of_pictures, read_sheet, read_with_pages},
        chain::{chain_faces, chain_overrides, chain_with_overrides, face_for, natural_size, new_chain},
        face::{Face, Metrics},
        file::{
            FONT_EXTENSIONS, cut_to_characters, damaged_rules, distance_from_style, is_font, open_face,
            page_files, same_name, set_axis, without_outlines,
        },
        font::guard::{font_panics, silence_font_panics},
        group::{FontGroup, unknown_in_font},
        itemize::{has_right_to_left, is_invisible},
        lettering::{Lettering, draw_glyph},
        lines::{Glyph, Line, Lines, Setting},
        overrides::{Adjustments, Overrides, full_name},
        paragraph::{Paragraph, Shaper, Shaping},
        raster::GlyphImage,
        span::{Ruby, Span},
        sprite_face::{AtlasOptions, Icon, raised},
    };
}
