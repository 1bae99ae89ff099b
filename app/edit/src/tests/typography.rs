//! Font groups and text styles.

use quoin_ui::internal::{details, font_groups, text_look_of};

use super::*;
use crate::fonts::IncomingFont;

fn files_of<'a>(document: &'a Document, group: &str) -> Vec<&'a str> {
    document.project().manifest.fonts[group].files.iter().map(|source| source.file()).collect()
}

#[test]
fn text_keeps_its_font_when_groups_are_added_or_renamed() {
    let mut document = showcase();
    let sizes = |document: &Document| ["title", "summary", "english"].map(|id| rect(document, id));
    let before = sizes(&document);
    for edit in [rename(NameKind::FontGroup, "body", "text"), Edit::AddFontGroup { name: "a".into() }] {
        document.apply(edit, None).unwrap();
        assert_eq!((sizes(&document), document.engine.problems()), (before, vec![]));
    }
}

#[test]
fn fallbacks_can_be_reordered_and_removed() {
    let mut document = showcase();
    let families = ids(&["Noto Naskh Arabic", "Noto Serif Display"]);
    document.apply(Edit::OrderFamilies { group: "display".into(), families }, None).unwrap();
    let expected = ["NotoNaskhArabic-Bold", "NotoSerifDisplay-Bold", "NotoSerifDisplay-Italic"];
    assert_eq!(files_of(&document, "display"), expected.map(|name| format!("fonts/{name}.ttf")));
}

#[test]
fn text_keeps_its_look_through_every_change_to_its_text_style() {
    let mut document = showcase();
    document.show_tree(TreeName::Screen("opening".into()));
    let look_of = |document: &Document, id: &str| {
        let placed = document.placed(id).unwrap();
        let label = details(&document.engine, placed.id).label;
        let look = text_look_of(&document.project().manifest, placed.element, label);
        let groups = font_groups(&document.engine);
        let mut group = look.group.map_or(groups.values().next(), |name| groups.get(name)).unwrap().clone();
        let chain = group.chain(look.family, look.style, []).unwrap();
        format!("{:?}", (quoin_text::internal::chain_faces(&chain), look.size, look.color, look.effects))
    };
    let looks = |document: &Document| ["chapter", "past", "title"].map(|id| look_of(document, id));
    let before = looks(&document);
    let edits = [
        rename(NameKind::TextStyle, "crawl", "story"),
        rename(NameKind::FontGroup, "display", "a_first"),
        Edit::DefineTextStyle { target: target(&document, &["chapter"]), name: "large".into() },
        Edit::ApplyTextStyle { target: target(&document, &["title"]), name: None },
        delete(NameKind::TextStyle, "story"),
    ];
    for edit in edits {
        document.apply(edit, None).unwrap();
        assert_eq!((looks(&document), document.engine.problems()), (before.clone(), vec![]));
    }
    assert_eq!(document.project().manifest.text_styles["large"].font.size, Some(92.0));
    let taken = document.apply(rename(NameKind::TextStyle, "large", "crawl_title"), None);
    assert_eq!(taken, Err(EditError::NameTaken("crawl_title".into())));
}

#[test]
fn atlases_with_the_same_file_names_keep_their_own_pages() {
    let mut document = showcase();
    let folder = tempfile::tempdir().unwrap();
    let chain = font_groups(&document.engine)["body"].clone().chain(None, None, []).unwrap();
    for size in [20.0, 30.0, 20.0] {
        let style = quoin_bake::StyleToBake::new(chain.clone(), size);
        let characters = quoin_bake::Characters::parse("digits").unwrap();
        let baked =
            quoin_bake::bake_fonts(&[style], &characters, &Default::default(), &Default::default()).unwrap();
        let files = baked.write(&folder.path().join("score"), &[], &Default::default()).unwrap();
        let fonts = vec![IncomingFont::read(&files[0], None).unwrap()];
        apply(&mut document, json!(Edit::ImportFonts { group: "score".into(), fonts })).unwrap();
    }
    assert_eq!(files_of(&document, "score"), ["fonts/score/score.fnt", "fonts/score_2/score.fnt"]);
    assert_eq!(document.engine.problems(), []);
    let assets = &document.project().assets;
    assert!(assets["fonts/score/score_0.png"] != assets["fonts/score_2/score_0.png"]);
}

#[test]
fn suggested_kerning_is_near_what_the_fonts_designer_chose() {
    use quoin_text::internal::{chain_faces, face_for};
    let document = showcase();
    let chain = font_groups(&document.engine)["body"].clone().chain(None, Some("Regular"), []).unwrap();
    let mut shapes = crate::spacing::Shapes::of(&chain);
    let (mut missed, mut unkerned) = (0.0, 0.0);
    for text in "AV VA AT TA To Te Yo Ya LT LY Wa P. r. y, HH HO nn no oo on il Hi db ke".split(' ') {
        let pair: [char; 2] = text.chars().collect::<Vec<_>>().try_into().unwrap();
        let glyphs = pair.map(|character| face_for(&chain, character).unwrap().1);
        let kerning = chain_faces(&chain)[0].kerning(pair.into_iter().zip(glyphs));
        let own = kerning.iter().find(|(kerned, _)| *kerned == glyphs).map_or(0.0, |(_, ems)| *ems);
        let suggested = shapes.suggestion(pair);
        assert!(own != 0.0 || suggested.abs() <= 0.02, "{text}: {suggested}");
        (missed, unkerned) = (missed + (suggested - own).abs(), unkerned + own.abs());
    }
    assert!(missed < 0.4 * unkerned, "{missed} of {unkerned}");
}
