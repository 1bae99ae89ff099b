//! The faults that users of font bakers meet, each with its right result.

use std::collections::BTreeMap;

use quoin_formats::{
    Raster,
    internal::{GlyphRecipe, cropped, single_channel},
};
use quoin_text::internal::chain_faces;

use super::*;

const JSON: &str = "--format msdf-json";

fn median(pixel: &[u8]) -> u8 {
    pixel[0].min(pixel[1]).max(pixel[0].max(pixel[1]).min(pixel[2]))
}

fn kerning(baked: &Baked) -> BTreeMap<[char; 2], f32> {
    baked.font.kerning.iter().map(|(pair, amount)| (*pair, amount / baked.font.size)).collect()
}

#[test]
#[ignore = "needs the system font Inter"]
fn kerning_comes_from_gpos() {
    let pairs = kerning(&bake(INTER, JSON));
    assert_eq!(pairs.len(), 810);
    assert_near(pairs[&['A', 'V']], -192.0 / 2816.0, 1e-5);
}

#[test]
#[ignore = "needs the system fonts Inter, Lato and DejaVu"]
fn every_pair_is_kerned_as_the_shaper_kerns_it() {
    // With its GPOS gone, DejaVu falls back to its kern table.
    let folder = Folder::new();
    folder.write("kern.ttf", forged::Font::read(DEJAVU).without(b"GPOS").bytes());
    let (lato, kern) = (format!("{LATO}/Lato-Heavy.ttf"), folder.path("kern.ttf").display().to_string());
    for (font, weight) in [(DEJAVU, None), (&kern, None), (&lato, None), (INTER_VARIABLE, Some(820.0))] {
        let axis = weight.map(|weight| format!("--axis wght={weight}")).unwrap_or_default();
        let baked = bake(font, &format!("{JSON} --chars U+2C-U+2E,U+41-U+5A,U+61-U+7A {axis}"));
        let (pairs, chain) = (
            kerning(&baked),
            group_of(&[font]).chain(None, None, weight.map(|weight| ("wght", weight))).unwrap(),
        );
        let (mut shaper, mut shaping, mut lines) = (Shaper::default(), Shaping::default(), Lines::default());
        ["liga", "calt", "clig"].into_iter().for_each(|tag| shaping.set_feature(tag, 0));
        assert!(pairs.len() > 100, "{font}");
        for (first, second) in baked
            .font
            .glyphs
            .iter()
            .flat_map(|first| baked.font.glyphs.iter().map(move |second| (first, second)))
        {
            let pair = [first.character, second.character];
            let paragraph = shaper.shape(&String::from_iter(pair), &chain, &shaping);
            shaper.break_lines(&paragraph, &Setting::new(1.0), &mut lines);
            let ours = (first.advance + second.advance) / 32.0 + pairs.get(&pair).unwrap_or(&0.0);
            assert!((ours - lines.size[0]).abs() < 4e-4, "{font} {pair:?}: {ours} for {}", lines.size[0]);
        }
    }
}

#[test]
#[ignore = "needs the system font Inter"]
fn overlapping_contours_leave_no_seam_in_any_kind() {
    let flags = "--text &PRQk4 --size 96 --axis wght=800 --padding 4 --kind";
    let coverage = bake(INTER_VARIABLE, &format!("{flags} bitmap"));
    for kind in ["sdf", "msdf", "mtsdf"] {
        let field = bake(INTER_VARIABLE, &format!("{flags} {kind}"));
        for character in "&PRQk4".chars() {
            let (solid, distances) = (coverage.picture(character), field.picture(character));
            let [right, down] = [0, 1].map(|axis| {
                (coverage.glyph(character).offset[axis] - field.glyph(character).offset[axis]) as u32
            });
            let mut deep = 0;
            for (x, y) in (2..solid.size()[0] - 2).flat_map(|x| (2..solid.size()[1] - 2).map(move |y| (x, y)))
            {
                if pixels(&cropped(&solid, [x - 2, y - 2], [5, 5])).iter().all(|pixel| pixel[3] == 255) {
                    let texel = distances.pixel(x + right, y + down);
                    assert!(
                        if kind == "sdf" { texel[3] } else { median(texel) } > 220,
                        "{kind} {character} at {x}, {y}"
                    );
                    deep += 1;
                }
            }
            assert!(deep > 500);
        }
    }
}

#[test]
fn inside_is_above_a_half_whichever_way_contours_turn() {
    for (font, kind) in
        [latin(), sample("NotoSerifDisplay-Bold.ttf")].iter().flat_map(|font| [(font, "sdf"), (font, "msdf")])
    {
        let ring = bake(font, &format!("{JSON} --text O --size 64 --kind {kind}")).picture('O');
        let [outside, stroke, hole] =
            [0, 5, ring.size()[0] / 2].map(|x| median(ring.pixel(x, ring.size()[1] / 2)));
        assert!(outside < 128 && stroke > 200 && hole == 0, "{font} {kind}: {outside}, {stroke}, {hole}");
    }
}

#[test]
#[ignore = "needs the system fonts Lato and Inter"]
fn a_style_name_gives_that_face_or_the_list() {
    let lato = ["Regular", "Hairline", "Heavy"].map(|style| format!("{LATO}/Lato-{style}.ttf"));
    let stem = |style: &str| {
        ink(&bake(&lato[0], &format!("{} {} --text I --style {style}", lato[1], lato[2])).picture('I'))
    };
    assert!(stem("hairline") * 3.0 < stem("Regular") && stem("Regular") * 1.4 < stem("Heavy"));
    for name in ["Semi Bold", "semibold", "SEMI-BOLD"] {
        let folder = Folder::new();
        folder.quoin("bake --out f --text a --style", &[name, INTER_VARIABLE]).succeeds();
        assert_eq!(Baked::read(&folder, "f.fnt").font.name, "Inter Semi Bold");
    }
    Folder::new()
        .quoin("bake --out f --style Fat", &[&lato[1], &lato[2]])
        .fails_with(&["Fat", "Hairline, Heavy"]);
}

#[test]
#[ignore = "needs the system font Inter"]
fn an_axis_moves_outlines_and_advances_together() {
    let flags = format!("{JSON} --text Hm --kind bitmap --size 100");
    let (moved, black) = (
        bake(INTER_VARIABLE, &format!("{flags} --axis wght=900")),
        bake(&INTER.replace("Regular", "Black"), &flags),
    );
    let area = |baked: &Baked| {
        pixels(&baked.picture('m')).iter().map(|pixel| f32::from(pixel[0]) / 255.0).sum::<f32>()
    };
    assert_near(moved.glyph('m').advance, black.glyph('m').advance, 0.1);
    assert_near(area(&moved) / area(&black), 1.0, 0.01);
    assert!(moved.glyph('m').advance > bake(INTER_VARIABLE, &flags).glyph('m').advance + 2.0);
    Folder::new()
        .quoin("bake --out f --axis wgth=900", &[INTER_VARIABLE])
        .fails_with(&["wgth", "wght, slnt"]);
}

#[test]
#[ignore = "needs the system font Noto Sans CJK"]
fn a_family_name_picks_its_face_of_a_collection() {
    let folder = Folder::new();
    folder.quoin("bake --out f --text 直 --family", &["noto sans cjk sc", NOTO_CJK]).succeeds();
    let (chinese, file) = (Baked::read(&folder, "f.fnt"), font_file(NOTO_CJK));
    assert_eq!((&file.faces()[2].family, file.faces()[2].index), (&chinese.font.name, 2));
    assert_ne!(chinese.picture('直'), bake(NOTO_CJK, "--text 直").picture('直'));
    let behind = bake(NOTO_CJK, &format!("{} --text a直 --family NotoSansCJKSC", latin()));
    assert!(behind.font.name == "Inter" && behind.picture('直') == chinese.picture('直'));
}

#[test]
fn padding_and_stroke_leave_the_ink_where_it_was() {
    let letter = |flags: &str| {
        let baked = bake(&latin(), &format!("--text H --outline-color 0000ff {flags}"));
        let (glyph, white) =
            (baked.glyph('H'), bounds(&baked.picture('H'), |pixel| pixel[0] > 127 && pixel[3] > 127));
        (
            std::array::from_fn::<_, 4, _>(|side| white[side] + glyph.offset[side % 2] as i32),
            glyph.advance,
            baked.font.ascent,
        )
    };
    let plain = letter("--stroke 0");
    assert_eq!(plain.0[3], 0);
    for flags in ["--padding 4 --stroke 0", "--stroke 3", "--padding 4 --stroke 3"] {
        assert_eq!(letter(flags), plain, "{flags}");
    }
}

#[test]
fn filtering_reads_nothing_of_a_neighbour() {
    for flags in [
        "--kind bitmap",
        "--kind sdf",
        "--kind msdf",
        "--outline 2 --shadow 1,2",
        "--format msdf-json --kind mtsdf",
    ] {
        // A BMFont quad ends at its region's edge, where filtering reads one texel more.
        let reach = u32::from(!flags.contains("json"));
        let with_surroundings = |baked: &Baked, character| {
            let region = baked.glyph(character).region.unwrap();
            cropped(
                &baked.pages[0],
                region.origin.map(|side| side - reach),
                region.size.map(|side| side + 2 * reach),
            )
        };
        let together = bake(&latin(), flags);
        for character in ['H', '_', '|', '.', 'W'] {
            let alone = bake(&latin(), &format!("{flags} --text {character}"));
            assert!(
                with_surroundings(&together, character) == with_surroundings(&alone, character),
                "{flags}: {character}"
            );
        }
    }
}

#[test]
fn an_outline_wider_than_the_range_widens_it() {
    let baked = bake(&latin(), "--text o --kind sdf --range 4 --outline 6");
    assert!(baked.font.range > 12.0 && baked.warnings.contains("widened from 4"), "{}", baked.warnings);
    let outline_level = 255.0 * (0.5 - 6.0 / baked.font.range);
    assert!(f32::from(baked.picture('o').pixel(0, 0)[3]) < outline_level);
}

#[test]
#[ignore = "needs the system font DejaVu"]
fn a_character_above_the_basic_plane_is_one_entry() {
    let folder = Folder::new();
    folder.write("text.txt", [0xff, 0xfe, 0x3d, 0xd8, 0x00, 0xde, b'\r', 0, b'\n', 0]);
    for flags in ["--chars U+1F600", "--text 😀", "--text-file text.txt"] {
        folder.quoin(&format!("bake --out f {flags}"), &[DEJAVU]).succeeds();
        let chars = bmfont_rs::text::from_bytes(&folder.read("f.fnt")).unwrap().chars;
        assert_eq!(chars.iter().map(|glyph| glyph.id).collect::<Vec<_>>(), [128_512], "{flags}");
    }
}

#[test]
fn a_space_has_an_advance_and_no_area() {
    for flags in ["--kind bitmap --padding 3 --outline 2", "--kind msdf", JSON] {
        let baked = bake(&latin(), flags);
        assert_eq!((baked.glyph(' ').advance, baked.glyph(' ').region), (9.0, None), "{flags}");
    }
}

#[test]
#[ignore = "needs the system font Noto Sans CJK"]
fn what_overflows_a_page_goes_on_more_pages_whatever_the_threads() {
    let [one, three] = [1, 3].map(|threads| {
        bake(NOTO_CJK, &format!("--chars U+4E00-U+59B7 --kind sdf --page-size 1024 --threads {threads}"))
    });
    assert!(one.font == three.font && one.pages == three.pages);
    assert_eq!((one.font.glyphs.len(), one.pages.len()), (3000, 4));
    assert!(one.pages.iter().all(|page| page.size() == [1024; 2]));
    assert!(
        one.font
            .glyphs
            .iter()
            .all(|glyph| pixels(&one.picture(glyph.character)).iter().any(|pixel| pixel[3] > 128))
    );
}

#[test]
#[ignore = "needs the system fonts Proggy and Terminus"]
fn a_pixel_font_at_its_own_size_is_only_on_or_off() {
    for font in [
        "/usr/share/fonts/truetype/proggy/ProggyTiny.ttf",
        "/usr/share/fonts/opentype/terminus/terminus-normal.otb",
    ] {
        let (mono, smooth) = (bake(font, "--size 16 --kind mono"), bake(font, "--size 16"));
        assert!(pixels(&mono.pages[0]).iter().all(|pixel| matches!(pixel[3], 0 | 255)));
        assert!(ink(&mono.pages[0]) > 800.0 && mono.pages == smooth.pages, "{font}");
    }
}

#[test]
fn the_size_is_pixels_per_em_and_positive() {
    let folder = Folder::new();
    folder.quoin("bake --out f --size 32 --text H—", &[&latin()]).succeeds();
    assert_eq!(bmfont_rs::text::from_bytes(&folder.read("f.fnt")).unwrap().info.size, 32);
    let baked = Baked::read(&folder, "f.fnt");
    // Inter's em dash is an em wide, and its capitals are 2048 of 2816 units high.
    assert_eq!(
        (
            baked.glyph('—').advance,
            bounds(&baked.picture('H'), |pixel| pixel[3] > 127)[3] as f32 + baked.glyph('H').offset[1]
        ),
        (32.0, 0.0)
    );
    assert_eq!(baked.glyph('H').offset[1], -24.0);
}

#[test]
fn missing_characters_and_scripts_that_need_shaping_are_warned_of() {
    let arabic = sample("NotoSansArabic-Regular.ttf");
    let baked = bake(&latin(), &format!("{arabic} --text aب猫"));
    assert_eq!(baked.font.glyphs.len(), 2);
    assert!(
        ["U+732B", "Arabic needs shaping", "bundle"].iter().all(|words| baked.warnings.contains(words)),
        "{}",
        baked.warnings
    );
}

#[test]
fn effects_are_painted_into_bitmaps() {
    let plain = bake(&latin(), "--text I --size 64");
    let edges = |baked: &Baked| {
        let ink = bounds(&baked.picture('I'), |pixel| pixel[3] > 127);
        std::array::from_fn::<_, 4, _>(|side| ink[side] + baked.glyph('I').offset[side % 2] as i32)
    };
    let growth = |flags: &str| {
        let grown = edges(&bake(&latin(), &format!("--text I --size 64 {flags}")));
        std::array::from_fn::<_, 4, _>(|side| grown[side] - edges(&plain)[side])
    };
    assert_eq!(growth("--outline 5"), [-5, -5, 5, 5]);
    assert_eq!(growth("--shadow 3,7 --shadow-color 000000"), [0, 0, 3, 7]);
    assert_eq!(growth("--weight -1"), [1, 1, -1, -1]);
    let blend = bake(&latin(), "--text I --size 64 --color ff0000 --gradient 0000ff").picture('I');
    let [top, bottom] = [2, blend.size()[1] - 2].map(|y| blend.pixel(3, y));
    assert!(top[0] > 230 && top[2] < 25 && bottom[0] < 25 && bottom[2] > 230, "{top:?} to {bottom:?}");
}

#[test]
fn several_styles_and_sizes_share_pages() {
    let folder = Folder::new();
    folder
        .quoin(
            "bake --out f --style regular --style black --size 16 --size 40",
            &[&latin(), &sample("Inter-Black.otf")],
        )
        .succeeds();
    for (name, font) in [("Inter", latin()), ("InterBlack", sample("Inter-Black.otf"))] {
        for size in [16, 40] {
            let shared = Baked::read(&folder, &format!("f-{name}-{size}.fnt"));
            assert_eq!(shared.font.pages, ["f_0.png"]);
            assert!(shared.picture('g') == bake(&font, &format!("--size {size}")).picture('g'));
        }
    }
}

#[test]
fn packed_channels_hold_four_pages_in_one() {
    let (apart, packed) =
        (bake(&latin(), "--page-size 128"), bake(&latin(), "--page-size 128 --pack-channels"));
    assert!(apart.pages.len() > 2 && packed.pages.len() == 1);
    for glyph in packed.font.glyphs.iter().filter(|glyph| glyph.region.is_some()) {
        let own = single_channel(&packed.picture(glyph.character), |pixel| {
            pixel[usize::from(glyph.channel.unwrap())]
        });
        assert!(own == single_channel(&apart.picture(glyph.character), |pixel| pixel[3]));
    }
}

#[test]
fn a_bake_that_fails_or_is_cancelled_replaces_nothing() {
    let folder = Folder::new();
    folder.write("f.fnt", "earlier");
    folder
        .quoin("bake --out f --size 200 --page-size 64", &[&latin()])
        .fails_with(&["glyph of", "larger pages"]);
    folder.quoin("bake --out f --text 猫", &[&latin()]).fails_with(&["none of the 1"]);
    folder.quoin("bake --out f --kind msdf --pack-channels", &[&latin()]).fails_with(&["every channel"]);
    assert_eq!(folder.read("f.fnt"), b"earlier");
    folder.write("words.txt", "mine");
    folder
        .quoin("bake --out ./words --format sdfont --text-file words.txt", &[&latin()])
        .fails_with(&["words.txt", "is a source"]);
    assert!(folder.read("words.txt") == b"mine" && !folder.path("words.png").exists());
    let (progress, style) =
        (quoin_bake::Progress::default(), quoin_bake::StyleToBake::new(chain_of(&[&latin()]), 32.0));
    progress.cancel();
    let outcome = quoin_bake::bake_fonts(
        &[style],
        &quoin_bake::Characters::parse("ascii").unwrap(),
        &Default::default(),
        &progress,
    );
    assert_eq!(outcome.err(), Some(quoin_bake::Error::Cancelled));
}

#[test]
#[ignore = "needs the system fonts DejaVu and Inter"]
fn pages_are_no_larger_than_those_of_msdf_atlas_gen() {
    for (font, kind, peer_side) in [(DEJAVU, "sdf", 324), (DEJAVU, "mtsdf", 332), (INTER, "mtsdf", 332)] {
        let [width, height] = bake(font, &format!("{JSON} --size 48 --kind {kind}")).pages[0].size();
        assert!(width * height <= peer_side * peer_side, "{font} {kind}: {width} x {height}");
    }
}

#[test]
#[ignore = "needs the system fonts DejaVu and Inter"]
fn a_magnified_msdf_strays_less_than_a_third_of_a_texel_from_the_outline() {
    const MAGNIFIED: f32 = 6.0;
    for (font, weight) in
        [(DEJAVU, None), (INTER, None), (INTER_VARIABLE, Some(100.0)), (INTER_VARIABLE, Some(900.0))]
    {
        let face =
            chain_faces(&group_of(&[font]).chain(None, None, weight.map(|weight| ("wght", weight))).unwrap())
                [0]
            .clone();
        for character in "#$&*459@MRWabeghkw".chars() {
            let draw = |kind, size: f32| {
                face.draw_unaligned(face.glyph(character).unwrap(), &GlyphRecipe::new(kind, [size; 2], 4.0))
                    .unwrap()
                    .unwrap()
            };
            let (field, truth) = (draw(Raster::Msdf, 48.0), draw(Raster::Sdf, 48.0 * MAGNIFIED));
            let [width, height] = truth.picture.size();
            for at in (0..width).flat_map(|x| (0..height).map(move |y| [x, y])) {
                let distance =
                    (f32::from(truth.picture.pixel(at[0], at[1])[0]) / 255.0 - 0.5) * 4.0 / MAGNIFIED;
                let [x, y] = [0, 1].map(|axis| {
                    (at[axis] as f32 + 0.5 + truth.offset[axis]) / MAGNIFIED - field.offset[axis] - 0.5
                });
                let corners =
                    [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(right, down)| (x as u32 + right, y as u32 + down));
                let weighted = |channel: usize, (column, row): (u32, u32)| {
                    f32::from(field.picture.pixel(column, row)[channel])
                        * (1.0 - (x - column as f32).abs())
                        * (1.0 - (y - row as f32).abs())
                };
                let inside = (0..3).filter(|channel| {
                    corners.iter().map(|corner| weighted(*channel, *corner)).sum::<f32>() > 127.5
                });
                assert!(
                    distance.abs() < 0.3 || (inside.count() >= 2) == (distance > 0.0),
                    "{font} {weight:?}: {character} at {at:?}"
                );
            }
        }
    }
}
