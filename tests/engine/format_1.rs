//! What the first release stored opens whole, and looks and acts as it did. Nothing under `tests/format_1` may change.

use quoin_formats::{Bundle, Project, Source, internal::files_under};
use quoin_script::Scripts;
use quoin_ui::{Button, Input, Ui};
use serde_json::{Value, json};

use crate::support::*;

const SCREENS: [&str; 4] = ["drawing", "layout", "text", "widgets"];
/// The locale, theme and size in which each screen was drawn.
const VIEWS: [(&str, Option<&str>, [u32; 2]); 2] =
    [("en", None, [480, 320]), ("ar", Some("cool"), [720, 480])];

fn bundle() -> Bundle {
    Bundle::from_bytes(&std::fs::read(format_1_path("bundle.quoin")).unwrap()).unwrap()
}

/// The project, its stored bundle, and a bundle that is exported from it now.
fn stored() -> [Ui; 3] {
    let project = open(&format_1_path("project"));
    let exported = quoin_bake::export(&project, &Default::default()).unwrap().bundle;
    [Ui::from_project(project), Ui::new(bundle()).unwrap(), Ui::new(exported).unwrap()]
}

fn in_every_view(mut visit: impl FnMut(&mut Ui, &str)) {
    for mut ui in stored() {
        ui.set_still(true);
        for (screen, (locale, theme, size)) in
            SCREENS.into_iter().flat_map(|screen| VIEWS.map(|view| (screen, view)))
        {
            ui.set_locale(locale).and(ui.set_theme(theme)).and(ui.open(screen)).unwrap();
            ui.update(size);
            visit(&mut ui, &format!("drawn/{screen}_{locale}"));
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
fn the_project_opens_whole_and_a_save_drops_nothing() {
    let source = Source::folder(format_1_path("project"));
    let opened = Project::open(&source).unwrap();
    assert_eq!((&opened.broken[..], &opened.warnings[..]), (&[][..], &[][..]));
    let saved = opened.project.files();
    let folders = ["screens", "components", "styles", "data", "scripts", "fonts", "images"];
    let files = folders.into_iter().flat_map(|folder| files_under(&source, folder).unwrap());
    for file in files.chain(["quoin.json".into(), "strings.csv".into()]) {
        let (new, old) = (&saved[&file], source.read(&file).unwrap());
        match serde_json::from_slice(&old) {
            Ok(old) => assert!(holds(&serde_json::from_slice(new).unwrap(), &old), "{file}"),
            Err(_) => assert!(*new == old, "{file}"),
        }
    }
}

#[test]
fn the_bundle_holds_the_projects_documents_and_the_glyphs_that_they_draw() {
    let (project, shipped) = (open(&format_1_path("project")), bundle().project);
    assert!(shipped.screens == project.screens && shipped.components == project.components);
    assert!(shipped.styles == project.styles && shipped.data == project.data);
    let mut ui = Ui::new(bundle()).unwrap();
    for screen in SCREENS {
        ui.open(screen).unwrap();
        ui.update([480, 320]);
    }
    assert_eq!(ui.stats().glyphs_rasterised, 0);
}

#[test]
fn every_element_lies_where_it_did_and_says_what_it_did() {
    in_every_view(|ui, view| {
        assert_eq!(ui.problems(), [], "{view}");
        for element in read_json(&format_1_path(&format!("{view}.json")))["elements"].as_array().unwrap() {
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
        let difference =
            capture(ui).difference(&read_png(&format_1_path(&format!("{view}.png"))).premultiplied());
        assert!(difference.is_same(), "{view}: {difference:?}");
    });
}

#[test]
fn its_actions_animations_and_scripts_run() {
    for mut ui in stored() {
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
