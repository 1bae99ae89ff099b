//! Cards that change the way a designer makes them change: by animations and by bindings.

use std::{fs, path::Path, process::Command};

use anyhow::{Context, Result, ensure};
use quoin_formats::Project;
use quoin_ui::Ui;
use serde_json::{Value, json};

use super::{
    CARDS, FRAMES,
    cards::{Cards, Change},
    egui_peer::Egui,
    first_frame, frame,
    gpu::{FORMAT, Gpu},
    medians,
    ours::{self, Ours},
    time,
};

const FRAME_SECONDS: f32 = 1.0 / 60.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Work {
    AnimatedMove,
    AnimatedColor,
    BoundRotation,
    BoundBars,
}

impl Work {
    const ALL: [Self; 4] = [Self::AnimatedMove, Self::AnimatedColor, Self::BoundRotation, Self::BoundBars];

    fn name(self) -> &'static str {
        match self {
            Self::AnimatedMove => "animated moves",
            Self::AnimatedColor => "animated colours",
            Self::BoundRotation => "bound rotations",
            Self::BoundBars => "bound progress bars",
        }
    }

    /// How many numbers the game sets in each frame.
    fn numbers(self) -> usize {
        if matches!(self, Self::BoundRotation | Self::BoundBars) { CARDS } else { 0 }
    }

    fn card(self, cards: &Cards, index: usize) -> Value {
        let mut card = ours::card(cards, index);
        let mut animate = |property: &str, from: Value, to: Value| {
            let keys =
                json!([{ "at": 0, "value": from }, { "at": 0.5 + (index % 10) as f32 / 20.0, "value": to }]);
            let tracks = json!([{ "property": property, "keys": keys }]);
            card["animations"] = json!({ "idle": { "repeat": "alternate", "tracks": tracks } });
            card["on"] = json!({ "show": [{ "play": "idle" }] });
        };
        match self {
            Self::AnimatedMove => animate("transform.translate", json!([0, 0]), json!([4, 4])),
            Self::AnimatedColor => animate("fill", json!("#334455"), json!("#ddaa33")),
            Self::BoundRotation => card["bind"] = json!({ "transform.rotate": path_of_number(index) }),
            Self::BoundBars => {
                let bind = json!({ "value": path_of_number(index) });
                card =
                    json!({ "id": card["id"], "kind": "progress", "layout": card["layout"], "bind": bind });
            }
        }
        card
    }

    pub(super) fn project(self, cards: &Cards) -> Project {
        let mut project =
            ours::project((0..cards.corners.len()).map(|index| self.card(cards, index)).collect());
        let start_values = json!({ "cards": vec![json!({ "number": 0.5 }); self.numbers()] });
        project.data.insert(Project::DEFAULT_DATA.into(), start_values.into());
        project
    }
}

fn path_of_number(card: usize) -> String {
    format!("cards.{card}.number")
}

/// Times whole frames beside egui's, in which every card moves.
pub fn frames(gpu: &Gpu) -> Result<()> {
    let mut cards = Cards::new(CARDS);
    let mut egui = first_frame(gpu, Egui::new(gpu), &cards).0;
    println!("\n{:<22}{:>9}{:>9}{:>9}{:>10}", "2,000 cards, authored", "Quoin", "egui", "ratio", "bytes");
    for work in Work::ALL {
        let mut ours = Ours::of_project(gpu, work.project(&cards), cards.size, FORMAT.into());
        ours.open(gpu);
        let paths: Vec<_> = (0..work.numbers()).map(path_of_number).collect();
        let mut frame_number = 0;
        let mut our_frame = || {
            frame_number += 1;
            let taken = time(|| {
                for (card, path) in paths.iter().enumerate() {
                    let number = ((frame_number + card) % 97) as f64 / 97.0;
                    ours.ui().set_data(path, number).expect("the path is sound");
                }
                ours.ui().advance(FRAME_SECONDS);
                ours.update(gpu);
            });
            gpu.flush();
            taken
        };
        let [quoin, peer] =
            medians(FRAMES, [&mut our_frame, &mut || frame(gpu, &mut egui, &mut cards, Change::Moves)]);
        let bytes = ours.renderer.uploads().total();
        ensure!(bytes > 0 && ours.ui().problems().is_empty(), "{} did not play", work.name());
        println!("{:<22}{quoin:>9.3}{peer:>9.2}{:>9.1}{bytes:>10}", work.name(), peer / quoin);
    }
    Ok(())
}

/// Times `open` and the update after it, on a screen whose every card starts an animation when it shows.
pub fn opening(_: &Gpu) -> Result<()> {
    let [mut few, mut many] = [CARDS, 10 * CARDS].map(|count| {
        let cards = Cards::new(count);
        let project = Work::AnimatedMove.project(&cards);
        move || {
            // A `Ui` that had shown the screen would still hold the shapes of the few labels, and not of the many.
            let mut ui = Ui::from_project(project.clone());
            time(|| {
                ui.open("main").expect("the project has that screen");
                ui.update(cards.size);
            })
        }
    });
    let [few, many] = medians(1, [&mut few, &mut many]);
    println!("\nOpening a screen: 2,000 animations {few:.1}, 20,000 {many:.1}, ratio {:.1}", many / few);
    Ok(())
}

/// Counts what a card costs a C game in each frame, from setting its data to the end of `quoin_update`.
pub fn instructions() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let game = super::compile_c("cards", folder.path())?;
    println!("\nInstructions for a card in each frame, through the C library");
    for work in Work::ALL {
        let export = quoin_bake::export(&work.project(&Cards::new(CARDS)), &Default::default())?;
        let bundle = folder.path().join("cards.quoin");
        fs::write(&bundle, export.bundle.to_bytes())?;
        // The difference between two runs leaves out loading and the first frames.
        let short = count_instructions(&game, &bundle, 5, work.numbers())?;
        let long = count_instructions(&game, &bundle, 25, work.numbers())?;
        println!("{:<22}{:>9}", work.name(), (long - short) / 20 / CARDS as u64);
    }
    Ok(())
}

fn count_instructions(game: &Path, bundle: &Path, frames: usize, numbers: usize) -> Result<u64> {
    let counts = bundle.with_extension("counts");
    let output = Command::new("valgrind")
        .args(["--tool=cachegrind", "--cache-sim=no", &format!("--cachegrind-out-file={}", counts.display())])
        .args([game, bundle])
        .args([frames, numbers].map(|count| count.to_string()))
        .output()
        .context("valgrind counts the instructions")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let counts = fs::read_to_string(counts)?;
    let total = counts.lines().find_map(|line| line.strip_prefix("summary: "));
    Ok(total.context("valgrind wrote no summary")?.trim().parse()?)
}
