//! The five formats, as other programs write them and as Quoin reads its own back.

use serde_json::json;

use super::*;

const FORMATS: [(&str, &str); 5] = [
    ("bmfont", "f.fnt"),
    ("bmfont-xml", "f.fnt"),
    ("bmfont-binary", "f.fnt"),
    ("msdf-json", "f.json"),
    ("sdfont", "f.txt"),
];
const TEXT: &str = "AVery Tall yak, (10%)";

/// The width of [`TEXT`], and its picture.
fn specimen(folder: &Folder, font: &str) -> (f32, Picture) {
    let layout = folder.quoin("text --size 48 --json --out specimen.png --text", &[TEXT, font]).json();
    (layout["lines"][0]["width"].as_f64().unwrap() as f32, read_png(&folder.path("specimen.png")))
}

#[test]
fn each_format_reads_back_as_a_font_that_sets_text_like_its_source() {
    let darkness = |picture: &Picture| {
        pixels(picture)
            .iter()
            .map(|pixel| {
                f32::from(
                    pixel[0].abs_diff(picture.pixel(0, 0)[0]).max(pixel[3].abs_diff(picture.pixel(0, 0)[3])),
                )
            })
            .sum::<f32>()
    };
    let (width, picture) = specimen(&Folder::new(), &latin());
    for (format, file) in FORMATS {
        let kinds: &[_] = match format {
            "sdfont" => &["sdf"],
            "bmfont-binary" => &["bitmap", "bitmap --pack-channels"],
            _ => &["bitmap", "sdf", "msdf", "mtsdf"],
        };
        for kind in kinds {
            let folder = Folder::new();
            folder
                .quoin(&format!("bake --out f --size 48 --format {format} --kind {kind}"), &[&latin()])
                .succeeds();
            let (own_width, own_picture) = specimen(&folder, file);
            assert!(
                (own_width - width).abs() < if format.starts_with("bmfont") { 3.0 } else { 0.1 },
                "{format} {kind}: {own_width} for {width}"
            );
            assert!((darkness(&own_picture) / darkness(&picture) - 1.0).abs() < 0.02, "{format} {kind}");
        }
    }
}

#[test]
fn a_name_with_quotes_and_markup_stays_text() {
    let (folder, name) = (Folder::new(), "A \"B\" <C> & 'D' size=1\n# E\\");
    folder.write("odd.otf", forged::Font::read(&latin()).named(name).bytes());
    for (format, file) in FORMATS {
        folder.quoin("bake odd.otf --out f --format", &[format]).succeeds();
        let font = Baked::read(&folder, file).font;
        assert_eq!((font.size, font.glyphs.len()), (32.0, 95), "{format}");
        assert!(format == "sdfont" || font.name.contains("<C> & 'D' size=1"), "{format}: {}", font.name);
    }
    folder.quoin("bake odd.otf --out a&b --format bmfont-xml", &[]).succeeds();
    let font = bmfont_rs::xml::from_bytes(&folder.read("a&b.fnt")).unwrap();
    assert!(font.info.face.starts_with("A \"B\" <C> &") && font.pages == ["a&b_0.png"]);
    folder.quoin("bake odd.otf --out f", &[]).succeeds();
    assert_eq!(bmfont_rs::text::from_bytes(&folder.read("f.fnt")).unwrap().info.size, 32);
}

#[test]
fn bmfont_text_has_the_order_and_counts_that_loaders_rely_on() {
    let folder = Folder::new();
    folder.quoin("bake --out f --kind msdf --text AVx", &[&latin()]).succeeds();
    let text = String::from_utf8(folder.read("f.fnt")).unwrap();
    let mut tags: Vec<_> = text.lines().map(|line| line.split(' ').next().unwrap()).collect();
    let count = |tag| tags.iter().filter(|other| **other == tag).count();
    assert!(
        text.contains("chars count=3\n") && text.contains(&format!("kernings count={}\n", count("kerning")))
    );
    tags.dedup();
    assert_eq!(tags, ["info", "common", "page", "chars", "char", "kernings", "kerning", "distanceField"]);
    assert!(
        text.ends_with("distanceField fieldType=msdf distanceRange=4\n")
            && text.contains(" unicode=1 ")
            && !text.contains("  ")
    );
    assert!(
        text.lines()
            .filter(|line| line.starts_with("char "))
            .all(|line| line.ends_with("chnl=15") && !line.contains('.'))
    );
    // The bit depth and colour type of RGBA8.
    assert_eq!(folder.read("f_0.png")[24..26], [8, 6]);
}

#[test]
fn msdf_json_has_that_tools_schema_and_a_pair_of_files_for_each_page() {
    let folder = Folder::new();
    folder
        .quoin("bake --out f --format msdf-json --kind mtsdf --size 44 --page-size 200", &[&latin()])
        .succeeds();
    let pages: Vec<_> = (0..)
        .map(|page| folder.path(&format!("f_{page}.json")))
        .take_while(|path| path.exists())
        .map(|path| read_json(&path))
        .collect();
    assert_eq!(pages.iter().map(|page| page["glyphs"].as_array().unwrap().len()).sum::<usize>(), 95);
    assert_eq!(read_png(&folder.path(&format!("f_{}.png", pages.len() - 1))).size(), [200; 2]);
    let atlas = &pages[1]["atlas"];
    assert_eq!(
        (&atlas["type"], atlas["size"].as_f64(), atlas["distanceRange"].as_f64(), &atlas["yOrigin"]),
        (&json!("mtsdf"), Some(44.0), Some(4.0), &json!("bottom"))
    );
    for glyph in pages[1]["glyphs"].as_array().unwrap() {
        let span =
            |bounds: &str| glyph[bounds]["top"].as_f64().unwrap() - glyph[bounds]["bottom"].as_f64().unwrap();
        assert_near((span("planeBounds") * 44.0) as f32, span("atlasBounds") as f32, 0.01);
        assert_eq!(glyph["atlasBounds"]["left"].as_f64().unwrap().fract(), 0.5);
    }
}

#[test]
#[ignore = "needs the system font Noto Sans CJK"]
fn sdfont_carries_vertical_metrics_on_a_square_page() {
    let folder = Folder::new();
    folder.quoin("bake --out f --format sdfont --text 一国", &[NOTO_CJK]).succeeds();
    let (text, [side, height]) =
        (String::from_utf8(folder.read("f.txt")).unwrap(), read_png(&folder.path("f.png")).size());
    assert!(side == height && side.is_power_of_two());
    let line = text.lines().find(|line| line.starts_with("22269\t")).unwrap();
    let fields: Vec<_> = line.split('\t').map(|field| field.parse::<f32>().unwrap() * side as f32).collect();
    assert_eq!(fields.len(), 13);
    assert_near(fields[5], 32.0, 0.01);
    assert_near(fields[8], 32.0, 0.01);
    // The glyph's top is 0.88 em below the vertical origin, less its bearing from the baseline.
    assert_near(fields[7], 0.88 * 32.0 - fields[4], 0.01);
}

/// A page of 16 texels a side, with a block 4 wide and 8 high at 2, 2 whose lower half is solid.
fn write_page(folder: &Folder, name: &str) {
    let mut page = Picture::blank([16; 2], quoin_formats::Channels::Four);
    page.fill([0, 0], [16, 16], [0, 0, 0, 255]);
    page.fill([2, 6], [4, 4], [255; 4]);
    folder.write(name, page.to_png());
}

#[test]
fn atlases_of_other_programs_are_read() {
    let folder = Folder::new();
    write_page(&folder, "f.png");
    let text = "\u{feff}info face=\"Old  Style\" size=-16\r\ncommon lineHeight=16 base=12 scaleW=16 scaleH=16 pages=1\r\npage id=0 file=\"f.png\"\r\n\
        char id=65   x=2    y=2  width=4 height=8 xoffset=1 yoffset=4 xadvance=8 page=0 chnl=15\r\nkerning first=65 second=65 amount=-2\r\n";
    let top_down = json!({
        "atlas": { "type": "softmask", "size": 16, "width": 16, "height": 16, "yOrigin": "top" },
        "metrics": { "emSize": 1, "lineHeight": 1, "ascender": -0.75, "descender": 0.25 },
        "glyphs": [{ "unicode": 65, "advance": 0.5,
            "planeBounds": { "left": 0.0625, "top": -0.5, "right": 0.3125, "bottom": 0 },
            "atlasBounds": { "left": 2, "top": 2, "right": 6, "bottom": 10 } }],
        "kerning": [{ "unicode1": 65, "unicode2": 65, "advance": -0.125 }]
    });
    let sdfont = "SPREAD IN TEXTURE\n0.0625\nSPREAD IN FONT METRICS\n0.0625\nGLYPHS\n\
        0X00000024\tA\t0.25\t0.5\t0.0625\t0.5\t0.5\t0\t0\t1\t0.125\t0.40625\t0.25\t0.5\n\
        KERNINGS\n0X00000024\t0X00000024\t-0.125\nCHAR MAPS\nFT_ENCODING_UNICODE\t3\t1\tdefault\t1\t0X00000041\t0X00000024\n";
    for (name, contents) in
        [("f.fnt", text.to_owned()), ("f.json", top_down.to_string()), ("f.txt", sdfont.to_owned())]
    {
        folder.write(name, contents);
        let solid = |flags: &str| {
            folder.quoin(&format!("bake {name} --out again --size 16 --text A {flags}"), &[]).succeeds();
            let again = Baked::read(&folder, "again.fnt");
            assert_eq!(
                (again.glyph('A').advance, &again.font.kerning[..]),
                (8.0, &[(['A', 'A'], -2.0)][..]),
                "{name}"
            );
            let found = bounds(&again.picture('A'), |pixel| pixel[3] > 127);
            std::array::from_fn::<_, 4, _>(|side| found[side] + again.glyph('A').offset[side % 2] as i32)
        };
        assert_eq!([solid(""), solid("--flipped")], [[1, -4, 5, 0], [1, -8, 5, -4]], "{name}");
    }
}

#[test]
fn a_broken_atlas_is_refused_with_the_place() {
    let folder = Folder::new();
    write_page(&folder, "f.png");
    let start = "info size=16\ncommon lineHeight=16 base=12 scaleW=16 scaleH=16\npage id=0 file=\"f.png\"\n";
    let cases = [
        (
            "a.fnt",
            format!("{start}char id=65 x=two y=0 width=4 height=4 xoffset=0 yoffset=0 xadvance=4"),
            "line 4",
        ),
        (
            "b.fnt",
            format!("{start}char id=65 x=14 y=0 width=40 height=4 xoffset=0 yoffset=0 xadvance=4"),
            "character 'A'",
        ),
        (
            "c.fnt",
            start.replace("f.png", "gone.png")
                + "char id=65 x=0 y=0 width=4 height=4 xoffset=0 yoffset=0 xadvance=4",
            "gone.png",
        ),
        ("d.fnt", "<font><info size=\"16\"></font>".into(), "line 1, column 23"),
        ("e.fnt", "BMF\u{3}\u{1}\u{7f}".into(), "byte"),
        ("g.json", "{ \"atlas\": { \"type\": \"round\" } }".into(), "atlas.type"),
        ("f.txt", "MARGIN\n0.1\nGLYPHS\n65\t0.1\n".into(), "line 4"),
    ];
    for (name, contents, place) in cases {
        folder.write(name, contents);
        folder.quoin("text --text A", &[name]).fails_with(&[name, place]);
    }
}
