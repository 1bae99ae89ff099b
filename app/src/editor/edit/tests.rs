use std::{fs, path::Path};

use proptest::{prelude::*, test_runner::RngSeed};
use quoin_formats::{Anchor, Edge, Element, Flow, Project, Source, make};
use quoin_ui::Rect;

use super::{clipboard::Clipping, tree::Slot, *};
use crate::{
    editor::{design::catalog, document::Document, lettering},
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
        ("leave", tree::relocate(&ids(&["leave"]), slot("root", 0))),
        ("save_card", tree::relocate(&ids(&["save_card"]), slot("shade", 0))),
        ("menu", tree::delete(&ids(&["heading"]))),
        ("save_card", arrange::wrap(&ids(&["save_card"]), true)),
        ("menu", arrange::wrap(&ids(&["menu"]), false)),
        ("leave", geometry::set_flow(&ids(&["menu"]), Flow::Free)),
        ("save_card", geometry::anchor(&ids(&["save_card"]), vec![(Edge::Right, None)])),
        (
            "leave",
            geometry::anchor(
                &ids(&["leave"]),
                vec![(Edge::Left, Some(make!(Anchor { to: Some("title".into()), ..Anchor::default() })))],
            ),
        ),
    ];
    for (id, edit) in edits {
        let mut document = showcase();
        let before = rect(&document, id);
        document.apply(edit, None).unwrap();
        assert!(document.has_unsaved_edits());
        assert_eq!(rect(&document, id), before, "{:?}", document.history().undo_label());
        // An animation of what was deleted is kept, and reported.
        assert!(document.engine.problems().iter().all(|problem| problem.rule == quoin_ui::Rule::Action));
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
    assert_eq!(children(&document, "menu"), ["crew", "continue", "new_voyage", "settings", "leave"]);
    assert!(document.apply(tree::relocate(&ids(&["menu"]), slot("leave", 0)), None).is_err());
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
    assert_eq!(
        Path::new(&document.save(folder.path(), quoin_formats::ReadOnly::Refuse).unwrap_err().file),
        Path::new("strings.csv")
    );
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
    let pick = |names: Vec<&String>| {
        names.get(second % names.len().max(1)).map_or(String::new(), |name| (*name).clone())
    };
    let (project, both, name) = (document.project(), ids(&[one, other]), format!("name_{}", number % 7));
    let siblings: Vec<_> = document.outline().children(one).map(|row| row.id.clone()).collect();
    let token = pick(project.manifest.tokens.keys().collect());
    let focus = styles::Focus {
        style: pick(project.styles.keys().collect()),
        state: ["Normal", "Hovered", "Rare"][number % 3].into(),
    };
    match kind % 44 {
        20 => arrange::align(&siblings, Edge::ALL[number % 6]),
        21 => arrange::distribute(&siblings, number % 2),
        22 => arrange::wrap(&both, number % 2 == 0),
        23 => arrange::ungroup(&both),
        24 => Clipping::read(&Clipping::of(document, &both).spelled()).paste(slot(other, 0)),
        25 => components::make(one.into()),
        26 => components::detach(&both),
        27 => overrides::reset(&both, None),
        28 => {
            document.editable(one).map_or(screens::add(None), |element| components::expose(&element, "text"))
        }
        29 => Edit::property(&both, "opacity", (number as f32 / 1000.0).into(), None),
        30 => Edit::property(&both, "fill", format!("${token}").into(), None),
        31 => tokens::rename(token, name),
        32 => tokens::set(None, name, Some("#123456".into())),
        33 => styles::rename(focus.style, name),
        34 => focus.edit_state("Tint", |state| state.tint = Some(quoin_formats::Color([1, 2, 3, 255]))),
        35 => strings::extract(),
        36 => strings::rename(project.strings.keys().nth(number % 40).unwrap_or_default().into(), name),
        37 => assets::rename_image(pick(crate::editor::design::image_files(project).collect()), name),
        38 => data::bind(&both, "visible", Some(name.clone())).and(data::ensure(name, true.into())),
        39 => data_sets::add_set(project, [data_sets::Case::Empty, data_sets::Case::Typical][number % 2]).1,
        40 => screens::rename(format!("/{}", pick(project.components.keys().collect())), name),
        41..=42 => {
            let piece = catalog::pieces(project).nth(number % catalog::pieces(project).count()).unwrap();
            piece.add_at(document, slot(one, 0), egui::pos2(100.0, 100.0))
        }
        43 => Edit::string(name, "ar".into(), "سطر, \"و\"\nآخر".into()),
        0..=2 => tree::add(slot(one, number % 3), Element::new("box")),
        3..=4 => tree::delete(&ids(&[one])),
        5..=6 => tree::duplicate(&ids(&[one, other])),
        7..=10 => tree::relocate(&ids(&[one]), slot(other, number % 3)),
        11..=12 => nudge(one, [number as f32, -3.5]),
        13..=15 => {
            let anchor =
                make!(Anchor { to: (number % 2 == 0).then(|| other.to_owned()), ..Anchor::default() });
            geometry::anchor(&ids(&[one]), vec![(Edge::ALL[second % 6], (number % 5 > 0).then_some(anchor))])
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
            let look = lettering::look(document, document.outline().element(id).unwrap());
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

proptest! { #![proptest_config(ProptestConfig { cases: 4, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn random_edits_save_reopen_undo_and_redo(picks in prop::collection::vec(prop::array::uniform4(0..1000_usize), 300)) {
        let mut document = showcase();
        let original = document.project().files();
        for pick in picks {
            if pick[3] % 25 == 0 {
                let project = document.project();
                let all: Vec<_> = project.screens.keys().cloned().chain(project.components.keys().map(|name| format!("/{name}"))).collect();
                document.show_screen(all[pick[1] % all.len()].clone());
            }
            // Some are refused, such as a move into itself.
            _ = document.apply(random_edit(&document, pick), None); }
        prop_assert!(document.history().labels().collect::<std::collections::HashSet<_>>().len() > 18);
        prop_assert!(document.history().position() > 150);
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

#[test]
fn a_value_of_its_own_releases_a_field_from_its_token() {
    let mut document = showcase();
    let saved = |document: &Document| {
        String::from_utf8_lossy(&document.project().files()["screens/main_menu.json"]).into_owned()
    };
    let uses = |document: &Document| saved(document).matches("\"$ink\"").count();
    let before = uses(&document);
    document.apply(nudge("title", [1.0, 0.0]), None).unwrap();
    assert_eq!(uses(&document), before);
    document
        .apply(
            Edit::elements("Recolour", &ids(&["title"]), |title| {
                title.color = Some(quoin_formats::Color([1, 2, 3, 255]))
            }),
            None,
        )
        .unwrap();
    assert!(uses(&document) == before - 1 && saved(&document).contains("#010203"));
    assert!(
        document
            .apply(Edit::property(&ids(&["title"]), "color", "$inc".into(), None), None)
            .unwrap_err()
            .contains("did you mean")
    );
}

#[test]
fn a_component_is_made_in_place_edited_like_a_screen_and_followed_when_renamed() {
    let mut document = showcase();
    let before = rect(&document, "save_card");
    document
        .apply(Edit::property(&ids(&["languages"]), "layout.anchors.left.to", "summary".into(), None), None)
        .unwrap();
    document.apply(super::components::make("save_card".into()), None).unwrap();
    assert_eq!((rect(&document, "save_card"), document.problems()), (before, vec![]));
    assert!(document.apply(super::screens::delete("/save_card".into()), None).is_err());

    document.show_screen("/save_card".into());
    document.apply(Edit::property(&ids(&["chapter"]), "text", "Edited".into(), None), None).unwrap();
    document.apply(super::screens::rename("/save_card".into(), "card".into()), None).unwrap();
    document.apply(super::screens::rename("settings".into(), "options".into()), None).unwrap();
    document.show_screen("main_menu".into());
    assert_eq!(
        (document.placed("save_card/chapter").unwrap().text, document.problems()),
        (Some("Edited"), vec![])
    );
}

#[test]
fn tokens_cannot_close_a_circle_in_a_theme() {
    let mut document = document_of(r#"{ "id": "root" }"#);
    for (theme, name, value) in [(None, "a", "#111111"), (None, "b", "#222222"), (Some("dark"), "b", "$a")] {
        document.apply(tokens::set(theme.map(str::to_owned), name.into(), Some(value.into())), None).unwrap();
    }
    assert!(document.apply(tokens::set(None, "a".into(), Some("$b".into())), None).is_err());
}

#[test]
fn the_worst_case_of_lists_in_lists_can_be_written_out() {
    let mut document = document_of(r#"{ "id": "root" }"#);
    document.apply(data::ensure("ships".into(), serde_json::json!([{ "crew": [1, 2] }])), None).unwrap();
    let (name, edit) = data_sets::add_set(document.project(), data_sets::Case::Worst);
    document.apply(edit, None).unwrap();
    let worst = document.project().sample_data(&name).unwrap();
    assert_eq!(worst["ships"][4999]["crew"].as_array().map(Vec::len), Some(2));
}

#[test]
fn guides_go_with_a_renamed_screen_and_come_back_with_undo() {
    let mut document = document_of(r#"{ "id": "root" }"#);
    document.aids_mut().guides[0].push(40.0);
    document.apply(screens::rename("main".into(), "hud".into()), None).unwrap();
    assert_eq!((document.screen(), document.aids().guides[0].len()), (Some("hud"), 1));
    assert!(!document.all_aids.contains_key("main"));
    document.undo();
    assert_eq!((document.screen(), document.aids().guides[0].len()), (Some("main"), 1));
}

/// A screen with an instance of the component `card`, which holds an instance of `badge`.
fn document_of_components() -> Document {
    let source = Source::memory([
        (
            "quoin.json",
            r#"{ "format": 1, "fonts": { "old": { "files": [] } }, "text_styles": { "old": {} } }"#,
        ),
        (
            "screens/main.json",
            r#"{ "id": "root", "children": [{ "id": "one", "instance": { "of": "card",
                "properties": { "look": "old" },
                "overrides": { "label": { "font.group": "old" }, "card": { "font": { "group": "old" } } } } }] }"#,
        ),
        (
            "components/card.json",
            r#"{ "id": "card",
                "exposes": { "properties": { "look": [{ "element": "label", "property": "text_style" }] } },
                "children": [{ "id": "label" }, { "id": "mark", "instance": { "of": "badge" } }] }"#,
        ),
        ("components/badge.json", r#"{ "id": "badge" }"#),
    ]);
    Document::new(Project::open(&source).unwrap().whole().unwrap(), None)
}

#[test]
fn instances_follow_a_renamed_text_style_and_font_group() {
    let mut document = document_of_components();
    document.apply(text_styles::rename("old".into(), "title".into()), None).unwrap();
    document.apply(fonts::rename_group("old".into(), "serif".into()), None).unwrap();
    let instance = document.project().screens["main"].children[0].instance.as_ref().unwrap();
    assert_eq!(instance.properties["look"], "title");
    assert_eq!(instance.overrides["label"]["font.group"], "serif");
    assert_eq!(instance.overrides["card"]["font"]["group"], "serif");
}

#[test]
fn an_instance_cannot_be_swapped_for_the_component_that_holds_it() {
    let mut document = document_of_components();
    document.apply(components::swap(&ids(&["one"]), "badge".into()), None).unwrap();
    document.show_screen("/card".into());
    assert!(document.apply(components::swap(&ids(&["mark"]), "card".into()), None).is_err());
}

#[test]
fn a_pasted_element_keeps_a_field_that_is_not_known() {
    let mut document = document_of(r#"{ "id": "root", "children": [{ "id": "box", "sparkle": 3 }] }"#);
    let clipping = Clipping::read(&Clipping::of(&document, &ids(&["box"])).spelled());
    document.apply(clipping.paste(slot("root", 1)), None).unwrap();
    let pair = &document.project().screens["main"].children;
    assert_eq!(pair[0].unknown, pair[1].unknown);
}
