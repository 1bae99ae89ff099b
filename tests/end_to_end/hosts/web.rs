use serde_json::json;

use super::*;
use crate::{
    damaged_fonts::{OWN_FONTS, damaged},
    fonts::forged,
};

const SCRIPT: &str = r#"
print(pcall(error, "caught"))
game.on("ask", function() print(game.call("anything")) end)
game.on("spin", function() while true do pcall(error) end end)
"#;

/// The samples' pages, beside what the package's archive holds.
fn with_site() -> Stage {
    let stage = Stage::new();
    stage.copy("samples/web", "");
    let archive = std::env::var_os("QUOIN_NPM_ARCHIVE").expect("tests/hosts sets QUOIN_NPM_ARCHIVE");
    output(stage.command("tar").arg("-xzf").arg(archive));
    stage.copy(stage.folder.path("package/dist"), "quoin");
    stage.copy(stage.folder.path("showcase.quoin"), "ui.quoin");
    stage
}

fn node(stage: &Stage, script: &str) -> Command {
    let mut command = stage.folder.command("node");
    command.arg(repository().join("tests/end_to_end/hosts/web").join(script));
    command
}

/// Exports a project of one screen that is not scaled.
fn export(stage: &Stage, name: &str, mut manifest: serde_json::Value, screen: (&str, serde_json::Value)) {
    (manifest["format"], manifest["scaling"]) = (json!(1), json!("none"));
    stage.folder.write(&format!("{name}/quoin.json"), manifest.to_string());
    stage.folder.write(&format!("{name}/screens/{}.json", screen.0), screen.1.to_string());
    stage.folder.quoin(&format!("export {name} --out {name}.quoin"), &[]).succeeds();
}

#[test]
#[ignore = "run it with tests/hosts"]
fn chromium_draws_what_wgpu_draws_in_a_games_context_and_after_losing_it() {
    let stage = with_site();
    stage
        .folder
        .write("packed/images/scene.jpg", fs::read(repository().join("docs/images/emberfall.jpg")).unwrap());
    let scene = json!({ "id": "root", "children": [{ "id": "scene", "image": "images/scene.jpg" }] });
    export(&stage, "packed", json!({ "images": { "images": { "compression": "bc7" } } }), ("scene", scene));

    let views = [&VIEWS[..], &[("packed", "scene", "en")]].concat();
    output(node(&stage, "pictures.mjs").args(views.iter().map(|view| [view.0, view.1, view.2].join(":"))));
    for view in views {
        let expected = opaque(capture(&mut stage.played(view)));
        let dense = (view.1 == "settings").then(|| "dense.png".to_owned());
        for file in [format!("{}.png", view.1), format!("{}_restored.png", view.1)].into_iter().chain(dense) {
            let difference = expected.difference(&stage.picture(&file));
            assert!(difference.is_same(), "{file}: {difference:?}");
        }
    }
}

#[test]
#[ignore = "run it with tests/hosts"]
fn the_showcase_is_played_in_chromium() {
    let stage = with_site();
    let square = |x: u32| json!({ "x": x, "width": 50, "height": 50 });
    let children = json!([
        { "id": "bell", "kind": "button", "layout": square(0), "on": { "click": [{ "sound": "bell" }] } },
        { "id": "slot", "texture": "map", "layout": square(100) },
        { "id": "shaded", "fill": "#ff0000", "material": { "name": "swap" }, "layout": square(200) },
    ]);
    stage.folder.write("scripted/scripts/main.lua", SCRIPT);
    let mut bell = fs::read(repository().join("samples/lobby/sounds/tick.wav")).unwrap();
    stage.folder.write("scripted/sounds/bell.wav", &bell);
    export(
        &stage,
        "scripted",
        json!({}),
        ("main", json!({ "id": "root", "script": "scripts/main.lua", "children": children })),
    );
    // The same samples, at twice the rate.
    for field in bell[24..32].as_chunks_mut().0 {
        *field = (2 * u32::from_le_bytes(*field)).to_le_bytes();
    }
    stage.folder.write("scripted/sounds/bell.wav", &bell);
    stage.folder.quoin("export scripted --out higher.quoin", &[]).succeeds();

    let inserting =
        forged::Font::read(repository().join("samples/showcase/fonts/Inter-Regular.otf").to_str().unwrap())
            .with_endless_insertion();
    stage.folder.write("inserting.otf", inserting.bytes());
    let fonts = OWN_FONTS.map(|path| fs::read(repository().join(path)).unwrap());
    for seed in 0..600 {
        let font = damaged(&mut fastrand::Rng::with_seed(seed), &fonts[seed as usize % fonts.len()]);
        stage.folder.write(&format!("fonts/{seed}.ttf"), &font[..]);
    }
    output(&mut node(&stage, "playing.mjs"));
}
