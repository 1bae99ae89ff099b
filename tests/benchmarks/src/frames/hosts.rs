//! What Quoin costs in other engines: the C library, simple triangles, Godot, and beside RmlUi.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use quoin_formats::{Project, Source};
use quoin_ui::{
    Ui,
    simple::{Mesh, Textures},
};
use serde_json::{Value, json};

use super::{CARDS, FONT, FRAMES, ICON, authored::Work, cards::Cards, compile_c, live, ours, time};

const PROCESSES: usize = 15;

pub(super) fn repository() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

pub fn run(wanted: &str) -> Result<()> {
    type Part = fn(&Path) -> Result<()>;
    let parts: [(&str, Part); 6] = [
        ("library", library),
        ("opening", opening),
        ("simple", simple),
        ("godot", godot),
        ("web", super::web::run),
        ("rmlui", rmlui),
    ];
    ensure!(
        wanted.is_empty() || parts.iter().any(|(name, _)| *name == wanted),
        "there is no part {wanted:?}"
    );
    let mut chosen = parts.into_iter().filter(|(name, _)| wanted.is_empty() || *name == wanted);
    chosen.try_for_each(|(_, part)| part(tempfile::tempdir()?.path()))
}

pub(super) fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("{command:?}"))?;
    ensure!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

pub(super) fn export(project: &Project, to: PathBuf) -> Result<PathBuf> {
    fs::write(&to, quoin_bake::export(project, &Default::default())?.bundle.to_bytes())?;
    Ok(to)
}

fn showcase() -> Result<Project> {
    Ok(Project::open(&Source::folder(repository().join("samples/showcase")))?.whole()?)
}

fn library(_: &Path) -> Result<()> {
    println!("\nThe C library as a game ships it");
    for (name, features) in [("with no features", &["--no-default-features"][..]), ("whole", &[])] {
        output(
            Command::new("cargo")
                .current_dir(repository())
                .args(["build", "--profile=ship", "--package=quoin-capi"])
                .args(features),
        )?;
        let file = env::current_exe()?.with_file_name("../ship/libquoin_capi.so");
        println!("{name:<18}{:>6.1} MB", fs::metadata(file)?.len() as f64 / 1e6);
    }
    Ok(())
}

fn opening(folder: &Path) -> Result<()> {
    let (program, bundle) = (compile_c("opening", folder)?, export(&showcase()?, folder.join("ui.quoin"))?);
    println!("\nOpening the showcase from C, in a new process: milliseconds and resident MiB");
    println!("{:<12}{:>16}{:>16}{:>16}", "", "loading", "and a frame", "a second UI");
    for screen in ["main_menu", "hud"] {
        let mut columns = [const { Vec::new() }; 6];
        for _ in 0..PROCESSES {
            for (column, figure) in columns
                .iter_mut()
                .zip(output(Command::new(&program).arg(&bundle).arg(screen))?.split_whitespace())
            {
                column.push(figure.parse::<f64>()?);
            }
        }
        let median = |mut column: Vec<f64>| {
            format!("{:>8.1}", column.select_nth_unstable_by(PROCESSES / 2, f64::total_cmp).1)
        };
        println!("{screen:<12}{}", columns.map(median).concat());
    }
    Ok(())
}

fn simple(_: &Path) -> Result<()> {
    println!(
        "\n{:<22}{:>9}{:>9}{:>9}{:>10}{:>7}",
        "Simple triangles", "first", "update", "mesh", "bytes", "calls"
    );
    let (cards, showcase) = (Cards::new(CARDS), showcase()?);
    let scenes = [
        ("2,000 cards move", Work::AnimatedMove.project(&cards), "main", cards.size),
        ("2,000 change colour", Work::AnimatedColor.project(&cards), "main", cards.size),
        ("the showcase's HUD", showcase.clone(), "hud", [1280, 720]),
        ("its opening crawl", showcase, "opening", [1280, 720]),
    ];
    for (name, project, screen, size) in scenes {
        let (mut ui, mut mesh, mut textures) =
            (Ui::from_project(project), Mesh::default(), Textures::default());
        ui.open(screen)?;
        ui.update(size);
        ui.advance(10.0);
        ui.update(size);
        let first = time(|| _ = mesh.update(ui.draw_list(), &mut textures));
        // New pictures come in bursts, so this is a mean.
        let (frames, mut update, mut meshing, mut bytes) = (20 * FRAMES, 0.0, 0.0, 0);
        textures.take_uploads(false);
        for _ in 0..frames {
            update += time(|| {
                ui.advance(1.0 / 60.0);
                ui.update(size);
            });
            meshing += time(|| _ = mesh.update(ui.draw_list(), &mut textures));
            bytes += [mesh.vertex_data(), mesh.index_data()]
                .iter()
                .flat_map(|data| data.changes)
                .map(|range| range.len())
                .sum::<usize>();
            bytes += textures
                .take_uploads(false)
                .iter()
                .map(|upload| 4 * (upload.size[0] * upload.size[1]) as usize)
                .sum::<usize>();
        }
        let [update, meshing] = [update, meshing].map(|total| total / frames as f64);
        println!(
            "{name:<22}{first:>9.1}{update:>9.3}{meshing:>9.3}{:>10}{:>7}",
            bytes / frames,
            mesh.calls().len()
        );
    }
    Ok(())
}

/// Writes what a peer needs to make the same cards.
fn describe(cards: &Cards, folder: &Path) -> Result<()> {
    let line = |(index, [x, y]): (usize, &[f32; 2])| {
        format!("{x}\t{y}\t{}\t{}\n", cards.labels[2 * index], cards.labels[2 * index + 1])
    };
    fs::write(folder.join("cards.tsv"), cards.corners.iter().enumerate().map(line).collect::<String>())?;
    fs::write(folder.join("font.otf"), FONT)?;
    Ok(fs::write(folder.join("icon.png"), ICON)?)
}

fn godot(folder: &Path) -> Result<()> {
    let cards = Cards::new(CARDS);
    output(Command::new("cp").arg("-rT").arg(repository().join("tests/benchmarks/godot")).arg(folder))?;
    output(Command::new(repository().join("engine/hosts/godot/install")).arg(folder))?;
    describe(&cards, folder)?;
    export(&Work::AnimatedMove.project(&cards), folder.join("cards.quoin"))?;
    let program = output(&mut Command::new(repository().join(".ci/godot")))?;
    let start = |arguments: &[&str]| {
        let mut command = Command::new("xvfb-run");
        command.args([
            "--auto-servernum",
            program.trim(),
            "--no-header",
            "--audio-driver",
            "Dummy",
            "--path",
        ]);
        output(command.arg(folder).args(arguments))
    };
    start(&["--headless", "--import"])?;
    println!("\n2,000 animated cards in Godot: milliseconds for a frame");
    for arguments in [
        &["--headless"][..],
        &["--rendering-method", "forward_plus"],
        &["--rendering-method", "gl_compatibility"],
    ] {
        let printed = start(&[arguments, &["--script", "cards.gd"]].concat())?;
        printed
            .lines()
            .filter(|line| line.contains("ratio"))
            .for_each(|line| println!("{:<18}{line}", arguments[arguments.len() - 1]));
    }
    Ok(())
}

/// `RMLUI` names the folder that RmlUi 6 was installed into, as a static library.
fn rmlui(folder: &Path) -> Result<()> {
    let Some(peer) = env::var_os("RMLUI").map(PathBuf::from) else {
        println!("\nSet RMLUI to the folder that RmlUi 6 is installed in, to time Quoin beside it.");
        return Ok(());
    };
    let cards = Cards::new(CARDS);
    describe(&cards, folder)?;
    let icon = quoin_formats::Picture::decode("icon", ICON)?.premultiplied();
    fs::write(folder.join("icon.rgba"), icon.pixels())?;
    export(&Work::AnimatedMove.project(&cards), folder.join("moves.quoin"))?;

    let bound = |index: usize| {
        let mut card = ours::card(&cards, index);
        for line in 0..2 {
            card["children"][line + 1]["bind"] = json!({ "text": format!("labels.{}", 2 * index + line) });
        }
        card
    };
    let mut labels = ours::project((0..CARDS).map(bound).collect());
    labels.data.insert(Project::DEFAULT_DATA.into(), json!({ "labels": cards.labels }).into());
    export(&labels, folder.join("labels.quoin"))?;
    let mut log = ours::project(vec![live::log_element()]);
    log.data.insert(Project::DEFAULT_DATA.into(), json!({ "lines": Value::Array(Vec::new()) }).into());
    export(&log, folder.join("log.quoin"))?;

    let mut compiler = Command::new("c++");
    compiler.args(["-std=c++17", "-O2", "-DRMLUI_STATIC_LIB", "-o", "peer", "-I"]).arg(peer.join("include"));
    compiler
        .arg("-I")
        .arg(repository().join("engine/capi/include"))
        .arg(repository().join("tests/benchmarks/rmlui.cpp"));
    compiler
        .arg(env::current_exe()?.with_file_name("libquoin_capi.so"))
        .arg(peer.join("lib/librmlui.a"))
        .arg("-lfreetype");
    output(compiler.current_dir(folder))?;
    let [width, height] = cards.size.map(|side| side.to_string());
    let pictures = env::current_exe()?.with_file_name("");
    ensure!(
        Command::new(folder.join("peer"))
            .current_dir(folder)
            .args([width, height])
            .arg(pictures)
            .status()?
            .success()
    );
    Ok(())
}
