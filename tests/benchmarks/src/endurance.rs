//! What grows with the length of a play, and with the size of a project.

use std::{path::Path, sync::Arc, time::Instant};

use anyhow::Result;
use quoin_formats::{Bytes, Project, Source};
use quoin_ui::Ui;

use crate::{counting::counts, playing::Player, process::Measured};

const SHOWCASE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../samples/showcase");
const FRAMES: u64 = 1_000_000;
const ROUNDS: u64 = 20;
const RUNS: usize = 3;

fn showcase() -> Result<Project> {
    Ok(Project::open(&Source::folder(SHOWCASE))?.whole()?)
}

pub fn play() -> Result<()> {
    let bundle = quoin_bake::export(&showcase()?, &Default::default())?.bundle;
    let (before, start, stay) = (counts().1, Instant::now(), FRAMES.div_ceil(ROUNDS * Player::STAYS));
    let mut ui = Ui::new(bundle)?;
    ui.reset_data(showcase()?.preview_data(None)?);
    let mut player = Player::new(ui);
    for round in 1..=ROUNDS {
        player.round(stay)?;
        let (frames, seconds) = (round * stay * Player::STAYS, start.elapsed().as_secs_f64());
        println!("after {frames} frames: {} bytes held, {seconds:.0} s", counts().1 - before);
    }
    Ok(())
}

/// The showcase with copies of its screens, components, styles, images and strings, each of which names only its own.
fn multiplied(times: usize) -> Result<Project> {
    let (original, mut files) = (showcase()?, showcase()?.files());
    let mut strings = (*original.strings).clone();
    let is_copied = |path: &str| {
        ["screens/", "components/", "styles/", "images/"].iter().any(|folder| path.starts_with(folder))
    };
    for copy in 1..times {
        for (path, mut bytes) in original.files().into_iter().filter(|(path, _)| is_copied(path)) {
            if path.ends_with(".json") {
                let mut text =
                    String::from_utf8(bytes.to_vec())?.replace("images/", &format!("images/{copy}_"));
                let keys = original.strings.keys().map(|key| ("key", key));
                let components = original.components.keys().map(|name| ("of", name.as_str()));
                for (field, name) in
                    keys.chain(components).chain(original.styles.keys().map(|name| ("style", name.as_str())))
                {
                    text = text.replace(
                        &format!("\"{field}\": \"{name}\""),
                        &format!("\"{field}\": \"{copy}_{name}\""),
                    );
                }
                bytes = Bytes::new(text);
            }
            files.insert(path.replacen('/', &format!("/{copy}_"), 1), bytes);
        }
        for (key, locale) in original
            .strings
            .keys()
            .flat_map(|key| original.strings.columns().map(move |locale| (key, locale)))
        {
            strings.set(
                &format!("{copy}_{key}"),
                locale,
                original.strings.get(key, locale).unwrap_or_default(),
            );
        }
    }
    let mut project = Project::open(&Source::memory(files))?.whole()?;
    project.strings = Arc::new(strings);
    Ok(project)
}

pub fn scale() -> Result<()> {
    let (folder, quoin) = (tempfile::tempdir()?, std::env::current_exe()?.with_file_name("quoin"));
    let [once, tenfold] = ["1", "10"].map(|name| folder.path().join(name));
    multiplied(1)?.save(&once, None)?;
    multiplied(10)?.save(&tenfold, None)?;
    for command in ["export --no-cache --out ui.quoin", "check --no-cache"] {
        let run = |project: &Path| Measured::of(&quoin, &format!("{command} {}", project.display()));
        let (small, large) =
            (0..RUNS).map(|_| Ok((run(&once)?, run(&tenfold)?))).collect::<Result<(Vec<_>, Vec<_>)>>()?;
        let [small, large] = [small, large].map(Measured::median);
        println!(
            "{command}: {:.2} s and {:.0} MB for the showcase; ten times as much takes {:.1} times as long, and {:.1} times the memory",
            small.seconds,
            small.megabytes,
            large.seconds / small.seconds,
            large.megabytes / small.megabytes
        );
    }
    Ok(())
}
