//! Recording, and changes to many keys at once.

use quoin_formats::Animation;

use super::*;
use crate::{
    Playhead, geometry,
    keys::{self, KeyClipping, KeyId, Keys},
    presets::PRESETS,
};

fn two_tracks() -> (Animation, Keys) {
    let track = |element| json!({ "element": element, "property": "opacity", "keys": [{ "at": 0.2, "value": 0 }, { "at": 0.6, "value": 1 }] });
    let animation: Animation = serde_json::from_value(json!({ "tracks": [track("a"), track("b")] })).unwrap();
    let all = keys::all(&animation).map(|(track, key)| KeyId::of(track, key)).collect();
    (animation, all)
}

fn times(animation: &Animation) -> Vec<f32> {
    keys::all(animation).map(|(_, key)| key.at).collect()
}

#[test]
fn keys_move_stretch_and_stagger_together() {
    let (mut animation, all) = two_tracks();
    let all = keys::shift(&mut animation, &all, -5.0);
    assert_eq!(times(&animation), [0.0, 0.4, 0.0, 0.4]);
    let all = keys::stretch(&mut animation, &all, [0.5, 1.5]);
    assert_eq!(times(&animation), [0.5, 1.5, 0.5, 1.5]);
    let all = keys::stagger(&mut animation, &all, 0.1);
    assert_eq!(times(&animation), [0.5, 1.5, 0.6, 1.6]);
    assert_eq!(keys::stretch(&mut animation, &all, [1.0, 1.0]).len(), 4, "no key is squeezed out");
}

#[test]
fn keys_are_pasted_onto_another_element_from_a_time_on() {
    let (mut animation, all) = two_tracks();
    let first: Keys = all.into_iter().take(2).collect();
    let clipping = KeyClipping::read(&KeyClipping::of(&animation, "root", &first).spelled()).unwrap();
    clipping.paste(&mut animation, "root", &ids(&["c"]), 1.0);
    assert_eq!(animation.tracks[2].element.as_deref(), Some("c"));
    assert_eq!(times(&animation)[4..], [1.0, 1.4]);
}

const ROW: &str = r#"{ "id": "root", "layout": { "flow": "row" }, "animations": { "go": { "tracks": [] } }, "children": [
    { "id": "a", "image": "images/0.png", "layout": { "width": 50, "height": 50 } }, { "id": "b", "layout": { "width": 50, "height": 50 } }] }"#;

#[test]
fn recording_keys_images_and_drags_and_leaves_the_design_alone() {
    let mut document = document_of(ROW);
    let before = document.project().screens["main"].children.clone();
    document.show_playhead(Some(Playhead {
        owner: "root".into(),
        animation: "go".into(),
        seconds: 0.5,
        records: true,
    }));
    set(&mut document, "a", "image", "images/1.png").unwrap();
    let larger = Rect { origin: [10.0, 0.0], size: [100.0, 100.0] };
    document.apply(geometry::dragged_to(&document, [("a".to_owned(), larger)]), None).unwrap();

    let root = &document.project().screens["main"];
    let last = |track: &quoin_formats::Track| (track.property.clone(), track.keys[1].value.clone().unwrap());
    let expected = [
        ("image", json!("images/1.png")),
        ("transform.translate", json!([35, 25])),
        ("transform.scale", json!([2, 2])),
    ];
    let tracks: Vec<_> = root.animations["go"].tracks.iter().map(last).collect();
    assert!(
        tracks.len() == 3
            && expected.iter().all(|(path, value)| tracks.contains(&((*path).into(), value.clone()))),
        "{tracks:?}"
    );
    assert_eq!(root.children, before);
    assert_eq!(rect(&document, "b"), [50.0, 0.0, 50.0, 50.0]);
}

#[test]
fn every_preset_is_one_step_that_makes_keys() {
    for preset in PRESETS {
        let mut document = document_of(ROW);
        document.select(ids(&["b"]));
        let (edit, playhead, keys) = preset.apply(&document).unwrap();
        document.apply(edit, None).unwrap();
        let animation = &document.outline().element("b").unwrap().animations[&playhead.animation];
        assert!(keys.len() >= 2 && keys::all(animation).count() == keys.len(), "{}", preset.title);
        assert_eq!(document.history().labels().collect::<Vec<_>>(), [preset.title]);
    }
}
