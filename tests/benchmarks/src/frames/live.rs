//! What a running game changes all the time: a chat log, and nameplates.

use std::{fs, process::Command, sync::Arc};

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::{FORMAT, FRAMES, Gpu, Ours, compile_c, medians, ours::project, time};

const PLATES: usize = 200;

/// It wraps onto one to three lines.
fn line(number: usize) -> Value {
    let words = "the tide has turned and we sail at dawn ".repeat(1 + number % 4);
    json!({ "id": number, "text": format!("Player {}: {words}{number}", number % 12) })
}

pub(super) fn log_element() -> Value {
    let row = json!({ "id": "line", "kind": "text", "layout": { "width": "fill" }, "bind": { "text": "item.text" } });
    json!({ "id": "log", "kind": "list", "layout": { "flow": "column", "width": 480, "height": 400, "gap": 4 },
            "widget": { "stick_to_end": true }, "bind": { "items": "lines" }, "children": [row] })
}

struct Log {
    ours: Ours,
    lines: usize,
}

impl Log {
    fn new(gpu: &Gpu, lines: usize) -> Self {
        let mut ours = Ours::new(gpu, vec![log_element()], [1920, 1080], FORMAT.into());
        ours.open(gpu);
        _ = ours.ui().set_data("lines", Value::from_iter((0..lines).map(line)));
        ours.update(gpu);
        Self { ours, lines }
    }

    /// Unless dropping the oldest line is timed too, that is done afterwards, so that the log keeps its length.
    fn append(&mut self, gpu: &Gpu, drops_oldest: bool) -> f64 {
        let (ours, new) = (&mut self.ours, line(self.lines));
        self.lines += 1;
        let taken = time(|| {
            ours.ui().push_item("lines", new).expect("it is a list");
            if drops_oldest {
                ours.ui().remove_item("lines", 0).expect("it has lines");
            }
            ours.update(gpu);
        });
        if !drops_oldest {
            ours.ui().remove_item("lines", 0).expect("it has lines");
            ours.update(gpu);
        }
        gpu.flush();
        taken
    }
}

pub fn log(gpu: &Gpu) -> Result<()> {
    let [mut short, mut long, mut capped] = [100, 5000, 5000].map(|lines| Log::new(gpu, lines));
    let [few, many, dropping] = medians(
        4 * FRAMES,
        [&mut || short.append(gpu, false), &mut || long.append(gpu, false), &mut || capped.append(gpu, true)],
    );
    println!(
        "\nAppending a wrapped line to a log: of 100 {few:.3}, of 5,000 {many:.3}, ratio {:.2}",
        many / few
    );
    println!(
        "Dropping the oldest of 5,000 as well: {dropping:.3}, ratio to an append {:.2}",
        dropping / many
    );
    Ok(())
}

/// Each plate has a background, a name, a level, an icon and a bar of health.
pub fn nameplates(_: &Gpu) -> Result<()> {
    let plate = json!({ "id": "plate", "fill": "#000000a0", "radius": 4, "layout": { "width": 140, "height": 34 }, "children": [
        { "id": "icon", "kind": "image", "image": "images/icon.png", "layout": { "x": 4, "y": 4, "width": 16, "height": 16 } },
        { "id": "name", "kind": "text", "font": { "size": 14 }, "layout": { "x": 24, "y": 2 }, "bind": { "text": "item.name" } },
        { "id": "level", "kind": "text", "font": { "size": 14 }, "layout": { "x": 120, "y": 2 }, "bind": { "text": "item.level" } },
        { "id": "health", "kind": "progress", "layout": { "x": 4, "y": 24, "width": 132, "height": 6 }, "bind": { "value": "item.health" } },
    ] });
    let mut project =
        project(vec![json!({ "id": "plates", "bind": { "items": "units" }, "children": [plate] })]);
    let unit = |number: usize| json!({ "id": number, "name": format!("Corsair {number:03}"), "level": 10 + number % 50, "health": 0.7 });
    project
        .data
        .insert("default".into(), Arc::new(json!({ "units": Value::from_iter((0..PLATES).map(unit)) })));

    let folder = tempfile::tempdir()?;
    let bundle = folder.path().join("plates.quoin");
    fs::write(&bundle, quoin_bake::export(&project, &Default::default())?.bundle.to_bytes())?;
    println!("\n{PLATES} nameplates that all move, from C, with the frame that is handed to a renderer");
    ensure!(Command::new(compile_c("nameplates", folder.path())?).arg(bundle).status()?.success());
    Ok(())
}
