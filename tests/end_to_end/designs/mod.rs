//! Designs from Figma and Photoshop, and translators' files.

mod again;
pub mod figma;
pub mod photoshop;
pub mod translations;

use quoin_formats::Project;
use quoin_import::Input;
use quoin_ui::Ui;

use crate::support::*;

/// A file that has been imported into the folder `project`.
struct Import {
    folder: Folder,
    project: Project,
    warnings: String,
}

impl Import {
    #[track_caller]
    fn of(name: &str, bytes: &[u8]) -> Self {
        let folder = Folder::new();
        folder.write(name, bytes);
        let warnings = folder.quoin("import --out project", &[name]).succeeds().errors;
        Self { project: open(&folder.path("project")), folder, warnings }
    }

    fn show(&self, screen: &str, size: [u32; 2]) -> Ui {
        let mut ui = Ui::from_project(self.project.clone());
        ui.set_still(true);
        ui.open(screen).unwrap();
        ui.update(size);
        ui
    }

    #[track_caller]
    fn warns(&self, phrases: &[&str]) {
        let says_all = |line: &str| phrases.iter().all(|phrase| line.contains(phrase));
        assert_eq!(
            self.warnings.lines().filter(|line| says_all(line)).count(),
            1,
            "{phrases:?} in {}",
            self.warnings
        );
    }
}

/// The import fails with these words, within the limits on time and memory, and writes nothing.
#[track_caller]
fn is_refused(name: &str, bytes: &[u8], phrase: &str) {
    let folder = Folder::new();
    folder.write(name, bytes);
    folder.quoin_capped(&format!("import {name} --out project")).fails_with(&[name, phrase]);
    assert!(!folder.path("project").exists());
}

#[track_caller]
fn assert_pixel(picture: &quoin_formats::Picture, [x, y]: [u32; 2], wanted: [u8; 4]) {
    let found = picture.pixel(x, y);
    assert!(
        found.iter().zip(wanted).all(|(own, other)| own.abs_diff(other) <= 4),
        "{found:?} at {x}, {y} is not {wanted:?}"
    );
}

#[test]
fn an_import_stops_when_it_is_cancelled() {
    let (folder, progress) = (Folder::new(), quoin_bake::Progress::default());
    folder.write("design.fig", fig::packed(fig::encoded(&figma::everything())));
    folder.write("hud.psd", photoshop::everything(|settings| settings));
    let paths =
        [folder.path("design.fig"), folder.path("hud.psd"), repository().join("samples/frame_ui/early")];
    let finishes = |path: &std::path::PathBuf| {
        quoin_import::import(Input { progress: Some(&progress), ..Input::new(path) }).is_ok()
    };
    assert_eq!(paths.each_ref().map(finishes), [true; 3]);
    progress.cancel();
    assert_eq!(paths.each_ref().map(finishes), [false; 3]);
}

#[test]
fn the_records_of_imports_and_translations_do_not_ship() {
    let folder = translations::sent("po");
    folder.write(
        "secret_plans.psd",
        psd::file([8, 8], &[psd::Layer::plain(1, "Back", [0, 0, 8, 8], RED)], |_, _| RED),
    );
    folder.quoin("import secret_plans.psd --into project", &[]).succeeds();
    assert!(
        ["imports/secret_plans.json", "translations/pl.json"]
            .iter()
            .all(|file| folder.path("project").join(file).exists())
    );
    folder.quoin("export project --out bundle --allow-missing", &[]).succeeds();
    let bundle = zip::ZipArchive::new(std::io::Cursor::new(folder.read("bundle"))).unwrap();
    assert!(bundle.file_names().flatten().any(|name| name.contains("secret_plans")));
    assert!(
        !bundle
            .file_names()
            .flatten()
            .any(|name| name.starts_with("imports") || name.starts_with("translations"))
    );
}
