//! What an export makes of images and fonts.

use std::io::Cursor;

use image::ImageFormat;
use quoin_formats::internal::PageKind;

use super::*;

fn encoded(picture: &Picture, format: ImageFormat) -> Vec<u8> {
    let [width, height] = picture.size();
    let image = image::DynamicImage::from(
        image::RgbaImage::from_raw(width, height, picture.pixels().to_vec()).unwrap(),
    );
    let mut bytes = Cursor::new(Vec::new());
    match format {
        ImageFormat::Jpeg => image.to_rgb8().write_to(&mut bytes, format),
        _ => image.write_to(&mut bytes, format),
    }
    .unwrap();
    bytes.into_inner()
}

#[test]
fn borders_are_trimmed_and_twins_are_stored_once() {
    let sprite = || {
        picture([100, 100], |x, y| if (40..50).contains(&x) && (10..30).contains(&y) { RED } else { CLEAR })
    };
    let screen =
        json!([{ "id": "a", "kind": "image", "image": "images/a.png" }, image("b", "b.png", [0, 0, 9, 9])]);
    let bundle = bundle(&project(json!({ "screens/main.json": screen }), [("a", sprite()), ("b", sprite())]));
    let [a, b] = &atlas_of(&bundle).images[..] else { panic!("there are two images") };
    assert!(a.region == b.region && a.region.size[0] <= 12 && a.region.size[1] <= 22, "{a:?}");
    assert_eq!(rect(&play(bundle, "main"), "a"), [0.0, 0.0, 100.0, 100.0]);
}

#[test]
fn a_jpeg_ships_as_it_is() {
    let mut project = project(json!({ "screens/main.json": [image("a", "a.jpg", [0, 0, 400, 300])] }), []);
    let jpeg = encoded(&waves(SIZE), ImageFormat::Jpeg);
    put(&mut project, "images/a.jpg", jpeg.clone());
    let bundle = bundle(&project);
    let [page] = &atlas_of(&bundle).pages[..] else { panic!("there is one page") };
    assert!(page.kind() == PageKind::Image && page.stored_size() <= jpeg.len() as u64);
    assert_eq!(color_of(&play(bundle, "main"), "a"), color_of(&run(project), "a"));
}

#[test]
fn other_formats_are_converted_so_that_a_game_needs_no_decoder_for_them() {
    for format in [ImageFormat::WebP, ImageFormat::Tga, ImageFormat::Bmp, ImageFormat::Gif] {
        let name = format!("a.{}", format.extensions_str()[0]);
        let mut project = project(json!({ "screens/main.json": [image("a", &name, [0, 0, 32, 8])] }), []);
        put(&mut project, &format!("images/{name}"), encoded(&strip(), format));
        let bundle = bundle(&project);
        assert!(bundle.project.assets.keys().all(|path| !path.starts_with("images/")));
        let [page] = &atlas_of(&bundle).pages[..] else { panic!("there is one page") };
        assert_eq!((page.kind(), page.picture().unwrap()), (PageKind::Color, strip()), "{name}");
    }
}

#[test]
fn what_is_shown_together_shares_a_page() {
    let names = ["a1", "b1", "c2", "d1", "e2", "f2"];
    let screen = |digit| {
        names
            .iter()
            .filter(|name| name.ends_with(digit))
            .map(|name| image(name, &format!("{name}.png"), [0, 0, 9, 9]))
            .collect::<Value>()
    };
    let images = names.map(|name| (name, plain([250, 250], [name.as_bytes()[0], 0, 0, 255])));
    let bundle =
        bundle(&project(json!({ "screens/one.json": screen('1'), "screens/two.json": screen('2') }), images));
    let pages: Vec<_> = atlas_of(&bundle).images.iter().map(|image| image.region.page).collect();
    assert_eq!(pages, [0, 0, 1, 0, 1, 1]);
}

#[test]
#[ignore = "needs the system's fonts"]
fn a_font_cut_to_some_scripts_is_smaller_and_sets_them_as_before() {
    let lato = format!("{LATO}/Lato-Regular.ttf");
    for (font, scripts, kept, lost, most) in [
        (&*lato, "Latin", "AVA office To Łódź", "Ж", 0.8),
        (INTER_VARIABLE, "Cyrillic", "ГАТУ й", "λ", 0.8),
        (NOTO_CJK, "Hiragana", "がぎ、ぽん", "한", 0.2),
    ] {
        let path = format!("fonts/font.{}", font.rsplit('.').next().unwrap());
        let shipped = |scripts: Value| {
            let fonts = json!({ "body": { "files": [path], "bundle": { "scripts": scripts } } });
            let label =
                json!({ "id": "a", "kind": "text", "font": { "size": 30 }, "bind": { "text": "words" } });
            let files = json!({ "quoin.json": { "fonts": fonts, "locales": ["en"] }, "data/default.json": { "words": "" }, "screens/main.json": [label] });
            let mut project = project(files, []);
            put(&mut project, &path, std::fs::read(font).unwrap());
            let bundle = bundle(&project);
            let (bytes, mut ui) = (bundle.project.assets[&path].len() as f64, play(bundle, "main"));
            ui.set_data("words", kept).unwrap();
            ui.update(SIZE);
            assert_eq!(ui.problems(), []);
            let set = (rect(&ui, "a"), capture(&mut ui));
            ui.set_data("words", lost).unwrap();
            ui.update(SIZE);
            (bytes, set, ui.problems().len())
        };
        let [whole, cut] = [json!([]), json!([scripts])].map(shipped);
        assert!(
            cut.0 < most * whole.0 && cut.1 == whole.1 && ink(&cut.1.1) > 100.0,
            "{font}: {} of {}",
            cut.0,
            whole.0
        );
        assert_eq!([whole.2, cut.2], [0, 1], "{font}");
    }
}
