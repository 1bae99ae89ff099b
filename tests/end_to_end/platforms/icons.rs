//! Holds the icons for Windows and macOS to `quoin.svg`. With `QUOIN_ACCEPT=1` it writes them.

use quoin_formats::{Picture, internal::Svg};

use crate::support::*;

const WINDOWS_SIDES: [u32; 6] = [16, 24, 32, 48, 64, 256];
/// Each with its code in an ICNS file. The last four are for dense screens.
const MACOS_SIDES: [(&[u8; 4], u32); 7] = [
    (b"ic07", 128),
    (b"ic08", 256),
    (b"ic09", 512),
    (b"ic11", 32),
    (b"ic12", 64),
    (b"ic13", 256),
    (b"ic14", 512),
];

fn drawn(side: u32) -> Picture {
    let bytes = std::fs::read(repository().join("app/desktop/quoin.svg")).unwrap();
    Svg::read("quoin.svg", &bytes).unwrap().draw([side; 2]).unpremultiplied()
}

fn ico() -> Vec<u8> {
    let mut file = [0, 1, WINDOWS_SIDES.len() as u16].map(u16::to_le_bytes).concat();
    let mut pictures = Vec::new();
    for side in WINDOWS_SIDES {
        let (png, offset) = (drawn(side).to_png(), 6 + 16 * WINDOWS_SIDES.len() + pictures.len());
        // A side of 256 is written as 0. Then come no palette, one plane, and 32 bits a pixel.
        file.extend([side as u8, side as u8, 0, 0, 1, 0, 32, 0]);
        file.extend([png.len() as u32, offset as u32].map(u32::to_le_bytes).concat());
        pictures.extend(png);
    }
    [file, pictures].concat()
}

fn icns() -> Vec<u8> {
    let chunk = |code: &[u8; 4], contents: Vec<u8>| {
        [&code[..], &(8 + contents.len() as u32).to_be_bytes(), &contents].concat()
    };
    chunk(b"icns", MACOS_SIDES.map(|(code, side)| chunk(code, drawn(side).to_png())).concat())
}

/// Both formats are a few headers around PNG files.
fn pictures_in(file: &[u8]) -> Vec<Picture> {
    let starts = (0..file.len()).filter(|start| file[*start..].starts_with(b"\x89PNG\r\n"));
    starts.map(|start| Picture::decode("icon.png", &file[start..]).unwrap()).collect()
}

#[test]
fn the_icons_show_the_svg() {
    for (name, made, count) in
        [("quoin.ico", ico(), WINDOWS_SIDES.len()), ("quoin.icns", icns(), MACOS_SIDES.len())]
    {
        let path = repository().join("app/desktop").join(name);
        if std::env::var_os("QUOIN_ACCEPT").is_some() {
            std::fs::write(&path, &made).unwrap();
        }
        let stored = pictures_in(&std::fs::read(path).unwrap());
        assert_eq!(stored.len(), count, "{name}");
        for (stored, made) in stored.iter().zip(pictures_in(&made)) {
            assert!(
                made.difference(stored).is_same(),
                "{name} is out of date; run this test with QUOIN_ACCEPT=1"
            );
        }
    }
}
