use super::*;

const TITLE: &str = "Quoin in Godot( .DEBUG.)?";
const RENDERERS: [&str; 2] = ["gl_compatibility", "forward_plus"];

/// The sample with the add-on and the showcase in it, as `game`, after Godot has first opened it.
fn with_game() -> Stage {
    let stage = Stage::new();
    stage.copy("samples/godot", "game");
    stage.copy("tests/end_to_end/hosts/godot", "game/tests");
    stage.copy(stage.folder.path("showcase.quoin"), "game/ui.quoin");
    stage.copy(stage.folder.path("shipyard.quoin"), "game/shipyard.quoin");
    output(Command::new(repository().join("engine/hosts/godot/install")).arg(stage.folder.path("game")));
    run(godot(&stage).args(["--headless", "--import"]));
    stage
}

fn godot(stage: &Stage) -> Command {
    let mut command = stage.command(std::env::var_os("GODOT").expect("tests/hosts sets GODOT"));
    command.env("XDG_CACHE_HOME", stage.folder.path("cache")).args([
        "--audio-driver",
        "Dummy",
        "--path",
        "game",
    ]);
    command
}

/// Godot goes on after most errors, so its output has to be free of them.
#[track_caller]
fn run(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let printed =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).concat();
    let is_unexpected = |line: &str| line.contains("ERROR") && !line.contains("Expected:");
    assert!(output.status.success() && !printed.lines().any(is_unexpected), "{command:?}: {printed}");
    printed
}

#[test]
#[ignore = "run it with tests/hosts"]
fn both_renderers_draw_what_wgpu_draws() {
    let stage = with_game();
    let expected = VIEWS.map(|view| opaque(capture(&mut stage.played(view))));
    let views = VIEWS
        .map(|(project, screen, locale)| format!("{}:{screen}:{locale}", project.replace("showcase", "ui")));
    for renderer in RENDERERS {
        let printed = run(godot(&stage)
            .args(["--rendering-method", renderer, "--script", "tests/pictures.gd", "--"])
            .args(&views));
        assert!(printed.contains(&format!("drawn with {renderer}")), "{printed}");
        for (view, expected) in VIEWS.iter().zip(&expected) {
            let difference = expected.difference(&stage.picture(&format!("game/{}.png", view.1)));
            assert!(difference.is_same(), "{view:?} with {renderer}: {difference:?}");
        }
    }
}

#[test]
#[ignore = "run it with tests/hosts"]
fn the_control_works_as_one_of_godots_own() {
    let stage = with_game();
    for renderer in RENDERERS {
        let printed =
            run(godot(&stage).args(["--rendering-method", renderer, "--script", "tests/control.gd"]));
        assert!(printed.contains("passed"), "{printed}");
    }
}

#[test]
#[ignore = "run it with tests/hosts"]
fn the_showcase_is_clicked_through_and_follows_a_new_export() {
    let stage = with_game();
    let _game = stage.start(&mut godot(&stage), TITLE);
    stage.click(TITLE, "main_menu", "settings");
    stage.desktop.act("key Escape");
    stage.assert_signs_in(TITLE);

    stage.copy("samples/showcase", "project");
    let hud = String::from_utf8(stage.folder.read("project/screens/hud.json")).unwrap();
    stage.folder.write(
        "project/screens/hud.json",
        hud.replacen("\"id\": \"root\",", "\"id\": \"root\", \"name\": \"new\",", 1),
    );
    stage.folder.quoin("export project --out game/ui.quoin", &[]).succeeds();
    wait_until("the game has the new export", || stage.log().contains("reloaded"));
    assert!(!stage.log().contains("ERROR"), "{}", stage.log());
}

#[test]
#[ignore = "run it with tests/hosts"]
fn an_exported_game_finds_its_bundle() {
    let stage = with_game();
    fs::create_dir_all(stage.folder.path("shipped/addons/quoin")).unwrap();
    run(godot(&stage)
        .args(["--headless", "--export-pack", "Linux"])
        .arg(stage.folder.path("shipped/game.pck")));
    // A whole export copies the library too, and needs Godot's export templates.
    stage.copy(stage.folder.path("game/addons/quoin/bin"), "shipped/addons/quoin/bin");
    fs::remove_dir_all(stage.folder.path("game")).unwrap();
    let mut game = stage.command(std::env::var_os("GODOT").unwrap());
    game.current_dir(stage.folder.path("shipped")).args([
        "--audio-driver",
        "Dummy",
        "--main-pack",
        "game.pck",
    ]);
    let _game = stage.start(&mut game, TITLE);
    stage.click(TITLE, "main_menu", "new_voyage");
}

#[test]
#[ignore = "run it with tests/hosts"]
fn godots_editor_shows_the_bundle_and_follows_a_new_export() {
    let stage = with_game();
    stage.folder.write("project/quoin.json", r#"{ "format": 1 }"#);
    let export = |color: &str| {
        stage
            .folder
            .write("project/screens/main_menu.json", format!(r#"{{ "id": "root", "fill": "{color}" }}"#));
        stage.folder.quoin("export project --out game/ui.quoin", &[]).succeeds();
    };
    export("#ff0000");
    stage.folder.write(
        "game/watching.tscn",
        String::from_utf8(stage.folder.read("game/main.tscn"))
            .unwrap()
            .replace("main.gd", "tests/in_editor.gd"),
    );
    let log = fs::File::create(stage.folder.path("log")).unwrap();
    let _editor = Running(godot(&stage).args(["--editor", "watching.tscn"]).stdout(log).spawn().unwrap());
    wait_until("the editor shows red", || stage.log().contains("shows ff0000"));
    export("#0000ffff");
    wait_until("the editor shows blue", || stage.log().contains("shows 0000ff"));
}
