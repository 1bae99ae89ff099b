use super::*;

/// Builds the sample, or a program in its place, and returns the command that runs that.
fn build(stage: &Stage, change: impl FnOnce()) -> impl Fn() -> Command {
    fs::create_dir_all(stage.folder.path("engine/hosts"))
        .and(fs::create_dir(stage.folder.path("samples")))
        .unwrap();
    ["engine/hosts/dotnet", "samples/dotnet"].into_iter().for_each(|folder| stage.copy(folder, folder));
    change();
    output(stage.command("dotnet").args([
        "build",
        "samples/dotnet",
        "--output",
        "out",
        "--disable-build-servers",
    ]));
    stage.copy(built().join("libquoin_capi.so"), "out/libquoin_capi.so");
    || {
        let mut command = stage.command("dotnet");
        command.arg("out/Sample.dll");
        command
    }
}

#[test]
#[ignore = "run it with tests/hosts"]
fn csharp_draws_the_samples_through_sdl_and_takes_input() {
    let stage = Stage::new();
    let sample = build(&stage, || {});
    stage.assert_draws_simple_triangles("frame.ppm", |(project, screen, locale)| {
        let mut command = sample();
        command.args([&format!("{project}.quoin"), screen, locale, "frame.ppm"]);
        command
    });
    let _sample = stage.start(sample().args(["showcase.quoin", "main_menu"]), "Quoin in C#");
    stage.assert_signs_in("Quoin in C#");
}

#[test]
#[ignore = "run it with tests/hosts"]
fn exported_constants_compile_and_values_make_the_round_trip() {
    let stage = Stage::new();
    let program = build(&stage, || {
        stage.copy("tests/end_to_end/hosts/dotnet.cs", "samples/dotnet/Program.cs");
        stage.copy("samples/showcase", "project");
        let screen = serde_json::json!({ "id": "root", "name": "*/ \"\\ \n開😀" });
        stage.folder.write("project/screens/odd.json", screen.to_string());
        stage.folder.quoin("export project --out ui.quoin --csharp samples/dotnet/Ui.cs", &[]).succeeds();
    });
    assert_eq!(String::from_utf8(output(&mut program())).unwrap(), "passed\n");
}
