//! Choosing what ships: start values or sample values, and drafts.

use quoin_edit::{Edit, NameKind, TreeName};
use serde_json::json;

use super::*;
use crate::{command::Command, preferences::Sidebar};

fn with_start_values(values: serde_json::Value) -> Desk {
    let mut desk = Desk::blank();
    desk.act(Edit::AddDataSet { name: Project::DEFAULT_DATA.into(), data: values });
    desk
}

fn start_and_sample(desk: &Desk) -> [serde_json::Value; 2] {
    [Project::DEFAULT_DATA, Project::SAMPLE_DATA].map(|set| desk.project().sample_data(set).unwrap())
}

#[test]
fn typing_makes_a_sample_value_and_one_click_moves_it() {
    let mut desk = with_start_values(json!({ "player": { "name": "", "level": 1 } }));
    desk.act(Command::Side(Sidebar::Data));
    desk.fill_in("player.name", "Petrel");
    let start = json!({ "player": { "name": "", "level": 1 } });
    assert_eq!(start_and_sample(&desk), [start, json!({ "player": { "name": "Petrel" } })]);

    desk.click(
        r#"player.name is a sample value over a start value. Make it the start value, in place of """#,
    );
    desk.click("player.level is a start value. Make it a sample value");
    assert_eq!(
        start_and_sample(&desk),
        [json!({ "player": { "name": "Petrel" } }), json!({ "player": { "level": 1 } })]
    );
    assert_eq!(desk.document().engine.data("player.level"), Some(&json!(1)));
    desk.click("start values");
    assert_eq!(desk.document().engine.data("player.level"), None);
}

#[test]
fn the_problems_offer_to_move_plain_samples() {
    let mut desk = with_start_values(json!({ "volume": 3, "rows": { "$repeat": 2, "of": ["a"] } }));
    desk.press(NONE, Key::F9);
    desk.wait_until("it is checked", |desk| desk.says("holds a $repeat"));
    desk.click("Move to the sample data");
    assert_eq!(start_and_sample(&desk), [json!({ "volume": 3 }), json!({ "rows": ["a", "a"] })]);
}

#[test]
fn a_draft_stays_one_when_it_is_renamed_or_copied() {
    let mut desk = Desk::blank();
    desk.right_click("main");
    desk.click("Mark as a draft");
    desk.act(Edit::Rename { kind: NameKind::Screen, old: "main".into(), new: "boss".into() });
    desk.act(Edit::AddScreen { copy_of: Some(TreeName::Screen("boss".into())) });
    assert!(desk.project().manifest.drafts.iter().eq(desk.project().screens.keys()));
    desk.act(Edit::DeleteNamed { kind: NameKind::Screen, name: "boss".into() });
    assert_eq!(desk.project().manifest.drafts, [desk.document().screen().unwrap()]);
}
