//! A bake's spacing and the layout of its pages, from flags and from a project.

use serde_json::json;

use super::*;

fn regions(baked: &Baked) -> Vec<quoin_formats::internal::Region> {
    baked.font.glyphs.iter().filter_map(|glyph| glyph.region).collect()
}

#[test]
fn letter_spacing_and_line_height_are_baked() {
    let (plain, spaced) =
        (bake(&latin(), "--size 32"), bake(&latin(), "--size 32 --letter-spacing 8 --line-height 2"));
    assert_eq!((spaced.font.line_height, spaced.glyph('H').advance), (64.0, plain.glyph('H').advance + 8.0));
    // The room is shared above and below.
    assert_near(spaced.font.ascent - plain.font.ascent, (64.0 - plain.font.line_height) / 2.0, 1.0);
    assert_eq!(spaced.glyph('H').offset, plain.glyph('H').offset);
}

#[test]
fn gaps_equal_cells_and_powers_of_two_are_kept() {
    let apart = regions(&bake(&latin(), "--size 20 --gap 5"));
    for (index, a) in apart.iter().enumerate() {
        for b in &apart[..index] {
            let gap = |axis: usize| {
                (a.origin[axis] + a.size[axis] + 5 <= b.origin[axis])
                    || (b.origin[axis] + b.size[axis] + 5 <= a.origin[axis])
            };
            assert!(gap(0) || gap(1), "{a:?} and {b:?}");
        }
    }
    let (grid, plain) =
        (bake(&latin(), "--size 20 --equal-cells --power-of-two"), bake(&latin(), "--size 20"));
    let cells = regions(&grid);
    assert!(
        cells.iter().all(|cell| cell.size == cells[0].size)
            && cells.is_sorted_by_key(|cell| [cell.origin[1], cell.origin[0]])
    );
    assert!(grid.pages[0].size().iter().all(|side| side.is_power_of_two()));
    for letter in "Ag.W".chars() {
        let place = |baked: &Baked| {
            let [left, top, ..] = bounds(&baked.picture(letter), |pixel| pixel[3] > 0);
            [left as f32 + baked.glyph(letter).offset[0], top as f32 + baked.glyph(letter).offset[1]]
        };
        assert_eq!(place(&grid), place(&plain), "{letter}");
    }
}

#[test]
fn a_project_is_baked_as_its_group_says() {
    let folder = Folder::new();
    folder.quoin("new p", &[]).succeeds();
    let mut manifest = read_json(&folder.path("p/quoin.json"));
    let look =
        json!({ "color": "#ff0000", "font": { "style": "Semi Bold", "size": 24, "letter_spacing": 2 } });
    manifest["fonts"]["body"]["bake"] =
        json!({ "look": look, "chars": "digits", "gap": 3, "power_of_two": true });
    folder.write("p/quoin.json", manifest.to_string());
    folder.quoin("bake p --out a/f", &[]).succeeds();
    let flags = "--size 24 --color ff0000 --letter-spacing 2 --chars digits --gap 3 --power-of-two";
    folder.quoin(&format!("bake p/fonts/Inter-SemiBold.otf {flags} --out b/f"), &[]).succeeds();
    let (a, b) = (Baked::read(&folder, "a/f.fnt"), Baked::read(&folder, "b/f.fnt"));
    assert!(folder.read("a/f.fnt") == folder.read("b/f.fnt") && a.pages == b.pages);
    folder.quoin("bake p --group bodi --out a/f", &[]).fails_with(&["bodi", "body"]);
    folder.quoin("bake p --outline 2 --out a/f", &[]).fails_with(&["--outline", "font files"]);
    manifest["fonts"]["arcade"] = manifest["fonts"]["body"].clone();
    folder.write("p/quoin.json", manifest.to_string());
    folder.quoin("bake p --out a/f", &[]).fails_with(&["--group", "arcade", "body"]);
}

#[test]
fn a_bmfont_finds_its_page_when_its_line_is_stale_and_needs_no_base() {
    let folder = Folder::new();
    folder.quoin("bake --size 20 --text AV --out f", &[&latin()]).succeeds();
    let (text, page) = (
        String::from_utf8(folder.read("f.fnt")).unwrap(),
        Baked::read(&folder, "f.fnt").font.pages[0].clone(),
    );
    let width = |file: &str| {
        folder.quoin("text --size 20 --json --text AV", &[file]).json()["lines"][0]["width"].clone()
    };
    let base = text.split(' ').find(|field| field.starts_with("base=")).unwrap();
    folder.write("renamed.png", folder.read(&page));
    folder.write("renamed.fnt", text.replace(&page, "old_0.png"));
    folder.write("moved.fnt", text.replace(&page, &format!("C:\\art\\{page}")));
    folder.write("baseless.fnt", text.replace(base, ""));
    ["renamed.fnt", "moved.fnt", "baseless.fnt"]
        .into_iter()
        .for_each(|file| assert_eq!(width(file), width("f.fnt"), "{file}"));
}

#[test]
fn a_field_that_does_not_say_so_is_read_as_one_when_asked() {
    let folder = Folder::new();
    folder.quoin("bake --kind sdf --range 8 --text H --out f", &[&latin()]).succeeds();
    let text = String::from_utf8(folder.read("f.fnt")).unwrap();
    folder.write(
        "silent.fnt",
        text.lines().filter(|line| !line.starts_with("distanceField")).collect::<Vec<_>>().join("\n"),
    );
    let specimen = |flags: &str| {
        folder.quoin(&format!("text {flags} --text H --size 96 --out a.png"), &[]).succeeds();
        read_png(&folder.path("a.png"))
    };
    assert!(
        specimen("silent.fnt --field-range 8") == specimen("f.fnt")
            && specimen("silent.fnt") != specimen("f.fnt")
    );
}

#[test]
fn the_fonts_of_one_msdf_atlas_are_styles_with_their_own_kerning() {
    let folder = Folder::new();
    folder.quoin("bake --kind sdf --format msdf-json --text AV --out f", &[&latin()]).succeeds();
    let one = read_json(&folder.path("f.json"));
    let variant = |name: &str, kerning: f32| json!({ "name": name, "metrics": one["metrics"], "glyphs": one["glyphs"], "kerning": [{ "unicode1": 65, "unicode2": 86, "advance": kerning }] });
    folder.write(
        "f.json",
        json!({ "atlas": one["atlas"], "variants": [variant("Loose", 0.0), variant("Tight", -0.25)] })
            .to_string(),
    );
    let width = |flags: &str| {
        folder.quoin(&format!("text f.json --size 100 --json --text AV {flags}"), &[]).json()["lines"][0]["width"].as_f64().unwrap() as f32
    };
    assert_eq!(width(""), width("--style Loose"));
    assert_near(width("--style Loose") - width("--style Tight"), 25.0, 0.01);
}

#[test]
fn spacing_for_a_style_that_is_not_there_is_told() {
    let folder = Folder::new();
    folder.quoin("new p", &[]).succeeds();
    let mut manifest = read_json(&folder.path("p/quoin.json"));
    manifest["fonts"]["body"]["spacing"] = json!({ "Inter Reglar": {}, "Inter Semi Bold": {} });
    folder.write("p/quoin.json", manifest.to_string());
    let report = folder.quoin("check p --json", &[]).json().to_string();
    assert!(
        report.matches("fonts.body.spacing").count() == 1 && report.contains("Inter Regular"),
        "{report}"
    );
}
