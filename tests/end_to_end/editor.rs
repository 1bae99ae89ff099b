//! The real window, used with mouse and keys.

use std::{fs, path::Path};

use quoin_formats::{Edge, Text};
use serde_json::json;

use crate::{
    desktop::{Desktop, Running, wait_until},
    support::*,
};

/// The middle of the viewport, where the blank project's title lies.
const TITLE: &str = "634 428";

fn open_blank(folder: &Folder, desktop: &Desktop) -> Running {
    folder.quoin("new demo", &[]).succeeds();
    desktop.start(folder.command(env!("CARGO_BIN_EXE_quoin")).arg("demo"), "demo - Quoin")
}

fn save(desktop: &Desktop) {
    desktop.wait_for_title("*demo - Quoin");
    desktop.act("key ctrl+s");
    desktop.wait_for_title("demo - Quoin");
}

#[test]
#[ignore = "needs Xvfb, xdotool, a graphics adapter, the system font Lato, and the sample game built"]
fn a_screen_goes_from_the_editor_into_a_game() {
    let (folder, desktop) = (Folder::new(), Desktop::new());
    let editor = open_blank(&folder, &desktop);
    desktop.act("key ctrl+i");
    desktop.enter(LATO);
    save(&desktop);
    desktop.act(&format!("mousemove {TITLE} click 1 key ctrl+t"));
    desktop.enter("heavy");
    desktop.act(&format!(
        "mousemove {TITLE} keydown ctrl mousedown 1 mousemove_relative -- -40 -30 mousemove_relative -- -40 -30 mouseup 1 keyup ctrl"
    ));
    save(&desktop);
    desktop.act("key ctrl+e key Return");
    wait_until("the bundle is written", || folder.path("demo.quoin").exists());
    drop(editor);

    let project = open(&folder.path("demo"));
    let title = project.screens["main"].find("title").unwrap();
    assert_eq!(title.font.style.as_deref(), Some("Heavy"));
    let [x, y] = [Edge::CenterX, Edge::CenterY].map(|edge| title.layout.anchor(edge).unwrap().offset);
    assert!(x < -80.0 && (x / y - 4.0 / 3.0).abs() < 0.05, "moved by {x}, {y}");
    let bundle = quoin_formats::Bundle::from_bytes(&folder.read("demo.quoin")).unwrap();
    assert!(
        quoin_formats::internal::atlas_of(&bundle)
            .faces
            .iter()
            .any(|face| face.file == "fonts/Lato-Heavy.ttf")
    );

    folder.quoin("render demo --screen main --out project.png", &[]).succeeds();
    folder.quoin("render demo.quoin --screen main --out bundle.png --dump bundle.json", &[]).succeeds();
    assert!(
        read_png(&folder.path("project.png")).difference(&read_png(&folder.path("bundle.png"))).is_same()
    );
    let dump = read_json(&folder.path("bundle.json"));
    assert_eq!([&dump["stats"]["draw_calls"], &dump["stats"]["glyphs_rasterised"]], [&json!(1), &json!(0)]);

    let mut game = folder.command(Path::new(env!("CARGO_BIN_EXE_quoin")).with_file_name("quoin-sample-game"));
    let _game = desktop
        .start(game.arg("demo.quoin").stdout(fs::File::create(folder.path("game.log")).unwrap()), "demo");
    let [x, y] = [0, 1].map(|axis| dump["elements"][2]["rect"][axis].as_f64().unwrap() as i32 + 20);
    // The window shows before the game's first frame has laid the button out.
    wait_until("the game reports the click", || {
        desktop.act(&format!("mousemove {x} {y} click 1"));
        String::from_utf8(folder.read("game.log")).unwrap().contains("clicked play")
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics adapter"]
fn drawing_typing_renaming_and_undo_reach_the_file() {
    let (folder, desktop) = (Folder::new(), Desktop::new());
    let _editor = open_blank(&folder, &desktop);
    desktop.act("key t mousemove 360 290 click 1");
    desktop.enter("Ready?");
    desktop.act("key F2");
    desktop.enter("prompt");
    desktop.act("key ctrl+d key ctrl+d key ctrl+z key shift+Right");
    // A drag that Escape cancels leaves nothing behind, not even a step to undo.
    desktop.act(&format!(
        "mousemove {TITLE} mousedown 1 mousemove_relative 50 50 key Escape mouseup 1 key Delete key ctrl+z"
    ));
    save(&desktop);

    let root = &open(&folder.path("demo")).screens["main"];
    let [title, _, first, copy] = &root.children[..] else { panic!("{:#?}", root.children) };
    assert_eq!(title.layout.anchor(Edge::CenterX).unwrap().offset, 0.0);
    assert_eq!((first.name(), &first.text), ("prompt", &Some(Text::Literal("Ready?".into()))));
    assert_eq!((copy.id.as_str(), copy.layout.x), ("text_2", first.layout.x + 10.0));
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics adapter"]
fn a_quick_drag_in_the_tree_reparents() {
    let (folder, desktop) = (Folder::new(), Desktop::new());
    let _editor = open_blank(&folder, &desktop);
    desktop.act("mousemove 100 249 mousedown 1 mousemove 100 223 mouseup 1");
    save(&desktop);
    assert_eq!(open(&folder.path("demo")).screens["main"].children[0].children[0].id, "play");
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics adapter"]
fn quitting_asks_before_unsaved_work_is_lost_and_the_next_start_reopens_the_project() {
    let (folder, desktop) = (Folder::new(), Desktop::new());
    let mut editor = open_blank(&folder, &desktop);
    desktop.act(&format!("mousemove {TITLE} click 1 key Delete key ctrl+q key Escape key ctrl+z"));
    desktop.act("key ctrl+shift+z key ctrl+q key Return");
    wait_until("the editor ends", || editor.0.try_wait().unwrap().is_some());
    assert!(editor.0.wait().unwrap().success());
    assert_eq!(open(&folder.path("demo")).screens["main"].find("title"), None);
    desktop.start(&mut folder.command(env!("CARGO_BIN_EXE_quoin")), "demo - Quoin");
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics adapter"]
fn a_look_from_the_specimen_is_kept_as_a_text_style_and_baked_into_a_font() {
    let (folder, desktop) = (Folder::new(), Desktop::new());
    let _editor = open_blank(&folder, &desktop);
    let click = |place: &str| desktop.act(&format!("mousemove {place} click 1"));
    desktop.act("key ctrl+4");
    // Semi Bold, Outline, and a Glow that is undone.
    ["100 243", "1015 421", "1070 421"].into_iter().for_each(click);
    desktop.act("key ctrl+z");
    // Save as text style, and Bake.
    click("1200 58");
    desktop.enter("hero");
    click("644 60");
    save(&desktop);
    let manifest = open(&folder.path("demo")).manifest;
    let font = &manifest.text_styles["hero"].font;
    assert_eq!(font.effects.as_ref().unwrap().glow, None);
    assert_eq!(
        (font.style.as_deref(), font.effects.as_ref().unwrap().outline.as_ref().unwrap().width),
        (Some("Semi Bold"), 3.0)
    );
    // The button waits for the bake, and Enter does nothing until its dialog is open.
    wait_until("the font is written", || {
        click("1220 775");
        desktop.act("key Return");
        folder.path("hero_48.fnt").exists()
    });
    assert_eq!(bmfont_rs::text::from_bytes(&folder.read("hero_48.fnt")).unwrap().info.outline, 3);
    save(&desktop);
    assert_eq!(open(&folder.path("demo")).manifest.fonts["body"].bake.text_style.as_deref(), Some("hero"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics adapter"]
fn the_atlas_workspace_applies_the_best_packing_and_saves_its_pages() {
    let (folder, desktop) = (Folder::new(), Desktop::new());
    let _editor = open_blank(&folder, &desktop);
    desktop.act("key ctrl+5 mousemove 127 94 click 1");
    // The button appears when every packer has been tried.
    wait_until("the page size is applied", || {
        desktop.act("mousemove 940 634 click 1 key ctrl+s");
        read_json(&folder.path("demo/quoin.json"))["page_size"] == 256
    });
    wait_until("the pages are written", || {
        desktop.act("key Escape mousemove 234 58 click 1 key Return sleep 0.5");
        folder.path("demo_pages/page_0_map.png").exists()
    });
    assert!(ink(&read_png(&folder.path("demo_pages/page_0.png"))) > 0.0);
}
