use super::*;

fn with_game(stage: &Stage) {
    stage.copy("samples/love", "game");
    stage.copy("engine/hosts/love/quoin", "game/quoin");
    stage.copy(built().join("libquoin_capi.so"), "game/quoin/libquoin_capi.so");
}

#[test]
#[ignore = "run it with tests/hosts"]
fn love_draws_the_samples_and_takes_input() {
    let stage = Stage::new();
    with_game(&stage);
    let game = |project: &str| {
        stage.copy(stage.folder.path(&format!("{project}.quoin")), "game/ui.quoin");
        // LÖVE shows an error in its window, and waits.
        let mut command = stage.command("timeout");
        command.args(["--foreground", "80", "love", "game"]);
        command
    };
    stage.assert_draws_simple_triangles("frame.png", |(project, screen, locale)| {
        let mut command = game(project);
        command.args([screen, locale, "frame.png"]);
        command
    });
    stage.copy(stage.folder.path("showcase.quoin"), "game/ui.quoin");
    let _sample = stage.start(stage.command("love").arg("game"), "Quoin in L.+VE");
    stage.assert_signs_in("Quoin in L.+VE");
}

#[test]
#[ignore = "run it with tests/hosts"]
fn lua_values_make_the_round_trip_and_a_failure_is_an_error() {
    let stage = Stage::new();
    with_game(&stage);
    stage.copy(stage.folder.path("showcase.quoin"), "game/ui.quoin");
    stage.copy("tests/end_to_end/hosts/love.lua", "game/main.lua");
    assert_eq!(String::from_utf8(output(stage.command("love").arg("game"))).unwrap(), "passed\n");
}
