//! States and variants, edited on the real component.

use super::*;
use crate::{ControlState, Variation};

fn skill() -> Document {
    let mut document = document_with(&[
        (
            "components/skill.json",
            r##"{ "id": "skill", "kind": "button", "layout": { "width": 60, "height": 60 },
            "children": [{ "id": "icon", "fill": "#111111", "layout": { "width": 40, "height": 40 } }] }"##,
        ),
        (
            "screens/main.json",
            r#"{ "id": "root", "children": [{ "id": "first", "instance": { "of": "skill" } }] }"#,
        ),
    ]);
    document.show_tree(TreeName::Component("skill".into()));
    for value in ["Common", "Rare"] {
        let add =
            Edit::AddVariant { tree: document.scope().tree, variant: "rarity".into(), value: value.into() };
        document.apply(add, None).unwrap();
    }
    document
}

fn show(document: &mut Document, state: Option<&str>, rarity: &str) {
    let state = state.map(|name| ControlState { control: "skill".into(), name: name.into() });
    document.show_variation(Variation { state, variants: [("rarity".into(), rarity.into())].into() });
}

fn seen_fill(document: &Document, id: &str) -> Value {
    document.placed(id).unwrap().element.get("fill").unwrap()
}

#[test]
fn a_change_holds_only_in_the_state_and_variant_on_show() {
    let mut document = skill();
    let looks = [
        (Some("Hovered"), "Common", "#222222"),
        (None, "Rare", "#333333"),
        (Some("Hovered"), "Rare", "#444444"),
    ];
    for (state, rarity, fill) in looks {
        show(&mut document, state, rarity);
        set(&mut document, "icon", "fill", fill).unwrap();
    }
    for (state, rarity, fill) in
        looks.into_iter().chain([(None, "Common", "#111111"), (Some("Pushed"), "Rare", "#333333")])
    {
        show(&mut document, state, rarity);
        assert_eq!(seen_fill(&document, "icon"), fill, "{state:?} {rarity}");
    }
    show(&mut document, Some("Hovered"), "Rare");
    document
        .apply(Edit::ResetChanges { target: target(&document, &["icon"]), property: None }, None)
        .unwrap();
    assert_eq!(seen_fill(&document, "icon"), "#222222");
}

#[test]
fn instances_and_changes_follow_a_renamed_value_and_lose_a_deleted_one() {
    let mut document = skill();
    show(&mut document, None, "Rare");
    set(&mut document, "icon", "fill", "#333333").unwrap();
    document.show_tree(TreeName::Screen("main".into()));
    set(&mut document, "first", "variant.rarity", "Rare").unwrap();

    let rename = |value: &str, new: Option<&str>| Edit::RenameVariant {
        tree: TreeName::Component("skill".into()),
        variant: "rarity".into(),
        value: Some(value.into()),
        new: new.map(Into::into),
    };
    document.apply(rename("Rare", Some("Epic")), None).unwrap();
    assert_eq!(seen_fill(&document, "first/icon"), "#333333");
    assert!(file(&document, "screens/main.json").contains("Epic"));
    assert!(document.apply(rename("Epic", Some("Common")), None).is_err());

    document.apply(rename("Epic", None), None).unwrap();
    assert_eq!(seen_fill(&document, "first/icon"), "#111111");
    assert!(
        !(file(&document, "screens/main.json") + &file(&document, "components/skill.json")).contains("Epic")
    );
}
