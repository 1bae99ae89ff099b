//! Long runs of random edits, each of which is sent through JSON.

use std::collections::HashSet;

use proptest::{prelude::*, test_runner::RngSeed};
use quoin_formats::{Anchor, Color, Edge, Flow, make};

use super::*;
use crate::{
    ControlState, Variation, animations,
    clipboard::Clipping,
    data, data_sets, geometry,
    keys::{self, KeyClipping, KeyId},
    kinds,
    paths::Path,
    presets::PRESETS,
    rich_text::RichText,
    styles::StyleState,
    uses,
};

/// Puts the document into a state, a variant or an animation, or takes it out of them.
pub(super) fn look_elsewhere(document: &mut Document, [_, first, second, number]: [usize; 4]) {
    let id = document.outline().rows()[first % document.outline().rows().len()].id.clone();
    document.select(vec![id.clone()]);
    match number % 40 {
        0..4 => {
            let state = document
                .control_around(&id)
                .map(|control| ControlState { control: control.into(), name: "Hovered".into() });
            document.show_variation(Variation {
                state,
                variants: [("size".into(), format!("name_{}", second % 3))].into(),
            });
        }
        4..8 => {
            if let Some((edit, playhead, _)) = PRESETS[second % PRESETS.len()].apply(document)
                && document.apply(edit, None).is_ok()
            {
                document.show_playhead(Some(crate::Playhead { records: second % 2 == 0, ..playhead }));
            }
        }
        8..14 => {
            document.show_variation(Variation::default());
            document.show_playhead(None);
        }
        _ => {}
    }
}

fn random_change_of_keys(document: &Document, target: &str, number: usize) -> Option<Edit> {
    let (playhead, _) = document.playhead()?;
    Some(animations::changed(document, playhead, |animation| {
        let some = keys::all(animation).skip(number % 3).map(|(track, key)| KeyId::of(track, key)).collect();
        match number % 5 {
            0 => _ = keys::shift(animation, &some, number as f32 / 500.0 - 1.0),
            1 => _ = keys::stretch(animation, &some, [0.1, number as f32 / 500.0]),
            2 => _ = keys::stagger(animation, &some, 0.05),
            3 => keys::delete(animation, &some),
            _ => {
                _ = KeyClipping::of(animation, &playhead.owner, &some).paste(
                    animation,
                    &playhead.owner,
                    &ids(&[target]),
                    0.2,
                )
            }
        }
    }))
}

pub(super) fn random_edit(document: &Document, [kind, first, second, number]: [usize; 4]) -> Edit {
    let rows = document.outline().rows();
    let [one, other] = [first, second].map(|pick| &*rows[pick % rows.len()].id);
    let tree = document.scope().tree;
    let project = document.project();
    let pick = |kind: NameKind| {
        let names = uses::names(project, kind);
        names.get(second % names.len().max(1)).copied().unwrap_or_default()
    };
    let alone = target(document, &[one]);
    let both = target(document, &[one, other]);
    let siblings =
        document.target(&Vec::from_iter(document.outline().children(one).map(|row| row.id.clone())));
    let name = format!("name_{}", number % 7);
    match kind % 63 {
        0..=2 => Edit::Add { tree, slot: slot(one, number % 3), elements: vec![json!({ "id": "box" })] },
        3..=4 => Edit::Delete(alone),
        5..=6 => Edit::Duplicate { target: both, by: [number as f32 % 3.0 * 10.0, 0.0] },
        7..=10 => Edit::Move { target: alone, slot: slot(other, number % 3), by: [0.0; 2] },
        11..=12 => nudge(document, one, [number as f32, -3.5]),
        13..=15 => {
            let anchor =
                make!(Anchor { to: (number % 2 == 0).then(|| other.to_owned()), ..Anchor::default() });
            Edit::Anchor {
                target: alone,
                anchors: vec![(Edge::ALL[second % 6], (number % 5 > 0).then_some(anchor))],
            }
        }
        16..=17 => Edit::SetFlow {
            target: alone,
            flow: [Flow::Free, Flow::Row, Flow::Column, Flow::Grid][number % 4],
        },
        18 => rename(tree.kind(), tree.name(), &format!("screen {}", number % 3)),
        19 => Edit::AddScreen { copy_of: Some(tree) },
        20 => Edit::Align { target: siblings, edge: Edge::ALL[number % 6] },
        21 => Edit::Distribute { target: siblings, is_vertical: number % 2 == 0 },
        22 if number % 2 == 0 => Edit::Stack(both),
        22 => Edit::Group(both),
        23 => Edit::Ungroup(both),
        24 => {
            Clipping::read(&Clipping::of(document, &both.elements).spelled()).paste(document, slot(other, 0))
        }
        25 => Edit::MakeComponent(alone),
        26 => Edit::Detach(both),
        27 => Edit::ResetOverrides { target: both, property: None },
        28 => Edit::Expose { tree, element: one.into(), property: "text".into() },
        29 => both.set("opacity", number as f32 / 1000.0),
        30 => both.set("fill", format!("${}", pick(NameKind::Token))),
        31 => rename(NameKind::Token, pick(NameKind::Token), &name),
        32 => Edit::AddToken { name, value: "#123456".into() },
        33 => rename(NameKind::Style, pick(NameKind::Style), &name),
        34 => {
            let state = StyleState {
                style: pick(NameKind::Style).into(),
                state: ["Normal", "Hovered", "Rare"][number % 3].into(),
            };
            state.changed(project, |state| state.tint = Some(Color([1, 2, 3, 255])))
        }
        35 => Edit::ExtractStrings,
        36 => rename(NameKind::String, pick(NameKind::String), &name),
        37 => rename(NameKind::Image, pick(NameKind::Image), &format!("images/{name}.png")),
        38 => both.bind("visible", Some(name.clone())).and(Edit::AddField { path: name, value: true.into() }),
        39 => {
            let (name, data) =
                data_sets::new_set(project, [data_sets::Case::Empty, data_sets::Case::Typical][number % 2]);
            Edit::AddDataSet { name, data }
        }
        40 => rename(NameKind::Component, pick(NameKind::Component), &name),
        41..=42 => {
            let templates: Vec<_> = kinds::all().flat_map(|(_, info)| info.templates).collect();
            let element = serde_json::from_str(templates[number % templates.len()].json).unwrap();
            Edit::Add { tree, slot: slot(one, 0), elements: vec![element] }
        }
        43 => Edit::SetString { key: name, locale: "ar".into(), text: "سطر, \"و\"\nآخر".into() },
        44 => Edit::setting(&["fonts", pick(NameKind::FontGroup), "kerning", "AV"], number as f32 / 4000.0),
        45 => Edit::DefineTextStyle { target: both, name },
        46 => {
            let kind =
                [NameKind::Token, NameKind::Style, NameKind::TextStyle, NameKind::Image, NameKind::String]
                    [number % 5];
            delete(kind, pick(kind))
        }
        47 => Edit::Scale { target: both, factor: 0.5 + number as f32 / 1000.0, origin: [10.0, 20.0] },
        48..=49 => Edit::AddVariant { tree, variant: "size".into(), value: format!("name_{}", number % 3) },
        50 => Edit::RenameVariant {
            tree,
            variant: "size".into(),
            value: Some(format!("name_{}", second % 3)),
            new: (number % 2 == 0).then_some(name),
        },
        51 => Edit::ResetChanges { target: both, property: None },
        52 => Edit::SetScript { path: format!("scripts/{name}.lua"), code: format!("print({number})\n") },
        53 => Edit::ChangeTextStyle { name: pick(NameKind::TextStyle).into(), values: [("font.size".to_owned(), json!(10 + number % 30))].into_iter().collect() },
        54 => {
            let mut path = Path::of(&serde_json::from_value(json!({ "id": "", "kind": "ellipse" })).unwrap(), [40.0, 30.0]).unwrap();
            path.split(number % 4, 0.3);
            path.toggle_smooth(second % 5);
            alone.set_many(path.properties(path.bounds()))
        }
        55 => both.set("fill", json!({ "from": "#ff0000", "to": "#0000ff", "shape": "radial", "start": [0.2, 0.3], "end": [1, 1] })),
        56 => {
            let mut text = RichText::read("one [two] three", false);
            text.add_tag(&(number % 8..9), ["shake", "color=#ff0000"][number % 2]);
            alone.set_many([("text", text.markup().into()), ("rich", true.into())])
        }
        57 => geometry::dragged_to(document, [(one.to_owned(), geometry::moved(document.rect(one), [7.0, 3.0]))]),
        58..=59 if let Some(edit) = random_change_of_keys(document, other, number) => edit,
        60 if let Some((playhead, _)) = document.playhead() => {
            let trigger = [None, Some(quoin_formats::Trigger::Click)][number % 2];
            Edit::PlayOn { tree, element: playhead.owner.clone(), name: playhead.animation.clone(), trigger }
        }
        61 => data::new_field(document, one, &format!("item.{name}"), "#ff8800".into()),
        _ => {
            let instance = json!({ "id": "instance", "instance": { "of": pick(NameKind::Component) } });
            Edit::Add { tree, slot: slot(one, 0), elements: vec![instance] }
        }
    }
}

fn through_json(edit: &Edit) -> Edit {
    Edit::from_json(&serde_json::from_str(&serde_json::to_string(edit).unwrap()).unwrap()).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4, max_shrink_iters: 0, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn random_edits_save_reopen_undo_and_redo(picks in prop::collection::vec(prop::array::uniform4(0..1000_usize), 300)) {
        let mut document = showcase();
        let original = document.project().files();
        for pick in picks {
            if pick[3] % 25 == 0 {
                let trees: Vec<_> = TreeName::all(document.project()).map(|(tree, _)| tree).collect();
                document.show_tree(trees[pick[1] % trees.len()].clone());
            }
            look_elsewhere(&mut document, pick);
            let steps = document.history().position();
            let edit = random_edit(&document, pick);
            prop_assert_eq!(&through_json(&edit), &edit);
            // Some are refused, such as a move into itself.
            _ = document.apply(edit, None);
            prop_assert!(document.history().position() <= steps + 1);
        }
        document.show_variation(Variation::default());
        document.show_playhead(None);
        prop_assert!(document.history().labels().collect::<HashSet<_>>().len() > 18);
        prop_assert!(document.history().position() > 150);
        let edited = document.project().files();
        let reopened = Project::open(&Source::memory(edited.clone())).unwrap().whole().unwrap();
        prop_assert_eq!(&reopened.files(), &edited);

        // The engine followed every edit; one that starts from the result must agree with it.
        let mut fresh = Document::new(reopened, None);
        fresh.show_tree(document.scope().tree);
        for row in document.outline().rows() {
            // The pattern of a list with no items has no place.
            let [followed, started] = [&document, &fresh].map(|own| own.placed(&row.id).map(|_| rect(own, &row.id)));
            prop_assert_eq!(followed, started, "{}", row.id);
        }

        document.travel(0);
        prop_assert_eq!(document.project().files(), original);
        document.travel(usize::MAX);
        prop_assert_eq!(document.project().files(), edited);
    }
}
