//! What the engine's tests and the end-to-end tests share.

#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]
#![expect(missing_docs, reason = "only tests use this")]

pub mod fig;
pub mod psd;

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{LazyLock, Mutex},
};

use quoin_formats::{Picture, Project, Source, make};
use quoin_ui::{ElementId, Ui};
use quoin_wgpu::Headless;
use serde_json::{Value, json};

pub const SIZE: [u32; 2] = [400, 300];
pub const LATO: &str = "/usr/share/fonts/truetype/lato";
pub const INTER_VARIABLE: &str = "/usr/share/fonts/truetype/inter-vf/Inter.var.ttf";
pub const NOTO_CJK: &str = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc";

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

pub fn showcase_path(file: &str) -> PathBuf {
    repository().join("samples/showcase").join(file)
}

/// The path of one of the showcase's fonts.
pub fn sample(name: &str) -> String {
    showcase_path("fonts").join(name).display().to_string()
}

pub fn open(folder: &Path) -> Project {
    Project::open(&Source::open(folder).unwrap()).unwrap().whole().unwrap()
}

pub fn format_1_path(file: &str) -> PathBuf {
    repository().join("tests/format_1").join(file)
}

/// The showcase with its sample values among the start values, as if a game had set them.
pub fn showcase() -> Project {
    let mut project = open(&showcase_path(""));
    let samples = project.data.remove(Project::SAMPLE_DATA).unwrap();
    let start = project.data.get_mut(Project::DEFAULT_DATA).unwrap();
    quoin_formats::internal::lay_over(std::sync::Arc::make_mut(start), Value::clone(&samples));
    project
}

/// The showcase's fonts, images, styles and strings, at [`SIZE`], with this as the one screen, `main`.
pub fn project_of(root: &Value) -> Project {
    static SHOWCASE: LazyLock<Project> = LazyLock::new(showcase);
    let source = Source::memory([
        ("quoin.json", json!({ "format": 1 }).to_string()),
        ("screens/main.json", root.to_string()),
    ]);
    let opened = Project::open(&source).unwrap();
    assert_eq!(opened.warnings, []);
    let mut project = make!(Project {
        screens: opened.whole().unwrap().screens,
        components: Default::default(),
        data: Default::default(),
        ..SHOWCASE.clone()
    });
    std::sync::Arc::make_mut(&mut project.manifest).reference_size = SIZE;
    project
}

pub fn run(project: Project) -> Ui {
    let mut ui = Ui::from_project(project);
    ui.open("main").unwrap();
    ui.update(SIZE);
    ui
}

/// A screen whose root holds these elements, after its first update.
pub fn screen(children: Value) -> Ui {
    run(project_of(&json!({ "id": "root", "children": children })))
}

/// Left, top, width and height in the target's pixels.
pub fn rect(ui: &Ui, id: &str) -> [f32; 4] {
    let bounds = ui.placed(ui.by_id(id).unwrap()).unwrap().bounds();
    [bounds.origin[0], bounds.origin[1], bounds.size[0], bounds.size[1]]
        .map(|value| (value * 100.0).round() / 100.0)
}

/// Lends the one device that the tests share.
pub fn with_gpu<T>(work: impl FnOnce(&mut Headless) -> T) -> T {
    static GPU: LazyLock<Mutex<Headless>> = LazyLock::new(|| Mutex::new(Headless::new().unwrap()));
    work(&mut GPU.lock().unwrap_or_else(|poisoned| poisoned.into_inner()))
}

pub fn capture(ui: &mut Ui) -> Picture {
    with_gpu(|gpu| gpu.capture(ui.draw_list()).unwrap())
}

pub fn read_png(path: &Path) -> Picture {
    Picture::decode("picture", &fs::read(path).unwrap()).unwrap()
}

pub fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// A temporary folder.
pub struct Folder(tempfile::TempDir);

impl Folder {
    #[expect(clippy::new_without_default, reason = "it makes a folder on disk")]
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), contents).unwrap();
    }

    pub fn read(&self, file: &str) -> Vec<u8> {
        fs::read(self.path(file)).unwrap()
    }

    /// Runs git here, without the machine's own settings, and returns whether it succeeded.
    pub fn git(&self, line: &str) -> bool {
        let mut git = std::process::Command::new("git");
        git.current_dir(self.path("")).env("GIT_CONFIG_GLOBAL", "/dev/null").env("GIT_CONFIG_NOSYSTEM", "1");
        git.args([
            "-c",
            "user.name=Test",
            "-c",
            "user.email=test@example.com",
            "-c",
            "init.defaultBranch=main",
        ]);
        let output = git.args(line.split_whitespace()).output().unwrap();
        println!("git {line}: {}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat()));
        output.status.success()
    }
}

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const CLEAR: [u8; 4] = [0; 4];

pub fn draw(children: Value) -> Picture {
    capture(&mut screen(children))
}

pub fn ink(picture: &Picture) -> f64 {
    picture.pixels().chunks(4).map(|pixel| f64::from(pixel[3]) / 255.0).sum()
}

/// An element with more fields.
pub fn and(mut element: Value, more: Value) -> Value {
    element.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    element
}

pub fn get(ui: &Ui, element: &str, property: &str) -> Value {
    ui.element(id(ui, element)).unwrap().get(property).unwrap()
}

pub fn id(ui: &Ui, id: &str) -> ElementId {
    ui.by_id(id).unwrap_or_else(|| panic!("there is no {id:?}"))
}

/// For a property test that gives the same cases on every run.
pub fn seeded_for(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(5);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        max_shrink_iters: 64,
        failure_persistence: None,
        ..Default::default()
    }
}

/// Draws a UI through simple triangles, with a renderer that has drawn nothing else. Also gives the draw calls.
pub fn capture_simple(ui: &mut Ui) -> (Picture, u32) {
    with_gpu(|gpu| {
        let mut renderer = quoin_wgpu::internal::SimpleRenderer::new(gpu.device().0);
        let picture = quoin_wgpu::internal::capture_simple(gpu, &mut renderer, ui.draw_list()).unwrap();
        (picture, gpu.draw_calls())
    })
}

/// The share of a rectangle's pixels in which two pictures are within 8/255 of each other. One outside them gives 1.
pub fn share_alike(ours: &Picture, theirs: &Picture, rect: quoin_ui::Rect) -> f64 {
    assert_eq!(ours.size(), theirs.size());
    let [columns, rows] =
        [0, 1].map(|axis| rect.origin[axis] as u32..(rect.end(axis).ceil() as u32).min(ours.size()[axis]));
    let pixels =
        rows.clone().flat_map(|y| columns.clone().map(move |x| (ours.pixel(x, y), theirs.pixel(x, y))));
    let unlike = pixels.filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 8)).count();
    1.0 - unlike as f64 / (columns.len() * rows.len()).max(1) as f64
}

/// Holds a picture of simple triangles to the wgpu renderer's: on 99% of its pixels, and 95% of each text's rectangle.
#[track_caller]
pub fn assert_near_enough(ui: &Ui, ours: &Picture, theirs: &Picture, what: impl std::fmt::Debug) {
    let size = ours.size().map(|side| side as f32);
    let whole = share_alike(ours, theirs, quoin_ui::Rect { origin: [0.0; 2], size });
    let texts =
        ui.elements().filter(|placed| placed.shown && placed.text.is_some_and(|text| !text.is_empty()));
    let shares = texts.map(|placed| (share_alike(ours, theirs, placed.bounds()), &placed.element.id));
    let worst = shares.min_by(|a, b| a.0.total_cmp(&b.0));
    println!("{what:?}: {whole:.4} of all, and {worst:.4?} of the worst text");
    assert!(whole >= 0.99 && worst.is_none_or(|(share, _)| share >= 0.95), "{what:?}: {whole}, {worst:?}");
}

/// Holds a generated file to what generates it. `QUOIN_ACCEPT=1` rewrites the file.
#[track_caller]
pub fn assert_current(path: &Path, bytes: &[u8]) {
    if std::env::var_os("QUOIN_ACCEPT").is_some() && fs::read(path).ok().as_deref() != Some(bytes) {
        quoin_formats::internal::write_atomically(path, bytes).unwrap();
    }
    assert!(
        fs::read(path).unwrap() == bytes,
        "run the tests with QUOIN_ACCEPT=1 to rewrite {}",
        path.display()
    );
}
