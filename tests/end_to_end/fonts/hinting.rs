//! Small text: how sharp and how heavy it is.

use std::sync::Arc;

use quoin_formats::{Hinting, Project};
use serde_json::json;

use super::{freetype::FreeType, *};

/// All the ink, and the share of it in pixels that are nine tenths covered or more.
fn ink_and_sharpness(coverage: impl Iterator<Item = u8> + Clone) -> [f32; 2] {
    let all: f32 = coverage.clone().map(f32::from).sum();
    [all, coverage.filter(|covered| *covered >= 230).map(f32::from).sum::<f32>() / all]
}

#[test]
#[ignore = "needs FreeType, a C compiler, and the system fonts Noto Sans CJK and DejaVu"]
fn a_bake_is_as_sharp_and_as_heavy_as_freetypes_light_hinting() {
    let freetype = FreeType::new();
    let cases = [
        (NOTO_CJK, "設定装備魔法攻撃防御回復薬草勇者冒険"),
        (DEJAVU, "Thequickbrownfxjmpsvlazydg0123456789HEFRSBMW"),
    ];
    for ((font, text), size) in cases.into_iter().flat_map(|case| (9..=16).map(move |size| (case, size))) {
        let theirs = freetype.render(font, size, "light", text);
        let [their_ink, their_sharpness] =
            ink_and_sharpness(theirs.iter().flat_map(|glyph| glyph.pixels.values().copied()));
        let baked = bake(font, &format!("--size {size} --text {text}"));
        let [ink, sharpness] = ink_and_sharpness(pixels(&baked.pages[0]).iter().map(|pixel| pixel[3]));
        assert_near(ink / their_ink, 1.0, 0.02);
        assert!(
            sharpness > their_sharpness - 0.02,
            "{font} at {size}: {sharpness} against {their_sharpness}"
        );
    }
}

#[test]
#[ignore = "needs the system font Lato"]
fn mono_keeps_a_stem_that_is_thinner_than_a_pixel() {
    for hinting in ["none", "light"] {
        let baked = bake(
            &format!("{LATO}/Lato-Hairline.ttf"),
            &format!("--kind mono --size 12 --text lHT --hinting {hinting}"),
        );
        for letter in "lHT".chars() {
            let picture = baked.picture(letter);
            let has_ink = |y: &u32| (0..picture.size()[0]).any(|x| picture.pixel(x, *y)[3] == 255);
            assert!((0..picture.size()[1]).filter(has_ink).count() >= 8, "{letter} with {hinting}");
        }
    }
}

fn words(color: &str, hinting: Hinting) -> Project {
    let text = json!({ "id": "a", "kind": "text", "text": "Ravens vex a hazy fjord", "color": color, "font": { "size": 12 } });
    let mut project = project_of(&json!({ "id": "root", "children": [text] }));
    Arc::make_mut(&mut project.manifest).hinting = hinting;
    project
}

#[test]
#[ignore = "needs a graphics adapter"]
fn hinting_moves_no_letter_and_makes_up_for_the_thinness_of_light_text() {
    let [mut white, mut black, mut plain_white, mut plain_black] = [
        ("#ffffff", Hinting::Light),
        ("#000000", Hinting::Light),
        ("#ffffff", Hinting::None),
        ("#000000", Hinting::None),
    ]
    .map(|(color, hinting)| run(words(color, hinting)));
    assert_eq!(rect(&white, "a"), rect(&plain_white, "a"));
    assert_near(ink(&capture(&mut plain_white)), ink(&capture(&mut plain_black)), 0.01);
    // What black text on white holds back, where light goes with the square of a value.
    let darkness: f32 = pixels(&capture(&mut black))
        .iter()
        .map(|pixel| 1.0 - (1.0 - f32::from(pixel[3]) / 255.0).powi(2))
        .sum();
    assert_near(ink(&capture(&mut white)) / darkness, 1.0, 0.02);
}

#[test]
fn new_projects_are_hinted_and_old_ones_are_not() {
    let folder = Folder::new();
    for template in ["blank", "showcase", "action"] {
        folder.quoin(&format!("new {template} --template {template}"), &[]).succeeds();
        assert_eq!(open(&folder.path(template)).manifest.hinting, Hinting::Light);
    }
    assert_eq!(open(&format_1_path("project")).manifest.hinting, Hinting::None);
}
