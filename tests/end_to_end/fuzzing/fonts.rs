//! Fonts and ready-made atlases, through import and bake.

use quoin_bake::{Characters, StyleToBake, bake_fonts};
use quoin_formats::{BakeSettings, FileError, FontFormat, Raster};
use quoin_text::{
    Choice, FontFile,
    internal::{Lines, Setting, Shaper, Shaping, read_with_pages, without_outlines},
};

use super::{
    damaged_fonts::{damaged, use_as_a_game_does},
    *,
};

const TEXT: &str = "AVgé8 fi مرحبا 🌈";

/// Sets and bakes some text, and makes the copy that a bundle would carry.
fn put_to_use(random: &mut Rng, file: Result<FontFile, FileError>) -> bool {
    let Ok(file) = file else { return false };
    let mut choice = Choice::default();
    choice.style = Some(pick(random, file.faces()).style.clone());
    without_outlines(&file, |_| true);
    let Ok(chain) = choice.chain(&[file]) else { return false };
    let mut shaper = Shaper::default();
    let paragraph = shaper.shape(TEXT, &chain, &Shaping::default());
    shaper.break_lines(&paragraph, &Setting::new(16.0).within(40.0), &mut Lines::default());
    let (mut characters, mut settings) = (Characters::default(), BakeSettings::default());
    characters.add_text(TEXT);
    (settings.kind, settings.format) = (*pick(random, Raster::ALL), *pick(random, FontFormat::ALL));
    if settings.format == FontFormat::Sdfont {
        settings.kind = Raster::Sdf;
    }
    let mut style = StyleToBake::new(chain, 16.0);
    style.effects.weight = if random.bool() { 1.0 } else { 0.0 };
    let baked = bake_fonts(&[style], &characters, &settings, &Default::default());
    baked
        .map(|baked| {
            quoin_bake::internal::baked_descriptions(&baked)
                .iter()
                .for_each(|font| _ = font.write(settings.format))
        })
        .is_ok()
}

fn fuzz_fonts(cases: u64, paths: &[String]) {
    let fonts: Vec<_> = paths.iter().map(|path| std::fs::read(path).unwrap()).collect();
    fuzz(cases, |random| {
        let font = pick(random, &fonts);
        let file = FontFile::read("font", damaged(random, font));
        put_to_use(random, file)
    });
}

#[test]
fn outline_fonts() {
    fuzz_fonts(400, &damaged_fonts::OWN_FONTS.map(|path| repository().join(path).display().to_string()));
}

/// Where a panic cannot be caught, even one that Quoin would catch ends the game.
#[test]
#[ignore = "needs the system fonts Amiri, DejaVu, Lohit Devanagari and Terminus"]
fn ten_thousand_damaged_fonts_are_used_or_refused_with_no_panic_at_all() {
    let fonts = damaged_fonts::sound_fonts(repository()).unwrap();
    fuzz(10_000, |random| {
        let font = pick(random, &fonts);
        let (font, before) = (damaged(random, font), quoin_text::internal::font_panics());
        let is_accepted = use_as_a_game_does(random, font);
        assert_eq!(quoin_text::internal::font_panics(), before, "a font library panicked");
        is_accepted
    });
}

#[test]
#[ignore = "needs the system fonts Amiri, Terminus, DejaVu and Noto Color Emoji"]
fn colour_bitmap_and_web_fonts() {
    let names = [
        "opentype/fonts-hosny-amiri/AmiriQuranColored.ttf",
        "opentype/terminus/terminus-normal.otb",
        "woff/dejavu/DejaVuSans.woff",
        "truetype/dejavu/DejaVuSans.ttf",
        "truetype/noto/NotoColorEmoji.ttf",
    ];
    fuzz_fonts(60, &names.map(|name| format!("/usr/share/fonts/{name}")));
}

#[test]
fn bmfont_sdfont_and_msdf_json() {
    let forms = [
        ("bmfont", "f.fnt"),
        ("bmfont-xml", "f.fnt"),
        ("bmfont-binary", "f.fnt"),
        ("bmfont-json", "f.json"),
        ("msdf-json", "f.json"),
        ("sdfont", "f.txt"),
    ];
    let atlases = forms.map(|(format, file)| {
        let folder = Folder::new();
        let line = format!("bake --out f --size 12 --text AVg8 --kind sdf --format {format}");
        folder.quoin(&line, &[&sample("Inter-Regular.otf")]).succeeds();
        (file, folder)
    });
    fuzz(1000, |random| {
        let (name, folder) = pick(random, &atlases);
        let (description, source) =
            (mutation::file(random, name, &folder.read(name)), Source::folder(folder.path("")));
        let file = read_with_pages(
            name,
            Bytes::new(description),
            quoin_text::internal::AtlasOptions { flips: random.bool(), ..Default::default() },
            |page| source.read(page),
        );
        put_to_use(random, file)
    });
}

#[test]
fn pixel_fonts_and_bdf() {
    let glyph = "STARTCHAR A\nENCODING 65\nDWIDTH 5 0\nBBX 4 3 0 -1\nBITMAP\n60\n90\nF0\nENDCHAR";
    let properties = "STARTPROPERTIES 3\nFAMILY_NAME \"Tiny\"\nFONT_ASCENT 6\nFONT_DESCENT 2\nENDPROPERTIES";
    let bdf = format!(
        "STARTFONT 2.1\nFONT tiny\nSIZE 8 75 75\nFONTBOUNDINGBOX 4 8 0 -2\n{properties}\nCHARS 1\n{glyph}\nENDFONT\n"
    );
    let fonts =
        [("a.bdf", "a.txt", bdf), ("a.pixelfont", "a.json", crate::fonts::making::pixel_font().to_string())];
    fuzz(1000, |random| {
        let (name, mutated_as, text) = pick(random, &fonts);
        let file = FontFile::read(name, Bytes::new(mutation::file(random, mutated_as, text.as_bytes())));
        put_to_use(random, file)
    });
}
