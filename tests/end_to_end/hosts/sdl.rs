use super::*;

#[test]
#[ignore = "run it with tests/hosts"]
fn sdl_renderer_draws_the_samples_and_takes_input() {
    let stage = Stage::new();
    stage.make("samples/sdl");
    let sample = || stage.command(stage.folder.path("sample"));
    stage.assert_draws_simple_triangles("frame.bmp", |(project, screen, locale)| {
        let mut command = sample();
        command.args([&format!("{project}.quoin"), screen, locale, "frame.bmp"]);
        command
    });
    let _sample = stage.start(sample().args(["showcase.quoin", "main_menu"]), "Quoin in SDL");
    stage.assert_signs_in("Quoin in SDL");
}
