//! Projects, bundles, imported interfaces, rich text and templates.

use quoin_formats::{
    Bundle, Element,
    internal::{files_under, screen_file},
};
use quoin_script::Scripts;
use quoin_ui::{Button, Direction, Input, Ui, plain::Triangles};
use serde_json::json;

use super::*;

/// Shows a screen, and plays it for a few frames.
fn play(random: &mut Rng, ui: &mut Ui, screen: &str) {
    let (mut scripts, mut triangles) = (Scripts::default(), Triangles::default());
    _ = ui
        .set_locale(random.choice(["en", "ar", "en-XA"]).unwrap())
        .and(ui.set_theme(random.bool().then_some("cool")));
    _ = ui.open(screen);
    for _ in 0..4 {
        scripts.update(ui, [480, 320]);
        triangles.update(ui.draw_list());
        ui.problems();
        let button =
            *pick(random, &[Button::South, Button::Pad(Direction::Down), Button::Pad(Direction::Right)]);
        let pointer = [
            Input::PointerMoved([480.0, 320.0].map(|side| side * random.f32())),
            Input::PointerDown,
            Input::PointerUp,
        ];
        let others = [
            Input::Wheel([0.0, 90.0]),
            Input::Text("é".into()),
            Input::ButtonDown(button),
            Input::ButtonUp(button),
        ];
        others.into_iter().chain(pointer).for_each(|input| _ = ui.input(input));
        ui.advance(0.3);
    }
}

/// A source with one file changed, and a screen that the change may show in.
fn mutated(random: &mut Rng, files: &BTreeMap<String, Bytes>, often: &[&str]) -> (Source, &'static str) {
    let paths: Vec<_> =
        files.keys().map(String::as_str).chain(often.iter().copied().cycle().take(32)).collect();
    let (path, mut files) = (*pick(random, &paths), files.clone());
    files.insert(path.into(), Bytes::new(mutation::file(random, path, &files[path])));
    let screens = ["drawing", "layout", "text", "widgets"];
    let own = screens.into_iter().find(|screen| path == screen_file(screen));
    (Source::memory(files), own.unwrap_or(*pick(random, &screens)))
}

#[test]
fn projects() {
    let often = [
        "quoin.json",
        "screens/drawing.json",
        "screens/layout.json",
        "screens/text.json",
        "screens/widgets.json",
    ];
    fuzz(150, |random| {
        let (source, screen) = mutated(random, &FILES, &often);
        let Ok(mut project) = Project::open(&source).and_then(|opened| opened.whole()) else { return false };
        let saved = Project::open(&Source::memory(project.files())).and_then(|opened| opened.whole());
        assert!(saved.expect("what opens can be saved and opened again").screens == project.screens);
        play(random, &mut Ui::from_project(project.clone()), screen);
        if random.u8(..8) == 0 {
            project.screens.retain(|name, _| name == screen);
            _ = quoin_bake::check(&project, &Default::default());
            if let Ok(export) = quoin_bake::export(&project, &Default::default()) {
                Bundle::from_bytes(&export.bundle.to_bytes()).and_then(Ui::new).expect("what exports loads");
            }
        }
        true
    });
}

#[test]
fn bundles() {
    let packed = std::fs::read(format_1_path("bundle.quoin")).unwrap();
    let source = Source::zip("bundle", &packed).unwrap();
    let folders = ["pages", "screens", "components", "styles", "data", "scripts", "fonts", "images"];
    let paths = folders.into_iter().flat_map(|folder| files_under(&source, folder).unwrap());
    let paths = paths.chain(["bundle.json", "quoin.json", "strings.csv"].map(String::from));
    let files = paths.map(|path| (path.clone(), source.read(&path).unwrap())).collect();
    fuzz(150, |random| {
        let (source, screen) = mutated(random, &files, &["bundle.json"]);
        let bundle = match random.u8(..6) {
            // An archive's index is at its end.
            0 => {
                let backward: Vec<_> = packed.iter().rev().copied().collect();
                Bundle::from_bytes(
                    &mutation::file(random, "", &backward).into_iter().rev().collect::<Vec<_>>(),
                )
            }
            _ => Bundle::open(&source),
        };
        bundle.and_then(Ui::new).map(|mut ui| play(random, &mut ui, screen)).is_ok()
    });
}

#[test]
fn rich_text_and_templates() {
    const SOUND: [&str; 5] = [
        "[b]Bold [color=$accent]warm[/][/] [size=150%]مرحبا[/] [u][link=a]b[/][/] [img=images/star.svg] [text=title]A[/] [size=9][[{name}",
        "{coins, plural, =0 {No [u]coins[/]} one {# coin} other {# {role, select, keeper {\\{kept\\#} other {{name}}}}}",
        "{share, number, percent} {coins, number, .00} {place, selectordinal, two {#nd} other {#th}} {rows.1.id} {@index}",
        "rows.length < 20",
        "images/{icon}.png",
    ];
    let project = Project::open(&Source::memory(FILES.clone())).unwrap().project;
    let ui = std::cell::RefCell::new(Ui::from_project(project));
    fuzz(1000, |random| {
        let sound = [*pick(random, &SOUND), *pick(random, &SOUND)][..random.usize(1..=2)].concat();
        let (written, mut ui) = (mutation::text(random, &sound), ui.borrow_mut());
        let values = [
            json!(-0.0),
            json!(1e300),
            json!(u64::MAX),
            json!("[b]{name}"),
            json!({ "key": "coins" }),
            json!([]),
            json!(3),
        ];
        ui.set_data(random.choice(["coins", "name", "share", "place"]).unwrap(), pick(random, &values))
            .unwrap();
        ui.set_locale(random.choice(["en", "ar", "ar-XB"]).unwrap()).unwrap();
        let fields = json!({
            "id": "root", "rich": true, "text": written, "overflow": pick(random, &["visible", "ellipsis", "shrink"]),
            "align": "justify", "max_lines": 2, "bind": { *pick(random, &["text", "text", "visible", "data.unused"]): written },
        });
        ui.push_tree(serde_json::from_value::<Element>(fields).unwrap()).unwrap();
        ui.update([random.u32(1..400), 100]);
        let is_sound = ui.problems().is_empty();
        ui.close();
        is_sound
    });
}

#[test]
fn imported_textures() {
    fuzz(10, |random| {
        let folder = Folder::new();
        folder.write("in/main.xml", "<UiLayout><Frame parent='TopFrame'/></UiLayout>");
        for index in 0..50 {
            let pixels: Vec<_> = (0..256).map(|_| random.u8(..)).collect();
            let mut file = crate::forged::htex(index % 10, &pixels);
            mutation::bytes(random, &mut file);
            folder.write(&format!("in/Art/{index}.htex"), file);
        }
        let ran = folder.quoin_capped("import in --out out --keep Art");
        let placeholders = ran.succeeds().errors.matches("is a placeholder").count();
        assert_eq!(
            open(&folder.path("out")).assets.keys().filter(|path| path.starts_with("images/art/")).count(),
            50
        );
        placeholders < 50
    });
}

#[test]
fn imported_interfaces() {
    let dialects = ["early", "current"]
        .map(|dialect| Source::folder(repository().join("samples/frame_ui").join(dialect)));
    fuzz(40, |random| {
        let (folder, source) = (Folder::new(), pick(random, &dialects));
        let paths = files_under(source, "Interface").unwrap();
        let texts: Vec<_> =
            paths.iter().filter(|path| path.ends_with(".xml") || path.ends_with(".toc")).collect();
        let changed = *pick(random, &texts);
        paths.iter().for_each(|path| folder.write(&format!("in/{path}"), source.read(path).unwrap()));
        folder
            .write(&format!("in/{changed}"), mutation::file(random, changed, &source.read(changed).unwrap()));
        let ran = folder.quoin_capped("import in --out out");
        if ran.code != Some(0) {
            ran.fails_with(&["in"]);
            return false;
        }
        let project = open(&folder.path("out"));
        for screen in project.screens.keys() {
            let mut ui = Ui::from_project(project.clone());
            play(random, &mut ui, screen);
            assert_eq!(ui.problems().iter().find(|problem| problem.rule.is_error()), None);
        }
        true
    });
}
