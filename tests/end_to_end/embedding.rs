//! Bundles in other programs: constants, and a watched export.

use std::{fs, process::Command};

use serde_json::json;

use crate::{
    desktop::{Desktop, Running, wait_until},
    support::*,
};

#[test]
#[ignore = "needs a C compiler"]
fn any_name_yields_constants_that_compile_and_hold_it() {
    let names = ["play", "Play", "play-", "type", "3d", "*/ \"\\ ??/\n", "開始", "\u{202e}", "_", "a1", "é1"];
    let children: Vec<_> = names
        .iter()
        .zip(0..)
        .map(|(name, number)| json!({ "id": format!("e{number}"), "name": name }))
        .collect();
    let folder = Folder::new();
    folder.quoin("new demo", &[]).succeeds();
    folder.write(
        "demo/screens/main.json",
        json!({ "id": "root", "on": { "show": [{ "call": "self" }] }, "children": children }).to_string(),
    );
    folder.write("demo/data/default.json", json!({ "ship": { "hull": 1 } }).to_string());
    folder.quoin("export demo --out ui.quoin --rust ui.rs --header ui.h", &[]).succeeds();

    let header = String::from_utf8(folder.read("ui.h")).unwrap();
    let constants: Vec<_> = header
        .lines()
        .filter_map(|line| line.strip_prefix("#define UI_ELEMENT_")?.split(' ').next())
        .collect();
    let each =
        |format: &str| constants.iter().map(|constant| format.replace('@', constant)).collect::<String>();
    let c = format!(
        "#include <stdio.h>\n#include \"ui.h\"\nint main(void) {{ {} puts(UI_SCREEN_MAIN UI_EVENT_SELF UI_DATA_SHIP_HULL); }}",
        each("printf(\"%s|\", UI_ELEMENT_@);")
    );
    let rust = format!(
        "include!(\"ui.rs\"); fn main() {{ {} println!(\"{{}}{{}}{{}}\", screen::MAIN, event::SELF, data::SHIP_HULL); }}",
        each("print!(\"{}|\", element::@);")
    );
    folder.write("main.c", c);
    folder.write("main.rs", rust);
    output(folder.command("cc").args(["-std=c11", "-Wall", "-Werror", "main.c", "-o", "from_c"]));
    output(
        Command::new("rustc")
            .args(["--edition=2024", "-Dwarnings"])
            .arg(folder.path("main.rs"))
            .arg("-o")
            .arg(folder.path("from_rust")),
    );
    let [c, rust] = ["from_c", "from_rust"]
        .map(|program| String::from_utf8(output(&mut Command::new(folder.path(program)))).unwrap());
    let printed: std::collections::BTreeSet<_> = c.split('|').collect();
    assert_eq!((&c, printed), (&rust, names.into_iter().chain(["root", "mainselfship.hull\n"]).collect()));
}

#[test]
#[ignore = "needs Xvfb, xdotool, a graphics adapter, and the sample game built"]
fn a_watched_export_reaches_the_running_game_and_a_bad_one_does_not() {
    let (folder, desktop) = (Folder::new(), Desktop::new());
    folder.quoin("new demo", &[]).succeeds();
    let start = |program: &str, line: &str, log: &str| {
        let (mut command, log) =
            (folder.command(built().join(program)), fs::File::create(folder.path(log)).unwrap());
        command.args(line.split(' ')).stderr(log.try_clone().unwrap()).stdout(log);
        command
    };
    let has = |log: &str, words: &str| String::from_utf8_lossy(&folder.read(log)).matches(words).count();
    let _export =
        Running(start("quoin", "export demo --out demo/ui.quoin --watch", "export.log").spawn().unwrap());
    wait_until("the first export is written", || has("export.log", "Wrote") == 1);
    let _game = desktop.start(&mut start("quoin-sample-game", "demo/ui.quoin", "game.log"), "demo");

    let screen = String::from_utf8(folder.read("demo/screens/main.json")).unwrap();
    folder.write("demo/screens/main.json", "{");
    wait_until("the mistake is told", || has("export.log", "main.json") > 0);
    folder.write("demo/ui.quoin", "no zip");
    wait_until("the game refuses it", || has("game.log", "kept the old") > 0);
    folder.write(
        "demo/screens/main.json",
        screen.replace("\"id\": \"play\",", "\"id\": \"play\", \"name\": \"sail\","),
    );
    wait_until("the game has the new name", || {
        desktop.act("key Return");
        has("game.log", "clicked sail") > 0
    });
    assert_eq!(has("export.log", "Wrote"), 2);
}
