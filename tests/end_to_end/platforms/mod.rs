//! The editor's window on desktops other than a bare X server, and on a driver that fails.

mod graphics;
mod icons;

use std::process::{Command, Stdio};

use crate::{
    desktop::{Desktop, Running, wait_until},
    support::*,
};

fn blank_project() -> Folder {
    let folder = Folder::new();
    folder.quoin("new demo", &[]).succeeds();
    folder
}

fn start_quietly(desktop: &Desktop, command: &mut Command) -> Running {
    Running(desktop.showing(command).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap())
}

#[test]
#[ignore = "needs Xvfb, xdotool, Openbox and a graphics adapter"]
fn the_first_window_and_its_title_bar_fit_the_screen_at_any_scale() {
    let desktop = Desktop::of_size([1920, 1080]);
    let folder = blank_project();
    let _manager = start_quietly(&desktop, &mut folder.command("openbox"));
    wait_until("Openbox runs", || !desktop.ask("get_num_desktops").is_empty());
    for scale in ["1", "1.5", "2.5"] {
        let folder = blank_project();
        let mut editor = folder.command(QUOIN);
        desktop.showing(editor.arg("demo")).env("WINIT_X11_SCALE_FACTOR", scale);
        let _editor = Running(editor.spawn().unwrap());
        let window = desktop.wait_for_title("demo - Quoin");
        let fits = || {
            let text = String::from_utf8(output(
                desktop.showing(&mut Command::new("xwininfo")).args(["-id", &window]),
            ))
            .unwrap();
            let number = |label: &str| {
                text.split_once(label).unwrap().1.split_whitespace().next().unwrap().parse::<i32>().unwrap()
            };
            let [left, top] = ["Absolute upper-left X:", "Absolute upper-left Y:"].map(number);
            left >= 0 && top > 0 && left + number("Width:") <= 1920 && top + number("Height:") <= 1080
        };
        wait_until(&format!("the window fits at {scale}"), fits);
    }
}

/// Weston runs in a window of the X server, which is how it gets real input.
#[test]
#[ignore = "needs Xvfb, xdotool, Weston and a graphics adapter"]
fn under_wayland_typing_the_clipboard_and_saving_work() {
    let (folder, desktop) = (blank_project(), Desktop::new());
    let runtime = folder.path("");
    let options =
        ["--backend=x11-backend.so", "--use-pixman", "--shell=kiosk-shell.so", "--socket=wayland-test"];
    let mut weston = folder.command("weston");
    weston.env("XDG_RUNTIME_DIR", &runtime).args(options).args([
        "--width=1280",
        "--height=800",
        "--no-config",
    ]);
    let _weston = start_quietly(&desktop, &mut weston);
    desktop.act("search --sync --onlyvisible --class Weston windowfocus --sync");
    wait_until("Weston listens", || folder.path("wayland-test").exists());

    let mut editor = folder.command(QUOIN);
    editor.arg("demo").env("XDG_RUNTIME_DIR", &runtime).env("WAYLAND_DISPLAY", "wayland-test");
    let mut editor = Running(editor.spawn().unwrap());
    let children = || open(&folder.path("demo")).screens["main"].children.clone();
    // No title tells when a Wayland window is ready, so this tries until it is.
    wait_until("the title is deleted", || {
        desktop.act("mousemove 630 426 mousemove 634 428 click 1 key ctrl+x key ctrl+s sleep 0.5");
        children().len() == 1
    });
    desktop.act("key t mousemove 360 290 click 1");
    desktop.enter("Ready?");
    desktop.act("key Escape key ctrl+v");
    wait_until("the text and the pasted title are saved", || {
        desktop.act("key ctrl+s");
        children().len() == 3
    });
    assert_eq!(children()[1].text, Some(quoin_formats::Text::Literal("Ready?".into())));
    desktop.act("key ctrl+q");
    wait_until("the editor ends", || editor.0.try_wait().unwrap().is_some());
    assert!(editor.0.wait().unwrap().success());
}
