//! Bundles in other engines, each run for real. `tests/hosts` installs and tests them, and `tests/run` only `opengl`.

mod apple;
mod bevy;
mod dotnet;
mod godot;
mod love;
mod opengl;
mod sdl;
mod web;
mod windows;

use std::{fs, path::Path, process::Command};

use quoin_formats::{Bundle, Channels, Picture};
use quoin_ui::Ui;

use crate::{
    desktop::{Desktop, Running, wait_until},
    support::*,
};

const SIZE: [u32; 2] = [1280, 720];

/// A sample project, one of its screens, and a locale.
type View = (&'static str, &'static str, &'static str);

const VIEWS: [View; 7] = [
    ("showcase", "main_menu", "ar"),
    ("showcase", "hud", "en"),
    ("showcase", "opening", "ja"),
    ("showcase", "settings", "en"),
    ("showcase", "inventory", "ja"),
    ("showcase", "login", "en"),
    ("shipyard", "gallery", "en"),
];

/// A folder with `showcase.quoin` and `shipyard.quoin`, and a desktop.
struct Stage {
    folder: Folder,
    desktop: Desktop,
}

impl Stage {
    fn new() -> Self {
        let folder = Folder::new();
        for project in ["showcase", "shipyard"] {
            let path = repository().join("samples").join(project);
            folder.quoin(&format!("export --out {project}.quoin"), &[path.to_str().unwrap()]).succeeds();
        }
        Self { folder, desktop: Desktop::new() }
    }

    /// A program that runs in the folder, and opens its windows on the desktop.
    fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = self.folder.command(program);
        self.desktop.showing(&mut command);
        command
    }

    fn copy(&self, from: impl AsRef<Path>, to: &str) {
        output(Command::new("cp").arg("-rT").arg(repository().join(from)).arg(self.folder.path(to)));
    }

    /// Builds a sample that has a Makefile, as `sample`.
    fn make(&self, sample: &str) {
        let variables = [
            format!("LIBRARY={}", built().display()),
            format!("OUT={}", self.folder.path("sample").display()),
        ];
        output(
            Command::new("make").current_dir(repository().join(sample)).args(variables).arg("CFLAGS=-Werror"),
        );
    }

    /// A view after ten seconds, in the steps that each sample takes for its picture.
    fn played(&self, (project, screen, locale): View) -> Ui {
        let mut ui =
            Ui::new(Bundle::from_bytes(&self.folder.read(&format!("{project}.quoin"))).unwrap()).unwrap();
        let mut scripts = quoin_script::Scripts::default();
        ui.open(screen).and_then(|()| ui.set_locale(locale)).unwrap();
        for seconds in [0.0, 2.5, 2.5, 2.5, 2.5] {
            ui.advance(seconds);
            scripts.update(&mut ui, SIZE);
        }
        ui
    }

    fn picture(&self, file: &str) -> Picture {
        let bytes = self.folder.read(file);
        let Some(pixels) = bytes.strip_prefix(b"P6\n1280 720\n255\n") else {
            return opaque(Picture::decode(file, &bytes).unwrap());
        };
        let mut picture = Picture::blank(SIZE, Channels::Four);
        picture
            .pixels_mut()
            .chunks_mut(4)
            .zip(pixels.chunks(3))
            .for_each(|(own, rgb)| own[..3].copy_from_slice(rgb));
        opaque(picture)
    }

    /// Holds a host's pictures to those of simple triangles, and for the showcase to the wgpu renderer's too. `draw`
    /// gives the command that writes a view to `file`.
    fn assert_draws_simple_triangles(&self, file: &str, draw: impl Fn(View) -> Command) {
        for view in VIEWS {
            output(&mut draw(view));
            let (picture, mut ui) = (self.picture(file), self.played(view));
            let difference = picture.difference(&opaque(capture_simple(&mut ui).0));
            assert!(difference.is_same(), "{view:?}: {difference:?}");
            if view.0 == "showcase" {
                let expected = opaque(capture(&mut ui));
                assert_near_enough(&ui, &picture, &expected, view);
            }
        }
    }

    /// Starts a sample, whose output goes to the log.
    fn start(&self, command: &mut Command, title: &str) -> Running {
        let log = fs::File::create(self.folder.path("log")).unwrap();
        self.desktop.start(command.stderr(log.try_clone().unwrap()).stdout(log), title)
    }

    fn log(&self) -> String {
        String::from_utf8_lossy(&self.folder.read("log")).into_owned()
    }

    /// Clicks the middle of an element until the sample reports that, since it may still be making its entrance.
    fn click(&self, title: &str, screen: &'static str, element: &str) {
        let ui = self.played(("showcase", screen, "en"));
        let [x, y] =
            ui.placed(ui.find(element).unwrap()).unwrap().bounds().center().map(|along| along as u32);
        let (window, report) = (self.desktop.wait_for_title(title), format!("clicked {element}\n"));
        let reports = self.log().matches(&report).count();
        let mut polls = 0;
        wait_until(&format!("{element} is clicked"), || {
            let is_reported = self.log().matches(&report).count() > reports;
            if !is_reported && polls % 60 == 0 {
                self.desktop.act(&format!("mousemove --window {window} {x} {y} click 1"));
            }
            polls += 1;
            is_reported
        });
    }

    /// Goes from a sample's main menu to the login, types into it, and waits for its script to call the game.
    fn assert_signs_in(&self, title: &str) {
        self.click(title, "main_menu", "crew");
        self.desktop.act("type Annx");
        self.desktop.act("key BackSpace Tab");
        self.desktop.act("type Open-7");
        self.click(title, "login", "sign_in");
        wait_until("the script calls the game", || self.log().contains("called log_in"));
        assert!(self.log().contains(r#"a script called log_in with ["Ann","Open-7"]"#), "{}", self.log());
    }
}

/// Over black, as each sample's window has it.
fn opaque(mut picture: Picture) -> Picture {
    picture.pixels_mut().chunks_mut(4).for_each(|pixel| pixel[3] = 255);
    picture
}
