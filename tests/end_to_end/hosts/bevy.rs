//! The Bevy sample in a real window. `bevy_app.rs` has the tests that need none.

use serde_json::json;

use super::*;

const TITLE: &str = "Quoin in Bevy";

#[test]
#[ignore = "run it with tests/hosts"]
fn the_showcase_is_clicked_through_and_follows_a_new_export() {
    let stage = Stage::new();
    stage.folder.write("assets/ui.quoin", stage.folder.read("showcase.quoin"));
    let mut sample =
        stage.command(std::env::var_os("QUOIN_BEVY_SAMPLE").expect("tests/hosts sets QUOIN_BEVY_SAMPLE"));
    let _game = stage.start(sample.env("BEVY_ASSET_ROOT", stage.folder.path("")), TITLE);
    stage.assert_signs_in(TITLE);

    stage.copy("samples/showcase", "project");
    let mut login = read_json(&stage.folder.path("project/screens/login.json"));
    let button = json!({ "id": "fresh", "kind": "button", "layout": { "width": 80, "height": 40 } });
    login["children"].as_array_mut().unwrap().push(button);
    stage.folder.write("project/screens/login.json", login.to_string());
    for bundle in ["showcase.quoin", "assets/ui.quoin"] {
        stage.folder.quoin(&format!("export project --out {bundle}"), &[]).succeeds();
    }
    stage.click(TITLE, "login", "fresh");
    assert!(!stage.log().contains("quoin_bevy"), "{}", stage.log());
}
