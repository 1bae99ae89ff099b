//! The limits on a file's bytes and an image's pixels.

use quoin_formats::{
    Bundle, Picture,
    internal::{AtlasFont, Svg},
};

use super::*;
use crate::forged::Png;

#[test]
fn a_file_has_256_mib() {
    let folder = Folder::new();
    folder.write("quoin.json", r#"{ "format": 1 }"#);
    folder.write("fonts/large.ttf", "");
    assert_limit("fonts/large.ttf", 256 << 20, |size| {
        std::fs::File::create(folder.path("fonts/large.ttf")).unwrap().set_len(size).unwrap();
        Project::open(&Source::folder(folder.path("")))?.whole()
    });
    assert_limit("large.json", 256 << 20, |size| {
        Source::memory([("large.json", vec![0; size as usize])]).read("large.json")
    });
    assert_limit("large.xml", 256 << 20, |size| {
        Source::zip("a.zip", &forged::declaring(forged::zip(&[("large.xml", b"")]), |_| Some(size as u32)))
    });
}

#[test]
fn an_archive_unpacks_to_2_gib() {
    let archive = forged::zip(&["0", "1", "2", "3", "4", "5", "6", "7", "8"].map(|name| (name, &b""[..])));
    assert_limit("a.zip", 2 << 30, |total| {
        let size_of = |index| Some(if index < 8 { 256 << 20 } else { (total - (2 << 30)) as u32 });
        Source::zip("a.zip", &forged::declaring(archive.clone(), size_of))
    });
}

#[test]
fn a_bundles_pages_are_no_larger_than_it_says() {
    let bundle = |sizes: &[[u32; 2]]| {
        let files: Vec<_> = (0..sizes.len()).map(|index| format!("pages/{index}.png")).collect();
        let pages: Value = files.iter().map(|file| json!({ "file": file })).collect();
        let documents = [
            ("quoin.json".into(), json!({ "format": 1, "page_size": 8192 }).to_string().into_bytes()),
            (
                "bundle.json".into(),
                json!({ "format": 1, "pages": pages, "images": [], "faces": [] }).to_string().into(),
            ),
        ];
        Bundle::open(&Source::memory(
            files.into_iter().zip(sizes.iter().map(|size| Png::rgba(*size).header())).chain(documents),
        ))
    };
    assert_limit("pages/0.png", 8192, |side| bundle(&[[side as u32, 1]]));
    // A page is decoded only while it is needed, so they may come to any size together.
    assert!(bundle(&[[8192; 2]; 40]).is_ok());
}

#[test]
fn an_image_has_16384_pixels_a_side_whatever_the_size_of_a_page() {
    let strip = |width: u64| Png::rgba([width as u32, 1]).of(&[], |_, _| vec![255; 4]);
    assert_limit("a.png", 16_384, |width| Picture::decode("a.png", &strip(width)));
    assert_limit("a.svg", 16_384, |width| {
        Svg::read(
            "a.svg",
            format!("<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='1'/>").as_bytes(),
        )
    });
    assert_limit("images/a.png", 16_384, |width| {
        let (manifest, root) =
            (json!({ "format": 1, "page_size": 256 }), json!({ "id": "root", "image": "images/a.png" }));
        let mut project = opened([("quoin.json", manifest), (MAIN, root)]).unwrap();
        std::sync::Arc::make_mut(&mut project.assets)
            .insert("images/a.png".into(), quoin_formats::Bytes::new(strip(width)));
        quoin_bake::export(&project, &Default::default())
    });
}

#[test]
fn xml_nests_128_deep() {
    assert_limit("a.svg", 128, |levels| {
        let [opening, closing] = ["<g>", "</g>"].map(|tag| tag.repeat(levels as usize - 1));
        Svg::read(
            "a.svg",
            format!("<svg xmlns='http://www.w3.org/2000/svg' width='1' height='1'>{opening}{closing}</svg>")
                .as_bytes(),
        )
    });
}

#[test]
fn xml_has_four_million_nodes() {
    assert_limit("a.xml", 4_000_000, |count| {
        // The document and its root are two.
        let text = format!("<a>{}</a>", "<b/>".repeat(count as usize - 2));
        quoin_formats::internal::parse_xml("a.xml", &text).map(drop)
    });
}

#[test]
fn a_ready_made_atlas_has_268435456_texels_in_its_glyphs() {
    assert_limit("a.fnt", 1 << 28, |texels| {
        let sides = [vec![8192; 4], vec![1; texels as usize - (1 << 28)]].concat();
        let glyph = |(id, side)| {
            format!("char id={id} x=0 y=0 width={side} height={side} xoffset=0 yoffset=0 xadvance=1\n")
        };
        let glyphs: String = sides.into_iter().enumerate().map(glyph).collect();
        let text = format!("common lineHeight=8 base=8\npage id=0 file=a.png\n{glyphs}");
        AtlasFont::read("a.fnt", text.as_bytes(), |_| Ok([8192; 2]))
    });
}

#[test]
fn a_ready_made_atlas_has_65534_glyphs() {
    assert_limit("a.fnt", 65_534, |count| {
        let glyph = |index| {
            format!("char id={} x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1\n", 0x10000 + index)
        };
        let text = "common lineHeight=8 base=8\n".to_owned() + &(0..count).map(glyph).collect::<String>();
        AtlasFont::read("a.fnt", text.as_bytes(), |_| Ok([1; 2]))
    });
}

#[test]
fn a_ready_made_atlas_has_four_million_kerning_pairs() {
    // Glyph 1 stands for 2,000 characters, so its pair with itself is all of them. Glyph 2 stands for one.
    let map: String = (0..2000).map(|character| format!("\t{character}\t1")).collect();
    let glyphs = [1, 2].map(|id| format!("{id}\tname{}\n", "\t0.1".repeat(12))).concat();
    assert_limit("a.txt", 4_000_000, |count| {
        let more = "2\t2\t0.1\n".repeat(count as usize - 4_000_000);
        let text = format!(
            "SPREAD IN TEXTURE\n0.01\nSPREAD IN FONT METRICS\n0.1\nGLYPHS\n{glyphs}KERNINGS\n1\t1\t0.1\n{more}\
             CHAR MAPS\n0\t0\t0\tdefault\t0{map}\t2000\t2\n"
        );
        AtlasFont::read("a.txt", text.as_bytes(), |_| Ok([256; 2]))
    });
}
