use accesskit::{Action, ActionData, ActionRequest, NodeId, Role, TreeId};
use quoin_ui::{Ui, formats::Element, json};

use super::{requests::carry_out, tree::Tree};

#[test]
fn a_screen_reader_is_sent_what_changed_and_works_the_controls() {
    let size = json!({ "width": 100, "height": 30 });
    let root = json!({ "id": "root", "layout": { "flow": "column" }, "children": [
        { "id": "caption", "text": "Volume" },
        { "id": "volume", "kind": "slider", "layout": size, "bind": { "value": "volume" }, "widget": { "max": 10, "step": 2 } },
        { "id": "code", "kind": "text_field", "layout": size, "bind": { "value": "code" },
          "widget": { "allowed": "0-9" }, "access": { "label": "Code" } },
        { "id": "music", "kind": "checkbox", "text": "Music", "layout": size, "bind": { "value": "music" } },
    ]});
    let (mut ui, mut tree) = (Ui::default(), Tree::default());
    ui.set_data("", json!({ "volume": 4, "code": "7", "music": false })).unwrap();
    ui.push_tree(serde_json::from_value::<Element>(root).unwrap()).unwrap();
    ui.update([400, 300]);
    // AccessKit's own reader of trees refuses one that is not sound.
    let reader = accesskit_consumer::Tree::new(tree.catch_up(&ui), true);
    let read: Vec<_> = reader
        .state()
        .root()
        .children()
        .map(|node| (node.role(), node.label().or(node.value()).unwrap()))
        .collect();
    let expected = [
        (Role::Label, "Volume"),
        (Role::Slider, "Volume"),
        (Role::TextInput, "Code"),
        (Role::CheckBox, "Music"),
    ];
    assert_eq!(read, expected.map(|(role, label)| (role, label.to_owned())));
    ui.update([400, 300]);
    assert!(!tree.is_behind(&ui) || tree.catch_up(&ui).nodes.is_empty());

    let typed = Some(ActionData::Value("4a2".into()));
    for (name, action, data) in [
        ("volume", Action::Increment, None),
        ("code", Action::SetValue, typed),
        ("music", Action::Click, None),
    ] {
        let target_node = NodeId(ui.find(name).unwrap().to_bits());
        carry_out(&mut ui, ActionRequest { action, target_tree: TreeId::ROOT, target_node, data });
        ui.update([400, 300]);
        assert!(tree.is_behind(&ui));
        assert_eq!(tree.catch_up(&ui).nodes.iter().map(|(id, _)| *id).collect::<Vec<_>>(), [target_node]);
    }
    assert_eq!(ui.data(""), Some(&json!({ "volume": 6, "code": "42", "music": true })));
}
