//! A private X server, driven with xdotool.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(90);

/// A process that is stopped when the test ends, however it ends.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Desktop {
    display: String,
    _server: Running,
}

#[track_caller]
pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < PATIENCE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

impl Desktop {
    pub fn new() -> Self {
        Self::of_size([1280, 800])
    }

    pub fn of_size([width, height]: [u32; 2]) -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-noreset", "-screen", "0", &format!("{width}x{height}x24")])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let (mut server, mut number) = (Running(server.spawn().unwrap()), String::new());
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Self { display: format!(":{}", number.trim()), _server: server }
    }

    /// Makes a program open its windows here.
    pub fn showing<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("DISPLAY", &self.display).env("WINIT_X11_SCALE_FACTOR", "1")
    }

    /// Starts a program, and gives its window the keyboard once that has this title.
    pub fn start(&self, command: &mut Command, title: &str) -> Running {
        let running = Running(self.showing(command).spawn().unwrap());
        let window = self.wait_for_title(title);
        self.act(&format!("windowfocus --sync {window}"));
        running
    }

    /// Returns the window's id.
    #[track_caller]
    pub fn wait_for_title(&self, title: &str) -> String {
        let (pattern, mut window) = (format!("^{}$", title.replace('*', "[*]")), String::new());
        wait_until(&format!("a window is titled {title:?}"), || {
            window = self.xdotool(&["search", "--onlyvisible", "--name", &pattern]);
            !window.is_empty()
        });
        window
    }

    /// Runs a chain of xdotool's commands.
    pub fn act(&self, commands: &str) {
        self.ask(commands);
    }

    /// The same, returning what those print.
    pub fn ask(&self, commands: &str) -> String {
        self.xdotool(&commands.split_whitespace().collect::<Vec<_>>())
    }

    /// Types text and presses Enter.
    pub fn enter(&self, text: &str) {
        self.xdotool(&["type", "--", text]);
        self.act("key Return");
    }

    fn xdotool(&self, arguments: &[&str]) -> String {
        let output = Command::new("xdotool").env("DISPLAY", &self.display).args(arguments).output().unwrap();
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }
}
