//! FreeType, as the outside renderer that hinting and exported fonts are held to.

use std::collections::BTreeMap;

use super::*;

pub struct FreeType(Folder);

/// In pixels.
pub struct Rendered {
    pub advance: i32,
    /// After the character before it.
    pub kerning: i32,
    /// The coverage of each pixel that has any, from the pen, with y down.
    pub pixels: BTreeMap<[i32; 2], u8>,
}

impl FreeType {
    pub fn new() -> Self {
        let folder = Folder::new();
        folder.write("freetype.c", include_str!("freetype.c"));
        output(folder.command("cc").args([
            "freetype.c",
            "-I/usr/include/freetype2",
            "-lfreetype",
            "-o",
            "freetype",
        ]));
        Self(folder)
    }

    /// `mode` is `default`, `light` or `mono`.
    pub fn render(&self, font: impl AsRef<Path>, size: i32, mode: &str, text: &str) -> Vec<Rendered> {
        let mut command = std::process::Command::new(self.0.path("freetype"));
        command
            .arg(font.as_ref())
            .args([&size.to_string(), mode])
            .args(text.chars().map(|letter| u32::from(letter).to_string()));
        let rendered = |line: &str| {
            let numbers: Vec<i32> = line.split(' ').map(|number| number.parse().unwrap()).collect();
            let ([advance, kerning, left, top, width, _], coverage) = numbers.split_first_chunk().unwrap();
            let inked = (0..).zip(coverage).filter(|(_, covered)| **covered > 0);
            let pixels =
                inked.map(|(index, covered)| ([left + index % width, top + index / width], *covered as u8));
            Rendered { advance: *advance, kerning: *kerning, pixels: pixels.collect() }
        };
        String::from_utf8(output(&mut command)).unwrap().lines().map(rendered).collect()
    }
}
