//! The npm package: what it weighs, and its frames in Chromium beside the same frames here.

use std::{fs, path::Path, process::Command};

use anyhow::{Result, ensure};

use super::{
    CARDS, Drawer, FRAMES,
    authored::Work,
    cards::Cards,
    gpu::{FORMAT, Gpu},
    hosts::{export, output, repository},
    medians,
    ours::Ours,
    time,
};

fn with_brotli(file: &Path) -> Result<usize> {
    let packed = Command::new("brotli").args(["--best", "--stdout"]).arg(file).output()?;
    ensure!(packed.status.success(), "brotli failed on {}", file.display());
    Ok(packed.stdout.len())
}

pub fn run(folder: &Path) -> Result<()> {
    output(Command::new(repository().join(".ci/install")).args(["brotli", "chromium"]))?;
    output(&mut Command::new(repository().join("engine/hosts/web/build")))?;
    let package = folder.join("quoin");
    output(Command::new("cp").arg("-r").arg(repository().join("engine/hosts/web/dist")).arg(&package))?;

    let files = fs::read_dir(&package)?.flatten().map(|entry| entry.path());
    let scripts = files.filter(|path| path.extension().is_some_and(|extension| extension == "js"));
    let scripts: usize = scripts.map(|path| with_brotli(&path)).sum::<Result<_>>()?;
    println!(
        "\nWhat a page downloads, in MB with Brotli. The scripts are {:.3} of each",
        scripts as f64 / 1e6
    );
    for runtime in ["quoin-small.wasm", "quoin.wasm"] {
        println!("{runtime:<22}{:>9.3}", (scripts + with_brotli(&package.join(runtime))?) as f64 / 1e6);
    }

    println!(
        "\n2,000 cards, in milliseconds: the runtime alone, a whole frame, and that with the state restored"
    );
    println!("{:<22}{}", "", format!("{:>9}{:>9}{:>7}", "native", "Chromium", "ratio").repeat(3));
    let (gpu, cards) = (Gpu::new()?, Cards::new(CARDS));
    let surface = gpu.surface(cards.size, false);
    for (name, work) in [("animated moves", Work::AnimatedMove), ("animated colours", Work::AnimatedColor)] {
        let [mut alone, mut whole] =
            [(); 2].map(|()| Ours::of_project(&gpu, work.project(&cards), cards.size, FORMAT.into()));
        alone.open(&gpu);
        whole.open(&gpu);
        let mut runtime_alone = || {
            time(|| {
                alone.ui().advance(1.0 / 60.0);
                alone.ui().update(cards.size);
            })
        };
        let mut whole_frame = || {
            let taken = time(|| {
                whole.ui().advance(1.0 / 60.0);
                whole.update(&gpu);
            });
            // As in the browser. A software adapter leaves the processor's caches cold for the next frame.
            gpu.time_pass(&surface, |pass| whole.draw(pass));
            taken
        };
        let [runtime, frame] = medians(FRAMES, [&mut runtime_alone, &mut whole_frame]);

        export(&work.project(&cards), folder.join("cards.quoin"))?;
        let mut node = Command::new("node");
        node.current_dir(folder).arg(repository().join("tests/benchmarks/web.mjs")).arg("cards.quoin");
        let printed =
            output(node.args(cards.size.map(|side| side.to_string())).arg((3 * FRAMES).to_string()))?;
        print!("{name:<22}");
        for (native, browser) in [runtime, frame, frame].into_iter().zip(printed.split_whitespace()) {
            let browser: f64 = browser.parse()?;
            print!("{native:>9.3}{browser:>9.3}{:>7.1}", browser / native);
        }
        println!();
    }
    Ok(())
}
