//! What a release stored opens whole, and looks and acts as it did. Nothing under `tests/format_*` may change.

use std::path::PathBuf;

use quoin_formats::{Bundle, Project, Source, internal::files_under};
use quoin_script::Scripts;
use quoin_ui::{Button, Input, Ui};
use serde_json::{Value, json};

use crate::support::*;

const SCREENS: [&str; 4] = ["drawing", "layout", "text", "widgets"];
/// The locale, theme and size in which each screen was drawn.
const VIEWS: [(&str, Option<&str>, [u32; 2]); 2] =
    [("en", None, [480, 320]), ("ar", Some("cool"), [720, 480])];

const FORMATS: [u32; 2] = [1, 2];

fn path(format: u32, file: &str) -> PathBuf {
    repository().join(format!("tests/format_{format}/{file}"))
}

fn bundle(format: u32) -> Bundle {
    Bundle::from_bytes(&std::fs::read(path(format, "bundle.quoin")).unwrap()).unwrap()
}

/// The project, its stored bundle, and a bundle that is exported from it now.
fn stored(format: u32) -> [Ui; 3] {
    let project = open(&path(format, "project"));
    let exported = quoin_bake::export(&project, &Default::default()).unwrap().bundle;
    [Ui::from_project(project), Ui::new(bundle(format)).unwrap(), Ui::new(exported).unwrap()]
}

/// `visit` also gets the path of what was drawn, without its extension.
fn in_every_view(mut visit: impl FnMut(&mut Ui, &str)) {
    for (format, mut ui) in FORMATS.into_iter().flat_map(|format| stored(format).map(|ui| (format, ui))) {
        ui.set_still(true);
        for (screen, (locale, theme, size)) in
            SCREENS.into_iter().flat_map(|screen| VIEWS.map(|view| (screen, view)))
        {
            ui.set_locale(locale).and(ui.set_theme(theme)).and(ui.open(screen)).unwrap();
            ui.update(size);
            visit(&mut ui, path(format, &format!("drawn/{screen}_{locale}")).to_str().unwrap());
        }
    }
}

/// Whether each value of `old` is still in `new`, which a later format may have added to.
fn holds(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(name, old)| new.get(name).is_some_and(|new| holds(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| holds(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn each_project_opens_whole_and_a_save_drops_nothing() {
    FORMATS.into_iter().for_each(|format| assert_opens_whole(Source::folder(path(format, "project"))));
}

fn assert_opens_whole(source: Source) {
    let opened = Project::open(&source).unwrap();
    assert_eq!((&opened.broken[..], &opened.warnings[..]), (&[][..], &[][..]));
    let saved = opened.project.files();
    let folders = ["screens", "components", "styles", "data", "scripts", "fonts", "images"];
    let folders = folders.into_iter().chain(["sounds", "imports", "translations", "playtests"]);
    let files = folders.flat_map(|folder| files_under(&source, folder).unwrap());
    for file in files.chain(["quoin.json".into(), "strings.csv".into()]) {
        let (new, old) = (&saved[&file], source.read(&file).unwrap());
        match serde_json::from_slice(&old) {
            Ok(old) => assert!(holds(&serde_json::from_slice(new).unwrap(), &old), "{file}"),
            Err(_) => assert!(*new == old, "{file}"),
        }
    }
}

#[test]
fn each_bundle_holds_its_projects_documents_and_the_glyphs_that_they_draw() {
    for format in FORMATS {
        let (project, shipped) = (open(&path(format, "project")), bundle(format).project);
        assert!(SCREENS.iter().all(|screen| shipped.screens[*screen] == project.screens[*screen]));
        assert!(shipped.components == project.components && shipped.styles == project.styles);
        assert!(shipped.data.iter().all(|(name, set)| project.data[name] == *set));
        let mut ui = Ui::new(bundle(format)).unwrap();
        for screen in SCREENS {
            ui.open(screen).unwrap();
            ui.update([480, 320]);
        }
        assert_eq!(ui.stats().glyphs_rasterised, 0);
    }
    assert!(bundle(1).project.data == open(&path(1, "project")).data);
}

#[test]
fn every_element_lies_where_it_did_and_says_what_it_did() {
    in_every_view(|ui, view| {
        assert_eq!(ui.problems(), [], "{view}");
        for element in read_json(format!("{view}.json").as_ref())["elements"].as_array().unwrap() {
            let id = element["id"].as_str().unwrap();
            let is_near = |side: usize| {
                (f64::from(rect(ui, id)[side]) - element["rect"][side].as_f64().unwrap()).abs() < 0.02
            };
            assert!((0..4).all(is_near), "{view}: {element} is at {:?}", rect(ui, id));
            assert_eq!(ui.placed(ui.by_id(id).unwrap()).unwrap().text, element["text"].as_str(), "{view}");
        }
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn every_screen_has_the_same_pixels() {
    in_every_view(|ui, view| {
        let difference = capture(ui).difference(&read_png(format!("{view}.png").as_ref()).premultiplied());
        assert!(difference.is_same(), "{view}: {difference:?}");
    });
}

#[test]
fn the_first_release_s_actions_animations_and_scripts_run() {
    for mut ui in stored(1) {
        let mut scripts = Scripts::default();
        scripts.register("prize", |_| Ok(json!(100)));
        ui.open("widgets").unwrap();
        scripts.update(&mut ui, [480, 320]);
        ui.show_focus(true);
        for input in [Input::ButtonDown(Button::South), Input::ButtonUp(Button::South)] {
            ui.input(input);
        }
        for _ in 0..60 {
            scripts.update(&mut ui, [480, 320]);
            ui.advance(1.0 / 60.0);
        }
        assert_eq!(scripts.take_messages(), []);
        assert_eq!([ui.data("coins"), ui.data("name")], [Some(&json!(113)), Some(&json!("Bo"))]);
        assert_eq!(ui.element(ui.find("bar").unwrap()).unwrap().get("value").unwrap(), json!(0.8));
    }
}
