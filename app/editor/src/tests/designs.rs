//! Designs and translations: dropped, pasted, reviewed and undone.

use quoin_edit::Edit;
use quoin_formats::internal::NameKind;
use quoin_test_support::{BLUE, Folder, RED, fig};
use serde_json::json;

use super::*;
use crate::action::Request;

fn panel(x: f32, fill: [u8; 4]) -> serde_json::Value {
    fig::rectangle(2, [x, 10.0, 100.0, 50.0], fill, json!({}))
}

fn design(children: &[serde_json::Value]) -> Vec<u8> {
    fig::file(&[fig::layer(1, "FRAME", "Shop", [0.0, 0.0, 400.0, 300.0], json!({ "children": children }))])
}

impl Desk {
    /// Drops a file on the window, and waits for the dialog to say something.
    fn drop_file(&mut self, folder: &Folder, name: &str, contents: impl AsRef<[u8]>, awaited: &str) {
        folder.write(name, contents);
        self.act(Request::Dropped { paths: vec![folder.path(name)], group: "body".into() });
        self.wait_until(awaited, |desk| desk.says(awaited));
    }

    fn confirm(&mut self, button: &str) {
        let steps = self.steps().len();
        self.click(button);
        self.wait_until("it is carried out", |desk| desk.steps().len() == steps + 1);
    }
}

#[test]
fn a_changed_design_is_listed_first_with_its_conflicts_and_is_one_undo_step() {
    let (mut desk, folder) = (Desk::blank(), Folder::new());
    desk.drop_file(&folder, "shop.fig", design(&[panel(10.0, RED)]), "Import 1 screen");
    desk.confirm("Add to this project");
    assert_eq!(desk.document().screen(), Some("shop"));
    desk.select(&["1_2"]);
    desk.press(Modifiers::NONE, Key::ArrowRight);
    let before = desk.project().clone();

    let changed = design(&[panel(30.0, BLUE)]);
    desk.drop_file(&folder, "shop.fig", &changed, "Bring shop.fig up to date");
    assert!(desk.says("1 change") && desk.says("#0000ff") && desk.says("1 conflict"));
    desk.click("Cancel");
    assert!(*desk.project() == before);

    for (choice, x) in [("All mine", 11.0), ("All the design's", 30.0)] {
        desk.drop_file(&folder, "shop.fig", &changed, "Bring shop.fig up to date");
        desk.click(choice);
        desk.confirm("Update");
        assert_eq!(desk.element("1_2").layout.x, x);
        desk.press(Modifiers::COMMAND, Key::Z);
        assert!(*desk.project() == before);
    }
}

#[test]
fn a_damaged_design_says_why_and_changes_nothing() {
    let (mut desk, folder) = (Desk::blank(), Folder::new());
    desk.drop_file(&folder, "shop.psd", "8BPS", "Nothing was imported");
    assert!(desk.says("shop.psd") && desk.says("cut short") && desk.steps().is_empty());
}

#[test]
fn layers_from_figma_are_pasted_with_their_components() {
    let mut desk = Desk::blank();
    let gem =
        fig::layer(5, "SYMBOL", "Gem", [0.0, 0.0, 20.0, 20.0], json!({ "fillPaints": fig::solid(RED) }));
    let html = fig::clipboard(&[gem, fig::instance(6, 5, [40.0, 0.0, 20.0, 20.0], json!([]))]);
    for pastes in 1..=2 {
        desk.0.state_mut().as_mut().unwrap().offer_html(html.clone());
        desk.wait_until("it is pasted", |desk| desk.steps().len() == pastes);
    }
    assert_eq!(desk.steps(), ["Paste from Figma"; 2]);
    assert_eq!(Vec::from_iter(desk.project().components.keys()), ["gem"]);
    assert_eq!(desk.rect("1_6")[0] - desk.rect("1_5")[0], 40.0);
}

#[test]
fn a_dropped_translation_goes_stale_when_its_source_is_edited() {
    let (mut desk, folder) = (Desk::blank(), Folder::new());
    let source = |text: &str| Edit::SetString { key: "play".into(), locale: "en".into(), text: text.into() };
    desk.act(source("Play"));
    desk.drop_file(
        &folder,
        "fr.po",
        "msgctxt \"play\"\nmsgid \"Play\"\nmsgstr \"Jouer\"\n",
        "play in fr becomes",
    );
    desk.confirm("Import");
    let stale_source = |desk: &Desk| {
        let translations = quoin_formats::internal::Translations::read(desk.project(), "fr").unwrap();
        translations.stale_source(desk.project(), "play").map(str::to_owned)
    };
    assert_eq!((desk.project().strings.get("play", "fr"), stale_source(&desk)), (Some("Jouer"), None));
    desk.act(source("Play now"));
    assert_eq!(stale_source(&desk).as_deref(), Some("Play"));
    desk.act(Edit::ConfirmTranslation { key: "play".into(), locale: "fr".into() });
    assert_eq!(stale_source(&desk), None);
}

#[test]
fn an_instance_inside_an_instance_is_swapped_there_alone_and_follows_a_rename() {
    let (mut desk, folder) = (Desk::blank(), Folder::new());
    let part = |id, name, width, more| fig::layer(id, "SYMBOL", name, [0.0, 0.0, width, 20.0], more);
    let instance = |id, of, width| fig::instance(id, of, [0.0, 0.0, width, 20.0], json!([]));
    let layers = [
        part(2, "Dot", 20.0, json!({ "fillPaints": fig::solid(RED) })),
        part(3, "Drop", 20.0, json!({ "fillPaints": fig::solid(BLUE) })),
        part(4, "Chip", 80.0, json!({ "children": [instance(5, 2, 20.0)] })),
        instance(6, 4, 80.0),
        instance(7, 4, 80.0),
    ];
    let [components @ .., first, second] = layers;
    let frame =
        fig::layer(1, "FRAME", "Shop", [0.0, 0.0, 400.0, 300.0], json!({ "children": [first, second] }));
    desk.drop_file(&folder, "shop.fig", fig::file(&[&components[..], &[frame]].concat()), "Import 1 screen");
    desk.confirm("Add to this project");
    let fills = |desk: &Desk| ["1_6/1_5", "1_7/1_5"].map(|id| json!(desk.element(id).fill));

    desk.act(Edit::SwapComponent { target: desk.document().target(&["1_6/1_5".into()]), of: "drop".into() });
    assert_eq!(fills(&desk), ["#0000ff", "#ff0000"]);
    desk.act(Edit::Rename { kind: NameKind::Component, old: "drop".into(), new: "tear".into() });
    assert!(desk.project().components.contains_key("tear"));
    assert_eq!(fills(&desk), ["#0000ff", "#ff0000"]);
}
