use std::{fs, path::Path};

use proptest::{prelude::*, test_runner::RngSeed};
use quoin_formats::{Anchor, Edge, Element, Flow, Project, Source};
use quoin_ui::Rect;

use super::{Edit, fonts, geometry, screens, text_styles, tree, tree::Slot};
use crate::{
    editor::{document::Document, lettering},
    templates::Template,
};

fn showcase() -> Document {
    Document::new(Template::Showcase.project(), None)
}

/// A project of one screen.
pub fn document_of(screen: &'static str) -> Document {
    let source = Source::memory([("quoin.json", r#"{ "format": 1 }"#), ("screens/main.json", screen)]);
    Document::new(Project::open(&source).unwrap().whole().unwrap(), None)
}

fn ids(names: &[&str]) -> Vec<String> {
    names.iter().map(|name| (*name).to_owned()).collect()
}

fn slot(parent: &str, index: usize) -> Slot {
    Slot { parent: parent.into(), index }
}

fn rect(document: &Document, id: &str) -> [f32; 4] {
    let Rect { origin, size } = document.placed(id).unwrap().rect;
    [origin[0], origin[1], size[0], size[1]].map(|value| (value * 8.0).round() / 8.0)
}

fn children(document: &Document, id: &str) -> Vec<String> {
    document.outline().element(id).unwrap().children.iter().map(|child| child.id.clone()).collect()
}

fn nudge(id: &str, by: [f32; 2]) -> Edit {
    geometry::reshape("Move", &ids(&[id]), move |rect| Rect {
        origin: [rect.origin[0] + by[0], rect.origin[1] + by[1]],
        ..rect
    })
}

#[test]
fn restructuring_leaves_elements_where_they_are() {
    let edits = [
        ("quit", tree::relocate(&ids(&["quit"]), slot("root", 0))),
        ("save_card", tree::relocate(&ids(&["save_card"]), slot("shade", 0))),
        ("menu", tree::delete(&ids(&["heading"]))),
        ("quit", geometry::set_flow(&ids(&["menu"]), Flow::Free)),
        ("save_card", geometry::anchor(&ids(&["save_card"]), Edge::Right, None)),
        (
            "quit",
            geometry::anchor(
                &ids(&["quit"]),
                Edge::Left,
                Some(Anchor { to: Some("title".into()), ..Anchor::default() }),
            ),
        ),
    ];
    for (id, edit) in edits {
        let mut document = showcase();
        let before = rect(&document, id);
        document.apply(edit, None).unwrap();
        assert!(document.has_unsaved_edits());
        assert_eq!(rect(&document, id), before, "{:?}", document.history().undo_label());
        assert_eq!(document.engine.problems(), []);
    }
}

#[test]
fn moving_an_anchored_element_keeps_its_anchors() {
    let mut document = showcase();
    let [x, y, width, height] = rect(&document, "save_card");
    document.apply(nudge("save_card", [-10.0, 5.0]), None).unwrap();
    assert_eq!(rect(&document, "save_card"), [x - 10.0, y + 5.0, width, height]);
    assert_eq!(
        document.outline().element("save_card").unwrap().layout.anchor(Edge::Right).unwrap().offset,
        -58.0
    );
}

#[test]
fn reordering_counts_places_as_they_were_shown() {
    let mut document = showcase();
    document.apply(tree::relocate(&ids(&["new_voyage", "continue"]), slot("menu", 3)), None).unwrap();
    assert_eq!(children(&document, "menu"), ["crew", "continue", "new_voyage", "quit"]);
    assert!(document.apply(tree::relocate(&ids(&["menu"]), slot("quit", 0)), None).is_err());
}

#[test]
fn a_copy_has_its_own_ids_and_anchors_to_its_own_parts() {
    let mut document = showcase();
    document.apply(tree::relocate(&ids(&["heading", "languages"]), slot("shade", 0)), None).unwrap();
    document.apply(tree::duplicate(&ids(&["shade", "title"])), None).unwrap();
    assert_eq!(document.selection(), ["shade_2"]);
    let copy = document.outline().element("languages_2").unwrap();
    assert_eq!(copy.layout.anchor(Edge::Left).unwrap().to.as_deref(), Some("heading_2"));
}

#[test]
fn one_gesture_is_one_step_and_can_be_abandoned() {
    let mut document = showcase();
    for gesture in ["first", "first", "second", "second"] {
        document.apply(nudge("heading", [1.0, 0.0]), Some(egui::Id::unique(gesture))).unwrap();
    }
    document.abandon_gesture();
    assert_eq!(rect(&document, "heading")[0], 90.0);
    document.undo();
    assert!(!document.has_unsaved_edits());
    assert_eq!(document.history().undo_label(), None);
}

#[test]
fn text_keeps_its_font_when_groups_are_added_or_renamed() {
    let mut document = showcase();
    let sizes = |document: &Document| ["title", "summary", "english"].map(|id| rect(document, id));
    let before = sizes(&document);
    for edit in [fonts::rename_group("body".into(), "text".into()), fonts::add_group("a".into())] {
        document.apply(edit, None).unwrap();
        assert_eq!((sizes(&document), document.engine.problems()), (before, vec![]));
    }
}

#[test]
fn fallbacks_can_be_reordered_and_removed() {
    let mut document = showcase();
    document
        .apply(fonts::arrange("display".into(), ids(&["Noto Naskh Arabic", "Noto Serif Display"])), None)
        .unwrap();
    let files: Vec<_> =
        document.project().manifest.fonts["display"].files.iter().map(|source| source.file()).collect();
    assert_eq!(
        files,
        ["NotoNaskhArabic-Bold", "NotoSerifDisplay-Bold", "NotoSerifDisplay-Italic"]
            .map(|name| format!("fonts/{name}.ttf"))
    );
}

#[test]
fn a_file_that_could_not_be_read_is_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    Template::Blank.create(folder.path()).unwrap();
    let strings = folder.path().join("strings.csv");
    fs::write(&strings, "key,en\nplay,\"Play").unwrap();
    let mut document = Document::open(folder.path()).unwrap();
    document.apply(Edit::string("play".into(), "en".into(), "Go".into()), None).unwrap();
    assert_eq!(Path::new(&document.save(folder.path()).unwrap_err().file), Path::new("strings.csv"));
    assert_eq!(fs::read_to_string(strings).unwrap(), "key,en\nplay,\"Play");
}

fn random_edit(document: &Document, [kind, first, second, number]: [usize; 4]) -> Edit {
    let rows = document.outline().rows();
    let Some([one, other]) =
        (!rows.is_empty()).then(|| [first, second].map(|pick| &*rows[pick % rows.len()].id))
    else {
        return screens::add(None);
    };
    let screen = document.screen().unwrap().to_owned();
    match kind % 20 {
        0..=2 => tree::add(slot(one, number % 3), Element::new("box")),
        3..=4 => tree::delete(&ids(&[one])),
        5..=6 => tree::duplicate(&ids(&[one, other])),
        7..=10 => tree::relocate(&ids(&[one]), slot(other, number % 3)),
        11..=12 => nudge(one, [number as f32, -3.5]),
        13..=15 => {
            let anchor = Anchor { to: (number % 2 == 0).then(|| other.to_owned()), ..Anchor::default() };
            geometry::anchor(&ids(&[one]), Edge::ALL[second % 6], (number % 5 > 0).then_some(anchor))
        }
        16..=17 => {
            geometry::set_flow(&ids(&[one]), [Flow::Free, Flow::Row, Flow::Column, Flow::Grid][number % 4])
        }
        18 => screens::rename(screen, format!("screen {}", number % 3)),
        _ => screens::add(Some(screen)),
    }
}

#[test]
fn text_keeps_its_look_through_every_change_to_its_text_style() {
    let mut document = showcase();
    document.show_screen("opening".into());
    let looks = |document: &Document| {
        ["chapter", "past", "title"].map(|id| {
            let look = lettering::look(document.project(), document.outline().element(id).unwrap());
            format!(
                "{:?}",
                (lettering::chain(document, &look).unwrap().faces(), look.size, look.color, look.effects)
            )
        })
    };
    let before = looks(&document);
    let edits = [
        text_styles::rename("crawl".into(), "story".into()),
        fonts::rename_group("display".into(), "a_first".into()),
        text_styles::take_from("large".into(), &ids(&["chapter"])),
        text_styles::apply(None, &ids(&["title"])),
        text_styles::delete("story".into()),
    ];
    for edit in edits {
        document.apply(edit, None).unwrap();
        assert_eq!((looks(&document), document.engine.problems()), (before.clone(), vec![]));
    }
    assert_eq!(document.project().manifest.text_styles["large"].font.size, Some(92.0));
    assert!(document.apply(text_styles::rename("large".into(), "crawl_title".into()), None).is_err());
}

#[test]
fn atlases_with_the_same_file_names_keep_their_own_pages() {
    let (mut document, folder) = (showcase(), tempfile::tempdir().unwrap());
    let chain = document.engine.font_groups()["body"].clone().chain(None, None, []).unwrap();
    for size in [20.0, 30.0, 20.0] {
        let (style, characters) = (
            quoin_bake::StyleToBake::new(chain.clone(), size),
            quoin_bake::Characters::parse("digits").unwrap(),
        );
        let baked =
            quoin_bake::bake_fonts(&[style], &characters, &Default::default(), &Default::default()).unwrap();
        let files = baked.write(&folder.path().join("score"), &[], &Default::default()).unwrap();
        document
            .apply(
                fonts::import("score".into(), vec![fonts::IncomingFont::read(&files[0], None).unwrap()]),
                None,
            )
            .unwrap();
    }
    let files: Vec<_> =
        document.project().manifest.fonts["score"].files.iter().map(|source| source.file()).collect();
    assert_eq!(
        (files, document.engine.problems()),
        (vec!["fonts/score/score.fnt", "fonts/score_2/score.fnt"], vec![])
    );
    assert!(
        document.project().assets["fonts/score/score_0.png"]
            != document.project().assets["fonts/score_2/score_0.png"]
    );
}

proptest! { #![proptest_config(ProptestConfig { cases: 6, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn random_edits_save_reopen_undo_and_redo(picks in prop::collection::vec(prop::array::uniform4(0..1000_usize), 150)) {
        let mut document = showcase();
        let original = document.project().files();
        for pick in picks {
            // Some are refused, such as a move into itself.
            _ = document.apply(random_edit(&document, pick), None);
        }
        let edited = document.project().files();
        let reopened = Project::open(&Source::memory(edited.clone())).unwrap().whole().unwrap();
        prop_assert_eq!(&reopened.files(), &edited);

        // The engine followed every edit; one that starts from the result must agree with it.
        let mut fresh = Document::new(reopened, None);
        fresh.show_screen(document.screen().unwrap().to_owned());
        for row in document.outline().rows() {
            prop_assert_eq!(rect(&document, &row.id), rect(&fresh, &row.id), "{}", row.id);
        }

        while document.history().undo_label().is_some() {
            document.undo();
        }
        prop_assert_eq!(document.project().files(), original);
        while document.history().redo_label().is_some() {
            document.redo();
        }
        prop_assert_eq!(document.project().files(), edited);
    }
}
