//! A Vulkan driver that loses its surface and its device, and runs out of memory.

use std::fs;

use super::*;

struct Session {
    editor: Running,
    desktop: Desktop,
    folder: Folder,
}

impl Session {
    /// The title has been deleted, and that is not saved.
    fn with_unsaved_work() -> Self {
        let (folder, desktop) = (blank_project(), Desktop::new());
        let source = repository().join("tests/end_to_end/platforms/failing_vulkan.c");
        output(
            folder
                .command("cc")
                .args(["-shared", "-fPIC", "-Wl,-z,nodelete", "-o", "libvulkan.so.1"])
                .arg(source),
        );
        let real =
            String::from_utf8(output(Command::new("cc").arg("-print-file-name=libvulkan.so.1"))).unwrap();
        let mut editor = folder.command(QUOIN);
        editor.arg("demo").env("LD_LIBRARY_PATH", folder.path("")).env("REAL_VULKAN", real.trim());
        editor.env("WGPU_BACKEND", "vulkan").stderr(fs::File::create(folder.path("errors")).unwrap());
        let editor = desktop.start(&mut editor, "demo - Quoin");
        desktop.act("mousemove 634 428 click 1 key Delete");
        desktop.wait_for_title("*demo - Quoin");
        Self { editor, desktop, folder }
    }

    fn text(&self, file: &str) -> String {
        String::from_utf8(self.folder.read(file)).unwrap()
    }

    /// Keeps the editor drawing until the driver has failed in this way, and then done just these things.
    #[track_caller]
    fn assert_recovers(&self, failure: &str, expected: &str) {
        self.folder.write("vulkan.log", "");
        self.folder.write(failure, "");
        wait_until(&format!("it recovers from {failure}"), || {
            self.desktop.act("mousemove 600 300 mousemove 620 320");
            !self.folder.path(failure).exists()
                && self.text("vulkan.log").lines().count() >= expected.lines().count()
        });
        assert_eq!(self.text("vulkan.log"), expected);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan adapter"]
fn a_lost_surface_a_lost_device_and_an_error_cost_no_work() {
    let session = Session::with_unsaved_work();
    session.assert_recovers("lose_surface", "surface made\n");
    assert!(!session.text("errors").contains("graphics device"));
    for failure in ["lose_device", "run_out_of_memory"] {
        session.assert_recovers(failure, "device dropped\nsurface made\ndevice made\n");
    }
    session.desktop.act("key ctrl+s");
    session.desktop.wait_for_title("demo - Quoin");
    assert_eq!(open(&session.folder.path("demo")).screens["main"].find("title"), None);
    let errors = session.text("errors");
    assert!(
        errors.matches("warning: the graphics device failed").count() == 2 && !errors.contains("panicked"),
        "{errors}"
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan adapter"]
fn a_device_that_never_comes_back_is_reported_and_the_work_is_offered_at_the_next_start() {
    let mut session = Session::with_unsaved_work();
    session.folder.write("no_device", "");
    session.folder.write("lose_device", "");
    wait_until("the editor ends", || {
        session.desktop.act("mousemove 600 300 mousemove 620 320");
        session.editor.0.try_wait().unwrap().is_some()
    });
    let errors = session.text("errors");
    assert_eq!(session.editor.0.wait().unwrap().code(), Some(1), "{errors}");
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
