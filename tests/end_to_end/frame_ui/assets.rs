//! Textures and fonts: the game's own format, each locale's files, and what only the game names.

use quoin_formats::Picture;

use super::*;
use crate::forged::htex;

fn solid(color: [u8; 4]) -> Vec<u8> {
    htex(1, &color.repeat(16))
}

fn showing(texture: &str) -> String {
    let visual = drawing(&format!("<ImageComponent texture='{texture}'/>"));
    format!("<Frame parent='TopFrame' renderer='DefaultRenderer'>{visual}</Frame>")
}

fn first_pixel(project: &Project, path: &str) -> [u8; 4] {
    Picture::decode(path, &project.assets[path]).unwrap().pixel(0, 0).try_into().unwrap()
}

#[test]
fn each_pixel_format_gives_what_the_game_draws() {
    // Blocks whose texels all take the first of two values: green in 5, 6 and 5 bits, and a level of 200.
    let (green, level) = ([0xe0, 0x07, 0, 0, 0, 0, 0, 0], [200, 0, 0, 0, 0, 0, 0, 0]);
    let floats =
        |values: &[f32]| values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>().repeat(16);
    let cases = [
        (0, [9, 8, 7, 0].repeat(16), [9, 8, 7, 255]),
        (1, [255, 0, 0, 128].repeat(16), [255, 0, 0, 128]),
        (2, green.into(), [0, 255, 0, 255]),
        (2, vec![0, 0, 0, 0, 255, 255, 255, 255], [0; 4]),
        (3, [level, green].concat(), [0, 255, 0, 200]),
        (4, floats(&[0.0, 0.0, 2.0]), BLUE),
        (5, floats(&[1.0, 0.0, 0.0, 0.2]), [255, 0, 0, 51]),
        (6, vec![90; 16], [90, 0, 0, 255]),
        (7, [90, 30].repeat(16), [90, 30, 0, 255]),
        (8, level.into(), [200, 0, 0, 255]),
        (9, level.repeat(2), [200, 200, 0, 255]),
    ];
    let body: String = (0..cases.len()).map(|index| showing(&format!("{index}.htex"))).collect();
    let folder = folder_of(&[("main.xml", &layout(&body))]);
    for (index, (format, pixels, _)) in cases.iter().enumerate() {
        folder.write(&format!("in/{index}.htex"), htex(*format, pixels));
    }
    let (project, warnings) = import(&folder, "in");
    assert_eq!(warnings, "");
    for (index, (format, _, wanted)) in cases.into_iter().enumerate() {
        assert_eq!(first_pixel(&project, &format!("images/{index}.png")), wanted, "format {format}");
    }
}

#[test]
fn a_damaged_texture_is_a_placeholder_with_the_cause() {
    let changed = |at: usize, bytes: &[u8]| {
        let mut file = solid(RED);
        file[at..at + bytes.len()].copy_from_slice(bytes);
        file
    };
    let cases = [
        (solid(RED)[..100].to_vec(), "does not start with the header"),
        (solid(RED)[..200].to_vec(), "it has 58 bytes for 4 x 4 pixels"),
        (changed(5, &[2]), "the version 0x200"),
        (changed(8, &[10]), "the pixel format 10"),
        (changed(10, &[0]), "for 0 x 4 pixels"),
        (changed(10, &[255; 4]), "65535 x 65535 pixels; the limit"),
        (changed(14, &[255; 4]), "it has 0 bytes"),
    ];
    for (file, cause) in cases {
        let folder = folder_of(&[("main.xml", &layout(&showing("bad.htex")))]);
        folder.write("in/bad.htex", file);
        let (_, warnings) = import(&folder, "in");
        assert!(
            ["main.xml, line 2", "bad.htex", cause, "placeholder"]
                .iter()
                .all(|phrase| warnings.contains(phrase)),
            "{warnings}"
        );
    }
}

#[test]
fn a_locale_has_its_own_fonts_and_textures_even_of_the_same_family() {
    let body = format!(
        "<Font name='F' file='Fonts/Main.otf' size='30'/>{}<Frame name='Word' parent='TopFrame' renderer='DefaultRenderer'>{}{LABEL}</Frame>",
        showing("Logo.htex"),
        property("Text", "Wwwww")
    );
    let folder = folder_of(&[("main.xml", &layout(&body))]);
    for (locale, style) in [("enUS", "SemiBold"), ("deDE", "Regular"), ("frFR", "SemiBold")] {
        let font = std::fs::read(showcase_path(&format!("fonts/Inter-{style}.otf"))).unwrap();
        folder.write(&format!("in/Locales/Locale_{locale}/FONTS/main.otf"), font);
        folder.write(&format!("in/Locales/Locale_{locale}/Localization.txt"), "strings = {}");
    }
    folder.write("in/Logo.htex", solid(RED));
    folder.write("in/Locales/Locale_deDE/Logo.htex", solid(BLUE));
    let (project, warnings) = import(&folder, "in");
    assert_eq!((warnings.as_str(), quoin_formats::internal::font_files(&project).len()), ("", 2));
    let logos = &project.manifest.images["images/logo.png"].locales;
    assert_eq!(
        (logos.len(), first_pixel(&project, "images/logo.png"), first_pixel(&project, &logos["de-DE"])),
        (1, RED, BLUE)
    );

    folder.quoin("export out --out ui.quoin", &[]).succeeds();
    let mut ui = Ui::new(quoin_formats::Bundle::from_bytes(&folder.read("ui.quoin")).unwrap()).unwrap();
    ui.open("main").unwrap();
    let [english, german, french] = ["en-US", "de-DE", "fr-FR"].map(|locale| {
        ui.set_locale(locale).unwrap();
        ui.update(WHOLE);
        let word = id(&ui, "Word");
        quoin_ui::internal::measure_text(&mut ui, word, "Wwwww", f32::INFINITY).unwrap()[0]
    });
    assert!(english == french && english > german && ui.problems().is_empty(), "{english} {german} {french}");
}

#[test]
fn textures_that_the_game_names_or_scripts_put_together_are_kept() {
    let code =
        r#"a, b = "Art\\Bags\\" .. name .. ".htex", ("Art/Ranks/rank%d.htex"):format(1) -- "Art/Noted.htex""#;
    let folder = folder_of(&[
        ("main.xml", &layout("<Script file='a.lua'/><Frame parent='TopFrame'/>")),
        ("a.lua", code),
    ]);
    let paths = [
        "Art/Bags/Small",
        "Art/Icons/Spells/Fire",
        "Art/Ranks/Rank1",
        "Art/Icons2/No",
        "Art/Noted",
        "Art/Ranks/Other",
    ];
    paths.iter().for_each(|path| folder.write(&format!("in/{path}.htex"), solid(RED)));
    assert_eq!(folder.quoin("import in --out out --keep art/ICONS/", &[]).succeeds().errors, "");
    let project = open(&folder.path("out"));
    assert_eq!(
        project.manifest.keep_images,
        ["images/art/bags", "images/art/icons", "images/art/ranks/rank1.png"]
    );
    let is_copied =
        paths.map(|path| project.assets.contains_key(&format!("images/{}.png", path.to_lowercase())));
    assert_eq!(is_copied, [true, true, true, false, false, false]);
    folder
        .quoin("import in --out other --keep Art/Icon", &[])
        .fails_with(&["no texture to keep", "Art/Icon"]);
}
