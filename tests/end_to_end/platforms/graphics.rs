//! Drivers that lose their surface and their device, run out of memory, or are old.

use std::{fs, path::Path};

use super::*;

/// A frame of the editor or of the sample game makes this many calls that can report a lost device.
const CALLS_IN_A_FRAME: u32 = 6;
const DEVICE_REOPENED: &str = "device dropped\nsurface made\ndevice made\n";

struct Session {
    program: Running,
    desktop: Desktop,
    folder: Folder,
}

impl Session {
    fn start(folder: Folder, program: &Path, argument: &str, title: &str) -> Self {
        let desktop = Desktop::new();
        let source = repository().join("tests/end_to_end/platforms/failing_vulkan.c");
        output(
            folder
                .command("cc")
                .args(["-shared", "-fPIC", "-Wl,-z,nodelete", "-o", "libvulkan.so.1"])
                .arg(source),
        );
        let real =
            String::from_utf8(output(Command::new("cc").arg("-print-file-name=libvulkan.so.1"))).unwrap();
        let mut command = folder.command(program);
        command.arg(argument).env("LD_LIBRARY_PATH", folder.path("")).env("REAL_VULKAN", real.trim());
        command.env("WGPU_BACKEND", "vulkan").stderr(fs::File::create(folder.path("errors")).unwrap());
        let session = Self { program: desktop.start(&mut command, title), desktop, folder };
        wait_until("it opens a device", || {
            session.folder.path("vulkan.log").exists() && session.text("vulkan.log").contains("device made")
        });
        session
    }

    /// The title has been deleted in the editor, and that is not saved.
    fn with_unsaved_work() -> Self {
        let session = Self::start(blank_project(), Path::new(QUOIN), "demo", "demo - Quoin");
        session.desktop.act("mousemove 634 428 click 1 key Delete");
        session.desktop.wait_for_title("*demo - Quoin");
        session
    }

    fn text(&self, file: &str) -> String {
        String::from_utf8(self.folder.read(file)).unwrap()
    }

    /// Keeps the program drawing until the driver has failed in this way, and it has then done just these things.
    #[track_caller]
    fn assert_recovers(&self, failure: &str, calls_before: u32, expected: &str) {
        self.folder.write("vulkan.log", "");
        self.folder.write(failure, calls_before.to_string());
        wait_until(&format!("it recovers from {failure} after {calls_before} calls"), || {
            self.desktop.act("mousemove 600 300 mousemove 620 320");
            assert!(!self.text("errors").contains("panicked"), "{}", self.text("errors"));
            self.text("vulkan.log").lines().count() >= expected.lines().count()
        });
        assert_eq!(self.text("vulkan.log"), expected);
    }

    /// Returns how many devices failed.
    fn assert_recovers_wherever_a_frame_fails(&self) -> usize {
        self.assert_recovers("lose_surface", 0, "surface made\n");
        let losses = (0..CALLS_IN_A_FRAME).map(|calls| ("lose_device", calls));
        let failures: Vec<_> = losses.chain([("run_out_of_memory", 0), ("run_out_of_memory", 1)]).collect();
        for &(failure, calls_before) in &failures {
            self.assert_recovers(failure, calls_before, DEVICE_REOPENED);
        }
        assert!(!self.text("errors").contains("panicked"), "{}", self.text("errors"));
        failures.len()
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan adapter"]
fn a_lost_surface_a_lost_device_and_an_error_cost_no_work() {
    let session = Session::with_unsaved_work();
    let failures = session.assert_recovers_wherever_a_frame_fails();
    session.desktop.act("key ctrl+s");
    session.desktop.wait_for_title("demo - Quoin");
    assert_eq!(open(&session.folder.path("demo")).screens["main"].find("title"), None);
    assert_eq!(session.text("errors").matches("warning: the graphics device failed").count(), failures);
}

#[test]
#[ignore = "needs Xvfb, xdotool, a Vulkan adapter, and the sample game built"]
fn the_sample_game_goes_on_after_each_of_those() {
    let folder = blank_project();
    folder.quoin("export demo --out demo.quoin", &[]).succeeds();
    let game = Path::new(QUOIN).with_file_name("quoin-sample-game");
    let session = Session::start(folder, &game, "demo.quoin", "demo");
    session.assert_recovers_wherever_a_frame_fails();
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan adapter"]
fn a_device_that_never_comes_back_is_reported_and_the_work_is_offered_at_the_next_start() {
    let mut session = Session::with_unsaved_work();
    session.folder.write("no_device", "");
    session.folder.write("lose_device", "0");
    wait_until("the editor ends", || {
        session.desktop.act("mousemove 600 300 mousemove 620 320");
        session.program.0.try_wait().unwrap().is_some()
    });
    let errors = session.text("errors");
    assert_eq!(session.program.0.wait().unwrap().code(), Some(1), "{errors}");
    assert!(
        errors.contains("error: the graphics device keeps failing") && !errors.contains("panicked"),
        "{errors}"
    );

    let _editor = session.desktop.start(session.folder.command(QUOIN).arg("demo"), "demo - Quoin");
    wait_until("the work is recovered and saved", || {
        session.desktop.act("key Return key ctrl+s");
        open(&session.folder.path("demo")).screens["main"].find("title").is_none()
    });
}

#[test]
#[ignore = "needs Mesa's Vulkan and OpenGL adapters"]
fn an_old_opengl_draws_the_same_picture_or_is_refused_with_the_cause() {
    let folder = blank_project();
    folder.quoin("render demo --screen main --out expected.png", &[]).succeeds();
    let render = |version: &str, extensions: &str| {
        let mut command = folder.command(QUOIN);
        command.args(["render", "demo", "--screen", "main", "--out", "old.png"]).env("WGPU_BACKEND", "gl");
        command.env("MESA_GL_VERSION_OVERRIDE", version).env("MESA_EXTENSION_OVERRIDE", extensions);
        command.env("MESA_GLSL_VERSION_OVERRIDE", version.replace('.', "") + "0").output().unwrap()
    };
    for (version, extensions) in [("3.3", "-GL_ARB_compute_shader"), ("4.2", "")] {
        let run = render(version, extensions);
        assert!(run.status.success(), "{version}: {run:?}");
        let difference =
            read_png(&folder.path("old.png")).difference(&read_png(&folder.path("expected.png")));
        assert!(difference.is_same(), "{version}: {difference:?}");
    }
    // This is what NVIDIA's driver gives wgpu.
    let errors = String::from_utf8(render("3.3", "").stderr).unwrap();
    assert!(errors.contains("offers OpenGL 3.3") && errors.contains("use its Vulkan driver"), "{errors}");
}
