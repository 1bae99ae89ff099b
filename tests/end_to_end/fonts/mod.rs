//! Fonts: what is read, how text is shaped and drawn, and what is baked.

mod baking;
mod bundles;
mod colour;
mod effects;
pub mod forged;
mod formats;
mod freetype;
mod hinting;
mod inputs;
mod lettering;
mod loaders;
pub mod making;
mod pages;
mod shaping;
mod sketches;
mod typography;

use std::path::Path;

use quoin_formats::{
    Picture,
    internal::{AtlasFont, AtlasGlyph, cropped, read_file},
};
use quoin_text::{
    Chain, FontFile,
    internal::{FontGroup, Lines, Setting, Shaper, Shaping},
};

use crate::support::*;

const INTER: &str = "/usr/share/fonts/opentype/inter/Inter-Regular.otf";
const DEJAVU: &str = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
const AMIRI: &str = "/usr/share/fonts/opentype/fonts-hosny-amiri/Amiri-Regular.ttf";
const AMIRI_COLORED: &str = "/usr/share/fonts/opentype/fonts-hosny-amiri/AmiriQuranColored.ttf";
const EMOJI: &str = "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf";

/// The showcase's cut of Inter Regular, which every machine has.
fn latin() -> String {
    sample("Inter-Regular.otf")
}

fn font_file(path: &str) -> FontFile {
    FontFile::read(path, read_file(Path::new(path)).unwrap()).unwrap()
}

fn group_of(paths: &[&str]) -> FontGroup {
    let mut group = FontGroup::default();
    paths.iter().for_each(|path| group.add(&font_file(path), None).unwrap());
    group
}

fn chain_of(paths: &[&str]) -> Chain {
    group_of(paths).chain(None, None, []).unwrap()
}

fn set(chain: &Chain, text: &str, size: f32) -> Lines {
    set_with(chain, text, size, &Shaping::default())
}

fn set_with(chain: &Chain, text: &str, size: f32, shaping: &Shaping) -> Lines {
    let (mut shaper, mut lines) = (Shaper::default(), Lines::default());
    let paragraph = shaper.shape(text, chain, shaping);
    shaper.break_lines(&paragraph, &Setting::new(size), &mut lines);
    lines
}

/// What `quoin bake` wrote, read back.
struct Baked {
    font: AtlasFont,
    pages: Vec<Picture>,
    warnings: String,
}

impl Baked {
    fn read(folder: &Folder, file: &str) -> Self {
        let page = |name: &str| read_png(&folder.path(file).with_file_name(name));
        let font = AtlasFont::read(file, &folder.read(file), |name| Ok(page(name).size())).unwrap();
        Self { pages: font.pages.iter().map(|name| page(name)).collect(), font, warnings: String::new() }
    }

    fn glyph(&self, character: char) -> &AtlasGlyph {
        self.font.glyphs.iter().find(|glyph| glyph.character == character).unwrap()
    }

    fn picture(&self, character: char) -> Picture {
        let region = self.glyph(character).region.unwrap();
        cropped(&self.pages[region.page as usize], region.origin, region.size)
    }

    /// The colour of a glyph at a place from its pen, with y down.
    fn color_at(&self, character: char, place: [i32; 2]) -> [u8; 4] {
        let picture = self.picture(character);
        let [x, y] = [0, 1].map(|axis| (place[axis] - self.glyph(character).offset[axis] as i32) as u32);
        let is_inked = x < picture.size()[0] && y < picture.size()[1] && picture.pixel(x, y)[3] > 0;
        if is_inked { picture.pixel(x, y).try_into().unwrap() } else { CLEAR }
    }
}

/// Bakes a font to BMFont text, or to msdf-atlas JSON if the flags say so.
#[track_caller]
fn bake(font: &str, flags: &str) -> Baked {
    let folder = Folder::new();
    let warnings = folder.quoin(&format!("bake --out f {flags}"), &[font]).succeeds().errors;
    Baked { warnings, ..Baked::read(&folder, if flags.contains("msdf-json") { "f.json" } else { "f.fnt" }) }
}

fn pixels(picture: &Picture) -> &[[u8; 4]] {
    picture.pixels().as_chunks().0
}

/// The area that alpha covers.
fn ink(picture: &Picture) -> f32 {
    pixels(picture).iter().map(|pixel| f32::from(pixel[3]) / 255.0).sum()
}

/// The left, top, right and bottom of the pixels that `counts` accepts.
fn bounds(picture: &Picture, counts: impl Fn(&[u8]) -> bool) -> [i32; 4] {
    let [width, height] = picture.size();
    let places = (0..height)
        .flat_map(|y| (0..width).map(move |x| (x, y)))
        .filter(|(x, y)| counts(picture.pixel(*x, *y)));
    let boxes = places.map(|(x, y)| [x, y, x + 1, y + 1].map(|side| side as i32));
    boxes.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]).unwrap()
}

#[track_caller]
fn assert_near(found: f32, wanted: f32, slack: f32) {
    assert!((found - wanted).abs() <= slack, "{found} is not within {slack} of {wanted}");
}
