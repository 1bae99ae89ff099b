//! Small files that ask for far more than a machine has. Each is refused within 2 GB of memory.

use super::*;
use crate::forged::Png;

/// An export of a project with these files fails, and says these things.
#[track_caller]
fn refuses(files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>, phrases: &[&str]) {
    let folder = Folder::new();
    folder.write("p/quoin.json", r#"{ "format": 1 }"#);
    folder.write("p/screens/main.json", r#"{ "id": "root" }"#);
    files.into_iter().for_each(|(path, contents)| folder.write(&format!("p/{}", path.as_ref()), contents));
    folder.quoin_capped("export p --out p.quoin").fails_with(phrases);
    assert!(!folder.path("p.quoin").exists());
}

#[track_caller]
fn refuses_json(files: impl IntoIterator<Item = (impl AsRef<str>, Value)>, phrases: &[&str]) {
    refuses(files.into_iter().map(|(path, contents)| (path, contents.to_string())), phrases);
}

#[track_caller]
fn refuses_image(file: &str, bytes: impl AsRef<[u8]>, phrase: &str) {
    let drawn = json!({ "id": "root", "image": file }).to_string();
    refuses([(MAIN, drawn.as_bytes()), (file, bytes.as_ref())], &[file, phrase]);
    let glyph =
        json!({ "format": 1, "fonts": { "body": { "glyphs": { "a": { "image": file } } } } }).to_string();
    refuses([("quoin.json", glyph.as_bytes()), (file, bytes.as_ref())], &[file]);
}

#[track_caller]
fn refuses_atlas(file: &str, text: String, phrase: &str) {
    let manifest = json!({ "format": 1, "fonts": { "body": { "files": [file] } } }).to_string();
    let pages = [
        ("fonts/a.png", Png::rgba([64; 2]).of(&[], |_, _| vec![0; 4])),
        ("fonts/large.png", Png::rgba([8192; 2]).header()),
    ];
    refuses(
        [("quoin.json", manifest.into_bytes()), (file, text.into())].into_iter().chain(pages),
        &[file, phrase],
    );
}

#[test]
fn deep_nesting() {
    refuses([(MAIN, nested(100_000, ""))], &[MAIN, "64"]);
    refuses([("data/a.json", "[".repeat(1_000_000))], &["data/a.json", "64"]);
    refuses_image("images/a.svg", "<svg>".repeat(100_000), "128");
    refuses_atlas("fonts/a.xml", "<font>".repeat(100_000), "128");
}

#[test]
fn components_that_hold_themselves_or_multiply() {
    let holding = |of: &str, count| json!({ "id": "root", "children": instances(of, count) });
    let circle = [
        (MAIN, holding("a", 1)),
        ("components/a.json", holding("b", 2)),
        ("components/b.json", holding("a", 2)),
    ];
    refuses_json(circle, &[MAIN, "a -> b -> a"]);
    let tenfold = |levels: u32, last: Value| {
        let level =
            |level: u32| (format!("components/c{level}.json"), holding(&format!("c{}", level + 1), 10));
        (0..levels)
            .map(level)
            .chain([(format!("components/c{levels}.json"), last), (MAIN.into(), holding("c0", 1))])
    };
    refuses_json(tenfold(30, json!({ "id": "root" })), &[MAIN, "the limit is 1000000"]);
    refuses_json(
        tenfold(5, json!({ "id": "root", "text": "a".repeat(1 << 20) })),
        &[MAIN, "the limit is 268435456"],
    );
}

#[test]
fn a_file_of_too_many_elements() {
    let children = r#"{"id":"a"},"#.repeat(4_000_000);
    refuses(
        [(MAIN, format!(r#"{{"id":"root","children":[{children}{{"id":"b"}}]}}"#))],
        &[MAIN, "4000002", "1000000"],
    );
}

#[test]
fn rows_that_multiply() {
    let (folder, rows) = (
        Folder::new(),
        |id: &str, row: Value| json!({ "id": id, "bind": { "items": "list" }, "children": [row] }),
    );
    folder.write("quoin.json", r#"{ "format": 1 }"#);
    folder.write("data/default.json", json!({ "list": { "$repeat": 3000, "of": [1] } }).to_string());
    folder.write(MAIN, rows("root", rows("row", json!({ "id": "cell" }))).to_string());
    let ran = folder.quoin_capped("check .");
    assert!(
        ran.code == Some(1) && ran.out.contains(MAIN) && ran.out.contains("1000000"),
        "{}{}",
        ran.out,
        ran.errors
    );
}

#[test]
fn data_tokens_strings_and_entities_that_multiply() {
    let repeat = |count: u64, of: Value| json!({ "$repeat": count, "of": [of] });
    for list in [
        repeat(u64::MAX, 0.into()),
        repeat(9999, repeat(9999, 0.into())),
        repeat(99_999, "a".repeat(1 << 20).into()),
    ] {
        refuses_json([("data/a.json", json!({ "list": list }))], &["data/a.json", "2000000"]);
    }
    let doubling = (0..12).map(|level| (format!("t{level}"), json!(vec![format!("$t{}", level + 1); 10])));
    let tokens: serde_json::Map<_, _> = doubling.chain([("t12".into(), 0.into())]).collect();
    refuses_json([("quoin.json", json!({ "format": 1, "tokens": tokens }))], &["quoin.json", "1024"]);
    let manifest = json!({ "format": 1, "tokens": { "a": vec![0; 1000] } });
    refuses_json(
        [("quoin.json", manifest), (MAIN, json!({ "id": "root", "fill": vec!["$a"; 100_000] }))],
        &[MAIN, "2000000"],
    );
    refuses(
        [("strings.csv", format!("key{}\n{}", ",a".repeat(100_000), "k,\n".repeat(100_000)))],
        &["strings.csv", "1000"],
    );
    let entities =
        format!("<!DOCTYPE a [<!ENTITY e '{}'>]><a b='{}'/>", "a".repeat(100_000), "&e;".repeat(100_000));
    refuses_image("images/a.svg", &entities, "could expand");
    refuses_atlas("fonts/a.xml", entities, "could expand");
}

#[test]
fn atlases_that_multiply() {
    let glyph = |id| format!("char id={id} x=0 y=0 width=8192 height=8192 xoffset=0 yoffset=0 xadvance=1\n");
    let page = |id| format!("page id={id} file=large.png\n");
    let font = |pages, glyphs| {
        (0..pages)
            .map(page)
            .chain((0..glyphs).map(glyph))
            .fold("common lineHeight=8 base=8\n".to_owned(), |all, line| all + &line)
    };
    refuses_atlas("fonts/a.fnt", font(1, 1000), "268435456");
    refuses_atlas("fonts/a.fnt", font(1000, 1), "268435456");
    let map: String = (0..50_000).map(|character| format!("\t{character}\t1")).collect();
    let sdfont = |glyphs: usize| {
        let lines = format!("1\tname{}\n", "\t0.1".repeat(12)).repeat(glyphs);
        format!(
            "SPREAD IN TEXTURE\n0.01\nSPREAD IN FONT METRICS\n0.1\nGLYPHS\n{lines}KERNINGS\n1\t1\t0.1\nCHAR MAPS\n0\t0\t0\tdefault\t0{map}\n"
        )
    };
    refuses_atlas("fonts/a.txt", sdfont(10_000), "65534");
    refuses_atlas("fonts/a.txt", sdfont(1), "4000000");
}

#[test]
fn huge_image_headers() {
    refuses_image("images/a.png", Png::rgba([1 << 20; 2]).header(), "1048576 x 1048576");
    refuses_image("images/a.png", Png::rgba([16_384; 2]).header(), "not a readable image");
    refuses_image("images/a.png", Png { bits: 16, ..Png::rgba([16_384; 2]) }.header(), "8 bits");
    refuses_image(
        "images/a.svg",
        "<svg xmlns='http://www.w3.org/2000/svg' width='1e9' height='1e9'/>",
        "16384",
    );
    let mut jpeg = std::fs::read(format_1_path("project/images/photo.jpg")).unwrap();
    let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..frame + 9].copy_from_slice(&[0xff, 0xdc, 0xff, 0xdc]);
    refuses_image("images/a.jpg", jpeg, "65500");
}

#[test]
fn zip_bombs() {
    let (folder, zeros) = (Folder::new(), vec![0; 1 << 22]);
    let names: Vec<_> = (0..16).map(|index| format!("fonts/{index}.ttf")).collect();
    let fonts = names.iter().map(|name| (name.as_str(), &zeros[..]));
    let archive = forged::zip(&fonts.chain([("quoin.json", &br#"{ "format": 1 }"#[..])]).collect::<Vec<_>>());
    for (declared, phrase) in [(1 << 30, "268435456"), (1 << 28, "2147483648"), (10, "cannot be unpacked")] {
        folder.write("a.zip", forged::declaring(archive.clone(), |index| (index < 16).then_some(declared)));
        folder.quoin_capped("export a.zip --out a.quoin").fails_with(&["a.zip", phrase]);
    }
    std::fs::File::create(folder.path("a.zip")).unwrap().set_len(8 << 30).unwrap();
    folder.quoin_capped("import a.zip --out out").fails_with(&["a.zip", "2147483648"]);
}

#[test]
fn paths_that_leave_the_root() {
    for path in ["../a.png", "/etc/a.png", "images/../../a.png", "C:/a.png", "..\\a.png"] {
        for field in ["image", "mask", "script"] {
            refuses_json([(MAIN, json!({ "id": "root", field: path }))], &[MAIN, field, "paths "]);
        }
        let folder = Folder::new();
        folder.write("a.zip", forged::zip(&[(path, b"")]));
        folder.quoin_capped("import a.zip --out out").fails_with(&["a.zip", "stay inside"]);
    }
    refuses_atlas("fonts/b.fnt", "common lineHeight=8 base=8\npage id=0 file=../../b.png\nchar id=1 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=1".into(), "../../b.png");
}

#[test]
#[cfg(unix)]
fn links_that_leave_the_root() {
    let folder = Folder::new();
    folder.quoin("new p", &[]).succeeds();
    folder.write("outside.txt", "private");
    std::os::unix::fs::symlink(folder.path("outside.txt"), folder.path("p/fonts/LICENCE.txt")).unwrap();
    folder.quoin("export p --out p.quoin", &[]).fails_with(&["fonts/LICENCE.txt", "leaves the project"]);
}

#[test]
fn sizes_that_are_no_number_negative_or_enormous() {
    for size in ["NaN", "\"NaN%\"", "\"inf%\"", "-1", "\"-1%\"", "1e30", "1e39", "1e999"] {
        refuses([(MAIN, format!(r#"{{ "id": "root", "layout": {{ "width": {size} }} }}"#))], &[MAIN]);
    }
    for size in ["NaN", "inf", "-1", "1e30"] {
        for flag in
            ["bake --size", "bake --range", "bake --outline", "bake --page-size", "text --text a --width"]
        {
            let ran =
                Folder::new().quoin(&format!("{flag}={size} --out a.png"), &[&sample("Inter-Regular.otf")]);
            assert!(ran.code == Some(2) && ran.errors.contains(size), "{flag} {size}: {}", ran.errors);
        }
    }
}
