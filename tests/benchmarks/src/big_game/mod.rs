//! A project of a real game's size, and one of ten times that: exporting, checking, loading and reloading.

mod art;
mod generator;
mod words;

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::Instant,
};

use anyhow::{Context, Result};
use quoin_bake::{Cache, Progress};
use quoin_formats::{Bundle, Project, Source};
use quoin_ui::Ui;
use quoin_wgpu::Headless;

pub use self::generator::write_project;
use crate::process::Measured;

const SIZE: [u32; 2] = [1920, 1080];
const SCREEN: &str = "screen_0";
const ROUNDS: usize = 3;
/// Names another build of `quoin`, whose commands are timed beside this one's.
const PEER: &str = "QUOIN_PEER";

/// SplitMix64.
struct Random(u64);

impl Random {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    fn below(&mut self, end: usize) -> usize {
        (self.next() % end as u64) as usize
    }
}

fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<(f64, T)> {
    let start = Instant::now();
    work().map(|result| (start.elapsed().as_secs_f64(), result))
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

struct Game {
    folder: tempfile::TempDir,
    quoin: PathBuf,
}

impl Game {
    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Adds a letter to one label of the first screen.
    fn change_a_label(&self) -> Result<()> {
        let path = self.path("project/strings.csv");
        let screen: serde_json::Value =
            serde_json::from_slice(&fs::read(self.path(&format!("project/screens/{SCREEN}.json")))?)?;
        let key =
            screen["children"][1]["children"][0]["text"]["key"].as_str().context("the screen has a title")?;
        Ok(fs::write(
            &path,
            fs::read_to_string(&path)?.replacen(&format!("\n{key},"), &format!("\n{key},a"), 1),
        )?)
    }

    fn run(&self, program: &Path, command: &str, more: &str) -> Result<Measured> {
        let out = if command == "export" {
            format!(" --out {}", self.path("ui.quoin").display())
        } else {
            String::new()
        };
        Measured::of(program, &format!("{command} {}{out}{more}", self.path("project").display()))
    }

    fn cached(&self, command: &str) -> Result<Measured> {
        self.run(&self.quoin, command, &format!(" --cache {}", self.path("cache").display()))
    }

    fn commands(&self) -> Result<()> {
        for command in ["check", "export"] {
            let peer =
                std::env::var_os(PEER).map(|peer| self.run(Path::new(&peer), command, "")).transpose()?;
            let round = |_| {
                _ = fs::remove_dir_all(self.path("cache"));
                let cold = self.cached(command)?;
                self.change_a_label()?;
                Ok((cold, self.cached(command)?))
            };
            let (cold, warm) = (0..ROUNDS).map(round).collect::<Result<(Vec<_>, Vec<_>)>>()?;
            let [cold, warm] = [cold, warm].map(Measured::median);
            println!(
                "  {command}: cold {:.2} s and {:.0} MB; after a change to one label {:.2} s, which is {:.3} of that",
                cold.seconds,
                cold.megabytes,
                warm.seconds,
                warm.seconds / cold.seconds
            );
            if let Some(peer) = peer {
                let share = cold.seconds / peer.seconds;
                println!(
                    "    the peer: {:.2} s and {:.0} MB; cold is {share:.2} of that",
                    peer.seconds, peer.megabytes
                );
            }
        }
        Ok(())
    }

    fn open(&self) -> Result<Ui> {
        let mut ui = Ui::new(Bundle::from_file(self.path("ui.quoin"))?)?;
        ui.open(SCREEN)?;
        ui.update(SIZE);
        Ok(ui)
    }

    fn playing(&self) -> Result<()> {
        let opening = (0..2 * ROUNDS + 1).map(|_| Ok(timed(|| self.open())?.0)).collect::<Result<_>>()?;
        let (mut ui, mut gpu) = (self.open()?, Headless::new()?);
        gpu.capture(ui.draw_list())?;
        let mebibytes = |bytes: u64| bytes as f64 / f64::from(1 << 20);
        println!(
            "  loading a bundle of {:.0} MiB and opening a screen: {:.3} s, with {:.0} MiB of textures",
            mebibytes(self.path("ui.quoin").metadata()?.len()),
            median(opening),
            mebibytes(gpu.renderer().page_bytes())
        );
        let reload = |_| {
            self.change_a_label()?;
            self.cached("export")?;
            let reload = || {
                ui.reload_from(&Source::open(&self.path("ui.quoin"))?)?;
                Ok(ui.update(SIZE))
            };
            Ok(timed(reload)?.0)
        };
        println!(
            "  reloading it after a change to one label: {:.3} s",
            median((0..ROUNDS).map(reload).collect::<Result<_>>()?)
        );
        Ok(())
    }

    /// As the editor's list of problems does it.
    fn editing(&self) -> Result<()> {
        let mut project = Project::open(&Source::open(&self.path("project"))?)?.whole()?;
        let cache = Cache::in_memory();
        let check = |project: &Project| {
            Ok(timed(|| Ok(quoin_bake::check_with(project, &cache, &Progress::default())?))?.0)
        };
        let first: Result<f64> = check(&project);
        let round = |_| {
            let root =
                Arc::make_mut(project.screens.get_mut(SCREEN).context("the project has a first screen")?);
            Arc::make_mut(&mut root.children[0]).layout.x += 1.0;
            check(&project)
        };
        let moved = median((0..ROUNDS).map(round).collect::<Result<_>>()?);
        println!(
            "  the editor's check after a move of one pixel: {moved:.3} s, which is {:.3} of its first",
            moved / first?
        );
        Ok(())
    }
}

pub fn run(scales: &[usize]) -> Result<()> {
    for scale in scales {
        let game =
            Game { folder: tempfile::tempdir()?, quoin: std::env::current_exe()?.with_file_name("quoin") };
        write_project(&game.path("project"), *scale)?;
        println!("A big game, at scale {scale}");
        game.commands()?;
        game.playing()?;
        game.editing()?;
    }
    Ok(())
}
