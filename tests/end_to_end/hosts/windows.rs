//! What `app/package` makes for Windows, under Wine. `tests/hosts` sets `WINEPREFIX` and the paths of what it has built.

use quoin_formats::Text;

use super::*;

/// The unpacked archive is in the folder.
fn with_archive() -> Stage {
    let stage = Stage::new();
    let archive = std::env::var_os("QUOIN_WINDOWS_ARCHIVE").expect("tests/hosts sets QUOIN_WINDOWS_ARCHIVE");
    let mut archive = zip::ZipArchive::new(fs::File::open(archive).unwrap()).unwrap();
    archive
        .extract_unwrapped_root_dir(stage.folder.path("Quoin"), zip::read::root_dir_common_filter)
        .unwrap();
    stage
}

fn wine(stage: &Stage, program: impl AsRef<std::ffi::OsStr>) -> Command {
    let mut command = stage.command("wine");
    // Wine 8 loses a DirectX 12 device as soon as it is opened.
    command.env("WGPU_BACKEND", "vulkan").env("LC_ALL", "C.UTF-8").arg(program);
    command
}

#[track_caller]
fn quoin(stage: &Stage, line: &str) -> String {
    String::from_utf8(output(wine(stage, "Quoin/quoin.exe").args(line.split_whitespace()))).unwrap()
}

fn files_of(stage: &Stage, bundle: &str) -> Vec<(String, Vec<u8>)> {
    let mut archive = zip::ZipArchive::new(fs::File::open(stage.folder.path(bundle)).unwrap()).unwrap();
    let indices = 0..archive.len();
    let file = |index| {
        let (mut file, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        std::io::Read::read_to_end(&mut file, &mut bytes).unwrap();
        (String::from_utf8_lossy(file.name_raw()).into_owned(), bytes)
    };
    indices.map(file).collect()
}

#[track_caller]
fn assert_same_bundles(stage: &Stage, ours: &str, linux: &str) {
    let (ours, linux) = (files_of(stage, ours), files_of(stage, linux));
    assert_eq!(
        Vec::from_iter(ours.iter().map(|file| &file.0)),
        Vec::from_iter(linux.iter().map(|file| &file.0))
    );
    let unlike: Vec<_> =
        ours.iter().zip(&linux).filter(|(ours, linux)| ours != linux).map(|(ours, _)| &ours.0).collect();
    assert!(unlike.is_empty(), "these files differ: {unlike:?}");
}

#[track_caller]
fn assert_same_pictures(stage: &Stage, bundle: &str, screen: &str) {
    quoin(stage, &format!("render {bundle} --screen {screen} --out windows.png"));
    stage.folder.quoin(&format!("render {bundle} --screen {screen} --out linux.png"), &[]).succeeds();
    let difference =
        read_png(&stage.folder.path("windows.png")).difference(&read_png(&stage.folder.path("linux.png")));
    assert!(difference.is_same(), "{screen}: {difference:?}");
}

#[test]
#[ignore = "run it with tests/hosts"]
fn the_archive_is_used_as_on_linux() {
    // One test, since Wine's desktop stays on the first display that it is given.
    let stage = with_archive();
    only_the_commands_have_a_console_and_both_programs_have_an_icon(&stage);
    a_project_is_made_edited_and_exported(&stage);
    the_showcase_exports_from_a_long_path(&stage);
    a_name_in_the_wrong_case_is_a_mistake_here_too(&stage);
    the_libraries_load(&stage);
}

fn only_the_commands_have_a_console_and_both_programs_have_an_icon(stage: &Stage) {
    for (program, subsystem) in [("quoin.exe", "(Windows CUI)"), ("Quoin Editor.exe", "(Windows GUI)")] {
        let mut objdump = Command::new("x86_64-w64-mingw32-objdump");
        let headers =
            String::from_utf8(output(objdump.arg("-p").arg(stage.folder.path("Quoin").join(program))))
                .unwrap();
        assert!(headers.contains(subsystem), "{program}");
        let libraries = headers.lines().filter_map(|line| line.trim().strip_prefix("DLL Name: "));
        assert_eq!(
            libraries.filter(|name| name.starts_with("lib")).collect::<Vec<_>>(),
            [""; 0],
            "GCC's are not on Windows"
        );
        // The resources of the types RT_GROUP_ICON and RT_MANIFEST.
        assert!(headers.contains("ID: 0x00000e") && headers.contains("ID: 0x000018"), "{program}");
    }
}

fn a_project_is_made_edited_and_exported(stage: &Stage) {
    let desktop = &stage.desktop;
    assert!(quoin(stage, "new démo").starts_with("Wrote démo"));
    let mut editor = desktop.start(wine(stage, "Quoin/Quoin Editor.exe").arg("démo"), "d.+mo - Quoin");
    desktop.act("mousemove 400 330 sleep 1 key t click 1");
    desktop.enter("Ready?");
    desktop.wait_for_title("*d.+mo - Quoin");
    desktop.act("key ctrl+s");
    wait_until("the text is saved", || {
        desktop.act("key ctrl+s");
        String::from_utf8(stage.folder.read("démo/screens/main.json")).unwrap().contains("Ready?")
    });
    desktop.act("key ctrl+e key Return");
    wait_until("the bundle is written", || stage.folder.path("démo.quoin").exists());
    desktop.act("key ctrl+q");
    wait_until("the editor ends", || editor.0.try_wait().unwrap().is_some());
    assert!(editor.0.wait().unwrap().success());

    let project = open(&stage.folder.path("démo"));
    assert_eq!(project.screens["main"].find("text").unwrap().text, Some(Text::Literal("Ready?".into())));
    let names = fs::read_dir(stage.folder.path("démo")).unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(names.filter(|name| name.to_string_lossy().starts_with(".quoin")).count(), 0);
    stage.folder.quoin("export démo --out linux.quoin", &[]).succeeds();
    assert_same_bundles(stage, "démo.quoin", "linux.quoin");
    assert_same_pictures(stage, "démo.quoin", "main");
}

fn the_showcase_exports_from_a_long_path(stage: &Stage) {
    let folder = ["a_folder_with_a_long_name"; 12].join("\\");
    quoin(stage, &format!("new {folder}\\ui --template showcase"));
    stage.folder.quoin(&format!("export {}/ui --out linux.quoin", folder.replace('\\', "/")), &[]).succeeds();
    quoin(stage, &format!("export {folder}\\ui --out {folder}\\ui.quoin"));
    let bundle = format!("{}/ui.quoin", folder.replace('\\', "/"));
    assert_same_bundles(stage, &bundle, "linux.quoin");
    assert_same_pictures(stage, &bundle, "hud");
}

fn a_name_in_the_wrong_case_is_a_mistake_here_too(stage: &Stage) {
    stage.folder.write("cased/quoin.json", r#"{ "format": 1 }"#);
    stage.folder.write("cased/images/coin.png", Picture::blank([2, 2], Channels::Four).to_png());
    stage.folder.write("cased/screens/main.json", r#"{ "id": "root", "image": "images/Coin.png" }"#);
    let linux = stage.folder.quoin("check cased", &[]);
    let windows = wine(stage, "Quoin/quoin.exe").args(["check", "cased"]).output().unwrap();
    assert!(linux.out.contains("Coin.png") && linux.code == Some(1), "{}", linux.out);
    assert_eq!((windows.status.code(), String::from_utf8(windows.stdout).unwrap()), (linux.code, linux.out));
}

/// The C library plays a bundle, and the add-on has what Godot asks of it. Godot itself is not packaged for Windows.
fn the_libraries_load(stage: &Stage) {
    let built = |name: &str| std::env::var_os(name).unwrap_or_else(|| panic!("tests/hosts sets {name}"));
    stage.copy(built("QUOIN_WINDOWS_C_LIBRARY"), "quoin_capi.dll");
    stage.copy(built("QUOIN_WINDOWS_GODOT_LIBRARY"), "quoin_godot.dll");
    let mut compiler = stage.command("x86_64-w64-mingw32-gcc");
    compiler.arg(repository().join("tests/end_to_end/hosts/windows.c")).args([
        "quoin_capi.dll",
        "-o",
        "game.exe",
        "-I",
    ]);
    output(compiler.arg(repository().join("engine/capi/include")));
    quoin(stage, "new blank");
    let printed = output(
        wine(stage, "game.exe")
            .args(["showcase.quoin", r"Quoin\quoin.exe export blank --out showcase.quoin"]),
    );
    let lines: Vec<_> =
        str::from_utf8(&printed).unwrap().lines().filter(|line| line.starts_with("game:")).collect();
    assert_eq!(
        lines,
        [
            "game: called log_in",
            "game: drew the old hud",
            "game: drew the new main",
            "game: found Godot's entry"
        ]
    );
}
