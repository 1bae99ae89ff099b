//! Seeded damage to fonts, and all that a game then does with one. A test and a benchmark share it.

use fastrand::Rng;
use quoin_formats::{Bytes, Hinting, Raster, internal::GlyphRecipe};
use quoin_text::{
    Choice, FontFile,
    internal::{Lines, Setting, Shaper, Shaping},
};

/// Ligatures, marks, joining, reordering and colour.
const TEXT: &str = "AVgé8 ffi 1/2 -> q\u{323}\u{307} مَرْحَبًا لا الله हिन्दी र्कि 日本語 🌈";

/// TrueType, variable, WOFF2 and CFF, from the repository's root.
pub const OWN_FONTS: [&str; 6] = [
    "tests/format_1/project/fonts/Inter.ttf",
    "tests/format_1/project/fonts/Arabic.woff2",
    "tests/format_1/project/fonts/Serif.ttf",
    "samples/showcase/fonts/Inter-Regular.otf",
    "samples/showcase/fonts/NotoNaskhArabic-Bold.ttf",
    "samples/showcase/fonts/NotoSansCJKjp-Regular.otf",
];

/// Those, and Debian's fonts with colour, bitmaps, hinting and an Indic script.
pub fn sound_fonts(repository: &std::path::Path) -> std::io::Result<Vec<Vec<u8>>> {
    let system = [
        "/usr/share/fonts/opentype/fonts-hosny-amiri/AmiriQuranColored.ttf",
        "/usr/share/fonts/opentype/terminus/terminus-normal.otb",
        "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
        "/usr/share/fonts/truetype/lohit-devanagari/Lohit-Devanagari.ttf",
    ];
    OWN_FONTS.iter().chain(&system).map(|path| std::fs::read(repository.join(path))).collect()
}

/// Overwrites a few bytes, most of them near the start, where headers and counts are.
pub fn damage_bytes(random: &mut Rng, bytes: &mut [u8]) {
    for _ in 0..random.usize(1..6) {
        let at = (random.f64().powi(3) * bytes.len() as f64) as usize;
        let any = [random.u8(..)];
        let patches: [&[u8]; 8] =
            [&any, &any, &[0, 0], &[0, 16], &[0xff, 0xff], &[0x7f, 0xff], &[0x80, 0], &[0xff; 4]];
        let patch = patches[random.usize(..patches.len())];
        bytes.iter_mut().skip(at).zip(patch).for_each(|(byte, new)| *byte = *new);
    }
}

/// Each table is as likely to be damaged as any other, whatever its size. One font in four gets many times the damage.
pub fn damaged(random: &mut Rng, font: &[u8]) -> Bytes {
    let number = |at: usize, bytes: usize| {
        font[at..at + bytes].iter().fold(0, |sum, byte| sum << 8 | usize::from(*byte))
    };
    let mut copy = font.to_vec();
    let has_directory = !font.starts_with(b"wOF") && !font.starts_with(b"ttcf");
    let table = if has_directory && random.u8(..12) > 0 {
        let record = 12 + 16 * random.usize(..number(4, 2));
        number(record + 8, 4)..number(record + 8, 4) + number(record + 12, 4)
    } else {
        0..font.len()
    };
    for _ in 0..if random.u8(..4) == 0 { 20 } else { 1 } {
        damage_bytes(random, &mut copy[table.clone()]);
    }
    Bytes::new(copy)
}

/// Loads a font, sets text in it, and draws the glyphs. Returns false if the font was refused.
pub fn use_as_a_game_does(random: &mut Rng, font: Bytes) -> bool {
    let Ok(file) = FontFile::read("font", font) else { return false };
    let mut choice = Choice::default();
    choice.style = random.choice(file.faces()).map(|face| face.style.clone());
    let Ok(chain) = choice.chain(&[file]) else { return false };
    let face = quoin_text::internal::chain_faces(&chain)[0].clone();

    // Neighbours in the font are of one script, and so act on one another.
    let characters = face.characters();
    let nearby = &characters[random.usize(..=characters.len().saturating_sub(64))..];
    let own: String = (0..24).filter_map(|_| random.choice(&nearby[..nearby.len().min(96)])).collect();
    let mut shaping = Shaping::default();
    for tag in face.features().iter().filter(|_| random.u8(..8) == 0) {
        shaping.set_feature(tag, 1);
    }
    let (mut shaper, mut lines) = (Shaper::default(), Lines::default());
    let paragraph = shaper.shape(&format!("{TEXT} {own}"), &chain, &shaping);
    shaper.break_lines(&paragraph, &Setting::new(16.0).within(80.0), &mut lines);

    // The pool draws each once.
    lines.glyphs.sort_by_key(|glyph| glyph.id);
    lines.glyphs.dedup_by_key(|glyph| glyph.id);
    for glyph in &lines.glyphs {
        let kind = if random.u8(..16) == 0 {
            Raster::ALL[random.usize(..Raster::ALL.len())]
        } else {
            Raster::Bitmap
        };
        let mut recipe = GlyphRecipe::new(kind, [16.0; 2], if kind.is_field() { 4.0 } else { 0.0 });
        recipe.hinting = if random.u8(..4) == 0 { Hinting::Full } else { Hinting::None };
        _ = paragraph.face(glyph.span, glyph.face).draw(glyph.id, &recipe);
    }
    true
}
