//! Vector images in a build without the `svg` feature, where each is refused by name.

use crate::{FileError, Picture, Project};

/// A vector image. This build can make none.
pub enum Svg {}

#[expect(missing_docs, reason = "each stands in for its namesake in `mod.rs`")]
impl Svg {
    pub fn is_named(file: &str) -> bool {
        std::path::Path::new(file).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"))
    }

    pub fn read(file: &str, _: &[u8]) -> Result<Self, FileError> {
        Err(FileError::new(file, "is an SVG, and this Quoin was built without its `svg` feature"))
    }

    pub fn read_in(_: &Project, file: &str, bytes: &[u8]) -> Result<Self, FileError> {
        Self::read(file, bytes)
    }

    pub fn has_text(&self) -> bool {
        match *self {}
    }

    pub fn missing_families(&self) -> &[String] {
        match *self {}
    }

    pub fn size(&self) -> [u32; 2] {
        match *self {}
    }

    pub fn ink(&self) -> Option<[f32; 4]> {
        match *self {}
    }

    pub fn draw(&self, _: [u32; 2]) -> Picture {
        match *self {}
    }

    pub fn draw_part(&self, _: [f32; 2], _: [f32; 2], _: [u32; 2]) -> Picture {
        match *self {}
    }
}
