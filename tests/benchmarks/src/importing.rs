//! How the time and the memory of each importer grow with its file.

use std::{fs, path::Path};

use anyhow::Result;
use quoin_test_support::{fig, psd, sample};
use serde_json::json;

use crate::process::Measured;

const SCALES: [u32; 3] = [1, 10, 100];
const ROUNDS: usize = 3;

/// For each unit of scale, a component and four screens of 25 rows: 400 layers of their own, and 200 in instances.
fn figma(scale: u32, shade: u8) -> Vec<u8> {
    let mut layers = Vec::new();
    for unit in 0..scale {
        let mut ids = 1000 * unit + 1..;
        let mut id = || ids.next().unwrap_or_default();
        let (component, label) = (id(), id());
        let parts = [
            fig::text(label, "Buy", [0.0, 0.0, 60.0, 20.0], json!({})),
            fig::rectangle(id(), [60.0, 0.0, 20.0, 20.0], [shade, 0, 0, 255], json!({})),
        ];
        layers.push(fig::layer(
            component,
            "SYMBOL",
            "Button",
            [0.0, 0.0, 80.0, 20.0],
            json!({ "children": parts }),
        ));
        for _ in 0..4 {
            let row = |index: u16| {
                let own = id();
                let icon = json!({ "fillPaints": fig::solid([0, shade, 0, 255]), "fillGeometry": fig::polygon(&[[0.0, 0.0], [20.0, own as f32 / 1e4], [0.0, 20.0]]) });
                let words = json!({ "textData": { "characters": format!("{own} coins") } });
                let children = [
                    fig::layer(id(), "VECTOR", "Mark", [0.0, 0.0, 20.0, 20.0], icon),
                    fig::text(
                        id(),
                        &format!("Item {own}"),
                        [20.0, 0.0, 300.0, 20.0],
                        json!({ "stackChildPrimaryGrow": 1 }),
                    ),
                    fig::instance(
                        id(),
                        component,
                        [320.0, 0.0, 80.0, 20.0],
                        json!([fig::change(&[label], words)]),
                    ),
                ];
                fig::layer(
                    own,
                    "FRAME",
                    "Row",
                    [0.0, 20.0 * f32::from(index), 400.0, 20.0],
                    json!({ "stackMode": "HORIZONTAL", "children": children }),
                )
            };
            let list = json!({ "stackMode": "VERTICAL", "children": Vec::from_iter((0..25).map(row)) });
            layers.push(fig::layer(id(), "FRAME", "Shop", [0.0, 0.0, 400.0, 500.0], list));
        }
    }
    fig::file(&layers)
}

/// For each unit of scale, a band of canvas with a group of 16 layers that have a shadow and a stroke.
fn photoshop(scale: u32, shade: u8) -> Vec<u8> {
    let effects = json!({ "DrSh": { "enab": true, "blur": 6, "Dstn": 3, "Clr": {} }, "FrFX": { "enab": true, "Sz": 2, "Clr": {} } });
    let band = |band: i32| {
        let tile = |index: i32| {
            let rect = [128 * index + 14, 128 * band + 14, 100, 100];
            psd::Layer::painted(100 * band + index + 1, "Tile", rect, |x, y| [x as u8, y as u8, shade, 255])
                .with_effects(&effects)
        };
        psd::group(100 * band, "Band", (0..16).map(tile).collect())
    };
    psd::file([2048, 128 * scale as i32], &Vec::from_iter((0..scale as i32).flat_map(band)), |_, _| [255; 4])
}

/// For each unit of scale, five screens of 20 strings.
fn write_project(folder: &Path, scale: u32) -> Result<()> {
    fs::create_dir_all(folder.join("screens"))?;
    fs::create_dir_all(folder.join("fonts"))?;
    fs::copy(sample("Inter-Regular.otf"), folder.join("fonts/Inter.otf"))?;
    let manifest = json!({ "format": 1, "locales": ["en", "fr"], "fonts": { "body": { "files": ["fonts/Inter.otf"] } } });
    fs::write(folder.join("quoin.json"), manifest.to_string())?;
    for screen in 0..5 * scale {
        let text = |index| json!({ "id": format!("text_{index}"), "kind": "text", "text": { "key": format!("key_{}", 20 * screen + index) } });
        let root = json!({ "id": "root", "layout": { "flow": "column" }, "children": Vec::from_iter((0..20).map(text)) });
        fs::write(folder.join(format!("screens/screen_{screen}.json")), root.to_string())?;
    }
    let rows: String =
        (0..100 * scale).map(|index| format!("key_{index},Item {index},Objet {index}\n")).collect();
    Ok(fs::write(folder.join("strings.csv"), format!("key,en,fr\n{rows}"))?)
}

/// Each step at one scale, with its name.
fn steps(scale: u32) -> Result<Vec<(String, Measured)>> {
    let (folder, quoin) = (tempfile::tempdir()?, std::env::current_exe()?.with_file_name("quoin"));
    let (path, mut steps) = (|name: &str| folder.path().join(name), Vec::new());
    let mut step = |name: String, arguments: String| {
        let measured =
            Measured::of(&quoin, &arguments.replace('@', &format!("{}/", folder.path().display())))?;
        steps.push((name, measured));
        anyhow::Ok(())
    };
    for (kind, make) in [("fig", figma as fn(u32, u8) -> Vec<u8>), ("psd", photoshop)] {
        fs::write(path(&format!("design.{kind}")), make(scale, 100))?;
        step(format!(".{kind}"), format!("import @design.{kind} --out @{kind}"))?;
        fs::write(path(&format!("design.{kind}")), make(scale, 200))?;
        step(format!(".{kind} again"), format!("import @design.{kind} --into @{kind}"))?;
    }
    write_project(&path("project"), scale)?;
    for (format, extension) in [("po", "po"), ("xliff-2.0", "xlf")] {
        step(format!("{format} out"), format!("translations @project --out @{format} --format {format}"))?;
        let text = fs::read_to_string(path(&format!("{format}/fr.{extension}")))?;
        fs::write(path(&format!("fr.{extension}")), text.replace("Objet", "Objet rare"))?;
        step(format!("{format} in"), format!("import @fr.{extension} --into @project"))?;
    }
    Ok(steps)
}

pub fn run() -> Result<()> {
    let mut rows = Vec::<(String, Vec<Measured>)>::new();
    for scale in SCALES {
        let rounds = (0..ROUNDS).map(|_| Ok(steps(scale)?.into_iter()));
        let mut rounds = rounds.collect::<Result<Vec<_>>>()?;
        for index in 0..rounds[0].len() {
            let (names, runs): (Vec<_>, Vec<_>) = rounds.iter_mut().flat_map(Iterator::next).unzip();
            rows.extend((index == rows.len()).then(|| (names[0].clone(), Vec::new())));
            rows[index].1.push(Measured::median(runs));
        }
    }
    println!("Importing at {SCALES:?} times the size, each as a whole process");
    for (name, runs) in rows {
        let cell = |run: &Measured| format!("{:7.2} s {:5.0} MB", run.seconds, run.megabytes);
        println!("{name:14}{}", Vec::from_iter(runs.iter().map(cell)).join("   "));
    }
    Ok(())
}
