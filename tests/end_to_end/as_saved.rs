//! Files as people's programs save them give the same result as clean ones, or a message that names the cause.

use image::{ImageEncoder, codecs::jpeg::JpegEncoder};
use quoin_formats::{Bundle, Picture, Source, internal::decode_size};
use quoin_script::Scripts;
use quoin_ui::Ui;
use serde_json::json;

use crate::{
    forged::{self, Png},
    support::*,
};

type Saving = fn(&str) -> Vec<u8>;

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.replace('\n', "\r\n").encode_utf16().flat_map(bytes).collect()
}

const SAVINGS: [Saving; 4] = [
    |text| format!("\u{feff}{text}").into(),
    |text| text.replace('\n', "\r\n").into(),
    |text| utf16(&format!("\u{feff}{text}"), u16::to_le_bytes),
    |text| utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
];

/// The project that has every feature, with each of its text files saved in one way.
fn saved(folder: &Folder, to: &str, saving: impl Fn(&str, &str) -> (String, Vec<u8>)) {
    for (path, bytes) in open(&format_1_path("project")).files() {
        let (path, bytes) =
            str::from_utf8(&bytes).map_or((path.clone(), bytes.to_vec()), |text| saving(&path, text));
        folder.write(&format!("{to}/{path}"), bytes);
    }
}

/// What a player would see of each screen, and what its script does.
fn seen(folder: &Folder, project: &str) -> impl PartialEq + use<> {
    let ran = folder.quoin("export", &[project, "--out", &format!("{project}.QUOIN")]).succeeds();
    let bundle = Bundle::from_bytes(&folder.read(&format!("{project}.QUOIN"))).unwrap();
    let pages: Vec<_> = quoin_formats::internal::atlas_of(&bundle)
        .pages
        .iter()
        .map(|page| page.bytes().unwrap().to_vec())
        .collect();
    let (mut ui, mut scripts, mut elements) = (Ui::new(bundle).unwrap(), Scripts::default(), Vec::new());
    for screen in ["drawing", "text", "widgets"] {
        ui.open(screen).unwrap();
        scripts.update(&mut ui, SIZE);
        elements.extend(ui.elements().map(|placed| (placed.bounds(), placed.text.map(str::to_owned))));
    }
    assert_eq!((ran.errors.as_str(), ui.problems(), scripts.take_messages()), ("", vec![], vec![]));
    (pages, elements)
}

#[test]
fn every_text_file_reads_the_same_in_each_encoding_and_from_any_folder() {
    let folder = Folder::new();
    saved(&folder, "clean", |path, text| (path.into(), text.into()));
    let clean = seen(&folder, "clean");
    for (index, saving) in SAVINGS.into_iter().enumerate() {
        let place = format!("Mes jeux/ゲーム (copy {index})");
        saved(&folder, &place, |path, text| (path.into(), saving(text)));
        assert!(seen(&folder, &place) == clean, "saving {index}");
    }
}

#[test]
fn text_in_an_encoding_that_it_does_not_name_is_refused_with_the_cure() {
    let unnamed: [Saving; 2] =
        [|text| utf16(text, u16::to_le_bytes), |text| [text.as_bytes(), b"\n\xe9"].concat()];
    for file in [
        "quoin.json",
        "screens/text.json",
        "strings.csv",
        "scripts/main.lua",
        "fonts/digits.fnt",
        "images/star.svg",
    ] {
        for saving in unnamed {
            let folder = Folder::new();
            saved(&folder, "p", |path, text| {
                (path.into(), if path == file { saving(text) } else { text.into() })
            });
            folder.quoin("export p --out p.quoin", &[]).fails_with(&[file, "line ", "UTF-8"]);
        }
    }
}

#[test]
fn assets_may_have_any_name_and_documents_are_told_theirs() {
    let (folder, source) = (Folder::new(), Source::folder(format_1_path("project")));
    let names = [
        ("fonts/Inter.ttf", "fonts/Mon écriture.TTF"),
        ("fonts/digits.fnt", "fonts/数字 1.FNT"),
        ("images/photo.jpg", "images/Été 2026/IMG 1.JPEG"),
        ("images/star.svg", "images/ستارة.SVG"),
        ("scripts/main.lua", "scripts/Main Menu.LUA"),
    ];
    let renamed = |text: &str| names.iter().fold(text.to_owned(), |text, (old, new)| text.replace(old, new));
    saved(&folder, "p", |path, text| (path.into(), renamed(text).into()));
    for (old, new) in names {
        std::fs::remove_file(folder.path(&format!("p/{old}"))).unwrap();
        folder.write(&format!("p/{new}"), source.read(old).unwrap());
    }
    seen(&folder, "p");

    for (old, new) in [
        ("quoin.json", "Quoin.JSON"),
        ("strings.csv", "Strings.CSV"),
        ("styles", "Styles"),
        ("screens/text.json", "screens/text.JSON"),
    ] {
        let rename =
            |from, to| std::fs::rename(folder.path("p").join(from), folder.path("p").join(to)).unwrap();
        rename(old, new);
        folder.quoin("export p --out p.quoin", &[]).fails_with(&[new, "in lower case"]);
        rename(new, old);
    }
}

#[test]
fn an_interface_and_a_list_of_characters_read_the_same_in_each_encoding() {
    let files = [
        ("main.toc", "# Été\nmain.xml\nmain.lua\n"),
        ("main.xml", "<UiLayout>\n<Frame name='A' parent='TopFrame' text='Été'/>\n</UiLayout>\n"),
        ("main.lua", "-- Été\nWords = 'Été'\n"),
        ("characters.txt", "Été\nà\n"),
    ];
    let outcome = |saving: Saving| {
        let folder = Folder::new();
        files.iter().for_each(|(name, text)| folder.write(&format!("in/{name}"), saving(text)));
        let warnings = folder.quoin("import in/main.toc --out p", &[]).succeeds().errors;
        folder
            .quoin("bake --out f --text-file in/characters.txt", &[&sample("Inter-Regular.otf")])
            .succeeds();
        (warnings, open(&folder.path("p")).screens, folder.read("f.fnt"))
    };
    let clean = outcome(|text| text.into());
    SAVINGS.into_iter().for_each(|saving| assert!(outcome(saving) == clean));
}

#[test]
fn every_kind_of_png_gives_the_same_pixels() {
    // Four greys, which two bits can hold. The first is transparent.
    let level = |x: u32, y: u32| ((x * 7 + y * 3 + x * y) % 4) as u16;
    let wanted: Vec<u8> = (0..99)
        .map(|at| 85 * level(at % 11, at / 11) as u8)
        .flat_map(|grey| [grey, grey, grey, if grey == 0 { 0 } else { 255 }])
        .collect();
    let kinds: [(u8, &[u8]); 5] = [
        (forged::GREY, &[2, 4, 8, 16]),
        (forged::GREY_ALPHA, &[8, 16]),
        (forged::INDEXED, &[2, 4, 8]),
        (forged::RGB, &[8, 16]),
        (forged::RGBA, &[8, 16]),
    ];
    for (kind, bits) in
        kinds.into_iter().flat_map(|(kind, depths)| depths.iter().map(move |bits| (kind, *bits)))
    {
        let full = ((1_u32 << bits) - 1) as u16;
        let more = match kind {
            forged::GREY => vec![(b"tRNS", vec![0; 2])],
            forged::RGB => vec![(b"tRNS", vec![0; 6])],
            forged::INDEXED => {
                vec![(b"PLTE", [0, 85, 170, 255].map(|grey| [grey; 3]).concat()), (b"tRNS", vec![0])]
            }
            _ => Vec::new(),
        };
        let samples = |x, y| match (level(x, y) * (full / 3), level(x, y).min(1) * full, kind) {
            (grey, _, forged::GREY) => vec![grey],
            (grey, alpha, forged::GREY_ALPHA) => vec![grey, alpha],
            (grey, _, forged::RGB) => vec![grey; 3],
            (grey, alpha, forged::RGBA) => vec![grey, grey, grey, alpha],
            _ => vec![level(x, y)],
        };
        for is_interlaced in [false, true] {
            let png = Png { size: [11, 9], kind, bits, is_interlaced };
            assert_eq!(
                Picture::decode("a.PNG", &png.of(&more, samples)).unwrap().pixels(),
                wanted,
                "{png:?}"
            );
        }
    }
}

#[test]
fn a_jpeg_is_turned_as_its_tag_says() {
    // Where the white corner, stored at the top left of 32 x 16, comes to lie for each of Exif's orientations.
    let corners = [[0, 0], [1, 0], [1, 1], [0, 1], [0, 0], [1, 0], [1, 1], [0, 1]];
    for (orientation, corner) in (1..).zip(corners) {
        let mut jpeg = Vec::new();
        let mut encoder = JpegEncoder::new(&mut jpeg);
        let exif = [b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0", &[orientation][..], &[0; 7]].concat();
        encoder.set_exif_metadata(exif).unwrap();
        let pixels: Vec<u8> = (0..512).map(|at| if at % 32 < 8 && at / 32 < 8 { 255 } else { 0 }).collect();
        encoder.write_image(&pixels, 32, 16, image::ExtendedColorType::L8).unwrap();

        let (picture, size) =
            (Picture::decode("a.jpg", &jpeg).unwrap(), if orientation > 4 { [16, 32] } else { [32, 16] });
        assert_eq!([picture.size(), decode_size("a.jpg", &jpeg).unwrap()], [size; 2]);
        assert!(
            picture.pixel(corner[0] * (size[0] - 1), corner[1] * (size[1] - 1))[0] > 200,
            "{orientation}"
        );

        let mut ui = screen(json!([{ "id": "photo", "kind": "image", "image": "a.jpg" }]));
        ui.add_file("a.jpg", quoin_formats::Bytes::new(jpeg));
        ui.update(SIZE);
        assert_eq!(rect(&ui, "photo")[2..], size.map(|side| side as f32));
    }
}
