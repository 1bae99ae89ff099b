//! A process that is killed as it writes leaves the old files or the new ones, never a mix.

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
    sync::Arc,
    time::{Duration, Instant},
};

use quoin_formats::{Bundle, Bytes, Element, Project};

use crate::{desktop::Running, support::*};

const KILLS: usize = 200;
const SAVER: &str = "a_killed_save_leaves_the_old_project_or_the_new";

/// Two projects of which a save from one to the other rewrites, adds and removes files.
fn versions() -> [Project; 2] {
    ["old", "new"].map(|name| {
        let mut project = Project::default();
        Arc::make_mut(&mut project.manifest).name = name.into();
        Arc::make_mut(&mut project.strings).set("version", "en", name);
        Arc::make_mut(&mut project.assets).insert(format!("scripts/{name}.lua"), Bytes::new(name));
        for screen in (0..8).flat_map(|index| [format!("both_{index}"), format!("{name}_{index}")]) {
            project.screens.insert(screen, Arc::new(Element::new(name)));
        }
        project
    })
}

#[test]
fn a_killed_save_leaves_the_old_project_or_the_new() {
    let versions = versions();
    // The process that is killed is this test, started again.
    if let Some(folder) = std::env::var_os("QUOIN_KEEP_SAVING") {
        let mut now = usize::from(open(folder.as_ref()) == versions[1]);
        loop {
            let start = Instant::now();
            versions[1 - now].save(folder.as_ref(), Some(&versions[now])).unwrap();
            now = 1 - now;
            eprintln!("{}", start.elapsed().as_secs_f64());
        }
    }
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(1));
    versions[0].save(&folder.path("p"), None).unwrap();
    let (mut kills, mut half_done) = (0, 0);
    // The renames are a small part of a save, and are what this is about.
    while kills < KILLS || half_done == 0 {
        let mut command = folder.command(std::env::current_exe().unwrap());
        command.args([SAVER, "--nocapture"]).env("QUOIN_KEEP_SAVING", folder.path("p"));
        let mut saver = Running(command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap());
        let mut reports = BufReader::new(saver.0.stderr.take().unwrap()).lines();
        let one_save: f64 = reports.next().unwrap().unwrap().parse().unwrap();
        std::thread::sleep(Duration::from_secs_f64(one_save * 1.5 * random.f64()));
        drop(saver);
        kills += 1;
        half_done += usize::from(folder.path("p/.quoin-save/journal.json").exists());
        assert!(versions.contains(&open(&folder.path("p"))), "kill {kills} left a mix");
        assert!(kills < 20 * KILLS, "no kill fell among the renames");
    }
    println!("{half_done} of {kills} kills left a save for the next reader to finish");
}

#[test]
fn a_killed_export_leaves_the_old_bundle_or_the_new() {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(2));
    let mut bundles = Vec::new();
    for (name, mut project) in ["old", "new"].into_iter().zip(versions()) {
        let noise: Vec<u8> = std::iter::repeat_with(|| random.u8(..)).take(1 << 18).collect();
        let assets = Arc::make_mut(&mut project.assets);
        assets.clear();
        assets.insert("fonts/LICENCE.txt".into(), Bytes::new(noise));
        project.save(&folder.path(name), None).unwrap();
        folder.quoin(&format!("export {name} --out ui.quoin"), &[]).succeeds();
        bundles.push(folder.read("ui.quoin"));
        Bundle::from_bytes(&folder.read("ui.quoin")).unwrap();
    }
    let (mut delay, mut outcomes) = (0.01, [0; 2]);
    for _ in 0..KILLS {
        folder.write("ui.quoin", &bundles[0]);
        let mut command = folder.command(QUOIN);
        command.args(["export", "new", "--out", "ui.quoin"]).stdout(Stdio::null()).stderr(Stdio::null());
        let export = Running(command.spawn().unwrap());
        std::thread::sleep(Duration::from_secs_f64(delay * (0.9 + 0.2 * random.f64())));
        drop(export);
        let left = folder.read("ui.quoin");
        let outcome =
            bundles.iter().position(|bundle| *bundle == left).expect("the bundle is one or the other");
        outcomes[outcome] += 1;
        // A kill that came too early makes the next one later, and so they gather about the moment of writing.
        delay *= [1.1, 1.0 / 1.1][outcome];
    }
    assert!(!outcomes.contains(&0), "no kill fell on one side of the write: {outcomes:?}");
}
